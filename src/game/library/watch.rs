//! Watches files for changes: by the system's events, and by polling, since some file systems send none.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::support::{FileVersion, Waker};

/// Editors save in several steps, between which the file is empty or missing. This waits them out.
const SETTLING: Duration = Duration::from_millis(40);
/// How often the files are looked at. Nothing tells beforehand that events will not come, as under WSL's `/mnt`.
const POLL: Duration = Duration::from_millis(500);

/// The default one watches nothing.
#[derive(Default)]
pub struct Watch {
    changed: Arc<AtomicBool>,
    /// Keeps the thread's channel open when no events can come through it.
    _saves: Option<Sender<()>>,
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
    pub(super) fn start(files: &[PathBuf], waker: Waker) -> io::Result<Self> {
        // A link can be saved through, or replaced.
        let both_ends = |file: &PathBuf| [std::path::absolute(file).ok(), file.canonicalize().ok()];
        let files: Vec<PathBuf> = files.iter().flat_map(both_ends).flatten().collect();
        let (sender, saves) = mpsc::channel();
        // Where the system has no watches to spare, polling is enough.
        let mut folders = Folders::watch(files.clone(), sender.clone()).ok();
        let mut known = versions(&files);

        let changed = Arc::new(AtomicBool::new(false));
        let while_wanted = Arc::downgrade(&changed);
        std::thread::Builder::new().spawn(move || {
            while while_wanted.strong_count() > 0 {
                if saves.recv_timeout(POLL).is_err() && versions(&files) == known {
                    continue;
                }
                std::thread::sleep(SETTLING);
                saves.try_iter().for_each(drop);
                if let Some(folders) = &mut folders {
                    folders.renew();
                }
                known = versions(&files);
                let Some(changed) = while_wanted.upgrade() else { break };
                changed.store(true, Ordering::Release);
                waker.wake();
            }
        })?;
        Ok(Self { changed, _saves: Some(sender) })
    }

    /// Whether any of the files may have changed since this was last asked.
    pub fn take_change(&self) -> bool {
        self.changed.swap(false, Ordering::Acquire)
    }
}

fn folder_name(file: &Path) -> Option<&std::ffi::OsStr> {
    file.parent()?.file_name()
}

/// Those of the files that exist.
fn versions(files: &[PathBuf]) -> HashMap<PathBuf, FileVersion> {
    let meant = |file: &PathBuf| match file.parent().filter(|_| file.ends_with(Watch::ANY_FILE)) {
        Some(folder) => folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect(),
        None => vec![file.clone()],
    };
    files.iter().flat_map(meant).filter_map(|file| FileVersion::of(&file).ok().map(|it| (file, it))).collect()
}

impl Folders {
    fn watch(files: Vec<PathBuf>, saves: Sender<()>) -> notify::Result<Self> {
        let names = HashSet::from_iter(files.iter().flatten().map(ToOwned::to_owned));
        let whole_folders = files.iter().filter(|file| file.ends_with(Watch::ANY_FILE));
        let whole_folders = HashSet::from_iter(whole_folders.filter_map(|file| Some(folder_name(file)?.to_owned())));
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &PathBuf| {
                path.file_name().is_some_and(|name| names.contains(name))
                    || folder_name(path).is_some_and(|name| whole_folders.contains(name))
            };
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                let _ = saves.send(());
            }
        })?;
        let mut folders = Self { watcher, files, watched: BTreeSet::new() };
        folders.renew();
        Ok(folders)
    }

    /// A watch ends with its folder, and does not pass to a new one of the same name.
    fn renew(&mut self) {
        loop {
            for folder in std::mem::take(&mut self.watched) {
                let _ = self.watcher.unwatch(&folder);
            }
            self.watched = self.wanted();
            for folder in &self.watched {
                // One that cannot be watched is still polled.
                let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
            }
            if self.watched == self.wanted() {
                return;
            }
        }
    }

    /// Above each file the nearest folder that exists, and the next, which sees that one come and go.
    fn wanted(&self) -> BTreeSet<PathBuf> {
        let above = self.files.iter().flat_map(|file| file.ancestors().skip(1).filter(|it| it.is_dir()).take(2));
        above.map(Path::to_owned).collect()
    }
}
