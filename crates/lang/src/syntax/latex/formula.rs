//! One formula: its groups, fractions, superscripts and subscripts.

use std::iter::{Copied, Peekable};
use std::slice::Iter;

use dayzero_core::Player;

use super::commands::{is_layout, meaning, unknown};
use super::is_command;
use crate::syntax::lexer::small_number;
use crate::syntax::token::{Bracket, Kind, Token};
use crate::syntax::{Endless, Relation};
use crate::{Error, Result};

const OPEN: Kind<'static> = Kind::Open(Bracket::Round);
const CLOSE: Kind<'static> = Kind::Close(Bracket::Round);
const BEGIN_GROUP: Kind<'static> = Kind::Open(Bracket::Curly);
const SLASHES: Kind<'static> = Kind::Command("cgslashes");
const END_GROUP: Kind<'static> = Kind::Close(Bracket::Curly);

/// What a token is, once any command is given its meaning.
pub(super) fn kind_of<'t>(token: &Token<'t>) -> Kind<'t> {
    match token.kind {
        Kind::Command(command) => meaning(command).unwrap_or(token.kind),
        kind => kind,
    }
}

/// Drops sizing and spacing, and the punctuation that ends a formula in a sentence. Counts the bars of `\cgslashes`.
fn without_layout(tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let (mut input, mut kept) = (tokens.into_iter().peekable(), Vec::new());
    let is_punctuation =
        |last: &mut Token| last.kind == Kind::Dot || (last.kind == Kind::Comma && last.in_formula);
    while let Some(token) = input.next() {
        match token.kind {
            Kind::Command("left" | "right") => _ = input.next_if(|next| next.kind == Kind::Dot),
            Kind::Command(command) if is_layout(command) => {}
            Kind::Semicolon => {
                kept.pop_if(is_punctuation);
                kept.push(token);
            }
            _ => kept.push(token),
        }
        let (length, count) = match kept[..] {
            [.., a, b, c, d] if [a.kind, b.kind, d.kind] == [SLASHES, BEGIN_GROUP, END_GROUP] => (4, c.kind),
            [.., a, b] if a.kind == SLASHES => (2, b.kind),
            _ => continue,
        };
        if let Kind::Number(digits) = count
            && let Ok(bars @ 1..=1000) = digits.parse()
        {
            let span = kept[kept.len() - length].span.to(token.span);
            kept.truncate(kept.len() - length);
            kept.push(Token { kind: Kind::Bars(bars), span, ..token });
        }
    }
    kept.pop_if(is_punctuation);
    kept
}

/// What a pair of plain braces is for.
#[derive(Clone, Copy)]
enum Group {
    Invisible,
    Options,
    Argument,
    /// As in `+_{2|0}`.
    OptionsAsArgument,
    Numerator,
    Denominator,
    /// How many ups, for Left, or downs.
    Arrows(Player),
}

pub(super) struct Formula<'a, 't> {
    input: Peekable<Copied<Iter<'a, Token<'t>>>>,
    output: Vec<Token<'t>>,
    groups: Vec<Group>,
}

impl<'t> Formula<'_, 't> {
    pub fn translate(tokens: Vec<Token<'t>>) -> Result<Vec<Token<'t>>> {
        let mut tokens = without_layout(tokens);
        mark_options(&mut tokens);
        if let Some(first) =
            tokens.first_mut().filter(|first| first.kind == Kind::Asterisk && first.in_formula)
        {
            first.kind = Kind::Star;
        }
        // Only a `*` between two operands still heeds its spaces: `2 * 3` is a product anywhere.
        for i in 1..tokens.len() {
            let follows_arrow = matches!(kind_of(&tokens[i - 1]), Kind::Arrow(..));
            let is_raised = tokens[i - 1].kind == Kind::Caret
                || (i > 1 && [tokens[i - 2].kind, tokens[i - 1].kind] == [Kind::Caret, BEGIN_GROUP]);
            let has_operand = tokens.get(i + 1).is_some_and(|next| {
                kind_of(next).starts_operand()
                    || matches!(kind_of(next), Kind::Command(_) | Kind::Minus | Kind::PlusMinus)
            });
            if tokens[i].kind == Kind::Asterisk && (follows_arrow || is_raised || !has_operand) {
                tokens[i].kind = Kind::Star;
            }
            tokens[i].tight |= tokens[i - 1].kind != Kind::Asterisk && tokens[i].kind != Kind::Asterisk;
        }
        let mut formula =
            Formula { input: tokens.iter().copied().peekable(), output: Vec::new(), groups: Vec::new() };
        while let Some(token) = formula.input.next() {
            formula.token(token)?;
        }
        Ok(formula.output)
    }

    fn emit(&mut self, like: Token<'t>, kinds: &[Kind<'t>]) {
        self.output.extend(kinds.iter().map(|&kind| Token { kind, ..like }));
    }

    fn token(&mut self, token: Token<'t>) -> Result<()> {
        match (self.output.last().map(|last| last.kind), token.kind) {
            (_, Kind::Command("frac" | "tfrac" | "dfrac" | "cfrac" | "nicefrac" | "sfrac")) => {
                self.emit(token, &[OPEN]);
                self.argument(token, Group::Numerator)?;
            }
            (_, Kind::Command("not")) => self.negated_relation(token)?,
            (_, Kind::Command("cgups")) => self.arrows(token, Player::Left)?,
            (_, Kind::Command("cgdowns")) => self.arrows(token, Player::Right)?,
            (_, Kind::Command("cgtiny")) => self.tiny(token, "Tiny")?,
            (_, Kind::Command("cgminy")) => self.tiny(token, "Miny")?,
            (_, Kind::Command(command)) => {
                self.emit(token, &[meaning(command).ok_or_else(|| unknown(command, token.span))?]);
            }
            // Winning Ways writes three ups as `3.\uparrow`.
            (Some(last), Kind::Dot)
                if last.ends_operand()
                    && matches!(
                        self.next_symbol(),
                        Some(Kind::Arrow(..) | Kind::Star | Kind::Command(_))
                    ) =>
            {
                self.emit(token, &[Kind::CentreDot]);
            }
            // A raised star is an ordinary one.
            (Some(last), Kind::Caret)
                if (last.ends_operand() || matches!(last, Kind::Arrow(..)))
                    && matches!(self.next_symbol(), Some(Kind::Star | Kind::Asterisk)) => {}
            // The group in `\ast{n+1}` is the size of the nimber.
            (Some(Kind::Star), BEGIN_GROUP) if token.partner == 0 && self.at_sum() => {
                self.emit(token, &[OPEN]);
                self.groups.push(Group::Argument);
            }
            (_, BEGIN_GROUP) if token.partner == 0 => self.groups.push(Group::Invisible),
            (_, BEGIN_GROUP) => {
                self.groups.push(Group::Options);
                self.output.push(token);
            }
            (_, END_GROUP) => {
                let group = self.groups.pop().unwrap_or(Group::Options);
                self.close(token, group)?;
            }
            (Some(Kind::Arrow(..)), Kind::Caret) => self.index(token)?,
            (Some(Kind::Number(_) | Kind::Name(_) | Kind::Close(_)), Kind::Caret) => {
                self.emit(token, &[Kind::Superscript]);
                if self.input.peek().is_some_and(|next| next.kind == BEGIN_GROUP) {
                    self.argument(token, Group::Argument)?;
                }
            }
            // `\ast_2` is ∗2, `\downarrow_2` the negative of up-second, and `\downarrow_{[2]}` that of ↑ + ↑².
            (Some(sign @ (Kind::Star | Kind::Arrow(Player::Right, 1))), Kind::Name(name))
                if name.starts_with('_') =>
            {
                if name == "_"
                    && sign != Kind::Star
                    && let Some(digits) = self.digits(true)
                {
                    let n = small_number(token.span, digits.chars().filter_map(|c| c.to_digit(10)))?;
                    self.emit(token, &[Kind::Summed(n)]);
                    return Ok(());
                }
                let digits = match &name[1..] {
                    "" => self.digits(false),
                    digits => Some(digits).filter(|digits| digits.bytes().all(|c| c.is_ascii_digit())),
                };
                if sign == Kind::Star && digits.is_none() {
                    return self.subscript(token, name);
                }
                let digits = digits
                    .ok_or_else(|| Error::syntax(token.span, "this subscript must be a whole number"))?;
                let index = || small_number(token.span, digits.chars().filter_map(|c| c.to_digit(10)));
                self.emit(
                    token,
                    &[if sign == Kind::Star { Kind::Number(digits) } else { Kind::Raised(index()?) }],
                );
            }
            // `+_2` and `-_2` are tiny and miny.
            (Some(sign @ (Kind::Plus | Kind::Minus)), Kind::Name(name)) if name.starts_with('_') => {
                self.output.last_mut().expect("there is a sign").kind =
                    Kind::Name(if sign == Kind::Plus { "Tiny" } else { "Miny" });
                self.subscript(token, name)?;
            }
            (Some(Kind::Name("Tiny" | "Miny")), Kind::Name(name)) if name.starts_with('_') => {
                self.subscript(token, name)?;
            }
            _ => self.output.push(token),
        }
        Ok(())
    }

    /// Whether a name or a number comes next, and more of its group after that.
    fn at_sum(&self) -> bool {
        let mut ahead = self.input.clone().map(|token| token.kind);
        matches!(ahead.next(), Some(Kind::Name(_) | Kind::Number(_))) && ahead.next() != Some(END_GROUP)
    }

    /// The next token that does not open a group.
    fn next_symbol(&self) -> Option<Kind<'t>> {
        let mut ahead = self.input.clone().take(4);
        ahead.find(|next| next.kind != BEGIN_GROUP || next.partner != 0).map(|next| kind_of(&next))
    }

    /// A subscript, in parentheses. The lexer has taken its `_` for the start of a `name`.
    fn subscript(&mut self, token: Token<'t>, name: &'t str) -> Result<()> {
        match &name[1..] {
            "" => self.argument(token, Group::Argument)?,
            n if n.bytes().all(|c| c.is_ascii_digit()) => self.emit(token, &[OPEN, Kind::Number(n), CLOSE]),
            name => self.emit(token, &[OPEN, Kind::Name(name), CLOSE]),
        }
        Ok(())
    }

    /// `\cgtiny_2` or `\cgtiny{2}`.
    fn tiny(&mut self, token: Token<'t>, name: &'static str) -> Result<()> {
        self.emit(token, &[Kind::Name(name)]);
        match self.input.peek().map(|next| next.kind) {
            Some(OPEN) => Ok(()),
            Some(Kind::Name(next)) if next.starts_with('_') => Ok(()),
            _ => self.argument(token, Group::Argument),
        }
    }

    /// `\cgups{5}`.
    fn arrows(&mut self, token: Token<'t>, player: Player) -> Result<()> {
        let Some(digits) = self.digits(false) else { return self.argument(token, Group::Arrows(player)) };
        self.emit(token, &[Kind::Arrow(player, 1), Kind::Number(digits)]);
        Ok(())
    }

    fn negated_relation(&mut self, not: Token<'t>) -> Result<()> {
        if self.input.next_if(|next| next.kind == BEGIN_GROUP).is_some() {
            self.groups.push(Group::Invisible);
        }
        let next = self.input.next().unwrap_or(not);
        let relation = match kind_of(&next) {
            Kind::Relation(relation) => relation,
            Kind::Assign => Relation::Equal,
            Kind::Parallel => Relation::Confused,
            _ => {
                return Err(Error::syntax(
                    not.span,
                    "`\\not` must stand before a relation, as in `\\not\\geq`",
                ));
            }
        };
        self.emit(Token { span: not.span.to(next.span), ..not }, &[Kind::Relation(relation.negation())]);
        Ok(())
    }

    /// Starts an argument of `command`, which is a group or else a single token or digit.
    fn argument(&mut self, command: Token<'t>, group: Group) -> Result<()> {
        self.emit(command, &[OPEN]);
        let missing = || Error::syntax(command.span, "an argument is missing").with_help("put it in braces");
        let next = self.input.peek_mut().ok_or_else(missing)?;
        let kind = match next.kind {
            BEGIN_GROUP if next.partner != 0 && matches!(group, Group::Argument) => {
                self.input.next();
                self.emit(command, &[BEGIN_GROUP]);
                self.groups.push(Group::OptionsAsArgument);
                return Ok(());
            }
            BEGIN_GROUP => {
                self.input.next();
                self.groups.push(group);
                return Ok(());
            }
            Kind::Number(digits) if digits.len() > 1 && digits.bytes().all(|c| c.is_ascii_digit()) => {
                next.kind = Kind::Number(&digits[1..]);
                Kind::Number(&digits[..1])
            }
            kind @ (Kind::Number(_) | Kind::Name(_)) => self.input.next().map_or(kind, |_| kind),
            Kind::Command(name) => self.input.next().and(meaning(name)).ok_or_else(missing)?,
            _ => return Err(missing()),
        };
        self.emit(command, &[kind]);
        self.close(command, group)
    }

    fn close(&mut self, token: Token<'t>, group: Group) -> Result<()> {
        match group {
            Group::Invisible => {}
            Group::Options => self.output.push(token),
            Group::Argument => self.emit(token, &[CLOSE]),
            Group::OptionsAsArgument => self.emit(token, &[END_GROUP, CLOSE]),
            Group::Arrows(player) => self.emit(token, &[CLOSE, Kind::CentreDot, Kind::Arrow(player, 1)]),
            Group::Numerator => {
                self.emit(token, &[CLOSE, Kind::Slash]);
                self.argument(token, Group::Denominator)?;
            }
            Group::Denominator => {
                self.emit(token, &[CLOSE, CLOSE]);
                self.simplify_fraction();
            }
        }
        Ok(())
    }

    /// Makes `((1)/(2))` one number, which can take a suffix.
    fn simplify_fraction(&mut self) {
        let start = self.output.len().saturating_sub(9);
        if let [first, second, top, _, slash, _, bottom, _, last] = self.output[start..]
            && let (OPEN, Kind::Number(_), Kind::Slash, Kind::Number(_)) =
                (first.kind, top.kind, slash.kind, bottom.kind)
            && second.kind == OPEN
        {
            self.output.truncate(start);
            let whole = Token { span: first.span.to(last.span), ..first };
            self.emit(whole, &[top.kind, Kind::Over, bottom.kind]);
        }
    }

    /// The digits of `2` or `{2}`; or, if they are `bracketed`, of `[2]` or `{[2]}`.
    fn digits(&mut self, bracketed: bool) -> Option<&'t str> {
        let mut ahead = self.input.clone().map(|token| token.kind).peekable();
        let grouped = ahead.next_if_eq(&BEGIN_GROUP).is_some();
        let opened = !bracketed || ahead.next() == Some(Kind::Open(Bracket::Square));
        let Kind::Number(digits) = ahead.next()? else { return None };
        let closed = (!bracketed || ahead.next() == Some(Kind::Close(Bracket::Square)))
            && (!grouped || ahead.next() == Some(END_GROUP));
        (opened && closed && digits.bytes().all(|c| c.is_ascii_digit())).then(|| {
            self.input.nth(2 * (usize::from(grouped) + usize::from(bracketed)));
            digits
        })
    }

    /// The word `on` in any groups, and perhaps in square brackets.
    fn endless(&mut self) -> Option<Endless> {
        let mut ahead = self.input.clone().map(|token| token.kind).peekable();
        let opened =
            Vec::from_iter(std::iter::from_fn(|| ahead.next_if(|kind| matches!(kind, Kind::Open(_)))));
        let is_on = ahead.next() == Some(Kind::Name("on"));
        let is_closed =
            |&open| matches!((open, ahead.next()), (Kind::Open(a), Some(Kind::Close(b))) if a == b);
        (is_on && opened.iter().rev().all(is_closed)).then(|| {
            self.input.nth(2 * opened.len());
            if opened.contains(&Kind::Open(Bracket::Square)) { Endless::UpSum } else { Endless::UpPower }
        })
    }

    /// The superscript of an arrow: `^2`, `^{2}` or `^{[2]}`, or the same with `on`.
    fn index(&mut self, caret: Token<'t>) -> Result<()> {
        if let Some(kind) = self.endless() {
            self.emit(caret, &[Kind::Endless(kind)]);
            return Ok(());
        }
        for (bracketed, kind) in [(false, Kind::Raised as fn(_) -> _), (true, Kind::Summed)] {
            if let Some(digits) = self.digits(bracketed) {
                self.emit(
                    caret,
                    &[kind(small_number(caret.span, digits.chars().filter_map(|c| c.to_digit(10)))?)],
                );
                return Ok(());
            }
        }
        Err(Error::syntax(caret.span, "the superscript of an arrow is a whole number")
            .with_help("write `\\uparrow^{2}` or `\\uparrow^{[2]}`"))
    }
}

/// Sets `partner` on each plain `{` that directly holds a bar or a comma, and so encloses options.
fn mark_options(tokens: &mut [Token<'_>]) {
    let mut open = Vec::new();
    for i in 0..tokens.len() {
        match kind_of(&tokens[i]) {
            Kind::Open(_) => open.push(i),
            Kind::Close(_) => drop(open.pop()),
            // A bar alone in its group, as in `\mathbin{|}`, belongs to the braces outside.
            Kind::Bars(_) | Kind::Parallel | Kind::Comma => {
                let is_alone = open.last() == Some(&i.wrapping_sub(1))
                    && tokens.get(i + 1).is_some_and(|next| next.kind == END_GROUP)
                    && open.iter().rev().nth(1).is_some_and(|&outer| is_command(&tokens[outer]))
                    && tokens[i - 1].kind == BEGIN_GROUP;
                if let Some(&start) = open.last().filter(|_| !is_alone) {
                    tokens[start].partner = 1;
                }
            }
            _ => {}
        }
    }
}
