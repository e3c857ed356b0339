//! Games as comparisons of two sides. They are made afresh for each pass, since there can be many to a game.

use std::cmp::Ordering;

use super::games::{Games, Played};
use crate::rulebook::{DecidedBy, Duplicate};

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
    fn add_side(&mut self, played: &Played, side: u8, factor: f64) {
        self.add_seats(played, played.seats_of(side), factor);
    }

    /// A side is as strong as the mean of its players.
    fn add_seats(&mut self, played: &Played, seats: impl Iterator<Item = usize> + Clone, factor: f64) {
        let share = factor / seats.clone().count() as f64;
        for player in seats.map(|seat| played.players[seat] as usize) {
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

/// 1, a half or 0.
pub(super) fn share_of_win(outcome: Ordering) -> f64 {
    f64::from(outcome as i8 + 1) / 2.0
}

/// The games of one kind, as comparisons.
pub(super) struct Comparisons<'a> {
    games: &'a Games,
    /// The first parameters are their ratings. The advantage of the first role follows, for each set of rules.
    pub players: usize,
    /// In a game of chips, the usual lead of one side over another, for each set of rules.
    usual_leads: Vec<f64>,
}

impl<'a> Comparisons<'a> {
    pub(super) fn new(games: &'a Games) -> Self {
        let mut comparisons = Self { games, players: games.names.len(), usual_leads: Vec::new() };
        let mut sums = vec![(0.0, 0.0); games.rule_sets.len()];
        for played in &games.played {
            let (squares, count) = &mut sums[played.rule_set as usize];
            comparisons.each_pair_of_sides(played, |_, _, lead| {
                *squares += f64::from(played.weight) * lead * lead;
                *count += f64::from(played.weight);
            });
        }
        let usual_lead =
            |(squares, count): (f64, f64)| if squares > 0.0 { (squares / count).sqrt() } else { 1.0 };
        comparisons.usual_leads = sums.into_iter().map(usual_lead).collect();
        comparisons
    }

    pub(super) fn parameters(&self) -> usize {
        self.players + if self.has_advantage() { self.games.rule_sets.len() } else { 0 }
    }

    /// Tables that are compared had the same roles, so there an advantage cancels.
    fn has_advantage(&self) -> bool {
        self.games.game.roles.is_some() && self.games.duplicate().is_none()
    }

    fn each_pair_of_sides(&self, played: &Played, mut visit: impl FnMut(u8, u8, f64)) {
        let game = self.games.game;
        let margin = |side: u8| {
            let seat = played.seats_of(side).next().unwrap_or(0);
            (game.margin)(&played.scores, game.seats[seat]) as f64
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
        if let Some(duplicate) = self.games.duplicate() {
            for tables in self.games.by_deal() {
                compare_tables(tables, duplicate, &mut terms, &mut visit);
            }
            return;
        }
        for played in &self.games.played {
            match (played.sides, played.forfeiter) {
                (None, Some(seat)) => compare_with_the_rest(played, seat.into(), &mut terms, &mut visit),
                _ => self.compare_sides(played, &mut terms, &mut visit),
            }
        }
    }

    fn compare_sides(&self, played: &Played, terms: &mut Terms, visit: &mut impl FnMut(&Comparison)) {
        let rule_set = played.rule_set as usize;
        let weight = f64::from(played.weight) / (f64::from(played.side_count()) - 1.0);
        self.each_pair_of_sides(played, |first, second, lead| {
            terms.0.clear();
            terms.add_side(played, first, 1.0);
            terms.add_side(played, second, -1.0);
            if self.has_advantage() {
                terms.0.push((self.players + rule_set, 1.0));
            }
            let result = match self.games.game.scoring.decided_by {
                DecidedBy::Wins => share_of_win(lead.total_cmp(&0.0)),
                DecidedBy::Points => 0.5 + lead / (2.0 * self.usual_leads[rule_set]),
            };
            visit(&Comparison { deal: played.deal, terms: terms.without_zeros(), result, weight });
        });
    }
}

/// A seat that forfeits before there are sides loses to all the others.
fn compare_with_the_rest(
    played: &Played,
    loser: usize,
    terms: &mut Terms,
    visit: &mut impl FnMut(&Comparison),
) {
    terms.0.clear();
    terms.add_seats(played, std::iter::once(loser), 1.0);
    terms.add_seats(played, (0..played.seats.into()).filter(|&seat| seat != loser), -1.0);
    let weight = played.weight.into();
    visit(&Comparison { deal: played.deal, terms: terms.without_zeros(), result: 0.0, weight });
}

/// The tables of a deal stand in a ring, and each is compared with those near it.
fn compare_tables(
    tables: &[Played],
    duplicate: Duplicate,
    terms: &mut Terms,
    visit: &mut impl FnMut(&Comparison),
) {
    let neighbours = NEIGHBOURS.min(tables.len() / 2);
    let opponents = (2 * NEIGHBOURS).min(tables.len() - 1) as f64;
    for (place, one) in tables.iter().enumerate() {
        for step in 1..=neighbours {
            let other = &tables[(place + step) % tables.len()];
            // Tables that are opposite each other in the ring meet twice.
            let meetings = if 2 * step == tables.len() { 2.0 } else { 1.0 };
            let weight = f64::from(one.weight * other.weight) / (meetings * opponents);
            compare_two_tables([one, other], duplicate, weight, terms, visit);
        }
    }
}

/// Two tables make a match of teams: the first side of one table, with the second side of the other, against the rest.
fn compare_two_tables(
    [one, other]: [&Played; 2],
    duplicate: Duplicate,
    weight: f64,
    terms: &mut Terms,
    visit: &mut impl FnMut(&Comparison),
) {
    let leads = [0, 1].map(|side| one.duplicate_score(side) - other.duplicate_score(side));
    // Each side of `one`, with the sign that it has in the comparison.
    let matches: &[&[(u8, f64)]] = if leads[0] == -leads[1] {
        &[&[(0, 1.0), (1, -1.0)]]
    } else {
        // A ruling gave the sides of a table scores that are not opposite, so each side has a match of its own.
        &[&[(0, 1.0)], &[(1, 1.0)]]
    };
    for sides in matches {
        let (result, stretch) = result_of_lead(leads[usize::from(sides[0].0)], one.decided_by, duplicate);
        terms.0.clear();
        for &(side, sign) in *sides {
            terms.add_side(one, side, sign * 0.5 / stretch);
            terms.add_side(other, side, -sign * 0.5 / stretch);
        }
        let weight = weight * stretch * stretch;
        visit(&Comparison { deal: one.deal, terms: terms.without_zeros(), result, weight });
    }
}

/// The result that a lead in score over another table makes, and the stretch of its scale.
///
/// Points are put on the scale from 0 to 1 by the most that there can be, so that no rating runs away. The
/// stretch undoes that squeeze: between players of like strength, the usual lead then counts as much as a win.
fn result_of_lead(lead: i64, decided_by: Option<DecidedBy>, duplicate: Duplicate) -> (f64, f64) {
    if decided_by != Some(DecidedBy::Points) {
        return (share_of_win(lead.cmp(&0)), 1.0);
    }
    let most = duplicate.most_points() as f64;
    (0.5 + (duplicate.points)(lead) as f64 / (2.0 * most), most / duplicate.usual_points as f64)
}
