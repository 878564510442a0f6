//! The companion of a game, which exchanges the parts played by 0 and ∗.

use std::cmp::Ordering;

use dashu_int::UBig;

use crate::num::Num;
use crate::options::Options;
use crate::{ByPlayer, Memo, Player, Recursive, Result, Value, Worker};

/// Companions depend on outcomes, so they are remembered by the whole value.
#[derive(Default)]
struct Companions(Memo<Value, Value>);

impl Worker<'_> {
    /// The game whose options are the companions of those of `g`, with a further move to 0 for each
    /// player who wins `g` moving second.
    pub fn companion(&mut self, g: Value) -> Result<Value> {
        let known = self.store.cache_for::<(), Companions>(&());
        self.companion_within(g, &known)
    }

    fn companion_within(&mut self, g: Value, known: &Companions) -> Result<Value> {
        // By induction, n·↑ and n·↑∗ change places, and every other number-up-star is its own companion.
        if let Some(game) = self.store.as_up_star(g.shape()) {
            let is_moved = g.number() == Num::ZERO && game.star <= UBig::ONE;
            return if is_moved { self.add(g, Value::STAR) } else { Ok(g) };
        }
        if let Some(companion) = known.0.get(&g) {
            return Ok(companion);
        }
        let mut options = self.descend(|worker| {
            ByPlayer::try_new(|player| -> Result<Options> {
                worker.moves(g, player)?.into_iter().map(|g| worker.companion_within(g, known)).collect()
            })
        })?;
        if let Some(order) = self.compare(g, Value::ZERO)? {
            options[if order == Ordering::Greater { Player::Left } else { Player::Right }].push(Value::ZERO);
        }
        let companion = self.game(ByPlayer::new(|player| &options[player][..]))?;
        known.0.insert(&g, companion);
        Ok(companion)
    }
}
