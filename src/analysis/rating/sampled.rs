//! The variances of more ratings than a matrix can hold.
//!
//! Each trial adds made-up surprises to all the games, as large as the real ones, and sees how far the fit would move.
//! That allows for opponents whose ratings are unsure too, for partners who seldom part, and for clubs that seldom meet.

use std::array::from_fn;

use super::comparisons::Comparisons;
use super::fit::slope_at;
use super::solve::{Curvature, PRIOR, Vectors, add_products};
use crate::chance::{Chance, Rng};

/// The trials that run side by side, and how often. More at once would take more memory.
const LANES: usize = 16;
const ROUNDS: u64 = 2;
const TRIALS: f64 = LANES as f64 * ROUNDS as f64;

/// A whole club drifts from the others under very little force, so the trials are solved closely.
const TOLERANCE: f64 = 1e-4;

/// A variance from so few trials is itself unsure. This is (t / 1.96)², with Student's t for 31 degrees of freedom.
const ALLOWANCE: f64 = 1.083;

/// A surprise of this variance for each lane.
fn surprises(variance: f64, rng: &mut Rng) -> [f64; LANES] {
    let size = variance.sqrt();
    let signs = rng.next_word();
    from_fn(|lane| if signs >> lane & 1 == 1 { size } else { -size })
}

/// The slopes that made-up surprises give each parameter, and the exact variance of each parameter's.
fn random_slopes(
    comparisons: &Comparisons,
    curvature: &Curvature,
    scales: &[f64],
    rng: &mut Rng,
) -> (Vectors<LANES>, Vec<f64>) {
    let mut slopes: Vectors<LANES> = scales.iter().map(|_| surprises(PRIOR, rng)).collect();
    let mut variances = vec![PRIOR; scales.len()];
    let mut informations = curvature.informations.iter();
    comparisons.each(|comparison| {
        let information = f64::from(informations.next().copied().unwrap_or(0.0));
        let total_scale: f64 = comparison.terms.iter().map(|&(place, _)| scales[place]).sum();
        let variance = information * total_scale / comparison.terms.len().max(1) as f64;
        let surprises = surprises(variance, rng);
        for &(place, factor) in comparison.terms {
            add_products(&mut slopes[place], &surprises, [factor; LANES]);
            variances[place] += factor * factor * variance;
        }
    });
    (slopes, variances)
}

/// Measures each player's move from the mean move of its group.
fn centre(moves: &mut Vectors<LANES>, groups: &[usize]) {
    let mut sums = vec![[0.0; LANES]; groups.len()];
    let mut sizes = vec![0.0; groups.len()];
    for (moved, &group) in moves.iter().zip(groups) {
        add_products(&mut sums[group], moved, [1.0; LANES]);
        sizes[group] += 1.0;
    }
    for (moved, &group) in moves.iter_mut().zip(groups) {
        add_products(moved, &sums[group], [-1.0 / sizes[group]; LANES]);
    }
}

/// How one parameter moved in the trials, beside how it would have moved if all the others were fixed.
#[derive(Clone, Copy, Default)]
struct Moves {
    /// The sums of squares of the two, and of their products.
    moved: f64,
    alone: f64,
    mixed: f64,
    /// The exact variance of the move alone.
    variance_alone: f64,
}

impl Moves {
    fn add(&mut self, moved: &[f64; LANES], alone: &[f64; LANES]) {
        for (moved, alone) in moved.iter().zip(alone) {
            self.moved += moved * moved;
            self.alone += alone * alone;
            self.mixed += moved * alone;
        }
    }

    /// Most of a move follows the move alone, whose variance is known. Only the rest is left to chance.
    fn variance(&self) -> f64 {
        let slope = if self.alone > 0.0 { self.mixed / self.alone } else { 0.0 };
        let rest = (self.moved - slope * self.mixed).max(0.0) / (TRIALS - 1.0);
        slope * slope * self.variance_alone + ALLOWANCE * rest
    }
}

/// `scales` says for each parameter how many times more its surprises vary than the model expects.
pub(super) fn variances_by_trials(
    comparisons: &Comparisons,
    parameters: &[f64],
    scales: &[f64],
    groups: &[usize],
) -> Vec<f64> {
    let (_, curvature) = slope_at(parameters, comparisons);
    let mut all_moves = vec![Moves::default(); parameters.len()];
    for round in 0..ROUNDS {
        // The seed is fixed, so that the same games always get the same intervals.
        let mut rng = Chance::new(0, round).for_deal();
        let (slopes, variances) = random_slopes(comparisons, &curvature, scales, &mut rng);
        let alone = curvature.guess(&slopes);
        let mut moved = curvature.solve(slopes, TOLERANCE, comparisons);
        centre(&mut moved, groups);
        for (place, moves) in all_moves.iter_mut().enumerate() {
            moves.add(&moved[place], &alone[place]);
            moves.variance_alone = variances[place] / curvature.diagonal[place].powi(2);
        }
    }
    all_moves.iter().map(Moves::variance).collect()
}
