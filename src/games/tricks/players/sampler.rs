//! Guessing the hidden hands, so that they fit the play so far.

use crate::cards::{Card, CardSet, Suit};
use crate::chance::Rng;
use crate::games::tricks::state::{Hands, Tricks};
use crate::seat::Seat;

/// A bit for each compass seat.
type SeatSet = usize;

fn has(seats: SeatSet, seat: usize) -> bool {
    seats >> seat & 1 == 1
}

/// The cards that a seat cannot see, and where they may lie.
#[derive(Clone, Copy)]
struct Unseen {
    cards: CardSet,
    hidden: SeatSet,
    /// By suit: the hidden seats that have not failed to follow it.
    may_hold: [SeatSet; 4],
    /// By seat: how many of the cards it is to get.
    room: [u32; 4],
}

impl Tricks {
    /// Deals the hands that are not `seen` afresh, giving no seat a suit that it has failed to follow.
    pub(crate) fn sampler(
        mut self,
        seen: impl Fn(Seat) -> bool,
        played: impl Iterator<Item = (Seat, Card)>,
    ) -> impl FnMut(&mut Rng) -> Self {
        let mut unseen = Unseen { cards: CardSet::EMPTY, hidden: 0, may_hold: [0; 4], room: [0; 4] };
        for seat in Seat::COMPASS.into_iter().filter(|&seat| !seen(seat)) {
            unseen.cards = unseen.cards | std::mem::take(&mut self.hands[seat.slot()]);
            unseen.hidden |= 1 << seat.slot();
            unseen.room[seat.slot()] = self.cards_left(seat);
        }
        unseen.may_hold = may_hold(unseen.hidden, played);
        // The suits that fewest seats may hold go first, while there is most freedom.
        let mut suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
        suits.sort_by_key(|&suit| unseen.may_hold[suit as usize].count_ones());
        move |rng| {
            let mut sample = self;
            unseen.deal(suits, &mut sample.hands, rng);
            sample
        }
    }
}

/// By suit: those of `seats` that have not failed to follow it.
fn may_hold(seats: SeatSet, played: impl Iterator<Item = (Seat, Card)>) -> [SeatSet; 4] {
    let mut may_hold = [seats; 4];
    let mut led = Suit::Clubs;
    for (place, (seat, card)) in played.enumerate() {
        if place % 4 == 0 {
            led = card.plain_suit();
        } else if card.plain_suit() != led {
            may_hold[led as usize] &= !(1 << seat.slot());
        }
    }
    may_hold
}

impl Unseen {
    /// Adds the cards to `hands`, suit by suit.
    fn deal(mut self, suits: [Suit; 4], hands: &mut Hands, rng: &mut Rng) {
        for suit in suits {
            for card in self.cards.in_suit(suit).iter() {
                self.cards = self.cards - CardSet::of(card);
                let seat = self.draw_seat(suit, rng);
                self.room[seat] -= 1;
                hands[seat] = hands[seat] | CardSet::of(card);
            }
        }
    }

    /// A seat for a card of `suit`. Every free slot that the card may fill is as likely.
    fn draw_seat(&self, suit: Suit, rng: &mut Rng) -> usize {
        let seats = self.may_hold[suit as usize];
        let fits = |seat: usize| {
            self.room[seat] > 0 && has(seats, seat) && (seats == self.hidden || self.leaves_room(seat))
        };
        let slots: [u32; 4] = std::array::from_fn(|seat| if fits(seat) { self.room[seat] } else { 0 });
        let slot = rng.draw(slots.iter().sum());
        let ends = [slots[0], slots[0] + slots[1], slots[0] + slots[1] + slots[2]];
        ends.into_iter().filter(|&end| slot >= end).count()
    }

    /// Whether the cards can still be dealt if `seat` takes one more: by Hall's theorem, if every set
    /// of seats has room for the cards that only they may hold.
    fn leaves_room(&self, seat: usize) -> bool {
        let holders = self.may_hold.iter().fold(0, |all, seats| all | seats);
        let mut sets_with_seat = (1..16).filter(|&seats| has(seats, seat) && seats & !holders == 0);
        sets_with_seat.all(|seats| {
            let confined_suits = Suit::ALL.iter().filter(|&&suit| self.may_hold[suit as usize] & !seats == 0);
            let confined: u32 = confined_suits.map(|&suit| self.cards.in_suit(suit).size()).sum();
            let room: u32 = (0..4).filter(|&other| has(seats, other)).map(|other| self.room[other]).sum();
            confined < room
        })
    }
}
