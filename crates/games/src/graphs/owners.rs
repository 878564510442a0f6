//! Who may play each vertex, as a string with a letter for each.

use dashu_int::UBig;
use dayzero_core::{ByPlayer, Error, Result};

use crate::bits::Bits;
use crate::board::Alphabet;

/// The letters that a game allows, among `.` for either player's vertex, `L`, `R`, and `#` for neither's.
pub(super) struct VertexOwners {
    pub letters: &'static str,
    /// What they mean, for a message.
    pub legend: &'static str,
}

impl VertexOwners {
    pub const PARTIZAN: VertexOwners = VertexOwners {
        letters: ".LR#",
        legend: "`.` for a free vertex, `L` or `R` for one that only that player may play, and `#` for one out of play",
    };
    pub const IMPARTIAL: VertexOwners =
        VertexOwners { letters: ".#", legend: "`.` for a free vertex and `#` for one out of play" };

    /// The vertices that each player may play. Case, spaces and the `|` between rows of a grid do not count.
    pub fn read(&self, order: usize, text: Option<&str>) -> Result<ByPlayer<UBig>> {
        let Some(text) = text else { return Ok(ByPlayer::new(|_| UBig::below(order))) };
        let alphabet = Alphabet { letters: self.letters, pieces: &[] };
        let letters = alphabet.translate(text)?.replace(['\n', '|'], "");
        if let Some((v, c)) =
            letters.chars().enumerate().find(|(_, c)| !self.letters.contains(c.to_ascii_uppercase()))
        {
            return Err(Error::domain(format!(
                "vertex {v} is marked `{}`; use {}",
                c.escape_debug(),
                self.legend
            )));
        }
        if letters.len() != order {
            let found = letters.len();
            return Err(Error::domain(format!(
                "each vertex needs one letter: the graph has {order}, but the string has {found}"
            )));
        }
        let open = |own| UBig::of(letters.match_indices(own).map(|(v, _)| v));
        Ok(ByPlayer([open(['.', 'L', 'l']), open(['.', 'R', 'r'])]))
    }

    pub fn write<B: Bits>(order: usize, ByPlayer([left, right]): &ByPlayer<B>) -> String {
        (0..order)
            .map(|v| ['#', 'L', 'R', '.'][usize::from(left.has(v)) + 2 * usize::from(right.has(v))])
            .collect()
    }
}
