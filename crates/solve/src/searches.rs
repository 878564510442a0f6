//! The ways into the searches. They are compiled once for each type of key.

use std::any::Any;

use dashu_int::{IBig, UBig};
use dayzero_core::{Result, Value, Worker};

use crate::nimber::{self, Question};
use crate::outcome::Root;
use crate::value::{self, ValueTable};
use crate::{Key, Rules};

type Entry<K, Q, T> = fn(&mut Worker<'_>, &dyn Rules<K>, &K, Q) -> Result<T>;

/// The ways into the searches on one type of key.
pub struct Searches<K: Key> {
    value: Entry<K, (), Value>,
    nimber: Entry<K, Question, Option<u32>>,
    known_value: Entry<K, (), Option<Value>>,
    root: fn(Box<dyn Rules<K>>, K) -> Root,
}

impl<K: Key> Searches<K> {
    pub(crate) fn compiled() -> Self {
        Searches {
            value: |worker, rules, key, ()| value::search(worker, rules, key),
            nimber: nimber::search,
            known_value: |worker, rules, key, ()| {
                Ok(match rules.properties().is_impartial {
                    true => nimber::known(worker, rules, key).map(|n| worker.up_star(IBig::ZERO, n.into())),
                    false => ValueTable::of(worker.store(), rules).solved(key),
                })
            },
            root: Root::new,
        }
    }

    /// The value of a position, by the search for partizan values.
    pub fn partizan_value(
        &self,
        worker: &mut Worker<'_>,
        rules: &dyn Rules<K>,
        position: &K,
    ) -> Result<Value> {
        (self.value)(worker, rules, position, ())
    }

    /// The value of a position when either player may make either's moves.
    pub fn impartial_value(
        &self,
        worker: &mut Worker<'_>,
        rules: &dyn Rules<K>,
        position: &K,
    ) -> Result<Value> {
        let nimber = (self.nimber)(worker, rules, position, Question::Nimber)?;
        Ok(worker.up_star(IBig::ZERO, nimber.expect("a search for the nimber finds it").into()))
    }

    /// The value of a position, by the search that suits its rules.
    pub fn value(&self, worker: &mut Worker<'_>, rules: &dyn Rules<K>, position: &K) -> Result<Value> {
        match rules.properties().is_impartial {
            true => self.impartial_value(worker, rules, position),
            false => self.partizan_value(worker, rules, position),
        }
    }

    /// The value of a representative, if that search has found it.
    pub fn known_value(
        &self,
        worker: &mut Worker<'_>,
        rules: &dyn Rules<K>,
        component: &K,
    ) -> Result<Option<Value>> {
        (self.known_value)(worker, rules, component, ())
    }

    /// Whether the impartial value is ∗`n`.
    pub fn equals_nimber(
        &self,
        worker: &mut Worker<'_>,
        rules: &dyn Rules<K>,
        position: &K,
        n: &UBig,
    ) -> Result<bool> {
        let n = u32::try_from(n).ok();
        let nimber = (self.nimber)(worker, rules, position, n.map_or(Question::Nimber, Question::Is))?;
        Ok(n.is_some() && nimber == n)
    }

    /// What [`Position::for_outcome_search`](dayzero_core::Position::for_outcome_search) gives.
    pub fn for_outcome_search(&self, rules: Box<dyn Rules<K>>, position: K) -> Box<dyn Any> {
        Box::new((self.root)(rules, position))
    }
}
