//! Setting one table's score against those of others: IMPs and matchpoints.
//!
//! `sorted` is always the scores of one side at all the tables of a board, the table in question too.

/// The least difference in score for each number of International Match Points from 1 up.
const IMP_SCALE: [i64; 24] = [
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750, 2000, 2250,
    2500, 3000, 3500, 4000,
];

pub(crate) fn imps(difference: i64) -> i64 {
    difference.signum() * IMP_SCALE.partition_point(|&least| least <= difference.abs()) as i64
}

fn tables_below(score: i64, sorted: &[i64]) -> usize {
    sorted.partition_point(|&other| other < score)
}

/// 2 for each other table that scored less, and 1 for each tie.
fn matchpoints(score: i64, sorted: &[i64]) -> usize {
    tables_below(score, sorted) + tables_below(score + 1, sorted) - 1
}

/// A table's matchpoints as a share of a top. A table that has the board to itself has none.
pub(super) fn share_of_top(score: i64, sorted: &[i64]) -> Option<f64> {
    let top = 2 * (sorted.len() - 1);
    (top > 0).then(|| matchpoints(score, sorted) as f64 / top as f64)
}

/// The matchpoints, scaled by Neuberg's formula to a board that has so many `tables`.
pub(crate) fn matchpoints_among(tables: usize, score: i64, sorted: &[i64]) -> f64 {
    ((matchpoints(score, sorted) + 1) * tables) as f64 / sorted.len() as f64 - 1.0
}

/// The mean of the IMPs against each other table. Each step of the scale gains 1 from the tables that are so far below.
pub(crate) fn cross_imps(score: i64, sorted: &[i64]) -> f64 {
    let gained = |step: i64| tables_below(score - step + 1, sorted);
    let lost = |step: i64| sorted.len() - tables_below(score + step, sorted);
    let total: f64 = IMP_SCALE.iter().map(|&step| gained(step) as f64 - lost(step) as f64).sum();
    total / (sorted.len() - 1).max(1) as f64
}

/// The mean without the `dropped` highest and lowest scores, to the nearest 10. A half goes away from 0, so that the two
/// sides get opposite ones. At least one score always stays.
pub(crate) fn butler_datum(sorted: &[i64], dropped: usize) -> i64 {
    let dropped = dropped.min(sorted.len().saturating_sub(1) / 2);
    let kept = &sorted[dropped..sorted.len() - dropped];
    let (sum, count) = (kept.iter().sum::<i64>(), kept.len().max(1) as i64);
    sum.signum() * ((sum.abs() + 5 * count) / (10 * count)) * 10
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::properties::config;

    /// A board that should have been played 6 times was played 4 times: (m + 1) × 6 / 4 - 1.
    #[test]
    fn neubergs_formula_scales_a_board_with_too_few_results() {
        let sorted = [-50, 420, 420, 450];
        assert_eq!(sorted.map(|score| matchpoints_among(4, score, &sorted)), [0.0, 3.0, 3.0, 6.0]);
        assert_eq!(sorted.map(|score| matchpoints_among(6, score, &sorted)), [0.5, 5.0, 5.0, 9.5]);
    }

    #[test]
    fn the_datum_is_rounded_alike_for_both_sides() {
        let sorted = [-150, -150, -140, -110, -80, -80, 50, 120];
        assert_eq!([0, 1, 9].map(|dropped| butler_datum(&sorted, dropped)), [-70, -90, -100]);
        assert_eq!((butler_datum(&[80, 90], 0), butler_datum(&[-90, -80], 0)), (90, -90));
    }

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn points_are_those_of_comparing_every_two_tables(mut sorted in vec((-450..450_i64).prop_map(|tens| 10 * tens), 2..12)) {
            sorted.sort_unstable();
            for &score in &sorted {
                let all_imps: i64 = sorted.iter().map(|other| imps(score - other)).sum();
                let all_points: i64 = sorted.iter().map(|other| 1 + (score - other).signum()).sum();
                prop_assert_eq!(cross_imps(score, &sorted), all_imps as f64 / (sorted.len() - 1) as f64);
                prop_assert_eq!(matchpoints(score, &sorted) as i64, all_points - 1);
            }
        }
    }
}
