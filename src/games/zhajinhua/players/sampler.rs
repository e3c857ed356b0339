//! Guessing the hidden hands, from the comparisons and the bets that were made with them.

use super::greedy::Appraisal;
use crate::cards::CardSet;
use crate::chance::Rng;
use crate::games::zhajinhua::hands::HAND_SIZE;
use crate::games::zhajinhua::state::{SORTED_DECK, Zhajinhua, bit};
use crate::games::zhajinhua::types::{Deal, Move};
use crate::rulebook::{Rulebook, View};
use crate::seat::Seat;

/// How many random hands are tried against a seat's bets.
const HANDS_TRIED: usize = 1000;
/// How often a seat's likely hands are drawn from, to find one whose cards are free.
const DRAWS: usize = 8;
/// How many guesses are made to find one that agrees with every comparison. The last is kept anyway.
const GUESSES: usize = 20;

/// A comparison, and how it came out.
struct Comparison {
    challenger: Seat,
    holder: Seat,
    challenger_won: bool,
}

/// A move by a seat that had looked, and the position that it was made in.
struct Bet {
    before: Zhajinhua,
    choice: Move,
}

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
        let (comparisons, bets) = look_back(view);
        let likely_hands_of = |&seat: &Seat| {
            let own_bets: Vec<&Bet> = bets.iter().filter(|bet| bet.before.turn == seat).collect();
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
fn likely_hands(bets: &[&Bet], taken: CardSet, rng: &mut Rng) -> Vec<CardSet> {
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

/// The comparisons so far. The winner of each is the one of the two that was in the game afterwards.
fn comparisons(view: &View<Zhajinhua>) -> Vec<Comparison> {
    let mut still_in = view.masked.still_in;
    let mut comparisons = Vec::new();
    for &(seat, choice) in view.history.iter().rev() {
        if let Move::Compare(holder) = choice {
            comparisons.push(Comparison {
                challenger: seat,
                holder,
                challenger_won: still_in & bit(seat) != 0,
            });
            still_in |= bit(holder);
        }
        still_in |= bit(seat);
    }
    comparisons.reverse();
    comparisons
}

/// Plays the history again, to find the position of each bet.
fn look_back(view: &View<Zhajinhua>) -> (Vec<Comparison>, Vec<Bet>) {
    let rules = view.masked.rules;
    let comparisons = comparisons(view);
    let deal = Deal { seats: rules.seats(), first: view.first(), hands: Default::default() };
    let mut game = Zhajinhua::start(&rules, &deal, &mut |_| {});
    let mut still_to_come = comparisons.iter();
    let mut bets = Vec::new();
    for &(seat, choice) in view.history {
        if game.has_looked(seat) {
            bets.push(Bet { before: game.clone(), choice });
        }
        if let Move::Compare(holder) = choice
            && let Some(comparison) = still_to_come.next()
        {
            // Any hand beats an empty one, so the comparison comes out as it did.
            let winner = if comparison.challenger_won { seat } else { holder };
            game.hands = Default::default();
            game.hands[winner.index()] = CardSet::from_iter(SORTED_DECK[..HAND_SIZE].iter().copied());
        }
        game.apply_unchecked(game.propose(choice), |_| {});
    }
    (comparisons, bets)
}
