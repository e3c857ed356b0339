//! The columns about a hand's lengths, `pattern` and `shape`, and the contradictions among conditions on them.

use super::holdings::{HasHands, SUIT_COLUMNS, is_balanced, refuse_wrong_total};
use super::patterns::{LENGTHS, PATTERNS, pattern_of};
use crate::cards::{CardSet, Suit};
use crate::error::{Error, Result, fail};
use crate::rulebook::{Allowed, Cells, DealColumn, Holds, extremes};
use crate::seat::Seat;
use crate::words::joined;

/// The code of a shape has the lengths of spades, hearts and diamonds as its digits, in this base.
const BASE: u16 = 14;

pub(crate) const fn pattern_column<Deal: HasHands>() -> DealColumn<Deal> {
    let cells = Cells::Coded {
        codes: PATTERNS as u16,
        code: |deal: &Deal, seat| pattern_of(deal.hand(seat)) as u16,
        spell: |pattern| joined(LENGTHS[usize::from(pattern)], "-"),
    };
    DealColumn::new("pattern", Holds::Lengths(tidy_pattern), cells)
}

pub(crate) const fn shape_column<Deal: HasHands>() -> DealColumn<Deal> {
    let cells = Cells::Coded {
        codes: BASE.pow(3),
        code: |deal: &Deal, seat| {
            let [_, diamonds, hearts, spades] = deal.hand(seat).suit_lengths();
            (spades * BASE + hearts) * BASE + diamonds
        },
        spell: |code| shape_of(code).map(|lengths| joined(lengths, "-")).unwrap_or_default(),
    };
    DealColumn::new("shape", Holds::Lengths(tidy_shape), cells)
}

/// From spades down. Most codes stand for over 13 cards, and so for none.
fn shape_of(code: u16) -> Option<[u8; 4]> {
    let [spades, hearts, diamonds] = [BASE * BASE, BASE, 1].map(|unit| (code / unit % BASE) as u8);
    Some([spades, hearts, diamonds, 13_u8.checked_sub(spades + hearts + diamonds)?])
}

fn every_shape() -> impl Iterator<Item = [u8; 4]> {
    (0..BASE.pow(3)).filter_map(shape_of)
}

/// Spells lengths such as `5-4-x-x` or `54xx` with dashes, if they fit one of `possible`.
fn tidy_lengths(text: &str, mut possible: impl Iterator<Item = [u8; 4]>) -> Option<String> {
    let text = text.to_lowercase();
    let fits = |typed: &[String], lengths: [u8; 4]| {
        let is_right = |(typed, length): (&String, u8)| typed == "x" || typed.parse() == Ok(length);
        typed.len() == 4 && typed.iter().zip(lengths).all(is_right)
    };
    let mut typed = Vec::from_iter(text.split(['-', '=']).map(|length| length.trim().to_owned()));
    if typed.len() == 1 {
        // Of five signs, the first two are one length.
        let (first, others) = text.split_at_checked(text.len().checked_sub(3)?)?;
        typed = [first.to_owned()].into_iter().chain(others.chars().map(String::from)).collect();
    }
    let example = possible.find(|&lengths| fits(&typed, lengths))?;
    let spelled =
        |(typed, length): (&String, u8)| if typed == "x" { typed.clone() } else { length.to_string() };
    Some(joined(typed.iter().zip(example).map(spelled), "-"))
}

/// A pattern says nothing about which suit is which, so lengths in another order are refused.
fn tidy_pattern(text: &str) -> Result<String> {
    let expected =
        "a pattern such as 5-3-3-2 or 5-5-x-x, the longest suit first; for certain suits there is shape_N";
    tidy_lengths(text, LENGTHS.into_iter()).ok_or_else(|| Error::is_not(text, expected))
}

fn tidy_shape(text: &str) -> Result<String> {
    let expected = "a shape of 13 cards from spades to clubs, such as 3-4-5-1 or 5-4-x-x";
    tidy_lengths(text, every_shape()).ok_or_else(|| Error::is_not(text, expected))
}

/// Refuses conditions that leave a seat no shape, or a suit the wrong number of cards.
pub(crate) fn refuse_impossible_shapes(allowed: Allowed) -> Result<()> {
    let mut fewest = [0; 4];
    let mut most = [0; 4];
    for seat in Seat::COMPASS {
        let [patterns, balanced] = ["pattern", "balanced"].map(|name| allowed(&format!("{name}_{seat}")));
        let by_suit = SUIT_COLUMNS.map(|name| allowed(&format!("{name}_{seat}")));
        let mut possible = [0_u64; 4];
        for shape in every_shape() {
            let cards_of = |(suit, length): (Suit, u8)| CardSet::of_suit(suit).iter().take(length.into());
            let hand: CardSet = Suit::all().zip(shape).flat_map(cards_of).collect();
            let lengths = shape.map(|length| 1 << length);
            let fits_suits = lengths.iter().zip(by_suit).all(|(length, allowed)| length & allowed != 0);
            if fits_suits
                && patterns >> pattern_of(hand) & 1 == 1
                && balanced >> u8::from(is_balanced(hand)) & 1 == 1
            {
                possible = std::array::from_fn(|suit| possible[suit] | lengths[suit]);
            }
        }
        if possible == [0; 4] {
            fail!("no hand of 13 cards has the shape that is asked of {}", seat.word());
        }
        for (suit, (shortest, longest)) in possible.map(extremes).into_iter().enumerate() {
            fewest[suit] += shortest;
            most[suit] += longest;
        }
    }
    (0..4).try_for_each(|suit| refuse_wrong_total(SUIT_COLUMNS[suit], (fewest[suit], most[suit]), 13))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirteen_cards_have_560_shapes() {
        assert_eq!(every_shape().count(), 560);
    }

    #[test]
    fn lengths_are_read_with_or_without_dashes() {
        for (typed, tidy) in
            [("54XX", "5-4-x-x"), ("5=4=2=2", "5-4-2-2"), ("10111", "10-1-1-1"), ("x-x-x-0", "x-x-x-0")]
        {
            assert_eq!([tidy_pattern(typed), tidy_shape(typed)], [Ok(tidy.to_owned()), Ok(tidy.to_owned())]);
        }
        assert!(tidy_pattern("4-5-x-x").is_err() && tidy_shape("4-5-x-x").is_ok());
        for typed in ["5-5-5-x", "5-4-2", "5-4-2-1", "", "♠♠"] {
            assert!(tidy_shape(typed).is_err(), "{typed}");
        }
    }
}
