//! The names of moves on heaps, and the moves to a nimber, against the list of all moves.

use std::collections::HashSet;
use std::sync::Arc;

use dashu_int::UBig;
use dayzero_core::{Form, Player, Position, Worker};
use dayzero_heaps::{HeapPosition, HeapRuleset, moore, nim, wythoff};
use dayzero_oracle::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::octal::{codes, octal};
use crate::support::*;

fn big(heaps: &[u64]) -> Vec<UBig> {
    heaps.iter().map(|&heap| heap.into()).collect()
}

fn position(g: &Form) -> &HeapPosition {
    g.as_position().unwrap()
}

fn names(g: &Form, options: &[Arc<dyn Position>]) -> Vec<String> {
    let mut names: Vec<_> =
        options.iter().map(|to| position(g).name_move(Player::Left, &**to).unwrap()).collect();
    names.sort();
    names
}

fn moves_to(w: &mut Worker<'_>, g: &Form, nimber: impl Into<UBig>) -> Vec<Arc<dyn Position>> {
    position(g).moves_to_nimber(w, &nimber.into()).unwrap().unwrap()
}

fn check(g: Form, nimber: u64) {
    with_threads(1, |w| {
        let mut options = position(&g).moves(w, Player::Left).unwrap();
        assert_eq!(HashSet::<String>::from_iter(names(&g, &options)).len(), options.len());
        options.retain(|option| option.equals_nimber(w, &nimber.into()).unwrap());
        assert_eq!(names(&g, &moves_to(w, &g, nimber)), names(&g, &options));
    });
}

/// Every smaller value is reached, by moves that have it, and the heap's own is not.
fn check_huge(w: &mut Worker<'_>, rules: &HeapRuleset, heap: &UBig) {
    let (g, own) = (rules.position(vec![heap.clone()]).unwrap(), rules.nim_value(w, heap).unwrap());
    assert!(moves_to(w, &g, own.clone()).is_empty());
    for value in
        [UBig::ZERO, UBig::ONE, &own / 3u8, &own * 999u16 / 1000u16].iter().filter(|&value| *value < own)
    {
        let options = moves_to(w, &g, value.clone());
        assert!((1..=1000).contains(&options.len()), "{rules}({heap}) to *{value}");
        for option in options {
            assert_eq!(option.equals_nimber(w, value), Ok(true));
            let parts = position(&Form::position(option)).heaps().to_vec();
            let (taken, count) =
                (heap - parts.iter().sum::<UBig>(), parts.iter().filter(|part| !part.is_zero()).count());
            // In the games of this test, the digits from the 20th on repeat every 6.
            let taken: usize =
                if taken < 20u8.into() { taken.try_into().unwrap() } else { 24 + taken % 6usize };
            assert!(
                rules.heaps_left(w, taken + count).unwrap().contains(&vec![1; count]),
                "{rules}: {parts:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn in_nim(heaps in vec(0..9u64, 0..5), nimber in 0..9u64) {
        check(nim(big(&heaps)).unwrap(), nimber);
    }

    #[test]
    fn in_wythoff(a in 0..40u64, b in 0..40u64) {
        check(wythoff(a.into(), b.into()).unwrap(), 0);
        check(wythoff(UBig::ZERO, b.into()).unwrap(), a);
    }

    #[test]
    fn in_a_code(code in codes(16, 0..2), heaps in vec(0..12u64, 0..4), nimber in 0..5u64) {
        check(code.rules().position(big(&heaps)).unwrap(), nimber);
    }

    #[test]
    fn in_huge_heaps_of_moore(heaps in vec(1 << 30..u64::MAX, 1..9), k in 2..6u64) {
        let g = moore(big(&heaps), k).unwrap();
        with_threads(1, |w| {
            let nimber = UBig::from(if heaps.len() as u64 <= k { heaps[0] / 2 } else { 0 });
            let [option] = moves_to(w, &g, nimber.clone()).try_into().ok().unwrap();
            assert_eq!(option.equals_nimber(w, &nimber), Ok(true));
            let (option, heaps) = (Form::position(option), big(&heaps));
            let changed: Vec<_> = position(&option).heaps().iter().zip(&heaps).filter(|(new, old)| new != old).collect();
            assert!((1..=k as usize).contains(&changed.len()) && changed.iter().all(|(new, old)| new < old));
            if nimber.is_zero() && position(&option).heaps().iter().any(|heap| heap > &(UBig::ONE << 30)) {
                assert!(moves_to(w, &option, 0u8).is_empty());
            }
        });
    }
}

#[test]
fn in_huge_heaps_with_a_period() {
    let codes = ["0.77", "0.07", "0.B", "0.8", "0.3F", "4.[3]", "0.[3]", "0.1[03]", "0.[7]"];
    for rules in codes.map(octal).into_iter().chain([HeapRuleset::all_but(vec![2, 3, 5, 7]).unwrap()]) {
        with_threads(1, |w| {
            (0..7u8).for_each(|more| check_huge(w, &rules, &(UBig::from(10u8).pow(30) + more)))
        });
    }
}

#[test]
fn moves_have_short_names() {
    with_threads(1, |w| {
        let mut winning = |g: Form| names(&g, &moves_to(w, &g, 0u8));
        assert_eq!(winning(nim(big(&[3, 4, 5])).unwrap()), ["3->1"]);
        assert_eq!(winning(nim(big(&[2, 3, 3])).unwrap()), ["2->0", "3@2->1", "3@3->1"]);
        assert_eq!(winning(wythoff(4u8.into(), 6u8.into()).unwrap()), ["4->3,6->5"]);
        assert_eq!(winning(HeapRuleset::kayles().position(big(&[5])).unwrap()), ["5->2+2"]);
    });
}
