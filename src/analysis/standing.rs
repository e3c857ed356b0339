//! The wins and points of some deals of a match, and their intervals.

use super::interval::{Estimate, Z, variance};
use crate::rulebook::{DecidedBy, Sums};

/// The games of one deal together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DealScore {
    /// A's share of the wins, in `parts`.
    pub share: usize,
    /// A's mean points, times `parts`.
    pub points: i64,
    /// The same for all the deals of a match.
    pub parts: usize,
}

/// The wins and points of some deals.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// How many deals gave A each share.
    pub by_share: Vec<u64>,
    points: Sums,
    /// The lowest and the highest points of a deal.
    extremes: Option<(i64, i64)>,
    /// How many pairs of the deals are the same deal.
    like_pairs: u128,
    /// Whether a player meets itself, so that deals which all end level are no accident.
    pub is_level_for_sure: bool,
}

impl Default for Standing {
    fn default() -> Self {
        Self {
            by_share: vec![0; 13],
            points: Sums::default(),
            extremes: None,
            like_pairs: 0,
            is_level_for_sure: false,
        }
    }
}

impl Standing {
    pub(crate) fn add(&mut self, deal: DealScore, earlier_plays: u64) {
        self.by_share.resize(deal.parts + 1, 0);
        self.by_share[deal.share] += 1;
        self.points.add(deal.points);
        let (lowest, highest) = self.extremes.unwrap_or((deal.points, deal.points));
        self.extremes = Some((lowest.min(deal.points), highest.max(deal.points)));
        self.like_pairs += u128::from(earlier_plays);
    }

    fn parts(&self) -> u32 {
        self.by_share.len() as u32 - 1
    }

    pub(crate) fn deals(&self) -> u64 {
        self.by_share.iter().sum()
    }

    /// How many different deals would say as much. It supposes the worst: that a deal always ends alike.
    pub(crate) fn independent_deals(&self) -> f64 {
        let deals = self.deals() as f64;
        deals / (1.0 + 2.0 * self.like_pairs as f64 / deals)
    }

    fn shares(&self) -> Sums {
        let mut sums = Sums::default();
        for (share, &deals) in (0_u128..).zip(&self.by_share) {
            sums.sum += (u128::from(deals) * share) as i128;
            sums.squares += u128::from(deals) * share * share;
        }
        sums
    }

    /// The sums of what decides the match, in parts.
    fn sums(&self, decided_by: DecidedBy) -> Sums {
        match decided_by {
            DecidedBy::Points => self.points,
            DecidedBy::Wins => self.shares(),
        }
    }

    fn mean(&self, decided_by: DecidedBy) -> Estimate {
        Estimate::of_mean(self.sums(decided_by), self.deals(), self.parts())
    }

    /// Widens an interval that takes the deals as independent, if some are the same.
    fn allowing_for_repeats(&self, estimate: Estimate) -> Estimate {
        if self.like_pairs == 0 {
            return estimate;
        }
        Estimate { interval: estimate.mean_as_if_of(self.independent_deals(), self.deals()), ..estimate }
    }

    /// Whether an interval has no width only because no deal has ended otherwise yet.
    fn lacks_spread(&self, estimate: Estimate) -> bool {
        !self.is_level_for_sure && estimate.interval.is_some_and(|(low, high)| low == high)
    }

    /// A win rate over these deals as it is reported, from one that takes them as independent.
    pub(super) fn rate_from(&self, plain: Estimate) -> Estimate {
        let rate = self.allowing_for_repeats(plain);
        if self.lacks_spread(rate) {
            // By Wilson's bound this share of deals may yet end otherwise, and those may be lost or won.
            let unseen = Z * Z / (self.independent_deals() + Z * Z);
            let seen = rate.mean * (1.0 - unseen);
            return Estimate { interval: Some((seen, seen + unseen)), ..rate };
        }
        Estimate { interval: rate.interval.map(|(low, high)| (low.max(0.0), high.min(1.0))), ..rate }
    }

    /// The same for points. They have no bounds, so without any spread there is no interval.
    pub(super) fn points_from(&self, plain: Estimate) -> Estimate {
        let points = self.allowing_for_repeats(plain);
        Estimate { interval: points.interval.filter(|_| !self.lacks_spread(points)), ..points }
    }

    pub(crate) fn win_rate(&self) -> Estimate {
        self.rate_from(self.mean(DecidedBy::Wins))
    }

    pub(crate) fn points(&self) -> Option<Estimate> {
        (self.deals() > 0).then(|| self.points_from(self.mean(DecidedBy::Points)))
    }

    /// The variance of a deal's share or points, from two deals on.
    pub(crate) fn variance(&self, decided_by: DecidedBy) -> Option<f64> {
        let of_parts = variance(self.sums(decided_by), self.deals());
        (self.deals() > 1).then(|| of_parts / f64::from(self.parts()).powi(2))
    }

    /// How far apart the best deal and the worst are, in points.
    pub(crate) fn points_range(&self) -> Option<f64> {
        let (lowest, highest) = self.extremes?;
        Some((highest - lowest) as f64 / f64::from(self.parts()))
    }

    /// How far A is ahead in what decides the match: 0 if the players are level. Deals that all end alike give no width.
    pub(crate) fn lead(&self, decided_by: DecidedBy) -> Estimate {
        let level = if decided_by == DecidedBy::Wins { 0.5 } else { 0.0 };
        let Estimate { mean, interval } = self.allowing_for_repeats(self.mean(decided_by));
        Estimate { mean: mean - level, interval: interval.map(|(low, high)| (low - level, high - level)) }
    }

    /// The different deals that would tell the lead seen so far from none, four times in five.
    pub(crate) fn deals_needed(&self, decided_by: DecidedBy) -> Option<f64> {
        let lead = self.lead(decided_by).mean;
        let spread = self.variance(decided_by)?;
        (lead != 0.0).then(|| (1.96_f64 + 0.84).powi(2) * spread / (lead * lead))
    }
}
