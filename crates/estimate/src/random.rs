//! Random values born by a day.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::day::Day;
use super::lanes::{LANES, Lanes, Random};
use super::poset::Poset;
use super::{LAST_DAY, independently};
use dayzero_core::{ByPlayer, Error, Player, Result, Task, Value, Worker};

const MAX_VALUES: u64 = 1_000_000;

/// How long a chain runs. On day 4, those from different starts in the same half have all met well before.
pub(crate) const SWEEPS: usize = 4096;

/// `k` independent random values born by day `n`: uniform up to day 3, and nearly so on day 4. A
/// larger `k` only adds to the list.
pub fn random_values(worker: &mut Worker<'_>, n: u64, k: u64, seed: u64) -> Result<Vec<Value>> {
    if n > LAST_DAY + 1 {
        return Err(Error::domain(
            "no day after day 4 can be sampled: the method needs a list of the day before, and day 3 is \
                 the last that can be listed",
        ));
    }
    if k > MAX_VALUES {
        return Err(Error::too_large("a draw", MAX_VALUES, "values"));
    }
    let mut random = Random::seed_from_u64(seed);
    if n > LAST_DAY {
        let day = Day::new(worker, LAST_DAY)?;
        return walk_next_day(worker, &day, k as usize, random);
    }
    let values = worker.day(n)?;
    let mask = values.len().next_power_of_two() as u64 - 1;
    let draws = std::iter::repeat_with(|| values.get((random.next_u64() & mask) as usize).copied());
    Ok(draws.flatten().take(k as usize).collect())
}

/// The ends of `k` walks over the day after `day`, each from its least value.
pub(crate) fn walk_next_day(
    worker: &mut Worker<'_>,
    day: &Day,
    k: usize,
    random: Random,
) -> Result<Vec<Value>> {
    let task = worker.task();
    let irreducibles = join_irreducibles(day, task)?;
    task.reserve(k * 1024)?;
    let (batches, done) = (k.div_ceil(LANES), AtomicU64::new(0));
    let forms = independently(worker, batches, random, |random| {
        let forms = walk(day, &irreducibles, task, random);
        task.report_items(done.fetch_add(1, Relaxed) + 1, batches as u64);
        forms
    });
    task.report_items(0, 0);
    let forms = forms?.into_iter().flatten().take(k);
    forms.map(|ByPlayer([left, right])| worker.game(ByPlayer([&left, &right]))).collect()
}

/// The poset whose down-sets are the values of the next day: first `{g|-n}` for each g of day n, then
/// each g itself. `{g|-n}` is at most G exactly when g ⧏ G.
pub(crate) fn join_irreducibles(day: &Day, task: &Task) -> Result<Poset> {
    let (len, order) = (day.values.len(), &day.order);
    Poset::new(2 * len, |i, j| {
        task.check()?;
        Ok(if i < len && len <= j { !order.le(j - len, i) } else { order.le(i % len, j % len) })
    })
}

/// The cuts of the values that are these down-sets of the join-irreducibles.
pub(crate) fn cuts(day: &Day, sets: &[Lanes]) -> ByPlayer<Vec<Lanes>> {
    let (not_above, below) = sets.split_at(day.values.len());
    ByPlayer([below.to_vec(), day.negatives.iter().map(|&g| !not_above[g]).collect()])
}

/// The canonical options of one random value a lane.
fn walk(
    day: &Day,
    irreducibles: &Poset,
    task: &Task,
    random: &mut Random,
) -> Result<Vec<ByPlayer<Vec<Value>>>> {
    let elements: Vec<usize> = (0..irreducibles.len()).collect();
    let mut sets = vec![Lanes::NONE; elements.len()];
    for _ in 0..SWEEPS {
        task.check()?;
        irreducibles.sweep(&mut sets, &elements, random);
    }
    // On day 4 the chain stays in the lower half. Negation, by a coin, supplies the upper one.
    let (ByPlayer([mut left, mut right]), negated) = (cuts(day, &sets), Lanes::coins(random));
    for (a, b) in left.iter_mut().zip(&mut right) {
        (*a, *b) = (*a & !negated | *b & negated, *b & !negated | *a & negated);
    }
    let mut forms = vec![ByPlayer([Vec::new(), Vec::new()]); LANES];
    for player in Player::BOTH {
        for (g, lanes) in day.options(ByPlayer([&left, &right]), player).into_iter().enumerate() {
            let option = day.values[if player == Player::Left { g } else { day.negatives[g] }];
            lanes.iter().for_each(|lane| forms[lane][player].push(option));
        }
    }
    Ok(forms)
}
