//! Teaching the network by self-play, and solving the game for two beside it.

use std::ops::Range;

use rayon::prelude::*;

use super::heads_up::Solving;
use super::outlook::SHAPE;
use super::self_play;
use crate::chance::Chance;
use crate::rulebook::{Saved, Trainee};
use crate::thinking::{Learner, Lesson, slowing};

const GAMES_IN_A_BATCH: usize = 32;
/// The solving makes one pass in each round.
const BATCHES_IN_A_ROUND: usize = 200;
const FIRST_RATE: f32 = 0.0008;
const GAMES_OF_HASTE: f32 = 300_000.0;

pub(crate) struct Training {
    seed: u64,
    learner: Learner,
    solving: Solving,
}

impl Training {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            seed,
            learner: Learner::new(SHAPE, &mut Chance::new(seed, 0).for_seat(1)),
            solving: Solving::new(),
        }
    }
}

impl Trainee for Training {
    fn games_in_a_round(&self) -> u64 {
        (BATCHES_IN_A_ROUND * GAMES_IN_A_BATCH) as u64
    }

    fn learn_from(&mut self, games: Range<u64>, pace: f32) {
        let rate = pace * FIRST_RATE / slowing(games.start, GAMES_OF_HASTE);
        let teach_network = || {
            for batch in Vec::from_iter(games).chunks(GAMES_IN_A_BATCH) {
                let play = |&index: &u64| self_play::play(&self.learner, self.seed, index);
                let lessons: Vec<Lesson> = batch.par_iter().flat_map_iter(play).collect();
                self.learner.learn(&Vec::from_iter(&lessons), rate);
            }
        };
        rayon::join(teach_network, || self.solving.pass());
    }

    fn weights(&self) -> Vec<u8> {
        let strategy =
            zstd::encode_all(&self.solving.entries()[..], 19).expect("packing in memory does not fail");
        [self.learner.network.to_bytes(), strategy].concat()
    }

    /// The solving takes over a gigabyte.
    fn state(&mut self) -> Option<&mut dyn Saved> {
        None
    }
}
