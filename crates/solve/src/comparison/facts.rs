//! What comparisons have shown of games whose values are not known.

use std::hash::Hash;

use dayzero_core::{Memo, Player, Result, Value, Worker};
use smallvec::SmallVec;

use crate::Bounds;
use crate::parallel::Marks;

/// The claim that a game is at least as good as `value` for `player`.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Claim {
    pub player: Player,
    pub value: Value,
}

#[derive(Clone, Copy)]
struct Fact {
    value: Value,
    player: Player,
    holds: bool,
}

/// Claims that are settled. None follows from a later one.
#[derive(Clone, Default)]
struct Facts {
    facts: SmallVec<[Fact; 2]>,
    /// How many claims have needed a search.
    searches: u32,
    /// How many positions those searches visited.
    effort: u32,
}

impl Claim {
    /// The same claim, made of the negative of the game.
    #[inline]
    pub fn negated(self, worker: &mut Worker<'_>) -> Result<Claim> {
        Ok(Claim { player: self.player.opponent(), value: worker.negate(self.value)? })
    }

    /// Whether it holds of `g`.
    #[inline]
    pub fn holds_of(self, worker: &mut Worker<'_>, g: Value) -> Result<bool> {
        worker.at_least(self.player, g, self.value)
    }

    /// Whether it holds of every game within `bounds`, or of none.
    pub fn within(self, worker: &mut Worker<'_>, bounds: Bounds) -> Result<Option<bool>> {
        match bounds {
            Bounds::Unknown => Ok(None),
            Bounds::Between(low, high) => {
                let (worst, best) = if self.player == Player::Left { (low, high) } else { (high, low) };
                let mut holds_of =
                    |n: i32| Value::small_integer(n.into()).map(|n| self.holds_of(worker, n)).transpose();
                Ok(if holds_of(best)? == Some(false) {
                    Some(false)
                } else {
                    holds_of(worst)?.filter(|&holds| holds)
                })
            }
            // For Left, an infinitesimal is at least V if L(V) < 0, and is not if L(V) > 0.
            Bounds::Infinitesimal => match worker.stop(self.value, self.player) {
                Value::ZERO => Ok(None),
                stop => worker.at_least(self.player, Value::ZERO, stop).map(Some),
            },
        }
    }
}

impl Fact {
    /// Whether it decides `claim`, in which case the claim holds just if the fact's own does.
    #[inline(always)]
    fn decides(self, worker: &mut Worker<'_>, claim: Claim) -> Result<bool> {
        let (stronger, weaker) =
            if self.holds { (self.value, claim.value) } else { (claim.value, self.value) };
        Ok(self.player == claim.player && worker.at_least(claim.player, stronger, weaker)?)
    }
}

impl Facts {
    /// Whether `claim` holds, if that follows from one of them.
    fn decide(&self, worker: &mut Worker<'_>, claim: Claim) -> Result<Option<bool>> {
        for fact in self.facts.iter().rev() {
            if fact.decides(worker, claim)? {
                return Ok(Some(fact.holds));
            }
        }
        Ok(None)
    }

    fn learn(&mut self, worker: &mut Worker<'_>, claim: Claim, holds: bool, most: usize) -> Result<()> {
        let new = Fact { value: claim.value, player: claim.player, holds };
        for i in (0..self.facts.len()).rev() {
            let old = self.facts[i];
            if old.holds == holds && new.decides(worker, Claim { player: old.player, value: old.value })? {
                self.facts.swap_remove(i);
            }
        }
        if self.facts.len() == most {
            self.facts.remove(0);
        }
        self.facts.push(new);
        Ok(())
    }
}

/// The most entries in a table of facts.
const MAX_ENTRIES: usize = 1 << 25;

/// The facts about games of type `G`. It may have a third of the memory, and then keeps the costly ones.
pub(crate) struct FactTable<G> {
    facts: Memo<G, Facts>,
    pub marks: Marks,
}

impl<G> Default for FactTable<G> {
    fn default() -> Self {
        FactTable { facts: Memo::default(), marks: Marks::default() }
    }
}

impl<G: Clone + Eq + Hash> FactTable<G> {
    /// Whether `claim` holds of `game`, if that follows from its facts.
    #[inline]
    pub fn decide(&self, worker: &mut Worker<'_>, game: &G, claim: Claim) -> Result<Option<bool>> {
        self.facts.read(game, |facts| facts.decide(worker, claim)).unwrap_or(Ok(None))
    }

    #[inline]
    fn update<T>(&self, memory: Option<usize>, game: &G, change: impl FnOnce(&mut Facts) -> T) -> T {
        // An entry may have as much again behind pointers.
        let most = memory.map_or(MAX_ENTRIES, |bytes| bytes / 3 / (size_of::<(G, Facts)>() * 3 / 2));
        self.facts.update_within(game, most.min(MAX_ENTRIES), |facts| facts.effort, change)
    }

    /// Counts a search of `game`, and gives the number before it.
    pub fn count_search(&self, worker: &Worker<'_>, game: &G) -> u32 {
        self.update(worker.task().limits().memory, game, |facts| {
            facts.searches += 1;
            facts.searches - 1
        })
    }

    /// Records whether `claim` holds, which took this `effort` to find. A game keeps at `most` so many facts.
    pub fn learn(
        &self,
        worker: &mut Worker<'_>,
        (game, claim): (&G, Claim),
        holds: bool,
        effort: u64,
        most: usize,
    ) -> Result<()> {
        self.update(worker.task().limits().memory, game, |facts| {
            facts.effort = facts.effort.saturating_add(effort.try_into().unwrap_or(u32::MAX));
            facts.learn(worker, claim, holds, most)
        })
    }

    pub fn forget(&self, game: &G) {
        self.facts.remove(game);
    }
}
