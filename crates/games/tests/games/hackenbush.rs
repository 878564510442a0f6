//! Hackenbush against the oracle, against a search with no theorems, and at sizes that only the theorems reach.

use std::collections::{BTreeSet, HashMap};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use dayzero_core::{Cause, Limit, Limits, Player, Store, Task, Value, Worker};
use dayzero_games::hackenbush::{Hackenbush, MAX_EDGES, Picture, binary_reading};
use dayzero_oracle::{Tree, seeded};
use dayzero_solve::{Ruleset, form, value};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::with_threads;

type Edges = Vec<(u32, u32, char)>;

fn text(edges: &[(u32, u32, char)]) -> String {
    edges.iter().map(|(a, b, colour)| format!("{a}-{b}:{colour}")).collect::<Vec<_>>().join(",")
}

fn evaluate(worker: &mut Worker<'_>, text: &str) -> Value {
    value(worker, &Hackenbush, &Picture::parse(text).unwrap()).unwrap()
}

fn player(is_left: bool) -> Player {
    if is_left { Player::Left } else { Player::Right }
}

/// The rules, from the definition.
fn moves(edges: &Edges, is_left: bool) -> Vec<Edges> {
    let cut = |place| {
        let mut rest = edges.clone();
        rest.remove(place);
        let mut held = BTreeSet::from([0]);
        while let Some(&(a, b, _)) = rest.iter().find(|(a, b, _)| held.contains(a) != held.contains(b)) {
            held.extend([a, b]);
        }
        rest.retain(|(a, _, _)| held.contains(a));
        rest
    };
    (0..edges.len()).filter(|&i| edges[i].2 != if is_left { 'r' } else { 'l' }).map(cut).collect()
}

/// Hackenbush with no theorems at all.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Plain;

impl Ruleset for Plain {
    type Position = Edges;

    fn moves(&self, edges: &Edges, player: Player) -> impl IntoIterator<Item = Edges> {
        moves(edges, player == Player::Left)
    }
}

/// A tree with up to `branches` edges and up to `extra` more, which may be loops or run parallel. The
/// edges come in any order, and the numbers of the vertices are scattered.
fn graphs(branches: usize, extra: usize) -> impl Strategy<Value = Edges> {
    select(vec!["lr", "e", "lre", "lre", "eeeelr", "llllllre", "rrrrrl"]).prop_flat_map(move |palette| {
        let edge = || (any::<[Index; 2]>(), select(palette.chars().collect::<Vec<_>>()));
        let edges = |most| prop::collection::vec(edge(), 0..=most);
        let graph = (edges(branches), edges(extra)).prop_map(|(tree, more)| {
            let vertex = |i: usize| (i * 7 % 23 * 1000) as u32;
            // The later of two picks, so that the trees grow tall.
            let parent = |picks: &[Index; 2], i| picks[0].index(i + 1).max(picks[1].index(i + 1));
            let grown =
                tree.iter().enumerate().map(|(i, (picks, colour))| (parent(picks, i), i + 1, *colour));
            let added = more
                .iter()
                .map(|([a, b], colour)| (a.index(tree.len() + 1), b.index(tree.len() + 1), *colour));
            grown.chain(added).map(|(a, b, colour)| (vertex(a), vertex(b), colour)).collect::<Edges>()
        });
        graph.prop_shuffle()
    })
}

fn stalk(letters: &str) -> Edges {
    letters.chars().zip(0..).map(|(colour, i)| (i, i + 1, colour)).collect()
}

/// Every word of up to `length` letters.
fn words(letters: &str, length: usize) -> Vec<String> {
    let longer = |word: &String| letters.chars().map(|letter| format!("{word}{letter}")).collect::<Vec<_>>();
    let next = |words: &Vec<String>| Some(words.iter().flat_map(longer).collect());
    std::iter::successors(Some(vec![String::new()]), next).take(length + 1).flatten().collect()
}

/// Blue and red in the Thue-Morse order, which never settles into a period.
fn blue_red(length: u32) -> String {
    (0..length).map(|i| if i.count_ones() % 2 == 0 { 'l' } else { 'r' }).collect()
}

fn grid(side: u32, colour: impl Fn(u32) -> char) -> Edges {
    let across = (0..side * side).filter(|v| v % side + 1 < side).map(|v| (v, v + 1));
    let up = (0..side * (side - 1)).map(|v| (v, v + side));
    across.chain(up).zip(0..).map(|((a, b), i)| (a, b, colour(i))).collect()
}

fn nimber(worker: &Worker<'_>, n: u32) -> Value {
    worker.up_star(IBig::ZERO, n.into())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn values_are_the_oracles(edges in graphs(5, 3)) {
        let expected = Tree::of_position(&edges, &moves, &mut HashMap::new()).canonical();
        let found = with_threads(1, |w| {
            let g = evaluate(w, &text(&edges));
            let options = |&g: &Value, is_left| w.options(g, player(is_left)).unwrap().to_vec();
            Tree::of_position(&g, &options, &mut HashMap::new())
        });
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn larger_values_are_those_of_a_plain_search(pictures in [graphs(7, 5), graphs(11, 0), graphs(4, 7)]) {
        // One store serves all three, so that what it remembers of one is tried on the next.
        with_threads(1, |w| for edges in &pictures {
            assert_eq!(Ok(evaluate(w, &text(edges))), value(w, &Plain, edges), "{}", text(edges));
        });
    }

    #[test]
    fn moves_keep_the_edges_as_written(edges in graphs(8, 4), is_left: bool) {
        let picture = Picture::parse(&text(&edges)).unwrap();
        let found = Hackenbush.moves(&picture, player(is_left)).into_iter().map(|next| {
            next.edges().iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
        });
        let expected = moves(&edges, is_left).iter().map(|next| text(next)).collect::<Vec<_>>();
        prop_assert_eq!(found.collect::<Vec<_>>(), expected);
        prop_assert_eq!(Picture::parse(&picture.to_string()), Ok(picture));
    }

    #[test]
    fn any_text_is_refused_or_reads_back(text in "[0-2lrExé:, -]{0,9}|([0-2]-[0-2]:[lrE],?){0,4}") {
        match Picture::parse(&text) {
            Ok(picture) => prop_assert_eq!(Picture::parse(&picture.to_string()), Ok(picture)),
            Err(error) => prop_assert!(error.to_string().starts_with("edge ")),
        }
    }
}

#[test]
fn every_blue_red_stalk_up_to_12_edges_is_its_binary_reading() {
    let stalks = words("lr", 12);
    assert_eq!(stalks.len(), 8191);
    with_threads(1, |w| {
        for letters in stalks {
            let g = evaluate(w, &letters);
            assert_eq!(binary_reading(w, &letters), Ok(g), "{letters}");
            assert_eq!(value(w, &Plain, &stalk(&letters)), Ok(g), "{letters}");
            assert_eq!(w.birthday(g).unwrap().as_small_integer(), Some(letters.len() as i64));
        }
    });
}

#[test]
fn every_stalk_up_to_7_edges_is_that_of_a_plain_search() {
    with_threads(1, |w| {
        for letters in words("lre", 7) {
            assert_eq!(Ok(evaluate(w, &letters)), value(w, &Plain, &stalk(&letters)), "{letters}");
        }
    });
}

#[test]
fn tall_stalks() {
    with_threads(1, |w| {
        for letters in [blue_red(10_000), format!("r{}", "l".repeat(100_000)), "l".repeat(100_000)] {
            assert_eq!(Ok(evaluate(w, &letters)), binary_reading(w, &letters));
        }
        assert_eq!(evaluate(w, &"e".repeat(100_000)), nimber(w, 100_000));

        // With a green edge on top, both players can move to the number below.
        let x = binary_reading(w, &blue_red(2000)).unwrap();
        assert_eq!(Ok(evaluate(w, &(blue_red(2000) + "e"))), w.add(x, Value::STAR));

        // A flower with n blue petals is ↑^[n] + ∗.
        let ups = w.up_sum(100).unwrap();
        assert_eq!(Ok(evaluate(w, &format!("e{}", "l".repeat(100)))), w.add(ups, Value::STAR));
    });
}

#[test]
fn a_large_tree_is_the_ordinal_sum_of_its_branches() {
    let parent = |v: u32| v.saturating_sub(1 + v * v % 7);
    let edges: Edges = blue_red(1000).chars().zip(1..).map(|(colour, v)| (parent(v), v, colour)).collect();
    with_threads(1, |w| {
        let mut above = vec![Value::ZERO; edges.len() + 1];
        for &(parent, v, colour) in edges.iter().rev() {
            let edge = form(Plain, vec![(0, 1, colour)]);
            let branch = edge.followed_by(above[v as usize].into()).value(w).unwrap();
            above[parent as usize] = w.add(above[parent as usize], branch).unwrap();
        }
        assert_eq!(evaluate(w, &text(&edges)), above[0]);
    });
}

#[test]
fn large_graphs_of_one_colour() {
    with_threads(1, |w| {
        // The grid has 19,800 edges, and all of them fuse.
        let mut green = grid(100, |_| 'e');
        assert_eq!(evaluate(w, &text(&green)), Value::ZERO);
        green.extend([(5, 77, 'e'), (9999, 10_000, 'e'), (10_000, 10_001, 'e')]);
        assert_eq!(evaluate(w, &text(&green)), nimber(w, 3));
        assert_eq!(Ok(evaluate(w, &text(&grid(100, |_| 'r')))), w.number(&(-19_800).into()));
    });
}

#[test]
fn a_long_cycle_with_a_branch_is_that_of_a_plain_search() {
    // More than 32 vertices, so that the keys need numbers of two bytes.
    let mut edges: Edges =
        blue_red(40).chars().zip(0..).map(|(colour, v)| (v, (v + 1) % 40, colour)).collect();
    edges.extend(blue_red(3).chars().zip(39..).map(|(colour, v)| (v, v + 1, colour)));
    with_threads(1, |w| assert_eq!(Ok(evaluate(w, &text(&edges))), value(w, &Plain, &edges)));
}

#[test]
fn a_redwood_bed_is_worth_a_power_of_a_half() {
    // The redwood furniture theorem: a connected red body on blue feet, with one leg a foot, is worth 1/2ⁿ.
    let mut edges: Edges =
        grid(3, |_| 'r').into_iter().map(|(a, b, colour)| (a + 1, b + 1, colour)).collect();
    edges.extend((1..=4).flat_map(|foot| [(0, foot + 10, 'l'), (foot + 10, 2 * foot, 'r')]));
    assert_eq!(edges.len(), 20);
    with_threads(1, |w| {
        let g = evaluate(w, &text(&edges));
        let x = w.as_number(g).unwrap();
        assert_eq!(x, RBig::from_parts(IBig::ONE, x.denominator().clone()));
        assert!(x.denominator() > &UBig::ONE);
    });
}

#[test]
fn positions_are_written_as_they_are_read() {
    let described = |text| Hackenbush.describe(&Picture::parse(text).unwrap());
    assert_eq!(described(" l R\ne"), "hackenbush(\"LRE\")");
    assert_eq!(described("0-1:l, 1-2:R"), "hackenbush(\"LR\")");
    assert_eq!(described("7 - 0 : E,\n7-7:l,\n"), "hackenbush(\"7-0:e,7-7:l\")");
    assert_eq!(described("0-4294967295:l"), "hackenbush(\"0-4294967295:l\")");
    assert_eq!(described(""), "hackenbush(\"\")");
}

#[test]
fn errors_name_the_edge() {
    for (text, start) in [
        ("LRB", "edge 3 of the stalk is `B`; use `l`"),
        ("0-1:l,1-2:q", "edge 2, `1-2:q`, has an unknown colour"),
        ("0-1:l,1-2", "edge 2, `1-2`, has no colour"),
        ("0-1:l 1-2:r", "edge 1, `0-1:l1-2:r`, is not written like"),
        ("0-+1:l", "edge 1, `0-+1:l`, is not written like"),
        ("0-4294967296:l", "edge 1, `0-4294967296:l`, has a vertex past"),
        ("0-1:l,2-3:r", "edge 2, `2-3:r`, is not joined to the ground"),
        ("1-1:e", "edge 1, `1-1:e`, is not joined to the ground"),
    ] {
        let message = Picture::parse(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    let message = with_threads(1, |w| binary_reading(w, "LER")).unwrap_err().to_string();
    assert!(message.starts_with("edge 2 of the stalk is green"), "{message}");
}

#[test]
fn too_many_edges_are_refused() {
    assert_eq!(Picture::parse(&"l".repeat(MAX_EDGES)).unwrap().edges().len(), MAX_EDGES);
    for edge in ["l", "0-0:l,"] {
        let error = Picture::parse(&edge.repeat(MAX_EDGES + 1)).unwrap_err();
        assert!(matches!(error.cause(), Cause::Limit(Limit::Size { .. })));
    }
}

#[test]
fn a_deep_search_ends_at_the_depth_limit_and_not_with_the_stack() {
    let picture = Picture::parse(&format!("0-1:r,{}", "0-1:l,".repeat(3000))).unwrap();
    let search = |depth| {
        let (store, task) = (Store::default(), Task::unwatched(Limits { depth, ..Limits::default() }));
        value(&mut Worker::new(&store, &task), &Hackenbush, &picture).map(Value::as_small_integer)
    };
    assert_eq!(search(1000), Err(Limit::Depth(1000).into()));
    assert_eq!(search(10_000), Ok(Some(2999)));
}

#[test]
fn a_hopeless_search_can_be_stopped() {
    let picture = Picture::parse(&text(&grid(8, |i| ['l', 'r', 'r', 'l'][i as usize % 4]))).unwrap();
    let (store, task) = (Store::default(), Task::unwatched(Limits::default()));
    std::thread::scope(|scope| {
        let search = scope.spawn(|| value(&mut Worker::new(&store, &task), &Hackenbush, &picture));
        while task.progress().positions < 100 && !search.is_finished() {
            std::thread::yield_now();
        }
        task.stop(Cause::Interrupted.into());
        assert_eq!(search.join().unwrap(), Err(Cause::Interrupted.into()));
    });
}
