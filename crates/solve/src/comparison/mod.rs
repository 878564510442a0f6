//! The search that compares a game with a value, without the game's own value.
//!
//! For Left, G ≥ V unless some Gᴿ ≤ V or G ≤ some Vᴸ. One such move settles it, so this search visits far fewer
//! positions than one for values. It tells who wins a sum, and it tests gift horses in the search for values.
//!
//! Every thread runs the same search over one table. All take the best move together; after that, a thread puts off
//! a move on which another has started (Weill's ABDADA).

mod facts;

use std::hash::Hash;

use dayzero_core::{Player, Recursive, Result, Value, Worker, hash_of};

pub(crate) use self::facts::{Claim, FactTable};
use crate::parallel::Thread;

/// A move in a value scores this, plus what it gains. It comes after the moves in positions, which are mostly hotter.
pub(crate) const LATE: i32 = i32::MIN / 2;
/// The score of a question on which another thread is at work.
const PUT_OFF: i32 = i32::MIN;

/// A claim about a game that takes a search.
pub(crate) struct OpenClaim<G> {
    pub game: G,
    pub claim: Claim,
    /// The greatest is asked first.
    pub score: i32,
}

pub(crate) enum Reply<G> {
    Known(bool),
    Open(OpenClaim<G>),
}

/// The moves and the open questions at every level of a search, as two stacks.
pub(crate) struct Stacks<G, M> {
    /// Each with a score that its question will not pass.
    pub moves: Vec<(i32, M)>,
    questions: Vec<OpenClaim<G>>,
}

impl<G, M> Default for Stacks<G, M> {
    fn default() -> Self {
        Stacks { moves: Vec::new(), questions: Vec::new() }
    }
}

/// What the search needs to know of the games that it compares.
pub(crate) trait Comparer<'c> {
    /// What is left of a position once its easy components have gone over to the value.
    type Game: Clone + Eq + Hash;
    type Move;

    /// How many moves are looked up before any is searched.
    const LOOKAHEAD: usize;
    /// The most facts that are kept about one game.
    const MAX_FACTS: usize;

    fn facts(&self) -> &FactTable<Self::Game>;

    fn thread(&mut self) -> &mut Thread<'c>;

    fn stacks(&mut self) -> &mut Stacks<Self::Game, Self::Move>;

    /// Puts `player`'s moves on the stack, with the one to be looked up first on top.
    fn push_moves(&mut self, worker: &mut Worker<'_>, game: &Self::Game, player: Player) -> Result<()>;

    /// Whether `claim` holds after its player's move, or else the question that this comes to.
    fn after(
        &mut self,
        worker: &mut Worker<'_>,
        game: &Self::Game,
        scored: (i32, Self::Move),
        claim: Claim,
    ) -> Result<Reply<Self::Game>>;

    /// The score of `player`'s move from one value to another.
    fn score_in_value(&self, worker: &Worker<'_>, from: Value, to: Value, player: Player) -> i32;

    /// Whether `claim` holds, if that has been found.
    fn recall(&mut self, worker: &mut Worker<'_>, game: &Self::Game, claim: Claim) -> Result<Option<bool>>;

    /// The same, or if bounds tell.
    fn at_hand(&mut self, worker: &mut Worker<'_>, game: &Self::Game, claim: Claim) -> Result<Option<bool>>;

    /// The value of a game that is about to be searched, if that is the better way.
    fn value_instead(&mut self, worker: &mut Worker<'_>, game: &Self::Game) -> Result<Option<Value>>;
}

/// Whether `claim` holds of `game`; or, unless it must `force` an answer, `None` if another thread is finding out.
pub(crate) fn settle<'c, C: Comparer<'c>>(
    comparer: &mut C,
    worker: &mut Worker<'_>,
    game: &C::Game,
    claim: Claim,
    force: bool,
) -> Result<Option<bool>> {
    let mark = comparer.thread().is_parallel.then(|| hash_of(&(game, claim)));
    if mark.is_some_and(|mark| !comparer.facts().marks.claim(mark)) && !force {
        return Ok(None);
    }
    let holds = worker.descend(|worker| search(comparer, worker, game, claim));
    mark.inspect(|&mark| comparer.facts().marks.release(mark));
    holds.map(Some)
}

fn search<'c, C: Comparer<'c>>(
    comparer: &mut C,
    worker: &mut Worker<'_>,
    game: &C::Game,
    claim: Claim,
) -> Result<bool> {
    if let Some(value) = comparer.value_instead(worker, game)? {
        return claim.holds_of(worker, value);
    }
    let start = comparer.thread().positions;
    comparer.thread().count(worker)?;
    let heights = (comparer.stacks().moves.len(), comparer.stacks().questions.len());
    let holds = !is_refuted(comparer, worker, game, claim, heights)?;
    comparer.stacks().moves.truncate(heights.0);
    comparer.stacks().questions.truncate(heights.1);
    let effort = comparer.thread().positions - start;
    comparer.facts().learn(worker, (game, claim), holds, effort, C::MAX_FACTS).map(|()| holds)
}

/// Whether the opponent has a good move, in the game or in the value. The stacks are this search's above the `heights`.
fn is_refuted<'c, C: Comparer<'c>>(
    comparer: &mut C,
    worker: &mut Worker<'_>,
    game: &C::Game,
    claim: Claim,
    (first_move, first_question): (usize, usize),
) -> Result<bool> {
    let counter = Claim { player: claim.player.opponent(), ..claim };
    comparer.push_moves(worker, game, counter.player)?;
    let look_up_next = |comparer: &mut C, worker: &mut Worker<'_>| -> Result<bool> {
        worker.tick()?;
        let next = comparer.stacks().moves.pop().expect("a move is left");
        Ok(match comparer.after(worker, game, next, counter)? {
            Reply::Known(holds) => holds,
            Reply::Open(question) => {
                comparer.stacks().questions.push(question);
                false
            }
        })
    };
    // A good move that is already known spares searching any.
    for _ in 0..C::LOOKAHEAD.min(comparer.stacks().moves.len() - first_move) {
        if look_up_next(comparer, worker)? {
            return Ok(true);
        }
    }
    for value in worker.options(claim.value, claim.player)? {
        let next = Claim { value, ..counter };
        match comparer.at_hand(worker, game, next)? {
            Some(true) => return Ok(true),
            Some(false) => {}
            None => {
                let score = comparer.score_in_value(worker, claim.value, value, claim.player);
                comparer.stacks().questions.push(OpenClaim { game: game.clone(), claim: next, score });
            }
        }
    }
    // Most refutations are by the first move, so nobody goes on to the rest before it has failed.
    let mut is_first = true;
    loop {
        let Stacks { moves, questions } = comparer.stacks();
        let best = (first_question..questions.len()).max_by_key(|&i| questions[i].score);
        let unopened = moves[first_move..].last().map(|(score, _)| *score);
        if unopened > best.map(|best| questions[best].score) {
            if look_up_next(comparer, worker)? {
                return Ok(true);
            }
            continue;
        }
        let Some(question) = best.map(|best| questions.swap_remove(best)) else { return Ok(false) };
        let known = if is_first { None } else { comparer.recall(worker, &question.game, question.claim)? };
        let force = std::mem::take(&mut is_first) || question.score == PUT_OFF;
        let holds = match known {
            None => settle(comparer, worker, &question.game, question.claim, force)?,
            known => known,
        };
        match holds {
            Some(true) => return Ok(true),
            Some(false) => {}
            None => comparer.stacks().questions.push(OpenClaim { score: PUT_OFF, ..question }),
        }
        if comparer.thread().is_parallel
            && let Some(holds) = comparer.recall(worker, game, claim)?
        {
            return Ok(!holds);
        }
    }
}
