//! A map whose keys are objects, kept in the order in which they arrived.

use dayzero_core::{Probed, Worker};

use super::{Likeness, Object};
use crate::Result;
use crate::error::too_large;

pub(crate) struct ObjectMap<T> {
    by: Likeness,
    entries: Vec<(Object, T)>,
    /// The place of each entry.
    index: Probed<u32>,
}

impl<T> ObjectMap<T> {
    pub fn new(by: Likeness) -> ObjectMap<T> {
        ObjectMap { by, entries: Vec::new(), index: Probed::default() }
    }

    fn find(&self, worker: &mut Worker<'_>, key: &Object, hash: u64) -> Result<Option<usize>> {
        for &place in self.index.candidates(hash) {
            let place = place as usize;
            if self.entries[place].0.is_like(worker, key, self.by)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    pub fn get(&self, worker: &mut Worker<'_>, key: &Object) -> Result<Option<&T>> {
        let hash = key.digest(worker, self.by)?;
        Ok(self.find(worker, key, hash)?.map(|place| &self.entries[place].1))
    }

    /// What is stored for `key`, which is `first` if the key is new.
    pub fn entry(&mut self, worker: &mut Worker<'_>, key: Object, first: T) -> Result<&mut T> {
        let hash = key.digest(worker, self.by)?;
        self.hashed_entry(worker, key, hash, first)
    }

    #[inline]
    fn hashed_entry(&mut self, worker: &mut Worker<'_>, key: Object, hash: u64, first: T) -> Result<&mut T> {
        let place = match self.find(worker, &key, hash)? {
            Some(place) => place,
            None => {
                self.index.growth().map_or(Ok(()), |bytes| worker.task().reserve(bytes))?;
                let place =
                    self.entries.len().try_into().map_err(|_| too_large("a set", 1 << 32, "items"))?;
                self.index.insert(hash, place, ());
                self.entries.push((key, first));
                self.entries.len() - 1
            }
        };
        Ok(&mut self.entries[place].1)
    }

    pub fn into_entries(self) -> Vec<(Object, T)> {
        self.entries
    }
}

/// Gathers objects by value, and calls `meet` on what is stored for each. They enter the table a batch at a time,
/// so that their waits for memory overlap.
pub(crate) struct Census<T, F> {
    table: ObjectMap<T>,
    waiting: Vec<Object>,
    meet: F,
}

const BATCH: usize = 16;

impl<T: Default, F: Fn(&mut T)> Census<T, F> {
    pub fn new(meet: F) -> Self {
        Census { table: ObjectMap::new(Likeness::Value), waiting: Vec::new(), meet }
    }

    pub fn add(&mut self, worker: &mut Worker<'_>, item: Object) -> Result<()> {
        if let Object::Game(form) = &item {
            form.expect_value(worker);
        }
        self.waiting.push(item);
        if self.waiting.len() == BATCH { self.admit(worker) } else { Ok(()) }
    }

    fn admit(&mut self, worker: &mut Worker<'_>) -> Result<()> {
        let (waiting, mut hashes) = (self.waiting.drain(..), [0; BATCH]);
        for (item, hash) in waiting.as_slice().iter().zip(&mut hashes) {
            *hash = item.digest(worker, Likeness::Value)?;
            self.table.index.prefetch(*hash);
        }
        for (item, hash) in waiting.zip(hashes) {
            (self.meet)(self.table.hashed_entry(worker, item, hash, T::default())?);
        }
        Ok(())
    }

    /// The first object of each value, in the order of arrival.
    pub fn finish(mut self, worker: &mut Worker<'_>) -> Result<Vec<(Object, T)>> {
        self.admit(worker).map(|()| self.table.entries)
    }
}
