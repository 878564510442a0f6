//! The value of a large component from a few of its options.
//!
//! Let V be the game that has only those few. By the gift horse principle, a further option for Left leaves V
//! alone unless it is at least V, and likewise for Right. To show that takes one comparison, and not the option's
//! value. Only an option that fails it is evaluated, and joins the few.

use std::ops::ControlFlow;

use dayzero_core::{Antichain, ByPlayer, Player, Result, Value, Worker};

use super::{ValueSearch, add_to};
use crate::comparison::Claim;
use crate::{Detail, Key};

/// An option that has not been evaluated.
struct Unevaluated<P> {
    position: P,
    /// Whether it is known to leave the value so far alone.
    is_gift: bool,
}

impl<K: Key> ValueSearch<'_, '_, K> {
    pub(super) fn by_gift_horses(&mut self, worker: &mut Worker<'_>, component: &K) -> Result<Value> {
        let (mut options, mut unevaluated) =
            (ByPlayer::<Antichain>::default(), ByPlayer::<Vec<_>>::default());
        let mut scores = ByPlayer::<Vec<_>>::default();
        let rules = self.rules;
        for player in Player::BOTH {
            rules.expand(worker, component, player, Detail::Whole, &mut |worker, option| {
                let position = option[0].clone();
                if let Some(value) = self.value_at_hand(worker, &position)? {
                    options[player].insert(worker, player, value)?;
                } else {
                    scores[player].push(rules.score(worker, &position, player)?);
                    unevaluated[player].push(Some(Unevaluated { position, is_gift: false }));
                }
                Ok(ControlFlow::Continue(()))
            })?;
        }
        let order = in_turn(&scores);
        for &(player, i) in order.iter().take(2) {
            if options[player].values().is_empty()
                && let Some(best) = unevaluated[player][i].take()
            {
                let value = self.value_of_position(worker, &best.position)?;
                options[player].insert(worker, player, value)?;
            }
        }
        'guesses: loop {
            let value = worker.reduce(options.clone())?;
            for (force, &(player, i)) in
                [false, true].into_iter().flat_map(|force| order.iter().map(move |o| (force, o)))
            {
                let Some(candidate) = unevaluated[player][i].as_mut().filter(|candidate| !candidate.is_gift)
                else {
                    continue;
                };
                match self.test(worker, &candidate.position, Claim { player, value }, force)? {
                    None => {}
                    Some(false) => candidate.is_gift = true,
                    Some(true) => {
                        let option = self.value_of_position(worker, &candidate.position)?;
                        options[player].insert(worker, player, option)?;
                        unevaluated[player][i] = None;
                        // The game has grown better for this player, so only the opponent's gift horses are tested again.
                        unevaluated[player.opponent()]
                            .iter_mut()
                            .flatten()
                            .for_each(|candidate| candidate.is_gift = false);
                        continue 'guesses;
                    }
                }
                if let Some(value) = self.thread.is_parallel.then(|| self.table.solved(component)).flatten() {
                    return Ok(value);
                }
            }
            return Ok(value);
        }
    }

    /// The value of `position`, if each component is small or solved.
    fn value_at_hand(&mut self, worker: &mut Worker<'_>, position: &K) -> Result<Option<Value>> {
        let mut sum = Some(Value::ZERO);
        self.for_components(worker, position, |search, worker, component| {
            let Some(total) = &mut sum else { return Ok(()) };
            let value = if search.is_large(worker, &component)? {
                let (image, is_negative) = search.rules.representative(&component).into_parts();
                search
                    .table
                    .solved(&image)
                    .map(|g| if is_negative { worker.negate(g) } else { Ok(g) })
                    .transpose()?
            } else {
                Some(search.force(worker, &component)?)
            };
            match value {
                Some(value) => add_to(worker, total, value)?,
                None => sum = None,
            }
            Ok(())
        })?;
        Ok(sum)
    }
}

/// The indices of each player's options from the best down, with the players taking turns.
fn in_turn(scores: &ByPlayer<Vec<i32>>) -> Vec<(Player, usize)> {
    let ranked = ByPlayer::new(|player| {
        let mut indices = Vec::from_iter(0..scores[player].len());
        indices.sort_by_key(|&i| std::cmp::Reverse(scores[player][i]));
        indices
    });
    let ranks = 0..ranked.0.iter().map(Vec::len).max().unwrap_or(0);
    let at = |rank: usize| Player::BOTH.map(|player| ranked[player].get(rank).map(|&i| (player, i)));
    ranks.flat_map(at).flatten().collect()
}
