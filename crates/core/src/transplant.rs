//! Copying values from one store to another, which is how memory is freed.

use hashbrown::HashMap;

use crate::form::FormId;
use crate::num::Num;
use crate::options::Options;
use crate::value::Shape;
use crate::{ByPlayer, Form, PrintOrder, Recursive, Result, Store, Value, Worker};

/// Copies values and forms from a store into a worker's own, keeping what they share shared.
pub struct Transplant<'a, 's> {
    from: &'a Store,
    worker: &'a mut Worker<'s>,
    shapes: HashMap<Shape, Shape>,
    /// Each shared form and its copy. Holding the original keeps its address from being used again.
    pub(crate) forms: HashMap<FormId, (Form, Form)>,
    /// Present when the copies must not depend on the old store's history.
    afresh: Option<(Worker<'a>, PrintOrder)>,
}

impl<'s> Recursive<'s> for Transplant<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.worker
    }
}

impl<'a, 's> Transplant<'a, 's> {
    /// Copies out of `from` into the store of `worker`.
    pub fn new(from: &'a Store, worker: &'a mut Worker<'s>) -> Self {
        Transplant { from, worker, shapes: HashMap::new(), forms: HashMap::new(), afresh: None }
    }

    /// Copies in printing order, and leaves behind the values that forms have found. Work on the copies
    /// then goes the same way, step for step, whatever the old store has done.
    pub fn afresh(from: &'a Store, worker: &'a mut Worker<'s>) -> Self {
        let afresh = Some((Worker::new(from, worker.task()), PrintOrder::default()));
        Transplant { afresh, ..Transplant::new(from, worker) }
    }

    pub(crate) fn keeps_values(&self) -> bool {
        self.afresh.is_none()
    }

    /// The same value in the new store.
    pub fn value(&mut self, g: Value) -> Result<Value> {
        Ok(Value::new(self.number(g.number()), self.shape(g.shape())?))
    }

    fn number(&self, x: Num) -> Num {
        if x.is_inline() { x } else { self.worker.store.num(&self.from.rational(x)) }
    }

    fn shape(&mut self, shape: Shape) -> Result<Shape> {
        let Some(node) = self.from.node(shape) else {
            return Ok(self.worker.store.up_star_shape(&self.from.up_star(shape)));
        };
        if let Some(&copy) = self.shapes.get(&shape) {
            return Ok(copy);
        }
        let ByPlayer([mut left, mut right]) = self.descend(|this| {
            ByPlayer::try_new(|player| {
                let mut options: Options = node.options(player).collect();
                if let Some((reader, order)) = &mut this.afresh {
                    order.sort(reader, &mut options)?;
                }
                options.into_iter().map(|g| this.value(g)).collect::<Result<Options>>()
            })
        })?;
        let copy = self.worker.store.intern(
            ByPlayer([&mut left, &mut right]),
            self.number(node.right_stop()),
            node.probe_answers(),
        )?;
        self.shapes.insert(shape, copy);
        Ok(copy)
    }
}
