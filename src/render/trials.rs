//! Contracts and leads over many deals, for a person and as CSV.

use super::csv::{Rows, bounds, figure};
use super::style::{BOLD, DIM, paint};
use crate::analysis::{Estimate, LeadFigures, Trials};
use crate::words::counted;

/// A mean and its interval, in a column of a table.
struct Cell {
    mean: String,
    interval: String,
}

fn cell(estimate: Estimate, decimals: usize) -> Cell {
    let interval = estimate.interval.filter(|(low, high)| low < high);
    Cell {
        mean: format!("{:.decimals$}", estimate.mean),
        interval: interval
            .map(|(low, high)| format!("{low:.decimals$} to {high:.decimals$}"))
            .unwrap_or_default(),
    }
}

fn table<const COLUMNS: usize>(
    title: String,
    headings: [&str; COLUMNS],
    first: &str,
    rows: Vec<(&str, [Cell; COLUMNS])>,
) -> String {
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        rows.iter().map(|(_, cells)| cells[column].interval.len()).max().unwrap_or(0)
    });
    let line = |name: &str, cells: &[Cell; COLUMNS]| {
        let mut line = format!("  {name:<8}");
        for (Cell { mean, interval }, width) in cells.iter().zip(widths) {
            let shown = if interval.is_empty() { String::new() } else { paint(DIM, interval) };
            line += &format!("{mean:>8}  {shown}{}", " ".repeat(width - interval.len()));
        }
        line.trim_end().to_owned()
    };
    let headings = headings.map(|heading| Cell { mean: heading.to_owned(), interval: String::new() });
    let lines: String = rows.iter().map(|(name, cells)| line(name, cells) + "\n").collect();
    format!("{title}\n\n{}\n{lines}", paint(DIM, line(first, &headings)))
}

pub(crate) fn text(trials: &Trials) -> String {
    let deals = paint(BOLD, counted(trials.deals, "deal"));
    let Some(first) = trials.contracts.first() else { return leads_text(trials, &deals) };
    let rows = trials.contracts.iter().map(|totals| {
        let [made, tricks, score, imps] = trials.of_contract(totals);
        (totals.contract.as_str(), [cell(made, 3), cell(tricks, 2), cell(score, 0), cell(imps, 2)])
    });
    let title = format!(
        "{deals}, double dummy: the declaring side's means with 95% intervals, and IMPs against {}",
        first.contract
    );
    table(title, ["made", "tricks", "score", "IMPs"], "contract", rows.collect())
}

fn leads_text(trials: &Trials, deals: &str) -> String {
    let rows = trials.leads().into_iter().map(|lead| {
        let LeadFigures { card, beaten, beaten_difference, tricks, tricks_difference } = lead;
        (card, [cell(beaten, 3), cell(beaten_difference, 3), cell(tricks, 2), cell(tricks_difference, 2)])
    });
    let title = format!("{deals}, double dummy: the defence's means with 95% intervals, the best lead first");
    let advice =
        "`vs best` compares on the same deals. A lead is worse than the best if that interval is below 0.";
    let table = table(title, ["beaten", "vs best", "tricks", "vs best"], "lead", rows.collect());
    format!("{table}\n{}\n", paint(DIM, advice))
}

const LEAD_COLUMNS: [&str; 12] = [
    "lead",
    "deals",
    "beaten",
    "beaten_low",
    "beaten_high",
    "tricks",
    "beaten_diff",
    "beaten_diff_low",
    "beaten_diff_high",
    "tricks_diff",
    "tricks_diff_low",
    "tricks_diff_high",
];

fn with_bounds(estimate: Estimate) -> [String; 3] {
    let [low, high] = bounds(estimate.interval);
    [figure(estimate.mean), low, high]
}

pub(crate) fn csv(trials: &Trials) -> Vec<u8> {
    let deals = trials.deals.to_string();
    let mut rows = Rows::default();
    if trials.contracts.is_empty() {
        rows.push(LEAD_COLUMNS);
    } else {
        rows.push(["contract", "deals", "made", "tricks", "score", "imps", "imps_low", "imps_high"]);
    }
    for lead in trials.leads() {
        let mut cells = vec![lead.card.to_owned(), deals.clone()];
        cells.extend(with_bounds(lead.beaten));
        cells.push(figure(lead.tricks.mean));
        cells.extend(with_bounds(lead.beaten_difference));
        cells.extend(with_bounds(lead.tricks_difference));
        rows.push(cells);
    }
    for totals in &trials.contracts {
        let figures = trials.of_contract(totals);
        let [.., imps] = figures;
        let means = figures.map(|estimate| figure(estimate.mean));
        rows.push(
            [totals.contract.clone(), deals.clone()].into_iter().chain(means).chain(bounds(imps.interval)),
        );
    }
    rows.into_bytes()
}
