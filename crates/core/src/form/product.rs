//! Conway's product, which outside the numbers and the nimbers depends on the forms of its factors.

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::{Form, Kind};
use crate::{Antichain, ByPlayer, Memo, Player, Recursive, Result, Value, Worker, rational};

#[derive(Default)]
struct Products(Memo<(Form, Form), Value>);

impl Form {
    /// The value of G × H, whose options are G′ × H + G × H′ − G′ × H′. Such an option is Left's if G′ and
    /// H′ are options of the same player, and otherwise Right's.
    pub fn conway_product(&self, worker: &mut Worker<'_>, other: &Form) -> Result<Value> {
        let known = worker.store.cache_for::<(), Products>(&());
        known.of(worker, self, other)
    }
}

impl Products {
    fn of(&self, worker: &mut Worker<'_>, g: &Form, h: &Form) -> Result<Value> {
        let key = (g.clone(), h.clone());
        if let Some(product) = self.0.get(&key) {
            return Ok(product);
        }
        let product = worker.descend(|worker| {
            for (g, h) in [(g, h), (h, g)] {
                if let Some(product) = self.by_laws(worker, g, h)? {
                    return Ok(product);
                }
            }
            self.by_options(worker, g, h)
        })?;
        self.0.insert(&key, product);
        Ok(product)
    }

    /// The product, if the form of `g` gives it away. The distributive law holds for all games.
    fn by_laws(&self, worker: &mut Worker<'_>, g: &Form, h: &Form) -> Result<Option<Value>> {
        Ok(Some(match g.kind() {
            None => return g.value(worker).and_then(|g| closed_form(worker, g, h)),
            Some(Kind::Sum(a, b)) => {
                let (a, b) = (self.of(worker, a, h)?, self.of(worker, b, h)?);
                worker.add(a, b)?
            }
            Some(Kind::Negative(g)) => self.of(worker, g, h).and_then(|product| worker.negate(product))?,
            Some(Kind::Multiple(copies, g)) => {
                let product = self.of(worker, g, h)?;
                worker.multiply(&(**copies).clone().into(), product)?
            }
            Some(_) => return Ok(None),
        }))
    }

    fn by_options(&self, worker: &mut Worker<'_>, g: &Form, h: &Form) -> Result<Value> {
        worker.visit();
        let in_h = ByPlayer::try_new(|player| h.options(worker, player))?;
        let mut options = ByPlayer::<Antichain>::default();
        for mover in Player::BOTH {
            for g1 in g.options(worker, mover)? {
                for (player, in_h) in [(Player::Left, &in_h[mover]), (Player::Right, &in_h[mover.opponent()])]
                {
                    for h1 in in_h {
                        let (first, second) = (self.of(worker, &g1, h)?, self.of(worker, g, h1)?);
                        let both = self.of(worker, &g1, h1)?;
                        let option =
                            worker.subtract(first, both).and_then(|gain| worker.add(gain, second))?;
                        options[player].insert(worker, player, option)?;
                    }
                }
            }
        }
        worker.reduce(options)
    }
}

/// The product of the canonical form of `g` with `h`, if it is an integer multiple, or lies in a field.
fn closed_form(worker: &mut Worker<'_>, g: Value, h: &Form) -> Result<Option<Value>> {
    if g == Value::ZERO {
        return Ok(Some(g));
    }
    let canonical = h.as_canonical();
    match (worker.as_number(g), canonical.and_then(|h| worker.as_number(h))) {
        (Some(x), Some(y)) => worker.number_product(x, y).map(Some),
        (Some(n), None) if n.is_int() => {
            h.value(worker).and_then(|h| worker.multiply(n.numerator(), h)).map(Some)
        }
        _ => match (worker.as_nimber(g), canonical.and_then(|h| worker.as_nimber(h))) {
            (Some(a), Some(b)) => Ok(Some(worker.up_star(IBig::ZERO, worker.nim_product(&a, &b)?))),
            _ => Ok(None),
        },
    }
}

impl Worker<'_> {
    /// The product of two dyadic numbers.
    pub(crate) fn number_product(&self, x: RBig, y: RBig) -> Result<Value> {
        self.number(&self.arithmetic(rational::bits(&x) + rational::bits(&y), move || x * y)?)
    }
}
