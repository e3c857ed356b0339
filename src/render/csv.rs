//! CSV that is safe to open in a spreadsheet.

use crate::analysis::Summary;

/// Writes one cell, in quotes if it needs them.
pub(crate) fn write_cell(cell: &str, out: &mut Vec<u8>) {
    if looks_like_formula(cell) {
        write_cell(&format!("'{cell}"), out);
    } else if cell.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\r' | b'\n')) {
        // Writing to memory cannot fail. The writer closes its quotes only at the end of a row.
        let _ = csv::WriterBuilder::new().buffer_capacity(256).from_writer(&mut *out).write_record([cell]);
        out.pop();
    } else {
        out.extend_from_slice(cell.as_bytes());
    }
}

/// Rows of CSV in memory.
#[derive(Default)]
pub(crate) struct Rows(Vec<u8>);

impl Rows {
    pub(crate) fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let start = self.0.len();
        for cell in cells {
            write_cell(cell.as_ref(), &mut self.0);
            self.0.push(b',');
        }
        self.0.truncate(start.max(self.0.len().saturating_sub(1)));
        // Readers pass over an empty line.
        self.0.extend_from_slice(if self.0.len() == start { b"\"\"\n" } else { b"\n" });
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    /// A single row.
    pub(crate) fn line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
        let mut rows = Self::default();
        rows.push(cells);
        rows.into_bytes()
    }
}

fn looks_like_formula(cell: &str) -> bool {
    if cell.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    let is_number = || cell.ends_with(|last: char| last.is_ascii_digit()) && cell.parse::<f64>().is_ok();
    let starts_with_operator = cell.trim_start().starts_with(['=', '+', '-', '@']);
    cell.starts_with(['\t', '\r']) || (starts_with_operator && cell != "-" && !is_number())
}

/// Six decimals, and no minus sign on a zero.
pub(crate) fn figure(number: f64) -> String {
    let text = format!("{number:.6}");
    if text == "-0.000000" { text[1..].to_owned() } else { text }
}

/// The two cells of an interval.
pub(crate) fn bounds(interval: Option<(f64, f64)>) -> [String; 2] {
    interval.map_or_else(Default::default, |(low, high)| [figure(low), figure(high)])
}

/// The lines of a summary's table.
pub(crate) fn summary_lines(summary: &Summary) -> impl Iterator<Item = Vec<u8>> {
    let header = Rows::line(["game", "rules", "players", "metric", "key", "n", "mean", "ci_low", "ci_high"]);
    let groups = summary.groups.iter().map(|(group, totals)| {
        let mut rows = Rows::default();
        for (_, row) in summary.rows_of(group, totals) {
            let [low, high] = bounds(row.interval);
            rows.push([
                row.game,
                &row.rules,
                &row.players,
                row.metric,
                &row.key,
                &row.n.to_string(),
                &figure(row.mean),
                &low,
                &high,
            ]);
        }
        rows.into_bytes()
    });
    [header].into_iter().chain(groups)
}
