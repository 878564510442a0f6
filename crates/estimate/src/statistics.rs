//! Intervals from independent runs, and their rounding to exact numbers.
//!
//! Only + - * / and square roots are used. IEEE 754 fixes these to the last bit on every platform.

use dashu_ratio::RBig;

use dayzero_core::decimal::{Rounding, significant};

/// The number of independent runs behind every interval.
pub const RUNS: usize = 40;

/// The 97.5% point of Student's t with `RUNS - 1` degrees of freedom.
const STUDENT: f64 = 2.0227;

/// The significant digits of a result.
const DIGITS: usize = 4;

/// An estimate with its 95% confidence interval, rounded outwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The estimate.
    pub middle: RBig,
    /// The lower end.
    pub low: RBig,
    /// The upper end.
    pub high: RBig,
}

impl Interval {
    /// For the ratio of two means, given both terms from each run, by the delta method. For a plain mean,
    /// let every second term be 1.
    pub(crate) fn of_ratio(runs: [(f64, f64); RUNS]) -> Interval {
        let (above, below) = runs.iter().fold((0.0, 0.0), |(x, y), run| (x + run.0, y + run.1));
        let ratio = above / below;
        let squares: f64 = runs.iter().map(|(x, y)| x - ratio * y).map(|residual| residual * residual).sum();
        let margin = STUDENT * (squares * RUNS as f64 / (RUNS - 1) as f64).sqrt() / below;
        let (low, high) = ((ratio - margin).max(0.0), ratio + margin);
        Interval {
            middle: rounded(ratio, Rounding::Nearest),
            low: rounded(low, Rounding::Down),
            high: rounded(high, Rounding::Up),
        }
    }
}

pub fn rounded(x: f64, rounding: Rounding) -> RBig {
    significant(&RBig::try_from(x).expect("weights are finite, and no run is without any"), DIGITS, rounding)
}
