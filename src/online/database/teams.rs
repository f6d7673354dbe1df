//! The best time of each co-op team on each track.

use rusqlite::params;

use super::boards::{GUEST_PLACES, current};
use super::{Database, Result, rows, value};
use crate::game::store::{Player, Track};

/// What stands before a guest's name where others have a key.
const GUEST: &str = "guest ";

#[derive(Clone, Debug, PartialEq)]
pub struct TeamStanding {
    /// From 1. Equal times share a place.
    pub place: u32,
    pub players: Vec<Player>,
    pub ticks: u32,
}

impl Database {
    /// The `most` fastest teams. Of equal ones the earlier comes first.
    pub fn team_board(&self, track: &Track, most: u32) -> Result<Vec<TeamStanding>> {
        let db = self.read();
        let sql = "SELECT rank() OVER (ORDER BY ticks), team, names, ticks FROM team_times
                   WHERE track = ? ORDER BY ticks, id LIMIT ?";
        rows(&db, sql, params![track.key(), most], |row| {
            let (place, team, names, ticks): (u32, String, String, u32) = row.try_into()?;
            let player = |(id, name): (&str, &str)| {
                current(&db, &Player::stored(name, (!id.starts_with(GUEST)).then(|| id.into())))
            };
            let mut players = team.lines().zip(names.lines()).map(player).collect::<Result<Vec<_>>>()?;
            players.sort_by_key(|player| player.name().to_lowercase());
            Ok(TeamStanding { place, players, ticks })
        })
    }

    /// Enters a time, unless its level has been removed or one of the team banned. Gives its place, if it is their best.
    pub fn submit_team(&self, track: &Track, players: &[Player], ticks: u32) -> Result<Option<u32>> {
        let id = |player: &Player| player.key().map_or_else(|| format!("{GUEST}{}", player.name()), String::from);
        let mut members = Vec::from_iter(players.iter().map(|player| (id(player), player.name())));
        members.sort();
        let (ids, names): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let (team, names, key) = (ids.join("\n"), names.join("\n"), track.key());
        let place = self.write(|db| -> Result<Option<u32>> {
            db.execute("DELETE FROM team_times WHERE track = ? AND team = ? AND ticks > ?", params![key, team, ticks])?;
            let sql = "INSERT OR IGNORE INTO team_times (track, code, team, names, ticks) SELECT ?1, ?2, ?3, ?4, ?5
                       WHERE (?2 IS NULL OR ?2 IN (SELECT code FROM levels))
                       AND NOT EXISTS (SELECT * FROM bans WHERE instr(?3, key))";
            db.execute(sql, params![key, track.code(), team, names, ticks])?;
            let sql = "DELETE FROM team_times WHERE id IN (
                           SELECT id FROM team_times WHERE track = ? AND instr(team, ?)
                           ORDER BY ticks, id LIMIT -1 OFFSET ?)";
            db.execute(sql, params![key, GUEST, GUEST_PLACES])?;
            let sql = "SELECT (SELECT 1 + (SELECT count(*) FROM team_times WHERE track = ?1 AND ticks < ?3)
                               FROM team_times WHERE track = ?1 AND team = ?2 AND ticks = ?3)";
            value(db, sql, params![key, team, ticks])
        })?;
        self.notify();
        Ok(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::level::LoadedLevel;
    use crate::online::database::tests::database;
    use crate::sim::Rules;
    use crate::support::Source;

    #[test]
    fn a_team_has_one_time_which_follows_its_players_names_and_purges() {
        let (_folder, database) = database();
        let level = LoadedLevel::parse(Source::new("a.toml", "tiles = '''\n@.F\n###\n'''")).unwrap();
        let track = Track::new(&level, &Rules::default());
        let [ann, bob, cat] =
            [("ann", Some([1; 32])), ("bob", Some([2; 32])), ("cat", None)].map(|(name, key)| Player::new(name, key));
        let submit = |team: [&Player; 2], ticks| database.submit_team(&track, &team.map(Player::clone), ticks).unwrap();
        let board = || {
            let line = |it: TeamStanding| format!("{} {} {} {}", it.place, it.players[0], it.players[1], it.ticks);
            Vec::from_iter(database.team_board(&track, 9).unwrap().into_iter().map(line))
        };
        let places = [([&ann, &bob], 90), ([&bob, &ann], 80), ([&ann, &bob], 85), ([&cat, &bob], 80)];
        assert_eq!(places.map(|(team, ticks)| submit(team, ticks)), [Some(1), Some(1), None, Some(1)]);
        database.take_name(&Player::new("amy", Some([1; 32]))).unwrap();
        assert_eq!(board(), ["1 amy bob 80", "1 bob cat (guest) 80"]);

        database.purge(ann.key().unwrap()).unwrap();
        assert_eq!((submit([&ann, &bob], 70), board().len()), (None, 1));
        database.restore(ann.key().unwrap()).unwrap();
        assert_eq!(board().len(), 2);
    }
}
