//! A hash table for work that is limited by cache misses. It keeps an entry in one cache line, which can be fetched ahead.

use std::num::NonZeroU32;

use super::memory::{prefer_huge_pages, prefetch};

/// Linear probing, in a power of two of slots, of which at most three quarters are used. It knows keys only by
/// their hashes, so the caller compares them.
pub struct Probed<K, V = ()> {
    pub(super) slots: Vec<Slot<K, V>>,
    used: usize,
}

/// The low bits of a key's hash, the key and its value, side by side so that they share their padding.
pub(super) type Slot<K, V> = Option<(NonZeroU32, K, V)>;

#[inline(always)]
fn tag_of(hash: u64) -> NonZeroU32 {
    const TOP_BIT: NonZeroU32 = NonZeroU32::new(1 << 31).unwrap();
    TOP_BIT | hash as u32
}

impl<K, V> Default for Probed<K, V> {
    fn default() -> Self {
        Probed { slots: vec![None, None], used: 0 }
    }
}

impl<K, V> Probed<K, V> {
    /// Starts to bring a key's slot into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(std::ptr::from_ref(&self.slots[hash as usize & (self.slots.len() - 1)]).addr());
    }

    /// The keys that may have this hash.
    #[inline(always)]
    pub fn candidates(&self, hash: u64) -> impl Iterator<Item = &K> {
        let (tag, mask) = (tag_of(hash), self.slots.len() - 1);
        let run = (tag.get() as usize..).map_while(move |place| self.slots[place & mask].as_ref());
        run.filter_map(move |(other, key, _)| (*other == tag).then_some(key))
    }

    /// The entry whose key `is_sought`.
    #[inline(always)]
    pub(super) fn find_mut(&mut self, hash: u64, is_sought: impl Fn(&K) -> bool) -> Option<(&K, &mut V)> {
        let place = self.place(tag_of(hash), is_sought);
        self.slots[place].as_mut().map(|(_, key, value)| (&*key, value))
    }

    /// The slot of the key that `is_sought`, or else the free one where it belongs.
    #[inline(always)]
    fn place(&self, tag: NonZeroU32, is_sought: impl Fn(&K) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut place = tag.get() as usize & mask;
        while self.slots[place].as_ref().is_some_and(|(other, key, _)| *other != tag || !is_sought(key)) {
            place = (place + 1) & mask;
        }
        place
    }

    /// The bytes that the next insertion will allocate, if it will.
    #[inline(always)]
    pub fn growth(&self) -> Option<usize> {
        (4 * (self.used + 1) > 3 * self.slots.len()).then(|| 2 * size_of_val(&self.slots[..]))
    }

    /// Adds a key that is not there yet.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, key: K, value: V) -> (&K, &mut V) {
        if self.growth().is_some() {
            self.grow();
        }
        self.used += 1;
        let place = self.place(tag_of(hash), |_| false);
        let (_, key, value) = self.slots[place].insert((tag_of(hash), key, value));
        (key, value)
    }

    pub(super) fn len(&self) -> usize {
        self.used
    }

    #[cold]
    fn grow(&mut self) {
        let mut larger = Vec::with_capacity(2 * self.slots.len());
        prefer_huge_pages(larger.spare_capacity_mut());
        larger.resize_with(2 * self.slots.len(), || None);
        for (tag, key, value) in std::mem::replace(&mut self.slots, larger).into_iter().flatten() {
            let place = self.place(tag, |_| false);
            self.slots[place] = Some((tag, key, value));
        }
    }
}
