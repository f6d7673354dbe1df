//! The thread that waits for the disk, so that no game does.

use std::sync::mpsc::{self, Sender};
use std::thread;

type Job = Box<dyn FnOnce() + Send>;

/// Runs jobs one after another. The thread ends with the last clone.
#[derive(Clone)]
pub struct Disk(Option<Sender<Job>>);

impl Disk {
    pub fn start() -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        thread::spawn(move || jobs.into_iter().for_each(|job| job()));
        Self(Some(sender))
    }

    /// Does each job on the spot, for a storage that never waits for the disk.
    pub fn at_once() -> Self {
        Self(None)
    }

    pub(super) fn submit(&self, job: impl FnOnce() + Send + 'static) {
        let Some(sender) = &self.0 else { return job() };
        if let Err(mpsc::SendError(job)) = sender.send(Box::new(job)) {
            job();
        }
    }

    /// Waits for every job submitted so far.
    pub fn flush(&self) {
        let (sender, done) = mpsc::channel::<()>();
        self.submit(move || drop(sender));
        done.recv().unwrap_err();
    }
}
