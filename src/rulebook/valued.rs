//! What the moves of a game are worth, for `review` and `solve`.

use super::double_dummy::DoubleDummy;
use super::solver::Solver;
use super::strategy::Strategy;
use crate::chance::Rng;
use crate::error::{Result, fail};
use crate::seat::Seat;
use crate::words::named_enum;

named_enum! {
    /// What a value counts.
    pub(crate) enum Worth as "unit" {
        /// Those that the seat's side takes in all.
        Tricks = "tricks",
        /// 1 for a win, a half for a draw and 0 for a loss.
        Wins = "wins",
        Chips = "chips",
    }
}

/// How much of a game its solver can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solving {
    Nothing,
    Endgames,
    WholeGames,
}

/// An event by which a seat states its side's result, in place of playing on.
pub(crate) struct Claim {
    pub seat: Seat,
    pub value: f64,
    /// How a claim of any value is spelled.
    pub spell: fn(f64) -> String,
}

/// The value that the side on the graph set out to reach.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Goal {
    /// Such as "4S".
    pub name: String,
    pub value: f64,
}

/// A position as it was typed.
pub(crate) struct TypedEndgame<'a> {
    pub hands: &'a [String],
    pub turn: Option<&'a str>,
    /// The play that is on the table.
    pub beat: Option<&'a str>,
}

/// The two judges of a game's moves. By default a game has neither.
pub(crate) trait Valued: Strategy {
    const WORTH: Worth = Worth::Wins;
    const SOLVING: Solving = Solving::Nothing;
    /// The playouts that the judge `search` makes for a decision unless told otherwise, if the game has that judge.
    const REVIEW_EFFORT: Option<u32> = None;

    /// The judge `solver`, which may visit `nodes` positions for one value.
    fn solver(_nodes: u64) -> Option<Box<dyn Solver<Self>>> {
        None
    }

    /// Why no budget would solve this position.
    fn obstacle_to_solving(&self) -> Option<&'static str> {
        None
    }

    /// Plays to the end by rules of thumb, and says what that was worth to the side of `seat`: a whole number or a half.
    fn play_out(self, seat: Seat, rng: &mut Rng) -> f64 {
        self.playout(seat, rng) as f64
    }

    /// Whether a review has a row for the decision that is due.
    fn is_reviewed(&self) -> bool {
        true
    }

    fn claim(&self, _event: &Self::Event) -> Option<Claim> {
        None
    }

    /// What a seat is now, such as "defender"; may be empty.
    fn role(&self, _seat: Seat) -> &'static str {
        ""
    }

    /// The part of the game that this is, with its place among the parts.
    fn stage(&self) -> (u8, &'static str) {
        (0, "")
    }

    /// The side that a graph of exact values follows, and what a value of `seat` is to that side.
    fn on_graph(&self, seat: Seat, value: f64) -> (&'static str, f64) {
        (seat.word(), value)
    }

    fn goal(&self) -> Option<Goal> {
        None
    }

    fn endgame(_rules: &Self::Rules, _typed: &TypedEndgame) -> Result<Self> {
        fail!("{} has no typed endgames; name a position of a log with --record and --at", Self::NAME)
    }

    /// A whole deal, if it has a table of double-dummy results.
    fn double_dummy(_deal: &Self::Deal) -> Option<&dyn DoubleDummy> {
        None
    }
}
