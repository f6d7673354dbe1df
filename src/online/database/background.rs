//! Telling listeners that the database has changed.

use std::sync::Arc;
use std::time::Duration;

use super::Database;
use crate::support::{Subscription, Waker};

/// How soon a host's command is noticed.
const POLL: Duration = Duration::from_millis(500);

impl Database {
    /// Tells when a board or a published level has changed, or the host has run a command.
    pub fn listen(&self, waker: &Waker) -> Subscription {
        self.listeners.subscribe(waker)
    }

    /// Reports other programs' changes too, on a thread that ends with the database.
    pub fn follow_other_programs(&self) {
        let (connection, listeners) = (Arc::downgrade(&self.connection), self.listeners.clone());
        let mut seen = self.data_version();
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(POLL);
                let Some(connection) = connection.upgrade() else { return };
                let now = Self { connection, listeners: listeners.clone() }.data_version();
                if std::mem::replace(&mut seen, now) != now {
                    listeners.notify();
                }
            }
        });
    }

    /// A number that changes when another connection commits.
    fn data_version(&self) -> Option<i64> {
        self.read().pragma_query_value(None, "data_version", |row| row.get(0)).ok()
    }
}
