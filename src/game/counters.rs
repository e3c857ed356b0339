//! Exact integer counters, which add, and the metrics that are read from them.

use std::collections::BTreeMap;

use super::{End, Measured};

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
    /// One for each way to end.
    pub const REASON: usize = 8;
    pub const OWN: usize = 12;
}

/// The sum of one number for each game, and of its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    pub sum: i128,
    pub squares: u128,
}

/// One row of the summary: a number for each game, and the games that have one.
#[derive(Clone, Debug)]
pub(crate) struct Metric {
    pub name: &'static str,
    pub key: String,
    /// The cell that sums the numbers. No other metric uses it, even to count games.
    pub cell: usize,
    /// The cell that counts the games.
    pub among: usize,
    /// The counted integer is this many times the number.
    pub scale: u32,
    pub yes_or_no: bool,
}

impl Metric {
    pub(crate) fn mean(name: &'static str, key: impl ToString, cell: usize) -> Self {
        Self { name, key: key.to_string(), cell, among: cell::ENDED, scale: 1, yes_or_no: false }
    }

    pub(crate) fn rate(name: &'static str, key: impl ToString, cell: usize) -> Self {
        Self { yes_or_no: true, ..Self::mean(name, key, cell) }
    }

    pub(crate) fn out_of(self, scale: u32) -> Self {
        Self { scale, ..self }
    }

    pub(crate) fn among(self, among: usize) -> Self {
        Self { among, ..self }
    }

    /// Every metric of a game: the common ones, then its own.
    pub(crate) fn all<G: Measured>() -> Vec<Self> {
        let scores = G::SEATS.iter().map(|seat| Self::mean("score", seat, cell::SCORE + seat.index()));
        let reasons = G::REASONS.iter().zip(cell::REASON..).chain([(&"stop", cell::STOPPED)]);
        let reasons =
            reasons.map(|(reason, place)| Self::rate("end_reason", reason, place).among(cell::RECORDS));
        [Self::mean("turns", "", cell::TURNS)]
            .into_iter()
            .chain(scores)
            .chain(reasons)
            .chain(G::metrics())
            .collect()
    }
}

/// The counters of one group of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Counters(pub Vec<Sums>, Unmeasured);

/// By a metric's cell: how many of the games that it is among came from a tally older than the metric.
type Unmeasured = BTreeMap<usize, u64>;

impl Counters {
    pub(crate) fn new(cells: usize) -> Self {
        Self(vec![Sums::default(); cells], Unmeasured::new())
    }

    /// Adds one game's number. A zero need not be added.
    #[inline(always)]
    pub(crate) fn add(&mut self, cell: usize, number: impl Into<i64>) {
        let number: i64 = number.into();
        let sums = &mut self.0[cell];
        sums.sum += i128::from(number);
        sums.squares += u128::from(number.unsigned_abs().pow(2));
    }

    /// Counts, for each cell, how many of one game's `cells` are that one.
    #[inline(always)]
    pub(crate) fn add_shares(&mut self, cells: [usize; 4]) {
        for (place, &cell) in cells.iter().enumerate() {
            // The k-th of a kind raises the square from (k - 1)² to k².
            let earlier = cells[..place].iter().filter(|&&other| other == cell).count();
            let sums = &mut self.0[cell];
            sums.sum += 1;
            sums.squares += 2 * earlier as u128 + 1;
        }
    }

    /// Counts what every game has.
    #[inline(always)]
    pub(crate) fn add_end(&mut self, end: &End, turns: u32, seats: usize) {
        self.add(cell::RECORDS, 1);
        self.add(cell::ENDED, 1);
        self.add(cell::TURNS, turns);
        self.add(cell::REASON + end.reason, 1);
        for seat in 0..seats {
            self.add(cell::SCORE + seat, end.scores[seat]);
        }
    }

    pub(crate) fn add_stop(&mut self) {
        self.add(cell::RECORDS, 1);
        self.add(cell::STOPPED, 1);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            ours.sum += theirs.sum;
            ours.squares += theirs.squares;
        }
        for (&cell, games) in &other.1 {
            *self.1.entry(cell).or_default() += games;
        }
    }

    /// The value of a cell that counts games.
    pub(crate) fn games(&self, cell: usize) -> u64 {
        self.0[cell].sum as u64
    }

    /// How many games have a number for this metric.
    pub(crate) fn measured(&self, metric: &Metric) -> u64 {
        self.games(metric.among) - self.unmeasured(metric)
    }

    /// How many games would have one too, had they not been tallied before the metric existed.
    pub(crate) fn unmeasured(&self, metric: &Metric) -> u64 {
        self.1.get(&metric.cell).copied().unwrap_or(0)
    }

    pub(crate) fn set_unmeasured(&mut self, metric: &Metric, games: u64) {
        self.1.insert(metric.cell, games);
    }
}

/// The ways to choose `chosen` of `items`.
pub(crate) fn combinations(items: usize, chosen: usize) -> f64 {
    statrs::function::factorial::binomial(items as u64, chosen as u64)
}
