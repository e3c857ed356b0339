//! From the deals of a group to how much its intervals must widen.

use super::seeded::{SeededRanges, Stretch, games_of};
use super::sketch::{DealMark, DealSketch};
use crate::analysis::interval::Estimate;
use crate::words::counted;

/// The sample is trusted unless the buckets differ from it by more than this many of their standard errors.
const STANDARD_ERRORS: f64 = 6.5;

/// How often some games share their deals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Repetition {
    games: f64,
    /// The games that are not the first of their deal.
    repeats: f64,
    /// The ordered pairs of two games of one deal: Σm(m − 1), where a deal is played m times.
    pairs: f64,
    is_sampled: bool,
}

impl Repetition {
    /// `None` if no deal recurs. Those of the `games` whose deals are unknown count as independent.
    pub(crate) fn among(games: u64, sketch: &DealSketch, seeded: &SeededRanges) -> Option<Self> {
        let stretches = seeded.stretches();
        let mut found = Self::in_sketch(sketch, &stretches);
        for stretch in &stretches {
            found.add_deals(stretch.deals as f64, stretch.games_each as f64);
        }
        (found.pairs > 0.0).then_some(Self { games: games as f64, ..found })
    }

    /// Within the sketch, and between it and the `stretches`.
    fn in_sketch(sketch: &DealSketch, stretches: &[Stretch]) -> Self {
        let (sample, buckets) = sketch.contents();
        let mut own = Self::default();
        for &(_, games) in &sample {
            own.add_deals(1.0, games as f64);
        }
        let mut shared = Self::between_marks(&sample, stretches);
        if !buckets.is_empty() {
            let scale = sketch.games() as f64 / own.games;
            own = own.beyond_sample(&sample, &buckets, sketch.games() as f64);
            shared = shared.scaled(scale);
        }
        own.plus(shared)
    }

    /// One deal may be counted in several places: without a seed, with one, and in a seeded range.
    fn between_marks(sample: &[(DealMark, u64)], stretches: &[Stretch]) -> Self {
        let mut shared = Self::default();
        for same_cards in sample.chunk_by(|(one, _), (next, _)| one.fingerprint == next.fingerprint) {
            // The mark without an origin comes first, and goes with the first that has one.
            let mut unseeded = 0.0;
            for &(deal, games) in same_cards {
                let games = games as f64;
                let Some(origin) = deal.origin else {
                    unseeded = games;
                    continue;
                };
                shared.join(unseeded, games);
                shared.join(unseeded + games, games_of(stretches, origin) as f64);
                unseeded = 0.0;
            }
        }
        shared
    }

    /// Goes from the figures of a sample to those of all its sketch's `games`.
    fn beyond_sample(self, sample: &[(DealMark, u64)], buckets: &[i64], games: f64) -> Self {
        let from_sample = self.scaled(games / self.games);
        // Both estimate Σm². The sample's is exact if all deals are played equally often.
        let squares_of_sample = from_sample.pairs + games;
        let in_buckets: f64 = buckets.iter().map(|&bucket| (bucket as f64).powi(2)).sum();
        let squares = self.pairs + self.games + in_buckets;
        let standard_error = squares_of_sample * (2.0 / buckets.len() as f64).sqrt();
        if (squares - squares_of_sample).abs() <= STANDARD_ERRORS * standard_error {
            return from_sample;
        }
        // Fingerprints lie evenly, so the highest in the sample tells how many deals there are.
        let highest = sample.last().map_or(u64::MAX, |(deal, _)| deal.fingerprint);
        let deals = (sample.len() as f64 - 1.0) * u64::MAX as f64 / highest as f64;
        Self { repeats: (games - deals).max(1.0), pairs: (squares - games).max(0.0), ..from_sample }
    }

    fn add_deals(&mut self, deals: f64, games_each: f64) {
        self.games += deals * games_each;
        self.repeats += deals * (games_each - 1.0);
        self.pairs += deals * games_each * (games_each - 1.0);
    }

    /// Two sets of games that were counted apart prove to have one deal.
    fn join(&mut self, games: f64, other_games: f64) {
        if games > 0.0 && other_games > 0.0 {
            self.repeats += 1.0;
            self.pairs += 2.0 * games * other_games;
        }
    }

    fn scaled(self, by: f64) -> Self {
        Self { games: self.games * by, repeats: self.repeats * by, pairs: self.pairs * by, is_sampled: true }
    }

    /// These games and the other ones.
    fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            repeats: self.repeats + other.repeats,
            pairs: self.pairs + other.pairs,
            is_sampled: self.is_sampled || other.is_sampled,
        }
    }

    pub(crate) fn games(self) -> u64 {
        self.games.round() as u64
    }

    /// Such as "10 distinct deals".
    pub(crate) fn distinct_deals(self) -> String {
        let deals = counted((self.games - self.repeats).round().max(1.0) as u64, "distinct deal");
        if self.is_sampled { format!("about {deals}") } else { deals }
    }

    /// How many games of different deals say as much as `n` of these.
    pub(crate) fn independent_games(self, n: u64) -> f64 {
        n as f64 * self.games / (self.games + self.pairs)
    }

    /// The interval of `n` of the games. It supposes the worst: that the games of one deal all have the same number.
    pub(crate) fn widen(self, estimate: Estimate, n: u64, is_rate: bool) -> Option<(f64, f64)> {
        let independent_games = self.independent_games(n);
        if is_rate {
            estimate.rate_as_if_of(independent_games)
        } else {
            estimate.mean_as_if_of(independent_games, n)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::mix;
    use crate::rulebook::Sums;

    const EVENTS: u64 = 400;

    /// How many games the deal of each number has.
    type Plays = fn(u64) -> u64;

    /// The share of events whose interval holds the true mean. A deal's number is one of 0 to 100, whoever plays it.
    fn coverage(deals: u64, plays: Plays) -> f64 {
        let mut covered = 0;
        for event in 0..EVENTS {
            let mut sketch = DealSketch::default();
            let mut sums = Sums { sum: 0, squares: 0 };
            for deal in 0..deals {
                let fingerprint = mix(mix(event + 1).wrapping_add(deal));
                let number = mix(!fingerprint) % 101;
                for _ in 0..plays(deal) {
                    sketch.add(DealMark { fingerprint, origin: None });
                    sums.sum += i128::from(number);
                    sums.squares += u128::from(number * number);
                }
            }
            let games = sketch.games();
            let repetition = Repetition::among(games, &sketch, &SeededRanges::default()).unwrap();
            let (low, high) = repetition.widen(Estimate::of_mean(sums, games, 1), games, false).unwrap();
            covered += u32::from((low..=high).contains(&50.0));
        }
        f64::from(covered) / EVENTS as f64
    }

    #[test]
    fn intervals_cover_at_their_rate_within_the_sample_and_beyond() {
        let cases: [(&str, u64, Plays); 5] = [
            ("a club's evening", 24, |_| 12),
            ("uneven", 300, |deal| 1 + deal % 9),
            ("a long match", 4000, |_| 2),
            ("long and uneven", 4000, |deal| 1 + deal % 5),
            ("a few deals that the sample misses", 6000, |deal| if deal < 10 { 100 } else { 1 }),
        ];
        for (name, deals, plays) in cases {
            // Three standard errors of 400 events are 3.3%.
            let share = coverage(deals, plays);
            assert!((0.917..=0.983).contains(&share), "{name}: {share}");
        }
    }

    #[test]
    fn distinct_deals_are_never_taken_to_recur() {
        for event in 0..EVENTS {
            for size in [DealSketch::SMALL_SIZE, DealSketch::USUAL_SIZE] {
                let mut sketch = DealSketch::new(size);
                for deal in 0..20 * event {
                    sketch.add(DealMark { fingerprint: mix(mix(event).wrapping_add(deal)), origin: None });
                }
                assert!(Repetition::among(sketch.games(), &sketch, &SeededRanges::default()).is_none());
            }
        }
    }
}
