//! The page about a whole log, and the JSON that `report.js` draws. Every part of it has a bound, so the
//! page stays under 2 MB.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::page::{REPORT_PAGE, embedded};
use super::story;
use crate::analysis::{
    Conclusion, Example, Findings, LayoutCounts, League, Outcome, PlayFindings, Ranking, Rated, Row, Summary,
    Suspect, Test, TestedLayout, TestedPlay,
};
use crate::error::excerpt;
use crate::record::{Location, Story, Verdict};
use crate::render::audit::{PLAYERS_NAMED, title};
use crate::render::rank::{mean_score, notes};
use crate::render::summary::{by_topic, rules_name_if_any};
use crate::rulebook::{About, Charted, Metric, RuleName, Unit};

const FILES_SHOWN: usize = 8;
const PLAYERS_SHOWN: usize = 50;
const GROUPS_SHOWN: usize = 16;
/// The bytes that the page may take. The notable games get what the rest leaves.
const ROOM: usize = 1_990_000;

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
    pub place: Location,
    pub story: Story,
    /// The event of each decision.
    pub decisions: Vec<usize>,
}

pub(crate) struct Report {
    pub files: Vec<String>,
    pub failed_files: u64,
    /// The conditions that chose the records behind the figures.
    pub filter: Option<String>,
    pub verdicts: Vec<(Verdict, u64)>,
    pub problems: Vec<Problem>,
    pub summary: Summary,
    /// There is none if the games are too many.
    pub ranking: Option<Ranking>,
    pub findings: Findings,
    pub play: Option<PlayFindings>,
    pub notable: Vec<Notable>,
}

pub(crate) fn report(report: &Report) -> String {
    let mut data = json_without_stories(report);
    let mut room = ROOM.saturating_sub(REPORT_PAGE.with(&data).len());
    for (place, game) in report.notable.iter().enumerate() {
        let story = story::json(&game.story, None);
        let size = embedded(&story).len();
        if size <= room {
            room -= size;
            data["notable"][place]["story"] = story;
        }
    }
    REPORT_PAGE.with(&data)
}

fn json_without_stories(report: &Report) -> Value {
    let verdict = |(verdict, count): &(Verdict, u64)| json!([verdict.name(), count]);
    json!({
        "files": report.files.iter().take(FILES_SHOWN).collect::<Vec<_>>(),
        "fileCount": report.files.len(),
        "failedFiles": report.failed_files,
        "filter": report.filter,
        "verdicts": report.verdicts.iter().map(verdict).collect::<Value>(),
        "problems": report.problems.iter().map(problem).collect::<Value>(),
        "groups": groups(&report.summary),
        "groupCount": report.summary.groups.len(),
        "leagues": report.ranking.as_ref().map(leagues),
        "audit": audit(&report.findings),
        "play": report.play.as_ref().map(|findings| play(findings, &report.notable)),
        "notable": report.notable.iter().map(notable).collect::<Value>(),
    })
}

/// The games in which more than one player has a name, each with its best players.
fn leagues(ranking: &Ranking) -> Value {
    let player = |player: &Rated| {
        json!({
            "name": excerpt(&player.name),
            "games": player.overall.games,
            "meanScore": mean_score(player),
            "winRate": player.overall.win_rate(),
            "rating": player.rating.map(|rating| rating.mean),
            "interval": player.rating.and_then(|rating| rating.interval),
            "group": player.group,
            "forfeits": player.forfeits,
        })
    };
    let league = |league: &League| {
        json!({
            "title": league.game.title,
            "playerCount": league.players.len(),
            "groups": league.groups,
            "players": league.players.iter().take(PLAYERS_SHOWN).map(player).collect::<Value>(),
            "notes": notes(league),
        })
    };
    ranking.0.iter().filter(|league| league.players.len() > 1).map(league).collect()
}

fn problem(problem: &Problem) -> Value {
    let (rule, event) = problem.fault.unzip();
    json!({
        "place": problem.place,
        "record": problem.record,
        "rule": rule.map(|rule| rule.name),
        "event": event,
        "message": problem.message,
    })
}

fn notable(game: &Notable) -> Value {
    json!({"why": game.why, "place": game.place.to_string(), "record": game.place.record, "story": null})
}

/// The largest groups of the summary.
fn groups(summary: &Summary) -> Value {
    let mut groups: Vec<_> = summary.groups.iter().collect();
    groups.sort_by_key(|(_, totals)| Reverse(totals.records()));
    let shown = groups.into_iter().take(GROUPS_SHOWN).map(|(group, totals)| {
        let game = totals.game;
        let rows = summary.shown_rows_of(group, totals);
        json!({
            "game": game.name,
            "title": game.title,
            "rules": rules_name_if_any(game, &group.rules),
            "games": totals.records(),
            "deals": totals.distinct_deals(),
            "metrics": by_topic(&rows).map(|rows| topic(game, rows)).collect::<Value>(),
        })
    });
    shown.collect()
}

/// The rows of one topic, with what it takes to chart them.
fn topic(game: &About, rows: &[(Metric, Row)]) -> Value {
    let (first_metric, _) = &rows[0];
    let topic = first_metric.topic;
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
    let charted = match topic.charted {
        Charted::All => "all",
        Charted::Seen => "seen",
        Charted::Likeliest => "likeliest",
    };
    json!({
        "name": topic.name,
        "title": topic.title,
        "meaning": topic.meaning,
        "share": topic.unit == Unit::Share,
        "signed": topic.unit == Unit::Signed,
        "charted": charted,
        "rows": rows.iter().map(row).collect::<Value>(),
    })
}

fn audit(findings: &Findings) -> Value {
    let mut audit = concluded(findings.conclusion(), &findings.notes);
    audit["warning"] = json!(findings.warning);
    audit["threshold"] = json!(findings.threshold);
    audit["groups"] = findings.groups.iter().map(|group| tested_layout(group, findings)).collect();
    audit
}

fn concluded(conclusion: Conclusion, notes: &[String]) -> Value {
    let remarks: Vec<&str> = notes.iter().map(String::as_str).chain([conclusion.caveat]).collect();
    json!({"verdict": conclusion.outcome.name(), "sentence": conclusion.sentence, "caveat": remarks.join(" ")})
}

fn play(findings: &PlayFindings, games: &[Notable]) -> Value {
    let example = |Example { file, record, event, .. }: &Example| {
        let game = games.iter().position(|game| (&game.place.file, game.place.record) == (file, *record));
        let step =
            game.map_or(0, |game| games[game].decisions.partition_point(|&other| other <= *event as usize));
        json!({"place": format!("{file}, record {record}, event {event}"), "game": game, "step": step})
    };
    let suspect = |suspect: &Suspect| json!({"detail": suspect.test.detail(), "examples": suspect.examples.iter().map(example).collect::<Value>()});
    let test = |tested: &TestedPlay| {
        json!({
            "game": tested.game,
            "name": tested.question.name,
            "question": tested.question.words,
            "whom": tested.whom(),
            "p": tested.least_p_value,
            "verdict": tested.outcome().name(),
            "lack": (tested.outcome() == Outcome::TooFew).then(|| tested.lack()),
            "suspects": tested.failures().take(PLAYERS_NAMED).map(suspect).collect::<Value>(),
            "unnamed": tested.failures().count().saturating_sub(PLAYERS_NAMED),
        })
    };
    let mut play = concluded(findings.conclusion(), &findings.notes);
    play["tests"] = findings.tests.iter().map(test).collect();
    play
}

/// The players who fail are listed with each kind of deal of their game.
fn tested_layout(TestedLayout { counts, tests }: &TestedLayout, findings: &Findings) -> Value {
    let of_game = findings.players.iter().filter(|tested| tested.game == counts.layout.game);
    let of_players = of_game.flat_map(|tested| tested.failures().into_iter().take(PLAYERS_NAMED));
    json!({
        "title": title(counts.layout),
        "deals": counts.deals,
        "tests": tests.iter().chain(of_players).map(test).collect::<Value>(),
        "places": counts.layout.places,
        "cards": heat_map(counts),
    })
}

fn test(test: &Test) -> Value {
    json!({
        "name": test.question.name,
        "question": test.question.words,
        "statistic": test.measured.map(|measured| measured.statistic),
        "p": test.measured.map(|measured| measured.p_value),
        "verdict": test.outcome().name(),
        "detail": test.detail(),
    })
}

/// For each card and place: the count, the expected count, and the difference in standard deviations.
fn heat_map(counts: &LayoutCounts) -> Value {
    let round = |number: f64| (number * 100.0).round() / 100.0;
    let mut cards = Vec::new();
    for (row, cells) in counts.places.cells().chunks(counts.places.columns).enumerate() {
        let (name, _) = (counts.layout.row_name)(row);
        let cells =
            cells.iter().map(|cell| json!([cell.seen, round(cell.expected), round(cell.deviation())]));
        cards.push(json!({"name": name, "cells": cells.collect::<Value>()}));
    }
    cards.into()
}
