//! Pairing brackets, and settling the tokens whose meaning depends on the bracket that they are in.

use super::Relation;
use super::token::{Bracket, Kind, Token};
use crate::error::too_large;
use crate::{Error, Result};

/// The deepest that brackets may nest.
pub(crate) const MAX_NESTING: usize = 100_000;

/// Links each opening bracket to its partner, drops line breaks inside brackets, and joins runs of bars.
pub(super) fn pair<'t>(text: &str, mut tokens: Vec<Token<'t>>) -> Result<Vec<Token<'t>>> {
    let mut open: Vec<(usize, Bracket)> = Vec::new();
    let (mut kept, mut after_break, mut bars_in_braces) = (0usize, false, false);
    for i in 0..tokens.len() {
        let mut token = tokens[i];
        token.tight &= !std::mem::take(&mut after_break);
        if token.kind == Kind::Parallel {
            let in_braces = matches!(open.last(), Some((_, Bracket::Curly)));
            token.kind = if in_braces { Kind::Bars(2) } else { Kind::Relation(Relation::Confused) };
        }
        match token.kind {
            Kind::Newline if !open.is_empty() => {
                after_break = true;
                continue;
            }
            Kind::Newline => (token.tight, after_break) = (false, true),
            Kind::Bars(more) if token.tight && kept > 0 => {
                if let Token { kind: Kind::Bars(count), span, .. } = &mut tokens[kept - 1] {
                    (*count, *span) = (*count + more, span.to(token.span));
                    continue;
                }
            }
            Kind::Open(_) if open.len() == MAX_NESTING => {
                return Err(too_large("nesting", MAX_NESTING as u64, "brackets").spanning(token.span));
            }
            Kind::Open(bracket) => open.push((kept, bracket)),
            Kind::Close(bracket) => match open.pop() {
                Some((start, expected)) if expected == bracket => tokens[start].partner = kept as u32,
                Some((start, expected)) => {
                    let (opener, closer) = (tokens[start].span.quote(text), token.span.quote(text));
                    return Err(Error::syntax(token.span, format!("`{closer}` does not close `{opener}`"))
                        .with_help(format!("add `{}` before it", expected.closer())));
                }
                None => {
                    return Err(Error::syntax(
                        token.span,
                        format!("`{}` closes nothing", token.span.quote(text)),
                    ));
                }
            },
            _ => {}
        }
        // Outside braces, two bars are "confused with". They are known to be two once another token follows.
        if kept > 0 && tokens[kept - 1].kind == Kind::Bars(2) && !bars_in_braces {
            tokens[kept - 1].kind = Kind::Relation(Relation::Confused);
        }
        bars_in_braces = matches!(open.last(), Some((_, Bracket::Curly)));
        tokens[kept] = token;
        kept += 1;
    }
    if let Some(&(start, bracket)) = open.last() {
        let span = tokens[start].span;
        return Err(Error::syntax(span, format!("this `{}` is never closed", span.quote(text)))
            .with_help(format!("add `{}`", bracket.closer()))
            .unfinished());
    }
    tokens.truncate(kept);
    Ok(tokens)
}
