//! One game for a property to be tried on: its rules, its deal and its choices.

use std::fmt;
use std::sync::Arc;

use crate::chance::{Chance, Rng};
use crate::engine::{AnySetup, Setup, Table};
use crate::record::Header;
use crate::rulebook::{Playable, Switches};

/// A game of `random` that is longer is taken to have no end.
const MOST_TURNS: u32 = 50_000;

/// Some properties go on to the next few games, which must have an index too.
pub(super) const LAST_INDEX: u64 = u64::MAX - 1000;

/// A game to test.
pub(crate) struct Case<G: Playable> {
    pub rules: G::Rules,
    pub seed: u64,
    pub index: u64,
    /// That of the seed and the index, or its cards in another order.
    pub(super) deal: G::Deal,
    /// For each turn, a place in the list of legal moves, which wraps around. The game stops where they run out.
    /// Without them, `random` plays it to the end.
    pub(super) choices: Option<Vec<u16>>,
}

impl<G: Playable> Case<G> {
    /// The game that `simulate` plays.
    pub(super) fn simulated(rules: G::Rules, seed: u64, index: u64) -> Self {
        Self { rules, seed, index, deal: G::seeded_deal(&rules, seed, index), choices: None }
    }

    /// Chance for the test itself.
    pub(crate) fn rng(&self) -> Rng {
        Chance::new(!self.seed, self.index).for_deal()
    }

    /// Visits each position of the game, the last one too.
    pub(crate) fn positions(&self, mut visit: impl FnMut(&Table<G>)) -> Table<G> {
        let mut table = self.table();
        let Some(choices) = &self.choices else { return played_out(table, visit) };
        visit(&table);
        for &choice in choices {
            let legal = table.legal();
            if legal.is_empty() {
                break;
            }
            table.play(legal[usize::from(choice) % legal.len()]).expect("a listed move must be accepted");
            visit(&table);
        }
        table
    }

    /// The game, played to its end by `random` if the choices run out.
    pub(crate) fn finished(&self) -> Table<G> {
        played_out(self.positions(|_| {}), |_| {})
    }

    fn table(&self) -> Table<G> {
        let is_seeded = self.deal == G::seeded_deal(&self.rules, self.seed, self.index);
        let header = Header { dealing: is_seeded, ..self.header() };
        Table::new(Arc::new(header), self.rules, self.deal, self.seed, self.index)
    }

    pub(super) fn header(&self) -> Header {
        Header { seed: Some(self.seed), dealing: true, ..Header::new::<G>(&self.rules) }
    }

    pub(super) fn setup(&self) -> Setup<G> {
        Setup { rules: self.rules }
    }

    /// What `simulate` logs for these rules, this seed and this index.
    pub(super) fn simulated_log(&self) -> Vec<u8> {
        let opening = self.header().opening();
        self.setup().random_games(self.seed, self.index..=self.index, Some(&opening)).log
    }

    pub(super) fn deal_json(&self) -> String {
        let mut fields = Vec::new();
        G::write_deal(&self.deal, &mut fields);
        format!("{{{}}}", String::from_utf8_lossy(&fields))
    }

    pub(super) fn name(&self) -> String {
        format!("game {} of seed {}, with the rules {}", self.index, self.seed, self.rules.json())
    }
}

fn played_out<G: Playable>(mut table: Table<G>, mut visit: impl FnMut(&Table<G>)) -> Table<G> {
    for _ in 0..MOST_TURNS {
        visit(&table);
        if table.play_random().is_none() {
            return table;
        }
    }
    panic!("the game has not ended after {MOST_TURNS} moves");
}

/// A failure shows the moves as a player would read them, and not the numbers that chose them.
impl<G: Playable> fmt::Debug for Case<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.positions(|_| {});
        let view = last.position().view_of(G::SEATS[0]);
        writeln!(f, "{}, {}", G::NAME, self.name())?;
        writeln!(f, "  deal: {}", self.deal_json())?;
        write!(f, "  moves ({}):", view.history().len())?;
        for (seat, choice) in view.history() {
            write!(f, " {seat} {choice};")?;
        }
        Ok(())
    }
}

/// Sets a switch to the listed value that `pick` chooses. Where that is a range in words, it takes a small number.
pub(super) fn set_switch<R: Switches>(rules: &mut R, place: usize, pick: usize) {
    let listed: Vec<&str> = R::SWITCHES[place].listed_values().collect();
    if rules.set_at(place, listed[pick % listed.len()]).is_ok() {
        return;
    }
    // Smaller numbers are tried until one is in the switch's range. If none is, the default stays.
    for most in [60, 6] {
        let number = 1 + pick / listed.len() % most;
        if rules.set_at(place, &number.to_string()).is_ok() {
            return;
        }
    }
}
