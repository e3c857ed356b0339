//! Running games between any players: one host for each thread, with its own bots.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::any_record::AnyRecord;
use super::replayed::Replayed;
use super::table::Table;
use crate::error::{Result, excerpt, fail};
use crate::players::{Bot, Forfeit, Greedy, Names, Player, Spec, distinct_names};
use crate::record::{Header, Stop};
use crate::rulebook::{Playable, Seating, Violation};
use crate::seat::{MOST_SEATS, Seat};

/// Who plays in a run, and from what chance.
#[derive(Clone, Debug)]
pub(crate) struct Lineup {
    pub players: Vec<Spec>,
    pub seed: u64,
    pub move_time: Duration,
}

/// One deal of a run.
pub(crate) struct Round {
    pub index: u64,
    /// The record whose deal is played again. Without one the deal comes from the seed.
    pub source: Option<Box<dyn AnyRecord>>,
}

pub(crate) struct FinishedGame {
    pub record: Box<dyn AnyRecord>,
    pub forfeit: Option<(Seat, Forfeit)>,
}

/// What came of letting a game go on by one move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    /// A player has moved, or forfeited.
    Moved,
    /// Nothing, since the person in this seat is to move.
    Person(Seat),
    Over,
}

/// Hosts games of any kind.
pub(crate) trait AnyHost {
    /// The games that a match makes of a deal.
    fn seatings(&self, round: &Round) -> Result<Vec<Seating>>;

    /// Starts the players in the seats in order, and says what each calls itself. There may be fewer than seats.
    fn given_names(&mut self) -> Result<Vec<String>>;

    /// Plays a deal. `seated` has, for each seat, its player's place in the lineup.
    fn play(&mut self, round: &Round, seated: &[usize]) -> Result<FinishedGame>;
}

/// One of a host's players.
enum Entrant<'a, G: Playable> {
    /// With a bot for each seat, if it is one. Each is started when it is first needed.
    Named(Spec, Box<[Option<Bot>; MOST_SEATS]>),
    /// A player from a program that uses the library.
    Borrowed(&'a mut dyn Player<G>),
}

impl<G: Playable> Entrant<'_, G> {
    /// The player and what it calls itself. A bot must be running for that.
    fn introduction(&self) -> Option<(Spec, String)> {
        let Self::Named(spec, bots) = self else { return None };
        let of_bot = bots.iter().flatten().next().map(|bot| bot.name.clone());
        Some((spec.clone(), of_bot.unwrap_or_else(|| spec.name())))
    }
}

pub(crate) struct Host<'a, G: Playable> {
    rules: G::Rules,
    entrants: Vec<Entrant<'a, G>>,
    names: Names,
    seed: u64,
    move_time: Duration,
    /// The header of the latest game.
    header: Arc<Header>,
    /// The buffer for lists of moves.
    legal: Vec<G::Move>,
}

/// A game that a host has started, and who sits where.
pub(super) struct Sitting<G: Playable> {
    pub table: Table<G>,
    seated: Vec<usize>,
    forfeit: Option<(Seat, Forfeit)>,
}

impl<G: Playable> Sitting<G> {
    /// The seat whose player is to move, unless the game is over or forfeited.
    pub(super) fn due(&self) -> Option<Seat> {
        self.table.to_act().filter(|_| self.forfeit.is_none())
    }

    /// How the record closes if the game goes no further.
    pub(super) fn stop(&self) -> Stop {
        let reason = self.forfeit.as_ref().map_or("quit", |(_, forfeit)| forfeit.reason());
        Stop { reason: reason.to_owned(), seat: self.table.to_act() }
    }
}

/// The deal of a record, if it can be played under these rules.
pub(super) fn deal_of<G: Playable>(rules: &G::Rules, record: &dyn AnyRecord) -> Result<G::Deal> {
    let Some(replayed) = (record as &dyn Any).downcast_ref::<Replayed<G>>() else {
        fail!("the record is of {}, not {}", record.header().game.name, G::NAME);
    };
    let Some((deal, _)) = replayed.game else { fail!("the record has no sound deal") };
    if !G::is_whole(&deal) {
        fail!("the record gives only a part of its deal");
    }
    G::admits(rules, &deal)?;
    Ok(deal)
}

impl<'a, G: Playable> Host<'a, G> {
    pub(super) fn new(rules: G::Rules, lineup: Lineup) -> Self {
        let entrants = lineup.players.into_iter().map(|spec| Entrant::Named(spec, Default::default()));
        Self::with_entrants(rules, entrants.collect(), lineup.seed, lineup.move_time)
    }

    /// A host for players that a program has made itself.
    pub(crate) fn borrowing(rules: G::Rules, seed: u64, players: [&'a mut dyn Player<G>; 2]) -> Self {
        let names = Names::settled(vec!["A".to_owned(), "B".to_owned()]);
        Self::with_entrants(rules, players.map(Entrant::Borrowed).into(), seed, Duration::MAX).sharing(names)
    }

    /// Calls the players what the other hosts of a run call them.
    pub(super) fn sharing(mut self, names: Names) -> Self {
        self.names = names;
        self
    }

    fn with_entrants(rules: G::Rules, entrants: Vec<Entrant<'a, G>>, seed: u64, move_time: Duration) -> Self {
        let header = Arc::new(Header { seed: Some(seed), ..Header::new::<G>(&rules) });
        Self { rules, entrants, names: Names::default(), seed, move_time, header, legal: Vec::new() }
    }

    fn deal(&self, round: &Round) -> Result<G::Deal> {
        match &round.source {
            Some(record) => deal_of::<G>(&self.rules, &**record),
            None => Ok(G::seeded_deal(&self.rules, self.seed, round.index)),
        }
    }

    fn bot(&self, player: usize, seat: Seat) -> Option<&Bot> {
        match &self.entrants[player] {
            Entrant::Named(_, bots) => bots[seat.index()].as_ref(),
            Entrant::Borrowed(_) => None,
        }
    }

    /// Starts a player if it is a bot that is not running in this seat.
    fn wake(&mut self, player: usize, seat: Seat) -> Result<()> {
        let Entrant::Named(spec, bots) = &mut self.entrants[player] else { return Ok(()) };
        match (&*spec, &mut bots[seat.index()]) {
            (Spec::Exec(words), idle @ None) => *idle = Some(Bot::start(words, &self.header)?),
            (Spec::Greedy, _) if !G::HAS_GREEDY => fail!("{} has no player `greedy`", G::NAME),
            (Spec::Search(_), _) if G::EFFORT.is_none() => fail!("{} has no player `search`", G::NAME),
            _ => {}
        }
        Ok(())
    }

    /// The players, and what they call themselves.
    fn introductions(&self) -> (Vec<Spec>, Vec<String>) {
        self.entrants.iter().filter_map(Entrant::introduction).unzip()
    }

    /// Starts the bots that are not running, and sets the table. Every player must have a seat.
    pub(super) fn start(&mut self, round: &Round, seated: &[usize]) -> Result<Sitting<G>> {
        let seated = &seated[..self.header.seats.len()];
        for (&seat, &player) in self.header.seats.iter().zip(seated) {
            self.wake(player, seat)?;
            if let Some(bot) = self.bot(player, seat) {
                bot.begin(seat, self.seed, round.index);
            }
        }
        let names = self.names.get_or_settle(|| {
            let (players, given) = self.introductions();
            distinct_names(&players, &given)
        });
        let players = seated.iter().map(|&player| &names[player]);
        let meta = round.source.as_ref().and_then(|record| record.header().meta_with_only("board"));
        let dealing = round.source.is_none();
        let has_same_players = players.clone().eq(&self.header.players);
        if !has_same_players || meta != self.header.meta || dealing != self.header.dealing {
            let players = players.cloned().collect();
            self.header = Arc::new(Header { players, meta, dealing, ..Header::clone(&self.header) });
        }
        let table =
            Table::new(Arc::clone(&self.header), self.rules, self.deal(round)?, self.seed, round.index);
        Ok(Sitting { table, seated: seated.to_vec(), forfeit: None })
    }

    /// Has the seat that is due move, unless it is a person's.
    pub(super) fn step(&mut self, sitting: &mut Sitting<G>) -> Next {
        let Some(seat) = sitting.due() else { return Next::Over };
        let player = sitting.seated[seat.index()];
        if matches!(self.entrants[player], Entrant::Named(Spec::Human, _)) {
            return Next::Person(seat);
        }
        if let Err(forfeit) = self.ask(player, seat, &mut sitting.table) {
            sitting.forfeit = Some((seat, forfeit));
        }
        Next::Moved
    }

    fn ask(&mut self, player: usize, seat: Seat, table: &mut Table<G>) -> Result<(), Forfeit> {
        let entrant = &mut self.entrants[player];
        // The two quickest players need no list of moves, which would be most of their work.
        if !matches!(entrant, Entrant::Named(Spec::Random | Spec::Greedy, _)) {
            table.position.legal_into(&mut self.legal);
        }
        match entrant {
            Entrant::Borrowed(player) => table.ask_among(*player, &self.legal).map(drop),
            Entrant::Named(Spec::Search(search), _) => table.ask_among(search, &self.legal).map(drop),
            Entrant::Named(Spec::Greedy, _) => table.ask_among(&mut Greedy, &[]).map(drop),
            Entrant::Named(_, bots) => {
                let running = &mut bots[seat.index()];
                let Some(bot) = running else {
                    table.play_random();
                    return Ok(());
                };
                // A bot that forfeits is ended, and started afresh for its next game.
                ask_bot(bot, table, seat, &self.legal, self.move_time).inspect_err(|_| *running = None)
            }
        }
    }

    /// Tells the bots how the game ended, and closes its record.
    pub(super) fn finish(&mut self, sitting: Sitting<G>) -> FinishedGame {
        for (&seat, &player) in self.header.seats.iter().zip(&sitting.seated) {
            if let Some(bot) = self.bot(player, seat) {
                let position = &sitting.table.position;
                bot.finish(&position.state, &position.view_of(seat), sitting.table.scores().as_deref());
            }
        }
        let stop = sitting.stop();
        FinishedGame { record: Box::new(sitting.table.finish(stop)), forfeit: sitting.forfeit }
    }
}

fn ask_bot<G: Playable>(
    bot: &mut Bot,
    table: &mut Table<G>,
    seat: Seat,
    legal: &[G::Move],
    limit: Duration,
) -> Result<(), Forfeit> {
    let answer = bot.turn(&table.position.state, &table.position.view_of(seat), legal, limit)?;
    let text = |value: Value| if let Value::String(text) = value { text } else { value.to_string() };
    let choice = text(answer.choice);
    let note = (!answer.note.is_null()).then(|| text(answer.note));
    let refusal = |refused: Violation| {
        Forfeit::illegal_move(format!("it answered `{}`: {}", excerpt(&choice), refused.message))
    };
    table.enter(&choice, note).map_err(refusal)
}

impl<G: Playable> AnyHost for Host<'_, G> {
    fn seatings(&self, round: &Round) -> Result<Vec<Seating>> {
        Ok(G::seatings(&self.rules, &self.deal(round)?))
    }

    fn given_names(&mut self) -> Result<Vec<String>> {
        for (player, &seat) in (0..self.entrants.len()).zip(self.header.seats) {
            self.wake(player, seat)?;
        }
        let (_, given) = self.introductions();
        Ok(given)
    }

    fn play(&mut self, round: &Round, seated: &[usize]) -> Result<FinishedGame> {
        let mut sitting = self.start(round, seated)?;
        while self.step(&mut sitting) == Next::Moved {}
        Ok(self.finish(sitting))
    }
}

impl<G: Playable> Drop for Host<'_, G> {
    fn drop(&mut self) {
        for entrant in &mut self.entrants {
            if let Entrant::Named(_, bots) = entrant {
                bots.iter_mut().flatten().for_each(Bot::dismiss);
            }
        }
    }
}
