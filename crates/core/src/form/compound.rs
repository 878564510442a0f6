//! Other ways than the disjunctive sum to play two games side by side.

use dashu_base::Abs;

use super::Form;
use crate::{ByPlayer, Memo, Player, Recursive, Result, Value, Worker};

/// Where a player moves on a turn. A player with no such move loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compound {
    /// In both games, so play ends once the mover is stuck in either: the short rule.
    Conjunctive,
    /// In either game or in both, so play ends once the mover is stuck in both: the long rule.
    Selective,
}

#[derive(Default)]
struct Compounds(Memo<(Form, Form), Form>);

impl Compound {
    /// The compound of `g` and `h`, with all its options written out.
    pub fn of(self, worker: &mut Worker<'_>, g: &Form, h: &Form) -> Result<Form> {
        let known = worker.store.cache_for::<Compound, Compounds>(&self);
        self.build(worker, g, h, &known)
    }

    fn build(self, worker: &mut Worker<'_>, g: &Form, h: &Form, known: &Compounds) -> Result<Form> {
        let key = (g.clone(), h.clone());
        if let Some(compound) = known.0.get(&key).or_else(|| self.closed_form(worker, g, h)) {
            return Ok(compound);
        }
        worker.visit();
        let options =
            worker.descend(|worker| ByPlayer::try_new(|player| self.options(worker, g, h, player, known)))?;
        let compound = Form::with_options(options);
        known.0.insert(&key, compound.clone());
        Ok(compound)
    }

    fn options(
        self,
        worker: &mut Worker<'_>,
        g: &Form,
        h: &Form,
        player: Player,
        known: &Compounds,
    ) -> Result<Vec<Form>> {
        let (in_g, in_h) = (g.options(worker, player)?, h.options(worker, player)?);
        let in_one = in_g.iter().map(|g| (g, h)).chain(in_h.iter().map(|h| (g, h)));
        let in_both = in_g.iter().flat_map(|g| in_h.iter().map(move |h| (g, h)));
        let moves = in_one.filter(|_| self == Compound::Selective).chain(in_both);
        moves.map(|(g, h)| worker.tick().and_then(|()| self.build(worker, g, h, known))).collect()
    }

    /// A form with the same game tree as the compound, where there is one at hand.
    fn closed_form(self, worker: &Worker<'_>, g: &Form, h: &Form) -> Option<Form> {
        for (g, h) in [(g, h), (h, g)] {
            if g.as_canonical() == Some(Value::ZERO) {
                return Some(if self == Compound::Selective { h } else { g }.clone());
            }
        }
        if self == Compound::Selective {
            return None;
        }
        let integer = |g: &Form| worker.as_number(g.as_canonical()?).filter(|x| x.is_int());
        let (m, n) = (integer(g)?, integer(h)?);
        Some(if m.sign() != n.sign() {
            Value::ZERO.into()
        } else {
            if m.abs() < n.abs() { g } else { h }.clone()
        })
    }
}
