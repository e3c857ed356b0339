//! Reading and judging records.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::games::choose;
use super::reader;
use super::table::Table;
use crate::engine::DecisionLines;
use crate::error::{Result, fail};
use crate::library;

#[pyclass(module = "kibitzer._native", frozen)]
pub(super) struct Record(library::Record);

#[pymethods]
impl Record {
    fn verdict(&self) -> &'static str {
        self.0.verdict().name()
    }

    fn game(&self) -> Option<&'static str> {
        self.0.game()
    }

    fn line(&self) -> u64 {
        self.0.line()
    }

    fn rule(&self) -> Option<&'static str> {
        self.0.rule_name()
    }

    fn event(&self) -> Option<i64> {
        self.0.event()
    }

    fn message(&self) -> Option<String> {
        self.0.message()
    }

    fn seats(&self) -> Vec<&'static str> {
        let seats = self.0.judged.as_ref().map_or(&[][..], |record| record.header().seats);
        seats.iter().map(|seat| seat.name()).collect()
    }

    fn players(&self) -> Vec<String> {
        self.0.players().to_vec()
    }

    fn scores(&self) -> Option<Vec<i64>> {
        self.0.scores()
    }

    /// As JSON.
    fn meta(&self) -> Option<&str> {
        self.0.meta()
    }

    /// The table before an event, with its game and its rules as JSON.
    fn table(&self, event: Option<usize>, seed: u64) -> Result<(Table, &'static str, &str)> {
        let Ok(record) = self.0.judged.as_deref() else {
            fail!("the record is unreadable, so it has no table")
        };
        let (game, rules) = (record.header().game.name, &*record.header().rules_json);
        Ok((Table(choose(game, rules)?.table_within(record, event, seed)?), game, rules))
    }

    /// As JSON Lines.
    fn decisions(&self, skips_forced: bool) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        if let Ok(record) = &self.0.judged {
            if !record.deal().is_whole() && record.turns() > 0 {
                fail!("the record gives only a part of its deal, so what its players saw is not known");
            }
            record.text().write_decisions(DecisionLines { location: None, skips_forced }, &mut text)?;
        }
        Ok(text)
    }
}

#[pyfunction]
pub(super) fn verify(json: &[u8]) -> Record {
    Record(library::verify(json))
}

#[pyclass(module = "kibitzer._native")]
pub(super) struct Reader(reader::Reader);

#[pymethods]
impl Reader {
    #[new]
    fn new(paths: Vec<PathBuf>, encoding: Option<&str>, map: Option<PathBuf>) -> Result<Self> {
        reader::Reader::new(paths, encoding, map).map(Self)
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings()
    }

    /// The next record, with its file.
    fn next(&mut self, python: Python) -> Result<Option<(Record, String)>> {
        Ok(python.detach(|| self.0.next_entry())?.map(|entry| {
            let file = entry.location.file.to_string();
            (Record(library::Record { judged: entry.judged, location: entry.location }), file)
        }))
    }
}
