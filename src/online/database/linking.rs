//! Making two keys one player. The first key goes on standing for them, and takes over all that the other had.

use rusqlite::{Connection, params};

use super::{Database, Result, boards, names, rows, saves, shelves, value};

const MOST_KEYS: u32 = 8;

/// The tables in which a key's rows simply change hands. Where both keys have one, the first key's stays.
const HANDED_OVER: &[&str] = &["times", "levels", "likes", "reports", "tries", "spares", "damaged_saves"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkRefusal {
    SamePlayer,
    TooManyKeys,
    /// One of the two is banned, or has rows that a purge took.
    Banned,
}

impl LinkRefusal {
    pub fn reason(self) -> String {
        match self {
            Self::SamePlayer => "this key is already that player's".into(),
            Self::TooManyKeys => format!("a player may have {MOST_KEYS} keys"),
            Self::Banned => "the host has banned or purged one of the two keys".into(),
        }
    }
}

pub(super) fn first_key(db: &Connection, key: &str) -> Result<String> {
    value(db, "SELECT ifnull((SELECT first_key FROM linked_keys WHERE key = ?1), ?1)", [key])
}

impl Database {
    /// The key that stands for the player who has `key`.
    pub fn first_key(&self, key: &str) -> Result<String> {
        first_key(&self.read(), key)
    }

    /// A player's keys besides their first.
    pub fn linked_keys(&self, first: &str) -> Result<Vec<String>> {
        rows(&self.read(), "SELECT key FROM linked_keys WHERE first_key = ? ORDER BY rowid", [first], |row| row.get(0))
    }

    /// Makes the player who has `added` part of the one who has `first`.
    pub fn link(&self, first: &str, added: &str) -> Result<std::result::Result<(), LinkRefusal>> {
        let linked = self.write(|db| -> Result<_> {
            let (first, added) = (first_key(db, first)?, first_key(db, added)?);
            if let Some(refusal) = refusal(db, &first, &added)? {
                return Ok(Err(refusal));
            }
            hand_over(db, &first, &added).map(|()| Ok(first))
        })?;
        if let Ok(first) = &linked {
            self.reload_shelf(first)?;
            self.notify();
        }
        Ok(linked.map(drop))
    }
}

fn refusal(db: &Connection, first: &str, added: &str) -> Result<Option<LinkRefusal>> {
    let keys: u32 = value(db, "SELECT 2 + count(*) FROM linked_keys WHERE first_key IN (?, ?)", [first, added])?;
    let sql =
        "SELECT EXISTS (SELECT * FROM bans WHERE key IN (?1, ?2)) OR EXISTS (SELECT * FROM purged_rows WHERE key = ?2)";
    Ok(match value(db, sql, [first, added])? {
        _ if first == added => Some(LinkRefusal::SamePlayer),
        true => Some(LinkRefusal::Banned),
        false => (keys > MOST_KEYS).then_some(LinkRefusal::TooManyKeys),
    })
}

fn hand_over(db: &Connection, first: &str, added: &str) -> Result<()> {
    for table in HANDED_OVER {
        db.execute(&format!("UPDATE OR IGNORE {table} SET key = ? WHERE key = ?"), [first, added])?;
        db.execute(&format!("DELETE FROM {table} WHERE key = ?"), [added])?;
    }
    boards::remove_doubles(db)?;
    // Nobody may like their own level.
    db.execute("DELETE FROM likes WHERE key = ?1 AND level IN (SELECT id FROM levels WHERE key = ?1)", [first])?;
    saves::hand_over(db, first, added)?;
    shelves::hand_over(db, first, added)?;
    db.execute("DELETE FROM names WHERE key = ?", [added])?;
    if let Some(own) = names::names_of(db, first)?.first() {
        names::rename(db, first, &own.name)?;
    }
    db.execute("UPDATE linked_keys SET first_key = ? WHERE first_key = ?", [first, added])?;
    db.execute("INSERT INTO linked_keys VALUES (?, ?)", params![added, first]).map(drop)
}
