//! A table of counts, and how far it is from rows and columns being independent.

use super::test::Measurement;
use crate::analysis::tails;

#[derive(Clone, Debug)]
pub(crate) struct Contingency {
    pub columns: usize,
    pub counts: Vec<u64>,
}

/// One count, beside what a fair dealer gives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub row: usize,
    pub column: usize,
    pub seen: u64,
    pub expected: f64,
    row_sum: u64,
}

impl Cell {
    pub(super) fn p_value(&self) -> f64 {
        tails::binomial(self.seen, self.row_sum, self.expected / self.row_sum as f64)
    }

    /// How many standard deviations the count is above the expected one.
    pub(crate) fn deviation(&self) -> f64 {
        let chance = self.expected / self.row_sum as f64;
        let variance = self.expected * (1.0 - chance);
        (self.seen as f64 - self.expected) / variance.sqrt()
    }
}

impl Contingency {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        Self { columns, counts: vec![0; rows * columns] }
    }

    #[inline]
    pub(super) fn add(&mut self, row: usize, column: usize) {
        self.counts[row * self.columns + column] += 1;
    }

    pub(crate) fn cells(&self) -> Vec<Cell> {
        let total = self.counts.iter().sum::<u64>() as f64;
        let column_sums: Vec<u64> = (0..self.columns)
            .map(|column| self.counts.iter().skip(column).step_by(self.columns).sum())
            .collect();
        let mut cells = Vec::new();
        for (row, counts) in self.counts.chunks(self.columns).enumerate() {
            let row_sum = counts.iter().sum();
            for (column, (&seen, &column_sum)) in counts.iter().zip(&column_sums).enumerate() {
                let expected = row_sum as f64 * column_sum as f64 / total;
                cells.push(Cell { row, column, seen, expected, row_sum });
            }
        }
        cells
    }

    /// Pearson's statistic and its p-value. A deal fills every place exactly, which the factor corrects for.
    pub(super) fn test(&self, cards: usize) -> Measurement {
        let term = |cell: &Cell| (cell.seen as f64 - cell.expected).powi(2) / cell.expected;
        let pearson: f64 = self.cells().iter().map(term).sum();
        let statistic = pearson * (cards - 1) as f64 / cards as f64;
        let rows = self.counts.len() / self.columns;
        let freedom = (rows - 1) * (self.columns - 1);
        Measurement { statistic, p_value: tails::chi_squared(statistic, freedom) }
    }

    /// The cells from the least likely on, with their p-values.
    pub(super) fn worst_first(&self) -> Vec<(f64, Cell)> {
        let mut cells: Vec<_> = self.cells().into_iter().map(|cell| (cell.p_value(), cell)).collect();
        // Far enough out, every p-value is 0.
        let distance = |cell: &Cell| cell.deviation().abs();
        cells.sort_by(|(p_value, cell), (other_p_value, other)| {
            p_value.total_cmp(other_p_value).then(distance(other).total_cmp(&distance(cell)))
        });
        cells
    }
}
