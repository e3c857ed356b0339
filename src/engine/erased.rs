//! The thin layer for choosing a game at run time. It is called once for a batch or a record, never for a move.

use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::any_record::AnyRecord;
use super::dealer::{DealRequest, Dealer};
use super::host::{AnyHost, Host, Lineup, Round, deal_of};
use super::listing::{AnyListing, Listing};
use super::log::{AnyScanner, Scanner, parse_record};
use super::position::Position;
use super::session::{AnySession, Session};
use super::simulator::{Batch, RandomGames};
use crate::bits::fastest;
use crate::error::{Error, Part, Result, fail};
use crate::json::{Fields, Value};
use crate::players::Names;
use crate::record::{Header, HeaderReader, Opening, Skipped, Solution, read_rules};
use crate::rulebook::{About, GivenDeal, HandAnswer, HandQuestion, Limits, Playable, Switches, TypedEndgame};

/// A game, whichever it is.
pub(crate) trait AnyGame: Sync {
    fn about(&self) -> &'static About;

    fn reader(&self) -> Box<dyn AnyReader>;

    /// The game under a preset and then some `KEY=VALUE` switches.
    fn setup(&self, preset: Option<&str>, switches: &[String]) -> Result<Box<dyn AnySetup>>;

    /// The game under rules as a record has them: a preset's name in quotes, or an object of switches.
    fn setup_from_json(&self, rules: &str) -> Result<Box<dyn AnySetup>>;
}

/// Reads the JSON records of one game.
pub(crate) trait AnyReader: Send {
    /// Reads and judges a record. Of one that is unreadable past its header, it gives the start and the flaw.
    fn record(&mut self, fields: &Fields, skipped: Skipped) -> Result<(Box<dyn AnyRecord>, Option<Error>)>;

    /// A scanner for records with these header fields, and the index among them.
    fn scanner(&mut self, fields: &Fields) -> Result<(Box<dyn AnyScanner>, Option<u64>)>;
}

impl<G: Playable> AnyReader for HeaderReader<G> {
    fn record(&mut self, fields: &Fields, skipped: Skipped) -> Result<(Box<dyn AnyRecord>, Option<Error>)> {
        let (record, flaw) = parse_record::<G>(self, fields, skipped)?;
        Ok((Box::new(record), flaw))
    }

    fn scanner(&mut self, fields: &Fields) -> Result<(Box<dyn AnyScanner>, Option<u64>)> {
        let (header, rules, index) = self.read(fields)?;
        Ok((Box::new(Scanner::<G> { header, rules }), index))
    }
}

/// Game `G` as an [`AnyGame`].
pub(crate) struct Erased<G>(pub PhantomData<fn() -> G>);

impl<G: Playable> AnyGame for Erased<G> {
    fn about(&self) -> &'static About {
        About::of::<G>()
    }

    fn reader(&self) -> Box<dyn AnyReader> {
        Box::new(HeaderReader::<G>::new())
    }

    fn setup(&self, preset: Option<&str>, switches: &[String]) -> Result<Box<dyn AnySetup>> {
        Ok(Box::new(Setup::<G>::new(preset, switches)?))
    }

    fn setup_from_json(&self, rules: &str) -> Result<Box<dyn AnySetup>> {
        let rules = Value::read(rules, read_rules).map_err(|error| error.at("rules"))?;
        Ok(Box::new(Setup::<G> { rules }))
    }
}

/// A game with its rules chosen.
pub(crate) trait AnySetup: Send + Sync {
    /// A header with only the game and the rules.
    fn header(&self) -> Header;

    fn typical_turns(&self) -> u64;

    /// Starts to judge a game that a map gives. `header` must be of these rules.
    fn listing(&self, header: &Arc<Header>, deal: &GivenDeal) -> Result<Box<dyn AnyListing>>;

    /// Refuses a record whose deal cannot be played again under these rules.
    fn admits(&self, record: &dyn AnyRecord) -> Result<()>;

    fn is_same_deal(&self, one: &dyn AnyRecord, other: &dyn AnyRecord) -> bool;

    /// The hosts of one run must share their `names`.
    fn host(&self, lineup: Lineup, names: Names) -> Box<dyn AnyHost>;

    /// Starts a game in which the players of `lineup` take the seats in order.
    fn session(&self, lineup: Lineup, round: &Round) -> Result<Box<dyn AnySession>>;

    fn inspect_hand(&self, question: &HandQuestion) -> Result<HandAnswer>;

    fn solve_endgame(&self, typed: &TypedEndgame, limits: Limits) -> Result<Solution>;

    fn dealer(&self, request: DealRequest) -> Result<Dealer>;

    /// Plays `random` against itself, and logs the games if there is an `opening`.
    fn random_games(&self, seed: u64, indexes: RangeInclusive<u64>, opening: Option<&Opening>) -> Batch;
}

/// Game `G` as an [`AnySetup`].
pub(crate) struct Setup<G: Playable> {
    pub rules: G::Rules,
}

impl<G: Playable> Setup<G> {
    pub(crate) fn new(preset: Option<&str>, switches: &[String]) -> Result<Self> {
        let mut rules =
            G::Rules::preset(preset.unwrap_or("standard")).map_err(|error| error.in_part(Part::Preset))?;
        for switch in switches {
            let Some((key, value)) = switch.split_once('=') else {
                return Err(Error::is_not(switch, "KEY=VALUE").in_part(Part::Switch));
            };
            rules.set(key, value).map_err(|error| error.in_part(Part::Switch))?;
        }
        Ok(Self { rules })
    }
}

impl<G: Playable> AnySetup for Setup<G> {
    fn header(&self) -> Header {
        Header::new::<G>(&self.rules)
    }

    fn listing(&self, header: &Arc<Header>, deal: &GivenDeal) -> Result<Box<dyn AnyListing>> {
        Ok(Box::new(Listing::<G>::start(self.rules, Arc::clone(header), deal)?))
    }

    fn admits(&self, record: &dyn AnyRecord) -> Result<()> {
        deal_of::<G>(&self.rules, record).map(drop)
    }

    fn is_same_deal(&self, one: &dyn AnyRecord, other: &dyn AnyRecord) -> bool {
        deal_of::<G>(&self.rules, one).is_ok_and(|deal| deal_of::<G>(&self.rules, other) == Ok(deal))
    }

    fn host(&self, lineup: Lineup, names: Names) -> Box<dyn AnyHost> {
        Box::new(Host::<'static, G>::new(self.rules, lineup).sharing(names))
    }

    fn session(&self, lineup: Lineup, round: &Round) -> Result<Box<dyn AnySession>> {
        Ok(Box::new(Session::<G>::start(self.rules, lineup, round)?))
    }

    fn inspect_hand(&self, question: &HandQuestion) -> Result<HandAnswer> {
        G::inspect_hand(&self.rules, question)
    }

    fn solve_endgame(&self, typed: &TypedEndgame, limits: Limits) -> Result<Solution> {
        let Some(read) = G::READ_ENDGAME else {
            fail!("{} has no typed endgames, but a position of a log can be solved", G::NAME)
        };
        let state = read(&self.rules, typed)?;
        let mut scene = state.scene(&[]);
        state.trim_endgame(typed, &mut scene);
        Position::without_history(&self.rules, state).solve(limits, scene)
    }

    fn dealer(&self, request: DealRequest) -> Result<Dealer> {
        Dealer::new::<G>(self.rules, request)
    }

    fn typical_turns(&self) -> u64 {
        G::typical_turns(&self.rules)
    }

    fn random_games(&self, seed: u64, indexes: RangeInclusive<u64>, opening: Option<&Opening>) -> Batch {
        fastest(RandomGames::<G> { rules: &self.rules, seed, indexes, opening })
    }
}
