//! Gathering the conduct of a log's players.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::conduct::GameConduct;
use super::players::Gathering;
use crate::analysis::audit::seen_deals::SeenDeals;
use crate::error::Result;

/// What the tests could not use.
#[derive(Default)]
pub(super) struct LeftOut {
    /// By game, the records that name no player.
    pub nameless: BTreeMap<String, u64>,
    /// The records whose clock goes in large steps.
    pub coarse: u64,
    /// How often a player met a deal again. Its games would not be independent, and it may remember the cards.
    pub replays: u64,
    /// The hands that `meta.bots` gives to a bot.
    pub of_bots: u64,
    pub has_declared_bots: bool,
}

/// An audit of the play in progress. It takes games in the order of the input.
pub(crate) struct Watch {
    pub(super) games: BTreeMap<String, Gathering>,
    pub(super) left_out: LeftOut,
    seen: SeenDeals,
}

impl Watch {
    pub(crate) fn new() -> Self {
        Self { games: BTreeMap::new(), left_out: LeftOut::default(), seen: SeenDeals::new() }
    }

    pub(crate) fn add(&mut self, conduct: GameConduct) -> Result<()> {
        let GameConduct { game, file, record, unit_of_luck, unit_of_cost, declares_bots, seats } = conduct;
        if seats.is_empty() {
            *self.left_out.nameless.entry(game).or_default() += 1;
            return Ok(());
        }
        self.left_out.has_declared_bots |= declares_bots;
        let is_coarse = seats.iter().filter_map(|seat| seat.timing).any(|timing| timing.is_coarse);
        self.left_out.coarse += u64::from(is_coarse);
        let gathering = match self.games.entry(game) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Gathering::new(unit_of_luck, unit_of_cost)?),
        };
        for seat in &seats {
            if self.seen.insert(seat.fingerprint) {
                self.left_out.of_bots += u64::from(seat.is_declared_bot);
                gathering.add(seat, &seats, &file, record)?;
            } else {
                self.left_out.replays += 1;
            }
        }
        Ok(())
    }
}
