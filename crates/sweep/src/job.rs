//! The work of one shard.

use std::ops::Range;

use dayzero_lang::QueryEvaluator;

use crate::collector::Collector;
use crate::{Place, Result};

/// Work that holds no values, and goes on where it was after an error.
pub(crate) trait Job {
    /// Does a little, and says whether there is more.
    fn advance(&mut self, evaluator: &mut QueryEvaluator<'_>, collector: &mut Collector<'_>) -> Result<bool>;

    /// Changes whenever it gets any further.
    fn progress(&self) -> [u64; 2];
}

/// Goes through every position of a stretch of items.
pub(crate) struct Listing {
    pub items: Range<u64>,
    /// Of the first item.
    pub parts_done: u64,
}

impl Job for Listing {
    fn advance(&mut self, evaluator: &mut QueryEvaluator<'_>, collector: &mut Collector<'_>) -> Result<bool> {
        let mut place = Place { item: self.items.start, part: 0 };
        evaluator.item(place.item, &mut |member| {
            if place.part == self.parts_done {
                if member.counts()? {
                    collector.keep(member, place)?;
                }
                collector.positions += 1;
                self.parts_done += 1;
            }
            place.part += 1;
            Ok(())
        })?;
        (self.items.start, self.parts_done) = (place.item + 1, 0);
        Ok(!self.items.is_empty())
    }

    fn progress(&self) -> [u64; 2] {
        [self.items.start, self.parts_done]
    }
}
