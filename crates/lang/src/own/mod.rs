//! Rulesets that users write: rewrite rules, which the games crate compiles, and rules that give options.

mod check;
mod datum;
mod position;
mod rules;
mod searchable;

use dayzero_games::rewrite::Rewrites;

pub(crate) use self::check::check;
pub(crate) use self::rules::by_options;
use crate::eval::wrong_count;
use crate::object::Object;
use crate::{BoardSchema, Error, Surface};

/// The ruleset called `name`, which takes a picture, the length of a strip, or rows and columns.
pub(crate) fn rewriting(name: &str, definition: &str, rules: Rewrites) -> Object {
    let (reader, call) = (rules.clone(), format!("{name}(board, columns?)"));
    let surface = if rules.is_for_strips() { Surface::Strip } else { Surface::Grid };
    let schema = BoardSchema::spelt(surface, &rules.letters(), move |text| reader.parse(text));
    Object::own_ruleset(name, definition.into(), Some(schema), move |eval, arguments| {
        let mut size = |size: &Object| {
            let size = size.count(&mut eval.worker);
            size.map(|size| size as usize)
                .map_err(|error: Error| error.with_help(format!("the call is `{call}`")))
        };
        Ok(Object::Game(match arguments {
            [picture @ (Object::Text(_) | Object::List(_))] => {
                rules.parse(&picture.board(&mut eval.worker)?)?
            }
            [length] if length.is_game() => rules.start(1, size(length)?)?,
            [other] => return Err(other.is_not("a board in quotes, or its size")),
            [rows, columns] => rules.start(size(rows)?, size(columns)?)?,
            _ => return Err(wrong_count(&call, 1, Some(2), arguments.len())),
        }))
    })
}
