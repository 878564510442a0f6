//! A loopy game as it was written: a graph that holds no values, and so belongs to no store.

use std::any::Any;
use std::sync::{Arc, LazyLock};

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use dayzero_core::{
    ByPlayer, Cause, Error, Form, Outcome, Player, Position, Result, Value, Worker, hash_of, rational,
};

use crate::Loopy;
use crate::components::components;

/// A number plus a nimber.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub number: RBig,
    pub star: UBig,
}

impl Atom {
    pub fn of(worker: &mut Worker<'_>, g: Value) -> Result<Option<Atom>> {
        let stop = worker.stop(g, Player::Left);
        let rest = worker.subtract(g, stop)?;
        Ok(worker.as_number(stop).zip(worker.as_nimber(rest)).map(|(number, star)| Atom { number, star }))
    }

    pub fn value(&self, worker: &mut Worker<'_>) -> Result<Value> {
        worker.add(worker.number(&self.number)?, worker.up_star(IBig::ZERO, self.star.clone()))
    }

    /// Its text, with `plus` between a number and a nimber.
    pub fn text(&self, plus: &str) -> String {
        let number = match (self.number.is_zero(), self.star.is_zero()) {
            (_, true) => self.number.to_string(),
            (true, false) => String::new(),
            (false, false) => format!("{}{plus}", self.number),
        };
        match u8::try_from(&self.star) {
            Ok(0) => number,
            Ok(1) => number + "*",
            _ => format!("{number}*{}", self.star),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Atom(Atom),
    Options(ByPlayer<Vec<usize>>),
    /// An onside and an offside, which are stoppers. Only the value of such a game is given, and not its moves.
    Sides(ByPlayer<usize>),
}

impl Node {
    pub fn successors(&self) -> impl Iterator<Item = usize> {
        let [first, second] = match self {
            Node::Atom(_) => [&[][..]; 2],
            Node::Options(options) => options.0.each_ref().map(Vec::as_slice),
            Node::Sides(sides) => [&sides.0[..], &[]],
        };
        first.iter().chain(second).copied()
    }
}

pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    /// For each node, whether play from it must end.
    ends: Vec<bool>,
    hash: u64,
}

impl Graph {
    pub fn new(nodes: Vec<Node>) -> Arc<Graph> {
        let mut ends = vec![false; nodes.len()];
        for component in components(nodes.len(), |index| nodes[index].successors()) {
            let node = &nodes[component[0]];
            ends[component[0]] = !matches!(node, Node::Sides(_)) && node.successors().all(|next| ends[next]);
        }
        Arc::new(Graph { hash: hash_of(&nodes), nodes, ends })
    }

    pub fn form(self: &Arc<Graph>, index: usize) -> Form {
        Form::position(self.vertex(index))
    }

    fn vertex(self: &Arc<Graph>, index: usize) -> Arc<dyn Position> {
        Arc::new(Vertex { graph: self.clone(), index })
    }
}

/// The loopy games that have names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// {on | }
    On,
    /// { | off}
    Off,
    /// {0 | over}
    Over,
    /// {under | 0}
    Under,
    /// {upon | ∗}, which is ↑^[on].
    Upon,
    /// {dud | dud}
    Dud,
    /// {tisn | }
    Tis,
    /// { | tis}
    Tisn,
}

const NAMES: [&str; 8] = ["on", "off", "over", "under", "upon", "dud", "tis", "tisn"];

/// The named games in order, and then 0 and ∗.
static NAMED: LazyLock<Arc<Graph>> = LazyLock::new(|| {
    let ([on, off, over, under, upon, dud, tis, tisn, zero, star], none) = (std::array::from_fn(Some), None);
    let options = [
        [on, none],
        [none, off],
        [zero, over],
        [under, zero],
        [upon, star],
        [dud, dud],
        [tisn, none],
        [none, tis],
    ];
    let games = options.map(|sides| Node::Options(ByPlayer(sides.map(Vec::from_iter))));
    let atoms = [UBig::ZERO, UBig::ONE].map(|star| Node::Atom(Atom { number: RBig::ZERO, star }));
    Graph::new(games.into_iter().chain(atoms).collect())
});

impl Named {
    /// The game. It belongs to every store.
    pub fn form(self) -> Form {
        NAMED.form(self as usize)
    }
}

/// A position of a [`Graph`].
pub(crate) struct Vertex {
    pub graph: Arc<Graph>,
    pub index: usize,
}

impl Vertex {
    fn cycles(&self) -> Error {
        const ROOM: usize = 200;
        // Writing a huge number in decimal is slow, and cannot be interrupted.
        let is_huge = |node: &Node| matches!(node, Node::Atom(atom) if rational::bits(&atom.number).max(atom.star.bit_len()) > 1 << 16);
        let text = if self.graph.nodes.iter().any(is_huge) { "{...}".into() } else { self.describe() };
        Cause::Cycle(vec![if text.len() > ROOM { format!("{}...", &text[..ROOM]) } else { text }]).into()
    }
}

impl Position for Vertex {
    fn moves(&self, worker: &Worker<'_>, player: Player) -> Result<Vec<Arc<dyn Position>>> {
        match &self.graph.nodes[self.index] {
            Node::Options(options) => Ok(options[player].iter().map(|&to| self.graph.vertex(to)).collect()),
            Node::Sides(_) => Err(self.cycles()),
            Node::Atom(atom) => {
                let worker = &mut worker.beside(worker.store());
                let options = Form::from(atom.value(worker)?).options(worker, player)?;
                let vertex = |option: Form| {
                    let atom = option.value(worker).and_then(|g| Atom::of(worker, g))?;
                    Ok(Graph::new(vec![Node::Atom(atom.expect("an atom's options are atoms"))]).vertex(0))
                };
                options.into_iter().map(vertex).collect()
            }
        }
    }

    /// Even a game that equals a short one is refused if its play cycles. So whatever has a value can be walked.
    fn value(&self, worker: &mut Worker<'_>) -> Result<Value> {
        if !self.graph.ends[self.index] {
            return Err(self.cycles());
        }
        let game = Loopy::new(worker).of_graph(&self.graph, self.index, Player::Left)?;
        Ok(game.as_short().expect("its play ends"))
    }

    fn outcome(&self, _: &mut Worker<'_>) -> Result<Option<Outcome>> {
        if self.may_cycle() { Err(self.cycles()) } else { Ok(None) }
    }

    fn may_cycle(&self) -> bool {
        !self.graph.ends[self.index]
    }

    fn as_canonical(&self, worker: &mut Worker<'_>) -> Result<Option<Value>> {
        if self.may_cycle() {
            return Ok(None);
        }
        let g = self.value(worker)?;
        let is_atom = matches!(self.graph.nodes[self.index], Node::Atom(_));
        Ok((is_atom || self.graph.form(self.index).is_identical(worker, &g.into())?).then_some(g))
    }

    fn describe(&self) -> String {
        if let Some(name) = NAMES.get(self.index).filter(|_| Arc::ptr_eq(&self.graph, &NAMED)) {
            return (*name).into();
        }
        crate::graph_text::text(&self.graph.nodes, self.index, "")
    }

    fn describe_for_cgsuite(&self) -> String {
        crate::graph_text::text(&self.graph.nodes, self.index, "+")
    }

    fn is_same(&self, other: &dyn Position) -> bool {
        (other as &dyn Any).downcast_ref::<Vertex>().is_some_and(|other| {
            self.index == other.index
                && (Arc::ptr_eq(&self.graph, &other.graph) || self.graph.nodes == other.graph.nodes)
        })
    }

    fn digest(&self) -> u64 {
        hash_of(&(self.graph.hash, self.index))
    }
}
