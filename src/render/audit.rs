//! An audit's findings, for a person and as CSV.

use super::csv::{Rows, figure};
use super::{BOLD, DIM, ERROR, paint};
use crate::analysis::{Findings, LayoutCounts, Test};
use crate::words::{counted, joined, printable};

/// A small p-value keeps its digits, since six decimals would show it as 0.
fn p_value(p: f64) -> String {
    if p < 0.001 && p > 0.0 { format!("{p:.6e}") } else { figure(p) }
}

pub(crate) fn title(group: &LayoutCounts) -> String {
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

/// A statistic and its p-value, rounded for reading.
fn rounded((statistic, p): (f64, f64)) -> (String, String) {
    let decimals = usize::from(statistic.fract() != 0.0);
    let p = match p {
        0.0 => "<1e-300".to_owned(),
        ..0.001 => format!("{p:.1e}"),
        _ => format!("{p:.3}"),
    };
    (format!("{statistic:.decimals$}"), p)
}

fn test_lines(test: &Test) -> String {
    let (statistic, p) = test.measured.map(rounded).unwrap_or_default();
    let verdict = match test.measured {
        None => format!("too few. {}", test.detail()),
        Some(_) if test.failed => {
            let sentences =
                test.detail().split_inclusive(". ").map(|sentence| printable(sentence.trim_end()));
            joined([paint(ERROR, "FAIL")].into_iter().chain(sentences), "\n      ")
        }
        Some(_) => "pass".to_owned(),
    };
    format!("  {:<13}{statistic:>14}{p:>11}  {verdict}\n", test.name)
}

pub(crate) fn text(findings: &Findings) -> String {
    let heading = paint(DIM, format!("  {:<13}{:>14}{:>11}  verdict", "test", "statistic", "p-value"));
    let mut text = String::new();
    for (group, tests) in &findings.groups {
        let (title, deals) = (paint(BOLD, title(group)), counted(group.deals, "distinct deal"));
        text += &format!("{title}: {deals}\n\n{heading}\n{}\n", joined(tests.iter().map(test_lines), ""));
    }
    let (_, sentence, caveat) = findings.conclusion();
    text + &format!("{}\n{}\n", paint(BOLD, sentence), caveat.replace(". ", ".\n"))
}
