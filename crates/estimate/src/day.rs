//! Day n as tables, and the values of day n + 1 as pairs of its down-sets.

use dashu_int::UBig;
use dashu_ratio::RBig;
use hashbrown::HashMap;

use super::lanes::{LANES, Lanes, with_any};
use super::poset::Poset;
use dayzero_core::{ByPlayer, Form, Player, Result, Value, Worker};

/// The values born by a day, known by their places in a linear extension of their order.
pub struct Day {
    pub values: Vec<Value>,
    pub order: Poset,
    pub negatives: Vec<usize>,
    pub zero: usize,
    /// The chances of the next day are whole multiples of one over this.
    pub denominator: usize,
    /// The numerator of each value's chance.
    chances: Vec<usize>,
    right_options: Vec<Vec<usize>>,
}

/// A value G of the next day in each lane: for Left the down-set of all g ≤ G, and for Right that of all
/// g ≤ -G. Two down-sets belong to a value, and then to only one, exactly when no member of one has a sum
/// with a member of the other that is positive or fuzzy (Fraser, Hirshberg and Wolfe).
pub type Cuts<'a> = ByPlayer<&'a [Lanes]>;

impl Day {
    pub fn new(worker: &mut Worker<'_>, n: u64) -> Result<Day> {
        let listed = worker.day(n)?;
        let earlier = if n == 0 { Vec::new() } else { worker.day(n - 1)? };
        // The rank of a value in its day's lattice, up to a constant.
        let mut ranked = Vec::new();
        for g in listed {
            let mut rank = 0;
            for &h in &earlier {
                rank += i32::from(worker.le(h, g)?) - i32::from(worker.le(g, h)?);
            }
            ranked.push((rank, g));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let values: Vec<Value> = ranked.into_iter().map(|(_, g)| g).collect();
        let order =
            Poset::new(values.len(), |i, j| worker.tick().and_then(|()| worker.le(values[i], values[j])))?;

        let places: HashMap<Value, usize> = values.iter().copied().zip(0..).collect();
        let (denominator, fair) = (4usize << n, RBig::from_parts(1.into(), 2u8.into()));
        let (mut negatives, mut chances, mut right_options) = (Vec::new(), Vec::new(), Vec::new());
        for &g in &values {
            negatives.push(places[&worker.negate(g)?]);
            let numerator = (Form::from(g).chance(worker, &fair)? * UBig::from(denominator)).floor();
            chances.push(numerator.try_into().expect("a chance lies between 0 and 1"));
            right_options.push(worker.options(g, Player::Right)?.iter().map(|h| places[h]).collect());
        }
        let zero = places[&Value::ZERO];
        Ok(Day { values, order, negatives, zero, denominator, chances, right_options })
    }

    /// For each g, the lanes where it is a Left option of the canonical form of G, or for Right of -G.
    ///
    /// g ⧏ G holds exactly when g is at most a Left option of G or has a Right option at most G. So the
    /// canonical Left options are the maximal g ⧏ G that have no Right option at most G.
    pub fn options(&self, cuts: Cuts<'_>, player: Player) -> Vec<Lanes> {
        let mut options = vec![Lanes::NONE; self.values.len()];
        let mut reached = options.clone();
        for g in (0..self.values.len()).rev() {
            let at_least = cuts[player.opponent()][self.negatives[g]];
            let irreversible = !at_least & !with_any(cuts[player], &self.right_options[g]);
            let dominated = with_any(&reached, &self.order.upper_covers[g]);
            options[g] = irreversible & !dominated;
            reached[g] = irreversible | dominated;
        }
        options
    }

    /// The numerator of the chance of each lane's canonical form.
    pub fn chances(&self, cuts: Cuts<'_>) -> [usize; LANES] {
        let best = ByPlayer::new(|player| {
            let mut best = [0; LANES];
            for (lanes, &chance) in self.options(cuts, player).into_iter().zip(&self.chances) {
                lanes.iter().for_each(|lane| best[lane] = best[lane].max(chance));
            }
            best
        });
        std::array::from_fn(|lane| {
            (best[Player::Left][lane] + self.denominator - best[Player::Right][lane]) / 2
        })
    }

    /// For each lower cover of `x`, the one least value that is at most `x` but not at most the cover: the
    /// lattice is distributive. A down-set within the ideal of `x` has `x` as its join if it holds them all.
    pub fn joinands(&self, x: usize) -> Vec<usize> {
        let least = |&y: &usize| (0..=x).find(|&g| self.order.le(g, x) && !self.order.le(g, y));
        self.order.lower_covers[x].iter().filter_map(least).collect()
    }
}
