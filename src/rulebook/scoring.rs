//! How games count for their players, in a match and in ratings.

use super::event::Scores;
use super::rules::Rulebook;
use crate::error::Result;
use crate::seat::{MOST_SEATS, Seat};

/// Looks up a key of a record's `meta`.
pub(crate) type Details<'a> = &'a dyn Fn(&str) -> Option<String>;

/// What matches and ratings need from a game.
pub(crate) trait Scored: Rulebook {
    const SCORING: Scoring;

    /// The games of one deal in a match. Those of the second half mirror the first, in order.
    fn seatings(rules: &Self::Rules, _deal: &Self::Deal) -> Vec<Seating> {
        each_seat_alone(Self::seats(rules), "the others")
    }

    /// The scores if `seat` forfeits in this position. They must be a loss for it, so that giving up never pays.
    fn forfeited(&self, rules: &Self::Rules, seat: Seat) -> Scores;

    /// The scores that a record says were awarded, which stand in place of those of the play.
    fn awarded(&self, _details: Details) -> Result<Option<Scores>> {
        Ok(None)
    }
}

/// What a game's results are measured in.
#[derive(Clone, Copy)]
pub(crate) struct Scoring {
    /// What a game counts by in ratings, and a match in a sequential test.
    pub decided_by: DecidedBy,
    /// What the points of a match are called.
    pub points: &'static str,
    /// A switch that only multiplies every score. Ratings divide by it.
    pub unit_switch: Option<&'static str>,
    pub duplicate: Option<Duplicate>,
}

impl Scoring {
    pub(crate) const fn new(decided_by: DecidedBy, points: &'static str) -> Self {
        Self { decided_by, points, unit_switch: None, duplicate: None }
    }

    /// What names the better player of a match. A duplicate match goes to the one with more points.
    pub(crate) fn better_by(&self) -> DecidedBy {
        if self.duplicate.is_some() { DecidedBy::Points } else { self.decided_by }
    }
}

/// The scoring of a game of two sides in which a score says little until it is set against another table's on the same deal.
#[derive(Clone, Copy)]
pub(crate) struct Duplicate {
    /// The points for a lead in score over another table. They have a limit.
    pub points: fn(i64) -> i64,
    /// About how many points change hands on a deal between equals.
    pub usual_points: i64,
    /// A table's share of a win against the others, if there are any. It is given its score and the sorted scores of all.
    pub share_of_win: fn(i64, &[i64]) -> Option<f64>,
    /// What a table's deal counts by, if its record tells.
    pub decided_by: fn(Details) -> Option<DecidedBy>,
}

impl Duplicate {
    pub(crate) fn most_points(&self) -> i64 {
        (self.points)(i64::MAX)
    }
}

/// What names the better player of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecidedBy {
    /// Its share of the wins.
    Wins,
    /// Its mean points. A careful player of a betting game wins few pots, and yet gains chips.
    Points,
}

/// Who sits where in one game of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seating {
    /// A bit for each seat of player A.
    pub seats_of_a: u8,
    /// The seat whose margin is the game's points, negated if it is B's.
    pub scored: Seat,
    /// What A is in this game.
    pub role: &'static str,
}

impl Seating {
    pub(crate) fn is_a(self, seat: Seat) -> bool {
        self.seats_of_a >> seat.index() & 1 == 1
    }

    /// For each seat that a game can have, 0 if A sits there and 1 if B does.
    pub(crate) fn players(self) -> [usize; MOST_SEATS] {
        Seat::NUMBERED.map(|seat| usize::from(!self.is_a(seat)))
    }

    /// The same game with the players exchanged.
    pub(crate) fn mirrored(self, role: &'static str) -> Self {
        Self { seats_of_a: !self.seats_of_a, role, ..self }
    }
}

/// A alone in each seat, and then B. `others` is what A is called in the second half.
pub(crate) fn each_seat_alone(seats: &[Seat], others: &'static str) -> Vec<Seating> {
    let alone = |&seat: &Seat| Seating { seats_of_a: 1 << seat.index(), scored: seat, role: "the lone seat" };
    let first_half: Vec<Seating> = seats.iter().map(alone).collect();
    let second_half = first_half.iter().map(|seating| seating.mirrored(others)).collect();
    [first_half, second_half].concat()
}
