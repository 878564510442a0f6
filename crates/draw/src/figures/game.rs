//! What game trees and game graphs share: the look of a node, and the marks on a move.

use dayzero_core::{Form, Notation, Player, Result, Worker};

use super::key::key;
use super::position;
use crate::Label;
use crate::figure::{Figure, counted};
use crate::scene::{Colour, NORMAL, Pen, Point, Rect, Scene, Shape, between};

/// The most options that one node may have.
pub(super) const MAX_OPTIONS: usize = 100;

/// The most nodes in a game graph.
pub(super) const MAX_GRAPH: usize = 120;

/// The widest value that is written at a node other than the root.
const WIDEST_VALUE: f64 = 110.0;

pub(super) struct Move {
    pub player: Player,
    pub to: Form,
    /// Another option is better for the player, or as good and earlier.
    pub is_dominated: bool,
    /// The opponent has an answer that is at least as good for them as the game was.
    pub is_reversible: bool,
}

/// Left's moves and then Right's, or `None` if they are more than [`MAX_OPTIONS`].
pub(super) fn moves(worker: &mut Worker<'_>, g: &Form) -> Result<Option<Vec<Move>>> {
    let sides = [g.options(worker, Player::Left)?, g.options(worker, Player::Right)?];
    if sides.iter().map(Vec::len).sum::<usize>() > MAX_OPTIONS {
        return Ok(None);
    }
    let (value, mut moves) = (g.value(worker)?, Vec::new());
    for (player, options) in Player::BOTH.into_iter().zip(sides) {
        let values = options.iter().map(|option| option.value(worker)).collect::<Result<Vec<_>>>()?;
        for (i, to) in options.into_iter().enumerate() {
            let (mut is_dominated, mut is_reversible) = (false, false);
            // A canonical form has neither kind.
            if g.as_canonical().is_none() {
                for (j, &rival) in values.iter().enumerate() {
                    is_dominated |=
                        if rival == values[i] { j < i } else { worker.at_least(player, rival, values[i])? };
                }
                for answer in to.options(worker, player.opponent())? {
                    let answer = answer.value(worker)?;
                    is_reversible |= worker.at_least(player.opponent(), answer, value)?;
                }
            }
            moves.push(Move { player, to, is_dominated, is_reversible });
        }
    }
    Ok(Some(moves))
}

/// A node: its picture if it is a position, over its value, centred on the origin.
pub(super) struct Node {
    pub scene: Scene,
    /// Its value, unless that is too long to write.
    pub value: Option<Label>,
}

impl Node {
    pub fn new(worker: &mut Worker<'_>, g: &Form, is_root: bool) -> Result<Node> {
        let value = g.value(worker).and_then(|g| Label::value(worker, g, Notation::Unicode))?;
        Node::labelled(worker, g, value, is_root)
    }

    pub fn labelled(worker: &mut Worker<'_>, g: &Form, value: Option<Label>, is_root: bool) -> Result<Node> {
        let value =
            value.filter(|value| value.width(NORMAL) <= if is_root { 3.0 } else { 1.0 } * WIDEST_VALUE);
        let mut drawn = position::scene(worker, g, 0.5)?.unwrap_or_default();
        let mut name = value.clone().map(|value| Scene::of_label(value, NORMAL)).unwrap_or_default();
        if value.is_none() {
            name.disc([0.0; 2], 2.0, Colour::INK, None);
        }
        name.include(Rect::new([0.0, -6.0], [0.0, 12.0]));
        drawn.below(&name, 2.0);
        let mut scene = Scene::default();
        scene.centre(&drawn, [0.0; 2]);
        Ok(Node { scene, value })
    }
}

/// What a drawing has used so far, and so must explain.
#[derive(Default)]
pub(super) struct Legend {
    dominated: usize,
    reversible: usize,
    unnamed: usize,
    nodes: usize,
}

impl Legend {
    pub fn node(&mut self, scene: &mut Scene, node: &Node, at: Point) {
        self.nodes += 1;
        self.unnamed += usize::from(node.value.is_none());
        scene.place(&node.scene, at);
    }

    /// Marks `count` moves that share a line. `spot` finds a place for each mark: a stretch of the line,
    /// and how far along it.
    pub fn mark(
        &mut self,
        scene: &mut Scene,
        option: &Move,
        count: usize,
        mut spot: impl FnMut() -> ([Point; 2], f64),
    ) {
        if option.is_dominated {
            self.dominated += count;
            let ([from, to], share) = spot();
            strike(scene, from, to, share);
        }
        if option.is_reversible {
            self.reversible += count;
            let ([from, to], share) = spot();
            ring(scene, between(from, to, share));
        }
    }

    /// The figure, with a key to the `entries` and to the marks that were used.
    pub fn finish(
        &self,
        kind: &'static str,
        mut scene: Scene,
        root: &Node,
        mut entries: Vec<(Scene, Label)>,
    ) -> Result<Figure> {
        let of = root.value.as_ref().map_or(String::new(), |value| format!(" of a game worth {value}"));
        let mut alt = format!("The {kind}{of}, with {}", counted(self.nodes, "node"));
        for (count, name) in [(self.dominated, "dominated"), (self.reversible, "reversible")] {
            if count > 0 {
                let mut sample = sample(Colour::GREY.pen(0.8));
                match name {
                    "dominated" => strike(&mut sample, [0.0; 2], [16.0, 0.0], 0.5),
                    _ => ring(&mut sample, [8.0, 0.0]),
                }
                entries.push((sample, name.into()));
                alt += &format!(", {}", counted(count, &format!("{name} option")));
            }
        }
        scene.below(&key(entries, scene.bounds().width().max(150.0)), 8.0);
        let figure = Figure::new(kind, &scene, alt + ".")?;
        if self.unnamed > 0 {
            figure.noted("A dot stands for a value too long to write.".into())
        } else {
            Ok(figure)
        }
    }
}

/// A short line, for a key.
pub(super) fn sample(pen: Pen) -> Scene {
    let mut sample = Scene::default();
    sample.line([[0.0; 2], [16.0, 0.0]], pen);
    sample
}

/// Two short strokes across an edge.
fn strike(scene: &mut Scene, from: Point, to: Point, share: f64) {
    let ([x, y], length) = (between(from, to, share), (to[0] - from[0]).hypot(to[1] - from[1]));
    let [dx, dy] = [0, 1].map(|i| (to[i] - from[i]) / length);
    for along in [-1.0, 1.0] {
        let end = |across: f64| [x + along * dx - across * dy, y + along * dy + across * dx];
        scene.line([end(-2.8), end(2.8)], Colour::INK.pen(0.7));
    }
}

fn ring(scene: &mut Scene, at: Point) {
    scene.shape(Shape::Circle(at, 2.2), Some(Colour::PAPER), Some(Colour::INK.pen(0.7)));
}
