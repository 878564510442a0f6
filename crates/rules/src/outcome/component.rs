//! The parts of a sum, whatever their rulesets.

use std::any::Any;
use std::sync::Arc;

use dayzero_core::{Player, Position, Result, Value, Worker, hash_of};

use super::sum::{Part, Prospect, Splitter, Sum};
use crate::table::Values;
use crate::{Image, Ruleset};

/// What is known of a position's value without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounds {
    /// Nothing.
    Unknown,
    /// It is at least the first integer, and at most the second.
    Between(i32, i32),
    /// It is infinitesimal.
    Infinitesimal,
}

/// A game that the search can move in.
pub(crate) trait Component: Any + Send + Sync {
    /// Adds it, or its negative, to `sum`, in as many parts as it falls into.
    fn add_to(&self, to: Adding<'_, '_>) -> Result<()>;

    /// `player`'s options.
    fn options(&self, worker: &mut Worker<'_>, player: Player) -> Result<Box<dyn Options + '_>>;

    /// The game, if it is a value.
    fn as_value(&self) -> Option<Value> {
        None
    }

    /// See [`Position::may_cycle`].
    fn may_cycle(&self) -> bool {
        false
    }

    fn is_same(&self, other: &dyn Component) -> bool;
}

/// One player's options in a component. They are split only when they are tried.
pub(crate) trait Options {
    /// Gives each option's promise in turn. The higher are tried first.
    fn promises(&self, each: &mut dyn FnMut(i32));

    /// Adds one option to a sum.
    fn add_to(&self, index: usize, to: Adding<'_, '_>) -> Result<()>;
}

/// A sum that a game is being added to, or subtracted from.
pub(crate) struct Adding<'a, 's> {
    pub worker: &'a mut Worker<'s>,
    pub splitter: &'a mut Splitter,
    pub sum: &'a mut Sum,
    pub is_negated: bool,
}

impl<'s> Adding<'_, 's> {
    fn signed(&mut self, is_negated: bool) -> Adding<'_, 's> {
        let is_negated = self.is_negated ^ is_negated;
        Adding { worker: self.worker, splitter: self.splitter, sum: self.sum, is_negated }
    }

    pub fn value(self, g: Value) -> Result<()> {
        let g = if self.is_negated { self.worker.negate(g)? } else { g };
        self.splitter.add_value(self.worker, self.sum, g)
    }

    pub fn part(self, component: Arc<dyn Component>, digest: u64, prospect: Prospect) {
        let part = Part { digest, is_negated: false, prospect, component };
        self.sum.insert(if self.is_negated { part.negative() } else { part });
    }
}

/// A position of a [`Ruleset`].
#[derive(PartialEq, Hash)]
pub(crate) struct Played<R: Ruleset> {
    pub rules: R,
    pub position: R::Position,
}

fn values<'a, R: Ruleset>(rules: &R, to: &'a mut Adding<'_, '_>) -> &'a mut Values<R> {
    to.splitter.cache(|values: &Values<R>| values.rules == *rules, || Values::new(to.worker.store(), rules))
}

fn add_position<R: Ruleset>(rules: &R, position: R::Position, mut to: Adding<'_, '_>) -> Result<()> {
    for component in rules.components(position) {
        let is_small = to.splitter.evaluates && rules.is_small(&component);
        if is_small && let Some(value) = values(rules, &mut to).recent.get(&component) {
            to.signed(false).value(value)?;
            continue;
        }
        let (position, is_negated) = match rules.representative(component.clone()) {
            Image::Same(position) => (position, false),
            Image::Negative(position) => (position, true),
        };
        let value = match is_small.then(|| values(rules, &mut to).table.solved(&position)) {
            Some(None) if to.splitter.has_credit(to.worker) => {
                to.splitter.attempt(to.worker, |worker| crate::value(worker, rules, &position))?
            }
            Some(Some(value)) => Some(value),
            _ => to.splitter.attempt(to.worker, |worker| rules.shortcut(worker, &position))?.flatten(),
        };
        if let Some(value) = value {
            let value = if is_negated { to.worker.negate(value)? } else { value };
            values(rules, &mut to).recent.insert(component, value);
            to.signed(false).value(value)?;
        } else if let Some(narrowed) = rules.narrowed(&position) {
            let narrowed = narrowed.as_any_position().expect("narrower rules give a position");
            super::component_of(narrowed).add_to(to.signed(is_negated))?;
        } else {
            let (digest, prospect) = (hash_of(&position), rules.bounds(&position).into());
            to.signed(is_negated).part(Arc::new(Played { rules: rules.clone(), position }), digest, prospect);
        }
    }
    Ok(())
}

impl<R: Ruleset> Component for Played<R> {
    fn add_to(&self, to: Adding<'_, '_>) -> Result<()> {
        add_position(&self.rules, self.position.clone(), to)
    }

    fn options(&self, worker: &mut Worker<'_>, player: Player) -> Result<Box<dyn Options + '_>> {
        let (mut positions, before) = (Vec::with_capacity(32), self.rules.lead(&self.position, player));
        for position in self.rules.distinct_moves(&self.position, player) {
            worker.tick()?;
            positions.push((self.rules.lead(&position, player) - before, position));
        }
        Ok(Box::new(Moves { rules: &self.rules, positions }))
    }

    fn may_cycle(&self) -> bool {
        self.rules.may_cycle()
    }

    fn is_same(&self, other: &dyn Component) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

struct Moves<'r, R: Ruleset> {
    rules: &'r R,
    positions: Vec<(i32, R::Position)>,
}

impl<R: Ruleset> Options for Moves<'_, R> {
    fn promises(&self, each: &mut dyn FnMut(i32)) {
        self.positions.iter().for_each(|(promise, _)| each(*promise));
    }

    fn add_to(&self, index: usize, to: Adding<'_, '_>) -> Result<()> {
        add_position(self.rules, self.positions[index].1.clone(), to)
    }
}

/// A position of which only the moves and the value are known.
pub(super) struct Unsplit(pub Arc<dyn Position>);

impl Component for Unsplit {
    fn add_to(&self, to: Adding<'_, '_>) -> Result<()> {
        // Rules that know their outcomes have a better way to their values than this search.
        let value = match self.0.outcome(to.worker)? {
            Some(_) => Some(self.0.value(to.worker)?),
            None => to.splitter.attempt(to.worker, |worker| self.0.value(worker))?,
        };
        match value {
            Some(value) => to.value(value)?,
            None => to.part(Arc::new(Unsplit(self.0.clone())), self.0.digest(), Prospect::Unknown),
        }
        Ok(())
    }

    fn options(&self, worker: &mut Worker<'_>, player: Player) -> Result<Box<dyn Options + '_>> {
        Ok(Box::new(self.0.moves(worker, player)?))
    }

    fn may_cycle(&self) -> bool {
        self.0.may_cycle()
    }

    fn is_same(&self, other: &dyn Component) -> bool {
        (other as &dyn Any).downcast_ref::<Unsplit>().is_some_and(|other| self.0.is_same(&*other.0))
    }
}

impl Options for Vec<Arc<dyn Position>> {
    fn promises(&self, each: &mut dyn FnMut(i32)) {
        self.iter().for_each(|_| each(0));
    }

    fn add_to(&self, index: usize, to: Adding<'_, '_>) -> Result<()> {
        Unsplit(self[index].clone()).add_to(to)
    }
}

impl Component for Value {
    fn add_to(&self, to: Adding<'_, '_>) -> Result<()> {
        to.value(*self)
    }

    fn options(&self, worker: &mut Worker<'_>, player: Player) -> Result<Box<dyn Options + '_>> {
        // These come after the moves in positions, which are mostly hotter; and a move in a number comes last.
        let lateness = if self.is_number() { i32::MIN } else { i32::MIN / 2 };
        let stop = |g| worker.stop(g, player.opponent()).sixteenths().unwrap_or(0);
        let promise = |option| lateness + (stop(option) - stop(*self)).abs();
        let options: Vec<_> = worker.options(*self, player)?.into_iter().map(|g| (promise(g), g)).collect();
        Ok(Box::new(options))
    }

    fn as_value(&self) -> Option<Value> {
        Some(*self)
    }

    fn is_same(&self, other: &dyn Component) -> bool {
        other.as_value() == Some(*self)
    }
}

impl Options for Vec<(i32, Value)> {
    fn promises(&self, each: &mut dyn FnMut(i32)) {
        self.iter().for_each(|(promise, _)| each(*promise));
    }

    fn add_to(&self, index: usize, to: Adding<'_, '_>) -> Result<()> {
        to.value(self[index].1)
    }
}
