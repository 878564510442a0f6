//! The periodicity theorems. Each turns a long enough stretch of repetition into a proof.

mod automaton;
mod repeats;

use dayzero_core::{Result, Worker};

pub(super) use self::automaton::Automaton;
use self::repeats::Repeats;
pub use self::repeats::repeating_end;
use super::HeapRuleset;
use super::ruleset::Family;

/// G(n + `period`) = G(n) + `saltus` for every heap n from `preperiod` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Periodicity {
    /// The least period.
    pub period: usize,
    /// The first heap from which it holds.
    pub preperiod: usize,
    /// What each period adds.
    pub saltus: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub periodicity: Periodicity,
    /// The largest heap whose value it needs.
    pub last_heap: usize,
}

/// A reason why G(n + p) = G(n) + s holds for all n ≥ e, if it holds on a stretch that starts at e.
#[derive(Clone, Copy)]
enum Theorem {
    /// If no move splits or takes more than t, any t values in a row determine the next. So s = 0 needs
    /// e ≤ n < e + t. Heap 0 counts only if a move that may leave a heap may just as well leave none.
    Subtraction { t: usize, least_start: usize },
    /// Guy and Smith: if no move takes more than t or leaves more than k heaps, s = 0 needs e ≥ 1 and
    /// e ≤ n < ke + (k − 1)p + t. Past that, the largest part of a move can gain or lose a period.
    GuySmith { t: usize, k: usize },
    /// If a is the largest excluded amount, the heaps below n − a are all options of n. Their values are an
    /// initial segment whose top is among the last a + 1 of them, so 2a + 1 values in a row determine the
    /// next, and raising them all raises it. So any s needs e ≤ n ≤ e + 2a.
    AllBut { a: usize },
    /// With a saltus, a long stretch can still fail later. A pattern as long as Guy and Smith ask
    /// for is checked against the mex rule on all heaps at once, by the [`Automaton`].
    MexRule { t: usize, k: usize },
}

impl Theorem {
    fn allows_saltus(self) -> bool {
        matches!(self, Theorem::AllBut { .. } | Theorem::MexRule { .. })
    }

    /// How many values it needs, from heap 0 on. This grows with both arguments.
    fn values_needed(self, preperiod: usize, period: usize) -> usize {
        match self {
            Theorem::Subtraction { t, least_start } => preperiod.max(least_start) + period + t.max(1),
            Theorem::GuySmith { t, k } | Theorem::MexRule { t, k } => k * (preperiod.max(1) + period) + t,
            Theorem::AllBut { a } => preperiod + period + 2 * a + 1,
        }
    }
}

pub(super) struct Prover {
    rules: HeapRuleset,
    theorems: Vec<Theorem>,
    /// The last pattern that the automaton did not accept.
    rejected: Option<Periodicity>,
}

impl Prover {
    pub fn new(rules: &HeapRuleset) -> Prover {
        let theorems = match (&rules.0, rules.most_taken(), rules.most_parts()) {
            (Family::Grundy, ..) => vec![],
            (Family::AllBut(excluded), ..) => {
                vec![Theorem::AllBut { a: excluded.last().copied().unwrap_or(0) }]
            }
            (_, Some(t), 0..=1) => {
                vec![Theorem::Subtraction { t, least_start: rules.takes(t).any(|take| take.1 != 3).into() }]
            }
            // A finite octal game has no saltus.
            (_, Some(t), k @ 2) => vec![Theorem::GuySmith { t, k }],
            (_, Some(t), k) => vec![Theorem::GuySmith { t, k }, Theorem::MexRule { t, k }],
            (_, None, k) => vec![Theorem::MexRule { t: rules.repeating_amounts().end - 1, k: k.max(2) }],
        };
        Prover { rules: rules.clone(), theorems, rejected: None }
    }

    /// What the first `values` of the game prove. The least period divides any other and starts as early,
    /// so it meets a theorem's hypothesis whenever another does, and is the one found.
    pub fn prove(&mut self, worker: &Worker<'_>, values: &[u32]) -> Result<Option<Proof>> {
        for &theorem in &self.theorems {
            let Some(periodicity) = pattern(worker, theorem, values)? else { continue };
            if matches!(theorem, Theorem::MexRule { .. })
                && (self.rejected == Some(periodicity)
                    || !Automaton::new(&self.rules, values, periodicity).obeys_mex_rule(worker)?)
            {
                self.rejected = Some(periodicity);
                continue;
            }
            let last_heap = theorem.values_needed(periodicity.preperiod, periodicity.period) - 1;
            return Ok(Some(Proof { periodicity, last_heap }));
        }
        Ok(None)
    }
}

/// The least period that the `values` keep for as long as the `theorem` asks.
fn pattern(worker: &Worker<'_>, theorem: Theorem, values: &[u32]) -> Result<Option<Periodicity>> {
    worker.task().reserve(2 * size_of_val(values))?;
    // A sequence has a period with some saltus exactly when its steps have that period.
    let steps: Option<Vec<u32>> = theorem
        .allows_saltus()
        .then(|| values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect());
    let mut repeats = Repeats::new(steps.as_deref().unwrap_or(values));
    for period in (1..).take_while(|&period| theorem.values_needed(0, period) <= values.len()) {
        worker.tick()?;
        let preperiod = repeats.next_preperiod();
        if theorem.values_needed(preperiod, period) <= values.len()
            && let Some(saltus) = values[preperiod + period].checked_sub(values[preperiod])
        {
            return Ok(Some(Periodicity { period, preperiod, saltus }));
        }
    }
    Ok(None)
}
