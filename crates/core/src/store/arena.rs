//! Words that never move, so that any thread reads them without a lock.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::{Error, Result};

/// Block `k` holds the places from 2^k up to 2^(k+1). It is asked for as zeroed memory, which the
/// system supplies a page at a time as it is touched.
pub(super) struct Arena {
    blocks: [OnceLock<Box<[AtomicU64]>>; 32],
    next: Counter,
}

/// Apart from the blocks, which every thread reads all the time.
#[repr(align(128))]
struct Counter(AtomicUsize);

const FIRST: usize = 1 << 10;
const END: usize = 1 << 31;

impl Default for Arena {
    fn default() -> Arena {
        Arena { blocks: Default::default(), next: Counter(AtomicUsize::new(FIRST)) }
    }
}

impl Arena {
    /// The words from `place` to the end of its block.
    #[inline(always)]
    pub fn words_from(&self, place: u32) -> &[AtomicU64] {
        let block = (place | 1).ilog2();
        let words = self.blocks[block as usize].get().expect("the value belongs to this store");
        &words[(place ^ 1 << block) as usize..]
    }

    /// `len` fresh words in one block, and the place of the first.
    pub fn allocate(&self, len: usize) -> Result<(u32, &[AtomicU64])> {
        let (place, block) = loop {
            let place = self.next.0.fetch_add(len, Relaxed);
            if place + len > END {
                return Err(Error::too_large("the store", END as u64, "words of values"));
            }
            // A stretch that straddles two blocks is abandoned.
            if place.ilog2() == (place + len - 1).ilog2() {
                break (place as u32, place.ilog2() as usize);
            }
        };
        if self.blocks[block].get().is_none() {
            let words = bytemuck::allocation::try_zeroed_slice_box(1 << block)
                .map_err(|()| Error::from(crate::Limit::Memory(self.len() * size_of::<u64>())))?;
            super::memory::prefer_huge_pages(self.blocks[block].get_or_init(|| words));
        }
        Ok((place, &self.words_from(place)[..len]))
    }

    pub fn len(&self) -> usize {
        self.next.0.load(Relaxed) - FIRST
    }
}
