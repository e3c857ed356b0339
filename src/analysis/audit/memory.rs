//! Remembering which deals have been seen, in bounded memory.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::chance::mix;

/// 64 MiB.
const FILTER_BITS: u64 = 1 << 29;
const PROBES: u64 = 4;
const MOST_ENTRIES: usize = 1 << 20;

/// A fixed hash of some words, so that an audit repeats exactly.
pub(super) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0x243F_6A88_85A3_08D3, |hash, word| mix(mix(hash) ^ word))
}

/// A Bloom filter: it never takes an old deal for new, and seldom a new one for old.
pub(super) struct Filter(Vec<u64>);

impl Filter {
    pub(super) fn new() -> Self {
        Self(vec![0; (FILTER_BITS / 64) as usize])
    }

    /// Adds a fingerprint, and says whether it was new.
    pub(super) fn insert(&mut self, fingerprint: u64) -> bool {
        (0..PROBES).map(|probe| mix(fingerprint.wrapping_add(probe)) % FILTER_BITS).fold(
            false,
            |is_new, bit| {
                let word = &mut self.0[(bit / 64) as usize];
                let was_clear = *word >> (bit % 64) & 1 == 0;
                *word |= 1 << (bit % 64);
                is_new | was_clear
            },
        )
    }
}

/// A deal's first record.
#[derive(Clone, Copy, Debug)]
pub(super) struct First {
    pub record: u64,
    /// A hash of its label, or 0 if it has none.
    pub label: u64,
    pub file: u32,
    /// Hashes of its event and its date, or 0 for one that it lacks.
    pub occasion: [u16; 2],
    pub group: u8,
    pub came_again: bool,
}

/// The first record of each deal in a sample that thins as the log grows. Copies of a deal share a
/// fingerprint, so they stay or go together.
#[derive(Default)]
pub(super) struct Firsts {
    pub by_fingerprint: HashMap<u64, First>,
    /// The leading zero bits that a fingerprint needs. Each one halves the sample.
    pub thinnings: u32,
}

impl Firsts {
    /// The earlier record of this deal, if it is in the sample and there is one.
    pub(super) fn meet(&mut self, fingerprint: u64, this: First) -> Option<&mut First> {
        if self.by_fingerprint.len() > MOST_ENTRIES {
            self.thinnings += 1;
            // Removing in place would leave marks that make the map double its size.
            let kept: Vec<_> = self
                .by_fingerprint
                .drain()
                .filter(|entry| entry.0.leading_zeros() >= self.thinnings)
                .collect();
            self.by_fingerprint.extend(kept);
        }
        match (fingerprint.leading_zeros() >= self.thinnings)
            .then(|| self.by_fingerprint.entry(fingerprint))?
        {
            Entry::Occupied(first) => Some(first.into_mut()),
            Entry::Vacant(place) => {
                place.insert(this);
                None
            }
        }
    }
}
