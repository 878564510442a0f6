//! Estimates of a day too large to list. Nothing here is exact, and every result says how far off it may be.
//!
//! A value G born by day n + 1 is known by the values of day n below it and those above it, and any
//! down-set that lies wholly under an up-set arises so. Sort the values by the join x of the down-set. Within
//! one such *stratum* the two sets are independent: a down-set of the ideal of x, and (negated) one of the
//! ideal of -x. A chain that walks over all of day 4 never crosses between its positive and negative
//! halves; this way none has to.
//!
//! A survey weighs every stratum roughly. Each run then draws strata by those weights, counts their down-sets
//! afresh and divides by the odds of the draw. So the runs are independent and unbiased, and a poor
//! survey only widens the interval.
//!
//! **Internal.** Only the `dayzero` crate's API is stable.

mod day;
mod lanes;
mod population;
mod poset;
mod random;
mod statistics;
mod strata;
#[cfg(test)]
mod tests;

pub use random::random_values;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::{array, panic, thread};

use dashu_int::UBig;
use dashu_ratio::RBig;
use rand_xoshiro::rand_core::SeedableRng;

use self::day::Day;
use self::lanes::Random;
pub use self::statistics::Interval;
use self::statistics::{RUNS, rounded};
use self::strata::{Tally, run, survey};
use dayzero_core::decimal::Rounding;
use dayzero_core::{Error, Outcome, Result, Worker};

/// The last day that can be listed, and so the last whose next day can be sampled.
const LAST_DAY: u64 = 3;

/// The strata that a run draws at effort 1.
const DRAWS: u64 = 64;

const MAX_EFFORT: u64 = 10_000;

/// What sampling says about the values born by a day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// How many there are.
    pub count: Interval,
    /// Each chance, ascending, with the share of the canonical forms that have it. One that most runs never
    /// met is left out, since nothing reliable can be said of it.
    pub chances: Vec<(RBig, Interval)>,
    /// The share whose chance is 1/2.
    pub middle_share: Interval,
    /// The share of each outcome.
    pub outcomes: [(Outcome, Interval); 4],
    /// The method's tests of itself.
    pub checks: Checks,
}

/// Signs that an [`Estimate`] can be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checks {
    /// The share on Left's side of chance 1/2, before the shares are made symmetric. It is truly 1/2,
    /// though the strata do not have this symmetry.
    pub mirror: Interval,
    /// The count by the upward route over that by the downward one, which is truly 1.
    pub routes: Interval,
    /// The largest share of the count that came from one run. Far above 1/40, it warns of a heavy tail.
    pub heaviest_run: RBig,
}

/// Estimates day `n + 1`, in time proportional to `effort`. The result depends on the arguments alone.
pub fn next_day_estimate(worker: &mut Worker<'_>, n: u64, seed: u64, effort: &RBig) -> Result<Estimate> {
    if n > LAST_DAY {
        return Err(Error::domain(
            "no day after day 4 can be estimated: the method needs a list of the day before, and day 3 is \
                 the last that can be listed",
        ));
    }
    if *effort <= RBig::ZERO {
        return Err(Error::domain("the effort must be positive"));
    }
    if *effort > RBig::from(MAX_EFFORT) {
        return Err(Error::too_large("the effort", MAX_EFFORT, "times the default"));
    }
    let draws = usize::try_from((effort * UBig::from(DRAWS)).ceil()).expect("the effort is bounded");

    let (day, task) = (Day::new(worker, n)?, worker.task());
    let mut random = Random::seed_from_u64(seed);
    let odds = survey(&day, task, &mut random)?;
    let done = AtomicU64::new(0);
    let report = || task.report_items(done.fetch_add(1, Relaxed) + 1, (RUNS * draws) as u64);
    let runs = independently(worker, RUNS, random, |random| run(&day, &odds, draws, task, random, report));
    task.report_items(0, 0);
    Ok(summary(&runs?, day.denominator))
}

/// Does `job` that many `times` on the worker's threads, each time with a stream of coins of its own.
fn independently<T: Send>(
    worker: &mut Worker<'_>,
    times: usize,
    mut random: Random,
    job: impl Fn(&mut Random) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let jump = |_| {
        random.jump();
        random.clone()
    };
    let streams: Vec<Random> = (0..times).map(jump).collect();
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<(usize, T)>> {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&i| i < times);
        places.map(|i| Ok((i, job(&mut streams[i].clone())?))).collect()
    };
    let mut results = worker.with_threads(|_, threads| {
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..threads.min(times)).filter_map(spawn).collect();
            let mut results = work()?;
            for other in others {
                results.extend(other.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?);
            }
            Ok::<_, Error>(results)
        })
    })?;
    results.sort_by_key(|&(i, _)| i);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

fn summary(runs: &[[Tally; 2]], denominator: usize) -> Estimate {
    let mean = |i: usize, part: &dyn Fn(&Tally) -> f64| (part(&runs[i][0]) + part(&runs[i][1])) / 2.0;
    let ratio = |above: &dyn Fn(&Tally) -> f64, below: &dyn Fn(&Tally) -> f64| {
        Interval::of_ratio(array::from_fn(|i| (mean(i, above), mean(i, below))))
    };
    let share = |part: &dyn Fn(&Tally) -> f64| {
        let interval = ratio(part, &|tally| tally.count);
        Interval { high: interval.high.min(RBig::ONE), ..interval }
    };
    let at = |k: usize| share(&|tally| tally.with_chance(k));
    let is_met =
        |&k: &usize| (0..RUNS).filter(|&i| mean(i, &|tally| tally.with_chance(k)) > 0.0).count() > RUNS / 2;
    let chance = |k: usize| RBig::from_parts(k.into(), denominator.into());
    let won = |tally: &Tally| tally.decided / 2.0;
    let counts: [f64; RUNS] = array::from_fn(|i| mean(i, &|tally| tally.count));
    let heaviest = counts.into_iter().fold(0.0, f64::max) / counts.iter().sum::<f64>();
    Estimate {
        count: ratio(&|tally| tally.count, &|_| 1.0),
        chances: (0..=denominator).filter(is_met).map(|k| (chance(k), at(k))).collect(),
        middle_share: at(denominator / 2),
        outcomes: [
            (Outcome::Left, share(&won)),
            (Outcome::Next, share(&|tally| tally.count - tally.decided - 1.0)),
            // 0 is the only one, and needs no sampling.
            (Outcome::Previous, share(&|_| 1.0)),
            (Outcome::Right, share(&won)),
        ],
        checks: Checks {
            mirror: share(&Tally::upper_half),
            routes: Interval::of_ratio(array::from_fn(|i| (runs[i][0].count, runs[i][1].count))),
            heaviest_run: rounded(heaviest, Rounding::Nearest),
        },
    }
}
