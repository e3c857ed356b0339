//! p-values that keep their precision far into the tails.

use statrs::function::factorial::{ln_binomial, ln_factorial};
use statrs::function::gamma::gamma_ur;

pub(super) fn chi_squared(statistic: f64, freedom: usize) -> f64 {
    if statistic > 0.0 { gamma_ur(freedom as f64 / 2.0, statistic / 2.0) } else { 1.0 }
}

/// Both tails.
pub(super) fn normal(seen: f64, mean: f64, variance: f64) -> f64 {
    chi_squared((seen - mean).powi(2) / variance, 1)
}

/// The sum of a first term and those after it, given the ratio of each to the one before.
fn series(ln_first: f64, ratios: impl Iterator<Item = f64>) -> f64 {
    let (mut term, mut sum) = (1.0, 1.0);
    for ratio in ratios {
        term *= ratio;
        sum += term;
        if term < sum * 1e-17 {
            break;
        }
    }
    (ln_first + sum.ln()).exp()
}

/// Twice the smaller tail. It is summed, since the incomplete beta function converges badly for millions of trials.
pub(super) fn binomial(seen: u64, trials: u64, chance: f64) -> f64 {
    // Count from the other end if need be, so that the upper tail is the one that leads away from the mean.
    let (seen, chance) =
        if (seen as f64) < trials as f64 * chance { (trials - seen, 1.0 - chance) } else { (seen, chance) };
    let ln_first =
        ln_binomial(trials, seen) + seen as f64 * chance.ln() + (trials - seen) as f64 * (-chance).ln_1p();
    let ratios =
        (seen..trials).map(|count| (trials - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance));
    (2.0 * series(ln_first, ratios)).min(1.0)
}

/// The upper tail.
pub(super) fn poisson(seen: u64, mean: f64) -> f64 {
    let ln_term = |count: u64| count as f64 * mean.ln() - mean - ln_factorial(count);
    match seen {
        0 => 1.0,
        _ if seen as f64 > mean => series(ln_term(seen), (seen + 1..).map(|count| mean / count as f64)),
        _ => 1.0 - series(ln_term(seen - 1), (1..seen).rev().map(|count| count as f64 / mean)),
    }
}
