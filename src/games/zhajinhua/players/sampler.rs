//! Guessing the hidden hands, from the comparisons and the bets that were made with them.

use super::greedy::Appraisal;
use super::look_back::{Comparison, Step, look_back};
use crate::cards::CardSet;
use crate::chance::Rng;
use crate::games::zhajinhua::hands::HAND_SIZE;
use crate::games::zhajinhua::state::{SORTED_DECK, Zhajinhua};
use crate::rulebook::View;
use crate::seat::Seat;

/// How many random hands are tried against a seat's bets.
const HANDS_TRIED: usize = 1000;
/// How often a seat's likely hands are drawn from, to find one whose cards are free.
const DRAWS: usize = 8;
/// How many guesses are made to find one that agrees with every comparison. The last is kept anyway.
const GUESSES: usize = 20;

/// Makes whole positions from what one seat has seen.
pub(super) struct Sampler {
    masked: Zhajinhua,
    /// The viewer's cards, or none while it is blind.
    seen: CardSet,
    comparisons: Vec<Comparison>,
    /// For each seat, the hands that fit its bets best; none if it has not bet on cards that it saw.
    likely_hands: Vec<Vec<CardSet>>,
}

impl Sampler {
    pub(super) fn new(view: &View<Zhajinhua>, rng: &mut Rng) -> Self {
        let seen = view.hand().unwrap_or_default();
        let steps = look_back(view);
        let comparisons = steps.iter().filter_map(|step| step.comparison).collect();
        let likely_hands_of = |&seat: &Seat| {
            let is_own_bet =
                |step: &&Step| step.seat == seat && step.before.turn == seat && step.before.has_looked(seat);
            let own_bets: Vec<&Step> = steps.iter().filter(is_own_bet).collect();
            if seat == view.seat || own_bets.is_empty() {
                Vec::new()
            } else {
                likely_hands(&own_bets, seen, rng)
            }
        };
        let likely_hands = view.masked.rules.seats().iter().map(likely_hands_of).collect();
        Self { masked: view.masked.clone(), seen, comparisons, likely_hands }
    }

    pub(super) fn sample(&self, rng: &mut Rng) -> Zhajinhua {
        let mut guess = self.guess(rng);
        for _ in 1..GUESSES {
            if self.comparisons.iter().all(|comparison| comparison.agrees_with(&guess)) {
                break;
            }
            guess = self.guess(rng);
        }
        guess
    }

    /// The seats with likely hands get theirs first, and the others any cards that are left.
    fn guess(&self, rng: &mut Rng) -> Zhajinhua {
        let mut guess = self.masked.clone();
        let mut taken = self.seen;
        for (hand, likely) in guess.hands.iter_mut().zip(&self.likely_hands) {
            let mut draws = (0..DRAWS.min(likely.len())).map(|_| likely[rng.below(likely.len())]);
            if let Some(free) = draws.find(|&drawn| (drawn & taken).is_empty()) {
                *hand = free;
                taken = taken | free;
            }
        }
        for hand in &mut guess.hands[..self.likely_hands.len()] {
            if hand.is_empty() {
                *hand = random_hand(taken, rng);
                taken = taken | *hand;
            }
        }
        guess
    }
}

impl Comparison {
    fn agrees_with(&self, guess: &Zhajinhua) -> bool {
        let hand = |seat: Seat| guess.hands[seat.index()];
        guess.rules.beats(hand(self.challenger), hand(self.holder)) == self.challenger_won
    }
}

fn random_hand(taken: CardSet, rng: &mut Rng) -> CardSet {
    let mut cards = taken;
    for _ in 0..HAND_SIZE {
        while !cards.insert(SORTED_DECK[rng.below(SORTED_DECK.len())]) {}
    }
    cards - taken
}

/// Of some random hands, those with which `greedy` would have made the most of these bets.
fn likely_hands(bets: &[&Step], taken: CardSet, rng: &mut Rng) -> Vec<CardSet> {
    let rules = bets[0].before.rules;
    let mut best_hands = Vec::new();
    let mut most_matches = 0;
    for _ in 0..HANDS_TRIED {
        let hand = random_hand(taken, rng);
        let appraisal = Appraisal::of(hand, rules);
        let matches = bets.iter().filter(|bet| bet.before.rule_of_thumb(appraisal) == bet.choice).count();
        if matches > most_matches {
            most_matches = matches;
            best_hands.clear();
        }
        if matches == most_matches {
            best_hands.push(hand);
        }
    }
    best_hands
}
