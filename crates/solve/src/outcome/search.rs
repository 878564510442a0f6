//! Comparisons of a sum of positions, whatever their rulesets, with a value.

use dayzero_core::{Form, Player, Recursive, Result, Summand, Value, Worker, hash_of};
use hashbrown::HashMap;
use parking_lot::Mutex;

use super::component::{AnyRules, Budget, Piece, Root};
use super::sum::{Part, PartBounds, Sum, Term};
use crate::comparison::{Claim, Comparer, FactTable, LATE, OpenClaim, Reply, Stacks, settle};
use crate::key::AnyKey;
use crate::parallel::{Thread, run_parallel};
use crate::{Bounds, Shared};

/// Two values are added if the product of the sizes of their trees is at most this. Larger sums cost more
/// than searching the two side by side.
const MAX_PRODUCT: u64 = 1 << 12;

/// What all threads and all searches in a store share.
#[derive(Default)]
struct SumTable {
    facts: FactTable<Sum>,
    /// A number for each ruleset that has been met.
    rulesets: Mutex<HashMap<Shared, u32>>,
}

/// Whether `player` wins a sum moving first, unless that takes the first thread more than this `effort`.
pub(super) fn wins(
    worker: &mut Worker<'_>,
    summands: &[Summand],
    player: Player,
    effort: u64,
    evaluates: bool,
) -> Result<Option<bool>> {
    let table = &*worker.store().cache_for::<(), SumTable>(&());
    // The mover wins unless the sum is at least as good as 0 for the opponent.
    let claim = Claim { player: player.opponent(), value: Value::ZERO };
    // The values that the search cannot do without are found outside its allowance.
    Splitter::new(worker, table, evaluates).summands(worker, summands, claim)?;
    worker.within(effort, |worker| {
        run_parallel(worker, &|worker, thread| {
            let mut splitter = Splitter::new(worker, table, evaluates);
            let (sum, claim) = splitter.summands(worker, summands, claim)?;
            let mut search = OutcomeSearch { splitter, thread, stacks: Stacks::default() };
            match search.at_hand(worker, &sum, claim)? {
                Some(holds) => Ok(!holds),
                None => Ok(settle(&mut search, worker, &sum, claim, true)? == Some(false)),
            }
        })
    })
}

/// One thread's means of taking positions apart, and of moving their small parts over to the value.
struct Splitter<'a> {
    table: &'a SumTable,
    /// By their numbers. Only those of this sum are here.
    rulesets: Vec<(u32, Box<dyn AnyRules>)>,
    budget: Budget,
    pieces: Vec<Piece>,
    tree_sizes: HashMap<Value, u64>,
}

/// A sum that is being made, and the value that it is compared with.
struct Difference {
    sum: Sum,
    value: Value,
}

impl<'a> Splitter<'a> {
    fn new(worker: &Worker<'_>, table: &'a SumTable, evaluates: bool) -> Self {
        let (rulesets, pieces, tree_sizes) = Default::default();
        Splitter { table, rulesets, budget: Budget::new(worker, evaluates), pieces, tree_sizes }
    }

    /// What a `claim` about the sum of the `summands` comes to.
    fn summands(
        &mut self,
        worker: &mut Worker<'_>,
        summands: &[Summand],
        claim: Claim,
    ) -> Result<(Sum, Claim)> {
        let mut to = Difference { sum: Sum::default(), value: claim.value };
        for Summand { form, is_negated } in summands {
            self.add_form(worker, &mut to, form, *is_negated)?;
        }
        let claim = to.sum.normalise(worker, Claim { value: to.value, ..claim })?;
        Ok((to.sum, claim))
    }

    fn add_form(
        &mut self,
        worker: &mut Worker<'_>,
        to: &mut Difference,
        form: &Form,
        is_negated: bool,
    ) -> Result<()> {
        let position = form.as_any_position().filter(|_| form.known_value().is_none());
        let Some(root) = position.and_then(|position| position.for_outcome_search()?.downcast::<Root>().ok())
        else {
            return form.value(worker).and_then(|g| self.add_value(worker, to, g, is_negated));
        };
        let identity = root.rules.identity();
        let number = match self.rulesets.iter().find(|(_, rules)| rules.identity().equals(identity)) {
            Some(&(number, _)) => number,
            None => {
                let mut numbers = self.table.rulesets.lock();
                let next = numbers.len() as u32;
                let number = *numbers.entry(identity.to_shared()).or_insert(next);
                self.rulesets.push((number, root.rules));
                number
            }
        };
        self.add_position(worker, to, (number, &root.position), is_negated)
    }

    fn place_of(&self, number: u32) -> usize {
        self.rulesets.iter().position(|ruleset| ruleset.0 == number).expect("a part's ruleset has been met")
    }

    fn add_position(
        &mut self,
        worker: &mut Worker<'_>,
        to: &mut Difference,
        (number, position): (u32, &AnyKey),
        is_negated: bool,
    ) -> Result<()> {
        let (place, mut pieces) = (self.place_of(number), std::mem::take(&mut self.pieces));
        self.rulesets[place].1.split(worker, &mut self.budget, position, &mut pieces)?;
        for piece in pieces.drain(..) {
            match piece {
                Piece::Value(g) => self.add_value(worker, to, g, is_negated)?,
                Piece::Narrowed(form, is_negative) => {
                    self.add_form(worker, to, &form, is_negated ^ is_negative)?
                }
                Piece::Large(key, is_negative, bounds) => {
                    let bounds = match bounds {
                        Bounds::Unknown => PartBounds::Unknown,
                        Bounds::Between(low, high) => PartBounds::Between(low, high),
                        Bounds::Infinitesimal => PartBounds::MeanZero(Value::ZERO),
                    };
                    let term = Term::Position(number, key);
                    let part =
                        Part { digest: hash_of(&term), term, is_negated: is_negated ^ is_negative, bounds };
                    // A game cancels its own negative if its play is sure to end.
                    let is_invertible = !to.sum.0.is_empty() && !self.rulesets[place].1.may_cycle();
                    to.sum.insert(part, is_invertible);
                }
            }
        }
        self.pieces = pieces;
        Ok(())
    }

    fn add_value(
        &mut self,
        worker: &mut Worker<'_>,
        to: &mut Difference,
        g: Value,
        is_negated: bool,
    ) -> Result<()> {
        let minus_g = if is_negated { g } else { worker.negate(g)? };
        let most = if self.budget.evaluates { MAX_PRODUCT } else { 0 };
        if g.is_number()
            || to.value.is_number()
            || self.tree_size(worker, g)?.saturating_mul(self.tree_size(worker, to.value)?) <= most
        {
            to.value = worker.add(to.value, minus_g)?;
            return Ok(());
        }
        // The part has mean 0, and the sign that its negative would choose, so that the two cancel.
        let minus_mean = worker.mean(minus_g)?;
        to.value = worker.add(to.value, minus_mean)?;
        let minus_g = worker.subtract(minus_g, minus_mean)?;
        let g = worker.negate(minus_g)?;
        let is_negated = hash_of(&minus_g) < hash_of(&g);
        let term = Term::Value(if is_negated { minus_g } else { g });
        let part = Part {
            digest: hash_of(&term),
            term,
            is_negated,
            bounds: PartBounds::MeanZero(worker.temperature(g)?),
        };
        match to.sum.0.iter().position(|other| g == minus_g && other.has_term_of(&part)) {
            Some(twin) => drop(to.sum.0.remove(twin)),
            None => to.sum.insert(part, true),
        }
        Ok(())
    }

    /// The nodes in the tree of `g`, where a number plus ups and a star counts as one.
    fn tree_size(&mut self, worker: &mut Worker<'_>, g: Value) -> Result<u64> {
        if g.is_number_up_star() {
            return Ok(1);
        }
        let shape = worker.subtract(g, worker.stop(g, Player::Left))?;
        if let Some(&size) = self.tree_sizes.get(&shape) {
            return Ok(size);
        }
        let size = worker.descend(|worker| -> Result<u64> {
            let mut size = 1u64;
            for player in Player::BOTH {
                for option in worker.options(shape, player)? {
                    size = size.saturating_add(self.tree_size(worker, option)?);
                }
            }
            Ok(size)
        })?;
        self.tree_sizes.insert(shape, size);
        Ok(size)
    }
}

struct OutcomeSearch<'a, 'c> {
    splitter: Splitter<'a>,
    thread: &'a mut Thread<'c>,
    stacks: Stacks<Sum, MoveInPart>,
}

/// What becomes of the part at this place.
struct MoveInPart {
    part: usize,
    option: Term,
}

impl<'c> Comparer<'c> for OutcomeSearch<'_, 'c> {
    type Game = Sum;
    type Move = MoveInPart;

    const LOOKAHEAD: usize = 16;
    const MAX_FACTS: usize = 32;

    fn facts(&self) -> &FactTable<Sum> {
        &self.splitter.table.facts
    }

    fn thread(&mut self) -> &mut Thread<'c> {
        self.thread
    }

    fn stacks(&mut self) -> &mut Stacks<Sum, MoveInPart> {
        &mut self.stacks
    }

    fn push_moves(&mut self, worker: &mut Worker<'_>, sum: &Sum, mover: Player) -> Result<()> {
        let start = self.stacks.moves.len();
        for (i, part) in sum.0.iter().enumerate().filter(|&(i, part)| i == 0 || sum.0[i - 1] != *part) {
            let player = if part.is_negated { mover.opponent() } else { mover };
            match part.term {
                Term::Position(number, ref key) => {
                    let rules = &self.splitter.rulesets[self.splitter.place_of(number)].1;
                    rules.options(worker, key, player, &mut |gain, option| {
                        self.stacks.moves.push((
                            gain.max(LATE / 2),
                            MoveInPart { part: i, option: Term::Position(number, option) },
                        ));
                    })?;
                }
                Term::Value(g) => {
                    for option in worker.options(g, player)? {
                        let score = self.score_in_value(worker, g, option, player);
                        self.stacks.moves.push((score, MoveInPart { part: i, option: Term::Value(option) }));
                    }
                }
            }
        }
        // Of two that gain alike, the earlier comes first. So the moves in positions are scored by their ranks.
        let moves = &mut self.stacks.moves[start..];
        moves.reverse();
        moves.sort_by_key(|(score, _)| *score);
        (0..)
            .zip(moves)
            .filter(|(_, (score, _))| *score >= LATE / 2)
            .for_each(|(rank, (score, _))| *score = rank);
        Ok(())
    }

    fn after(
        &mut self,
        worker: &mut Worker<'_>,
        sum: &Sum,
        (score, m): (i32, MoveInPart),
        claim: Claim,
    ) -> Result<Reply<Sum>> {
        let others = sum.0.iter().enumerate().filter(|&(i, _)| i != m.part).map(|(_, part)| part.clone());
        let (mut to, is_negated) =
            (Difference { sum: Sum(others.collect()), value: claim.value }, sum.0[m.part].is_negated);
        match &m.option {
            Term::Position(number, key) => {
                self.splitter.add_position(worker, &mut to, (*number, key), is_negated)?
            }
            &Term::Value(g) => self.splitter.add_value(worker, &mut to, g, is_negated)?,
        }
        let claim = to.sum.normalise(worker, Claim { value: to.value, ..claim })?;
        let known = self.at_hand(worker, &to.sum, claim)?;
        Ok(known.map_or(Reply::Open(OpenClaim { game: to.sum, claim, score }), Reply::Known))
    }

    /// A move in a number comes last of all.
    fn score_in_value(&self, worker: &Worker<'_>, from: Value, to: Value, player: Player) -> i32 {
        let stop = |g| worker.stop(g, player.opponent()).sixteenths().unwrap_or(0);
        (if from.is_number() { LATE + LATE / 2 } else { LATE }) + (stop(to) - stop(from)).abs()
    }

    fn recall(&mut self, worker: &mut Worker<'_>, sum: &Sum, claim: Claim) -> Result<Option<bool>> {
        self.facts().decide(worker, sum, claim)
    }

    fn at_hand(&mut self, worker: &mut Worker<'_>, sum: &Sum, claim: Claim) -> Result<Option<bool>> {
        match sum.evident(worker, claim)? {
            None => self.recall(worker, sum, claim),
            known => Ok(known),
        }
    }

    fn value_instead(&mut self, _: &mut Worker<'_>, _: &Sum) -> Result<Option<Value>> {
        Ok(None)
    }
}
