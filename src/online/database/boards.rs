//! The best times on each track, each with its run.

use rusqlite::{Connection, OptionalExtension, Row, params};
use sha2::{Digest, Sha256};

use super::{Database, Result, linking, names, rows, value};
use crate::game::store::{Player, TimedRun, Track, hexadecimal};

/// How many guests a board has room for. It has room for every key.
pub(super) const GUEST_PLACES: u32 = 100;

const COLUMNS: &str = "label, key, name, ticks, inputs";
/// Finds a player's row on a track, given the track, their key and their name.
const OWN_ROW: &str = "track = ?1 AND key IS ?2 AND (key IS NOT NULL OR name = ?3)";

/// One player's best time on a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// From 1. Equal times share a place, and the places after them are skipped.
    pub place: u32,
    /// A short name for it, which stays the same as others come and go.
    pub label: String,
    pub player: Player,
    pub lap: TimedRun,
}

/// Where a submitted time was placed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placing {
    /// From 1. `None` if the player has done as well before, or the time is not kept.
    pub place: Option<u32>,
    /// The other players whose record it beat.
    pub dethroned: Vec<Player>,
}

/// A whole board, as the host sees it.
pub struct Board {
    pub track: String,
    pub level: String,
    pub standings: Vec<Standing>,
}

/// The board that a time goes on.
pub(super) struct BoardId<'a> {
    pub track: &'a str,
    pub level: &'a str,
    /// Of a published level.
    pub code: Option<&'a str>,
}

impl<'a> BoardId<'a> {
    fn of(track: &'a Track) -> Self {
        Self { track: track.key(), level: track.level(), code: track.code() }
    }
}

impl Standing {
    fn read(row: &Row) -> Result<Self> {
        let lap = TimedRun::stored(row.get("ticks")?, row.get("inputs")?);
        Ok(Self { place: 0, label: row.get("label")?, player: read_player(row)?, lap })
    }
}

fn read_player(row: &Row) -> Result<Player> {
    Ok(Player::stored(&row.get::<_, String>("name")?, row.get("key")?))
}

impl Database {
    /// The `most` fastest times. Of equal ones the earlier comes first.
    pub fn board(&self, track: &Track, most: u32) -> Result<Vec<Standing>> {
        standings(&self.read(), track.key(), most)
    }

    /// The same, followed by the viewer's own time if it is not among them.
    pub fn board_for(&self, viewer: &Player, track: &Track, most: u32) -> Result<Vec<Standing>> {
        let db = self.read();
        let mut board = standings(&db, track.key(), most)?;
        if !board.iter().any(|standing| standing.player.is(viewer)) {
            board.extend(own_standing(&db, track.key(), viewer)?);
        }
        Ok(board)
    }

    /// The `most` fastest times on the last version of the track's level that has any, and is not among `current`.
    pub fn earlier_board(&self, track: &Track, current: &[Track], most: u32) -> Result<Vec<Standing>> {
        // It steps through the index from track to track, and so reads one row of each board.
        let sql = "WITH RECURSIVE tracks (track) AS (
                       SELECT min(track) FROM times
                       UNION ALL
                       SELECT (SELECT min(track) FROM times WHERE times.track > tracks.track) FROM tracks
                       WHERE tracks.track IS NOT NULL)
                   SELECT times.track FROM tracks CROSS JOIN times
                   ON times.id = (SELECT id FROM times AS first WHERE first.track = tracks.track LIMIT 1)
                   WHERE times.level = ? AND times.code IS NULL ORDER BY times.id DESC";
        // A published level never changes.
        if track.code().is_some() {
            return Ok(Vec::new());
        }
        let db = self.read();
        let namesakes: Vec<String> = rows(&db, sql, [track.level()], |row| row.get(0))?;
        let earlier = namesakes.iter().find(|key| current.iter().all(|track| track.key() != key.as_str()));
        earlier.map_or(Ok(Vec::new()), |key| standings(&db, key, most))
    }

    /// Enters a time, unless its level has been removed or its player banned meanwhile.
    pub fn submit(&self, track: &Track, player: &Player, lap: &TimedRun) -> Result<Placing> {
        let placing = self.write(|db| {
            let player = &current(db, player)?;
            let sql = "SELECT (?1 IS NULL OR ?1 IN (SELECT code FROM levels))
                       AND NOT EXISTS (SELECT * FROM bans WHERE key = ?2)";
            if !value::<bool>(db, sql, [track.code(), player.key()])? {
                return Ok(Placing::default());
            }
            let label = label(track.key(), player, lap);
            enter(db, &BoardId::of(track), &label, player, lap)
        })?;
        if placing.place.is_some() {
            self.notify();
        }
        Ok(placing)
    }

    /// Moves the times that were filed under a level's text to its track.
    pub fn refile(&self, track: &Track) -> Result<()> {
        if standings(&self.read(), track.text_key(), 1)?.is_empty() {
            return Ok(());
        }
        self.write(|db| {
            for Standing { label, player, lap, .. } in standings(db, track.text_key(), u32::MAX)? {
                enter(db, &BoardId::of(track), &label, &player, &lap)?;
            }
            db.execute("DELETE FROM times WHERE track = ?", [track.text_key()])
        })?;
        self.notify();
        Ok(())
    }

    /// Every board that has a time, in order of the level's name.
    pub fn boards(&self) -> Result<Vec<Board>> {
        let db = self.read();
        // With `max`, SQLite takes the other columns from that row: the level's latest name.
        let sql = "SELECT track, level, max(id) FROM times GROUP BY track ORDER BY level, track";
        rows(&db, sql, [], |row| {
            let (track, level): (String, String) = (row.get(0)?, row.get(1)?);
            let standings = standings(&db, &track, u32::MAX)?;
            Ok(Board { standings, level: level.replace(char::is_control, ""), track })
        })
    }

    pub fn remove_time(&self, track: &str, standing: &Standing) -> Result<()> {
        self.execute("DELETE FROM times WHERE track = ? AND label = ?", [track, &standing.label]).map(drop)
    }
}

/// The player as they are now. They may have changed their name or linked their key since they logged in.
pub(super) fn current(db: &Connection, player: &Player) -> Result<Player> {
    let Some(key) = player.key() else { return Ok(player.clone()) };
    let key = linking::first_key(db, key)?;
    let names = names::names_of(db, &key)?;
    let name = names.iter().find(|own| own.name == player.name()).or(names.first());
    Ok(Player::stored(name.map_or(player.name(), |own| &own.name), Some(key)))
}

pub(super) fn label(track: &str, player: &Player, lap: &TimedRun) -> String {
    let whose = player.key().unwrap_or(player.name());
    hexadecimal(&Sha256::digest(format!("{track} {} {whose}", lap.ticks))[..4])
}

fn standings(db: &Connection, track: &str, most: u32) -> Result<Vec<Standing>> {
    let sql = format!("SELECT {COLUMNS} FROM times WHERE track = ? ORDER BY ticks, id LIMIT ?");
    let mut board = rows(db, &sql, params![track, most], Standing::read)?;
    let mut place = 1;
    for equals in board.chunk_by_mut(|one, other| one.lap.ticks == other.lap.ticks) {
        equals.iter_mut().for_each(|standing| standing.place = place);
        place += equals.len() as u32;
    }
    Ok(board)
}

fn place_of(db: &Connection, track: &str, ticks: u32) -> Result<u32> {
    value(db, "SELECT 1 + count(*) FROM times WHERE track = ? AND ticks < ?", params![track, ticks])
}

fn own_standing(db: &Connection, track: &str, player: &Player) -> Result<Option<Standing>> {
    let sql = format!("SELECT {COLUMNS} FROM times WHERE {OWN_ROW}");
    let own = db.query_row(&sql, params![track, player.key(), player.name()], Standing::read).optional()?;
    own.map(|own| Ok(Standing { place: place_of(db, track, own.lap.ticks)?, ..own })).transpose()
}

/// A player has one time on a board.
pub(super) fn enter(db: &Connection, board: &BoardId, label: &str, player: &Player, lap: &TimedRun) -> Result<Placing> {
    let BoardId { track, level, code } = *board;
    if own_standing(db, track, player)?.is_some_and(|own| own.lap.ticks <= lap.ticks) {
        return Ok(Placing::default());
    }
    let sql = "SELECT key, name FROM times
               WHERE track = ?1 AND ticks > ?2 AND ticks = (SELECT min(ticks) FROM times WHERE track = ?1)";
    let mut dethroned = rows(db, sql, params![track, lap.ticks], read_player)?;
    dethroned.retain(|holder| !holder.is(player));
    db.execute(&format!("DELETE FROM times WHERE {OWN_ROW}"), params![track, player.key(), player.name()])?;
    db.execute(
        &format!("INSERT INTO times (track, level, code, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
        params![track, level, code, label, player.key(), player.name(), lap.ticks, lap.entries()],
    )?;
    let slow_guests = "SELECT id FROM times WHERE track = ? AND key IS NULL ORDER BY ticks, id LIMIT -1 OFFSET ?";
    db.execute(&format!("DELETE FROM times WHERE id IN ({slow_guests})"), params![track, GUEST_PLACES])?;
    Ok(Placing { place: own_standing(db, track, player)?.map(|own| own.place), dethroned })
}

/// Leaves each key only its best time on each track, after rows have been moved or put back.
pub(super) fn remove_doubles(db: &Connection) -> Result<()> {
    let sql = "DELETE FROM times WHERE EXISTS (
                   SELECT * FROM times AS better WHERE better.key = times.key AND better.track = times.track
                   AND (better.ticks, better.id) < (times.ticks, times.id))";
    db.execute(sql, []).map(drop)
}
