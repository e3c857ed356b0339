//! Means and their 95% intervals. This is the only place where counters become floats.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::rulebook::Sums;

pub(super) const Z: f64 = 1.96;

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
        let mean = yes as f64 / n as f64;
        Self { mean, interval: Some(wilson(mean, n as f64, Z)) }
    }

    /// The mean of `n` differences, deal by deal, from a rival that was picked by its results on the same deals.
    ///
    /// Each of the `rivals` that could have been picked gets its share of the 5%, so the interval holds for whichever was.
    /// Two made-up differences of +1 and -1, as in Bonett and Price's interval, keep it wide while the two have seldom differed.
    /// `independent` is what the `n` deals are worth, if some recur.
    pub(super) fn of_difference(sums: Sums, n: u64, independent: f64, rivals: usize) -> Self {
        let mean = sums.sum as f64 / n as f64;
        let mean_square = sums.squares as f64 / n as f64;
        let padded = independent + 2.0;
        let centre = mean * independent / padded;
        let variance = (mean_square * independent + 2.0) / padded - centre * centre;
        let tail = 0.025 / rivals as f64;
        let spread = StudentsT::new(0.0, (variance / padded).sqrt(), padded - 1.0).ok();
        let margin = spread.filter(|_| independent >= 2.0).map(|spread| spread.inverse_cdf(1.0 - tail));
        Self { mean, interval: margin.map(|margin| (centre - margin, centre + margin)) }
    }

    /// The interval of this rate, if it were of so many games.
    pub(super) fn rate_as_if_of(self, games: f64) -> Option<(f64, f64)> {
        Some(wilson(self.mean, games, student(games)?))
    }

    /// The interval of this mean of `n` numbers, if they repeated so many independent ones.
    pub(super) fn mean_as_if_of(self, games: f64, n: u64) -> Option<(f64, f64)> {
        let (low, high) = self.interval?;
        let standard_error = (high - low) / (2.0 * Z);
        let margin = student(games)? * standard_error * ((n as f64 - 1.0) / (games - 1.0)).sqrt();
        Some((self.mean - margin, self.mean + margin))
    }
}

fn wilson(rate: f64, n: f64, z: f64) -> (f64, f64) {
    let centre = rate + z * z / (2.0 * n);
    let margin = z * (rate * (1.0 - rate) / n + z * z / (4.0 * n * n)).sqrt();
    let bound = |edge: f64| (edge / (1.0 + z * z / n)).clamp(0.0, 1.0);
    (bound(centre - margin), bound(centre + margin))
}

/// What takes the place of [`Z`] when the variance is known from so few games. Under two there is none.
fn student(games: f64) -> Option<f64> {
    match games {
        ..2.0 => None,
        1000.0.. => Some(Z),
        _ => Some(StudentsT::new(0.0, 1.0, games - 1.0).ok()?.inverse_cdf(0.975)),
    }
}

/// The sample variance. The squares are centred in integers first, so that nothing cancels in floats.
pub(crate) fn variance(sums: Sums, n: u64) -> f64 {
    let count = i128::from(n.max(1));
    let near_mean = sums.sum / count;
    let rest = sums.sum % count;
    let around_near_mean = (sums.squares as i128).wrapping_sub(near_mean.wrapping_mul(sums.sum + rest));
    let around_mean = around_near_mean as f64 - (rest as f64).powi(2) / n as f64;
    (around_mean / (n as f64 - 1.0)).max(0.0)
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
    fn numbers_that_are_each_repeated_get_students_interval_of_the_distinct_ones() {
        // The eight numbers above, 30 times each. With t = 2.36462 for 7 degrees, t s/√8 = 1.78749.
        let repeated = Estimate::of_mean(Sums { sum: 40 * 30, squares: 232 * 30 }, 240, 1);
        assert_near(
            Estimate { interval: repeated.mean_as_if_of(8.0, 240), ..repeated },
            [5.0, 3.21251, 6.78749],
        );
        assert_eq!(repeated.mean_as_if_of(1.0, 240), None);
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
