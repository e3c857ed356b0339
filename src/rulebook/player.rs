//! What a player is, and how one gives up a game.

use std::fmt;

use super::game::Game;
use super::view::View;
use crate::chance::Rng;

/// Chooses moves from what its seat can see.
///
/// ```
/// use kibitzer::{Bridge, Forfeit, Player, Random, Rng, View, bridge::Card};
///
/// struct Highest;
///
/// impl Player<Bridge> for Highest {
///     fn choose(&mut self, _: &View<Bridge>, legal: &[Card], _: &mut Rng) -> Result<Card, Forfeit> {
///         legal.iter().copied().max_by_key(|card| card.rank()).ok_or_else(|| Forfeit::new("no card"))
///     }
/// }
///
/// let result = kibitzer::duel::<Bridge>(Default::default(), 1, 0..200, &mut Highest, &mut Random);
/// assert_eq!((result.deals, result.games, result.forfeits), (200, 400, 0));
/// ```
pub trait Player<G: Game> {
    /// One of `legal`, which is never empty. A player that takes all its chance from `rng` and keeps
    /// nothing between calls repeats exactly.
    ///
    /// # Errors
    /// To give up the game.
    fn choose(&mut self, view: &View<G>, legal: &[G::Move], rng: &mut Rng) -> Result<G::Move, Forfeit>;
}

/// Why a player lost a game without finishing it.
///
/// ```
/// let forfeit = kibitzer::Forfeit::new("the model did not load");
/// assert_eq!(forfeit.reason(), "crash");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    reason: &'static str,
    pub(crate) message: String,
}

impl Forfeit {
    /// A player's own failure. Its reason is `crash`.
    pub fn new(message: impl Into<String>) -> Self {
        Self { reason: "crash", message: message.into() }
    }

    pub(crate) fn not_due() -> Self {
        Self::new("it is not this seat's turn")
    }

    pub(crate) fn timeout(message: String) -> Self {
        Self { reason: "timeout", message }
    }

    pub(crate) fn illegal_move(message: String) -> Self {
        Self { reason: "illegal_move", message }
    }

    /// The `reason` of the record's `stop`: `crash`, `timeout` or `illegal_move`.
    pub fn reason(&self) -> &str {
        self.reason
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.reason, self.message)
    }
}

impl std::error::Error for Forfeit {}
