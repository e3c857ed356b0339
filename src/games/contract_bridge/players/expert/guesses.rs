//! Guesses at the hidden hands that favour those which fit the auction.

use rustc_hash::FxHashMap;

use crate::bits::{Bits, Portable};
use crate::cards::CardSet;
use crate::chance::Rng;
use crate::games::contract_bridge::calls::Call;
use crate::games::contract_bridge::players::bidding::{Holding, Spot, spots};
use crate::games::contract_bridge::state::ContractBridge;
use crate::games::contract_bridge::types::Move;
use crate::games::tricks::Hands;
use crate::rulebook::View;
use crate::seat::Seat;
use crate::thinking::Playouts;

/// The swaps of two hidden cards that are tried for one guess.
const SWAPS: usize = 250;
/// A *misfit* of 1 halves the chance of a hand. No auction makes one less likely than this, since people bid otherwise
/// than `greedy`, and some bids are conventions.
const LARGEST_MISFIT: u32 = 9;
const LARGEST_MISFIT_OF_A_CALL: u32 = 6;

/// How ill a hand goes with a call.
fn misfit(spot: &Spot, call: Call, holding: Holding) -> u32 {
    let misfit = match (call, spot.call(holding)) {
        (made, usual) if made == usual => 0,
        (Call::Bid(bid), _) => {
            let (points, cards) = spot.shortfall(bid, holding);
            2 + points.div_ceil(2) + 2 * cards
        }
        (Call::Pass, Call::Bid(_)) => 3 + holding.high_cards.saturating_sub(11) / 2,
        _ => 1,
    };
    misfit.min(LARGEST_MISFIT_OF_A_CALL)
}

/// What the auction and the play have shown of one seat.
#[derive(Default)]
struct Evidence {
    calls: Vec<(Spot, Call)>,
    played: CardSet,
    /// The suits that it has failed to follow.
    barred: CardSet,
    misfits: FxHashMap<Holding, u32>,
}

impl Evidence {
    fn of_each_seat(view: &View<ContractBridge>) -> [Self; 4] {
        let mut evidence: [Self; 4] = Default::default();
        let mut spots = spots(view);
        let mut cards = Vec::new();
        for &(seat, choice) in view.history {
            let own = &mut evidence[seat.slot()];
            match choice {
                Move::Call(call) => own.calls.extend(spots.next().map(|spot| (spot, call))),
                Move::Card(card) => {
                    cards.push(card.0);
                    let suit_led = CardSet::of_suit(cards[(cards.len() - 1) / 4 * 4].plain_suit());
                    own.barred = if suit_led.contains(card.0) { own.barred } else { own.barred | suit_led };
                    own.played.insert(card.0);
                }
            }
        }
        evidence
    }

    /// How ill it goes with the auction that the seat has these cards left.
    fn misfit(&mut self, cards_left: CardSet) -> u32 {
        let holding = Holding::of(cards_left | self.played);
        let of_calls = || self.calls.iter().map(|(spot, call)| misfit(spot, *call, holding)).sum::<u32>();
        *self.misfits.entry(holding).or_insert_with(|| of_calls().min(LARGEST_MISFIT))
    }
}

/// Swaps hidden cards by the rule of Metropolis, after which each deal comes about as often as its misfit says.
fn fit_to_auction(hands: &mut Hands, hidden: &[usize], evidence: &mut [Evidence; 4], rng: &mut Rng) {
    let mut misfits: [u32; 4] =
        std::array::from_fn(
            |seat| if hidden.contains(&seat) { evidence[seat].misfit(hands[seat]) } else { 0 },
        );
    for _ in 0..SWAPS {
        let first = rng.below(hidden.len());
        let seats = [hidden[first], hidden[(first + 1) % hidden.len()]];
        let movable = [0, 1].map(|side| hands[seats[side]] - evidence[seats[1 - side]].barred);
        if movable.iter().any(|cards| cards.is_empty()) {
            continue;
        }
        let swapped =
            movable.iter().fold(0, |both, cards| both | 1 << Portable.nth(cards.0, rng.draw(cards.size())));
        let new_hands = seats.map(|seat| CardSet(hands[seat].0 ^ swapped));
        let new_misfits = [0, 1].map(|side| evidence[seats[side]].misfit(new_hands[side]));
        let worsening =
            (new_misfits[0] + new_misfits[1]).saturating_sub(misfits[seats[0]] + misfits[seats[1]]);
        if worsening == 0 || rng.below(1 << worsening) == 0 {
            for side in 0..2 {
                (hands[seats[side]], misfits[seats[side]]) = (new_hands[side], new_misfits[side]);
            }
        }
    }
}

/// Makes whole positions that fit all that the seat has seen, the likelier ones more often. It starts from a deal that fits
/// the play, so no auction can leave it without a guess.
pub(super) fn guesser(view: &View<ContractBridge>) -> impl FnMut(&mut Rng) -> ContractBridge {
    let is_hidden = |&seat: &Seat| seat != view.seat && Some(seat) != view.masked.open_dummy();
    let hidden = Vec::from_iter(Seat::COMPASS.into_iter().filter(is_hidden).map(Seat::slot));
    let mut evidence = Evidence::of_each_seat(view);
    let mut sampler = ContractBridge::sampler(view);
    move |rng| {
        let mut guess = sampler(rng);
        fit_to_auction(&mut guess.tricks.hands, &hidden, &mut evidence, rng);
        guess
    }
}
