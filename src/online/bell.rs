//! Wakes whoever is looking at something when it changes.

use std::sync::{Arc, Mutex, Weak};

use super::lock;
use crate::support::Waker;

#[derive(Default)]
pub struct Bell(Mutex<Vec<Weak<Waker>>>);

/// Its waker hears the bell until this is dropped.
pub struct Listening {
    _waker: Arc<Waker>,
}

impl Bell {
    pub fn listen(&self, waker: &Waker) -> Listening {
        let waker = Arc::new(waker.clone());
        let mut listeners = lock(&self.0);
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(Arc::downgrade(&waker));
        Listening { _waker: waker }
    }

    pub fn is_heard(&self) -> bool {
        lock(&self.0).iter().any(|listener| listener.strong_count() > 0)
    }

    pub fn ring(&self) {
        lock(&self.0).iter().filter_map(Weak::upgrade).for_each(|waker| waker.wake());
    }
}
