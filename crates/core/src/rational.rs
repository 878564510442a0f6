//! Exact numbers of any size, and their place in the number tree.

use std::ops::Bound;

use dashu_base::{BitTest, DivRemEuclid, PowerOfTwo, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::{RBig, Relaxed};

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

/// The exponent of the denominator of a dyadic number.
pub(crate) fn binary_places(x: &RBig) -> usize {
    x.denominator().bit_len() - 1
}

/// `numerator / 2^places`, in linear time. The library's own constructor finds a greatest common divisor,
/// which takes minutes on the largest numbers and cannot be interrupted.
#[allow(unsafe_code)]
pub(crate) fn dyadic(numerator: IBig, places: usize) -> RBig {
    let lowest_terms = Relaxed::from_parts(numerator, UBig::ONE << places);
    // SAFETY: both types are `repr(transparent)` over one struct. A `Relaxed` has no common factor of 2, and
    // this denominator has no other factor, so it is in lowest terms as an `RBig` must be.
    unsafe { std::mem::transmute::<Relaxed, RBig>(lowest_terms) }
}

/// The numerators of two dyadic numbers over a common denominator, and the exponent of that.
pub(crate) fn aligned(x: &RBig, y: &RBig) -> (IBig, IBig, usize) {
    let places = binary_places(x).max(binary_places(y));
    let numerator = |x: &RBig| x.numerator() << (places - binary_places(x));
    (numerator(x), numerator(y), places)
}

/// The floor of `x · 2^places`, and whether that is exact.
fn scaled(x: &RBig, places: usize) -> (IBig, bool) {
    if is_dyadic(x) && binary_places(x) <= places {
        return (x.numerator() << (places - binary_places(x)), true);
    }
    let (floor, rest) = (x.numerator() << places).div_rem_euclid(IBig::from(x.denominator().clone()));
    (floor, rest.is_zero())
}

/// The earliest born number between the bounds, or `None` if there is no dyadic one.
pub fn simplest(low: Bound<&RBig>, high: Bound<&RBig>) -> Option<RBig> {
    use Bound::{Excluded, Included, Unbounded};
    let digits = |bound: Bound<&RBig>| match bound {
        Included(x) | Excluded(x) => x.denominator().bit_len(),
        Unbounded => 0,
    };
    // Any gap between the bounds is wider than 2^-places, so it holds a multiple of that.
    let places = digits(low) + digits(high);
    let first = match low {
        Included(a) | Excluded(a) => {
            let (floor, is_exact) = scaled(a, places);
            Some(floor + u8::from(!is_exact || matches!(low, Excluded(_))))
        }
        Unbounded => None,
    };
    let last = match high {
        Included(b) | Excluded(b) => {
            let (floor, is_exact) = scaled(b, places);
            Some(floor - u8::from(is_exact && matches!(high, Excluded(_))))
        }
        Unbounded => None,
    };
    let numerator = match (first, last) {
        (Some(first), Some(last)) if first > last => return None,
        (Some(first), last) if first > IBig::ZERO => simplest_positive(first, last, places),
        (first, Some(last)) if last < IBig::ZERO => -simplest_positive(-last, first.map(|x| -x), places),
        _ => IBig::ZERO,
    };
    Some(dyadic(numerator, places))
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
    let whole = x.numerator().unsigned_abs() >> binary_places(x);
    if x.is_int() { whole } else { whole + x.denominator().bit_len() }
}

/// `player`'s option in the canonical form of a dyadic number.
pub fn option(x: &RBig, player: Player) -> Option<RBig> {
    let step = if player == Player::Left { IBig::NEG_ONE } else { IBig::ONE };
    // An integer can only move towards 0.
    let moves = !x.is_int() || (!x.is_zero() && x.sign() != step.sign());
    moves.then(|| dyadic(x.numerator() + step, binary_places(x)))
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
