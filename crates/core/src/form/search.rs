//! The value of a form from its options alone: the slow twin of every closed form, split and symmetry.

use dashu_int::IBig;

use super::Form;
use super::tree::Walk;
use crate::{ByPlayer, Memo, Result, Value, Worker};

/// What the search has found in one store. No other route to a value reads or writes it.
#[derive(Default)]
struct Searched(Memo<Form, Value>);

impl Form {
    /// The value, found by playing every move. A sum is played as one game, and no position is asked for
    /// anything but its moves.
    pub fn value_by_search(&self, worker: &mut Worker<'_>) -> Result<Value> {
        let searched = worker.store().cache_for::<(), Searched>(&());
        self.search(worker, &searched, &mut Walk::new())
    }

    fn search(&self, worker: &mut Worker<'_>, searched: &Searched, walk: &mut Walk<Value>) -> Result<Value> {
        if let Some(g) = self.as_canonical().or_else(|| searched.0.get(self)) {
            return Ok(g);
        }
        walk.visit(worker, self, |walk, worker| {
            let options = ByPlayer::try_new(|player| -> Result<Vec<Value>> {
                self.options(worker, player)?.iter().map(|g| g.search(worker, searched, walk)).collect()
            })?;
            // The mex rule: a move to a larger nimber is reversible.
            let g = match options.0.each_ref().map(|side| mex(worker, side)) {
                [Some(m), Some(n)] if m == n => worker.up_star(IBig::ZERO, m.into()),
                _ => worker.game(ByPlayer::new(|player| &options[player][..]))?,
            };
            searched.0.insert(self, g);
            worker.task().count_positions(1);
            Ok(g)
        })
    }
}

/// The least `n` for which ∗n is not among the `options`, if all of them are nimbers.
fn mex(worker: &Worker<'_>, options: &[Value]) -> Option<usize> {
    let mut present = vec![false; options.len() + 1];
    for &option in options {
        if let Some(slot) = usize::try_from(worker.as_nimber(option)?).ok().and_then(|n| present.get_mut(n)) {
            *slot = true;
        }
    }
    present.iter().position(|&present| !present)
}
