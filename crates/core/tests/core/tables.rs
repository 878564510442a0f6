//! The tables that probe, against the standard library's.

use std::collections::HashMap;

use dayzero_core::{Probed, Slots, hash_of};
use dayzero_oracle::seeded;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn keys_are_told_apart_even_if_hashes_are_not(keys in prop::collection::vec(0..400u32, 0..900), hashes in 1..500u32) {
        let (mut counts, mut probed, slots) = (HashMap::new(), Probed::default(), Slots::default());
        for key in keys {
            let (hash, known) = (hash_of(&(key % hashes)), counts.get(&key).copied());
            slots.prefetch(hash);
            prop_assert_eq!(slots.read(hash, |&other| other == key, |_, &count| count), known);
            prop_assert_eq!(probed.candidates(hash).filter(|&&other| other == key).count(), known.iter().len());
            slots.update(hash, |&other| other == key, || Ok::<_, ()>((key, 0)), |_, count| *count += 1).unwrap();
            if known.is_none() {
                probed.insert(hash, key, ());
            }
            *counts.entry(key).or_insert(0) += 1;
        }
    }
}
