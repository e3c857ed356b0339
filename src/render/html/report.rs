//! A whole log as the JSON that `report.js` draws. Every part of it has a bound, so the page stays under 2 MB.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::analysis::{Findings, LayoutCounts, Recurrence, Row, Summary, Test};
use crate::record::{Story, Verdict};
use crate::render::audit::title;
use crate::render::summary::rules_name;
use crate::rulebook::{About, Layout, Metric, RuleName, Unit};

const FILES_SHOWN: usize = 8;
const GROUPS_SHOWN: usize = 16;
/// The bytes that the data may take. The notable games get what the rest leaves.
const ROOM: usize = 1_800_000;

/// An illegal or unreadable record.
pub(crate) struct Problem {
    pub place: String,
    pub record: u64,
    /// The rule and the event, if it is illegal.
    pub fault: Option<(RuleName, i64)>,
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
        json!({"place": problem.place, "record": problem.record, "rule": rule.map(|rule| rule.name), "event": event, "message": problem.message})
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
    groups.sort_by_key(|(_, totals)| Reverse(totals.records()));
    let shown = groups.into_iter().take(GROUPS_SHOWN).map(|(group, totals)| {
        let game = totals.game;
        let rows = recurrence.rows_of(summary, group, totals);
        let topics = rows.chunk_by(|a, b| a.1.metric == b.1.metric).map(|rows| topic(game, rows));
        json!({
            "game": game.name,
            "title": game.title,
            "rules": (!group.rules.is_empty()).then(|| rules_name(game, &group.rules)),
            "games": totals.records(),
            "deals": recurrence.distinct_deals_of(group, totals),
            "metrics": topics.collect::<Value>(),
        })
    });
    shown.collect()
}

/// The rows of one topic, with what it takes to chart them.
fn topic(game: &About, rows: &[(Metric, Row)]) -> Value {
    let topic = rows[0].0.topic;
    let row = |(metric, row): &(Metric, Row)| {
        json!({
            "key": row.key,
            "label": metric.label,
            "n": row.n,
            "mean": row.mean,
            "interval": row.interval,
            "exact": (game.exact)(row.metric, &row.key),
        })
    };
    json!({
        "name": topic.name,
        "title": topic.title,
        "meaning": topic.meaning,
        "share": topic.unit == Unit::Share,
        "signed": topic.unit == Unit::Signed,
        "hidesZeros": topic.hides_zeros,
        "rows": rows.iter().map(row).collect::<Value>(),
    })
}

/// What one of a game's own tests asks.
fn question(layout: &Layout, test: &str) -> Option<&'static str> {
    layout.features.iter().find(|feature| feature.test == test).map(|feature| feature.question)
}

fn audit(findings: &Findings) -> Value {
    let test = |layout: &Layout, test: &Test| {
        let (statistic, p_value) = test.measured.unzip();
        json!({"name": test.name, "question": question(layout, test.name), "statistic": statistic, "p": p_value, "verdict": test.verdict(), "detail": test.detail()})
    };
    let group = |(group, tests): &(LayoutCounts, Vec<Test>)| {
        let cells = group.places.cells();
        let round = |number: f64| (number * 100.0).round() / 100.0;
        json!({
            "title": title(group),
            "deals": group.deals,
            "tests": tests.iter().map(|one| test(group.layout, one)).collect::<Value>(),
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
