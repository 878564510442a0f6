//! Comparisons of games whose stops tie, which stop signatures settle, and sums that are found from their negatives.

use dayzero_oracle::{Tree, seeded};
use proptest::prelude::*;

use crate::support::*;

/// x + n·↑ + ∗m, a little past the range of the probes.
fn near_numbers() -> impl Strategy<Value = Tree> {
    let ups = prop_oneof![3 => -1i64..=1, 1 => -6i64..=6];
    let star = prop_oneof![3 => 0usize..2, 1 => 0usize..6];
    let number = prop_oneof![3 => Just(0i64), 1 => -1i64..=1];
    (number, ups, star).prop_map(|(x, ups, star)| {
        ((Tree::ups(ups).canonical() + Tree::nimber(star)).canonical() + Tree::dyadic(x, 0)).canonical()
    })
}

fn games() -> impl Strategy<Value = Tree> {
    near_numbers().prop_recursive(2, 8, 2, |option| {
        let side = || prop::collection::vec(option.clone(), 1..3);
        (side(), side()).prop_map(|(left, right)| Tree::new(left, right))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn order_and_canonical_forms(trees in prop::collection::vec(games(), 5)) {
        let w = &mut worker();
        for &g in &trees {
            let a = value(w, g);
            prop_assert_eq!(tree(w, a), g.canonical());
            for &h in &trees {
                let b = value(w, h);
                let minus_b = w.negate(b)?;
                prop_assert_eq!((w.le(a, b)?, w.le(a, minus_b)?), (g.at_most(h), g.at_most(-h)));
            }
        }
    }

    #[test]
    fn a_sum_is_the_same_after_its_mirror_image(g in games(), h in games()) {
        let (w, fresh) = (&mut worker(), &mut worker());
        let [a, b, minus_a, minus_b] = [g, h, -g, -h].map(|g| value(w, g));
        w.add(minus_a, minus_b)?;
        let (x, y) = (value(fresh, g), value(fresh, h));
        let (sum, plain) = (w.add(a, b)?, fresh.add(x, y)?);
        prop_assert_eq!(tree(w, sum), tree(fresh, plain));
        prop_assert!(tree(w, sum).equals(g.canonical() + h.canonical()));
    }
}
