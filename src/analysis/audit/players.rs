//! The tests of what each player was dealt.

use std::collections::BTreeMap;

use super::audited_deal::{hash, hash_text};
use super::seen_deals::SeenDeals;
use super::tails;
use super::test::{Measurement, Question, Test};
use crate::engine::AnyRecord;
use crate::rulebook::HandTrait;
use crate::words::{counted, grouped};

/// With fewer deals a test could hardly fail, and would only use up a share of alpha.
const LEAST_DEALS: u64 = 10;

/// One player's hand in one deal, made ready on any thread.
pub(crate) struct DealtHand {
    game: &'static str,
    player: String,
    /// Of the player and the deal.
    fingerprint: u64,
    traits: Vec<(&'static HandTrait, u32)>,
}

impl DealtHand {
    /// The hands of a record's named players.
    pub(crate) fn all_of(record: &dyn AnyRecord) -> Vec<Self> {
        let header = record.header();
        let Some(dealt) = record.dealt() else { return Vec::new() };
        let named = header.seats.iter().zip(&header.players).filter(|(_, player)| !player.is_empty());
        let hands = named.map(|(&seat, player)| Self {
            game: header.game.name,
            player: player.clone(),
            fingerprint: hash([header.game.name, player].map(hash_text).into_iter().chain(dealt.identity)),
            traits: record.hand_traits(seat),
        });
        hands.filter(|hand| !hand.traits.is_empty()).collect()
    }
}

/// One test of one player.
pub(crate) struct PlayerTest {
    pub game: &'static str,
    pub player: String,
    pub test: Test,
}

/// The sum of each trait, by game and player.
pub(super) struct PlayerCounts {
    /// A player counts once in a deal, however many seats or replays of it that player had. Those hands are not independent.
    seen: SeenDeals,
    traits: BTreeMap<&'static str, Vec<&'static HandTrait>>,
    sums: BTreeMap<(&'static str, String), Sums>,
}

#[derive(Default)]
struct Sums {
    deals: u64,
    by_trait: Vec<u64>,
}

impl PlayerCounts {
    pub(super) fn new() -> Self {
        Self { seen: SeenDeals::new(), traits: BTreeMap::new(), sums: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, hand: DealtHand) {
        if !self.seen.insert(hand.fingerprint) {
            return;
        }
        self.traits
            .entry(hand.game)
            .or_insert_with(|| hand.traits.iter().map(|&(hand_trait, _)| hand_trait).collect());
        let sums = self.sums.entry((hand.game, hand.player)).or_default();
        sums.deals += 1;
        sums.by_trait.resize(hand.traits.len(), 0);
        for (sum, (_, number)) in sums.by_trait.iter_mut().zip(hand.traits) {
            *sum += u64::from(number);
        }
    }

    /// By game, then by test, then by player.
    pub(super) fn tests(&self) -> Vec<PlayerTest> {
        let mut tests = Vec::new();
        for (&game, traits) in &self.traits {
            for (place, hand_trait) in traits.iter().enumerate() {
                let chances = (hand_trait.chances)();
                for ((_, player), sums) in self.sums.iter().filter(|((other, _), _)| *other == game) {
                    let test = test_player(player, hand_trait, &chances, sums.by_trait[place], sums.deals);
                    tests.push(PlayerTest { game, player: player.clone(), test });
                }
            }
        }
        tests
    }
}

fn test_player(player: &str, hand_trait: &HandTrait, chances: &[f64], seen: u64, deals: u64) -> Test {
    let question = Question { name: hand_trait.test, words: "Is one player dealt more or less than others?" };
    Test::new(question, deals, LEAST_DEALS, || {
        let mean: f64 = chances.iter().zip(0..).map(|(chance, number)| chance * f64::from(number)).sum();
        let (p_value, happening) = match *chances {
            [_, chance] => (
                tails::binomial(seen, deals, chance),
                format!("{} in {} of", hand_trait.words, grouped(seen)),
            ),
            _ => (
                tails::sum_of_draws(seen, deals, chances),
                format!("was dealt {} {} in", grouped(seen), hand_trait.words),
            ),
        };
        let fair = grouped((mean * deals as f64).round() as u64);
        let complaint =
            format!("{player} {happening} {}; a fair dealer gives about {fair}.", counted(deals, "deal"));
        (Measurement { statistic: seen as f64, p_value }, complaint)
    })
}
