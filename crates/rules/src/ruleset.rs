//! What a ruleset must say, and its positions as forms.

use std::any::Any;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use dashu_int::UBig;
use dayzero_core::{Form, Outcome, Player, Position, Result, Sketch, Value, Worker, hash_of};

use crate::impartial::{self, Either};
use crate::outcome::{Bounds, Component, Played};

/// The rules of a game under normal play: a player who cannot move loses.
///
/// Only [`moves`](Ruleset::moves) is required. The other methods make the search faster, and must be
/// right: a false split or symmetry gives false values.
///
/// Rulesets that compare equal share one table of solved positions, so any parameter of the rules
/// must be a field that takes part in `==`.
pub trait Ruleset: Clone + Eq + Hash + Send + Sync + 'static {
    /// All that matters to the rest of the game. Small `Copy` types search fastest.
    type Position: Clone + Debug + Eq + Hash + Send + Sync + 'static;

    /// The positions that `player` can move to.
    fn moves(&self, position: &Self::Position, player: Player) -> impl IntoIterator<Item = Self::Position>;

    /// Positions whose values add up to the value of this one. Parts worth 0 may be left out.
    fn components(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }

    /// The one member of a component's symmetry class that is searched for them all.
    fn representative(&self, component: Self::Position) -> Image<Self::Position> {
        Image::Same(component)
    }

    /// How a position is shown.
    fn describe(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    /// What the move from one position to another is called, such as `a1-b2`.
    fn name_move(&self, _from: &Self::Position, _player: Player, _to: &Self::Position) -> Option<String> {
        None
    }

    /// Whether `components` and `representative` keep the game tree, and not only its value. They then
    /// hold in misère play too, and when either player may make either's moves. Not part of the stable API.
    #[doc(hidden)]
    fn keeps_trees(&self) -> bool {
        false
    }

    /// The moves that a search must try. One may be left out if its option is isomorphic to another's. Not part
    /// of the stable API.
    #[doc(hidden)]
    #[inline(always)]
    fn distinct_moves(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl IntoIterator<Item = Self::Position> {
        self.moves(position, player)
    }

    /// The options that the move of this `name` may lead to, if they can be found without listing every move.
    /// Not part of the stable API.
    #[doc(hidden)]
    fn moves_named(
        &self,
        _from: &Self::Position,
        _player: Player,
        _name: &str,
    ) -> Option<Vec<Self::Position>> {
        None
    }

    /// Whether both players always have the same moves. Positions then go to the nimber search, which reads
    /// Left's moves alone. Not part of the stable API.
    #[doc(hidden)]
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether play might return to a position. The searches for values and nimbers then skip no move, since
    /// one could hide a cycle, and no part cancels its negative. Rules that keep trees are taken to end.
    /// Not part of the stable API.
    #[doc(hidden)]
    fn may_cycle(&self) -> bool {
        !self.keeps_trees()
    }

    /// Whether nimbers are commonly in the tens. A search for one then solves every option, which is cheaper
    /// than to try the nimbers one by one. Not part of the stable API.
    #[doc(hidden)]
    fn has_large_nimbers(&self) -> bool {
        false
    }

    /// A number that the nimber of a component cannot pass when either player may make either's moves. The
    /// options with the least are tried first. Without it the search lists the moves, and takes their number.
    /// Not part of the stable API.
    #[doc(hidden)]
    fn nimber_bound(&self, _component: &Self::Position) -> Option<u32> {
        None
    }

    /// The same component, with the same tree, under rules that hold it more compactly. Every search
    /// goes on there. Not part of the stable API.
    #[doc(hidden)]
    fn narrowed(&self, _component: &Self::Position) -> Option<Form> {
        None
    }

    /// The value of a whole position, if narrower rules hold all of it. Its components then need no narrowing
    /// one by one. Not part of the stable API.
    #[doc(hidden)]
    fn narrowed_value(&self, _worker: &mut Worker<'_>, _position: &Self::Position) -> Result<Option<Value>> {
        Ok(None)
    }

    /// The efforts that the plain search and the one by gift horses have for their first turns on a component
    /// that is not small. Not part of the stable API.
    #[doc(hidden)]
    fn first_turns(&self) -> [u64; 2] {
        [1024, 256]
    }

    /// Whether a comparison does well to replace a component by its value. The outcome search gives up on one that
    /// proves hard. Not part of the stable API.
    #[doc(hidden)]
    fn is_small(&self, _component: &Self::Position) -> bool {
        true
    }

    /// What is certain of a component's value. Not part of the stable API.
    #[doc(hidden)]
    fn bounds(&self, _component: &Self::Position) -> Bounds {
        Bounds::Unknown
    }

    /// A guess at how far `player` is ahead. Comparisons first try the moves that gain most. Not part of the
    /// stable API.
    #[doc(hidden)]
    fn lead(&self, position: &Self::Position, player: Player) -> i32 {
        let mobility = |player| count_moves(self.moves(position, player)) as i32;
        mobility(player) - mobility(player.opponent())
    }

    /// What a position looks like in a figure. Not part of the stable API.
    #[doc(hidden)]
    fn sketch(&self, _position: &Self::Position) -> Option<Sketch> {
        None
    }

    /// The value of a component by other means than a search of its moves. Not part of the stable API.
    #[doc(hidden)]
    fn shortcut(&self, _worker: &mut Worker<'_>, _component: &Self::Position) -> Result<Option<Value>> {
        Ok(None)
    }
}

/// Moves are not counted past this many.
pub(crate) const MANY_MOVES: usize = 1 << 10;

#[inline]
pub(crate) fn count_moves(moves: impl IntoIterator) -> usize {
    moves.into_iter().take(MANY_MOVES).count()
}

/// A position's image under a symmetry of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image<P> {
    /// It has the same value.
    Same(P),
    /// The symmetry exchanges the players, so it has the negative value.
    Negative(P),
}

/// A position as a form, whose options are its moves.
pub fn form<R: Ruleset>(rules: R, position: R::Position) -> Form {
    Form::position(Arc::new(InPlay { rules, position }))
}

/// Forms whose sum has the game tree of `position`, by as much splitting and symmetry as keeps it.
pub(crate) fn parts<R: Ruleset>(
    worker: &mut Worker<'_>,
    rules: &R,
    position: &R::Position,
) -> Result<Vec<Form>> {
    let images = match rules.keeps_trees() {
        true => {
            rules.components(position.clone()).into_iter().map(|part| rules.representative(part)).collect()
        }
        false => vec![Image::Same(position.clone())],
    };
    let mut parts = Vec::with_capacity(images.len());
    for image in images {
        let is_negative = matches!(image, Image::Negative(_)) && !rules.is_impartial();
        let (Image::Same(part) | Image::Negative(part)) = image;
        let signed = |part: Form| if is_negative { part.negative() } else { part };
        match rules.narrowed(&part) {
            Some(narrowed) => {
                for (part, copies) in signed(narrowed).split(worker)? {
                    parts.extend(std::iter::repeat_n(part, copies.try_into().expect("a position's parts")));
                }
            }
            None => parts.push(signed(form(rules.clone(), part))),
        }
    }
    Ok(parts)
}

#[derive(PartialEq, Hash)]
struct InPlay<R: Ruleset> {
    rules: R,
    position: R::Position,
}

impl<R: Ruleset> Position for InPlay<R> {
    fn moves(&self, worker: &Worker<'_>, player: Player) -> Result<Vec<Arc<dyn Position>>> {
        let moves = self.rules.moves(&self.position, player).into_iter();
        moves
            .map(|position| {
                worker.tick().map(|()| Arc::new(InPlay { rules: self.rules.clone(), position }) as _)
            })
            .collect()
    }

    fn value(&self, worker: &mut Worker<'_>) -> Result<Value> {
        if self.rules.is_impartial() {
            return impartial::value(worker, &self.rules, &self.position);
        }
        crate::value(worker, &self.rules, &self.position)
    }

    fn outcome(&self, worker: &mut Worker<'_>) -> Result<Option<Outcome>> {
        self.rules.is_impartial().then(|| impartial::outcome(worker, &self.rules, &self.position)).transpose()
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn may_cycle(&self) -> bool {
        self.rules.may_cycle()
    }

    fn equals_nimber(&self, worker: &mut Worker<'_>, n: &UBig) -> Result<bool> {
        if self.rules.is_impartial() {
            return impartial::equals_nimber(worker, &self.rules, &self.position, n);
        }
        self.value(worker).map(|g| worker.as_nimber(g).as_ref() == Some(n))
    }

    fn impartial(&self) -> Option<Arc<dyn Position>> {
        Some(Arc::new(Either { rules: self.rules.clone(), position: self.position.clone() }))
    }

    fn for_outcome_search(&self) -> Option<Box<dyn Any>> {
        if self.rules.is_impartial() {
            return None;
        }
        let component: Arc<dyn Component> =
            Arc::new(Played { rules: self.rules.clone(), position: self.position.clone() });
        Some(Box::new(component))
    }

    fn parts(&self, worker: &mut Worker<'_>) -> Result<Option<Vec<Form>>> {
        parts(worker, &self.rules, &self.position).map(Some)
    }

    fn components(&self) -> Option<Vec<Arc<dyn Position>>> {
        let components = self.rules.components(self.position.clone()).into_iter();
        Some(
            components
                .map(|position| Arc::new(InPlay { rules: self.rules.clone(), position }) as _)
                .collect(),
        )
    }

    fn describe(&self) -> String {
        self.rules.describe(&self.position)
    }

    fn name_move(&self, player: Player, to: &dyn Position) -> Option<String> {
        let to = (to as &dyn Any).downcast_ref::<Self>()?;
        self.rules.name_move(&self.position, player, &to.position)
    }

    fn moves_named(&self, player: Player, name: &str) -> Option<Vec<Arc<dyn Position>>> {
        let options = self.rules.moves_named(&self.position, player, name)?.into_iter();
        Some(options.map(|position| Arc::new(InPlay { rules: self.rules.clone(), position }) as _).collect())
    }

    fn sketch(&self) -> Option<Sketch> {
        self.rules.sketch(&self.position)
    }

    fn is_same(&self, other: &dyn Position) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn digest(&self) -> u64 {
        hash_of(self)
    }
}
