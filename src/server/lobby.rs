//! All the tables, and the key and tokens that lead to them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hyper::StatusCode;
use sha2::{Digest, Sha256};

use super::answer::Refusal;
use super::guard::new_secret;
use super::log::GameLog;
use super::order::Order;
use super::table::{Patience, ServedTable};
use super::thinking::Turns;
use crate::engine::AnyRecord;
use crate::error::Result;
use crate::players::Spec;
use crate::seat::Seat;
use crate::words::grouped;

const MOST_OPEN_TABLES: usize = 1000;
/// A table whose game is over stays for its record and review, until it is idle or this many newer ones are over.
const MOST_CLOSED_TABLES: usize = 2000;
/// The finished games that may wait in memory for a log that fails, before no new ones are started.
const MOST_UNLOGGED_GAMES: usize = 1000;

pub(crate) struct Settings {
    /// The outside bots that a request may name.
    pub bots: Vec<(String, Spec)>,
    pub move_time: Duration,
    pub idle_time: Duration,
}

#[derive(Default)]
struct Tables {
    /// Each with the tokens of its people.
    all: Vec<(Arc<ServedTable>, Vec<String>)>,
    by_token: HashMap<String, (Arc<ServedTable>, Seat)>,
}

impl Tables {
    fn remove_where(&mut self, is_gone: impl Fn(&Arc<ServedTable>) -> bool) {
        for (table, tokens) in self.all.extract_if(.., |(table, _)| is_gone(table)) {
            table.abandon();
            for token in tokens {
                self.by_token.remove(&token);
            }
        }
    }

    fn forget_old(&mut self, idle_time: Duration) {
        let mut closings: Vec<_> = self.all.iter().filter_map(|(table, _)| table.closed_since()).collect();
        closings.sort_unstable();
        let last_surplus = closings.iter().nth_back(MOST_CLOSED_TABLES).copied();
        self.remove_where(|table| {
            table
                .closed_since()
                .is_some_and(|since| since.elapsed() > idle_time || Some(since) <= last_surplus)
        });
    }

    fn check_room(&self) -> Result<(), Refusal> {
        if self.all.iter().filter(|(table, _)| table.closed_since().is_none()).count() >= MOST_OPEN_TABLES {
            let message = format!("{} tables are open, which is the most", grouped(MOST_OPEN_TABLES as u64));
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, message));
        }
        Ok(())
    }
}

pub(crate) struct Lobby {
    pub key: String,
    pub(super) settings: Settings,
    /// Reviews take much time and memory, so they run one at a time.
    pub(super) turns_to_review: Turns,
    /// For built-in players that search, and for hints.
    pub(super) turns_to_think: Turns,
    log: Arc<GameLog>,
    tables: Mutex<Tables>,
}

impl Lobby {
    pub(crate) fn new(settings: Settings, log: Arc<GameLog>) -> Result<Self> {
        let (turns_to_review, turns_to_think) = (Turns::new(1), Turns::new(log.job.threads));
        Ok(Self {
            key: new_secret()?,
            settings,
            turns_to_review,
            turns_to_think,
            log,
            tables: Mutex::default(),
        })
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hashes are compared, so that the time taken says nothing about the key.
    pub(super) fn is_key(&self, secret: &str) -> bool {
        Sha256::digest(secret) == Sha256::digest(&self.key)
    }

    pub(super) fn seat_of(&self, token: &str) -> Option<(Arc<ServedTable>, Seat)> {
        self.tables().by_token.get(token).cloned()
    }

    /// Starts a table's first game, and returns a token for each person.
    pub(super) async fn open_table(&self, order: Order) -> Result<Vec<(Seat, String)>, Refusal> {
        self.check_log()?;
        let tokens: Result<Vec<_>> = order.people.iter().map(|&seat| Ok((seat, new_secret()?))).collect();
        let tokens = tokens.map_err(Refusal::internal)?;
        let patience = Patience { for_person: self.settings.idle_time, for_bot: self.settings.move_time };
        let table =
            Arc::new(ServedTable::new(order, patience, Arc::clone(&self.log), self.turns_to_think.clone()));
        self.add(&table, &tokens)?;
        let started = Arc::clone(&table).start_game().await;
        if started.is_err() {
            self.tables().remove_where(|other| Arc::ptr_eq(other, &table));
        } else if tokens.first().is_some_and(|(_, token)| self.seat_of(token).is_none()) {
            // A later request for practice has taken its place while it was starting.
            table.abandon();
        }
        started.map(|()| tokens)
    }

    fn add(&self, table: &Arc<ServedTable>, tokens: &[(Seat, String)]) -> Result<(), Refusal> {
        let mut tables = self.tables();
        tables.forget_old(self.settings.idle_time);
        if let Some(practice) = &table.order.practice {
            tables.remove_where(|other| {
                other.order.practice.as_ref().is_some_and(|other| other.owner == practice.owner)
            });
        }
        tables.check_room()?;
        tables.all.push((Arc::clone(table), tokens.iter().map(|(_, token)| token.clone()).collect()));
        tables
            .by_token
            .extend(tokens.iter().map(|(seat, token)| (token.clone(), (Arc::clone(table), *seat))));
        Ok(())
    }

    /// The next game starts once all the people at the table have asked for it.
    pub(super) async fn deal_again(&self, table: Arc<ServedTable>, seat: Seat) -> Result<(), Refusal> {
        self.check_log()?;
        self.tables().check_room()?;
        if table.make_ready(seat) { table.start_game().await } else { Ok(()) }
    }

    fn check_log(&self) -> Result<(), Refusal> {
        if self.log.games_waiting() >= MOST_UNLOGGED_GAMES {
            let message = "the log cannot be written; the server's terminal says why";
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message));
        }
        Ok(())
    }

    /// Logs the open games as they stand, and nothing after them. Returns the lines that the log would not take.
    pub(crate) fn close(&self) -> Vec<Vec<u8>> {
        self.log.close(|| self.open_games())
    }

    fn open_games(&self) -> Vec<Arc<dyn AnyRecord>> {
        let tables = self.tables();
        let logged = tables.all.iter().map(|(table, _)| table).filter(|table| table.order.practice.is_none());
        let snapshots = logged.filter_map(|table| table.snapshot());
        snapshots.filter(|latest| !latest.is_over()).map(|latest| latest.record).collect()
    }
}
