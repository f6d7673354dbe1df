//! A local player's shelf: the disk.
//!
//! Each open editor has a recovery copy of its own, and holds a lock beside it. The system lets go of
//! a lock however its process ends, so a copy that can be locked is one that was left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{RecoveredWork, RecoveryCopy, RecoverySlot, Shelf, Watch};
use crate::support::{LARGEST_FILE, Waker, read_text, write_atomically};

const RECOVERY_FORMAT: u32 = 1;

pub struct Files {
    data_dir: Option<PathBuf>,
}

impl Files {
    pub fn new(data_dir: Option<PathBuf>) -> Self {
        Self { data_dir }
    }

    fn recovery_folder(&self) -> PathBuf {
        match &self.data_dir {
            Some(data_dir) => data_dir.join("recovery"),
            None => std::env::temp_dir().join("tilehop-recovery"),
        }
    }
}

impl Shelf for Files {
    fn read(&self, path: &Path) -> io::Result<Option<String>> {
        match read_text(path, LARGEST_FILE) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            text => text.map(Some),
        }
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        write_atomically(path, text)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
        paths.sort();
        paths
    }

    fn new_slot(&self) -> io::Result<Box<dyn RecoverySlot>> {
        let folder = self.recovery_folder();
        fs::create_dir_all(&folder)?;
        let (lock, path) = tempfile::Builder::new().prefix("work-").suffix(".lock").tempfile_in(folder)?.keep()?;
        lock.lock()?;
        Ok(Box::new(LockedFile { path: path.with_extension("json"), _lock: lock }))
    }

    fn recovered_work(&self) -> Vec<RecoveredWork> {
        let mut files = self.list(&self.recovery_folder());
        files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
        files.sort_by_cached_key(|file| fs::metadata(file).and_then(|metadata| metadata.modified()).ok());
        files.into_iter().rev().filter_map(claim).collect()
    }

    fn is_disk(&self) -> bool {
        true
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn is_read_only(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|metadata| metadata.permissions().readonly())
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn home(&self) -> Option<PathBuf> {
        Some(self.data_dir.as_ref()?.join("levels"))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let resolve = |part: &Path| Some(fs::canonicalize(part).ok()?.join(path.strip_prefix(part).ok()?));
        match path.ancestors().find_map(resolve) {
            Some(whole) => whole.components().collect(),
            None => path,
        }
    }

    fn typed(&self, text: &str) -> PathBuf {
        match (text.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => text.into(),
        }
    }

    fn watch(&self, paths: &[PathBuf], waker: &Waker) -> io::Result<Watch> {
        Watch::start(paths, waker.clone())
    }
}

#[derive(Serialize, Deserialize)]
struct RecoveryFile<S> {
    format: u32,
    #[serde(flatten)]
    copy: S,
}

struct LockedFile {
    path: PathBuf,
    _lock: File,
}

/// The copy at `path`, unless an editor still holds it.
fn claim(path: PathBuf) -> Option<RecoveredWork> {
    let lock = File::options().append(true).create(true).open(path.with_extension("lock")).ok()?;
    lock.try_lock().ok()?;
    let RecoveryFile { format, copy } = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
    (format <= RECOVERY_FORMAT).then(|| RecoveredWork { copy, slot: Box::new(LockedFile { path, _lock: lock }) })
}

impl RecoverySlot for LockedFile {
    fn write(&mut self, copy: &RecoveryCopy) -> io::Result<()> {
        write_atomically(&self.path, serde_json::to_vec(&RecoveryFile { format: RECOVERY_FORMAT, copy })?)
    }

    fn remove(self: Box<Self>) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}
