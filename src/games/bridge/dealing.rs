//! The columns of a deal of simplified bridge, and its typed hands.

use super::state::{Bridge, Deal, NOTATION};
use crate::cards::CardSet;
use crate::error::Result;
use crate::games::tricks::BridgeDeals;
use crate::games::tricks::holdings::{self, HasHands, length_column, side_columns};
use crate::games::tricks::shapes::{pattern_column, refuse_impossible_shapes, shape_column};
use crate::rulebook::{Allowed, DealColumn, Dealing, FixedHands, HandTrait, NoSwitches, Pack, TypedHand};
use crate::seat::Seat;
use crate::words::joined;

impl HasHands for Deal {
    fn hand(&self, seat: usize) -> CardSet {
        self.hands[seat]
    }
}

fn spell(hand: CardSet) -> String {
    joined(hand.iter().rev().map(|card| NOTATION.spell(card)), " ")
}

impl Dealing for Bridge {
    const DEAL_COLUMNS: &'static [DealColumn<Deal>] = &[
        DealColumn::cards(
            "hand",
            |text| holdings::whole(NOTATION.read_list(text)?, text).map(spell),
            |deal, seat| spell(deal.hands[seat]),
        ),
        pattern_column(),
        length_column::<_, 3>(),
        length_column::<_, 2>(),
        length_column::<_, 1>(),
        length_column::<_, 0>(),
    ];

    const CONDITION_COLUMNS: &'static [&'static [DealColumn<Deal>]] = &[
        &[
            shape_column(),
            DealColumn::holding(
                |text| Ok(NOTATION.read_list(text)?.0),
                |deal: &Deal, seat, cards| deal.hands[seat].0 & cards == cards,
            ),
        ],
        &side_columns(),
    ];

    fn refuse_contradiction(allowed: Allowed) -> Result<()> {
        refuse_impossible_shapes(allowed)
    }

    fn pack(_: &NoSwitches) -> Option<Pack> {
        Some(holdings::pack())
    }

    fn read_hand(text: &str) -> Result<TypedHand> {
        Ok(TypedHand::of(NOTATION.read_list(text)?.0))
    }

    fn card_name(bit: u32) -> String {
        NOTATION.card_name(bit)
    }

    #[inline(always)]
    fn deal_side_by_side(seed: u64, first: u64) -> impl Fn(usize) -> Option<FixedHands> {
        BridgeDeals::hands(seed, first)
    }

    #[inline]
    fn deal_of_hands(_: &NoSwitches, index: u64, hands: &FixedHands) -> Option<Deal> {
        Some(Deal::at(index, std::array::from_fn(|seat| CardSet(hands[seat]))))
    }

    fn hand_traits(deal: &Deal, seat: Seat) -> Vec<(&'static HandTrait, u32)> {
        holdings::hand_traits(deal.hands[seat.slot()])
    }
}
