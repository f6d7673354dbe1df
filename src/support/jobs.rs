//! Slow work, such as solving a level, on a few threads that all players share.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use parking_lot::{Mutex, MutexGuard};

use crate::support::Waker;

/// Runs jobs in the order that they came. A thread lasts only while there is work for it.
///
/// The queue is no longer than the number of [`Job`]s that are held, since a dropped one leaves it.
#[derive(Clone)]
pub struct Pool(Arc<Mutex<Queue>>);

struct Queue {
    waiting: VecDeque<Waiting>,
    spare_threads: usize,
}

struct Waiting {
    cancelled: Arc<AtomicBool>,
    work: Box<dyn FnOnce() + Send>,
}

/// Work under way, which reports `T`s. Dropping it cancels the work, without waiting.
pub struct Job<T> {
    reports: Receiver<T>,
    cancelled: Arc<AtomicBool>,
    pool: Pool,
}

/// The working end of a [`Job`].
pub struct Reporter<T> {
    reports: Sender<T>,
    cancelled: Arc<AtomicBool>,
    waker: Waker,
}

impl Pool {
    pub fn new(most_threads: usize) -> Self {
        Self(Arc::new(Mutex::new(Queue { waiting: VecDeque::new(), spare_threads: most_threads.max(1) })))
    }

    /// A pool that leaves half of the machine to the games.
    pub fn for_this_machine() -> Self {
        Self::new(thread::available_parallelism().map_or(1, |cores| cores.get() / 2))
    }

    /// `waker` hears of each report.
    pub fn start<T: Send + 'static>(&self, waker: &Waker, work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Job<T> {
        let (sender, reports) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let reporter = Reporter { reports: sender, cancelled: cancelled.clone(), waker: waker.clone() };
        let mut queue = self.queue();
        queue.waiting.push_back(Waiting { cancelled: cancelled.clone(), work: Box::new(move || work(&reporter)) });
        if queue.spare_threads > 0 {
            let pool = self.clone();
            // If the system has no thread to give, the job waits for the next try.
            if thread::Builder::new().name("job".into()).spawn(move || pool.work()).is_ok() {
                queue.spare_threads -= 1;
            }
        }
        Job { reports, cancelled, pool: self.clone() }
    }

    fn work(&self) {
        while let Some(next) = self.next_or_retire() {
            // One player's failed job must not take a thread from everybody.
            let _ = catch_unwind(AssertUnwindSafe(next.work));
        }
    }

    fn next_or_retire(&self) -> Option<Waiting> {
        let mut queue = self.queue();
        let next = queue.waiting.pop_front();
        if next.is_none() {
            queue.spare_threads += 1;
        }
        next
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock()
    }
}

impl<T> Job<T> {
    /// What has been reported since last time.
    pub fn reports(&self) -> impl Iterator<Item = T> {
        self.reports.try_iter()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
        self.pool.queue().waiting.retain(|waiting| !Arc::ptr_eq(&waiting.cancelled, &self.cancelled));
    }
}

impl<T> Reporter<T> {
    /// Gives `false` once nobody is listening.
    pub fn report(&self, report: T) -> bool {
        let heard = self.reports.send(report).is_ok();
        if heard {
            self.waker.wake();
        }
        heard
    }

    /// Raised when the job is dropped. The solver takes this.
    pub fn cancelled(&self) -> &AtomicBool {
        &self.cancelled
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const PATIENCE: Duration = Duration::from_secs(30);

    /// A job that has begun, and runs until it is dropped.
    fn endless(pool: &Pool) -> Job<()> {
        let job = pool.start(&Waker::default(), |reporter| {
            reporter.report(());
            while !reporter.cancelled().load(Ordering::Relaxed) {
                thread::yield_now();
            }
        });
        job.reports.recv_timeout(PATIENCE).unwrap();
        job
    }

    #[test]
    fn a_job_waits_for_a_thread_and_a_dropped_one_frees_it() {
        let pool = Pool::new(1);
        let first = endless(&pool);
        let second = pool.start(&Waker::default(), |reporter| _ = reporter.report(2));
        assert_eq!(pool.queue().waiting.len(), 1);
        drop(first);
        assert_eq!(second.reports.recv_timeout(PATIENCE), Ok(2));
    }

    #[test]
    fn dropped_jobs_do_not_pile_up() {
        let pool = Pool::new(1);
        let _first = endless(&pool);
        (0..100).for_each(|_| drop(pool.start::<()>(&Waker::default(), |_| {})));
        assert_eq!(pool.queue().waiting.len(), 0);
    }

    #[test]
    fn a_job_that_panics_costs_no_thread() {
        let pool = Pool::new(1);
        let _failed = pool.start::<()>(&Waker::default(), |_| panic!("on purpose"));
        assert_eq!(
            pool.start(&Waker::default(), |reporter| _ = reporter.report(1)).reports.recv_timeout(PATIENCE),
            Ok(1)
        );
    }
}
