//! The decisions of logs as arrays, in the layout of the batched environment.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::encoder::{Columns, Encoder};
use super::games::choose;
use super::reader::Reader;
use crate::engine::AnyRecord;
use crate::error::{Result, fail};
use crate::formats::Entry;
use crate::library::Conditions;
use crate::record::Close;
use crate::words::counted;

/// The game of the first record, whose numbers and layout all others must share.
struct Layout {
    game: &'static str,
    /// Those of the first record, and the others that have been found to fit.
    rules: Vec<String>,
    encoder: Box<dyn Encoder>,
}

impl Layout {
    fn of(record: &dyn AnyRecord) -> Result<Self> {
        let (game, rules) = (record.header().game.name, record.header().rules_json.to_string());
        Ok(Self { game, encoder: choose(game, &rules)?.encoder(), rules: vec![rules] })
    }

    fn admit(&mut self, record: &dyn AnyRecord) -> Result<()> {
        let (game, rules) = (record.header().game.name, &*record.header().rules_json);
        if game != self.game {
            fail!("the record is of {game}, and earlier ones of {}; choose with `where`", self.game);
        }
        if self.rules.iter().any(|known| known == rules) {
            return Ok(());
        }
        let (first, this) = (choose(game, &self.rules[0])?, choose(game, rules)?);
        if first.layout() != this.layout() || first.moves() != this.moves() {
            fail!(
                "the record's rules have other actions or seats than those of earlier ones; choose with `where`"
            );
        }
        self.rules.push(rules.to_owned());
        Ok(())
    }
}

pub(super) type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// `observation`, `action`, `actions`, `offsets`, `seat` and `score`.
type Batch<'py> =
    (Array<'py, i8>, Array<'py, i32>, Array<'py, i32>, Array<'py, i64>, Array<'py, i32>, Array<'py, f64>);

#[pyclass(module = "kibitzer._native")]
pub(super) struct ArrayReader {
    reader: Reader,
    conditions: Option<Conditions>,
    skips_forced: bool,
    layout: Option<Layout>,
    columns: Columns,
    left_out: u64,
}

impl ArrayReader {
    fn add(&mut self, entry: &Entry) -> Result<()> {
        let Ok(record) = entry.judged.as_deref() else {
            self.left_out += 1;
            return Ok(());
        };
        if self.conditions.as_ref().is_some_and(|conditions| !conditions.0.fits(&entry.location, record)) {
            return Ok(());
        }
        if matches!(record.close(), Close::Fault(_)) || !record.deal().is_whole() {
            self.left_out += 1;
            return Ok(());
        }
        let layout = match &mut self.layout {
            Some(layout) => layout,
            none => none.insert(Layout::of(record)?),
        };
        layout.admit(record)?;
        layout.encoder.add(record, self.skips_forced, &mut self.columns)
    }

    fn read_records(&mut self, most: usize, rows: usize) -> Result<bool> {
        for _ in 0..most {
            if self.columns.chosen.len() >= rows {
                break;
            }
            let Some(entry) = self.reader.next_entry()? else { return Ok(false) };
            self.add(&entry).map_err(|error| error.at(&entry.location))?;
        }
        Ok(true)
    }
}

#[pymethods]
impl ArrayReader {
    #[new]
    fn new(
        paths: Vec<PathBuf>,
        encoding: Option<&str>,
        map: Option<PathBuf>,
        conditions: Option<&str>,
        skips_forced: bool,
    ) -> Result<Self> {
        Ok(Self {
            conditions: conditions.map(Conditions::new).transpose()?,
            reader: Reader::new(paths, encoding, map)?,
            skips_forced,
            layout: None,
            columns: Columns::default(),
            left_out: 0,
        })
    }

    /// Reads whole records until it has `rows` decisions. Says whether the input may have more.
    fn read(&mut self, python: Python, rows: usize) -> PyResult<bool> {
        const RECORDS_BETWEEN_INTERRUPTS: usize = 1000;
        while self.columns.chosen.len() < rows {
            if !python.detach(|| self.read_records(RECORDS_BETWEEN_INTERRUPTS, rows))? {
                return Ok(false);
            }
            python.check_signals()?;
        }
        Ok(true)
    }

    /// Hands over the decisions that have been read. The observations are in one flat array.
    fn take<'py>(&mut self, python: Python<'py>) -> Batch<'py> {
        let Columns { observations, chosen, actions, mut starts, seats, scores } =
            std::mem::take(&mut self.columns);
        starts.push(actions.len() as i64);
        (
            observations.into_pyarray(python),
            chosen.into_pyarray(python),
            actions.into_pyarray(python),
            starts.into_pyarray(python),
            seats.into_pyarray(python),
            scores.into_pyarray(python),
        )
    }

    /// The game and its rules as JSON, once a record has been taken in.
    fn game(&self) -> Option<(&'static str, &str)> {
        self.layout.as_ref().map(|layout| (layout.game, layout.rules[0].as_str()))
    }

    fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = self.reader.take_warnings();
        if self.left_out > 0 {
            let records = counted(std::mem::take(&mut self.left_out), "record");
            warnings.push(format!("left out {records}: unreadable, illegal or without a whole deal"));
        }
        warnings
    }
}
