//! A hand as bridge players write it, and what it is worth, for the `hand` command.

use super::types::NOTATION;
use crate::cards::{Card, CardSet, Suit};
use crate::error::{Error, Result, fail};
use crate::games::tricks::holdings::high_card_points;
use crate::rulebook::{HandAnswer, HandQuestion};
use crate::words::joined;

const HAND_SIZE: usize = 13;
const SUITS_FROM_SPADES: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

/// Adds the cards that a run of ranks names, such as `AK1072`.
pub(crate) fn read_ranks(suit: Suit, ranks: &str, hand: &mut Vec<Card>) -> Result<()> {
    let mut letters = ranks.chars().peekable();
    while let Some(letter) = letters.next() {
        let letter = match letter {
            '-' | '–' | '—' => continue,
            'x' | 'X' => {
                fail!("`{ranks}` has an x; give each small card its rank, since one may beat another")
            }
            '1' if letters.next_if_eq(&'0').is_some() => 'T',
            _ => letter.to_ascii_uppercase(),
        };
        let Some(rank) = NOTATION.parse_rank(letter.encode_utf8(&mut [0; 4])) else {
            return Err(Error::is_not(ranks, format!("a holding in {}", suit.word())));
        };
        hand.push(Card::at(suit, rank));
    }
    Ok(())
}

/// Reads four suits with dots between them, or else single cards.
pub(super) fn read_hand(text: &str) -> Result<CardSet> {
    if !text.contains('.') {
        return text.parse().and_then(without_jokers);
    }
    let holdings: Vec<&str> = text.split('.').collect();
    if holdings.len() != SUITS_FROM_SPADES.len() {
        return Err(Error::is_not(
            text,
            "a bridge hand: spades, hearts, diamonds and clubs, as in K73.Q84.AJ52.T96",
        ));
    }
    let mut cards = Vec::new();
    for (suit, ranks) in SUITS_FROM_SPADES.into_iter().zip(holdings) {
        read_ranks(suit, ranks.trim(), &mut cards)?;
    }
    let mut hand = CardSet::EMPTY;
    for card in cards {
        if !hand.insert(card) {
            fail!("{card} is given twice");
        }
    }
    Ok(hand)
}

fn without_jokers(hand: CardSet) -> Result<CardSet> {
    if !(hand - CardSet::DECK).is_empty() {
        fail!("bridge has no jokers");
    }
    Ok(hand)
}

/// As in `K73.Q84.AJ52.T96`.
pub(crate) fn spell_hand(hand: CardSet) -> String {
    joined(
        SUITS_FROM_SPADES.map(|suit| joined(hand.in_suit(suit).iter().rev().map(Card::rank_name), "")),
        ".",
    )
}

pub(super) fn inspect(question: &HandQuestion) -> Result<HandAnswer> {
    question.refuse_moves("a bridge hand")?;
    let hand = read_hand(question.cards)?;
    if hand.len() != HAND_SIZE {
        fail!("a bridge hand has {HAND_SIZE} cards, and this has {}", hand.len());
    }
    let suits = SUITS_FROM_SPADES.map(|suit| hand.in_suit(suit));
    let cards =
        if question.codes { joined(hand.iter().rev().map(Card::code), " ") } else { spell_hand(hand) };
    let mut lengths = suits.map(CardSet::len);
    lengths.sort_unstable();
    let findings =
        vec![("Points", high_card_points(hand).to_string()), ("Pattern", joined(lengths.iter().rev(), "-"))];
    Ok(HandAnswer::Description { cards, size: HAND_SIZE, findings, depends_on_rules: false })
}
