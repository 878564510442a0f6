//! The line of play that a search is in.

use std::hash::Hash;

use hashbrown::HashMap;

/// The components that one thread is in the middle of, outermost first.
pub(crate) struct Line<P> {
    positions: Vec<P>,
    /// The places of the first few positions. Most searches never look one up, so the rest are
    /// indexed only when one does.
    places: HashMap<P, usize>,
}

impl<P> Default for Line<P> {
    fn default() -> Self {
        Line { positions: Vec::new(), places: HashMap::new() }
    }
}

impl<P: Clone + Eq + Hash> Line<P> {
    /// Adds a position, which must not be on the line.
    #[inline]
    pub fn push(&mut self, position: P) {
        self.positions.push(position);
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(last) = self.positions.pop()
            && self.places.len() > self.positions.len()
        {
            self.places.remove(&last);
        }
    }

    /// The line from `position` on, if it is there. Takes amortised constant time.
    pub fn since(&mut self, position: &P) -> Option<&[P]> {
        let indexed = self.places.len();
        self.places.extend(self.positions[indexed..].iter().cloned().zip(indexed..));
        self.places.get(position).map(|&place| &self.positions[place..])
    }
}
