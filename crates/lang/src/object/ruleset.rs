//! Rulesets that are called for their positions.

use std::sync::Arc;

use super::Object;
use crate::eval::Eval;
use crate::{BoardSchema, Result};

type Position = dyn Fn(&mut Eval<'_>, &[Object]) -> Result<Object> + Send + Sync;

/// A ruleset with parameters. It holds no values, so it belongs to no store.
pub(crate) struct Ruleset {
    /// How it is written. Two rulesets that no user defined are the same if this is.
    pub text: String,
    /// The statement by which a user defined it.
    pub definition: Option<String>,
    pub schema: Option<BoardSchema>,
    /// What calling it gives.
    pub position: Box<Position>,
}

impl Object {
    pub fn ruleset(
        text: String,
        schema: Option<BoardSchema>,
        position: impl Fn(&mut Eval<'_>, &[Object]) -> Result<Object> + Send + Sync + 'static,
    ) -> Object {
        Object::Ruleset(Arc::new(Ruleset { text, definition: None, schema, position: Box::new(position) }))
    }

    pub fn own_ruleset(
        name: &str,
        definition: String,
        schema: Option<BoardSchema>,
        position: impl Fn(&mut Eval<'_>, &[Object]) -> Result<Object> + Send + Sync + 'static,
    ) -> Object {
        let (text, definition) = (name.into(), Some(definition));
        Object::Ruleset(Arc::new(Ruleset { text, definition, schema, position: Box::new(position) }))
    }

    /// What it is played with, if it is a ruleset that says.
    pub fn schema(&self) -> Option<BoardSchema> {
        match self {
            Object::Builtin(builtin) => builtin.schema(),
            Object::Ruleset(rules) => rules.schema.clone(),
            Object::HeapRuleset(_) => Some(BoardSchema::heaps()),
            _ => None,
        }
    }
}
