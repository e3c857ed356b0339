//! A simple natural system: five-card majors, a 15–17 notrump, weak twos, and limit bids after that.
//!
//! Every bid promises points and a length. A seat adds its own hand to what partner has promised, and
//! bids as high as the total allows.

use crate::cards::{CardSet, Suit};
use crate::games::contract_bridge::auction::Auction;
use crate::games::contract_bridge::calls::{Bid, Call};
use crate::games::contract_bridge::state::ContractBridge;
use crate::games::contract_bridge::types::Move;
use crate::games::tricks::holdings::high_card_points;
use crate::rulebook::View;

const NOTRUMP: usize = 4;
const MAJORS: [usize; 2] = [3, 2];
const MINORS: [usize; 2] = [1, 0];
/// Cards of a suit that a side wants between its hands to make it trumps.
const FIT: u32 = 8;

fn bid(level: u8, strain: usize) -> Bid {
    Bid((level - 1) * 5 + strain as u8)
}

/// The points that a side needs for a contract.
fn needed(bid: Bid) -> u32 {
    let by_level =
        if bid.strain() == NOTRUMP { [19, 24, 26, 40, 40, 34, 38] } else { [18, 19, 23, 26, 29, 33, 37] };
    by_level[usize::from(bid.level()) - 1]
}

fn is_game(bid: Bid) -> bool {
    bid.level() >= [5, 5, 4, 4, 3][bid.strain()]
}

/// The least that a seat has promised.
#[derive(Clone, Copy, Default)]
struct Promise {
    points: u32,
    lengths: [u32; 4],
    bids: u32,
    /// Whether its last call was a new suit in answer to an opening, which partner may not pass.
    forces: bool,
}

impl Promise {
    /// Whether the strain is a suit in which three cards or more are promised.
    fn has_shown(&self, strain: usize) -> bool {
        self.lengths.get(strain).is_some_and(|&length| length >= 3)
    }

    /// The points and the length that a further bid promises.
    fn meaning(&self, bid: Bid, partner: &Self, is_first: bool) -> (u32, u32) {
        let strain = bid.strain();
        if partner.bids == 0 {
            return match (bid.level(), strain) {
                _ if self.bids > 0 => (17, 6),
                (1, NOTRUMP) => (15, 2),
                (2, NOTRUMP) => (20, 2),
                (1, _) if is_first => (12, if MINORS.contains(&strain) { 3 } else { 5 }),
                _ if is_first => (7, 6),
                (level, _) => (6 + 3 * u32::from(level), 5),
            };
        }
        let is_forced = partner.forces && bid.level() <= 2;
        let points = if is_forced { 0 } else { needed(bid).saturating_sub(partner.points) };
        let length = match self.lengths.get(strain) {
            None => 2,
            Some(_) if partner.has_shown(strain) => FIT.saturating_sub(partner.lengths[strain]),
            Some(0) => 4,
            Some(&shown) => shown.max(4) + 1,
        };
        (points, length)
    }

    /// Adds the meaning of a bid. `is_first` if nobody at the table has bid.
    fn add(&mut self, bid: Bid, partner: &Self, is_first: bool) {
        let strain = bid.strain();
        let is_raise = partner.has_shown(strain);
        let (points, length) = self.meaning(bid, partner, is_first);
        self.forces = self.bids == 0 && partner.bids > 0 && !is_raise && strain != NOTRUMP && !is_game(bid);
        self.points = self.points.max(points);
        self.bids += 1;
        match self.lengths.get_mut(strain) {
            Some(shown) => *shown = length.max(*shown),
            None if partner.bids == 0 => self.lengths = self.lengths.map(|shown| shown.max(length)),
            None => {}
        }
    }
}

struct Bidder {
    high_cards: u32,
    /// High-card points, and one for each card beyond the fourth in a suit.
    points: u32,
    lengths: [u32; 4],
    own: Promise,
    partner: Promise,
    auction: Auction,
    /// The last bid, if it is this side's.
    ours: Option<Bid>,
}

impl Bidder {
    fn is_balanced(&self) -> bool {
        self.lengths.iter().all(|&length| length >= 2)
            && self.lengths.iter().filter(|&&length| length == 2).count() <= 1
    }

    fn cheapest(&self, strain: usize) -> Option<Bid> {
        (1..=7).map(|level| bid(level, strain)).find(|&bid| self.auction.allows(Call::Bid(bid)))
    }

    fn longest(&self) -> usize {
        (0..4).max_by_key(|&suit| self.lengths[suit]).unwrap_or(0)
    }

    fn open(&self) -> Option<Bid> {
        let longest = self.longest();
        match self.high_cards {
            15..=17 if self.is_balanced() => Some(bid(1, NOTRUMP)),
            20.. if self.is_balanced() => Some(bid(2, NOTRUMP)),
            10.. if self.points >= 12 => {
                let minor = usize::from(self.lengths[1] > self.lengths[0]);
                Some(bid(1, if self.lengths[longest] >= 5 { longest } else { minor }))
            }
            6.. if self.lengths[longest] >= 6 && longest > 0 => Some(bid(2, longest)),
            _ => None,
        }
    }

    /// A bid over the opponents', while partner has been silent.
    fn compete(&self) -> Option<Bid> {
        if self.ours.is_some() {
            return None;
        }
        let suits_notrump = self.own.bids == 0 && self.is_balanced() && (15..=18).contains(&self.high_cards);
        if suits_notrump && self.auction.allows(Call::Bid(bid(1, NOTRUMP))) {
            return Some(bid(1, NOTRUMP));
        }
        let overcall = self.cheapest(self.longest())?;
        let (points, length) = self.own.meaning(overcall, &self.partner, false);
        let is_held = self.points >= points && self.lengths[overcall.strain()] >= length;
        (is_held && overcall.level() <= 3 && self.own.bids <= 1).then_some(overcall)
    }

    /// The highest worthwhile contract in a strain that the side's points allow.
    fn limit(&self, strain: usize) -> Option<Bid> {
        let total = self.points + self.partner.points;
        let is_worthwhile = |choice: Bid| {
            choice.level() >= 6 || choice.level() == 1 || !is_game(bid(choice.level() - 1, strain))
        };
        let mut from_highest = (1..=7).rev().map(|level| bid(level, strain));
        let best = from_highest.find(|&bid| needed(bid) <= total && is_worthwhile(bid))?;
        let improves = best.level() >= 6 || !self.ours.is_some_and(is_game);
        (improves && self.auction.allows(Call::Bid(best))).then_some(best)
    }

    fn fit(&self, suits: [usize; 2]) -> Option<usize> {
        suits.into_iter().find(|&suit| self.lengths[suit] + self.partner.lengths[suit] >= FIT)
    }

    /// The cheapest bid in a suit with more to show, if the side can afford it.
    fn describe(&self) -> Option<Bid> {
        let has_more = |&suit: &usize| match self.own.lengths[suit] {
            _ if self.partner.lengths[suit] >= 3 => false,
            0 => self.lengths[suit] >= if suit < 2 && self.own.bids > 0 { 5 } else { 4 },
            shown => self.lengths[suit] > shown.max(4),
        };
        let total = self.points + self.partner.points;
        let affordable = |bid: &Bid| {
            bid.level() <= 2
                && (self.partner.forces || needed(*bid) + 2 * u32::from(bid.level() - 1) <= total)
        };
        let choices = (0..4).filter(has_more).filter_map(|suit| self.cheapest(suit)).filter(affordable);
        choices.max_by_key(|bid| (bid.strain() >= 2, self.lengths[bid.strain()], std::cmp::Reverse(*bid)))
    }

    fn answer(&self) -> Option<Bid> {
        let must_bid = self.partner.forces && self.ours.is_some();
        if let Some(major) = self.fit(MAJORS) {
            return self
                .limit(major)
                .or_else(|| self.cheapest(major).filter(|bid| must_bid && bid.level() <= 3));
        }
        let notrump = self.limit(NOTRUMP);
        let minor = self.fit(MINORS).and_then(|minor| self.limit(minor));
        let is_first_answer = self.own.bids == 0 && self.partner.lengths.contains(&0);
        let game = notrump.filter(|&bid| is_game(bid) && !is_first_answer);
        let description = self.describe().filter(|_| is_first_answer || must_bid);
        let waiting = || self.cheapest(NOTRUMP).filter(|bid| must_bid && bid.level() <= 2);
        game.or(description)
            .or(notrump.filter(|&bid| is_game(bid) || minor.is_none()))
            .or(minor)
            .or_else(waiting)
    }

    /// Whether the side has too much for the opponents to make their contract.
    fn punishes(&self) -> bool {
        let theirs = self.auction.last.map_or(0, |(contract, _)| u32::from(contract.bid.level()));
        self.auction.allows(Call::Double)
            && theirs >= 3
            && self.high_cards + self.partner.points + 4 * theirs >= 36
    }
}

/// All that the system asks of a hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Holding {
    pub high_cards: u32,
    lengths: [u8; 4],
}

impl Holding {
    pub(super) fn of(hand: CardSet) -> Self {
        let suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
        Self {
            high_cards: high_card_points(hand),
            lengths: suits.map(|suit| hand.in_suit(suit).size() as u8),
        }
    }

    fn points(self) -> u32 {
        self.high_cards + self.lengths.iter().map(|&length| u32::from(length).saturating_sub(4)).sum::<u32>()
    }
}

/// A seat's turn in an auction.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    promises: [Promise; 4],
    auction: Auction,
}

impl Spot {
    fn first(view: &View<ContractBridge>) -> Self {
        Self { promises: Default::default(), auction: Auction::new(view.masked.dealer) }
    }

    /// What the seat has promised, and what its partner has.
    fn promises(&self) -> (Promise, Promise) {
        (self.promises[self.auction.turn.slot()], self.promises[self.auction.turn.after(2).slot()])
    }

    fn after(mut self, call: Call) -> Self {
        let (_, partner) = self.promises();
        let own = &mut self.promises[self.auction.turn.slot()];
        own.forces = false;
        if let Call::Bid(bid) = call {
            own.add(bid, &partner, self.auction.last.is_none());
        }
        self.auction.call_unchecked(call);
        self
    }

    /// The call of `greedy`.
    pub(super) fn call(&self, holding: Holding) -> Call {
        let ((own, partner), auction) = (self.promises(), self.auction);
        let bidder = Bidder {
            high_cards: holding.high_cards,
            points: holding.points(),
            lengths: holding.lengths.map(u32::from),
            own,
            partner,
            auction,
            ours: auction
                .last
                .filter(|(_, bidder)| bidder.sits_with(auction.turn))
                .map(|(contract, _)| contract.bid),
        };
        let choice = match partner.bids {
            _ if auction.last.is_none() => bidder.open(),
            0 => bidder.compete(),
            _ => bidder.answer(),
        };
        match choice {
            Some(bid) => Call::Bid(bid),
            None if bidder.punishes() => Call::Double,
            None => Call::Pass,
        }
    }

    /// The points, and the cards of the suit, that a hand lacks for what a bid promises.
    pub(super) fn shortfall(&self, bid: Bid, holding: Holding) -> (u32, u32) {
        let (own, partner) = self.promises();
        let (points, length) = own.meaning(bid, &partner, self.auction.last.is_none());
        let held =
            holding.lengths.get(bid.strain()).or(holding.lengths.iter().min()).map_or(0, |&held| held.into());
        (points.saturating_sub(holding.points()), length.saturating_sub(held))
    }
}

fn calls<'a>(view: &'a View<ContractBridge>) -> impl Iterator<Item = Call> + use<'a> {
    view.history
        .iter()
        .map_while(|&(_, choice)| if let Move::Call(call) = choice { Some(call) } else { None })
}

/// The spot of each call so far.
pub(super) fn spots<'a>(view: &'a View<ContractBridge>) -> impl Iterator<Item = Spot> + use<'a> {
    calls(view).scan(Spot::first(view), |spot, call| Some(std::mem::replace(spot, spot.after(call))))
}

/// The call of `greedy`.
pub(super) fn call(view: &View<ContractBridge>) -> Call {
    calls(view)
        .fold(Spot::first(view), Spot::after)
        .call(Holding::of(view.masked.tricks.hands[view.seat.slot()]))
}
