//! How far each rating may be off.
//!
//! The fit's own variance supposes that every comparison is an independent win or loss. Games of one deal are not, and
//! draws and chips vary otherwise, so it is scaled by how much the deals' surprises really vary.

use super::comparisons::Comparisons;
use super::fit::{Residual, add_scaled};
use super::sampled::variances_by_trials;
use super::solve::PRIOR;

/// With more, the matrices would be too large, and the variances come from random trials.
const MOST_PLAYERS_EXACTLY: usize = 1000;

/// A player's scale starts at 1, with the weight of so many deals.
const DEALS_OF_TRUST: f64 = 10.0;

/// A symmetric matrix, or only its diagonal.
#[derive(Clone)]
enum Matrix {
    Full(Vec<Vec<f64>>),
    Diagonal(Vec<f64>),
}

impl Matrix {
    fn add_outer_product(&mut self, terms: &[(usize, f64)], times: f64) {
        for &(row, factor) in terms {
            match self {
                Self::Full(rows) => {
                    terms.iter().for_each(|&(column, other)| rows[row][column] += times * factor * other)
                }
                Self::Diagonal(diagonal) => diagonal[row] += times * factor * factor,
            }
        }
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn quadratic_form(rows: &[Vec<f64>], vector: &[f64]) -> f64 {
    rows.iter().zip(vector).map(|(row, part)| part * dot(row, vector)).sum()
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no exchange of rows.
fn inverse(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for place in 0..rows.len() {
        let mut pivot_row = std::mem::take(&mut rows[place]);
        let pivot = std::mem::replace(&mut pivot_row[place], 1.0);
        pivot_row.iter_mut().for_each(|number| *number /= pivot);
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[place]);
            add_scaled(row, &pivot_row, -factor);
        }
        rows[place] = pivot_row;
    }
    rows
}

/// The sums of the surprises of one deal, by parameter.
#[derive(Default)]
struct DealSurprises {
    deal: u64,
    terms: Vec<(usize, f64)>,
}

/// What the variances are made from.
struct Spread {
    /// What the model expects the surprises to vary by.
    expected: Matrix,
    /// What they do vary by, deal by deal.
    observed: Matrix,
    /// The deals that each parameter is in.
    deals: Vec<f64>,
}

impl Spread {
    fn of(comparisons: &Comparisons, parameters: &[f64]) -> Self {
        let size = parameters.len();
        let zeros = if comparisons.players <= MOST_PLAYERS_EXACTLY {
            Matrix::Full(vec![vec![0.0; size]; size])
        } else {
            Matrix::Diagonal(vec![0.0; size])
        };
        let mut spread = Self { expected: zeros.clone(), observed: zeros, deals: vec![0.0; size] };
        let mut current = DealSurprises::default();
        comparisons.each(|comparison| {
            if comparison.deal != current.deal {
                spread.add_deal(&mut current.terms);
                current.deal = comparison.deal;
            }
            let residual = Residual::of(comparison, parameters);
            spread.expected.add_outer_product(comparison.terms, residual.information);
            current
                .terms
                .extend(comparison.terms.iter().map(|&(place, factor)| (place, factor * residual.surprise)));
        });
        spread.add_deal(&mut current.terms);
        spread
    }

    /// Empties `terms`.
    fn add_deal(&mut self, terms: &mut Vec<(usize, f64)>) {
        terms.sort_by_key(|&(place, _)| place);
        terms.dedup_by(|(place, surprise), (kept_place, sum)| {
            let is_same = place == kept_place;
            *sum += if is_same { *surprise } else { 0.0 };
            is_same
        });
        self.observed.add_outer_product(terms, 1.0);
        for (place, _) in terms.drain(..) {
            self.deals[place] += 1.0;
        }
    }

    fn variance(&self, place: usize, expected: f64, observed: f64, from_prior: f64) -> f64 {
        let deals = self.deals[place];
        // The fit has used up one deal's worth of surprise.
        let scaled = (deals * observed + DEALS_OF_TRUST * expected) / (deals - 1.0 + DEALS_OF_TRUST);
        scaled + from_prior
    }
}

/// The variance of each parameter. A rating is measured from the mean of its group, whose number `groups` gives.
pub(super) fn variances(comparisons: &Comparisons, parameters: &[f64], groups: &[usize]) -> Vec<f64> {
    let spread = Spread::of(comparisons, parameters);
    let places = 0..parameters.len();
    match (&spread.expected, &spread.observed) {
        (Matrix::Full(expected), Matrix::Full(observed)) => {
            let mut curvature = expected.clone();
            places.clone().for_each(|place| curvature[place][place] += PRIOR);
            let inverse = inverse(curvature);
            let variance = |place: usize| {
                let group: Vec<usize> =
                    (0..groups.len()).filter(|&other| Some(&groups[other]) == groups.get(place)).collect();
                let mut influence = inverse[place].clone();
                for &other in &group {
                    add_scaled(&mut influence, &inverse[other], -1.0 / group.len() as f64);
                }
                let from_prior = PRIOR * dot(&influence, &influence);
                spread.variance(
                    place,
                    quadratic_form(expected, &influence),
                    quadratic_form(observed, &influence),
                    from_prior,
                )
            };
            places.map(variance).collect()
        }
        (Matrix::Diagonal(expected), Matrix::Diagonal(observed)) => {
            let scale = |place: usize| match expected[place] {
                0.0 => 1.0,
                expected => spread.variance(place, expected, observed[place], 0.0) / expected,
            };
            variances_by_trials(comparisons, parameters, &Vec::from_iter(places.map(scale)), groups)
        }
        _ => Vec::new(),
    }
}
