//! One player's profile: in memory at once, and on disk soon after.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use parking_lot::{Mutex, MutexGuard};

use super::file::SaveFile;
use super::{Disk, PackId, Profile, Progress, SaveStorage, StorageError, Track};
use crate::support::{Waker, remove_abandoned_drafts};

/// How many unwritten changes are kept for a disk that keeps failing.
const MOST_RETRIED: usize = 1000;

type Change = Box<dyn Fn(&mut Profile) + Send>;

/// Saves changes, not copies: each is applied again to whatever the storage holds by then, so two
/// games with one storage keep each other's work.
pub struct Saves {
    profile: Profile,
    writer: Option<(Disk, Arc<Writer>)>,
    messages: Receiver<String>,
    /// Whether the disk's thread outlives this game, so that leaving need not wait for it.
    is_disk_shared: bool,
}

struct Writer {
    storage: Box<dyn SaveStorage>,
    queue: Mutex<Queue>,
    messages: Sender<String>,
    waker: Waker,
}

#[derive(Default)]
struct Queue {
    changes: Vec<Change>,
    submitted: bool,
    failing: bool,
}

impl Saves {
    /// Saves that last until the game ends, as a guest's do.
    pub fn in_memory() -> Self {
        Self { profile: Profile::default(), writer: None, messages: mpsc::channel().1, is_disk_shared: false }
    }

    /// The saves of whoever owns `data_dir`.
    pub fn local(data_dir: &Path, disk: Disk, waker: Waker) -> Self {
        remove_abandoned_drafts(data_dir);
        let file = SaveFile { path: data_dir.join("save.toml") };
        Self::open(file.read(), file, disk, waker)
    }

    /// The saves of one of a server's players. `read` is what `storage` has now.
    pub fn on_shared_disk(
        read: Result<Profile, StorageError>,
        storage: impl SaveStorage + 'static,
        disk: Disk,
        waker: Waker,
    ) -> Self {
        let mut saves = Self::open(read, storage, disk, waker);
        saves.is_disk_shared = true;
        saves
    }

    fn open(
        read: Result<Profile, StorageError>,
        storage: impl SaveStorage + 'static,
        disk: Disk,
        waker: Waker,
    ) -> Self {
        let (sender, messages) = mpsc::channel();
        let writer = Arc::new(Writer { storage: Box::new(storage), queue: Mutex::default(), messages: sender, waker });
        let mut saves =
            Self { profile: Profile::default(), writer: Some((disk, writer.clone())), messages, is_disk_shared: false };
        match read {
            Ok(profile) => saves.profile = profile,
            // Any write sets a damaged save aside, and says so.
            Err(StorageError::Damaged) => saves.change(|_| {}),
            Err(fault @ StorageError::Full) => {
                writer.tell(format!("This game will not be saved: {fault}."));
                saves.writer = None;
            }
            Err(fault) => {
                writer.tell(format!("Your save cannot be used: {fault}. This game will not be saved."));
                saves.writer = None;
            }
        }
        saves
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn change(&mut self, change: impl Fn(&mut Profile) + Send + 'static) {
        change(&mut self.profile);
        self.write_later(Box::new(change));
    }

    fn write_later(&self, change: Change) {
        let Some((disk, writer)) = &self.writer else { return };
        let mut queue = writer.queue();
        queue.changes.push(change);
        if !std::mem::replace(&mut queue.submitted, true) {
            drop(queue);
            let (writer, same_disk) = (writer.clone(), disk.clone());
            let is_disk_shared = self.is_disk_shared;
            disk.submit(move || {
                let was_failing = writer.queue().failing;
                // A server's player may have left by the time that the disk has room.
                if !writer.write() && !was_failing && is_disk_shared {
                    same_disk.retry(move || writer.write());
                }
            });
        }
    }

    pub fn change_progress(&mut self, pack: &PackId, change: impl Fn(&mut Progress, &PackId) + Send + 'static) {
        let pack = pack.clone();
        self.change(move |profile| change(profile.progress_mut(&pack), &pack));
    }

    /// Files the bests that format 1 kept for a track under today's key. Call it on meeting a level.
    pub fn refile(&mut self, track: &Track) {
        if self.profile.bests.needs_refiling(track) {
            let track = track.clone();
            self.change(move |profile| profile.bests.refile(&track));
        }
    }

    /// Something the player should know about their save.
    pub fn take_message(&mut self) -> Option<String> {
        self.messages.try_recv().ok()
    }

    /// Waits for every change to be written. One that failed has another try, since the disk may have room by now.
    pub fn flush(&self) {
        let Some((disk, writer)) = self.writer.clone().filter(|_| !self.is_disk_shared) else { return };
        disk.submit(move || {
            writer.write();
        });
        disk.flush();
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Writer {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock()
    }

    /// Gives false if the changes are worth another try.
    fn write(&self) -> bool {
        let Queue { mut changes, failing, .. } = std::mem::take(&mut *self.queue());
        if changes.is_empty() {
            return true;
        }
        let set_aside = |name: &str| {
            self.tell(format!("Your save was damaged, so a new one begins. The old one is kept as {name}."));
        };
        let result = self.storage.update(&|profile| changes.iter().for_each(|change| change(profile)), &set_aside);
        let Err(fault) = result else { return true };
        if !failing {
            self.tell(format!("Your game could not be saved: {fault}."));
        }
        // They go with the next change, ahead of it.
        changes.drain(..changes.len().saturating_sub(MOST_RETRIED));
        let mut queue = self.queue();
        queue.failing = true;
        queue.changes.splice(..0, changes);
        matches!(fault, StorageError::Full)
    }

    fn tell(&self, message: String) {
        if self.messages.send(message).is_ok() {
            self.waker.wake();
        }
    }
}
