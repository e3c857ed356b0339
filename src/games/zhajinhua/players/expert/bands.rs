//! Hands in bands of strength. The bands are narrow at the top, where the large pots are decided.

use crate::games::zhajinhua::hands::HANDS;

pub(super) const BANDS: usize = 32;

/// From the weakest band, how many hands are better than all of it. Each kind of hand starts a band.
const BETTER_HANDS: [usize; BANDS] = [
    19_000, 16_500, 14_500, 12_800, 11_300, 10_000, 8_800, 7_700, 6_650, 5_660, 4_900, 4_200, 3_550, 2_950,
    2_400, 1_916, 1_550, 1_196, 960, 760, 590, 450, 340, 250, 170, 100, 76, 52, 36, 20, 8, 0,
];

/// The places of a band's hands, among all hands from the weakest.
#[cfg(feature = "train")]
pub(super) fn places_of(band: usize) -> std::ops::Range<usize> {
    band.checked_sub(1).map_or(0, |weaker| HANDS - BETTER_HANDS[weaker])..HANDS - BETTER_HANDS[band]
}

pub(super) fn band_at(place: usize) -> usize {
    BETTER_HANDS.partition_point(|&better| HANDS - better <= place)
}
