//! The one question that is searched: can the leader's side take so many tricks?
//!
//! This is partition search. An answer comes with the cards whose ranks it rested on. It holds for every ending with the
//! same lengths in which those cards lie alike, however the small cards are placed.

use std::hint::select_unpredictable as select;

#[cfg(feature = "train")]
use super::coach::{Coach, Coached};
use super::ending::{Answer, Choice, Ending, Trick, and_higher, lowest_of, run_from, runs_of, suit_of};
use super::hunches::{Hunches, PastLeads};
use super::memory::Memory;
use super::order::{Order, Queue};
use super::sure;
use crate::bits::{Bits, HotLoop};

pub(super) struct Search<'a> {
    pub memory: Memory,
    pub hunches: Hunches,
    pub order: Order<'a>,
    #[cfg(feature = "train")]
    pub coach: Option<Coach>,
}

impl<'a> Search<'a> {
    pub(super) fn new(memory: Memory, order: Order<'a>) -> Self {
        Self {
            memory,
            hunches: Hunches::new(),
            order,
            #[cfg(feature = "train")]
            coach: None,
        }
    }

    /// Three endings in four have been met before, so the memory comes first.
    #[inline(always)]
    fn start_trick(&mut self, ending: &Ending, needed: u32, bits: impl Bits) -> Answer {
        #[cfg(feature = "train")]
        if self.coach.as_mut().is_some_and(Coach::counts_out) {
            return Answer { can_take: true, ranks: 0 };
        }
        match self.memory.recall(ending, needed) {
            Some(answer) => answer,
            None => bits.run(NewEnding { search: self, ending: *ending, needed }),
        }
    }

    #[inline(always)]
    fn work_out(&mut self, ending: &Ending, needed: u32, bits: impl Bits) -> Answer {
        if let Some(answer) = sure::answer(ending, needed) {
            return answer;
        }
        let mut answer = self.turn::<0>(&Choice { ending, trick: Trick::before_lead(ending), needed }, bits);
        answer.ranks &= ending.telling_cards();
        self.memory.note(ending, needed, answer);
        #[cfg(feature = "train")]
        self.coach.iter_mut().for_each(|coach| coach.noted(ending));
        answer
    }

    /// The turn of one seat. Half of the turns have only one run to play, and those need none of the bookkeeping.
    #[inline(always)]
    fn turn<const SEAT: usize>(&mut self, choice: &Choice, bits: impl Bits) -> Answer {
        let playable = choice.trick.playable(choice.ending.hand(SEAT));
        let runs = runs_of(playable);
        if SEAT == 0 || runs & (runs - 1) != 0 {
            return self.choose::<SEAT>(choice, playable, bits);
        }
        let answer = self.play::<SEAT>(choice, runs, playable, bits);
        let matters = (answer.can_take != SEAT.is_multiple_of(2)) & (playable & answer.ranks != 0);
        Answer { ranks: and_higher(answer.ranks | select(matters, runs, 0)), ..answer }
    }

    /// Tries one run after another, until one gives the answer that the seat's side wants.
    #[inline(always)]
    fn choose<const SEAT: usize>(&mut self, choice: &Choice, playable: u64, bits: impl Bits) -> Answer {
        let runs = runs_of(playable);
        let topic = Hunches::topic::<SEAT>(choice, playable);
        let hunch = self.hunches.card_for(topic, playable, bits);
        // Rating every lead pays. A later seat follows its hunch, and has its cards rated only if it has none.
        let past = if SEAT == 0 { self.hunches.past_leads(choice.ending, hunch) } else { PastLeads::NONE };
        let queue = if SEAT == 0 { self.order.queue::<SEAT>(choice, &past, bits) } else { Queue::EMPTY };
        let mut lowest = if SEAT == 0 {
            queue.first_of(runs, runs, bits)
        } else if hunch != 0 {
            hunch
        } else {
            let first = bits.run(FirstCard::<SEAT> { order: self.order, choice: *choice });
            self.hunches.note(topic, first, playable);
            first
        };
        #[cfg(feature = "train")]
        let is_real = self.watch::<SEAT>(choice, &past);
        #[cfg(not(feature = "train"))]
        let is_real = true;

        let (mut untried, mut failed, mut ranks) = (runs, 0, 0);
        loop {
            let run = run_from(lowest, playable);
            let answer = self.play::<SEAT>(choice, lowest, run, bits);
            if answer.can_take == SEAT.is_multiple_of(2) {
                if is_real {
                    self.hunches.note(topic, lowest, playable);
                    if SEAT == 0 {
                        self.hunches.note_leads(choice.ending, lowest, failed);
                    }
                }
                return answer;
            }
            failed |= lowest;
            // A card that failed as a small one speaks for all the small cards of its suit.
            let suit = suit_of(lowest);
            let is_small = run & answer.ranks == 0;
            untried &= !select(is_small, suit & !answer.ranks, lowest);
            // Cards count as equals only because they touch, so that must hold in every ending that shares the answer.
            // A run that was tried matters as a whole. One that is passed over needs just one card more.
            let touching = (answer.ranks & playable) >> 1 & playable & suit;
            ranks |= answer.ranks | select(is_small, touching, lowest);
            if untried == 0 {
                return Answer { can_take: answer.can_take, ranks: and_higher(ranks) };
            }
            lowest = if SEAT == 0 { queue.first_of(untried, runs, bits) } else { lowest_of(untried) };
        }
    }

    /// Plays a card of a run, and goes on.
    #[inline(always)]
    fn play<const SEAT: usize>(&mut self, choice: &Choice, lowest: u64, run: u64, bits: impl Bits) -> Answer {
        // If a run wins the trick, its highest card does so with the fewest ranks.
        let card = select(lowest & choice.trick.better != 0, (run + lowest) >> 1, lowest);
        let next = Choice { trick: choice.trick.with(card, SEAT, choice.ending), ..*choice };
        match SEAT {
            0 => self.turn::<1>(&next, bits),
            1 => self.turn::<2>(&next, bits),
            2 => self.turn::<3>(&next, bits),
            _ => self.end_trick(&next, bits),
        }
    }

    #[inline(always)]
    fn end_trick(&mut self, &Choice { ending, trick, needed }: &Choice, bits: impl Bits) -> Answer {
        let keeps_lead = trick.winner.is_multiple_of(2);
        let needed_by_winner = select(keeps_lead, needed, ending.tricks + 1 - needed) - 1;
        if needed_by_winner == 0 {
            return Answer { can_take: keeps_lead, ranks: and_higher(trick.winner_by_rank()) };
        }
        let next = ending.after(&trick, bits);
        let answer = self.start_trick(&next, needed_by_winner, bits);
        let ranks = bits.repack(answer.ranks, next.cards, ending.cards ^ trick.played);
        Answer { can_take: answer.can_take == keeps_lead, ranks: and_higher(ranks | trick.winner_by_rank()) }
    }
}

#[cfg(feature = "train")]
impl Coached for Search<'_> {
    fn coach_if_any(&mut self) -> Option<&mut Coach> {
        self.coach.as_mut()
    }

    fn answer(&mut self, choice: Choice) -> Answer {
        crate::bits::fastest(Question { search: self, choice })
    }

    fn take_back(&mut self, ending: &Ending) {
        self.memory.take_back(ending);
    }
}

/// An ending that is not in the memory. The search recurs through this task.
struct NewEnding<'s, 'a> {
    search: &'s mut Search<'a>,
    ending: Ending,
    needed: u32,
}

impl HotLoop for NewEnding<'_, '_> {
    type Output = Answer;

    #[inline(always)]
    fn run<B: Bits>(self, bits: B) -> Answer {
        self.search.work_out(&self.ending, self.needed, bits)
    }
}

/// The card that a later seat should try first. It is seldom asked for, and as a task it stays out of the hot loop.
struct FirstCard<'a, const SEAT: usize> {
    order: Order<'a>,
    choice: Choice<'a>,
}

impl<const SEAT: usize> HotLoop for FirstCard<'_, SEAT> {
    type Output = u64;

    #[inline(always)]
    fn run<B: Bits>(self, bits: B) -> u64 {
        let runs = runs_of(self.choice.trick.playable(self.choice.ending.hand(SEAT)));
        self.order.queue::<SEAT>(&self.choice, &PastLeads::NONE, bits).first_of(runs, runs, bits)
    }
}

/// The search from any point of a trick. The tricks needed are from 1 to all that are left.
pub(super) struct Question<'s, 'a> {
    pub search: &'s mut Search<'a>,
    pub choice: Choice<'s>,
}

impl HotLoop for Question<'_, '_> {
    type Output = Answer;

    #[inline(always)]
    fn run<B: Bits>(self, bits: B) -> Answer {
        let Self { search, choice } = self;
        match choice.trick.played.count_ones() {
            0 => search.start_trick(choice.ending, choice.needed, bits),
            1 => search.turn::<1>(&choice, bits),
            2 => search.turn::<2>(&choice, bits),
            3 => search.turn::<3>(&choice, bits),
            _ => search.end_trick(&choice, bits),
        }
    }
}
