//! Games in which a move takes a vertex, and closes its neighbours to one player or to both.
//!
//! A game keeps its graph and the numbers of its vertices. Only the searches renumber them, so that
//! isomorphic components are solved once.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use dashu_int::UBig;
use dayzero_core::{ByPlayer, Error, Form, Player, Result, Sketch, Value, Worker};
use dayzero_solve::{Bounds, Image, Packing, Ruleset};
use hashbrown::HashSet;

use super::Graph;
use super::lines::Line;
use super::owners::VertexOwners;
use super::position::GraphPosition;
use super::relabel::representative;
use crate::bits::Bits;

/// The rules of such a game. They are the same for both players.
pub(super) struct Placement {
    pub name: &'static str,
    pub closes: Closes,
    /// Whether a move closes only the neighbours that its vertex points to.
    pub directed: bool,
    pub owners: VertexOwners,
    /// What an impartial game is on a path.
    pub on_paths: Option<Line>,
}

/// To whom a move closes the neighbours of its vertex.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Closes {
    Mover,
    Opponent,
    Both,
}

impl Placement {
    pub fn read(&self, graph: &Graph, tints: Option<&str>) -> Result<GraphPosition<UBig>> {
        if graph.is_directed() && !self.directed {
            return Err(Error::domain(format!(
                "`{}` is played on a graph whose edges have no direction",
                self.name
            )));
        }
        Ok(GraphPosition::on(graph, self.directed, self.owners.read(graph.order(), tints)?))
    }

    pub fn position(&'static self, graph: &Graph, tints: Option<&str>) -> Result<Form> {
        let position = self.read(graph, tints)?;
        Ok(match position.narrowed(self.directed) {
            Some(position) => dayzero_solve::form(OnGraph::new(self), position),
            None => dayzero_solve::form(OnGraph::new(self), position),
        })
    }

    /// For each tint, the vertices to which an edge from that tint matters. The other edges never will.
    #[inline(always)]
    pub fn rivals<B: Bits>(&self, position: &GraphPosition<B>) -> [B; 4] {
        let ByPlayer([left, right]) = position.open.clone();
        match self.closes {
            Closes::Mover => [B::EMPTY, left, right, position.live()],
            Closes::Opponent => [B::EMPTY, right, left, position.live()],
            Closes::Both => [B::EMPTY, position.live(), position.live(), position.live()],
        }
    }

    #[inline(always)]
    fn play<B: Bits>(&self, position: &GraphPosition<B>, player: Player, v: usize) -> GraphPosition<B> {
        let (taken, neighbours) = (B::only(v), &position.successors(self.directed)[v]);
        let open = |whose| {
            let spared = self.closes == if whose == player { Closes::Opponent } else { Closes::Mover };
            let rest = position.open[whose].without(&taken);
            if spared { rest } else { rest.without(neighbours) }
        };
        position.with(ByPlayer([open(Player::Left), open(Player::Right)]))
    }
}

#[derive(Clone)]
pub(super) struct OnGraph<B>(&'static Placement, PhantomData<B>);

impl<B> OnGraph<B> {
    pub fn new(rules: &'static Placement) -> Self {
        OnGraph(rules, PhantomData)
    }
}

impl<B> PartialEq for OnGraph<B> {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl<B> Eq for OnGraph<B> {}

impl<B> Hash for OnGraph<B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.name.hash(state);
    }
}

impl<B: Bits> OnGraph<B> {
    /// The parts that the edges which matter join.
    #[inline(always)]
    pub fn split(&self, position: GraphPosition<B>) -> impl Iterator<Item = GraphPosition<B>> + use<B> {
        let (rivals, mut rest) = (self.0.rivals(&position), position.live());
        std::iter::from_fn(move || {
            let mut frontier = B::only(rest.first()?);
            let before = rest.clone();
            while !frontier.is_empty() {
                rest = rest.xor(&frontier);
                let near = |near: B, v: usize| near.or(&position.rows[v].and(&rivals[position.tint(v)]));
                frontier = frontier.places().fold(B::EMPTY, near).and(&rest);
            }
            let part = before.xor(&rest);
            Some(position.with(ByPlayer([position.open.0[0].and(&part), position.open.0[1].and(&part)])))
        })
    }

    /// A component of a large graph in machine words, if it is small enough.
    #[inline(always)]
    pub fn narrow(&self, component: &GraphPosition<B>) -> Option<GraphPosition<u64>> {
        if B::IS_NARROW || component.live().count() > 64 {
            return None;
        }
        component.narrowed(self.0.directed).or_else(|| match representative(self.0, component) {
            Image::Same(position) => position.narrowed(self.0.directed),
            Image::Negative(mut position) => {
                position.open.0.reverse();
                position.narrowed(self.0.directed)
            }
        })
    }
}

impl<B: Bits> Ruleset for OnGraph<B> {
    type Position = GraphPosition<B>;

    const PACKING: Packing<Self::Position> = if B::IS_NARROW { Packing::None } else { Packing::Shared };

    #[inline(always)]
    fn moves(
        &self,
        position: &GraphPosition<B>,
        player: Player,
    ) -> impl IntoIterator<Item = GraphPosition<B>> {
        position.open[player].clone().places().map(move |v| self.0.play(position, player, v))
    }

    /// Two vertices of one tint with the same neighbours, apart from each other, are exchanged by an
    /// automorphism. Looking for them pays only on a large graph.
    #[inline(always)]
    fn distinct_moves(
        &self,
        position: &GraphPosition<B>,
        player: Player,
    ) -> impl IntoIterator<Item = GraphPosition<B>> {
        let mut vertices = position.open[player].clone();
        if !B::IS_NARROW && !self.0.directed {
            let (live, mut seen) = (position.live(), HashSet::new());
            vertices = B::of(vertices.places().filter(|&v| {
                let neighbours = position.rows[v].and(&live);
                seen.insert((position.tint(v), neighbours.or(&B::only(v))))
                    & seen.insert((position.tint(v), neighbours))
            }));
        }
        vertices.places().map(move |v| self.0.play(position, player, v))
    }

    #[inline(always)]
    fn components(&self, position: GraphPosition<B>) -> impl IntoIterator<Item = GraphPosition<B>> {
        self.split(position)
    }

    #[inline(always)]
    fn representative(&self, component: GraphPosition<B>) -> Image<GraphPosition<B>> {
        representative(self.0, &component)
    }

    fn describe(&self, position: &GraphPosition<B>) -> String {
        let graph = position.graph(self.0.directed);
        match VertexOwners::write(graph.order(), &position.open) {
            tints if !self.0.directed && tints.bytes().all(|tint| tint == b'.') => {
                format!("{}({graph})", self.0.name)
            }
            tints => format!("{}({graph}, \"{tints}\")", self.0.name),
        }
    }

    /// The number of the vertex.
    fn name_move(&self, from: &GraphPosition<B>, player: Player, to: &GraphPosition<B>) -> Option<String> {
        let mut gone = from.open[player].without(&to.live()).places();
        gone.find(|&v| self.0.play(from, player, v) == *to).map(|v| v.to_string())
    }

    fn keeps_trees(&self) -> bool {
        true
    }

    fn is_impartial(&self) -> bool {
        self.0.on_paths.is_some()
    }

    #[inline(always)]
    fn nimber_bound(&self, position: &GraphPosition<B>) -> Option<u32> {
        let ByPlayer([left, right]) = &position.open;
        Some(if self.0.closes == Closes::Both {
            position.live().count()
        } else {
            left.count() + right.count()
        } as u32)
    }

    fn narrowed(&self, component: &GraphPosition<B>) -> Option<Form> {
        Some(dayzero_solve::form(OnGraph::new(self.0), self.narrow(component)?))
    }

    #[inline(always)]
    fn is_small(&self, position: &GraphPosition<B>) -> bool {
        position.open.0.iter().map(B::count).sum::<usize>() <= 14
    }

    /// Nobody can move more often than they have vertices.
    fn bounds(&self, position: &GraphPosition<B>) -> Bounds {
        let ByPlayer([left, right]) = &position.open;
        if self.is_impartial() {
            Bounds::Infinitesimal
        } else {
            Bounds::Between(-(right.count() as i32), left.count() as i32)
        }
    }

    #[inline(always)]
    fn score(&self, position: &GraphPosition<B>, player: Player) -> i32 {
        position.open[player].count() as i32 - position.open[player.opponent()].count() as i32
    }

    fn sketch(&self, position: &GraphPosition<B>) -> Option<Sketch> {
        Some(position.sketch(self.0.directed))
    }

    #[inline(always)]
    fn shortcut(&self, worker: &mut Worker<'_>, component: &GraphPosition<B>) -> Result<Option<Value>> {
        self.0.on_paths.map_or(Ok(None), |line| line.value(worker, component))
    }
}
