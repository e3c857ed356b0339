//! A whole log as the JSON that `report.js` draws. Every part of it has a bound, so the page stays under 2 MB.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::analysis::{Findings, Group, Recurrence, Row, Summary, Test};
use crate::game::{Rule, cell};
use crate::record::{Story, Verdict};
use crate::render::audit::title;
use crate::render::summary::rules_name;

const FILES_SHOWN: usize = 8;
const GROUPS_SHOWN: usize = 16;
/// The bytes that the data may take. The notable games get what the rest leaves.
const ROOM: usize = 1_800_000;

/// An illegal or unreadable record.
pub(crate) struct Problem {
    pub place: String,
    pub record: u64,
    /// The rule and the event, if it is illegal.
    pub fault: Option<(Rule, i64)>,
    pub message: String,
}

/// A game that opens in the viewer.
pub(crate) struct Notable {
    pub why: String,
    pub place: String,
    pub record: u64,
    pub story: Story,
}

pub(crate) struct Report {
    pub files: Vec<String>,
    pub failed_files: u64,
    /// The conditions that chose the records behind the figures.
    pub filter: Option<String>,
    pub verdicts: Vec<(Verdict, u64)>,
    pub problems: Vec<Problem>,
    pub summary: Summary,
    pub recurrence: Recurrence,
    pub findings: Findings,
    pub notable: Vec<Notable>,
}

pub(super) fn json(report: &Report) -> Value {
    let problem = |problem: &Problem| {
        let (rule, event) = problem.fault.unzip();
        json!({"place": problem.place, "record": problem.record, "rule": rule.map(Rule::name), "event": event, "message": problem.message})
    };
    let notable =
        |game: &Notable| json!({"why": game.why, "place": game.place, "record": game.record, "story": null});
    let mut data = json!({
        "files": report.files.iter().take(FILES_SHOWN).collect::<Vec<_>>(),
        "fileCount": report.files.len(),
        "failedFiles": report.failed_files,
        "filter": report.filter,
        "verdicts": report.verdicts.iter().map(|(verdict, count)| json!([verdict.name(), count])).collect::<Value>(),
        "problems": report.problems.iter().map(problem).collect::<Value>(),
        "groups": groups(&report.summary, &report.recurrence),
        "groupCount": report.summary.groups.len(),
        "audit": audit(&report.findings),
        "notable": report.notable.iter().map(notable).collect::<Value>(),
    });
    let mut room = ROOM.saturating_sub(super::embedded(&data).len());
    for (place, game) in report.notable.iter().enumerate() {
        let story = super::story::json(&game.story, None);
        if let Some(rest) = room.checked_sub(super::embedded(&story).len()) {
            (room, data["notable"][place]["story"]) = (rest, story);
        }
    }
    data
}

/// The largest groups of the summary.
fn groups(summary: &Summary, recurrence: &Recurrence) -> Value {
    let mut groups: Vec<_> = summary.groups.iter().collect();
    groups.sort_by_key(|(_, (_, counters))| Reverse(counters.games(cell::RECORDS)));
    let shown = groups.into_iter().take(GROUPS_SHOWN).map(|(group, (game, counters))| {
        let row = |row: &Row| json!({"key": row.key, "n": row.n, "mean": row.mean, "interval": row.interval, "exact": (game.exact)(row.metric, &row.key)});
        let rows = recurrence.rows_of(summary, group, game, counters);
        let metrics = rows.chunk_by(|a, b| a.metric == b.metric).map(|rows| json!({"name": rows[0].metric, "rows": rows.iter().map(row).collect::<Value>()}));
        let rules = (!group.rules.is_empty()).then(|| rules_name(game, &group.rules));
        json!({"game": game.name, "title": game.title, "rules": rules, "games": counters.games(cell::RECORDS), "deals": recurrence.distinct_deals_of(group, counters), "metrics": metrics.collect::<Value>()})
    });
    shown.collect()
}

fn audit(findings: &Findings) -> Value {
    let test = |test: &Test| {
        let (statistic, p_value) = test.measured.unzip();
        json!({"name": test.name, "statistic": statistic, "p": p_value, "verdict": test.verdict(), "detail": test.detail()})
    };
    let group = |(group, tests): &(Group, Vec<Test>)| {
        let cells = group.places.cells();
        let round = |number: f64| (number * 100.0).round() / 100.0;
        json!({
            "title": title(group),
            "deals": group.deals,
            "tests": tests.iter().map(test).collect::<Value>(),
            "places": group.layout.places,
            // For each card and place: the count, the expected count, and the difference in standard deviations.
            "cards": cells.chunks(group.places.columns).map(|row| json!({
                "name": (group.layout.row_name)(row[0].row).0,
                "cells": row.iter().map(|cell| json!([cell.seen, round(cell.expected), round(cell.deviation())])).collect::<Value>(),
            })).collect::<Value>(),
        })
    };
    let (verdict, sentence, caveat) = findings.conclusion();
    json!({
        "verdict": verdict,
        "sentence": sentence,
        "caveat": caveat,
        "warning": findings.warning,
        "threshold": findings.threshold(),
        "groups": findings.groups.iter().map(group).collect::<Value>(),
    })
}
