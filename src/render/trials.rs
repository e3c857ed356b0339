//! Contracts and leads over many deals, for a person and as CSV.

use super::csv::{Rows, bounds, figure};
use super::style::{BOLD, DIM, paint};
use crate::analysis::{Estimate, Trials};
use crate::words::counted;

/// A mean and its interval, in a column of a table.
fn cell(estimate: Estimate, decimals: usize) -> String {
    let interval = estimate.interval.map(|(low, high)| format!("{low:.decimals$} to {high:.decimals$}"));
    format!("{:>7.decimals$} {}", estimate.mean, paint(DIM, format!("{:<15}", interval.unwrap_or_default())))
}

fn table<const COLUMNS: usize>(
    title: String,
    headings: [&str; COLUMNS],
    first: &str,
    rows: Vec<(&str, [String; COLUMNS])>,
) -> String {
    let headings = headings.map(|heading| format!("{heading:>7} {:<15}", "")).concat();
    let lines: String =
        rows.into_iter().map(|(name, cells)| format!("  {name:<8}{}\n", cells.concat())).collect();
    format!("{title}\n\n{}\n{lines}", paint(DIM, format!("  {first:<8}{}", headings.trim_end())))
}

pub(crate) fn text(trials: &Trials) -> String {
    let deals = paint(BOLD, counted(trials.deals, "deal"));
    let Some(first) = trials.contracts.first() else {
        let rows = trials
            .leads()
            .into_iter()
            .map(|(card, [beaten, tricks])| (card, [cell(beaten, 3), cell(tricks, 2)]));
        let title =
            format!("{deals}, double dummy: the defence's means with 95% intervals, the best lead first");
        return table(title, ["beaten", "tricks"], "lead", rows.collect());
    };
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

pub(crate) fn csv(trials: &Trials) -> Vec<u8> {
    let deals = trials.deals.to_string();
    let mut rows = Rows::default();
    if trials.contracts.is_empty() {
        rows.push(["lead", "deals", "beaten", "beaten_low", "beaten_high", "tricks"]);
    } else {
        rows.push(["contract", "deals", "made", "tricks", "score", "imps", "imps_low", "imps_high"]);
    }
    for (card, [beaten, tricks]) in trials.leads() {
        let [low, high] = bounds(beaten.interval);
        rows.push([card, &deals, &figure(beaten.mean), &low, &high, &figure(tricks.mean)]);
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
