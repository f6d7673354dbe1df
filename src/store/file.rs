//! A versioned TOML file that several programs may change at once.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::source::{folder_of, write_atomically};

const FORMAT: u32 = 2;

/// A copy of the game that was suspended while saving must not hang the others.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);

/// What a [`StoredFile`] can hold.
pub trait Contents: Serialize + DeserializeOwned + Default + PartialEq + Clone {}

impl<T: Serialize + DeserializeOwned + Default + PartialEq + Clone> Contents for T {}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
}

#[derive(Debug)]
pub enum Fault {
    Damaged,
    Newer(u32),
    /// The folder has as many files as it may.
    Full,
    Io(io::Error),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damaged => f.write_str("it is damaged"),
            Self::Newer(format) => write!(f, "it is from a newer Tilehop (format {format}), and is left as it is"),
            Self::Full => f.write_str("the server has no room for more saves"),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Fault {}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

#[derive(Clone, Debug)]
pub struct StoredFile {
    path: PathBuf,
    most_in_folder: Option<usize>,
}

impl StoredFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, most_in_folder: None }
    }

    /// A file that is not created if its folder already has `most` of its kind.
    pub fn one_of(most: usize, path: PathBuf) -> Self {
        Self { path, most_in_folder: Some(most) }
    }

    /// Needs no lock, since a file is only ever replaced whole. A missing file holds the default.
    pub fn read<T: Contents>(&self) -> Result<T, Fault> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
            result => result?,
        };
        match toml::from_slice(&bytes).map_err(|_| Fault::Damaged)? {
            Header { format } if format > FORMAT => Err(Fault::Newer(format)),
            _ => toml::from_slice(&bytes).map_err(|_| Fault::Damaged),
        }
    }

    /// Applies `change` to what the file holds now, with other writers locked out.
    /// A damaged file is first renamed, and `set_aside` hears its new path.
    pub fn update<T: Contents>(&self, change: impl FnOnce(&mut T), set_aside: impl FnOnce(&Path)) -> Result<(), Fault> {
        let _lock = self.lock()?;
        let before = match self.read() {
            Err(Fault::Damaged) => {
                set_aside(&self.set_aside()?);
                T::default()
            }
            result => result?,
        };
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(());
        }
        if let Some(most) = self.most_in_folder
            && !self.path.exists()
            && toml_files(folder_of(&self.path))?.len() >= most
        {
            return Err(Fault::Full);
        }
        let header = toml::to_string(&Header { format: FORMAT }).map_err(io::Error::other)?;
        let body = toml::to_string(&after).map_err(io::Error::other)?;
        Ok(write_atomically(&self.path, format!("{header}\n{body}"))?)
    }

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

/// The `.toml` files in `folder`, in order. A missing folder has none.
pub fn toml_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?,
    };
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    Ok(paths)
}
