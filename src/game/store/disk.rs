//! The thread that waits for the disk, so that no game does.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// How many jobs are kept for a disk that keeps failing.
const MOST_RETRIED: usize = 10_000;

/// Gives whether it has worked.
type Retry = Box<dyn FnMut() -> bool + Send>;

enum Job {
    Once(Box<dyn FnOnce() + Send>),
    Retry(Retry),
    /// Is dropped when all before it is done.
    Flush(Sender<()>),
}

/// Runs jobs one after another. The thread ends with the last clone.
#[derive(Clone)]
pub struct Disk(Option<Sender<Job>>);

impl Disk {
    pub fn start() -> Self {
        let (sender, jobs) = mpsc::channel();
        thread::spawn(move || work(&jobs));
        Self(Some(sender))
    }

    /// Does each job on the spot and retries none, for a program that may wait.
    pub fn at_once() -> Self {
        Self(None)
    }

    pub fn submit(&self, job: impl FnOnce() + Send + 'static) {
        match &self.0 {
            Some(sender) => _ = sender.send(Job::Once(Box::new(job))),
            None => job(),
        }
    }

    /// Runs a job that has failed again from time to time, until it gives true.
    pub fn retry(&self, job: impl FnMut() -> bool + Send + 'static) {
        if let Some(sender) = &self.0 {
            sender.send(Job::Retry(Box::new(job))).ok();
        }
    }

    /// Waits for every job submitted so far. Those that failed have another try, since the disk may have room by now.
    pub fn flush(&self) {
        let Some(sender) = &self.0 else { return };
        let (flushed, done) = mpsc::channel();
        sender.send(Job::Flush(flushed)).ok();
        done.recv().ok();
    }
}

fn work(jobs: &Receiver<Job>) {
    let (mut failed, mut next_try) = (VecDeque::<Retry>::new(), Instant::now());
    // One player's job that panics must not take the thread from everybody.
    let succeeds = |job: &mut Retry| catch_unwind(AssertUnwindSafe(job)).unwrap_or(true);
    loop {
        let patience =
            if failed.is_empty() { Duration::MAX } else { next_try.saturating_duration_since(Instant::now()) };
        match jobs.recv_timeout(patience) {
            Ok(Job::Once(job)) => _ = catch_unwind(AssertUnwindSafe(job)),
            Ok(Job::Retry(job)) if failed.len() < MOST_RETRIED => failed.push_back(job),
            Ok(Job::Retry(_)) => tracing::error!("a change is lost, since {MOST_RETRIED} are waiting for the disk"),
            Ok(Job::Flush(_flushed)) => failed.retain_mut(|job| !succeeds(job)),
            Err(RecvTimeoutError::Timeout) => {
                // The first that fails again goes to the back, and spares the disk the rest.
                while let Some(mut job) = failed.pop_front() {
                    if !succeeds(&mut job) {
                        failed.push_back(job);
                        break;
                    }
                }
                next_try = Instant::now() + RETRY_INTERVAL;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
