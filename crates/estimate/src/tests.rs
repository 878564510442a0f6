//! The parts of the estimator against exact counts and against the engine.

use std::collections::{BTreeSet, HashMap};

use rand_xoshiro::rand_core::SeedableRng;

use super::day::Day;
use super::lanes::{LANES, Lanes, Random};
use super::population::{Population, Route};
use super::poset::Poset;
use super::random::{SWEEPS, cuts, join_irreducibles};
use dayzero_core::{ByPlayer, Limits, Player, Task, Value, Worker};

fn worker() -> Worker<'static> {
    Worker::new(Box::leak(Box::default()), Box::leak(Box::new(Task::unwatched(Limits::default()))))
}

/// The first value whose ideal has `size` elements.
fn with_ideal_of(day: &Day, size: usize) -> usize {
    (0..day.values.len()).find(|&x| day.order.ideal(x).len() == size).unwrap()
}

/// The number of down-sets within `ideal`: decide on the elements in turn, remembering which are ruled out.
fn exact_count(poset: &Poset, ideal: &[usize]) -> u64 {
    let mut ways = HashMap::from([([0u128; 2], 1)]);
    for (i, &g) in ideal.iter().enumerate() {
        let mut above = [0; 2];
        (i + 1..ideal.len())
            .filter(|&j| poset.le(g, ideal[j]))
            .for_each(|j| above[j / 128] |= 1 << (j % 128));
        for (mut ruled_out, count) in std::mem::take(&mut ways) {
            if ruled_out[i / 128] >> (i % 128) & 1 == 0 {
                *ways.entry(ruled_out).or_default() += count;
            }
            ruled_out[i / 128] &= !(1 << (i % 128));
            *ways.entry([ruled_out[0] | above[0], ruled_out[1] | above[1]]).or_default() += count;
        }
    }
    ways.values().sum()
}

#[test]
fn the_join_irreducibles_are_ordered_as_their_values() {
    let w = &mut worker();
    for (n, covers) in [(1, None), (2, None), (3, Some(9368))] {
        let day = Day::new(w, n).unwrap();
        let poset = join_irreducibles(&day, w.task()).unwrap();
        let least = [Value::small_integer(-(n as i64)).unwrap()];
        let mut values: Vec<Value> =
            day.values.iter().map(|&g| w.game(ByPlayer([&[g], &least])).unwrap()).collect();
        values.extend(&day.values);
        for i in (0..values.len()).step_by(if n == 3 { 13 } else { 1 }) {
            for j in 0..values.len() {
                assert_eq!(poset.le(i, j), w.le(values[i], values[j]).unwrap());
            }
        }
        match covers {
            Some(covers) => assert_eq!(poset.lower_covers.concat().len(), covers),
            None => {
                let all: Vec<usize> = (0..poset.len()).collect();
                assert_eq!(exact_count(&poset, &all), w.day(n + 1).unwrap().len() as u64);
            }
        }
    }
}

#[test]
fn both_routes_find_the_exact_counts_of_ideals_of_day_three() {
    let (w, random) = (&mut worker(), &mut Random::seed_from_u64(1));
    let day = Day::new(w, 3).unwrap();
    // The last two are the smaller factors of the two heaviest pairs of strata.
    for size in [23, 78, 139, 163] {
        let ideal = day.order.ideal(with_ideal_of(&day, size));
        let exact = exact_count(&day.order, &ideal) as f64;
        for route in [Route::Upwards, Route::Downwards] {
            let count =
                |_| Population::within(&day.order, ideal.clone(), route, w.task(), random).unwrap().count();
            let errors: Vec<f64> = (0..400).map(count).map(|count| count / exact - 1.0).collect();
            let mean = errors.iter().sum::<f64>() / errors.len() as f64;
            let noise = errors.iter().map(|error| error * error).sum::<f64>().sqrt() / errors.len() as f64;
            assert!(noise < 0.02 && mean.abs() < 3.5 * noise, "{size} elements {route:?}: {mean} ± {noise}");
        }
    }
}

/// Left's chance in the canonical form of `g`, from the definition.
fn chance(w: &Worker<'_>, g: Value) -> f64 {
    let [left, right] =
        Player::BOTH.map(|player| w.options(g, player).unwrap().into_iter().map(|h| chance(w, h)));
    (left.fold(0.0, f64::max) + right.fold(1.0, f64::min)) / 2.0
}

#[test]
fn what_is_read_off_the_cuts_is_true_of_the_canonical_form() {
    let (w, random) = (&mut worker(), &mut Random::seed_from_u64(2));
    for n in 0..=3 {
        let day = Day::new(w, n).unwrap();
        let all = 0..day.values.len();
        let (strata, lanes): (Vec<usize>, _) = match n {
            3 => (
                all.clone()
                    .step_by(150)
                    .chain([163, 454, 995].map(|size| with_ideal_of(&day, size)))
                    .collect(),
                12,
            ),
            _ => (all.clone().collect(), LANES),
        };
        for x in strata {
            let mut within =
                |x| Population::within(&day.order, day.order.ideal(x), Route::Upwards, w.task(), random);
            let (left, right) = (within(x).unwrap(), within(day.negatives[x]).unwrap());
            let cuts = ByPlayer([&left.sets[..], &right.sets[..]]);
            let (chances, options) = (day.chances(cuts), ByPlayer::new(|player| day.options(cuts, player)));
            for (lane, &numerator) in chances.iter().enumerate().take(lanes) {
                let below = |g: usize| left.sets[g].has(lane);
                let above = |g: usize| right.sets[day.negatives[g]].has(lane);
                let those = |test: &dyn Fn(usize) -> bool| -> Vec<Value> {
                    all.clone().filter(|&g| test(g)).map(|g| day.values[g]).collect()
                };
                // The form with every gift horse, which is as far from canonical as can be.
                let value = w.game(ByPlayer([&those(&|g| !above(g)), &those(&|g| !below(g))])).unwrap();
                // This covers the outcome too, which is the comparison with 0.
                for g in all.clone() {
                    assert_eq!(below(g), w.le(day.values[g], value).unwrap());
                    assert_eq!(above(g), w.le(value, day.values[g]).unwrap());
                }
                for (player, game) in [(Player::Left, value), (Player::Right, w.negate(value).unwrap())] {
                    let (read, canonical) =
                        (those(&|g| options[player][g].has(lane)), w.options(game, Player::Left).unwrap());
                    assert!(read.len() == canonical.len() && read.iter().all(|g| canonical.contains(g)));
                }
                assert_eq!(numerator as f64 / day.denominator as f64, chance(w, value));
                let members: Vec<usize> = all.clone().filter(|&g| below(g)).collect();
                let join = all.clone().find(|&y| members.iter().all(|&g| day.order.le(g, y)));
                assert_eq!(join == Some(x), day.joinands(x).into_iter().all(below));
            }
        }
    }
}

#[test]
fn the_walk_is_uniform_on_day_three() {
    let w = &mut worker();
    let day = Day::new(w, 2).unwrap();
    let mut counts: HashMap<Value, f64> = w.day(3).unwrap().into_iter().map(|g| (g, 0.0)).collect();
    for g in crate::random::walk_next_day(w, &day, 20 * 1474, Random::seed_from_u64(3)).unwrap() {
        *counts.get_mut(&g).unwrap() += 1.0;
    }
    // Chi-squared has mean 1473 and deviation 54.
    let chi_squared: f64 = counts.values().map(|count| (count - 20.0) * (count - 20.0) / 20.0).sum();
    assert!((1310.0..1640.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn the_walk_on_day_four_forgets_where_in_its_half_it_began() {
    let w = &mut worker();
    let day = Day::new(w, 3).unwrap();
    let poset = join_irreducibles(&day, w.task()).unwrap();
    let elements: Vec<usize> = (0..poset.len()).collect();
    let end_from = |start: Option<usize>| {
        let holds = |i| start.is_some_and(|x| poset.le(i, day.values.len() + x));
        let mut sets: Vec<Lanes> =
            elements.iter().map(|&i| if holds(i) { Lanes::ALL } else { Lanes::NONE }).collect();
        let random = &mut Random::seed_from_u64(4);
        (0..SWEEPS / 2).for_each(|_| poset.sweep(&mut sets, &elements, random));
        sets
    };
    // The heat bath is monotone, so every start between these two ends in the same place as well.
    let (low, high) = (end_from(None), end_from(Some(with_ideal_of(&day, 192))));
    let apart: BTreeSet<usize> = low.iter().zip(high).flat_map(|(&a, b)| (b & !a).iter()).collect();
    assert!(apart.is_empty(), "{} lanes differ", apart.len());
}

#[test]
#[ignore = "takes a minute"]
fn a_long_walk_finds_the_middle_share_of_day_four() {
    let (w, random) = (&mut worker(), &mut Random::seed_from_u64(9));
    let day = Day::new(w, 3).unwrap();
    let poset = join_irreducibles(&day, w.task()).unwrap();
    let (elements, mut sets): (Vec<usize>, Vec<Lanes>) = (0..poset.len()).map(|i| (i, Lanes::NONE)).unzip();
    (0..SWEEPS).for_each(|_| poset.sweep(&mut sets, &elements, random));
    let mut hits = 0;
    for _ in 0..40_000 {
        (0..4).for_each(|_| poset.sweep(&mut sets, &elements, random));
        let ByPlayer([left, right]) = cuts(&day, &sets);
        hits += day.chances(ByPlayer([&left, &right])).iter().filter(|&&k| 2 * k == day.denominator).count();
    }
    let share = hits as f64 / (40_000 * LANES) as f64;
    assert!((1e-5..2e-5).contains(&share), "{share}");
}
