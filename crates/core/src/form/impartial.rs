//! Impartial forms: those in which both players have the same moves throughout.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::chain::Chain;
use super::tree::Walk;
use super::{Form, Kind, Position};
use crate::{ByPlayer, Player, Result, Value, Worker};

impl Form {
    /// The same game, except that either player may make either's moves. Sums stay sums.
    pub fn impartial(&self, worker: &mut Worker<'_>) -> Result<Form> {
        self.made_impartial(worker, &mut Walk::new())
    }

    fn made_impartial(&self, worker: &mut Worker<'_>, walk: &mut Walk<Form>) -> Result<Form> {
        if let Some(g) = self.as_canonical() {
            if worker.as_nimber(g).is_some() {
                return Ok(self.clone());
            }
            if let Some(n) = worker.as_integer(g) {
                return Ok(Chain::form(n.unsigned_abs()));
            }
        }
        if let Some(Kind::Position(position)) = self.kind() {
            if position.is_impartial() {
                return Ok(self.clone());
            }
            if let Some(position) = position.impartial() {
                return Ok(Form::position(position));
            }
        }
        walk.visit(worker, self, |walk, worker| {
            Ok(match self.kind() {
                Some(Kind::Sum(g, h)) => {
                    g.made_impartial(worker, walk)?.plus(h.made_impartial(worker, walk)?)
                }
                Some(Kind::Negative(g)) => g.made_impartial(worker, walk)?,
                Some(Kind::Multiple(copies, g)) => {
                    g.made_impartial(worker, walk)?.times((**copies).clone().into())
                }
                Some(Kind::Ordinal { base, follower }) => {
                    base.made_impartial(worker, walk)?.followed_by(follower.made_impartial(worker, walk)?)
                }
                None | Some(Kind::Options(_) | Kind::Position(_)) => {
                    let mut options = Vec::new();
                    for player in Player::BOTH {
                        for option in self.options(worker, player)? {
                            worker.tick()?;
                            options.push(option.made_impartial(worker, walk)?);
                        }
                    }
                    Form::with_options(ByPlayer([options.clone(), options]))
                }
            })
        })
    }

    /// The position, if the form is one that says that it is impartial.
    pub fn as_impartial_position(&self) -> Option<&dyn Position> {
        match self.kind()? {
            Kind::Position(position) if position.is_impartial() => Some(&**position),
            _ => None,
        }
    }
}

/// The value of G:∗n, if both players have the same `options` in G and all equal nimbers. It is ∗m for the
/// number m that the options exclude after n smaller ones, so n = 0 gives the mex rule.
pub(crate) fn by_mex_rule(
    worker: &mut Worker<'_>,
    options: &ByPlayer<impl AsRef<[Form]>>,
    mut n: UBig,
) -> Result<Option<Value>> {
    let [left, right] = options.0.each_ref().map(AsRef::as_ref);
    if left != right {
        return Ok(None);
    }
    let mut nimbers = Vec::with_capacity(left.len());
    for option in left {
        let value = option.value(worker)?;
        let Some(nimber) = worker.as_nimber(value) else { return Ok(None) };
        nimbers.push(nimber);
    }
    nimbers.sort_unstable();
    nimbers.dedup();
    for nimber in nimbers {
        if nimber <= n {
            n += 1u8;
        }
    }
    Ok(Some(worker.up_star(IBig::ZERO, n)))
}
