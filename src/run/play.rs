//! One game in which people play.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::games::{Forfeits, fill_seats, forfeit_message, log_game};
use super::job::{Job, Status};
use crate::engine::{AnyRecord, AnySession, AnySetup, Lineup, Next, Round};
use crate::error::{Result, fail};
use crate::files::Output;
use crate::players::Spec;
use crate::rulebook::Violation;
use crate::seat::Seat;

/// A player for each seat. Unless a `human` is named, one takes the first seat.
pub(crate) fn seat_players(named: &[Spec], seats: usize) -> Result<Vec<Spec>> {
    if named.contains(&Spec::Human) {
        return fill_seats(named, Spec::Random, seats);
    }
    if named.len() >= seats {
        fail!("every seat is taken; name one of the players `human`");
    }
    Ok([vec![Spec::Human], fill_seats(named, Spec::Random, seats - 1)?].concat())
}

/// The log and the game so far. Its copies share them, so that an interrupt can still save the game.
#[derive(Clone)]
pub(crate) struct UnsavedGame(Arc<Mutex<Unsaved>>);

struct Unsaved {
    file: Option<Output>,
    record: Option<Box<dyn AnyRecord>>,
}

impl UnsavedGame {
    pub(crate) fn new(file: Option<Output>) -> Self {
        Self(Arc::new(Mutex::new(Unsaved { file, record: None })))
    }

    fn lock(&self) -> MutexGuard<'_, Unsaved> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn remember(&self, record: Box<dyn AnyRecord>) {
        self.lock().record = Some(record);
    }

    /// Only the first call writes.
    pub(crate) fn save(&self, job: &Job) -> Result<()> {
        let mut unsaved = self.lock();
        let Some(file) = unsaved.file.take() else { return Ok(()) };
        let Some(record) = &unsaved.record else { return Ok(()) };
        let mut line = Vec::new();
        job.warn_of_each(log_game(&**record, &mut line)?);
        file.finish_with(&line)
    }
}

/// A person's turn.
pub(crate) struct Turn<'a> {
    pub seat: Seat,
    session: &'a mut dyn AnySession,
    unsaved: &'a UnsavedGame,
}

impl Turn<'_> {
    /// The game so far.
    pub(crate) fn record(&self) -> Box<dyn AnyRecord> {
        self.session.record()
    }

    pub(crate) fn legal(&self) -> Vec<String> {
        self.session.legal()
    }

    /// Makes the move that the person means, or says why it cannot be made.
    pub(crate) fn enter(&mut self, typed: &str) -> Result<()> {
        let choice = self.session.understand(typed)?;
        self.session.enter(&choice).map_err(Violation::into_error)?;
        self.unsaved.remember(self.record());
        Ok(())
    }
}

/// What a person did with a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reply {
    Moved,
    Quit,
}

/// Plays a deal to its end, or until a person quits, and saves it either way.
pub(crate) fn play(
    setup: &dyn AnySetup,
    lineup: Lineup,
    round: &Round,
    unsaved: &UnsavedGame,
    mut ask: impl FnMut(&mut Turn) -> Result<Reply>,
    job: &Job,
) -> Result<(Box<dyn AnyRecord>, Status)> {
    let mut session = setup.session(lineup, round)?;
    let mut reply = Ok(Reply::Moved);
    while reply == Ok(Reply::Moved) {
        match session.step() {
            Next::Moved => {}
            Next::Person(seat) => {
                unsaved.remember(session.record());
                reply = ask(&mut Turn { seat, session: &mut *session, unsaved });
            }
            Next::Over => break,
        }
    }
    let game = session.finish();
    // A terminal that has failed must not cost the game, so its error waits until that is saved.
    unsaved.remember(game.record.copy());
    unsaved.save(job)?;
    reply?;
    let mut forfeits = Forfeits::default();
    forfeits.report(forfeit_message(&game), job);
    Ok((game.record, forfeits.finish(job)))
}
