//! The course of a game: the deal, the rounds of betting, and the showdown.

use super::hands::HAND_SIZE;
use super::switches::Rules;
use super::types::{Deal, Event, Hands, Move};
use super::violations::{ALREADY_LOOKED, BAD_TARGET, ILLEGAL_BID, TOO_EARLY};
use crate::bits::{Bits, ones};
use crate::cards::{Card, CardSet, Suit};
use crate::chance::Rng;
use crate::error::{Result, fail};
use crate::rulebook::{End, Game, RuleName, Rulebook, Scores, Sealed};
use crate::seat::{MOST_SEATS, Seat};

/// What each seat pays before the first round.
pub(super) const ANTE: u32 = 1;

/// The place of the smallest raise in a blind seat's list of moves.
pub(super) const FIRST_RAISE: u16 = 3;

/// From `C2` to `SA`.
pub(super) const SORTED_DECK: [Card; 52] = {
    let mut deck = [Card::LOWEST; 52];
    let mut place = 0;
    while place < deck.len() {
        deck[place] = Card::at(Suit::at(place / 13), (place % 13) as u8);
        place += 1;
    }
    deck
};

/// A seat in a set of seats.
#[inline]
pub(super) fn bit(seat: Seat) -> u8 {
    1 << seat.index()
}

/// The game `zhajinhua`. The [module](super) has its rules.
///
/// ```
/// use kibitzer::{Table, Zhajinhua, zhajinhua::Move};
///
/// let mut table = Table::<Zhajinhua>::deal(Default::default(), 42, 0);
/// for _ in 0..3 {
///     table.play(Move::Fold)?;
/// }
/// assert_eq!(table.scores().unwrap(), [-1, -1, -1, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zhajinhua {
    pub(super) rules: Rules,
    pub(super) hands: Hands,
    pub(super) paid: [u32; MOST_SEATS],
    pub(super) first: Seat,
    pub(super) turn: Seat,
    /// From 1. It is one more than the rules allow once there has been a showdown.
    pub(super) round: u8,
    /// Whether nobody has moved in this round.
    pub(super) round_is_new: bool,
    pub(super) stake: u16,
    /// A bit for each seat that has looked.
    looked: u8,
    /// A bit for each seat that is still in.
    pub(super) still_in: u8,
}

impl Zhajinhua {
    #[inline]
    pub(super) fn has_looked(&self, seat: Seat) -> bool {
        self.looked & bit(seat) != 0
    }

    /// False for a seat that is not at the table.
    #[inline]
    pub(super) fn is_in(&self, seat: Seat) -> bool {
        seat >= Seat::P1 && self.still_in & bit(seat) != 0
    }

    #[inline]
    pub(super) fn pot(&self) -> u32 {
        self.paid.iter().sum()
    }

    /// So many chips, times the switch `base`.
    #[inline]
    pub(super) fn worth(&self, chips: u32) -> i64 {
        i64::from(chips) * i64::from(self.rules.base)
    }

    /// The round that is being played, or that was the last.
    #[inline]
    pub(super) fn round(&self) -> u8 {
        self.round.min(self.rules.rounds)
    }

    #[inline]
    pub(super) fn had_showdown(&self) -> bool {
        self.round > self.rules.rounds
    }

    /// The only seat that is still in.
    #[inline]
    pub(super) fn winner(&self) -> Option<Seat> {
        self.is_over().then(|| Seat::numbered(self.still_in.trailing_zeros() as usize))
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.still_in.is_power_of_two()
    }

    #[inline]
    pub(super) fn may_compare(&self) -> bool {
        self.round >= self.rules.compare_from
    }

    fn may_interrupt(&self, seat: Seat, choice: Move) -> bool {
        self.rules.any_time && self.is_in(seat) && matches!(choice, Move::Look | Move::Fold)
    }

    /// The seats that are still in, but for the one to act.
    #[inline]
    pub(super) fn rivals(&self) -> impl Iterator<Item = Seat> + use<> {
        ones(self.rival_bits()).map(|place| Seat::numbered(place as usize))
    }

    #[inline]
    fn rival_bits(&self) -> u64 {
        (self.still_in & !bit(self.turn)).into()
    }

    /// What a move costs the seat now.
    #[inline(always)]
    pub(super) fn cost(&self, seat: Seat, choice: Move) -> u32 {
        let blind_cost = match choice {
            Move::Look | Move::Fold => 0,
            Move::Call => u32::from(self.stake),
            Move::Raise(stake) => u32::from(stake),
            Move::Compare(_) => 2 * u32::from(self.stake),
        };
        blind_cost << u32::from(self.has_looked(seat))
    }

    /// The next seat that is still in.
    #[inline]
    pub(super) fn seat_after(&self, seat: Seat) -> Seat {
        let from = seat.index() as u32 + 1;
        let steps = self.still_in.rotate_right(from).trailing_zeros();
        Seat::numbered(((from + steps) % u8::BITS) as usize)
    }

    /// A number that grows from seat to seat within a round.
    #[inline]
    pub(super) fn order_in_round(&self, seat: Seat) -> usize {
        seat.index().wrapping_sub(self.first.index()) % u8::BITS as usize
    }

    /// Puts the loser out, and returns the winner.
    #[inline(always)]
    fn compare(&mut self, challenger: Seat, holder: Seat, outcomes: &mut impl FnMut(Event)) -> Seat {
        let challenger_wins = self.rules.beats(self.hands[challenger.index()], self.hands[holder.index()]);
        let (winner, loser) = if challenger_wins { (challenger, holder) } else { (holder, challenger) };
        self.still_in &= !bit(loser);
        outcomes(Event::Out { seat: loser });
        winner
    }

    #[inline(always)]
    fn pass_turn(&mut self, outcomes: &mut impl FnMut(Event)) {
        if self.is_over() {
            return;
        }
        let next = self.seat_after(self.turn);
        self.round_is_new = self.order_in_round(next) < self.order_in_round(self.turn);
        self.round += u8::from(self.round_is_new);
        self.turn = next;
        if self.had_showdown() {
            self.show_down(outcomes);
        }
    }

    /// The seat that would have opened the next round holds first.
    #[inline(always)]
    fn show_down(&mut self, outcomes: &mut impl FnMut(Event)) {
        let mut holder = self.turn;
        while !self.is_over() {
            holder = self.compare(self.seat_after(holder), holder, outcomes);
        }
    }
}

impl Sealed for Zhajinhua {}

impl Game for Zhajinhua {
    const NAME: &'static str = "zhajinhua";
    const SEATS: &'static [Seat] = &Seat::NUMBERED;
    type Rules = Rules;
    type Move = Move;
}

impl Rulebook for Zhajinhua {
    type Deal = Deal;
    type Event = Event;
    const REASONS: &'static [&'static str] = &["last_left", "showdown"];

    #[inline]
    fn seats(rules: &Rules) -> &'static [Seat] {
        rules.seats()
    }

    #[inline(always)]
    fn deal(rules: &Rules, index: u64, rng: &mut Rng) -> Deal {
        let seats = rules.seats();
        let mut deck = SORTED_DECK;
        let mut left = deck.len();
        let mut hands = Hands::default();
        for hand in &mut hands[..seats.len()] {
            for _ in 0..HAND_SIZE {
                hand.insert(rng.take(&mut deck, left));
                left -= 1;
            }
        }
        Deal::at(index, seats, hands)
    }

    fn admits(rules: &Rules, deal: &Deal) -> Result<()> {
        let dealt = deal.seats.len();
        let due = rules.seats().len();
        if dealt != due {
            fail!(
                "the deal is for {dealt} seats, and these rules for {due}; it needs the switch seats={dealt}"
            );
        }
        Ok(())
    }

    #[inline(always)]
    fn start(rules: &Rules, deal: &Deal, _: &mut impl FnMut(Event)) -> Self {
        let seats = deal.seats.len();
        Self {
            rules: *rules,
            hands: deal.hands,
            paid: std::array::from_fn(|place| if place < seats { ANTE } else { 0 }),
            first: deal.first,
            turn: deal.first,
            round: 1,
            round_is_new: true,
            stake: 1,
            looked: 0,
            still_in: (1 << seats) - 1,
        }
    }

    #[inline]
    fn to_act(&self) -> Option<Seat> {
        (!self.is_over()).then_some(self.turn)
    }

    fn legal(&self, moves: &mut Vec<Move>) {
        if self.is_over() {
            return;
        }
        if !self.has_looked(self.turn) {
            moves.push(Move::Look);
        }
        moves.extend([Move::Fold, Move::Call]);
        moves.extend((self.stake + 1..=self.rules.max_stake).map(Move::Raise));
        if self.may_compare() {
            moves.extend(self.rivals().map(Move::Compare));
        }
    }

    #[inline(always)]
    fn random(&self, rng: &mut Rng, bits: impl Bits) -> Event {
        let first_compare = u32::from(FIRST_RAISE + self.rules.max_stake - self.stake);
        let targets = if self.may_compare() { self.rival_bits() } else { 0 };
        // Places are counted in the list of a blind seat. One that has looked lacks the first move.
        let skipped = u32::from(self.has_looked(self.turn));
        let place = skipped + rng.draw_one_of_few(first_compare + targets.count_ones() - skipped);
        self.propose(match place {
            _ if place >= first_compare => {
                Move::Compare(Seat::numbered(bits.nth(targets, place - first_compare) as usize))
            }
            0 => Move::Look,
            1 => Move::Fold,
            2 => Move::Call,
            _ => Move::Raise(self.stake + 1 + place as u16 - FIRST_RAISE),
        })
    }

    #[inline]
    fn propose(&self, choice: Move) -> Event {
        Event::Decision { seat: self.turn, choice }
    }

    fn choice(event: &Event) -> Option<Move> {
        match *event {
            Event::Decision { choice, .. } => Some(choice),
            Event::Out { .. } => None,
        }
    }

    #[inline(always)]
    fn check(&self, event: &Event) -> Result<Event, RuleName> {
        let Event::Decision { seat, choice } = *event else { return Err(RuleName::UNEXPECTED_EVENT) };
        match choice {
            _ if seat != self.turn && !self.may_interrupt(seat, choice) => Err(RuleName::OUT_OF_TURN),
            Move::Look if self.has_looked(seat) => Err(ALREADY_LOOKED),
            Move::Raise(stake) if stake <= self.stake || stake > self.rules.max_stake => Err(ILLEGAL_BID),
            Move::Compare(_) if !self.may_compare() => Err(TOO_EARLY),
            Move::Compare(against) if against == seat || !self.is_in(against) => Err(BAD_TARGET),
            _ => Ok(*event),
        }
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, event: Event, mut outcomes: impl FnMut(Event)) {
        let Event::Decision { seat, choice } = event else { return };
        self.paid[seat.index()] += self.cost(seat, choice);
        match choice {
            Move::Look => {
                self.looked |= bit(seat);
                self.round_is_new = false;
                return;
            }
            Move::Fold if seat != self.turn => {
                self.still_in &= !bit(seat);
                self.round_is_new = false;
                return;
            }
            Move::Fold => self.still_in &= !bit(seat),
            Move::Call => {}
            Move::Raise(stake) => self.stake = stake,
            Move::Compare(against) => {
                self.compare(seat, against, &mut outcomes);
            }
        }
        self.pass_turn(&mut outcomes);
    }

    #[inline(always)]
    fn end(&self) -> Option<End> {
        let winner = self.winner()?;
        let mut scores: Scores = self.paid.map(|paid| -self.worth(paid));
        scores[winner.index()] += self.worth(self.pot());
        Some(End { reason: usize::from(self.had_showdown()), scores })
    }

    fn masked(&self, seat: Seat) -> Self {
        let mut hands = [CardSet::EMPTY; MOST_SEATS];
        if self.has_looked(seat) {
            hands[seat.index()] = self.hands[seat.index()];
        }
        Self { hands, ..*self }
    }

    /// More than a game takes, so that the room for a log also covers its deal and its end.
    fn typical_turns(rules: &Rules) -> u64 {
        5 * rules.seats().len() as u64
    }
}
