//! Each key's progress, settings and bests.

use std::io;

use rusqlite::{Connection, OptionalExtension};

use super::{Database, Failure, Result, linking, value};
use crate::game::store::{Profile, SaveStorage, Saves, StorageError};
use crate::support::Waker;

/// How many players' saves a server keeps unless it is told otherwise.
pub const DEFAULT_MOST_SAVES: usize = 50_000;

#[derive(Clone)]
struct SaveRow {
    database: Database,
    key: String,
    most_saves: usize,
}

/// A key's save as it was when they logged in.
pub struct StoredSave {
    row: SaveRow,
    profile: std::result::Result<Profile, StorageError>,
}

impl StoredSave {
    /// Whether the player has none, and the server no room for it.
    pub fn has_no_room(&self) -> bool {
        matches!(self.profile, Err(StorageError::Full))
    }

    /// Changes are written in the background.
    pub fn open(self, waker: Waker) -> Saves {
        let disk = self.row.database.writing_thread.clone();
        Saves::on_shared_disk(self.profile, self.row, disk, waker)
    }
}

impl Database {
    /// Reads a key's save, on a server that keeps at most `most_saves`.
    pub fn save_of(&self, key: &str, most_saves: usize) -> Result<StoredSave> {
        let row = SaveRow { database: self.clone(), key: key.into(), most_saves };
        Ok(StoredSave { profile: row.read(&self.read(), key)?, row })
    }
}

impl From<rusqlite::Error> for StorageError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Io(io::Error::other(Failure::from(error)))
    }
}

fn read(db: &Connection, key: &str) -> Result<Option<std::result::Result<Profile, StorageError>>> {
    let json: Option<String> = value(db, "SELECT profile FROM saves WHERE key = ?", [key]).optional()?;
    Ok(json.map(|json| serde_json::from_str(&json).map_err(|_| StorageError::Damaged)))
}

pub(super) fn write(db: &Connection, key: &str, profile: &Profile) -> Result<()> {
    let json = serde_json::to_string(profile).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
    db.execute("INSERT OR REPLACE INTO saves VALUES (?, ?)", [key, &json]).map(drop)
}

fn set_aside(db: &Connection, key: &str) -> Result<()> {
    db.execute("INSERT INTO damaged_saves SELECT * FROM saves WHERE key = ?", [key]).map(drop)
}

/// Leaves `first` with the best of both keys' saves.
pub(super) fn hand_over(db: &Connection, first: &str, added: &str) -> Result<()> {
    let mut merged: Option<Profile> = None;
    for key in [first, added] {
        match (read(db, key)?, &mut merged) {
            (Some(Ok(profile)), Some(merged)) => merged.absorb(profile),
            (Some(Ok(profile)), None) => merged = Some(profile),
            (Some(Err(_)), _) => set_aside(db, key)?,
            (None, _) => {}
        }
        db.execute("DELETE FROM saves WHERE key = ?", [key])?;
    }
    merged.map_or(Ok(()), |profile| write(db, first, &profile))
}

impl SaveRow {
    /// A new profile if the key has none, and there is room.
    fn read(&self, db: &Connection, key: &str) -> Result<std::result::Result<Profile, StorageError>> {
        if let Some(profile) = read(db, key)? {
            return Ok(profile);
        }
        if (value::<u32>(db, "SELECT count(*) FROM saves", [])? as usize) < self.most_saves {
            return Ok(Ok(Profile::default()));
        }
        tracing::warn!("a player gets no save, since there are {} already; raise --max-saves", self.most_saves);
        Ok(Err(StorageError::Full))
    }
}

impl SaveStorage for SaveRow {
    fn update(
        &self,
        change: &dyn Fn(&mut Profile),
        on_set_aside: &dyn Fn(&str),
    ) -> std::result::Result<(), StorageError> {
        self.database.write(|db| {
            let key = &linking::first_key(db, &self.key)?;
            let mut profile = match self.read(db, key)? {
                Err(StorageError::Damaged) => {
                    set_aside(db, key)?;
                    on_set_aside("a row of the server's damaged_saves");
                    Profile::default()
                }
                result => result?,
            };
            change(&mut profile);
            Ok(write(db, key, &profile)?)
        })
    }
}
