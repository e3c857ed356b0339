//! Where a card stands in a review of simplified bridge.

use super::state::Bridge;
use crate::rulebook::Valued;
use crate::seat::Seat;

impl Valued for Bridge {
    fn stage(&self) -> (u8, &'static str) {
        self.tricks.stage()
    }

    fn on_graph(&self, seat: Seat, value: f64) -> (&'static str, f64) {
        ("North-South", if seat.sits_with(Seat::N) { value } else { 13.0 - value })
    }
}
