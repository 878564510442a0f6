//! The parts of LaTeX that are not made of tokens: comments, environments, labels and boards.

use hashbrown::HashSet;

use super::{Lexer, is_letter};
use crate::symbols::Symbols;
use crate::syntax::latex::meaning;
use crate::syntax::token::{KEYWORDS, Kind};
use crate::{Error, Result};

const ENVIRONMENTS: &str = "math displaymath equation align aligned alignat alignedat flalign eqnarray gather gathered multline split";
/// Commands whose first argument is no mathematics.
const WITH_TEXT: &str = "label tag phantom hphantom vphantom hspace vspace mspace color textcolor";
const BOARDS: &str = "Domineering domineering Clobber clobber Amazons amazons";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// Whether a row goes on with the one above: it starts with a relation, or after the alignment with a binary sign.
fn continues(row: &str) -> bool {
    let is_aligned = row.trim_start().starts_with('&');
    let row = row.trim_start_matches(|c: char| c.is_whitespace() || c == '&');
    let row = row.trim_start_matches(r"\qquad").trim_start_matches(r"\quad").trim_start();
    let command =
        row.strip_prefix('\\').and_then(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
    let is_relation =
        |command| command == "not" || matches!(meaning(command), Some(Kind::Relation(_) | Kind::Parallel));
    let is_sign = row.starts_with('+') || (is_aligned && row.starts_with("- "));
    row.starts_with(['=', '<', '>'])
        || command.is_some_and(is_relation)
        || (is_sign && !row[1..].starts_with('_'))
}

#[derive(Default)]
pub(super) struct State<'t> {
    pub in_formula: bool,
    /// The open environments, each with whether it opened the formula.
    environments: Vec<(&'t str, bool)>,
    /// The `&` signs so far in this row.
    tabs: usize,
    line_has_command: bool,
    has_command: bool,
    /// The names in so many of the first tokens.
    names: (HashSet<&'t str>, usize),
}

impl State<'_> {
    /// Takes note of a token.
    pub fn follow(&mut self, kind: Kind<'_>) {
        match kind {
            Kind::Command(command) => {
                (self.line_has_command, self.has_command) = (true, true);
                self.in_formula ^= matches!(command, "$" | "(" | ")" | "[" | "]");
            }
            Kind::Newline => self.line_has_command = false,
            _ => {}
        }
    }

    /// Whether `&` only aligns the rows.
    pub fn is_aligning(&self) -> bool {
        self.environments.iter().any(|(name, _)| !is_among("math displaymath equation", name))
    }
}

impl<'t> Lexer<'t> {
    /// Whether this `%` starts a comment. In LaTeX it does, unless what follows reads as a divisor: it starts
    /// with a number, a bracket, a call or a variable's name, and no two words stand side by side in it.
    pub(super) fn at_comment(&mut self, symbols: &Symbols) -> bool {
        let starts_line = self.tokens.last().is_none_or(|last| last.kind == Kind::Newline);
        if starts_line && self.depth == 0 {
            return true;
        }
        if !(self.tex.line_has_command || self.tex.in_formula || (starts_line && self.tex.has_command)) {
            return false;
        }
        let rest = &self.rest()[1..];
        let rest = &rest[..rest.floor_char_boundary(200)];
        let line = rest.split(['\n', '\r']).next().unwrap_or_default();
        // What is outside strings.
        let line = Vec::from_iter(line.split('"').step_by(2)).join("\"");
        let line = line.split('#').next().unwrap_or_default().trim();
        let is_word = |c: char| is_letter(c) || c.is_ascii_digit();
        let chunks = Vec::from_iter(line.split_whitespace());
        let is_prose = chunks.windows(2).any(|pair| {
            pair[0].ends_with(is_word)
                && pair[1].starts_with(is_word)
                && !pair[0].contains('\\')
                && !pair.iter().any(|word| KEYWORDS.contains(word))
        });
        let start = line.trim_start_matches(['(', '[', '-', '+', ' ']);
        let (word, after) = start.split_at(start.find(|c| !is_word(c)).unwrap_or(start.len()));
        let is_divisor = match start.chars().next() {
            Some(c) if is_letter(c) => {
                let (names, read) = &mut self.tex.names;
                let name = |kind| if let Kind::Name(name) = kind { Some(name) } else { None };
                names.extend(self.tokens[*read..].iter().filter_map(|token| name(token.kind)));
                *read = self.tokens.len();
                let is_bound_later = after
                    .split_once("for ")
                    .is_some_and(|(_, rest)| rest.split(|c| !is_word(c)).any(|it| it == word));
                let is_conditional = word == "if" && after.contains(" then ");
                after.starts_with('(')
                    || is_bound_later
                    || is_conditional
                    || names.contains(word)
                    || symbols.has(word)
            }
            Some(c) => (c.is_numeric() && !word.contains(char::is_alphabetic)) || "$\\".contains(c),
            None => false,
        };
        is_prose || !is_divisor
    }

    pub(super) fn command(&mut self) -> Result<()> {
        self.at += 1;
        if self.take_while(|c| c.is_ascii_alphabetic()).is_empty() {
            self.at += self.rest().chars().next().map_or(0, char::len_utf8);
        }
        let command = &self.text[self.start + 1..self.at];
        match command {
            "begin" => self.begin()?,
            "end" => self.end()?,
            "\\" if !self.tex.environments.is_empty() => {
                self.options();
                self.tex.tabs = 0;
                let is_one_formula =
                    self.tex.environments.iter().any(|&(name, _)| is_among("multline split", name));
                let goes_on = is_one_formula || continues(self.rest());
                self.emit(if goes_on { Kind::Command(" ") } else { Kind::Semicolon });
            }
            "combgame" | "operatorname" => {
                self.at += usize::from(self.rest().starts_with('*'));
                self.emit(Kind::Command(" "));
            }
            _ if is_among(WITH_TEXT, command) => {
                self.at += usize::from(self.rest().starts_with('*'));
                self.options();
                self.argument()?;
                self.emit(Kind::Command(" "));
            }
            _ if is_among(BOARDS, command) => {
                self.options();
                let rows = self.argument()?;
                self.emit_all(&[Kind::Command(" "), Kind::Board(command), Kind::Text(rows)]);
            }
            _ => self.emit(Kind::Command(command)),
        }
        Ok(())
    }

    /// An `&` that aligns. In `align` every second one starts another equation, or a remark in words.
    pub(super) fn tab(&mut self) {
        (self.at, self.tex.tabs) = (self.at + 1, self.tex.tabs + 1);
        if self.tex.tabs % 2 == 1 || self.tex.environments.iter().any(|&(name, _)| name == "eqnarray") {
            return;
        }
        let rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() || c == '&');
        if rest.trim_start_matches('(').starts_with(r"\text") {
            let row_ends = [r"\\", r"\end"].map(|end| self.rest().find(end));
            self.at += row_ends.into_iter().flatten().min().unwrap_or(0);
            self.emit(Kind::Command(" "));
        } else {
            self.emit(Kind::Semicolon);
        }
    }

    /// Skips an optional argument.
    fn options(&mut self) {
        let options = self.rest().strip_prefix('[').and_then(|rest| rest.find([']', '\n']));
        self.at += options.map_or(0, |length| length + 2);
    }

    /// The text of an argument in braces.
    fn argument(&mut self) -> Result<&'t str> {
        let (command, mut depth) = (self.span(), 0);
        self.take_while(char::is_whitespace);
        let rest = self.rest();
        if !rest.starts_with('{') {
            return Err(Error::syntax(command, "an argument is missing").with_help("put it in braces"));
        }
        let end = rest.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        });
        let end = end.ok_or_else(|| Error::syntax(command, "this argument is never closed").unfinished())?;
        self.at += end + 1;
        Ok(&rest[1..end])
    }

    fn begin(&mut self) -> Result<()> {
        let name = self.argument()?.trim_end_matches('*');
        if !is_among(ENVIRONMENTS, name) {
            return Err(Error::syntax(self.span(), "this environment is not known")
                .with_help("paste only the formulas, or an environment such as `equation` or `align`"));
        }
        if name.ends_with("at") {
            self.argument()?;
        }
        self.tex.tabs = 0;
        self.tex.environments.push((name, !self.tex.in_formula));
        self.emit(Kind::Command(if self.tex.in_formula { " " } else { "$" }));
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        let name = self.argument()?.trim_end_matches('*');
        let (_, is_outermost) = (self.tex.environments.pop().filter(|open| open.0 == name))
            .ok_or_else(|| Error::syntax(self.span(), "this `\\end` has no matching `\\begin`"))?;
        self.emit(Kind::Command(if is_outermost { "$" } else { " " }));
        Ok(())
    }
}
