//! Estimates of the next day against the truth where it is known, and against a second method on day 4.
//!
//! The ignored tests take minutes: `cargo test --release -p dayzero-estimate -- --ignored --nocapture`.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use dayzero_core::{ByPlayer, Cause, Limits, Outcome, Player, Task, Value, Worker};
use dayzero_estimate::{Estimate, Interval};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

fn worker(threads: usize) -> Worker<'static> {
    let task = Task::unwatched(Limits { threads, ..Limits::default() });
    Worker::new(Box::leak(Box::default()), Box::leak(Box::new(task)))
}

fn ratio(numerator: usize, denominator: usize) -> RBig {
    RBig::from_parts(numerator.into(), denominator.into())
}

fn covers(interval: &Interval, truth: &RBig) -> bool {
    interval.low <= *truth && *truth <= interval.high
}

/// Left's chance in the canonical form of `g`, from the definition.
fn chance(w: &Worker<'_>, g: Value) -> f64 {
    let [left, right] =
        Player::BOTH.map(|player| w.options(g, player).unwrap().into_iter().map(|h| chance(w, h)));
    (left.fold(0.0, f64::max) + right.fold(1.0, f64::min)) / 2.0
}

/// How many of `values` have each chance and each outcome, by name.
fn census(w: &mut Worker<'_>, values: &[Value]) -> BTreeMap<String, usize> {
    let mut census = BTreeMap::new();
    for &g in values {
        for name in [RBig::try_from(chance(w, g)).unwrap().to_string(), w.outcome(g).unwrap().to_string()] {
            *census.entry(name).or_default() += 1;
        }
    }
    census
}

fn shares(estimate: &Estimate) -> BTreeMap<String, &Interval> {
    let chances = estimate.chances.iter().map(|(chance, share)| (chance.to_string(), share));
    chances.chain(estimate.outcomes.iter().map(|(outcome, share)| (outcome.to_string(), share))).collect()
}

/// For each figure of day `n + 1`, the number of seeds whose interval covers it.
fn coverage(n: u64, seeds: u64, effort: &RBig) -> BTreeMap<String, u64> {
    let w = &mut worker(1);
    let values = w.day(n + 1).unwrap();
    let census = census(w, &values);
    let mut covered = BTreeMap::new();
    for seed in 0..seeds {
        let estimate = dayzero_estimate::next_day_estimate(w, n, seed, effort).unwrap();
        let mut score = |name: &str, interval: Option<&Interval>, truth| {
            *covered.entry(name.into()).or_default() +=
                u64::from(interval.is_some_and(|i| covers(i, &truth)));
        };
        score("count", Some(&estimate.count), values.len().into());
        score("middle", Some(&estimate.middle_share), ratio(census["1/2"], values.len()));
        score("mirror", Some(&estimate.checks.mirror), ratio(1, 2));
        score("routes", Some(&estimate.checks.routes), RBig::ONE);
        let shares = shares(&estimate);
        assert!(shares.keys().all(|name| census.contains_key(name)));
        for (name, &count) in &census {
            score(name, shares.get(name).copied(), ratio(count, values.len()));
        }
    }
    covered
}

#[test]
fn intervals_cover_day_three_as_often_as_they_claim() {
    let covered = coverage(2, 100, &ratio(1, 32));
    let figures = ["count", "middle", "mirror", "routes", "7/16", "3/8", "N", "L"].map(|name| covered[name]);
    assert!(figures.iter().all(|&times| times >= 88), "{covered:?}");
    // Intervals that are too wide would be wrong as well.
    assert!(figures.iter().sum::<u64>() <= 785, "{covered:?}");
}

#[test]
fn the_first_days() {
    for n in [0, 1] {
        let covered = coverage(n, 20, &ratio(1, 16));
        assert!(covered.values().all(|&times| times >= 16), "{covered:?}");
    }
}

#[test]
fn results_depend_on_the_seed_alone() {
    let estimate = |threads, seed| {
        dayzero_estimate::next_day_estimate(&mut worker(threads), 2, seed, &ratio(1, 16)).unwrap()
    };
    assert_eq!(estimate(1, 7), estimate(3, 7));
    assert_ne!(estimate(1, 7), estimate(1, 8));
}

#[test]
fn a_glimpse_of_day_four() {
    let estimate = dayzero_estimate::next_day_estimate(&mut worker(2), 3, 1, &ratio(1, 64)).unwrap();
    // The level method gives about 6e40.
    assert!((3e40..12e40).contains(&estimate.count.middle.to_f64().value()), "{estimate:?}");
    assert!(estimate.middle_share.high < ratio(1, 10_000));
}

#[test]
fn random_values_of_day_four() {
    let w = &mut worker(2);
    let values = dayzero_estimate::random_values(w, 4, 400, 1).unwrap();
    assert!(values.iter().all(|&g| w.birthday(g).unwrap().as_small_integer() == Some(4)));
    assert!((1..400).all(|i| !values[..i].contains(&values[i])));
    assert!((160..240).contains(&values.iter().filter(|&&g| chance(w, g) > 0.5).count()));
    assert!(values.iter().filter(|&&g| w.outcome(g).unwrap() == Outcome::Next).count() > 390);
    let mut alone = Worker::new(w.store(), w.task()).alone();
    assert_eq!(dayzero_estimate::random_values(&mut alone, 4, 5, 1).unwrap(), values[..5]);
}

#[test]
fn random_values_of_listed_days_are_uniform() {
    let w = &mut worker(1);
    assert_eq!(dayzero_estimate::random_values(w, 0, 2, 1).unwrap(), [Value::ZERO; 2]);
    let values = dayzero_estimate::random_values(w, 2, 22_000, 1).unwrap();
    for g in w.day(2).unwrap() {
        assert!((880..1120).contains(&values.iter().filter(|&&h| h == g).count()));
    }
}

#[test]
fn refusals_and_interruption() {
    let w = &mut worker(2);
    assert!(
        dayzero_estimate::next_day_estimate(w, 4, 1, &RBig::ONE)
            .unwrap_err()
            .to_string()
            .contains("list of the day before")
    );
    assert!(
        dayzero_estimate::next_day_estimate(w, 2, 1, &RBig::ZERO)
            .unwrap_err()
            .to_string()
            .contains("positive")
    );
    assert!(
        dayzero_estimate::next_day_estimate(w, 2, 1, &ratio(10_001, 1))
            .unwrap_err()
            .to_string()
            .contains("limit")
    );
    assert!(
        dayzero_estimate::random_values(w, 5, 1, 1)
            .unwrap_err()
            .to_string()
            .contains("list of the day before")
    );
    assert!(dayzero_estimate::random_values(w, 4, u64::MAX, 1).unwrap_err().to_string().contains("limit"));
    let task = w.task();
    let stopper = std::thread::spawn(move || {
        while task.progress().items.is_none() {
            std::thread::yield_now();
        }
        task.stop(Cause::Interrupted.into());
    });
    assert_eq!(
        *dayzero_estimate::next_day_estimate(w, 2, 1, &ratio(10_000, 1)).unwrap_err().cause(),
        Cause::Interrupted
    );
    stopper.join().unwrap();
    assert_eq!(task.progress().items, None);
}

/// The second method, which shares nothing with the first. It walks on the down-sets of the
/// join-irreducibles, as the engine orders them, adding and removing one element.
struct Levels {
    /// Lower and upper covers.
    covers: [Vec<Vec<usize>>; 2],
    /// For an element outside, its lower covers outside; for one inside, its upper covers inside.
    obstacles: Vec<usize>,
    /// The elements that can be added, and those that can be removed.
    movable: [Vec<usize>; 2],
    places: Vec<usize>,
    random: Xoshiro256PlusPlus,
}

const ADD: usize = 0;
const REMOVE: usize = 1;

impl Levels {
    fn new(w: &mut Worker<'_>, n: u64, seed: u64) -> Levels {
        let (mut values, least) = (w.day(n).unwrap(), [Value::small_integer(-(n as i64)).unwrap()]);
        for g in values.clone() {
            values.push(w.game(ByPlayer([&[g], &least])).unwrap());
        }
        let all = 0..values.len();
        let less: Vec<Vec<bool>> =
            values.iter().map(|&g| values.iter().map(|&h| g != h && w.le(g, h).unwrap()).collect()).collect();
        let above = |i: usize| -> Vec<usize> { all.clone().filter(|&j| less[i][j]).collect() };
        let upper: Vec<Vec<usize>> = (all.clone().map(above))
            .map(|above| above.iter().copied().filter(|&j| !above.iter().any(|&k| less[k][j])).collect())
            .collect();
        let lower: Vec<Vec<usize>> =
            all.clone().map(|j| all.clone().filter(|&i| upper[i].contains(&j)).collect()).collect();
        let mut levels = Levels {
            obstacles: lower.iter().map(Vec::len).collect(),
            covers: [lower, upper],
            movable: [Vec::new(), Vec::new()],
            places: vec![0; values.len()],
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        };
        for element in all {
            if levels.obstacles[element] == 0 {
                levels.list(ADD, element);
            }
        }
        levels
    }

    fn list(&mut self, kind: usize, element: usize) {
        self.places[element] = self.movable[kind].len();
        self.movable[kind].push(element);
    }

    fn unlist(&mut self, kind: usize, element: usize) {
        let place = self.places[element];
        self.places[*self.movable[kind].last().unwrap()] = place;
        self.movable[kind].swap_remove(place);
    }

    /// Makes a random move of that kind, and gives the number that there were to choose from.
    fn step(&mut self, kind: usize) -> f64 {
        let (back, choices) = (1 - kind, self.movable[kind].len());
        let element =
            self.movable[kind][((u128::from(self.random.next_u64()) * choices as u128) >> 64) as usize];
        self.unlist(kind, element);
        self.list(back, element);
        for i in 0..self.covers[kind][element].len() {
            let blocked = self.covers[kind][element][i];
            self.obstacles[blocked] += 1;
            if self.obstacles[blocked] == 1 {
                self.unlist(back, blocked);
            }
        }
        for i in 0..self.covers[back][element].len() {
            let freed = self.covers[back][element][i];
            self.obstacles[freed] -= 1;
            if self.obstacles[freed] == 0 {
                self.list(kind, freed);
            }
        }
        choices as f64
    }

    /// The number of down-sets of each size. A walk between two levels meets each down-set in proportion to
    /// its choices, so the sums of their reciprocals are as the sizes of the levels.
    fn profile(mut self, steps: usize) -> Vec<f64> {
        let mut profile = vec![1.0];
        for k in 0..self.places.len() {
            let (mut lower, mut upper) = (0.0, 0.0);
            for _ in 0..steps {
                lower += 1.0 / self.step(ADD);
                upper += 1.0 / self.step(REMOVE);
            }
            profile.push(profile[k] * upper / lower);
            self.step(ADD);
        }
        profile
    }
}

#[test]
fn the_level_method_finds_day_three() {
    let profile = Levels::new(&mut worker(1), 2, 1).profile(50_000);
    assert!((profile.iter().sum::<f64>() / 1474.0 - 1.0).abs() < 0.03 && (profile[44] - 1.0).abs() < 0.05);
}

#[test]
#[ignore = "takes minutes"]
fn the_level_method_agrees_on_day_four() {
    let profile = Levels::new(&mut worker(1), 3, 1).profile(400_000);
    let (lower, upper) = profile.split_at(profile.len() / 2);
    let (lower, upper, end) = (lower.iter().sum::<f64>(), upper.iter().sum::<f64>(), profile[2948]);
    let peak =
        |levels: std::ops::Range<usize>| levels.max_by(|&i, &j| profile[i].total_cmp(&profile[j])).unwrap();
    let peaks = [peak(0..1474), peak(1474..2948)];
    println!("halves {lower:.3e} and {:.3e}, end {end:.3}, peaks at {peaks:?}", upper / end);
    println!("peak {:.2e}, middle level {:.2e}", profile[peaks[0]], profile[1474]);
    // Each half is measured from its own end, where the count is 1.
    assert!([lower, upper / end].iter().all(|half| (2.4e40..3.8e40).contains(half)));
    assert!((peaks[0] + peaks[1]).abs_diff(2948) < 20);
}

#[test]
#[ignore = "takes minutes"]
fn every_interval_is_calibrated_at_the_default_effort() {
    let covered = coverage(2, 200, &RBig::ONE);
    println!("{covered:?}");
    // 190 is expected, with a deviation of 3.
    assert!(covered.values().all(|&times| times >= 178));
    assert!((187..=193).contains(&(covered.values().sum::<u64>() / covered.len() as u64)));
}

#[test]
#[ignore = "takes minutes"]
fn random_values_agree_with_the_estimate_of_day_four() {
    let w = &mut worker(1);
    let (estimate, values) = (
        dayzero_estimate::next_day_estimate(w, 3, 2, &RBig::ONE).unwrap(),
        dayzero_estimate::random_values(w, 4, 50_000, 1).unwrap(),
    );
    let (census, size) = (census(w, &values), values.len() as f64);
    println!("count {:?}", [&estimate.count.low, &estimate.count.high].map(|x| x.to_f64().value()));
    for (name, interval) in shares(&estimate) {
        let [low, high] = [&interval.low, &interval.high].map(|x| x.to_f64().value());
        let drawn = census.get(&name).copied().unwrap_or(0) as f64 / size;
        println!("{name}: {drawn} drawn, {low:e} to {high:e} estimated");
        let noise = 3.0 * (high * (1.0 - low) / size).sqrt() + 1.0 / size;
        assert!(low - noise <= drawn && drawn <= high + noise, "{name}");
    }
}
