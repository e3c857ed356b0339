//! What one seat knows.

use super::game::Game;
use super::rules::Rulebook;
use crate::seat::Seat;

/// All that a seat has seen, and nothing else. Each game adds its own methods, such as `hand`.
#[derive(Clone, Debug, PartialEq)]
pub struct View<'a, G: Game> {
    pub(crate) seat: Seat,
    /// The position with everything hidden pooled, so that not even this crate's players can cheat.
    pub(crate) masked: G,
    pub(crate) history: &'a [(Seat, G::Move)],
}

impl<G: Game> View<'_, G> {
    /// The seat whose view this is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Every decision so far.
    pub fn history(&self) -> &[(Seat, G::Move)] {
        self.history
    }

    /// Whether this seat's player makes the next decision.
    pub(crate) fn is_due(&self) -> bool
    where
        G: Rulebook,
    {
        self.masked.chooser() == Some(self.seat)
    }
}
