//! Games of `random` under random rules, for [`test_game`](crate::test_game), which needs no other crate.

use super::case::{Case, LAST_INDEX, set_switch};
use crate::chance::{Chance, Rng};
use crate::rulebook::{Playable, Switches};

fn random_rules<R: Switches>(rng: &mut Rng) -> R {
    let mut rules = R::default();
    for place in 0..R::SWITCHES.len() {
        set_switch(&mut rules, place, rng.below(1 << 16));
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

/// Runs `test` on so many games. They are the same in every run.
pub(super) fn for_seeded_games<G: Playable>(games: u32, test: impl Fn(Case<G>)) {
    let mut rng = Chance::new(1, 0).for_deal();
    for _ in 0..games {
        let rules = random_rules(&mut rng);
        let seed = rng.next_word();
        let case = Case::simulated(rules, seed, rng.next_word() % LAST_INDEX);
        let _names = NamesOnFailure(case.name());
        test(case);
    }
}
