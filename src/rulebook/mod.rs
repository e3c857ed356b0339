//! What a game implements, and the words that all games share.
//!
//! [`Rulebook`] holds the rules, [`Logged`] the log format, [`Mapped`] what a map may say, [`Viewed`] a bot's view,
//! [`Scored`] how games count in matches and ratings, and [`Roster`] the list of players and judges. [`Measured`]
//! (statistics), [`Narrated`] (words and pictures), [`Valued`] (reviews), [`Watched`] (cheats) and [`Dealing`] (questions
//! about deals) have a default for every item. [`CardGame`] is the short, public way to all of them.

mod about;
mod audited;
mod card_game;
mod column;
mod counters;
mod dealing;
mod evaluator;
mod event;
mod game;
mod hand;
mod logged;
mod mapped;
mod measured;
mod metric;
mod narrated;
// Any player may read an observation. Until a built-in one does, only Python and the tests use them.
#[cfg_attr(not(feature = "python"), allow(dead_code))]
mod observed;
mod playable;
mod player;
#[cfg(test)]
mod probe;
mod roster;
mod rules;
mod scene;
mod scoring;
mod switches;
#[cfg(feature = "train")]
mod trainee;
mod valued;
mod view;
mod viewed;
mod violation;
mod watched;

pub(crate) use about::About;
pub(crate) use audited::{Dealt, Deck, Fair, Feature, HandTrait, Layout, MergedKitty, fingerprint_of};
pub use card_game::{CardGame, Deal, Heuristic, Picture, Settings};
pub(crate) use column::{AboutColumn, Column, Holds};
pub(crate) use counters::{Counters, Sums, cell, combinations};
pub(crate) use dealing::{
    Allowed, Cells, DealColumn, Dealing, Hands as FixedHands, Occurs, Pack, TypedHand, deal_columns, extremes,
};
pub(crate) use evaluator::{Advice, Evaluator, Price, Situation, Turn};
pub(crate) use event::{End, Event, Scores};
pub use game::Game;
pub(crate) use game::Sealed;
pub(crate) use hand::{HandAnswer, HandQuestion};
pub(crate) use logged::{Escape, Logged};
pub(crate) use mapped::{GivenDeal, Item, MapKeys, Mapped};
pub(crate) use measured::{GameSoFar, LANES, Measured, PlainCells, all_cells, count_end};
pub(crate) use metric::{Charted, Metric, Topic, Unit, WIN_RATE};
pub(crate) use narrated::{Emblem, Heading, Narrated};
#[cfg(feature = "python")]
pub(crate) use observed::Parts;
pub(crate) use observed::{Circle, Description, Observed, Row};
pub use playable::Playable;
pub use player::{Forfeit, Player};
#[cfg(test)]
pub(crate) use probe::Probe;
pub(crate) use roster::{
    AboutJudge, AboutPlayer, Efforts, Limit, Limits, ListedJudge, ListedPlayer, Roster, Sight, Worth,
};
pub(crate) use rules::{Rulebook, after, legal_moves};
pub(crate) use scene::{Face, MoveLabel, Pile, Place, Scene, Token};
pub use scoring::DecidedBy;
pub(crate) use scoring::{Details, Duplicate, Scored, Scoring, Seating, each_seat_alone};
pub use switches::{NoSwitches, Switch};
pub(crate) use switches::{Setting, Switches, TOP_BASE, public_rules, yes_or_no};
#[cfg(feature = "train")]
pub(crate) use trainee::{NewTrainee, Saved, Trainee};
pub(crate) use valued::{Claim, EndgameReader, Goal, TypedEndgame, Valued};
pub use view::View;
pub(crate) use viewed::{Sizes, Viewed};
pub use violation::IllegalMove;
pub(crate) use violation::{Checked, RuleName, Violation};
pub(crate) use watched::{Hindsight, Luck, Priced, SETTINGS, WAYS, Watched};
