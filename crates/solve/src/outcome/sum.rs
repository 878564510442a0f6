//! A sum as the search holds it: a few large parts. All the rest is one value, with which they are compared.

use std::hash::{Hash, Hasher};

use dayzero_core::{Player, Result, Value, Worker};
use smallvec::SmallVec;

use crate::comparison::Claim;
use crate::key::AnyKey;

/// What is known of a part without a search.
#[derive(Clone, Copy)]
pub(super) enum PartBounds {
    Unknown,
    /// It lies between these integers.
    Between(i32, i32),
    /// Its mean is 0, and this is its temperature.
    MeanZero(Value),
}

/// A game that the search can move in.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Term {
    /// Under the ruleset of this number.
    Position(u32, AnyKey),
    /// One that is too large to add to the others.
    Value(Value),
}

#[derive(Clone)]
pub(super) struct Part {
    pub term: Term,
    /// The hash of the term.
    pub digest: u64,
    pub is_negated: bool,
    /// Of the term, without its sign.
    pub bounds: PartBounds,
}

impl Part {
    pub fn has_term_of(&self, other: &Part) -> bool {
        self.digest == other.digest && self.term == other.term
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Part) -> bool {
        self.is_negated == other.is_negated && self.has_term_of(other)
    }
}

impl Eq for Part {}

impl Hash for Part {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest ^ u64::from(self.is_negated));
    }
}

/// The parts, in order of their digests.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Sum(pub SmallVec<[Part; 1]>);

impl Sum {
    /// Adds a part. If it `is_invertible`, it cancels its own negative.
    pub fn insert(&mut self, part: Part, is_invertible: bool) {
        let place = self.0.partition_point(|other| other.digest < part.digest);
        match self.0.get(place) {
            Some(other)
                if other.is_negated != part.is_negated && other.has_term_of(&part) && is_invertible =>
            {
                self.0.remove(place);
            }
            _ => self.0.insert(place, part),
        }
    }

    /// Negates the sum and the claim if the first part is subtracted, so that a sum and its negative share facts.
    pub fn normalise(&mut self, worker: &mut Worker<'_>, claim: Claim) -> Result<Claim> {
        if self.0.first().is_none_or(|first| !first.is_negated) {
            return Ok(claim);
        }
        self.0.iter_mut().for_each(|part| part.is_negated ^= true);
        claim.negated(worker)
    }

    /// Whether `claim` holds, if values, bounds or thermographs tell.
    pub fn evident(&self, worker: &mut Worker<'_>, claim: Claim) -> Result<Option<bool>> {
        match self.0[..] {
            [] => return claim.holds_of(worker, Value::ZERO).map(Some),
            [Part { term: Term::Value(g), is_negated, .. }] => {
                let g = if is_negated { worker.negate(g)? } else { g };
                return claim.holds_of(worker, g).map(Some);
            }
            _ => {}
        }
        // The claim holds if the opponent loses the difference moving first. Let that player be Left.
        let is_reversed = claim.player == Player::Left;
        let (mut low, mut high, mut hottest) = (0i64, 0i64, None);
        for part in &self.0 {
            match part.bounds {
                PartBounds::Unknown => return Ok(None),
                PartBounds::Between(a, b) if part.is_negated == is_reversed => {
                    (low, high) = (low + i64::from(a), high + i64::from(b));
                }
                PartBounds::Between(a, b) => (low, high) = (low - i64::from(b), high - i64::from(a)),
                PartBounds::MeanZero(t) => {
                    hottest = Some(hottest.map_or(Ok(t), |other| larger(worker, t, other))?)
                }
            }
        }
        let rest = if is_reversed { claim.value } else { worker.negate(claim.value)? };
        Ok(left_wins(worker, (low, high), hottest, rest)?.map(|wins| !wins))
    }
}

/// Whether Left wins moving first, if that is evident, in a sum of three: a game between two integers, some games of
/// mean 0 with this `hottest` temperature, and the `rest`.
fn left_wins(
    worker: &mut Worker<'_>,
    (low, high): (i64, i64),
    hottest: Option<Value>,
    rest: Value,
) -> Result<Option<bool>> {
    let (Some(minus_low), Some(minus_high)) = (Value::small_integer(-low), Value::small_integer(-high))
    else {
        return Ok(None);
    };
    let Some(hottest) = hottest else {
        let wins = !worker.le(rest, minus_low)?;
        return Ok((wins || worker.le(rest, minus_high)?).then_some(wins));
    };
    // An infinitesimal moves no stop. Otherwise the left stop of a sum is at least its mean, and exceeds
    // it by at most the largest temperature of a part.
    let (least, most) = if hottest == Value::ZERO || rest.is_number() {
        let stop = worker.stop(rest, Player::Left);
        (stop, worker.add(stop, hottest)?)
    } else {
        let (mean, temperature) = (worker.mean(rest)?, worker.temperature(rest)?);
        let hottest = larger(worker, hottest, temperature)?;
        (mean, worker.add(mean, hottest)?)
    };
    let wins = !worker.le(least, minus_low)?;
    Ok((wins || !worker.le(minus_high, most)?).then_some(wins))
}

fn larger(worker: &mut Worker<'_>, x: Value, y: Value) -> Result<Value> {
    Ok(if worker.le(x, y)? { y } else { x })
}
