//! An audit's findings, for a person and as CSV.

use super::csv::{Rows, figure};
use super::style::{BOLD, DIM, ERROR, paint};
use crate::analysis::{Findings, Measurement, Outcome, Test, TestedLayout, Unaudited};
use crate::rulebook::Layout;
use crate::words::{counted, joined, printable};

fn joined_unless_empty(parts: [&str; 2], separator: &str) -> String {
    joined(parts.into_iter().filter(|part| !part.is_empty()), separator)
}

pub(super) fn title(layout: &Layout) -> String {
    joined_unless_empty([layout.game, layout.variant], ", ")
}

pub(crate) fn csv(findings: &Findings) -> Vec<u8> {
    let mut rows = Rows::default();
    rows.push(["game", "test", "deals", "statistic", "p_value", "verdict", "detail"]);
    for group in &findings.groups {
        for test in &group.tests {
            rows.push(test_cells(group.counts.layout, test));
        }
    }
    for Unaudited { game, deals } in &findings.unaudited {
        rows.push([*game, "", &deals.to_string(), "", "", Outcome::NoAudit.name(), "The game has no audit."]);
    }
    rows.into_bytes()
}

fn test_cells(layout: &Layout, test: &Test) -> [String; 7] {
    [
        layout.game.to_owned(),
        test.question.name.to_owned(),
        test.deals.to_string(),
        test.measured.map(|measured| figure(measured.statistic)).unwrap_or_default(),
        test.measured.map(|measured| p_value_cell(measured.p_value)).unwrap_or_default(),
        test.outcome().name().to_owned(),
        joined_unless_empty([layout.variant, test.detail()], ": "),
    ]
}

/// A small p-value keeps its digits, since six decimals would show it as 0.
fn p_value_cell(p_value: f64) -> String {
    if 0.0 < p_value && p_value < 0.001 { format!("{p_value:.6e}") } else { figure(p_value) }
}

pub(crate) fn text(findings: &Findings) -> String {
    let tables: String = findings.groups.iter().map(table).collect();
    let conclusion = findings.conclusion();
    let sentence = paint(BOLD, conclusion.sentence);
    let caveat = conclusion.caveat.replace(". ", ".\n");
    format!("{tables}{sentence}\n{caveat}\n")
}

fn table(group: &TestedLayout) -> String {
    let title = paint(BOLD, title(group.counts.layout));
    let deals = counted(group.counts.deals, "distinct deal");
    let heading = paint(DIM, table_row("test", "statistic", "p-value", "verdict"));
    let rows = joined(group.tests.iter().map(test_row), "\n");
    format!("{title}: {deals}\n\n{heading}\n{rows}\n\n")
}

fn table_row(test: &str, statistic: &str, p_value: &str, verdict: &str) -> String {
    format!("  {test:<13}{statistic:>14}{p_value:>11}  {verdict}")
}

fn test_row(test: &Test) -> String {
    let name = test.question.name;
    let Some(Measurement { statistic, p_value }) = test.measured else {
        return table_row(name, "", "", &format!("too few. {}", test.detail()));
    };
    let verdict = if test.failed { failure(test) } else { "pass".to_owned() };
    table_row(name, &rounded_statistic(statistic), &rounded_p_value(p_value), &verdict)
}

/// "FAIL", and each sentence of the complaint on a line of its own.
fn failure(test: &Test) -> String {
    let mut text = paint(ERROR, "FAIL");
    for sentence in test.detail().split_inclusive(". ") {
        text += &format!("\n      {}", printable(sentence.trim_end()));
    }
    text
}

fn rounded_statistic(statistic: f64) -> String {
    let decimals = usize::from(statistic.fract() != 0.0);
    format!("{statistic:.decimals$}")
}

fn rounded_p_value(p_value: f64) -> String {
    match p_value {
        0.0 => "<1e-300".to_owned(),
        ..0.001 => format!("{p_value:.1e}"),
        _ => format!("{p_value:.3}"),
    }
}
