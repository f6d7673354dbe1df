//! A recovery copy of unsaved work, kept fresh in the background in case the editor never gets to ask.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Snapshot;
use crate::game::library::{Library, RecoveredWork, RecoveryCopy, RecoverySlot};
use crate::support::Waker;
use crate::support::jobs::Job;

pub struct Recovery {
    autosave: Arc<Autosave>,
    /// Reports only a failure.
    writing: Option<Job<io::Error>>,
}

/// What the editor shares with the job that writes.
struct Autosave {
    library: Library,
    /// The newest snapshot, which replaces any that has not been written yet.
    unwritten: Mutex<Option<Unwritten>>,
    /// Locked for the whole of a write.
    slot: Mutex<Option<Box<dyn RecoverySlot>>>,
}

struct Unwritten {
    path: PathBuf,
    on_disk: Option<Arc<str>>,
    snapshot: Snapshot,
}

impl Recovery {
    pub fn new(library: Library) -> Self {
        Self {
            autosave: Arc::new(Autosave { library, unwritten: Mutex::default(), slot: Mutex::default() }),
            writing: None,
        }
    }

    /// Takes over the slot of a recovered copy, so that the work is never without one.
    pub fn adopt(&mut self, leftover: RecoveredWork) {
        self.clear();
        *self.autosave.slot.lock() = Some(leftover.slot);
    }

    pub fn keep(&mut self, path: PathBuf, on_disk: Option<Arc<str>>, snapshot: Snapshot, waker: &Waker) {
        *self.autosave.unwritten.lock() = Some(Unwritten { path, on_disk, snapshot });
        let autosave = self.autosave.clone();
        self.writing = Some(self.autosave.library.autosave_pool.start(waker, move |reporter| {
            if let Err(error) = autosave.write() {
                reporter.report(error);
            }
        }));
    }

    /// Why the last copy could not be written. Asking resets it.
    pub fn take_failure(&self) -> Option<io::Error> {
        self.writing.as_ref()?.reports().last()
    }

    /// Writes the copy now. The editor is closing, so a failure cannot be reported.
    pub fn flush(&mut self) {
        let _ = self.autosave.write();
    }

    /// Removes the copy: the work is saved, or is not wanted.
    pub fn clear(&mut self) {
        *self.autosave.unwritten.lock() = None;
        if let Some(slot) = self.autosave.slot.lock().take() {
            slot.remove();
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.flush();
        // The job may outlive the editor, and must not hold the slot locked against the next editor.
        *self.autosave.slot.lock() = None;
    }
}

impl Autosave {
    fn write(&self) -> io::Result<()> {
        let mut slot = self.slot.lock();
        let Some(Unwritten { path, on_disk, snapshot }) = self.unwritten.lock().take() else { return Ok(()) };
        let slot = match &mut *slot {
            Some(slot) => slot,
            None => slot.insert(self.library.new_slot()?),
        };
        slot.write(&RecoveryCopy { path, on_disk: on_disk.as_deref().map(String::from), text: snapshot() })
    }
}
