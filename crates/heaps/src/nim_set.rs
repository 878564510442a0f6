//! Sets of small nim values, for the mex rule.

/// A set of nim values, a bit for each.
#[derive(Default)]
pub(crate) struct NimSet {
    words: Vec<u64>,
    /// How many words at the start are full.
    full: usize,
}

impl NimSet {
    #[inline]
    pub fn insert(&mut self, value: impl Into<u32>) {
        let value = value.into() as usize;
        if value / 64 >= self.words.len() {
            self.words.resize(value / 64 + 1, 0);
        }
        self.words[value / 64] |= 1 << (value % 64);
        self.skip_full_words();
    }

    /// Inserts the nim sum of `term` with each member of `other`.
    pub fn insert_sums(&mut self, other: &NimSet, term: u32) {
        const EVEN_BLOCKS: [u64; 6] =
            [u64::MAX / 3, u64::MAX / 5, u64::MAX / 17, u64::MAX / 257, u64::MAX / 65_537, u32::MAX as u64];
        for (i, &word) in other.words.iter().enumerate() {
            let place = i ^ (term / 64) as usize;
            if word == 0 || place < self.full {
                continue;
            }
            if place >= self.words.len() {
                self.words.resize(place + 1, 0);
            }
            // Each low bit of the term exchanges neighbouring blocks of its own size.
            self.words[place] |= (0..6).filter(|bit| term >> bit & 1 == 1).fold(word, |word, bit| {
                (word & EVEN_BLOCKS[bit]) << (1 << bit) | word >> (1 << bit) & EVEN_BLOCKS[bit]
            });
        }
        self.skip_full_words();
    }

    #[inline]
    fn skip_full_words(&mut self) {
        while self.word(self.full) == u64::MAX {
            self.full += 1;
        }
    }

    #[inline]
    pub fn contains(&self, value: u32) -> bool {
        self.word(value as usize / 64) >> (value % 64) & 1 == 1
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
        self.full = 0;
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    /// The least value that is in none of the `sets`. The limits of each game keep it within `T`.
    #[inline]
    pub fn mex<T: TryFrom<usize>, const N: usize>(sets: [&NimSet; N]) -> T {
        let mut index = sets.iter().map(|set| set.full).max().unwrap_or(0);
        loop {
            let union = sets.iter().fold(0, |union, set| union | set.word(index));
            if union != u64::MAX {
                let mex = 64 * index + union.trailing_ones() as usize;
                return T::try_from(mex).ok().expect("the limits keep nim values small");
            }
            index += 1;
        }
    }
}
