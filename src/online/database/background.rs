//! How games reach the database without waiting for it.
//!
//! One thread reads and another writes, each in the order that it was asked. Neither waits for the other, so a locked or
//! full disk holds up only the writes.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{Database, Result};
use crate::game::store::Disk;
use crate::support::{Subscription, Waker};

/// How soon a host's command is noticed.
const POLL: Duration = Duration::from_millis(200);
/// How often an error that keeps coming is logged.
const LOG_INTERVAL: Duration = Duration::from_secs(60);

thread_local! {
    static MAY_WAIT: Cell<bool> = const { Cell::new(true) };
}

/// Marks this thread as a game's. In a debug build it then panics if it waits for the database, so tests catch that.
pub fn forbid_waiting() {
    MAY_WAIT.set(false);
}

pub(super) fn assert_may_wait() {
    debug_assert!(MAY_WAIT.get(), "a game's thread waits for the database; use `ask`, `follow` or `change`");
}

/// A database error, worded for a player. Making one logs it.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure(String);

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::from(&error)
    }
}

impl From<&rusqlite::Error> for Failure {
    fn from(error: &rusqlite::Error) -> Self {
        static LAST_LOGGED: Mutex<Option<(String, Instant)>> = Mutex::new(None);
        let (text, mut last) = (error.to_string(), LAST_LOGGED.lock());
        if last.as_ref().is_none_or(|(logged, at)| *logged != text || at.elapsed() > LOG_INTERVAL) {
            tracing::error!("database error: {text}");
            *last = Some((text.clone(), Instant::now()));
        }
        Self(text)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the server has a database error ({})", self.0)
    }
}

impl std::error::Error for Failure {}

pub type Answer<T> = std::result::Result<T, Failure>;

/// An answer that is on its way.
#[derive(Debug)]
pub struct Pending<T>(Arc<Mutex<Option<Answer<T>>>>);

impl<T> Pending<T> {
    /// The answer, once.
    pub fn take(&self) -> Option<Answer<T>> {
        self.0.lock().take()
    }

    /// With the function that answers it.
    fn new(waker: &Waker) -> (Self, impl FnOnce(Result<T>) + use<T>) {
        let (slot, waker) = (Arc::new(Mutex::new(None)), waker.clone());
        let weak = Arc::downgrade(&slot);
        let answer = move |result: Result<T>| {
            let answer = result.map_err(Failure::from);
            if let Some(slot) = weak.upgrade() {
                *slot.lock() = Some(answer);
                waker.wake();
            }
        };
        (Self(slot), answer)
    }
}

type Query<T> = Arc<dyn Fn(&Database) -> Result<T> + Send + Sync>;

/// A query that is answered at first, and again after each change to the database.
pub struct Live<T> {
    database: Database,
    query: Query<T>,
    waker: Waker,
    news: Subscription,
    pending: Option<Pending<T>>,
}

impl<T: Send + 'static> Live<T> {
    /// The latest answer, if one has come since last time. Call it whenever the waker is woken.
    pub fn take(&mut self) -> Option<Answer<T>> {
        let mut latest = None;
        loop {
            if self.pending.is_none() && self.news.take_change() {
                self.ask();
            }
            let Some(answer) = self.pending.as_ref().and_then(Pending::take) else { return latest };
            (latest, self.pending) = (Some(answer), None);
        }
    }

    fn ask(&mut self) {
        let query = self.query.clone();
        self.pending = Some(self.database.ask(&self.waker, move |database| query(database)));
    }
}

impl Database {
    /// Starts the threads that read and write. They end with the database.
    pub fn with_threads(self) -> Self {
        Self { reading_thread: Disk::start(), writing_thread: Disk::start(), ..self }
    }

    /// Starts a thread that notices other programs' changes. It calls `on_change` after each, until that gives true.
    pub fn watch_other_programs(&self, mut on_change: impl FnMut() -> bool + Send + 'static) {
        let (database, mut seen) = (self.clone(), self.data_version());
        std::thread::spawn(move || {
            let mut is_done = true;
            loop {
                std::thread::sleep(POLL);
                let now = database.data_version();
                if std::mem::replace(&mut seen, now) != now {
                    database.notify();
                    is_done = false;
                }
                is_done = is_done || on_change();
            }
        });
    }

    /// A number that changes when another program commits.
    fn data_version(&self) -> Option<i64> {
        self.shared.writer.lock().pragma_query_value(None, "data_version", |row| row.get(0)).ok()
    }

    /// Reads in the background, unless the answer has been dropped by then. `query` must not write.
    pub fn ask<T: Send + 'static>(
        &self,
        waker: &Waker,
        query: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let ((pending, answer), database) = (Pending::new(waker), self.clone());
        let wanted = Arc::downgrade(&pending.0);
        self.reading_thread.submit(move || {
            if wanted.strong_count() > 0 {
                answer(query(&database));
            }
        });
        pending
    }

    /// Reads in the background, now and after each change.
    pub fn follow<T: Send + 'static>(
        &self,
        waker: &Waker,
        query: impl Fn(&Self) -> Result<T> + Send + Sync + 'static,
    ) -> Live<T> {
        let news = self.shared.listeners.subscribe(waker);
        let mut live =
            Live { database: self.clone(), query: Arc::new(query), waker: waker.clone(), news, pending: None };
        live.ask();
        live
    }

    /// Writes in the background, after every change that was asked for before, and even if the answer is dropped.
    pub fn change<T: Send + 'static>(
        &self,
        waker: &Waker,
        change: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let ((pending, answer), database) = (Pending::new(waker), self.clone());
        self.writing_thread.submit(move || answer(change(&database)));
        pending
    }

    /// As [`change`](Self::change), but one that fails is tried again until it works. The answer is that of the first try.
    pub fn change_until_done<T: Send + 'static>(
        &self,
        waker: &Waker,
        change: impl Fn(&Self) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.change(waker, move |database| {
            change(database).inspect_err(|_| {
                let again = database.clone();
                database.writing_thread.retry(move || change(&again).map_err(Failure::from).is_ok());
            })
        })
    }

    /// Waits for every change that has been asked for. Those that failed have a last try.
    pub fn flush(&self) {
        self.writing_thread.flush();
    }
}
