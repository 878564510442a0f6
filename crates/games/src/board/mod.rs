//! Rectangular boards.
//!
//! A game of placing tiles needs only a set of cells: a [`Grid`] of any size, or a [`Bitboard`]. A game with
//! pieces states its [`Rules`] once, for a [`Board`] in any [`Layout`].

mod bitboard;
mod games;
mod grid;
mod layout;
mod names;
mod one_word;
mod packed;
mod pasted;
mod pieces;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod wide;

pub(crate) use bitboard::{Bitboard, Word};
pub use games::BoardGame;
pub use grid::Grid;
pub(crate) use layout::{Cells, Direction, Layout, Links};
pub use names::diagram;
pub(crate) use names::{cell_name, picture};
pub use pasted::note_on_spaces;
pub(crate) use pasted::{Alphabet, plain, ruled_strip};
pub(crate) use pieces::Board;
pub(crate) use rules::{Rules, Sides};
pub(crate) use text::read_rows;
pub(crate) use wide::Wide;
