//! How a background thread asks a player's thread to look at something.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Waking a session makes it advance its screen and redraw it.
#[derive(Clone)]
pub struct Waker {
    wake: Arc<dyn Fn() + Send + Sync>,
    woken: Arc<AtomicBool>,
}

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), woken: Arc::default() }
    }

    /// Never blocks, and does nothing once the session is over.
    pub fn wake(&self) {
        self.woken.store(true, Ordering::Release);
        (self.wake)();
    }

    /// Whether it or a clone has been woken since this was last asked.
    pub fn take_woken(&self) -> bool {
        self.woken.swap(false, Ordering::Acquire)
    }
}

/// A waker that wakes nothing.
impl Default for Waker {
    fn default() -> Self {
        Self::new(|| {})
    }
}
