//! The followers of a form, each drawn once.

use dayzero_core::{Error, Form, Player, Result, Worker};
use hashbrown::HashMap;

use super::game::{Legend, MAX_GRAPH, MAX_OPTIONS, Move, Node, moves, sample};
use super::layers::lay_out;
use crate::figure::at_most;
use crate::scene::{Colour, Pen, Point, Scene, between};
use crate::{Figure, Label};

/// The graph of the forms that play can reach from `g`. Every move goes down the page.
pub fn game_graph(worker: &mut Worker<'_>, g: &Form) -> Result<Figure> {
    // Finding the value first refuses a game whose play cycles.
    g.value(worker)?;
    let (mut forms, mut places) = (vec![g.clone()], HashMap::<_, _>::from_iter([(g.clone(), 0)]));
    let (mut nodes, mut edges) = (Vec::new(), Vec::<[usize; 2]>::new());
    let mut options: Vec<(Move, Option<Player>)> = Vec::new();
    while let Some(form) = forms.get(nodes.len()).cloned() {
        let crowded = || Error::too_large("a node of a figure", MAX_OPTIONS as u64, "options");
        for option in moves(worker, &form)?.ok_or_else(crowded)? {
            let to = *places.entry(option.to.clone()).or_insert(forms.len());
            forms.extend((to == forms.len()).then(|| option.to.clone()));
            let marks = |option: &Move| (option.is_dominated, option.is_reversible);
            // A move that both players have, with the same marks, is drawn once.
            let twin = (0..edges.len()).find(|&i| {
                edges[i] == [nodes.len(), to]
                    && options[i].1 == Some(option.player.opponent())
                    && marks(&options[i].0) == marks(&option)
            });
            if let Some(twin) = twin {
                options[twin].1 = None;
            } else {
                edges.push([nodes.len(), to]);
                let owner = Some(option.player);
                options.push((option, owner));
            }
        }
        at_most(forms.len(), "a game graph", MAX_GRAPH, "nodes")?;
        nodes.push(Node::new(worker, &form, nodes.is_empty())?);
    }

    // A node's level is the longest play that reaches it.
    let mut vertices: Vec<(usize, f64)> =
        nodes.iter().map(|node| (0, node.scene.bounds().width().max(16.0) + 16.0)).collect();
    for _ in 0..nodes.len() {
        edges.iter().for_each(|&[from, to]| vertices[to].0 = vertices[to].0.max(vertices[from].0 + 1));
    }
    let mut routes = edges.clone();
    routes.sort_unstable();
    routes.dedup();
    let layout = lay_out(worker, &vertices, &routes, false)?;
    let half = nodes.iter().map(|node| node.scene.bounds().height()).fold(0.0, f64::max) / 2.0 + 1.5;
    let reach = edges.iter().map(|&[from, to]| (layout.xs[from] - layout.xs[to]).abs()).fold(0.0, f64::max);
    let has_marks = options.iter().any(|(option, _)| option.is_dominated || option.is_reversible);
    let gap = if has_marks { (reach / 2.0).clamp(36.0, 100.0) } else { (reach / 3.0).clamp(30.0, 70.0) };
    let y = |level: usize| (2.0 * half + gap) * level as f64;

    let (mut scene, mut legend) = (Scene::default(), Legend::default());
    let mut lines = Vec::new();
    for (i, (&[from, to], (_, owner))) in edges.iter().zip(&options).enumerate() {
        let alike = |edges: &[[usize; 2]]| edges.iter().filter(|&&edge| edge == [from, to]).count() as f64;
        let aside = (alike(&edges[..i]) - (alike(&edges) - 1.0) / 2.0)
            * (12.0 / alike(&edges)).min(if has_marks { 6.0 } else { 2.6 });
        let mut points = vec![[layout.xs[from] + aside, y(vertices[from].0) + half]];
        for (level, x) in
            (vertices[from].0 + 1..).zip(&layout.bends[routes.partition_point(|&route| route < [from, to])])
        {
            points.extend([[x + aside, y(level) - half], [x + aside, y(level) + half]]);
        }
        points.push([layout.xs[to] + aside, y(vertices[to].0) - half]);
        scene.line(points.clone(), pen(*owner));
        lines.push(points);
    }
    let mut marks = Vec::new();
    for (i, (option, owner)) in options.iter().enumerate() {
        worker.tick()?;
        legend.mark(&mut scene, option, owner.map_or(2, |_| 1), || clearest_spot(&lines, i, &mut marks));
    }
    for (i, node) in nodes.iter().enumerate() {
        legend.node(&mut scene, node, [layout.xs[i], y(vertices[i].0)]);
    }
    legend.finish(
        "game graph",
        scene,
        &nodes[0],
        players(|owner| options.iter().any(|option| option.1 == owner)),
    )
}

/// Sides do not tell the players apart in a graph, so Right's moves are dashed.
pub(super) fn pen(owner: Option<Player>) -> Pen {
    match owner {
        Some(Player::Left) => Colour::BLUE.pen(1.2),
        Some(Player::Right) => Colour::RED.pen(0.9).dashed(&[3.0, 1.5]),
        None => Colour::INK.pen(0.45),
    }
}

/// The key to the pens that are used.
pub(super) fn players(is_used: impl Fn(Option<Player>) -> bool) -> Vec<(Scene, Label)> {
    let owners = [(Some(Player::Left), "Left"), (Some(Player::Right), "Right"), (None, "either")];
    let used = owners.into_iter().filter(|&(owner, _)| is_used(owner));
    used.map(|(owner, name)| (sample(pen(owner)), name.into())).collect()
}

/// The place on line `own` that is furthest from the other lines and from the `marks`, which it joins.
fn clearest_spot(lines: &[Vec<Point>], own: usize, marks: &mut Vec<Point>) -> ([Point; 2], f64) {
    // More room than this is no help, and then the first stretch and its middle are best.
    const AMPLE: f64 = 7.0;
    let stretches = |i: usize| lines[i].windows(2).map(|ends| [ends[0], ends[1]]);
    let room = |at: Point| {
        let others =
            (0..lines.len()).filter(|&i| i != own).flat_map(stretches).map(|other| distance(at, other));
        others.chain(marks.iter().map(|&mark| distance(at, [mark; 2]) - 3.0)).fold(AMPLE, f64::min)
    };
    let shares = (0..15).map(|n| 0.5 + f64::from((n + 1) / 2) * if n % 2 == 0 { -0.055 } else { 0.055 });
    let spots = stretches(own).flat_map(|stretch| shares.clone().map(move |share| (stretch, share)));
    let rooms = spots.map(|([from, to], share)| (room(between(from, to, share)), ([from, to], share)));
    let (_, ([from, to], share)) = rooms.min_by(|a, b| b.0.total_cmp(&a.0)).expect("a line has a stretch");
    marks.push(between(from, to, share));
    ([from, to], share)
}

/// From a point to a stretch of line.
fn distance(point: Point, [from, to]: [Point; 2]) -> f64 {
    let ([dx, dy], [x, y]) = ([0, 1].map(|i| to[i] - from[i]), [0, 1].map(|i| point[i] - from[i]));
    let share = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::EPSILON)).clamp(0.0, 1.0);
    (x - share * dx).hypot(y - share * dy)
}
