//! Random draws that are the same on every machine.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// One of the many independent streams that a seed gives.
pub struct Random(ChaCha8Rng);

impl Random {
    /// The stream of this number.
    pub fn new(seed: u64, stream: u64) -> Random {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Random(generator)
    }

    /// A number from 0 to `n - 1`, each as likely as the next.
    pub fn below(&mut self, n: usize) -> usize {
        self.index(n as u64) as usize
    }

    /// The same, for the length of a list.
    pub fn index(&mut self, len: u64) -> u64 {
        let unused_bits = (len - 1).leading_zeros().min(63);
        loop {
            let draw = self.0.next_u64() >> unused_bits;
            if draw < len {
                return draw;
            }
        }
    }

    /// One of the `items`.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
