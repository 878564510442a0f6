//! Heap games against the mex rule on moves written out here from the definitions.

use std::collections::{BTreeSet, HashMap};

use dashu_int::UBig;
use dayzero_core::{Cause, Form, Limit, Outcome, Player, Result, Worker};
use dayzero_heaps::{HeapPosition, HeapRuleset, moore, nim, wythoff};
use dayzero_oracle::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

/// Whether a move may take these numbers, not all 0, from the heaps.
type IsLegal<'a> = &'a dyn Fn(&[u64]) -> bool;

fn touched(taken: &[u64]) -> u64 {
    taken.iter().filter(|&&n| n > 0).count() as u64
}

fn moves(heaps: &[u64], is_legal: IsLegal<'_>) -> Vec<Vec<u64>> {
    let bites = heaps.iter().fold(vec![vec![]], |starts: Vec<Vec<u64>>, &heap| {
        starts.iter().flat_map(|start| (0..=heap).map(move |n| [&start[..], &[n]].concat())).collect()
    });
    let legal = bites.into_iter().filter(|taken| touched(taken) > 0 && is_legal(taken));
    legal.map(|taken| heaps.iter().zip(taken).map(|(heap, n)| heap - n).collect()).collect()
}

fn mex(values: BTreeSet<u64>) -> u64 {
    (0..).find(|n| !values.contains(n)).unwrap()
}

fn slow_value(heaps: &[u64], is_legal: IsLegal<'_>, known: &mut HashMap<Vec<u64>, u64>) -> u64 {
    if let Some(&value) = known.get(heaps) {
        return value;
    }
    let value = mex(moves(heaps, is_legal).iter().map(|next| slow_value(next, is_legal, known)).collect());
    *known.entry(heaps.to_vec()).or_insert(value)
}

fn big(heaps: &[u64]) -> Vec<UBig> {
    heaps.iter().map(|&heap| heap.into()).collect()
}

fn nim_value(w: &mut Worker<'_>, g: &Form) -> u64 {
    g.value(w).map(|g| w.as_nimber(g)).unwrap().unwrap().try_into().unwrap()
}

/// Checks the moves, the outcome and both routes to the value.
fn check(g: Form, heaps: &[u64], is_legal: IsLegal<'_>) {
    let expected = slow_value(heaps, is_legal, &mut HashMap::new());
    let mut legal: Vec<_> = moves(heaps, is_legal).iter().map(|next| big(next)).collect();
    legal.sort();
    with_threads(1, |w| {
        for player in Player::BOTH {
            let heaps_of = |g: &Form| g.as_position::<HeapPosition>().unwrap().heaps().to_vec();
            let mut options: Vec<_> = g.options(w, player).unwrap().iter().map(heaps_of).collect();
            options.sort();
            assert_eq!(options, legal);
        }
        assert_eq!(g.outcome(w), Ok(if expected == 0 { Outcome::Previous } else { Outcome::Next }));
        assert_eq!(nim_value(w, &g), expected);
        assert_eq!(g.value_by_search(w), g.value(w));
    });
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn nim_follows_its_definition(heaps in vec(0..6u64, 0..4)) {
        check(nim(big(&heaps)).unwrap(), &heaps, &|taken| touched(taken) == 1);
    }

    #[test]
    fn wythoff_follows_its_definition(a in 0..12u64, b in 0..12u64) {
        check(wythoff(a.into(), b.into()).unwrap(), &[a, b], &|taken| touched(taken) == 1 || taken[0] == taken[1]);
    }

    #[test]
    fn moore_follows_its_definition(heaps in vec(0..4u64, 0..6), k in 1..5u64) {
        check(moore(big(&heaps), k).unwrap(), &heaps, &|taken| touched(taken) <= k);
    }

    #[test]
    fn subtraction_follows_its_definition(heaps in vec(0..12u64, 0..3), amounts in vec(1..9u64, 0..4)) {
        let g = HeapRuleset::subtraction(amounts.clone()).unwrap().position(big(&heaps)).unwrap();
        check(g, &heaps, &|taken| touched(taken) == 1 && amounts.contains(&taken.iter().sum()));
    }

    /// The largest heap goes first, so that all but the earliest values come from the period.
    #[test]
    fn a_proved_period_holds(amounts in vec(1..90u64, 0..5)) {
        let mut values = Vec::new();
        for heap in 0..6000u64 {
            let options = amounts.iter().filter_map(|&amount| heap.checked_sub(amount));
            values.push(mex(options.map(|next| values[next as usize]).collect()));
        }
        let rules = HeapRuleset::subtraction(amounts).unwrap();
        with_threads(1, |w| {
            for (heap, &value) in values.iter().enumerate().rev().step_by(7) {
                assert_eq!(nim_value(w, &rules.position(vec![heap.into()]).unwrap()), value);
            }
        });
    }
}

/// Far enough for the sets of values to fill several words.
#[test]
fn the_table_of_wythoff_values() {
    const SIZE: usize = 150;
    let mut values = vec![[0; SIZE]; SIZE];
    with_threads(1, |w| {
        for (a, b) in (0..SIZE).flat_map(|a| (0..SIZE).map(move |b| (a, b))) {
            let options = (0..a).map(|i| (i, b)).chain((0..b).map(|j| (a, j)));
            let options = options.chain((1..=a.min(b)).map(|n| (a - n, b - n)));
            values[a][b] = mex(options.map(|(i, j)| values[i][j]).collect());
            assert_eq!(nim_value(w, &wythoff(a.into(), b.into()).unwrap()), values[a][b]);
        }
    });
}

fn is_too_large<T>(result: Result<T>) -> bool {
    result.is_err_and(|error| matches!(error.cause(), Cause::Limit(Limit::Size { .. })))
}

/// Two successive Fibonacci numbers are within a hair of the golden ratio, on alternate sides: (1, 2),
/// (3, 5) and (8, 13) are cold, and (2, 3) and (5, 8) are not.
#[test]
fn wythoff_is_exact_on_fibonacci_numbers() {
    let (mut a, mut b) = (UBig::ONE, UBig::from(2u8));
    with_threads(1, |w| {
        for outcome in [Outcome::Previous, Outcome::Next].repeat(200) {
            assert_eq!(wythoff(b.clone(), a.clone()).unwrap().outcome(w), Ok(outcome));
            (a, b) = (b.clone(), &a + &b);
        }
    });
}

#[test]
fn huge_heaps_have_outcomes_but_no_list_of_moves() {
    let n = UBig::from(10u8).pow(30);
    let hot = [wythoff(n.clone(), n.clone()), moore(vec![n.clone(); 4], 2)].map(Result::unwrap);
    let cold = [nim(vec![n.clone(), &n + 1u8, UBig::ONE]), moore(vec![n.clone(); 3], 2)].map(Result::unwrap);
    with_threads(1, |w| {
        for g in &hot {
            assert_eq!(g.outcome(w), Ok(Outcome::Next));
            assert!(is_too_large(g.value(w)) && is_too_large(g.options(w, Player::Left)));
        }
        for g in &cold {
            assert_eq!(nim_value(w, g), 0);
            assert!(is_too_large(g.value_by_search(w)));
        }
        assert!(is_too_large(moore(vec![UBig::ONE; 1000], 500).unwrap().options(w, Player::Left)));
        let g = HeapRuleset::subtraction(vec![1, 2, 3]).unwrap().position(vec![&n + 7u8]).unwrap();
        assert_eq!((nim_value(w, &g), g.options(w, Player::Left).unwrap().len()), (3, 3));
    });
}

#[test]
fn bad_rules_and_sizes_are_refused() {
    assert!(matches!(moore(big(&[1]), 0).err().unwrap().cause(), Cause::Domain(_)));
    assert!(matches!(HeapRuleset::subtraction(vec![2, 0]).err().unwrap().cause(), Cause::Domain(_)));
    assert!(is_too_large(HeapRuleset::subtraction(vec![u64::MAX])));
    assert!(is_too_large(moore(big(&[1]), u64::MAX)));
    assert!(is_too_large(nim(vec![UBig::ONE << 70_000])));
    assert!(is_too_large(nim(vec![UBig::ONE; 200_000])));
}
