//! A spare copy of unsaved work, kept fresh in the background in case the editor never gets to ask.
//!
//! Each open editor has a copy of its own, and holds a lock beside it. The system lets go of a
//! lock however its process ends, so a copy that can be locked is one that was left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::Snapshot;
use super::worker::Worker;
use crate::store::write_atomically;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spare {
    format: u32,
    /// The absolute path of the file being edited.
    pub path: PathBuf,
    /// What the editor last knew that file to hold, so that a change since then is noticed.
    pub on_disk: Option<String>,
    pub text: String,
}

/// The place of one spare copy, and the lock that says it is in use.
#[derive(Debug)]
struct Slot {
    file: PathBuf,
    _lock: File,
}

impl Slot {
    fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (lock, path) = tempfile::Builder::new().prefix("work-").suffix(".lock").tempfile_in(folder)?.keep()?;
        lock.lock()?;
        Ok(Self { file: path.with_extension("json"), _lock: lock })
    }

    fn claim(file: PathBuf) -> Option<Self> {
        let lock = File::options().append(true).create(true).open(file.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { file, _lock: lock })
    }

    fn remove(self) {
        fs::remove_file(&self.file).ok();
        fs::remove_file(self.file.with_extension("lock")).ok();
    }
}

/// Work that an editor left behind. Dropping this leaves it for another time.
#[derive(Debug)]
pub struct Leftover {
    pub spare: Spare,
    slot: Slot,
}

impl Leftover {
    /// All that is in `folder`, newest first.
    pub fn all(folder: &Path) -> impl Iterator<Item = Self> + use<> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<PathBuf> = entries.filter(|file| file.extension().is_some_and(|it| it == "json")).collect();
        files.sort_by_cached_key(|file| fs::metadata(file).and_then(|metadata| metadata.modified()).ok());
        files.into_iter().rev().filter_map(Slot::claim).filter_map(|slot| {
            let spare: Spare = serde_json::from_slice(&fs::read(&slot.file).ok()?).ok()?;
            (spare.format <= FORMAT).then_some(Self { spare, slot })
        })
    }

    pub fn discard(self) {
        self.slot.remove();
    }
}

pub struct Recovery {
    folder: PathBuf,
    slot: Arc<Mutex<Option<Slot>>>,
    failure: Arc<Mutex<Option<io::Error>>>,
    worker: Worker,
}

impl Recovery {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, slot: Arc::default(), failure: Arc::default(), worker: Worker::default() }
    }

    /// Carries on with a copy that was left behind, so that there is never a moment without one.
    pub fn adopt(&mut self, leftover: Leftover) {
        self.clear();
        self.slot = Arc::new(Mutex::new(Some(leftover.slot)));
    }

    pub fn keep(&mut self, path: PathBuf, on_disk: Option<Arc<str>>, snapshot: Snapshot) {
        let (folder, slot, failure) = (self.folder.clone(), self.slot.clone(), self.failure.clone());
        self.worker.submit(move || {
            let spare = Spare { format: FORMAT, path, on_disk: on_disk.as_deref().map(String::from), text: snapshot() };
            let write = || {
                let mut slot = slot.lock().map_err(|_| io::Error::other("an earlier copy failed"))?;
                let file = match &*slot {
                    Some(slot) => &slot.file,
                    None => &slot.insert(Slot::create(&folder)?).file,
                };
                write_atomically(file, serde_json::to_vec(&spare)?)
            };
            if let (result, Ok(mut failure)) = (write(), failure.lock()) {
                *failure = result.err();
            }
        });
    }

    /// Why the last copy could not be written. Asking resets it.
    pub fn take_failure(&self) -> Option<io::Error> {
        self.failure.lock().ok()?.take()
    }

    /// Waits until the copy is on the disk.
    pub fn flush(&mut self) {
        self.worker.wait();
    }

    /// Removes the copy: the work is saved, or is not wanted.
    pub fn clear(&mut self) {
        self.worker.wait();
        if let Some(slot) = self.slot.lock().ok().and_then(|mut slot| slot.take()) {
            slot.remove();
        }
    }
}
