//! The figures of a summary, and how they are read from counters.

use super::counters::{Counters, cell};

/// What the numbers of a topic are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// From 0 to 1.
    Share,
    /// Never below 0.
    Number,
    Signed,
}

/// Which of a topic's rows its chart shows at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Charted {
    All,
    /// Those above zero.
    Seen,
    /// Those that are not rare, in the order of their exact chances.
    Likeliest,
}

/// What some metrics measure, each under its own key.
#[derive(Debug)]
pub(crate) struct Topic {
    /// As in the `metric` column. Tallies store it, so it never changes.
    pub name: &'static str,
    pub title: &'static str,
    pub meaning: &'static str,
    pub unit: Unit,
    /// Whether a key that never came up is left to the CSV.
    pub hides_zeros: bool,
    pub charted: Charted,
}

impl Topic {
    pub(crate) const fn number(name: &'static str, title: &'static str, meaning: &'static str) -> Self {
        Self { name, title, meaning, unit: Unit::Number, hides_zeros: false, charted: Charted::All }
    }

    pub(crate) const fn signed(name: &'static str, title: &'static str, meaning: &'static str) -> Self {
        Self { unit: Unit::Signed, ..Self::number(name, title, meaning) }
    }

    pub(crate) const fn share(name: &'static str, title: &'static str, meaning: &'static str) -> Self {
        Self { unit: Unit::Share, ..Self::number(name, title, meaning) }
    }

    pub(crate) const fn hiding_zeros(self) -> Self {
        Self { hides_zeros: true, ..self }
    }

    pub(crate) const fn charting(self, charted: Charted) -> Self {
        Self { charted, ..self }
    }
}

/// One row of the summary: a number for each game, and the games that have one.
#[derive(Clone, Debug)]
pub(crate) struct Metric {
    pub topic: &'static Topic,
    pub key: String,
    /// The key in words, where they differ.
    pub label: Option<String>,
    /// The cell that sums the numbers. No other metric uses it, even to count games.
    pub cell: usize,
    /// The cell that counts the games.
    pub among: usize,
    /// The counted integer is this many times the number.
    pub scale: u32,
    pub yes_or_no: bool,
}

impl Metric {
    pub(crate) fn mean(topic: &'static Topic, key: impl ToString, cell: usize) -> Self {
        Self {
            topic,
            key: key.to_string(),
            label: None,
            cell,
            among: cell::ENDED,
            scale: 1,
            yes_or_no: false,
        }
    }

    pub(crate) fn rate(topic: &'static Topic, key: impl ToString, cell: usize) -> Self {
        Self { yes_or_no: true, ..Self::mean(topic, key, cell) }
    }

    pub(crate) fn out_of(self, scale: u32) -> Self {
        Self { scale, ..self }
    }

    pub(crate) fn among(self, among: usize) -> Self {
        Self { among, ..self }
    }

    pub(crate) fn labelled(self, label: impl ToString) -> Self {
        Self { label: Some(label.to_string()), ..self }
    }

    /// How many games have a number for this metric.
    pub(crate) fn games(&self, counters: &Counters) -> u64 {
        counters.games(self.among) - counters.unmeasured(self.cell)
    }
}

pub(crate) const WIN_RATE: Topic = Topic::share("win_rate", "Win rate", "Share of games that each won");
