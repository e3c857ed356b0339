//! What can be asked about the hands of either bridge.

use super::notation::Notation;
use super::patterns::{LENGTHS, PATTERNS, pattern_of};
use crate::bits::ones;
use crate::cards::{Card, CardSet, Suit};
use crate::error::{Error, Result, fail};
use crate::rulebook::{Allowed, Cells, DealColumn, HandTrait, Holds, Occurs, Pack, combinations, extremes};
use crate::seat::Seat;
use crate::words::joined;

/// By suit, from clubs up.
const SUIT_COLUMNS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];

/// A deal that has four hands.
pub(crate) trait HasHands {
    fn hand(&self, seat: usize) -> CardSet;
}

/// 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack.
#[inline]
pub(crate) fn high_card_points(cards: CardSet) -> u32 {
    let from = |rank: u32| (cards.0 & ((0x1FFF >> rank << rank) * 0x0001_0001_0001_0001)).count_ones();
    // An ace is among the cards from the jack, the queen, the king and the ace up, so it counts four times.
    from(9) + from(10) + from(11) + from(12)
}

/// Only 4-3-3-3, 4-4-3-2 and 5-3-3-2 lack at most one card of having three in each suit.
pub(crate) fn is_balanced(hand: CardSet) -> bool {
    let lacking = Suit::ALL.iter().map(|&suit| 3_u32.saturating_sub(hand.in_suit(suit).size()));
    lacking.sum::<u32>() <= 1
}

/// Refuses a part of a hand, which no cell could equal. `text` is how it was typed.
pub(crate) fn whole(hand: CardSet, text: &str) -> Result<CardSet> {
    if hand.size() == 13 { Ok(hand) } else { Err(Error::is_not(text, "a whole hand of 13 cards")) }
}

pub(crate) fn pack() -> Pack {
    Pack::for_seats(CardSet::DECK.0, &Seat::COMPASS, 13)
}

/// The length of the suit at this place, from clubs up.
pub(crate) const fn length_column<Deal: HasHands, const SUIT: usize>() -> DealColumn<Deal> {
    DealColumn::count(SUIT_COLUMNS[SUIT], 13, |deal, seat| {
        deal.hand(seat).in_suit(Suit::at(SUIT)).size() as u8
    })
}

pub(crate) const fn pattern_column<Deal: HasHands>() -> DealColumn<Deal> {
    let cells = Cells::Coded {
        codes: PATTERNS as u8,
        code: |deal: &Deal, seat| pattern_of(deal.hand(seat)) as u8,
        spell: |pattern| joined(LENGTHS[usize::from(pattern)], "-"),
    };
    DealColumn {
        name: "pattern",
        occurs: Occurs::ForEachSeat,
        holds: Holds::Spelled(tidy_pattern),
        cells,
        only_grows: false,
    }
}

/// A pattern says nothing about which suit is which, so lengths in another order are refused.
fn tidy_pattern(text: &str) -> Result<String> {
    let known = LENGTHS.iter().find(|lengths| {
        [joined(*lengths, "-"), joined(*lengths, "")].iter().any(|spelling| spelling == text)
    });
    let expected =
        "a pattern such as 5-3-3-2, the longest suit first; for certain suits there is spades_N and so on";
    known.map(|lengths| joined(lengths, "-")).ok_or_else(|| Error::is_not(text, expected))
}

/// A hand for each of the 560 ways to share 13 cards among the suits.
fn every_shape() -> impl Iterator<Item = CardSet> {
    let lengths =
        (0..14_usize.pow(4)).map(|code| [1, 14, 14 * 14, 14 * 14 * 14].map(|unit| code / unit % 14));
    let hand = |lengths: [usize; 4]| {
        (0..4).flat_map(|suit| CardSet::of_suit(Suit::at(suit)).iter().take(lengths[suit])).collect()
    };
    lengths.filter(|lengths| lengths.iter().sum::<usize>() == 13).map(hand)
}

/// Refuses conditions that leave a seat no shape, or a suit the wrong number of cards.
pub(crate) fn refuse_impossible_shapes(allowed: Allowed) -> Result<()> {
    let mut fewest = [0; 4];
    let mut most = [0; 4];
    for seat in Seat::COMPASS {
        let [patterns, balanced] = ["pattern", "balanced"].map(|name| allowed(&format!("{name}_{seat}")));
        let by_suit = SUIT_COLUMNS.map(|name| allowed(&format!("{name}_{seat}")));
        let mut possible = [0_u64; 4];
        for hand in every_shape() {
            let lengths = [0, 1, 2, 3].map(|suit| 1 << hand.in_suit(Suit::at(suit)).size());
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

pub(crate) fn refuse_wrong_total(what: &str, (fewest, most): (u32, u32), total: u32) -> Result<()> {
    if fewest > total {
        fail!("the hands would hold at least {fewest} {what}, and the deck has {total}");
    }
    if most < total {
        fail!("the hands would hold at most {most} {what}, and the deck has {total}");
    }
    Ok(())
}

impl Notation {
    /// Reads cards with spaces or commas between them.
    pub(crate) fn read_list(&self, text: &str) -> Result<CardSet> {
        let mut cards = CardSet::EMPTY;
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            let card = self.parse(word)?;
            if !cards.insert(card) {
                fail!("{} is given twice", self.spell(card));
            }
        }
        Ok(cards)
    }

    pub(crate) fn card_name(&self, bit: u32) -> String {
        self.spell(Card::from_bit(bit))
    }
}

/// The chance of each number of points in 13 cards.
fn chances_of_points() -> Vec<f64> {
    let mut chances = vec![0.0; 38];
    // Each of the 16 honours is held or not.
    for honours in 0..1_u64 << 16 {
        let Some(spots) = 13_usize.checked_sub(honours.count_ones() as usize) else { continue };
        let points: u32 = ones(honours).map(|honour| 1 + honour / 4).sum();
        chances[points as usize] += combinations(36, spots) / combinations(52, 13);
    }
    chances
}

static POINTS: HandTrait = HandTrait {
    test: "points",
    words: "high-card points",
    chances: chances_of_points,
    chances_with_kitty: None,
};

/// In simplified bridge too, the four highest ranks count 4, 3, 2 and 1.
pub(crate) fn hand_traits(hand: CardSet) -> Vec<(&'static HandTrait, u32)> {
    vec![(&POINTS, high_card_points(hand))]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_have_the_chances_of_the_textbooks() {
        let chances = chances_of_points();
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        assert!((chances[10] - 0.094_051).abs() < 1e-6 && (chances[0] - 0.003_639).abs() < 1e-6);
        assert_eq!(every_shape().count(), 560);
    }
}
