//! What comes before the play: choosing the landlord, and doubling.

use std::ops::Range;

use super::state::{Doudizhu, HAND, KITTY, Phase, next};
use super::switches::{Bidding, Doubling};
use super::types::Event;
use crate::seat::Seat;

pub(super) const TOP_BID: u8 = 3;
/// The bid that calls or grabs under `bidding=grab`.
pub(super) const CALL: u8 = 1;

impl Doudizhu {
    /// What the seat to act may bid, beside passing.
    #[inline]
    pub(super) fn open_bids(&self) -> Range<u8> {
        match self.rules.bidding {
            Bidding::Grab => CALL..CALL + 1,
            _ => self.stake as u8 + 1..TOP_BID + 1,
        }
    }

    // Out of line, this would keep the state and the log of the whole game out of registers.
    #[inline(always)]
    pub(super) fn bid(&mut self, bid: u8, outcomes: &mut impl FnMut(Event)) {
        self.bids += 1;
        let is_settled = match self.rules.bidding {
            Bidding::Grab => self.call_or_grab(bid),
            _ => self.name_stake(bid),
        };
        if is_settled {
            self.make_landlord(self.landlord, self.stake.max(1));
            outcomes(Event::Landlord { seat: self.landlord, stake: self.stake });
        } else if self.bids == 3 && self.stake == 0 {
            self.phase = Phase::PassedOut;
        }
    }

    /// A bid under `rounds` or `once`. Says whether it settles who is landlord.
    #[inline(always)]
    fn name_stake(&mut self, bid: u8) -> bool {
        self.passes += 1;
        if bid > 0 {
            self.landlord = self.turn;
            self.stake = bid.into();
            self.passes = 0;
        }
        self.turn = next(self.turn);
        let all_have_spoken = self.rules.bidding == Bidding::Once && self.bids == 3;
        bid == TOP_BID || (self.stake > 0 && self.passes == 2) || all_have_spoken
    }

    /// A bid under `grab`. Says whether it settles who is landlord.
    #[inline(always)]
    fn call_or_grab(&mut self, bid: u8) -> bool {
        if bid == CALL {
            self.landlord = self.turn;
            if self.stake == 0 {
                self.caller = self.turn;
                self.stake = 1;
            } else {
                self.stake *= 2;
            }
        }
        self.turn = next(self.turn);
        let was_grabbed = self.stake > 1;
        if self.bids == 3 && was_grabbed {
            self.turn = self.caller;
            return false;
        }
        self.bids >= 3 && self.stake > 0
    }

    #[inline]
    pub(super) fn make_landlord(&mut self, landlord: Seat, stake: u16) {
        self.landlord = landlord;
        self.stake = stake;
        self.passes = 0;
        self.set_hand(landlord, self.hand(landlord).with(self.kitty));
        self.left[landlord.slot()] = (HAND + KITTY) as u8;
        if self.rules.doubling == Doubling::None {
            self.phase = Phase::Play;
            self.turn = landlord;
        } else {
            self.phase = Phase::Doubling;
            self.turn = next(landlord);
        }
    }

    /// The landlord decides last, and then leads.
    #[inline]
    pub(super) fn double(&mut self, times: u16) {
        self.times[self.turn.slot()] = Some(times);
        if self.turn == self.landlord {
            self.phase = Phase::Play;
        } else {
            self.turn = next(self.turn);
        }
    }
}
