//! The misère value of an impartial game.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_int::UBig;
use dayzero_core::{hash_of, with_stack};
use hashbrown::HashSet;

/// An impartial game in misère canonical form. Two are equal just when they have the same misère outcome
/// in every impartial sum. It belongs to no store.
///
/// The order is that of printing, and says nothing about who gains: earlier birthdays first, then the Nim
/// heap, and then by the options from the last one back.
#[derive(Clone)]
pub struct Misere(Arc<Tree>);

struct Tree {
    birthday: UBig,
    /// In order. A Nim heap, whose size is its birthday, lists none.
    options: Box<[Misere]>,
    hash: u64,
}

impl Misere {
    /// A Nim heap.
    pub fn heap(size: UBig) -> Misere {
        Misere(Arc::new(Tree { hash: hash_of(&size), birthday: size, options: Box::default() }))
    }

    /// The game with these options, which are in order and make a canonical form that is no Nim heap.
    pub(crate) fn new(options: Vec<Misere>) -> Misere {
        let birthday = options.last().expect("only a Nim heap has no options").birthday() + 1u8;
        Misere(Arc::new(Tree { birthday, hash: hash_of(&options), options: options.into() }))
    }

    /// The size, if it is a Nim heap.
    pub fn as_heap(&self) -> Option<&UBig> {
        self.0.options.is_empty().then_some(&self.0.birthday)
    }

    /// The options in order, unless it is a Nim heap.
    pub fn listed_options(&self) -> &[Misere] {
        &self.0.options
    }

    /// The length of its longest line of play.
    pub fn birthday(&self) -> &UBig {
        &self.0.birthday
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // It may be nested more deeply than the stack allows.
        with_stack(|| self.options = Box::default());
    }
}

impl Hash for Misere {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash.hash(state);
    }
}

impl Eq for Misere {}

impl PartialEq for Misere {
    /// Takes time in proportion to the games' size in memory, however much of them is shared.
    fn eq(&self, other: &Misere) -> bool {
        if Arc::ptr_eq(&self.0, &other.0) || self.0.hash != other.0.hash {
            return self.0.hash == other.0.hash;
        }
        let (mut pending, mut seen) = (vec![(self, other)], HashSet::new());
        while let Some((Misere(g), Misere(h))) = pending.pop() {
            if g.birthday != h.birthday || g.options.len() != h.options.len() {
                return false;
            }
            if !Arc::ptr_eq(g, h) && seen.insert((Arc::as_ptr(g), Arc::as_ptr(h))) {
                pending.extend(g.options.iter().zip(&h.options));
            }
        }
        true
    }
}

impl Ord for Misere {
    fn cmp(&self, other: &Misere) -> Ordering {
        let (mut g, mut h) = (&*self.0, &*other.0);
        while g.birthday == h.birthday {
            match g.options.iter().rev().zip(h.options.iter().rev()).find(|(g, h)| g != h) {
                Some(first) => (g, h) = (&first.0.0, &first.1.0),
                None => return g.options.len().cmp(&h.options.len()),
            }
        }
        g.birthday.cmp(&h.birthday)
    }
}

impl PartialOrd for Misere {
    fn partial_cmp(&self, other: &Misere) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
