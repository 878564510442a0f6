//! A blue-red Hackenbush stalk as a numeral.

use dashu_ratio::RBig;
use dayzero_core::{Error, Notation, Player, Result, Value, Worker};

use super::graph::{EDGE, branch, ground, joint};
use crate::scene::{Align, NORMAL, Rect, SMALL, Scene, Shape};
use crate::{Figure, Label};

/// The most edges of a stalk.
pub const MAX_STALK: usize = 60;

/// A stalk, from the ground up, with the worth of each edge beside it and its value below. It is refused
/// unless the value by the game's `recursion`, its binary `reading` and the sum of the worths all agree.
pub fn stalk(worker: &mut Worker<'_>, edges: &[Player], recursion: Value, reading: Value) -> Result<Figure> {
    let mut scene = Scene::default();
    ground(&mut scene, -14.0, 14.0);
    let (mut size, mut total) = (RBig::ONE, RBig::ZERO);
    let y = |i: usize| -EDGE * i as f64;
    for (i, &player) in edges.iter().enumerate() {
        // From the first change of colour on, each edge is worth half the last.
        if player != edges[0] || !size.is_one() {
            size /= RBig::from(2);
        }
        let (worth, sign) = if player == Player::Left {
            (size.clone(), Label::math("+", "+"))
        } else {
            (-&size, Label::default())
        };
        branch(&mut scene, Shape::Line(vec![[0.0, y(i)], [0.0, y(i + 1)]]), Some(player), 1.0);
        let label = sign.and(Label::number(worker, &worth, Notation::Unicode)?);
        scene.write(label, [6.0, y(i) - EDGE / 2.0], Align::Start, SMALL);
        total += worth;
    }
    (0..=edges.len()).for_each(|i| joint(&mut scene, [0.0, y(i)], 1.0));

    let letters: String =
        edges.iter().map(|&player| if player == Player::Left { 'L' } else { 'R' }).collect();
    let sum = worker.number(&total)?;
    let mut name = |g| Label::value(worker, g, Notation::Unicode)?.ok_or_else(Label::too_long);
    let value = name(recursion)?;
    if let Some(other) = [reading, sum].into_iter().find(|&other| other != recursion) {
        let other = name(other)?;
        return Err(Error::domain(format!(
            "the stalk {letters} is {value} by recursion, but {other} as a numeral, so it is not drawn"
        )));
    }
    scene.write(value.clone(), [0.0, 14.0], Align::Middle, NORMAL);
    // The stalk is in the middle, and the ground as far from the bottom, whatever the labels.
    let half = scene.bounds().right;
    scene.include(Rect::new([-half, 0.0], [2.0 * half, 22.0]));
    Figure::new(
        "stalk",
        &scene,
        format!("The Hackenbush stalk {letters}, from the ground up, which is worth {value}."),
    )
}

#[cfg(test)]
mod tests {
    use dayzero_core::{Limits, Store};
    use dayzero_host::Watchdog;

    use super::*;

    #[test]
    fn routes_that_differ_draw_nothing() {
        let (store, watchdog) = (Store::default(), Watchdog::new(Default::default));
        let task = watchdog.start(Limits::default());
        let worker = &mut Worker::new(&store, &task);
        let [one, two] = [1, 2].map(|n| Value::small_integer(n).unwrap());
        assert!(stalk(worker, &[Player::Left; 2], two, two).is_ok());
        for [recursion, reading] in [[one, two], [two, one], [one, one]] {
            let error = stalk(worker, &[Player::Left; 2], recursion, reading).unwrap_err();
            assert!(error.to_string().contains("not drawn"), "{error}");
        }
    }
}
