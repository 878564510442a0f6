//! The reduced canonical form: the simplest game infinitesimally close to a given one.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use hashbrown::HashSet;

use crate::num::Num;
use crate::options::Options;
use crate::value::Shape;
use crate::{ByPlayer, Memo, Player, Recursive, Result, Value, Worker};

/// Reduction commutes with translation, so it is remembered by shape.
#[derive(Default)]
struct Reduced(Memo<Shape, Value>);

impl Worker<'_> {
    /// The simplest game that differs from `g` by an infinitesimal.
    pub fn reduced(&mut self, g: Value) -> Result<Value> {
        if self.store.right_stop(g.shape()) == Num::ZERO {
            return Ok(g.number().value());
        }
        let known = self.store.cache_for::<(), Reduced>(&());
        if let Some(reduced) = known.0.get(&g.shape()) {
            return Ok(self.store.translate(reduced, g.number()));
        }
        Reduction { known: &known, margin: self.finer_than_stops(g.shape())? }.of(self, g)
    }

    /// A positive number below every positive difference of stops in `shape`.
    fn finer_than_stops(&self, shape: Shape) -> Result<Num> {
        // One margin serves nearly all games, so that they share comparisons.
        let mut places = 16;
        let (mut pending, mut seen) = (vec![shape], HashSet::new());
        while let Some(shape) = pending.pop() {
            self.tick()?;
            let Some(node) = self.store.node(shape).filter(|_| seen.insert(shape)) else { continue };
            for option in Player::BOTH.into_iter().flat_map(|player| node.options(player)) {
                places = places.max(self.store.rational(option.number()).denominator().bit_len());
                pending.push(option.shape());
            }
        }
        Ok(self.store.num(&RBig::from_parts(IBig::ONE, UBig::ONE << places)))
    }
}

struct Reduction<'a> {
    known: &'a Reduced,
    /// G ≥ H up to infinitesimals when R(G − H) ≥ 0. No stop of a difference lies between −`margin` and
    /// 0, so that is G + `margin` ≥ H, which needs no subtraction.
    margin: Num,
}

impl Reduction<'_> {
    /// Grossman and Siegel's theorem: a game with equal stops reduces to that number. In any other,
    /// reduce the options, then simplify as for the canonical form, comparing up to infinitesimals.
    fn of(&self, worker: &mut Worker<'_>, g: Value) -> Result<Value> {
        let (store, shape) = (worker.store, g.shape());
        if store.right_stop(shape) == Num::ZERO {
            return Ok(g.number().value());
        }
        if let Some(reduced) = self.known.0.get(&shape) {
            return Ok(store.translate(reduced, g.number()));
        }
        let reduced = worker.descend(|worker| {
            let options = ByPlayer::try_new(|player| self.options(worker, shape.value(), player))?;
            worker.game(ByPlayer::new(|player| &options[player][..]))
        })?;
        self.known.0.insert(&shape, reduced);
        Ok(store.translate(reduced, g.number()))
    }

    /// `player`'s options in the reduced form of the hot game `g`.
    fn options(&self, worker: &mut Worker<'_>, g: Value, player: Player) -> Result<Options> {
        let opponent = player.opponent();
        let mut pending: Options =
            worker.moves(g, player)?.into_iter().map(|g| self.of(worker, g)).collect::<Result<_>>()?;
        let (mut kept, mut seen) = (Options::new(), HashSet::new());
        'options: while let Some(option) = pending.pop() {
            worker.tick()?;
            if !seen.insert(option) {
                continue;
            }
            // Numbers are given no moves: what reverses in one or through one is dominated anyway.
            for reply in worker.moves(option, opponent)? {
                if self.at_least(worker, opponent, reply, g)? {
                    pending.extend(worker.moves(reply, player)?);
                    continue 'options;
                }
            }
            for &rival in &kept {
                if self.at_least(worker, player, rival, option)? {
                    continue 'options;
                }
            }
            for i in (0..kept.len()).rev() {
                if self.at_least(worker, player, option, kept[i])? {
                    kept.swap_remove(i);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// Whether `g` is at least as good as `h` for `player`, up to infinitesimals.
    fn at_least(&self, worker: &mut Worker<'_>, player: Player, g: Value, h: Value) -> Result<bool> {
        let (low, high) = player.orient(h, g);
        worker.le(low, worker.store.translate(high, self.margin))
    }
}
