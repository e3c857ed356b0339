//! Gathering the results of a log, and rating its players.

use super::job::Job;
use super::reading::{Census, survey};
use crate::analysis::{GameResult, Ranking, Results, Selection};
use crate::error::Result;
use crate::files::Inputs;
use crate::formats::Entry;
use crate::words::{counted, grouped};

pub(crate) fn rank(inputs: &Inputs, selection: &Selection, job: &Job) -> Result<(Census, Ranking)> {
    let mut results = Results::default();
    let mut left_out = 0;
    let mut doubts = 0;
    let mut first_doubt = None;
    let digest = |entries: Vec<Entry>| {
        Vec::from_iter(entries.iter().filter_map(|entry| selection.keep(entry)).map(GameResult::of))
    };
    let census = survey(inputs, job, &selection.meta_keys(), digest, |found| {
        for result in found {
            let Some(mut result) = result else {
                left_out += 1;
                continue;
            };
            if let Some(doubt) = result.doubt.take() {
                doubts += 1;
                first_doubt.get_or_insert(doubt);
            }
            results.add(result);
        }
        Ok(())
    })?;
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
