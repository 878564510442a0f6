//! The search for the value of a position.
//!
//! There are two methods. The plain one evaluates every option. The other evaluates only a few, and compares the
//! rest ([`horses`]); it is far faster where values are simple, and slower where they are intricate. On a large
//! component they take turns with doubling allowances, and each uses the values that the other has found.
//!
//! Every thread runs the same depth-first search from the root, over one table. A thread that meets a
//! component on which another has started tries its other moves first, and joins in only when nothing
//! else is left (Weill's ABDADA). No thread ever waits, and since values are unique the result does not
//! depend on who found what.

mod claims;
pub(crate) mod facts;
mod horses;

use dayzero_core::{Antichain, ByPlayer, Cause, Player, Recursive, Result, Value, Worker};

use crate::crew::{Crew, together};
use crate::line::Line;
use crate::table::{Lookup, Recent, Table, Values};
use crate::{Image, Ruleset};

/// The value of `position`.
pub fn value<R: Ruleset>(worker: &mut Worker<'_>, rules: &R, position: &R::Position) -> Result<Value> {
    if let Some(value) = rules.narrowed_value(worker, position)? {
        return Ok(value);
    }
    together(worker, &|worker, crew| {
        let kept = worker.take_kept::<Values<R>>().filter(|values| values.rules == *rules);
        let mut values = kept.unwrap_or_else(|| Box::new(Values::new(worker.store(), rules)));
        let Values { table, recent, .. } = &mut *values;
        // Where play may cycle, an option that is skipped could hide the cycle.
        let method = rules.may_cycle().then_some(Method::Plain);
        let value = Search::new(worker, crew, rules, table, recent, method).root(position);
        worker.keep(values);
        value
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Plain,
    GiftHorses,
}

struct Search<'a, 'c, 's, R: Ruleset> {
    worker: &'a mut Worker<'s>,
    rules: &'a R,
    table: &'a Table<R::Position>,
    recent: &'a mut Recent<R::Position>,
    line: Line<R::Position>,
    crew: &'a mut Crew<'c>,
    /// The open questions of every comparison under way, as one stack.
    questions: Vec<claims::Question<R::Position>>,
    /// The method whose turn it is, once there are turns.
    method: Option<Method>,
    /// Whether to take the moves strictly in order, whoever else has started on them.
    eager: bool,
}

impl<'s, R: Ruleset> Recursive<'s> for Search<'_, '_, 's, R> {
    #[inline(always)]
    fn worker(&mut self) -> &mut Worker<'s> {
        self.worker
    }
}

impl<'a, 'c, 's, R: Ruleset> Search<'a, 'c, 's, R> {
    fn new(
        worker: &'a mut Worker<'s>,
        crew: &'a mut Crew<'c>,
        rules: &'a R,
        table: &'a Table<R::Position>,
        recent: &'a mut Recent<R::Position>,
        method: Option<Method>,
    ) -> Self {
        let (line, questions) = (Line::default(), Vec::new());
        Search { worker, crew, rules, table, recent, line, questions, method, eager: false }
    }

    fn root(&mut self, position: &R::Position) -> Result<Value> {
        match self.insist(position) {
            // Which cycle turned up first depends on timing. In strict order it is always the same one.
            Err(error) if matches!(error.cause(), Cause::Cycle(_)) => {
                self.line = Line::default();
                self.eager = true;
                self.insist(position)
            }
            result => result,
        }
    }

    fn insist(&mut self, position: &R::Position) -> Result<Value> {
        self.sum_of_components(position, true).map(|value| value.expect("a search that insists gets a value"))
    }

    /// The value of `position`; or, unless it must `insist`, `None` if another thread is at work on part of it.
    #[inline(always)]
    fn sum_of_components(&mut self, position: &R::Position, insist: bool) -> Result<Option<Value>> {
        let mut sum = Value::ZERO;
        for component in self.rules.components(position.clone()) {
            let Some(value) = self.value_of(component, insist)? else { return Ok(None) };
            sum = if sum == Value::ZERO { value } else { self.worker.add(sum, value)? };
        }
        Ok(Some(sum))
    }

    #[inline(always)]
    fn is_large(&self, component: &R::Position) -> bool {
        self.method != Some(Method::Plain) && !self.rules.is_small(component)
    }

    /// As [`Search::sum_of_components`], for one component.
    #[inline(always)]
    fn value_of(&mut self, component: R::Position, insist: bool) -> Result<Option<Value>> {
        self.recent.get(&component).map_or_else(|| self.component(component, insist), |value| Ok(Some(value)))
    }

    #[inline]
    fn component(&mut self, component: R::Position, insist: bool) -> Result<Option<Value>> {
        let image = self.rules.representative(component.clone());
        let (Image::Same(representative) | Image::Negative(representative)) = &image;
        let mut value = match self.table.claim(representative) {
            Lookup::Solved(value) => value,
            Lookup::New => self.solve(representative)?,
            Lookup::Started if insist => {
                self.check_for_cycle(representative)?;
                self.solve(representative)?
            }
            Lookup::Started => return Ok(None),
        };
        if matches!(image, Image::Negative(_)) {
            value = self.worker.negate(value)?;
        }
        self.recent.insert(component, value);
        Ok(Some(value))
    }

    #[cold]
    fn check_for_cycle(&mut self, next: &R::Position) -> Result<()> {
        let Some(since) = self.line.since(next) else { return Ok(()) };
        let cycle = since.iter().chain([next]);
        Err(Cause::Cycle(cycle.map(|position| self.rules.describe(position)).collect()).into())
    }

    fn solve(&mut self, component: &R::Position) -> Result<Value> {
        self.line.push(component.clone());
        let value = match self.without_moves(component)? {
            Some(value) => value,
            None => self.descend(|search| search.by_options(component))?,
        };
        self.line.pop();
        self.record(component, value).map(|()| value)
    }

    /// The value by a shortcut, or by narrower rules.
    #[inline]
    fn without_moves(&mut self, component: &R::Position) -> Result<Option<Value>> {
        match self.rules.shortcut(self.worker, component)? {
            None => self.rules.narrowed(component).map(|narrowed| narrowed.value(self.worker)).transpose(),
            known => Ok(known),
        }
    }

    #[inline]
    fn record(&mut self, component: &R::Position, value: Value) -> Result<()> {
        self.table.record(component, value);
        if self.is_large(component) {
            self.table.facts.remove(component);
        }
        self.crew.count(self.worker)
    }

    #[inline(always)]
    fn by_options(&mut self, component: &R::Position) -> Result<Value> {
        match self.method {
            _ if !self.is_large(component) => self.by_moves(component),
            Some(_) => self.by_gift_horses(component),
            None => self.by_turns(component),
        }
    }

    fn by_turns(&mut self, component: &R::Position) -> Result<Value> {
        let mut efforts = self.rules.first_turns();
        loop {
            for (method, effort) in [Method::Plain, Method::GiftHorses].into_iter().zip(&mut efforts) {
                let value = self.worker.within(*effort, |worker| {
                    Search::new(worker, self.crew, self.rules, self.table, self.recent, Some(method))
                        .by_options(component)
                })?;
                if let Some(value) = value.or_else(|| self.table.solved(component)) {
                    return Ok(value);
                }
                *effort = effort.saturating_mul(2);
                // The caller may have an allowance too.
                self.worker.visit();
                self.worker.tick()?;
            }
        }
    }

    fn by_moves(&mut self, component: &R::Position) -> Result<Value> {
        let mut options = ByPlayer::<Antichain>::default();
        let mut put_off = Vec::new();
        for player in Player::BOTH {
            for position in self.rules.distinct_moves(component, player) {
                match self.sum_of_components(&position, self.eager)? {
                    Some(value) => options[player].insert(self.worker, player, value)?,
                    None => self.worker.tick().map(|()| put_off.push((player, position)))?,
                }
            }
        }
        for (player, position) in put_off {
            let value = self.insist(&position)?;
            options[player].insert(self.worker, player, value)?;
        }
        self.worker.reduce(options)
    }
}
