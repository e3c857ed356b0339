//! An audit's findings, for a person and as CSV.

use super::csv::{Rows, figure};
use super::style::{BOLD, DIM, ERROR, paint};
use crate::analysis::{
    Conclusion, Findings, Measurement, Outcome, PlayFindings, PlayerTest, Suspect, Test, TestedLayout,
    TestedPlay, TestedTrait, Unaudited,
};
use crate::rulebook::Layout;
use crate::words::{counted, grouped, joined, printable};

pub(super) const PLAYERS_NAMED: usize = 20;

fn joined_unless_empty(parts: [&str; 2], separator: &str) -> String {
    joined(parts.into_iter().filter(|part| !part.is_empty()), separator)
}

pub(super) fn title(layout: &Layout) -> String {
    joined_unless_empty([layout.game, layout.variant], ", ")
}

/// The column `player` comes with a list of all players, or with the play. `other` comes only with the play.
pub(crate) fn csv(findings: &Findings, play: Option<&PlayFindings>) -> Vec<u8> {
    let name_columns = if play.is_some() { 2 } else { usize::from(findings.lists_players) };
    let mut rows = Rows::default();
    let mut push = |cells: [String; 7], names: [&str; 2]| {
        rows.push(cells.iter().map(String::as_str).chain(names.into_iter().take(name_columns)));
    };
    let columns = ["game", "test", "deals", "statistic", "p_value", "verdict", "detail"];
    push(columns.map(str::to_owned), ["player", "other"]);
    for group in &findings.groups {
        let Layout { game, variant, .. } = group.counts.layout;
        for test in &group.tests {
            push(test_cells(game, variant, test), ["", ""]);
        }
    }
    for TestedTrait { game, listed, .. } in &findings.players {
        for PlayerTest { player, test } in listed {
            push(test_cells(game, "", test), [player, ""]);
        }
    }
    for Unaudited { game, deals } in &findings.unaudited {
        let cells =
            [*game, "", &deals.to_string(), "", "", Outcome::NoAudit.name(), "The game has no audit."];
        push(cells.map(str::to_owned), ["", ""]);
    }
    for tested in play.into_iter().flat_map(|play| &play.tests) {
        push(cells_of_all(tested), ["", ""]);
        for Suspect { player, other, test, .. } in &tested.listed {
            push(test_cells(&tested.game, "", test), [player, other.as_deref().unwrap_or_default()]);
        }
    }
    for (game, deals) in play.into_iter().flat_map(|play| &play.nameless) {
        let detail = "The play could not be tested, since no record has names.";
        let cells = [game, "", &deals.to_string(), "", "", Outcome::TooFew.name(), detail];
        push(cells.map(str::to_owned), ["", ""]);
    }
    rows.into_bytes()
}

/// The row for all the players or pairs under one test of the play.
fn cells_of_all(tested: &TestedPlay) -> [String; 7] {
    let outcome = tested.outcome();
    [
        tested.game.clone(),
        tested.question.name.to_owned(),
        String::new(),
        String::new(),
        tested.least_p_value.map(p_value_cell).unwrap_or_default(),
        outcome.name().to_owned(),
        if outcome == Outcome::TooFew {
            tested.lack()
        } else {
            format!("The least p-value of {}.", tested.whom())
        },
    ]
}

fn test_cells(game: &str, variant: &str, test: &Test) -> [String; 7] {
    [
        game.to_owned(),
        test.question.name.to_owned(),
        test.deals.to_string(),
        test.measured.map(|measured| figure(measured.statistic)).unwrap_or_default(),
        test.measured.map(|measured| p_value_cell(measured.p_value)).unwrap_or_default(),
        test.outcome().name().to_owned(),
        joined_unless_empty([variant, test.detail()], ": "),
    ]
}

/// A small p-value keeps its digits, since six decimals would show it as 0.
fn p_value_cell(p_value: f64) -> String {
    if 0.0 < p_value && p_value < 0.001 { format!("{p_value:.6e}") } else { figure(p_value) }
}

pub(crate) fn text(findings: &Findings) -> String {
    let shown: Vec<&TestedTrait> =
        findings.players.iter().filter(|tested| !tested.listed.is_empty()).collect();
    let by_game = shown.chunk_by(|one, other| one.game == other.game);
    let tables: String = findings.groups.iter().map(table).chain(by_game.map(players_table)).collect();
    tables + &conclusion(&findings.conclusion(), &findings.notes)
}

pub(super) fn conclusion(conclusion: &Conclusion, notes: &[String]) -> String {
    let sentence = paint(BOLD, &conclusion.sentence);
    let caveat = conclusion.caveat.replace(". ", ".\n");
    let notes: String = notes.iter().map(|note| note.replace(". ", ".\n") + "\n").collect();
    format!("{sentence}\n{caveat}\n{notes}")
}

fn table(group: &TestedLayout) -> String {
    let title = paint(BOLD, title(group.counts.layout));
    let deals = counted(group.counts.deals, "distinct deal");
    let heading = paint(DIM, table_row("test", "statistic", "p-value", "verdict"));
    let rows = joined(group.tests.iter().map(test_row), "\n");
    format!("{title}: {deals}\n\n{heading}\n{rows}\n\n")
}

/// A row for each test, with the least p-value of any player, and a sentence on each player who fails.
fn players_table(traits: &[&TestedTrait]) -> String {
    let mut text = format!(
        "{}\n\n{}\n",
        paint(BOLD, format!("{}, by player", traits[0].game)),
        paint(DIM, table_row("test", "players", "least p", "verdict"))
    );
    for tested in traits {
        let failed = tested.failures();
        let verdict = match (tested.least_p_value, failed.first()) {
            (None, _) => "too few".to_owned(),
            (_, None) => "pass".to_owned(),
            _ => paint(ERROR, "FAIL"),
        };
        let least = tested.least_p_value.map(rounded_p_value).unwrap_or_default();
        text += &table_row(tested.name, &grouped(tested.tested), &least, &verdict);
        text.extend(
            failed.iter().take(PLAYERS_NAMED).map(|test| format!("\n      {}", printable(test.detail()))),
        );
        if failed.len() > PLAYERS_NAMED {
            text += &format!("\n      and {} more, whom --csv names", failed.len() - PLAYERS_NAMED);
        }
        text += "\n";
    }
    text + "\n"
}

pub(super) fn table_row(test: &str, statistic: &str, p_value: &str, verdict: &str) -> String {
    format!("  {test:<13}{statistic:>14}{p_value:>11}  {verdict}")
}

fn test_row(test: &Test) -> String {
    let name = test.question.name;
    let Some(Measurement { statistic, p_value }) = test.measured else {
        return table_row(name, "", "", &format!("too few. {}", test.detail()));
    };
    let verdict =
        if test.failed { paint(ERROR, "FAIL") + &sentences(test.detail()) } else { "pass".to_owned() };
    table_row(name, &rounded_statistic(statistic), &rounded_p_value(p_value), &verdict)
}

/// Each sentence of a complaint on a line of its own.
pub(super) fn sentences(complaint: &str) -> String {
    let line = |sentence: &str| format!("\n      {}", printable(sentence.trim_end()));
    complaint.split_inclusive(". ").map(line).collect()
}

fn rounded_statistic(statistic: f64) -> String {
    let decimals = usize::from(statistic.fract() != 0.0);
    format!("{statistic:.decimals$}")
}

pub(super) fn rounded_p_value(p_value: f64) -> String {
    match p_value {
        0.0 => "<1e-300".to_owned(),
        ..0.001 => format!("{p_value:.1e}"),
        _ => format!("{p_value:.3}"),
    }
}
