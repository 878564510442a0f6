//! Who wins a form, found without its value where that is possible.

use std::cmp::Ordering;
use std::sync::Arc;

use hashbrown::HashMap;

use super::{Form, FormId, Kind, Repr};
use crate::{Outcome, Player, Recursive, Result, Worker};

impl Outcome {
    /// The outcome, from whether each player wins when moving first.
    pub fn of_first_moves(left_wins: bool, right_wins: bool) -> Outcome {
        match (left_wins, right_wins) {
            (true, true) => Outcome::Next,
            (true, false) => Outcome::Left,
            (false, true) => Outcome::Right,
            (false, false) => Outcome::Previous,
        }
    }

    /// Whether `player` wins when moving first.
    pub fn wins_moving_first(self, player: Player) -> bool {
        self == Outcome::Next || self == if player == Player::Left { Outcome::Left } else { Outcome::Right }
    }

    /// How a game with this outcome compares with 0, where `None` is confused.
    pub fn sign(self) -> Option<Ordering> {
        match self {
            Outcome::Left => Some(Ordering::Greater),
            Outcome::Right => Some(Ordering::Less),
            Outcome::Previous => Some(Ordering::Equal),
            Outcome::Next => None,
        }
    }

    /// The outcome of the negative.
    #[must_use]
    pub fn negative(self) -> Outcome {
        match self {
            Outcome::Left => Outcome::Right,
            Outcome::Right => Outcome::Left,
            fair => fair,
        }
    }

    /// The outcome of a sum, in the cases where those of its parts settle it.
    fn plus(self, other: Outcome) -> Option<Outcome> {
        match (self, other) {
            (Outcome::Previous, outcome) | (outcome, Outcome::Previous) => Some(outcome),
            _ => (self == other && self != Outcome::Next).then_some(self),
        }
    }
}

impl Form {
    /// Who wins. The value is found only if the outcomes that positions offer do not settle it.
    pub fn outcome(&self, worker: &mut Worker<'_>) -> Result<Outcome> {
        match self.evident_outcome(worker)? {
            Some(outcome) => Ok(outcome),
            None => self.value(worker).and_then(|g| worker.outcome(g)),
        }
    }

    /// The outcome, if it follows from known values and from what positions say of themselves.
    pub fn evident_outcome(&self, worker: &mut Worker<'_>) -> Result<Option<Outcome>> {
        self.outcome_of_parts(worker, &mut HashMap::new())
    }

    fn outcome_of_parts(&self, worker: &mut Worker<'_>, shared: &mut Shared) -> Result<Option<Outcome>> {
        let written = match (&self.0, self.known_value()) {
            (Repr::Written(written), None) => written,
            _ => return self.value(worker).and_then(|g| worker.outcome(g)).map(Some),
        };
        if let Some(&outcome) = shared.get(&Arc::as_ptr(written)) {
            return Ok(Some(outcome));
        }
        let outcome = worker.descend(|worker| match &written.kind {
            Kind::Position(position) => position.outcome(worker),
            Kind::Negative(g) => Ok(g.outcome_of_parts(worker, shared)?.map(Outcome::negative)),
            Kind::Multiple(_, g) => Ok(g.outcome_of_parts(worker, shared)?.and_then(|one| one.plus(one))),
            Kind::Sum(..) => self.outcome_of_sum(worker, shared),
            Kind::Options(_) | Kind::Ordinal { .. } => Ok(None),
        })?;
        if let Some(outcome) = outcome.filter(|_| Arc::strong_count(written) > 1) {
            shared.insert(Arc::as_ptr(written), outcome);
        }
        Ok(outcome)
    }

    /// A long sum leans to the left, and is walked without recursion.
    fn outcome_of_sum(&self, worker: &mut Worker<'_>, shared: &mut Shared) -> Result<Option<Outcome>> {
        let (mut rest, mut total) = (Some(self), Outcome::Previous);
        while let Some(form) = rest {
            worker.tick()?;
            let term;
            (rest, term) = match (form.known_value(), form.kind()) {
                (None, Some(Kind::Sum(earlier, last))) => (Some(earlier), last),
                _ => (None, form),
            };
            match term.outcome_of_parts(worker, shared)?.and_then(|term| total.plus(term)) {
                Some(outcome) => total = outcome,
                None => return Ok(None),
            }
        }
        Ok(Some(total))
    }
}

/// The outcomes of the parts that may be met again.
type Shared = HashMap<FormId, Outcome>;
