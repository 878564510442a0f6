//! Weighing the strata of the next day, and drawing from them.

use super::day::Day;
use super::lanes::{LANES, Random, systematic, with_all};
use super::population::{Population, Route};
use dayzero_core::{ByPlayer, Result, Task};

/// How often the values of a pair of populations are read, and the sweeps in between. Reading costs little
/// beside counting, and finds the rarer chances.
const READINGS: usize = 8;
const SWEEPS_PER_READING: usize = 4;

/// The survey reads no values in a stratum with a smaller share than this.
const SLIGHT: f64 = 1e-9;

/// Estimated numbers of values.
pub struct Tally {
    pub count: f64,
    /// By the numerator of the chance.
    chances: Vec<f64>,
    /// Those that one player wins whoever starts.
    pub decided: f64,
}

impl Tally {
    fn new(day: &Day) -> Tally {
        Tally { count: 0.0, chances: vec![0.0; day.denominator + 1], decided: 0.0 }
    }

    /// Those whose chance has the numerator `k`. Each value that is met speaks for its negative too.
    pub fn with_chance(&self, k: usize) -> f64 {
        (self.chances[k] + self.chances[self.chances.len() - 1 - k]) / 2.0
    }

    /// Those whose chance is above 1/2, and half of those at it, as they were met.
    pub fn upper_half(&self) -> f64 {
        let middle = self.chances.len() / 2;
        self.chances[middle] / 2.0 + self.chances[middle + 1..].iter().sum::<f64>()
    }

    /// Adds stratum `x`, `times` over, from independent populations within the ideals of x and -x.
    fn add(&mut self, day: &Day, x: usize, mut pair: [Population<'_>; 2], times: f64, random: &mut Random) {
        let (joinands, scale) = (day.joinands(x), times * LANES as f64 / READINGS as f64);
        for _ in 0..READINGS {
            pair.iter_mut().for_each(|population| population.stir(SWEEPS_PER_READING, random));
            let [left, right] = &pair;
            let cuts = ByPlayer([&left.sets[..], &right.sets[..]]);
            let chances = day.chances(cuts);
            for lane in with_all(&left.sets, &joinands).iter() {
                let weight = left.weights[lane] * right.weights[lane] * scale;
                self.count += weight;
                self.chances[chances[lane]] += weight;
                if left.sets[day.zero].has(lane) != right.sets[day.zero].has(lane) {
                    self.decided += weight;
                }
            }
        }
    }
}

/// The probability with which to draw each stratum. None is 0.
pub fn survey(day: &Day, task: &Task, random: &mut Random) -> Result<Vec<f64>> {
    let populations = populate_ideals(day, task, random)?;
    let pair = |x: usize| [&populations[x], &populations[day.negatives[x]]];
    let bounds: Vec<f64> =
        (0..populations.len()).map(|x| pair(x).map(Population::count).iter().product()).collect();
    let total: f64 = bounds.iter().sum();
    let mut tallies = Vec::new();
    for (x, &bound) in bounds.iter().enumerate() {
        task.check()?;
        let mut tally = Tally::new(day);
        if bound >= SLIGHT * total {
            tally.add(day, x, pair(x).map(Population::clone), 1.0, random);
        }
        tallies.push(tally);
    }

    let mut odds = vec![0.0; bounds.len()];
    let mut allot = |weights: Vec<f64>, budget: fn(f64) -> f64| {
        let sum: f64 = weights.iter().sum();
        if sum > 0.0 {
            odds.iter_mut()
                .zip(weights)
                .for_each(|(odds, weight)| *odds += budget(sum / total) * weight / sum);
        }
    };
    // The root gives light strata extra weight, in case the survey has underestimated them.
    allot(bounds.iter().map(|bound| bound.sqrt()).collect(), |_| 1.0);
    // A rare kind of value lives in strata of its own. Each kind gets draws by the eighth root of its share,
    // but the middle share, which is always reported, gets them however rare it is.
    let with_chance = |k| tallies.iter().map(|tally| tally.with_chance(k)).collect();
    let by_rarity = |share: f64| share.sqrt().sqrt().sqrt() / 2.0;
    allot(tallies.iter().map(|tally| tally.decided).collect(), by_rarity);
    (0..day.denominator / 2).for_each(|k| allot(with_chance(k), by_rarity));
    allot(with_chance(day.denominator / 2), |_| 0.5);
    let sum: f64 = odds.iter().sum();
    Ok(odds.iter().map(|odds| odds / sum).collect())
}

/// A population within the ideal of each value. Each is grown from the largest ideal inside it.
fn populate_ideals<'d>(day: &'d Day, task: &Task, random: &mut Random) -> Result<Vec<Population<'d>>> {
    let order = &day.order;
    task.reserve(order.len() * order.len() * LANES / 8)?;
    let (mut populations, mut sizes) = (Vec::<Population<'d>>::new(), Vec::new());
    for x in 0..order.len() {
        let (ideal, inside) =
            (order.ideal(x), order.lower_covers[x].iter().copied().max_by_key(|&y| sizes[y]));
        sizes.push(ideal.len());
        let mut population = inside.map_or_else(|| Population::empty(order), |y| populations[y].clone());
        for element in ideal.into_iter().filter(|&g| !inside.is_some_and(|y| order.le(g, y))) {
            task.check()?;
            population.set_free(element, random);
        }
        populations.push(population);
    }
    Ok(populations)
}

/// One unbiased tally of the next day by each route, from the same strata.
pub fn run(
    day: &Day,
    odds: &[f64],
    draws: usize,
    task: &Task,
    random: &mut Random,
    report: impl Fn(),
) -> Result<[Tally; 2]> {
    let mut tallies = [Tally::new(day), Tally::new(day)];
    for x in systematic(odds, draws, random) {
        for (tally, route) in tallies.iter_mut().zip([Route::Upwards, Route::Downwards]) {
            let mut within = |x| Population::within(&day.order, day.order.ideal(x), route, task, random);
            let pair = [within(x)?, within(day.negatives[x])?];
            tally.add(day, x, pair, 1.0 / (odds[x] * draws as f64), random);
        }
        report();
    }
    Ok(tallies)
}
