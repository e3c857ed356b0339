//! The decisions of a record as rows of numbers.

use super::numbering::Numbering;
use crate::engine::{AnyRecord, Replayed};
use crate::error::{Result, fail};
use crate::rulebook::{Observed, Playable, Row};

/// A row for each decision.
#[derive(Default)]
pub(super) struct Columns {
    pub observations: Vec<i8>,
    pub chosen: Vec<i32>,
    pub actions: Vec<i32>,
    /// Where each decision's actions start.
    pub starts: Vec<i64>,
    pub seats: Vec<i32>,
    pub scores: Vec<f64>,
}

/// Turns the records of one game into rows.
pub(super) trait Encoder: Send + Sync {
    fn add(&self, record: &dyn AnyRecord, skips_forced: bool, columns: &mut Columns) -> Result<()>;
}

impl<G: Playable + Observed> Encoder for Numbering<G> {
    fn add(&self, record: &dyn AnyRecord, skips_forced: bool, columns: &mut Columns) -> Result<()> {
        let Some(record): Option<&Replayed<G>> = record.of_game() else {
            fail!("the record is not of {}", G::NAME)
        };
        record.each_decision(skips_forced, |decision| {
            let Some(chosen) = self.find(decision.choice) else {
                fail!("the move `{}` has no action number", decision.choice)
            };
            let start = columns.observations.len();
            columns.observations.resize(start + self.width, 0);
            Row::fill(&decision.position.view_of(decision.seat), &mut columns.observations[start..]);
            columns.chosen.push(chosen);
            columns.starts.push(columns.actions.len() as i64);
            columns.actions.extend(decision.legal.iter().map(|&legal| self.action(legal)));
            columns.seats.push(decision.seat.index() as i32);
            let score = record.close.end().map(|end| end.scores[decision.seat.index()]);
            columns.scores.push(score.map_or(f64::NAN, |score| score as f64));
            Ok(())
        })
    }
}
