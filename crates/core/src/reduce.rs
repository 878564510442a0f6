//! Reduction to canonical form.

use std::ops::Bound;

use hashbrown::HashMap;

use crate::num::Num;
use crate::options::Options;
use crate::stop_signature::StopSignature;
use crate::{ByPlayer, Player, Recursive, Result, Value, Worker, rational};

/// One player's options, none of which dominates another.
#[derive(Clone, Debug, Default)]
pub struct Antichain(pub(crate) Options);

impl Antichain {
    /// The options, in an order that must not be shown.
    pub fn values(&self) -> &[Value] {
        &self.0
    }

    /// Adds `option` unless it is dominated for `player`, and drops the options that it dominates.
    #[inline]
    pub fn insert(&mut self, worker: &mut Worker<'_>, player: Player, option: Value) -> Result<()> {
        worker.tick()?;
        if self.0.contains(&option) {
            return Ok(());
        }
        for &other in &self.0 {
            if worker.at_least(player, other, option)? {
                return Ok(());
            }
        }
        self.drop_dominated(worker, player, option)?;
        self.0.push(option);
        Ok(())
    }

    /// Adds all of `other`. Options are compared only across the two antichains.
    pub(crate) fn merge(&mut self, worker: &mut Worker<'_>, player: Player, other: &[Value]) -> Result<()> {
        let mut kept = Options::new();
        'options: for &option in other {
            worker.tick()?;
            for &rival in &self.0 {
                if worker.at_least(player, rival, option)? {
                    continue 'options;
                }
            }
            self.drop_dominated(worker, player, option)?;
            kept.push(option);
        }
        self.0.extend_from_slice(&kept);
        Ok(())
    }

    #[inline(always)]
    fn drop_dominated(&mut self, worker: &mut Worker<'_>, player: Player, by: Value) -> Result<()> {
        for i in (0..self.0.len()).rev() {
            if worker.at_least(player, by, self.0[i])? {
                self.0.swap_remove(i);
            }
        }
        Ok(())
    }
}

impl Worker<'_> {
    /// The value of the game whose options have these values.
    pub fn game(&mut self, options: ByPlayer<&[Value]>) -> Result<Value> {
        let options = ByPlayer::try_new(|player| {
            let mut best = Antichain::default();
            options[player].iter().try_for_each(|&option| best.insert(self, player, option)).map(|()| best)
        })?;
        self.reduce(options)
    }

    /// The value of the game with these undominated options.
    pub fn reduce(&mut self, mut options: ByPlayer<Antichain>) -> Result<Value> {
        let store = self.store;
        // L(G) is the best R(G^L), and R(G) the best L(G^R), unless G is a number.
        let stops = ByPlayer::new(|player| {
            let stops = options[player].0.iter().map(|&option| store.stop(option, player.opponent()));
            stops.reduce(|best, stop| if store.prefers(player, stop, best) { stop } else { best })
        });
        let is_hot = matches!(stops.0, [Some(left), Some(right)] if store.less(right, left));
        if !is_hot {
            if let Some(x) = self.simplest_fit(&options, stops)? {
                return Ok(x.value());
            }
            // Recognised before any reversal, which would list the options of a huge star.
            if let Some(g) = store.recognise_up_star(ByPlayer::new(|player| &options[player].0[..])) {
                return Ok(g);
            }
        }
        let stops =
            ByPlayer::new(|player| stops[player].expect("a game without options for a player is a number"));
        let written = ByPlayer::new(|player| &options[player].0[..]);
        store.expect_node(written, stops[Player::Left]);
        let stops = store.signature_from_options(written, stops);
        let mut draft = Draft { options: written, stops, steps: 0, known: None };
        let bypassed = ByPlayer::try_new(|player| draft.bypass(self, player))?;
        let mut changed = false;
        for (side, bypassed) in options.0.iter_mut().zip(bypassed.0) {
            if let Some(bypassed) = bypassed {
                (*side, changed) = (bypassed, true);
            }
        }
        if changed && let Some(g) = store.recognise_up_star(ByPlayer::new(|player| &options[player].0[..])) {
            return Ok(g);
        }
        let [left, right] = &mut options.0;
        self.intern(ByPlayer([&mut left.0, &mut right.0]), stops)
    }

    /// The value with these stops and options, which are already canonical and not ups and a star.
    pub(crate) fn intern(&self, mut options: ByPlayer<&mut [Value]>, game: StopSignature) -> Result<Value> {
        let (store, [left_stop, right_stop]) = (self.store, game.stops.0);
        for option in options.0.iter_mut().flat_map(|side| side.iter_mut()) {
            *option = Value::new(store.minus(option.number(), left_stop), option.shape());
        }
        Ok(Value::new(
            left_stop,
            store.intern(options, store.minus(right_stop, left_stop), game.probe_answers)?,
        ))
    }

    /// The simplicity theorem: if some number x has no G^L ≥ x and no G^R ≤ x, then G is the simplest
    /// such number. Those strictly between the stops fit, and each stop itself may or may not.
    fn simplest_fit(
        &mut self,
        options: &ByPlayer<Antichain>,
        stops: ByPlayer<Option<Num>>,
    ) -> Result<Option<Num>> {
        let ends = ByPlayer::try_new(|player| -> Result<Bound<Num>> {
            let Some(stop) = stops[player] else { return Ok(Bound::Unbounded) };
            for &option in &options[player].0 {
                if self.at_least(player, option, stop.value())? {
                    return Ok(Bound::Excluded(stop));
                }
            }
            Ok(Bound::Included(stop))
        })?;
        if let [Some(left), Some(right)] = stops.0
            && left == right
        {
            return Ok((ends.0 == [Bound::Included(left); 2]).then_some(left));
        }
        let store = self.store;
        let inline_end = |player| match ends[player] {
            Bound::Included(x) => Some(x).filter(|x| x.is_inline()),
            Bound::Excluded(x) => x.nudged(player),
            Bound::Unbounded => None,
        };
        // The simplest number of an interval has the least denominator, so it is inline if any is.
        if let (Some(low), Some(high)) = (inline_end(Player::Left), inline_end(Player::Right))
            && !store.less(high, low)
        {
            return Ok(Some(Num::simplest_within(low, high)));
        }
        let [low, high] = ends.0.map(|end| end.map(|x| store.rational(x)));
        Ok(rational::simplest(low.as_ref(), high.as_ref()).map(|x| store.num(&x)))
    }
}

/// A game that is not a number and has no handle yet. Bypassing keeps its value, so every
/// comparison can be made with the options as they first stood.
struct Draft<'a> {
    options: ByPlayer<&'a [Value]>,
    stops: StopSignature,
    steps: u32,
    /// Made only for a long comparison, where shared followers would otherwise be visited again and again.
    known: Option<HashMap<(Value, Player), bool>>,
}

impl Draft<'_> {
    /// `player`'s options with the reversible ones bypassed, or `None` if none is reversible.
    fn bypass(&mut self, worker: &mut Worker<'_>, player: Player) -> Result<Option<Antichain>> {
        let options = self.options[player];
        let (mut kept, mut pending) = (Antichain::default(), Options::new());
        for &option in options {
            if !self.reverse(worker, player, option, &mut pending)? {
                kept.0.push(option);
            }
        }
        if kept.0.len() == options.len() {
            return Ok(None);
        }
        while let Some(option) = pending.pop() {
            worker.tick()?;
            if !self.reverse(worker, player, option, &mut pending)? {
                kept.insert(worker, player, option)?;
            }
        }
        Ok(Some(kept))
    }

    /// If some reply to `option` is at least as good as the game for the opponent, puts `player`'s
    /// options from there in `pending`.
    ///
    /// Numbers are given no moves here. A number that reverses, and the option of a number that is
    /// reversed through, are worse than the game's stop, so both would be dominated.
    #[inline]
    fn reverse(
        &mut self,
        worker: &mut Worker<'_>,
        player: Player,
        option: Value,
        pending: &mut Options,
    ) -> Result<bool> {
        let (opponent, rivals) = (player.opponent(), self.options.0);
        let mut reversing_move = |worker: &mut Worker<'_>, g| {
            worker.find_move(g, opponent, &rivals, |worker, reply| self.yields_to(worker, opponent, reply))
        };
        let Some(reply) = reversing_move(worker, option)? else { return Ok(false) };
        // If ∗j is the least option of a large star that reverses, all those above it reverse through it.
        let least = match worker.as_large_star(reply.shape()) {
            Some(_) => reversing_move(worker, reply)?,
            None => None,
        };
        for next in worker.moves(least.unwrap_or(reply), player)?.into_iter().chain(least) {
            if !pending.contains(&next) {
                pending.push(next);
            }
        }
        Ok(true)
    }

    /// Whether `h` is at least as good as this game for `player`.
    #[inline(always)]
    fn yields_to(&mut self, worker: &mut Worker<'_>, player: Player, h: Value) -> Result<bool> {
        let (low, high) = player.orient(self.stops, worker.store.stop_signature(h));
        low.le(worker.store, high).map_or_else(|| self.yields_by_play(worker, player, h), Ok)
    }

    /// For Left: H ≥ G unless some G^L ≥ H or some H^R ≤ G.
    fn yields_by_play(&mut self, worker: &mut Worker<'_>, player: Player, h: Value) -> Result<bool> {
        if let Some(&answer) = self.known.as_ref().and_then(|known| known.get(&(h, player))) {
            return Ok(answer);
        }
        let (opponent, rivals) = (player.opponent(), self.options.0);
        let answer = worker.descend(|worker| -> Result<bool> {
            for &option in self.options[player] {
                if worker.at_least(player, option, h)? {
                    return Ok(false);
                }
            }
            Ok(worker
                .find_move(h, opponent, &rivals, |worker, reply| self.yields_to(worker, opponent, reply))?
                .is_none())
        })?;
        self.steps = self.steps.saturating_add(1);
        if self.steps > 64 {
            self.known.get_or_insert_default().insert((h, player), answer);
        }
        Ok(answer)
    }
}
