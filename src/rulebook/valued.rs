//! What a review says about a decision besides its value, whichever judge speaks.

use super::game::Game;
use super::roster::AboutJudge;
use super::rules::Rulebook;
use super::scene::Scene;
use crate::error::{Error, Part, Result};
use crate::seat::Seat;

/// An event by which a seat states its side's result, in place of playing on.
pub(crate) struct Claim<G> {
    pub seat: Seat,
    pub value: f64,
    /// How a claim of any value is spelled.
    pub spell: fn(f64) -> String,
    /// What best play from a position gives to the side of a seat.
    pub best_value: fn(&G, Seat) -> f64,
    /// Who says so. A claim is about where the cards really lie, so this judge speaks in any review.
    pub judge: AboutJudge,
}

/// The value that the side on the graph set out to reach.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Goal {
    /// Such as "4S".
    pub name: String,
    pub value: f64,
}

/// A position as it was typed. Each game takes only some of the parts.
#[derive(Default)]
pub(crate) struct TypedEndgame<'a> {
    pub hands: &'a [String],
    pub board: Option<&'a str>,
    pub turn: Option<&'a str>,
    pub trumps: Option<&'a str>,
    /// The play that is on the table, and whether a seat has passed since.
    pub beat: Option<&'a str>,
    pub has_passed: bool,
}

impl TypedEndgame<'_> {
    pub(crate) fn refuse_all_but(&self, parts: &[Part], game: &str) -> Result<()> {
        let given = [
            (Part::Hand, !self.hands.is_empty()),
            (Part::Board, self.board.is_some()),
            (Part::Trumps, self.trumps.is_some()),
            (Part::PlayToBeat, self.beat.is_some()),
        ];
        let idle = given.into_iter().find(|(part, is_given)| *is_given && !parts.contains(part));
        idle.map_or(Ok(()), |(part, _)| Err(Error::new(format!("it does not apply to {game}")).in_part(part)))
    }
}

pub(crate) type EndgameReader<G> = fn(&<G as Game>::Rules, &TypedEndgame) -> Result<G>;

pub(crate) trait Valued: Rulebook {
    /// Reads a position that was typed, in a game that has a notation for one.
    const READ_ENDGAME: Option<EndgameReader<Self>> = None;

    /// Takes from the scene of such a position what the game's start would have settled, and adds what else was typed.
    fn trim_endgame(&self, _typed: &TypedEndgame, _scene: &mut Scene) {}

    /// Whether a review has a row for the decision that is due.
    fn is_reviewed(&self) -> bool {
        true
    }

    fn claim(&self, _event: &Self::Event) -> Option<Claim<Self>> {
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
}
