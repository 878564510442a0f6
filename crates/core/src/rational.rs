//! Exact numbers of any size, and their place in the number tree.

use std::ops::Bound;

use dashu_base::{BitTest, PowerOfTwo, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::{Error, Player, Result, Value, Worker};

/// The most binary digits that a numerator or denominator may have: five million decimal ones.
pub const MAX_BITS: usize = 1 << 24;

/// Refuses a number of more than [`MAX_BITS`] bits.
pub fn check_bits(bits: usize) -> Result<()> {
    if bits > MAX_BITS { Err(Error::too_large("a number", MAX_BITS as u64, "binary digits")) } else { Ok(()) }
}

/// The binary digits of the longer of numerator and denominator.
pub fn bits(x: &RBig) -> usize {
    x.numerator().bit_len().max(x.denominator().bit_len())
}

/// Whether the denominator is a power of two: exactly these numbers are short games.
pub fn is_dyadic(x: &RBig) -> bool {
    x.denominator().is_power_of_two()
}

/// The earliest born number between the bounds, or `None` if there is no dyadic one.
pub fn simplest(low: Bound<&RBig>, high: Bound<&RBig>) -> Option<RBig> {
    use Bound::{Excluded, Included, Unbounded};
    let mut places = 0;
    if let (Included(a) | Excluded(a), Included(b) | Excluded(b)) = (low, high) {
        if a >= b {
            let is_point = a == b && matches!((low, high), (Included(_), Included(_)));
            return (is_point && is_dyadic(a)).then(|| a.clone());
        }
        // The gap is wider than 2^-places, so it holds a multiple of that.
        places = a.denominator().bit_len() + b.denominator().bit_len();
    }
    let scaled = |x: &RBig| x * (IBig::ONE << places);
    let first = match low {
        Included(a) => Some(scaled(a).ceil()),
        Excluded(a) => Some(scaled(a).floor() + 1),
        Unbounded => None,
    };
    let last = match high {
        Included(b) => Some(scaled(b).floor()),
        Excluded(b) => Some(scaled(b).ceil() - 1),
        Unbounded => None,
    };
    let numerator = match (first, last) {
        (Some(first), last) if first > IBig::ZERO => simplest_positive(first, last, places),
        (first, Some(last)) if last < IBig::ZERO => -simplest_positive(-last, first.map(|x| -x), places),
        _ => IBig::ZERO,
    };
    Some(RBig::from_parts(numerator, UBig::ONE << places))
}

/// The simplest of `first..=last`, all positive and in units of 2^-places.
fn simplest_positive(first: IBig, last: Option<IBig>, places: usize) -> IBig {
    let below = first - IBig::ONE;
    let integer = ((&below >> places) + IBig::ONE) << places;
    match last {
        Some(last) if last < integer => {
            let digit = (below ^ &last).bit_len() - 1;
            last >> digit << digit
        }
        _ => integer,
    }
}

/// The day on which a dyadic number is born: the length of its sign expansion.
pub fn birthday(x: &RBig) -> UBig {
    let whole = x.trunc().unsigned_abs();
    if x.is_int() { whole } else { whole + x.denominator().bit_len() }
}

/// `player`'s option in the canonical form of a dyadic number.
pub fn option(x: &RBig, player: Player) -> Option<RBig> {
    let step = RBig::from_parts(
        if player == Player::Left { IBig::NEG_ONE } else { IBig::ONE },
        x.denominator().clone(),
    );
    // An integer can only move towards 0.
    let moves = !x.is_int() || (!x.is_zero() && x.sign() != step.sign());
    moves.then(|| x + step)
}

impl Worker<'_> {
    /// The number `x` as a game, or an error if it is not dyadic.
    pub fn number(&self, x: &RBig) -> Result<Value> {
        if !is_dyadic(x) {
            let name = if bits(x) < 200 { x.to_string() } else { "this fraction".into() };
            return Err(Error::domain(format!(
                "{name} is not a short game: its denominator is not a power of 2"
            )));
        }
        check_bits(bits(x))?;
        Ok(self.store.num(x).value())
    }

    /// The number that `g` equals, if any.
    pub fn as_number(&self, g: Value) -> Option<RBig> {
        g.is_number().then(|| self.store.rational(g.number()))
    }

    /// The value of an integer.
    #[inline]
    pub fn integer(&self, n: i64) -> Result<Value> {
        Value::small_integer(n).map_or_else(|| self.number(&n.into()), Ok)
    }

    /// The integer that `g` equals, if any.
    pub fn as_integer(&self, g: Value) -> Option<IBig> {
        self.as_number(g).filter(RBig::is_int).map(|n| n.into_parts().0)
    }
}
