//! The course of a game: its phases, and which event may come when.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::cards::{Cards, Ranks};
use super::moves::Options;
use super::plays::{Kind, Readings};
use super::switches::{Bidding, Rules};
use super::types::{Deal, Event, Laid, Move};
use super::violations::{CARD_NOT_HELD, DOES_NOT_BEAT, ILLEGAL_BID, LEADER_CANNOT_PASS, NOT_A_PLAY};
use crate::bits::Bits;
use crate::chance::Rng;
use crate::rulebook::{End, Game, RuleName, Rulebook, Sealed};
use crate::seat::Seat;

pub(super) const SEATS: [Seat; 3] = [Seat::P1, Seat::P2, Seat::P3];
pub(super) const HAND: usize = 17;
pub(super) const KITTY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Bidding,
    Doubling,
    Play,
    PassedOut,
    /// The seat that played last has emptied its hand.
    Won,
}

/// Places in [`Rulebook::REASONS`].
const PLAYED: usize = 0;
const PASSED_OUT: usize = 1;

/// The game `doudizhu`. The [module](super) has its rules.
///
/// ```
/// use kibitzer::doudizhu::{Move, Rules};
/// use kibitzer::{Doudizhu, Seat, Table};
///
/// let mut table = Table::<Doudizhu>::deal(Rules::default(), 42, 0);
/// // The highest bid makes P1 the landlord, who leads.
/// table.play(Move::Bid(3))?;
/// assert_eq!(table.to_act(), Some(Seat::P1));
/// assert!(!table.legal().contains(&Move::Pass));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doudizhu {
    pub(super) rules: Rules,
    pub(super) suited: bool,
    pub(super) first: Seat,
    pub(super) phase: Phase,
    pub(super) turn: Seat,
    /// By seat. The fourth is unused, and spares a bounds check.
    hands: [Cards; 4],
    /// The same without suits, which every turn starts from.
    ranks: [Ranks; 4],
    /// Those with all that the seat has played.
    ever_held: [Ranks; 4],
    /// The size of each hand, which a masked position cannot count.
    pub(super) left: [u8; 4],
    pub(super) kitty: Cards,
    /// While bidding, the last seat that did not pass.
    pub(super) landlord: Seat,
    /// While bidding, what it would play for.
    pub(super) stake: u16,
    pub(super) bids: u8,
    /// Under `bidding=grab`, the seat that called, once one has.
    pub(super) caller: Seat,
    /// What each seat multiplies by, once it has decided.
    pub(super) times: [Option<u16>; 4],
    /// Passes in a row, in the bidding or in the trick.
    pub(super) passes: u8,
    /// The last play's readings; none while a lead is due.
    pub(super) to_beat: Readings,
    pub(super) last_cards: Ranks,
    pub(super) last_seat: Seat,
    /// Bombs and rockets played.
    pub(super) bombs: u8,
    /// How often each seat has played cards.
    pub(super) plays_made: [u8; 4],
}

/// The seat that plays after `seat`.
#[inline]
pub(super) fn next(seat: Seat) -> Seat {
    // The slots 0, 1 and 2 give 1, 2 and 0.
    Seat::numbered((1 << seat.slot()) % 4)
}

impl Doudizhu {
    #[inline]
    pub(super) fn hand(&self, seat: Seat) -> Cards {
        self.hands[seat.slot()]
    }

    #[inline]
    pub(super) fn ranks(&self, seat: Seat) -> Ranks {
        self.ranks[seat.slot()]
    }

    #[inline]
    pub(super) fn played(&self, seat: Seat) -> Ranks {
        self.ever_held[seat.slot()].minus(self.ranks(seat))
    }

    /// It leaves what the others have seen as it is: the hand's size, and what was played from it.
    #[inline]
    pub(super) fn set_hand(&mut self, seat: Seat, cards: Cards) {
        self.ever_held[seat.slot()] = self.played(seat).plus(cards.ranks());
        self.hands[seat.slot()] = cards;
        self.ranks[seat.slot()] = cards.ranks();
    }

    #[inline]
    pub(super) fn options(&self) -> Options {
        Options { hand: self.ranks(self.turn), to_beat: self.to_beat, plays: self.rules.plays }
    }

    #[inline]
    pub(super) fn must_lead(&self) -> bool {
        self.to_beat.is_empty()
    }

    #[inline]
    pub(super) fn has_landlord(&self) -> bool {
        matches!(self.phase, Phase::Doubling | Phase::Play | Phase::Won)
    }

    /// The checked event of a play by the seat to act.
    #[inline(always)]
    pub(super) fn play_event(&self, ranks: Ranks, kept: Readings) -> Event {
        let cards =
            if self.suited { Laid::Suited(self.hand(self.turn).take(ranks)) } else { Laid::Suitless(ranks) };
        self.laid_event(cards, kept)
    }

    #[inline]
    fn laid_event(&self, cards: Laid, kept: Readings) -> Event {
        Event::Play { seat: self.turn, leads: self.must_lead(), cards, kind: Some(kept.first().kind), kept }
    }

    /// The event by which `seat` asks to play `cards`, not yet checked.
    #[inline]
    pub(super) fn proposal(&self, seat: Seat, cards: Laid) -> Event {
        Event::Play { seat, leads: self.must_lead(), cards, kind: None, kept: Readings::NONE }
    }

    #[inline]
    pub(super) fn pass_event(&self, seat: Seat) -> Event {
        match self.phase {
            Phase::Bidding => Event::Bid { seat, bid: 0 },
            Phase::Doubling => Event::Double { seat, times: 1 },
            _ => Event::Pass { seat },
        }
    }

    /// Refuses a decision of `phase` by `seat`, unless that is what is due.
    #[inline(always)]
    fn check_turn(&self, phase: Phase, seat: Seat) -> Result<(), RuleName> {
        if phase != self.phase {
            return Err(RuleName::UNEXPECTED_EVENT);
        }
        if seat != self.turn {
            return Err(RuleName::OUT_OF_TURN);
        }
        Ok(())
    }

    #[inline(always)]
    fn check_play(&self, cards: Laid, kind: Option<Kind>) -> Result<Event, RuleName> {
        let held = match cards {
            Laid::Suited(cards) => cards.without(self.hand(self.turn)) == Cards::NONE,
            Laid::Suitless(ranks) => self.ranks(self.turn).contains(ranks),
            Laid::Surplus(_) => false,
        };
        if !held {
            return Err(CARD_NOT_HELD);
        }
        let kept = self.rules.plays.kept(cards.ranks(), self.to_beat);
        if kept.is_empty() {
            return Err(self.refusal(cards.ranks()));
        }
        if kind.is_some_and(|kind| kept.iter().all(|reading| reading.kind != kind)) {
            return Err(RuleName::WRONG_OUTCOME);
        }
        Ok(match cards {
            Laid::Suited(_) if self.suited => self.laid_event(cards, kept),
            _ => self.play_event(cards.ranks(), kept),
        })
    }

    /// The rarer events stand apart from plays and passes, which then need no jump table.
    #[inline(never)]
    fn check_before_play(&self, event: Event) -> Result<(), RuleName> {
        match event {
            Event::Bid { seat, bid } => {
                self.check_turn(Phase::Bidding, seat)?;
                if bid == 0 || self.open_bids().contains(&bid) { Ok(()) } else { Err(ILLEGAL_BID) }
            }
            Event::Double { seat, times } => {
                self.check_turn(Phase::Doubling, seat)?;
                if self.rules.doubling.choices().contains(&times) { Ok(()) } else { Err(ILLEGAL_BID) }
            }
            Event::Landlord { .. } if self.phase == Phase::Bidding && self.bids == 0 => Ok(()),
            _ => Err(RuleName::UNEXPECTED_EVENT),
        }
    }

    #[cold]
    fn refusal(&self, cards: Ranks) -> RuleName {
        if self.rules.plays.kept(cards, Readings::NONE).is_empty() { NOT_A_PLAY } else { DOES_NOT_BEAT }
    }

    /// The random decision of a seat that bids or doubles.
    #[inline(always)]
    fn random_before_play(&self, rng: &mut Rng) -> Event {
        let seat = self.turn;
        if self.phase == Phase::Doubling {
            let choices = self.rules.doubling.choices();
            return Event::Double { seat, times: choices[rng.draw(choices.len() as u32) as usize] };
        }
        let bids = self.open_bids();
        let place = rng.draw(1 + bids.len() as u32) as u8;
        Event::Bid { seat, bid: if place == 0 { 0 } else { bids.start + place - 1 } }
    }

    /// The random play of the seat to act, or none for a pass.
    #[inline(always)]
    fn random_play(&self, rng: &mut Rng, bits: impl Bits) -> Option<(Ranks, Readings)> {
        let passes = u32::from(!self.must_lead());
        self.options().pick(
            bits,
            #[inline(always)]
            |plays| rng.draw(passes + plays).checked_sub(passes),
        )
    }

    #[inline(always)]
    pub(super) fn play(&mut self, laid: Laid, kept: Readings) {
        let seat = self.turn;
        let hand = self.hand(seat);
        let cards = if let Laid::Suited(cards) = laid { cards } else { hand.take(laid.ranks()) };
        let rest = hand.without(cards);
        self.hands[seat.slot()] = rest;
        self.ranks[seat.slot()] = self.ranks(seat).minus(laid.ranks());
        self.left[seat.slot()] = rest.len() as u8;
        self.plays_made[seat.slot()] += 1;
        self.bombs += u8::from(kept.first().kind.explodes());
        self.to_beat = kept;
        self.last_cards = laid.ranks();
        self.last_seat = seat;
        self.passes = 0;
        self.turn = next(seat);
        if rest == Cards::NONE {
            self.phase = Phase::Won;
        }
    }
}

impl Sealed for Doudizhu {}

impl Game for Doudizhu {
    const NAME: &'static str = "doudizhu";
    const SEATS: &'static [Seat] = &SEATS;
    type Rules = Rules;
    type Move = Move;
}

impl Rulebook for Doudizhu {
    type Deal = Deal;
    type Event = Event;
    const ROLES: Option<[&'static str; 2]> = Some(["landlord", "peasant"]);
    const REASONS: &'static [&'static str] = &["played", "passed_out"];

    #[inline(always)]
    fn deal(_: &Self::Rules, index: u64, rng: &mut Rng) -> Deal {
        Deal::at(index, rng.hands::<54>(HAND as u64).map(Cards::at_places))
    }

    /// A log without suits, or with the kitty already in the first hand, is held to what it shows.
    fn same_deal(logged: &Deal, seeded: &Deal) -> bool {
        let mut hands = seeded.hands;
        if logged.kitty == Cards::NONE {
            hands[seeded.first.slot()] = hands[seeded.first.slot()].with(seeded.kitty);
        }
        let same_ranks = || logged.hands.map(Cards::ranks) == hands.map(Cards::ranks);
        logged.first == seeded.first && if logged.suited { logged.hands == hands } else { same_ranks() }
    }

    fn admits(rules: &Rules, deal: &Deal) -> crate::error::Result<()> {
        if deal.kitty == Cards::NONE && rules.bidding != Bidding::None {
            crate::error::fail!("the deal has no kitty, so it can be played only with bidding=none");
        }
        Ok(())
    }

    #[inline(always)]
    fn start(rules: &Rules, deal: &Deal, outcomes: &mut impl FnMut(Event)) -> Self {
        let hands = [deal.hands[0], deal.hands[1], deal.hands[2], Cards::NONE];
        let ranks = hands.map(Cards::ranks);
        let mut game = Self {
            rules: *rules,
            suited: deal.suited,
            first: deal.first,
            phase: Phase::Bidding,
            turn: deal.first,
            hands,
            ranks,
            ever_held: ranks,
            left: [HAND as u8, HAND as u8, HAND as u8, 0],
            kitty: deal.kitty,
            landlord: deal.first,
            stake: 0,
            bids: 0,
            caller: deal.first,
            times: [None; 4],
            passes: 0,
            to_beat: Readings::NONE,
            last_cards: Ranks::NONE,
            last_seat: deal.first,
            bombs: 0,
            plays_made: [0; 4],
        };
        if rules.bidding == Bidding::None {
            game.make_landlord(deal.first, 1);
            outcomes(Event::Landlord { seat: deal.first, stake: 1 });
        }
        game
    }

    #[inline]
    fn to_act(&self) -> Option<Seat> {
        matches!(self.phase, Phase::Bidding | Phase::Doubling | Phase::Play).then_some(self.turn)
    }

    fn legal(&self, moves: &mut Vec<Move>) {
        match self.phase {
            Phase::Bidding => {
                moves.push(Move::Pass);
                moves.extend(self.open_bids().map(Move::Bid));
            }
            Phase::Doubling => moves.extend(self.rules.doubling.choices().iter().copied().map(Move::Times)),
            Phase::Play => {
                if !self.must_lead() {
                    moves.push(Move::Pass);
                }
                self.options().each(|cards, _| moves.push(Move::Play(cards)));
            }
            Phase::PassedOut | Phase::Won => {}
        }
    }

    #[inline(always)]
    fn random(&self, rng: &mut Rng, bits: impl Bits) -> Event {
        if self.phase != Phase::Play {
            return self.random_before_play(rng);
        }
        match self.random_play(rng, bits) {
            Some((ranks, kept)) => self.play_event(ranks, kept),
            None => Event::Pass { seat: self.turn },
        }
    }

    /// Each sort of decision gets its own copy of the code that applies it, compiled for that sort.
    #[inline(always)]
    fn decide_at_random(&mut self, rng: &mut Rng, bits: impl Bits, tell: impl FnMut(Event)) {
        if self.phase != Phase::Play {
            return self.tell_and_apply(self.random_before_play(rng), tell);
        }
        match self.random_play(rng, bits) {
            Some((ranks, kept)) => self.tell_and_apply(self.play_event(ranks, kept), tell),
            None => self.tell_and_apply(Event::Pass { seat: self.turn }, tell),
        }
    }

    #[inline]
    fn propose(&self, choice: Move) -> Event {
        match choice {
            Move::Pass => self.pass_event(self.turn),
            Move::Bid(bid) => Event::Bid { seat: self.turn, bid },
            Move::Play(ranks) => self.proposal(self.turn, Laid::Suitless(ranks)),
            Move::Times(times) => Event::Double { seat: self.turn, times },
        }
    }

    fn choice(event: &Event) -> Option<Move> {
        match *event {
            Event::Bid { bid: 0, .. } | Event::Pass { .. } => Some(Move::Pass),
            Event::Bid { bid, .. } => Some(Move::Bid(bid)),
            Event::Double { times, .. } => Some(Move::Times(times)),
            Event::Play { cards, .. } => Some(Move::Play(cards.ranks())),
            Event::Landlord { .. } | Event::TrickWin { .. } => None,
        }
    }

    #[inline(always)]
    fn check(&self, event: &Event) -> Result<Event, RuleName> {
        match *event {
            Event::Play { seat, leads, cards, kind, .. } if leads == self.must_lead() => {
                self.check_turn(Phase::Play, seat)?;
                self.check_play(cards, kind)
            }
            Event::Pass { seat } => {
                self.check_turn(Phase::Play, seat)?;
                if self.must_lead() { Err(LEADER_CANNOT_PASS) } else { Ok(*event) }
            }
            other => self.check_before_play(other).map(|()| other),
        }
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, event: Event, mut outcomes: impl FnMut(Event)) {
        match event {
            Event::Play { cards, kept, .. } => self.play(cards, kept),
            Event::Pass { .. } => {
                self.passes += 1;
                self.turn = next(self.turn);
                if self.passes == 2 {
                    self.to_beat = Readings::NONE;
                    outcomes(Event::TrickWin { seat: self.turn });
                }
            }
            Event::Bid { bid, .. } => self.bid(bid, &mut outcomes),
            Event::Landlord { seat, stake } => self.make_landlord(seat, stake),
            Event::Double { times, .. } => self.double(times),
            Event::TrickWin { .. } => {}
        }
    }

    #[inline(always)]
    fn end(&self) -> Option<End> {
        match self.phase {
            Phase::Bidding | Phase::Doubling | Phase::Play => None,
            Phase::PassedOut => Some(End::new(PASSED_OUT, &[0; 3])),
            Phase::Won => Some(End::new(PLAYED, &self.scores())),
        }
    }

    fn side(&self, seat: Seat) -> Option<u8> {
        self.has_landlord().then_some(u8::from(seat != self.landlord))
    }

    #[inline]
    fn masked(&self, seat: Seat) -> Self {
        let pool = next(seat);
        let (kitty, unseen_kitty) =
            if self.has_landlord() { (self.kitty, Cards::NONE) } else { (Cards::NONE, self.kitty) };
        let unseen = self.hand(pool).with(self.hand(next(pool))).with(unseen_kitty);
        // Changing a copy in place would make the processor wait when that is copied on.
        let kept = |slot: usize, own: Cards| select_unpredictable(slot == seat.slot(), own, Cards::NONE);
        let hands: [Cards; 4] =
            from_fn(|slot| select_unpredictable(slot == pool.slot(), unseen, kept(slot, self.hands[slot])));
        let ranks = hands.map(Cards::ranks);
        let ever_held = from_fn(|slot| self.ever_held[slot].minus(self.ranks[slot]).plus(ranks[slot]));
        Self { hands, ranks, ever_held, kitty, ..self.clone() }
    }
}
