//! The nim sequence of a heap ruleset: computed heap by heap, until a period is proved.

mod all_but;
mod sets;
mod sparse;
mod vectors;

use dashu_int::UBig;
use dayzero_core::{Error, Result, Worker};
use parking_lot::Mutex;

use self::all_but::AllBut;
use self::sets::Sets;
use self::sparse::Sparse;
use self::vectors::Vectors;
use super::HeapRuleset;
use super::period::{Periodicity, Proof, Prover};
use super::ruleset::{Family, saturated};

/// The largest heap whose value is computed from those before it, or is put in a list.
const MAX_TABLED: usize = 1 << 26;
/// The same, for a game that keeps a set of values for every heap.
const MAX_TABLED_WITH_SETS: usize = 1 << 16;

/// Nim values stay below this, so that their sets stay small.
const MAX_VALUE: u32 = 1 << 27;

impl HeapRuleset {
    /// The nim value of one heap.
    pub fn nim_value(&self, worker: &Worker<'_>, heap: &UBig) -> Result<UBig> {
        self.with_sequence(worker, |sequence| sequence.reach(worker, heap).map(|()| sequence.value(heap)))
    }

    /// The nim values of the heaps from 0 to `last`.
    pub fn nim_values(&self, worker: &Worker<'_>, last: u64) -> Result<Vec<u64>> {
        if last > MAX_TABLED as u64 {
            return Err(Error::too_large("a list of nim values", MAX_TABLED as u64, "heaps"));
        }
        let count = last as usize + 1;
        self.with_sequence(worker, |sequence| {
            sequence.reach(worker, &last.into())?;
            worker.task().reserve(count * size_of::<u64>())?;
            let mut values = Vec::with_capacity(count);
            values.extend(sequence.values.iter().take(count).map(|&value| u64::from(value)));
            if let Some(Periodicity { period, saltus, .. }) = sequence.periodicity() {
                (values.len()..count).for_each(|heap| values.push(values[heap - period] + u64::from(saltus)));
            }
            Ok(values)
        })
    }

    /// The least period, if a theorem proves it from the heaps up to `limit`.
    pub fn periodicity(&self, worker: &Worker<'_>, limit: u64) -> Result<Option<Periodicity>> {
        if self.0 == Family::Grundy {
            return Ok(None);
        }
        self.with_sequence(worker, |sequence| sequence.prove_within(worker, saturated(&limit.into())))
    }

    pub(super) fn with_sequence<T>(&self, worker: &Worker<'_>, work: impl FnOnce(&mut Sequence) -> T) -> T {
        let sequence = worker.store().cache_for::<HeapRuleset, Mutex<Option<Sequence>>>(self);
        work(sequence.lock().get_or_insert_with(|| Sequence::new(self)))
    }
}

pub(super) struct Sequence {
    /// The nim values of the first heaps.
    pub values: Vec<u32>,
    method: Method,
    prover: Prover,
    proof: Option<Proof>,
    /// How many values there were at the last attempt at a proof.
    attempted: usize,
    /// The largest heap that is computed.
    pub max_tabled: usize,
    /// The largest heap that is computed in search of a period, for the sake of a heap past `max_tabled`.
    max_searched: usize,
}

enum Method {
    AllBut(AllBut),
    Sets(Sets),
    Sparse(Sparse),
}

impl Sequence {
    fn new(rules: &HeapRuleset) -> Sequence {
        let sets = || Method::Sets(Sets::new(rules));
        let sparse = || Method::Sparse(Sparse::new(rules, Vectors::fastest()));
        let (method, max_tabled, max_searched) = match (&rules.0, rules.most_parts(), rules.most_taken()) {
            (Family::AllBut(excluded), ..) => {
                (Method::AllBut(AllBut::new(excluded.clone())), MAX_TABLED, MAX_TABLED)
            }
            (Family::Grundy, ..) => (sparse(), MAX_TABLED, 0),
            (_, 0..=1, Some(_)) => (sets(), MAX_TABLED, MAX_TABLED),
            (_, 0..=1, None) => (sets(), MAX_TABLED, 1 << 16),
            (_, 2, Some(_)) => (sparse(), MAX_TABLED, 1 << 20),
            _ => (sets(), MAX_TABLED_WITH_SETS, 1 << 13),
        };
        let prover = Prover::new(rules);
        Sequence { values: Vec::new(), method, prover, proof: None, attempted: 0, max_tabled, max_searched }
    }

    /// The period, if it has been proved.
    pub fn periodicity(&self) -> Option<Periodicity> {
        self.proof.map(|proof| proof.periodicity)
    }

    /// The value of a heap that has been reached.
    pub fn value(&self, heap: &UBig) -> UBig {
        if let Some(&value) = self.values.get(saturated(heap)) {
            return value.into();
        }
        let Periodicity { period, preperiod, saltus } =
            self.periodicity().expect("the heap has been reached");
        let past = heap - preperiod;
        let value = self.values[preperiod + &past % period];
        if saltus == 0 { value.into() } else { past / period * saltus + value }
    }

    /// Makes the values known, as far as `heap`.
    pub fn reach(&mut self, worker: &Worker<'_>, heap: &UBig) -> Result<()> {
        worker.tick()?;
        if saturated(heap) <= self.max_tabled {
            return self.extend(worker, saturated(heap));
        }
        self.prove_within(worker, self.max_searched)?;
        self.proof.map(drop).ok_or_else(|| self.past_the_table())
    }

    /// The period, if the heaps up to `last` prove it. What else has been computed makes no difference.
    pub fn prove_within(&mut self, worker: &Worker<'_>, last: usize) -> Result<Option<Periodicity>> {
        self.extend(worker, last.min(self.max_tabled))?;
        if self.attempted <= last {
            self.attempt_proof(worker)?;
        }
        match self.proof {
            None if last > self.max_tabled => Err(self.past_the_table()),
            proof => Ok(proof.filter(|proof| proof.last_heap <= last).map(|proof| proof.periodicity)),
        }
    }

    fn past_the_table(&self) -> Error {
        Error::too_large("a heap of a game with no proved period", self.max_tabled as u64, "counters")
    }

    /// Computes values until `last` has one or a period is proved.
    fn extend(&mut self, worker: &Worker<'_>, last: usize) -> Result<()> {
        while self.proof.is_none() && self.values.len() <= last {
            worker.tick()?;
            if self.values.len() >= self.attempted + self.attempted / 4 + 32 {
                self.attempt_proof(worker)?;
                continue;
            }
            if self.values.len() == self.values.capacity() {
                worker.task().reserve(2 * size_of_val(&self.values[..]))?;
            }
            let value = match &mut self.method {
                Method::AllBut(method) => method.next(&self.values),
                Method::Sets(method) => method.next(worker, &self.values)?,
                Method::Sparse(method) => method.next(worker)?,
            };
            if value >= MAX_VALUE {
                return Err(Error::too_large(
                    "a nim value in a table",
                    MAX_VALUE.ilog2().into(),
                    "binary digits",
                ));
            }
            self.values.push(value);
            if self.values.len().is_multiple_of(256) {
                worker.task().count_positions(256);
            }
        }
        Ok(())
    }

    fn attempt_proof(&mut self, worker: &Worker<'_>) -> Result<()> {
        if self.proof.is_none() && self.attempted < self.values.len() {
            self.proof = self.prover.prove(worker, &self.values)?;
            self.attempted = self.values.len();
        }
        Ok(())
    }
}
