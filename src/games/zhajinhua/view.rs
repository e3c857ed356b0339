//! What a seat knows in Zha Jin Hua.

use super::hands::from_high_to_low;
use super::state::Zhajinhua;
use crate::cards::CardSet;
use crate::json::Members;
use crate::rulebook::{Sizes, View, Viewed};
use crate::seat::Seat;

/// What a seat knows in Zha Jin Hua.
///
/// ```
/// use kibitzer::{Seat, Table, Zhajinhua, zhajinhua::Move};
///
/// let mut table = Table::<Zhajinhua>::deal(Default::default(), 42, 0);
/// assert_eq!(table.view(Seat::P1).unwrap().hand(), None);
/// table.play(Move::Look)?;
/// assert_eq!(table.view(Seat::P1).unwrap().hand().unwrap().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl View<'_, Zhajinhua> {
    /// The seat's cards, once it has looked.
    pub fn hand(&self) -> Option<CardSet> {
        self.has_looked(self.seat).then_some(self.masked.hands[self.seat.index()])
    }

    /// The seat from whose place each round starts.
    pub fn first(&self) -> Seat {
        self.masked.first
    }

    /// The round of betting, from 1.
    pub fn round(&self) -> u8 {
        self.masked.round()
    }

    /// What a blind seat pays to call. One that has looked pays twice as much.
    pub fn stake(&self) -> u16 {
        self.masked.stake
    }

    /// All that has been paid. Like the stake, it is in units of the switch `base`.
    pub fn pot(&self) -> u32 {
        self.masked.pot()
    }

    /// What a seat has paid, or 0 if it is not at the table.
    pub fn paid(&self, seat: Seat) -> u32 {
        if self.masked.rules.seats().contains(&seat) { self.masked.paid[seat.index()] } else { 0 }
    }

    /// Whether a seat has seen its cards.
    pub fn has_looked(&self, seat: Seat) -> bool {
        self.masked.rules.seats().contains(&seat) && self.masked.has_looked(seat)
    }

    /// Whether a seat has neither folded nor lost a comparison.
    pub fn is_in(&self, seat: Seat) -> bool {
        self.masked.is_in(seat)
    }
}

impl Viewed for Zhajinhua {
    fn write_view(view: &View<Self>, _: Sizes, fields: &mut Members) {
        let seats = view.masked.rules.seats();
        fields.add("first", view.first().name());
        fields.add("hand", view.hand().map(|hand| from_high_to_low(hand).map(|card| card.to_string())));
        fields.add_by_seat("in", seats, |seat| view.is_in(seat));
        fields.add_by_seat("looked", seats, |seat| view.has_looked(seat));
        fields.add_by_seat("paid", seats, |seat| view.paid(seat));
        fields.add("round", view.round());
        fields.add("seat", view.seat.name());
        fields.add("stake", view.stake());
    }
}
