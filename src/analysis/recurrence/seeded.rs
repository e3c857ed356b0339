//! The deals of seeded runs, which their ranges tell without a look at any card.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::sketch::Origin;

/// How many times each index of each seed was played.
#[derive(Clone, Debug, Default)]
pub(crate) struct SeededRanges {
    /// By how much that number changes at a seed and index. Ranges that touch cancel each other's ends.
    steps: BTreeMap<(u64, u128), i64>,
}

/// Neighbouring indexes that were all played equally often.
pub(super) struct Stretch {
    seed: u64,
    first: u128,
    pub deals: u128,
    pub games_each: u64,
}

impl SeededRanges {
    pub(crate) fn add(&mut self, seed: u64, indexes: &RangeInclusive<u64>) {
        self.add_step((seed, u128::from(*indexes.start())), 1);
        self.add_step((seed, u128::from(*indexes.end()) + 1), -1);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (&place, &change) in &other.steps {
            self.add_step(place, change);
        }
    }

    fn add_step(&mut self, place: (u64, u128), change: i64) {
        let step = self.steps.entry(place).or_default();
        *step += change;
        if *step == 0 {
            self.steps.remove(&place);
        }
    }

    /// In the order of seed and index.
    pub(super) fn stretches(&self) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        let mut games_each = 0;
        for ((&(seed, first), change), &(_, end)) in self.steps.iter().zip(self.steps.keys().skip(1)) {
            games_each += change;
            // The steps of one seed add up to 0, so no stretch runs on into the next seed.
            if games_each > 0 {
                stretches.push(Stretch { seed, first, deals: end - first, games_each: games_each as u64 });
            }
        }
        stretches
    }
}

/// How many times these stretches played one deal.
pub(super) fn games_of(stretches: &[Stretch], Origin { seed, index }: Origin) -> u64 {
    let index = u128::from(index);
    let begun = stretches.partition_point(|stretch| (stretch.seed, stretch.first) <= (seed, index));
    match stretches[..begun].last() {
        Some(last) if last.seed == seed && index < last.first + last.deals => last.games_each,
        _ => 0,
    }
}
