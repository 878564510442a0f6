//! Boards in a machine word.

use super::bitboard::{LACKING, without};
use super::{Board, Cells, Direction, Grid, Layout, Links, Word};

impl<W: Word> Cells for W {
    #[inline(always)]
    fn and(&self, other: &W) -> W {
        *self & *other
    }

    #[inline(always)]
    fn or(&self, other: &W) -> W {
        *self | *other
    }

    #[inline(always)]
    fn without(&self, other: &W) -> W {
        *self & !*other
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        *self == W::from(0)
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.count_ones() as usize
    }

    #[inline(always)]
    fn first(&self) -> W {
        *self & (!*self).wrapping_add(W::from(1))
    }
}

/// The layout of a [`Bitboard`](super::Bitboard), with 1, 2, 4 or 8 rows. Their number is not part of the
/// type, so that each search is compiled once for a word; the branches on it always go the same way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Packed<W> {
    /// How many binary digits of a cell's index give its row.
    row_digits: u32,
    below_top: W,
}

impl<W: Word> Packed<W> {
    /// The layout that suits a board, if any holds it. The squarest lets the most boards share a table.
    pub fn holding(rows: usize, columns: usize) -> Option<Self> {
        let fits = |&digits: &u32| rows <= 1 << digits && columns <= (W::BITS >> digits) as usize;
        let row_digits = [0, 3, 2, 1].into_iter().find(fits)?;
        Some(Packed { row_digits, below_top: W::truncate(!without((1 << row_digits) - 1)) })
    }

    pub fn pack(self, grid: &Grid) -> W {
        grid.cells().fold(W::from(0), |bits, cell| bits | self.bit(cell))
    }

    fn bit(self, (row, column): (usize, usize)) -> W {
        W::from(1) << ((column as u32) << self.row_digits | row as u32)
    }

    #[inline(always)]
    fn rows(self) -> u32 {
        1 << self.row_digits
    }

    /// All the columns laid over the first.
    #[inline(always)]
    fn occupied_rows(self, mut bits: W) -> W {
        for digit in (0..W::BITS.ilog2()).rev() {
            if digit >= 3 || digit >= self.row_digits {
                bits = bits | bits >> (1 << digit);
            }
        }
        bits & !(!W::from(0) << self.rows())
    }

    /// Flips those of the three lowest binary digits of every cell's index that give its row, or else its column.
    #[inline(always)]
    fn flip(self, mut bits: W, of_row: bool) -> W {
        for digit in 0..3 {
            if (digit < self.row_digits) == of_row {
                let mask = W::truncate(LACKING[digit as usize]);
                bits = (bits & mask) << (1 << digit) | bits >> (1 << digit) & mask;
            }
        }
        bits
    }
}

impl<W: Word> Layout for Packed<W> {
    type Cells = W;
    const IS_WIDE: bool = false;

    #[inline(always)]
    fn step(self, &cells: &W, direction: Direction) -> W {
        match direction {
            Direction::North => (cells & self.below_top) >> 1,
            Direction::South => cells << 1 & self.below_top,
            Direction::West => cells >> self.rows(),
            Direction::East => cells << self.rows(),
        }
    }

    #[inline(always)]
    fn first_region(self, &cells: &W, &Links { south, east }: &Links<W>) -> W {
        let mut region = cells.first();
        if self.row_digits == 0 {
            // A carry runs along the links.
            return east.wrapping_add(region) ^ east;
        }
        loop {
            region = south.wrapping_add(region & south) ^ south | region;
            let sideways = (region & east) << self.rows() | region >> self.rows() & east;
            let grown = region | sideways | region >> 1 & south;
            if grown == region || grown == cells {
                return grown;
            }
            region = grown;
        }
    }

    #[inline(always)]
    fn cornered(self, board: Board<W>) -> Board<W> {
        let open = board.open();
        let mut distance = open.trailing_zeros();
        if self.row_digits > 0 {
            distance = distance & !(self.rows() - 1) | self.occupied_rows(open).trailing_zeros();
        }
        board.map(|&bits| bits >> distance)
    }

    #[inline(always)]
    fn extent(self, &cells: &W) -> (usize, usize) {
        let last = |bits: W| W::BITS - 1 - (bits | W::from(1)).leading_zeros();
        let last_row = if self.row_digits == 0 { 0 } else { last(self.occupied_rows(cells)) };
        (last_row as usize + 1, (last(cells) >> self.row_digits) as usize + 1)
    }

    #[inline(always)]
    fn reflections(self, &cells: &W, (rows, columns): (usize, usize)) -> [W; 4] {
        // Swapping the bytes flips all the digits from the third up.
        let spare = W::BITS - ((columns as u32) << self.row_digits);
        let mirrored = self.flip(cells, false).swap_bytes() >> spare;
        if self.row_digits == 0 {
            return [cells, cells, mirrored, mirrored];
        }
        let upside_down = self.flip(cells, true) >> (self.rows() - rows as u32);
        [cells, upside_down, mirrored, self.flip(upside_down, false).swap_bytes() >> spare]
    }

    #[inline(always)]
    fn transposed(self, &cells: &W) -> W {
        super::bitboard::transposed(cells, self.row_digits)
    }

    fn to_grid(self, cells: &W, (rows, columns): (usize, usize)) -> Grid {
        let all = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        Grid::of(rows, columns, all.filter(|&cell| cells.meets(&self.bit(cell))))
    }

    #[inline(always)]
    fn with_runs_shortened(self, mut board: Board<W>) -> Board<W> {
        if self.row_digits > 0 {
            return board;
        }
        loop {
            let [left, right] = dayzero_core::Player::BOTH.map(|player| board.pieces(player));
            let repeated = left & left >> 1 | right & right >> 1;
            if repeated.is_empty() {
                return board;
            }
            let before = repeated.first() - W::from(1);
            board = board.map(|&bits| bits & before | bits >> 1 & !before);
        }
    }
}
