//! The columns of a deal of contract bridge.

use super::holding::{read_hand, spell_hand};
use super::metrics::VULNERABLE;
use super::types::Deal;
use crate::cards::{CardSet, Suit};
use crate::error::{Error, Result};
use crate::games::tricks::holdings::{
    self, HasHands, high_card_points, is_balanced, length_column, side_columns,
};
use crate::games::tricks::shapes::{pattern_column, shape_column};
use crate::games::tricks::{Tricks, tricks_of_side};
use crate::rulebook::{Cells, DealColumn, Holds, Occurs};
use crate::seat::Seat;

type Column = DealColumn<Deal>;

pub(super) const ALL_POINTS: u16 = 40;
/// Thirteen down, redoubled and vulnerable.
const LARGEST_SCORE: i64 = 7600;

impl HasHands for Deal {
    fn hand(&self, seat: usize) -> CardSet {
        self.hands[seat]
    }
}

fn points_of_side(deal: &Deal, seat: usize) -> u16 {
    high_card_points(deal.hands[seat] | deal.hands[seat + 2]) as u16
}

/// How many of the highest `ranks` ranks there are among some cards.
#[inline]
fn top_cards(cards: CardSet, ranks: u32) -> u16 {
    (cards.0 & ((0x1FFF >> (13 - ranks) << (13 - ranks)) * 0x0001_0001_0001_0001)).count_ones() as u16
}

/// Of a suit's first three cards, each is a loser unless the hand has the ace, the king or the queen for it.
fn losers(hand: CardSet, suit: Suit) -> u16 {
    let counted = hand.in_suit(suit).size().min(3);
    counted as u16 - top_cards(hand.in_suit(suit), counted)
}

fn controls(cards: CardSet) -> u16 {
    top_cards(cards, 1) + top_cards(cards, 2)
}

fn read_held(text: &str) -> Result<u64> {
    let cards = read_hand(text)?;
    if cards.is_empty() { Err(Error::is_not(text, "a card")) } else { Ok(cards.0) }
}

fn tricks(deal: &Deal, declarer: usize, trumps: CardSet) -> u16 {
    let declarer = Seat::compass(declarer);
    tricks_of_side(&Tricks::new(deal.hands, declarer.after(1), trumps), declarer).into()
}

const fn solved(column: Column) -> Column {
    Column { is_slow: true, ..column.rising_and_falling() }
}

pub(super) const ADDED: &[Column] = &[
    Column::cards(
        "hand",
        |text| holdings::whole(read_hand(text)?, text).map(spell_hand),
        |deal, seat| spell_hand(deal.hands[seat]),
    ),
    pattern_column(),
    length_column::<_, 3>(),
    length_column::<_, 2>(),
    length_column::<_, 1>(),
    length_column::<_, 0>(),
    Column::count("hcp", 37, |deal, seat| high_card_points(deal.hands[seat]) as u16),
    Column::flag("balanced", |deal, seat| is_balanced(deal.hands[seat]).into()).rising_and_falling(),
    Column::count("hcp_NS", ALL_POINTS, |deal, _| points_of_side(deal, 0)).occurring(Occurs::Once),
    Column::count("hcp_EW", ALL_POINTS, |deal, _| points_of_side(deal, 1)).occurring(Occurs::Once),
];

const DEALERS: Cells<Deal> = Cells::Coded {
    codes: 4,
    code: |deal, _| deal.dealer.slot() as u16,
    spell: |seat| Seat::compass(seat.into()).to_string(),
};

const VULNERABILITIES: Cells<Deal> = Cells::Coded {
    codes: 4,
    code: |deal, _| deal.vulnerable as u16,
    spell: |code| VULNERABLE[usize::from(code)].to_owned(),
};

/// Every score is a multiple of 10.
const PARS: Cells<Deal> = Cells::Coded {
    codes: (2 * LARGEST_SCORE / 10 + 1) as u16,
    code: |deal, _| ((deal.table(1).par + LARGEST_SCORE) / 10) as u16,
    spell: |code| (10 * i64::from(code) - LARGEST_SCORE).to_string(),
};

const OF_WHOLE_HANDS: &[Column] = &[
    Column::new("dealer", Holds::Text, DEALERS).occurring(Occurs::PerGame),
    Column::new("vulnerable", Holds::Text, VULNERABILITIES).occurring(Occurs::PerGame),
    shape_column(),
    Column::holding(read_held, |deal, seat, cards| deal.hands[seat].0 & cards == cards),
    Column::count("controls", 12, |deal, seat| controls(deal.hands[seat])),
    Column::count("losers", 12, |deal, seat| {
        Suit::ALL.iter().map(|&suit| losers(deal.hands[seat], suit)).sum()
    })
    .rising_and_falling(),
    solved(Column::count("tricks_{}_NT", 13, |deal, seat| tricks(deal, seat, CardSet::EMPTY))),
    Column { is_of_board: true, ..solved(Column::new("par", Holds::Number, PARS).occurring(Occurs::Once)) },
];

macro_rules! of_suit {
    ($suit:ident, $name:literal, $letter:literal) => {{
        fn cards(deal: &Deal, seat: usize) -> CardSet {
            deal.hands[seat].in_suit(Suit::$suit)
        }
        &[
            Column::count(concat!("hcp_", $name), 10, |deal, seat| {
                high_card_points(cards(deal, seat)) as u16
            }),
            Column::count(concat!("controls_", $name), 3, |deal, seat| controls(cards(deal, seat))),
            Column::count(concat!("top2_", $name), 2, |deal, seat| top_cards(cards(deal, seat), 2)),
            Column::count(concat!("top3_", $name), 3, |deal, seat| top_cards(cards(deal, seat), 3)),
            Column::count(concat!("top4_", $name), 4, |deal, seat| top_cards(cards(deal, seat), 4)),
            Column::count(concat!("top5_", $name), 5, |deal, seat| top_cards(cards(deal, seat), 5)),
            Column::count(concat!("losers_", $name), 3, |deal, seat| losers(deal.hands[seat], Suit::$suit))
                .rising_and_falling(),
            solved(Column::count(concat!("tricks_{}_", $letter), 13, |deal, seat| {
                tricks(deal, seat, CardSet::of_suit(Suit::$suit))
            })),
        ]
    }};
}

pub(super) const FOR_CONDITIONS: &[&[Column]] = &[
    OF_WHOLE_HANDS,
    &side_columns(),
    of_suit!(Spades, "spades", "S"),
    of_suit!(Hearts, "hearts", "H"),
    of_suit!(Diamonds, "diamonds", "D"),
    of_suit!(Clubs, "clubs", "C"),
];
