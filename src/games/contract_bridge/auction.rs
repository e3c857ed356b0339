//! The auction: which calls are legal, when it ends, and who declares.

use super::calls::{Bid, Call, Contract};
use crate::seat::Seat;

/// The calls so far, as far as the rules need them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Auction {
    pub(super) turn: Seat,
    /// Passes in a row.
    passes: u8,
    /// The last bid, with any doubles of it, and the seat that made it.
    pub(super) last: Option<(Contract, Seat)>,
    /// For each side and strain, the first seat to name it.
    first_to_name: [[Option<Seat>; 5]; 2],
}

impl Auction {
    #[inline]
    pub(crate) fn new(dealer: Seat) -> Self {
        Self { turn: dealer, passes: 0, last: None, first_to_name: [[None; 5]; 2] }
    }

    #[inline]
    pub(super) fn is_untouched(&self) -> bool {
        self.passes == 0 && self.last.is_none()
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.passes >= if self.last.is_some() { 3 } else { 4 }
    }

    /// The double or redouble that the seat to call may make.
    #[inline]
    fn doubling(&self) -> Option<Call> {
        let (contract, bidder) = self.last?;
        match (contract.doubles, bidder.sits_with(self.turn)) {
            (0, false) => Some(Call::Double),
            (1, true) => Some(Call::Redouble),
            _ => None,
        }
    }

    #[inline]
    fn lowest_bid(&self) -> u8 {
        self.last.map_or(0, |(contract, _)| contract.bid.0 + 1)
    }

    #[inline]
    pub(super) fn allows(&self, call: Call) -> bool {
        match call {
            Call::Pass => true,
            Call::Double | Call::Redouble => self.doubling() == Some(call),
            Call::Bid(bid) => bid.0 >= self.lowest_bid(),
        }
    }

    /// How many calls are legal.
    #[inline]
    pub(super) fn choices(&self) -> u8 {
        1 + u8::from(self.doubling().is_some()) + Bid::COUNT - self.lowest_bid()
    }

    /// The legal call at `place`: the pass, any double or redouble, then the bids from low to high.
    #[inline]
    pub(super) fn choice(&self, place: u8) -> Call {
        match (place, self.doubling()) {
            (0, _) => Call::Pass,
            (1, Some(call)) => call,
            (_, doubling) => Call::Bid(Bid(self.lowest_bid() + place - 1 - u8::from(doubling.is_some()))),
        }
    }

    /// Makes a call for the seat whose turn it is, without asking whether it is legal.
    #[inline]
    pub(crate) fn call_unchecked(&mut self, call: Call) {
        self.passes = if call == Call::Pass { self.passes.saturating_add(1) } else { 0 };
        match (call, &mut self.last) {
            (Call::Bid(bid), last) => {
                *last = Some((Contract { bid, doubles: 0 }, self.turn));
                self.first_to_name[self.turn.slot() % 2][bid.strain()].get_or_insert(self.turn);
            }
            (Call::Double, Some((contract, _))) => contract.doubles = 1,
            (Call::Redouble, Some((contract, _))) => contract.doubles = 2,
            _ => {}
        }
        self.turn = self.turn.after(1);
    }

    /// The contract and its declarer, were the auction to end now.
    #[inline]
    pub(crate) fn result(&self) -> Option<(Contract, Seat)> {
        let (contract, bidder) = self.last?;
        Some((contract, self.first_to_name[bidder.slot() % 2][contract.bid.strain()]?))
    }
}
