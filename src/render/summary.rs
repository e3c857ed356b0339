//! A summary as a table for a person.

use super::{BOLD, DIM, paint};
use crate::analysis::{Recurrence, Row, Summary};
use crate::rulebook::{About, Metric};
use crate::words::{counted, printable};

/// Rows below this share of their metric's largest are left to the CSV, if the metric has many.
const RARE: f64 = 0.02;
const MANY: usize = 20;

/// A preset's name if the rules are one, and else the switches.
pub(crate) fn rules_name(game: &About, label: &str) -> String {
    let preset = (game.presets)().into_iter().find(|preset| preset.1 == label);
    preset.map_or_else(|| label.replace(';', ", "), |preset| format!("{} rules", preset.0))
}

pub(crate) fn table(summary: &Summary, recurrence: &Recurrence) -> String {
    let mut sections = Vec::new();
    for (group, totals) in &summary.groups {
        let game = totals.game;
        let mut title = vec![paint(BOLD, game.title)];
        title.extend((!group.rules.is_empty()).then(|| rules_name(game, &group.rules)));
        title.extend((!group.players.is_empty()).then(|| printable(&group.players)));
        let mut text = format!("{}: {}", title.join(", "), counted(totals.records(), "game"));
        if let Some(deals) = recurrence.distinct_deals_of(group, totals) {
            text += &format!(" of {deals}, with intervals by deal");
        }
        text += "\n\n";
        text += &paint(DIM, format!("  {:<32}{:>12}   95% interval", "metric", "mean"));
        text += "\n";
        let rows = recurrence.rows_of(summary, group, totals);
        text.extend(rows.chunk_by(|a, b| a.1.metric == b.1.metric).map(metric_lines));
        sections.push(text);
    }
    sections.join("\n")
}

fn metric_lines(metrics: &[(Metric, Row)]) -> String {
    let topic = metrics[0].0.topic;
    let rows: Vec<&Row> = metrics.iter().map(|(_, row)| row).collect();
    let largest = rows.iter().map(|row| row.mean).fold(0.0, f64::max);
    let is_rare = |row: &Row| rows.len() > MANY && row.mean < RARE * largest;
    let never_happened = |row: &Row| row.mean == 0.0 && topic.hides_zeros;
    let mut text = String::new();
    for row in rows.iter().filter(|row| !is_rare(row) && !never_happened(row)) {
        let name = if text.is_empty() { row.metric } else { "" };
        let interval = row
            .interval
            .map(|(low, high)| paint(DIM, format!("   {low:.4} to {high:.4}")))
            .unwrap_or_default();
        text += &format!("  {name:<18}{:<14}{:>12.4}{interval}\n", row.key, row.mean);
    }
    let rare = rows.iter().filter(|row| is_rare(row)).count();
    if rare > 0 {
        text += &paint(DIM, format!("  {:<18}and {rare} rarer ones, which --csv has", ""));
        text += "\n";
    }
    text
}
