//! Slow work, such as solving a level, on the few cores that all players share.
//!
//! A job runs in turns. The owners of jobs take turns, and a pool may limit how long one lasts.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use crate::support::Waker;

/// One owner's handle on a queue of jobs. A dropped [`Job`] leaves the queue.
#[derive(Clone)]
pub struct Pool {
    queue: Arc<Mutex<Queue>>,
    owner: Arc<str>,
    longest_turn: Option<Duration>,
}

struct Queue {
    waiting: VecDeque<Waiting>,
    running: Vec<Turn>,
    most_running: usize,
}

struct Waiting {
    job: Arc<JobState>,
    /// Starts or resumes the job's thread. Gives `false` if the system has no thread to give.
    begin: Box<dyn FnOnce() -> bool + Send>,
}

struct Turn {
    job: Arc<JobState>,
    /// Dropping it stops the turn's timer.
    _timer: Sender<()>,
}

struct JobState {
    owner: Arc<str>,
    /// Raised when the job is dropped, and while its turn is overdue.
    cancelled: AtomicBool,
    dropped: AtomicBool,
}

/// Work under way, which reports `T`s. Dropping it cancels the work, without waiting.
pub struct Job<T> {
    reports: Receiver<T>,
    state: Arc<JobState>,
    pool: Pool,
}

/// The working end of a [`Job`].
pub struct Reporter<T> {
    reports: Sender<T>,
    state: Arc<JobState>,
    pool: Pool,
    waker: Waker,
}

impl Pool {
    pub fn new(most_running: usize) -> Self {
        let queue = Queue { waiting: VecDeque::new(), running: Vec::new(), most_running: most_running.max(1) };
        Self { queue: Arc::new(queue.into()), owner: "".into(), longest_turn: None }
    }

    /// A pool that leaves half of the machine to the games.
    pub fn for_this_machine() -> Self {
        Self::new(thread::available_parallelism().map_or(1, |cores| cores.get() / 2))
    }

    /// A job whose turn lasts longer is [cancelled](Reporter::cancelled).
    pub fn with_longest_turn(self, longest_turn: Duration) -> Self {
        Self { longest_turn: Some(longest_turn), ..self }
    }

    /// The same pool, for the jobs of the player who has `key`. All guests count as one owner.
    pub fn owned_by(&self, key: Option<&str>) -> Self {
        Self { owner: key.unwrap_or_default().into(), ..self.clone() }
    }

    /// `waker` hears of each report.
    pub fn start<T: Send + 'static>(&self, waker: &Waker, work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Job<T> {
        let (sender, reports) = mpsc::channel();
        let state = Arc::new(JobState { owner: self.owner.clone(), cancelled: false.into(), dropped: false.into() });
        let reporter = Reporter { reports: sender, state: state.clone(), pool: self.clone(), waker: waker.clone() };
        let run = move || {
            // A job that panics must still end its turn.
            let _ = catch_unwind(AssertUnwindSafe(|| work(&reporter)));
            let mut queue = reporter.pool.queue.lock();
            queue.end_turn(&reporter.state);
            reporter.pool.begin_turns(&mut queue);
        };
        let begin = Box::new(|| thread::Builder::new().name("job".into()).spawn(run).is_ok());
        let mut queue = self.queue.lock();
        queue.waiting.push_back(Waiting { job: state.clone(), begin });
        self.begin_turns(&mut queue);
        Job { reports, state, pool: self.clone() }
    }

    fn begin_turns(&self, queue: &mut Queue) {
        while let Some(Waiting { job, begin }) = queue.take_next() {
            job.cancelled.store(false, Ordering::Relaxed);
            let (timer, stopped) = mpsc::channel();
            if begin() {
                self.time(&job, stopped);
                queue.running.push(Turn { job, _timer: timer });
            }
        }
    }

    /// Cancels `job` unless its turn ends in time. One that cannot be timed is cancelled at once.
    fn time(&self, job: &Arc<JobState>, stopped: Receiver<()>) {
        let Some(longest) = self.longest_turn else { return };
        let timed = job.clone();
        let wait = move || {
            if stopped.recv_timeout(longest) == Err(RecvTimeoutError::Timeout) {
                timed.cancelled.store(true, Ordering::Relaxed);
            }
        };
        if thread::Builder::new().name("job timer".into()).spawn(wait).is_err() {
            job.cancelled.store(true, Ordering::Relaxed);
        }
    }
}

impl Queue {
    /// If there is room, the first job of those whose owners have the fewest running.
    fn take_next(&mut self) -> Option<Waiting> {
        if self.running.len() >= self.most_running {
            return None;
        }
        let running = |job: &JobState| self.running.iter().filter(|turn| turn.job.owner == job.owner).count();
        let next = (0..self.waiting.len()).min_by_key(|&index| running(&self.waiting[index].job))?;
        self.waiting.remove(next)
    }

    /// The owner's other jobs go behind everybody else's.
    fn end_turn(&mut self, job: &Arc<JobState>) {
        self.running.retain(|turn| !Arc::ptr_eq(&turn.job, job));
        self.waiting.make_contiguous().sort_by_key(|waiting| waiting.job.owner == job.owner);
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
        let mut queue = self.pool.queue.lock();
        self.state.dropped.store(true, Ordering::Relaxed);
        self.state.cancelled.store(true, Ordering::Relaxed);
        queue.waiting.retain(|waiting| !Arc::ptr_eq(&waiting.job, &self.state));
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

    /// Raised when the job is dropped, or its turn has lasted too long. The solver takes this.
    pub fn cancelled(&self) -> &AtomicBool {
        &self.state.cancelled
    }

    /// Lets the jobs that are waiting go first, and waits for a fresh turn. Gives `false` if the job has been dropped.
    pub fn next_turn(&self) -> bool {
        let (resume, resumed) = mpsc::channel();
        let mut queue = self.pool.queue.lock();
        if self.state.dropped.load(Ordering::Relaxed) {
            return false;
        }
        queue.end_turn(&self.state);
        queue.waiting.push_back(Waiting { job: self.state.clone(), begin: Box::new(move || resume.send(()).is_ok()) });
        self.pool.begin_turns(&mut queue);
        drop(queue);
        resumed.recv().is_ok()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    const PATIENCE: Duration = Duration::from_secs(30);

    fn until_cancelled<T>(reporter: &Reporter<T>) {
        let deadline = Instant::now() + 2 * PATIENCE;
        while !reporter.cancelled().load(Ordering::Relaxed) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// A job that has begun, and runs until it is cancelled.
    fn endless(pool: &Pool) -> Job<()> {
        let job = pool.start(&Waker::default(), |reporter| {
            reporter.report(());
            until_cancelled(reporter);
        });
        job.reports.recv_timeout(PATIENCE).unwrap();
        job
    }

    #[test]
    fn a_job_waits_for_its_turn_and_a_dropped_one_gives_it_up() {
        let pool = Pool::new(1);
        let first = endless(&pool);
        let second = pool.start(&Waker::default(), |reporter| _ = reporter.report(2));
        assert_eq!(pool.queue.lock().waiting.len(), 1);
        drop(first);
        assert_eq!(second.reports.recv_timeout(PATIENCE), Ok(2));
    }

    #[test]
    fn dropped_jobs_do_not_pile_up() {
        let pool = Pool::new(1);
        let _first = endless(&pool);
        (0..100).for_each(|_| drop(pool.start::<()>(&Waker::default(), |_| {})));
        assert_eq!(pool.queue.lock().waiting.len(), 0);
    }

    #[test]
    fn a_job_that_panics_ends_its_turn() {
        let pool = Pool::new(1);
        let _failed = pool.start::<()>(&Waker::default(), |_| panic!("on purpose"));
        let next = pool.start(&Waker::default(), |reporter| _ = reporter.report(1));
        assert_eq!(next.reports.recv_timeout(PATIENCE), Ok(1));
    }

    #[test]
    fn owners_take_turns_between_jobs_and_within_them() {
        let (pool, (log, logged)) = (Pool::new(1), mpsc::channel());
        let first = endless(&pool.owned_by(Some("a")));
        let _jobs = [("a", 1), ("a", 1), ("b", 3), ("c", 1)].map(|(owner, turns)| {
            let log = log.clone();
            pool.owned_by(Some(owner)).start::<()>(&Waker::default(), move |reporter| {
                log.send(owner).unwrap();
                (1..turns).take_while(|_| reporter.next_turn()).for_each(|_| log.send(owner).unwrap());
            })
        });
        drop(first);
        assert_eq!(String::from_iter((0..6).map(|_| logged.recv_timeout(PATIENCE).unwrap())), "bcabab");
    }

    #[test]
    fn a_turn_that_lasts_too_long_is_cancelled() {
        let pool = Pool::new(1).with_longest_turn(Duration::from_millis(10));
        let _held = endless(&pool);
        let next = pool.start(&Waker::default(), |reporter| {
            until_cancelled(reporter);
            reporter.report(reporter.next_turn());
        });
        assert_eq!(next.reports.recv_timeout(PATIENCE), Ok(true));
    }
}
