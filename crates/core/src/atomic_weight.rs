//! Atomic weight: how many ups an infinitesimal is worth beside a remote star.
//!
//! G has atomic weight W when ↓☆ < G − W·↑ < ↑☆, where ☆ is a remote star and W·↑ a Norton product.
//! Every all-small game has one, which the atomic weight calculus finds.
//!
//! Other infinitesimals reduce to that case. Beside an all-small game, a follower with both stops
//! positive wins for Left, and so do N ups for large N. Write G(N) for G with all such followers
//! replaced by N ups, and the negative ones by N downs. Then G has weight W exactly when the all-small
//! game G(N) has weight W for all large N: that is, when N leaves no trace in the weight of G(N).

use std::cmp::Ordering;

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::num::Num;
use crate::options::Options;
use crate::value::Shape;
use crate::{ByPlayer, Memo, Player, Recursive, Result, Value, Worker};

/// The weights of G(N), for one N.
#[derive(Default)]
struct Weights(Memo<Value, Value>);

#[derive(Default)]
struct RemoteStars(Memo<Shape, UBig>);

impl Worker<'_> {
    /// The atomic weight of `g`, if it has one.
    pub fn atomic_weight(&mut self, g: Value) -> Result<Option<Value>> {
        if !self.is_infinitesimal(g) {
            return Ok(None);
        }
        // In a game born on day b, every number of the calculus lies within 3b of 0, N or −N. So for
        // N > 32b a weight is born before day N/2 if it does not depend on N, and otherwise after it.
        let birthday = self.birthday(g)?;
        let bits = (self.store.rational(birthday.number()).numerator().bit_len() + 5).max(12);
        let [many, half] = [bits, bits - 1].map(|bits| self.store.num(&RBig::from(UBig::ONE << bits)));
        let known = self.store.cache_for::<Num, Weights>(&many);
        let remote = self.remote_star(g.shape(), &self.store.cache_for::<(), RemoteStars>(&()))?;
        let weight =
            Calculus { known: &known, many, remote: self.up_star(IBig::ZERO, remote) }.weigh(self, g)?;
        let birthday = self.birthday(weight)?;
        Ok(self.store.less(birthday.number(), half).then_some(weight))
    }

    /// An `m` for which no follower of `shape` is a number plus ∗m or a larger star.
    fn remote_star(&mut self, shape: Shape, known: &RemoteStars) -> Result<UBig> {
        let Some(node) = self.store.node(shape) else {
            return Ok(self.store.up_star(shape).star + 2u8);
        };
        if let Some(star) = known.0.get(&shape) {
            return Ok(star);
        }
        let mut star = UBig::ZERO;
        for option in Player::BOTH.into_iter().flat_map(|player| node.options(player)) {
            star = star.max(self.descend(|worker| worker.remote_star(option.shape(), known))?);
        }
        known.0.insert(&shape, star.clone());
        Ok(star)
    }
}

struct Calculus<'a> {
    known: &'a Weights,
    /// The N of G(N).
    many: Num,
    /// A star that is remote for every follower.
    remote: Value,
}

impl Calculus<'_> {
    /// The weight is {w(G^L) − 2 | w(G^R) + 2}, unless that is an integer and G is comparable with the
    /// remote star. Then the player who wins beside that star picks among the integers that fit.
    fn weigh(&self, worker: &mut Worker<'_>, g: Value) -> Result<Value> {
        let store = worker.store;
        for player in Player::BOTH {
            if store.prefers(player, store.stop(g, player.opponent()), Num::ZERO) {
                return Ok(store.for_player(player, self.many).value());
            }
        }
        if let Some(game) = store.as_up_star(g.shape()) {
            return worker.number(&game.ups.into());
        }
        if let Some(weight) = self.known.0.get(&g) {
            return Ok(weight);
        }
        let options = worker.descend(|worker| {
            ByPlayer::try_new(|player| -> Result<Options> {
                let cost = store.for_player(player.opponent(), store.plus(Num::ONE, Num::ONE));
                let moves = worker.moves(g, player)?.into_iter();
                moves.map(|option| Ok(store.translate(self.weigh(worker, option)?, cost))).collect()
            })
        })?;
        let mut weight = worker.game(ByPlayer::new(|player| &options[player][..]))?;
        if worker.as_integer(weight).is_some()
            && let Some(order) = worker.compare(g, self.remote)?
        {
            let winner = if order == Ordering::Greater { Player::Left } else { Player::Right };
            weight = best_integer(worker, winner, &options[winner.opponent()])?;
        }
        self.known.0.insert(&g, weight);
        Ok(weight)
    }
}

/// For Left, the greatest integer that is less than or confused with each of `bounds`.
fn best_integer(worker: &mut Worker<'_>, player: Player, bounds: &[Value]) -> Result<Value> {
    let store = worker.store;
    let stops = bounds.iter().map(|&bound| store.stop(bound, player));
    let stop = stops.reduce(|worst, stop| if store.prefers(player, worst, stop) { stop } else { worst });
    let stop = store.rational(stop.expect("both players can move in a game that is not a number"));
    let (n, back) = if player == Player::Left { (stop.floor(), -1) } else { (stop.ceil(), 1) };
    let candidate = worker.number(&n.clone().into())?;
    for &bound in bounds {
        if worker.at_least(player, candidate, bound)? {
            return worker.number(&(n + IBig::from(back)).into());
        }
    }
    Ok(candidate)
}
