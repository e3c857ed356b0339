//! The hands of a board: reading them, and telling a whole deal from a part of one.

use crate::cards::{Card, CardSet};
use crate::games::contract_bridge::NOTATION;
use crate::rulebook::Violation;

/// The cards that a file lists, by seat. A hand that it does not give is empty.
pub(super) type ListedHands = [Vec<Card>; 4];

/// Hands of unequal length are an ending up to this length. Longer ones are a deal that has lost cards.
const LONGEST_UNEVEN_ENDING: usize = 9;

/// Checks the listed cards, as a whole deal or as the part of one that a lesson gives.
pub(super) fn check_hands(mut hands: ListedHands) -> Result<[CardSet; 4], Violation> {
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
