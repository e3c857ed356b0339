//! The chance and the pace of self-play.

use crate::chance::Rng;

/// It is never 0 or 1.
pub(crate) fn uniform(rng: &mut Rng) -> f32 {
    ((rng.next_word() >> 41) as f32 + 0.5) / (1 << 23) as f32
}

/// Draws the place of one of some merits. One that is lower than another by 1 is e times less likely.
pub(crate) fn nearly_best(merits: impl Iterator<Item = f32> + Clone, rng: &mut Rng) -> usize {
    let most = merits.clone().fold(f32::MIN, f32::max);
    let (mut chosen, mut total) = (0, 0.0);
    for (place, merit) in merits.enumerate().filter(|&(_, merit)| most - merit < 10.0) {
        let weight = (merit - most).exp();
        total += weight;
        if uniform(rng) * total <= weight {
            chosen = place;
        }
    }
    chosen
}

/// What a learner's first steps are divided by after so many games. It is 2 after three times `games_of_haste`.
pub(crate) fn slowing(games: u64, games_of_haste: f32) -> f32 {
    (1.0 + games as f32 / games_of_haste).sqrt()
}
