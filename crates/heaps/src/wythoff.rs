//! Wythoff's game: the cold positions in closed form, and the other nim values from a table.

use dashu_base::SquareRoot;
use dashu_int::UBig;
use dayzero_core::{Error, Result, Worker};
use parking_lot::Mutex;

use super::nim_set::NimSet;

/// The largest heap in the table. A nim value is at most the number of moves, three times this.
const MAX_TABLED: usize = 10_000;

/// Wythoff's theorem: the mover loses exactly when the heaps are ⌊nφ⌋ and ⌊nφ⌋ + n.
pub fn is_cold(a: &UBig, b: &UBig) -> bool {
    let (small, large) = (a.min(b), a.max(b));
    *small == times_phi(&(large - small))
}

/// ⌊nφ⌋. It is (n + √(5n²)) / 2, and rounding the root down first does not change the floor.
fn times_phi(n: &UBig) -> UBig {
    ((n.sqr() * 5u8).sqrt() + n) >> 1
}

/// The one heap that makes a cold position with this one.
fn partner(heap: &UBig) -> UBig {
    // If the heap is ⌊nφ⌋, then n = ⌊(heap + 1) / φ⌋. If not, it is the larger of its pair. And 1/φ = φ − 1.
    let over_phi = |x: &UBig| times_phi(x) - x;
    let n = over_phi(&(heap + 1u8));
    if times_phi(&n) == *heap { heap + n } else { over_phi(heap) }
}

/// The cold options. Each row, column and diagonal has one cold position.
pub(crate) fn cold_options(a: &UBig, b: &UBig) -> Vec<Vec<UBig>> {
    let small = a.min(b);
    let cold = times_phi(&(a.max(b) - small));
    let options = [
        Some(partner(b)).filter(|left| left < a).map(|left| vec![left, b.clone()]),
        Some(partner(a)).filter(|left| left < b).map(|left| vec![a.clone(), left]),
        (cold < *small).then(|| vec![a - small + &cold, b - small + &cold]),
    ];
    options.into_iter().flatten().collect()
}

/// The nim value by the mex rule, with no use of Wythoff's theorem.
pub(crate) fn nim_value(worker: &Worker<'_>, a: &UBig, b: &UBig) -> Result<UBig> {
    let (small, large) = (a.min(b), a.max(b));
    if small.is_zero() {
        return Ok(large.clone());
    }
    let (Ok(small), Ok(large @ ..=MAX_TABLED)) = (usize::try_from(small), usize::try_from(large)) else {
        let what = "the value of a Wythoff position (though not for its outcome)";
        return Err(Error::too_large(what, MAX_TABLED as u64, "counters a heap"));
    };
    let table = worker.store().cache_for::<(), Mutex<NimValues>>(&());
    let mut table = table.lock();
    while table.values.len() <= large {
        worker.tick()?;
        table.grow();
        worker.task().count_positions(table.values.len() as u64);
    }
    Ok(table.values[large][small].into())
}

/// The nim values of all positions up to some size of heap.
#[derive(Default)]
struct NimValues {
    /// By the larger heap, then the smaller.
    values: Vec<Vec<u16>>,
    /// For each size, the values so far of the positions that have such a heap.
    lines: Vec<NimSet>,
    /// For each difference between the heaps, the values so far.
    diagonals: Vec<NimSet>,
}

impl NimValues {
    /// Adds the next size. All that its three sets hold by then are options of the new position.
    fn grow(&mut self) {
        let large = self.values.len();
        self.lines.push(NimSet::default());
        self.diagonals.push(NimSet::default());
        let values = (0..=large).map(|small| {
            let value: u16 =
                NimSet::mex([&self.lines[small], &self.lines[large], &self.diagonals[large - small]]);
            self.lines[small].insert(value);
            self.lines[large].insert(value);
            self.diagonals[large - small].insert(value);
            value
        });
        self.values.push(values.collect());
    }
}
