//! CSV that is safe to open in a spreadsheet.

use crate::analysis::Summary;

/// Rows of CSV in memory.
#[derive(Default)]
pub(crate) struct Rows(Option<csv::Writer<Vec<u8>>>);

impl Rows {
    pub(crate) fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let writer =
            self.0.get_or_insert_with(|| csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()));
        // Writing to memory cannot fail.
        for cell in cells {
            let cell = cell.as_ref();
            let _ = if looks_like_formula(cell) {
                writer.write_field(format!("'{cell}"))
            } else {
                writer.write_field(cell)
            };
        }
        let _ = writer.write_record(None::<&[u8]>);
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.0.and_then(|writer| writer.into_inner().ok()).unwrap_or_default()
    }

    /// A single row.
    pub(crate) fn line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
        let mut rows = Self::default();
        rows.push(cells);
        rows.into_bytes()
    }
}

fn looks_like_formula(cell: &str) -> bool {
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
