//! Judging a game whose moves come one at a time, between those of other games. It counts them as a move list does.

use std::sync::Arc;

use super::any_record::AnyRecord;
use super::referee::Referee;
use crate::bits::{Bits, HotLoop, fastest};
use crate::error::{Result, fail};
use crate::json::short_of;
use crate::record::{Close, Header, Stop, Time};
use crate::rulebook::{End, GivenDeal, Item, Playable, Scores, Violation};
use crate::seat::Seat;

/// Room for the events of most games. It is less than for a whole record, since a million games may be open.
const FIRST_EVENTS: usize = 64;

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    InPlay,
    /// The last move has been made, and a log may still name the winner of its trick.
    AtLastTrick,
    Over,
    Illegal,
}

/// A move as a log gives it.
#[derive(Clone, Copy)]
pub(crate) enum GivenMove<'a> {
    Words(&'a str),
    Cards(&'a [Item]),
}

/// A game of any kind that is being judged. An error makes it unreadable.
pub(crate) trait AnyListing: Send {
    fn standing(&self) -> Standing;

    /// Without a seat, the move is that of whoever is due.
    fn make(&mut self, given: &GivenMove, seat: Option<Seat>, time: Option<Time>) -> Result<Standing>;

    fn name_trick_winner(&mut self, seat: Seat) -> Standing;

    /// Checks the deal again, now that the log has shown its pile.
    fn confirm(&mut self, given: &GivenDeal) -> Result<Standing>;

    /// The scores that the rules give, if the game is over.
    fn due_scores(&mut self) -> Option<Scores>;

    fn refuse(&mut self, violation: Violation);

    /// Without a `stop`, a game that is not over is cut short. `fault_place` goes before the message of a fault.
    fn close(
        self: Box<Self>,
        header: Header,
        stop: Option<Stop>,
        fault_place: &dyn Fn() -> String,
    ) -> Box<dyn AnyRecord>;
}

pub(super) struct Listing<G: Playable> {
    referee: Referee<G>,
    rules: G::Rules,
    reading: G::Reading,
}

impl<G: Playable> Listing<G> {
    pub(super) fn start(rules: G::Rules, header: Arc<Header>, given: &GivenDeal) -> Result<Self> {
        let mut reading = G::Reading::default();
        let mut referee = Referee::with_room(header, rules, None, FIRST_EVENTS);
        referee.start_list(G::deal_of(&rules, given, &mut reading)?);
        Ok(Self { referee, rules, reading })
    }

    #[inline(always)]
    fn add(&mut self, listed: G::Listed, seat: Option<Seat>, time: Option<Time>) {
        self.referee.settle();
        self.referee.listed_move(listed, seat, None, time);
    }
}

struct Making<'a, G: Playable> {
    listing: &'a mut Listing<G>,
    given: &'a GivenMove<'a>,
    seat: Option<Seat>,
    time: Option<Time>,
}

impl<G: Playable> HotLoop for Making<'_, G> {
    type Output = Result<Standing>;

    #[inline(always)]
    fn run<B: Bits>(self, _: B) -> Result<Standing> {
        let Self { listing, given: &(mut given), mut seat, mut time } = self;
        loop {
            let (listed, more) = match given {
                GivenMove::Words(words) => match G::read_short_move(short_of(words)) {
                    Some(listed) => (listed, &[][..]),
                    None => (G::read_move(&listing.rules, words, &mut listing.reading)?, &[][..]),
                },
                GivenMove::Cards([]) if G::MAP_KEYS.plays_singly => fail!("there is no card"),
                GivenMove::Cards(cards) => {
                    let (played, more) =
                        cards.split_at(if G::MAP_KEYS.plays_singly { 1 } else { cards.len() });
                    (G::play_of(played, &mut listing.reading)?, more)
                }
            };
            listing.add(listed, seat.take(), time.take());
            if more.is_empty() {
                return Ok(listing.standing());
            }
            given = GivenMove::Cards(more);
        }
    }
}

impl<G: Playable> AnyListing for Listing<G> {
    #[inline]
    fn standing(&self) -> Standing {
        match self.referee.state().map(G::to_act) {
            None => Standing::Illegal,
            Some(Some(_)) => Standing::InPlay,
            Some(None) if self.referee.awaits(G::trick_win(G::SEATS[0])) => Standing::AtLastTrick,
            Some(None) => Standing::Over,
        }
    }

    fn make(&mut self, given: &GivenMove, seat: Option<Seat>, time: Option<Time>) -> Result<Standing> {
        fastest(Making { listing: self, given, seat, time })
    }

    fn name_trick_winner(&mut self, seat: Seat) -> Standing {
        if let Some(outcome) = G::trick_win(seat) {
            self.referee.event(&outcome, None, None);
        }
        self.standing()
    }

    fn confirm(&mut self, given: &GivenDeal) -> Result<Standing> {
        if let Err(violation) = G::deal_of(&self.rules, given, &mut self.reading)? {
            self.refuse(violation);
        }
        Ok(self.standing())
    }

    fn due_scores(&mut self) -> Option<Scores> {
        self.referee.settle();
        self.referee.due_end().map(|End { scores, .. }| scores)
    }

    fn refuse(&mut self, violation: Violation) {
        self.referee.refuse(violation);
    }

    fn close(
        mut self: Box<Self>,
        header: Header,
        stop: Option<Stop>,
        fault_place: &dyn Fn() -> String,
    ) -> Box<dyn AnyRecord> {
        self.referee.settle();
        match (stop, self.referee.due_end()) {
            (Some(stop), _) => self.referee.stop(stop),
            (None, Some(end)) => self.referee.end(end),
            (None, None) => {}
        }
        let mut record = self.referee.finish();
        record.header = Arc::new(header);
        if let Close::Fault(fault) = &mut record.close {
            fault.message = format!("{}: {}", fault_place(), fault.message);
        }
        Box::new(record)
    }
}
