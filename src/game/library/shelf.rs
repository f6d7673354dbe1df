//! The one way by which screens reach a player's own levels.

use std::io;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Watch;
use crate::support::{FileError, Source, Waker};

/// Where one player's levels and packs are kept.
///
/// Only to [`Files`](super::Files) is a path a place on the disk. To any other shelf it is a name,
/// with `/` between a pack and its levels, and the provided methods suit such a shelf.
pub trait Shelf: Send + Sync {
    /// `None` if nothing is kept at `path`.
    fn read(&self, path: &Path) -> io::Result<Option<String>>;

    /// All or nothing. The player is shown the error.
    fn write(&self, path: &Path, text: &str) -> io::Result<()>;

    /// A shelf that writes in the background wakes its player when this changes.
    fn write_state(&self) -> WriteState {
        WriteState::Written
    }

    /// The texts and folders directly in `folder`, in order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// A place for one editor's recovery copy.
    fn new_slot(&self) -> io::Result<Box<dyn RecoverySlot>>;

    /// The recovery copies whose slots nobody holds, newest first.
    fn recovered_work(&self) -> Vec<RecoveredWork>;

    /// Only the disk has zips, maps, art and sound.
    fn is_disk(&self) -> bool {
        false
    }

    fn is_file(&self, path: &Path) -> bool {
        self.read(path).is_ok_and(|text| text.is_some())
    }

    fn is_read_only(&self, _path: &Path) -> bool {
        false
    }

    fn is_folder(&self, path: &Path) -> bool {
        !self.list(path).is_empty()
    }

    /// The folder that new levels go in.
    fn home(&self) -> Option<PathBuf> {
        Some(PathBuf::new())
    }

    /// One name for a text, however it was reached and whether or not it exists yet.
    fn identity(&self, path: &Path) -> PathBuf {
        path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
    }

    /// What the player means by a path that they typed.
    fn typed(&self, text: &str) -> PathBuf {
        self.identity(Path::new(text))
    }

    /// Reports when another program saves one of `paths`.
    fn watch(&self, _paths: &[PathBuf], _waker: &Waker) -> io::Result<Watch> {
        Ok(Watch::default())
    }

    fn source(&self, path: &Path) -> Result<Source, FileError> {
        match self.read(path) {
            Ok(Some(text)) => Ok(Source::new(&path.to_string_lossy(), &text)),
            Ok(None) => Err(FileError::unreadable(path, &io::ErrorKind::NotFound.into())),
            Err(error) => Err(FileError::unreadable(path, &error)),
        }
    }
}

/// Whether all that a shelf has been given is on the disk.
#[derive(Clone, Debug, PartialEq)]
pub enum WriteState {
    Written,
    Writing,
    /// With the reason. The shelf keeps trying.
    Failing(String),
}

/// A copy of unsaved work, in case the editor never gets to ask.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecoveryCopy {
    /// The [identity](Shelf::identity) of what was being edited.
    pub path: PathBuf,
    /// What the editor last knew to be kept there, so that a change since then is noticed.
    pub on_disk: Option<String>,
    pub text: String,
}

/// The place of one recovery copy. Dropping it makes the copy a [`RecoveredWork`].
pub trait RecoverySlot: Send {
    fn write(&mut self, copy: &RecoveryCopy) -> io::Result<()>;

    fn remove(self: Box<Self>);
}

/// Work that an editor left behind. Dropping this leaves it for another time.
pub struct RecoveredWork {
    pub copy: RecoveryCopy,
    pub slot: Box<dyn RecoverySlot>,
}
