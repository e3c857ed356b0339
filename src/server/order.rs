//! A request for a table, checked.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::names::name_person;
use super::practice::Practice;
use crate::engine::{AnyRecord, AnySetup, registry};
use crate::error::{Error, Result, fail};
use crate::players::{HUMAN, Spec};
use crate::rulebook::About;
use crate::run::fill_seats;
use crate::seat::Seat;
use crate::words::whole_number;

/// The body of `POST /api/tables`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Request {
    game: String,
    seats: Vec<String>,
    rules: Option<Box<RawValue>>,
    seed: Option<Box<RawValue>>,
    #[serde(default)]
    names: Vec<Option<String>>,
    hints: Option<bool>,
}

/// What a table plays, and who sits where.
pub(super) struct Order {
    pub setup: Arc<dyn AnySetup>,
    pub players: Vec<Spec>,
    /// The seed of its first game.
    pub seed: Option<u64>,
    /// The seats of people.
    pub people: Vec<Seat>,
    /// For each seat, the name of its person or bot. A built-in player has its own.
    pub names: Vec<Option<String>>,
    pub has_hints: bool,
    pub practice: Option<Practice>,
}

impl Order {
    /// A practice table for the person in `seat` of this table, who has `token`.
    pub(super) fn for_practice(
        &self,
        source: Arc<dyn AnyRecord>,
        seat: Seat,
        event: usize,
        token: &str,
    ) -> Result<Self> {
        if !source
            .play()
            .decisions()
            .iter()
            .any(|decision| decision.event == event && decision.chooser == seat)
        {
            fail!("event: {event} is no decision of {}", seat.word());
        }
        let header = source.header();
        let strongest = Spec::parse(Spec::built_in_names(header.game).last().unwrap_or(&""), header.game)?;
        let owner = self.practice.as_ref().map_or(token, |practice| &practice.owner).to_owned();
        Ok(Self {
            setup: Arc::clone(&self.setup),
            players: header
                .seats
                .iter()
                .map(|&other| if other == seat { Spec::Human } else { strongest.clone() })
                .collect(),
            names: header
                .seats
                .iter()
                .map(|&other| self.names[other.index()].clone().filter(|_| other == seat))
                .collect(),
            seed: None,
            people: vec![seat],
            has_hints: true,
            practice: Some(Practice { source, event, owner }),
        })
    }

    /// The seed that was chosen for a game. A finished game shows its seed, so only the first has one.
    pub(super) fn seed_of(&self, game: u64) -> Option<u64> {
        self.seed.filter(|_| game == 0)
    }

    /// Whether the people must be told that whoever opened the table can know this game's deal.
    pub(super) fn is_seeded(&self, game: u64) -> bool {
        self.seed_of(game).is_some() && self.people.len() >= 2
    }
}

/// What `seats` takes in a game, besides efforts and revisions.
pub(super) fn players_on_offer<'a>(built_in: Vec<&'a str>, bots: &'a [(String, Spec)]) -> Vec<&'a str> {
    let of_bots = bots.iter().map(|(name, _)| name.as_str());
    [HUMAN].into_iter().chain(built_in).chain(of_bots).collect()
}

/// A request can name a bot, and never a command.
fn player(name: &str, game: &About, bots: &[(String, Spec)]) -> Result<Spec> {
    if let Some((_, bot)) = bots.iter().find(|(offered, _)| offered == name) {
        return Ok(bot.clone());
    }
    let stem = name.split([':', '@']).next().unwrap_or(name);
    if stem != HUMAN && !Spec::built_in_names(game).contains(&stem) {
        return Err(Error::unknown("player", name, players_on_offer(Spec::built_in_names(game), bots)));
    }
    Ok(Spec::parse(name, game)?.with_served_effort())
}

impl Request {
    pub(super) fn check(self, bots: &[(String, Spec)]) -> Result<Order> {
        let game = registry::find(&self.game).map_err(|error| error.at("game"))?;
        let setup = game.setup_from_json(self.rules.as_deref().map_or("{}", RawValue::get))?;
        let seats = setup.header().seats;
        if self.seats.is_empty() {
            fail!("seats: name a player for each of the {} seats", seats.len());
        }
        let named: Result<Vec<Spec>> =
            self.seats.iter().map(|name| player(name, game.about(), bots)).collect();
        let players = named.and_then(|named| fill_seats(&named, Spec::Random, seats.len()));
        let players = players.map_err(|error| error.at("seats"))?;
        let names = self.names_for(seats, &players, bots).map_err(|error| error.at("names"))?;
        let seed = self.seed.map(|seed| whole_number(seed.get().trim_matches('"'), 0..=u64::MAX));
        let seed = seed.transpose().map_err(|error| error.at("seed"))?;
        let people =
            Vec::from_iter(seats.iter().copied().filter(|seat| players[seat.index()] == Spec::Human));
        let has_hints = self.hints.unwrap_or(people.len() == 1);
        Ok(Order { setup: setup.into(), players, seed, people, names, has_hints, practice: None })
    }

    fn names_for(
        &self,
        seats: &[Seat],
        players: &[Spec],
        bots: &[(String, Spec)],
    ) -> Result<Vec<Option<String>>> {
        if self.names.len() > seats.len() {
            fail!("there are more than the {} seats", seats.len());
        }
        let mut names = Vec::new();
        for (seat, player) in seats.iter().zip(players) {
            let given = self.names.get(seat.index()).and_then(Option::as_deref).unwrap_or_default();
            let name = match player {
                Spec::Human => Some(name_person(given, &names, bots).map_err(|error| error.at(seat))?),
                _ if !given.trim().is_empty() => fail!("{seat} is no `human`, and has its own name"),
                // What a bot calls itself could be anyone's name, so it gets the one that it is offered under.
                Spec::Exec(_) => self.seats.get(seat.index()).or(self.seats.last()).cloned(),
                _ => None,
            };
            names.push(name);
        }
        Ok(names)
    }
}
