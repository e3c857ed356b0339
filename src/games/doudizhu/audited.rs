//! A deal of Dou Dizhu for the audit, and the exact chances of what a hand holds.

use super::cards::{Cards, RANK_NAMES, RankSet, TWO, card_at};
use super::notation::Named;
use super::state::{HAND, KITTY};
use super::types::Deal;
use crate::rulebook::{Dealt, Deck, Fair, Feature, Layout, MergedKitty, combinations};

/// The twos and the jokers.
pub(super) const HIGH_CARDS: usize = 6;

/// The chances that some hand of 17 holds a bomb, and the rocket.
const SOME_BOMB: f64 = 0.255_140_21;
const SOME_ROCKET: f64 = 408.0 / 1431.0;

/// The strength of a hand is its number of twos and jokers. Among 20 cards, that is hypergeometric.
const MERGED_KITTY: MergedKitty = MergedKitty {
    mean_strength: 20.0 * 6.0 / 54.0,
    variance_of_strength: 20.0 * (6.0 / 54.0) * (48.0 / 54.0) * (34.0 / 53.0),
    // At the least the kitty never helps. At the most it goes to a hand that it helps, whenever there is one.
    feature_bounds: [(SOME_BOMB, 0.459_629_91), (SOME_ROCKET, 564.0 / 1431.0)],
};

pub(super) fn high_cards(hand: Cards) -> u32 {
    hand.ranks().outside(RankSet::run(0, TWO)).len() as u32
}

const fn features(bombs: f64, rockets: f64) -> [Feature; 2] {
    [
        Feature {
            test: "bombs",
            happening: "Some hand held a bomb",
            question: "Are bombs dealt as often as they should be?",
            fair: Fair::Chance(bombs),
        },
        Feature {
            test: "rockets",
            happening: "Some hand held the rocket",
            question: "Are rockets dealt as often as they should be?",
            fair: Fair::Chance(rockets),
        },
    ]
}

const fn rank_of(card: usize) -> usize {
    if card < 52 { card / 4 } else { card - 39 }
}

const SUITED: Layout = Layout {
    game: "doudizhu",
    variant: "with suits, with a kitty",
    least_deals: 90,
    cards: 54,
    deck: Deck { card_at: |suit, rank| 4 * rank + suit, ..Deck::usual(3, HAND) },
    row_of: |card| card,
    row_name: |card| {
        let (rank, suit) = card_at(if card == 53 { 56 } else { card as u32 });
        (
            format!("{}{}", suit.map_or("", |suit| suit.name()), RANK_NAMES[usize::from(rank)]),
            format!("The {}", Named { rank, suit }.tell()),
        )
    },
    places: &["P1", "P2", "P3", "the kitty"],
    from_dealer: &[],
    carries_over: true,
    coincidence: 0.0,
    features: &features(SOME_BOMB, SOME_ROCKET),
    merged_kitty: None,
};

const SUITLESS: Layout = Layout {
    variant: "without suits, with a kitty",
    row_of: rank_of,
    row_name: |rank| {
        let name = Named { rank: rank as u8, suit: None }.tell();
        (
            RANK_NAMES[rank].to_owned(),
            if rank > TWO.into() { format!("The {name}") } else { format!("A card of rank {name}") },
        )
    },
    carries_over: false,
    coincidence: 2.31e-14,
    ..SUITED
};

const SUITED_MERGED: Layout = Layout {
    variant: "with suits, with a 20-card hand",
    places: &["P1", "P2", "P3"],
    carries_over: false,
    features: &features(0.328_403_15, 462.0 / 1431.0),
    merged_kitty: Some(MERGED_KITTY),
    ..SUITED
};

static LAYOUTS: [Layout; 4] = [
    SUITED,
    SUITLESS,
    SUITED_MERGED,
    Layout {
        variant: "without suits, with a 20-card hand",
        row_of: rank_of,
        row_name: SUITLESS.row_name,
        coincidence: 1.76e-12,
        ..SUITED_MERGED
    },
];

pub(super) fn dealt(deal: &Deal) -> Dealt {
    let layout = match (deal.suited, deal.kitty != Cards::NONE) {
        (true, true) => &LAYOUTS[0],
        (false, true) => &LAYOUTS[1],
        (true, false) => &LAYOUTS[2],
        (false, false) => &LAYOUTS[3],
    };
    let mut places = [deal.hands[0].0, deal.hands[1].0, deal.hands[2].0, deal.kitty.0];
    // The red joker's bit is 56, and it is card 53.
    let mut dealt = Dealt::of_hands(layout, &mut places, |bit| bit.min(53));
    let hands = deal.hands.map(Cards::ranks);
    let has_bomb = hands.iter().any(|hand| !hand.at_least(4).is_empty());
    let has_rocket = hands.iter().any(|hand| hand.has_rocket());
    dealt.features = [has_bomb.into(), has_rocket.into()];
    if deal.kitty == Cards::NONE {
        dealt.kitty_holder = Some((deal.first.index(), high_cards(deal.hands[deal.first.slot()])));
    }
    if !deal.suited {
        dealt.identity = [hands[0].0, hands[1].0, hands[2].0, 0];
        dealt.identity.sort_unstable();
    }
    dealt
}

/// The chance that 17 cards hold a `bomb`, the `rocket` or a `straight`.
pub(super) fn chance_of(holding: &str) -> Option<f64> {
    chance_in(HAND, holding)
}

/// The same for a hand of up to 20 cards.
pub(super) fn chance_in(hand_size: usize, holding: &str) -> Option<f64> {
    // How long a run of ranks with how many cards each it takes, and among which ranks.
    let (ranks, least, run) = match holding {
        "bomb" => (0..13, 4, 1),
        "rocket" => (13..15, 1, 2),
        "straight" => (0..12, 1, 5),
        _ => return None,
    };
    // The hands so far that lack it, by their size and by the run that they end in.
    let mut ways = [[0.0; 5]; HAND + KITTY + 1];
    ways[0][0] = 1.0;
    for rank in 0..15 {
        let before = std::mem::take(&mut ways);
        let in_deck = if rank > TWO { 1 } else { 4 };
        for (size, by_run) in before.iter().enumerate() {
            for (so_far, hands) in by_run[..run].iter().enumerate() {
                for taken in 0..=in_deck {
                    let now = if ranks.contains(&rank) && taken >= least { so_far + 1 } else { 0 };
                    if now < run && size + taken <= hand_size {
                        ways[size + taken][now] += hands * combinations(in_deck, taken);
                    }
                }
            }
        }
    }
    Some(1.0 - ways[hand_size].iter().sum::<f64>() / combinations(54, hand_size))
}
