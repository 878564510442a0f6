//! The parts of LaTeX that are not made of tokens: comments, environments, labels and boards.

use hashbrown::HashSet;

use super::{Lexer, is_letter};
use crate::symbols::Symbols;
use crate::syntax::token::{KEYWORDS, Kind};
use crate::{Error, Result};

const ENVIRONMENTS: &str =
    "math displaymath equation align aligned flalign eqnarray gather gathered multline split";
/// Commands whose first argument is no mathematics.
const WITH_TEXT: &str = "label tag phantom hphantom vphantom hspace vspace mspace color textcolor";
const BOARDS: &str = "Domineering domineering Clobber clobber Amazons amazons";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

#[derive(Default)]
pub(super) struct State<'t> {
    pub in_formula: bool,
    /// The open environments, each with whether it opened the formula.
    environments: Vec<(&'t str, bool)>,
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
        let line = rest.split(['\n', '\r', '#']).next().unwrap_or_default().trim();
        let is_word = |c: char| is_letter(c) || c.is_ascii_digit();
        let chunks = Vec::from_iter(line.split_whitespace());
        let is_prose = chunks.windows(2).any(|pair| {
            let is_spaced_command = pair[0].rsplit(|c| is_word(c)).any(|sign| sign.ends_with('\\'));
            pair[0].ends_with(is_word)
                && pair[1].starts_with(is_word)
                && !is_spaced_command
                && !pair.iter().any(|word| KEYWORDS.contains(word))
        });
        let (word, after) = line.split_at(line.find(|c| !is_word(c)).unwrap_or(line.len()));
        let is_divisor = match line.chars().next() {
            Some(c) if is_letter(c) => {
                let (names, read) = &mut self.tex.names;
                let name = |kind| if let Kind::Name(name) = kind { Some(name) } else { None };
                names.extend(self.tokens[*read..].iter().filter_map(|token| name(token.kind)));
                *read = self.tokens.len();
                let is_bound_later = after.contains(&format!("for {word} in"));
                after.starts_with('(') || is_bound_later || names.contains(word) || symbols.has(word)
            }
            Some(c) => {
                c.is_ascii_digit()
                    || "($-".contains(c) && !line.starts_with("--")
                    || line.starts_with(r"\frac")
            }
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
                // A row goes on with the one above if it starts at the alignment, or with a sign.
                let is_one_formula = self.tex.environments.iter().any(|&(name, _)| name == "multline");
                let goes_on =
                    is_one_formula || self.rest().trim_start().starts_with(['&', '=', '+', '<', '>']);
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
