//! Lists values by width or by number of nodes.

use hashbrown::HashSet;

use crate::{Antichain, ByPlayer, Error, Player, Poset, PrintOrder, Result, Value, Worker};

/// The most forms that one day of [`Worker::narrow_day`] will reduce.
const MAX_FORMS: usize = 1_000_000_000;

/// The pools about double with each node, and this one has millions of values.
const MAX_NODES: u64 = 24;

impl Worker<'_> {
    /// The values of the forms of depth at most `n` in which no player ever has more than `most` options,
    /// in printing order.
    pub fn narrow_day(&mut self, n: u64, most: usize) -> Result<Vec<Value>> {
        let check = |sides: usize| match sides > MAX_FORMS.isqrt() {
            true => Err(Error::too_large("one day of a census", MAX_FORMS as u64, "forms")),
            false => Ok(()),
        };
        let mut days_left = n;
        self.grow_for(n, |worker, pool| {
            days_left -= 1;
            // A dominated option adds nothing, so each side is an antichain.
            let sides = Poset::new(worker, pool)?.antichains(worker, most)?;
            check(sides.len())?;
            let sides =
                Vec::from_iter(sides.iter().map(|side| Antichain(side.iter().map(|&i| pool[i]).collect())));
            let mut born = Found::default();
            for (done, left) in sides.iter().enumerate() {
                worker.task().report_items(done as u64, sides.len() as u64);
                sides.iter().try_for_each(|right| born.add(worker, left, right))?;
                // Each value will be a side on the next day.
                check(if days_left > 0 { born.values.len() } else { 0 })?;
            }
            worker.task().report_items(0, 0);
            Ok(born.values)
        })
    }

    /// The values that have a game tree of at most `n` nodes, in printing order.
    ///
    /// Reduction only removes nodes, so the canonical form is the smallest, and it is built from canonical
    /// forms. Taking the trees by size, a value is first met as its canonical form.
    pub fn values_by_nodes(&mut self, n: u64) -> Result<Vec<Value>> {
        if n > MAX_NODES {
            return Err(Error::too_large("a census by nodes", MAX_NODES, "nodes"));
        }
        let mut found = Found::default();
        // How many values have at most k nodes; and the antichains with k nodes in all, each with the
        // number of values up to its last.
        let (mut counts, mut sides) = (vec![0], vec![vec![(Antichain::default(), 0)]]);
        for size in 1..=n as usize {
            for in_left in 0..size {
                for (left, _) in &sides[in_left] {
                    sides[size - 1 - in_left]
                        .iter()
                        .try_for_each(|(right, _)| found.add(self, left, right))?;
                }
            }
            counts.push(found.values.len());
            let mut longer = Vec::new();
            for in_last in (1..=size).filter(|_| size < n as usize) {
                for (side, used) in &sides[size - in_last] {
                    for last in counts[in_last - 1].max(*used)..counts[in_last] {
                        self.tick()?;
                        let mut extended = side.clone();
                        extended.insert(self, Player::Left, found.values[last])?;
                        longer.extend((extended.0.len() > side.0.len()).then_some((extended, last + 1)));
                    }
                }
            }
            sides.push(longer);
        }
        PrintOrder::default().sort(self, &mut found.values)?;
        Ok(found.values)
    }
}

/// Distinct values, in the order in which they were met.
#[derive(Default)]
struct Found {
    values: Vec<Value>,
    seen: HashSet<Value>,
}

impl Found {
    fn add(&mut self, worker: &mut Worker<'_>, left: &Antichain, right: &Antichain) -> Result<()> {
        worker.tick()?;
        let g = worker.reduce(ByPlayer([left.clone(), right.clone()]))?;
        self.values.extend(self.seen.insert(g).then_some(g));
        Ok(())
    }
}
