//! Watches files for changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;

use crate::support::Waker;

/// Editors save in several steps, between which the file is empty or missing. This waits them out.
const SETTLING: Duration = Duration::from_millis(40);

/// The default one watches nothing.
#[derive(Default)]
pub struct Watch {
    _folders: Option<Arc<Mutex<Folders>>>,
    changed: Arc<AtomicBool>,
}

/// Folders are watched and not files, since saving by rename replaces the file itself.
struct Folders {
    watcher: RecommendedWatcher,
    files: Vec<PathBuf>,
    watched: BTreeSet<PathBuf>,
}

impl Watch {
    /// As the name of a file to watch, it stands for all that are in that folder.
    pub const ANY_FILE: &str = "*";

    /// Neither the files nor their folders have to exist, now or all the time.
    pub(super) fn start(files: &[PathBuf], waker: Waker) -> notify::Result<Self> {
        // A link can be saved through, or replaced.
        let both_ends = |file: &PathBuf| [std::path::absolute(file).ok(), file.canonicalize().ok()];
        let files: Vec<PathBuf> = files.iter().flat_map(both_ends).flatten().collect();
        let names = BTreeSet::from_iter(files.iter().flatten().map(ToOwned::to_owned));
        let whole_folders = files.iter().filter(|file| file.ends_with(Self::ANY_FILE));
        let whole_folders = BTreeSet::from_iter(whole_folders.filter_map(|file| Some(folder_name(file)?.to_owned())));
        let (sender, saves) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &PathBuf| {
                path.file_name().is_some_and(|name| names.contains(name))
                    || folder_name(path).is_some_and(|name| whole_folders.contains(name))
            };
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                let _ = sender.send(());
            }
        })?;
        let mut folders = Folders { watcher, files, watched: BTreeSet::new() };
        folders.renew()?;

        let (folders, changed) = (Arc::new(Mutex::new(folders)), Arc::new(AtomicBool::new(false)));
        let (while_wanted, flag) = (Arc::downgrade(&folders), changed.clone());
        std::thread::spawn(move || {
            while saves.recv().is_ok() {
                std::thread::sleep(SETTLING);
                saves.try_iter().for_each(drop);
                let Some(folders) = while_wanted.upgrade() else { return };
                // If a folder was removed meanwhile, the watch on its parent reports that.
                let _ = folders.lock().renew();
                flag.store(true, Ordering::Release);
                waker.wake();
            }
        });
        Ok(Self { _folders: Some(folders), changed })
    }

    /// Whether any of the files may have changed since this was last asked.
    pub fn take_change(&self) -> bool {
        self.changed.swap(false, Ordering::Acquire)
    }
}

fn folder_name(file: &Path) -> Option<&std::ffi::OsStr> {
    file.parent()?.file_name()
}

impl Folders {
    /// A watch ends with its folder, and does not pass to a new one of the same name.
    fn renew(&mut self) -> notify::Result<()> {
        loop {
            for folder in std::mem::take(&mut self.watched) {
                let _ = self.watcher.unwatch(&folder);
            }
            self.watched = self.wanted();
            let mut result = Ok(());
            for folder in &self.watched {
                let outcome = self.watcher.watch(folder, RecursiveMode::NonRecursive);
                if self.files.iter().any(|file| file.parent() == Some(folder)) {
                    result = result.and(outcome);
                }
            }
            if self.watched == self.wanted() {
                return result;
            }
        }
    }

    /// Above each file the nearest folder that exists, and the next, which sees that one come and go.
    fn wanted(&self) -> BTreeSet<PathBuf> {
        let above = self.files.iter().flat_map(|file| file.ancestors().skip(1).filter(|it| it.is_dir()).take(2));
        above.map(Path::to_owned).collect()
    }
}
