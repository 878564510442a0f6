//! A proof, from the rules alone, that play ends.
//!
//! A finite board bounds the number of cells with certain letters, and the sum of one letter's coordinates. If
//! no move raises such a measure, the moves that always lower it lie on no cycle. They are set aside, and the
//! argument is repeated for the rest.

use super::pattern::{ANYTHING, Class, Code, Offset, Pattern, Term};

#[derive(Clone, Copy)]
enum Measure {
    /// How many cells have one of these letters.
    Count(Class),
    /// How far the copies of a letter are along a direction, in all.
    Moment(Code, Offset),
}

/// Whether play is sure to end on every board. The `patterns` read the letters from 1 to `read`.
pub(super) fn must_end(mut patterns: Vec<&Pattern>, read: Code) -> bool {
    let pairs = (1..=read).flat_map(|a| (1..=a).map(move |b| 1 << a | 1 << b));
    let counts = pairs.chain([(1..=read).map(|code| 1 << code).sum()]).map(Measure::Count);
    let axes = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    let moments = (1..=read).flat_map(|code| axes.map(|axis| Measure::Moment(code, axis)));
    let measures: Vec<Measure> = counts.chain(moments).collect();
    loop {
        let before = patterns.len();
        for &measure in &measures {
            if patterns.iter().all(|pattern| measure.rise(pattern).is_some_and(|rise| rise <= 0)) {
                patterns.retain(|pattern| measure.rise(pattern) == Some(0));
            }
        }
        if patterns.len() == before {
            return before == 0;
        }
    }
}

impl Measure {
    /// The most that a move by the pattern adds, if that can be bounded. It is linear in the number of
    /// copies of the group.
    fn rise(self, pattern: &Pattern) -> Option<i32> {
        let (without, with) = (self.rise_with(pattern, 0)?, self.rise_with(pattern, 1)?);
        (with <= without).then_some(without)
    }

    fn rise_with(self, pattern: &Pattern, copies: usize) -> Option<i32> {
        match self {
            Measure::Count(class) => {
                Some(pattern.placed(copies).map(|(_, term)| most_gained(term, class)).sum())
            }
            Measure::Moment(code, (x, y)) => {
                let gained = |term| most_gained(term, 1 << code);
                let is_certain = |term: Term| term.writes.is_none() || term.reads.is_power_of_two();
                let terms = || pattern.placed(copies);
                let is_conserved = terms().all(|(_, term)| is_certain(term))
                    && terms().map(|(_, term)| gained(term)).sum::<i32>() == 0
                    && pattern.group.iter().all(|&term| gained(term) == 0);
                is_conserved.then(|| terms().map(|(at, term)| gained(term) * (at.0 * x + at.1 * y)).sum())
            }
        }
    }
}

/// The most that the term adds to the number of cells in a class.
fn most_gained(term: Term, class: Class) -> i32 {
    let was_in = term.reads != ANYTHING && term.reads & !class == 0;
    term.writes.map_or(0, |code| i32::from(class >> code & 1) - i32::from(was_in))
}
