//! A local search: steady-state evolution from one founder.
//!
//! It only compares measures, so it needs no schedule to suit their scale, and is exact on every machine.

use std::collections::VecDeque;

use dashu_ratio::RBig;
use dayzero_games::diagrams::{Diagram, Random};
use dayzero_lang::{Family, QueryEvaluator};
use hashbrown::HashSet;

use crate::collector::{Collector, rank};
use crate::job::Job;
use crate::{Place, Result};

const POPULATION: usize = 64;

struct Individual {
    diagram: Diagram,
    measure: RBig,
    born: u64,
}

pub(crate) struct Evolution<'a> {
    family: &'a Family,
    item: u64,
    steps: u64,
    random: Random,
    /// The step in hand, and the diagram that it tries. Step 0 tries the founder.
    step: u64,
    child: Diagram,
    /// The best first.
    population: Vec<Individual>,
    /// Those met that have the value sought.
    found: HashSet<Diagram>,
    /// What is still to be handed on once the steps are over, in order of birth.
    results: VecDeque<(u64, Diagram)>,
}

impl<'a> Evolution<'a> {
    pub fn new(family: &'a Family, item: u64, steps: u64) -> Self {
        let (random, child) = (family.random_for(item), family.diagram(item));
        let (population, found, results) = Default::default();
        Evolution { family, item, steps, random, step: 0, child, population, found, results }
    }

    fn try_child(&mut self, evaluator: &mut QueryEvaluator<'_>, collector: &mut Collector<'_>) -> Result<()> {
        let (mut is_first, mut measure, mut is_sought) = (true, None, false);
        evaluator.diagram(self.family, &self.child, &mut |member| {
            if std::mem::take(&mut is_first) && member.counts()? {
                measure = rank(&*member.measure()?)?.cloned();
                is_sought = collector.is_sought(member)?;
            }
            Ok(())
        })?;
        collector.positions += u64::from(!is_first);
        if is_sought && self.found.insert(self.child.clone()) {
            self.results.push_back((self.step, self.child.clone()));
        }
        if let Some(measure) = measure {
            // A child goes ahead of its equals, so that the population drifts across a plateau.
            let rank = self.population.partition_point(|other| other.measure > measure);
            self.population
                .insert(rank, Individual { diagram: self.child.clone(), measure, born: self.step });
            self.population.truncate(POPULATION);
        }
        Ok(())
    }

    /// The parent is the better of two drawn at random; until any is fit to be one, it is the last child.
    fn breed(&mut self) {
        let size = self.population.len();
        let parent = match size {
            0 => &self.child,
            _ => &self.population[self.random.below(size).min(self.random.below(size))].diagram,
        };
        self.child = self.family.mutant(parent, &mut self.random);
        while self.random.below(2) == 0 {
            self.child = self.family.mutant(&self.child, &mut self.random);
        }
    }
}

impl Job for Evolution<'_> {
    fn advance(&mut self, evaluator: &mut QueryEvaluator<'_>, collector: &mut Collector<'_>) -> Result<bool> {
        if self.step <= self.steps {
            evaluator.tick()?;
            if self.population.iter().all(|other| other.diagram != self.child) {
                self.try_child(evaluator, collector)?;
            }
            self.step += 1;
            self.breed();
            if self.step > self.steps {
                let survivors =
                    self.population.drain(..).filter(|other| !self.found.contains(&other.diagram));
                self.results.extend(survivors.map(|survivor| (survivor.born, survivor.diagram)));
                self.results.make_contiguous().sort_unstable_by_key(|result| result.0);
            }
            return Ok(true);
        }
        let Some((born, diagram)) = self.results.front() else { return Ok(false) };
        let (place, mut is_kept) = (Place { item: self.item, part: *born }, false);
        let result = evaluator.diagram(self.family, diagram, &mut |member| {
            if !is_kept {
                collector.keep(member, place)?;
                is_kept = true;
            }
            Ok(())
        });
        if is_kept || result.is_ok() {
            self.results.pop_front();
        }
        result.map(|()| true)
    }

    fn progress(&self) -> [u64; 2] {
        [self.step, self.results.len() as u64]
    }
}
