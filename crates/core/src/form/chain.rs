//! The impartial version of an integer.

use std::any::Any;
use std::sync::Arc;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{Form, Position};
use crate::{Player, Result, Value, Worker, hash_of};

/// A game that lasts so many moves, with one move at each step.
#[derive(PartialEq)]
pub(super) struct Chain(pub UBig);

impl Chain {
    pub fn form(moves: UBig) -> Form {
        if moves.is_one() { Value::STAR.into() } else { Form::position(Arc::new(Chain(moves))) }
    }
}

impl Position for Chain {
    fn moves(&self, _: &Worker<'_>, _: Player) -> Result<Vec<Arc<dyn Position>>> {
        Ok(Vec::from_iter((!self.0.is_zero()).then(|| Arc::new(Chain(&self.0 - UBig::ONE)) as _)))
    }

    fn value(&self, _: &mut Worker<'_>) -> Result<Value> {
        Ok(if self.0.bit(0) { Value::STAR } else { Value::ZERO })
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn may_cycle(&self) -> bool {
        false
    }

    fn describe(&self) -> String {
        format!("impartial({})", self.0)
    }

    fn is_same(&self, other: &dyn Position) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn digest(&self) -> u64 {
        hash_of(&self.0)
    }
}
