//! The decisions of a record of any game, and what the judges make of them.

use crate::engine::judge::Judge;
use crate::engine::replayed::{Moment, Replayed};
use crate::engine::review::Scope;
use crate::error::Result;
use crate::record::{Hint, Review, Solution, WatchedGame};
use crate::rulebook::{Event as _, Limits, Playable};
use crate::seat::Seat;

/// A player's move, for comparing games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    /// Its place in the record's events.
    pub event: usize,
    /// The seat that the event names.
    pub seat: Seat,
    pub chooser: Seat,
    pub choice: String,
}

/// The positions that a record goes through.
pub(crate) trait RecordPlay {
    fn decisions(&self) -> Vec<Decision>;
    /// Judges the record as far as it is legal.
    fn review(&self, judge: Judge, scope: &Scope) -> Result<Review>;
    /// Judges it for the audit of the play. `seed` gives the guesses at what is hidden.
    fn watch(&self, seed: u64) -> Result<WatchedGame>;
    /// Solves the position before an event.
    fn solve(&self, event: usize, limits: Limits) -> Result<Solution>;
    /// What a seat knows of the last position, as the bot protocol has it, and its legal moves if it is due.
    fn last_view(&self, seat: Seat) -> (serde_json::Value, Vec<String>);
    /// The best moves in the last position, from what its seat can see.
    fn hint(&self) -> Result<Hint>;
}

impl<G: Playable> RecordPlay for Replayed<G> {
    fn decisions(&self) -> Vec<Decision> {
        let mut decisions = Vec::new();
        self.walk(|moment @ Moment { place, event, before, .. }| {
            if let Some(seat) = event.seat()
                && let Some(chooser) = before.chooser()
                && let Some(choice) = G::choice(event)
            {
                let chooser = if moment.is_out_of_turn() { seat } else { chooser };
                decisions.push(Decision { event: place + 1, seat, chooser, choice: choice.to_string() });
            }
        });
        decisions
    }

    fn review(&self, judge: Judge, scope: &Scope) -> Result<Review> {
        Replayed::review(self, judge, scope)
    }

    fn watch(&self, seed: u64) -> Result<WatchedGame> {
        Replayed::watch(self, seed)
    }

    fn solve(&self, event: usize, limits: Limits) -> Result<Solution> {
        Replayed::solve(self, event, limits)
    }

    fn last_view(&self, seat: Seat) -> (serde_json::Value, Vec<String>) {
        let Some(position) = self.last_position() else { return Default::default() };
        let legal = if position.to_act() == Some(seat) { position.legal() } else { Vec::new() };
        let view = serde_json::from_str(&position.view_json(seat)).unwrap_or_default();
        (view, legal.iter().map(ToString::to_string).collect())
    }

    fn hint(&self) -> Result<Hint> {
        self.last_position().map_or(Ok(Hint::default()), |position| position.hint())
    }
}
