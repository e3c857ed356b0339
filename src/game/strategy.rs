//! What the built-in players, bots and matches need from a game.

use super::{Rulebook, Seat, View};
use crate::chance::Rng;

/// A game's built-in strategies. They use no clock, float or hash order, so they repeat exactly.
pub(crate) trait Strategy: Rulebook {
    /// The playouts that `search` makes for a move unless told otherwise: about 10 ms of them.
    const EFFORT: u32;

    /// The move of `greedy`. It must be the view's turn.
    fn greedy(view: &View<Self>) -> Self::Move;

    /// The moves that are worth a search, the most promising first. The first is that of `greedy`.
    fn shortlist(view: &View<Self>, legal: &[Self::Move]) -> Vec<Self::Move>;

    /// Makes whole positions that fit all that the seat has seen.
    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self;

    /// Plays on quickly, and says how well it went for the side of `seat`.
    fn playout(self, seat: Seat, rng: &mut Rng) -> i64;

    /// The game's own fields of the view that a bot is sent.
    fn view_json(view: &View<Self>) -> serde_json::Value;

    /// The games of one deal in a match. Those of the second half mirror the first, in order.
    fn seatings(rules: &Self::Rules, deal: &Self::Deal) -> Vec<Seating>;

    /// What the points of a match are called.
    const POINTS: &'static str = "points";

    /// If a deal is scored as a whole, its points from the sum of its games' margins.
    const WHOLE_DEAL: Option<fn(i64) -> i64> = None;
}

/// Who sits where in one game of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seating {
    /// A bit for each seat of player A.
    pub seats_of_a: u8,
    /// The seat whose margin is the game's points, negated if it is B's.
    pub scored: Seat,
    /// What A is in this game.
    pub role: &'static str,
}

impl Seating {
    pub(crate) fn is_a(self, seat: Seat) -> bool {
        self.seats_of_a >> seat.index() & 1 == 1
    }

    /// The same game with the players exchanged.
    pub(crate) fn mirrored(self, role: &'static str) -> Self {
        Self { seats_of_a: !self.seats_of_a, role, ..self }
    }
}

/// `first`, then the others in their order.
pub(crate) fn led_by<M: Copy + Eq>(first: M, others: impl IntoIterator<Item = M>) -> Vec<M> {
    [first].into_iter().chain(others.into_iter().filter(|&other| other != first)).collect()
}
