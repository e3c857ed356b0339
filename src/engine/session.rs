//! A live game that is advanced until a person is to move, and is then given that move.

use super::any_record::AnyRecord;
use super::host::{FinishedGame, Host, Lineup, Round, Sitting};
use crate::error::Result;
use crate::players::{Greedy, Search};
use crate::rulebook::Playable;
use crate::seat::Seat;

/// A live game of any kind. Nothing in it waits for a person, so a terminal and a server can both drive it.
pub(crate) trait AnySession {
    /// Has the other players move, and returns the person's seat that is due, or `None` once the game is over.
    fn advance(&mut self) -> Option<Seat>;

    /// The record so far, closed by a `stop` for quitting.
    fn record(&self) -> Box<dyn AnyRecord>;

    fn legal(&self) -> Vec<String>;

    /// What `search` would play, or else `greedy`, if the game has either.
    fn hint(&self) -> Option<String>;

    /// Makes a move for the seat that is due, or says why it cannot be made.
    fn enter(&mut self, text: &str) -> Result<()>;

    /// Ends the game where it stands.
    fn finish(self: Box<Self>) -> FinishedGame;
}

/// A game with its own host, and so its own bots.
pub(super) struct Session<G: Playable> {
    host: Host<'static, G>,
    sitting: Sitting<G>,
}

impl<G: Playable> Session<G> {
    /// The players of `lineup` take the seats in order.
    pub(super) fn start(rules: G::Rules, lineup: Lineup, round: &Round) -> Result<Self> {
        let seated: Vec<usize> = (0..lineup.players.len()).collect();
        let mut host = Host::new(rules, lineup);
        let sitting = host.start(round, &seated)?;
        Ok(Self { host, sitting })
    }
}

impl<G: Playable> AnySession for Session<G> {
    fn advance(&mut self) -> Option<Seat> {
        self.host.advance(&mut self.sitting)
    }

    fn record(&self) -> Box<dyn AnyRecord> {
        Box::new(self.sitting.table.clone().finish(self.sitting.stop()))
    }

    fn legal(&self) -> Vec<String> {
        self.sitting.table.legal().iter().map(ToString::to_string).collect()
    }

    fn hint(&self) -> Option<String> {
        let mut table = self.sitting.table.clone();
        let choice = table.ask(&mut Search::default()).or_else(|_| table.ask(&mut Greedy));
        choice.ok().map(|choice| choice.to_string())
    }

    fn enter(&mut self, text: &str) -> Result<()> {
        self.sitting.table.enter(text, None)
    }

    fn finish(mut self: Box<Self>) -> FinishedGame {
        self.host.finish(self.sitting)
    }
}
