//! Finding the best of some moves by playouts, for the player `search` and the judge of that name.

use std::cmp::Reverse;

use crate::chance::Rng;
use crate::rulebook::{Rulebook, after};

/// Successive halving: each round spends an equal share of the effort, and drops the worse half.
/// A tie goes to the move that comes first.
pub(super) fn best_by_halving<G: Rulebook>(
    moves: impl IntoIterator<Item = G::Move>,
    effort: usize,
    rng: &mut Rng,
    mut sample: impl FnMut(&mut Rng) -> G,
    playout: impl Fn(G, &mut Rng) -> i64,
) -> Option<G::Move> {
    let mut field: Vec<(i64, G::Move)> =
        moves.into_iter().take(effort.max(1)).map(|choice| (0, choice)).collect();
    let rounds = field.len().next_power_of_two().ilog2() as usize;
    while field.len() > 1 {
        for _ in 0..(effort / rounds).div_ceil(field.len()) {
            // Every move meets the same guess and the same luck, so that their difference is all that varies.
            let guess = sample(rng);
            let luck = rng.fork();
            for (total, choice) in &mut field {
                *total += playout(after(&guess, *choice), &mut luck.clone());
            }
        }
        field.sort_by_key(|&(total, _)| Reverse(total));
        field.truncate(field.len().div_ceil(2));
    }
    field.first().map(|&(_, choice)| choice)
}
