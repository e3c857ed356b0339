//! Teaching both networks, a round of self-play at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::guess::GUESSER;
use super::outlook::VALUER;
use super::self_play::{self, Lessons};
use crate::chance::Chance;
use crate::rulebook::{Saved, Trainee};
use crate::thinking::{Learner, Lesson, slowing};

const GAMES_IN_A_BATCH: usize = 128;
const FIRST_RATE: f32 = 0.0025;
const GAMES_OF_HASTE: f32 = 200_000.0;

pub(crate) struct Training {
    seed: u64,
    valuer: Learner,
    guesser: Learner,
}

impl Training {
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = Chance::new(seed, 0).for_seat(1);
        Self { seed, valuer: Learner::new(VALUER, &mut rng), guesser: Learner::new(GUESSER, &mut rng) }
    }
}

impl Trainee for Training {
    fn games_in_a_round(&self) -> u64 {
        2 * GAMES_IN_A_BATCH as u64
    }

    fn learn_from(&mut self, games: Range<u64>, pace: f32) {
        let rate = pace * FIRST_RATE / slowing(games.start, GAMES_OF_HASTE);
        let mut of_guesser = Vec::new();
        for batch in Vec::from_iter(games).chunks(GAMES_IN_A_BATCH) {
            let play = |&index: &u64| self_play::play(&self.valuer, &self.guesser, self.seed, index);
            let lessons: Vec<Lessons> = batch.par_iter().map(play).collect();
            let of_valuer: Vec<&Lesson> = lessons.iter().flat_map(|game| &game.of_valuer).collect();
            self.valuer.learn(&of_valuer, rate);
            of_guesser.extend(lessons.into_iter().flat_map(|game| game.of_guesser));
        }
        // It has fewer lessons, so it takes one step for the whole round.
        self.guesser.learn(&Vec::from_iter(&of_guesser), rate);
    }

    fn state(&mut self) -> Option<&mut dyn Saved> {
        Some(self)
    }

    fn weights(&self) -> Vec<u8> {
        [self.valuer.network.to_bytes(), self.guesser.network.to_bytes()].concat()
    }
}

impl Saved for Training {
    fn save(&mut self, bytes: &mut Vec<u8>) {
        self.valuer.save(bytes);
        self.guesser.save(bytes);
    }

    fn restore(&mut self, bytes: &mut &[u8]) -> Option<()> {
        self.valuer.restore(bytes)?;
        self.guesser.restore(bytes)
    }
}
