//! Gathering what a rating keeps of each record: who sat where, and how it ended.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::games::{Games, Played, fingerprint};
use crate::chance::mix;
use crate::engine::AnyRecord;
use crate::error::Error;
use crate::games::contract_bridge::ContractBridge;
use crate::record::Header;
use crate::rulebook::{About, DecidedBy};
use crate::seat::MOST_SEATS;

/// A game that counts, made ready on any thread.
pub(crate) struct GameResult {
    game: &'static About,
    rules_label: Arc<str>,
    names: Vec<String>,
    played: Played,
    /// Why the score that its record gives could not be read.
    pub doubt: Option<Error>,
}

impl GameResult {
    /// There is none unless the game has a result and every seat has a name.
    pub(crate) fn of(record: &dyn AnyRecord) -> Option<Self> {
        let header: &Header = record.header();
        let names = &header.players;
        if names.len() != header.seats.len() || names.iter().any(String::is_empty) {
            return None;
        }
        let settled = record.figures().settled()?;
        let duplicate = header.game.scoring.duplicate;
        // Tables can be compared only if the same hands were in the same seats.
        let deal = if duplicate.is_some() {
            fingerprint(record.deal().to_json()?)
        } else {
            fingerprint_of_deal(record)?
        };
        let played = Played {
            deal,
            sides: sides_of(record),
            scores: settled.scores,
            seats: names.len() as u8,
            forfeiter: settled.forfeiter.map(|seat| seat.index() as u8),
            decided_by: duplicate.and_then(|duplicate| (duplicate.decided_by)(&|key| header.meta(key))),
            ..Played::default()
        };
        let rules_label = Arc::clone(&header.rules_label);
        Some(Self { game: header.game, rules_label, names: names.clone(), played, doubt: settled.doubt })
    }

    /// A result of contract bridge that has no record. The names go from North on, and the scores from North-South.
    pub(crate) fn of_bridge_table(
        deal: u64,
        names: [String; 4],
        [north_south, east_west]: [i64; 2],
        decided_by: Option<DecidedBy>,
    ) -> Self {
        let played = Played {
            deal,
            sides: Some([0, 1, 0, 1, 0, 0]),
            scores: [north_south, east_west, north_south, east_west, 0, 0],
            seats: 4,
            decided_by,
            ..Played::default()
        };
        Self {
            game: About::of::<ContractBridge>(),
            rules_label: "".into(),
            names: names.into(),
            played,
            doubt: None,
        }
    }
}

/// A number that is equal for games which share their luck.
pub(crate) fn fingerprint_of_deal(record: &dyn AnyRecord) -> Option<u64> {
    match record.deal().for_audit() {
        Some(dealt) => Some(fingerprint(dealt.identity.map(mix))),
        None => record.deal().to_json().map(fingerprint),
    }
}

fn sides_of(record: &dyn AnyRecord) -> Option<[u8; MOST_SEATS]> {
    let mut sides = [0; MOST_SEATS];
    for &seat in record.header().seats {
        sides[seat.index()] = record.figures().side(seat)?;
    }
    Some(sides)
}

/// The rules without the switch that only multiplies the scores, and what that multiplies them by.
fn without_unit(game: &About, rules_label: &str) -> (String, i64) {
    let mut unit = 1;
    let mut others = Vec::new();
    for setting in rules_label.split(';') {
        match setting.split_once('=') {
            Some((switch, value)) if Some(switch) == game.scoring.unit_switch => {
                unit = value.parse().unwrap_or(1)
            }
            _ => others.push(setting),
        }
    }
    (others.join(";"), unit)
}

/// Numbers for texts, in the order in which they come.
#[derive(Default)]
struct Numbering(HashMap<String, u32>);

impl Numbering {
    fn number(&mut self, text: String) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(text).or_insert(next)
    }

    /// The texts in order, and each number's place among them.
    fn into_sorted(self) -> (Vec<String>, Vec<u32>) {
        let mut texts: Vec<(String, u32)> = self.0.into_iter().collect();
        texts.sort_unstable();
        let mut places = vec![0; texts.len()];
        for (place, (_, number)) in (0..).zip(&texts) {
            places[*number as usize] = place;
        }
        (texts.into_iter().map(|(text, _)| text).collect(), places)
    }
}

/// The results of one game.
pub(super) struct GameResults {
    game: &'static About,
    players: Numbering,
    rule_sets: Numbering,
    played: Vec<Played>,
}

impl GameResults {
    fn new(game: &'static About) -> Self {
        Self { game, players: Numbering::default(), rule_sets: Numbering::default(), played: Vec::new() }
    }

    fn add(&mut self, result: GameResult) {
        let GameResult { rules_label, names, mut played, .. } = result;
        let (rule_set, unit) = without_unit(self.game, &rules_label);
        played.rule_set = self.rule_sets.number(rule_set);
        played.scores = played.scores.map(|score| score / unit);
        for (player, name) in played.players.iter_mut().zip(names) {
            *player = self.players.number(name);
        }
        self.played.push(played);
    }

    /// Numbers the players and rules afresh, so that nothing depends on the order of the input.
    pub(super) fn into_games(mut self) -> Games {
        let (names, places_of_players) = self.players.into_sorted();
        let (rule_sets, places_of_rules) = self.rule_sets.into_sorted();
        for played in &mut self.played {
            played.rule_set = places_of_rules[played.rule_set as usize];
            for player in &mut played.players[..played.seats.into()] {
                *player = places_of_players[*player as usize];
            }
        }
        Games::new(self.game, names, rule_sets, self.played)
    }
}

/// The results of any games, by the game's name.
#[derive(Default)]
pub(crate) struct Results(pub(super) BTreeMap<&'static str, GameResults>);

impl Results {
    pub(crate) fn add(&mut self, result: GameResult) {
        let game = result.game;
        self.0.entry(game.name).or_insert_with(|| GameResults::new(game)).add(result);
    }
}
