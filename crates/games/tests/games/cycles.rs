//! Games on random graphs: a value if play must end, and otherwise an error that shows a cycle.

use std::collections::HashMap;

use dayzero_core::{Cause, Error, Player};
use dayzero_oracle::{Tree, seeded};
use dayzero_solve::{Ruleset, form, value};
use proptest::prelude::*;

use crate::support::*;

/// Each vertex's moves, for Left and for Right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Graph(Vec<[Vec<usize>; 2]>);

impl Ruleset for Graph {
    type Position = usize;

    fn moves(&self, &vertex: &usize, player: Player) -> impl IntoIterator<Item = usize> {
        self.0[vertex][player as usize].clone()
    }
}

/// Moves go a few vertices down, and vertex 0 has none.
fn acyclic(len: usize) -> impl Strategy<Value = Graph> {
    let steps = || prop::collection::vec(1..8usize, 1..3);
    prop::collection::vec([steps(), steps()], len).prop_map(|vertices| {
        let moves =
            |vertex: usize, steps: Vec<usize>| steps.iter().filter_map(|&s| vertex.checked_sub(s)).collect();
        Graph(vertices.into_iter().enumerate().map(|(i, sides)| sides.map(|steps| moves(i, steps))).collect())
    })
}

fn assert_shows_a_cycle(graph: &Graph, error: &Error) {
    let Cause::Cycle(cycle) = error.cause() else { panic!("{error}") };
    let cycle: Vec<usize> = cycle.iter().map(|vertex| vertex.parse().unwrap()).collect();
    assert!(cycle.len() > 1 && cycle.first() == cycle.last());
    assert!(cycle.windows(2).all(|step| graph.0[step[0]].concat().contains(&step[1])));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn without_a_cycle(graph in acyclic(30)) {
        let moves = |&vertex: &usize, is_left: bool| graph.0[vertex][usize::from(!is_left)].clone();
        let expected = Tree::of_position(&29, &moves, &mut HashMap::new()).canonical();
        with_threads(1, |w| assert_eq!(value(w, &graph, &29).map(|g| tree(w, g)), Ok(expected)));
    }

    /// The graph is large enough for helpers to be called before the cycles are reached.
    #[test]
    fn the_same_cycle_on_any_number_of_threads(from in prop::array::uniform3(2000..2999usize)) {
        let moves = |vertex: usize| if vertex == 0 { vec![] } else { vec![vertex / 2, vertex - 1] };
        let mut graph = Graph((0..3000).map(|vertex| [moves(vertex), moves(vertex)]).collect());
        from.into_iter().for_each(|vertex| graph.0[vertex][1].push((vertex + 50).min(2999)));
        let errors = [1, 2, 4].map(|threads| {
            with_threads(threads, |w| {
                let error = value(w, &graph, &2999).unwrap_err();
                assert_eq!(value(w, &graph, &2999), Err(error.clone()));
                assert!(value(w, &graph, &1000).is_ok());
                error
            })
        });
        assert_shows_a_cycle(&graph, &errors[0]);
        prop_assert!(errors.iter().all(|error| *error == errors[0]));
    }
}

#[test]
fn the_message_leaves_out_the_way_to_the_cycle() {
    let graph = Graph(vec![[vec![1], vec![]], [vec![2], vec![]], [vec![], vec![1]], [vec![3], vec![]]]);
    with_threads(1, |w| {
        for (start, cycle) in [(0, "1 -> 2 -> 1"), (3, "3 -> 3")] {
            let expected = format!("play cycles, so this is not a short game: {cycle}");
            let position = form(graph.clone(), start);
            assert_eq!(position.value(w).unwrap_err().to_string(), expected);
            assert_eq!(position.depth(w).unwrap_err().to_string(), expected);
        }
    });
}
