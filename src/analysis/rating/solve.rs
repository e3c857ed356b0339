//! Dividing by the curvature of the fit, by conjugate gradients, so that no matrix is needed.

use std::array::from_fn;

use super::comparisons::Comparisons;

/// Elo points to a unit of log-odds.
pub(super) const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// The precision of the prior, a normal distribution with a standard deviation of 400 Elo points.
pub(super) const PRIOR: f64 = (ELO / 400.0) * (ELO / 400.0);

const MOST_SEARCHES: usize = 200;

/// `N` vectors side by side, with a row for each parameter. One pass over the games then serves them all.
pub(super) type Vectors<const N: usize> = Vec<[f64; N]>;

pub(super) fn add_products<const N: usize>(sums: &mut [f64; N], numbers: &[f64; N], times: [f64; N]) {
    for lane in 0..N {
        sums[lane] += times[lane] * numbers[lane];
    }
}

fn add_scaled<const N: usize>(sums: &mut Vectors<N>, numbers: &Vectors<N>, times: [f64; N]) {
    sums.iter_mut().zip(numbers).for_each(|(sum, row)| add_products(sum, row, times));
}

fn dots<const N: usize>(one: &Vectors<N>, other: &Vectors<N>) -> [f64; N] {
    let mut sums = [0.0; N];
    one.iter().zip(other).for_each(|(one, &other)| add_products(&mut sums, one, other));
    sums
}

/// A vector that is already solved has nothing left to divide.
fn quotients<const N: usize>(above: [f64; N], below: [f64; N]) -> [f64; N] {
    from_fn(|lane| if below[lane] > 0.0 { above[lane] / below[lane] } else { 0.0 })
}

/// The curvature of the log-posterior at one point.
pub(super) struct Curvature {
    pub diagonal: Vec<f64>,
    /// For each comparison, in order.
    pub informations: Vec<f32>,
}

impl Curvature {
    fn times<const N: usize>(&self, vectors: &Vectors<N>, comparisons: &Comparisons) -> Vectors<N> {
        let mut product: Vectors<N> = vectors.iter().map(|row| row.map(|part| PRIOR * part)).collect();
        let mut informations = self.informations.iter();
        comparisons.each(|comparison| {
            let information = f64::from(informations.next().copied().unwrap_or(0.0));
            let mut leads = [0.0; N];
            for &(place, factor) in comparison.terms {
                add_products(&mut leads, &vectors[place], [factor; N]);
            }
            for &(place, factor) in comparison.terms {
                add_products(&mut product[place], &leads, [factor * information; N]);
            }
        });
        product
    }

    /// A first guess at [`Self::solve`], which takes every other parameter as fixed.
    pub(super) fn guess<const N: usize>(&self, slopes: &Vectors<N>) -> Vectors<N> {
        slopes.iter().zip(&self.diagonal).map(|(row, diagonal)| row.map(|part| part / diagonal)).collect()
    }

    /// The steps that would level these slopes, to within the share `tolerance` of them.
    pub(super) fn solve<const N: usize>(
        &self,
        slopes: Vectors<N>,
        tolerance: f64,
        comparisons: &Comparisons,
    ) -> Vectors<N> {
        let mut steps = vec![[0.0; N]; slopes.len()];
        let mut rest = slopes;
        let mut direction = self.guess(&rest);
        let mut sizes = dots(&rest, &direction);
        let small_enough = sizes.map(|size| tolerance * tolerance * size);
        for _ in 0..MOST_SEARCHES {
            if (0..N).all(|lane| sizes[lane] <= small_enough[lane]) {
                break;
            }
            let change = self.times(&direction, comparisons);
            let lengths = quotients(sizes, dots(&direction, &change));
            add_scaled(&mut steps, &direction, lengths);
            add_scaled(&mut rest, &change, lengths.map(|length| -length));
            let mut next_direction = self.guess(&rest);
            let next_sizes = dots(&rest, &next_direction);
            add_scaled(&mut next_direction, &direction, quotients(next_sizes, sizes));
            (direction, sizes) = (next_direction, next_sizes);
        }
        steps
    }
}
