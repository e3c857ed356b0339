//! Means and their 95% intervals. This is the only place where counters become floats.

use crate::game::Sums;

const Z: f64 = 1.96;

/// A mean and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// The mean of `n` numbers that were counted `scale` times too large, ± 1.96 s/√n.
    pub(crate) fn of_mean(sums: Sums, n: u64, scale: u32) -> Self {
        let mean = sums.sum as f64 / n as f64 / f64::from(scale);
        let margin = Z * (variance(sums, n) / n as f64).sqrt() / f64::from(scale);
        Self { mean, interval: (n >= 2).then_some((mean - margin, mean + margin)) }
    }

    /// The share of `n` that are `yes`, with Wilson's interval.
    pub(crate) fn of_rate(yes: u64, n: u64) -> Self {
        let (mean, n) = (yes as f64 / n as f64, n as f64);
        let centre = mean + Z * Z / (2.0 * n);
        let margin = Z * (mean * (1.0 - mean) / n + Z * Z / (4.0 * n * n)).sqrt();
        let bound = |edge: f64| (edge / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
        Self { mean, interval: Some((bound(centre - margin), bound(centre + margin))) }
    }
}

/// The sample variance. The squares are centred in integers first, so that nothing cancels in floats.
pub(crate) fn variance(sums: Sums, n: u64) -> f64 {
    let count = i128::from(n.max(1));
    let (near_mean, rest) = (sums.sum / count, sums.sum % count);
    let centred = (sums.squares as i128).wrapping_sub(near_mean.wrapping_mul(sums.sum + rest));
    ((centred as f64 - (rest as f64).powi(2) / n as f64) / (n as f64 - 1.0)).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(estimate: Estimate, expected: [f64; 3]) {
        let (low, high) = estimate.interval.unwrap();
        for (found, expected) in [estimate.mean, low, high].into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-4, "{estimate:?}");
        }
    }

    #[test]
    fn a_mean_has_the_textbook_interval() {
        // 2, 4, 4, 4, 5, 5, 7, 9 have s² = 32/7, so 1.96 s/√8 = 1.48162.
        assert_near(Estimate::of_mean(Sums { sum: 40, squares: 232 }, 8, 1), [5.0, 3.51838, 6.48162]);
        assert_near(Estimate::of_mean(Sums { sum: -40, squares: 232 }, 8, 4), [-1.25, -1.62041, -0.87959]);
        assert_eq!(Estimate::of_mean(Sums { sum: 3, squares: 9 }, 1, 1).interval, None);
    }

    #[test]
    fn a_rate_has_wilsons_interval() {
        // For none of n the upper bound is z² / (n + z²); for a half it is 1/2 ± z / (2 √(n + z²)).
        assert_near(Estimate::of_rate(0, 20), [0.0, 0.0, 0.16113]);
        assert_near(Estimate::of_rate(50, 100), [0.5, 0.40383, 0.59617]);
    }

    #[test]
    fn a_huge_run_of_one_value_has_no_variance() {
        let n = 1_000_000_000_003_u64;
        assert_eq!(
            variance(Sums { sum: 49_152 * i128::from(n), squares: 49_152 * 49_152 * u128::from(n) }, n),
            0.0
        );
    }
}
