//! The sums of all the players of one game, and of the pairs that have enough games for a test.

use std::collections::HashMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::accounts::{Account, Origin, Pair};
use super::cases::LEAST_GAMES;
use super::conduct::SeatConduct;
use super::early_games::{Company, EarlyGame, EarlyGames};
use crate::error::Result;

#[derive(Default)]
pub(super) struct Players {
    pub unit_of_luck: Option<String>,
    pub unit_of_cost: Option<String>,
    pub accounts: Vec<Account>,
    /// By the numbers of a player and another. In a box, an empty place of the map costs little.
    pub pairs: FxHashMap<[u32; 2], Box<Pair>>,
}

/// In how many of a player's games another was at the table, and in how many as an opponent.
#[derive(Clone, Copy, Default)]
struct Meetings {
    together: u32,
    against: u32,
}

impl Meetings {
    /// A test compares those games with the rest of the player's `games`, and needs enough of both.
    fn allow_a_test(self, games: u64) -> bool {
        [self.together, self.against].map(u64::from).iter().any(|&part| part.min(games - part) >= LEAST_GAMES)
    }
}

/// The players of one game while the log is read. A pair's sums lack its early games until the end.
pub(super) struct Gathering {
    players: Players,
    numbers: HashMap<Arc<str>, u32>,
    /// By the numbers of a player and another.
    meetings: Vec<FxHashMap<u32, Meetings>>,
    early_games: EarlyGames,
    files: Vec<Arc<str>>,
}

impl Gathering {
    pub(super) fn new(unit_of_luck: Option<String>, unit_of_cost: Option<String>) -> Result<Self> {
        Ok(Self {
            players: Players { unit_of_luck, unit_of_cost, ..Players::default() },
            numbers: HashMap::new(),
            meetings: Vec::new(),
            early_games: EarlyGames::new()?,
            files: Vec::new(),
        })
    }

    fn number_of(&mut self, player: &str) -> u32 {
        if let Some(&number) = self.numbers.get(player) {
            return number;
        }
        let (name, number) = (Arc::<str>::from(player), self.numbers.len() as u32);
        self.numbers.insert(Arc::clone(&name), number);
        self.players.accounts.push(Account { name, ..Account::default() });
        self.meetings.push(FxHashMap::default());
        number
    }

    pub(super) fn add(
        &mut self,
        seat: &SeatConduct,
        table: &[SeatConduct],
        file: &str,
        record: u64,
    ) -> Result<()> {
        if self.files.last().is_none_or(|latest| **latest != *file) {
            self.files.push(file.into());
        }
        let file = self.files.len() - 1;
        let origin = Origin { file: Arc::clone(&self.files[file]), record };
        let player = self.number_of(&seat.player);
        self.players.accounts[player as usize].add(seat, &origin);

        let SeatConduct { luck, mistakes, .. } = *seat;
        let games = self.players.accounts[player as usize].games;
        let mut others = Vec::new();
        for neighbour in table.iter().filter(|neighbour| neighbour.seat_bit != seat.seat_bit) {
            let other = self.number_of(&neighbour.player);
            let is_opponent = seat.opponent_bits & neighbour.seat_bit != 0;
            let meetings = self.meetings[player as usize].entry(other).or_default();
            meetings.together += 1;
            meetings.against += u32::from(is_opponent);
            if meetings.allow_a_test(games) {
                self.players.pairs.entry([player, other]).or_default().add(
                    luck,
                    mistakes,
                    is_opponent,
                    &origin,
                );
            } else {
                others.push(Company { other, is_opponent });
            }
        }
        if others.is_empty() {
            return Ok(());
        }
        self.early_games.keep(&EarlyGame { file, record, player, others, luck, mistakes })
    }

    pub(super) fn finish(self) -> Result<Players> {
        let Self { mut players, meetings, early_games, files, .. } = self;
        for ((player, account), others) in (0..).zip(&players.accounts).zip(meetings) {
            for (other, _) in others.into_iter().filter(|(_, meetings)| meetings.allow_a_test(account.games))
            {
                players.pairs.entry([player, other]).or_default();
            }
        }
        if players.pairs.is_empty() {
            return Ok(players);
        }
        early_games.each(|game| {
            let origin = Origin { file: Arc::clone(&files[game.file]), record: game.record };
            for Company { other, is_opponent } in game.others {
                if let Some(pair) = players.pairs.get_mut(&[game.player, other]) {
                    pair.add(game.luck, game.mistakes, is_opponent, &origin);
                }
            }
        })?;
        Ok(players)
    }
}
