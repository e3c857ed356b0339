//! The tight loop: games of `random` against itself, counted and, if asked, logged.

use std::ops::RangeInclusive;

use super::log::{write_deal, write_end};
use crate::bits::{Bits, HotLoop, ones};
use crate::chance::{Chance, Rng};
use crate::json::Out;
use crate::record::Opening;
use crate::rulebook::{Counters, LANES, Playable, all_cells, count_end};
use crate::seat::MOST_SEATS;

/// More than any game's log needs. Buffers that never grow are all of one size, so the allocator can reuse them.
const BYTES_PER_TURN: u64 = 96;

/// What a run of games came to.
pub(crate) struct Batch {
    pub counters: Counters,
    /// Their records, if they were asked for.
    pub log: Vec<u8>,
}

/// Games in which every seat plays `random`.
pub(crate) struct RandomGames<'a, G: Playable> {
    pub rules: &'a G::Rules,
    pub seed: u64,
    pub indexes: RangeInclusive<u64>,
    /// How each record starts, if there is to be a log.
    pub opening: Option<&'a Opening>,
}

impl<G: Playable> HotLoop for RandomGames<'_, G> {
    type Output = Batch;

    #[inline(always)]
    fn run<B: Bits>(self, bits: B) -> Batch {
        let mut batch = Batch { counters: Counters::new(all_cells::<G>()), log: Vec::new() };
        match self.opening {
            Some(opening) => self.log_all(opening, bits, &mut batch),
            None => self.count_all(bits, &mut batch),
        }
        batch
    }
}

// All of this is inlined into `run`, to be compiled with the processor's features that `bits` stands for.
impl<G: Playable> RandomGames<'_, G> {
    #[inline(always)]
    fn log_all(&self, opening: &Opening, bits: impl Bits, batch: &mut Batch) {
        let games = self.indexes.end() - self.indexes.start() + 1;
        batch.log.reserve((games * G::typical_turns(self.rules) * BYTES_PER_TURN) as usize);
        for index in self.indexes.clone() {
            opening.write(Some(index), &mut batch.log);
            self.play::<true>(index, G::seeded_deal(self.rules, self.seed, index), bits, batch);
        }
    }

    #[inline(always)]
    fn count_all(&self, bits: impl Bits, batch: &mut Batch) {
        for first in self.indexes.clone().step_by(LANES) {
            let games_after_first = self.indexes.end() - first;
            // A bit for each game that is still to be played.
            let left_over = if games_after_first < LANES as u64 - 1 {
                (2 << games_after_first) - 1
            } else {
                G::count_side_by_side(self.rules, self.seed, first, &mut batch.counters)
            };
            let hands_of =
                if left_over == u64::MAX { Some(G::deal_side_by_side(self.seed, first)) } else { None };
            for lane in ones(left_over) {
                let index = first + u64::from(lane);
                let hands = hands_of.as_ref().and_then(|hands_of| hands_of(lane as usize));
                let deal = match hands.and_then(|hands| G::deal_of_hands(self.rules, index, &hands)) {
                    Some(deal) => deal,
                    None => G::seeded_deal(self.rules, self.seed, index),
                };
                self.play::<false>(index, G::unlogged(deal), bits, batch);
            }
        }
    }

    /// Without `LOGS` the code that writes is left out. Its loops would otherwise still run, and be mispredicted.
    #[inline(always)]
    fn play<const LOGS: bool>(&self, index: u64, deal: G::Deal, bits: impl Bits, batch: &mut Batch) {
        let mut rngs = Chance::new(self.seed, index).for_seats(G::seats(self.rules).len());
        let mut scribe = Scribe::<G, LOGS> { watch: G::Watch::default(), log: &mut batch.log };
        let mut turns = 0;
        if LOGS {
            write_deal::<G>(&deal, scribe.log);
        }
        let mut state = G::start(self.rules, &deal, &mut |outcome| scribe.record(&outcome));
        while state.to_act().is_some() {
            turn(&mut state, &mut rngs, bits, &mut scribe);
            turns += 1;
        }
        let Some(end) = state.end() else { return };
        if LOGS {
            write_end::<G>(&end, G::seats(self.rules), scribe.log);
            scribe.log.text("]}\n");
        }
        count_end::<G>(&end, turns, &mut batch.counters);
        state.count(&deal, &scribe.watch, &mut batch.counters);
    }
}

#[inline(always)]
fn turn<G: Playable, const LOGS: bool>(
    state: &mut G,
    rngs: &mut [Rng; MOST_SEATS],
    bits: impl Bits,
    scribe: &mut Scribe<G, LOGS>,
) {
    let Some(seat) = state.chooser() else { return };
    // With up to four seats, the compiler then sees that the place is in the array.
    let place = seat.index() % const { G::SEATS.len().next_power_of_two() };
    state.decide_at_random(
        &mut rngs[place],
        bits,
        #[inline(always)]
        |event| scribe.record(&event),
    );
}

/// Takes down the events of one game.
struct Scribe<'a, G: Playable, const LOGS: bool> {
    watch: G::Watch,
    log: &'a mut Vec<u8>,
}

impl<G: Playable, const LOGS: bool> Scribe<'_, G, LOGS> {
    #[inline(always)]
    fn record(&mut self, event: &G::Event) {
        G::watch(&mut self.watch, event);
        if LOGS {
            G::write_event(event, self.log);
        }
    }
}
