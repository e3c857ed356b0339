//! How games of Beast chess count for their players.

use super::state::Beast;
use super::switches::Rules;
use super::types::Deal;
use crate::rulebook::{DecidedBy, Scored, Scores, Scoring, Seating};
use crate::seat::Seat;

impl Scored for Beast {
    const SCORING: Scoring = Scoring::new(DecidedBy::Wins, "points");

    fn seatings(_: &Rules, _: &Deal) -> Vec<Seating> {
        let first = Seating { seats_of_a: 1, scored: Seat::P1, role: "P1" };
        vec![first, first.mirrored("P2")]
    }

    fn forfeited(&self, _: &Rules, seat: Seat) -> Scores {
        let mut scores = Scores::default();
        scores[..2].fill(1);
        scores[seat.index()] = -1;
        scores
    }
}
