//! The columns of a deal of Dou Dizhu, and its typed hands. A hand is as it was dealt, without the kitty.

use super::cards::{Cards, RankSet, Ranks, TWO};
use super::dealt::chance_of;
use super::notation::{Gathered, Named};
use super::state::{Doudizhu, HAND, KITTY, SEATS};
use super::switches::Rules;
use super::types::Deal;
use crate::error::{Error, Result, fail};
use crate::rulebook::{Allowed, DealColumn, Dealing, FixedHands, HandTrait, Occurs, Pack, combinations};
use crate::seat::Seat;

/// The twos and the jokers.
const HIGH_CARDS: usize = 6;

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

fn bombs(hand: Cards) -> u8 {
    hand.ranks().at_least(4).len() as u8
}

fn has_rocket(hand: Cards) -> bool {
    hand.ranks().contains(Ranks::ROCKET)
}

fn yes_or_no(holding: &str) -> Vec<f64> {
    let chance = chance_of(holding).unwrap_or(0.0);
    vec![1.0 - chance, chance]
}

fn chances_of_high_cards() -> Vec<f64> {
    let hands_with = |high| combinations(HIGH_CARDS, high) * combinations(54 - HIGH_CARDS, HAND - high);
    (0..=HIGH_CARDS).map(|high| hands_with(high) / combinations(54, HAND)).collect()
}

static TRAITS: [HandTrait; 3] = [
    HandTrait { test: "rockets", words: "held the rocket", chances: || yes_or_no("rocket") },
    HandTrait { test: "bombs", words: "held a bomb", chances: || yes_or_no("bomb") },
    HandTrait { test: "high_cards", words: "twos and jokers", chances: chances_of_high_cards },
];

impl Dealing for Doudizhu {
    const DEAL_COLUMNS: &'static [DealColumn<Deal>] = &[
        DealColumn::cards("hand", tidy_hand, |deal, seat| deal.hands[seat].ranks().to_string()),
        DealColumn::count("bombs", 5, |deal, seat| bombs(deal.hands[seat])),
        DealColumn::flag("rocket", |deal, seat| has_rocket(deal.hands[seat]).into()),
        DealColumn::<Deal>::cards("kitty", tidy_kitty, |deal, _| deal.kitty.ranks().to_string())
            .occurring(Occurs::Once),
    ];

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

    fn read_cards(text: &str, free: u64) -> Result<u64> {
        let typed = Gathered::parse(text)?.sound()?;
        if typed.with_suits {
            return Ok(typed.cards.0);
        }
        let ranks = typed.cards.ranks();
        if !Cards(free).ranks().contains(ranks) {
            fail!("some card is given twice, since the hands before leave no {ranks}");
        }
        Ok(Cards(free).take(ranks).0)
    }

    fn card_name(bit: u32) -> String {
        Named::at(bit).to_string()
    }

    #[inline]
    fn deal_of_hands(_: &Rules, index: u64, hands: &FixedHands) -> Option<Deal> {
        Some(Deal::at(index, std::array::from_fn(|place| Cards(hands[place]))))
    }

    /// A log that puts the kitty in the landlord's hand does not show which 17 cards it was dealt.
    fn hand_traits(deal: &Deal, seat: Seat) -> Vec<(&'static HandTrait, u32)> {
        let hand = deal.hands[seat.slot()];
        if hand.len() as usize != HAND {
            return Vec::new();
        }
        let high_cards = hand.ranks().outside(RankSet::run(0, TWO)).len() as u32;
        TRAITS.iter().zip([has_rocket(hand).into(), (bombs(hand) > 0).into(), high_cards]).collect()
    }
}
