//! A name belongs to the first key that uses it.

use rusqlite::{Connection, OptionalExtension};

use super::{Database, Result, rows, value};
use crate::game::store::Player;

/// For a newcomer whose name cannot be stored, as on a full disk.
const UNNAMED: &str = "?";

const MAX_NAMES_PER_KEY: usize = 5;
/// Keys cost nothing to make. Past this many, a free name can be used but not owned.
const MAX_NAMES: u32 = 100_000;

/// Latin letters, each with the digits and Cyrillic and Greek letters that pass for it in either case.
const LOOK_ALIKES: [(char, &str); 17] = [
    ('a', "аα"),
    ('b', "вβ"),
    ('c', "с"),
    ('e', "еε"),
    ('h', "нη"),
    ('j', "ј"),
    ('k', "кκ"),
    ('l', "1iіι"),
    ('m', "мμ"),
    ('n', "ν"),
    ('o', "0оο"),
    ('p', "рρ"),
    ('s', "ѕ"),
    ('t', "тτ"),
    ('x', "хχ"),
    ('y', "уυ"),
    ('z', "ζ"),
];

/// What is left of a name without its case, its punctuation and the choice among look-alikes.
fn skeleton(name: &str) -> String {
    let plain = |c: char| LOOK_ALIKES.iter().find(|(_, others)| others.contains(c)).map_or(c, |&(letter, _)| letter);
    let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).map(plain).collect();
    if letters.is_empty() { name.to_owned() } else { letters }
}

impl Database {
    /// The player under the name that they asked for or, if it is another key's, under a numbered one.
    pub fn admit(&self, asking: &Player) -> Player {
        self.write(|db| admit(db, asking)).unwrap_or_else(|error| {
            tracing::warn!(%error, "a name cannot be taken");
            Player::stored(UNNAMED, asking.key().map(String::from))
        })
    }

    pub fn key_named(&self, name: &str) -> Result<Option<String>> {
        owner(&self.read(), name)
    }

    /// In the order in which the key took them.
    pub fn names_of(&self, key: &str) -> Result<Vec<String>> {
        names_of(&self.read(), key)
    }

    /// Every key that has a name or a ban, oldest first.
    pub fn keys(&self) -> Result<Vec<String>> {
        let sql = "SELECT key FROM (SELECT key, id FROM names UNION ALL SELECT key, NULL FROM bans)
                   GROUP BY key ORDER BY min(id)";
        rows(&self.read(), sql, [], |row| row.get(0))
    }
}

fn admit(db: &Connection, asking: &Player) -> Result<Player> {
    let (mut player, mut number) = (asking.clone(), 1);
    while !claim(db, &player)? {
        let is_free = owner(db, player.name())?.is_none();
        if let Some(key) = player.key().filter(|_| is_free) {
            // The key has as many names as it may.
            return Ok(Player::stored(&names_of(db, key)?[0], Some(key.into())));
        }
        number += 1;
        player = asking.numbered(number);
    }
    Ok(player)
}

fn owner(db: &Connection, name: &str) -> Result<Option<String>> {
    value(db, "SELECT key FROM names WHERE skeleton = ?", [skeleton(name)]).optional()
}

fn names_of(db: &Connection, key: &str) -> Result<Vec<String>> {
    rows(db, "SELECT name FROM names WHERE key = ? ORDER BY id", [key], |row| row.get(0))
}

/// Whether the player may go by their name. If nobody owns it, their key now does.
pub(super) fn claim(db: &Connection, player: &Player) -> Result<bool> {
    let key = match (owner(db, player.name())?, player.key()) {
        (Some(owner), key) => return Ok(Some(&*owner) == key),
        (None, None) => return Ok(true),
        (None, Some(key)) => key,
    };
    if names_of(db, key)?.len() >= MAX_NAMES_PER_KEY {
        return Ok(false);
    }
    if value::<u32>(db, "SELECT count(*) FROM names", [])? < MAX_NAMES {
        let row = [&skeleton(player.name()), player.name(), key];
        db.execute("INSERT INTO names (skeleton, name, key) VALUES (?, ?, ?)", row)?;
    }
    Ok(true)
}
