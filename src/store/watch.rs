//! Hears that files have been saved.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::term::Waker;

/// Editors save in several steps, between which the file is empty or missing. This waits them out.
const SETTLING: Duration = Duration::from_millis(40);

pub struct Watch {
    _watcher: RecommendedWatcher,
    changed: Arc<AtomicBool>,
}

impl Watch {
    /// Watches the files' folders, since saving by rename replaces the file itself. A missing folder is passed over.
    pub fn start(files: &[PathBuf], waker: Waker) -> notify::Result<Self> {
        // A link can be saved through, or replaced.
        let both_ends = |file: &PathBuf| [std::path::absolute(file).ok(), file.canonicalize().ok()];
        let files: Vec<PathBuf> = files.iter().flat_map(both_ends).flatten().collect();
        let names: Vec<_> = files.iter().filter_map(|file| Some(file.file_name()?.to_owned())).collect();
        let (sender, saves) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &PathBuf| names.iter().any(|name| path.file_name() == Some(name));
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                let _ = sender.send(());
            }
        })?;
        for folder in files.iter().filter_map(|file| file.parent()).filter(|folder| Path::is_dir(folder)) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }

        let changed = Arc::new(AtomicBool::new(false));
        let flag = changed.clone();
        std::thread::spawn(move || {
            while saves.recv().is_ok() {
                std::thread::sleep(SETTLING);
                saves.try_iter().for_each(drop);
                flag.store(true, Ordering::Release);
                waker.wake();
            }
        });
        Ok(Self { _watcher: watcher, changed })
    }

    /// Whether any of the files may have changed since this was last asked.
    pub fn take_change(&self) -> bool {
        self.changed.swap(false, Ordering::Acquire)
    }
}
