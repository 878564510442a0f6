//! The rulesets in a sum, whatever their keys.

use std::ops::ControlFlow;

use dayzero_core::{Form, Player, Result, Value, Worker, hash_of};

use crate::key::AnyKey;
use crate::value::LocalValues;
use crate::{Bounds, Detail, Identity, Key, Rules};

/// The effort that the value of a small component may take.
const ATTEMPT: u64 = 1 << 12;

/// A position with its rules, as a form hands it to the search.
pub(crate) struct Root {
    pub(super) rules: Box<dyn AnyRules>,
    pub(super) position: AnyKey,
}

impl Root {
    pub fn new<K: Key>(rules: Box<dyn Rules<K>>, position: K) -> Root {
        Root {
            rules: Box::new(LocalRules { rules, values: None, parts: Vec::new() }),
            position: position.erased(),
        }
    }
}

/// What becomes of a component.
pub(super) enum Piece {
    Value(Value),
    /// It goes to narrower rules, and is negated if this says so.
    Narrowed(Form, bool),
    /// It is searched, and negated likewise.
    Large(AnyKey, bool, Bounds),
}

/// The effort that a thread spends on trying to evaluate components. That takes at most half of its time.
pub(super) struct Budget {
    /// Off only in tests, which need large parts that are easy.
    pub evaluates: bool,
    /// The worker's effort before which no value is attempted.
    next_attempt: u64,
}

impl Budget {
    pub fn new(worker: &Worker<'_>, evaluates: bool) -> Budget {
        Budget { evaluates, next_attempt: worker.effort() }
    }

    #[inline]
    fn may_attempt(&self, worker: &Worker<'_>) -> bool {
        self.evaluates && self.next_attempt <= worker.effort() + ATTEMPT
    }

    /// The result of `work`, if it comes cheaply.
    #[inline]
    fn attempt<'s, T>(
        &mut self,
        worker: &mut Worker<'s>,
        work: impl FnOnce(&mut Worker<'s>) -> Result<T>,
    ) -> Result<Option<T>> {
        let start = worker.effort();
        let result = worker.within(if self.may_attempt(worker) { ATTEMPT } else { 0 }, work);
        self.next_attempt += 2 * (worker.effort() - start);
        result
    }
}

/// One thread's access to a ruleset.
pub(super) trait AnyRules {
    fn identity(&self) -> &dyn Identity;

    fn may_cycle(&self) -> bool;

    /// Gives `each` of `player`'s options, with what it gains in score.
    fn options(
        &self,
        worker: &mut Worker<'_>,
        component: &AnyKey,
        player: Player,
        each: &mut dyn FnMut(i32, AnyKey),
    ) -> Result<()>;

    /// Takes a position apart, and evaluates its small components.
    fn split(
        &mut self,
        worker: &mut Worker<'_>,
        budget: &mut Budget,
        position: &AnyKey,
        pieces: &mut Vec<Piece>,
    ) -> Result<()>;
}

struct LocalRules<K> {
    rules: Box<dyn Rules<K>>,
    /// Found on first use.
    values: Option<LocalValues<K>>,
    parts: Vec<K>,
}

impl<K: Key> AnyRules for LocalRules<K> {
    fn identity(&self) -> &dyn Identity {
        self.rules.identity()
    }

    fn may_cycle(&self) -> bool {
        self.rules.properties().may_cycle
    }

    fn options(
        &self,
        worker: &mut Worker<'_>,
        component: &AnyKey,
        player: Player,
        each: &mut dyn FnMut(i32, AnyKey),
    ) -> Result<()> {
        let component = K::restored(component);
        let before = self.rules.score(worker, &component, player)?;
        self.rules.expand(worker, &component, player, Detail::Whole, &mut |worker, option| {
            each(self.rules.score(worker, &option[0], player)?.saturating_sub(before), option[0].erased());
            Ok(ControlFlow::Continue(()))
        })
    }

    fn split(
        &mut self,
        worker: &mut Worker<'_>,
        budget: &mut Budget,
        position: &AnyKey,
        pieces: &mut Vec<Piece>,
    ) -> Result<()> {
        let rules = &*self.rules;
        let values = self.values.get_or_insert_with(|| LocalValues::new(worker.store(), rules));
        self.parts.clear();
        rules.split(worker, &K::restored(position), &mut self.parts)?;
        for component in self.parts.drain(..) {
            let is_small = budget.evaluates && rules.is_small(worker, &component)?;
            if is_small && let Some(value) = values.recent.get(hash_of(&component), &component) {
                pieces.push(Piece::Value(value));
                continue;
            }
            let (image, is_negated) = rules.representative(&component).into_parts();
            let value = match is_small.then(|| values.table.solved(&image)) {
                Some(None) if budget.may_attempt(worker) => {
                    budget.attempt(worker, |worker| K::searches().value(worker, rules, &image))?
                }
                Some(Some(value)) => Some(value),
                _ => budget.attempt(worker, |worker| rules.shortcut(worker, &image))?.flatten(),
            };
            pieces.push(if let Some(value) = value {
                let value = if is_negated { worker.negate(value)? } else { value };
                values.recent.insert(hash_of(&component), component, value);
                Piece::Value(value)
            } else if let Some(narrowed) = rules.narrowed(&image) {
                Piece::Narrowed(narrowed, is_negated)
            } else {
                Piece::Large(image.erased(), is_negated, rules.bounds(&image))
            });
        }
        Ok(())
    }
}
