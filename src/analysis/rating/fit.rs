//! The Bradley-Terry fit: Newton's method, with each step found by conjugate gradients so that no matrix is needed.

use super::comparisons::{Comparison, Comparisons};

/// Elo points to a unit of log-odds.
pub(super) const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// The precision of the prior, a normal distribution with a standard deviation of 400 Elo points.
pub(super) const PRIOR: f64 = (ELO / 400.0) * (ELO / 400.0);

const MOST_STEPS: usize = 100;
const MOST_SEARCHES: usize = 200;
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

pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

pub(super) fn add_scaled(sums: &mut [f64], numbers: &[f64], times: f64) {
    for (sum, number) in sums.iter_mut().zip(numbers) {
        *sum += times * number;
    }
}

/// The slope and the curvature of the log-posterior at one point.
struct Slope {
    gradient: Vec<f64>,
    diagonal: Vec<f64>,
    /// For each comparison, in order.
    informations: Vec<f32>,
}

impl Slope {
    fn at(parameters: &[f64], comparisons: &Comparisons) -> Self {
        let gradient = parameters.iter().map(|parameter| -PRIOR * parameter).collect();
        let mut slope = Self { gradient, diagonal: vec![PRIOR; parameters.len()], informations: Vec::new() };
        comparisons.each(|comparison| {
            let residual = Residual::of(comparison, parameters);
            comparison.add_to(&mut slope.gradient, residual.surprise);
            for &(place, factor) in comparison.terms {
                slope.diagonal[place] += factor * factor * residual.information;
            }
            slope.informations.push(residual.information as f32);
        });
        slope
    }

    fn curvature_times(&self, direction: &[f64], comparisons: &Comparisons) -> Vec<f64> {
        let mut product: Vec<f64> = direction.iter().map(|part| PRIOR * part).collect();
        let mut informations = self.informations.iter();
        comparisons.each(|comparison| {
            let information = informations.next().copied().unwrap_or(0.0);
            comparison.add_to(&mut product, f64::from(information) * comparison.dot(direction));
        });
        product
    }

    /// The step to the top of the parabola, to within a hundredth. The next step makes up for the rest.
    fn newton_step(&self, comparisons: &Comparisons) -> Vec<f64> {
        let scaled = |rest: &[f64]| -> Vec<f64> {
            rest.iter().zip(&self.diagonal).map(|(rest, diagonal)| rest / diagonal).collect()
        };
        let mut step = vec![0.0; self.gradient.len()];
        let mut rest = self.gradient.clone();
        let mut direction = scaled(&rest);
        let mut size = dot(&rest, &direction);
        let small_enough = 1e-4 * size;
        for _ in 0..MOST_SEARCHES {
            if size <= small_enough {
                break;
            }
            let change = self.curvature_times(&direction, comparisons);
            let length = size / dot(&direction, &change);
            add_scaled(&mut step, &direction, length);
            add_scaled(&mut rest, &change, -length);
            let mut next_direction = scaled(&rest);
            let next_size = dot(&rest, &next_direction);
            add_scaled(&mut next_direction, &direction, next_size / size);
            (direction, size) = (next_direction, next_size);
        }
        step
    }
}

/// The likeliest ratings and then the first role's advantage, in log-odds.
pub(super) fn fit(comparisons: &Comparisons) -> Vec<f64> {
    let mut parameters = vec![0.0; comparisons.players + 1];
    for _ in 0..MOST_STEPS {
        let step = Slope::at(&parameters, comparisons).newton_step(comparisons);
        let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
        add_scaled(&mut parameters, &step, (LONGEST_STEP / longest).min(1.0));
        if longest < CLOSE_ENOUGH {
            break;
        }
    }
    parameters
}
