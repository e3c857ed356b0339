//! Gathering the results of a log, and rating its players.

use super::job::Job;
use super::reading::{Census, survey};
use crate::analysis::{Complaint, FoundResults, GameResult, Gathering, Ranking, Results, Selection};
use crate::error::Result;
use crate::files::Inputs;
use crate::formats::Entry;
use crate::words::{counted, grouped};

const COMPLAINTS_SHOWN: usize = 10;

/// What a record brings to the ratings.
enum Found {
    Nothing,
    Game(GameResult),
    /// Results of bridge that a file only states, as `score` reads them.
    Stated(Box<FoundResults>),
}

fn found_in(entry: &Entry, selection: &Selection) -> Option<Found> {
    let record = selection.keep(entry);
    if let Some(result) = record.filter(|_| !entry.has_rows()).and_then(GameResult::of) {
        return Some(Found::Game(result));
    }
    let is_stated = entry.sheet.is_some() && selection.includes(entry);
    let stated = is_stated
        .then(|| FoundResults::of(entry, false))
        .flatten()
        .filter(|found| found.has_results() || entry.has_rows());
    stated.map(|found| Found::Stated(Box::new(found))).or(record.map(|_| Found::Nothing))
}

pub(crate) fn rank(inputs: &Inputs, selection: &Selection, job: &Job) -> Result<(Census, Ranking)> {
    let mut results = Results::default();
    let mut left_out = 0;
    let mut doubts = 0;
    let mut first_doubt = None;
    let mut gathering = Gathering::new();
    let mut ruled = 0;
    let digest =
        |entries: Vec<Entry>| Vec::from_iter(entries.iter().filter_map(|entry| found_in(entry, selection)));
    let mut census = survey(inputs, job, &selection.meta_keys(), digest, |found| {
        for found in found {
            match found {
                Found::Nothing => left_out += 1,
                Found::Game(mut result) => {
                    if let Some(doubt) = result.doubt.take() {
                        doubts += 1;
                        first_doubt.get_or_insert(doubt);
                    }
                    results.add(result);
                }
                Found::Stated(found) => {
                    ruled += u64::from(found.is_ruled);
                    gathering.add(*found)?;
                }
            }
        }
        Ok(())
    })?;
    census.count_as_legal(ruled);
    let session = gathering.finish();
    for result in session.for_ranking() {
        result.map_or_else(|| left_out += 1, |result| results.add(result));
    }
    job.warn_of_each(session.complaints.iter().take(COMPLAINTS_SHOWN).map(Complaint::text));
    if let Some(doubt) = first_doubt {
        let records = counted(doubts, "record");
        job.warn(format!("the play counts in {records} whose `Score` cannot be read; in the first, {doubt}"));
    }
    if left_out > 0 {
        job.warn(format!(
            "left out {} without a result, a whole deal, or a name in every seat",
            counted(left_out, "record")
        ));
    }
    let ranking = results.into_ranking();
    for league in ranking.0.iter().filter(|league| league.repeats > 0) {
        job.warn(format!(
            "deals recur: {} of {} of {} repeat a deal with the same players in the same seats, \
            so they add no weight to the ratings",
            grouped(league.repeats),
            counted(league.games, "game"),
            league.game.name
        ));
    }
    Ok((census, ranking))
}
