//! What stands on a vertex, by the colon principle: a branch B on an edge e is the ordinal sum e:B, which
//! depends only on the value of B, and branches on one vertex add.

use dashu_int::{IBig, UBig};
use dayzero_core::{Antichain, ByPlayer, Memo, Player, Result, Value, Worker};
use smallvec::SmallVec;

use super::Colour;
use super::dyadic::Dyadic;

/// A branch, with as much of its value worked out as is cheap.
pub(super) enum Branch {
    Number(Dyadic),
    Stalk(Stalk),
}

/// A game on top of a stalk. The stalk is put off until it is complete, since an ordinal sum for each
/// edge would rebuild every follower of the game each time.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Stalk {
    top: Value,
    /// From the top down.
    colours: SmallVec<[Colour; 16]>,
}

impl From<Value> for Branch {
    fn from(top: Value) -> Branch {
        Branch::Stalk(Stalk { top, colours: SmallVec::new() })
    }
}

impl Default for Branch {
    fn default() -> Branch {
        Value::ZERO.into()
    }
}

impl Branch {
    /// This branch on top of one more edge.
    pub fn on_edge(self, worker: &Worker<'_>, colour: Colour) -> Result<Branch> {
        let mut stalk = match (self, colour.owner()) {
            (Branch::Number(x), Some(owner)) => return Ok(Branch::Number(x.on_edge(owner))),
            (Branch::Number(x), None) => Stalk { top: x.value(worker)?, colours: SmallVec::new() },
            (Branch::Stalk(stalk), _) => stalk,
        };
        if stalk.colours.is_empty() {
            let closed_form = match colour.owner() {
                Some(owner) => Dyadic::of_value(worker, stalk.top).map(|x| Branch::Number(x.on_edge(owner))),
                None => worker.as_nimber(stalk.top).map(|n| worker.up_star(IBig::ZERO, n + UBig::ONE).into()),
            };
            if let Some(branch) = closed_form {
                return Ok(branch);
            }
        }
        stalk.colours.push(colour);
        Ok(Branch::Stalk(stalk))
    }

    /// Both branches on one vertex.
    pub fn plus(self, other: Branch, worker: &mut Worker<'_>, known: &Memo<Stalk, Value>) -> Result<Branch> {
        Ok(match (self, other) {
            (Branch::Number(x), Branch::Number(y)) => Branch::Number(x.plus(y)),
            (bare, branch) | (branch, bare) if bare.is_bare() => branch,
            (first, second) => {
                let (g, h) = (first.value(worker, known)?, second.value(worker, known)?);
                worker.add(g, h)?.into()
            }
        })
    }

    fn is_bare(&self) -> bool {
        matches!(self, Branch::Stalk(Stalk { top: Value::ZERO, colours }) if colours.is_empty())
    }

    #[inline]
    pub fn value(self, worker: &mut Worker<'_>, known: &Memo<Stalk, Value>) -> Result<Value> {
        match self {
            Branch::Number(x) => x.value(worker),
            Branch::Stalk(stalk) if stalk.colours.is_empty() => Ok(stalk.top),
            Branch::Stalk(stalk) => match known.get(&stalk) {
                Some(value) => Ok(value),
                None => stalk.value(worker).inspect(|&value| known.insert(&stalk, value)),
            },
        }
    }
}

impl Stalk {
    /// The stalk is the base of an ordinal sum, so it must not be replaced by its value: all its options
    /// count, and they are the shorter stalks.
    fn value(&self, worker: &mut Worker<'_>) -> Result<Value> {
        let mut options = ByPlayer::<Antichain>::default();
        for colour in self.colours.iter().rev() {
            let below = worker.reduce(options.clone())?;
            for player in Player::BOTH.into_iter().filter(|&player| colour.is_cut_by(player)) {
                options[player].insert(worker, player, below)?;
            }
        }
        worker.ordinal_sum_on(&options, self.top)
    }
}
