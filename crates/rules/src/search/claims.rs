//! Comparing a position with a value, without the position's own value.
//!
//! For Left, G ≥ V unless some Gᴿ ≤ V or G ≤ some Vᴸ. One such move settles it, so this search visits far fewer
//! positions than one for values. All the components but the largest go over to V as values.

use dayzero_core::{Player, Recursive, Result, Value, hash_of};

use super::Search;
use super::facts::Claim;
use crate::ruleset::count_moves;
use crate::{Image, Ruleset};

/// A component that has needed this many searches gets its value instead.
const PATIENCE: u32 = 1000;

/// A claim about a representative that takes a search.
pub(super) struct Question<P> {
    component: P,
    claim: Claim,
    /// The greatest is asked first.
    promise: i32,
}

enum Reply<P> {
    Known(bool),
    Open(P, Claim),
}

impl<R: Ruleset> Search<'_, '_, '_, R> {
    /// Whether `claim` holds of `position`; or, unless it must `insist`, `None` if another thread is finding out.
    pub(super) fn test(&mut self, position: R::Position, claim: Claim, insist: bool) -> Result<Option<bool>> {
        match self.pose(position, claim)? {
            Reply::Known(holds) => Ok(Some(holds)),
            Reply::Open(component, claim) => self.settle(&component, claim, insist),
        }
    }

    /// Answers from what is at hand, or else makes the claim one about a single representative.
    fn pose(&mut self, position: R::Position, mut claim: Claim) -> Result<Reply<R::Position>> {
        let (mut largest, mut rest) = (None, Value::ZERO);
        for mut component in self.rules.components(position) {
            if self.is_large(&component) {
                let Some(other) = &mut largest else {
                    largest = Some(component);
                    continue;
                };
                if self.mobility(&component) > self.mobility(other) {
                    std::mem::swap(&mut component, other);
                }
            }
            let value = self.value_of(component, true)?.expect("a search that insists gets a value");
            rest = if rest == Value::ZERO { value } else { self.worker.add(rest, value)? };
        }
        let Some(largest) = largest else { return claim.holds_of(self.worker, rest).map(Reply::Known) };
        if rest != Value::ZERO {
            claim.value = self.worker.subtract(claim.value, rest)?;
        }
        let (component, claim) = match self.rules.representative(largest) {
            Image::Same(component) => (component, claim),
            Image::Negative(component) => (component, claim.negated(self.worker)?),
        };
        Ok(self.at_hand(&component, claim)?.map_or(Reply::Open(component, claim), Reply::Known))
    }

    fn mobility(&self, component: &R::Position) -> usize {
        Player::BOTH.iter().map(|&player| count_moves(self.rules.moves(component, player))).sum()
    }

    fn at_hand(&mut self, component: &R::Position, claim: Claim) -> Result<Option<bool>> {
        match self.table.recall(self.worker, component, claim)? {
            None => claim.within(self.worker, self.rules.bounds(component)),
            known => Ok(known),
        }
    }

    /// As [`Search::test`], for a representative.
    fn settle(&mut self, component: &R::Position, claim: Claim, insist: bool) -> Result<Option<bool>> {
        let mark = self.crew.in_company.then(|| hash_of(&(component, claim)));
        if mark.is_some_and(|mark| !self.table.marks.claim(mark)) && !insist {
            return Ok(None);
        }
        let holds = self.descend(|search| search.by_any_means(component, claim));
        mark.inspect(|&mark| self.table.marks.release(mark));
        holds.map(Some)
    }

    fn by_any_means(&mut self, component: &R::Position, claim: Claim) -> Result<bool> {
        let value = match self.table.facts.update(component, |facts| facts.count_search()) {
            0 => self.without_moves(component)?,
            PATIENCE.. => Some(self.by_gift_horses(component)?),
            _ => None,
        };
        if let Some(value) = value {
            self.record(component, value)?;
            return claim.holds_of(self.worker, value);
        }
        self.crew.count(self.worker)?;
        let start = self.questions.len();
        let holds = !self.is_refuted(component, claim, start)?;
        self.questions.truncate(start);
        self.table.facts.update(component, |facts| facts.learn(self.worker, claim, holds))?;
        Ok(holds)
    }

    /// Whether the opponent has a good move, in the component or in the value. The questions from `start` on are
    /// those that these moves raise.
    fn is_refuted(&mut self, component: &R::Position, claim: Claim, start: usize) -> Result<bool> {
        let counter = Claim { player: claim.player.opponent(), ..claim };
        for position in self.rules.distinct_moves(component, counter.player) {
            self.worker.tick()?;
            let promise = self.rules.lead(&position, counter.player);
            match self.pose(position, counter)? {
                Reply::Known(true) => return Ok(true),
                Reply::Known(false) => {}
                Reply::Open(component, claim) => self.questions.push(Question { component, claim, promise }),
            }
        }
        for value in self.worker.options(claim.value, claim.player)? {
            let claim = Claim { value, ..counter };
            match self.at_hand(component, claim)? {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => self.questions.push(Question { component: component.clone(), claim, promise: LATE }),
            }
        }
        // Most refutations are by the first move, so nobody goes on to the rest before it has failed.
        let mut is_first = true;
        while let Some(best) = (start..self.questions.len()).max_by_key(|&i| self.questions[i].promise) {
            let question = self.questions.swap_remove(best);
            let known = match is_first {
                true => None,
                false => self.table.recall(self.worker, &question.component, question.claim)?,
            };
            let insist = std::mem::take(&mut is_first) || question.promise == PUT_OFF;
            match if known.is_some() {
                known
            } else {
                self.settle(&question.component, question.claim, insist)?
            } {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => self.questions.push(Question { promise: PUT_OFF, ..question }),
            }
            if self.crew.in_company
                && let Some(holds) = self.table.recall(self.worker, component, claim)?
            {
                return Ok(!holds);
            }
        }
        Ok(false)
    }
}

/// The promise of a move in the value, and that of a question on which another thread is at work.
const LATE: i32 = i32::MIN + 1;
const PUT_OFF: i32 = i32::MIN;
