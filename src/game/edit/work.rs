//! A document and its file: opening, saving, noticing changes from outside, and recovering.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::recovery::Recovery;
use crate::game::library::{Library, RecoveredWork};
use crate::support::{FileError, LARGEST_FILE, Waker};

/// A document as it was at one moment, which any thread can turn into text.
pub type Snapshot = Box<dyn FnOnce() -> String + Send>;

/// A level or a pack.
pub trait Document: Sized {
    /// `name` is what messages call the file.
    fn parse(name: &str, text: &str) -> Result<Self, FileError>;

    /// As [`parse`](Self::parse), for a document that takes something from the files around it.
    fn parse_at(path: &Path, text: &str, _library: &Library) -> Result<Self, FileError> {
        Self::parse(&path.to_string_lossy(), text)
    }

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

pub struct OpenFile<D> {
    pub document: D,
    path: PathBuf,
    /// What the file held when it was last read or written. `None` if there was no file.
    on_disk: Option<Arc<str>>,
    /// The version that was last saved or discarded.
    saved: Option<u64>,
    library: Library,
    recovery: Recovery,
}

impl<D: Document> OpenFile<D> {
    /// Opens `path`. If there is nothing there yet, the document starts as `template`.
    pub fn open(path: &Path, library: &Library, template: &str) -> Result<Self, FileError> {
        let on_disk = library.read(path).map_err(|error| FileError::unreadable(path, &error))?;
        let text = on_disk.as_deref().filter(|text| !text.trim().is_empty()).unwrap_or(template);
        Ok(Self {
            document: D::parse_at(path, text, library)?,
            path: path.into(),
            on_disk: on_disk.map(Arc::from),
            saved: Some(0),
            library: library.clone(),
            recovery: Recovery::new(library.clone()),
        })
    }

    pub fn library(&self) -> &Library {
        &self.library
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
        let library = &self.library;
        let known = self.on_disk.as_deref().filter(|_| library.identity(path) == library.identity(&self.path));
        // What is not a plain file is left for the writing to refuse, and reading it might never end.
        match library.is_file(path).then(|| library.read(path)) {
            Some(Ok(Some(found))) if found == text => {}
            Some(found) if !overwrite && !found.as_ref().is_ok_and(|it| it.is_none() || it.as_deref() == known) => {
                return Err(SaveError::WouldOverwrite);
            }
            _ => library.write(path, &text).map_err(SaveError::Failed)?,
        }
        (self.path, self.on_disk) = (path.into(), Some(text.into()));
        self.saved = self.document.version();
        self.recovery.clear();
        Ok(())
    }

    /// Whether the file holds something that the editor has not seen.
    pub fn changed_outside(&self) -> bool {
        let is_known = |text: Option<String>| text.as_deref() == self.on_disk.as_deref();
        self.library.is_file(&self.path) && !self.library.read(&self.path).is_ok_and(is_known)
    }

    /// Drops the document for what the file holds now, if that can be read.
    pub fn reload(&mut self) -> Result<(), FileError> {
        let fresh = Self::open(&self.path, &self.library, "")?;
        self.recovery.clear();
        *self = fresh;
        Ok(())
    }

    /// The newest work on this file that an editor left behind.
    pub fn leftover(&self) -> Option<RecoveredWork> {
        let path = self.library.identity(&self.path);
        for leftover in self.library.recovered_work().into_iter().filter(|leftover| leftover.copy.path == path) {
            if Some(leftover.copy.text.as_str()) != self.on_disk.as_deref() {
                return Some(leftover);
            }
            leftover.slot.remove();
        }
        None
    }

    pub fn recover(&mut self, leftover: RecoveredWork) -> Result<(), FileError> {
        self.document = D::parse_at(&self.path, &leftover.copy.text, &self.library)?;
        (self.on_disk, self.saved) = (leftover.copy.on_disk.as_deref().map(Arc::from), None);
        self.recovery.adopt(leftover);
        Ok(())
    }

    /// Brings the recovery copy up to date, in the background. `waker` hears if that fails.
    pub fn autosave(&mut self, waker: &Waker) {
        if self.is_modified() {
            let path = self.library.identity(&self.path);
            self.recovery.keep(path, self.on_disk.clone(), self.document.snapshot(), waker);
        } else {
            self.recovery.clear();
        }
    }

    pub fn take_autosave_failure(&self) -> Option<io::Error> {
        self.recovery.take_failure()
    }

    /// Keeps a recovery copy when the editor must end without asking.
    pub fn interrupt(&mut self) {
        self.autosave(&Waker::default());
        self.recovery.flush();
    }

    /// Drops the unsaved work and its recovery copy.
    pub fn discard(&mut self) {
        self.saved = self.document.version();
        self.recovery.clear();
    }
}
