//! Memory that is needed only while a frame is made.
//!
//! A server's players share the same few buffers, which then stay in the processor's cache. Fresh ones would
//! come from each thread's own part of the heap, and would not.

use std::ops::{Deref, DerefMut};

use parking_lot::Mutex;

#[derive(Debug)]
pub struct BufferPool<T>(Mutex<Vec<T>>);

/// It goes back to its pool when dropped.
#[derive(Debug)]
pub struct Pooled<T: Default + 'static> {
    item: T,
    buffer_pool: &'static BufferPool<T>,
}

impl<T: Default> BufferPool<T> {
    pub const fn empty() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// A buffer, still holding whatever its last user left in it.
    pub fn lend(&'static self) -> Pooled<T> {
        Pooled { item: self.0.lock().pop().unwrap_or_default(), buffer_pool: self }
    }
}

impl<T> BufferPool<Vec<T>> {
    pub fn lend_empty(&'static self) -> Pooled<Vec<T>> {
        let mut list = self.lend();
        list.clear();
        list
    }
}

impl<T: Default> Drop for Pooled<T> {
    fn drop(&mut self) {
        self.buffer_pool.0.lock().push(std::mem::take(&mut self.item));
    }
}

impl<T: Default> Deref for Pooled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.item
    }
}

impl<T: Default> DerefMut for Pooled<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.item
    }
}
