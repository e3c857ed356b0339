//! What is known of a game beside its cards and its play: its rules, its players and its `meta`.

use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::facts::{Detail, Facts, Who};
use super::meaning::{GivenRules, Map};
use crate::engine::AnySetup;
use crate::error::{Error, Result, fail};
use crate::json::quote;
use crate::record::Header;
use crate::seat::{MOST_SEATS, Seat};

/// The most sets of rules that are kept ready.
const MOST_SETUPS: usize = 1000;
const MOST_SWITCHES: usize = 64;

/// Seats are those of the log, which may have empty ones between them.
#[derive(Default)]
pub(super) struct Details {
    pub rules: GivenRules,
    pub players: [CompactString; MOST_SEATS],
    pub opener: Option<Seat>,
    pub dealer: Option<Seat>,
    pub vulnerable: Option<String>,
    /// The seat of the latest line that had one and no move. A `hand` or a `move` without a seat is that seat's.
    pub named: Option<Seat>,
    /// Keys and values, both as JSON.
    meta: Vec<(String, String)>,
}

impl Details {
    #[inline]
    pub(super) fn seat(&self, who: Who, facts: &Facts, map: &Map) -> Result<Seat> {
        match who {
            Who::Seat(seat) => Ok(seat),
            Who::Name(name) => self.seat_of_player(facts.text(name), map),
        }
    }

    pub(super) fn seat_of_player(&self, name: &str, map: &Map) -> Result<Seat> {
        let place = self.players.iter().position(|player| player == name);
        place.map(|place| map.about.seats[place]).ok_or_else(|| map.unknown_seat(name))
    }

    pub(super) fn note(&mut self, detail: &Detail, facts: &Facts, map: &Map) -> Result<()> {
        let text = |&span| facts.text(span).to_owned();
        match detail {
            Detail::Preset(name) => self.rules.preset = Some(text(name)),
            Detail::Switch(_) if self.rules.switches.len() > MOST_SWITCHES => {
                fail!("rules: there are over {MOST_SWITCHES} switches")
            }
            Detail::Switch(switch) => self.set_switch(text(switch)),
            Detail::Player(who, name) => {
                self.players[self.seat(*who, facts, map)?.index()] = facts.text(*name).into()
            }
            Detail::Opener(who) => self.opener = Some(self.seat(*who, facts, map)?),
            Detail::Dealer(who) => self.dealer = Some(self.seat(*who, facts, map)?),
            Detail::Vulnerable(word) => self.vulnerable = Some(text(word)),
            Detail::Meta(key, value) => self.set_meta(text(key), text(value)),
        }
        Ok(())
    }

    pub(super) fn set_switch(&mut self, switch: String) {
        let key = switch.split_inclusive('=').next().unwrap_or_default();
        match self.rules.switches.iter_mut().find(|known| known.starts_with(key)) {
            Some(known) => *known = switch,
            None => self.rules.switches.push(switch),
        }
    }

    fn set_meta(&mut self, key: String, value: String) {
        match self.meta.iter_mut().find(|(known, _)| *known == key) {
            Some((_, known)) => *known = value,
            None => self.meta.push((key, value)),
        }
    }

    /// Takes over what was said between two moves. Who is to lead is then only the seat of the next.
    pub(super) fn amend(&mut self, later: Self) {
        self.named = later.opener.or(later.named);
        for (own, name) in self.players.iter_mut().zip(later.players).filter(|(_, name)| !name.is_empty()) {
            *own = name;
        }
        later.meta.into_iter().for_each(|(key, value)| self.set_meta(key, value));
        self.rules.preset = later.rules.preset.or(self.rules.preset.take());
        later.rules.switches.into_iter().for_each(|switch| self.set_switch(switch));
    }

    /// As a JSON object, with the id first.
    pub(super) fn meta(&self, id: Option<&str>) -> Option<String> {
        let mut json = id.map(|id| ["{\"id\":", &quote(id)].concat()).unwrap_or_default();
        for (key, value) in &self.meta {
            json.extend([if json.is_empty() { "{" } else { "," }, key, ":", value]);
        }
        (!json.is_empty()).then(|| json + "}")
    }
}

/// A game's rules, and a header with only those.
pub(super) struct Setup {
    pub rules: Box<dyn AnySetup>,
    pub header: Arc<Header>,
}

/// The rules that have come up, by what the lines said of them.
#[derive(Default)]
pub(super) struct Setups(FxHashMap<GivenRules, Arc<Setup>>);

impl Setups {
    /// What the lines say comes on top of the map's own rules.
    pub(super) fn get(&mut self, of_lines: &GivenRules, map: &Map) -> Result<Arc<Setup>> {
        if let Some(setup) = self.0.get(of_lines) {
            return Ok(Arc::clone(setup));
        }
        let preset = of_lines.preset.as_ref().or(map.rules.preset.as_ref());
        let switches = [&map.rules.switches[..], &of_lines.switches].concat();
        let rules = map.game.setup(preset.map(String::as_str), &switches);
        let rules = rules.map_err(|error| Error::new(format!("rules: {error}")))?;
        if self.0.len() >= MOST_SETUPS {
            self.0.clear();
        }
        let setup = Arc::new(Setup { header: Arc::new(rules.header()), rules });
        self.0.insert(of_lines.clone(), Arc::clone(&setup));
        Ok(setup)
    }
}
