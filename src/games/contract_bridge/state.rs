//! The course of a board: the auction, the play, a claim and the score.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use super::auction::Auction;
use super::calls::{Contract, Vulnerable};
use super::types::{Card, Deal, Event, Move};
use super::violations::{ILLEGAL_BID, IMPOSSIBLE_CLAIM};
use crate::bits::Bits;
use crate::cards::CardSet;
use crate::chance::Rng;
use crate::games::tricks::{TrickEvent, Tricks, deal_hands};
use crate::rulebook::{End, Game, NoSwitches, RuleName, Rulebook, Sealed};
use crate::seat::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Auction,
    Play,
    PlayedOut,
    PassedOut,
    Claimed(u8),
}

/// Places in [`Rulebook::REASONS`].
const PLAYED: usize = 0;
const CLAIMED: usize = 1;
const PASSED_OUT: usize = 2;

/// The game `contract-bridge`. The [module](super) has its rules.
///
/// ```
/// use kibitzer::{ContractBridge, Seat, Table};
///
/// let mut table = Table::<ContractBridge>::deal(Default::default(), 42, 0);
/// for call in ["1NT", "pass", "3NT", "pass", "pass", "pass"] {
///     table.play(call.parse()?)?;
/// }
/// // North declares, so East leads.
/// assert_eq!(table.to_act(), Some(Seat::E));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContractBridge {
    pub(super) dealer: Seat,
    pub(super) vulnerable: Vulnerable,
    pub(super) phase: Phase,
    pub(super) auction: Auction,
    /// With its declarer.
    pub(super) contract: Option<(Contract, Seat)>,
    /// During the auction it only holds the hands.
    pub(super) tricks: Tricks,
}

impl ContractBridge {
    /// The contract and its declarer, once there is one.
    pub(crate) fn contract(&self) -> Option<(Contract, Seat)> {
        self.contract
    }

    /// The declarer's total, once it is played out or claimed.
    #[inline]
    pub(crate) fn declarer_tricks(&self) -> Option<u8> {
        match self.phase {
            Phase::PlayedOut => Some(self.tricks.won_by_side(self.contract?.1)),
            Phase::Claimed(tricks) => Some(tricks),
            _ => None,
        }
    }

    /// The seat whose cards lie on the table, after the opening lead.
    pub(super) fn open_dummy(&self) -> Option<Seat> {
        self.contract.filter(|_| self.tricks.played > 0).map(|(_, declarer)| declarer.after(2))
    }

    /// The totals that the declarer can still reach.
    pub(super) fn possible_totals(&self) -> RangeInclusive<u8> {
        let won = self.contract.map_or(0, |(_, declarer)| self.tricks.won_by_side(declarer));
        won..=won + 13 - self.tricks.completed()
    }

    #[inline]
    pub(crate) fn event(&self, seat: Seat, choice: Move) -> Event {
        match choice {
            Move::Call(call) => Event::Call { seat, call },
            Move::Card(card) => Event::Trick(self.tricks.event(seat, card.0)),
        }
    }

    #[inline]
    fn begin_play(&mut self, contract: Contract, declarer: Seat) {
        self.phase = Phase::Play;
        self.contract = Some((contract, declarer));
        self.tricks = Tricks::new(self.tricks.hands, declarer.after(1), contract.bid.trumps());
    }
}

impl Sealed for ContractBridge {}

impl Game for ContractBridge {
    const NAME: &'static str = "contract-bridge";
    const SEATS: &'static [Seat] = &Seat::COMPASS;
    type Rules = NoSwitches;
    type Move = Move;
}

impl Rulebook for ContractBridge {
    type Deal = Deal;
    type Event = Event;
    const ROLES: Option<[&'static str; 2]> = Some(["NS", "EW"]);
    const REASONS: &'static [&'static str] = &["played", "claimed", "passed_out"];

    #[inline(always)]
    fn deal(_: &Self::Rules, index: u64, rng: &mut Rng) -> Deal {
        Deal::of_board(index, deal_hands(rng))
    }

    fn is_whole(deal: &Deal) -> bool {
        deal.hands.iter().all(|hand| hand.size() == 13)
    }

    #[inline]
    fn start(_: &NoSwitches, deal: &Deal, _: &mut impl FnMut(Event)) -> Self {
        let Deal { dealer, vulnerable, hands } = *deal;
        let tricks = Tricks::new(hands, dealer, CardSet::EMPTY);
        Self {
            dealer,
            vulnerable,
            phase: Phase::Auction,
            auction: Auction::new(dealer),
            contract: None,
            tricks,
        }
    }

    #[inline]
    fn to_act(&self) -> Option<Seat> {
        match self.phase {
            Phase::Play => Some(self.tricks.turn),
            Phase::Auction => Some(self.auction.turn),
            _ => None,
        }
    }

    #[inline]
    fn chooser(&self) -> Option<Seat> {
        let seat = self.to_act()?;
        let Some((_, declarer)) = self.contract else { return Some(seat) };
        Some(select_unpredictable(seat.sits_with(declarer), declarer, seat))
    }

    fn legal(&self, moves: &mut Vec<Move>) {
        match self.phase {
            Phase::Auction => {
                moves.extend((0..self.auction.choices()).map(|place| Move::Call(self.auction.choice(place))))
            }
            Phase::Play => moves.extend(self.tricks.playable().iter().map(|card| Move::Card(Card(card)))),
            _ => {}
        }
    }

    #[inline(always)]
    fn random(&self, rng: &mut Rng, bits: impl Bits) -> Event {
        if self.phase != Phase::Auction {
            return Event::Trick(self.tricks.random(rng, bits));
        }
        let place = rng.draw(self.auction.choices().into());
        Event::Call { seat: self.auction.turn, call: self.auction.choice(place as u8) }
    }

    #[inline]
    fn propose(&self, choice: Move) -> Event {
        self.event(self.to_act().unwrap_or(self.dealer), choice)
    }

    fn choice(event: &Event) -> Option<Move> {
        match *event {
            Event::Call { call, .. } => Some(Move::Call(call)),
            Event::Trick(TrickEvent::Card { card, .. }) => Some(Move::Card(Card(card))),
            _ => None,
        }
    }

    #[inline(always)]
    fn check(&self, event: &Event) -> Result<Event, RuleName> {
        match (self.phase, *event) {
            (Phase::Play, Event::Trick(event)) => self.tricks.check(&event),
            (Phase::Play, Event::Claim { tricks }) if self.possible_totals().contains(&tricks) => Ok(()),
            (Phase::Play, Event::Claim { .. }) => Err(IMPOSSIBLE_CLAIM),
            (Phase::Auction, Event::Call { seat, .. }) if seat != self.auction.turn => {
                Err(RuleName::OUT_OF_TURN)
            }
            (Phase::Auction, Event::Call { call, .. }) if self.auction.allows(call) => Ok(()),
            (Phase::Auction, Event::Call { .. }) => Err(ILLEGAL_BID),
            (Phase::Auction, Event::Contract { .. }) if self.auction.is_untouched() => Ok(()),
            _ => Err(RuleName::UNEXPECTED_EVENT),
        }?;
        Ok(*event)
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, event: Event, mut outcomes: impl FnMut(Event)) {
        match event {
            Event::Trick(TrickEvent::Card { card, .. }) => {
                if let Some(seat) = self.tricks.play(card) {
                    outcomes(Event::Trick(TrickEvent::Win { seat }));
                    if self.tricks.is_over() {
                        self.phase = Phase::PlayedOut;
                    }
                }
            }
            Event::Call { call, .. } => {
                self.auction.call_unchecked(call);
                if self.auction.is_over() {
                    self.phase = Phase::PassedOut;
                    if let Some((contract, declarer)) = self.auction.result() {
                        self.begin_play(contract, declarer);
                        outcomes(Event::Contract { declarer, contract });
                    }
                }
            }
            Event::Contract { declarer, contract } => self.begin_play(contract, declarer),
            Event::Claim { tricks } => self.phase = Phase::Claimed(tricks),
            Event::Trick(TrickEvent::Win { .. }) => {}
        }
    }

    #[inline(always)]
    fn end(&self) -> Option<End> {
        if self.phase == Phase::PassedOut {
            return Some(End::new(PASSED_OUT, &[0; 4]));
        }
        let tricks = self.declarer_tricks()?;
        let (contract, declarer) = self.contract?;
        let score = contract.score(tricks, self.vulnerable.includes(declarer));
        let north = if declarer.sits_with(Seat::N) { score } else { -score };
        let reason = if self.phase == Phase::PlayedOut { PLAYED } else { CLAIMED };
        Some(End::new(reason, &[north, -north, north, -north]))
    }

    fn side(&self, seat: Seat) -> Option<u8> {
        Some(u8::from(!seat.sits_with(Seat::N)))
    }

    fn masked(&self, seat: Seat) -> Self {
        Self {
            tricks: self.tricks.masked(|other| other == seat || Some(other) == self.open_dummy()),
            ..*self
        }
    }
}
