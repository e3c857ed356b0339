//! Gathering the conduct of a log's players.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::accounts::{Account, Origin, Pair, UNCOUNTED_MEETINGS};
use super::conduct::{GameConduct, SeatConduct};
use crate::analysis::audit::seen_deals::SeenDeals;

/// The players of one game.
#[derive(Default)]
pub(super) struct Players {
    pub unit_of_luck: Option<String>,
    pub unit_of_cost: Option<String>,
    numbers: HashMap<Arc<str>, u32>,
    pub accounts: Vec<Account>,
    /// By the numbers of a player and another: how often they have met. Beyond the uncounted meetings, the rest of the number
    /// is instead the place of their sums, from 1.
    meetings: FxHashMap<[u32; 2], u32>,
    pub pairs: Vec<([u32; 2], Pair)>,
}

impl Players {
    fn number_of(&mut self, player: &str) -> u32 {
        if let Some(&number) = self.numbers.get(player) {
            return number;
        }
        let (name, number) = (Arc::<str>::from(player), self.accounts.len() as u32);
        self.numbers.insert(Arc::clone(&name), number);
        self.accounts.push(Account { name, ..Account::default() });
        number
    }

    /// Notes a meeting, and returns the pair's sums if it counts.
    fn meet(&mut self, numbers: [u32; 2]) -> Option<&mut Pair> {
        let meetings = self.meetings.entry(numbers).or_default();
        if *meetings < UNCOUNTED_MEETINGS {
            *meetings += 1;
            return None;
        }
        if *meetings == UNCOUNTED_MEETINGS {
            self.pairs.push((numbers, Pair::default()));
            *meetings += self.pairs.len() as u32;
        }
        Some(&mut self.pairs[(*meetings - UNCOUNTED_MEETINGS) as usize - 1].1)
    }

    fn add(&mut self, seat: &SeatConduct, table: &[SeatConduct], origin: &Origin) {
        let number = self.number_of(&seat.player);
        let account = &mut self.accounts[number as usize];
        account.games += 1;
        seat.luck.inspect(|luck| account.luck.add(luck, origin));
        seat.mistakes.inspect(|mistakes| account.mistakes.add(mistakes, origin));
        seat.timing.inspect(|timing| account.times.add(timing, origin));
        for other in table.iter().filter(|other| other.seat_bit != seat.seat_bit) {
            let numbers = [number, self.number_of(&other.player)];
            let Some(pair) = self.meet(numbers) else { continue };
            pair.games += 1;
            seat.luck.inspect(|luck| pair.luck.add(luck, origin));
            if seat.opponent_bits & other.seat_bit != 0 {
                seat.mistakes.inspect(|mistakes| pair.mistakes.add(mistakes, origin));
            }
        }
    }
}

/// An audit of the play in progress. It takes games in the order of the input.
pub(crate) struct Watch {
    pub(super) games: BTreeMap<String, Players>,
    /// By game, the records that name no player.
    pub(super) nameless: BTreeMap<String, u64>,
    /// The records whose clock goes in large steps.
    pub(super) coarse: u64,
    /// How often a player met a deal again. Its games would not be independent, and it may remember the cards.
    pub(super) replays: u64,
    seen: SeenDeals,
    latest_file: Arc<str>,
}

impl Watch {
    pub(crate) fn new() -> Self {
        Self {
            games: BTreeMap::new(),
            nameless: BTreeMap::new(),
            coarse: 0,
            replays: 0,
            seen: SeenDeals::new(),
            latest_file: "".into(),
        }
    }

    pub(crate) fn add(&mut self, conduct: GameConduct) {
        let GameConduct { game, file, record, unit_of_luck, unit_of_cost, seats } = conduct;
        if seats.is_empty() {
            *self.nameless.entry(game).or_default() += 1;
            return;
        }
        self.coarse += u64::from(seats.iter().filter_map(|seat| seat.timing).any(|timing| timing.is_coarse));
        if *self.latest_file != file {
            self.latest_file = file.into();
        }
        let origin = Origin { file: Arc::clone(&self.latest_file), record };
        let players = self.games.entry(game).or_insert_with(|| Players {
            unit_of_luck,
            unit_of_cost,
            ..Players::default()
        });
        for seat in &seats {
            if self.seen.insert(seat.fingerprint) {
                players.add(seat, &seats, &origin);
            } else {
                self.replays += 1;
            }
        }
    }
}
