//! Misère play against its definitions, on plain trees.

use dashu_int::UBig;
use dayzero_core::{ByPlayer, Cause, Form, Outcome, Player, Worker};
use dayzero_games::{Domineering, Grid};
use dayzero_heaps::{self as heaps, HeapRuleset};
use dayzero_misere::{self as misere, Attempt, Misere, Quotient};
use dayzero_oracle::{Tree, seeded, trees};
use dayzero_solve::{Ruleset, form};
use hashbrown::{HashMap, HashSet};
use proptest::prelude::*;

use crate::support::with_threads;

/// The definition: a player wins who has no move, or a move from which the opponent loses.
#[derive(Default)]
struct Judge(HashMap<(Tree, bool), bool>);

impl Judge {
    fn wins(&mut self, g: Tree, is_left: bool) -> bool {
        if let Some(&wins) = self.0.get(&(g, is_left)) {
            return wins;
        }
        let options = if is_left { g.left() } else { g.right() };
        let wins = options.is_empty() || options.into_iter().any(|option| !self.wins(option, !is_left));
        *self.0.entry((g, is_left)).or_insert(wins)
    }

    fn outcome(&mut self, g: Tree) -> Outcome {
        match (self.wins(g, true), self.wins(g, false)) {
            (true, true) => Outcome::Next,
            (true, false) => Outcome::Left,
            (false, true) => Outcome::Right,
            (false, false) => Outcome::Previous,
        }
    }
}

/// The game tree of a form, from its moves alone.
fn tree_of(worker: &mut Worker<'_>, g: &Form, known: &mut HashMap<Form, Tree>) -> Tree {
    if let Some(&tree) = known.get(g) {
        return tree;
    }
    let [left, right] = Player::BOTH.map(|player| {
        Vec::from_iter(g.options(worker, player).unwrap().iter().map(|g| tree_of(worker, g, known)))
    });
    *known.entry(g.clone()).or_insert(Tree::new(left, right))
}

fn form_of(g: Tree) -> Form {
    Form::with_options(ByPlayer([g.left(), g.right()].map(|side| side.into_iter().map(form_of).collect())))
}

fn with_options(options: impl IntoIterator<Item = Tree> + Clone) -> Tree {
    Tree::new(options.clone(), options)
}

fn tree_of_value(g: &Misere) -> Tree {
    with_options(Vec::from_iter(g.options().unwrap().iter().map(tree_of_value)))
}

fn impartial_trees() -> impl Strategy<Value = Tree> {
    let heaps = (0..4usize).prop_map(Tree::nimber);
    heaps.prop_recursive(3, 12, 3, |options| prop::collection::vec(options, 1..4).prop_map(with_options))
}

#[track_caller]
fn assert_outcome(worker: &mut Worker<'_>, g: &Form) {
    let expected = Judge::default().outcome(tree_of(worker, g, &mut HashMap::new()));
    assert_eq!(misere::outcome(worker, g), Ok(expected));
}

fn sizes(heaps: &[usize]) -> Vec<UBig> {
    heaps.iter().map(|&heap| heap.into()).collect()
}

/// Whether a sum of heaps is a P-position, by plain search.
fn is_p(
    w: &Worker<'_>,
    rules: &HeapRuleset,
    mut heaps: Vec<usize>,
    known: &mut HashMap<Vec<usize>, bool>,
) -> bool {
    heaps.sort_unstable();
    if let Some(&is_p) = known.get(&heaps) {
        return is_p;
    }
    let mut options = Vec::new();
    for (i, &heap) in heaps.iter().enumerate() {
        let moves = rules.heaps_left(w, heap).unwrap();
        options.extend(moves.iter().map(|left| [&heaps[..i], left, &heaps[i + 1..]].concat()));
    }
    let result = !options.is_empty() && options.into_iter().all(|option| !is_p(w, rules, option, known));
    *known.entry(heaps).or_insert(result)
}

fn proved(worker: &mut Worker<'_>, rules: &HeapRuleset, last: usize) -> Quotient {
    match misere::quotient(worker, rules, last).unwrap() {
        Attempt::Proved(quotient) => quotient,
        Attempt::OutOfReach { heap, limit } => panic!("{rules} at {heap}: {limit}"),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn partizan_forms(g in trees(2), h in impartial_trees(), n in -3i64..=3, star in 0u8..3, copies in -2i8..=2) {
        with_threads(1, |w| {
            let (n, star) = (Form::from(w.number(&n.into()).unwrap()), Form::from(w.up_star(0.into(), star.into())));
            let (g, h) = (form_of(g), form_of(h));
            assert_outcome(w, &g);
            assert_outcome(w, &g.clone().negative().plus(star.clone().times(copies.into())));
            assert_outcome(w, &h.clone().plus(n.clone().plus(star.clone()).negative()));
            assert_outcome(w, &n.clone().times(copies.into()).plus(n.clone()));
            assert_outcome(w, &h.followed_by(n).plus(star));
        });
    }

    #[test]
    fn domineering_splits_and_turns(text in "[.#][.]{2}[.#]\\|[.][.#]{2}[.]\\|[.]{2}[.#][.]", n in -1i64..=1) {
        with_threads(1, |w| {
            let board = Grid::parse(&text).unwrap();
            let (g, n) = (form(Domineering, board), Form::from(w.number(&n.into()).unwrap()));
            assert_outcome(w, &g);
            assert_outcome(w, &g.negative().plus(n));
        });
    }

    #[test]
    fn bouton_and_other_heap_games(a in 0..6usize, b in 0..5usize, c in 0..3usize, copies in 0..4u8) {
        with_threads(1, |w| {
            let nim = heaps::nim(sizes(&[c])).unwrap().times(copies.into());
            assert_outcome(w, &heaps::nim(sizes(&[a, b])).unwrap().plus(nim.clone()));
            assert_outcome(w, &heaps::wythoff(a.into(), b.into()).unwrap().plus(nim));
            assert_outcome(w, &heaps::moore(sizes(&[a, b, c]), 2).unwrap());
        });
    }

    #[test]
    fn a_canonical_form_plays_alike(g in impartial_trees(), h in impartial_trees()) {
        with_threads(1, |w| {
            let [a, b, sum] = [form_of(g), form_of(h), form_of(g).plus(form_of(h))].map(|g| Misere::of(w, &g).unwrap());
            let mut judge = Judge::default();
            assert_eq!(judge.outcome(tree_of_value(&a) + h), judge.outcome(g + h));
            assert_eq!(sum.outcome(w), Ok(judge.outcome(g + h)));
            assert!(a.plus(w, &b) == Ok(sum));
        });
    }

    #[test]
    fn the_genus_names_p_positions(g in impartial_trees(), heap in 0..6usize, is_nim: bool) {
        with_threads(1, |w| {
            let g = if is_nim { heaps::nim(sizes(&[heap, g.depth() % 4])).unwrap() } else { form_of(g) };
            let (genus, mut sum) = (misere::genus(w, &g).unwrap(), tree_of(w, &g, &mut HashMap::new()));
            assert_eq!(Misere::of(w, &g).unwrap().genus(w).unwrap(), genus);
            assert!(sum.equals(Tree::nimber(genus.nim_value.try_into().unwrap())));
            let repeated = &genus.exponents[genus.exponents.len() - 2..];
            for exponent in genus.exponents.iter().chain(repeated) {
                assert!(!Judge::default().wins(sum + Tree::nimber(exponent.try_into().unwrap()), true));
                sum = sum + Tree::nimber(2);
            }
        });
    }

    #[test]
    fn a_partial_quotient_agrees_with_search(
        code in "[04]\\.[0-7][0-9A-F]?[0-7]",
        sums in prop::collection::vec(prop::collection::vec(0..=6usize, 0..5), 20),
    ) {
        with_threads(1, |w| {
            let rules = HeapRuleset::octal(&code).unwrap();
            let quotient = match misere::quotient(w, &rules, 6).unwrap() {
                Attempt::Proved(quotient) => quotient,
                Attempt::OutOfReach { heap, .. } => proved(w, &rules, heap - 1),
            };
            let (monoid, mut known) = (quotient.monoid(), HashMap::new());
            for heaps in sums {
                let expected = is_p(w, &rules, heaps.clone(), &mut known);
                let outcome = misere::outcome(w, &rules.position(sizes(&heaps)).unwrap());
                assert_eq!(outcome, Ok(if expected { Outcome::Previous } else { Outcome::Next }));
                let known_heaps = quotient.pretending().len();
                if heaps.iter().all(|&heap| heap < known_heaps) {
                    let x = heaps.iter().fold(0, |x, &heap| monoid.times(x, quotient.pretending()[heap]));
                    assert_eq!(monoid.is_p(x), expected);
                }
            }
            let company = |x| Vec::from_iter((0..monoid.order()).map(|z| monoid.is_p(monoid.times(x, z))));
            assert_eq!(HashSet::<_>::from_iter((0..monoid.order()).map(company)).len(), monoid.order());
        });
    }
}

/// The counts are Conway's. The 2⁵ sets of games born by day 3 reduce to just the games born by day 4.
#[test]
fn the_first_days() {
    with_threads(1, |w| {
        let days = Vec::from_iter((0..=4).map(|day| misere::born_by(w, day).unwrap()));
        assert_eq!(Vec::from_iter(days.iter().map(Vec::len)), [1, 2, 3, 5, 22]);
        assert!(days[4].is_sorted());
        let reduced = (0..32).map(|set: usize| {
            let options = Vec::from_iter((0..5).filter(|i| set >> i & 1 == 1).map(|i| days[3][i].clone()));
            Misere::with_options(w, &options).unwrap()
        });
        assert!(HashSet::<_>::from_iter(reduced) == days[4].iter().cloned().collect());
    });
}

/// Orders and periods from Plambeck and Siegel, "Misère quotients for impartial games".
#[test]
fn published_quotients() {
    with_threads(1, |w| {
        for (code, order, p_size, period) in [("0.75", 8, 2, 2), ("0.123", 20, 5, 5), ("0.77", 40, 9, 12)] {
            let quotient = proved(w, &HeapRuleset::octal(code).unwrap(), usize::MAX);
            let monoid = quotient.monoid();
            assert_eq!((monoid.order(), (0..order).filter(|&x| monoid.is_p(x)).count()), (order, p_size));
            assert_eq!(quotient.periodicity().map(|(_, period)| period), Some(period));
        }
    });
}

#[test]
fn partial_quotients_of_dawsons_kayles() {
    with_threads(1, |w| {
        let quotients = [30, 24, 25, 27].map(|last| proved(w, &HeapRuleset::dawsons_kayles(), last));
        assert_eq!(quotients.each_ref().map(|quotient| quotient.monoid().order()), [360, 24, 144, 176]);
        assert!(quotients.iter().all(|quotient| quotient.periodicity().is_none()));
    });
}

#[test]
fn heaps_past_the_proof_follow_the_period() {
    with_threads(1, |w| {
        let (rules, mut known) = (HeapRuleset::octal("0.123").unwrap(), HashMap::new());
        assert!(proved(w, &rules, usize::MAX).pretending().len() < 25);
        for heaps in (20..40).flat_map(|a| (0..12).map(move |b| vec![a, b, b / 2])) {
            let outcome = misere::outcome(w, &rules.position(sizes(&heaps)).unwrap()).unwrap();
            assert_eq!(outcome == Outcome::Previous, is_p(w, &rules, heaps, &mut known));
        }
    });
}

#[test]
fn a_quotient_and_a_canonical_form_give_one_genus() {
    with_threads(1, |w| {
        for heap in 21..=25 {
            let g = HeapRuleset::kayles().position(sizes(&[heap])).unwrap();
            assert_eq!(misere::genus(w, &g), Misere::of(w, &g).unwrap().genus(w));
            let sum = g.plus(heaps::nim(sizes(&[heap % 4])).unwrap());
            assert_eq!(misere::outcome(w, &sum), Misere::of(w, &sum).unwrap().outcome(w));
        }
    });
}

#[test]
fn a_cycle_is_an_error() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Ring;

    impl Ruleset for Ring {
        type Position = u8;

        fn moves(&self, place: &u8, _: Player) -> impl IntoIterator<Item = u8> {
            [(place + 1) % 2]
        }
    }

    with_threads(1, |w| {
        let cycle = Cause::Cycle(["0", "1", "0"].map(String::from).into());
        assert_eq!(misere::outcome(w, &form(Ring, 0)), Err(cycle.clone().into()));
        assert_eq!(misere::genus(w, &form(Ring, 0)), Err(cycle.into()));
    });
}
