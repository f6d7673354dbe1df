//! Hearing that the database has changed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::Database;
use crate::support::Waker;

/// How soon a host's command is noticed.
const POLL: Duration = Duration::from_millis(500);

/// Says when a board or a published level has changed, or the host has run a command.
pub struct News(Arc<Listener>);

struct Listener {
    heard: AtomicBool,
    waker: Waker,
}

#[derive(Clone, Default)]
pub(super) struct Listeners(Arc<Mutex<Vec<Weak<Listener>>>>);

impl News {
    /// Whether there has been any since this was last asked.
    pub fn take(&self) -> bool {
        self.0.heard.swap(false, Ordering::Acquire)
    }
}

impl Listeners {
    fn living(&self) -> MutexGuard<'_, Vec<Weak<Listener>>> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|listener| listener.strong_count() > 0);
        all
    }

    pub fn tell(&self) {
        for listener in self.living().iter().filter_map(Weak::upgrade) {
            listener.heard.store(true, Ordering::Release);
            listener.waker.wake();
        }
    }
}

impl Database {
    /// `waker` is woken by news for as long as the result is kept.
    pub fn listen(&self, waker: &Waker) -> News {
        let listener = Arc::new(Listener { heard: AtomicBool::new(false), waker: waker.clone() });
        self.listeners.living().push(Arc::downgrade(&listener));
        News(listener)
    }

    /// Makes news of other programs' changes too, on a thread that ends with the database.
    pub fn follow_other_programs(&self) {
        let (connection, listeners) = (Arc::downgrade(&self.connection), self.listeners.clone());
        let mut seen = self.outside_changes();
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(POLL);
                let Some(connection) = connection.upgrade() else { return };
                let now = Self { connection, listeners: listeners.clone() }.outside_changes();
                if std::mem::replace(&mut seen, now) != now {
                    listeners.tell();
                }
            }
        });
    }

    /// A number that changes when another connection commits.
    fn outside_changes(&self) -> Option<i64> {
        self.read().pragma_query_value(None, "data_version", |row| row.get(0)).ok()
    }
}
