//! The score of a match. The deal is the unit of every interval, since its games share their luck.

use super::interval::{Estimate, Z, variance};
use crate::engine::AnyRecord;
use crate::rulebook::{About, Counters, DecidedBy, End, Seating, Sums};
use crate::seat::Seat;

/// A's share of one deal's games is counted in twelfths, or finer if a tie in one of them needs that.
fn parts_of_a_deal(games: usize) -> usize {
    (1..).map(|dozens| 12 * dozens).find(|parts| parts % (2 * games) == 0).unwrap_or(12)
}

/// One game of a deal, as player A sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameScore {
    pub role: &'static str,
    /// A's points, unless somebody forfeited.
    pub points: Option<i64>,
    /// 1 if A won, 0 for a tie, -1 if B won.
    pub sign: i64,
    /// The same game seen from its first role, in a game with roles that has ended.
    pub in_role: Option<RoleScore>,
}

/// One game, for the side that A had when it is told by who had the first role.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoleScore {
    /// 0 if A had the first role, and 1 if B had.
    pub role: usize,
    /// The first role's points, negated if they were B's.
    pub points: i64,
}

/// A mean over games, of which each deal has any number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MeanByDeal {
    deals: f64,
    games: f64,
    sum: f64,
    /// Over the deals: the sums of games², of games × sum, and of sum².
    products: [f64; 3],
}

impl MeanByDeal {
    fn add_deal(&mut self, numbers: impl Iterator<Item = f64>) {
        let (games, sum) = numbers.fold((0.0, 0.0), |(games, sum), number| (games + 1.0, sum + number));
        self.deals += 1.0;
        self.games += games;
        self.sum += sum;
        for (total, product) in self.products.iter_mut().zip([games * games, games * sum, sum * sum]) {
            *total += product;
        }
    }

    pub(crate) fn estimate(&self) -> Option<Estimate> {
        let mean = self.sum / self.games;
        let [games_squared, mixed, sums_squared] = self.products;
        let squares = (sums_squared - 2.0 * mean * mixed + mean * mean * games_squared).max(0.0);
        let margin = Z * (squares * self.deals / (self.deals - 1.0)).sqrt() / self.games;
        (self.games > 0.0).then(|| Estimate {
            mean,
            interval: (self.deals > 1.0).then_some((mean - margin, mean + margin)),
        })
    }
}

impl GameScore {
    /// `outcome` is the game's end, or the seat that forfeited.
    pub(crate) fn new(record: &dyn AnyRecord, seating: Seating, outcome: Result<End, Seat>) -> Self {
        let header = record.header();
        let Seating { scored, role, .. } = seating;
        let for_a = |seat: Seat, amount: i64| if seating.is_a(seat) { amount } else { -amount };
        match outcome {
            Ok(End { scores, .. }) => {
                let points = (header.game.margin)(&scores, scored);
                let sign = (header.game.outcome)(&scores, header.seats, scored) as i64;
                let in_first_role = header.seats.iter().find(|&&seat| record.side(seat) == Some(0));
                let in_role = in_first_role.map(|&seat| RoleScore {
                    role: usize::from(!seating.is_a(seat)),
                    points: for_a(seat, (header.game.margin)(&scores, seat)),
                });
                Self { role, points: Some(for_a(scored, points)), sign: for_a(scored, sign), in_role }
            }
            Err(loser) => Self { role, points: None, sign: for_a(loser, -1), in_role: None },
        }
    }
}

/// The games of one deal together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DealScore {
    /// A's share of the wins, in `parts`.
    pub share: usize,
    /// A's mean points, times `parts`. A deal with a forfeit has none.
    pub points: Option<i64>,
    /// The same for all the deals of a match.
    pub parts: usize,
}

impl DealScore {
    /// Each game counts by itself.
    fn by_games(games: &[GameScore]) -> Self {
        let parts = parts_of_a_deal(games.len());
        let count = games.len() as i64;
        let half = parts as i64 / 2;
        let lead = half * games.iter().map(|game| game.sign).sum::<i64>() / count;
        let points = total_points(games).map(|total| parts as i64 * total / count);
        Self { share: (half + lead) as usize, points, parts }
    }

    /// The deal is won as a whole by its points, which `convert` makes from those of its games.
    fn as_a_whole(games: &[GameScore], convert: fn(i64) -> i64) -> Self {
        let parts = parts_of_a_deal(games.len());
        let half = parts as i64 / 2;
        let points = total_points(games).map(convert);
        // A forfeit loses the deal as a whole.
        let by_forfeits = || games.iter().filter(|game| game.points.is_none()).map(|game| game.sign).sum();
        let lead = half * points.unwrap_or_else(by_forfeits).signum();
        Self { share: (half + lead) as usize, points: points.map(|points| parts as i64 * points), parts }
    }
}

fn total_points(games: &[GameScore]) -> Option<i64> {
    games.iter().map(|game| game.points).sum()
}

/// The cells of [`Standing::scored`].
const DEALS: usize = 0;
const POINTS: usize = 1;

/// The wins and points of some deals.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// How many deals gave A each share.
    pub by_share: Vec<u64>,
    /// The deals that have points, and their points.
    scored: Counters,
    /// The lowest and the highest points of a deal.
    extremes: Option<(i64, i64)>,
}

impl Default for Standing {
    fn default() -> Self {
        Self { by_share: vec![0; 13], scored: Counters::new(2), extremes: None }
    }
}

impl Standing {
    pub(crate) fn add(&mut self, deal: DealScore) {
        self.by_share.resize(deal.parts + 1, 0);
        self.by_share[deal.share] += 1;
        if let Some(points) = deal.points {
            self.scored.add(DEALS, 1);
            self.scored.add(POINTS, points);
            let (lowest, highest) = self.extremes.unwrap_or((points, points));
            self.extremes = Some((lowest.min(points), highest.max(points)));
        }
    }

    fn parts(&self) -> u32 {
        self.by_share.len() as u32 - 1
    }

    pub(crate) fn deals(&self) -> u64 {
        self.by_share.iter().sum()
    }

    pub(crate) fn scored_deals(&self) -> u64 {
        self.scored.games(DEALS)
    }

    fn shares(&self) -> Sums {
        let mut sums = Sums::default();
        for (share, &deals) in (0_u128..).zip(&self.by_share) {
            sums.sum += (u128::from(deals) * share) as i128;
            sums.squares += u128::from(deals) * share * share;
        }
        sums
    }

    pub(crate) fn win_rate(&self) -> Estimate {
        let rate = Estimate::of_mean(self.shares(), self.deals(), self.parts());
        Estimate { interval: rate.interval.map(|(low, high)| (low.max(0.0), high.min(1.0))), ..rate }
    }

    pub(crate) fn points(&self) -> Option<Estimate> {
        (self.scored_deals() > 0)
            .then(|| Estimate::of_mean(self.scored.cells[POINTS], self.scored_deals(), self.parts()))
    }

    /// The variance of a deal's points, from two deals on.
    pub(crate) fn points_variance(&self) -> Option<f64> {
        let of_parts = || variance(self.scored.cells[POINTS], self.scored_deals());
        (self.scored_deals() > 1).then(|| of_parts() / f64::from(self.parts()).powi(2))
    }

    /// How far apart the best deal and the worst are, in points.
    pub(crate) fn points_range(&self) -> Option<f64> {
        let (lowest, highest) = self.extremes?;
        Some((highest - lowest) as f64 / f64::from(self.parts()))
    }

    /// How far A is ahead in what decides the match: 0 if the players are level.
    pub(crate) fn lead(&self, decided_by: DecidedBy) -> Option<Estimate> {
        match decided_by {
            DecidedBy::Points => self.points(),
            DecidedBy::Wins => {
                let rate = self.win_rate();
                let interval = rate.interval.map(|(low, high)| (low - 0.5, high - 0.5));
                Some(Estimate { mean: rate.mean - 0.5, interval })
            }
        }
    }

    /// The deals that would tell the lead seen so far from none, four times in five.
    pub(crate) fn deals_needed(&self, decided_by: DecidedBy) -> Option<f64> {
        let lead = self.lead(decided_by)?.mean;
        let spread = match decided_by {
            DecidedBy::Points => self.points_variance()?,
            DecidedBy::Wins => variance(self.shares(), self.deals()) / f64::from(self.parts()).powi(2),
        };
        (lead != 0.0 && self.deals() > 1).then(|| (1.96_f64 + 0.84).powi(2) * spread / (lead * lead))
    }
}

/// A match so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub overall: Standing,
    pub by_role: Vec<(&'static str, Standing)>,
    /// The win rate and the points in each of the game's own roles, where the seating does not decide who has which.
    pub by_bid_role: Option<[[MeanByDeal; 2]; 2]>,
    pub games: u64,
    /// By A, and by B.
    pub forfeits: [u64; 2],
}

impl Score {
    pub(crate) fn add(&mut self, game: &'static About, games: &[GameScore]) -> DealScore {
        let deal = match game.whole_deal {
            Some(convert) => DealScore::as_a_whole(games, convert),
            None => DealScore::by_games(games),
        };
        self.overall.add(deal);
        self.games += games.len() as u64;
        for forfeited in games.iter().filter(|game| game.points.is_none()) {
            let is_by_b = forfeited.sign > 0;
            self.forfeits[usize::from(is_by_b)] += 1;
        }
        for (place, in_role) in games.chunk_by(|a, b| a.role == b.role).enumerate() {
            if place == self.by_role.len() {
                self.by_role.push((in_role[0].role, Standing::default()));
            }
            let alone = DealScore::by_games(in_role);
            self.by_role[place].1.add(DealScore { points: deal.points.and(alone.points), ..alone });
        }
        // With more than two games to a deal, each seat is played alone in turn.
        if game.roles.is_some() && games.len() > 2 {
            for (role, [wins, points]) in self.by_bid_role.get_or_insert_default().iter_mut().enumerate() {
                let in_role = games.iter().filter_map(|game| game.in_role).filter(|score| score.role == role);
                wins.add_deal(in_role.clone().map(|score| (score.points.signum() + 1) as f64 / 2.0));
                points.add_deal(in_role.map(|score| score.points as f64));
            }
        }
        deal
    }
}
