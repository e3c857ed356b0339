//! The hands of a board: reading them, and telling a whole deal from a part of one.

use crate::cards::{Card, CardSet, Suit};
use crate::games::contract_bridge::NOTATION;
use crate::rulebook::Violation;

/// The cards that a file lists, by seat. A hand that it does not give is empty.
pub(super) type ListedHands = [Vec<Card>; 4];

/// Hands of unequal length are an ending up to this length. Longer ones are a deal that has lost cards.
const LONGEST_UNEVEN_ENDING: usize = 9;

/// The hands of a board, by seat.
pub(crate) enum GivenHands {
    /// A sound deal in the usual spelling, which needs no lists.
    Whole([CardSet; 4]),
    Listed(ListedHands),
}

impl GivenHands {
    /// The deal, if these hands of 13 cards make up the deck.
    pub(super) fn whole(hands: [CardSet; 4]) -> Option<Self> {
        let [north, east, south, west] = hands;
        (north | east | south | west == CardSet::DECK).then_some(Self::Whole(hands))
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::Listed(hands) if hands.iter().all(Vec::is_empty))
    }

    pub(super) fn check(&self) -> Result<[CardSet; 4], Violation> {
        match self {
            Self::Whole(hands) => Ok(*hands),
            Self::Listed(hands) => check_hands(hands.clone()),
        }
    }
}

impl Default for GivenHands {
    fn default() -> Self {
        Self::Listed(ListedHands::default())
    }
}

/// The card of `suit` whose rank is this digit or capital letter. For any other byte the set is empty.
#[inline]
pub(super) fn card_of_letter(suit: Suit, letter: u8) -> CardSet {
    static CLUBS: [u16; 256] = {
        let mut clubs = [0; 256];
        let mut rank = 0;
        while rank < 13 {
            clubs[b"23456789TJQKA"[rank] as usize] = 1 << rank;
            rank += 1;
        }
        clubs
    };
    CardSet(u64::from(CLUBS[usize::from(letter)]) << Card::at(suit, 0).bit())
}

/// Checks the listed cards, as a whole deal or as the part of one that a lesson gives.
fn check_hands(mut hands: ListedHands) -> Result<[CardSet; 4], Violation> {
    if is_part_of_deal(&hands) {
        return NOTATION.check_known_cards(&hands);
    }
    let rest = CardSet::DECK - hands.iter().flatten().copied().collect();
    if let Some(fourth) = hands.iter_mut().find(|hand| hand.is_empty()) {
        fourth.extend(rest.iter());
    }
    NOTATION.check_hands(&hands)
}

/// Whether there are only one or two hands, or an ending.
fn is_part_of_deal(hands: &ListedHands) -> bool {
    let lengths = || hands.iter().map(Vec::len).filter(|&length| length > 0);
    let longest = lengths().max().unwrap_or(0);
    let is_even_ending = longest < 13 && lengths().all(|length| length == longest);
    lengths().count() < 3 || is_even_ending || longest <= LONGEST_UNEVEN_ENDING
}
