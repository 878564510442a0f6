//! What is known of a ruleset's components, shared by all threads and all searches in a store.

use std::convert::Infallible;

use dayzero_core::Slots;

use super::knowledge::Knowledge;

/// A nimber search does little but look positions up, and so waits mostly for memory. Every method takes the
/// `hash_of` its key.
pub(super) struct Table<P>(Slots<P, Knowledge>);

impl<P> Default for Table<P> {
    fn default() -> Self {
        Table(Slots::default())
    }
}

impl<P: Clone + Eq> Table<P> {
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        self.0.prefetch(hash);
    }

    #[inline(always)]
    pub fn get(&self, hash: u64, key: &P) -> Option<Knowledge> {
        self.0.read(hash, |other| other == key, |_, &known| known)
    }

    /// Changes what is known, in one step for all threads, and gives it as it was before.
    #[inline]
    pub fn update(&self, hash: u64, key: &P, change: impl FnOnce(Knowledge) -> Knowledge) -> Knowledge {
        let unknown = || Ok::<_, Infallible>((key.clone(), Knowledge::default()));
        let Ok(before) = self.0.update(
            hash,
            |other| other == key,
            unknown,
            |_, known| std::mem::replace(known, change(*known)),
        );
        before
    }
}
