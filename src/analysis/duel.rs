//! The score of a match. The deal is the unit of every interval, since its games share their luck.

use super::Estimate;
use super::interval::variance;
use crate::game::{About, Counters, End, Seat, Seating, Sums};

/// A's share of one deal's games is counted in twelfths: a deal has up to six games, and a tie is half of one.
pub(crate) const SHARES: usize = 12;

/// One game of a deal, as player A sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameScore {
    pub role: &'static str,
    /// A's points, unless somebody forfeited.
    pub points: Option<i64>,
    /// 1 if A won, 0 for a tie, -1 if B won.
    pub sign: i64,
}

impl GameScore {
    /// `outcome` is the game's end, or the seat that forfeited.
    pub(crate) fn new(game: &About, seating: Seating, outcome: Result<End, Seat>) -> Self {
        let for_a = |seat: Seat, amount: i64| if seating.is_a(seat) { amount } else { -amount };
        let points = outcome.map(|end| for_a(seating.scored, (game.margin)(&end.scores, seating.scored)));
        Self {
            role: seating.role,
            points: points.ok(),
            sign: points.map_or_else(|seat| for_a(seat, -1), i64::signum),
        }
    }
}

/// The games of one deal together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DealScore {
    /// A's share of the wins, out of [`SHARES`].
    pub share: usize,
    /// A's mean points, times [`SHARES`]. A deal with a forfeit has none.
    pub points: Option<i64>,
}

impl DealScore {
    pub(crate) fn new(game: &About, games: &[GameScore]) -> Self {
        let (total, count, half) = (
            games.iter().map(|game| game.points).sum::<Option<i64>>(),
            games.len() as i64,
            SHARES as i64 / 2,
        );
        let (lead, points) = match (game.whole_deal, total) {
            (Some(convert), Some(total)) => (half * convert(total).signum(), Some(2 * half * convert(total))),
            // Where a deal is won as a whole, a forfeit loses it as a whole.
            (Some(_), None) => (
                half * games
                    .iter()
                    .filter(|game| game.points.is_none())
                    .map(|game| game.sign)
                    .sum::<i64>()
                    .signum(),
                None,
            ),
            (None, _) => (
                half * games.iter().map(|game| game.sign).sum::<i64>() / count,
                total.map(|total| 2 * half * total / count),
            ),
        };
        Self { share: (half + lead) as usize, points }
    }
}

/// The wins and points of some deals.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// How many deals gave A each share.
    pub by_share: [u64; SHARES + 1],
    /// The deals that have points, and their points.
    scored: Counters,
}

impl Default for Standing {
    fn default() -> Self {
        Self { by_share: [0; SHARES + 1], scored: Counters::new(2) }
    }
}

impl Standing {
    pub(crate) fn add(&mut self, deal: DealScore) {
        self.by_share[deal.share] += 1;
        if let Some(points) = deal.points {
            self.scored.add(0, 1);
            self.scored.add(1, points);
        }
    }

    pub(crate) fn deals(&self) -> u64 {
        self.by_share.iter().sum()
    }

    pub(crate) fn scored_deals(&self) -> u64 {
        self.scored.games(0)
    }

    fn shares(&self) -> Sums {
        let weighted = |power: u32| {
            self.by_share
                .iter()
                .zip(0_u128..)
                .map(|(&deals, share)| u128::from(deals) * share.pow(power))
                .sum::<u128>()
        };
        Sums { sum: weighted(1) as i128, squares: weighted(2) }
    }

    pub(crate) fn win_rate(&self) -> Estimate {
        let rate = Estimate::of_mean(self.shares(), self.deals(), SHARES as u32);
        Estimate { interval: rate.interval.map(|(low, high)| (low.max(0.0), high.min(1.0))), ..rate }
    }

    pub(crate) fn points(&self) -> Option<Estimate> {
        (self.scored_deals() > 0)
            .then(|| Estimate::of_mean(self.scored.0[1], self.scored_deals(), SHARES as u32))
    }

    /// The deals that would tell the win rate seen so far from one half, four times in five.
    pub(crate) fn deals_needed(&self) -> Option<f64> {
        let edge = (self.win_rate().mean - 0.5) * SHARES as f64;
        (edge != 0.0 && self.deals() > 1)
            .then(|| (1.96_f64 + 0.84).powi(2) * variance(self.shares(), self.deals()) / (edge * edge))
    }
}

/// A match so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub overall: Standing,
    pub by_role: Vec<(&'static str, Standing)>,
    pub games: u64,
    /// By A, and by B.
    pub forfeits: [u64; 2],
}

impl Score {
    pub(crate) fn add(&mut self, game: &'static About, games: &[GameScore]) -> DealScore {
        let deal = DealScore::new(game, games);
        self.overall.add(deal);
        self.games += games.len() as u64;
        games
            .iter()
            .filter(|game| game.points.is_none())
            .for_each(|game| self.forfeits[usize::from(game.sign > 0)] += 1);
        for (place, in_role) in games.chunk_by(|a, b| a.role == b.role).enumerate() {
            self.by_role
                .resize_with(self.by_role.len().max(place + 1), || (in_role[0].role, Standing::default()));
            let alone = DealScore::new(&About { whole_deal: None, ..*game }, in_role);
            self.by_role[place].1.add(DealScore { points: deal.points.and(alone.points), ..alone });
        }
        deal
    }
}
