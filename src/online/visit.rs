//! The games that are open on a server, whether or not their players have a name yet.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::Member;
use super::database::Address;

/// Whoever has connected.
#[derive(Clone, Debug)]
pub struct Visitor {
    /// The SSH user name. It is often their log-in name at home, so no other player may see it.
    pub user: String,
    /// The SHA-256 of their public key, in hexadecimal. A guest has none.
    pub key: Option<String>,
    pub address: Address,
}

/// One game on the server.
pub struct Visit {
    pub id: u64,
    pub visitor: Visitor,
    member: Mutex<Weak<Member>>,
    end: Box<dyn Fn(&'static str) + Send + Sync>,
}

#[derive(Default)]
pub struct Visits {
    open: Mutex<Vec<Weak<Visit>>>,
    count: AtomicU64,
}

impl Visit {
    /// `None` until they have a name.
    pub fn member(&self) -> Option<Arc<Member>> {
        self.member.lock().upgrade()
    }

    pub(super) fn set_member(&self, member: &Arc<Member>) {
        *self.member.lock() = Arc::downgrade(member);
    }

    /// Ends the game, and shows its player the reason.
    pub fn end(&self, reason: &'static str) {
        (self.end)(reason);
    }
}

impl Visits {
    /// The visit is listed until it is dropped.
    pub fn begin(&self, visitor: Visitor, end: impl Fn(&'static str) + Send + Sync + 'static) -> Arc<Visit> {
        let id = self.count.fetch_add(1, Ordering::Relaxed);
        let visit = Arc::new(Visit { id, visitor, member: Mutex::default(), end: Box::new(end) });
        let mut open = self.open.lock();
        open.retain(|visit| visit.strong_count() > 0);
        open.push(Arc::downgrade(&visit));
        visit
    }

    /// Oldest first.
    pub fn all(&self) -> Vec<Arc<Visit>> {
        self.open.lock().iter().filter_map(Weak::upgrade).collect()
    }
}
