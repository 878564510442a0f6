//! Plambeck and Siegel's verification: the proof that a monoid gives the outcome of every sum.
//!
//! Let Φ be right for all sums Y of some games, and let the options of G be such sums. It stays right
//! with Φ(G) = x just when these hold, which is the generalised mex rule:
//!
//! - no move in G joins two P-positions: there is no z with both xz and Φ(G′)z in the P-portion;
//! - every nG + Y that Φ calls an N-position has a move to one that it calls a P-position.
//!
//! The second depends on Y only through its [`Transition`], and there are finitely many of those.

use std::ops::Range;
use std::sync::Arc;

use dayzero_core::{Result, Worker};
use fixedbitset::FixedBitSet;

use super::{Budget, Element, Monoid};

/// All that the rule needs to know of a game Y.
#[derive(Clone)]
struct Transition {
    /// Φ(Y).
    element: Element,
    /// The summands with which Y has a winning move: the z with some Φ(Y′)z in the P-portion.
    wins: FixedBitSet,
}

/// A monoid, with the games that it has been proved right for.
#[derive(Clone)]
pub(super) struct Verifier {
    pub monoid: Arc<Monoid>,
    /// For each x, the z with xz in the P-portion.
    partners: Arc<[FixedBitSet]>,
    /// For each element, the least `wins` of the sums that have it. A sum with more passes whenever they do.
    hardest: Vec<Vec<FixedBitSet>>,
}

impl Verifier {
    /// It starts with the empty sum alone.
    pub fn new(monoid: Monoid) -> Verifier {
        let order = monoid.order();
        let partners = (0..order).map(|x| subset(order, |z| monoid.is_p(monoid.times(x, z)))).collect();
        let mut hardest = vec![Vec::new(); order];
        hardest[0].push(FixedBitSet::with_capacity(order));
        Verifier { monoid: Arc::new(monoid), partners, hardest }
    }

    /// Takes in a game whose options have these elements, and gives the first of the `candidates` that is
    /// right for it. Once the games taken in reach every element, at most one is.
    pub fn admit(
        &mut self,
        worker: &Worker<'_>,
        budget: &mut Budget,
        options: &[Element],
        candidates: Range<Element>,
    ) -> Result<Option<Element>> {
        if options.is_empty() {
            return Ok(Some(0));
        }
        let order = self.monoid.order();
        let mut wins = FixedBitSet::with_capacity(order);
        budget.spend(worker, (options.len() + order) * order.div_ceil(64))?;
        options.iter().for_each(|&option| wins.union_with(&self.partners[option]));
        for element in candidates.filter(|&x| self.partners[x].is_disjoint(&wins)) {
            let game = Transition { element, wins: wins.clone() };
            if self.has_winning_moves(worker, budget, &game)? {
                self.close_under(worker, budget, &game)?;
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// Whether every supposed N-position with at least one copy of `game` has a winning move.
    fn has_winning_moves(&self, worker: &Worker<'_>, budget: &mut Budget, game: &Transition) -> Result<bool> {
        let monoid = &self.monoid;
        let (mut others, mut seen) = (0, FixedBitSet::with_capacity(monoid.order()));
        while !seen.put(others) {
            let copies = monoid.times(others, game.element);
            for (y, hardest) in self.hardest.iter().enumerate() {
                budget.spend(worker, 1 + hardest.len())?;
                let is_settled = monoid.is_p(monoid.times(copies, y)) || game.wins[monoid.times(others, y)];
                if !is_settled && !hardest.iter().all(|wins| wins[copies]) {
                    return Ok(false);
                }
            }
            others = copies;
        }
        Ok(true)
    }

    /// Adds the sums that include `game`.
    fn close_under(&mut self, worker: &Worker<'_>, budget: &mut Budget, game: &Transition) -> Result<()> {
        if self.covers(game) {
            return Ok(());
        }
        let monoid = self.monoid.clone();
        let order = monoid.order();
        let mut pending = Vec::new();
        for (element, hardest) in self.hardest.iter().enumerate() {
            pending.extend(hardest.iter().map(|wins| Transition { element, wins: wins.clone() }));
        }
        while let Some(y) = pending.pop() {
            let element = monoid.times(game.element, y.element);
            budget.spend(worker, 2 * order + 4 * self.hardest[element].len())?;
            let wins = |z| y.wins[monoid.times(game.element, z)] | game.wins[monoid.times(y.element, z)];
            let sum = Transition { element, wins: subset(order, wins) };
            if !self.covers(&sum) {
                self.hardest[element].retain(|wins| !sum.wins.is_subset(wins));
                self.hardest[element].push(sum.wins.clone());
                pending.push(sum);
            }
        }
        Ok(())
    }

    fn covers(&self, game: &Transition) -> bool {
        self.hardest[game.element].iter().any(|wins| wins.is_subset(&game.wins))
    }
}

fn subset(order: usize, contains: impl Fn(Element) -> bool) -> FixedBitSet {
    let bits = usize::BITS as usize;
    let block = |first: usize| {
        (first..order.min(first + bits)).fold(0, |block, z| block | usize::from(contains(z)) << (z - first))
    };
    FixedBitSet::with_capacity_and_blocks(order, (0..order).step_by(bits).map(block))
}
