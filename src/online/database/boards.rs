//! The best times on each track, each with its run.

use rusqlite::{Connection, Row, params};
use sha2::{Digest, Sha256};

use super::{Database, Result, or_logged, rows};
use crate::game::store::{Player, TimedRun, Track, hexadecimal};

/// How many players a board has room for.
pub(super) const PLACES: usize = 100;

const COLUMNS: &str = "label, key, name, ticks, inputs";

/// One player's best time on a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// A short name for it, which stays the same as others come and go.
    pub label: String,
    pub player: Player,
    pub lap: TimedRun,
}

/// Where a submitted time was placed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placing {
    /// From 1. `None` if it is too slow, or the player has done better.
    pub place: Option<usize>,
    /// Another player's record, which it beat.
    pub dethroned: Option<Standing>,
}

/// A whole board, as the host sees it.
pub struct Board {
    pub track: String,
    pub level: String,
    pub standings: Vec<Standing>,
}

impl Standing {
    pub(super) fn new(track: &str, player: Player, lap: TimedRun) -> Self {
        let whose = player.key().unwrap_or(player.name());
        let label = hexadecimal(&Sha256::digest(format!("{track} {} {whose}", lap.ticks))[..4]);
        Self { label, player, lap }
    }

    fn read(row: &Row) -> Result<Self> {
        let player = Player::stored(&row.get::<_, String>("name")?, row.get("key")?);
        Ok(Self { label: row.get("label")?, player, lap: TimedRun::stored(row.get("ticks")?, row.get("inputs")?) })
    }
}

impl Database {
    /// The first `most` places, fastest first. The first is the record.
    pub fn board(&self, track: &Track, most: usize) -> Vec<Standing> {
        or_logged(standings(&self.read(), track.key(), most))
    }

    /// Enters a time. Once this returns, it is saved.
    pub fn submit(&self, track: &Track, player: &Player, lap: &TimedRun) -> Result<Placing> {
        let standing = Standing::new(track.key(), player.clone(), lap.clone());
        let placing = self.write(|db| enter(db, track.key(), track.level(), &standing))?;
        if placing.place.is_some() {
            self.listeners.notify();
        }
        Ok(placing)
    }

    /// Moves the times that were filed under a level's text to its track.
    pub fn refile(&self, track: &Track) -> Result<()> {
        self.write(|db| {
            for standing in standings(db, track.text_key(), PLACES)? {
                enter(db, track.key(), track.level(), &standing)?;
            }
            db.execute("DELETE FROM times WHERE track = ?", [track.text_key()]).map(drop)
        })
    }

    /// Every board that has a time, in order of the level's name.
    pub fn boards(&self) -> Result<Vec<Board>> {
        let db = self.read();
        // With `max`, SQLite takes the other columns from that row: the level's latest name.
        let sql = "SELECT track, level, max(id) FROM times GROUP BY track ORDER BY level, track";
        rows(&db, sql, [], |row| {
            let (track, level): (String, String) = (row.get(0)?, row.get(1)?);
            Ok(Board { standings: standings(&db, &track, PLACES)?, level: level.replace(char::is_control, ""), track })
        })
    }

    pub fn remove_time(&self, track: &str, standing: &Standing) -> Result<()> {
        self.read().execute("DELETE FROM times WHERE track = ? AND label = ?", [track, &standing.label])?;
        self.listeners.notify();
        Ok(())
    }
}

fn standings(db: &Connection, track: &str, most: usize) -> Result<Vec<Standing>> {
    let sql = format!("SELECT {COLUMNS} FROM times WHERE track = ? ORDER BY ticks, id LIMIT ?");
    rows(db, &sql, params![track, most.min(PLACES) as u32], Standing::read)
}

/// A player has one place. Of two equal times the earlier stays ahead.
pub(super) fn enter(db: &Connection, track: &str, level: &str, new: &Standing) -> Result<Placing> {
    let Standing { label, player, lap } = new;
    let board = standings(db, track, PLACES)?;
    let ahead = board.partition_point(|standing| standing.lap.ticks <= lap.ticks);
    let own = board.iter().position(|standing| standing.player.is(player));
    if ahead >= PLACES || own.is_some_and(|own| own < ahead) {
        return Ok(Placing::default());
    }
    if let Some(displaced) = board.get(own.unwrap_or(PLACES - 1)) {
        db.execute("DELETE FROM times WHERE track = ? AND label = ?", [track, &displaced.label])?;
    }
    db.execute(
        &format!("INSERT INTO times (track, level, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"),
        params![track, level, label, player.key(), player.name(), lap.ticks, lap.entries()],
    )?;
    let dethroned = board.into_iter().next().filter(|_| ahead == 0 && own != Some(0));
    Ok(Placing { place: Some(ahead + 1), dethroned })
}
