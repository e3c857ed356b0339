//! Naming the fields of a JSON record that reading it drops.
//!
//! No list of known fields is kept: the record is written again, and the two texts are compared.

use super::json::Source;
use crate::engine::{AnyRecord, Form};
use crate::error::Result;
use crate::json::{Fields, Parser, Value};
use crate::record::{EVENTS, Time};
use crate::words::FewNames;

/// What an entry of a move list may hold. A written one leaves out what the referee can work out.
const MOVE_FIELDS: [&str; 3] = ["move", "seat", "note"];

/// Compares records with the texts that they were read from.
#[derive(Default)]
pub(super) struct DroppedFields {
    given: Parser,
    written: Parser,
    opening: Vec<u8>,
}

impl DroppedFields {
    fn has_our_opening(&mut self, record: &dyn AnyRecord, text: &[u8]) -> bool {
        self.opening.clear();
        record.header().write_opening(record.index(), &mut self.opening);
        text.strip_prefix(&self.opening[..]).is_some_and(|rest| rest.starts_with(EVENTS.as_bytes()))
    }

    /// Names such as `ts` or `moves[].ts`, for the record at the start of `text`.
    pub(super) fn of(&mut self, record: &dyn AnyRecord, Source { text, is_scanned }: Source) -> Vec<String> {
        // Of a seeded game, the scanner has already compared all that follows the opening.
        if is_scanned && record.header().dealing && self.has_our_opening(record, text) {
            return Vec::new();
        }
        let mut line = written(record, Form::Events);
        if text.starts_with(line.trim_ascii_end()) {
            return Vec::new();
        }
        let mut names = FewNames::default();
        self.given.first_value(text, |given| -> Result<()> {
            if Fields::of(given)?.get("moves")?.is_some() {
                line = written(record, Form::Moves);
            }
            self.written
                .inner_value(&line, |written| compare_records(given, written, &mut names))
                .unwrap_or(Ok(()))
        });
        names.into_vec()
    }
}

/// It is empty if the record cannot be written, and whoever tries that gets the error.
fn written(record: &dyn AnyRecord, form: Form) -> Vec<u8> {
    let mut line = Vec::new();
    let _ = record.text().write_within_limit(form, &mut line);
    line
}

fn compare_records(given: Value, written: Value, names: &mut FewNames) -> Result<()> {
    compare_objects(given, written, "", names)?;
    let (given, written) = (Fields::of(given)?, Fields::of(written)?);
    if let Some((events, written_events)) = given.get("events")?.zip(written.get("events")?) {
        for (event, written_event) in events.items()?.zip(written_events.items()?) {
            compare_objects(event, written_event, "events[].", names)?;
        }
    }
    if let Some((deal, written_deal)) = given.get("deal")?.zip(written.get("deal")?) {
        let kept = Fields::of(written_deal)?;
        name_others(deal, |key| key == "type" || kept.has(key), "deal.", names)?;
    }
    if let Some(moves) = given.get("moves")? {
        for entry in moves.items()?.filter(|entry| entry.is_object()) {
            let has_time = Time::in_fields(&Fields::of(entry)?).is_some();
            name_others(
                entry,
                |key| MOVE_FIELDS.contains(&key) || (key == "time" && has_time),
                "moves[].",
                names,
            )?;
        }
    }
    Ok(())
}

fn compare_objects(given: Value, written: Value, prefix: &str, names: &mut FewNames) -> Result<()> {
    let kept = Fields::of(written)?;
    name_others(given, |key| kept.has(key), prefix, names)
}

/// `is_kept` is asked about each key in lower case.
fn name_others(
    object: Value,
    is_kept: impl Fn(&str) -> bool,
    prefix: &str,
    names: &mut FewNames,
) -> Result<()> {
    object.entries(|key, value| {
        if !value.is_null() && !is_kept(&key.to_ascii_lowercase()) {
            names.add(&format!("{prefix}{key}"));
        }
        Ok(())
    })
}
