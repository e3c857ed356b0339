//! The score of a match. The deal is the unit of every interval, since its games share their luck.

use std::collections::HashMap;

use super::interval::{Estimate, Z};
use super::standing::{DealScore, Standing};
use crate::engine::AnyRecord;
use crate::rulebook::{About, Duplicate, Seating};
use crate::seat::Seat;

/// A's share of one deal's games is counted in twelfths, or finer if a tie in one of them needs that.
fn parts_of_a_deal(games: usize) -> usize {
    (1..).map(|dozens| 12 * dozens).find(|parts| parts % (2 * games) == 0).unwrap_or(12)
}

/// One game of a deal, as player A sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameScore {
    pub role: &'static str,
    /// A's points.
    pub points: i64,
    /// 1 if A won, 0 for a tie, -1 if B won.
    pub sign: i64,
    pub is_forfeited: bool,
    /// Whether A and B are the same player.
    pub is_self_play: bool,
    /// The same game seen from its first role, if it got as far as having roles.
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

    fn estimate(&self) -> Option<Estimate> {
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
    /// The game must have ended or been forfeited.
    pub(crate) fn new(record: &dyn AnyRecord, seating: Seating) -> Self {
        let header = record.header();
        let Seating { scored, role, .. } = seating;
        let (scores, forfeiter) =
            record.figures().settled().map(|settled| (settled.scores, settled.forfeiter)).unwrap_or_default();
        let for_a = |seat: Seat, amount: i64| if seating.is_a(seat) { amount } else { -amount };
        let sign = match forfeiter {
            Some(loser) => for_a(loser, -1),
            None => for_a(scored, (header.game.outcome)(&scores, header.seats, scored) as i64),
        };
        let in_first_role = header.seats.iter().find(|&&seat| record.figures().side(seat) == Some(0));
        let in_role = in_first_role.map(|&seat| RoleScore {
            role: usize::from(!seating.is_a(seat)),
            points: for_a(seat, (header.game.margin)(&scores, seat)),
        });
        Self {
            role,
            points: for_a(scored, (header.game.margin)(&scores, scored)),
            sign,
            is_forfeited: forfeiter.is_some(),
            is_self_play: header.players.iter().all(|name| name == header.player(0)),
            in_role,
        }
    }
}

impl DealScore {
    /// Each game counts by itself.
    fn by_games(games: &[GameScore]) -> Self {
        let parts = parts_of_a_deal(games.len());
        let count = games.len() as i64;
        let half = parts as i64 / 2;
        let lead = half * games.iter().map(|game| game.sign).sum::<i64>() / count;
        let points = parts as i64 * total_points(games) / count;
        Self { share: (half + lead) as usize, points, parts }
    }

    /// The deal is won as a whole, by the points for the lead over both tables.
    fn as_a_whole(games: &[GameScore], duplicate: Duplicate) -> Self {
        let parts = parts_of_a_deal(games.len());
        let half = parts as i64 / 2;
        let forfeited = Vec::from_iter(games.iter().filter(|game| game.is_forfeited).map(|game| game.sign));
        let points = if forfeited.is_empty() {
            (duplicate.points)(total_points(games))
        } else {
            // A forfeit loses all that there is, unless the other player forfeits too.
            forfeited.iter().sum::<i64>().signum() * duplicate.most_points()
        };
        Self { share: (half + half * points.signum()) as usize, points: parts as i64 * points, parts }
    }
}

fn total_points(games: &[GameScore]) -> i64 {
    games.iter().map(|game| game.points).sum()
}

/// A match so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub overall: Standing,
    /// Each deal only the first time that it was played. A sequential test needs them to be independent.
    pub first_plays: Standing,
    pub by_role: Vec<(&'static str, Standing)>,
    /// The win rate and the points in each of the game's own roles, where the seating does not decide who has which.
    by_bid_role: Option<[[MeanByDeal; 2]; 2]>,
    pub games: u64,
    /// By A, and by B.
    pub forfeits: [u64; 2],
    /// How often each deal from a file was played, by its fingerprint.
    plays: HashMap<u64, u64>,
}

impl Score {
    /// Adds the games of one deal. A deal that may come again has a `fingerprint`.
    pub(crate) fn add(
        &mut self,
        game: &'static About,
        games: &[GameScore],
        fingerprint: Option<u64>,
    ) -> DealScore {
        let deal = match game.scoring.duplicate {
            Some(duplicate) => DealScore::as_a_whole(games, duplicate),
            None => DealScore::by_games(games),
        };
        let earlier_plays = fingerprint.map_or(0, |fingerprint| self.count_play(fingerprint));
        self.overall.add(deal, earlier_plays);
        self.overall.is_level_for_sure = games.iter().all(|game| game.is_self_play);
        if earlier_plays == 0 {
            self.first_plays.add(deal, 0);
        }
        self.games += games.len() as u64;
        for forfeited in games.iter().filter(|game| game.is_forfeited) {
            let is_by_b = forfeited.sign > 0;
            self.forfeits[usize::from(is_by_b)] += 1;
        }
        for (place, in_role) in games.chunk_by(|a, b| a.role == b.role).enumerate() {
            if place == self.by_role.len() {
                self.by_role.push((in_role[0].role, Standing::default()));
            }
            self.by_role[place].1.add(DealScore::by_games(in_role), earlier_plays);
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

    /// Returns how often the deal was played before.
    fn count_play(&mut self, fingerprint: u64) -> u64 {
        let plays = self.plays.entry(fingerprint).or_default();
        *plays += 1;
        *plays - 1
    }

    /// The win rate and the points of the games in which A had this one of the game's roles, if the bidding gave it.
    pub(crate) fn in_bid_role(&self, role: usize) -> Option<(Estimate, Estimate)> {
        let [wins, points] = &self.by_bid_role.as_ref()?[role];
        Some((self.overall.rate_from(wins.estimate()?), self.overall.points_from(points.estimate()?)))
    }
}
