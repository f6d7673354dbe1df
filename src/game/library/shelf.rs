//! The one way by which screens reach a player's own levels.

use std::io;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Watch;
use crate::game::level::{LoadedLevel, PACK_FILE, Pack, PackLevel};
use crate::support::{FileError, Folder, Problem, Source, Waker};

/// Where one player's levels and packs are kept.
///
/// Only to [`Files`](super::Files) is a path a place on the disk. To any other shelf it is a name,
/// with `/` between a pack and its levels, and the provided methods suit such a shelf.
pub trait Shelf: Send + Sync {
    /// `None` if nothing is kept at `path`.
    fn read(&self, path: &Path) -> io::Result<Option<String>>;

    /// All or nothing. The player is shown the error.
    fn write(&self, path: &Path, text: &str) -> io::Result<()>;

    /// The texts and folders directly in `folder`, in order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// A place for one editor's recovery copy.
    fn new_slot(&self) -> io::Result<Box<dyn RecoverySlot>>;

    /// The recovery copies whose slots nobody holds, newest first.
    fn recovered_work(&self) -> Vec<RecoveredWork>;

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

    /// Hears when another program saves one of `paths`.
    fn watch(&self, _paths: &[PathBuf], _waker: &Waker) -> io::Result<Watch> {
        Ok(Watch::default())
    }

    /// A level, under the pins of the pack that lists it.
    fn level(&self, path: &Path) -> Result<LoadedLevel, FileError> {
        match self.pack_near(path) {
            Ok(Some(pack)) => pack.adopt(self.source(path)?),
            _ => LoadedLevel::parse(self.source(path)?),
        }
    }

    /// The pack in `folder`.
    fn pack(&self, folder: &Path) -> anyhow::Result<Pack> {
        let outline = self.source(&folder.join(PACK_FILE))?;
        let read =
            |level: PackLevel| Some((level.file.clone(), self.read(&folder.join(level.file)).ok()??.into_bytes()));
        let levels = Pack::parse(&outline)?.levels.into_iter().filter_map(read);
        let files = levels.chain([(PACK_FILE.into(), outline.text().into())]);
        Ok(Pack::unpacked(folder, Folder::in_memory(folder, files))?)
    }

    /// The pack that lists the level at `path`.
    fn pack_around(&self, path: &Path) -> Option<Pack> {
        let path = self.identity(path);
        path.ancestors().skip(1).find_map(|folder| {
            self.pack(folder).ok().filter(|pack| pack.levels.iter().any(|level| folder.join(&level.file) == path))
        })
    }

    /// The pack whose content and rules the level at `path` has. See [`Pack::near`].
    fn pack_near(&self, path: &Path) -> Result<Option<Pack>, FileError> {
        Ok(self.pack_around(path))
    }

    fn source(&self, path: &Path) -> Result<Source, FileError> {
        match self.read(path) {
            Ok(Some(text)) => Ok(Source::new(&path.to_string_lossy(), &text)),
            Ok(None) => Err(unreadable(path, &io::ErrorKind::NotFound.into())),
            Err(error) => Err(unreadable(path, &error)),
        }
    }
}

pub fn unreadable(path: &Path, error: &io::Error) -> FileError {
    Source::new(&path.to_string_lossy(), "").error(Problem::whole(format!("cannot be read: {error}")))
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
