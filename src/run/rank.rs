//! Gathering the results of a log, and rating its players.

use super::job::Job;
use super::reading::{Census, survey};
use crate::analysis::{GameResult, Ranking, Results, Selection};
use crate::engine::AnyRecord;
use crate::error::Result;
use crate::files::Inputs;
use crate::formats::Entry;
use crate::words::counted;

pub(super) fn result_of(record: &dyn AnyRecord) -> Option<GameResult> {
    GameResult::of(record, record.header().players.clone())
}

pub(crate) fn rank(inputs: &Inputs, selection: &Selection, job: &Job) -> Result<(Census, Ranking)> {
    let mut results = Results::default();
    let mut left_out = 0;
    let digest = |entries: Vec<Entry>| {
        Vec::from_iter(entries.iter().filter_map(|entry| selection.keep(entry)).map(result_of))
    };
    let census = survey(inputs, job, &selection.meta_keys(), digest, |found| {
        for result in found {
            match result {
                Some(result) => results.add(result),
                None => left_out += 1,
            }
        }
        Ok(())
    })?;
    if left_out > 0 {
        job.warn(format!(
            "left out {} without an end, a whole deal, or a name in every seat",
            counted(left_out, "record")
        ));
    }
    Ok((census, results.into_ranking()))
}
