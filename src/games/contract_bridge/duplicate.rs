//! Setting one table's score against those of others: IMPs and matchpoints.

/// The least difference in score for each number of International Match Points from 1 up.
const IMP_SCALE: [i64; 24] = [
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750, 2000, 2250,
    2500, 3000, 3500, 4000,
];

pub(crate) fn imps(difference: i64) -> i64 {
    difference.signum() * IMP_SCALE.partition_point(|&least| least <= difference.abs()) as i64
}

/// 2 for each other table that scored less, and 1 for each tie. `sorted` has the scores of all tables, this one too.
fn matchpoints(score: i64, sorted: &[i64]) -> usize {
    let beaten = sorted.partition_point(|&other| other < score);
    let tied = sorted.partition_point(|&other| other <= score) - beaten - 1;
    2 * beaten + tied
}

/// A table's matchpoints as a share of a top. A table that has the board to itself has none.
pub(super) fn share_of_top(score: i64, sorted: &[i64]) -> Option<f64> {
    let top = 2 * (sorted.len() - 1);
    (top > 0).then(|| matchpoints(score, sorted) as f64 / top as f64)
}
