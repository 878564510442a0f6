//! A form as a sum of terms, with its game tree intact.

use dashu_int::UBig;
use hashbrown::HashMap;

use super::chain::Chain;
use super::{Form, Kind};
use crate::{Result, Value, Worker};

/// A form, and whether the players' roles in it are exchanged.
type Signed<'a> = (&'a Form, bool);

impl Form {
    /// Forms whose sum has the same game tree as this one, each with its number of copies. Sums and
    /// multiples are opened, and positions split into their [`parts`](super::Position::parts). No value is
    /// used, so this holds under any rule for who wins. A form may be listed more than once.
    pub fn split(&self, worker: &mut Worker<'_>) -> Result<Vec<(Form, UBig)>> {
        let mut terms = Vec::new();
        for ((form, is_negative), copies) in self.opened(worker)? {
            // A chain of n moves has the game tree of n stars.
            if let Some(Chain(moves)) = form.as_position() {
                terms.push((Value::STAR.into(), moves * copies));
                continue;
            }
            let parts = match form.kind() {
                Some(Kind::Position(position)) => position.parts(worker)?,
                _ => None,
            };
            for part in parts.unwrap_or_else(|| vec![form.clone()]) {
                let is_changed = is_negative && part.as_impartial_position().is_none();
                terms.push((if is_changed { part.negated(worker)? } else { part }, copies.clone()));
            }
        }
        Ok(terms)
    }

    /// What is left when sums, multiples and negatives are opened. A shared sum is opened once, after all
    /// the ways to reach it have been counted.
    fn opened(&self, worker: &Worker<'_>) -> Result<Vec<(Signed<'_>, UBig)>> {
        let root = (self, false);
        if operands(root).next().is_none() {
            return Ok(vec![(root, UBig::ONE)]);
        }
        let (mut uses, mut pending) = (HashMap::<Signed<'_>, (usize, UBig)>::new(), vec![root]);
        while let Some(form) = pending.pop() {
            worker.tick()?;
            for operand in operands(form) {
                let (count, _) = uses.entry(operand).or_default();
                *count += 1;
                pending.extend((*count == 1).then_some(operand));
            }
        }
        let (mut summands, mut ready) = (Vec::new(), vec![(root, UBig::ONE)]);
        while let Some((form, mut copies)) = ready.pop() {
            worker.tick()?;
            if let Some(Kind::Multiple(n, _)) = form.0.kind() {
                let (n, bits) = ((**n).clone(), 64 * (n.as_words().len() + copies.as_words().len()));
                copies = worker.arithmetic(bits, move || copies * n)?;
            }
            for operand in operands(form) {
                let (count, total) = uses.get_mut(&operand).expect("counted above");
                *count -= 1;
                *total += &copies;
                ready.extend((*count == 0).then(|| (operand, std::mem::take(total))));
            }
            summands.extend(operands(form).next().is_none().then_some((form, copies)));
        }
        Ok(summands)
    }
}

fn operands((form, is_negative): Signed<'_>) -> impl Iterator<Item = Signed<'_>> {
    let operands = match form.kind() {
        Some(Kind::Sum(g, h)) => [Some((g, is_negative)), Some((h, is_negative))],
        Some(Kind::Multiple(_, g)) => [Some((g, is_negative)), None],
        Some(Kind::Negative(g)) => [Some((g, !is_negative)), None],
        _ => [None, None],
    };
    operands.into_iter().flatten()
}
