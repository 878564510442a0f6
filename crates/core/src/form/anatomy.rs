//! How a form is put together, for whoever must save one and build it again.

use std::sync::Arc;

use dashu_int::UBig;

use super::{Form, Kind, Position, Repr};
use crate::{ByPlayer, Value};

/// The last step in the making of a form.
#[allow(missing_docs)]
pub enum Anatomy<'a> {
    Canonical(Value),
    Options(&'a ByPlayer<Box<[Form]>>),
    Sum(&'a Form, &'a Form),
    Negative(&'a Form),
    Multiple(&'a UBig, &'a Form),
    Ordinal { base: &'a Form, follower: &'a Form },
    Position(&'a Arc<dyn Position>),
}

impl Form {
    /// What it is made of.
    pub fn anatomy(&self) -> Anatomy<'_> {
        match &self.0 {
            Repr::Canonical(g) => Anatomy::Canonical(*g),
            Repr::Written(written) => match &written.kind {
                Kind::Options(options) => Anatomy::Options(options),
                Kind::Sum(g, h) => Anatomy::Sum(g, h),
                Kind::Negative(g) => Anatomy::Negative(g),
                Kind::Multiple(copies, g) => Anatomy::Multiple(copies, g),
                Kind::Ordinal { base, follower } => Anatomy::Ordinal { base, follower },
                Kind::Position(position) => Anatomy::Position(position),
            },
        }
    }

    /// Takes it on trust that `g` is the value, unless that has been found already.
    pub fn assume_value(&self, g: Value) {
        if let Repr::Written(written) = &self.0
            && written.value().is_none()
        {
            written.set_value(g);
        }
    }
}
