//! The games with pieces, from text or from a size.

use dayzero_core::{Error, Form, Player, Result, Square};

use super::rules::WithLayout;
use super::text::read_rows;
use super::{Alphabet, Board, Grid, PieceRules, Sides, Wide};
use crate::amazons::Amazons;
use crate::clobber::Clobber;
use crate::fission::Fission;
use crate::konane::Konane;
use crate::nogo::NoGo;

/// A game played with pieces on a rectangular board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardGame {
    /// An amazon moves like a queen, and then shoots an arrow that blocks a cell.
    Amazons,
    /// A stone takes the place of an opposing neighbour.
    Clobber,
    /// A neutral stone splits in two.
    Fission,
    /// A stone captures by jumping.
    Konane,
    /// Go in which nothing may be captured.
    NoGo,
}

enum Source<'a> {
    Picture(&'a str),
    Size(usize, usize),
}

impl BoardGame {
    /// The position drawn with `x` for Left, `o` for Right, `.` for an empty cell and `#` for a blocked one.
    pub fn parse(self, picture: &str) -> Result<Form> {
        self.position(Source::Picture(picture))
    }

    /// The standard starting position, if the game has one.
    pub fn start(self, rows: usize, columns: usize) -> Result<Form> {
        self.position(Source::Size(rows, columns))
    }

    fn position(self, source: Source<'_>) -> Result<Form> {
        match self {
            BoardGame::Amazons => position(Amazons, source),
            BoardGame::Clobber => position(Clobber, source),
            BoardGame::Fission => position(Fission, source),
            BoardGame::Konane => position(Konane, source),
            BoardGame::NoGo => position(NoGo, source),
        }
    }
}

/// Finding the parts of a board cannot be interrupted, and may take a pass over the board for each cell.
const MAX_CELLS: usize = 1 << 12;

fn position<R: PieceRules>(rules: R, source: Source<'_>) -> Result<Form> {
    let board = match source {
        Source::Picture(picture) => read(picture, R::SIDES)?,
        Source::Size(rows, columns) => R::start(rows, columns)?,
    };
    if board.left.rows() * board.left.columns() > MAX_CELLS {
        return Err(Error::too_large("a board with pieces", MAX_CELLS as u64, "cells"));
    }
    R::check(&board)?;
    Ok(dayzero_solve::form(WithLayout(rules, Wide), board))
}

pub(super) fn read(picture: &str, sides: Sides) -> Result<Board<Grid>> {
    let (alphabet, pieces) = match sides {
        Sides::Colours => (Alphabet { letters: "xo.#", pieces: &['x', 'o'] }, "`x` for Left, `o` for Right"),
        Sides::Directions => (Alphabet { letters: "x.#", pieces: &[] }, "`x` for a stone"),
    };
    let legend = format!("{pieces}, `.` for an empty cell and `#` for a blocked one");
    let rows = read_rows(picture, alphabet, &legend)?;
    Board::new(rows.len(), rows.first().map_or(0, Vec::len), |(row, column)| match rows[row][column] {
        'x' => Square::Piece(Some(Player::Left)),
        'o' => Square::Piece(Some(Player::Right)),
        '.' => Square::Empty,
        _ => Square::Blocked,
    })
}
