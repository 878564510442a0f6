//! Numbers, on both sides of the bounds where they stop fitting in a handle.

use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use dayzero_core::{Cause, Limit, Player, Value, rational};
use dayzero_oracle::{Tree, seeded, trees};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

/// Near ±2^14 and the multiples of 2^−16, which bound the inline numbers, and near machine words.
fn edges() -> impl Strategy<Value = RBig> {
    let wholes = vec![0i128, 1, 1 << 13, (1 << 14) - 1, 1 << 14, 1 << 15, 1 << 31, 1 << 63, 1 << 100];
    (select(wholes), select(vec![-1, 1]), -2..=2, select(vec![0, 1, 15, 16, 17, 18, 32, 70]))
        .prop_map(|(whole, sign, offset, places)| dyadic(whole * sign, 0) + dyadic(offset, places))
}

/// The first number met on the way down the number tree that lies between the bounds.
fn simplest_by_descent(bounds: (Bound<RBig>, Bound<RBig>)) -> Option<RBig> {
    let (mut below, mut x, mut above) = (None::<RBig>, RBig::ZERO, None::<RBig>);
    for _ in 0..200 {
        if bounds.contains(&x) {
            return Some(x);
        }
        *(if (bounds.0.clone(), Unbounded).contains(&x) { &mut above } else { &mut below }) = Some(x.clone());
        x = match (&below, &above) {
            (Some(a), Some(b)) => (a + b) / RBig::from(2),
            (Some(_), None) => x + RBig::ONE,
            (None, _) => x - RBig::ONE,
        };
    }
    None
}

fn bounds() -> impl Strategy<Value = Bound<RBig>> {
    let x = || (-20i32..=20, 1u8..=12).prop_map(|(p, q)| RBig::from_parts(p.into(), q.into()));
    prop_oneof![4 => x().prop_map(Included), 4 => x().prop_map(Excluded), 1 => Just(Unbounded)]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn arithmetic_is_that_of_rationals(x in edges(), y in edges()) {
        let w = &mut worker();
        let (a, b) = (w.number(&x)?, w.number(&y)?);
        prop_assert_eq!(w.as_number(a), Some(x.clone()));
        prop_assert_eq!(w.add(a, b)?, w.number(&(&x + &y))?);
        prop_assert_eq!(w.subtract(a, b)?, w.number(&(&x - &y))?);
        prop_assert_eq!(w.multiply(&(-3).into(), a)?, w.number(&(&x * IBig::from(-3)))?);
        prop_assert_eq!(w.compare(a, b)?, Some(x.cmp(&y)));
    }

    #[test]
    fn a_number_is_the_game_of_its_options(x in edges()) {
        let w = &mut worker();
        let a = w.number(&x)?;
        let (left, right) = (w.options(a, Player::Left)?, w.options(a, Player::Right)?);
        prop_assert_eq!(game(w, &left, &right), a);
    }

    /// A star on an option makes its end of the gap closed.
    #[test]
    fn a_gap_holds_its_simplest_number(x in edges(), y in edges(), closed: [bool; 2], absent: [bool; 2]) {
        prop_assume!(x != y);
        let w = &mut worker();
        let ends = [(&x).min(&y), (&x).max(&y)];
        let [(left, low), (right, high)] = [0, 1].map(|i| {
            let end = w.number(ends[i]).unwrap();
            match (absent[i] && absent[0] != absent[1], closed[i]) {
                (true, _) => (vec![], Unbounded),
                (_, true) => (vec![w.add(end, Value::STAR).unwrap()], Included(ends[i])),
                (_, false) => (vec![end], Excluded(ends[i])),
            }
        });
        prop_assert_eq!(game(w, &left, &right), w.number(&rational::simplest(low, high).unwrap())?);
    }

    #[test]
    fn simplest_is_the_first_met_in_the_number_tree(low in bounds(), high in bounds()) {
        let found = rational::simplest(low.as_ref(), high.as_ref());
        prop_assert_eq!(found, simplest_by_descent((low, high)));
    }

    #[test]
    fn a_switch_between_any_numbers(x in edges(), y in edges()) {
        prop_assume!(x != y);
        let (x, y) = if x > y { (x, y) } else { (y, x) };
        let w = &mut worker();
        let (a, b) = (w.number(&x)?, w.number(&y)?);
        let g = game(w, &[a], &[b]);
        prop_assert_eq!(Player::BOTH.map(|player| w.stop(g, player)), [a, b]);
        prop_assert_eq!(w.add(g, g)?, w.add(a, b)?);
        prop_assert_eq!([w.compare(g, a)?, w.compare(g, b)?], [None; 2]);
        let day = rational::birthday(&x).max(rational::birthday(&y)) + UBig::ONE;
        prop_assert_eq!(w.birthday(g)?, integer(w, day));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn number_translation(g in trees(3), h in trees(2), x in edges()) {
        prop_assume!(!g.is_number());
        let w = &mut worker();
        let (a, b, x) = (value(w, g), value(w, h), w.number(&x)?);
        let [left, right] = [g.left(), g.right()].map(|side| {
            let translate = |option| form(option).plus(x.into()).value(w).unwrap();
            side.into_iter().map(translate).collect::<Vec<_>>()
        });
        let (moved, other) = (game(w, &left, &right), w.add(b, x)?);
        prop_assert_eq!(w.subtract(moved, x)?, a);
        prop_assert_eq!(w.le(moved, other)?, g.at_most(h));
    }
}

#[test]
fn small_numbers_have_the_oracles_forms() {
    let w = &mut worker();
    for (numerator, places) in (-40..=40).flat_map(|n| [0, 1, 4, 16, 17, 18].map(|places| (n, places))) {
        let (x, expected) =
            (w.number(&dyadic(numerator, places)).unwrap(), Tree::dyadic(numerator, places as u32));
        assert_eq!((tree(w, x), value(w, expected)), (expected, x));
        assert_eq!(w.birthday(x).unwrap(), integer(w, expected.depth()));
    }
}

#[test]
fn small_integers_agree_with_the_store() {
    let w = &worker();
    for n in [i64::MIN, -16385, -16384, -1, 0, 16383, 16384, 1 << 32, i64::MAX] {
        let small = (-16384..16384).contains(&n);
        assert_eq!(Value::small_integer(n), small.then(|| integer(w, n)));
        assert_eq!(integer(w, n).as_small_integer(), small.then_some(n));
    }
    assert_eq!(Value::STAR.as_small_integer(), None);
    assert_eq!(w.number(&dyadic(1, 1)).unwrap().as_small_integer(), None);
}

#[test]
fn other_numbers_are_refused() {
    let w = &worker();
    let third = w.number(&RBig::from_parts(1.into(), 3u8.into())).unwrap_err();
    assert!(third.to_string().starts_with("1/3 is not a short game"));
    let huge = w.number(&dyadic(1, rational::MAX_BITS)).unwrap_err();
    assert!(matches!(huge.cause(), Cause::Limit(Limit::Size { .. })));
}

#[test]
fn the_largest_numbers_are_added_and_compared_without_division() {
    let (store, task) = (dayzero_core::Store::default(), dayzero_core::Task::unwatched(Default::default()));
    let worker = &mut dayzero_core::Worker::new(&store, &task);
    let tiny =
        |numerator: u8, places: usize| RBig::from(numerator) / RBig::from(dashu_int::UBig::ONE << places);
    let ends = [tiny(1, 16_000_000), tiny(3, 16_000_001)].map(|x| vec![worker.number(&x).unwrap().into()]);
    let between = dayzero_core::Form::with_options(dayzero_core::ByPlayer(ends)).value(worker).unwrap();
    assert!(worker.as_number(between) == Some(tiny(5, 16_000_002)));
}
