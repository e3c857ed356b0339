//! Seeded games under random rules, for the properties to be tried on.

use crate::chance::{Chance, Rng};
use crate::engine::{AnySetup, Setup, Table};
use crate::record::Header;
use crate::rulebook::{Playable, Switches};

/// A game of `random` that is longer is taken to have no end.
const MOST_TURNS: u32 = 50_000;

/// A game to test.
#[derive(Debug)]
pub(crate) struct Case<G: Playable> {
    pub rules: G::Rules,
    pub seed: u64,
    pub index: u64,
}

impl<G: Playable> Case<G> {
    /// Chance for the test itself.
    pub(crate) fn rng(&self) -> Rng {
        Chance::new(!self.seed, self.index).for_deal()
    }

    /// Visits each position of the game of `random`, the last one too.
    pub(crate) fn positions(&self, mut visit: impl FnMut(&Table<G>)) -> Table<G> {
        let mut table = Table::deal(self.rules, self.seed, self.index);
        for _ in 0..MOST_TURNS {
            visit(&table);
            if table.play_random().is_none() {
                return table;
            }
        }
        panic!("the game has not ended after {MOST_TURNS} moves");
    }

    pub(super) fn header(&self) -> Header {
        Header { seed: Some(self.seed), dealing: true, ..Header::new::<G>(&self.rules) }
    }

    pub(super) fn setup(&self) -> Setup<G> {
        Setup { rules: self.rules }
    }

    /// The game as `simulate` logs it.
    pub(super) fn log(&self) -> Vec<u8> {
        let opening = self.header().opening();
        self.setup().random_games(self.seed, self.index..=self.index, Some(&opening)).log
    }
}

/// Each switch gets a number if it takes one, and else one of its listed values.
fn random_rules<R: Switches>(rng: &mut Rng) -> R {
    let mut rules = R::default();
    for switch in R::SWITCHES {
        let values: Vec<&str> = switch.listed_values().collect();
        let listed = values[rng.below(values.len())].to_owned();
        // Smaller numbers are tried until one is in the switch's range.
        let numbers = [60, 6, 6, 6].map(|most| (1 + rng.below(most)).to_string());
        let _ = [listed].iter().chain(&numbers).find(|value| rules.set(switch.name, value).is_ok());
    }
    rules
}

/// Names the game that was being tested when an assertion failed.
struct NamesOnFailure(String);

impl Drop for NamesOnFailure {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The property failed for {}", self.0);
        }
    }
}

/// Runs `test` on as many games as `cases`. They are the same in every run.
pub(crate) fn for_cases<G: Playable>(cases: u32, test: impl Fn(Case<G>)) {
    let mut rng = Chance::new(1, 0).for_deal();
    for _ in 0..cases {
        let rules: G::Rules = random_rules(&mut rng);
        let seed = rng.next_word();
        // Some properties go on to the next few games.
        let index = rng.next_word() % (u64::MAX - 1000);
        let _names = NamesOnFailure(format!("game {index} of seed {seed}, with the rules {}", rules.json()));
        test(Case { rules, seed, index });
    }
}
