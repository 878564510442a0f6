//! What a ruleset is played with: enough to list its positions, or to edit one by hand.

use std::sync::Arc;

use dayzero_core::{Form, Player, Square};
use dayzero_games::Grid;

/// The kind of position that a ruleset is called with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// A string with a letter for each cell, and `|` between rows.
    Grid,
    /// A string with a letter for each cell of one row.
    Strip,
    /// The sizes of heaps.
    Heaps,
    /// A graph, and then a string with a letter for each vertex.
    Graph,
    /// A string with a letter for each edge of a stalk, or a list of lettered edges.
    Hackenbush,
}

/// A letter of a position's string, and what it looks like.
pub type Letter = (char, Square);

pub(crate) const EMPTY: Letter = ('.', Square::Empty);
pub(crate) const BLOCKED: Letter = ('#', Square::Blocked);

pub(crate) const fn left(letter: char) -> Letter {
    (letter, Square::Piece(Some(Player::Left)))
}

pub(crate) const fn right(letter: char) -> Letter {
    (letter, Square::Piece(Some(Player::Right)))
}

pub(crate) const fn neutral(letter: char) -> Letter {
    (letter, Square::Piece(None))
}

type Parse = dyn Fn(&str) -> dayzero_core::Result<Form> + Send + Sync;

/// How a string becomes a position.
pub(crate) enum Reader {
    Text(Box<Parse>),
    /// By way of the empty cells of a board, which a family can give without spelling them.
    Cells(fn(Grid) -> Form),
}

impl Reader {
    pub fn read(&self, text: &str) -> dayzero_core::Result<Form> {
        match self {
            Reader::Text(parse) => parse(text),
            Reader::Cells(position) => Grid::parse(text).map(position),
        }
    }
}

/// What a ruleset is played with. It holds no values, so it belongs to no store.
#[derive(Clone)]
pub struct BoardSchema {
    /// Its kind of position.
    pub surface: Surface,
    /// Its letters. Families count through them in this order, so the order never changes.
    pub letters: Vec<Letter>,
    /// The position that a string spells, where a string alone is one. Lazy lists have no evaluator to call.
    pub(crate) read: Option<Arc<Reader>>,
}

impl BoardSchema {
    /// For a ruleset whose positions are strings, which `read` turns into forms.
    pub(crate) fn spelt(
        surface: Surface,
        letters: &[Letter],
        read: impl Fn(&str) -> dayzero_core::Result<Form> + Send + Sync + 'static,
    ) -> BoardSchema {
        BoardSchema { surface, letters: letters.to_vec(), read: Some(Arc::new(Reader::Text(Box::new(read)))) }
    }

    /// For a ruleset whose `position` is the set of empty cells of a board.
    pub(crate) fn cells(position: fn(Grid) -> Form) -> BoardSchema {
        let read = Some(Arc::new(Reader::Cells(position)));
        BoardSchema { surface: Surface::Grid, letters: vec![EMPTY, BLOCKED], read }
    }

    pub(crate) fn graph(letters: &[Letter]) -> BoardSchema {
        BoardSchema { surface: Surface::Graph, letters: letters.to_vec(), read: None }
    }

    pub(crate) fn heaps() -> BoardSchema {
        BoardSchema { surface: Surface::Heaps, letters: Vec::new(), read: None }
    }

    /// The position that `text` spells, if the ruleset is called with a string alone.
    pub fn position(&self, text: &str) -> Option<dayzero_core::Result<Form>> {
        self.read.as_ref().map(|reader| reader.read(text))
    }
}
