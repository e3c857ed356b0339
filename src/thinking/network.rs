//! A small neural network in 16-bit integers, so that it gives the same outputs on every processor.
//!
//! Its inputs are on or off, and few are on, so the first layer is a sum of rows. That layer comes in tiles, each of
//! which multiplies its sums in pairs. Three layers of [`WIDTH`] units follow, and skip the zeros of the one before.
//! They exist once for each *head*, so that each role in a game can have its own.
//!
//! The loops are plain, and have fixed lengths that the compiler turns into vector instructions. Call them from a
//! [`HotLoop`](crate::bits::HotLoop) to get those of AVX2.

use crate::bits::ones;

/// The units that a tile or a later layer passes on.
pub(crate) const WIDTH: usize = 64;
/// The sums of a tile: the first factor of each unit, and then the second.
pub(super) const TILE: usize = 2 * WIDTH;
pub(super) const MOST_TILES: usize = 8;
pub(super) const LATER_LAYERS: usize = 3;

/// The integer that stands for 1 in the first layer's weights and sums.
pub(super) const FIRST_ONE: i16 = 1 << 10;
/// Likewise in a unit that is passed on, in a later layer's weight, and in that layer's sum.
/// The upper half of the product of the first two is then the third.
pub(super) const UNIT_ONE: i16 = 1 << 14;
#[cfg(any(test, feature = "train"))]
pub(super) const WEIGHT_ONE: i16 = 1 << 13;
pub(crate) const OUTPUT_ONE: i16 = 1 << 11;
/// The largest sum that still fits as a unit, which is just under 2.
pub(super) const LARGEST_SUM: i16 = 2 * OUTPUT_ONE - 1;

/// The number of an input.
pub(crate) type Input = u16;

/// The weights that leave one input or unit. It starts a line of the processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row<const N: usize>(pub [i16; N]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub inputs: usize,
    pub tiles: usize,
    pub heads: usize,
}

impl Shape {
    /// The rows that one head has in a later layer. The first is its bias.
    #[inline]
    pub(super) fn rows_of_head(self, layer: usize) -> usize {
        1 + WIDTH * if layer == 0 { self.tiles } else { 1 }
    }
}

pub(crate) struct Network {
    pub(super) shape: Shape,
    /// For each tile, a row for each input.
    pub(super) tiles: Vec<Vec<Row<TILE>>>,
    /// For each later layer, the rows of one head after another.
    pub(super) layers: [Vec<Row<WIDTH>>; LATER_LAYERS],
}

/// The first layer's sums for some inputs.
#[derive(Clone)]
pub(crate) struct Sums(pub(super) [Row<TILE>; MOST_TILES]);

impl Default for Sums {
    fn default() -> Self {
        Self([Row([0; TILE]); MOST_TILES])
    }
}

/// The sums of every layer in one evaluation.
#[derive(Clone)]
pub(crate) struct Activity {
    pub(super) first: Sums,
    pub(super) later: [Row<WIDTH>; LATER_LAYERS],
}

impl Default for Activity {
    fn default() -> Self {
        Self { first: Sums::default(), later: [Row([0; WIDTH]); LATER_LAYERS] }
    }
}

impl Activity {
    /// In units of [`OUTPUT_ONE`].
    pub(crate) fn outputs(&self) -> &[i16; WIDTH] {
        &self.later[LATER_LAYERS - 1].0
    }
}

/// How the inputs of an evaluation differ from some that are already summed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change<'a> {
    pub removed: &'a [Input],
    pub added: &'a [Input],
}

impl Network {
    /// Sums the inputs that several evaluations have in common.
    #[inline(always)]
    pub(crate) fn sum(&self, inputs: &[Input], sums: &mut Sums) {
        for (rows, sums) in self.tiles.iter().zip(&mut sums.0) {
            sums.0 = changed([0; TILE], rows, Change { removed: &[], added: inputs });
        }
    }

    #[inline(always)]
    pub(crate) fn evaluate(&self, common: &Sums, change: Change, head: usize, activity: &mut Activity) {
        let (bias, rows) = self.head(0, head);
        let mut total = Total::new(bias);
        for (place, (tile, rows)) in self.tiles.iter().zip(rows).enumerate().take(MOST_TILES) {
            activity.first.0[place].0 = changed(common.0[place].0, tile, change);
            total.add(&products(&activity.first.0[place].0), rows);
        }
        activity.later[0].0 = total.finish();
        for layer in 1..LATER_LAYERS {
            let (bias, rows) = self.head(layer, head);
            let mut total = Total::new(bias);
            total.add(&rectified(&activity.later[layer - 1].0), &rows[0]);
            activity.later[layer].0 = total.finish();
        }
    }

    /// The bias of a head's layer, and its rows in groups of [`WIDTH`].
    #[inline(always)]
    fn head(&self, layer: usize, head: usize) -> (&Row<WIDTH>, &[[Row<WIDTH>; WIDTH]]) {
        let length = self.shape.rows_of_head(layer);
        let rows = &self.layers[layer][head * length..][..length];
        (&rows[0], rows[1..].as_chunks().0)
    }

    /// Takes what [`Self::to_bytes`] wrote from the front of `bytes`, unless they are too few for this shape.
    pub(crate) fn from_bytes(shape: Shape, bytes: &mut &[u8]) -> Option<Self> {
        let tiles = (0..shape.tiles).map(|_| read_rows(shape.inputs, bytes)).collect::<Option<_>>()?;
        let mut layer = |layer| read_rows(shape.heads * shape.rows_of_head(layer), bytes);
        let layers = [layer(0)?, layer(1)?, layer(2)?];
        Some(Self { shape, tiles, layers })
    }

    /// Each row is stored as a step, and then each of its weights as a byte that counts such steps.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let first = self.tiles.iter().flatten().map(|row| &row.0[..]);
        let later = self.layers.iter().flatten().map(|row| &row.0[..]);
        let mut bytes = Vec::new();
        for row in first.chain(later) {
            let largest = row.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
            let step = largest.div_ceil(127).clamp(1, 255);
            bytes.push(step as u8);
            bytes.extend(row.iter().map(|&weight| (f32::from(weight) / f32::from(step)).round() as i8 as u8));
        }
        bytes
    }
}

fn read_rows<const N: usize>(count: usize, bytes: &mut &[u8]) -> Option<Vec<Row<N>>> {
    let stored = bytes.split_off(..count * (1 + N))?;
    let row =
        |stored: &[u8]| Row(std::array::from_fn(|at| i16::from(stored[1 + at] as i8) * i16::from(stored[0])));
    Some(stored.chunks_exact(1 + N).map(row).collect())
}

/// The sums wrap, so that taking a row away undoes adding it exactly.
#[inline(always)]
fn changed(mut sums: [i16; TILE], rows: &[Row<TILE>], change: Change) -> [i16; TILE] {
    for &input in change.removed {
        for (sum, weight) in sums.iter_mut().zip(&rows[usize::from(input)].0) {
            *sum = sum.wrapping_sub(*weight);
        }
    }
    for &input in change.added {
        for (sum, weight) in sums.iter_mut().zip(&rows[usize::from(input)].0) {
            *sum = sum.wrapping_add(*weight);
        }
    }
    sums
}

/// The units of a tile: each is the product of two sums, both cut to between 0 and 1.
#[inline(always)]
pub(super) fn products(sums: &[i16; TILE]) -> [i16; WIDTH] {
    // Each factor is scaled to 2^15, so the upper half of their product has the scale `UNIT_ONE`.
    let factor = |at: usize| u32::from((sums[at].clamp(0, FIRST_ONE) as u16) << 5);
    let mut units = [0; WIDTH];
    for (at, unit) in units.iter_mut().enumerate() {
        *unit = ((factor(at) * factor(WIDTH + at)) >> 16) as i16;
    }
    units
}

/// The units of a later layer: its sums, cut to between 0 and 2.
#[inline(always)]
pub(super) fn rectified(sums: &[i16; WIDTH]) -> [i16; WIDTH] {
    let mut units = *sums;
    for unit in &mut units {
        *unit = (*unit).clamp(0, LARGEST_SUM) * (UNIT_ONE / OUTPUT_ONE);
    }
    units
}

/// A bit for each unit that is not 0.
#[inline(always)]
pub(super) fn active(units: &[i16; WIDTH]) -> u64 {
    let mut bits = 0;
    for (at, &unit) in units.iter().enumerate() {
        bits |= u64::from(unit != 0) << at;
    }
    bits
}

/// The sums of a later layer, while its rows are added up.
struct Total {
    sums: [i16; WIDTH],
    rows: u32,
}

impl Total {
    #[inline(always)]
    fn new(bias: &Row<WIDTH>) -> Self {
        let mut total = Self { sums: [0; WIDTH], rows: 1 };
        total.add_row(UNIT_ONE, bias);
        total
    }

    #[inline(always)]
    fn add_row(&mut self, unit: i16, row: &Row<WIDTH>) {
        for (sum, &weight) in self.sums.iter_mut().zip(&row.0) {
            *sum = sum.saturating_add(((i32::from(unit) * i32::from(weight)) >> 16) as i16);
        }
    }

    #[inline(always)]
    fn add(&mut self, units: &[i16; WIDTH], rows: &[Row<WIDTH>; WIDTH]) {
        let active = active(units);
        for at in ones(active) {
            self.add_row(units[at as usize % WIDTH], &rows[at as usize % WIDTH]);
        }
        self.rows += active.count_ones();
    }

    /// Each product was rounded down, by a half on average. This gives that back.
    #[inline(always)]
    fn finish(mut self) -> [i16; WIDTH] {
        for sum in &mut self.sums {
            *sum = sum.saturating_add((self.rows / 2) as i16);
        }
        self.sums
    }
}

/// The scale of [`two_to_the`].
pub(crate) const POWER_ONE: i64 = 1 << 16;

/// 2 to the power of an output, to four digits.
#[inline]
pub(crate) fn two_to_the(output: i16) -> i64 {
    // The cubic that is nearest to 2^x from 0 to 1.
    const CUBIC: [i64; 4] = [5_121, 14_823, 45_592, POWER_ONE];
    let fraction = i64::from(output.rem_euclid(OUTPUT_ONE));
    let mantissa = CUBIC.iter().fold(0, |value, term| value * fraction / i64::from(OUTPUT_ONE) + term);
    // The whole part is from -16 to 15.
    (mantissa << (16 + output.div_euclid(OUTPUT_ONE))) >> 16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{Chance, Rng};

    const SHAPE: Shape = Shape { inputs: 20, tiles: 2, heads: 3 };

    /// Its weights are multiples of `step`, up to 127 of them, so that a file holds them exactly.
    fn random_rows<const N: usize>(count: usize, step: i16, rng: &mut Rng) -> Vec<Row<N>> {
        let mut weight = |at: usize| if at == 0 { 127 * step } else { (rng.below(255) as i16 - 127) * step };
        (0..count).map(|_| Row(std::array::from_fn(&mut weight))).collect()
    }

    fn random_network() -> Network {
        let rng = &mut Chance::new(1, 0).for_deal();
        let tiles = (0..SHAPE.tiles).map(|_| random_rows(SHAPE.inputs, 4, rng)).collect();
        let layers =
            std::array::from_fn(|layer| random_rows(SHAPE.heads * SHAPE.rows_of_head(layer), 25, rng));
        Network { shape: SHAPE, tiles, layers }
    }

    /// The network as the top of this file describes it, in real numbers.
    fn in_floats(network: &Network, inputs: &[Input], head: usize) -> Vec<f64> {
        let mut units = Vec::new();
        for tile in &network.tiles {
            let sum = |at: usize| {
                inputs.iter().map(|&input| f64::from(tile[usize::from(input)].0[at])).sum::<f64>()
            };
            let factor = |at: usize| (sum(at) / f64::from(FIRST_ONE)).clamp(0.0, 1.0);
            units.extend((0..WIDTH).map(|at| factor(at) * factor(WIDTH + at)));
        }
        let mut sums = Vec::new();
        for (layer, rows) in network.layers.iter().enumerate() {
            sums = vec![0.0; WIDTH];
            let rows = &rows[head * SHAPE.rows_of_head(layer)..];
            for (unit, row) in [1.0].iter().chain(&units).zip(rows) {
                for (sum, &weight) in sums.iter_mut().zip(&row.0) {
                    *sum += unit * f64::from(weight) / f64::from(WEIGHT_ONE);
                }
            }
            units = sums.iter().map(|sum| sum.clamp(0.0, 2.0)).collect();
        }
        sums
    }

    #[test]
    fn the_integers_give_what_real_numbers_would() {
        let network = random_network();
        let (mut common, mut activity) = (Sums::default(), Activity::default());
        network.sum(&[1, 4, 7, 8, 19], &mut common);
        for head in 0..SHAPE.heads {
            network.evaluate(&common, Change { removed: &[4, 8], added: &[0, 2, 11] }, head, &mut activity);
            let expected = in_floats(&network, &[0, 1, 2, 7, 11, 19], head);
            assert!(expected.iter().any(|output| output.abs() > 0.5));
            for (&found, expected) in activity.outputs().iter().zip(expected) {
                assert!(
                    (f64::from(found) / f64::from(OUTPUT_ONE) - expected).abs() < 0.01,
                    "{found}, {expected}"
                );
            }
        }
    }

    #[test]
    fn a_file_gives_back_its_network_and_a_short_one_gives_none() {
        let network = random_network();
        let bytes = network.to_bytes();
        let read = Network::from_bytes(SHAPE, &mut &bytes[..]).unwrap();
        assert_eq!(in_floats(&read, &[3, 5, 18], 2), in_floats(&network, &[3, 5, 18], 2));
        assert!(Network::from_bytes(SHAPE, &mut &bytes[1..]).is_none());
    }

    #[test]
    fn powers_of_two_are_right_to_four_digits() {
        for output in i16::MIN..=i16::MAX {
            let expected = (f64::from(output) / f64::from(OUTPUT_ONE)).exp2() * POWER_ONE as f64;
            assert!((two_to_the(output) as f64 - expected).abs() <= 1.0 + expected / 5000.0, "{output}");
        }
    }
}
