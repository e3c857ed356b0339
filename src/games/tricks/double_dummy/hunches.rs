//! The cards that worked lately in like positions.
//!
//! Making the same play again leads to endings that are already in the memory. A wrong hunch costs only time.

use std::hint::select_unpredictable as select;

use super::ending::{Choice, EACH_SUIT, Ending, LANES, runs_of};
use crate::bits::Bits;

const TOPIC_BITS: u32 = 14;
const LAYOUT_BITS: u32 = 11;
const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A kind of position, as a place in a table and a few bits more to tell it from others there.
#[derive(Clone, Copy)]
pub(super) struct Topic {
    place: usize,
    tag: u16,
}

/// What became of each lead when its suit lay as it does now, and some lead worked.
#[derive(Clone, Copy)]
pub(super) struct PastLeads {
    /// The lead that worked when the side had these lengths.
    pub hunch: u64,
    pub tried: u64,
    pub worked_last_time: u64,
    pub worked_before: u64,
}

impl PastLeads {
    pub(super) const NONE: Self = Self { hunch: 0, tried: 0, worked_last_time: 0, worked_before: 0 };
}

pub(super) struct Hunches {
    /// A tag, and in the lowest four bits the card's place among the playable ones.
    cards: Box<[u16; 1 << TOPIC_BITS]>,
    /// By the layout of a suit, its lane of the last three sets of [`PastLeads`].
    leads: Box<[[u16; 4]; 1 << LAYOUT_BITS]>,
}

#[inline(always)]
fn layout(ending: &Ending, lane: u32) -> usize {
    let part = |cards: u64| cards >> lane & 0xFFFF;
    let word = part(ending.odd) | part(ending.late) << 16 | part(ending.cards) << 32 | u64::from(lane) << 48;
    (word.wrapping_mul(SCATTER) >> (64 - LAYOUT_BITS)) as usize
}

impl Hunches {
    pub(super) fn new() -> Self {
        Self { cards: Box::new([0; _]), leads: Box::new([[0; 4]; _]) }
    }

    pub(super) fn clear(&mut self) {
        self.cards.fill(0);
        self.leads.fill([0; 4]);
    }

    /// A seat that follows suit goes by how that suit lies. Otherwise it goes by the lengths of its side.
    #[inline(always)]
    pub(super) fn topic<const SEAT: usize>(Choice { ending, trick, .. }: &Choice, playable: u64) -> Topic {
        let led = |cards: u64| cards & trick.suit_led;
        let layout = led(ending.odd)
            ^ led(ending.late).rotate_left(16)
            ^ trick.best.rotate_left(32)
            ^ led(ending.cards).rotate_left(48);
        let lengths = ending.lengths >> (4 * (SEAT % 2)) & (0x0F0F * EACH_SUIT) | led(0x10 * EACH_SUIT);
        let word = select(led(playable) == 0, lengths, layout) ^ ((4 * SEAT + trick.winner) as u64) << 60;
        let product = u128::from(word) * u128::from(SCATTER);
        let hash = (product >> 64) as u64 ^ product as u64;
        Topic { place: (hash >> (64 - TOPIC_BITS)) as usize, tag: hash as u16 & !15 }
    }

    /// The lowest card of a playable run, or 0.
    #[inline(always)]
    pub(super) fn card_for(&self, topic: Topic, playable: u64, bits: impl Bits) -> u64 {
        let place = self.cards[topic.place] ^ topic.tag;
        if place > 15 {
            return 0;
        }
        let up_to_it = (bits.deposit(1 << place, playable) << 1).wrapping_sub(1);
        1 << (runs_of(playable) & up_to_it | 1).ilog2()
    }

    #[inline(always)]
    pub(super) fn note(&mut self, topic: Topic, card: u64, playable: u64) {
        self.cards[topic.place] = topic.tag | (playable & (card - 1)).count_ones() as u16;
    }

    #[inline(always)]
    pub(super) fn past_leads(&self, ending: &Ending, hunch: u64) -> PastLeads {
        let mut past = PastLeads { hunch, ..PastLeads::NONE };
        for lane in LANES {
            let [tried, last_time, before, _] = self.leads[layout(ending, lane)];
            past.tried |= u64::from(tried) << lane;
            past.worked_last_time |= u64::from(last_time) << lane;
            past.worked_before |= u64::from(before) << lane;
        }
        past
    }

    #[inline(always)]
    pub(super) fn note_leads(&mut self, ending: &Ending, worked: u64, failed: u64) {
        let mut rest = worked | failed;
        while rest != 0 {
            let lane = rest.trailing_zeros() & 48;
            let now = (rest >> lane) as u16;
            let [tried, last_time, before, _] = &mut self.leads[layout(ending, lane)];
            *tried |= now;
            *before = *before & !now | *last_time & now;
            *last_time = *last_time & !now | (worked >> lane) as u16;
            rest &= !(0xFFFF << lane);
        }
    }
}
