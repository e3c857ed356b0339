//! How games of Zha Jin Hua count for their players.

use super::state::Zhajinhua;
use super::switches::Rules;
use crate::rulebook::{DecidedBy, Scored, Scores, Scoring};
use crate::seat::Seat;

impl Scored for Zhajinhua {
    const SCORING: Scoring =
        Scoring { unit_switch: Some("base"), ..Scoring::new(DecidedBy::Points, "chips") };

    /// Any other seat that is still in might have won, so each gets the pot, and the seat makes up what is missing.
    fn forfeited(&self, rules: &Rules, seat: Seat) -> Scores {
        let mut scores = Scores::default();
        for &other in rules.seats().iter().filter(|&&other| other != seat) {
            let taken = if self.is_in(other) { self.pot() } else { 0 };
            scores[other.index()] = self.worth(taken) - self.worth(self.paid[other.index()]);
        }
        // It loses its own chips even if every other seat is out.
        let paid = self.worth(self.paid[seat.index()]);
        scores[seat.index()] = -paid.max(scores.iter().sum());
        scores
    }
}
