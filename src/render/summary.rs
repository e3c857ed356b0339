//! A summary as a table for a person.

use super::style::{BOLD, DIM, paint};
use crate::analysis::{Group, GroupTotals, Row, Summary};
use crate::rulebook::{About, Metric};
use crate::words::{counted, printable};

/// Rows below this share of their metric's largest are left to the CSV, if the metric has many.
const RARE: f64 = 0.02;
const MANY: usize = 20;

/// A preset's name if the rules are one, and else the switches.
pub(crate) fn rules_name(game: &About, label: &str) -> String {
    match (game.presets)().into_iter().find(|(_, settings)| settings == label) {
        Some((name, _)) => format!("{name} rules"),
        None => label.replace(';', ", "),
    }
}

/// The same, or `None` for a game without switches.
pub(super) fn rules_name_if_any(game: &About, label: &str) -> Option<String> {
    (!label.is_empty()).then(|| rules_name(game, label))
}

/// Splits a group's rows into those of each topic.
pub(super) fn by_topic(rows: &[(Metric, Row)]) -> impl Iterator<Item = &[(Metric, Row)]> {
    rows.chunk_by(|(_, one), (_, other)| one.metric == other.metric)
}

pub(crate) fn table(summary: &Summary) -> String {
    let heading = paint(DIM, format!("  {:<32}{:>12}   95% interval", "metric", "mean"));
    let mut sections = Vec::new();
    for (group, totals) in &summary.groups {
        let title = title(group, totals);
        let rows = summary.shown_rows_of(group, totals);
        let lines: String = by_topic(&rows).map(topic_lines).collect();
        sections.push(format!("{title}\n\n{heading}\n{lines}"));
    }
    sections.join("\n")
}

fn title(group: &Group, totals: &GroupTotals) -> String {
    let mut parts = vec![paint(BOLD, totals.game.title)];
    if let Some(rules) = rules_name_if_any(totals.game, &group.rules) {
        parts.push(rules);
    }
    if !group.players.is_empty() {
        parts.push(printable(&group.players));
    }
    let mut title = format!("{}: {}", parts.join(", "), counted(totals.records(), "game"));
    if let Some(deals) = totals.distinct_deals() {
        title += &format!(" of {deals}, with intervals by deal");
    }
    title
}

fn topic_lines(rows: &[(Metric, Row)]) -> String {
    let largest = rows.iter().map(|(_, row)| row.mean).fold(0.0, f64::max);
    let mut text = String::new();
    let mut rare_rows = 0;
    for (metric, row) in rows {
        let never_happened = row.mean == 0.0 && metric.topic.hides_zeros;
        if rows.len() > MANY && row.mean < RARE * largest {
            rare_rows += 1;
        } else if !never_happened {
            let name = if text.is_empty() { row.metric } else { "" };
            text += &row_line(name, row);
        }
    }
    if rare_rows > 0 {
        text += &paint(DIM, format!("  {:<18}and {rare_rows} rarer ones, which --csv has", ""));
        text += "\n";
    }
    text
}

fn row_line(name: &str, row: &Row) -> String {
    let interval = match row.interval {
        Some((low, high)) => paint(DIM, format!("   {low:.4} to {high:.4}")),
        None => String::new(),
    };
    format!("  {name:<18}{:<14}{:>12.4}{interval}\n", row.key, row.mean)
}
