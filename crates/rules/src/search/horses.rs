//! The value of a large component from a few of its options.
//!
//! Let V be the game that has only those few. By the gift horse principle, a further option for Left leaves V
//! alone unless it is at least V, and likewise for Right. To show that takes one comparison, and not the option's
//! value. Only an option that fails it is evaluated, and joins the few.

use dayzero_core::{Antichain, ByPlayer, Player, Result, Value};

use super::Search;
use super::facts::Claim;
use crate::{Image, Ruleset};

/// An option that has not been evaluated.
struct Horse<P> {
    position: P,
    /// Whether it is known to leave the value so far alone.
    is_gift: bool,
}

impl<R: Ruleset> Search<'_, '_, '_, R> {
    pub(super) fn by_gift_horses(&mut self, component: &R::Position) -> Result<Value> {
        let (mut options, mut horses) = (ByPlayer::<Antichain>::default(), ByPlayer::<Vec<_>>::default());
        let mut promises = ByPlayer::<Vec<_>>::default();
        for player in Player::BOTH {
            for position in self.rules.distinct_moves(component, player) {
                if let Some(value) = self.value_at_hand(&position)? {
                    options[player].insert(self.worker, player, value)?;
                } else {
                    self.worker.tick()?;
                    promises[player].push(self.rules.lead(&position, player));
                    horses[player].push(Some(Horse { position, is_gift: false }));
                }
            }
        }
        let order = in_turn(&promises);
        for &(player, i) in order.iter().take(2) {
            if options[player].values().is_empty()
                && let Some(best) = horses[player][i].take()
            {
                let value = self.insist(&best.position)?;
                options[player].insert(self.worker, player, value)?;
            }
        }
        'guesses: loop {
            let value = self.worker.reduce(options.clone())?;
            for (insist, &(player, i)) in
                [false, true].into_iter().flat_map(|insist| order.iter().map(move |o| (insist, o)))
            {
                let Some(horse) = horses[player][i].as_mut().filter(|horse| !horse.is_gift) else { continue };
                match self.test(horse.position.clone(), Claim { player, value }, insist)? {
                    None => {}
                    Some(false) => horse.is_gift = true,
                    Some(true) => {
                        let option = self.insist(&horse.position)?;
                        options[player].insert(self.worker, player, option)?;
                        horses[player][i] = None;
                        // The game has grown better for this player, so only the other's gifts are in doubt.
                        horses[player.opponent()]
                            .iter_mut()
                            .flatten()
                            .for_each(|horse| horse.is_gift = false);
                        continue 'guesses;
                    }
                }
                if let Some(value) = self.crew.in_company.then(|| self.table.solved(component)).flatten() {
                    return Ok(value);
                }
            }
            return Ok(value);
        }
    }

    /// The value of `position`, if each component is small or solved.
    fn value_at_hand(&mut self, position: &R::Position) -> Result<Option<Value>> {
        let mut sum = Value::ZERO;
        for component in self.rules.components(position.clone()) {
            let value = match self.is_large(&component).then(|| self.rules.representative(component.clone()))
            {
                None => self.value_of(component, true)?,
                Some(Image::Same(image)) => self.table.solved(&image),
                Some(Image::Negative(image)) => {
                    self.table.solved(&image).map(|g| self.worker.negate(g)).transpose()?
                }
            };
            let Some(value) = value else { return Ok(None) };
            sum = if sum == Value::ZERO { value } else { self.worker.add(sum, value)? };
        }
        Ok(Some(sum))
    }
}

/// The indices of each player's options from the most promising down, with the players taking turns.
fn in_turn(promises: &ByPlayer<Vec<i32>>) -> Vec<(Player, usize)> {
    let ranked = ByPlayer::new(|player| {
        let mut indices = Vec::from_iter(0..promises[player].len());
        indices.sort_by_key(|&i| std::cmp::Reverse(promises[player][i]));
        indices
    });
    let ranks = 0..ranked.0.iter().map(Vec::len).max().unwrap_or(0);
    let at = |rank: usize| Player::BOTH.map(|player| ranked[player].get(rank).map(|&i| (player, i)));
    ranks.flat_map(at).flatten().collect()
}
