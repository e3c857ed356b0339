//! The columns of a deal of Zha Jin Hua, and its typed hands. A seat that is not at the table has empty cells.

use super::hands::{HAND_SIZE, HANDS, Kind, from_high_to_low};
use super::state::Zhajinhua;
use super::switches::Rules;
use super::types::Deal;
use crate::cards::{Card, CardSet, Rank};
use crate::error::{Error, Result, fail};
use crate::rulebook::{Cells, DealColumn, Dealing, FixedHands, HandTrait, Holds, Occurs, Pack, TypedHand};
use crate::seat::{MOST_SEATS, Seat};
use crate::words::joined;

/// The code of `kind` for a seat without a hand.
const NO_KIND: u8 = Kind::ALL.len() as u8;

fn spell(hand: CardSet) -> String {
    if hand.is_empty() { String::new() } else { joined(from_high_to_low(hand), " ") }
}

fn tidy(text: &str) -> Result<String> {
    let hand: CardSet = text.parse()?;
    if hand.len() == HAND_SIZE { Ok(spell(hand)) } else { Err(Error::is_not(text, "a hand of three cards")) }
}

/// Reads ranks that stand side by side, such as `AAK` or `1098`.
fn read_ranks(word: &str) -> Result<Vec<Rank>> {
    let ranks: Result<_> = word.replace("10", "T").chars().map(|letter| letter.to_string().parse()).collect();
    ranks.map_err(|_| Error::is_not(word, "a card such as SA, or ranks such as AAK"))
}

fn at_least(kind: Kind) -> Vec<f64> {
    let hands: usize = Kind::ALL.iter().filter(|&&other| other >= kind).map(|other| other.count()).sum();
    let chance = hands as f64 / HANDS as f64;
    vec![1.0 - chance, chance]
}

static TRAITS: [HandTrait; 2] = [
    HandTrait {
        test: "made_hands",
        words: "held a pair or better",
        chances: || at_least(Kind::Pair),
        chances_with_kitty: None,
    },
    HandTrait {
        test: "strong_hands",
        words: "held a flush or better",
        chances: || at_least(Kind::Flush),
        chances_with_kitty: None,
    },
];

impl Dealing for Zhajinhua {
    const DEAL_COLUMNS: &'static [DealColumn<Deal>] = &[
        DealColumn::cards("hand", tidy, |deal, seat| spell(deal.hands[seat])),
        DealColumn {
            name: "kind",
            occurs: Occurs::ForEachSeat,
            holds: Holds::Ordered(Kind::place_of),
            only_grows: false,
            cells: Cells::Coded {
                codes: NO_KIND + 1,
                code: |deal, seat| {
                    if seat < deal.seats.len() { Kind::of(deal.hands[seat]) as u8 } else { NO_KIND }
                },
                spell: |kind| Kind::NAMES.get(usize::from(kind)).copied().unwrap_or_default().to_owned(),
            },
        },
        DealColumn {
            name: "first",
            occurs: Occurs::PerGame,
            holds: Holds::Text,
            only_grows: false,
            cells: Cells::Coded {
                codes: MOST_SEATS as u8,
                code: |deal, _| deal.first.index() as u8,
                spell: |seat| Seat::numbered(seat.into()).to_string(),
            },
        },
    ];

    fn pack(rules: &Rules) -> Option<Pack> {
        Some(Pack::for_seats(CardSet::DECK.0, rules.seats(), HAND_SIZE as u32))
    }

    fn read_hand(text: &str) -> Result<TypedHand> {
        let mut hand = TypedHand::default();
        for word in text.split(|letter: char| letter == ',' || letter.is_whitespace()) {
            match word.parse::<Card>() {
                Ok(card) if !CardSet::DECK.contains(card) => fail!("Zha Jin Hua has no jokers"),
                Ok(card) => hand.cards.push(CardSet::of(card).0),
                Err(_) => {
                    hand.cards.extend(read_ranks(word)?.into_iter().map(|rank| CardSet::of_rank(rank).0))
                }
            }
        }
        Ok(hand)
    }

    fn card_name(bit: u32) -> String {
        Card::from_bit(bit).to_string()
    }

    #[inline]
    fn deal_of_hands(rules: &Rules, index: u64, hands: &FixedHands) -> Option<Deal> {
        Some(Deal::at(index, rules.seats(), hands.map(CardSet)))
    }

    fn hand_traits(deal: &Deal, seat: Seat) -> Vec<(&'static HandTrait, u32)> {
        let kind = Kind::of(deal.hands[seat.index()]);
        TRAITS.iter().zip([Kind::Pair, Kind::Flush].map(|least| u32::from(kind >= least))).collect()
    }
}
