//! Recognising the games that have names.

use dashu_int::UBig;
use hashbrown::HashMap;

use super::Notation;
use crate::num::Num;
use crate::upstar::UpStar;
use crate::value::Shape;
use crate::{Player, Recursive, Result, Value, Worker};

/// How a value is written. All but the last two follow the value's number part, and each is the
/// positive game for Left and its negative for Right.
#[allow(missing_docs)]
pub enum Name {
    /// Ups and a star, or nothing.
    UpStar(UpStar),
    /// {0 || 0 | −G} for a G greater than every infinitesimal.
    Tiny(Player, Value),
    /// ↑^[n] + ∗star
    UpSum {
        player: Player,
        n: u64,
        star: UBig,
    },
    /// ↑ⁿ + ∗star
    UpPower {
        player: Player,
        n: u64,
        star: UBig,
    },
    /// A game that is its own negative, so that Left's options tell all.
    Switch,
    Braces,
}

impl Name {
    /// How `g` is written in `notation`.
    pub fn of(worker: &mut Worker<'_>, notation: Notation, g: Value) -> Result<Name> {
        Names::default().of(worker, notation, g)
    }

    pub(super) fn is_arrow_and_star(&self) -> bool {
        match self {
            Name::UpStar(game) => !game.ups.is_zero() && !game.star.is_zero(),
            Name::UpSum { star, .. } | Name::UpPower { star, .. } => !star.is_zero(),
            _ => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Names {
    up_sums: HashMap<(Shape, Player), Option<(u64, UBig)>>,
}

impl Names {
    pub fn of(&mut self, worker: &mut Worker<'_>, notation: Notation, g: Value) -> Result<Name> {
        let store = worker.store;
        match (store.as_up_star(g.shape()), notation) {
            (Some(_), Notation::Plain) if !g.is_number() && worker.as_nimber(g).is_none() => {
                return Ok(Name::Braces);
            }
            (Some(game), _) => return Ok(Name::UpStar(game)),
            (None, Notation::Plain | Notation::Cgsuite) => return Ok(Name::Braces),
            (None, _) => {}
        }
        if store.right_stop(g.shape()) == Num::ZERO {
            for player in Player::BOTH {
                if let Some(name) = self.infinitesimal(worker, g.shape().value(), player)? {
                    return Ok(name);
                }
            }
        }
        let is_centred = store.plus(g.number(), store.stop(g, Player::Right)) == Num::ZERO;
        Ok(if is_centred && worker.negate(g)? == g { Name::Switch } else { Name::Braces })
    }

    fn infinitesimal(&mut self, worker: &mut Worker<'_>, g: Value, player: Player) -> Result<Option<Name>> {
        if let Some((n, star)) = self.up_sum(worker, g, player)? {
            return Ok(Some(Name::UpSum { player, n, star }));
        }
        let Some((own, reply)) = against_one(worker, g, player) else { return Ok(None) };
        // ↑ⁿ + ∗k = {0, ∗, ..., ∗k | ∗(k xor 1) − ↑^[n−1]}.
        if let Some((lower, star)) = self.up_sum(worker, reply, player.opponent())?
            && star == UBig::from((own.len() - 1) ^ 1)
            && own.iter().zip(0..).all(|(&option, k)| option == Shape::star(k).value())
        {
            return Ok(Some(Name::UpPower { player, n: lower + 1, star: star ^ UBig::ONE }));
        }
        if own == [Value::ZERO]
            && let Some((next, threat)) = against_one(worker, reply, player)
            && next == [Value::ZERO]
            && worker.store.prefers(player, Num::ZERO, worker.store.stop(threat, player))
        {
            let size = if player == Player::Left { worker.negate(threat)? } else { threat };
            return Ok(Some(Name::Tiny(player, size)));
        }
        Ok(None)
    }

    /// The n ≥ 1 and k for which `g` is ↑^[n] + ∗k. For n ≥ 2 that is {↑^[n−1] + ∗k | ∗(k xor 1)},
    /// except that ↑^[n]∗ also has Left's option 0.
    fn up_sum(&mut self, worker: &mut Worker<'_>, g: Value, player: Player) -> Result<Option<(u64, UBig)>> {
        if !worker.is_infinitesimal(g) {
            return Ok(None);
        }
        if let Some(game) = worker.store.as_up_star(g.shape()) {
            return Ok((game.favours() == Some(player) && game.ups.into_parts().1.is_one())
                .then_some((1, game.star)));
        }
        if let Some(known) = self.up_sums.get(&(g.shape(), player)) {
            return Ok(known.clone());
        }
        let Some((own, reply)) = against_one(worker, g, player) else { return Ok(None) };
        let Some(star) = worker.as_nimber(reply).map(|k| k ^ UBig::ONE) else { return Ok(None) };
        let lower = match own[..] {
            [Value::ZERO, lower] if star.is_one() => lower,
            [lower] if !star.is_one() => lower,
            _ => return Ok(None),
        };
        let lower = worker.descend(|worker| self.up_sum(worker, lower, player))?;
        let name = lower.filter(|(_, k)| *k == star).map(|(n, _)| (n + 1, star));
        self.up_sums.insert((g.shape(), player), name.clone());
        Ok(name)
    }
}

/// If `g` is a node in which the opponent has one option: `player`'s options, and that one.
/// Among infinitesimal options the nimbers come first, and ascend.
fn against_one(worker: &Worker<'_>, g: Value, player: Player) -> Option<(Vec<Value>, Value)> {
    let node = worker.store.node(g.shape())?;
    let options = |player| node.options(player).map(|option| worker.store.translate(option, g.number()));
    if options(player.opponent()).len() > 1 {
        return None;
    }
    Some((options(player).collect(), options(player.opponent()).next()?))
}
