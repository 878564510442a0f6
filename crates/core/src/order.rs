//! The partial order of games, and outcomes.

use std::cmp::Ordering;
use std::fmt;

use crate::comparisons::Question;
use crate::num::Num;
use crate::value::Shape;
use crate::{Player, Recursive, Result, Value, Worker};

/// Who wins under normal play, where a player who cannot move loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left wins, whoever starts.
    Left,
    /// Right wins, whoever starts.
    Right,
    /// The next player to move wins.
    Next,
    /// The previous player wins: whoever starts loses.
    Previous,
}

impl fmt::Display for Outcome {
    /// The usual letter: L, R, N or P.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Outcome::Left => "L",
            Outcome::Right => "R",
            Outcome::Next => "N",
            Outcome::Previous => "P",
        })
    }
}

impl Worker<'_> {
    /// Whether `g ≤ h`.
    #[inline(always)]
    pub fn le(&mut self, g: Value, h: Value) -> Result<bool> {
        self.comparisons.begin_comparison();
        self.le_within(g, h)
    }

    /// Whether `g` is at least as good as `h` for `player`.
    #[inline(always)]
    pub fn at_least(&mut self, player: Player, g: Value, h: Value) -> Result<bool> {
        let (low, high) = player.orient(h, g);
        self.le(low, high)
    }

    /// The order of `g` and `h`, or `None` if they are confused.
    pub fn compare(&mut self, g: Value, h: Value) -> Result<Option<Ordering>> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.le(g, h)? {
            Some(Ordering::Less)
        } else {
            self.le(h, g)?.then_some(Ordering::Greater)
        })
    }

    /// Who wins `g`.
    pub fn outcome(&mut self, g: Value) -> Result<Outcome> {
        Ok(match self.compare(g, Value::ZERO)? {
            Some(Ordering::Greater) => Outcome::Left,
            Some(Ordering::Less) => Outcome::Right,
            Some(Ordering::Equal) => Outcome::Previous,
            None => Outcome::Next,
        })
    }

    /// `g ≤ h`, as one step of a comparison. The stop signatures settle most.
    #[inline(always)]
    fn le_within(&mut self, g: Value, h: Value) -> Result<bool> {
        let store = self.store;
        if store.less(h.number(), g.number()) {
            return Ok(false);
        }
        let (s, t) = (g.shape(), h.shape());
        if s == t {
            return Ok(true);
        }
        match store.stop_signature(g).le(store, store.stop_signature(h)) {
            Some(answer) => Ok(answer),
            None => self.shape_le(s, store.minus(h.number(), g.number()), t),
        }
    }

    /// Whether `s ≤ d + t`, when the stops leave it open.
    fn shape_le(&mut self, s: Shape, d: Num, t: Shape) -> Result<bool> {
        if !s.is_node() && !t.is_node() {
            return Ok(self.store.up_star_less(s, t));
        }
        let question = Question::new(s, d, t);
        if let Some(answer) = self.comparisons.get(question) {
            return Ok(answer);
        }
        self.questions += 1;
        let (g, h) = (s.value(), Value::new(d, t));
        // G ≤ H unless some H^R ≤ G or some G^L ≥ H.
        let answer = self.descend(|worker| -> Result<bool> {
            Ok(worker.find_move(h, Player::Right, &[&[g]], |worker, hr| worker.le_within(hr, g))?.is_none()
                && worker
                    .find_move(g, Player::Left, &[&[h]], |worker, gl| worker.le_within(h, gl))?
                    .is_none())
        })?;
        if self.comparisons.insert(question, answer) {
            self.fit_comparisons()?;
        }
        Ok(answer)
    }

    #[cold]
    fn fit_comparisons(&mut self) -> Result<()> {
        if let Some(bytes) = self.comparisons.wanted_size(self.store.size()) {
            self.task().reserve(bytes)?;
            self.comparisons.grow();
        }
        Ok(())
    }
}
