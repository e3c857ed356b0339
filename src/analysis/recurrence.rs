//! How often the same deal is played again, and the wider intervals that this calls for.
//!
//! Games of one deal share their luck, so 300 games of 10 deals say no more about the cards than 10 games.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::interval::Estimate;
use super::summary::{Group, GroupTotals, Row, Summary};
use crate::chance::mix;
use crate::rulebook::{Dealt, Metric, Unit};
use crate::words::{counted, grouped};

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

    fn of(group: &Group) -> Self {
        Self::new(group.game, &group.rules, &group.players)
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
            repetition.pairs += u128::from(games).pow(2);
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
    /// The sum of the squares of each deal's number of games.
    pairs: u128,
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

    /// The same for a group of a summary.
    pub(crate) fn distinct_deals_of(&self, group: &Group, totals: &GroupTotals) -> Option<String> {
        self.distinct_deals(GroupId::of(group), totals.records())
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

    pub(crate) fn warning(&self, summary: &Summary) -> Option<String> {
        let mut all_games = 0;
        let mut all_deals = 0;
        for (group, totals) in &summary.groups {
            let games = totals.records();
            if let Some(deals) = self.count_deals(GroupId::of(group), games) {
                all_games += games;
                all_deals += deals;
            }
        }
        (all_games > 0).then(|| {
            format!(
                "deals recur: {} games have {}. The intervals shown are widened by deal; \
                those in a CSV or from a tally take every game as independent, and are too narrow",
                grouped(all_games),
                self.tell(all_deals)
            )
        })
    }

    /// A group's rows as people are shown them: widened if its deals recur, and with shares within 0 and 1.
    pub(crate) fn rows_of(
        &self,
        summary: &Summary,
        group: &Group,
        totals: &GroupTotals,
    ) -> Vec<(Metric, Row)> {
        let repetition = self.groups.get(&GroupId::of(group));
        let mut rows = summary.rows_of(group, totals);
        for (metric, row) in &mut rows {
            if let Some(repetition) = repetition {
                row.interval = repetition.widened(row, metric);
            }
            if metric.topic.unit == Unit::Share {
                row.interval = row.interval.map(|(low, high)| (low.max(0.0), high.min(1.0)));
            }
        }
        rows
    }
}

impl Repetition {
    /// Supposes the worst: that the games of one deal all have the same number.
    fn widened(self, row: &Row, metric: &Metric) -> Option<(f64, f64)> {
        let independent_games = row.n as f64 * self.games as f64 / self.pairs as f64;
        let estimate = Estimate { mean: row.mean, interval: row.interval };
        if metric.yes_or_no {
            estimate.rate_as_if_of(independent_games)
        } else {
            estimate.mean_as_if_of(independent_games, row.n)
        }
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
