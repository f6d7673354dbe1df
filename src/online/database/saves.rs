//! Each key's progress, settings and bests.

use std::io;

use rusqlite::{Connection, OptionalExtension};

use super::{Database, value};
use crate::game::store::{Disk, Player, Profile, SaveStorage, Saves, StorageError};
use crate::support::Waker;

/// How many players' saves a server keeps unless it is told otherwise.
pub const DEFAULT_MOST_SAVES: usize = 2000;

struct SaveRow {
    database: Database,
    key: String,
    most_saves: usize,
}

impl Database {
    /// A player's saves, on a server that keeps at most `most_saves`. A guest's last until they leave.
    pub fn saves(&self, player: &Player, most_saves: usize, waker: Waker) -> Saves {
        let Some(key) = player.key() else { return Saves::in_memory() };
        Saves::open(SaveRow { database: self.clone(), key: key.into(), most_saves }, Disk::at_once(), waker)
    }
}

impl From<rusqlite::Error> for StorageError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Io(io::Error::other(error))
    }
}

fn read(db: &Connection, key: &str) -> Result<Option<Profile>, StorageError> {
    let json: Option<String> = value(db, "SELECT profile FROM saves WHERE key = ?", [key]).optional()?;
    json.map(|json| serde_json::from_str(&json).map_err(|_| StorageError::Damaged)).transpose()
}

pub(super) fn write(db: &Connection, key: &str, profile: &Profile) -> Result<(), StorageError> {
    let json = serde_json::to_string(profile).map_err(io::Error::other)?;
    db.execute("INSERT OR REPLACE INTO saves VALUES (?, ?)", [key, &json])?;
    Ok(())
}

impl SaveStorage for SaveRow {
    fn read(&self) -> Result<Profile, StorageError> {
        Ok(read(&self.database.read(), &self.key)?.unwrap_or_default())
    }

    fn update(&self, change: &dyn Fn(&mut Profile), set_aside: &dyn Fn(&str)) -> Result<(), StorageError> {
        self.database.write(|db| {
            let mut profile = match read(db, &self.key) {
                Ok(Some(profile)) => profile,
                Ok(None) if value::<u32>(db, "SELECT count(*) FROM saves", [])? as usize >= self.most_saves => {
                    return Err(StorageError::Full);
                }
                Ok(None) => Profile::default(),
                Err(StorageError::Damaged) => {
                    db.execute("INSERT INTO damaged_saves SELECT * FROM saves WHERE key = ?", [&self.key])?;
                    set_aside("a row of the server's damaged_saves");
                    Profile::default()
                }
                Err(fault) => return Err(fault),
            };
            change(&mut profile);
            write(db, &self.key, &profile)
        })
    }
}
