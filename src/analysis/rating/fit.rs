//! The Bradley-Terry fit, by Newton's method.

use super::comparisons::{Comparison, Comparisons};
use super::solve::{Curvature, PRIOR};

const MOST_STEPS: usize = 100;
/// How roughly a step is found. The next step makes up for the rest.
const TOLERANCE: f64 = 0.01;
/// A longer step could overshoot, where a player has won nearly all.
const LONGEST_STEP: f64 = 2.0;
const CLOSE_ENOUGH: f64 = 1e-7;

/// How a comparison stands to the fit.
pub(super) struct Residual {
    /// Its weight times the result less the chance.
    pub surprise: f64,
    /// Its weight times the variance of a win or loss at that chance.
    pub information: f64,
}

impl Residual {
    pub(super) fn of(comparison: &Comparison, parameters: &[f64]) -> Self {
        let chance = 1.0 / (1.0 + (-comparison.dot(parameters)).exp());
        Self {
            surprise: comparison.weight * (comparison.result - chance),
            information: comparison.weight * chance * (1.0 - chance),
        }
    }
}

pub(super) fn add_scaled(sums: &mut [f64], numbers: &[f64], times: f64) {
    for (sum, number) in sums.iter_mut().zip(numbers) {
        *sum += times * number;
    }
}

/// The slope and the curvature of the log-posterior at one point.
pub(super) fn slope_at(parameters: &[f64], comparisons: &Comparisons) -> (Vec<f64>, Curvature) {
    let mut gradient: Vec<f64> = parameters.iter().map(|parameter| -PRIOR * parameter).collect();
    let mut curvature = Curvature { diagonal: vec![PRIOR; parameters.len()], informations: Vec::new() };
    comparisons.each(|comparison| {
        let residual = Residual::of(comparison, parameters);
        comparison.add_to(&mut gradient, residual.surprise);
        for &(place, factor) in comparison.terms {
            curvature.diagonal[place] += factor * factor * residual.information;
        }
        curvature.informations.push(residual.information as f32);
    });
    (gradient, curvature)
}

/// The likeliest ratings and then the first role's advantages, in log-odds.
pub(super) fn fit(comparisons: &Comparisons) -> Vec<f64> {
    let mut parameters = vec![0.0; comparisons.parameters()];
    for _ in 0..MOST_STEPS {
        let (gradient, curvature) = slope_at(&parameters, comparisons);
        let slopes = gradient.into_iter().map(|part| [part]).collect();
        let step = curvature.solve(slopes, TOLERANCE, comparisons).into_flattened();
        let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
        add_scaled(&mut parameters, &step, (LONGEST_STEP / longest).min(1.0));
        if longest < CLOSE_ENOUGH {
            break;
        }
    }
    parameters
}
