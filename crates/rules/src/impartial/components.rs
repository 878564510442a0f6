//! A ruleset as the nimber search sees it. The search itself is then compiled only once.

use dayzero_core::{Cause, Form, Player, Result, Worker, hash_of};
use smallvec::SmallVec;

use super::knowledge::{Knowledge, Nimbers, Question};
use super::table::Table;
use crate::line::Line;
use crate::ruleset::{MANY_MOVES, count_moves};
use crate::{Image, Ruleset};

/// A component's place on a thread's stack.
pub(super) type Place = usize;

/// A component whose nimber was unknown when it was looked up.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub place: Place,
    pub known: Knowledge,
    /// At least its nimber, and a measure of how hard it is.
    pub bound: u32,
}

/// A position, as ∗`heap` plus the parts that are left to solve.
pub(super) struct Sum {
    pub heap: u32,
    pub parts: SmallVec<[Part; 1]>,
}

#[derive(Default)]
pub(super) struct Options {
    /// The nimbers of those that are solved.
    pub solved: Nimbers,
    pub open: Vec<Sum>,
}

/// One thread's stack of components, and the table of what is known of them.
pub(super) trait Components {
    fn may_cycle(&self) -> bool;

    fn has_large_nimbers(&self) -> bool;

    /// The position that the search is about.
    fn root(&mut self, worker: &mut Worker<'_>) -> Result<Sum>;

    /// The options, as far as one that is known to be the nimber in `question`.
    fn options(&mut self, worker: &mut Worker<'_>, of: Place, question: Question) -> Result<Options>;

    /// The rules' own bound, or else the number of moves.
    fn nimber_bound(&self, of: Place, may_list_moves: bool) -> Option<u32>;

    fn narrowed(&self, component: Place) -> Option<Form>;

    fn are_equal(&self, g: Place, h: Place) -> bool;

    fn known(&self, component: Place) -> Knowledge;

    /// What is known. Unless that settles the `question`, the component is marked as busy.
    fn claim(&self, component: Place, question: Question) -> Knowledge;

    /// Adds to what is known, clears the mark, and gives the whole.
    fn record(&self, component: Place, found: Knowledge) -> Knowledge;

    /// Goes into a component just claimed, unless that closes a cycle. Gives the height of the stack.
    fn enter(&mut self, component: Place, known: Knowledge) -> Result<usize>;

    /// Comes out of the last component entered, and cuts the stack back.
    fn leave(&mut self, height: usize);
}

/// The nimber of `position` when either player may make either's moves; or perhaps `None`, if the
/// `question` names a nimber and it is not that one.
pub(super) fn answer<R: Ruleset>(
    worker: &mut Worker<'_>,
    rules: &R,
    position: &R::Position,
    question: Question,
) -> Result<Option<u32>> {
    let table = &*worker.store().annex::<R, Table<R::Position>>(rules);
    let components = || {
        let (stack, line, queue) = (Vec::new(), Line::default(), Vec::new());
        Box::new(Stack { rules, root: position, table, stack, line, queue }) as _
    };
    super::search::answer(worker, &components, question)
}

/// How many components are fetched from the table together. A question that any one option may settle takes
/// a quarter as many.
const QUEUE: usize = 32;

struct Stack<'a, R: Ruleset> {
    rules: &'a R,
    root: &'a R::Position,
    table: &'a Table<R::Position>,
    stack: Vec<R::Position>,
    line: Line<R::Position>,
    /// The components of some options, while their entries are on the way from memory.
    queue: Vec<Queued<R::Position>>,
}

struct Queued<P> {
    component: P,
    hash: u64,
    /// Whether it is the last of its option.
    is_last: bool,
}

impl<R: Ruleset> Stack<'_, R> {
    /// What keeps only partizan values says nothing of the impartial game.
    #[inline(always)]
    fn may_split(&self) -> bool {
        self.rules.is_impartial() || self.rules.keeps_trees()
    }

    /// Whose moves are the moves of the impartial game.
    #[inline(always)]
    fn movers(&self) -> &'static [Player] {
        if self.rules.is_impartial() { &[Player::Left] } else { &Player::BOTH }
    }

    /// Queues the representatives of a position's components. One that has none is 0, and is solved at once.
    #[inline]
    fn enqueue(&mut self, position: R::Position, options: &mut Options) {
        let (rules, before) = (self.rules, self.queue.len());
        let may_split = self.may_split();
        let mut push = |component| {
            let hash = hash_of(&component);
            self.table.prefetch(hash);
            self.queue.push(Queued { component, hash, is_last: false });
        };
        if may_split {
            for component in rules.components(position) {
                let (Image::Same(image) | Image::Negative(image)) = rules.representative(component);
                push(image);
            }
        } else {
            push(position);
        }
        match self.queue[before..].last_mut() {
            Some(last) => last.is_last = true,
            None => options.solved.insert(0),
        }
    }

    /// Looks up the queued options, and adds them to the others.
    #[inline(never)]
    fn look_up(&mut self, worker: &mut Worker<'_>, options: &mut Options) -> Result<()> {
        let (mut heap, mut start) = (0, self.stack.len());
        for Queued { component, hash, is_last } in self.queue.drain(..) {
            let mut known = self.table.get(hash, &component);
            if known.is_none()
                && self.rules.is_impartial()
                && let Some(value) = self.rules.shortcut(worker, &component)?
            {
                let found = Knowledge::of_value(worker, value)?;
                self.table.update(hash, &component, |_| found);
                known = Some(found);
            }
            let known = known.unwrap_or_default();
            if let Some(nimber) = known.nimber() {
                heap ^= nimber;
            } else {
                let part = Part { place: self.stack.len(), known, bound: u32::MAX };
                self.stack.push(component);
                match options.open.last_mut() {
                    Some(option) if part.place > start => option.parts.push(part),
                    _ => options.open.push(Sum { heap: 0, parts: SmallVec::from_buf([part]) }),
                }
            }
            if is_last {
                match options.open.last_mut() {
                    Some(option) if self.stack.len() > start => option.heap = heap,
                    _ => options.solved.insert(heap),
                }
                (heap, start) = (0, self.stack.len());
            }
        }
        Ok(())
    }

    /// Adds to what is known, and gives it as it was before. The component is left busy only if there is a
    /// `question` that is still open.
    #[inline(never)]
    fn update(&self, component: Place, found: Knowledge, question: Option<Question>) -> Knowledge {
        let component = &self.stack[component];
        self.table.update(hash_of(component), component, |known| {
            known
                .and(found)
                .busy(question.is_some_and(|question| known.is_busy() || !known.settles(question)))
        })
    }
}

impl<R: Ruleset> Components for Stack<'_, R> {
    fn may_cycle(&self) -> bool {
        self.rules.may_cycle()
    }

    fn has_large_nimbers(&self) -> bool {
        self.rules.has_large_nimbers()
    }

    fn root(&mut self, worker: &mut Worker<'_>) -> Result<Sum> {
        let mut options = Options::default();
        self.enqueue(self.root.clone(), &mut options);
        self.look_up(worker, &mut options)?;
        let solved =
            || Sum { heap: options.solved.greatest().expect("it is not open"), parts: SmallVec::new() };
        Ok(options.open.pop().unwrap_or_else(solved))
    }

    fn options(&mut self, worker: &mut Worker<'_>, of: Place, question: Question) -> Result<Options> {
        let (rules, component) = (self.rules, self.stack[of].clone());
        let mut options = Options { solved: Nimbers::default(), open: Vec::with_capacity(QUEUE / 2) };
        for &player in self.movers() {
            for position in rules.distinct_moves(&component, player) {
                worker.tick()?;
                self.enqueue(position, &mut options);
                if self.queue.len() >= if question == Question::Nimber { QUEUE } else { QUEUE / 4 } {
                    self.look_up(worker, &mut options)?;
                    if matches!(question, Question::Is(n) if options.solved.contains(n)) {
                        return Ok(options);
                    }
                }
            }
        }
        self.look_up(worker, &mut options).map(|()| options)
    }

    fn nimber_bound(&self, of: Place, may_list_moves: bool) -> Option<u32> {
        let component = &self.stack[of];
        self.rules.nimber_bound(component).or_else(|| {
            let mut count = 0;
            for &player in may_list_moves.then(|| self.movers())? {
                count += count_moves(self.rules.moves(component, player));
            }
            (count < MANY_MOVES).then_some(count as u32)
        })
    }

    fn narrowed(&self, component: Place) -> Option<Form> {
        self.may_split().then(|| self.rules.narrowed(&self.stack[component]))?
    }

    fn are_equal(&self, g: Place, h: Place) -> bool {
        self.stack[g] == self.stack[h]
    }

    fn known(&self, component: Place) -> Knowledge {
        let component = &self.stack[component];
        self.table.get(hash_of(component), component).unwrap_or_default()
    }

    fn claim(&self, component: Place, question: Question) -> Knowledge {
        self.update(component, Knowledge::default(), Some(question))
    }

    fn record(&self, component: Place, found: Knowledge) -> Knowledge {
        self.update(component, found, None).and(found)
    }

    fn enter(&mut self, component: Place, known: Knowledge) -> Result<usize> {
        if self.rules.may_cycle() {
            let next = &self.stack[component];
            if let Some(since) = known.is_busy().then(|| self.line.since(next)).flatten() {
                let cycle = since.iter().chain([next]).map(|position| self.rules.describe(position));
                return Err(Cause::Cycle(cycle.collect()).into());
            }
            self.line.push(next.clone());
        }
        Ok(self.stack.len())
    }

    fn leave(&mut self, height: usize) {
        if self.rules.may_cycle() {
            self.line.pop();
        }
        self.stack.truncate(height);
        self.queue.clear();
    }
}
