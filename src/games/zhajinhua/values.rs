//! Where a move stands in a review of Zha Jin Hua.

use super::state::Zhajinhua;
use crate::rulebook::Valued;
use crate::seat::Seat;

impl Valued for Zhajinhua {
    fn role(&self, seat: Seat) -> &'static str {
        if self.has_looked(seat) { "seen player" } else { "blind player" }
    }

    fn stage(&self) -> (u8, &'static str) {
        match self.round() {
            1 => (0, "round 1"),
            2 | 3 => (1, "rounds 2 and 3"),
            _ => (2, "later rounds"),
        }
    }
}
