//! Results that all threads share, since a log has the same deal or the same pieces many times.

use std::hash::Hash;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// A table that is emptied when it is full. What it holds is exact, so it changes only how long an answer takes.
pub(crate) struct Memo<Key, Value> {
    entries: LazyLock<Mutex<FxHashMap<Key, Value>>>,
    capacity: usize,
}

impl<Key: Hash + Eq, Value: Clone> Memo<Key, Value> {
    pub(crate) const fn new(capacity: usize) -> Self {
        Self { entries: LazyLock::new(Mutex::default), capacity }
    }

    fn entries(&self) -> MutexGuard<'_, FxHashMap<Key, Value>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn get(&self, key: &Key) -> Option<Value> {
        self.entries().get(key).cloned()
    }

    /// Keeps a value unless the key has one, and returns the one that is kept.
    pub(crate) fn keep(&self, key: Key, value: Value) -> Value {
        let mut entries = self.entries();
        if entries.len() >= self.capacity && !entries.contains_key(&key) {
            entries.clear();
        }
        entries.entry(key).or_insert(value).clone()
    }
}
