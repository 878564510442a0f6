//! Boards as people type them.

use std::borrow::Cow;

use dayzero_core::{Error, Result};

use super::Grid;
use super::one_word::OneWord;

/// What a pasted character stands for. Editors turn three dots into one character, and papers draw stones.
pub(crate) fn plain(pasted: char) -> impl Iterator<Item = char> {
    let (letter, copies) = match pasted {
        '…' | '⋯' => ('.', 3),
        '‥' => ('.', 2),
        '·' | '⋅' | '∙' | '・' | '□' | '◻' | '☐' | '⬜' => ('.', 1),
        '■' | '◼' | '█' | '⬛' => ('#', 1),
        '×' | '✕' | '✖' | '●' | '⚫' => ('x', 1),
        '○' | '◯' | '⚪' => ('o', 1),
        '│' | '∣' => ('|', 1),
        // The full-width forms of ASCII.
        '！'..='～' => (char::from((u32::from(pasted) - 0xfee0) as u8), 1),
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => ('\n', 1),
        // Marks that take no room, the byte order mark among them.
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => (pasted, 0),
        _ => (pasted, usize::from(!pasted.is_whitespace())),
    };
    std::iter::repeat_n(letter, copies)
}

/// The rows of a board, after checking that they are equally long and use only the `letters` that the
/// `legend` explains. A capital that is not among the `letters` is read as the small letter. Rows end at
/// `|` or a line break; blank ones and spaces are ignored.
pub(crate) fn read_rows(text: &str, letters: &str, legend: &str) -> Result<Vec<Vec<char>>> {
    let is_plain = text.bytes().all(|c| c.is_ascii_graphic());
    let text: Cow<'_, str> = if is_plain { text.into() } else { text.chars().flat_map(plain).collect() };
    if !is_plain && is_table(&text) {
        return Err(Error::domain(
            "the board has both line breaks and a `|` between each two cells; `|` ends a row, so leave out \
             one or the other",
        ));
    }
    let read = |c: char| {
        [c, c.to_ascii_lowercase()].into_iter().find(|&c| letters.chars().any(|letter| letter == c))
    };
    let mut rows: Vec<Vec<char>> = Vec::new();
    for line in text.split(['|', '\n']).filter(|line| !line.is_empty()) {
        let row = rows.len() + 1;
        let cell = |(column, c): (usize, char)| {
            read(c).ok_or_else(|| {
                let (letter, column) = (c.escape_debug(), column + 1);
                Error::domain(format!("the board has `{letter}` in row {row}, column {column}; use {legend}"))
            })
        };
        let cells = line.chars().enumerate().map(cell).collect::<Result<Vec<char>>>()?;
        if let Some(first) = rows.first().filter(|first| first.len() != cells.len()) {
            let (expected, found) = (first.len(), cells.len());
            return Err(Error::domain(format!(
                "the rows of the board differ in length: row 1 ends at column {expected}, but row {row} at column {found}"
            )));
        }
        rows.push(cells);
    }
    Ok(rows)
}

/// Whether the text is ruled like a table, and so would be misread as one long column.
fn is_table(text: &str) -> bool {
    let lines = || text.lines().map(|line| line.trim_matches('|')).filter(|line| !line.is_empty());
    lines().count() > 1
        && lines().all(|line| line.contains('|') && line.split('|').all(|cell| cell.len() == 1))
}

impl Grid {
    /// The empty cells of a board drawn with `.` and `#`.
    pub fn parse(text: &str) -> Result<Grid> {
        if let Some(word) = OneWord::parse(text) {
            return Ok(word.into());
        }
        let rows = read_rows(text, ".#", "`.` for an empty cell and `#` for a blocked one")?;
        let mut grid = Grid::full(rows.len(), rows.first().map_or(0, Vec::len))?;
        for (row, cells) in rows.iter().enumerate() {
            (0..cells.len())
                .filter(|&column| cells[column] == '#')
                .for_each(|column| grid.remove((row, column)));
        }
        Ok(grid)
    }

    /// The inverse of [`Grid::parse`], on one line.
    pub(crate) fn to_text(&self) -> String {
        let mut text = String::with_capacity(self.rows() * (self.columns() + 1));
        for row in 0..self.rows() {
            let letter = |column| if self.contains((row, column)) { '.' } else { '#' };
            text.extend((0..self.columns()).map(letter));
            text.push('|');
        }
        text.pop();
        text
    }
}
