//! Counting the distinct deals of a match or of trials.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::chance::mix;
use crate::rulebook::Dealt;
use crate::words::counted;

/// Beyond this many distinct deals only a sample is kept.
const MOST_DEALS: usize = 50_000;

/// One game's deal, within its group of a summary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DealInGroup {
    group: GroupId,
    fingerprint: u64,
}

/// A hash of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GroupId(u64);

impl GroupId {
    pub(crate) fn new(game: &str, rules: &str, players: &str) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one((game, rules, players)))
    }

    pub(crate) fn with(self, dealt: &Dealt) -> DealInGroup {
        let fingerprint = dealt.identity.iter().fold(self.0, |hash, &word| mix(mix(hash) ^ word));
        DealInGroup { group: self, fingerprint }
    }
}

/// Counts the games of each deal, in bounded memory.
#[derive(Default)]
pub(crate) struct DealCounter {
    /// The group and the number of games, by fingerprint.
    games: HashMap<u64, (GroupId, u64)>,
    /// The leading zero bits that a fingerprint needs. Each one halves the sample.
    thinnings: u32,
}

impl DealCounter {
    pub(crate) fn add(&mut self, deal: DealInGroup) {
        if deal.fingerprint.leading_zeros() < self.thinnings {
            return;
        }
        let (_, games) = self.games.entry(deal.fingerprint).or_insert((deal.group, 0));
        *games += 1;
        while self.games.len() > MOST_DEALS {
            self.thinnings += 1;
            // Removing in place would leave marks that make the map double its size.
            let is_kept = |fingerprint: u64| fingerprint.leading_zeros() >= self.thinnings;
            let kept: Vec<_> = self.games.drain().filter(|&(fingerprint, _)| is_kept(fingerprint)).collect();
            self.games.extend(kept);
        }
    }

    pub(crate) fn recurrence(&self) -> Recurrence {
        let mut groups = HashMap::<GroupId, Repetition>::new();
        for &(group, games) in self.games.values() {
            let repetition = groups.entry(group).or_default();
            repetition.deals += 1;
            repetition.games += games;
        }
        groups.retain(|_, repetition| repetition.games > repetition.deals);
        Recurrence { groups, is_sampled: self.thinnings > 0 }
    }
}

/// The deals of one group, or a sample of them.
#[derive(Clone, Copy, Debug, Default)]
struct Repetition {
    deals: u64,
    games: u64,
}

/// The groups in which some deal was played more than once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recurrence {
    groups: HashMap<GroupId, Repetition>,
    is_sampled: bool,
}

impl Recurrence {
    /// "10 distinct deals", if any of a group's `games` share theirs.
    pub(crate) fn distinct_deals(&self, group: GroupId, games: u64) -> Option<String> {
        Some(self.tell(self.count_deals(group, games)?))
    }

    fn count_deals(&self, group: GroupId, games: u64) -> Option<u64> {
        let repetition = self.groups.get(&group)?;
        let sampled = u128::from(games) * u128::from(repetition.deals) / u128::from(repetition.games);
        Some(if self.is_sampled { sampled as u64 } else { repetition.deals })
    }

    fn tell(&self, deals: u64) -> String {
        let deals = counted(deals, "distinct deal");
        if self.is_sampled { format!("about {deals}") } else { deals }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_deals_are_counted_from_a_sample_of_bounded_size() {
        let group = GroupId::new("bridge", "", "");
        let mut counter = DealCounter::default();
        for game in 0..900_000 {
            counter.add(DealInGroup { group, fingerprint: mix(game % 300_000 + 1) });
        }
        assert!(counter.games.capacity() < 2 * MOST_DEALS);
        assert_eq!(
            counter.recurrence().distinct_deals(group, 900_000).unwrap(),
            "about 300,000 distinct deals"
        );
    }
}
