//! A sequential test between two win rates, by deal.
//!
//! A deal's result has no fixed distribution, so each hypothesis gets the likeliest one with its mean:
//! a generalised sequential probability ratio test. That also copes with deals that all end level.

use crate::error::{Error, Result};

/// Wald's bound for errors of 5% is ln 19, or 2.94. Fitting the distributions lets more errors through when
/// most deals end level, and this wider bound makes up for it.
const BOUND: f64 = 3.25;

/// Two win rates to tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt(pub [f64; 2]);

impl std::str::FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rate = |rate: &str| rate.trim().parse().ok().filter(|&rate| 0.0 < rate && rate < 1.0);
        let rates = text.split_once(',').and_then(|(first, second)| Some([rate(first)?, rate(second)?]));
        let rates = rates.filter(|rates| rates[0] != rates[1]);
        rates
            .map(Self)
            .ok_or_else(|| Error::is_not(text, "two different win rates between 0 and 1, such as 0.5,0.55"))
    }
}

impl Sprt {
    /// The rate that the deals so far accept, if they accept one.
    pub(crate) fn accepted(self, by_share: &[u64]) -> Option<f64> {
        let ratio = misfit(by_share, self.0[0]) - misfit(by_share, self.0[1]);
        (ratio.abs() >= BOUND).then(|| self.0[usize::from(ratio > 0.0)])
    }
}

/// How much log-likelihood the results lose when their distribution on 0 to 1 must have this mean.
fn misfit(by_share: &[u64], mean: f64) -> f64 {
    let parts = by_share.len() - 1;
    let seen = || {
        (0..=parts)
            .filter(|&share| by_share[share] > 0)
            .map(|share| (by_share[share] as f64, share as f64 / parts as f64 - mean))
    };
    // The dual of that problem is concave in one multiplier, whose range keeps every probability positive.
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        let slope: f64 = seen().map(|(deals, gap)| deals * gap / (1.0 + middle * gap)).sum();
        if slope > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    seen().map(|(deals, gap)| deals * (f64::midpoint(low, high) * gap).ln_1p()).sum()
}

#[cfg(test)]
mod tests {
    use super::super::duel::{DealScore, Standing};
    use super::*;
    use crate::chance::{Chance, Rng};

    /// A deal of two games with this win rate, in thousandths. The cards alone decide `level` in 100.
    fn deal(rate: usize, level: usize, rng: &mut Rng) -> DealScore {
        let when_open = (rate * 100 - 500 * level) / (100 - level);
        let share = if rng.below(100) < level {
            6
        } else {
            (0..2).filter(|_| rng.below(1000) < when_open).count() * 6
        };
        DealScore { share, points: Some(2 * share as i64 - 12), parts: 12 }
    }

    #[test]
    fn the_test_keeps_its_error_rates() {
        let test = Sprt([0.5, 0.56]);
        let mut rng = Chance::new(1, 0).for_deal();
        for (truth, level) in [(500, 0), (560, 0), (500, 80), (560, 80)] {
            let mut run = || {
                let mut standing = Standing::default();
                std::iter::repeat_with(|| deal(truth, level, &mut rng)).find_map(|deal| {
                    standing.add(deal);
                    test.accepted(&standing.by_share)
                })
            };
            let errors = (0..2000).filter(|_| run() != Some(truth as f64 / 1000.0)).count();
            // 5% of 2,000 is 100, with a standard deviation of 10.
            assert!((20..=120).contains(&errors), "{errors} errors at {truth} with {level}% level");
        }
    }

    #[test]
    fn intervals_cover_the_truth_95_times_in_100() {
        let mut rng = Chance::new(2, 0).for_deal();
        for (truth, level) in [(500, 0), (700, 0), (530, 70)] {
            let mut covered = [0, 0];
            for _ in 0..2000 {
                let mut standing = Standing::default();
                (0..300).for_each(|_| standing.add(deal(truth, level, &mut rng)));
                let rate = truth as f64 / 1000.0;
                let estimates = [(standing.win_rate(), rate), (standing.points().unwrap(), 2.0 * rate - 1.0)];
                for (covered, (estimate, truth)) in covered.iter_mut().zip(estimates) {
                    *covered += usize::from(
                        estimate.interval.is_some_and(|(low, high)| (low..=high).contains(&truth)),
                    );
                }
            }
            assert!(covered.iter().all(|covered| (1870..=1930).contains(covered)), "{covered:?} of 2,000");
        }
    }
}
