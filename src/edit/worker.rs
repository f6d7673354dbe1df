//! A background thread for work of which only the newest matters.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

type Job = Box<dyn FnOnce() + Send>;

/// Runs one job at a time, and passes over any that a newer one is waiting behind.
#[derive(Default)]
pub struct Worker(Option<(Sender<Job>, JoinHandle<()>)>);

impl Worker {
    pub fn submit(&mut self, job: impl FnOnce() + Send + 'static) {
        // Only a job that panicked ends the thread.
        self.0.take_if(|(_, thread)| thread.is_finished());
        let (sender, _) = self.0.get_or_insert_with(|| {
            let (sender, jobs) = mpsc::channel::<Job>();
            (sender, thread::spawn(move || jobs.iter().for_each(|job| jobs.try_iter().last().unwrap_or(job)())))
        });
        sender.send(Box::new(job)).ok();
    }

    /// Waits until the newest job is done.
    pub fn wait(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}
