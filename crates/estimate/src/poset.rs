//! A finite poset, and the heat bath on its down-sets.

use super::lanes::{Lanes, Random, with_all, with_any};

/// A partial order on `0..len` that the usual order extends.
pub struct Poset {
    /// `below[j][i]` says whether i ≤ j.
    below: Vec<Vec<bool>>,
    pub lower_covers: Vec<Vec<usize>>,
    pub upper_covers: Vec<Vec<usize>>,
}

impl Poset {
    /// `le(i, j)` is asked only for i < j, and only where transitivity does not settle it.
    pub fn new<E>(len: usize, mut le: impl FnMut(usize, usize) -> Result<bool, E>) -> Result<Poset, E> {
        let mut below: Vec<Vec<bool>> = Vec::new();
        let (mut lower_covers, mut upper_covers) = (vec![Vec::new(); len], vec![Vec::new(); len]);
        for (j, covers) in lower_covers.iter_mut().enumerate() {
            let mut row = vec![false; len];
            row[j] = true;
            for i in (0..j).rev() {
                if !row[i] && le(i, j)? {
                    covers.push(i);
                    upper_covers[i].push(j);
                    row.iter_mut().zip(&below[i][..=i]).for_each(|(mine, theirs)| *mine |= theirs);
                }
            }
            below.push(row);
        }
        Ok(Poset { below, lower_covers, upper_covers })
    }

    pub fn len(&self) -> usize {
        self.below.len()
    }

    pub fn le(&self, i: usize, j: usize) -> bool {
        self.below[j][i]
    }

    /// The elements that are at most `x`, ascending.
    pub fn ideal(&self, x: usize) -> Vec<usize> {
        (0..=x).filter(|&i| self.le(i, x)).collect()
    }

    /// The lanes whose set is a down-set both with `element` and without it.
    pub fn optional(&self, sets: &[Lanes], element: usize) -> Lanes {
        with_all(sets, &self.lower_covers[element]) & !with_any(sets, &self.upper_covers[element])
    }

    /// The heat bath: lets a coin decide on each of `elements` in turn, wherever it is optional. A uniform
    /// down-set stays uniform.
    pub fn sweep(&self, sets: &mut [Lanes], elements: &[usize], random: &mut Random) {
        for &element in elements {
            let allowed = with_all(sets, &self.lower_covers[element]);
            let forced = with_any(sets, &self.upper_covers[element]);
            sets[element] = allowed & (forced | Lanes::coins(random));
        }
    }
}
