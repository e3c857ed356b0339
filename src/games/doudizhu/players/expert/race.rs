//! The search: close moves meet the same guesses, and drop out one by one as they fall behind.
//!
//! How far one move leads another is a bell curve. It starts from the network's opinion, and each trial narrows it.

use super::guess::Guesses;
use super::outlook::{Outlook, Valued};
use super::trials::Trials;
use crate::chance::Rng;
use crate::games::doudizhu::state::Doudizhu;
use crate::thinking::Gains;

const GUESSES_IN_A_LAP: usize = 8;
/// A move drops out when it is behind by so many halves of a standard error.
const HALF_ERRORS_TO_DROP_OUT: i64 = 5;
/// Moves that differ by less than the spread of the scores over this are not worth telling apart.
const FINENESS: i64 = 200;

/// A move, and what it came to on each guess that it has met.
pub(super) struct Runner {
    pub valued: Valued,
    pub results: Vec<Outlook>,
}

/// How many points one move is worth more than another.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub mean: i64,
    pub error: i64,
}

/// The standard deviation of the network's error in comparing two moves. `spread` is that of the scores.
///
/// The share was measured, as the distance from the network's opinion to that of many trials.
pub(super) fn doubt(spread: i64) -> i64 {
    spread / 12
}

impl Runner {
    pub(super) fn new(valued: Valued) -> Self {
        Self { valued, results: Vec::new() }
    }

    pub(super) fn gains_over(&self, other: &Self) -> Gains {
        self.results.iter().zip(&other.results).map(|(own, others)| own.points() - others.points()).collect()
    }

    /// Weighs the network's opinion and the trials, each by the inverse of its variance.
    pub(super) fn lead_over(&self, other: &Self, spread: i64) -> Lead {
        let by_network = i128::from(self.valued.outlook.points() - other.valued.outlook.points());
        let variance_of_network = i128::from(doubt(spread)).pow(2);
        let gains = self.gains_over(other);
        // One made-up swing keeps a few trials that happen to agree from settling the matter.
        let variance_of_a_trial = (gains.scatter() + i128::from(spread / 2).pow(2)) / gains.trials.max(1) + 1;
        let weights = variance_of_a_trial + gains.trials * variance_of_network;
        let mean = (by_network * variance_of_a_trial + gains.sum * variance_of_network) / weights;
        let variance = variance_of_network * variance_of_a_trial / weights;
        Lead { mean: mean as i64, error: variance.isqrt() as i64 }
    }

    /// Whether more trials could still show that it is better than the leader, by enough to matter.
    fn is_in_reach_of(&self, leader: &Self, spread: i64) -> bool {
        let lead = leader.lead_over(self, spread);
        lead.mean + spread / FINENESS < HALF_ERRORS_TO_DROP_OUT * lead.error / 2
    }
}

pub(super) struct Race<'a, 'n> {
    pub game: &'a Doudizhu,
    pub guesses: Guesses,
    pub trials: Trials<'a, 'n>,
    /// The points that are added to a win.
    pub prize: i64,
}

impl Race<'_, '_> {
    /// Has each runner meet some new guesses.
    pub(super) fn lap(&mut self, runners: &mut [Runner], guesses: usize, rng: &mut Rng) {
        for _ in 0..guesses {
            let guess = self.guesses.position(self.game, rng);
            for runner in &mut *runners {
                runner.results.push(self.trials.run(&guess, runner.valued.choice).with_prize(self.prize));
            }
        }
    }

    /// Takes moves with the network's best first, and returns them with the winner first. It makes about `effort` trials at most.
    pub(super) fn run(&mut self, moves: Vec<Valued>, effort: u32, rng: &mut Rng) -> Vec<Runner> {
        let spread = moves[0].outlook.spread();
        let mut field: Vec<Runner> = moves.into_iter().map(Runner::new).collect();
        let mut dropped = Vec::new();
        let mut trials = 0;
        loop {
            let leader = field.remove(place_of_leader(&field, spread));
            dropped.extend(field.extract_if(.., |runner| !runner.is_in_reach_of(&leader, spread)));
            field.insert(0, leader);
            if field.len() == 1 || trials >= effort as usize {
                field.append(&mut dropped);
                return field;
            }
            // Longer laps keep the counting from taking longer than the trials.
            let guesses = GUESSES_IN_A_LAP.max(field[0].results.len() / 8);
            self.lap(&mut field, guesses, rng);
            trials += guesses * field.len();
        }
    }
}

fn place_of_leader(field: &[Runner], spread: i64) -> usize {
    let mut leader = 0;
    for place in 1..field.len() {
        if field[place].lead_over(&field[leader], spread).mean > 0 {
            leader = place;
        }
    }
    leader
}
