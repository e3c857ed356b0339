//! What a rating keeps of each game: who sat where, and how it ended.

use std::collections::{BTreeMap, HashMap};
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::chance::mix;
use crate::engine::AnyRecord;
use crate::rulebook::About;
use crate::seat::MOST_SEATS;

/// One game, with its players as numbers. Games sort by their deal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Played {
    /// Equal for games that share their luck.
    pub deal: u64,
    pub players: [u32; MOST_SEATS],
    /// The side of each seat. A game that was passed out may have none.
    pub sides: Option<[u8; MOST_SEATS]>,
    pub scores: [i64; MOST_SEATS],
    pub seats: u8,
}

/// A finished game, made ready on any thread.
pub(crate) struct GameResult {
    game: &'static About,
    names: Vec<String>,
    played: Played,
}

pub(super) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    mix(hasher.finish())
}

impl GameResult {
    /// `names` has one for each seat. There is no result unless the game has ended and every seat has a name.
    pub(crate) fn of(record: &dyn AnyRecord, names: Vec<String>) -> Option<Self> {
        let header = record.header();
        let end = record.close().end()?;
        if names.len() != header.seats.len() || names.iter().any(String::is_empty) {
            return None;
        }
        let mut sides = Some([0; MOST_SEATS]);
        for &seat in header.seats {
            sides = sides.zip(record.side(seat)).map(|(mut sides, side)| {
                sides[seat.index()] = side;
                sides
            });
        }
        // Tables can be compared only if the same hands were in the same seats.
        let deal = match record.dealt().filter(|_| header.game.whole_deal.is_none()) {
            Some(dealt) => fingerprint(dealt.identity.map(mix)),
            None => fingerprint(record.deal_json()?),
        };
        let played =
            Played { deal, players: [0; MOST_SEATS], sides, scores: end.scores, seats: names.len() as u8 };
        Some(Self { game: header.game, names, played })
    }
}

/// The results of one game.
pub(super) struct GameResults {
    pub game: &'static About,
    numbers: HashMap<String, u32>,
    games: Vec<Played>,
}

impl GameResults {
    /// The names in order, and the games in an order that does not depend on the input's.
    pub(super) fn into_sorted(self) -> (Vec<String>, Vec<Played>) {
        let mut names: Vec<(String, u32)> = self.numbers.into_iter().collect();
        names.sort_unstable();
        let mut new_numbers = vec![0; names.len()];
        for (new, (_, old)) in (0..).zip(&names) {
            new_numbers[*old as usize] = new;
        }
        let mut games = self.games;
        for played in &mut games {
            for player in &mut played.players[..played.seats.into()] {
                *player = new_numbers[*player as usize];
            }
        }
        // Within a deal the order is as good as random, so that a table does not always have the same neighbours.
        games.sort_unstable_by(|one, other| {
            let place = |played: &Played| (fingerprint((played.deal, played.players)), *played);
            one.deal.cmp(&other.deal).then_with(|| place(one).cmp(&place(other)))
        });
        (names.into_iter().map(|(name, _)| name).collect(), games)
    }
}

/// The results of any games, by the game's name.
#[derive(Default)]
pub(crate) struct Results(pub(super) BTreeMap<&'static str, GameResults>);

impl Results {
    pub(crate) fn add(&mut self, result: GameResult) {
        let GameResult { game, names, mut played } = result;
        let empty = || GameResults { game, numbers: HashMap::new(), games: Vec::new() };
        let results = self.0.entry(game.name).or_insert_with(empty);
        for (player, name) in played.players.iter_mut().zip(names) {
            let next = results.numbers.len() as u32;
            *player = *results.numbers.entry(name).or_insert(next);
        }
        results.games.push(played);
    }
}
