//! How a background thread asks a player's thread to look at something.

use std::sync::Arc;

/// Waking a session makes it advance its screen and redraw it.
#[derive(Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    /// Never blocks, and does nothing once the session is over.
    pub fn wake(&self) {
        (self.0)();
    }
}

/// A waker that wakes nothing.
impl Default for Waker {
    fn default() -> Self {
        Self::new(|| {})
    }
}
