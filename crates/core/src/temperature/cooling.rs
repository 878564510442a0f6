//! Cooling and heating: a tax on every move, or a bonus.

use hashbrown::HashMap;

use crate::num::Num;
use crate::{Antichain, ByPlayer, Error, Player, Recursive, Result, Value, Worker};

/// An operator f with f(G) = {f(G^L) + bonus | f(G^R) − bonus}, wherever it does not end.
struct Taxing<End> {
    bonuses: ByPlayer<Value>,
    /// The result, for a game at which the recursion ends.
    end: End,
    /// Whether f(x + G) = x + f(G) for every number x.
    translates: bool,
    known: HashMap<Value, Value>,
}

impl<'s, End: FnMut(&mut Worker<'s>, Value) -> Result<Option<Value>>> Taxing<End> {
    fn run(worker: &mut Worker<'s>, g: Value, bonus: Value, translates: bool, end: End) -> Result<Value> {
        let bonuses = ByPlayer([bonus, worker.negate(bonus)?]);
        Taxing { bonuses, end, translates, known: HashMap::new() }.apply(worker, g)
    }

    fn apply(&mut self, worker: &mut Worker<'s>, g: Value) -> Result<Value> {
        let (g, offset) = if self.translates { (g.shape().value(), g.number()) } else { (g, Num::ZERO) };
        if let Some(&result) = self.known.get(&g) {
            return Ok(worker.store.translate(result, offset));
        }
        let result = match (self.end)(worker, g)? {
            Some(result) => result,
            None => worker.descend(|worker| {
                let mut options = ByPlayer::<Antichain>::default();
                for player in Player::BOTH {
                    for option in worker.options(g, player)? {
                        let option = self.apply(worker, option)?;
                        let option = worker.add(option, self.bonuses[player])?;
                        options[player].insert(worker, player, option)?;
                    }
                }
                worker.reduce(options)
            })?,
        };
        self.known.insert(g, result);
        Ok(worker.store.translate(result, offset))
    }
}

impl Worker<'_> {
    /// `g` cooled by the number `t > −1`. Beyond its temperature, a game is its mean.
    pub fn cool(&mut self, g: Value, t: Value) -> Result<Value> {
        let (store, tax) = (self.store, t.number());
        if !t.is_number() || !store.less(Num::ZERO, store.plus(tax, Num::ONE)) {
            return Err(Error::domain("a game is cooled by a number greater than -1"));
        }
        if t == Value::ZERO {
            return Ok(g);
        }
        let bonus = self.negate(t)?;
        Taxing::run(self, g, bonus, store.less(Num::ZERO, tax), |worker, g| {
            let (temperature, mean) = worker.mast(g)?;
            let temperature = if g.is_number() { worker.temperature(g)?.number() } else { temperature };
            Ok(store.less(temperature, tax).then_some(mean.value()))
        })
    }

    /// `g` cooled by its own temperature. An integer stays as it is.
    pub fn freeze(&mut self, g: Value) -> Result<Value> {
        let temperature = self.temperature(g)?;
        if temperature.as_small_integer() == Some(-1) { Ok(g) } else { self.cool(g, temperature) }
    }

    /// `g` heated by the game `t`. Numbers stay as they are.
    pub fn heat(&mut self, g: Value, t: Value) -> Result<Value> {
        if t == Value::ZERO {
            return Ok(g);
        }
        Taxing::run(self, g, t, false, |_, g| Ok(g.is_number().then_some(g)))
    }

    /// `g` overheated from `s` to `t`: an integer n becomes n·s, and every other move earns `t`.
    pub fn overheat(&mut self, g: Value, s: Value, t: Value) -> Result<Value> {
        Taxing::run(self, g, t, false, |worker, g| {
            let integer = worker.as_integer(g);
            integer.map(|n| worker.multiply(&n, s)).transpose()
        })
    }
}
