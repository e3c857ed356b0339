//! A game's statistics. Every game has its turns, scores and ways to end; the rest is optional.

use super::audited::Dealt;
use super::column::Column;
use super::counters::{Counters, cell};
use super::event::End;
use super::metric::{Metric, Topic};
use super::rules::Rulebook;
use crate::json::Out;
use crate::seat::Seat;

/// A game as far as it went, for making a row of a table.
pub(crate) struct GameSoFar<'a, G: Rulebook> {
    pub state: &'a G,
    /// `None` if the record stops before its end.
    pub end: Option<End>,
    /// The board number, if the record has one.
    pub board: Option<String>,
}

/// How many games [`Measured::count_side_by_side`] takes: one for each bit of its result.
pub(crate) const LANES: usize = 64;

/// A game's statistics. The same counting serves `simulate` and `stats`.
pub(crate) trait Measured: Rulebook {
    /// What the counting needs from the events and cannot see in the last position, or `()`.
    type Watch: Default;
    /// Where the game's own cells of [`Counters`] end. They start at [`cell::OWN`].
    const CELLS: usize = cell::OWN;
    /// The game's own columns of `--per-game`.
    const GAME_COLUMNS: &'static [Column] = &[];
    /// The game's own columns of `--per-event`.
    const EVENT_COLUMNS: &'static [&'static str] = &[];

    /// The game's own metrics with these seats at the table, in the order of the summary.
    fn metrics(_seats: &[Seat]) -> Vec<Metric> {
        Vec::new()
    }

    /// The value of a metric under a fair dealer, where combinatorics gives one.
    fn exact(_metric: &str, _key: &str) -> Option<f64> {
        None
    }

    /// A deal as the audit sees it, if the game can be audited.
    fn dealt(_deal: &Self::Deal) -> Option<Dealt> {
        None
    }

    /// A hash of a deal's cards, by which a summary knows it again. Tallies store it, so it never changes.
    fn fingerprint(_deal: &Self::Deal) -> Option<u64> {
        None
    }

    /// The deal without what only a log would show, if it is quicker to play that way.
    #[inline]
    fn unlogged(deal: Self::Deal) -> Self::Deal {
        deal
    }

    #[inline]
    fn watch(_watch: &mut Self::Watch, _event: &Self::Event) {}

    /// Counts the game's own metrics for a game that has ended.
    #[inline]
    fn count(&self, _deal: &Self::Deal, _watch: &Self::Watch, _counters: &mut Counters) {}

    /// A quicker way, if the game has one, to count the [`LANES`] games of `random` from index `first`
    /// on. Returns a bit for each game that it leaves to the plain loop.
    #[inline]
    fn count_side_by_side(_rules: &Self::Rules, _seed: u64, _first: u64, _counters: &mut Counters) -> u64 {
        u64::MAX
    }

    /// Cells that are left off at the end are empty.
    fn game_cells(_game: &GameSoFar<Self>) -> Vec<String> {
        Vec::new()
    }

    /// Writes the cells for an event, given the position before the decision that it is or follows from.
    fn write_event_cells(&self, _event: &Self::Event, _cells: &mut PlainCells) {}
}

/// Cells of CSV that need no quotes, each after a comma.
pub(crate) struct PlainCells<'a> {
    pub out: &'a mut Vec<u8>,
    pub count: usize,
}

impl PlainCells<'_> {
    #[inline(always)]
    pub(crate) fn word(&mut self, word: &str) {
        self.count += 1;
        self.out.letter(b',');
        self.out.text(word);
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, number: impl Into<i64>) {
        self.word("");
        self.out.number(number.into());
    }
}

/// How many cells a game needs: the common ones, its own, and one for each way to end.
pub(crate) const fn all_cells<G: Measured>() -> usize {
    G::CELLS + G::REASONS.len()
}

/// Counts what every game has.
#[inline(always)]
pub(crate) fn count_end<G: Measured>(end: &End, turns: u32, counters: &mut Counters) {
    counters.add(cell::RECORDS, 1);
    counters.add(cell::ENDED, 1);
    counters.add(cell::TURNS, turns);
    counters.add(G::CELLS + end.reason, 1);
    for seat in 0..G::SEATS.len() {
        counters.add(cell::SCORE + seat, end.scores[seat]);
    }
}

const TURNS: Topic = Topic::number("turns", "Turns", "Decisions in a game, with passes and bids");
const SCORE: Topic = Topic::signed("score", "Score", "Each seat's average score in a game");
const END_REASON: Topic =
    Topic::share("end_reason", "How games ended", "Share of games; a partial record ends in a stop")
        .hiding_zeros();

/// Every metric of a game: the common ones, then its own.
pub(super) fn all_metrics<G: Measured>(seats: &[Seat]) -> Vec<Metric> {
    let mut metrics = vec![Metric::mean(&TURNS, "", cell::TURNS)];
    for seat in seats {
        metrics.push(Metric::mean(&SCORE, seat, cell::SCORE + seat.index()).labelled(seat.word()));
    }
    for (place, reason) in G::REASONS.iter().enumerate() {
        metrics.push(Metric::rate(&END_REASON, reason, G::CELLS + place).among(cell::RECORDS));
    }
    metrics.push(Metric::rate(&END_REASON, "stop", cell::STOPPED).among(cell::RECORDS));
    metrics.extend(G::metrics(seats));
    metrics
}
