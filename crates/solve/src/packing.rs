//! Positions as machine words.

use dashu_int::UBig;

/// A type whose values may fit a fixed number of words.
pub trait Pack: Sized {
    /// That number, or 0 if there is none. Then the methods are never called.
    const WORDS: usize;
    /// Writes the first so many `words`.
    fn pack(&self, words: &mut [u64]);
    /// The inverse.
    fn unpack(words: &[u64]) -> Self;
}

impl Pack for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn pack(&self, words: &mut [u64]) {
        words[0] = *self;
    }

    #[inline(always)]
    fn unpack(words: &[u64]) -> u64 {
        words[0]
    }
}

impl Pack for u128 {
    const WORDS: usize = 2;

    #[inline(always)]
    fn pack(&self, words: &mut [u64]) {
        (words[0], words[1]) = (*self as u64, (*self >> 64) as u64);
    }

    #[inline(always)]
    fn unpack(words: &[u64]) -> u128 {
        u128::from(words[0]) | u128::from(words[1]) << 64
    }
}

/// Implements [`Pack`] for a type whose values have no fixed size.
#[macro_export]
macro_rules! never_packed {
    ($unbounded:ty) => {
        impl $crate::Pack for $unbounded {
            const WORDS: usize = 0;

            fn pack(&self, _: &mut [u64]) {
                unreachable!("it has no fixed size")
            }

            fn unpack(_: &[u64]) -> Self {
                unreachable!("it has no fixed size")
            }
        }
    };
}

never_packed!(UBig);

/// The type of key that stands for a position of type `P`.
pub enum Packing<P> {
    /// The position itself.
    None,
    /// [`Shared`](crate::Shared).
    Shared,
    /// [`Words`](crate::Words): so many of them, with the functions that write and read them.
    Words(usize, fn(&P, &mut [u64]), fn(&[u64]) -> P),
}

impl<P: Pack> Packing<P> {
    /// Words where at most four hold a position, and a pointer where no fixed number does.
    pub const BY_SIZE: Packing<P> = match P::WORDS {
        0 => Packing::Shared,
        1..=4 => Packing::Words(P::WORDS.next_power_of_two(), P::pack, P::unpack),
        _ => Packing::None,
    };
}
