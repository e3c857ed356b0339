//! Teaching a [`Network`] by gradient descent, with Adam.
//!
//! The exact weights are floats, and the network is their rounded copy. A lesson starts from the network's own
//! activity, so there is no second forward pass, and the learning allows for the rounding.
//! Each sum is taken in a fixed order, so the number of threads changes nothing.

use rayon::prelude::*;

use super::network::{
    Activity, FIRST_ONE, Input, LARGEST_SUM, LATER_LAYERS, Network, Row, Shape, TILE, UNIT_ONE, WEIGHT_ONE,
    WIDTH, active, products, rectified,
};
use crate::bits::ones;
use crate::chance::Rng;

/// How much of Adam's mean gradient and mean square is left after a step.
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.998;
/// A mean square starts here, which makes the first steps short.
const FIRST_SQUARE: f32 = 1.0;
const LEAST_SQUARE: f32 = 1e-6;
/// A larger weight would not fit its integer.
const LARGEST_WEIGHT: f32 = 3.9;
/// Each step also takes this share of a weight away, times the rate. Weights that nothing holds would wander off.
const DECAY: f32 = 0.03;
/// A unit that is active in a smaller share of the lessons gets a higher bias. One that is never active cannot learn.
const LEAST_ACTIVITY: f32 = 0.08;
/// How much higher, as a multiple of the rate.
const RISE: f32 = 4.0;

/// A row's exact weights, with what Adam remembers of their gradients.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct ExactRow<const N: usize> {
    weights: [f32; N],
    means: [f32; N],
    squares: [f32; N],
}

/// How the loss changes with each sum of a layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slopes<const N: usize>([f32; N]);

/// The nearest integers to `times` these numbers.
fn rounded<const N: usize>(numbers: &[f32; N], times: f32) -> [i16; N] {
    // Adding this leaves the nearest whole number in a float's lowest bits. A cast would be ten times slower.
    const ROUNDER: f32 = (3 << 22) as f32;
    let mut rounded = [0; N];
    for (rounded, number) in rounded.iter_mut().zip(numbers) {
        *rounded = (number * times + ROUNDER).to_bits() as i16;
    }
    rounded
}

impl Slopes<WIDTH> {
    /// The slopes as counts of a step. They stay under 1,000, so that their products with a row add up in 32 bits.
    fn rounded(&self) -> ([i16; WIDTH], f32) {
        // Without their signs, floats are in the order of their bits.
        let largest =
            f32::from_bits(self.0.iter().fold(0, |largest, slope| largest.max(slope.abs().to_bits())));
        let step = largest.max(1e-9) / 1000.0;
        (rounded(&self.0, 1.0 / step), step)
    }
}

impl<const N: usize> ExactRow<N> {
    fn random(middle: f32, spread: f32, rng: &mut Rng) -> Self {
        let weights = std::array::from_fn(|_| middle + spread * (rng.below(2001) as f32 / 1000.0 - 1.0));
        Self { weights, means: [0.0; N], squares: [FIRST_SQUARE; N] }
    }

    fn step(&mut self, gradient: &[f32; N], rate: f32) {
        for (at, &slope) in gradient.iter().enumerate() {
            // A mean that is left to fade would become a subnormal number, and those are very slow.
            let mean = MEAN_KEPT * self.means[at] + (1.0 - MEAN_KEPT) * slope + 1e-20;
            let square =
                (SQUARE_KEPT * self.squares[at] + (1.0 - SQUARE_KEPT) * slope * slope).max(LEAST_SQUARE);
            let change = rate * (mean / square.sqrt() + DECAY * self.weights[at]);
            self.weights[at] = (self.weights[at] - change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            self.means[at] = mean;
            self.squares[at] = square;
        }
    }

    fn rounded(&self, one: i16) -> Row<N> {
        Row(rounded(&self.weights, one.into()))
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.iter_mut().chain(&mut self.means).chain(&mut self.squares)
    }
}

/// One evaluation, and which way each of its sums should move.
pub(crate) struct Lesson {
    inputs: Vec<Input>,
    first: Vec<Slopes<TILE>>,
    /// For each later layer, the rows that were used, each with its unit.
    used: [Vec<(u32, f32)>; LATER_LAYERS],
    later: [Slopes<WIDTH>; LATER_LAYERS],
}

/// For each row of a layer, the lessons that used it, each with its unit.
#[derive(Default)]
struct Uses(Vec<Vec<(u32, f32)>>);

impl Uses {
    fn gather<Used: Iterator<Item = (u32, f32)>>(
        &mut self,
        rows: usize,
        lessons: impl Iterator<Item = Used>,
    ) {
        self.0.resize(rows, Vec::new());
        self.0.iter_mut().for_each(Vec::clear);
        for (lesson, used) in (0..).zip(lessons) {
            for (row, unit) in used {
                self.0[row as usize].push((lesson, unit));
            }
        }
    }

    /// Moves each row that was used, and rounds it again.
    fn step<const N: usize>(
        &self,
        exact: &mut [ExactRow<N>],
        rounded: &mut [Row<N>],
        slopes: &[&Slopes<N>],
        (rate, one): (f32, i16),
    ) {
        for ((uses, exact), rounded) in self.0.iter().zip(exact).zip(rounded) {
            if uses.is_empty() {
                continue;
            }
            let mut gradient = [0.0; N];
            for &(lesson, unit) in uses {
                for (sum, slope) in gradient.iter_mut().zip(&slopes[lesson as usize].0) {
                    *sum += unit * slope;
                }
            }
            exact.step(&gradient, rate);
            *rounded = exact.rounded(one);
        }
    }
}

pub(crate) struct Learner {
    pub network: Network,
    tiles: Vec<Vec<ExactRow<TILE>>>,
    layers: [Vec<ExactRow<WIDTH>>; LATER_LAYERS],
    uses_of_inputs: Uses,
    uses_of_units: [Uses; LATER_LAYERS],
}

impl Learner {
    pub(crate) fn new(shape: Shape, rng: &mut Rng) -> Self {
        // With some 60 inputs on, the sums start near 0.3, where both factors of most units can learn.
        let mut tile = || (0..shape.inputs).map(|_| ExactRow::random(0.005, 0.04, rng)).collect();
        let tiles = (0..shape.tiles).map(|_| tile()).collect();
        let layers = std::array::from_fn(|layer| {
            let rows = shape.rows_of_head(layer);
            let spread = if layer + 1 == LATER_LAYERS { 0.1 } else { (6.0 / rows as f32).sqrt() };
            (0..shape.heads * rows).map(|_| ExactRow::random(0.0, spread, rng)).collect()
        });
        let network = Network { shape, tiles: Vec::new(), layers: Default::default() };
        let mut learner = Self {
            network,
            tiles,
            layers,
            uses_of_inputs: Uses::default(),
            uses_of_units: Default::default(),
        };
        learner.round_all();
        learner
    }

    fn round_all(&mut self) {
        let rounded_tile =
            |rows: &Vec<ExactRow<TILE>>| rows.iter().map(|row| row.rounded(FIRST_ONE)).collect();
        self.network.tiles = self.tiles.iter().map(rounded_tile).collect();
        for (rounded, exact) in self.network.layers.iter_mut().zip(&self.layers) {
            *rounded = exact.iter().map(|row| row.rounded(WEIGHT_ONE)).collect();
        }
    }

    /// Works back from an evaluation of `inputs`. `of_outputs` says how the loss changes with each output.
    pub(crate) fn lesson(
        &self,
        inputs: Vec<Input>,
        head: usize,
        activity: &Activity,
        of_outputs: [f32; WIDTH],
    ) -> Lesson {
        let shape = self.network.shape;
        let bias_of = |layer: usize| head * shape.rows_of_head(layer);
        let mut lesson = Lesson {
            inputs,
            first: vec![Slopes([0.0; TILE]); shape.tiles],
            used: std::array::from_fn(|layer| {
                let mut used = Vec::with_capacity(shape.rows_of_head(layer) / 3);
                used.push((bias_of(layer) as u32, 1.0));
                used
            }),
            later: [Slopes([0.0; WIDTH]); LATER_LAYERS],
        };
        lesson.later[LATER_LAYERS - 1] = Slopes(of_outputs);
        for layer in (1..LATER_LAYERS).rev() {
            let sums = &activity.later[layer - 1].0;
            let of_units = self.slopes_of_units(layer, bias_of(layer) + 1, &rectified(sums), &mut lesson);
            // A sum that was cut off has no effect.
            for (at, slope) in lesson.later[layer - 1].0.iter_mut().enumerate() {
                *slope = if sums[at] < LARGEST_SUM { of_units[at] } else { 0.0 };
            }
        }
        for tile in 0..shape.tiles {
            let sums = &activity.first.0[tile].0;
            let of_units =
                self.slopes_of_units(0, bias_of(0) + 1 + tile * WIDTH, &products(sums), &mut lesson);
            lesson.first[tile] = slopes_of_factors(sums, &of_units);
        }
        lesson
    }

    /// How the loss changes with units that feed `layer` from `first_row` on. It notes the rows that they use.
    fn slopes_of_units(
        &self,
        layer: usize,
        first_row: usize,
        units: &[i16; WIDTH],
        lesson: &mut Lesson,
    ) -> [f32; WIDTH] {
        let (rounded, step) = lesson.later[layer].rounded();
        let mut slopes = [0.0; WIDTH];
        for at in ones(active(units)).map(|at| at as usize) {
            let weights = &self.network.layers[layer][first_row + at].0;
            let product: i32 =
                weights.iter().zip(&rounded).map(|(&one, &other)| i32::from(one) * i32::from(other)).sum();
            slopes[at] = product as f32 * step / f32::from(WEIGHT_ONE);
            lesson.used[layer].push(((first_row + at) as u32, f32::from(units[at]) / f32::from(UNIT_ONE)));
        }
        slopes
    }

    /// Takes one step down the summed gradient of some lessons.
    pub(crate) fn learn(&mut self, lessons: &[&Lesson], rate: f32) {
        for (layer, uses) in self.uses_of_units.iter_mut().enumerate() {
            uses.gather(
                self.layers[layer].len(),
                lessons.iter().map(|lesson| lesson.used[layer].iter().copied()),
            );
        }
        for head in 0..self.network.shape.heads {
            self.wake_idle_units(head, RISE * rate);
        }
        let inputs = lessons.iter().map(|lesson| lesson.inputs.iter().map(|&input| (input.into(), 1.0)));
        self.uses_of_inputs.gather(self.network.shape.inputs, inputs);
        let tiles = self.tiles.par_iter_mut().zip(&mut self.network.tiles);
        tiles.enumerate().for_each(|(tile, (exact, rounded))| {
            let slopes = Vec::from_iter(lessons.iter().map(|lesson| &lesson.first[tile]));
            self.uses_of_inputs.step(exact, rounded, &slopes, (rate, FIRST_ONE));
        });
        let layers = self.layers.par_iter_mut().zip(&mut self.network.layers).zip(&self.uses_of_units);
        layers.enumerate().for_each(|(layer, ((exact, rounded), uses))| {
            let slopes = Vec::from_iter(lessons.iter().map(|lesson| &lesson.later[layer]));
            uses.step(exact, rounded, &slopes, (rate, WEIGHT_ONE));
        });
    }

    /// The units that fed a head's `layer` in too few of the latest lessons.
    fn idle_units(&self, layer: usize, head: usize) -> Vec<usize> {
        let rows = self.network.shape.rows_of_head(layer);
        let uses = &self.uses_of_units[layer].0[head * rows..][..rows];
        let enough = LEAST_ACTIVITY * uses[0].len() as f32;
        (0..rows - 1).filter(|&unit| (uses[1 + unit].len() as f32) < enough).collect()
    }

    /// Raises their biases, before the step rounds them. In the first layer, the input with a head's number is its bias.
    fn wake_idle_units(&mut self, head: usize, rise: f32) {
        for unit in self.idle_units(0, head) {
            let biases = &mut self.tiles[unit / WIDTH][head].weights;
            biases[unit % WIDTH] += rise;
            biases[WIDTH + unit % WIDTH] += rise;
        }
        for layer in 1..LATER_LAYERS {
            let bias_row = head * self.network.shape.rows_of_head(layer - 1);
            for unit in self.idle_units(layer, head) {
                self.layers[layer - 1][bias_row].weights[unit] += rise;
            }
        }
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let first = self.tiles.iter_mut().flatten().flat_map(ExactRow::numbers);
        first.chain(self.layers.iter_mut().flatten().flat_map(ExactRow::numbers))
    }

    /// Appends all that a run needs in order to go on.
    pub(crate) fn save(&mut self, bytes: &mut Vec<u8>) {
        self.numbers().for_each(|number| bytes.extend(number.to_le_bytes()));
    }

    /// Takes what [`Self::save`] wrote from the front of `bytes`, unless they are too few.
    pub(crate) fn restore(&mut self, bytes: &mut &[u8]) -> Option<()> {
        for number in self.numbers() {
            *number = f32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?);
        }
        self.round_all();
        Some(())
    }
}

/// The slope of each factor is that of its product, times the other factor.
fn slopes_of_factors(sums: &[i16; TILE], of_units: &[f32; WIDTH]) -> Slopes<TILE> {
    let value = |sum: i16| f32::from(sum.clamp(0, FIRST_ONE)) / f32::from(FIRST_ONE);
    let mut slopes = Slopes([0.0; TILE]);
    for (at, &of_unit) in of_units.iter().enumerate() {
        let (first, second) = (sums[at], sums[WIDTH + at]);
        slopes.0[at] = if first < FIRST_ONE { of_unit * value(second) } else { 0.0 };
        slopes.0[WIDTH + at] = if second < FIRST_ONE { of_unit * value(first) } else { 0.0 };
    }
    slopes
}
