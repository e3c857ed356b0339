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
const MOST_QUEUED: u16 = 128;
const PAGE: usize = 8;

#[derive(Clone, Copy, Default)]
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

/// One game's moves among the [`Queues`]. It lies in the table of the open games, so that noting a move needs nothing of
/// the game itself.
pub(super) struct Queue {
    latest_page: u32,
    length: u16,
    /// Whether the game's next move may wait.
    pub is_open: bool,
}

impl Queue {
    pub(super) fn new(is_open: bool) -> Self {
        Self { latest_page: 0, length: 0, is_open }
    }
}

/// The waiting moves of all games, in pages that any game may take. A list for each game would spread them over more
/// memory than the processor can keep track of.
#[derive(Default)]
pub(super) struct Queues {
    pages: Vec<[Queued; PAGE]>,
    /// For each page, the one before it in its queue.
    earlier_pages: Vec<u32>,
    free_pages: Vec<u32>,
    drained: Vec<Queued>,
}

impl Queues {
    /// Notes the move of a line, and says whether it could.
    #[inline(always)]
    pub(super) fn add(&mut self, queue: &mut Queue, said: &Said, facts: &Facts, place: Place) -> bool {
        let has_room = queue.is_open && queue.length < MOST_QUEUED;
        let Some(queued) = Queued::of(said, facts, place).filter(|_| has_room) else { return false };
        let place_in_page = usize::from(queue.length) % PAGE;
        if place_in_page == 0 {
            queue.latest_page = self.page_after(queue.latest_page);
        }
        self.pages[queue.latest_page as usize][place_in_page] = queued;
        queue.length += 1;
        true
    }

    fn page_after(&mut self, earlier: u32) -> u32 {
        let page = self.free_pages.pop().unwrap_or_else(|| {
            self.pages.push([Queued::default(); PAGE]);
            self.earlier_pages.push(0);
            self.pages.len() as u32 - 1
        });
        self.earlier_pages[page as usize] = earlier;
        page
    }

    /// Empties a queue, and returns its moves in their order.
    pub(super) fn drain(&mut self, queue: &mut Queue) -> &[Queued] {
        let length = usize::from(std::mem::take(&mut queue.length));
        let (already_free, mut page) = (self.free_pages.len(), queue.latest_page);
        for _ in 0..length.div_ceil(PAGE) {
            self.free_pages.push(page);
            page = self.earlier_pages[page as usize];
        }
        self.drained.clear();
        for &page in self.free_pages[already_free..].iter().rev() {
            self.drained.extend_from_slice(&self.pages[page as usize]);
        }
        &self.drained[..length]
    }
}
