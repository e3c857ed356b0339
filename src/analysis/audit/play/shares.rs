//! One share for each game, and how surely their mean lies beyond a bound.
//!
//! Games are independent, and a share is between 0 and 1. Nothing else is assumed, so this holds for few games, for
//! skewed shares, and as far out in the tail as thousands of pairs need.

use smallvec::SmallVec;

/// A share is kept as so many equal steps.
const STEPS: f64 = 64.0;
const HALVINGS: u32 = 24;

/// Each step that has come up, and how often.
#[derive(Clone, Debug, Default)]
pub(super) struct Shares(SmallVec<[(u8, u32); 2]>);

impl Shares {
    pub(super) fn add(&mut self, share: f64) {
        let step = (share.clamp(0.0, 1.0) * STEPS).round_ties_even() as u8;
        match self.0.iter_mut().find(|(known, _)| *known == step) {
            Some((_, games)) => *games += 1,
            None => self.0.push((step, 1)),
        }
    }

    /// The games that are not among `part`.
    pub(super) fn without(&self, part: &Self) -> Self {
        let in_part = |step| part.0.iter().find(|(other, _)| *other == step).map_or(0, |(_, games)| *games);
        let rest = self.0.iter().map(|&(step, games)| (step, games - in_part(step)));
        Self(rest.filter(|&(_, games)| games > 0).collect())
    }

    fn each(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().map(|&(step, games)| (f64::from(step) / STEPS, f64::from(games)))
    }

    pub(super) fn games(&self) -> u64 {
        self.0.iter().map(|&(_, games)| u64::from(games)).sum()
    }

    pub(super) fn mean(&self) -> f64 {
        self.each().map(|(share, games)| share * games).sum::<f64>() / self.games().max(1) as f64
    }

    /// The logarithm of what the best steady bet on `gain` would have made of a stake of 1. A gain is at least -1.
    fn winnings(&self, gain: impl Fn(f64) -> f64) -> f64 {
        let slope = |bet: f64| {
            self.each().map(|(share, games)| games * gain(share) / (1.0 + bet * gain(share))).sum::<f64>()
        };
        if slope(0.0) <= 0.0 {
            return 0.0;
        }
        let bet = crossing(0.0, 1.0, |bet| slope(bet) > 0.0);
        self.each().map(|(share, games)| games * (bet * gain(share)).ln_1p()).sum()
    }

    /// The evidence that the true mean is above a bound. It is minus the logarithm of Chernoff's bound, for the
    /// distribution with that mean that makes these shares likeliest.
    pub(super) fn evidence_above(&self, bound: f64) -> f64 {
        self.winnings(|share| (share - bound) / bound.max(f64::EPSILON))
    }

    pub(super) fn evidence_below(&self, bound: f64) -> f64 {
        self.winnings(|share| (bound - share) / (1.0 - bound).max(f64::EPSILON))
    }

    /// The evidence that these shares, once `reduced`, still lie above `others`. It is Chernoff's bound on a random
    /// split of all the games giving so high a sum, which is the ratio of likelihoods of a logistic regression.
    pub(super) fn evidence_beyond(&self, others: &Self, reduced: impl Fn(f64) -> f64) -> f64 {
        const STEEPEST: f64 = 200.0;
        let own = Vec::from_iter(self.each().map(|(share, games)| (reduced(share), games)));
        let own_sum: f64 = own.iter().map(|(share, games)| share * games).sum();
        let own_games = self.games() as f64;
        if others.games() == 0 || own_sum <= own_games * others.mean() {
            return 0.0;
        }
        let all = || own.iter().copied().chain(others.each());
        // The chance that a game with some share is one of these.
        let chance = |share: f64, start: f64, slope: f64| 1.0 / (1.0 + (-start - slope * share).exp());
        let start_for = |slope: f64| {
            let expected =
                |start| all().map(|(share, games)| games * chance(share, start, slope)).sum::<f64>();
            crossing(-STEEPEST - 20.0, 20.0, |start| expected(start) < own_games)
        };
        let slope = crossing(0.0, STEEPEST, |slope| {
            let start = start_for(slope);
            all().map(|(share, games)| games * share * chance(share, start, slope)).sum::<f64>() < own_sum
        });
        let likelihood = |slope: f64| {
            let start = start_for(slope);
            let totals = all().map(|(share, games)| games * (start + slope * share).exp().ln_1p());
            own_games * start + slope * own_sum - totals.sum::<f64>()
        };
        (likelihood(slope) - likelihood(0.0)).max(0.0)
    }
}

/// The last number up to which `holds` is true.
fn crossing(mut low: f64, mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        if holds(middle) { low = middle } else { high = middle }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;

    fn coins(heads: u32, tails: u32) -> Shares {
        Shares([(STEPS as u8, heads), (0, tails)].into_iter().collect())
    }

    fn divergence(seen: f64, chance: f64) -> f64 {
        seen * (seen / chance).ln() + (1.0 - seen) * ((1.0 - seen) / (1.0 - chance)).ln()
    }

    #[test]
    fn for_coins_the_evidence_is_the_divergence_of_kullback_and_leibler() {
        assert!((coins(70, 30).evidence_above(0.4) - 100.0 * divergence(0.7, 0.4)).abs() < 1e-4);
        assert!((coins(70, 30).evidence_below(0.9) - 100.0 * divergence(0.7, 0.9)).abs() < 1e-4);
        assert_eq!((coins(70, 30).evidence_above(0.8), coins(70, 30).evidence_below(0.6)), (0.0, 0.0));
        // Two coins of one chance are likeliest with the chance of their pool.
        let pooled = 100.0 * divergence(0.7, 0.3) + 400.0 * divergence(0.2, 0.3);
        assert!((coins(70, 30).evidence_beyond(&coins(80, 320), |share| share) - pooled).abs() < 1e-2);
    }

    /// Nearly every game is a little above the mean, and a few are far below it. A normal curve fails here.
    #[test]
    fn skewed_shares_give_a_small_p_value_no_more_often_than_it_says() {
        let mut rng = Chance::new(1, 0).for_deal();
        for games in [5, 20, 100] {
            let mut is_small = || {
                let mut shares = Shares::default();
                (0..games).for_each(|_| shares.add(if rng.below(17) == 0 { 0.0 } else { 17.0 / 32.0 }));
                (-shares.evidence_above(0.5)).exp() <= 0.01
            };
            assert!((0..5000).filter(|_| is_small()).count() <= 50);
        }
    }
}
