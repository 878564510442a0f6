//! The values of a ruleset's components, shared by all threads and all searches in a store.

use std::hash::Hash;
use std::sync::Arc;

use dayzero_core::{Memo, Result, Store, Value, Worker, hash_of};
use parking_lot::Mutex;

use crate::Ruleset;
use crate::crew::Marks;
use crate::search::facts::{Claim, Facts};

/// What is known of a representative.
pub(crate) enum Lookup {
    Solved(Value),
    /// Some search has started on it, and may still be at work. Only such a component can close a cycle.
    Started,
    /// Nobody had started on it; the caller now has.
    New,
}

pub(crate) struct Table<P> {
    solved: Memo<P, Value>,
    /// Of large components that are not solved.
    pub facts: Memo<P, Facts>,
    pub marks: Marks,
    idle: Mutex<Vec<Recent<P>>>,
}

impl<P> Default for Table<P> {
    fn default() -> Self {
        Table {
            solved: Memo::default(),
            facts: Memo::default(),
            marks: Marks::default(),
            idle: Mutex::default(),
        }
    }
}

impl<P: Clone + Eq + Hash> Table<P> {
    #[inline]
    pub fn claim(&self, representative: &P) -> Lookup {
        match self.solved.get_or_claim(representative, Value::PENDING) {
            Some(Value::PENDING) => Lookup::Started,
            Some(value) => Lookup::Solved(value),
            None => Lookup::New,
        }
    }

    #[inline]
    pub fn solved(&self, representative: &P) -> Option<Value> {
        self.solved.get(representative).filter(|&value| value != Value::PENDING)
    }

    /// Whether `claim` holds of a representative, if that follows from its value or its facts.
    #[inline]
    pub fn recall(&self, worker: &mut Worker<'_>, representative: &P, claim: Claim) -> Result<Option<bool>> {
        match self.solved(representative) {
            Some(value) => claim.holds_of(worker, value).map(Some),
            None => self.facts.read(representative, |facts| facts.decide(worker, claim)).unwrap_or(Ok(None)),
        }
    }

    #[inline]
    pub fn record(&self, representative: &P, value: Value) {
        self.solved.insert(representative, value);
    }
}

/// One thread's access to the values of a ruleset's components.
pub(crate) struct Values<R: Ruleset> {
    pub rules: R,
    pub table: Arc<Table<R::Position>>,
    pub recent: Recent<R::Position>,
}

impl<R: Ruleset> Values<R> {
    /// The cache is warm from an earlier search, if there was one.
    pub fn new(store: &Store, rules: &R) -> Values<R> {
        let table = store.annex::<R, Table<R::Position>>(rules);
        let recent = table.idle.lock().pop().unwrap_or_else(|| Recent(vec![None; RECENT]));
        Values { rules: rules.clone(), table, recent }
    }
}

impl<R: Ruleset> Drop for Values<R> {
    fn drop(&mut self) {
        self.table.idle.lock().push(Recent(std::mem::take(&mut self.recent.0)));
    }
}

const RECENT: usize = 1 << 12;

/// One thread's lossy cache of components as they arise. Most are small and recur all the time, and
/// this spares them the symmetries and the locks.
pub(crate) struct Recent<P>(Vec<Option<(P, Value)>>);

impl<P: Eq + Hash> Recent<P> {
    #[inline(always)]
    pub fn get(&self, component: &P) -> Option<Value> {
        let (other, value) = self.0[hash_of(component) as usize % RECENT].as_ref()?;
        (other == component).then_some(*value)
    }

    #[inline(always)]
    pub fn insert(&mut self, component: P, value: Value) {
        let slot = hash_of(&component) as usize % RECENT;
        self.0[slot] = Some((component, value));
    }
}
