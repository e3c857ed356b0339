//! Training one network, a batch of games at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::exploring::slowing;
use super::learning::{Learner, Lesson};
use super::network::Shape;
use crate::chance::Chance;
use crate::rulebook::{Saved, Trainee};

const GAMES_IN_A_BATCH: u64 = 32;

/// What a game says about the training of its network.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub shape: Shape,
    pub first_rate: f32,
    pub games_of_haste: f32,
    /// Plays the game of a seed and an index.
    pub lessons_of: fn(&Learner, u64, u64) -> Vec<Lesson>,
}

impl Course {
    pub(crate) fn start(self, seed: u64) -> Box<dyn Trainee> {
        let learner = Learner::new(self.shape, &mut Chance::new(seed, 0).for_seat(1));
        Box::new(Pupil { course: self, seed, learner })
    }
}

struct Pupil {
    course: Course,
    seed: u64,
    learner: Learner,
}

impl Trainee for Pupil {
    fn games_in_a_round(&self) -> u64 {
        GAMES_IN_A_BATCH
    }

    fn learn_from(&mut self, games: Range<u64>, pace: f32) {
        let Course { first_rate, games_of_haste, lessons_of, .. } = self.course;
        let rate = pace * first_rate / slowing(games.start, games_of_haste);
        let of_game = |index| lessons_of(&self.learner, self.seed, index);
        let lessons: Vec<Lesson> = games.into_par_iter().flat_map_iter(of_game).collect();
        self.learner.learn(&Vec::from_iter(&lessons), rate);
    }

    fn state(&mut self) -> Option<&mut dyn Saved> {
        Some(self)
    }

    fn weights(&self) -> Vec<u8> {
        self.learner.network.to_bytes()
    }
}

impl Saved for Pupil {
    fn save(&mut self, bytes: &mut Vec<u8>) {
        self.learner.save(bytes);
    }

    fn restore(&mut self, bytes: &mut &[u8]) -> Option<()> {
        self.learner.restore(bytes)
    }
}
