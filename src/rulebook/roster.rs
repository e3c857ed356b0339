//! The list of a game's players and judges.
//!
//! The commands, the server, the library and Python know them only from this list. So a new one needs its own
//! files in the game's `players/` folder, and a line there.

use super::evaluator::Evaluator;
use super::player::Player;
use super::rules::Rulebook;
#[cfg(feature = "train")]
use super::trainee::NewTrainee;
use crate::words::named_enum;

/// Who plays a game, and who judges its moves. They use no clock and no hash order, so they repeat exactly.
pub(crate) trait Roster: Rulebook {
    /// The players besides `random`, from the weakest to the strongest.
    const PLAYERS: &'static [ListedPlayer<Self>];
    /// The first is the default of a review. The first that sees only one seat's view gives the hints, and
    /// the first that sees every card serves `solve`.
    const JUDGES: &'static [ListedJudge<Self>];
    /// How its expert or its solver learns, if one does.
    #[cfg(feature = "train")]
    const TRAINEE: Option<NewTrainee> = None;
}

pub(crate) struct ListedPlayer<G: Rulebook> {
    pub about: AboutPlayer,
    /// If not, it is given an empty list. Making the list would be most of a quick player's work.
    pub reads_legal_moves: bool,
    /// It takes the effort that was asked for, if any was.
    pub make: fn(Option<u32>) -> Box<dyn Player<G> + Send + Sync>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AboutPlayer {
    pub name: &'static str,
    /// The number after `@` in a log. Raise it whenever a change makes the player choose differently.
    pub revision: u32,
    /// What may follow a colon in its name, if it thinks for as long as it is told.
    pub efforts: Option<Efforts>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Efforts {
    pub least: u32,
    /// What a server allows to strangers: about half a second of thought.
    pub most_served: u32,
}

pub(crate) struct ListedJudge<G: Rulebook> {
    pub about: AboutJudge,
    pub make: fn(Limits) -> Box<dyn Evaluator<G>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AboutJudge {
    pub name: &'static str,
    /// Raise it whenever a change makes the judge give other values.
    pub revision: u32,
    pub sight: Sight,
    pub worth: Worth,
    /// The one of the [`Limits`] that it heeds, if it heeds any.
    pub limit: Option<Limit>,
}

impl AboutJudge {
    pub(crate) fn is_exact(&self) -> bool {
        self.sight == Sight::EveryCard
    }
}

/// What a judge looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    /// Its values are exact, with hindsight.
    EveryCard,
    /// Its values are estimates, from what the seat that moves could know.
    OneSeat,
}

named_enum! {
    /// What a value counts.
    pub(crate) enum Worth as "unit" {
        /// Those that the seat's side takes in all.
        Tricks = "tricks",
        /// 1 for a win, a half for a draw and 0 for a loss.
        Wins = "wins",
        Chips = "chips",
        /// Those that the seat scores, as if a stake of 1 were worth 1.
        Points = "points",
    }
}

/// How much work a judge may do. Where one is `None`, it does what is usual for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    /// The positions that it may visit for one value.
    pub nodes: Option<u64>,
    /// The playouts or trials for one decision.
    pub effort: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Nodes,
    Effort,
}
