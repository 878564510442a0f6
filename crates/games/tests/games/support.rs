//! Workers, and the passage from values to the oracle.

use std::collections::HashMap;

use dayzero_core::{Limits, Notation, Player, Printer, Store, Task, Value, Worker};
use dayzero_games::{Domineering, Grid};
use dayzero_oracle::Tree;

/// Runs `work` on a fresh store.
pub fn with_threads<T>(threads: usize, work: impl FnOnce(&mut Worker<'_>) -> T) -> T {
    let (store, task) = (Store::default(), Task::unwatched(Limits { threads, ..Limits::default() }));
    work(&mut Worker::new(&store, &task))
}

/// The kernel's canonical form of `g`.
pub fn tree(worker: &Worker<'_>, g: Value) -> Tree {
    let player = |is_left| if is_left { Player::Left } else { Player::Right };
    let moves = |&g: &Value, is_left| worker.options(g, player(is_left)).unwrap().to_vec();
    Tree::of_position(&g, &moves, &mut HashMap::new())
}

pub fn ascii(worker: &mut Worker<'_>, g: Value) -> String {
    Printer::new(Notation::Ascii).print(|printer| printer.value(worker, g)).unwrap()
}

/// The value of an empty Domineering board, as text.
pub fn rectangle(worker: &mut Worker<'_>, rows: usize, columns: usize) -> String {
    let g = dayzero_solve::value(worker, &Domineering, &Grid::full(rows, columns).unwrap()).unwrap();
    ascii(worker, g)
}
