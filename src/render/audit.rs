//! An audit's findings, for a person and as CSV.

use super::csv::{Rows, figure};
use super::{BOLD, DIM, ERROR, paint};
use crate::analysis::{Findings, Group};
use crate::words::{counted, joined, printable};

/// A small p-value keeps its digits, since six decimals would show it as 0.
fn p_value(p: f64) -> String {
    if p < 0.001 && p > 0.0 { format!("{p:.6e}") } else { figure(p) }
}

pub(crate) fn title(group: &Group) -> String {
    joined([group.layout.game, group.layout.variant].into_iter().filter(|part| !part.is_empty()), ", ")
}

pub(crate) fn csv(findings: &Findings) -> Vec<u8> {
    let mut rows = Rows::default();
    rows.push(["game", "test", "deals", "statistic", "p_value", "verdict", "detail"]);
    for (group, test) in
        findings.groups.iter().flat_map(|(group, tests)| tests.iter().map(move |test| (group, test)))
    {
        let (statistic, p) =
            test.measured.map(|(statistic, p)| (figure(statistic), p_value(p))).unwrap_or_default();
        let detail =
            joined([group.layout.variant, test.detail()].into_iter().filter(|part| !part.is_empty()), ": ");
        rows.push([
            group.layout.game,
            test.name,
            &test.deals.to_string(),
            &statistic,
            &p,
            test.verdict(),
            &detail,
        ]);
    }
    rows.into_bytes()
}

pub(crate) fn text(findings: &Findings) -> String {
    let mut text = String::new();
    for (group, tests) in &findings.groups {
        text += &format!("{}: {}\n\n", paint(BOLD, title(group)), counted(group.deals, "distinct deal"));
        text += &format!(
            "{}\n",
            paint(DIM, format!("  {:<13}{:>14}{:>11}  verdict", "test", "statistic", "p-value"))
        );
        for test in tests {
            let short = |(statistic, p): (f64, f64)| {
                let decimals = if statistic.fract() == 0.0 { 0 } else { 1 };
                (
                    format!("{statistic:.decimals$}"),
                    if p < 0.001 && p > 0.0 { format!("{p:.1e}") } else { format!("{p:.3}") },
                )
            };
            let (statistic, p) = test.measured.map(short).unwrap_or_default();
            let verdict = if test.failed { paint(ERROR, "FAIL") } else { test.verdict().replace('_', " ") };
            text += &format!("  {:<13}{statistic:>14}{p:>11}  {verdict}\n", test.name);
            text.extend(
                test.detail()
                    .split_inclusive(". ")
                    .filter(|_| test.failed)
                    .map(|sentence| format!("      {}\n", printable(sentence.trim_end()))),
            );
        }
        text += "\n";
    }
    let (_, sentence, caveat) = findings.conclusion();
    text + &format!("{}\n{caveat}\n", paint(BOLD, sentence))
}
