//! The columns of a deal of Dou Dizhu, and its typed hands. A hand is as it was dealt, without the kitty.

use super::audited::{HIGH_CARDS, chance_in, high_cards};
use super::cards::{Cards, Ranks, SUITS};
use super::notation::{Named, read_cards};
use super::state::{Doudizhu, HAND, KITTY, SEATS};
use super::switches::Rules;
use super::types::Deal;
use crate::error::{Error, Result, fail};
use crate::games::lane_deals::LaneDeals;
use crate::rulebook::{
    Allowed, DealColumn, Dealing, FixedHands, HandTrait, Occurs, Pack, TypedHand, combinations,
};
use crate::seat::Seat;

/// A log without a kitty gives the landlord its cards too.
fn tidy_hand(text: &str) -> Result<String> {
    let ranks: Ranks = text.parse()?;
    if ![HAND, HAND + KITTY].contains(&ranks.len()) {
        return Err(Error::is_not(text, "a whole hand of 17 cards"));
    }
    Ok(ranks.to_string())
}

fn tidy_kitty(text: &str) -> Result<String> {
    let ranks: Ranks = text.parse()?;
    if ranks.len() != KITTY {
        return Err(Error::is_not(text, "a kitty of three cards"));
    }
    Ok(ranks.to_string())
}

fn bombs(hand: Cards) -> u16 {
    hand.ranks().at_least(4).len() as u16
}

fn has_rocket(hand: Cards) -> bool {
    hand.ranks().has_rocket()
}

/// The cards that a typed one can be.
fn cards_meant_by(card: Named) -> u64 {
    let suits = SUITS.iter().position(|&suit| Some(suit) == card.suit).map_or(0b1111, |place| 1 << place);
    Cards::DECK.0 & suits << (4 * card.rank)
}

fn yes_or_no(holding: &str, size: usize) -> Vec<f64> {
    let chance = chance_in(size, holding).unwrap_or(0.0);
    vec![1.0 - chance, chance]
}

fn chances_of_high_cards(size: usize) -> Vec<f64> {
    let hands_with = |high| combinations(HIGH_CARDS, high) * combinations(54 - HIGH_CARDS, size - high);
    (0..=HIGH_CARDS).map(|high| hands_with(high) / combinations(54, size)).collect()
}

static TRAITS: [HandTrait; 3] = [
    HandTrait {
        test: "rockets",
        words: "held the rocket",
        chances: || yes_or_no("rocket", HAND),
        chances_with_kitty: Some(|| yes_or_no("rocket", HAND + KITTY)),
    },
    HandTrait {
        test: "bombs",
        words: "held a bomb",
        chances: || yes_or_no("bomb", HAND),
        chances_with_kitty: Some(|| yes_or_no("bomb", HAND + KITTY)),
    },
    HandTrait {
        test: "high_cards",
        words: "twos and jokers",
        chances: || chances_of_high_cards(HAND),
        chances_with_kitty: Some(|| chances_of_high_cards(HAND + KITTY)),
    },
];

impl Dealing for Doudizhu {
    const DEAL_COLUMNS: &'static [DealColumn<Deal>] = &[
        DealColumn::cards("hand", tidy_hand, |deal, seat| deal.hands[seat].ranks().to_string()),
        DealColumn::count("bombs", 5, |deal, seat| bombs(deal.hands[seat])),
        DealColumn::flag("rocket", |deal, seat| has_rocket(deal.hands[seat]).into()),
        DealColumn::<Deal>::cards("kitty", tidy_kitty, |deal, _| deal.kitty.ranks().to_string())
            .occurring(Occurs::Once),
    ];

    /// Suits play no part.
    const CONDITION_COLUMNS: &'static [&'static [DealColumn<Deal>]] = &[&[DealColumn::holding(
        |text| Ok(text.parse::<Ranks>()?.0),
        |deal: &Deal, seat, ranks| deal.hands[seat].ranks().contains(Ranks(ranks)),
    )]];

    fn refuse_contradiction(allowed: Allowed) -> Result<()> {
        let needs = |column: &str, value: u8| {
            SEATS.iter().filter(|seat| allowed(&format!("{column}_{seat}")) & ((1 << value) - 1) == 0).count()
        };
        if needs("rocket", 1) > 1 {
            fail!("only one hand can hold the rocket");
        }
        if needs("bombs", 5) > 0 {
            fail!("{HAND} cards hold at most four bombs");
        }
        Ok(())
    }

    fn pack(_: &Rules) -> Option<Pack> {
        let mut pack = Pack::for_seats(Cards::DECK.0, &SEATS, HAND as u32);
        pack.places.push(("kitty", KITTY as u32));
        Some(pack)
    }

    const RANKS_TAKE_FIRST_SUITS: bool = true;

    fn read_hand(text: &str) -> Result<TypedHand> {
        let mut hand = TypedHand::default();
        read_cards(text, |card| hand.cards.push(cards_meant_by(card)))?;
        Ok(hand)
    }

    fn card_name(bit: u32) -> String {
        Named::at(bit).to_string()
    }

    #[inline]
    fn deal_of_hands(_: &Rules, index: u64, hands: &FixedHands) -> Option<Deal> {
        Some(Deal::at(index, std::array::from_fn(|place| Cards(hands[place]))))
    }

    #[inline(always)]
    fn deal_side_by_side(seed: u64, first: u64) -> impl Fn(usize) -> Option<FixedHands> {
        let places_of = LaneDeals::<54, { HAND as i16 }, 16>::hands(seed, first);
        #[inline(always)]
        move |lane| Some(places_of(lane)?.map(|places| Cards::at_places(places).0))
    }

    fn hand_traits(deal: &Deal, seat: Seat) -> Vec<(&'static HandTrait, u32)> {
        let hand = deal.hands[seat.slot()];
        TRAITS.iter().zip([has_rocket(hand).into(), (bombs(hand) > 0).into(), high_cards(hand)]).collect()
    }
}
