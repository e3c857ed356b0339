//! A deal of Zha Jin Hua, for the audit. Each number of seats has its own layout.

use super::hands::{HAND_SIZE, HANDS, Kind};
use super::state::{SORTED_DECK, Zhajinhua};
use super::types::Deal;
use crate::cards::CardSet;
use crate::rulebook::{Dealt, Deck, Fair, Feature, Game, Layout};

/// How many hands are left for each seat in turn: 52 choose 3, 49 choose 3, and so on.
const HANDS_LEFT: [f64; 6] = [HANDS as f64, 18_424.0, 15_180.0, 12_341.0, 9_880.0, 7_770.0];

/// How many hands are a pair or better.
pub(super) const MADE_HANDS: u32 = 5_660;
/// The ways to give such a hand to each of two seats.
pub(super) const TWO_MADE_HANDS: u32 = 26_850_752;

const fn made_hands(seats: usize) -> Feature {
    let seats = seats as f64;
    let one = MADE_HANDS as f64 / HANDS_LEFT[0];
    let two = TWO_MADE_HANDS as f64 / (HANDS_LEFT[0] * HANDS_LEFT[1]);
    let covariance = two - one * one;
    let variance = seats * one * (1.0 - one) + seats * (seats - 1.0) * covariance;
    Feature {
        test: "made_hands",
        happening: "A hand was a pair or better",
        question: "Are good hands dealt as often as they should be?",
        fair: Fair::Count { mean: seats * one, variance },
    }
}

/// The chance that two deals have the same hands, in any seats.
const fn coincidence(seats: usize) -> f64 {
    if seats == 0 { 1.0 } else { coincidence(seats - 1) * seats as f64 / HANDS_LEFT[seats - 1] }
}

fn card_name(row: usize) -> (String, String) {
    let card = SORTED_DECK[row];
    (card.to_string(), format!("The card {card}"))
}

/// `places` are the seats and then the stock.
const fn layout(
    variant: &'static str,
    places: &'static [&'static str],
    features: &'static [Feature],
) -> Layout {
    const FROM_FIRST: [&str; 6] = [
        "the first to act",
        "the second to act",
        "the third to act",
        "the fourth to act",
        "the fifth to act",
        "the sixth to act",
    ];
    let seats = places.len() - 1;
    Layout {
        game: Zhajinhua::NAME,
        variant,
        least_deals: 90,
        cards: SORTED_DECK.len(),
        deck: Deck::usual(seats, HAND_SIZE),
        row_of: |card| card,
        row_name: card_name,
        places,
        from_dealer: FROM_FIRST.split_at(seats).0,
        carries_over: true,
        coincidence: coincidence(seats),
        features,
        merged_kitty: None,
    }
}

static LAYOUTS: [Layout; 5] = [
    layout("2 seats", &["P1", "P2", "the stock"], &[made_hands(2)]),
    layout("3 seats", &["P1", "P2", "P3", "the stock"], &[made_hands(3)]),
    layout("4 seats", &["P1", "P2", "P3", "P4", "the stock"], &[made_hands(4)]),
    layout("5 seats", &["P1", "P2", "P3", "P4", "P5", "the stock"], &[made_hands(5)]),
    layout("6 seats", &["P1", "P2", "P3", "P4", "P5", "P6", "the stock"], &[made_hands(6)]),
];

pub(super) fn dealt(deal: &Deal) -> Dealt {
    let hands = &deal.hands[..deal.seats.len()];
    let stock = hands.iter().fold(CardSet::DECK, |rest, &hand| rest - hand);
    let mut places: Vec<u64> = hands.iter().chain([&stock]).map(|cards| cards.0).collect();
    let dealt = Dealt::of_hands(&LAYOUTS[hands.len() - 2], &mut places, |bit| bit / 16 * 13 + bit % 16);
    let made = hands.iter().filter(|&&hand| Kind::of(hand) > Kind::HighCard).count();
    Dealt { dealer: Some(deal.first.index()), features: [made as u32, 0], ..dealt }
}
