//! Games in which the number of moves before a number is reached has a fixed parity.

use std::ops::Not;

use dashu_base::BitTest;

use crate::num::Num;
use crate::value::Shape;
use crate::{Memo, Player, Recursive, Result, Value, Worker};

/// Even or odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    /// Like 0.
    Even,
    /// Like ∗.
    Odd,
}

impl Not for Parity {
    type Output = Parity;

    fn not(self) -> Parity {
        if self == Parity::Even { Parity::Odd } else { Parity::Even }
    }
}

/// What a number at the end of play counts for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Score {
    Counted,
    Ignored,
}

/// By shape, whose left stop 0 is even either way.
#[derive(Default)]
struct Parities(Memo<Shape, Option<Parity>>);

impl Worker<'_> {
    /// The parity of `g`, as in Go. An integer has its own, and another number has none. Any other game
    /// is even if all its canonical options are odd, and odd if all are even.
    pub fn parity(&mut self, g: Value) -> Result<Option<Parity>> {
        self.parity_by(Score::Counted, g)
    }

    /// The temper of `g`. A number is even-tempered. Any other game is even-tempered if all its
    /// canonical options are odd-tempered, and odd-tempered if all are even-tempered.
    pub fn temper(&mut self, g: Value) -> Result<Option<Parity>> {
        self.parity_by(Score::Ignored, g)
    }

    fn parity_by(&mut self, score: Score, g: Value) -> Result<Option<Parity>> {
        let known = self.store.cache_for::<Score, Parities>(&score);
        self.parity_within(score, g, &known)
    }

    fn parity_within(&mut self, score: Score, g: Value, known: &Parities) -> Result<Option<Parity>> {
        let x = self.store.rational(if score == Score::Counted { g.number() } else { Num::ZERO });
        if !x.is_int() {
            return Ok(None);
        }
        let parity = self.shape_parity(score, g.shape(), known)?;
        Ok(if x.numerator().bit(0) { parity.map(Parity::not) } else { parity })
    }

    fn shape_parity(&mut self, score: Score, shape: Shape, known: &Parities) -> Result<Option<Parity>> {
        let Some(node) = self.store.node(shape) else {
            // All other ups and stars have a follower with both 0 and ∗ as options.
            return Ok(match shape.value() {
                Value::ZERO => Some(Parity::Even),
                Value::STAR => Some(Parity::Odd),
                _ => None,
            });
        };
        if let Some(parity) = known.0.get(&shape) {
            return Ok(parity);
        }
        let mut shared = None;
        for option in Player::BOTH.into_iter().flat_map(|player| node.options(player)) {
            let parity = self.descend(|worker| worker.parity_within(score, option, known))?;
            shared = parity.filter(|&parity| shared != Some(!parity));
            if shared.is_none() {
                break;
            }
        }
        let parity = shared.map(Parity::not);
        known.0.insert(&shape, parity);
        Ok(parity)
    }
}
