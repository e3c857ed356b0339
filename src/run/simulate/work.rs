//! What one thread does with a batch of games.

use std::ops::RangeInclusive;

use super::ledger::CountedGames;
use crate::engine::{AnyHost, AnySetup, Round};
use crate::error::Result;
use crate::files::Compression;
use crate::record::{Header, Opening};
use crate::run::games::{forfeit_message, log_game};

pub(super) enum GamesToPlay {
    /// Seeded games of `random`, which take the tight loop.
    Random(RangeInclusive<u64>),
    Hosted(Vec<Round>),
}

/// What a games came to.
pub(super) struct Done {
    pub played: CountedGames,
    /// One member of the log.
    pub log: Vec<u8>,
    /// The record of a games of one game, if it may have to be told.
    pub only_record: Option<Vec<u8>>,
    pub forfeits: Vec<String>,
    pub warnings: Vec<String>,
}

/// All that a thread needs to play its tasks.
pub(super) struct Work<'a> {
    pub setup: &'a dyn AnySetup,
    pub header: &'a Header,
    pub seed: u64,
    /// How the records of `random` start, if records are wanted.
    pub opening: Option<Opening>,
    /// How the log is packed, if there is one.
    pub compression: Option<Compression>,
    pub keeps_lone_game: bool,
}

impl Work<'_> {
    pub(super) fn play(&self, host: &mut dyn AnyHost, games: GamesToPlay) -> Result<Done> {
        let mut played = CountedGames::none(self.header);
        let mut log = Vec::new();
        let mut forfeits = Vec::new();
        let mut warnings = Vec::new();
        match games {
            GamesToPlay::Random(indexes) => {
                played.last = Some(*indexes.end());
                let batch = self.setup.random_games(self.seed, indexes, self.opening.as_ref());
                played.counters = batch.counters;
                log = batch.log;
            }
            GamesToPlay::Hosted(rounds) => {
                let in_seat_order = Vec::from_iter(0..self.header.seats.len());
                for round in rounds {
                    let game = host.play(&round, &in_seat_order)?;
                    game.record.figures().count(&mut played.counters);
                    played.last = Some(round.index);
                    played.add_deal_of(&round);
                    forfeits.extend(forfeit_message(&game));
                    if self.opening.is_some() {
                        warnings.extend(log_game(&*game.record, &mut log)?);
                    }
                }
            }
        }
        let only_record = (self.keeps_lone_game && played.games() == 1).then(|| log.clone());
        let log = self.compression.map_or(Ok(Vec::new()), |compression| compression.pack(log))?;
        Ok(Done { played, log, only_record, forfeits, warnings })
    }
}
