//! How games of simplified bridge count for their players. Opposite seats are a side.

use super::state::{Bridge, Deal};
use crate::games::tricks::by_partnership;
use crate::rulebook::{DecidedBy, NoSwitches, Scored, Scores, Scoring, Seating};
use crate::seat::Seat;

impl Scored for Bridge {
    const SCORING: Scoring = Scoring::new(DecidedBy::Wins, "tricks");

    fn seatings(_: &NoSwitches, _: &Deal) -> Vec<Seating> {
        by_partnership()
    }

    /// The other side gets all 13 tricks: the seat before keeps its own, and the next seat has the rest.
    fn forfeited(&self, _: &NoSwitches, seat: Seat) -> Scores {
        let (next, before) = (seat.after(1).index(), seat.after(3).index());
        let mut scores = Scores::default();
        scores[before] = self.tricks.won[before].into();
        scores[next] = 13 - scores[before];
        scores
    }
}
