//! What the jobs that play games share: seating the players, logging, and counting forfeits.

use std::fmt::Display;

use super::job::{Job, Status};
use crate::engine::{AnyRecord, FinishedGame, Form};
use crate::error::{Result, fail};
use crate::players::Spec;
use crate::words::counted;

/// A player for each seat: the last one named fills the rest.
pub(crate) fn fill_seats(named: &[Spec], default: Spec, seats: usize) -> Result<Vec<Spec>> {
    if named.len() > seats {
        fail!("{} players are named, but the game has {seats} seats", named.len());
    }
    let mut players = named.to_vec();
    players.resize(seats, named.last().cloned().unwrap_or(default));
    Ok(players)
}

pub(crate) fn refuse_humans(players: &[Spec]) -> Result<()> {
    if players.contains(&Spec::Human) {
        fail!("a `human` sits down with `kibitzer play`");
    }
    Ok(())
}

/// The warning for a record that lost notes in order to stay readable, if it did.
pub(crate) fn notes_left_out(notes: u64, place: impl Display) -> Option<String> {
    (notes > 0).then(|| {
        format!(
            "{place}: left out the last {}, since a record may not be over 16 MiB",
            counted(notes, "note")
        )
    })
}

/// Appends a game to a log, and returns any warning about that.
pub(crate) fn log_game(record: &dyn AnyRecord, log: &mut Vec<u8>) -> Result<Option<String>> {
    let game = format_args!("game {}", record.index().unwrap_or(0));
    let notes = record.text().write_within_limit(Form::Events, log).map_err(|error| error.at(game))?;
    Ok(notes_left_out(notes, game))
}

/// The message for a game that was forfeited.
pub(crate) fn forfeit_message(game: &FinishedGame) -> Option<String> {
    let (seat, forfeit) = game.forfeit.as_ref()?;
    let header = game.record.header();
    Some(format!(
        "game {}: {} ({}) forfeits by {forfeit}",
        game.record.index().unwrap_or(0),
        seat.word(),
        header.player(seat.index())
    ))
}

/// Counts and reports the forfeits of a run.
#[derive(Default)]
pub(crate) struct Forfeits {
    pub count: u64,
}

impl Forfeits {
    pub(crate) fn report(&mut self, messages: impl IntoIterator<Item = String>, job: &Job) {
        for message in messages {
            self.count += 1;
            job.listener.status(Status::Finding);
            job.listener.forfeit(self.count, &message);
        }
    }

    pub(crate) fn finish(&self, job: &Job) -> Status {
        job.listener.forfeits_in_all(self.count);
        if self.count > 0 { Status::Finding } else { Status::Fine }
    }
}
