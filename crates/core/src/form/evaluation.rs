//! Whether a game is short or loopy.

use super::Form;
use crate::{Cause, Result, Value, Worker};

/// What is found by asking a game a question that the theory of short games answers.
pub enum Evaluation<T = Value> {
    /// The answer.
    Short(T),
    /// Play can return to a position, so the question is for the theory of loopy games.
    Loopy,
}

impl<T> Evaluation<T> {
    /// The answer, if the game is short.
    pub fn short(self) -> Option<T> {
        if let Evaluation::Short(answer) = self { Some(answer) } else { None }
    }
}

impl Worker<'_> {
    /// Asks a `question` about short games of a game that may be loopy. Asked directly, it would fail with an
    /// error that shows the cycle.
    #[inline]
    pub fn evaluate<T>(&mut self, question: impl FnOnce(&mut Self) -> Result<T>) -> Result<Evaluation<T>> {
        match question(self) {
            Err(error) if matches!(error.cause(), Cause::Cycle(_)) => Ok(Evaluation::Loopy),
            answer => answer.map(Evaluation::Short),
        }
    }
}

impl Form {
    /// The value, or that the game is loopy. [`Form::value`] is for a game that has to be short.
    #[inline]
    pub fn evaluate(&self, worker: &mut Worker<'_>) -> Result<Evaluation> {
        worker.evaluate(|worker| self.value(worker))
    }
}
