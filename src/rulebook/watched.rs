//! What the audit of the play asks of a game. `docs/cheats.md` has the method.

use super::evaluator::{Price, Turn};
use super::roster::Worth;
use super::rules::Rulebook;
use crate::chance::Rng;
use crate::seat::Seat;

/// How many settings a game may tell apart.
pub(crate) const SETTINGS: usize = 8;

/// In how many ways it may measure luck.
pub(crate) const WAYS: usize = 2;

/// A decision that had a choice, and what a judge made of it from the seat's view.
pub(crate) struct Priced<'a, G: Rulebook> {
    pub turn: &'a Turn<'a, G>,
    pub price: Price<G::Move>,
}

/// How much better a choice fits the hidden cards than the seat's view explains.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Luck {
    /// In the unit of the game's [`Hindsight`].
    pub gain: f64,
    /// The same on a scale on which a game's sum is mostly between -1 and 1, and less an allowance for players who infer
    /// more than the judge. Its mean must not be above 0 for anyone honest.
    ///
    /// A game may measure it in two ways, which are tested apart. A sum would drown the one that a cheat shows in.
    pub evidence: [f64; WAYS],
}

/// It gets the decisions of one game in order, and chance of its own for that game.
pub(crate) type LuckOfEach<G> = fn(&[Priced<G>], &mut Rng) -> Vec<Option<Luck>>;

/// A game's way to measure luck.
pub(crate) struct Hindsight<G: Rulebook> {
    pub unit: Worth,
    pub luck: LuckOfEach<G>,
}

pub(crate) trait Watched: Rulebook {
    /// For the test `sees_cards`.
    const HINDSIGHT: Option<Hindsight<Self>> = None;
    /// Whether the test `gives_away` applies.
    const HAS_GIFTS: bool = false;
    /// What the judge may spend on a decision, if not what it usually does.
    const EFFORT_OF_AUDIT: Option<u32> = None;

    /// Whether two seats play against each other, in a position at the end of a record.
    fn are_opponents(&self, _one: Seat, _other: Seat) -> bool {
        true
    }

    /// A number below [`SETTINGS`] for the kind of decision that is due. An opponent's style changes how often each kind
    /// comes up, so mistakes are compared only within a kind. There is none while the sides are not known.
    fn setting(&self) -> Option<usize> {
        Some(0)
    }
}
