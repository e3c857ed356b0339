//! Running games between any players: one host for each thread, with its own bots.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::any_record::AnyRecord;
use super::table::Table;
use crate::error::{Result, excerpt, fail};
use crate::players::{Bot, BuiltIn, Names, Spec, distinct_names};
use crate::record::{Header, Stop};
use crate::rulebook::{Forfeit, Playable, Player, Seating, Violation};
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
    Random,
    BuiltIn(BuiltIn<G>),
    Person,
    /// A command, and its bot for each seat. Each is started when it is first needed.
    Bots(Vec<String>, Box<[Option<Bot>; MOST_SEATS]>),
    /// A player from a program that uses the library.
    Borrowed(&'a mut dyn Player<G>),
}

impl<G: Playable> Entrant<'_, G> {
    fn new(player: &Spec) -> Self {
        match player {
            Spec::Random => Self::Random,
            Spec::Listed(named) => Self::BuiltIn(BuiltIn::new(*named)),
            Spec::Human => Self::Person,
            Spec::Exec(words) => Self::Bots(words.clone(), Box::default()),
        }
    }

    /// The bots that it has, by seat.
    fn bots(&self) -> &[Option<Bot>] {
        if let Self::Bots(_, bots) = self { &bots[..] } else { &[] }
    }
}

pub(crate) struct Host<'a, G: Playable> {
    rules: G::Rules,
    /// Who the entrants are, unless they are borrowed.
    players: Vec<Spec>,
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
    pub forfeit: Option<(Seat, Forfeit)>,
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
pub(crate) fn deal_of<G: Playable>(rules: &G::Rules, record: &dyn AnyRecord) -> Result<G::Deal> {
    let Some(replayed) = record.of_game::<G>() else {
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
        let entrants = lineup.players.iter().map(Entrant::new).collect();
        let mut host = Self::with_entrants(rules, entrants, lineup.seed, lineup.move_time);
        host.players = lineup.players;
        host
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
        Self {
            rules,
            players: Vec::new(),
            entrants,
            names: Names::default(),
            seed,
            move_time,
            header,
            legal: Vec::new(),
        }
    }

    fn deal(&self, round: &Round) -> Result<G::Deal> {
        match &round.source {
            Some(record) => deal_of::<G>(&self.rules, &**record),
            None => Ok(G::seeded_deal(&self.rules, self.seed, round.index)),
        }
    }

    fn bot(&mut self, player: usize, seat: Seat) -> Option<&mut Bot> {
        let Entrant::Bots(_, bots) = &mut self.entrants[player] else { return None };
        bots[seat.index()].as_mut()
    }

    /// Starts a player if it is a bot that is not running in this seat.
    fn wake(&mut self, player: usize, seat: Seat) -> Result<()> {
        if let Entrant::Bots(words, bots) = &mut self.entrants[player]
            && bots[seat.index()].is_none()
        {
            bots[seat.index()] = Some(Bot::start(words, &self.header)?);
        }
        Ok(())
    }

    /// What the players call themselves. A bot must be running for that.
    fn introductions(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (player, entrant) in self.players.iter().zip(&self.entrants) {
            let running = entrant.bots().iter().flatten().next();
            names.push(running.map_or_else(|| player.name(), |bot| bot.name.clone()));
        }
        names
    }

    /// Starts the bots that are not running, and sets the table. Every player must have a seat.
    pub(super) fn start(&mut self, round: &Round, seated: &[usize]) -> Result<Sitting<G>> {
        let seated = &seated[..self.header.seats.len()];
        for (&seat, &player) in self.header.seats.iter().zip(seated) {
            self.wake(player, seat)?;
            let seed = self.seed;
            if let Some(bot) = self.bot(player, seat) {
                bot.begin(seat, seed, round.index);
            }
        }
        let names = self.names.get_or_settle(|| distinct_names(&self.players, &self.introductions()));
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
        let table = &mut sitting.table;
        let moved = match &mut self.entrants[player] {
            Entrant::Person => return Next::Person(seat),
            Entrant::Random => table.play_random().map(drop).ok_or_else(Forfeit::not_due),
            Entrant::BuiltIn(built_in) => table.ask_built_in(built_in, &mut self.legal).map(drop),
            Entrant::Borrowed(player) => {
                table.position.legal_into(&mut self.legal);
                table.ask_among(*player, &self.legal).map(drop)
            }
            Entrant::Bots(_, bots) => {
                let running = &mut bots[seat.index()];
                table.position.legal_into(&mut self.legal);
                let bot = running.as_mut().expect("a sitting starts its bots, and ends at a forfeit");
                // A bot that forfeits is ended, and started afresh for its next game.
                ask_bot(bot, table, seat, &self.legal, self.move_time).inspect_err(|_| *running = None)
            }
        };
        if let Err(forfeit) = moved {
            sitting.forfeit = Some((seat, forfeit));
        }
        Next::Moved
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
        Ok(self.introductions())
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
            if let Entrant::Bots(_, bots) = entrant {
                bots.iter_mut().flatten().for_each(Bot::dismiss);
            }
        }
    }
}
