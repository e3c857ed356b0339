//! Par: the result of a deal if both sides bid and play with every card in sight.
//!
//! The side that can make the highest contract owns the deal. It bids whichever strain scores most, unless the other
//! side does better to outbid it and go down doubled.

use std::cmp::Reverse;

use super::calls::{Bid, Contract, Declared, STRAINS, Vulnerable};
use crate::seat::Seat;

/// By strain and then by seat, the tricks that a declarer takes.
pub(super) type ByStrain = [[u8; 4]; STRAINS.len()];

const LEVEL: u8 = STRAINS.len() as u8;

/// North-South's score, and the contracts that give it: from notrump down to clubs, each at its lowest level.
pub(super) fn par(tricks: &ByStrain, dealer: Seat, vulnerable: Vulnerable) -> (i64, Vec<Declared>) {
    let seats = [0, 1, 2, 3].map(|steps| dealer.after(steps));
    let highest_bid =
        |seat: Seat| (0..STRAINS.len()).filter_map(|strain| highest_made(tricks, strain, seat)).max();
    // Of two seats that can make the same contract, the earlier one bids it.
    let owner = seats.into_iter().min_by_key(|&seat| Reverse(highest_bid(seat))).unwrap_or(dealer);
    let (score, mut contracts) = Auction { tricks, seats, owner, vulnerable }.outcome();
    contracts.sort_by_key(|found| (Reverse(found.contract.bid.strain()), found.declarer.slot()));
    (if owner.sits_with(Seat::N) { score } else { -score }, contracts)
}

fn highest_made(tricks: &ByStrain, strain: usize, declarer: Seat) -> Option<Bid> {
    Some(Bid(tricks[strain][declarer.slot()].checked_sub(7)? * LEVEL + strain as u8))
}

/// All scores are for the side of the owner.
struct Auction<'a> {
    tricks: &'a ByStrain,
    /// From the dealer on.
    seats: [Seat; 4],
    owner: Seat,
    vulnerable: Vulnerable,
}

impl Auction<'_> {
    fn outcome(&self) -> (i64, Vec<Declared>) {
        let highest = |strain| highest_made(self.tricks, strain, self.declarers(strain).next()?);
        let bids = Vec::from_iter((0..STRAINS.len()).filter_map(highest));
        let Some(score) = bids.iter().map(|&bid| self.if_made(bid).min(self.if_outbid(bid))).max() else {
            return (0, Vec::new());
        };
        let is_outbid = |&bid: &Bid| self.if_outbid(bid) == score && score < self.if_made(bid);
        if let Some(bid) = bids.iter().copied().filter(is_outbid).max() {
            return (score, self.sacrifices(bid).filter(|&found| self.score(found) == score).collect());
        }
        let stands = |bid: Bid| self.if_made(bid) == score && self.if_outbid(bid) >= score;
        let mut contracts = Vec::new();
        for mut bid in bids.into_iter().filter(|&bid| stands(bid)) {
            while bid.level() > 1 && stands(Bid(bid.0 - LEVEL)) {
                bid = Bid(bid.0 - LEVEL);
            }
            contracts.extend(self.declarers(bid.strain()).map(|declarer| self.declared(bid, declarer)));
        }
        (score, contracts)
    }

    /// The owner or its partner, whichever takes more tricks in a strain, or both.
    fn declarers(&self, strain: usize) -> impl Iterator<Item = Seat> {
        let row = self.tricks[strain];
        let pair = [self.owner, self.owner.after(2)];
        pair.into_iter().filter(move |seat| row[seat.slot()] >= row[seat.after(2).slot()])
    }

    /// Just the contracts that go down are doubled.
    fn declared(&self, bid: Bid, declarer: Seat) -> Declared {
        let is_down = self.tricks[bid.strain()][declarer.slot()] < bid.level() + 6;
        Declared { contract: Contract { bid, doubles: is_down.into() }, declarer }
    }

    fn score(&self, Declared { contract, declarer }: Declared) -> i64 {
        let tricks = self.tricks[contract.bid.strain()][declarer.slot()];
        let score = contract.score(tricks, self.vulnerable.includes(declarer));
        if declarer.sits_with(self.owner) { score } else { -score }
    }

    fn if_made(&self, bid: Bid) -> i64 {
        let scores = self.declarers(bid.strain()).map(|declarer| self.score(self.declared(bid, declarer)));
        scores.max().unwrap_or(0)
    }

    /// The score after the other side's cheapest sacrifice.
    fn if_outbid(&self, bid: Bid) -> i64 {
        self.sacrifices(bid).map(|found| self.score(found)).min().unwrap_or(i64::MAX)
    }

    /// Each opponent's lowest bid in each strain that keeps the owner from playing `bid`.
    fn sacrifices(&self, bid: Bid) -> impl Iterator<Item = Declared> {
        let opponents = [self.owner.after(1), self.owner.after(3)];
        opponents.into_iter().flat_map(move |opponent| {
            // An opponent whose turn comes first can take that very bid away.
            let mut earlier = self.seats.into_iter().take_while(|&seat| seat != opponent);
            let is_too_late =
                earlier.any(|seat| self.declarers(bid.strain()).any(|declarer| declarer == seat));
            let lowest = bid.0 + u8::from(is_too_late);
            (lowest..Bid::COUNT.min(lowest + LEVEL)).map(move |higher| self.declared(Bid(higher), opponent))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::joined;

    /// The tricks are North-South's from clubs to notrump. Their opponents take the rest, and one less as declarers.
    fn par_of(north_south: [u8; 5], dealer: Seat, vulnerable: Vulnerable) -> String {
        let tricks = north_south.map(|tricks| [tricks, 12 - tricks, tricks, 12 - tricks]);
        let (score, contracts) = par(&tricks, dealer, vulnerable);
        format!("{score} {}", joined(contracts, " "))
    }

    #[test]
    fn a_game_is_bid_at_its_lowest_level_unless_a_sacrifice_is_cheaper() {
        // Five hearts doubled would go three down: 500, or 800 if vulnerable.
        let tricks = [6, 6, 4, 11, 6];
        assert_eq!(par_of(tricks, Seat::N, Vulnerable::None), "450 4S-N 4S-S");
        assert_eq!(par_of(tricks, Seat::N, Vulnerable::All), "650 4S-N 4S-S");
        // Over five spades it takes six hearts, which is four down for 800.
        assert_eq!(par_of(tricks, Seat::N, Vulnerable::NorthSouth), "650 5S-N 5S-S");
        assert_eq!(par_of([6, 6, 4, 10, 6], Seat::N, Vulnerable::NorthSouth), "500 5HX-E 5HX-W");
    }

    #[test]
    fn a_deal_on_which_nothing_makes_is_passed_out() {
        assert_eq!(par_of([6; 5], Seat::N, Vulnerable::None), "0 ");
    }

    #[test]
    fn when_both_sides_make_one_notrump_the_dealer_gets_there_first() {
        let tricks = [[5; 4], [5; 4], [5; 4], [5; 4], [7; 4]];
        assert_eq!(par(&tricks, Seat::S, Vulnerable::None).0, 90);
        assert_eq!(par(&tricks, Seat::W, Vulnerable::None).0, -90);
    }
}
