//! Wakes whoever is looking at something when it changes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::Waker;

#[derive(Default)]
pub struct Listeners(Mutex<Vec<Weak<Listener>>>);

struct Listener {
    waker: Waker,
    notified: AtomicBool,
}

/// Keeps its waker among the [`Listeners`] until it is dropped.
pub struct Subscription(Arc<Listener>);

impl Listeners {
    pub fn subscribe(&self, waker: &Waker) -> Subscription {
        let listener = Arc::new(Listener { waker: waker.clone(), notified: AtomicBool::new(false) });
        let mut all = self.0.lock();
        all.retain(|listener| listener.strong_count() > 0);
        all.push(Arc::downgrade(&listener));
        Subscription(listener)
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().iter().all(|listener| listener.strong_count() == 0)
    }

    pub fn notify(&self) {
        for listener in self.0.lock().iter().filter_map(Weak::upgrade) {
            listener.notified.store(true, Ordering::Release);
            listener.waker.wake();
        }
    }
}

impl Subscription {
    /// Whether there has been a change since this was last asked.
    pub fn take_change(&self) -> bool {
        self.0.notified.swap(false, Ordering::Acquire)
    }
}
