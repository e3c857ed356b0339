//! Gathering the results of a log, and rating its players.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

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
    let mut rules_by_game: BTreeMap<&str, BTreeSet<Arc<str>>> = BTreeMap::new();
    let digest = |entries: Vec<Entry>| {
        let with_rules = |record: &dyn AnyRecord| {
            let header = record.header();
            Some((result_of(record)?, header.game.name, Arc::clone(&header.rules_label)))
        };
        Vec::from_iter(entries.iter().filter_map(|entry| selection.keep(entry)).map(with_rules))
    };
    let census = survey(inputs, job, &selection.meta_keys(), digest, |found| {
        for result in found {
            let Some((result, game, rules)) = result else {
                left_out += 1;
                continue;
            };
            results.add(result);
            rules_by_game.entry(game).or_default().insert(rules);
        }
        Ok(())
    })?;
    for (game, rules) in rules_by_game.iter().filter(|(_, rules)| rules.len() > 1) {
        job.warn(format!("the records of {game} have {} sets of rules, and are rated together", rules.len()));
    }
    if left_out > 0 {
        job.warn(format!(
            "left out {} without an end, a whole deal, or a name in every seat",
            counted(left_out, "record")
        ));
    }
    Ok((census, results.into_ranking()))
}
