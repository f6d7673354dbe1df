//! A document and its file: opening, saving, noticing changes from outside, and recovering.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use super::recovery::{Leftover, Recovery};
use crate::source::{FileError, LARGEST_FILE, Problem, Source, read_text};
use crate::store::write_atomically;

/// A document as it was at one moment, which any thread can turn into text.
pub type Snapshot = Box<dyn FnOnce() -> String + Send>;

/// A level or a pack.
pub trait Document: Sized {
    /// `name` is what messages call the file.
    fn parse(name: &str, text: &str) -> Result<Self, FileError>;

    /// 0 as parsed, new with each step, and as it was after an undo. `None` in the middle of a step.
    fn version(&self) -> Option<u64>;

    fn snapshot(&self) -> Snapshot;
}

#[derive(Debug)]
pub enum SaveError {
    /// The file is not as the editor last saw it, or is another file altogether.
    WouldOverwrite,
    Failed(io::Error),
}

pub struct Work<D> {
    pub document: D,
    path: PathBuf,
    /// What the file held when it was last read or written. `None` if there was no file.
    on_disk: Option<Arc<str>>,
    /// The file's time and length when it was last looked at.
    stamp: Option<(SystemTime, u64)>,
    /// The version that there is no need to save.
    saved: Option<u64>,
    recovery_folder: PathBuf,
    recovery: Recovery,
}

impl<D: Document> Work<D> {
    /// Opens `path`. If there is nothing there yet, the document starts as `template`.
    pub fn open(path: &Path, recovery_folder: &Path, template: &str) -> Result<Self, FileError> {
        let (stamp, on_disk) = (stamp(path), read(path).map_err(|error| unreadable(path, &error))?);
        let text = on_disk.as_deref().filter(|text| !text.trim().is_empty()).unwrap_or(template);
        Ok(Self { on_disk: on_disk.clone(), stamp, ..Self::unsaved(path, recovery_folder, text)? })
    }

    /// A document that is not on the disk yet.
    pub fn unsaved(path: &Path, recovery_folder: &Path, text: &str) -> Result<Self, FileError> {
        Ok(Self {
            document: D::parse(&path.to_string_lossy(), text)?,
            path: path.into(),
            on_disk: None,
            stamp: stamp(path),
            saved: Some(0),
            recovery_folder: recovery_folder.into(),
            recovery: Recovery::new(recovery_folder.into()),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_new(&self) -> bool {
        self.on_disk.is_none()
    }

    pub fn is_modified(&self) -> bool {
        self.saved.is_none() || self.document.version() != self.saved
    }

    /// Saves at `path`, which is the document's file from then on. Only with `overwrite` does it
    /// replace text that the editor has not seen.
    pub fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        let text = self.document.snapshot()();
        if text.len() as u64 > LARGEST_FILE {
            let message = format!("it would be larger than the limit of {} MiB", LARGEST_FILE >> 20);
            return Err(SaveError::Failed(io::Error::other(message)));
        }
        let known = self.on_disk.as_ref().filter(|_| identity(path) == identity(&self.path));
        // What is not a plain file is left for the writing to refuse, and reading it might never end.
        match path.is_file().then(|| read(path)) {
            Some(Ok(Some(found))) if *found == text => {}
            Some(found) if !overwrite && !found.as_ref().is_ok_and(|it| it.is_none() || it.as_ref() == known) => {
                return Err(SaveError::WouldOverwrite);
            }
            _ => write_atomically(path, &text).map_err(SaveError::Failed)?,
        }
        (self.path, self.on_disk, self.stamp) = (path.into(), Some(text.into()), stamp(path));
        self.saved = self.document.version();
        self.recovery.clear();
        Ok(())
    }

    /// Whether something else has rewritten the file since this was last asked.
    pub fn changed_outside(&mut self) -> bool {
        let now = stamp(&self.path);
        let touched = std::mem::replace(&mut self.stamp, now) != now && self.path.is_file();
        touched && !read(&self.path).is_ok_and(|text| text == self.on_disk)
    }

    /// Drops the document for what the file holds now, if that can be read.
    pub fn reload(&mut self) -> Result<(), FileError> {
        let fresh = Self::open(&self.path, &self.recovery_folder, "")?;
        self.recovery.clear();
        *self = fresh;
        Ok(())
    }

    /// The newest work on this file that an editor left behind.
    pub fn leftover(&self) -> Option<Leftover> {
        leftover_for(&self.path, &self.recovery_folder, self.on_disk.as_deref())
    }

    pub fn recover(&mut self, leftover: Leftover) -> Result<(), FileError> {
        self.document = D::parse(&self.path.to_string_lossy(), &leftover.spare.text)?;
        (self.on_disk, self.saved) = (leftover.spare.on_disk.as_deref().map(Arc::from), None);
        self.recovery.adopt(leftover);
        Ok(())
    }

    /// Brings the spare copy up to date, in the background.
    pub fn keep_spare(&mut self) {
        if self.is_modified() {
            self.recovery.keep(identity(&self.path), self.on_disk.clone(), self.document.snapshot());
        } else {
            self.recovery.clear();
        }
    }

    pub fn take_spare_failure(&self) -> Option<io::Error> {
        self.recovery.take_failure()
    }

    /// The editor is ending, with no chance to ask.
    pub fn interrupt(&mut self) {
        self.keep_spare();
        self.recovery.flush();
    }

    /// The author does not want the unsaved work.
    pub fn discard(&mut self) {
        self.saved = self.document.version();
        self.recovery.clear();
    }
}

fn leftover_for(path: &Path, recovery_folder: &Path, on_disk: Option<&str>) -> Option<Leftover> {
    let path = identity(path);
    for leftover in Leftover::all(recovery_folder).filter(|leftover| leftover.spare.path == path) {
        if Some(leftover.spare.text.as_str()) != on_disk {
            return Some(leftover);
        }
        leftover.discard();
    }
    None
}

/// One name for a file, however it was reached and whether or not it exists yet.
pub fn identity(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolve = |part: &Path| Some(fs::canonicalize(part).ok()?.join(path.strip_prefix(part).ok()?));
    path.ancestors().find_map(resolve).map_or_else(|| path.clone(), |whole| whole.components().collect())
}

fn read(path: &Path) -> io::Result<Option<Arc<str>>> {
    match read_text(path, LARGEST_FILE) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => text.map(|text| Some(text.into())),
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn unreadable(path: &Path, error: &io::Error) -> FileError {
    Source::new(&path.to_string_lossy(), "").error(Problem::whole(format!("cannot be read: {error}")))
}
