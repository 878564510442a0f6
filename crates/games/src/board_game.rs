//! The games with pieces, from text or from a size.

use dayzero_core::{Form, Result};

use crate::amazons::Amazons;
use crate::board::{PieceRules, read_pieces, wide_position};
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

fn position<R: PieceRules>(rules: R, source: Source<'_>) -> Result<Form> {
    let board = match source {
        Source::Picture(picture) => read_pieces(picture, R::SIDES)?,
        Source::Size(rows, columns) => R::start(rows, columns)?,
    };
    wide_position(rules, board)
}
