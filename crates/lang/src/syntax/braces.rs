//! Options between braces, where more bars bind more loosely.

use dayzero_core::{ByPlayer, Player, Recursive};

use super::expression::Level;
use super::parser::Parser;
use super::token::{Bracket, Kind};
use super::{Expr, Id};
use crate::source::Span;
use crate::{Builtin, Error, Result};

/// A run of bars.
#[derive(Clone, Copy)]
struct Divider {
    bars: u32,
    span: Span,
}

/// What stands between two bars, or a bar and a brace.
#[derive(Default)]
struct Side {
    options: Box<[Id]>,
    /// The n of 0ⁿ.
    zeros: Option<Id>,
}

fn misplaced_zeros(span: Span) -> Error {
    Error::syntax(span, "`0ⁿ` stands for nested moves to 0, so it must be a whole side of the braces")
        .with_help("write the nested braces out, or `0**n` for a power")
}

impl Parser<'_, '_, '_> {
    #[inline(never)]
    pub fn braces(&mut self) -> Result<Id> {
        let (open, is_switch) = (self.span(), self.behind(1) == Kind::PlusMinus);
        self.at += 1;
        let (mut sides, mut dividers) = (vec![self.side()?], Vec::new());
        while let Kind::Bars(bars) = self.peek() {
            dividers.push(Divider { bars, span: self.span() });
            self.at += 1;
            sides.push(self.side()?);
        }
        if matches!(self.peek(), Kind::Relation(_) | Kind::Keyword("and" | "or")) {
            return Err(self
                .unexpected("`|` or `}`")
                .with_help("inside braces, a comparison needs parentheses"));
        }
        let inside = Span { start: open.end, end: self.span().start.max(open.end) };
        self.close(Bracket::Curly)?;
        match (dividers.is_empty(), is_switch) {
            (false, _) => self.game(open, inside, &mut sides, &dividers),
            (true, true) if sides[0].zeros.is_none() => {
                Ok(self.node(open, Expr::List(sides.remove(0).options)))
            }
            (true, _) => Err(self.no_bar(open, inside)),
        }
    }

    fn side(&mut self) -> Result<Side> {
        if let Some(side) = self.nested_zeros()? {
            return Ok(side);
        }
        let mut options = Vec::new();
        // Books mark an empty side with ∅ or a dot.
        if matches!(
            (self.peek(), self.ahead(1).kind),
            (Kind::EmptySet | Kind::Times | Kind::CentreDot | Kind::Dot, Kind::Bars(_) | Kind::Close(_))
        ) {
            self.at += 1;
        }
        if !matches!(self.peek(), Kind::Bars(_) | Kind::Close(_)) {
            options.push(self.option()?);
            while self.take(Kind::Comma) {
                self.note_thousands();
                options.push(self.option()?);
            }
        }
        Ok(Side { options: options.into(), zeros: None })
    }

    /// Whether 0 with a superscript starts here.
    fn at_zeros(&self) -> bool {
        self.peek() == Kind::Number("0") && matches!(self.ahead(1).kind, Kind::Raised(_) | Kind::Superscript)
    }

    /// The side 0ⁿ, which in the books is n nested moves to 0.
    fn nested_zeros(&mut self) -> Result<Option<Side>> {
        if !self.at_zeros() {
            return Ok(None);
        }
        let (start, sign) = (self.span(), self.ahead(1).kind);
        self.at += 2;
        let count = match sign {
            Kind::Raised(n) => self.node(start, Expr::Constant(n.into())),
            _ => self.unary()?,
        };
        let is_beside_bar = |kind| matches!(kind, Kind::Bars(_) | Kind::Close(_));
        if !is_beside_bar(self.peek()) {
            return Err(misplaced_zeros(self.since(start)));
        }
        let zero = self.node(start, Expr::Constant(0u64.into()));
        Ok(Some(Side { options: Box::new([zero]), zeros: Some(count) }))
    }

    /// Remarks on `1,000` and `12,345,678`, just after their first comma. Options such as `100,200` are common, so
    /// the first number must be the shorter, unless the second starts with 0.
    fn note_thousands(&self) {
        let comma = &self.tokens[self.at - 1];
        if let (Kind::Number(before), true, Some(Kind::Number(after))) =
            (self.behind(2), comma.tight, self.tight(0))
            && [before, after].iter().all(|digits| digits.bytes().all(|c| c.is_ascii_digit()))
            && after.len() == 3
            && (after.starts_with('0') || before.len() < 3)
            && before.len() <= 3
            && !before.starts_with('0')
            && matches!(
                self.behind(3),
                Kind::Open(_)
                    | Kind::Bars(_)
                    | Kind::Minus
                    | Kind::Plus
                    | Kind::PlusMinus
                    | Kind::Slash
                    | Kind::Comma
            )
        {
            self.note(format!(
                "`{before},{after}` is two options, as `{before}, {after}` is; for one number write `{before}{after}`"
            ));
        }
    }

    fn option(&mut self) -> Result<Id> {
        let start = self.span();
        if self.at_zeros() {
            return Err(misplaced_zeros(start.to(self.ahead(1).span)));
        }
        if let (Kind::Name("pass"), Kind::Comma | Kind::Bars(_) | Kind::Close(_)) =
            (self.peek(), self.ahead(1).kind)
        {
            self.at += 1;
            return Ok(self.node(start, Expr::Pass));
        }
        self.binary(Level::Range)
    }

    /// Whether `name` starts something like `a{1|{a|-1}}`. After a built-in's name, braces are a slip for a call.
    pub fn at_named_node(&self, name: &str) -> bool {
        self.tight(1) == Some(Kind::Open(Bracket::Curly)) && name != "pass" && Builtin::named(name).is_none()
    }

    #[inline(never)]
    pub fn named_node(&mut self) -> Result<Id> {
        let (start, name) = (self.span(), self.name()?);
        let mut braces = self.braces()?;
        if let Expr::Loopy(_, inner) = self.program[braces].expr {
            braces = inner;
        }
        if let Expr::NestedZeros { .. } = self.program[braces].expr {
            return Err(Error::syntax(self.since(start), "braces with `0ⁿ` in them cannot have a name")
                .with_help("write the zeros out, as in `a{0||0|a}`"));
        }
        Ok(self.node(start, Expr::Loopy(Some(name), braces)))
    }

    /// The game that is split at the longest of `dividers`, which stand between `sides`.
    fn game(&mut self, open: Span, inside: Span, sides: &mut [Side], dividers: &[Divider]) -> Result<Id> {
        let most = dividers.iter().map(|divider| divider.bars).max();
        let mut longest = (0..dividers.len()).filter(|&i| Some(dividers[i].bars) == most);
        let middle = longest.next().expect("a game has a bar");
        if let Some(other) = longest.next() {
            return Err(self.tie(inside, dividers[middle].span, dividers[other].span));
        }
        let bar = dividers[middle].span;
        let (left, right) = sides.split_at_mut(middle + 1);
        let mut half = |sides: &mut [Side], dividers: &[Divider], inside| match sides {
            [only] => Ok(std::mem::take(only)),
            _ => self
                .descend(|this| this.game(open, inside, sides, dividers))
                .map(|game| Side { options: [game].into(), zeros: None }),
        };
        let left = half(left, &dividers[..middle], Span { end: bar.start, ..inside })?;
        let right = half(right, &dividers[middle + 1..], Span { start: bar.end, ..inside })?;
        let is_loopy = |&id: &Id| matches!(self.program[id].expr, Expr::Pass | Expr::Loopy(..));
        let is_loopy = left.options.iter().chain(&right.options).any(is_loopy);
        let braces = self.node(open, Expr::Braces(ByPlayer([left.options, right.options])));
        let braces = if is_loopy { self.node(open, Expr::Loopy(None, braces)) } else { braces };
        let (player, count) = match (left.zeros, right.zeros) {
            (None, None) => return Ok(braces),
            (Some(count), None) => (Player::Left, count),
            (None, Some(count)) => (Player::Right, count),
            (Some(_), Some(_)) => {
                return Err(Error::syntax(inside, "`0ⁿ` on both sides can be read in two ways")
                    .with_help("put braces around the inner game, as in `{0²|{0|0²}}`"));
            }
        };
        Ok(self.node(open, Expr::NestedZeros { player, count, braces }))
    }

    #[cold]
    fn no_bar(&self, open: Span, inside: Span) -> Error {
        let options = self.quote(inside);
        Error::syntax(self.since(open), "a game in braces needs a bar between Left's options and Right's")
            .with_help(format!("write `{{{options}|}}` for a game, or `[{options}]` for a list"))
    }

    #[cold]
    fn tie(&self, inside: Span, first: Span, second: Span) -> Error {
        let cuts = [(inside.start, first.start), (first.end, second.start), (second.end, inside.end)];
        let [a, b, c] = cuts.map(|(start, end)| self.quote(Span { start, end: end.max(start) }));
        let bar = self.quote(first);
        Error::syntax(first.to(second), "these bars are equally long, so the game can be read in two ways")
            .with_help(format!("write `{{{{{a}{bar}{b}}}|{c}}}` or `{{{a}|{{{b}{bar}{c}}}}}`"))
    }
}
