//! Running games between any players: one host for each thread, with its own bots.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::{AnyRecord, Replayed, Table};
use crate::chance::Chance;
use crate::error::{Error, Result, excerpt, fail};
use crate::game::{Playable, Seat, Seating};
use crate::players::{Bot, Forfeit, Search, Spec};
use crate::record::{Header, Stop};

/// Who plays in a run, and from what chance.
#[derive(Clone, Debug)]
pub(crate) struct Cast {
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

/// A finished game.
pub(crate) struct Hosted {
    pub record: Box<dyn AnyRecord>,
    pub forfeit: Option<(Seat, Forfeit)>,
}

/// A game that waits for a person's move.
pub(crate) trait HumanTurn {
    fn seat(&self) -> Option<Seat>;
    /// The record so far, closed by a `stop` for quitting.
    fn record(&self) -> Box<dyn AnyRecord>;
    fn legal(&self) -> Vec<String>;
    fn hint(&self) -> Option<String>;
    /// Makes a move, or says why it cannot be made.
    fn enter(&mut self, text: &str) -> Result<()>;
}

/// Has a person move, and says whether they go on.
pub(crate) type Human<'a> = &'a mut dyn FnMut(&mut dyn HumanTurn) -> Result<bool>;

/// Hosts games of any kind.
pub(crate) trait AnyHost {
    /// The games that a match makes of a deal.
    fn seatings(&self, round: &Round) -> Result<Vec<Seating>>;

    /// What the cast is called in a log. Bots are started, to hear their names.
    fn names(&mut self) -> Result<Vec<String>>;

    /// Plays a deal with these of the cast in the seats.
    fn play(&mut self, round: &Round, seated: [usize; 4], human: Option<Human>) -> Result<Hosted>;
}

pub(super) struct Host<G: Playable> {
    rules: G::Rules,
    cast: Cast,
    /// The header of the latest game.
    header: Arc<Header>,
    /// By player and seat; each is started when it is first needed.
    bots: Vec<[Option<Bot>; 4]>,
}

/// The deal of a record, if it can be played under these rules.
pub(super) fn deal_of<G: Playable>(rules: &G::Rules, record: &dyn AnyRecord) -> Result<G::Deal> {
    match (record as &dyn Any).downcast_ref::<Replayed<G>>().map(|record| &record.game) {
        Some(Some((deal, _))) if !G::is_whole(deal) => fail!("the record gives only a part of its deal"),
        Some(Some((deal, _))) => G::admits(rules, deal).map(|()| *deal),
        Some(None) => fail!("the record has no sound deal"),
        None => fail!("the record is of {}, not {}", record.header().game.name, G::NAME),
    }
}

impl<G: Playable> Host<G> {
    pub(super) fn new(rules: G::Rules, cast: Cast) -> Self {
        let header = Arc::new(Header { seed: Some(cast.seed), ..Header::new::<G>(&rules) });
        Self { rules, header, bots: cast.players.iter().map(|_| Default::default()).collect(), cast }
    }

    fn deal(&self, round: &Round) -> Result<G::Deal> {
        let seeded = || Ok(G::deal(round.index, &mut Chance::new(self.cast.seed, round.index).for_deal()));
        round.source.as_deref().map_or_else(seeded, |record| deal_of::<G>(&self.rules, record))
    }

    /// A player's name. If it is a bot that is not running in this seat, it is started.
    fn wake(&mut self, player: usize, seat: Seat) -> Result<String> {
        let (spec, bot) = (&self.cast.players[player], &mut self.bots[player][seat.index()]);
        if let (Spec::Exec(words), None) = (spec, &bot) {
            *bot = Some(Bot::start(words, &self.header)?);
        }
        Ok(bot.as_ref().map_or_else(|| spec.name(), |bot| bot.name.clone()))
    }

    /// Starts the bots that are not running, and sets the table.
    fn seat_players(&mut self, round: &Round, seated: [usize; 4]) -> Result<Table<G>> {
        let mut players = Vec::new();
        for (&seat, player) in G::SEATS.iter().zip(seated) {
            players.push(self.wake(player, seat)?);
            self.bots[player][seat.index()]
                .iter()
                .for_each(|bot| bot.begin(seat, self.cast.seed, round.index));
        }
        let meta = round.source.as_ref().and_then(|record| record.header().meta_with_only("board"));
        let dealing = round.source.is_none();
        if (&players, &meta, dealing) != (&self.header.players, &self.header.meta, self.header.dealing) {
            self.header = Arc::new(Header { players, meta, dealing, ..Header::clone(&self.header) });
        }
        Ok(Table::new(
            Arc::clone(&self.header),
            self.rules,
            round.index,
            self.deal(round)?,
            Chance::new(self.cast.seed, round.index),
        ))
    }

    fn ask_bot(bot: &mut Bot, table: &mut Table<G>, seat: Seat, limit: Duration) -> Result<(), Forfeit> {
        let answer = bot.turn(&table.view_of(seat), &table.legal(), limit)?;
        let text = |value: Value| if let Value::String(text) = value { text } else { value.to_string() };
        let (choice, note) =
            (text(answer.choice), Some(answer.note).filter(|note| !note.is_null()).map(text));
        let refusal =
            |error: Error| Forfeit::illegal_move(format!("it answered `{}`: {error}", excerpt(&choice)));
        table.enter_noted(&choice, note).map_err(refusal)
    }
}

impl<G: Playable> AnyHost for Host<G> {
    fn seatings(&self, round: &Round) -> Result<Vec<Seating>> {
        Ok(G::seatings(&self.rules, &self.deal(round)?))
    }

    fn names(&mut self) -> Result<Vec<String>> {
        G::SEATS.iter().enumerate().map(|(player, &seat)| self.wake(player, seat)).collect()
    }

    fn play(&mut self, round: &Round, seated: [usize; 4], mut human: Option<Human>) -> Result<Hosted> {
        let (mut table, mut forfeit) = (self.seat_players(round, seated)?, None);
        while let Some(seat) = table.to_act().filter(|_| forfeit.is_none()) {
            let player = seated[seat.index()];
            let bot = &mut self.bots[player][seat.index()];
            let moved = match (&self.cast.players[player], bot.as_mut()) {
                (_, Some(bot)) => Self::ask_bot(bot, &mut table, seat, self.cast.move_time),
                (Spec::Greedy, _) => table.ask_greedy(seat),
                (&Spec::Search(mut search), _) => table.ask(&mut search).map(drop),
                (Spec::Human, _) if human.as_mut().map_or(Ok(false), |human| human(&mut table))? => Ok(()),
                (Spec::Human, _) => break,
                _ => table.play_random().map(drop).ok_or_else(|| Forfeit::new("there is no move")),
            };
            if let Err(failure) = moved {
                (*bot, forfeit) = (None, Some((seat, failure)));
            }
        }
        let scores = table.scores();
        for (&seat, player) in G::SEATS.iter().zip(seated) {
            self.bots[player][seat.index()]
                .iter()
                .for_each(|bot| bot.finish(&table.view_of(seat), scores.as_deref()));
        }
        let stop = Stop {
            reason: forfeit.as_ref().map_or(QUIT, |forfeit| forfeit.1.reason()).to_owned(),
            seat: table.to_act(),
        };
        Ok(Hosted { record: Box::new(table.finish(stop)), forfeit })
    }
}

impl<G: Playable> Drop for Host<G> {
    fn drop(&mut self) {
        self.bots.iter_mut().flatten().flatten().for_each(Bot::dismiss);
    }
}

const QUIT: &str = "quit";

impl<G: Playable> Table<G> {
    /// `greedy` needs no list of moves, which is most of the work of asking a player.
    fn ask_greedy(&mut self, seat: Seat) -> Result<(), Forfeit> {
        let choice = G::greedy(&self.view_of(seat));
        self.play(choice).map_err(|refusal| Forfeit::illegal_move(refusal.to_string()))
    }
}

impl<G: Playable> HumanTurn for Table<G> {
    fn seat(&self) -> Option<Seat> {
        self.to_act()
    }

    fn record(&self) -> Box<dyn AnyRecord> {
        Box::new(self.clone().finish(Stop { reason: QUIT.to_owned(), seat: self.to_act() }))
    }

    fn legal(&self) -> Vec<String> {
        Table::legal(self).iter().map(ToString::to_string).collect()
    }

    fn hint(&self) -> Option<String> {
        self.clone().ask(&mut Search::default()).ok().map(|choice| choice.to_string())
    }

    fn enter(&mut self, text: &str) -> Result<()> {
        self.enter_noted(text, None)
    }
}
