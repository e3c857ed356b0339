//! What a move is worth in Zha Jin Hua: the chips that its seat ends with. With all cards in sight there is no game, so it has no solver.

use super::state::Zhajinhua;
use crate::rulebook::{Valued, Worth};
use crate::seat::Seat;

impl Valued for Zhajinhua {
    const WORTH: Worth = Worth::Chips;
    const REVIEW_EFFORT: Option<u32> = Some(2000);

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
