//! Questions about a game that may be short or loopy. Each is put to the searches for short games first.

use std::cmp::Ordering;

use dayzero_core::{Evaluation, Form, Player, Printer, Result, Value, Worker};
use dayzero_solve::moves::{Move, Parts};
use dayzero_solve::outcome as short;

use crate::{Loopy, Outcome, Verdict};

#[inline]
fn ask<T>(
    worker: &mut Worker<'_>,
    if_short: impl FnOnce(&mut Worker<'_>) -> Result<T>,
    if_loopy: impl FnOnce(&mut Loopy<'_, '_>) -> Result<T>,
) -> Result<T> {
    match worker.evaluate(if_short)? {
        Evaluation::Short(answer) => Ok(answer),
        Evaluation::Loopy => if_loopy(&mut Loopy::new(worker)),
    }
}

/// The short game that `g` equals, if any. Its play may cycle even so.
#[inline]
pub fn short_value(worker: &mut Worker<'_>, g: &Form) -> Result<Option<Value>> {
    ask(worker, |worker| g.value(worker).map(Some), |loopy| loopy.short_value(g))
}

/// Writes the value.
pub fn write_value(worker: &mut Worker<'_>, printer: &mut Printer, g: &Form) -> Result<()> {
    match g.evaluate(worker)? {
        Evaluation::Short(g) => printer.value(worker, g),
        Evaluation::Loopy => Loopy::new(worker).write(printer, g),
    }
}

/// Who wins.
pub fn outcome(worker: &mut Worker<'_>, g: &Form) -> Result<Outcome> {
    ask(worker, |worker| short::outcome(worker, g).map(Outcome::from), |loopy| loopy.outcome(g))
}

/// Whether `player` wins when moving first.
pub fn wins_moving_first(worker: &mut Worker<'_>, g: &Form, player: Player) -> Result<bool> {
    let if_loopy = |loopy: &mut Loopy<'_, '_>| Ok(loopy.outcome(g)?.0[player] == Verdict::Win);
    ask(worker, |worker| short::wins_moving_first(worker, g, player), if_loopy)
}

/// The moves after which the opponent loses. In a loopy game they keep the win, but need not bring it nearer.
pub fn winning_moves(worker: &mut Worker<'_>, parts: &Parts, player: Player) -> Result<Vec<Move>> {
    let if_loopy = |loopy: &mut Loopy<'_, '_>| {
        let mut winning = Vec::new();
        for m in parts.moves(loopy.worker, player)? {
            let verdict = loopy.outcome(&parts.after(&m))?.0[player.opponent()];
            winning.extend((verdict == Verdict::Loss).then_some(m));
        }
        Ok(winning)
    };
    ask(worker, |worker| parts.winning_moves(worker, player), if_loopy)
}

/// The order of `g` and `h`, or `None` if they are confused.
#[inline]
pub fn compare(worker: &mut Worker<'_>, g: &Form, h: &Form) -> Result<Option<Ordering>> {
    ask(worker, |worker| short::compare(worker, g, h), |loopy| loopy.compare(g, h))
}

/// Whether their order passes a `test`, which may be easier to tell than the order.
#[inline]
pub fn are_related(
    worker: &mut Worker<'_>,
    g: &Form,
    h: &Form,
    test: &dyn Fn(Option<Ordering>) -> bool,
) -> Result<bool> {
    ask(worker, |worker| short::are_related(worker, g, h, test), |loopy| loopy.compare(g, h).map(test))
}

/// Whether `g` equals `h`.
#[inline]
pub fn are_equal(worker: &mut Worker<'_>, g: &Form, h: &Form) -> Result<bool> {
    match (g.known_value(), h.known_value()) {
        (Some(g), Some(h)) => Ok(g == h),
        _ => are_related(worker, g, h, &|order| order == Some(Ordering::Equal)),
    }
}
