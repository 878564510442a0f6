//! Games whose play cycles. They are forms like any other, and come here once the error that play cycles is met.

use std::cmp::Ordering;

use dayzero_core::{Cause, Form, Notation, Printer, Recursive, Value, Worker};
use dayzero_draw::Label;
use dayzero_loopy::{Loopy, unless_loopy};

use super::Object;
use crate::{Error, Result};

/// The short game that `g` equals, if any. Its play may cycle even so.
#[inline]
pub(crate) fn short_value(worker: &mut Worker<'_>, g: &Form) -> dayzero_core::Result<Option<Value>> {
    match g.value(worker) {
        Ok(g) => Ok(Some(g)),
        Err(error) => despite(worker, error, |loopy| loopy.short_value(g)),
    }
}

/// The answer to a question about loopy games, if the `error` is that play cycles.
#[cold]
#[inline(never)]
pub(crate) fn despite<T>(
    worker: &mut Worker<'_>,
    error: dayzero_core::Error,
    ask: impl FnOnce(&mut Loopy<'_, '_>) -> dayzero_core::Result<T>,
) -> dayzero_core::Result<T> {
    if matches!(error.cause(), Cause::Cycle(_)) { ask(&mut Loopy::new(worker)) } else { Err(error) }
}

#[inline]
pub(super) fn are_equal(worker: &mut Worker<'_>, g: &Form, h: &Form) -> dayzero_core::Result<bool> {
    dayzero_solve::outcome::are_equal(worker, g, h)
        .or_else(|error| despite(worker, error, |loopy| Ok(loopy.compare(g, h)? == Some(Ordering::Equal))))
}

/// Writes the value of any game.
pub(crate) fn write_value(
    worker: &mut Worker<'_>,
    printer: &mut Printer,
    g: &Form,
) -> dayzero_core::Result<()> {
    match unless_loopy(g.value(worker))? {
        Some(g) => printer.value(worker, g),
        None => Loopy::new(worker).write(printer, g),
    }
}

/// The value of any game, unless it is too long.
pub(crate) fn value_label(
    worker: &mut Worker<'_>,
    g: &Form,
    plain: Notation,
) -> dayzero_core::Result<Option<Label>> {
    Label::printed(plain, |printer| write_value(worker, printer, g))
}

/// A hash on which equal loopy games agree, in every store, whether or not their sides are found.
pub(crate) fn digest(worker: &mut Worker<'_>, g: &Form) -> Result<u64> {
    let outcome = Loopy::new(worker).outcome(g)?;
    Ok(outcome.0.0.iter().fold(0, |digest, &verdict| 3 * digest + verdict as u64))
}

/// Refuses what holds a game with no sides. That prints as it was written, so its text does not tell its value.
pub(crate) fn check_sides(worker: &mut Worker<'_>, object: &Object) -> Result<()> {
    worker.descend(|worker| match object {
        Object::List(list) => list.iter(worker)?.try_for_each(|item| check_sides(worker, &item?)),
        Object::Record(record) => record.0.iter().try_for_each(|(_, field)| check_sides(worker, field)),
        _ => match object.as_loopy(worker)? {
            Some(g) if !Loopy::new(worker).has_sides(g)? => Err(Error::domain(
                "a sweep tells loopy games apart by their sides, and sidling finds none for this one",
            )),
            _ => Ok(()),
        },
    })
}

/// Loopy games are put in the order of their texts.
pub(super) fn text_order(worker: &mut Worker<'_>, g: &Form, h: &Form) -> Result<Ordering> {
    let mut text = |g| Printer::new(Notation::Ascii).print(|printer| write_value(worker, printer, g));
    Ok(text(g)?.cmp(&text(h)?))
}

impl Object {
    /// The game, if it equals no short one.
    #[inline]
    pub fn as_loopy(&self, worker: &mut Worker<'_>) -> Result<Option<&Form>> {
        let Object::Game(g) = self else { return Ok(None) };
        Ok(short_value(worker, g)?.is_none().then_some(g))
    }

    /// The error for a loopy game in the place of a short one.
    #[cold]
    pub(super) fn is_loopy(&self, worker: &mut Worker<'_>) -> Error {
        let text = self.excerpt(worker);
        Error::domain(format!("expected a short game, but got {text}: loopy games are not supported here"))
    }
}
