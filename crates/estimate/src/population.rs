//! Counting down-sets by sequential Monte Carlo.

use super::lanes::{LANES, Lanes, Random, systematic};
use super::poset::Poset;
use dayzero_core::{Result, Task};

/// The order in which the elements of an ideal are set free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// From the empty set, least elements first.
    Upwards,
    /// From the whole ideal, greatest elements first.
    Downwards,
}

/// Sweeps of the heat bath after each element is set free. More lower the variance; none are needed
/// for the mean to be right.
const SWEEPS: usize = 2;

/// Weighted down-sets, one a lane, that stand for all those that differ from the first only in free elements.
///
/// For any property, the total weight of the lanes that have it is an unbiased estimate of the number of
/// those down-sets that have it, however badly the heat bath mixes.
#[derive(Clone)]
pub struct Population<'p> {
    poset: &'p Poset,
    free: Vec<usize>,
    /// For each element, the lanes whose down-set holds it.
    pub sets: Vec<Lanes>,
    pub weights: [f64; LANES],
}

impl<'p> Population<'p> {
    /// The empty down-set alone.
    pub fn empty(poset: &'p Poset) -> Population<'p> {
        let (sets, weights) = (vec![Lanes::NONE; poset.len()], [1.0 / LANES as f64; LANES]);
        Population { poset, free: Vec::new(), sets, weights }
    }

    /// The down-sets within `ideal`, which is itself a down-set, in ascending order.
    pub fn within(
        poset: &'p Poset,
        mut ideal: Vec<usize>,
        route: Route,
        task: &Task,
        random: &mut Random,
    ) -> Result<Population<'p>> {
        let mut population = Population::empty(poset);
        if route == Route::Downwards {
            ideal.iter().for_each(|&element| population.sets[element] = Lanes::ALL);
            ideal.reverse();
        }
        for element in ideal {
            task.check()?;
            population.set_free(element, random);
        }
        Ok(population)
    }

    /// The estimate of the number of down-sets.
    pub fn count(&self) -> f64 {
        self.weights.iter().sum()
    }

    /// Lets `element` vary too. It must be next on a route, so that each new down-set is an old one
    /// with that element changed: an old one then stands for two wherever the element is optional.
    pub fn set_free(&mut self, element: usize, random: &mut Random) {
        for lane in self.poset.optional(&self.sets, element).iter() {
            self.weights[lane] *= 2.0;
        }
        let (count, squares) = (self.count(), self.weights.iter().map(|w| w * w).sum::<f64>());
        if count * count < 0.75 * LANES as f64 * squares {
            self.resample(random);
        }
        self.poset.sweep(&mut self.sets, &[element], random);
        self.free.push(element);
        self.stir(SWEEPS, random);
    }

    /// Moves each lane on by that many `sweeps` of the heat bath.
    pub fn stir(&mut self, sweeps: usize, random: &mut Random) {
        for _ in 0..sweeps {
            self.poset.sweep(&mut self.sets, &self.free, random);
        }
    }

    /// Evens out the weights: light lanes give their place to copies of heavy ones.
    fn resample(&mut self, random: &mut Random) {
        let (mut kept, mut copied) = ([false; LANES], Vec::new());
        for lane in systematic(&self.weights, LANES, random) {
            if std::mem::replace(&mut kept[lane], true) {
                copied.push(lane);
            }
        }
        for (from, to) in copied.into_iter().zip((0..LANES).filter(|&lane| !kept[lane])) {
            for &element in &self.free {
                self.sets[element].copy_lane(from, to);
            }
        }
        self.weights = [self.count() / LANES as f64; LANES];
    }
}
