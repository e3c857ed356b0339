//! Telling a new deal from an old one in fixed memory.

use crate::chance::mix;

/// 64 MiB.
const BITS: u64 = 1 << 29;
const PROBES: u64 = 4;

/// A Bloom filter: it never takes an old deal for new, and seldom a new one for old.
pub(super) struct SeenDeals(Vec<u64>);

impl SeenDeals {
    pub(super) fn new() -> Self {
        Self(vec![0; (BITS / 64) as usize])
    }

    /// Adds a fingerprint, and says whether it was new.
    pub(super) fn insert(&mut self, fingerprint: u64) -> bool {
        let mut is_new = false;
        for probe in 0..PROBES {
            let bit = mix(fingerprint.wrapping_add(probe)) % BITS;
            let word = &mut self.0[(bit / 64) as usize];
            let mask = 1 << (bit % 64);
            is_new |= *word & mask == 0;
            *word |= mask;
        }
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At this load a new fingerprint is taken for old with a chance under 10⁻¹².
    #[test]
    fn a_fingerprint_is_new_exactly_once() {
        let mut seen = SeenDeals::new();
        assert!((0..100_000).all(|deal| seen.insert(mix(deal))));
        assert!((0..100_000).all(|deal| !seen.insert(mix(deal))));
    }
}
