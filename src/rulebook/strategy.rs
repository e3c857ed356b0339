//! What the built-in players and bots need from a game.

use super::rules::Rulebook;
use super::view::View;
use crate::chance::Rng;
use crate::seat::Seat;

/// A game's built-in strategies. They use no clock, float or hash order, so they repeat exactly.
pub(crate) trait Strategy: Rulebook {
    /// Whether the game has its own [`Self::greedy`].
    const HAS_GREEDY: bool = false;
    /// The playouts that `search` makes for a move unless told otherwise: about 10 ms of them. A game
    /// that has its own [`Self::sampler`] and [`Self::playout`] sets this, and no other has `search`.
    const EFFORT: Option<u32> = None;

    /// The move of `greedy`, if the game has that player. It must be the view's turn.
    fn greedy(_view: &View<Self>) -> Option<Self::Move> {
        None
    }

    /// The moves that are worth a search, the most promising first. The first is that of `greedy`.
    fn shortlist(view: &View<Self>, legal: &[Self::Move]) -> Vec<Self::Move> {
        led_by(Self::greedy(view), legal.iter().copied())
    }

    /// Makes whole positions that fit all that the seat has seen.
    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self {
        |_| view.masked.clone()
    }

    /// Plays on quickly, and says how well it went for the side of `seat`.
    fn playout(self, _seat: Seat, _rng: &mut Rng) -> i64 {
        0
    }

    /// The game's own fields of the view that a bot is sent.
    fn view_json(_view: &View<Self>) -> serde_json::Value {
        serde_json::json!({})
    }

    /// More fields of that view, for a game whose masked position forgets how many cards lie face down.
    fn sizes_json(&self) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }
}

/// `first`, then the others in their order.
pub(crate) fn led_by<M: Copy + Eq>(first: Option<M>, others: impl IntoIterator<Item = M>) -> Vec<M> {
    let mut moves = Vec::from_iter(first);
    moves.extend(others.into_iter().filter(|&other| Some(other) != first));
    moves
}
