//! What can be asked about the hands of either bridge.

use super::notation::Notation;
use crate::bits::ones;
use crate::cards::{Card, CardSet};
use crate::error::{Error, Result, fail};
use crate::rulebook::{DealColumn, HandTrait, Occurs, Pack, combinations};
use crate::seat::Seat;

/// By suit, from clubs up.
pub(super) const SUIT_COLUMNS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];

/// A deal that has four hands.
pub(crate) trait HasHands {
    fn hand(&self, seat: usize) -> CardSet;
}

/// 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack.
#[inline]
pub(crate) fn high_card_points(cards: CardSet) -> u32 {
    const EACH_SUIT: u64 = 0x0001_0001_0001_0001;
    let held = |rank: u32| cards.0 >> rank & EACH_SUIT;
    let by_suit = held(9) + 2 * held(10) + 3 * held(11) + 4 * held(12);
    // The product adds the four suits up in its highest 16 bits.
    (by_suit.wrapping_mul(EACH_SUIT) >> 48) as u32
}

/// Only 4-3-3-3, 4-4-3-2 and 5-3-3-2 lack at most one card of having three in each suit.
pub(crate) fn is_balanced(hand: CardSet) -> bool {
    hand.suit_lengths().iter().map(|&length| 3_u16.saturating_sub(length)).sum::<u16>() <= 1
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
    DealColumn::count(SUIT_COLUMNS[SUIT], 13, |deal, seat| deal.hand(seat).suit_lengths()[SUIT])
}

fn length_of_side<Deal: HasHands, const SUIT: usize, const SIDE: usize>(deal: &Deal, _: usize) -> u16 {
    (deal.hand(SIDE) | deal.hand(SIDE + 2)).suit_lengths()[SUIT]
}

/// `spades_NS` and the like.
pub(crate) const fn side_columns<Deal: HasHands>() -> [DealColumn<Deal>; 8] {
    const fn column<Deal>(name: &'static str, length: fn(&Deal, usize) -> u16) -> DealColumn<Deal> {
        DealColumn::count(name, 13, length).occurring(Occurs::Once)
    }
    [
        column("spades_NS", length_of_side::<_, 3, 0>),
        column("hearts_NS", length_of_side::<_, 2, 0>),
        column("diamonds_NS", length_of_side::<_, 1, 0>),
        column("clubs_NS", length_of_side::<_, 0, 0>),
        column("spades_EW", length_of_side::<_, 3, 1>),
        column("hearts_EW", length_of_side::<_, 2, 1>),
        column("diamonds_EW", length_of_side::<_, 1, 1>),
        column("clubs_EW", length_of_side::<_, 0, 1>),
    ]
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
    }
}
