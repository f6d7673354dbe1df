//! Results that are costly to work out, kept for every player who needs the same.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::RwLock;

/// Beyond this many the oldest is dropped, since levels can ask for any number of colours.
const CAPACITY: usize = 64;

#[derive(Debug)]
pub struct SharedCache<K, V>(RwLock<VecDeque<(K, Arc<V>)>>);

impl<K: PartialEq, V> SharedCache<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let known = self.0.read();
        if let Some((_, value)) = known.iter().find(|(known, _)| *known == key) {
            return value.clone();
        }
        drop(known);
        let value = Arc::new(make());
        let mut known = self.0.write();
        known.truncate(CAPACITY - 1);
        known.push_front((key, value.clone()));
        value
    }
}

impl<K, V> Default for SharedCache<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

/// A copy starts empty, and may be changed without being served stale results.
impl<K, V> Clone for SharedCache<K, V> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// All caches are equal, so that one does not affect how its owner compares.
impl<K, V> PartialEq for SharedCache<K, V> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<K, V> Eq for SharedCache<K, V> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_remembers_only_the_newest() {
        let shared_cache = SharedCache::default();
        (0..=CAPACITY).for_each(|key| _ = shared_cache.get(key, || "first"));
        assert_eq!(*shared_cache.get(1, || "again"), "first");
        assert_eq!(*shared_cache.get(0, || "again"), "again");
    }
}
