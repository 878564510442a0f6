//! Turning the tokens of LaTeX source into those of the language.
//!
//! A statement that holds a `$` or a command is LaTeX throughout, or between its `$` signs if it has
//! any. There `^` is a superscript, spaces mean nothing, and plain braces without a bar are TeX's groups.

mod commands;
mod formula;

pub(super) use self::commands::{board, meaning};
use self::formula::Formula;
use super::token::{Kind, Token};
use crate::source::Span;
use crate::{Error, Result};

fn is_dollar(token: &Token<'_>) -> bool {
    matches!(token.kind, Kind::Command("$" | "(" | ")" | "[" | "]"))
}

fn is_command(token: &Token<'_>) -> bool {
    matches!(token.kind, Kind::Command(_))
}

/// The change in the depth of brackets that a token makes.
fn nesting(kind: Kind<'_>) -> i32 {
    match kind {
        Kind::Open(_) => 1,
        Kind::Close(_) => -1,
        Kind::Command(command) => meaning(command).map_or(0, nesting),
        _ => 0,
    }
}

/// Ends a statement at a comma or a `\quad` that stands between two whole claims in a formula.
fn with_claims_apart(mut tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let (mut depth, mut has_relation, mut gap) = (0, false, None);
    for i in 0..tokens.len() {
        let kind = formula::kind_of(&tokens[i]);
        depth += nesting(kind);
        match kind {
            _ if depth != 0 || !tokens[i].in_formula => {}
            Kind::Semicolon => (has_relation, gap) = (false, None),
            Kind::Comma | Kind::Command("quad" | "qquad") if has_relation && gap.is_none() => {
                let is_infix = |token: &Token| {
                    matches!(formula::kind_of(token), Kind::Relation(_) | Kind::Assign | Kind::Plus)
                };
                gap = (!is_infix(&tokens[i - 1]) && !tokens.get(i + 1).is_some_and(is_infix)).then_some(i);
            }
            Kind::Relation(_) | Kind::Assign | Kind::Parallel => {
                gap.take().into_iter().for_each(|gap: usize| tokens[gap].kind = Kind::Semicolon);
                has_relation = true;
            }
            _ => {}
        }
    }
    tokens
}

/// The tokens with their LaTeX translated. The extent of each statement that had any is added to `extents`.
pub(super) fn translate<'t>(tokens: Vec<Token<'t>>, extents: &mut Vec<Span>) -> Result<Vec<Token<'t>>> {
    if !tokens.iter().any(is_command) {
        return Ok(tokens);
    }
    let (mut depth, mut in_formula) = (0, false);
    let statements = tokens.split_inclusive(|token| {
        depth += nesting(token.kind);
        in_formula ^= is_dollar(token);
        depth <= 0 && !in_formula && matches!(token.kind, Kind::Newline | Kind::Semicolon)
    });
    let mut output = Vec::with_capacity(tokens.len());
    for statement in statements {
        let dollars = statement.iter().filter(|token| is_dollar(token));
        if let (1, Some(last)) = (dollars.clone().count() % 2, dollars.clone().next_back()) {
            return Err(Error::syntax(last.span, "this formula is never closed").unfinished());
        }
        let is_end = |token: &Token| matches!(token.kind, Kind::Newline | Kind::Semicolon | Kind::End);
        let (mut statement, end) =
            statement.split_at(statement.len() - usize::from(statement.last().is_some_and(is_end)));
        if let (Some(first), Some(last), true) =
            (statement.first(), statement.last(), statement.iter().any(is_command))
        {
            extents.push(first.span.to(last.span));
            // The punctuation of the sentence around it.
            if matches!(last.kind, Kind::Dot | Kind::Comma) {
                statement = &statement[..statement.len() - 1];
            }
        }
        for (i, part) in statement.split(is_dollar).enumerate() {
            let in_formula = i % 2 == 1;
            if in_formula || part.iter().any(is_command) {
                let part = part.iter().filter(|token| !in_formula || token.kind != Kind::Newline);
                output.extend(Formula::translate(with_claims_apart(part.copied().collect()))?);
            } else {
                output.extend_from_slice(part);
            }
        }
        output.extend_from_slice(end);
    }
    Ok(output)
}
