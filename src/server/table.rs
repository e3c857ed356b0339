//! One table, and the thread that plays its game.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use hyper::StatusCode;
use tokio::runtime::Handle;
use tokio::sync::{Mutex, oneshot, watch};

use super::answer::Refusal;
use super::guard::random_bytes;
use super::log::GameLog;
use super::order::Order;
use super::thinking::Turns;
use crate::engine::{AnyRecord, AnySession, Lineup, Next, Round};
use crate::error::{Error, Result};
use crate::rulebook::{Forfeit, Scores};
use crate::run::forfeit_message;
use crate::seat::Seat;

/// How long a table waits.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub for_person: Duration,
    pub for_bot: Duration,
}

/// A table at one moment.
#[derive(Clone)]
pub(super) struct Snapshot {
    /// It grows with every change.
    pub version: u64,
    /// The games that the table has played before this one.
    pub game: u64,
    pub record: Arc<dyn AnyRecord>,
    /// The seat whose player is to move. There is none once the game is over.
    pub due: Option<Seat>,
    /// The people who have asked for another deal.
    pub ready: Vec<Seat>,
    /// Each seat's scores at this table, added up over the games that are over.
    pub totals: Scores,
    pub changed_at: Instant,
    /// `None` ends the game.
    moves: mpsc::Sender<Option<OfferedMove>>,
}

impl Snapshot {
    pub(super) fn is_over(&self) -> bool {
        self.due.is_none()
    }

    pub(super) fn check_turn(&self, seat: Seat) -> Result<(), Refusal> {
        match self.due {
            None => Err(Refusal::conflict("the game is over")),
            Some(due) if due != seat => Err(Refusal::conflict(format!("it is {}'s turn", due.word()))),
            Some(_) => Ok(()),
        }
    }

    fn check_move(&self, seat: Seat, version: u64) -> Result<(), Refusal> {
        self.check_turn(seat)?;
        if version != self.version {
            return Err(Refusal::conflict(format!(
                "the table is at version {}, not {version}",
                self.version
            )));
        }
        Ok(())
    }
}

/// A person's move, and the way to answer with the version that it leads to.
struct OfferedMove {
    seat: Seat,
    version: u64,
    text: String,
    reply: oneshot::Sender<Result<u64, Refusal>>,
}

pub(super) struct ServedTable {
    pub order: Order,
    patience: Patience,
    log: Arc<GameLog>,
    turns_to_think: Turns,
    /// There is none until the first game has started.
    latest: watch::Sender<Option<Snapshot>>,
    /// Held while a move is offered. A rival is then refused at once, and not after the opponents have thought.
    offering: Mutex<()>,
}

impl ServedTable {
    pub(super) fn new(order: Order, patience: Patience, log: Arc<GameLog>, turns_to_think: Turns) -> Self {
        Self {
            order,
            patience,
            log,
            turns_to_think,
            latest: watch::Sender::new(None),
            offering: Mutex::new(()),
        }
    }

    pub(super) fn snapshot(&self) -> Option<Snapshot> {
        self.latest.borrow().clone()
    }

    /// Since when it has had no game going on.
    pub(super) fn closed_since(&self) -> Option<Instant> {
        self.latest.borrow().as_ref().filter(|latest| latest.is_over()).map(|latest| latest.changed_at)
    }

    pub(super) async fn reach_version_after(&self, version: u64) {
        let is_later =
            |latest: &Option<Snapshot>| latest.as_ref().is_some_and(|latest| latest.version > version);
        let _ = self.latest.subscribe().wait_for(is_later).await;
    }

    /// Returns the version after the move.
    pub(super) async fn play(&self, seat: Seat, version: u64, text: String) -> Result<u64, Refusal> {
        let is_over = || Refusal::conflict("the game is over");
        let _alone = self.offering.lock().await;
        let snapshot = self.snapshot().ok_or_else(is_over)?;
        // The game's thread checks again, but may be busy with another player's move.
        snapshot.check_move(seat, version)?;
        let (reply, answer) = oneshot::channel();
        snapshot.moves.send(Some(OfferedMove { seat, version, text, reply })).map_err(|_| is_over())?;
        answer.await.map_err(|_| is_over())?
    }

    /// Ends the game once a person is due, so that its thread does not stay.
    pub(super) fn abandon(&self) {
        if let Some(snapshot) = self.snapshot() {
            let _ = snapshot.moves.send(None);
        }
    }

    /// Notes that a person wants another deal. Says whether that person is the last one to do so.
    pub(super) fn make_ready(&self, seat: Seat) -> bool {
        let mut is_last = false;
        self.latest.send_if_modified(|latest| {
            let Some(latest) =
                latest.as_mut().filter(|latest| latest.is_over() && !latest.ready.contains(&seat))
            else {
                return false;
            };
            latest.ready.push(seat);
            latest.version += 1;
            latest.changed_at = Instant::now();
            is_last = latest.ready.len() == self.order.people.len();
            true
        });
        is_last
    }

    /// Starts the next game, and waits until its bots have said hello.
    pub(super) async fn start_game(self: Arc<Self>) -> Result<(), Refusal> {
        let (has_started, start) = oneshot::channel();
        let (table, runtime) = (Arc::clone(&self), Handle::current());
        let spawned = std::thread::Builder::new().spawn(move || table.run_game(has_started, &runtime));
        if let Err(error) = spawned {
            let cause = Error::from(error).at("a thread for a game could not be started");
            self.log.job.warn(
                cause.with_advice("each open table needs one, so raise `ulimit -u` or free some memory"),
            );
        } else if start.await.is_ok() {
            return Ok(());
        }
        self.latest.send_modify(|latest| latest.iter_mut().for_each(|latest| latest.ready.clear()));
        // The cause may name a bot's command, which is not for every player to see.
        Err(Refusal::new(
            StatusCode::BAD_GATEWAY,
            "the game could not be started; the server's terminal says why",
        ))
    }

    fn new_session(&self, game: u64) -> Result<Box<dyn AnySession>> {
        let seed = match self.order.seed_of(game) {
            Some(seed) => seed,
            None => u64::from_le_bytes(random_bytes()?),
        };
        let lineup = Lineup { players: self.order.players.clone(), seed, move_time: self.patience.for_bot };
        let source = self.order.practice.as_ref().map(|practice| practice.source.copy());
        let mut session = self.order.setup.session(lineup, &Round { index: game, source })?;
        for (seat, name) in self.order.setup.header().seats.iter().zip(&self.order.names) {
            if let Some(name) = name {
                session.rename(*seat, name);
            }
        }
        if self.order.is_seeded(game) {
            session.set_meta(r#"{"seeded":true}"#);
        }
        if let Some(practice) = &self.order.practice {
            practice.lead_up(&mut *session)?;
        }
        Ok(session)
    }

    fn run_game(&self, has_started: oneshot::Sender<()>, runtime: &Handle) {
        let (game, earlier_totals) =
            self.snapshot().map(|earlier| (earlier.game + 1, earlier.totals)).unwrap_or_default();
        let mut session = match self.new_session(game) {
            Ok(session) => session,
            Err(error) => return self.log.job.report_error(error),
        };
        let (moves, offers) = mpsc::channel();
        let publish = |record: Box<dyn AnyRecord>, due: Option<Seat>| {
            let version = self.snapshot().map_or(0, |earlier| earlier.version + 1);
            let moves = moves.clone();
            let scores = record.figures().settled().map(|settled| settled.scores).unwrap_or_default();
            let snapshot = Snapshot {
                totals: std::array::from_fn(|seat| earlier_totals[seat].saturating_add(scores[seat])),
                version,
                game,
                record: record.into(),
                due,
                ready: Vec::new(),
                changed_at: Instant::now(),
                moves,
            };
            self.latest.send_replace(Some(snapshot));
            version
        };
        // Whoever brought a change about hears of it only once it can be seen.
        let mut acknowledge: Box<dyn FnOnce(u64)> = Box::new(|_| has_started.send(()).unwrap_or_default());
        while let Some(due) = session.due() {
            let version = publish(session.record(), Some(due));
            std::mem::replace(&mut acknowledge, Box::new(drop))(version);
            let turn = self.order.players[due.index()].thinks().then(|| self.turns_to_think.wait(runtime));
            let next = session.step();
            drop(turn);
            if let Next::Person(_) = next {
                let Some(accepted) = self.wait_for_move(&mut *session, &offers) else { break };
                acknowledge = Box::new(|version| drop(accepted.reply.send(Ok(version))));
            }
        }
        let finished = session.finish();
        if self.order.practice.is_some() {
            return acknowledge(publish(finished.record, None));
        }
        self.log.job.warn_of_each(forfeit_message(&finished));
        self.log.end_game(finished.record, |record| acknowledge(publish(record, None)));
    }

    /// Makes the first legal move that is offered, unless none comes in time.
    fn wait_for_move(
        &self,
        session: &mut dyn AnySession,
        offers: &mpsc::Receiver<Option<OfferedMove>>,
    ) -> Option<OfferedMove> {
        loop {
            let Ok(offer) = offers.recv_timeout(self.patience.for_person) else {
                session.forfeit(Forfeit::timeout("it did not move within --idle-time".to_owned()));
                return None;
            };
            let offer = offer?;
            let made = self
                .snapshot()?
                .check_move(offer.seat, offer.version)
                .and_then(|()| enter(session, &offer.text));
            match made {
                Ok(()) => return Some(offer),
                Err(refusal) => drop(offer.reply.send(Err(refusal))),
            }
        }
    }
}

/// Makes a move, or says why not in a player's words.
fn enter(session: &mut dyn AnySession, text: &str) -> Result<(), Refusal> {
    session.enter(text).map_err(|refused| {
        let plainer = session.understand(text.trim()).err().map(|error| error.to_string());
        Refusal::illegal_move(refused.rule.name, plainer.unwrap_or(refused.message))
    })
}
