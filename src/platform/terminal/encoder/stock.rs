//! Memory that is needed only while a frame is made.
//!
//! A server's players take turns on the same few pieces, which then stay in the processor's cache. Fresh ones would
//! come from each thread's own part of the heap, and would not.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Debug)]
pub struct Stock<T>(Mutex<Vec<T>>);

/// It goes back to its stock when dropped.
#[derive(Debug)]
pub struct Lent<T: Default + 'static> {
    item: T,
    stock: &'static Stock<T>,
}

impl<T: Default> Stock<T> {
    pub const fn empty() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// One as it was last left.
    pub fn lend(&'static self) -> Lent<T> {
        Lent { item: self.spare().pop().unwrap_or_default(), stock: self }
    }

    fn spare(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Stock<Vec<T>> {
    pub fn lend_empty(&'static self) -> Lent<Vec<T>> {
        let mut list = self.lend();
        list.clear();
        list
    }
}

impl<T: Default> Drop for Lent<T> {
    fn drop(&mut self) {
        self.stock.spare().push(std::mem::take(&mut self.item));
    }
}

impl<T: Default> Deref for Lent<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.item
    }
}

impl<T: Default> DerefMut for Lent<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.item
    }
}
