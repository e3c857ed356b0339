//! What a game implements, and the words that all games share.
//!
//! [`Rulebook`] holds the rules, [`Logged`] the log format, and [`Scored`] how games count in matches and ratings.
//! [`Measured`] (statistics), [`Narrated`] (words and pictures), [`Strategy`] (players), [`Valued`] (judges) and
//! [`Dealing`] (questions about deals) have a default for every item. [`CardGame`] is the short, public way to all of them.

mod about;
mod card_game;
mod column;
mod counters;
mod dealing;
mod dealt;
mod double_dummy;
mod event;
mod game;
mod hand;
mod logged;
mod measured;
mod metric;
mod narrated;
#[cfg(any(test, feature = "python"))]
mod observed;
mod playable;
#[cfg(test)]
mod probe;
mod rules;
mod scene;
mod scoring;
mod solver;
mod strategy;
mod switches;
mod valued;
mod view;
mod violation;

pub(crate) use about::About;
pub use card_game::{CardGame, Deal, Heuristic, Picture, Settings};
pub(crate) use column::{Column, Holds};
pub(crate) use counters::{Counters, Sums, cell, combinations};
pub(crate) use dealing::{
    Allowed, Cells, DealColumn, Dealing, Hands as FixedHands, NamedColumn, Occurs, Pack, TypedHand, extremes,
    named_columns,
};
pub(crate) use dealt::{Dealt, Fair, Feature, HandTrait, Layout, MergedKitty, fingerprint_of};
pub(crate) use double_dummy::{DoubleDummy, Lead, STRAINS, Trial, TrickTable};
pub(crate) use event::{End, Event, Scores};
pub use game::Game;
pub(crate) use game::Sealed;
pub(crate) use hand::{HandAnswer, HandQuestion};
pub(crate) use logged::Logged;
pub(crate) use measured::{GameSoFar, LANES, Measured, all_cells, count_end};
pub(crate) use metric::{Charted, Metric, Topic, Unit, WIN_RATE};
pub(crate) use narrated::{Heading, Narrated};
#[cfg(feature = "python")]
pub(crate) use observed::Parts;
#[cfg(any(test, feature = "python"))]
pub(crate) use observed::{Circle, Description, Observed, Row};
pub use playable::Playable;
#[cfg(test)]
pub(crate) use probe::Probe;
pub(crate) use rules::Rulebook;
pub(crate) use scene::{Face, Pile, Place, Scene, Token};
pub use scoring::DecidedBy;
pub(crate) use scoring::{Details, Duplicate, Scored, Scoring, Seating, each_seat_alone};
pub(crate) use solver::{Price, Solver, Turn, after, legal_moves};
pub(crate) use strategy::{Strategy, led_by};
pub use switches::{NoSwitches, Switch};
pub(crate) use switches::{Setting, Switches, public_rules, yes_or_no};
pub(crate) use valued::{Claim, Goal, Solving, TypedEndgame, Valued, Worth};
pub use view::View;
pub use violation::IllegalMove;
pub(crate) use violation::{Checked, RuleName, Violation};
