//! Superscripts and subscripts in typeset text.

use dayzero_core::Player;

use super::{Lexer, small_number};
use crate::Result;
use crate::syntax::token::{Bracket, Kind};

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";

/// The text with ordinary digits in place of raised or lowered ones.
pub fn with_plain_digits(text: &str) -> String {
    let digits = SUPERSCRIPTS.chars().chain(SUBSCRIPTS.chars()).zip(('0'..='9').chain('0'..='9'));
    let plain = |c: char| digits.clone().find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
    text.chars().map(|c| if c.is_ascii() { c } else { plain(c) }).collect()
}

impl<'t> Lexer<'t> {
    /// Reads the superscript or subscript that starts with `c`, if there is one and it has a meaning here.
    pub(super) fn script(&mut self, c: char) -> Result<bool> {
        if c.is_ascii() {
            return Ok(false);
        }
        if SUPERSCRIPTS.contains(c) {
            let digits = self.take_while(|c| SUPERSCRIPTS.contains(c));
            if self.at_denominator() {
                self.fraction(digits);
            } else {
                self.index_of(digits)?;
            }
        } else if c == 'ⁿ' && matches!(self.last(), Some(Kind::Number(_))) {
            self.at += c.len_utf8();
            self.emit_all(&[Kind::Superscript, Kind::Name("n")]);
        } else if SUBSCRIPTS.contains(c) {
            return self.subscript();
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// `↓₂` is the negative of up-second, `∗₂` a nimber, and `+₂` and `⧾₂` are tiny-two.
    fn subscript(&mut self) -> Result<bool> {
        let Some(&last) = self.tokens.last() else { return Ok(false) };
        let name = match last.kind {
            Kind::Arrow(Player::Right, 1) => {
                let digits = self.subscripts();
                return self.index_of(digits).map(|()| true);
            }
            Kind::Star | Kind::Asterisk => {
                let digits = self.subscripts();
                self.emit(Kind::Number(digits));
                return Ok(true);
            }
            Kind::Plus => "Tiny",
            Kind::Minus => "Miny",
            Kind::Name(name) if self.text[last.span.range()].starts_with(['⧾', '⧿']) => name,
            _ => return Ok(false),
        };
        self.tokens.last_mut().expect("there is a sign").kind = Kind::Name(name);
        self.emit(Kind::Open(Bracket::Round));
        let digits = self.subscripts();
        if self.at_denominator() {
            self.fraction(digits);
        } else {
            self.emit(Kind::Number(digits));
        }
        self.emit(Kind::Close(Bracket::Round));
        Ok(true)
    }

    fn subscripts(&mut self) -> &'t str {
        self.take_while(|c| SUBSCRIPTS.contains(c))
    }

    fn index_of(&mut self, digits: &str) -> Result<()> {
        let n = small_number(self.span(), with_plain_digits(digits).chars().filter_map(|c| c.to_digit(10)))?;
        self.emit(Kind::Raised(n));
        Ok(())
    }

    fn at_denominator(&self) -> bool {
        self.rest()
            .strip_prefix(['⁄', '∕', '/'])
            .is_some_and(|rest| rest.starts_with(|c| SUBSCRIPTS.contains(c)))
    }

    /// The rest of `⁵⁄₂`.
    fn fraction(&mut self, numerator: &'t str) {
        self.at += self.rest().chars().next().map_or(0, char::len_utf8);
        let denominator = self.subscripts();
        self.emit_all(&[Kind::Number(numerator), Kind::Over, Kind::Number(denominator)]);
    }
}
