//! One bit for each of many Markov chains, so that a logical operation steps them all.

use std::ops::{BitAnd, BitOr, Not};

use rand_xoshiro::rand_core::Rng;

/// The source of all coins. Its stream is the same on every platform.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// The number of chains that step together.
pub const LANES: usize = 256;

/// A set of chains. The words are written out one by one, which keeps unoptimised builds fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes([u64; 4]);

impl Lanes {
    pub const NONE: Lanes = Lanes([0; 4]);
    pub const ALL: Lanes = Lanes([!0; 4]);

    /// A fair coin for each lane.
    #[inline(always)]
    pub fn coins(random: &mut Random) -> Lanes {
        Lanes([random.next_u64(), random.next_u64(), random.next_u64(), random.next_u64()])
    }

    #[inline(always)]
    pub fn has(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// Makes lane `to` agree with lane `from`.
    #[inline(always)]
    pub fn copy_lane(&mut self, from: usize, to: usize) {
        self.0[to / 64] ^= u64::from(self.has(from) != self.has(to)) << (to % 64);
    }

    /// The members, ascending.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(i, mut word)| {
            std::iter::from_fn(move || {
                let lane = (word != 0).then(|| 64 * i + word.trailing_zeros() as usize);
                word &= word.wrapping_sub(1);
                lane
            })
        })
    }
}

impl BitAnd for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn bitand(self, Lanes(b): Lanes) -> Lanes {
        let a = self.0;
        Lanes([a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]])
    }
}

impl BitOr for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn bitor(self, Lanes(b): Lanes) -> Lanes {
        let a = self.0;
        Lanes([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }
}

impl Not for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn not(self) -> Lanes {
        let a = self.0;
        Lanes([!a[0], !a[1], !a[2], !a[3]])
    }
}

/// The lanes whose set has all of `elements`.
#[inline(always)]
pub fn with_all(sets: &[Lanes], mut elements: &[usize]) -> Lanes {
    let mut lanes = Lanes::ALL;
    while let [element, rest @ ..] = elements {
        (lanes, elements) = (lanes & sets[*element], rest);
    }
    lanes
}

/// The lanes whose set has any of `elements`.
#[inline(always)]
pub fn with_any(sets: &[Lanes], mut elements: &[usize]) -> Lanes {
    let mut lanes = Lanes::NONE;
    while let [element, rest @ ..] = elements {
        (lanes, elements) = (lanes | sets[*element], rest);
    }
    lanes
}

/// A uniform point of [0, 1).
pub fn uniform(random: &mut Random) -> f64 {
    (random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// Systematic sampling: `k` indices, ascending, each as often on average as its share of the weight demands.
pub fn systematic(weights: &[f64], k: usize, random: &mut Random) -> impl Iterator<Item = usize> + use<> {
    let weights = weights.to_vec();
    let (step, offset) = (weights.iter().sum::<f64>() / k as f64, uniform(random));
    let (mut index, mut reach) = (0, weights[0]);
    (0..k).map(move |i| {
        while reach <= (i as f64 + offset) * step && index + 1 < weights.len() {
            index += 1;
            reach += weights[index];
        }
        index
    })
}
