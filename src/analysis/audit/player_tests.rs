//! The tests of what each player was dealt.

use std::collections::HashMap;

use super::player_counts::{GamePlayers, HandCount, PlayerCounts};
use super::test::{Measurement, Question, Test};
use crate::analysis::tails;
use crate::error::excerpt;
use crate::rulebook::HandTrait;
use crate::words::{counted, grouped};

/// With fewer deals a test could hardly fail, and would only use up a share of alpha.
const LEAST_DEALS: u64 = 10;

/// One test of one player.
pub(crate) struct PlayerTest {
    pub player: String,
    pub test: Test,
}

/// The tests of one trait, for all the players of a game.
pub(crate) struct TestedTrait {
    pub game: &'static str,
    pub name: &'static str,
    /// How many players had enough deals.
    pub tested: u64,
    pub least_p_value: Option<f64>,
    /// Those that failed, or all if all are to be listed. They are in the order of the names.
    pub listed: Vec<PlayerTest>,
}

impl TestedTrait {
    /// From the least likely on.
    pub(crate) fn failures(&self) -> Vec<&Test> {
        let p_value = |test: &Test| test.measured.map_or(1.0, |measured| measured.p_value);
        let mut failures: Vec<&Test> =
            self.listed.iter().map(|of_player| &of_player.test).filter(|test| test.failed).collect();
        failures.sort_by(|one, other| p_value(one).total_cmp(&p_value(other)));
        failures
    }
}

impl GamePlayers {
    fn testable(&self) -> u64 {
        self.sums.values().filter(|sums| sums.hands.all >= LEAST_DEALS).count() as u64
    }
}

impl PlayerCounts {
    pub(super) fn tests_to_run(&self) -> u64 {
        self.games.values().map(|players| players.testable() * players.traits.len() as u64).sum()
    }

    /// The hands that no test counts, in words.
    pub(super) fn left_out(&self) -> Vec<String> {
        let mut parts = Vec::new();
        let (mut few_players, mut few_hands) = (0, 0);
        for sums in self.games.values().flat_map(|players| players.sums.values()) {
            if sums.hands.all < LEAST_DEALS {
                few_players += 1;
                few_hands += sums.hands.all;
            }
        }
        if few_players > 0 {
            parts.push(format!(
                "{} of {} with fewer than ten deals",
                counted(few_hands, "hand"),
                counted(few_players, "player")
            ));
        }
        let dropped = self.games.values().map(|players| players.dropped_hands).sum();
        if dropped > 0 {
            parts.push(format!("{} of players who made room for others", counted(dropped, "hand")));
        }
        parts
    }

    /// By game, then by trait. A test fails at a p-value of `threshold` or less.
    pub(super) fn tests(&self, threshold: f64, allows_for_bidding: bool) -> Vec<TestedTrait> {
        let mut all = Vec::new();
        for (&game, players) in &self.games {
            for (place, &hand_trait) in players.traits.iter().enumerate() {
                let mut odds = Odds::new(hand_trait, allows_for_bidding);
                let mut tested = TestedTrait {
                    game,
                    name: hand_trait.test,
                    tested: players.testable(),
                    least_p_value: None,
                    listed: Vec::new(),
                };
                for (player, sums) in &players.sums {
                    let seen = sums.by_trait[place];
                    let p_value = (sums.hands.all >= LEAST_DEALS).then(|| odds.p_value(seen, sums.hands));
                    tested.least_p_value = tested.least_p_value.into_iter().chain(p_value).reduce(f64::min);
                    let failed = p_value.is_some_and(|p_value| p_value <= threshold);
                    if failed || self.lists_all {
                        let test = Test { failed, ..odds.test(player, seen, sums.hands) };
                        tested.listed.push(PlayerTest { player: player.clone(), test });
                    }
                }
                tested.listed.sort_by(|one, other| one.player.cmp(&other.player));
                all.push(tested);
            }
        }
        all
    }
}

fn mean_of(chances: &[f64]) -> f64 {
    chances.iter().zip(0..).map(|(chance, number)| chance * f64::from(number)).sum()
}

/// What a fair dealer gives of one trait.
struct Odds {
    hand_trait: &'static HandTrait,
    plain: Vec<f64>,
    with_kitty: Vec<f64>,
    allows_for_bidding: bool,
    /// Among very many players, most have the same figures as some other.
    p_values: HashMap<(u64, HandCount), f64>,
}

impl Odds {
    fn new(hand_trait: &'static HandTrait, allows_for_bidding: bool) -> Self {
        let plain = (hand_trait.chances)();
        let with_kitty = hand_trait.chances_with_kitty.map_or_else(|| plain.clone(), |chances| chances());
        Self { hand_trait, plain, with_kitty, allows_for_bidding, p_values: HashMap::new() }
    }

    /// The chances for one of `all` hands, picked at random. A sum of such picks varies no less than that of the hands.
    fn blend(&self, with_kitty: u64, all: u64) -> Vec<f64> {
        let share = with_kitty as f64 / all as f64;
        self.plain.iter().zip(&self.with_kitty).map(|(plain, rich)| plain + share * (rich - plain)).collect()
    }

    /// The chances to compare a sum with. After a bidding, they are the nearest that any way of bidding could give.
    fn chances(&self, seen: u64, hands: HandCount) -> Vec<f64> {
        if !self.allows_for_bidding || hands.merged == 0 {
            return self.blend(hands.with_kitty, hands.all);
        }
        // A player has at least the cards that were dealt, and at most those and every kitty.
        let gain = mean_of(&self.with_kitty) - mean_of(&self.plain);
        let kitties = (seen as f64 - hands.all as f64 * mean_of(&self.plain)) / gain;
        self.blend((kitties.round() as u64).min(hands.merged), hands.all)
    }

    fn p_value(&mut self, seen: u64, hands: HandCount) -> f64 {
        if let Some(&known) = self.p_values.get(&(seen, hands)) {
            return known;
        }
        let p_value = match *self.chances(seen, hands) {
            [_, chance] => tails::binomial(seen, hands.all, chance),
            ref chances => tails::sum_of_draws(seen, hands.all, chances),
        };
        self.p_values.insert((seen, hands), p_value);
        p_value
    }

    fn test(&mut self, player: &str, seen: u64, hands: HandCount) -> Test {
        let HandTrait { test: name, words, .. } = *self.hand_trait;
        let question = Question { name, words: "Is one player dealt more or less than others?" };
        Test::new(question, hands.all, LEAST_DEALS, || {
            let happening = match self.plain.len() {
                2 => format!("{words} in {} of", grouped(seen)),
                _ => format!("was dealt {} {words} in", grouped(seen)),
            };
            let fair = grouped((mean_of(&self.chances(seen, hands)) * hands.all as f64).round() as u64);
            let deals = counted(hands.all, "deal");
            let complaint =
                format!("{} {happening} {deals}; a fair dealer gives about {fair}.", excerpt(player));
            (Measurement { statistic: seen as f64, p_value: self.p_value(seen, hands) }, complaint)
        })
    }
}
