//! Arithmetic for games of `random` side by side: the fast twin of playing them one at a time.
//!
//! Every value is 16 bits wide and a turn is the same branch-free steps for every game, so the
//! compiler turns a loop over games into vector instructions. The rare game that needs more than
//! those steps is handed back to the plain loop. Each game's tests hold both to the same counters.

use crate::rulebook::LANES;

/// A value for each game.
pub(super) type Lanes = [u16; LANES];

/// All ones or all zeros.
#[inline]
pub(super) fn mask(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

#[inline]
pub(super) fn blend(mask: u16, yes: u16, no: u16) -> u16 {
    yes & mask | no & !mask
}

/// The whole part of `part * bound / 2^16`, as in [`Rng::draw`](crate::Rng).
#[inline]
pub(super) fn scaled(part: u16, bound: u16) -> u16 {
    ((u32::from(part) * u32::from(bound)) >> 16) as u16
}

/// All ones if the fraction of this draw is so small that it might be rejected, and drawn again.
#[inline]
pub(super) fn might_be_rejected(part: u16, bound: u16) -> u16 {
    mask(part.wrapping_mul(bound) < bound)
}

/// Gives one game its `values`, one in each of `rows`.
#[inline(always)]
pub(super) fn set_lane(rows: &mut [Lanes], lane: usize, values: &[u16]) {
    for (row, &value) in rows.iter_mut().zip(values) {
        row[lane] = value;
    }
}

/// The 16 bits that each game's generator, which gave `words`, has for draw number `draw`.
#[inline(always)]
pub(super) fn parts(words: &[[u64; LANES]], draw: usize) -> Lanes {
    let mut parts = [0; LANES];
    for (part, word) in parts.iter_mut().zip(&words[draw / 4]) {
        *part = (word >> (draw % 4 * 16)) as u16;
    }
    parts
}

/// Fails unless the games give the same counters side by side as they do one at a time.
#[cfg(test)]
pub(super) fn assert_lanes_agree<G: crate::rulebook::Playable>(
    rules: G::Rules,
    seed: u64,
    indexes: std::ops::RangeInclusive<u64>,
) {
    use crate::engine::{AnySetup, Setup};
    use crate::rulebook::{Counters, all_cells};

    let setup = Setup::<G> { rules };
    let mut plain = Counters::new(all_cells::<G>());
    for index in indexes.clone() {
        plain.merge(&setup.random_games(seed, index..=index, None).counters);
    }
    assert_eq!(setup.random_games(seed, indexes, None).counters, plain);
}
