//! Comparisons within the search for values. All the components of a position but the largest go over to the
//! other side as values.

use std::ops::ControlFlow;

use dayzero_core::{Player, Result, Value, Worker};

use super::{ValueSearch, add_to};
use crate::comparison::{Claim, Comparer, FactTable, LATE, OpenClaim, Reply, Stacks, settle};
use crate::parallel::Thread;
use crate::{Detail, Key};

/// A component that has needed this many searches gets its value instead.
const MAX_SEARCHES: u32 = 1000;

impl<K: Key> ValueSearch<'_, '_, K> {
    /// Whether `claim` holds of `position`; or, unless it must `force` an answer, `None` if another thread is
    /// finding out.
    pub(super) fn test(
        &mut self,
        worker: &mut Worker<'_>,
        position: &K,
        claim: Claim,
        force: bool,
    ) -> Result<Option<bool>> {
        match self.pose(worker, position, claim)? {
            Reply::Known(holds) => Ok(Some(holds)),
            Reply::Open(question) => settle(self, worker, &question.game, question.claim, force),
        }
    }

    /// Answers from what is at hand, or else makes the claim one about a single representative.
    fn pose(&mut self, worker: &mut Worker<'_>, position: &K, mut claim: Claim) -> Result<Reply<K>> {
        let (mut largest, mut rest) = (None, Value::ZERO);
        self.for_components(worker, position, |search, worker, mut component| {
            if search.is_large(worker, &component)? {
                let Some(other) = &mut largest else {
                    largest = Some(component);
                    return Ok(());
                };
                if search.rules.total_mobility(worker, &component)?
                    > search.rules.total_mobility(worker, other)?
                {
                    std::mem::swap(&mut component, other);
                }
            }
            let value = search.force(worker, &component)?;
            add_to(worker, &mut rest, value)
        })?;
        let Some(largest) = largest else { return claim.holds_of(worker, rest).map(Reply::Known) };
        if rest != Value::ZERO {
            claim.value = worker.subtract(claim.value, rest)?;
        }
        let (game, is_negative) = self.rules.representative(&largest).into_parts();
        let claim = if is_negative { claim.negated(worker)? } else { claim };
        Ok(self
            .at_hand(worker, &game, claim)?
            .map_or(Reply::Open(OpenClaim { game, claim, score: 0 }), Reply::Known))
    }
}

impl<'c, K: Key> Comparer<'c> for ValueSearch<'_, 'c, K> {
    type Game = K;
    type Move = K;

    const LOOKAHEAD: usize = usize::MAX;
    const MAX_FACTS: usize = usize::MAX;

    fn facts(&self) -> &FactTable<K> {
        &self.table.facts
    }

    fn thread(&mut self) -> &mut Thread<'c> {
        self.thread
    }

    fn stacks(&mut self) -> &mut Stacks<K, K> {
        &mut self.stacks
    }

    fn push_moves(&mut self, worker: &mut Worker<'_>, component: &K, player: Player) -> Result<()> {
        let (start, moves) = (self.stacks.moves.len(), &mut self.stacks.moves);
        self.rules.expand(worker, component, player, Detail::Whole, &mut |_, option| {
            moves.push((i32::MAX, option[0].clone()));
            Ok(ControlFlow::Continue(()))
        })?;
        moves[start..].reverse();
        Ok(())
    }

    #[inline(always)]
    fn after(
        &mut self,
        worker: &mut Worker<'_>,
        _: &K,
        (_, option): (i32, K),
        claim: Claim,
    ) -> Result<Reply<K>> {
        Ok(match self.pose(worker, &option, claim)? {
            Reply::Open(question) => Reply::Open(OpenClaim {
                score: self.rules.score(worker, &option, claim.player)?.max(LATE + 1),
                ..question
            }),
            known => known,
        })
    }

    fn score_in_value(&self, _: &Worker<'_>, _: Value, _: Value, _: Player) -> i32 {
        LATE
    }

    #[inline]
    fn recall(&mut self, worker: &mut Worker<'_>, component: &K, claim: Claim) -> Result<Option<bool>> {
        match self.table.solved(component) {
            Some(value) => claim.holds_of(worker, value).map(Some),
            None => self.table.facts.decide(worker, component, claim),
        }
    }

    fn at_hand(&mut self, worker: &mut Worker<'_>, component: &K, claim: Claim) -> Result<Option<bool>> {
        match self.recall(worker, component, claim)? {
            None => claim.within(worker, self.rules.bounds(component)),
            known => Ok(known),
        }
    }

    fn value_instead(&mut self, worker: &mut Worker<'_>, component: &K) -> Result<Option<Value>> {
        let value = match self.table.facts.count_search(worker, component) {
            0 => self.without_moves(worker, component)?,
            MAX_SEARCHES.. => Some(self.by_gift_horses(worker, component)?),
            _ => None,
        };
        value.map(|value| self.record(worker, component, value).map(|()| value)).transpose()
    }
}
