//! Boards of any size.

use super::{Board, Direction, Grid, Layout, Links, Set};

impl Grid {
    fn combined(&self, other: &Grid, combine: impl Fn(u64, u64) -> u64) -> Grid {
        let mut result = self.clone();
        result.words.iter_mut().zip(&other.words).for_each(|(word, &other)| *word = combine(*word, other));
        result
    }

    /// Every cell moved `distance` places on in reading order. What leaves the board is lost.
    fn shifted(&self, distance: isize) -> Grid {
        let (words, bits) = ((-distance).div_euclid(64), (-distance).rem_euclid(64));
        let source = &self.words[..];
        let word = |i: isize| u128::from(source.get(i as usize).copied().unwrap_or(0));
        let mut result = self.clone();
        for (shifted, i) in result.words.iter_mut().zip(words..) {
            *shifted = ((word(i + 1) << 64 | word(i)) >> bits) as u64;
        }
        let spare = source.len() * 64 - self.rows() * self.columns();
        if let Some(last) = result.words.last_mut() {
            *last &= u64::MAX >> spare;
        }
        result
    }

    fn without_column(mut self, column: usize) -> Grid {
        if self.columns() > 0 {
            (0..self.rows()).for_each(|row| self.remove((row, column)));
        }
        self
    }
}

dayzero_solve::never_packed!(Grid);

impl Set for Grid {
    fn and(&self, other: &Grid) -> Grid {
        self.combined(other, |a, b| a & b)
    }

    fn or(&self, other: &Grid) -> Grid {
        self.combined(other, |a, b| a | b)
    }

    fn without(&self, other: &Grid) -> Grid {
        self.combined(other, |a, b| a & !b)
    }

    fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn lowest(&self) -> Grid {
        Grid::of(self.rows(), self.columns(), self.cells().next())
    }
}

/// The layout in which a set of cells is a [`Grid`], and so knows the size of its board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Wide;

impl Layout for Wide {
    type Cells = Grid;
    const IS_WIDE: bool = true;

    fn step(self, cells: &Grid, direction: Direction) -> Grid {
        let columns = cells.columns();
        match direction {
            Direction::North => cells.shifted(-(columns as isize)),
            Direction::South => cells.shifted(columns as isize),
            Direction::West => cells.shifted(-1).without_column(columns.saturating_sub(1)),
            Direction::East => cells.shifted(1).without_column(0),
        }
    }

    fn first_region(self, cells: &Grid, Links { south, east }: &Links<Grid>) -> Grid {
        let mut region = cells.lowest();
        let mut pending: Vec<_> = region.cells().collect();
        while let Some(here @ (row, column)) = pending.pop() {
            let (above, before) = ((row.wrapping_sub(1), column), (row, column.wrapping_sub(1)));
            for (next, is_linked) in [
                (above, south.contains(above)),
                (before, east.contains(before)),
                ((row + 1, column), south.contains(here)),
                ((row, column + 1), east.contains(here)),
            ] {
                if is_linked && !region.contains(next) {
                    region.insert(next);
                    pending.push(next);
                }
            }
        }
        region
    }

    fn cornered(self, board: Board<Grid>) -> Board<Grid> {
        let (mut top, mut left, mut bottom, mut right) = (usize::MAX, usize::MAX, 0, 0);
        for (row, column) in board.open().cells() {
            (top, left, bottom, right) = (top.min(row), left.min(column), row, right.max(column));
        }
        board.map(|grid| {
            let cells = grid.cells().map(|(row, column)| (row - top, column - left));
            Grid::of(bottom - top + 1, right - left + 1, cells)
        })
    }

    fn extent(self, cells: &Grid) -> (usize, usize) {
        (cells.rows(), cells.columns())
    }

    fn reflections(self, cells: &Grid, _extent: (usize, usize)) -> [Grid; 4] {
        cells.reflections()
    }

    fn transposed(self, cells: &Grid) -> Grid {
        cells.transposed()
    }

    fn to_grid(self, cells: &Grid, _extent: (usize, usize)) -> Grid {
        cells.clone()
    }
}
