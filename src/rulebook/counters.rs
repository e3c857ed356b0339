//! Exact integer counters, which add in any order.

use std::collections::BTreeMap;

/// The cells that every game has. A game's own start at [`cell::OWN`].
pub(crate) mod cell {
    /// Records counted, partial ones too.
    pub const RECORDS: usize = 0;
    /// Games that reached their end.
    pub const ENDED: usize = 1;
    pub const TURNS: usize = 2;
    pub const STOPPED: usize = 3;
    /// One for each seat.
    pub const SCORE: usize = 4;
    pub const OWN: usize = SCORE + crate::seat::MOST_SEATS;
}

/// The sum of one number for each game, and of its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    pub sum: i128,
    pub squares: u128,
}

impl Sums {
    #[inline(always)]
    pub(crate) fn add(&mut self, number: i64) {
        self.sum += i128::from(number);
        self.squares += u128::from(number.unsigned_abs()).pow(2);
    }
}

/// The counters of one group of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Counters {
    pub cells: Vec<Sums>,
    /// By a metric's cell: how many of the games that it is among came from a tally older than the metric.
    unmeasured: BTreeMap<usize, u64>,
}

impl Counters {
    pub(crate) fn new(cells: usize) -> Self {
        Self { cells: vec![Sums::default(); cells], unmeasured: BTreeMap::new() }
    }

    /// Adds one game's number. A zero need not be added.
    #[inline(always)]
    pub(crate) fn add(&mut self, cell: usize, number: impl Into<i64>) {
        self.cells[cell].add(number.into());
    }

    /// Counts, for each cell, how many of one game's `cells` are that one.
    #[inline(always)]
    pub(crate) fn add_shares<const SEATS: usize>(&mut self, cells: [usize; SEATS]) {
        for (place, &cell) in cells.iter().enumerate() {
            // The k-th of a kind raises the square from (k - 1)² to k².
            let earlier = cells[..place].iter().filter(|&&other| other == cell).count();
            let sums = &mut self.cells[cell];
            sums.sum += 1;
            sums.squares += 2 * earlier as u128 + 1;
        }
    }

    pub(crate) fn add_stop(&mut self) {
        self.add(cell::RECORDS, 1);
        self.add(cell::STOPPED, 1);
    }

    /// Whether the squares would still fit a signed number after a merge, as the variance needs.
    pub(crate) fn has_room_for(&self, other: &Self) -> bool {
        let fits = |(ours, theirs): (&Sums, &Sums)| {
            i128::try_from(ours.squares.saturating_add(theirs.squares)).is_ok()
        };
        self.cells.iter().zip(&other.cells).all(fits)
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.cells.iter_mut().zip(&other.cells) {
            ours.sum += theirs.sum;
            ours.squares += theirs.squares;
        }
        for (&cell, games) in &other.unmeasured {
            *self.unmeasured.entry(cell).or_default() += games;
        }
    }

    /// The value of a cell that counts games.
    pub(crate) fn games(&self, cell: usize) -> u64 {
        self.cells[cell].sum as u64
    }

    /// How many games a metric's cell would have counted too, had they not been tallied before it existed.
    pub(crate) fn unmeasured(&self, cell: usize) -> u64 {
        self.unmeasured.get(&cell).copied().unwrap_or(0)
    }

    pub(crate) fn set_unmeasured(&mut self, cell: usize, games: u64) {
        self.unmeasured.insert(cell, games);
    }
}

/// The ways to choose `chosen` of `items`.
pub(crate) fn combinations(items: usize, chosen: usize) -> f64 {
    statrs::function::factorial::binomial(items as u64, chosen as u64)
}
