//! The columns of a deal of contract bridge, and its typed hands.

use super::holding::{read_hand, spell_hand};
use super::metrics::VULNERABLE;
use super::state::ContractBridge;
use super::types::{Deal, NOTATION};
use crate::cards::{CardSet, Suit};
use crate::error::{Result, fail};
use crate::games::tricks::deal_side_by_side;
use crate::games::tricks::holdings::{
    self, HasHands, high_card_points, is_balanced, length_column, pattern_column,
};
use crate::rulebook::{
    Allowed, Cells, DealColumn, Dealing, FixedHands, HandTrait, Holds, NoSwitches, Occurs, Pack, TypedHand,
    extremes,
};
use crate::seat::Seat;

const ALL_POINTS: u32 = 40;

impl HasHands for Deal {
    fn hand(&self, seat: usize) -> CardSet {
        self.hands[seat]
    }
}

fn points_of_side(deal: &Deal, seat: usize) -> u8 {
    high_card_points(deal.hands[seat] | deal.hands[seat + 2]) as u8
}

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
    const DEAL_COLUMNS: &'static [DealColumn<Deal>] = &[
        DealColumn::cards(
            "hand",
            |text| holdings::whole(read_hand(text)?, text).map(spell_hand),
            |deal, seat| spell_hand(deal.hands[seat]),
        ),
        pattern_column(),
        length_column::<_, 3>(),
        length_column::<_, 2>(),
        length_column::<_, 1>(),
        length_column::<_, 0>(),
        DealColumn::count("hcp", 37, |deal, seat| high_card_points(deal.hands[seat]) as u8),
        DealColumn {
            only_grows: false,
            ..DealColumn::<Deal>::flag("balanced", |deal, seat| is_balanced(deal.hands[seat]).into())
        },
        DealColumn::count("hcp_NS", ALL_POINTS as u8, |deal, _| points_of_side(deal, 0))
            .occurring(Occurs::Once),
        DealColumn::count("hcp_EW", ALL_POINTS as u8, |deal, _| points_of_side(deal, 1))
            .occurring(Occurs::Once),
        DealColumn {
            name: "dealer",
            occurs: Occurs::PerGame,
            holds: Holds::Text,
            only_grows: false,
            cells: Cells::Coded {
                codes: 4,
                code: |deal, _| deal.dealer.slot() as u8,
                spell: |seat| Seat::compass(seat.into()).to_string(),
            },
        },
        DealColumn {
            name: "vulnerable",
            occurs: Occurs::PerGame,
            holds: Holds::Text,
            only_grows: false,
            cells: Cells::Coded {
                codes: 4,
                code: |deal, _| deal.vulnerable as u8,
                spell: |code| VULNERABLE[usize::from(code)].to_owned(),
            },
        },
    ];

    fn refuse_contradiction(allowed: Allowed) -> Result<()> {
        holdings::refuse_impossible_shapes(allowed)?;
        let north_south = points_left_to([Seat::N, Seat::S], allowed)?;
        let east_west = points_left_to([Seat::E, Seat::W], allowed)?;
        let together = (north_south.0 + east_west.0, north_south.1 + east_west.1);
        holdings::refuse_wrong_total("points", together, ALL_POINTS)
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
        deal_side_by_side(seed, first)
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
