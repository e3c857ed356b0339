//! What `solve` finds, for a person and as CSV.

use super::csv::Rows;
use super::review::meaning;
use super::scene::{layout, position};
use super::story::{self, indented};
use super::style::{BOLD, DIM, paint};
use crate::games::contract_bridge::{STRAINS, TrickTable};
use crate::record::{Solution, Story};
use crate::seat::Seat;
use crate::words::joined;

/// A drawn game can go on for a thousand moves.
const LINE_SHOWN: usize = 60;
const MOVES_TO_A_ROW: usize = 8;

/// The legal moves by value, the best first, and a best line.
pub(crate) fn text(solution: &Solution) -> String {
    let mut text = indented(position(&solution.scene, None));
    let mover = solution.scene.to_act.unwrap_or(solution.chooser).word();
    let judge = solution.judge;
    let unit = paint(DIM, format!("The judge is `{}`. A value is {}.", judge.name, meaning(judge)));
    text += &format!("\n{}\n{unit}\n\n", paint(BOLD, format!("{mover} to move")));

    let mut values: Vec<&(String, Option<f64>)> = solution.values.iter().collect();
    let rank = |value: Option<f64>| value.unwrap_or(f64::NEG_INFINITY);
    values.sort_by(|(_, one), (_, other)| rank(*other).total_cmp(&rank(*one)));
    for equals in values.chunk_by(|(_, one), (_, other)| one == other) {
        let mut label = equals[0].1.map_or("unknown".to_owned(), |value| value.to_string());
        for row in equals.chunks(MOVES_TO_A_ROW) {
            let moves = joined(row.iter().map(|(choice, _)| choice), ", ");
            text += &format!("  {:>7}   {moves}\n", std::mem::take(&mut label));
        }
    }
    if !solution.line.is_empty() {
        text += &format!("\n{}\n", paint(BOLD, "A best line"));
        let moves: Vec<String> =
            solution.line.iter().take(LINE_SHOWN).map(|(seat, choice)| format!("{seat} {choice}")).collect();
        text += &indented(moves.chunks(MOVES_TO_A_ROW).map(|row| row.join(", ")).collect());
        if solution.line.len() > LINE_SHOWN {
            text += &format!("  and {} more\n", solution.line.len() - LINE_SHOWN);
        }
    }
    text
}

pub(crate) fn csv(solution: &Solution) -> Vec<u8> {
    let mut rows = Rows::default();
    rows.push(["move", "value"]);
    for (choice, value) in &solution.values {
        rows.push([choice.clone(), value.map(|value| value.to_string()).unwrap_or_default()]);
    }
    rows.into_bytes()
}

/// "4S-N 4S-S", or "pass".
pub(crate) fn par_contract(table: &TrickTable) -> String {
    if table.par_contracts.is_empty() { "pass".to_owned() } else { joined(&table.par_contracts, " ") }
}

/// The deal of a story, without its players.
pub(crate) fn diagram(story: &Story) -> String {
    let title = story::title(story);
    let title = title.lines().next().unwrap_or_default();
    let Some(deal) = story.steps.first() else { return format!("{title}\n") };
    [title, "\n", &deal.lines.join(". "), ".\n\n", &indented(layout(&deal.scene, None))].concat()
}

/// The tricks of each declarer, and par.
pub(crate) fn trick_table(table: &TrickTable) -> String {
    let cells = |cells: [String; STRAINS.len()]| cells.map(|cell| format!("{cell:>4}")).concat();
    let mut text = paint(DIM, format!("  {:<8}{}", "declarer", cells(STRAINS.map(str::to_owned)))) + "\n";
    for (declarer, tricks) in &table.tricks {
        text += &format!("  {:<8}{}\n", declarer.word(), cells(tricks.map(|tricks| tricks.to_string())));
    }
    let par = if table.par_contracts.is_empty() {
        "0, since no contract makes".to_owned()
    } else {
        format!("{:+} for North-South, by {}", table.par, par_contract(table))
    };
    text + &format!("\n  {} {par}\n", paint(BOLD, "Par:"))
}

/// The columns of `solve --csv` that follow `board`.
pub(crate) fn table_columns() -> impl Iterator<Item = String> {
    let tricks = Seat::COMPASS
        .into_iter()
        .flat_map(|declarer| STRAINS.map(|strain| format!("tricks_{declarer}_{strain}")));
    tricks.chain(["par".to_owned(), "par_contract".to_owned()])
}

pub(crate) fn table_cells(table: &TrickTable) -> impl Iterator<Item = String> {
    let tricks = table.tricks.iter().flat_map(|(_, tricks)| tricks.map(|tricks| tricks.to_string()));
    tricks.chain([table.par.to_string(), par_contract(table)])
}
