//! What the built-in players, bots and matches need from a game.

use super::rules::Rulebook;
use super::view::View;
use crate::chance::Rng;
use crate::seat::{MOST_SEATS, Seat};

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

    /// The games of one deal in a match. Those of the second half mirror the first, in order.
    fn seatings(rules: &Self::Rules, _deal: &Self::Deal) -> Vec<Seating> {
        each_seat_alone(Self::seats(rules), "the others")
    }

    const DECIDED_BY: DecidedBy = DecidedBy::Wins;

    /// What the points of a match are called.
    const POINTS: &'static str = "points";

    /// If a deal is scored as a whole, its points from the sum of its games' margins.
    const WHOLE_DEAL: Option<fn(i64) -> i64> = None;
}

/// What names the better player of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecidedBy {
    /// Its share of the wins.
    Wins,
    /// Its mean points. A careful player of a betting game wins few pots, and yet gains chips.
    Points,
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

    /// For each seat that a game can have, 0 if A sits there and 1 if B does.
    pub(crate) fn players(self) -> [usize; MOST_SEATS] {
        Seat::NUMBERED.map(|seat| usize::from(!self.is_a(seat)))
    }

    /// The same game with the players exchanged.
    pub(crate) fn mirrored(self, role: &'static str) -> Self {
        Self { seats_of_a: !self.seats_of_a, role, ..self }
    }
}

/// A alone in each seat, and then B. `others` is what A is called in the second half.
pub(crate) fn each_seat_alone(seats: &[Seat], others: &'static str) -> Vec<Seating> {
    let alone = |&seat: &Seat| Seating { seats_of_a: 1 << seat.index(), scored: seat, role: "the lone seat" };
    let first_half: Vec<Seating> = seats.iter().map(alone).collect();
    let second_half = first_half.iter().map(|seating| seating.mirrored(others)).collect();
    [first_half, second_half].concat()
}

/// `first`, then the others in their order.
pub(crate) fn led_by<M: Copy + Eq>(first: Option<M>, others: impl IntoIterator<Item = M>) -> Vec<M> {
    let mut moves = Vec::from_iter(first);
    moves.extend(others.into_iter().filter(|&other| Some(other) != first));
    moves
}
