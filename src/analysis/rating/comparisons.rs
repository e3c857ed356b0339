//! Games as comparisons of two sides. They are made afresh for each pass, since there can be many to a game.

use std::cmp::Ordering;

use super::results::Played;
use crate::rulebook::{About, DecidedBy};

/// A table is compared with at most so many of the next that played its board.
const NEIGHBOURS: usize = 8;

/// Two sides that met. The chance that the first wins grows with the sum of the terms, each times its parameter.
pub(super) struct Comparison<'a> {
    pub deal: u64,
    /// Places among the parameters, each once, with their factors.
    pub terms: &'a [(usize, f64)],
    /// 1 if the first side won, and 0 if it lost. In a game of chips it can be beyond both.
    pub result: f64,
    /// The comparisons of one game or table weigh about 1 for each of its players.
    pub weight: f64,
}

impl Comparison<'_> {
    pub(super) fn dot(&self, parameters: &[f64]) -> f64 {
        self.terms.iter().map(|&(place, factor)| factor * parameters[place]).sum()
    }

    pub(super) fn add_to(&self, sums: &mut [f64], times: f64) {
        for &(place, factor) in self.terms {
            sums[place] += factor * times;
        }
    }
}

#[derive(Default)]
struct Terms(Vec<(usize, f64)>);

impl Terms {
    /// A side is as strong as the mean of its players.
    fn add_side(&mut self, played: &Played, side: u8, factor: f64) {
        let share = factor / played.seats_of(side).count() as f64;
        for player in played.seats_of(side).map(|seat| played.players[seat] as usize) {
            match self.0.iter_mut().find(|(other, _)| *other == player) {
                Some((_, sum)) => *sum += share,
                None => self.0.push((player, share)),
            }
        }
    }

    /// A player who is as much on one side as on the other makes no difference.
    fn without_zeros(&mut self) -> &[(usize, f64)] {
        self.0.retain(|(_, factor)| factor.abs() > 1e-9);
        &self.0
    }
}

impl Played {
    pub(super) fn seats_of(&self, side: u8) -> impl Iterator<Item = usize> {
        (0..usize::from(self.seats)).filter(move |&seat| self.sides.is_some_and(|sides| sides[seat] == side))
    }

    fn side_count(&self) -> u8 {
        self.sides.map_or(0, |sides| 1 + sides.into_iter().max().unwrap_or(0))
    }
}

/// 1, a half or 0.
pub(super) fn share_of_win(outcome: Ordering) -> f64 {
    f64::from(outcome as i8 + 1) / 2.0
}

/// The sorted games of one kind.
pub(super) struct Comparisons<'a> {
    game: &'static About,
    games: &'a [Played],
    /// The first parameters are their ratings. One more is the advantage of the first role.
    pub players: usize,
    /// In a game of chips, the usual lead of one side over another.
    usual_lead: f64,
}

impl<'a> Comparisons<'a> {
    pub(super) fn new(game: &'static About, games: &'a [Played], players: usize) -> Self {
        let mut comparisons = Self { game, games, players, usual_lead: 1.0 };
        let mut squares = 0.0;
        let mut count = 0.0;
        for played in games {
            comparisons.each_pair_of_sides(played, |_, _, lead| {
                squares += lead * lead;
                count += 1.0;
            });
        }
        if squares > 0.0 {
            comparisons.usual_lead = (squares / count).sqrt();
        }
        comparisons
    }

    /// Where a win says little, the tables that played the same board are compared.
    pub(super) fn is_by_board(&self) -> bool {
        self.game.whole_deal.is_some()
    }

    pub(super) fn has_advantage(&self) -> bool {
        self.game.roles.is_some() && !self.is_by_board()
    }

    fn each_pair_of_sides(&self, played: &Played, mut visit: impl FnMut(u8, u8, f64)) {
        let margin = |side: u8| {
            let seat = played.seats_of(side).next().unwrap_or(0);
            (self.game.margin)(&played.scores, self.game.seats[seat]) as f64
        };
        for first in 0..played.side_count() {
            for second in first + 1..played.side_count() {
                visit(first, second, margin(first) - margin(second));
            }
        }
    }

    /// Those of one deal come together.
    pub(super) fn each(&self, mut visit: impl FnMut(&Comparison)) {
        let mut terms = Terms::default();
        if self.is_by_board() {
            for tables in self.games.chunk_by(|one, other| one.deal == other.deal) {
                compare_tables(tables, &mut terms, &mut visit);
            }
        } else {
            for played in self.games {
                self.compare_sides(played, &mut terms, &mut visit);
            }
        }
    }

    fn compare_sides(&self, played: &Played, terms: &mut Terms, visit: &mut impl FnMut(&Comparison)) {
        let weight = 1.0 / (f64::from(played.side_count()) - 1.0);
        self.each_pair_of_sides(played, |first, second, lead| {
            terms.0.clear();
            terms.add_side(played, first, 1.0);
            terms.add_side(played, second, -1.0);
            if self.has_advantage() {
                terms.0.push((self.players, 1.0));
            }
            let result = match self.game.decided_by {
                DecidedBy::Wins => share_of_win(lead.total_cmp(&0.0)),
                DecidedBy::Points => 0.5 + lead / (2.0 * self.usual_lead),
            };
            visit(&Comparison { deal: played.deal, terms: terms.without_zeros(), result, weight });
        });
    }
}

/// Two tables make a match of teams: the first side of one table, with the second side of the other, against the rest.
fn compare_tables(tables: &[Played], terms: &mut Terms, visit: &mut impl FnMut(&Comparison)) {
    let neighbours = NEIGHBOURS.min(tables.len() / 2);
    for (place, one) in tables.iter().enumerate() {
        for step in 1..=neighbours {
            let other = &tables[(place + step) % tables.len()];
            terms.0.clear();
            for (played, side, factor) in [(one, 0, 0.5), (other, 1, 0.5), (one, 1, -0.5), (other, 0, -0.5)] {
                terms.add_side(played, side, factor);
            }
            // Tables that are opposite each other in the ring meet twice.
            let meetings = if 2 * step == tables.len() { 2.0 } else { 1.0 };
            let opponents = (2 * NEIGHBOURS).min(tables.len() - 1) as f64;
            let result = share_of_win(one.scores[0].cmp(&other.scores[0]));
            visit(&Comparison {
                deal: one.deal,
                terms: terms.without_zeros(),
                result,
                weight: 1.0 / (meetings * opponents),
            });
        }
    }
}
