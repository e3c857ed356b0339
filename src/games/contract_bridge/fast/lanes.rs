//! Boards of `random` side by side: each auction by itself, and then the cards in [lanes](crate::games::lanes).

use crate::chance::Chance;
use crate::games::contract_bridge::auction::Auction;
use crate::games::contract_bridge::calls::Contract;
use crate::games::contract_bridge::state::{ContractBridge, Phase};
use crate::games::contract_bridge::types::Deal;
use crate::games::lanes::{Lanes, blend, mask, might_be_rejected, scaled, set_lane};
use crate::games::tricks::TrickLanes;
use crate::rulebook::{Counters, LANES, Measured, NoSwitches, Rulebook, count_end};
use crate::seat::Seat;

/// The draws that are made ready for each seat.
const DRAWS: usize = 32;
/// The declarer draws for its own cards and for dummy's.
const DECLARER_DRAWS: usize = 26;
/// The longest auction that leaves the declarer enough draws.
pub(in crate::games::contract_bridge) const MOST_CALLS: usize = 4 * (DRAWS - DECLARER_DRAWS);

/// The 16 bits behind each draw of each seat.
type SeatParts = [[u16; DRAWS]; 4];

/// An auction that has ended in a contract.
#[derive(Clone, Copy)]
struct Bidding {
    dealer: Seat,
    calls: usize,
    contract: Contract,
    declarer: Seat,
}

impl Bidding {
    /// `None` if the board is passed out, the auction is too long, or a draw might be rejected.
    #[inline(always)]
    fn at_random(dealer: Seat, parts: &SeatParts) -> Option<Self> {
        let mut auction = Auction::new(dealer);
        let mut calls = 0;
        while !auction.is_over() {
            let part = parts[auction.turn.slot()][calls / 4];
            let choices = auction.choices().into();
            if calls == MOST_CALLS || might_be_rejected(part, choices) != 0 {
                return None;
            }
            auction.call_unchecked(auction.choice(scaled(part, choices) as u8));
            calls += 1;
        }
        let (contract, declarer) = auction.result()?;
        Some(Self { dealer, calls, contract, declarer })
    }

    #[inline]
    fn calls_by(&self, seat: Seat) -> usize {
        let steps_from_dealer = (4 + seat.slot() - self.dealer.slot()) % 4;
        (self.calls + 3 - steps_from_dealer) / 4
    }
}

/// The 16 bits behind each draw for a card.
struct CardParts {
    /// All ones where North or South declares.
    north_south_declare: Lanes,
    declarer: [Lanes; DECLARER_DRAWS],
    /// For the defender in the North or the East, and for the one opposite.
    defenders: [[Lanes; 13]; 2],
}

impl CardParts {
    /// Takes what the auction has left of a board's `parts`.
    #[inline(always)]
    fn set(&mut self, lane: usize, bidding: &Bidding, parts: &SeatParts) {
        let declarer = bidding.declarer;
        self.north_south_declare[lane] = mask(declarer.sits_with(Seat::N));
        let unused = &parts[declarer.slot()][bidding.calls_by(declarer)..];
        set_lane(&mut self.declarer, lane, &unused[..DECLARER_DRAWS]);
        for defender in [declarer.after(1), declarer.after(3)] {
            let unused = &parts[defender.slot()][bidding.calls_by(defender)..];
            set_lane(&mut self.defenders[defender.slot() / 2], lane, &unused[..13]);
        }
    }

    /// By seat, for the trick that `games` are about to play.
    #[inline(always)]
    fn for_trick(&self, trick: usize, games: &TrickLanes<true>) -> [Lanes; 4] {
        let mut parts = [[0; LANES]; 4];
        for (seat, parts) in parts.iter_mut().enumerate() {
            for (lane, part) in parts.iter_mut().enumerate() {
                let is_declaring = self.north_south_declare[lane] ^ mask(seat % 2 == 1);
                let earlier = self.declarer[2 * trick][lane];
                let later = self.declarer[2 * trick + 1][lane];
                let declarers = blend(games.plays_before_partner(seat, lane), earlier, later);
                *part = blend(is_declaring, declarers, self.defenders[seat / 2][trick][lane]);
            }
        }
        parts
    }
}

/// See [`Measured::count_side_by_side`](crate::rulebook::Measured::count_side_by_side).
#[inline(always)]
pub(in crate::games::contract_bridge) fn count(seed: u64, first: u64, counters: &mut Counters) -> u64 {
    let mut games = TrickLanes::<true>::deal(seed, first);
    let mut card_parts = CardParts {
        north_south_declare: [0; LANES],
        declarer: [[0; LANES]; DECLARER_DRAWS],
        defenders: [[[0; LANES]; 13]; 2],
    };
    let mut biddings = [None; LANES];
    for (lane, bidding) in biddings.iter_mut().enumerate() {
        let index = first + lane as u64;
        let chance = Chance::new(seed, index);
        let mut parts = [[0; DRAWS]; 4];
        for (seat, parts) in parts.iter_mut().enumerate() {
            *parts = chance.for_seat(seat).first_parts();
        }
        *bidding = Bidding::at_random(Deal::dealer_of(index), &parts);
        if let Some(bidding) = bidding {
            card_parts.set(lane, bidding, &parts);
            games.set_leader(lane, bidding.declarer.after(1));
            games.set_trumps(lane, bidding.contract.bid.suit());
        }
    }
    for trick in 0..13 {
        let parts = card_parts.for_trick(trick, &games);
        games.trick(13 - trick as u16, &parts);
    }
    let mut left_over = 0;
    for (lane, bidding) in biddings.iter().enumerate() {
        match bidding {
            Some(bidding) if !games.has_failed(lane) => {
                let deal = Deal::of_board(first + lane as u64, games.hands(lane));
                count_board(&deal, bidding, games.won(lane), counters);
            }
            _ => left_over |= 1 << lane,
        }
    }
    left_over
}

/// Sets up as much of the last position as the score and the statistics read, and counts it.
#[inline(always)]
fn count_board(deal: &Deal, bidding: &Bidding, won: [u16; 4], counters: &mut Counters) {
    let mut board = ContractBridge::start(&NoSwitches {}, deal, &mut |_| {});
    board.phase = Phase::PlayedOut;
    board.contract = Some((bidding.contract, bidding.declarer));
    board.tricks.won = won.map(|tricks| tricks as u8);
    if let Some(end) = board.end() {
        count_end::<ContractBridge>(&end, bidding.calls as u32 + 52, counters);
        board.count(deal, &(), counters);
    }
}
