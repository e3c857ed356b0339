//! The switches of a [`CardGame`](crate::CardGame), as they are set for one game.

use std::marker::PhantomData;

pub(super) const MOST_SWITCHES: usize = 8;

/// A value for each of a game's [`SWITCHES`](crate::CardGame::SWITCHES). The default has the first of each.
pub struct Settings<G> {
    /// The place of each value in its switch's list.
    pub(super) chosen: [u16; MOST_SWITCHES],
    pub(super) game: PhantomData<fn() -> G>,
}

// Deriving these would ask the same of `G`.
impl<G> Clone for Settings<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Settings<G> {}

impl<G> PartialEq for Settings<G> {
    fn eq(&self, other: &Self) -> bool {
        self.chosen == other.chosen
    }
}

impl<G> Eq for Settings<G> {}
