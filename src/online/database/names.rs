//! A name, and all that look like it, belong to the first key that takes it.

use rusqlite::{Connection, params};

use super::{Database, Result, rows, value};
use crate::game::store::{Player, skeleton};

/// Keys cost nothing to make. Past this many, a free name can be used but not owned.
const MOST_NAMES: u32 = 1_000_000;

pub struct OwnName {
    pub name: String,
    /// Whether the player chose it on the name screen. Otherwise it was once their SSH user name.
    pub is_chosen: bool,
}

impl Database {
    /// Whether the player's name, or one that looks like it, belongs to another key.
    pub fn is_taken(&self, player: &Player) -> Result<bool> {
        is_taken(&self.read(), player)
    }

    /// The player under their name or, if that is taken, with the first number after it that is free.
    pub fn free_name(&self, asking: &Player) -> Result<Player> {
        let (db, mut player, mut number) = (self.read(), asking.clone(), 1);
        while is_taken(&db, &player)? {
            number += 1;
            player = asking.numbered(number);
        }
        Ok(player)
    }

    /// Makes the player's name their key's only one, on its times and levels too. Gives false if it is taken.
    pub fn take_name(&self, player: &Player) -> Result<bool> {
        let Some(key) = player.key() else { return Ok(!self.is_taken(player)?) };
        let is_free = self.write(|db| -> Result<bool> {
            if is_taken(db, player)? {
                return Ok(false);
            }
            db.execute("DELETE FROM names WHERE key = ?", [key])?;
            add(db, key, player.name(), true)?;
            rename(db, key, player.name()).map(|()| true)
        })?;
        self.notify();
        Ok(is_free)
    }

    /// The keys that have exactly this name.
    pub fn keys_named(&self, name: &str) -> Result<Vec<String>> {
        rows(&self.read(), "SELECT DISTINCT key FROM names WHERE name = ?", [name], |row| row.get(0))
    }

    /// Oldest first. Only a key from before names were asked for has more than one.
    pub fn names_of(&self, key: &str) -> Result<Vec<OwnName>> {
        names_of(&self.read(), key)
    }

    /// Every key that has a name, a ban or a published level, oldest first.
    pub fn keys(&self) -> Result<Vec<String>> {
        let sql = "SELECT key FROM (SELECT key, id FROM names UNION ALL SELECT key, NULL FROM bans
                                UNION ALL SELECT key, NULL FROM levels)
                   GROUP BY key ORDER BY min(id)";
        rows(&self.read(), sql, [], |row| row.get(0))
    }
}

fn is_taken(db: &Connection, player: &Player) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT * FROM names WHERE skeleton = ?1 AND key IS NOT ?2)
               AND NOT EXISTS (SELECT * FROM names WHERE key = ?2 AND name = ?3)";
    value(db, sql, params![skeleton(player.name()), player.key(), player.name()])
}

pub(super) fn names_of(db: &Connection, key: &str) -> Result<Vec<OwnName>> {
    let sql = "SELECT name, is_chosen FROM names WHERE key = ? ORDER BY id";
    rows(db, sql, [key], |row| Ok(OwnName { name: row.get(0)?, is_chosen: row.get(1)? }))
}

fn add(db: &Connection, key: &str, name: &str, is_chosen: bool) -> Result<()> {
    let sql =
        "INSERT INTO names (skeleton, name, key, is_chosen) SELECT ?, ?, ?, ? WHERE (SELECT count(*) FROM names) < ?";
    db.execute(sql, params![skeleton(name), name, key, is_chosen, MOST_NAMES]).map(drop)
}

/// Puts `name` on all that a key has made.
pub(super) fn rename(db: &Connection, key: &str, name: &str) -> Result<()> {
    db.execute("UPDATE times SET name = ? WHERE key = ?", [name, key])?;
    db.execute("UPDATE levels SET maker = ? WHERE key = ?", [name, key]).map(drop)
}

/// Gives a key a name from an older server's file, if nobody has it yet.
pub(super) fn import(db: &Connection, player: &Player) -> Result<()> {
    let is_owned = value(db, "SELECT EXISTS (SELECT * FROM names WHERE skeleton = ?)", [skeleton(player.name())])?;
    match (player.key(), is_owned) {
        (Some(key), false) => add(db, key, player.name(), false),
        _ => Ok(()),
    }
}

pub(super) fn fill_in_skeletons(db: &Connection) -> Result<()> {
    let sql = "SELECT id, name FROM names WHERE skeleton IS NULL";
    for (id, name) in rows(db, sql, [], |row| Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?)))? {
        db.execute("UPDATE names SET skeleton = ? WHERE id = ?", params![skeleton(&name), id])?;
    }
    Ok(())
}
