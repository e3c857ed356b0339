//! What a game is: the traits that each one implements, and the words that all of them share.
//!
//! [`Rulebook`] holds the rules, [`Logged`] the log format, [`Measured`] the statistics,
//! [`Narrated`] the words and pictures, and [`Strategy`] the players.
//! Only [`Game`] and [`Playable`] are public, so the rest may change.

mod about;
mod column;
mod counters;
mod dealt;
mod fields;
mod fragment;
mod scene;
mod seat;
mod strategy;
mod switches;
mod view;
mod violation;

use std::fmt::{Debug, Display};
use std::str::FromStr;

pub(crate) use about::About;
pub(crate) use column::{Column, Holds};
pub(crate) use counters::{Counters, Metric, Sums, cell, combinations};
pub(crate) use dealt::{Dealt, Fair, Feature, Layout};
pub(crate) use fields::{Fields, Value, whole_number};
pub(crate) use fragment::{Fragment, Matcher, Out, fragments};
pub(crate) use scene::{Face, Pile, Place, Scene, Token};
pub use seat::Seat;
pub(crate) use strategy::{Seating, Strategy, led_by};
pub use switches::NoSwitches;
pub(crate) use switches::{Setting, Switch, Switches, public_rules, yes_or_no};
pub use view::View;
pub use violation::Rule;
pub(crate) use violation::Violation;

use crate::bits::Bits;
use crate::chance::Rng;
use crate::error::{Error, Result};

/// Keeps other crates from implementing [`Game`], so that it may gain items.
pub(crate) trait Sealed {}

/// One of the games, such as [`Bridge`](crate::Bridge). The trait is sealed.
#[allow(private_bounds)]
pub trait Game: Sealed + Clone + Debug + PartialEq + Send + Sync + 'static {
    /// The name in logs and on the command line.
    const NAME: &'static str;
    /// The seats, in order of play.
    const SEATS: &'static [Seat];
    /// The game's switches. The default is the `standard` preset, and a preset's name parses.
    type Rules: Copy + Debug + Default + PartialEq + FromStr<Err = Error> + Send + Sync;
    /// A seat's choice. It prints and parses in the move notation.
    type Move: Copy + Debug + Eq + Display + FromStr<Err = Error> + Send + Sync;
}

/// The bound for generic code that runs games. Every [`Game`] meets it.
#[allow(private_bounds)]
pub trait Playable: Game + Logged + Measured + Narrated + Strategy {}

impl<G: Logged + Measured + Narrated + Strategy> Playable for G {}

/// Something that happens between the deal and the end.
pub(crate) trait Event: Copy + Debug + PartialEq + Send + Sync {
    /// Its `type` in a log.
    fn name(&self) -> &'static str;
    /// A decision is a seat's choice. Anything else is an outcome, which follows from the rules.
    fn is_decision(&self) -> bool;
    fn seat(&self) -> Option<Seat>;
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct End {
    /// A place in [`Rulebook::REASONS`].
    pub reason: usize,
    /// By seat; 0 for seats that the game lacks.
    pub scores: [i64; 4],
}

/// The rules, as a state that events move forward. The simulator and the referee drive the same one.
pub(crate) trait Rulebook: Game<Rules: Switches> {
    /// All the chance of a game. A value of this type is always a sound deal.
    type Deal: Copy + Debug + PartialEq + Send + Sync;
    type Event: Event;
    /// The ways to end.
    const REASONS: &'static [&'static str];

    fn deal(index: u64, rng: &mut Rng) -> Self::Deal;

    /// Whether a logged deal is the `seeded` one, however it is spelled.
    fn same_deal(logged: &Self::Deal, seeded: &Self::Deal) -> bool {
        logged == seeded
    }

    /// Whether every card is dealt. A lesson may give only some.
    fn is_whole(_deal: &Self::Deal) -> bool {
        true
    }

    /// Refuses a deal from another record that cannot be played under these rules.
    fn admits(_rules: &Self::Rules, _deal: &Self::Deal) -> Result<()> {
        Ok(())
    }

    /// The first position. `outcomes` gets any that come before the first decision.
    fn start(rules: &Self::Rules, deal: &Self::Deal, outcomes: &mut impl FnMut(Self::Event)) -> Self;

    /// The seat that the next decision names, or `None` once the game is over.
    fn to_act(&self) -> Option<Seat>;

    /// The seat whose player makes the next decision.
    #[inline(always)]
    fn chooser(&self) -> Option<Seat> {
        self.to_act()
    }

    /// Appends the distinct legal moves in their frozen order.
    fn legal(&self, moves: &mut Vec<Self::Move>);

    /// The checked event of the legal move at place `rng.draw(number of moves)`. The game must not be over.
    fn random(&self, rng: &mut Rng, bits: impl Bits) -> Self::Event;

    /// The event that a move asks for, not yet checked.
    fn propose(&self, choice: Self::Move) -> Self::Event;

    /// The move that an event is, if a player can make it.
    fn choice(event: &Self::Event) -> Option<Self::Move>;

    /// Judges an event while no outcome is due, and fills in what a log may leave out.
    fn check(&self, event: &Self::Event) -> Result<Self::Event, Rule>;

    /// Applies an event that [`Self::check`] or [`Self::random`] returned.
    fn apply_unchecked(&mut self, event: Self::Event, outcomes: impl FnMut(Self::Event));

    fn end(&self) -> Option<End>;

    /// The position with all that `seat` cannot see pooled, so that it says nothing about where it lay.
    fn masked(&self, seat: Seat) -> Self;

    /// Roughly how many decisions a game of random players takes, to size batches of work.
    fn typical_turns(rules: &Self::Rules) -> u64;

    /// How far a seat's side is ahead at the end: above 0 is a win.
    fn margin(scores: &[i64; 4], seat: Seat) -> i64 {
        scores[seat.index()]
    }
}

/// How a game's deal, events and moves are spelled in a record.
pub(crate) trait Logged: Rulebook {
    /// The event types, without `deal`, `end` and `stop`.
    const TYPES: &'static [&'static str];
    /// The fields of its deal and events, without `type`, `seat`, `note`, `reason` and `scores`.
    const FIELDS: &'static [&'static str];
    /// What reading one part of a record must remember for the next.
    type Reading: Default;
    /// An entry of a move list, whose meaning may depend on the phase.
    type Listed: Copy;

    /// The outer error makes the record unreadable; the inner one makes it illegal.
    fn read_deal(
        rules: &Self::Rules,
        fields: &Fields,
        reading: &mut Self::Reading,
    ) -> Result<Result<Self::Deal, Violation>>;

    /// Reads an event whose type is `name`, one of [`Self::TYPES`].
    fn read_event(name: &str, fields: &Fields, reading: &mut Self::Reading) -> Result<Self::Event>;

    fn read_move(text: &str, reading: &mut Self::Reading) -> Result<Self::Listed>;

    /// The event that `seat` asks for with a listed move, not yet checked.
    fn listed_event(&self, listed: Self::Listed, seat: Seat) -> Self::Event;

    /// How a move list spells a decision, or an outcome that a record states.
    fn spell(event: &Self::Event) -> Option<String>;

    /// The same, but with all that it takes to get this very event back in this position.
    fn spell_exactly(&self, event: &Self::Event) -> Option<String> {
        Self::spell(event)
    }

    /// Writes the deal's fields, without braces.
    fn write_deal(deal: &Self::Deal, out: &mut impl Out);

    /// Writes a comma and the event's object.
    fn write_event(event: &Self::Event, out: &mut impl Out);

    /// Guesses the decision at the start of `text`, supposing that [`Self::write_event`] wrote it. A
    /// wrong guess does no harm: the scanner writes it back and compares.
    fn peek(&self, text: &[u8]) -> Option<Self::Event>;

    /// Guesses that decision's length from the text alone, if that is quick, so that the processor can
    /// start on the next one before this one is known.
    #[inline(always)]
    fn peek_length(&self, _text: &[u8]) -> Option<usize> {
        None
    }
}

/// A game as far as it went, for making a row of a table.
pub(crate) struct Played<'a, G: Rulebook> {
    pub state: &'a G,
    /// `None` if the record stops before its end.
    pub end: Option<End>,
    /// The board number, if the record has one.
    pub board: Option<String>,
}

/// How many games [`Measured::tally_side_by_side`] takes: one for each bit of its result.
pub(crate) const LANES: usize = 64;

/// A game's statistics. One tally serves `simulate` and `stats`.
pub(crate) trait Measured: Rulebook {
    /// What the tally needs from the events and cannot see in the last position.
    type Watch: Default;
    /// How many cells of [`Counters`] the game uses, the common ones included.
    const CELLS: usize;
    /// The game's own columns of `--per-game`.
    const GAME_COLUMNS: &'static [Column];
    /// The game's own columns of `--per-event`.
    const EVENT_COLUMNS: &'static [&'static str];

    /// The game's own metrics, in the order of the summary.
    fn metrics() -> Vec<Metric>;

    /// The value of a metric under a fair dealer, where combinatorics gives one.
    fn exact(_metric: &str, _key: &str) -> Option<f64> {
        None
    }

    /// A deal as the audit sees it.
    fn dealt(deal: &Self::Deal) -> Dealt;

    fn watch(watch: &mut Self::Watch, event: &Self::Event);

    /// Counts a game that has ended.
    fn tally(&self, deal: &Self::Deal, watch: &Self::Watch, counters: &mut Counters);

    /// A quicker way, if the game has one, to count the [`LANES`] games of `random` from index `first`
    /// on. Returns a bit for each game that it leaves to the plain loop.
    #[inline(always)]
    fn tally_side_by_side(_seed: u64, _first: u64, _: &mut Counters) -> u64 {
        u64::MAX
    }

    /// Cells that are left off at the end are empty.
    fn game_cells(played: &Played<Self>) -> Vec<String>;

    /// The cells for an event, given the position before the decision that it is or follows from.
    fn event_cells(&self, event: &Self::Event) -> Vec<String>;
}

/// A game in words and pictures.
pub(crate) trait Narrated: Rulebook {
    /// The name in a heading.
    const TITLE: &'static str;
    /// One line on what the game is.
    const SUMMARY: &'static str;
    /// The rules, as the Markdown page of the manual.
    const RULES: &'static str;

    fn tell_deal(deal: &Self::Deal) -> String;

    /// A sentence without its full stop, given the position before the decision that the event is or
    /// follows from. It says only what every seat may know, and must cope with an illegal event.
    fn tell(&self, event: &Self::Event) -> String;

    /// The heading of the part of the game that this decision opens, such as "Auction". The
    /// teller numbers each "Trick" and "Turn".
    fn heading(&self, event: &Self::Event) -> Option<&'static str>;

    fn tell_end(&self, end: &End) -> String;

    /// What may come now, such as "East's lead".
    fn awaited(&self) -> String;

    /// Why [`Rulebook::check`] refused an event, for any rule but `unexpected_event` and `out_of_turn`.
    fn explain(&self, event: &Self::Event, rule: Rule) -> String;

    /// The position, given the events that led to it.
    fn scene(&self, events: &[Self::Event]) -> Scene;
}

/// What the property suite needs to know about a game, worked out apart from its rules.
#[cfg(test)]
pub(crate) trait Probe: Playable {
    const DECK_SIZE: usize;
    /// What the scores of a game add up to.
    const SCORE_TOTAL: i64 = 0;

    /// A number for every card or piece, wherever it is after `events`.
    fn inventory(&self, events: &[Self::Event]) -> Vec<u32>;

    /// Moves that may or may not be legal.
    fn candidates(&self, rng: &mut Rng) -> Vec<Self::Move>;

    /// Whether this guess at `real` has hands of the right sizes, and agrees with what `history` has shown.
    fn fits(&self, real: &Self, history: &[(Seat, Self::Move)]) -> bool;

    /// The position with some of what `seat` cannot see changed around.
    fn with_hidden_changed(&self, seat: Seat, rng: &mut Rng) -> Self;
}
