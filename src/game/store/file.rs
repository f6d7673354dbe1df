//! A local player's save: a versioned TOML file that several games may change at once.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{io, thread};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Profile, SaveStorage, StorageError};
use crate::support::{folder_of, write_atomically};

const FORMAT: u32 = 2;

/// A copy of the game that was suspended while saving must not hang the others.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
}

/// What a file of ours holds, unless a newer Tilehop wrote it.
pub fn parse_stored<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, StorageError> {
    match toml::from_slice(bytes).map_err(|_| StorageError::Damaged)? {
        Header { format } if format > FORMAT => Err(StorageError::Newer(format)),
        _ => toml::from_slice(bytes).map_err(|_| StorageError::Damaged),
    }
}

pub struct SaveFile {
    pub path: PathBuf,
}

impl SaveFile {
    /// The default, if none has been kept. It needs no lock, since the file is only ever replaced whole.
    pub fn read(&self) -> Result<Profile, StorageError> {
        match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Profile::default()),
            bytes => parse_stored(&bytes?),
        }
    }
}

impl SaveStorage for SaveFile {
    fn update(&self, change: &dyn Fn(&mut Profile), set_aside: &dyn Fn(&str)) -> Result<(), StorageError> {
        let _lock = self.lock()?;
        let before = match self.read() {
            Err(StorageError::Damaged) => {
                set_aside(&self.set_aside()?.file_name().unwrap_or_default().to_string_lossy());
                Profile::default()
            }
            result => result?,
        };
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(());
        }
        let header = toml::to_string(&Header { format: FORMAT }).map_err(io::Error::other)?;
        let body = toml::to_string(&after).map_err(io::Error::other)?;
        Ok(write_atomically(&self.path, format!("{header}\n{body}"))?)
    }
}

impl SaveFile {
    /// One lock serves the folder. The system drops it when its holder ends, however that happens.
    fn lock(&self) -> io::Result<File> {
        let folder = folder_of(&self.path);
        fs::create_dir_all(folder)?;
        let file = File::options().create(true).truncate(false).write(true).open(folder.join(".lock"))?;
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(fs::TryLockError::Error(error)) => return Err(error),
                Err(_) if start.elapsed() > LOCK_PATIENCE => return Err(io::Error::other("another Tilehop holds it")),
                Err(_) => thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    fn set_aside(&self) -> io::Result<PathBuf> {
        let mut names = (1..=u16::MAX).map(|number| self.path.with_added_extension(format!("damaged-{number}")));
        let free = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
        fs::rename(&self.path, &free)?;
        Ok(free)
    }
}
