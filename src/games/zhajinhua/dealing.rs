//! The columns of a deal of Zha Jin Hua, and its typed hands. A seat that is not at the table has empty cells.

use super::hands::{HAND_SIZE, HANDS, Kind, from_high_to_low};
use super::state::Zhajinhua;
use super::switches::Rules;
use super::types::Deal;
use crate::bits::ones;
use crate::cards::{Card, CardSet, Rank};
use crate::error::{Error, Result, fail};
use crate::rulebook::{Cells, DealColumn, Dealing, FixedHands, HandTrait, Holds, Occurs, Pack, TypedHand};
use crate::seat::{MOST_SEATS, Seat};
use crate::words::joined;

/// The code of `kind` for a seat without a hand.
const NO_KIND: u16 = Kind::ALL.len() as u16;

const KINDS: Cells<Deal> = Cells::Coded {
    codes: NO_KIND + 1,
    code: |deal, seat| if seat < deal.seats.len() { Kind::of(deal.hands[seat]) as u16 } else { NO_KIND },
    spell: |kind| Kind::NAMES.get(usize::from(kind)).copied().unwrap_or_default().to_owned(),
};

const FIRST_SEATS: Cells<Deal> = Cells::Coded {
    codes: MOST_SEATS as u16,
    code: |deal, _| deal.first.index() as u16,
    spell: |seat| Seat::numbered(seat.into()).to_string(),
};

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

/// Gives 16 bits to each typed card: its lowest choice, and above that 1 if its suit is open.
fn read_held(text: &str) -> Result<u64> {
    let TypedHand { mut cards, .. } = Zhajinhua::read_hand(text)?;
    if !(1..=HAND_SIZE).contains(&cards.len()) {
        return Err(Error::is_not(text, "one to three cards"));
    }
    // The cards that have a suit end up lowest, and so are taken from the hand first.
    cards.sort_by_key(|choices| choices.is_power_of_two());
    let packed =
        |choices: &u64| u64::from(1 + choices.trailing_zeros()) | u64::from(!choices.is_power_of_two()) << 8;
    Ok(cards.iter().fold(0, |held, choices| held << 16 | packed(choices)))
}

fn has_cards(deal: &Deal, seat: usize, mut held: u64) -> bool {
    let mut hand = deal.hands[seat].0;
    while held != 0 {
        let suits = if held >> 8 & 1 == 1 { CardSet::of_rank(Rank::Two).0 } else { 1 };
        let Some(card) = ones(hand & suits << (held as u8 - 1)).next() else { return false };
        hand ^= 1 << card;
        held >>= 16;
    }
    true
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
        DealColumn::new("kind", Holds::Ordered(Kind::place_of), KINDS),
    ];

    const CONDITION_COLUMNS: &'static [&'static [DealColumn<Deal>]] = &[&[
        DealColumn::new("first", Holds::Text, FIRST_SEATS).occurring(Occurs::PerGame),
        DealColumn::holding(read_held, has_cards),
    ]];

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
