//! The counts and the tests of the deals of one layout.

use super::table::{Cell, Table};
use super::tails;
use crate::rulebook::{Dealt, Fair, Layout};
use crate::words::{counted, grouped, joined};

/// One test of one group.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub name: &'static str,
    pub deals: u64,
    /// The statistic and its p-value, unless there are too few deals.
    pub measured: Option<(f64, f64)>,
    /// What would be off, were it to fail.
    pub complaint: String,
    pub failed: bool,
}

impl Test {
    pub(super) fn new(
        name: &'static str,
        deals: u64,
        least: u64,
        measure: impl FnOnce() -> ((f64, f64), String),
    ) -> Self {
        let (measured, complaint) = (deals >= least).then(measure).unzip();
        Self {
            name,
            deals,
            measured,
            complaint: complaint.unwrap_or_else(|| format!("It needs {least} distinct deals.")),
            failed: false,
        }
    }

    pub(crate) fn verdict(&self) -> &'static str {
        match self.measured {
            None => "too_few",
            Some(_) if self.failed => "fail",
            Some(_) => "pass",
        }
    }

    /// What there is to say about it: nothing if it passed.
    pub(crate) fn detail(&self) -> &str {
        if self.verdict() == "pass" { "" } else { &self.complaint }
    }
}

/// The distinct deals of one layout.
#[derive(Clone, Debug)]
pub(crate) struct LayoutCounts {
    pub layout: &'static Layout,
    pub deals: u64,
    pub places: Table,
    from_dealer: Option<Table>,
    carry_over: Table,
    previous: Option<Dealt>,
    features: [u64; 2],
    /// [`Layout::row_of`] for each card.
    rows: Vec<usize>,
}

impl LayoutCounts {
    pub(super) fn new(first: &Dealt) -> Self {
        let (layout, columns) = (first.layout, first.layout.places.len());
        let rows: Vec<usize> = (0..layout.cards).map(layout.row_of).collect();
        let places = Table::new(rows[layout.cards - 1] + 1, columns);
        let (from_dealer, carry_over) = (first.dealer.map(|_| places.clone()), Table::new(columns, columns));
        Self { layout, deals: 0, places, from_dealer, carry_over, previous: None, features: [0; 2], rows }
    }

    pub(super) fn add(&mut self, dealt: &Dealt) {
        self.deals += 1;
        for (card, &row) in self.rows.iter().enumerate() {
            let place = usize::from(dealt.places[card]);
            self.places.add(row, place);
            if let Some((table, dealer)) = self.from_dealer.as_mut().zip(dealt.dealer) {
                table.add(
                    row,
                    (place + self.layout.from_dealer.len() - dealer) % self.layout.from_dealer.len(),
                );
            }
            if let Some(previous) = &self.previous {
                self.carry_over.add(previous.places[card].into(), place);
            }
        }
        self.features = [0, 1].map(|feature| self.features[feature] + u64::from(dealt.features[feature]));
        self.previous = Some(*dealt);
    }

    /// "… 31 times in 150 deals; a fair dealer gives about 8."
    fn tell(&self, what: &str, seen: u64, expected: f64) -> String {
        format!(
            "{what} {} in {}; a fair dealer gives about {}.",
            counted(seen, "time"),
            counted(self.deals, "deal"),
            grouped(expected.round() as u64)
        )
    }

    fn tell_card(&self, cell: &Cell, places: &[&str]) -> String {
        self.tell(
            &format!("{} went to {}", (self.layout.row_name)(cell.row).1, places[cell.column]),
            cell.seen,
            cell.expected,
        )
    }

    fn test_table(&self, name: &'static str, table: &Table, tell: impl Fn(&Cell) -> String) -> Test {
        let complaint = || joined(table.worst_first().iter().take(3).map(|worst| tell(&worst.1)), " ");
        Test::new(name, self.deals, self.layout.least_deals, || (table.test(self.layout.cards), complaint()))
    }

    /// Every test but `repeats`.
    pub(super) fn tests(&self) -> Vec<Test> {
        let (layout, places) = (self.layout, self.layout.places);
        let mut tests = vec![self.test_table("places", &self.places, |cell| self.tell_card(cell, places))];
        tests.push(Test::new("worst_cell", self.deals, layout.least_deals, || {
            let cells = self.places.worst_first();
            let (p_value, cell) = cells[0];
            ((cell.seen as f64, (p_value * cells.len() as f64).min(1.0)), self.tell_card(&cell, places))
        }));
        let moved = |cell: &Cell| {
            self.tell(
                &format!("What had gone to {} went next to {}", places[cell.row], places[cell.column]),
                cell.seen,
                cell.expected,
            )
        };
        tests.extend(layout.carries_over.then(|| self.test_table("carry_over", &self.carry_over, moved)));
        tests.extend(self.from_dealer.iter().map(|table| {
            self.test_table("from_dealer", table, |cell| self.tell_card(cell, layout.from_dealer))
        }));
        for (feature, seen) in layout.features.iter().zip(self.features) {
            tests.push(Test::new(feature.test, self.deals, layout.least_deals, || {
                let deals = self.deals as f64;
                let (expected, p_value) = match feature.fair {
                    Fair::Count { mean, variance } => {
                        (mean * deals, tails::normal(seen as f64, mean * deals, variance * deals))
                    }
                    Fair::Chance(chance) => (chance * deals, tails::binomial(seen, self.deals, chance)),
                };
                ((seen as f64, p_value), self.tell(feature.happening, seen, expected))
            }));
        }
        tests
    }
}
