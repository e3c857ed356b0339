//! A sequential test between two win rates, or two means of points, by deal.
//!
//! A deal's result has no fixed distribution, so each hypothesis gets the likeliest one with its mean:
//! a generalised sequential probability ratio test. That also copes with deals that all end level.

use super::standing::Standing;
use crate::error::{Error, Result};
use crate::rulebook::DecidedBy;

/// Wald's bound for errors of 5% is ln 19, or 2.94. Fitting the distributions lets more errors through when
/// most deals end level, and this wider bound makes up for it.
const BOUND: f64 = 3.25;

/// Points have no bounds, so their test takes their mean to be normal. That needs some deals, with a rare big pot among them.
const FEWEST_DEALS_FOR_POINTS: u64 = 100;

/// Two values to tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub values: [f64; 2],
    decided_by: DecidedBy,
}

impl Sprt {
    /// Reads `FIRST,SECOND`.
    pub(crate) fn parse(text: &str, decided_by: DecidedBy) -> Result<Self> {
        let (range, expected) = match decided_by {
            DecidedBy::Wins => {
                (f64::MIN_POSITIVE..1.0, "two different win rates between 0 and 1, such as 0.5,0.55")
            }
            DecidedBy::Points => (-1e15..1e15, "two different means of points, such as 0,0.5"),
        };
        let value = |text: &str| text.trim().parse().ok().filter(|value| range.contains(value));
        match text.split_once(',').map(|(first, second)| (value(first), value(second))) {
            Some((Some(first), Some(second))) if first != second => {
                Ok(Self { values: [first, second], decided_by })
            }
            _ => Err(Error::is_not(text, expected)),
        }
    }

    /// The value that the deals so far accept, if they accept one.
    pub(crate) fn accepted(self, standing: &Standing) -> Option<f64> {
        let misfit = |mean: f64| match self.decided_by {
            DecidedBy::Wins => Some(misfit_of_shares(&standing.by_share, mean)),
            DecidedBy::Points => misfit_of_points(standing, mean),
        };
        let ratio = misfit(self.values[0])? - misfit(self.values[1])?;
        (ratio.abs() >= BOUND).then(|| self.values[usize::from(ratio > 0.0)])
    }
}

/// The log-likelihood that points lose under the likeliest normal distribution with this mean, but for a constant.
fn misfit_of_points(standing: &Standing, mean: f64) -> Option<f64> {
    let deals = standing.deals();
    if deals < FEWEST_DEALS_FOR_POINTS {
        return None;
    }
    let gap = standing.points()?.mean - mean;
    // A run of deals with too few big pots also has too small a variance. This allowance for that fades with the deals.
    let allowance = 8.0 * standing.points_range()?.powi(2) / deals as f64;
    let variance = standing.variance(DecidedBy::Points)? + allowance;
    Some(deals as f64 / 2.0 * (variance + gap * gap).ln())
}

/// How much log-likelihood the results lose when their distribution on 0 to 1 must have this mean.
fn misfit_of_shares(by_share: &[u64], mean: f64) -> f64 {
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
    use super::super::standing::DealScore;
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
        DealScore { share, points: 2 * share as i64 - 12, parts: 12 }
    }

    #[test]
    fn the_test_keeps_its_error_rates() {
        let test = Sprt::parse("0.5,0.56", DecidedBy::Wins).unwrap();
        let mut rng = Chance::new(1, 0).for_deal();
        for (truth, level) in [(500, 0), (560, 0), (500, 80), (560, 80)] {
            let mut run = || {
                let mut standing = Standing::default();
                std::iter::repeat_with(|| deal(truth, level, &mut rng)).find_map(|deal| {
                    standing.add(deal, 0);
                    test.accepted(&standing)
                })
            };
            let errors = (0..2000).filter(|_| run() != Some(truth as f64 / 1000.0)).count();
            // 5% of 2,000 is 100, with a standard deviation of 10.
            assert!((20..=120).contains(&errors), "{errors} errors at {truth} with {level}% level");
        }
    }

    #[test]
    fn the_test_of_points_keeps_its_error_rates_when_one_pot_in_ten_is_won() {
        let test = Sprt::parse("0,1", DecidedBy::Points).unwrap();
        let mut rng = Chance::new(3, 0).for_deal();
        for truth in [0, 1] {
            let mut run = || {
                let mut standing = Standing::default();
                loop {
                    let chips = truth + if rng.below(10) == 0 { 27 } else { -3 };
                    standing.add(DealScore { share: 6, points: 12 * chips, parts: 12 }, 0);
                    if let Some(accepted) = test.accepted(&standing) {
                        return accepted;
                    }
                }
            };
            let errors = (0..2000).filter(|_| run() != truth as f64).count();
            assert!((1..=120).contains(&errors), "{errors} errors at {truth}");
        }
    }

    #[test]
    fn intervals_cover_the_truth_95_times_in_100() {
        let mut rng = Chance::new(2, 0).for_deal();
        for (truth, level) in [(500, 0), (700, 0), (530, 70)] {
            let mut covered = [0, 0];
            for _ in 0..2000 {
                let mut standing = Standing::default();
                (0..300).for_each(|_| standing.add(deal(truth, level, &mut rng), 0));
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

    #[test]
    fn intervals_also_cover_the_truth_when_deals_are_played_again() {
        let mut rng = Chance::new(4, 0).for_deal();
        let mut covered = 0;
        for _ in 0..2000 {
            let mut standing = Standing::default();
            for _ in 0..100 {
                let deal = deal(600, 0, &mut rng);
                let plays = 1 + rng.below(12) as u64;
                (0..plays).for_each(|earlier_plays| standing.add(deal, earlier_plays));
            }
            let (low, high) = standing.win_rate().interval.unwrap();
            covered += usize::from((low..=high).contains(&0.6));
        }
        assert!((1870..=1930).contains(&covered), "{covered} of 2,000");
    }
}
