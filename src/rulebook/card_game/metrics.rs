//! The statistics of a [`CardGame`], beside those that every game has.

use super::deal::Deal;
use super::declared::CardGame;
use crate::rulebook::counters::{Counters, cell};
use crate::rulebook::measured::Measured;
use crate::rulebook::metric::{Metric, WIN_RATE};
use crate::rulebook::rules::Rulebook;
use crate::seat::{MOST_SEATS, Seat};

/// One for each seat.
const WINS: usize = cell::OWN;

impl<G: CardGame> Measured for G {
    type Watch = ();
    const CELLS: usize = WINS + MOST_SEATS;

    fn metrics(seats: &[Seat]) -> Vec<Metric> {
        let wins = |seat: &Seat| Metric::rate(&WIN_RATE, seat, WINS + seat.index()).labelled(seat.word());
        seats.iter().map(wins).collect()
    }

    fn count(&self, deal: &Deal, (): &(), counters: &mut Counters) {
        let Some(end) = self.end() else { return };
        // A missing score would be counted as 0.
        assert_eq!(self.scores().len(), deal.seats().len(), "`scores` must have one for each seat");
        for &seat in deal.seats() {
            counters.add(WINS + seat.index(), G::outcome(&end.scores, deal.seats(), seat).is_gt());
        }
    }
}
