//! The group of games: sums, negatives and integer multiples.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::num::Num;
use crate::options::{LARGE_STAR, Options};
use crate::stop_signature::StopSignature;
use crate::store::Node;
use crate::value::{Shape, ShapeKind};
use crate::{Antichain, ByPlayer, Player, Recursive, Result, Value, Worker, hash_of};

/// The key of a sum.
fn terms(g: Value, h: Value) -> (Shape, Shape) {
    (g.shape().max(h.shape()), g.shape().min(h.shape()))
}

impl Worker<'_> {
    /// Starts to fetch what `g + h` will look up.
    pub(crate) fn expect_sum(&mut self, g: Value, h: Value) {
        let (s, t) = terms(g, h);
        if s.is_node()
            && t != Shape::ZERO
            && let (Ok(minus_g), Ok(minus_h)) = (self.negate(g), self.negate(h))
        {
            self.store.sums.prefetch(hash_of(&(s, t).min(terms(minus_g, minus_h))));
        }
    }

    /// `g + h`.
    #[inline]
    pub fn add(&mut self, g: Value, h: Value) -> Result<Value> {
        let shapes = match (g.shape(), h.shape()) {
            (Shape::ZERO, shape) | (shape, Shape::ZERO) => shape.value(),
            (s, t) if !s.is_node() && !t.is_node() => self.store.add_up_stars(s, t).value(),
            (s, t) if s > t => self.add_shapes(s, t)?,
            (s, t) => self.add_shapes(t, s)?,
        };
        Ok(self.store.translate(shapes, self.store.plus(g.number(), h.number())))
    }

    /// `g − h`.
    pub fn subtract(&mut self, g: Value, h: Value) -> Result<Value> {
        let negative = self.negate(h)?;
        self.add(g, negative)
    }

    /// `s + t`, where `s` is a node.
    #[inline(always)]
    fn add_shapes(&mut self, s: Shape, t: Shape) -> Result<Value> {
        self.recent_sums.get(s, t).map_or_else(|| self.find_sum(s, t), Ok)
    }

    /// Since s + t = −(−s − t), and a negative needs no comparisons, one entry serves both sums.
    fn find_sum(&mut self, s: Shape, t: Shape) -> Result<Value> {
        let store = self.store;
        let (minus_s, minus_t) = (self.negate(s.value())?, self.negate(t.value())?);
        let mirror = terms(minus_s, minus_t);
        let hash = hash_of(&(s, t).min(mirror));
        let serves = |key: &(Shape, Shape)| *key == (s, t) || *key == mirror;
        let look = |&key: &_, &(number, shape): &_| (key, Value::new(number, shape));
        if let Some((key, mut sum)) = store.sums.read(hash, serves, look) {
            if key != (s, t) {
                sum = self.negate(store.translate(sum, store.plus(minus_s.number(), minus_t.number())))?;
            }
            self.recent_sums.insert(s, t, sum);
            return Ok(sum);
        }
        self.visit();
        let sum = self.descend(|worker| {
            let mut options = ByPlayer::<Antichain>::default();
            for player in Player::BOTH {
                // Adding a game keeps the order, so the moves in each summand are an antichain already.
                worker.moves_plus(s, player, t, &mut options[player].0)?;
                if !worker.is_never_worth_a_move(t, player, s)? {
                    let mut others = Options::new();
                    worker.moves_plus(t, player, s, &mut others)?;
                    options[player].merge(worker, player, &others)?;
                }
            }
            worker.reduce(options)
        })?;
        store.sums.update(hash, serves, || Ok(((s, t), (sum.number(), sum.shape()))), |_, _| sum)
    }

    #[inline(always)]
    fn moves_plus(&mut self, moved: Shape, player: Player, other: Shape, sums: &mut Options) -> Result<()> {
        let mut push =
            |worker: &mut Self, option| worker.add(option, other.value()).map(|sum| sums.push(sum));
        match self.store.node(moved) {
            Some(node) => node.options(player).try_for_each(|option| push(self, option)),
            None => self.moves(moved.value(), player)?.into_iter().try_for_each(|option| push(self, option)),
        }
    }

    /// Whether `t` is many ups or a large star, and each of `player`'s moves in it is dominated by one
    /// in `s`. Moves in a sum are ordered as their incentives are, so this is known without adding `s` to
    /// the followers of `t`, which may be very many.
    #[inline]
    fn is_never_worth_a_move(&mut self, t: Shape, player: Player, s: Shape) -> Result<bool> {
        match t.kind() {
            ShapeKind::Node(_) | ShapeKind::Inline { ups: -16..=16, star: ..LARGE_STAR } => Ok(false),
            _ => self.has_better_incentives(s.value(), player, t.value()),
        }
    }

    #[cold]
    fn has_better_incentives(&mut self, g: Value, player: Player, up_star: Value) -> Result<bool> {
        let gains = self.gains(g, player)?;
        let rivals = if self.as_nimber(up_star).is_some() {
            // A move in ∗n gains some ∗k with k > 0.
            let stars = self.telling_stars(&gains)?;
            stars.range(UBig::ONE..).map(|k| self.up_star(IBig::ZERO, k.clone())).collect()
        } else {
            self.gains(up_star, player)?
        };
        'rivals: for rival in rivals {
            for &gain in &gains {
                if self.at_least(player, gain, rival)? {
                    continue 'rivals;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    /// `G' − G` for each of `player`'s options `G'`.
    fn gains(&mut self, g: Value, player: Player) -> Result<Options> {
        self.moves(g, player)?.into_iter().map(|option| self.subtract(option, g)).collect()
    }

    /// `−g`.
    #[inline]
    pub fn negate(&mut self, g: Value) -> Result<Value> {
        let store = self.store;
        let shape = match store.node(g.shape()) {
            Some(node) => node.negative().map_or_else(|| self.negate_node(g.shape(), node), Ok)?,
            None => store.negate_up_star(g.shape()),
        };
        Ok(Value::new(store.minus(Num::ZERO, store.stop(g, Player::Right)), shape))
    }

    /// The negative of a canonical form is canonical, so there is nothing to reduce.
    fn negate_node(&mut self, shape: Shape, node: Node<'_>) -> Result<Shape> {
        let (mut left, mut right) = (Options::new(), Options::new());
        self.descend(|worker| -> Result<()> {
            for (side, from) in [(&mut left, Player::Right), (&mut right, Player::Left)] {
                for option in node.options(from) {
                    side.push(worker.negate(option)?);
                }
            }
            Ok(())
        })?;
        let stops = ByPlayer([self.store.minus(Num::ZERO, node.right_stop()), Num::ZERO]);
        let stops = StopSignature { stops, probe_answers: node.probe_answers().negative() };
        let negative = self.intern(ByPlayer([&mut left, &mut right]), stops)?.shape();
        node.set_negative(negative);
        self.store.node(negative).inspect(|node| node.set_negative(shape));
        Ok(negative)
    }

    /// The sum of `n` copies of `g`, or of `−n` copies of `−g`.
    pub fn multiply(&mut self, n: &IBig, g: Value) -> Result<Value> {
        let number = self.number_product(self.store.rational(g.number()), n.clone().into())?;
        let copies = n.unsigned_abs();
        let shape = match self.store.as_up_star(g.shape()) {
            Some(game) => {
                crate::rational::check_bits(game.ups.bit_len() + copies.bit_len())?;
                self.up_star(game.ups * n, if copies.bit(0) { game.star } else { UBig::ZERO })
            }
            None => {
                let unit = if *n < IBig::ZERO { self.negate(g.shape().value())? } else { g.shape().value() };
                self.multiply_by_doubling(&copies, unit)?
            }
        };
        self.add(number, shape)
    }

    fn multiply_by_doubling(&mut self, copies: &UBig, g: Value) -> Result<Value> {
        if copies.bit_len() < 2 {
            return Ok(if copies.is_one() { g } else { Value::ZERO });
        }
        let doubled = self.add(g, g)?;
        let even = self.descend(|worker| worker.multiply(&IBig::from(copies >> 1), doubled))?;
        if copies.bit(0) { self.add(even, g) } else { Ok(even) }
    }
}
