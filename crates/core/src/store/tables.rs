//! Hash tables that threads share. All of them compare whole keys.

use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use parking_lot::{Mutex, MutexGuard};

/// The hash that all the tables use.
#[inline(always)]
pub fn hash_of(key: &(impl Hash + ?Sized)) -> u64 {
    FixedState::default().hash_one(key)
}

const SHARDS: usize = 256;

#[repr(align(64))]
struct Shard<T>(Mutex<HashTable<T>>);

/// A table cut into separately locked parts, which also grow one at a time.
struct Shards<T>(OnceLock<Box<[Shard<T>; SHARDS]>>);

impl<T> Default for Shards<T> {
    fn default() -> Self {
        Shards(OnceLock::new())
    }
}

impl<T> Shards<T> {
    #[inline(always)]
    fn lock(&self, hash: u64) -> MutexGuard<'_, HashTable<T>> {
        // A `HashTable` itself uses the top seven bits and the bottom ones.
        self.0.get_or_init(Self::empty)[(hash >> 48) as usize % SHARDS].0.lock()
    }

    #[cold]
    #[inline(never)]
    fn empty() -> Box<[Shard<T>; SHARDS]> {
        Box::new(std::array::from_fn(|_| Shard(Mutex::default())))
    }
}

/// A shared map from arguments to results.
pub struct Memo<K, V>(Shards<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Shards::default())
    }
}

impl<K: Hash + Eq + Clone, V: Clone> Memo<K, V> {
    /// The result stored for `key`.
    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        self.read(key, V::clone)
    }

    /// Looks at the result stored for `key`, which no thread can change meanwhile.
    #[inline]
    pub fn read<T>(&self, key: &K, look: impl FnOnce(&V) -> T) -> Option<T> {
        let hash = hash_of(key);
        self.0.lock(hash).find(hash, |(other, _)| other == key).map(|(_, value)| look(value))
    }

    /// Forgets the result stored for `key`.
    pub fn remove(&self, key: &K) {
        let hash = hash_of(key);
        _ = self.0.lock(hash).find_entry(hash, |(other, _)| other == key).map(|entry| entry.remove());
    }

    /// Stores a result, in place of any earlier one.
    #[inline]
    pub fn insert(&self, key: &K, value: V) {
        self.with_entry(key, |entry| _ = entry.insert((key.clone(), value)));
    }

    /// The result stored for `key`; if there is none, stores `claim` and returns `None`.
    #[inline]
    pub fn get_or_claim(&self, key: &K, claim: V) -> Option<V> {
        self.with_entry(key, |entry| match entry {
            Entry::Occupied(found) => Some(found.get().1.clone()),
            Entry::Vacant(free) => {
                free.insert((key.clone(), claim));
                None
            }
        })
    }

    /// Changes the result stored for `key`, which starts as the default, in one step for all threads.
    #[inline]
    pub fn update<T>(&self, key: &K, change: impl FnOnce(&mut V) -> T) -> T
    where
        V: Default,
    {
        self.with_entry(key, |entry| {
            change(&mut entry.or_insert_with(|| (key.clone(), V::default())).into_mut().1)
        })
    }

    /// Like [`Memo::update`], but the table does not grow past about `most` entries. In place of growing, it forgets
    /// the half of one part that is of least `worth`.
    #[inline]
    pub fn update_within<T>(
        &self,
        key: &K,
        most: usize,
        worth: fn(&V) -> u32,
        change: impl FnOnce(&mut V) -> T,
    ) -> T
    where
        V: Default,
    {
        let hash = hash_of(key);
        let mut shard = self.0.lock(hash);
        if shard.len() == shard.capacity() && shard.len() >= (most / (2 * SHARDS)).max(8) {
            Self::forget_half(&mut shard, worth);
        }
        let entry = shard.entry(hash, |(other, _)| other == key, |(other, _)| hash_of(other));
        change(&mut entry.or_insert_with(|| (key.clone(), V::default())).into_mut().1)
    }

    #[cold]
    fn forget_half(shard: &mut HashTable<(K, V)>, worth: fn(&V) -> u32) {
        let mut entries = Vec::from_iter(shard.drain());
        let half = entries.len() / 2;
        entries.select_nth_unstable_by_key(half, |(_, value)| worth(value));
        for entry in entries.drain(half..) {
            shard.insert_unique(hash_of(&entry.0), entry, |(other, _)| hash_of(other));
        }
    }

    #[inline(always)]
    fn with_entry<T>(&self, key: &K, work: impl FnOnce(Entry<'_, (K, V)>) -> T) -> T {
        let hash = hash_of(key);
        work(self.0.lock(hash).entry(hash, |(other, _)| other == key, |(other, _)| hash_of(other)))
    }

    pub(super) fn clear(&self) {
        for shard in self.0.0.get().into_iter().flat_map(|shards| shards.iter()) {
            *shard.0.lock() = HashTable::new();
        }
    }
}

/// Gives each distinct item a small index.
pub(crate) struct Interner<T> {
    items: boxcar::Vec<T>,
    indices: Shards<u32>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Interner { items: boxcar::Vec::new(), indices: Shards::default() }
    }
}

impl<T: Hash + Eq + Clone> Interner<T> {
    /// The index of `item`, which is below 2³⁰.
    pub fn intern(&self, item: &T) -> u32 {
        let hash = hash_of(item);
        let mut indices = self.indices.lock(hash);
        let entry = indices.entry(hash, |&i| self.get(i) == item, |&i| hash_of(self.get(i)));
        *entry
            .or_insert_with(|| {
                let index = self.items.push(item.clone());
                assert!(index < 1 << 30, "a store holds at most 2^30 big numbers");
                index as u32
            })
            .get()
    }

    pub fn get(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}
