//! What a game tells the property suite.

use super::observed::Observed;
use super::playable::Playable;
use crate::chance::Rng;
use crate::seat::Seat;

/// What the property suite needs to know about a game, worked out apart from its rules.
pub(crate) trait Probe: Playable + Observed {
    /// What the scores of a game add up to.
    const SCORE_TOTAL: i64 = 0;

    /// How many cards or pieces a game has.
    fn cards_in_play(rules: &Self::Rules) -> usize;

    /// A number for every card or piece, wherever it is after `events`.
    fn inventory(&self, events: &[Self::Event]) -> Vec<u32>;

    /// Moves that may or may not be legal.
    fn candidates(&self, rng: &mut Rng) -> Vec<Self::Move>;

    /// Whether this guess at `real` has hands of the right sizes, and agrees with what `history` has shown.
    fn fits(&self, real: &Self, history: &[(Seat, Self::Move)]) -> bool;

    /// The position with some of what `seat` cannot see changed around.
    fn with_hidden_changed(&self, seat: Seat, rng: &mut Rng) -> Self;
}
