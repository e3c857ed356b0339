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
    let mut term = 1.0;
    let mut sum = 1.0;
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

/// Twice Chernoff's bound on the smaller tail of a sum of `draws` numbers, each `k` with chance `chances[k]`.
///
/// It is never too small. A normal curve would be, for a few skewed numbers and as far out as thousands of players need.
pub(super) fn sum_of_draws(seen: u64, draws: u64, chances: &[f64]) -> f64 {
    let mean = seen as f64 / draws as f64;
    // The chances tilted by e^(tilt × k), with k counted from the mean that was seen.
    let tilted = |tilt: f64| {
        chances.iter().zip(0..).map(move |(chance, number)| {
            let distance = f64::from(number) - mean;
            (distance, chance * (tilt * distance).exp())
        })
    };
    // The bound is best at the tilt that makes that mean the expected one.
    let (mut low, mut high) = (-15.0, 15.0);
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        let pull: f64 = tilted(middle).map(|(distance, weight)| distance * weight).sum();
        if pull > 0.0 { high = middle } else { low = middle }
    }
    let for_one_draw: f64 = tilted(low).map(|(_, weight)| weight).sum();
    (2.0 * for_one_draw.powf(draws as f64)).min(1.0)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_close(found: f64, expected: f64) {
        assert!((found / expected - 1.0).abs() < 1e-6, "found {found:e}, expected {expected:e}");
    }

    /// `chi2.sf(statistic, freedom)`
    #[test]
    fn chi_squared_agrees_with_scipy() {
        for (statistic, freedom, expected) in [
            (0.0, 9, 1.000000000e+00),
            (0.5, 9, 9.999695663e-01),
            (9.0, 9, 4.372741889e-01),
            (1000.0, 9, 1.724068119e-209),
            (1400.0, 9, 7.730994244e-296),
            (70.0, 28, 1.861018107e-05),
            (1200.0, 42, 4.120109685e-224),
            (100.0, 153, 9.997028993e-01),
            (153.0, 153, 4.847949200e-01),
            (230.0, 153, 5.628589397e-05),
            (1500.0, 153, 1.142792057e-219),
            (400.0, 159, 9.638977326e-23),
            (225.0, 225, 4.874618469e-01),
            (2000.0, 225, 9.692471902e-282),
        ] {
            assert_close(chi_squared(statistic, freedom), expected);
        }
    }

    /// `2 * norm.sf(abs(seen - mean) / sqrt(variance))`
    #[test]
    fn normal_agrees_with_scipy() {
        for (seen, mean, variance, expected) in [
            (896.0, 896.0, 428.0, 1.000000000e+00),
            (897.0, 896.0, 428.0, 9.614478072e-01),
            (830.0, 896.0, 428.0, 1.421594031e-03),
            (1000.0, 896.0, 428.0, 4.981351168e-07),
            (1570.0, 896.0, 428.0, 8.130847568e-233),
            (135.0, 896.0, 428.0, 3.288272740e-296),
        ] {
            assert_close(normal(seen, mean, variance), expected);
        }
    }

    /// `min(1, 2 * binom.cdf(seen, trials, chance), 2 * binom.sf(seen - 1, trials, chance))`
    #[test]
    fn binomial_agrees_with_scipy() {
        for (seen, trials, chance, expected) in [
            (5, 20, 0.25, 1.000000000e+00),
            (4, 20, 0.25, 8.296830051e-01),
            (0, 20, 0.25, 6.342423878e-03),
            (20, 20, 0.25, 1.818989404e-12),
            (8, 150, 0.0556, 1.000000000e+00),
            (31, 150, 0.0556, 4.401741988e-10),
            (1, 90, 0.0556, 7.316649296e-02),
            (0, 2_000, 0.25, 2.651897776e-250),
            (450, 450, 0.25, 2.366104372e-271),
            (200, 10_000, 0.0625, 1.537700615e-91),
            (1_500, 10_000, 0.0625, 8.571019464e-211),
            (250_100, 1_000_000, 0.25, 8.181168919e-01),
            (236_000, 1_000_000, 0.25, 3.141061002e-232),
            (25_000_100, 100_000_000, 0.25, 9.816520473e-01),
            (25_150_000, 100_000_000, 0.25, 1.359118395e-262),
        ] {
            assert_close(binomial(seen, trials, chance), expected);
        }
    }

    /// `poisson.sf(seen - 1, mean)`
    #[test]
    fn poisson_agrees_with_scipy() {
        for (seen, mean, expected) in [
            (0, 1e-15, 1.000000000e+00),
            (1, 1e-19, 1.000000000e-19),
            (1, 2.5e-15, 2.500000000e-15),
            (8, 2.7e-14, 7.004700806e-114),
            (18, 2.7e-14, 9.082527774e-261),
            (1, 0.024, 2.371429024e-02),
            (1, 3.0, 9.502129316e-01),
            (3, 3.0, 5.768099189e-01),
            (4, 3.0, 3.527681112e-01),
            (30, 40.0, 9.567713178e-01),
            (400, 40.0, 4.913907759e-246),
            (900, 1000.0, 9.993774022e-01),
            (2_300, 1000.0, 5.975333184e-270),
        ] {
            assert_close(poisson(seen, mean), expected);
        }
    }

    #[test]
    fn the_bound_on_a_sum_is_above_the_exact_tail_and_not_far() {
        for seen in [0, 5, 20, 50, 80, 100] {
            let ratio = sum_of_draws(seen, 100, &[0.7, 0.3]) / binomial(seen, 100, 0.3);
            assert!((0.999..15.0).contains(&ratio), "{seen}: {ratio}");
        }
    }

    #[test]
    fn a_tail_too_small_for_a_float_is_zero() {
        let tails =
            [chi_squared(1e9, 153), normal(1e6, 0.0, 1.0), binomial(0, 1 << 30, 0.25), poisson(999, 1e-9)];
        assert_eq!(tails, [0.0; 4]);
    }
}
