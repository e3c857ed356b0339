//! A move that waits for the referee.
//!
//! With thousands of tables open, a game is out of the processor's cache whenever its next line comes. So its moves are
//! only noted, and the referee takes them all at once when something depends on them.

use super::facts::{Fact, Facts, Place, Said, Who};
use crate::engine::GivenMove;
use crate::record::Time;
use crate::seat::Seat;

/// The most cards, or bytes of text. A longer move goes to the referee at once.
const LONGEST: usize = 8;
const NO_TIME: Time = Time(-1);
/// The referee takes them when so many are waiting.
const MOST_QUEUED: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Queued {
    line: u64,
    file: u32,
    time: Time,
    pub seat: Option<Seat>,
    is_in_words: bool,
    length: u8,
    bytes: [u8; LONGEST],
}

impl Queued {
    /// The move of a line that says nothing else.
    #[inline(always)]
    fn of(said: &Said, facts: &Facts, place: Place) -> Option<Self> {
        let (is_in_words, given) = match *facts.of(said) {
            [Fact::MoveOfCards(cards)] => (false, facts.cards(cards)),
            [Fact::MoveInWords(words)] => (true, facts.text(words).as_bytes()),
            _ => return None,
        };
        let seat = match said.seat {
            Some(Who::Name(_)) => return None,
            Some(Who::Seat(seat)) => Some(seat),
            None => None,
        };
        let length = u8::try_from(given.len()).ok().filter(|&length| usize::from(length) <= LONGEST)?;
        // Gathered in a register, since a copy of so few bytes would stall the processor.
        let bytes = given.iter().rev().fold(0_u64, |bytes, &byte| bytes << 8 | u64::from(byte)).to_le_bytes();
        Some(Self {
            line: place.line,
            time: said.time.unwrap_or(NO_TIME),
            file: place.file,
            seat,
            is_in_words,
            length,
            bytes,
        })
    }

    pub(super) fn place(&self) -> Place {
        Place { file: self.file, line: self.line }
    }

    pub(super) fn time(&self) -> Option<Time> {
        Some(self.time).filter(|&time| time != NO_TIME)
    }

    #[inline(always)]
    pub(super) fn given(&self) -> GivenMove<'_> {
        let bytes = &self.bytes[..self.length.into()];
        if self.is_in_words {
            GivenMove::Words(std::str::from_utf8(bytes).unwrap_or_default())
        } else {
            GivenMove::Cards(bytes)
        }
    }
}

/// It lies in the table of the open games, so that noting a move needs nothing of the game itself.
#[derive(Default)]
pub(super) struct Queue {
    pub moves: Vec<Queued>,
    /// Whether the game's next move may wait.
    pub is_open: bool,
}

impl Queue {
    /// Notes the move of a line, and says whether it could.
    #[inline(always)]
    pub(super) fn add(&mut self, said: &Said, facts: &Facts, place: Place) -> bool {
        let has_room = self.is_open && self.moves.len() < MOST_QUEUED;
        Queued::of(said, facts, place).filter(|_| has_room).map(|queued| self.moves.push(queued)).is_some()
    }
}
