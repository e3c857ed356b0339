//! Dealing, following suit and winning a trick.

use std::hint::select_unpredictable;

use super::violations::{CARD_NOT_HELD, MUST_FOLLOW_SUIT};
use crate::bits::Bits;
use crate::cards::{Card, CardSet, cards_that_beat};
use crate::chance::Rng;
use crate::rulebook::{Event, RuleName};
use crate::seat::Seat;

/// The cards of North, East, South and West.
pub(crate) type Hands = [CardSet; 4];

/// Deals the deck in the order clubs, diamonds, hearts, spades, each from low to high.
#[inline(always)]
pub(crate) fn deal_hands(rng: &mut Rng) -> Hands {
    let spread = |places: u64| {
        CardSet((0..4).fold(0, |cards, suit| cards | (places >> (13 * suit) & 0x1FFF) << (16 * suit)))
    };
    let [north, east, south, west] = rng.hands::<52>(13);
    [spread(north), spread(east), spread(south), spread(west)]
}

/// An event of trick play.
// As a whole word it is stored in one step.
#[repr(align(4))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrickEvent {
    Card { seat: Seat, card: Card, leads: bool },
    Win { seat: Seat },
}

impl Event for TrickEvent {
    fn name(&self) -> &'static str {
        match self {
            Self::Card { leads: true, .. } => "lead",
            Self::Card { .. } => "play",
            Self::Win { .. } => "trick_win",
        }
    }

    #[inline]
    fn is_decision(&self) -> bool {
        matches!(self, Self::Card { .. })
    }

    fn seat(&self) -> Option<Seat> {
        let (Self::Card { seat, .. } | Self::Win { seat }) = *self;
        Some(seat)
    }
}

/// The state of the play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tricks {
    pub hands: Hands,
    /// All cards of the trump suit, if there is one.
    pub trumps: CardSet,
    /// All cards of the suit led; none while a lead is due.
    pub suit_led: CardSet,
    /// The cards that would take the trick from the seat that is winning it.
    pub better: CardSet,
    /// Each seat's latest card.
    pub table: [Card; 4],
    pub won: [u8; 4],
    /// Cards played so far.
    pub played: u8,
    pub turn: Seat,
    pub winning: Seat,
}

impl Tricks {
    #[inline]
    pub(crate) fn new(hands: Hands, leader: Seat, trumps: CardSet) -> Self {
        Self {
            hands,
            trumps,
            suit_led: CardSet::EMPTY,
            better: CardSet::DECK,
            table: [Card::LOWEST; 4],
            won: [0; 4],
            played: 0,
            turn: leader,
            winning: leader,
        }
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.played == 52
    }

    /// How many cards the unfinished trick has.
    #[inline]
    pub(crate) fn in_trick(&self) -> usize {
        usize::from(self.played % 4)
    }

    #[inline]
    pub(crate) fn completed(&self) -> u8 {
        self.played / 4
    }

    /// The tricks of a seat and the one opposite.
    pub(crate) fn won_by_side(&self, seat: Seat) -> u8 {
        self.won[seat.slot()] + self.won[seat.after(2).slot()]
    }

    /// The seat that led to the unfinished trick, or that is to lead.
    pub(crate) fn leader(&self) -> Seat {
        self.turn.after(4 - self.in_trick())
    }

    /// The cards of the unfinished trick, in order of play.
    pub(crate) fn trick(&self) -> impl Iterator<Item = (Seat, Card)> {
        let leader = self.leader();
        (0..self.in_trick()).map(move |step| leader.after(step)).map(|seat| (seat, self.table[seat.slot()]))
    }

    pub(crate) fn cards_left(&self, seat: Seat) -> u32 {
        13 - u32::from(self.completed()) - u32::from(self.trick().any(|(other, _)| other == seat))
    }

    /// The cards that the seat to act may play.
    #[inline]
    pub(crate) fn playable(&self) -> CardSet {
        let hand = self.hands[self.turn.slot()];
        let following = hand & self.suit_led;
        select_unpredictable(following.is_empty(), hand, following)
    }

    #[inline]
    pub(crate) fn event(&self, seat: Seat, card: Card) -> TrickEvent {
        TrickEvent::Card { seat, card, leads: self.in_trick() == 0 }
    }

    #[inline(always)]
    pub(crate) fn random(&self, rng: &mut Rng, bits: impl Bits) -> TrickEvent {
        let playable = self.playable();
        self.event(self.turn, Card::from_bit(bits.nth(playable.0, rng.draw(playable.size()))))
    }

    #[inline]
    pub(crate) fn check(&self, event: &TrickEvent) -> Result<(), RuleName> {
        match *event {
            TrickEvent::Card { seat, card, leads } if leads == (self.in_trick() == 0) => {
                if seat != self.turn {
                    Err(RuleName::OUT_OF_TURN)
                } else if self.playable().contains(card) {
                    Ok(())
                } else if self.hands[seat.slot()].contains(card) {
                    Err(MUST_FOLLOW_SUIT)
                } else {
                    Err(CARD_NOT_HELD)
                }
            }
            _ => Err(RuleName::UNEXPECTED_EVENT),
        }
    }

    /// Plays a playable card, and returns the winner if it completes the trick.
    #[inline(always)]
    pub(crate) fn play(&mut self, card: Card) -> Option<Seat> {
        let seat = self.turn;
        let suit = CardSet::of_suit(card.plain_suit());
        self.hands[seat.slot()] = self.hands[seat.slot()] - CardSet::of(card);
        self.table[seat.slot()] = card;
        if self.in_trick() == 0 {
            self.suit_led = suit;
        }
        let takes_over = self.better.contains(card);
        self.better = select_unpredictable(takes_over, cards_that_beat(card, self.trumps), self.better);
        self.winning = select_unpredictable(takes_over, seat, self.winning);
        self.played += 1;
        if self.in_trick() != 0 {
            self.turn = seat.after(1);
            return None;
        }
        self.won[self.winning.slot()] += 1;
        self.turn = self.winning;
        self.suit_led = CardSet::EMPTY;
        self.better = CardSet::DECK;
        Some(self.winning)
    }

    /// Pools the hands that are not `seen` in the first of them.
    pub(crate) fn masked(&self, seen: impl Fn(Seat) -> bool) -> Self {
        let mut masked = *self;
        let mut hidden = Seat::COMPASS.into_iter().filter(|&seat| !seen(seat)).map(Seat::slot);
        if let Some(pool) = hidden.next() {
            for other in hidden {
                masked.hands[pool] = masked.hands[pool] | std::mem::take(&mut masked.hands[other]);
            }
        }
        masked
    }
}
