//! The answers that the search has found.
//!
//! Endings with the same lengths share a *shelf*. On it, each answer is a pattern of who holds the highest cards of each
//! suit. Four patterns fill a line of the processor's cache, and are compared with an ending at once.
//! A pattern is exact, and says nothing of seats or suits by name, so it is true in any deal.

use super::ending::{Answer, EACH_SUIT, Ending, GUARDS};

const IN_A_LINE: usize = 4;
/// A pattern has its cards one bit higher than an ending, and never the 13th of a suit. That leaves these bits free.
const SPARE: u64 = 0xF * EACH_SUIT;
/// The carries out of the spare bits of the first lane and of the second.
const CAN_TAKE: u64 = 1 << 4;
const CANNOT_TAKE: u64 = 1 << 20;
const FEWEST_SHELVES: usize = 16;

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
    /// Each shelf has a stretch of these, whose length is a power of two.
    lines: Vec<Line>,
    /// By the logarithm of their length, the stretches that shelves have outgrown.
    outgrown: [Vec<u32>; 32],
}

impl Level {
    fn new() -> Self {
        let shelves = vec![Shelf::default(); FEWEST_SHELVES];
        Self { shelves, shelves_used: 0, lines: Vec::new(), outgrown: Default::default() }
    }

    fn bytes(&self) -> usize {
        self.shelves.capacity() * size_of::<Shelf>() + self.lines.capacity() * size_of::<Line>()
    }

    /// It keeps its room, and as many shelves as it has just needed.
    fn clear(&mut self) {
        self.shelves.truncate((2 * self.shelves_used).next_power_of_two().max(FEWEST_SHELVES));
        self.shelves.fill(Shelf::default());
        self.shelves_used = 0;
        self.lines.clear();
        self.outgrown.iter_mut().for_each(Vec::clear);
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

    /// The shelves and the lines to add, so that one more pattern fits on a shelf even if that must move.
    #[inline(always)]
    fn lack(&self, shelf: Shelf) -> (usize, usize) {
        let has_shelves = 2 * self.shelves_used < self.shelves.len();
        let has_lines = self.lines.len() + shelf.patterns as usize / 2 < self.lines.capacity();
        let more_lines = self.lines.capacity() / 4 + shelf.patterns as usize / 2 + 16;
        (if has_shelves { 0 } else { self.shelves.len() }, if has_lines { 0 } else { more_lines })
    }

    fn add_shelves(&mut self, more: usize) {
        let used = Vec::from_iter(self.shelves.iter().copied().filter(|shelf| shelf.key != 0));
        self.shelves.fill(Shelf::default());
        self.shelves.reserve_exact(more);
        self.shelves.resize(self.shelves.len() + more, Shelf::default());
        for shelf in used {
            let place = self.place_of(shelf.key);
            self.shelves[place] = shelf;
        }
    }

    /// Moves a full shelf to a stretch that is twice as long.
    #[inline(always)]
    fn lengthen(&mut self, shelf: &mut Shelf) {
        let (old_start, old_length) = (shelf.first_line as usize, shelf.patterns as usize / IN_A_LINE);
        let length = (2 * old_length).max(1);
        let start = match self.outgrown[length.ilog2() as usize].pop() {
            Some(start) => start as usize,
            None => {
                self.lines.resize(self.lines.len() + length, Line::default());
                self.lines.len() - length
            }
        };
        if old_length > 0 {
            self.lines.copy_within(old_start..old_start + old_length, start);
            self.outgrown[old_length.ilog2() as usize].push(shelf.first_line);
        }
        shelf.first_line = start as u32;
    }
}

pub(super) struct Memory {
    /// By the tricks that are left.
    levels: [Level; 14],
    /// The bytes that it may take.
    allowance: fn() -> usize,
}

impl Memory {
    pub(super) fn new(allowance: fn() -> usize) -> Self {
        Self { levels: std::array::from_fn(|_| Level::new()), allowance }
    }

    pub(super) fn clear(&mut self) {
        self.levels.iter_mut().for_each(Level::clear);
    }

    pub(super) fn bytes(&self) -> usize {
        self.levels.iter().map(Level::bytes).sum()
    }

    #[inline(always)]
    pub(super) fn recall(&self, ending: &Ending, needed: u32) -> Option<Answer> {
        let level = &self.levels[ending.tricks as usize];
        let shelf = level.shelves[level.place_of(key_of(ending))];
        let lines =
            &level.lines[shelf.first_line as usize..][..(shelf.patterns as usize).div_ceil(IN_A_LINE)];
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
        let mut place = self.levels[tricks].place_of(key);
        if self.levels[tricks].lack(self.levels[tricks].shelves[place]) != (0, 0) {
            self.make_room(tricks, self.levels[tricks].shelves[place]);
            place = self.levels[tricks].place_of(key);
        }
        let level = &mut self.levels[tricks];
        let mut shelf = level.shelves[place];
        level.shelves_used += usize::from(shelf.key == 0);
        let count = shelf.patterns as usize;
        if count == 0 || (count >= IN_A_LINE && count.is_power_of_two()) {
            level.lengthen(&mut shelf);
        }
        let line = &mut level.lines[shelf.first_line as usize + count / IN_A_LINE];
        if count.is_multiple_of(IN_A_LINE) {
            *line = Line::default();
        }
        let cards = answer.ranks << 1;
        let marks = (answer.ranks | GUARDS) & !cards;
        let bound = if answer.can_take { needed } else { (15 - needed) << 16 };
        line.odd[count % IN_A_LINE] = ending.odd << 1 & cards | marks;
        line.late[count % IN_A_LINE] = ending.late << 1 & cards | u64::from(bound);
        level.shelves[place] = Shelf { key, first_line: shelf.first_line, patterns: shelf.patterns + 1 };
    }

    /// Beyond its allowance it forgets its largest level. The level below soon gives those answers again.
    #[cold]
    fn make_room(&mut self, tricks: usize, shelf: Shelf) {
        let (shelves, lines) = self.levels[tricks].lack(shelf);
        let growth = shelves * size_of::<Shelf>() + lines * size_of::<Line>();
        while self.bytes() + growth > (self.allowance)() {
            let largest = self.levels.iter_mut().max_by_key(|level| level.bytes());
            let Some(largest) = largest.filter(|level| level.lines.capacity() > 0) else { break };
            *largest = Level::new();
        }
        let level = &mut self.levels[tricks];
        let (shelves, lines) = level.lack(shelf);
        if shelves > 0 {
            level.add_shelves(shelves);
        }
        if lines > 0 {
            level.lines.reserve_exact(level.lines.capacity() - level.lines.len() + lines);
        }
    }

    /// Forgets the newest answer on the shelf of an ending.
    #[cfg(feature = "train")]
    pub(super) fn take_back(&mut self, ending: &Ending) {
        let level = &mut self.levels[ending.tricks as usize];
        let place = level.place_of(key_of(ending));
        let shelf = &mut level.shelves[place];
        shelf.patterns -= 1;
        let count = shelf.patterns as usize;
        level.lines[shelf.first_line as usize + count / IN_A_LINE].late[count % IN_A_LINE] = 0;
    }
}
