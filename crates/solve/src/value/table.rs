//! The values of a ruleset's components, shared by all threads and all searches in a store.

use std::sync::Arc;

use dayzero_core::{Memo, Store, Value};
use parking_lot::Mutex;

use crate::comparison::FactTable;
use crate::recent::Recent;
use crate::{Key, Rules, Shared};

/// What is known of a representative.
pub(crate) enum Lookup {
    Solved(Value),
    /// Some search has started on it, and may still be at work. Only such a component can close a cycle.
    Started,
    /// Nobody had started on it; the caller now has.
    New,
}

pub(crate) struct ValueTable<K> {
    solved: Memo<K, Value>,
    /// Of large components that are not solved.
    pub facts: FactTable<K>,
    idle: Mutex<Vec<Recent<K, Value>>>,
}

impl<K> Default for ValueTable<K> {
    fn default() -> Self {
        ValueTable { solved: Memo::default(), facts: FactTable::default(), idle: Mutex::default() }
    }
}

impl<K: Key> ValueTable<K> {
    pub fn of(store: &Store, rules: &dyn Rules<K>) -> Arc<ValueTable<K>> {
        store.cache_for(&rules.identity().to_shared())
    }

    #[inline]
    pub fn claim(&self, representative: &K) -> Lookup {
        match self.solved.get_or_claim(representative, Value::PENDING) {
            Some(Value::PENDING) => Lookup::Started,
            Some(value) => Lookup::Solved(value),
            None => Lookup::New,
        }
    }

    #[inline]
    pub fn solved(&self, representative: &K) -> Option<Value> {
        self.solved.get(representative).filter(|&value| value != Value::PENDING)
    }

    #[inline]
    pub fn record(&self, representative: &K, value: Value) {
        self.solved.insert(representative, value);
    }
}

/// One thread's access to the values of a ruleset's components.
pub(crate) struct LocalValues<K> {
    pub identity: Shared,
    pub table: Arc<ValueTable<K>>,
    pub recent: Recent<K, Value>,
    /// The components of the positions that it is in the middle of, as one stack.
    pub parts: Vec<K>,
}

impl<K: Key> LocalValues<K> {
    /// The cache is warm from an earlier search, if there was one.
    pub fn new(store: &Store, rules: &dyn Rules<K>) -> LocalValues<K> {
        let table = ValueTable::of(store, rules);
        let recent = table.idle.lock().pop().unwrap_or_default();
        LocalValues { identity: rules.identity().to_shared(), table, recent, parts: Vec::new() }
    }
}

impl<K> Drop for LocalValues<K> {
    fn drop(&mut self) {
        self.table.idle.lock().push(std::mem::take(&mut self.recent));
    }
}
