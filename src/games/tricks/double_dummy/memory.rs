//! The answers that the search has found.
//!
//! Endings with the same lengths share a *shelf*. On it, each answer is a pattern of who holds the highest cards of each
//! suit. Four patterns fill a line of the processor's cache, and are compared with an ending at once.
//! A pattern is exact, and says nothing of seats or suits by name, so it is true in any deal.

use std::cmp::Reverse;
use std::ops::Range;

use super::ending::{Answer, EACH_SUIT, Ending, GUARDS};

/// The most that one memory is ever allowed. A rare deal could use more. It then takes longer, and gets the same results.
pub(super) const MOST_BYTES: usize = 48 << 20;

const IN_A_LINE: usize = 4;
/// A pattern has its cards one bit higher than an ending, and never the 13th of a suit. That leaves these bits free.
const SPARE: u64 = 0xF * EACH_SUIT;
/// The carries out of the spare bits of the first lane and of the second.
const CAN_TAKE: u64 = 1 << 4;
const CANNOT_TAKE: u64 = 1 << 20;
const FEWEST_SHELVES: usize = 16;
/// The lines that a level takes at a time. It is also the longest shelf. The tests' small pages overflow often.
const PAGE: usize = if cfg!(test) { 4 } else { 1024 };

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line {
    /// [`Ending::odd`] for the cards that matter. In each lane, one more bit marks where they end.
    odd: [u64; IN_A_LINE],
    /// Likewise [`Ending::late`]. The spare bits of the first lane hold a number of tricks that can be taken, and those
    /// of the second hold 15 less a number that cannot. An empty place has 0 in both, which settles nothing.
    late: [u64; IN_A_LINE],
}

/// The bits above the mark of each lane.
#[inline(always)]
fn cards_of(odd: u64) -> u64 {
    !(odd ^ odd.wrapping_sub(EACH_SUIT))
}

#[derive(Clone, Copy, Default)]
struct Shelf {
    /// It is 0 while the shelf is free.
    key: u64,
    first_line: u32,
    patterns: u32,
}

/// The last length follows from the others, and so gives way to whether there are trumps.
#[inline(always)]
fn key_of(ending: &Ending) -> u64 {
    ending.lengths << 4 | ending.trumps & 4 | 1
}

/// The answers for endings with one number of tricks.
struct Level {
    /// A hash table whose size is a power of two. It is at most half full.
    shelves: Vec<Shelf>,
    shelves_used: usize,
    /// The first line of each of its pages. Each shelf has a stretch of a page, whose length is a power of two.
    pages: Vec<usize>,
    /// What is left of the latest page.
    unused: Range<usize>,
    /// By the logarithm of their length, the stretches that shelves have outgrown.
    outgrown: [Vec<usize>; PAGE.ilog2() as usize + 1],
}

impl Level {
    fn new() -> Self {
        let shelves = vec![Shelf::default(); FEWEST_SHELVES];
        Self { shelves, shelves_used: 0, pages: Vec::new(), unused: 0..0, outgrown: Default::default() }
    }

    /// The place of a shelf, or the free one where it belongs.
    #[inline(always)]
    fn place_of(&self, key: u64) -> usize {
        let product = u128::from(key) * 0x9E37_79B9_7F4A_7C15;
        let last = self.shelves.len() - 1;
        let mut place = ((product >> 64) as u64 ^ product as u64 >> 32) as usize & last;
        while self.shelves[place].key != key && self.shelves[place].key != 0 {
            place = (place + 1) & last;
        }
        place
    }

    fn double_shelves(&mut self) {
        let used = Vec::from_iter(self.shelves.iter().copied().filter(|shelf| shelf.key != 0));
        self.shelves.fill(Shelf::default());
        self.shelves.resize(2 * self.shelves.len(), Shelf::default());
        for shelf in used {
            let place = self.place_of(shelf.key);
            self.shelves[place] = shelf;
        }
    }

    /// The start of a free stretch, if it has one without a new page.
    #[inline(always)]
    fn take_stretch(&mut self, length: usize) -> Option<usize> {
        self.outgrown[length.ilog2() as usize].pop().or_else(|| {
            let start = (self.unused.len() >= length).then_some(self.unused.start)?;
            self.unused.start += length;
            Some(start)
        })
    }
}

pub(super) struct Memory {
    /// By the tricks that are left.
    levels: [Level; 14],
    /// The pages of all levels. They are one allocation, since growing and freeing many would leave as much again in holes.
    lines: Vec<Line>,
    free_pages: Vec<usize>,
    /// The bytes that it may take.
    allowance: fn() -> usize,
}

impl Memory {
    pub(super) fn new(allowance: fn() -> usize) -> Self {
        // The system gives real memory only for the lines that come into use.
        let lines = Vec::with_capacity(allowance().min(MOST_BYTES) / size_of::<Line>());
        Self { levels: std::array::from_fn(|_| Level::new()), lines, free_pages: Vec::new(), allowance }
    }

    pub(super) fn clear(&mut self) {
        (0..self.levels.len()).for_each(|tricks| self.forget_level(tricks));
        // The same pages then serve again, and are still in the processor's cache.
        self.free_pages.sort_unstable_by_key(|&page| Reverse(page));
    }

    pub(super) fn bytes(&self) -> usize {
        let shelves: usize = self.levels.iter().map(|level| level.shelves.len()).sum();
        shelves * size_of::<Shelf>() + self.lines.len() * size_of::<Line>()
    }

    #[inline(always)]
    pub(super) fn recall(&self, ending: &Ending, needed: u32) -> Option<Answer> {
        let level = &self.levels[ending.tricks as usize];
        let shelf = level.shelves[level.place_of(key_of(ending))];
        let lines = &self.lines[shelf.first_line as usize..][..(shelf.patterns as usize).div_ceil(IN_A_LINE)];
        let (odd, late) = (ending.odd << 1, ending.late << 1);
        // Added to the spare bits of a pattern, this carries if they settle the question.
        let question = u64::from((16 - needed) | (needed + 1) << 16);
        // The newest patterns are the likeliest to fit.
        for line in lines.iter().rev() {
            let mut fitting = 0u32;
            for place in 0..IN_A_LINE {
                let differences = (line.odd[place] ^ odd) | (line.late[place] ^ late);
                let carries = ((line.late[place] & SPARE) + question) & (CAN_TAKE | CANNOT_TAKE);
                fitting |=
                    u32::from((differences & cards_of(line.odd[place]) == 0) & (carries != 0)) << place;
            }
            if let Some(place) = fitting.checked_ilog2() {
                let place = place as usize % IN_A_LINE;
                let can_take = line.late[place] & 15 != 0;
                return Some(Answer { can_take, ranks: cards_of(line.odd[place]) >> 1 });
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn note(&mut self, ending: &Ending, needed: u32, answer: Answer) {
        let (tricks, key) = (ending.tricks as usize, key_of(ending));
        let (place, shelf) = loop {
            if let Some(found) = self.shelf_with_room(tricks, key) {
                break found;
            }
        };
        let count = shelf.patterns as usize;
        let line = &mut self.lines[shelf.first_line as usize + count / IN_A_LINE];
        if count.is_multiple_of(IN_A_LINE) {
            *line = Line::default();
        }
        let cards = answer.ranks << 1;
        let marks = (answer.ranks | GUARDS) & !cards;
        let bound = if answer.can_take { needed } else { (15 - needed) << 16 };
        line.odd[count % IN_A_LINE] = ending.odd << 1 & cards | marks;
        line.late[count % IN_A_LINE] = ending.late << 1 & cards | u64::from(bound);
        let level = &mut self.levels[tricks];
        level.shelves_used += usize::from(level.shelves[place].key == 0);
        level.shelves[place] = Shelf { key, first_line: shelf.first_line, patterns: shelf.patterns + 1 };
    }

    /// The place of a shelf, and that shelf on a stretch with room. If the level must grow first, this does that instead.
    #[inline(always)]
    fn shelf_with_room(&mut self, tricks: usize, key: u64) -> Option<(usize, Shelf)> {
        let level = &mut self.levels[tricks];
        if 2 * level.shelves_used >= level.shelves.len() {
            self.add_shelves(tricks);
            return None;
        }
        let place = level.place_of(key);
        let mut shelf = level.shelves[place];
        let (start, count) = (shelf.first_line as usize, shelf.patterns as usize);
        let length = count / IN_A_LINE;
        if length == PAGE {
            self.lines.copy_within(start + PAGE / 2..start + PAGE, start);
            shelf.patterns /= 2;
        } else if count == 0 || (length > 0 && count.is_power_of_two()) {
            let Some(new_start) = level.take_stretch((2 * length).max(1)) else {
                self.add_page(tricks);
                return None;
            };
            if length > 0 {
                self.lines.copy_within(start..start + length, new_start);
                level.outgrown[length.ilog2() as usize].push(start);
            }
            shelf.first_line = new_start as u32;
        }
        Some((place, shelf))
    }

    /// It keeps as many shelves as it has just needed.
    fn forget_level(&mut self, tricks: usize) {
        let level = &mut self.levels[tricks];
        level.shelves.truncate((2 * level.shelves_used).next_power_of_two().max(FEWEST_SHELVES));
        level.shelves.fill(Shelf::default());
        level.outgrown.iter_mut().for_each(Vec::clear);
        (level.shelves_used, level.unused) = (0, 0..0);
        self.free_pages.append(&mut level.pages);
    }

    /// The shelves of twelve levels may take a quarter of the allowance. A level that outgrows its part starts afresh.
    #[cold]
    fn add_shelves(&mut self, tricks: usize) {
        if 2 * self.levels[tricks].shelves.len() * size_of::<Shelf>() <= (self.allowance)() / 4 / 12 {
            self.levels[tricks].double_shelves();
        } else {
            self.forget_level(tricks);
        }
    }

    /// The lines may take the rest. Past that it forgets its largest level, whose answers the one below soon gives again.
    #[cold]
    fn add_page(&mut self, tricks: usize) {
        let is_full = (self.lines.len() + PAGE) * size_of::<Line>() > (self.allowance)() / 4 * 3;
        if is_full && self.free_pages.is_empty() {
            let largest = (0..self.levels.len()).max_by_key(|&level| self.levels[level].pages.len());
            self.forget_level(largest.unwrap_or(tricks));
        }
        let page = self.free_pages.pop().unwrap_or_else(|| {
            self.lines.resize(self.lines.len() + PAGE, Line::default());
            self.lines.len() - PAGE
        });
        self.levels[tricks].pages.push(page);
        self.levels[tricks].unused = page..page + PAGE;
    }

    /// Forgets the newest answer on the shelf of an ending.
    #[cfg(feature = "train")]
    pub(super) fn take_back(&mut self, ending: &Ending) {
        let level = &mut self.levels[ending.tricks as usize];
        let place = level.place_of(key_of(ending));
        let shelf = &mut level.shelves[place];
        shelf.patterns -= 1;
        let count = shelf.patterns as usize;
        self.lines[shelf.first_line as usize + count / IN_A_LINE].late[count % IN_A_LINE] = 0;
    }
}
