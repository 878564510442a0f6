//! A set of cells in one machine word.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use dayzero_solve::Pack;

use super::Grid;
use super::one_word::OneWord;

/// An unsigned integer used as a set of bits.
pub(crate) trait Word:
    Copy
    + Pack
    + Debug
    + Hash
    + Ord
    + Send
    + Sync
    + From<u8>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    const BITS: u32;
    /// The low bits of `mask`.
    fn truncate(mask: u128) -> Self;
    fn trailing_zeros(self) -> u32;
    fn leading_zeros(self) -> u32;
    fn count_ones(self) -> u32;
    fn wrapping_add(self, other: Self) -> Self;
    fn swap_bytes(self) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;

            #[inline(always)]
            fn truncate(mask: u128) -> Self {
                mask as Self
            }

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn leading_zeros(self) -> u32 {
                self.leading_zeros()
            }

            #[inline(always)]
            fn count_ones(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn swap_bytes(self) -> Self {
                self.swap_bytes()
            }
        }
    )*};
}

words!(u64, u128);

/// Cells of a board with `ROWS` rows, a power of two, and as many columns as fit. The cell in row r and
/// column c is bit `c * ROWS + r`, so each symmetry permutes or flips binary digits of the index and
/// takes a few masked shifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Bitboard<W, const ROWS: u32>(W);

/// The bits whose index has none of the binary digits of `digits`.
pub(super) const fn without(digits: u32) -> u128 {
    let (mut mask, mut index) = (0, 0);
    while index < 128 {
        mask |= ((index & digits == 0) as u128) << index;
        index += 1;
    }
    mask
}

/// The bits whose index lacks digit k, for each k.
pub(super) const LACKING: [u128; 7] =
    [without(1), without(2), without(4), without(8), without(16), without(32), without(64)];

impl<W: Word, const ROWS: u32> Bitboard<W, ROWS> {
    pub const COLUMNS: u32 = W::BITS / ROWS;
    const TOP_ROW: u128 = without(ROWS - 1);
    const ROW_DIGITS: u32 = ROWS.ilog2();

    /// The cells of `grid`, if it fits.
    #[inline]
    pub fn from_grid(grid: &Grid) -> Option<Self> {
        match OneWord::of(grid).filter(|_| ROWS == 8).and_then(OneWord::in_bytes) {
            Some(rows) => Some(Bitboard(W::truncate(transposed(rows, 3).into()))),
            None => Self::from_cells(grid),
        }
    }

    pub(super) fn from_cells(grid: &Grid) -> Option<Self> {
        let fits = grid.rows() <= ROWS as usize && grid.columns() <= Self::COLUMNS as usize;
        let bit = |(row, column): (usize, usize)| W::from(1) << (column as u32 * ROWS + row as u32);
        fits.then(|| Bitboard(grid.cells().map(bit).fold(W::from(0), W::bitor)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == W::from(0)
    }

    #[inline(always)]
    pub fn len(self) -> i32 {
        self.0.count_ones() as i32
    }

    /// The whole of the middle column or two of a cornered set.
    #[inline(always)]
    pub fn middle_columns(self) -> Self {
        let last = (W::BITS - 1).saturating_sub(self.0.leading_zeros()) / ROWS;
        let column = |index: u32| W::truncate((1 << ROWS) - 1) << (index * ROWS);
        Bitboard(column(last / 2) | column(last.div_ceil(2)))
    }

    /// Every second column, or every second row.
    #[inline(always)]
    pub fn alternate_lines(columns: bool) -> Self {
        Bitboard(W::truncate(LACKING[if columns { Self::ROW_DIGITS as usize } else { 0 }]))
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Bitboard(self.0 & !other.0)
    }

    /// Every cell moved one row up; the top row is lost.
    #[inline(always)]
    pub fn up(self) -> Self {
        Bitboard((self.0 & W::truncate(!Self::TOP_ROW)) >> 1)
    }

    #[inline(always)]
    pub fn down(self) -> Self {
        Bitboard(self.0 << 1 & W::truncate(!Self::TOP_ROW))
    }

    #[inline(always)]
    pub fn left(self) -> Self {
        Bitboard(self.0 >> ROWS)
    }

    #[inline(always)]
    pub fn right(self) -> Self {
        Bitboard(self.0 << ROWS)
    }

    /// The cells that share an edge with one of these.
    #[inline(always)]
    pub fn neighbours(self) -> Self {
        self.up() | self.down() | self.left() | self.right()
    }

    /// The first cell alone. There must be one.
    #[inline(always)]
    fn first(self) -> Self {
        Bitboard(self.0 & !(self.0 - W::from(1)))
    }

    /// Each cell alone.
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = Self> {
        self.parts(Self::first)
    }

    /// The connected regions.
    #[inline(always)]
    pub fn regions(self) -> impl Iterator<Item = Self> {
        self.parts(|rest| {
            let mut region = rest.first();
            loop {
                let grown = region | region.neighbours() & rest;
                if grown == region || grown == rest {
                    return grown;
                }
                region = grown;
            }
        })
    }

    #[inline(always)]
    fn parts(mut self, next: impl Fn(Self) -> Self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let part = (!self.is_empty()).then(|| next(self))?;
            self = self.without(part);
            Some(part)
        })
    }

    /// The cells, of which there must be some, moved to touch the top and left edges.
    #[inline(always)]
    pub fn cornered(self) -> Self {
        let mut rows = self.0;
        for digit in (Self::ROW_DIGITS..W::BITS.ilog2()).rev() {
            rows = rows | rows >> (1 << digit);
        }
        Bitboard(self.0 >> (self.0.trailing_zeros() / ROWS * ROWS + rows.trailing_zeros()))
    }

    /// Flips the given binary digits of every cell's index.
    #[inline(always)]
    fn flip_digits(mut bits: W, digits: std::ops::Range<u32>) -> W {
        for digit in digits {
            let mask = W::truncate(LACKING[digit as usize]);
            bits = (bits & mask) << (1 << digit) | bits >> (1 << digit) & mask;
        }
        bits
    }

    /// A cornered set's four images under the reflections that keep rows as rows, each cornered.
    #[inline(always)]
    pub fn reflections(self) -> [Self; 4] {
        let upside_down = Bitboard::<W, ROWS>(Self::flip_digits(self.0, 0..Self::ROW_DIGITS)).cornered().0;
        let mirror = |bits: W| {
            // Swapping the bytes flips all the digits from the third up.
            let mirrored = Self::flip_digits(bits, Self::ROW_DIGITS..3).swap_bytes();
            mirrored >> (mirrored.trailing_zeros() / ROWS * ROWS)
        };
        [self.0, upside_down, mirror(self.0), mirror(upside_down)].map(Bitboard)
    }

    /// Rows and columns exchanged, if the cells lie in the first `ROWS` columns.
    #[inline(always)]
    pub fn transposed(self) -> Option<Self> {
        if ROWS < Self::COLUMNS && self.0 >> (ROWS * ROWS % W::BITS) != W::from(0) {
            return None;
        }
        Some(Bitboard(transposed(self.0, Self::ROW_DIGITS)))
    }
}

/// Exchanges each binary digit of the row with the same digit of the column, on a board of at most 8 rows.
#[inline(always)]
pub(super) fn transposed<W: Word>(mut bits: W, row_digits: u32) -> W {
    for digit in 0..3 {
        if digit < row_digits {
            let mask = W::truncate(!LACKING[digit as usize] & LACKING[(digit + row_digits) as usize]);
            let distance = ((1 << row_digits) - 1) << digit;
            let differing = (bits >> distance ^ bits) & mask;
            bits = bits ^ differing ^ differing << distance;
        }
    }
    bits
}

impl<W: Word, const ROWS: u32> BitAnd for Bitboard<W, ROWS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Bitboard(self.0 & other.0)
    }
}

impl<W: Word, const ROWS: u32> BitOr for Bitboard<W, ROWS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Bitboard(self.0 | other.0)
    }
}

impl<W: Word, const ROWS: u32> Pack for Bitboard<W, ROWS> {
    const WORDS: usize = W::WORDS;

    #[inline(always)]
    fn pack(&self, words: &mut [u64]) {
        self.0.pack(words);
    }

    #[inline(always)]
    fn unpack(words: &[u64]) -> Self {
        Bitboard(W::unpack(words))
    }
}
