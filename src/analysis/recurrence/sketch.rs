//! The deals of any number of games, in a few kilobytes. Tallies store it, so its hashes never change.
//!
//! The deals with the lowest fingerprints are a fair sample, and each has its exact count of games. The sample
//! would miss one deal that is played very often, so all the others go into the buckets of a count sketch, whose
//! squares give it away. Neither part depends on the order of the games.

use crate::chance::mix;
use crate::engine::AnyRecord;

/// The seed and index that a deal was dealt from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Origin {
    pub seed: u64,
    pub index: u64,
}

impl Origin {
    fn hash(self) -> u64 {
        mix(mix(self.seed).wrapping_add(self.index))
    }
}

/// What a deal is known again by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DealMark {
    pub fingerprint: u64,
    /// Two origins that give the same cards by chance are still two independent deals.
    pub origin: Option<Origin>,
}

impl DealMark {
    /// The deal of a record, unless neither its cards nor a seed tell it from others.
    pub(crate) fn of(record: &dyn AnyRecord) -> Option<Self> {
        let origin = match (record.header().seed, record.index()) {
            (Some(seed), Some(index)) if record.deal().was_seed_checked() => Some(Origin { seed, index }),
            _ => None,
        };
        let fingerprint = record.deal().fingerprint().or_else(|| origin.map(Origin::hash))?;
        Some(Self { fingerprint, origin })
    }

    /// The same for a game that takes its deal from this record, and so has no seed behind it.
    pub(crate) fn taken_from(source: &dyn AnyRecord) -> Option<Self> {
        Some(Self { fingerprint: source.deal().fingerprint()?, origin: None })
    }

    fn hash(self) -> u64 {
        mix(self.origin.map_or(self.fingerprint, Origin::hash))
    }
}

/// A sample of the deals, and buckets for the rest.
#[derive(Clone, Debug)]
pub(crate) struct DealSketch {
    /// The most deals in the sample.
    size: usize,
    /// Deals with their games. They are sorted, joined and cut to size only now and then, which is faster.
    sample: Vec<(DealMark, u64)>,
    /// No deal with a higher fingerprint can be in the sample.
    ceiling: u64,
    /// Each deal outside the sample adds its games to one bucket, or takes them away. Empty without such deals.
    buckets: Vec<i64>,
    games: u64,
}

impl Default for DealSketch {
    fn default() -> Self {
        Self::new(Self::USUAL_SIZE)
    }
}

impl DealSketch {
    pub(crate) const USUAL_SIZE: usize = 1024;
    /// For a summary that may have many thousands of groups.
    pub(crate) const SMALL_SIZE: usize = 256;
    const BUCKETS_PER_DEAL: usize = 2;

    pub(crate) fn new(size: usize) -> Self {
        Self { size, sample: Vec::new(), ceiling: u64::MAX, buckets: Vec::new(), games: 0 }
    }

    /// A sketch that was stored, unless no `games` could have given it.
    pub(crate) fn restored(
        size: usize,
        games: u64,
        sample: Vec<(DealMark, u64)>,
        buckets: Vec<i64>,
    ) -> Option<Self> {
        let is_sound =
            sample.is_sorted_by(|(one, _), (next, _)| one < next) && sample.iter().all(|deal| deal.1 > 0);
        let sampled = sample.iter().try_fold(0_u64, |sum, deal| sum.checked_add(deal.1))?;
        let unsampled = games.checked_sub(sampled)?;
        let in_buckets: u128 = buckets.iter().map(|bucket| u128::from(bucket.unsigned_abs())).sum();
        let has_right_size = if unsampled == 0 {
            sample.len() <= size && buckets.is_empty()
        } else {
            sample.len() == size && buckets.len() == size * Self::BUCKETS_PER_DEAL
        };
        let is_possible = is_sound && has_right_size && in_buckets <= unsampled.into();
        is_possible.then_some(Self { size, sample, ceiling: u64::MAX, buckets, games })
    }

    pub(crate) fn add(&mut self, deal: DealMark) {
        self.games += 1;
        self.put(deal, 1);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        for &(deal, games) in &other.sample {
            self.put(deal, games);
        }
        for (place, &theirs) in other.buckets.iter().enumerate() {
            self.add_to_bucket(place, theirs);
        }
    }

    fn put(&mut self, deal: DealMark, games: u64) {
        if deal.fingerprint > self.ceiling {
            return self.put_in_bucket(deal, games);
        }
        self.sample.push((deal, games));
        if self.sample.len() == 2 * self.size {
            self.settle();
        }
    }

    fn put_in_bucket(&mut self, deal: DealMark, games: u64) {
        let hash = deal.hash();
        // Sizes are powers of two, so the low bits choose the bucket. The top one chooses the sign.
        let place = hash as usize & (self.size * Self::BUCKETS_PER_DEAL - 1);
        let sign = if hash >> 63 == 0 { 1 } else { -1 };
        self.add_to_bucket(place, (games as i64).wrapping_mul(sign));
    }

    fn add_to_bucket(&mut self, place: usize, games: i64) {
        if self.buckets.is_empty() {
            self.buckets = vec![0; self.size * Self::BUCKETS_PER_DEAL];
        }
        self.buckets[place] = self.buckets[place].wrapping_add(games);
    }

    /// Brings the sample into the one form that these games have.
    fn settle(&mut self) {
        self.sample.sort_by_key(|&(deal, _)| deal);
        self.sample.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 += later.1;
            }
            is_same
        });
        if self.sample.len() > self.size {
            for (deal, games) in self.sample.split_off(self.size) {
                self.put_in_bucket(deal, games);
            }
            self.ceiling = self.sample[self.size - 1].0.fingerprint;
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    /// The sample, in order and with each deal once, and the buckets.
    pub(crate) fn contents(&self) -> (Vec<(DealMark, u64)>, Vec<i64>) {
        let mut settled = self.clone();
        settled.settle();
        (settled.sample, settled.buckets)
    }
}
