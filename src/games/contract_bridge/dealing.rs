//! What can be asked of the dealer of contract bridge: conditions, and typed hands.

use super::columns::{ADDED, ALL_POINTS, FOR_CONDITIONS};
use super::holding::read_hand;
use super::state::ContractBridge;
use super::types::{Deal, NOTATION};
use crate::cards::{CardSet, Suit};
use crate::error::{Result, fail};
use crate::games::tricks::shapes::refuse_impossible_shapes;
use crate::games::tricks::{BridgeDeals, holdings};
use crate::rulebook::{
    Allowed, DealColumn, Dealing, FixedHands, HandTrait, NoSwitches, Pack, TypedHand, extremes,
};
use crate::seat::Seat;

/// The suits that a typed hand has `-` for. One that is left empty is still to be dealt.
fn voids(hand: &str) -> CardSet {
    let by_suit = Suit::ALL.iter().rev().zip(hand.split('.'));
    by_suit
        .filter(|(_, ranks)| ranks.trim() == "-")
        .flat_map(|(&suit, _)| CardSet::of_suit(suit).iter())
        .collect()
}

/// The least and the most points that the conditions leave to a side.
fn points_left_to(side: [Seat; 2], allowed: Allowed) -> Result<(u32, u32)> {
    let [(first_least, first_most), (second_least, second_most)] =
        side.map(|seat| extremes(allowed(&format!("hcp_{seat}"))));
    let name = format!("hcp_{}{}", side[0], side[1]);
    let (least, most) = extremes(allowed(&name));
    let (least, most) = (least.max(first_least + second_least), most.min(first_most + second_most));
    if least > most {
        fail!("{name} would be at least {least} and at most {most}");
    }
    Ok((least, most))
}

impl Dealing for ContractBridge {
    const DEAL_COLUMNS: &'static [DealColumn<Deal>] = ADDED;
    const CONDITION_COLUMNS: &'static [&'static [DealColumn<Deal>]] = FOR_CONDITIONS;

    fn refuse_contradiction(allowed: Allowed) -> Result<()> {
        refuse_impossible_shapes(allowed)?;
        let north_south = points_left_to([Seat::N, Seat::S], allowed)?;
        let east_west = points_left_to([Seat::E, Seat::W], allowed)?;
        let together = (north_south.0 + east_west.0, north_south.1 + east_west.1);
        holdings::refuse_wrong_total("points", together, ALL_POINTS.into())
    }

    fn pack(_: &NoSwitches) -> Option<Pack> {
        Some(holdings::pack())
    }

    fn read_hand(text: &str) -> Result<TypedHand> {
        Ok(TypedHand { void: voids(text).0, ..TypedHand::of(read_hand(text)?.0) })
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
        Some(Deal::of_board(index, std::array::from_fn(|seat| CardSet(hands[seat]))))
    }

    fn as_board(deal: &Deal, number: u64) -> Option<Deal> {
        Some(Deal::of_board(number - 1, deal.hands))
    }

    fn hand_traits(deal: &Deal, seat: Seat) -> Vec<(&'static HandTrait, u32)> {
        holdings::hand_traits(deal.hands[seat.slot()])
    }
}
