//! What each seat's cards so far have shown of its suits.

use crate::cards::{Card, CardSet};
use crate::games::bridge::state::Bridge;
use crate::games::tricks::Tricks;
use crate::rulebook::View;

/// The rank from which a lead counts as high.
const HIGH: u8 = 9;

/// What one seat has done in one suit.
#[derive(Clone, Copy, Default)]
pub(super) struct Clue {
    /// 0 if it has not led the suit, and else 1, 2 or 3 if it last led a low card, a high one or the highest that was left.
    pub lead: u8,
    pub played: u8,
    pub discards: u8,
    pub is_void: bool,
    /// Its latest card that took no trick over. It would hardly have kept a lower one.
    pub floor: Option<Card>,
    /// The latest card of an opponent that it left unbeaten, as the third or the fourth to play.
    pub ceiling: Option<Card>,
}

/// By seat and suit.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues(pub [[Clue; 4]; 4]);

impl Clues {
    pub(super) fn of(view: &View<Bridge>) -> Self {
        let mut hands = view.masked.tricks.hands;
        view.history
            .iter()
            .for_each(|&(seat, card)| hands[seat.slot()] = hands[seat.slot()] | CardSet::of(card.0));
        let leader = view.history.first().map_or(view.seat, |&(seat, _)| seat);
        let (mut tricks, mut clues) = (Tricks::new(hands, leader, CardSet::EMPTY), Self::default());
        for &(_, card) in view.history {
            clues.note(&tricks, card.0);
            tricks.play(card.0);
        }
        clues
    }

    /// Notes the card that the seat to act is about to play. Only the sum of the hands in `tricks` matters.
    pub(super) fn note(&mut self, tricks: &Tricks, card: Card) {
        let best = tricks.table[tricks.winning.slot()];
        let suits = &mut self.0[tricks.turn.slot()];
        let is_discard = tricks.in_trick() > 0 && !tricks.suit_led.contains(card);
        suits[best.plain_suit() as usize].is_void |= is_discard;
        let clue = &mut suits[card.plain_suit() as usize];
        clue.played += 1;
        clue.discards += u8::from(is_discard);
        if tricks.in_trick() == 0 {
            let is_highest = tricks.unplayed().in_suit(card.plain_suit()).iter().next_back() == Some(card);
            clue.lead = if is_highest { 3 } else { 1 + u8::from(card.rank_place() >= HIGH) };
        } else if !tricks.better.contains(card) {
            clue.floor = Some(card);
            if !is_discard && tricks.in_trick() > 1 && !tricks.winning.sits_with(tricks.turn) {
                clue.ceiling = Some(best);
            }
        }
    }
}
