//! A shelf that lasts as long as the game, for a player who may keep nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use parking_lot::{Mutex, MutexGuard};

use super::{RecoveredWork, RecoveryCopy, RecoverySlot, Shelf};

/// Of names and texts together, in bytes.
const CAPACITY: usize = 1 << 20;

#[derive(Default)]
pub struct Memory(Mutex<BTreeMap<PathBuf, String>>);

impl Memory {
    fn texts(&self) -> MutexGuard<'_, BTreeMap<PathBuf, String>> {
        self.0.lock()
    }
}

impl Shelf for Memory {
    fn read(&self, path: &Path) -> io::Result<Option<String>> {
        Ok(self.texts().get(&self.identity(path)).cloned())
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        let (path, mut texts) = (self.identity(path), self.texts());
        let size = |path: &Path, text: &str| path.as_os_str().len() + text.len();
        let others: usize = texts.iter().filter(|(kept, _)| **kept != path).map(|(path, text)| size(path, text)).sum();
        if others + size(&path, text) > CAPACITY {
            return Err(io::Error::other(format!("your levels may take {} MiB in all", CAPACITY >> 20)));
        }
        texts.insert(path, text.into());
        Ok(())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = self.identity(folder);
        let child = |path: &PathBuf| Some(folder.join(path.strip_prefix(&folder).ok()?.iter().next()?));
        Vec::from_iter(BTreeSet::from_iter(self.texts().keys().filter_map(child)))
    }

    fn new_slot(&self) -> io::Result<Box<dyn RecoverySlot>> {
        Ok(Box::new(Nowhere))
    }

    fn recovered_work(&self) -> Vec<RecoveredWork> {
        Vec::new()
    }
}

/// The shelf ends with the editor, so nothing could be recovered from it.
struct Nowhere;

impl RecoverySlot for Nowhere {
    fn write(&mut self, _: &RecoveryCopy) -> io::Result<()> {
        Ok(())
    }

    fn remove(self: Box<Self>) {}
}
