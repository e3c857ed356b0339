//! How a match of either bridge is seated.

use crate::rulebook::Seating;
use crate::seat::Seat;

/// A match sits A North-South, then East-West.
pub(crate) fn by_partnership() -> Vec<Seating> {
    let north_south = Seating { seats_of_a: 0b0101, scored: Seat::N, role: "North-South" };
    vec![north_south, north_south.mirrored("East-West")]
}
