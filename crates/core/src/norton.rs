//! Norton products: a game counted out in some other unit than 1.

use crate::options::Options;
use crate::{Antichain, ByPlayer, Error, Memo, Outcome, Player, Recursive, Result, Value, Worker};

/// The multiples of one unit.
#[derive(Default)]
struct Multiples(Memo<Value, Value>);

impl Worker<'_> {
    /// G·U, for a positive unit U. An integer n gives n copies of U, and any other game gives
    /// {G^L·U + (U + I) | G^R·U − (U + I)}, where I ranges over both players' incentives in U.
    pub fn norton_product(&mut self, g: Value, unit: Value) -> Result<Value> {
        if self.outcome(unit)? != Outcome::Left {
            return Err(Error::domain("the unit of a Norton product must be greater than 0"));
        }
        let mut steps = Antichain::default();
        for player in Player::BOTH {
            for incentive in self.incentives(unit, player)? {
                let step = self.add(unit, incentive)?;
                steps.insert(self, Player::Left, step)?;
            }
        }
        let known = self.store.cache_for::<Value, Multiples>(&unit);
        Norton { known: &known, unit, steps: steps.values() }.times(self, g)
    }
}

struct Norton<'a> {
    known: &'a Multiples,
    unit: Value,
    /// The maximal U + I.
    steps: &'a [Value],
}

impl Norton<'_> {
    fn times(&self, worker: &mut Worker<'_>, g: Value) -> Result<Value> {
        if let Some(n) = worker.as_integer(g) {
            return worker.multiply(&n, self.unit);
        }
        // The unit 1/2ⁿ has U + I = 0, so it only scales the stops.
        if !g.shape().is_node()
            && let Some(unit) = worker.as_number(self.unit).filter(|x| x.numerator().is_one())
        {
            let x = worker.number_product(worker.store.rational(g.number()), unit)?;
            return worker.add(x, g.shape().value());
        }
        if let Some(product) = self.known.0.get(&g) {
            return Ok(product);
        }
        let options = worker.descend(|worker| ByPlayer::try_new(|player| self.options(worker, g, player)))?;
        let product = worker.game(ByPlayer::new(|player| &options[player][..]))?;
        self.known.0.insert(&g, product);
        Ok(product)
    }

    fn options(&self, worker: &mut Worker<'_>, g: Value, player: Player) -> Result<Options> {
        let mut options = Options::new();
        for option in worker.options(g, player)? {
            let product = self.times(worker, option)?;
            for &step in self.steps {
                options.push(match player {
                    Player::Left => worker.add(product, step)?,
                    Player::Right => worker.subtract(product, step)?,
                });
            }
        }
        Ok(options)
    }
}
