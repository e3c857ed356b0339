//! Writing records in another format.

use super::decisions::write_decisions;
use super::games::notes_left_out;
use super::job::Job;
use super::reading::{Census, survey};
use crate::analysis::Selection;
use crate::engine::Form;
use crate::error::{Error, Result};
use crate::files::{Inputs, Output};
use crate::formats::{Entry, PBN_HEADER, write_pbn};
use crate::words::FewNames;

/// What ends each game of a PBN file but the last.
const EMPTY_LINE: &[u8] = b"\r\n";

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Json(Form),
    Pbn,
    Decisions { skips_forced: bool },
}

/// What the input came to.
pub(crate) struct Converted {
    pub census: Census,
    pub written: u64,
}

/// The records that are kept of one chunk of the input.
#[derive(Default)]
struct Part {
    records: u64,
    text: Vec<u8>,
    /// In place of `text`, those whose decisions are still to be written.
    for_decisions: Vec<Entry>,
    /// What the input says about them and the output does not, such as `ScoreTable`.
    dropped: FewNames,
    warnings: Vec<String>,
}

/// Writes the selected records to `output`, and leaves finishing that to the caller.
pub(crate) fn convert(
    inputs: &Inputs,
    selection: &Selection,
    format: Format,
    output: &mut Output,
    job: &Job,
) -> Result<Converted> {
    let is_pbn = matches!(format, Format::Pbn);
    if is_pbn {
        output.write(PBN_HEADER.as_bytes())?;
    }
    let compression = output.compression;
    let digest = |entries: Vec<Entry>| -> Result<Part> {
        let part = convert_chunk(entries, selection, format)?;
        Ok(Part { text: compression.pack(part.text)?, ..part })
    };
    let mut written = 0;
    let mut dropped = FewNames::default();
    // Decisions take far longer to write than to read, so the threads go to that.
    let threads = if matches!(format, Format::Decisions { .. }) { 1 } else { job.threads };
    let census = survey(inputs, &Job { threads, ..job.clone() }, &selection.meta_keys(), digest, |part| {
        let part = part?;
        if part.records == 0 {
            return Ok(());
        }
        if is_pbn && written > 0 {
            output.write(EMPTY_LINE)?;
        }
        written += part.records;
        dropped.merge(&part.dropped);
        job.warn_of_each(&part.warnings);
        match format {
            Format::Decisions { skips_forced } => {
                write_decisions(&part.for_decisions, skips_forced, output, job)
            }
            Format::Json(_) | Format::Pbn => output.write_packed(&part.text),
        }
    })?;
    if let Some(names) = dropped.listed() {
        job.warn(format!("the output does not keep the input's {names}"));
    }
    Ok(Converted { census, written })
}

fn convert_chunk(entries: Vec<Entry>, selection: &Selection, format: Format) -> Result<Part> {
    let mut part = Part::default();
    for entry in entries {
        let Some(record) = selection.keep(&entry).filter(|record| record.deal().is_whole()) else { continue };
        for name in &entry.dropped {
            part.dropped.add(name);
        }
        let at_its_place = |error: Error| error.at(&entry.location);
        match format {
            Format::Pbn => {
                if part.records > 0 {
                    part.text.extend(EMPTY_LINE);
                }
                let game = write_pbn(record, entry.location.record, None, &mut part.dropped)
                    .map_err(at_its_place)?;
                part.text.extend(game.bytes());
            }
            Format::Decisions { .. } => part.for_decisions.push(entry),
            Format::Json(form) => {
                let notes = record.text().write_within_limit(form, &mut part.text).map_err(at_its_place)?;
                part.warnings.extend(notes_left_out(notes, &entry.location));
            }
        }
        part.records += 1;
    }
    Ok(part)
}
