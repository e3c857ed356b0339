//! Judging records, with a row for each.

use super::job::Job;
use super::meta::MetaColumns;
use super::reading::{Census, survey};
use crate::error::Result;
use crate::files::{Inputs, Output};
use crate::formats::Entry;
use crate::record::Verdict;
use crate::render::csv::Rows;

const COLUMNS: [&str; 8] = ["file", "record", "line", "game", "verdict", "rule", "event", "message"];

/// Judges every record, and hands the first `to_explain` illegal ones to `explain` as they come.
pub(crate) fn verify(
    inputs: &Inputs,
    mut csv: Option<Output>,
    meta: MetaColumns,
    to_explain: usize,
    mut explain: impl FnMut(&Entry) -> Result<()> + Send,
    job: &Job,
) -> Result<Census> {
    write_header(&mut csv, meta)?;
    let has_rows = csv.is_some();
    let digest = |mut entries: Vec<Entry>| {
        let mut rows = Rows::default();
        if has_rows {
            for entry in &entries {
                rows.push(row(entry).into_iter().chain(meta.cells(entry.meta())));
            }
        }
        entries.retain(|entry| entry.verdict() == Verdict::Illegal);
        entries.truncate(to_explain);
        (rows.into_bytes(), entries)
    };
    let mut explained = 0;
    let census = survey(inputs, job, meta.keys, digest, |(rows, illegal)| {
        for entry in illegal.iter().take(to_explain - explained) {
            explain(entry)?;
            explained += 1;
        }
        csv.as_mut().map_or(Ok(()), |csv| csv.write(&rows))
    })?;
    census.finish_table(csv, job)?;
    Ok(census)
}

pub(super) fn write_header(csv: &mut Option<Output>, meta: MetaColumns) -> Result<()> {
    let Some(csv) = csv else { return Ok(()) };
    csv.write(&Rows::line(meta.after(COLUMNS.map(str::to_owned).into())))
}

/// The cells under [`COLUMNS`].
fn row(entry: &Entry) -> [String; 8] {
    let fault = entry.judged.as_ref().ok().and_then(|record| record.close().fault());
    let message = match (&entry.judged, fault) {
        (Err(unreadable), _) => unreadable.error.to_string(),
        (Ok(_), None) => String::new(),
        (Ok(record), Some(fault)) => match record.header().meta("board") {
            Some(board) => format!("board {board}: {}", fault.message),
            None => fault.message.clone(),
        },
    };
    [
        entry.location.file.to_string(),
        entry.location.record.to_string(),
        entry.location.line.to_string(),
        entry.game().map_or("", |game| game.name).to_owned(),
        entry.verdict().to_string(),
        fault.map(|fault| fault.rule.to_string()).unwrap_or_default(),
        fault.map(|fault| fault.event.to_string()).unwrap_or_default(),
        message,
    ]
}
