//! A live game that is advanced until a person is to move, and is then given that move.

use std::sync::Arc;

use super::any_record::AnyRecord;
use super::host::{FinishedGame, Host, Lineup, Next, Round, Sitting};
use crate::error::Result;
use crate::record::Stop;
use crate::rulebook::{Checked, Forfeit, Playable};
use crate::seat::Seat;

/// A live game of any kind. Nothing in it waits for a person, so a terminal and a server can both drive it.
pub(crate) trait AnySession {
    /// Has the seat that is due move, unless it is a person's.
    fn step(&mut self) -> Next;

    /// The seat whose player is to move, unless the game is over or forfeited.
    fn due(&self) -> Option<Seat>;

    /// Gives a seat's player another name in the record.
    fn rename(&mut self, seat: Seat, name: &str);

    /// Gives the record a `meta`, which is a JSON object on one line.
    fn set_meta(&mut self, meta: &str);

    /// The record so far, for when the program is ended. That is no player's doing, so its `stop` names no seat.
    fn record(&self) -> Box<dyn AnyRecord>;

    fn legal(&self) -> Vec<String>;

    /// The move that a person means by what they typed.
    fn understand(&self, typed: &str) -> Result<String>;

    /// Makes a move for the seat that is due, or says why it cannot be made.
    fn enter(&mut self, text: &str) -> Checked<()>;

    /// Makes the seat that is due lose the game.
    fn forfeit(&mut self, forfeit: Forfeit);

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
    fn step(&mut self) -> Next {
        self.host.step(&mut self.sitting)
    }

    fn due(&self) -> Option<Seat> {
        self.sitting.due()
    }

    fn rename(&mut self, seat: Seat, name: &str) {
        name.clone_into(&mut Arc::make_mut(&mut self.sitting.table.header).players[seat.index()]);
    }

    fn set_meta(&mut self, meta: &str) {
        Arc::make_mut(&mut self.sitting.table.header).meta = Some(meta.to_owned());
    }

    fn record(&self) -> Box<dyn AnyRecord> {
        Box::new(self.sitting.table.clone().finish(Stop { seat: None, ..self.sitting.stop() }))
    }

    fn legal(&self) -> Vec<String> {
        self.sitting.table.legal().iter().map(ToString::to_string).collect()
    }

    fn understand(&self, typed: &str) -> Result<String> {
        self.sitting.table.position.state.understand(typed)
    }

    fn enter(&mut self, text: &str) -> Checked<()> {
        self.sitting.table.enter(text, None)
    }

    fn forfeit(&mut self, forfeit: Forfeit) {
        self.sitting.forfeit = self.due().map(|seat| (seat, forfeit));
    }

    fn finish(mut self: Box<Self>) -> FinishedGame {
        self.host.finish(self.sitting)
    }
}
