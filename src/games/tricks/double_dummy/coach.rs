//! Watching a search for lessons. At some choices it tries every card, counts the work, and undoes it all again.
//!
//! So a card's cost is what it would have been just then, with all that the memory held.

use super::ending::{Answer, Choice, Ending, runs_of};
use super::facts::{Sum, describe};
use super::hunches::PastLeads;
use crate::bits::{Portable, ones};
use crate::chance::Rng;

/// By the tricks that are left, how many leads in a thousand become a lesson. Long endings are few, and matter most.
const LESSONS_IN_A_THOUSAND: [u64; 14] = [0, 0, 150, 150, 150, 200, 250, 350, 500, 700, 900, 1000, 1000, 500];
/// A later card becomes one so many times less often.
const RARITY_OF_LATER_CARDS: u64 = 5;
/// After so much work on a deal its lessons are half as frequent, so that hard deals do not crowd out the others.
const WORK_OF_A_USUAL_DEAL: u64 = 5_000;
/// A card that takes so many times the work of the best so far is given up.
const PATIENCE: u64 = 4;
/// Work is counted in endings met. Any card takes about this much more.
const LEAST_WORK: u64 = 4;
/// An answer that rests on more ranks serves fewer endings. Each counts as this much more work.
const COST_OF_A_RANK: f32 = 1.05;

/// The inputs that are on for one card.
#[derive(Clone, Copy, Default)]
pub(super) struct Inputs {
    numbers: [u16; 9],
    count: usize,
}

impl Inputs {
    pub(super) fn numbers(&self) -> impl Iterator<Item = usize> {
        self.numbers[..self.count].iter().map(|&input| input.into())
    }
}

impl Sum for Inputs {
    fn plus(mut self, input: usize) -> Self {
        self.numbers[self.count] = input as u16;
        self.count += 1;
        self
    }
}

/// For each run of one choice: its inputs, and the work of trying it first as a multiple of the least possible.
pub(super) type Lesson = Vec<(Inputs, f32)>;

pub(super) struct Coach {
    pub lessons: Vec<Lesson>,
    rng: Rng,
    work: u64,
    /// During a trial: the work at which it is given up, and the endings that it has noted.
    trial: Option<(u64, Vec<Ending>)>,
}

/// What came of one trial.
pub(super) struct Trial {
    succeeds: bool,
    work: u64,
    ranks: u32,
}

impl Coach {
    pub(super) fn new(rng: Rng) -> Self {
        Self { lessons: Vec::new(), rng, work: 0, trial: None }
    }

    /// Counts one ending, and says whether a trial has had too many.
    pub(super) fn counts_out(&mut self) -> bool {
        self.work += 1;
        self.trial.as_ref().is_some_and(|(limit, _)| self.work > *limit)
    }

    pub(super) fn noted(&mut self, ending: &Ending) {
        if let Some((_, noted)) = &mut self.trial {
            noted.push(*ending);
        }
    }

    fn wants_lesson(&mut self, seat: usize, tricks: u32) -> bool {
        let rarity = if seat == 0 { 1 } else { RARITY_OF_LATER_CARDS };
        let draws = 1000 * rarity * (WORK_OF_A_USUAL_DEAL + self.work) / WORK_OF_A_USUAL_DEAL;
        self.rng.next_word() % draws < LESSONS_IN_A_THOUSAND[tricks as usize]
    }
}

/// A search that a coach can watch.
pub(super) trait Coached {
    fn coach_if_any(&mut self) -> Option<&mut Coach>;

    fn answer(&mut self, choice: Choice) -> Answer;

    /// Forgets the newest answer for endings with these lengths.
    fn take_back(&mut self, ending: &Ending);

    /// Perhaps makes a lesson of a choice. It returns whether the choice belongs to the real search, and not to a trial.
    fn watch<const SEAT: usize>(&mut self, choice: &Choice, past: &PastLeads) -> bool {
        let Some(coach) = self.coach_if_any() else { return true };
        if coach.trial.is_some() {
            return false;
        }
        let runs = runs_of(choice.trick.playable(choice.ending.hand(SEAT)));
        if !runs.is_power_of_two()
            && coach.wants_lesson(SEAT, choice.ending.tricks)
            && let Some(costs) = self.costs(SEAT, choice, runs)
        {
            let mut inputs = Vec::new();
            describe::<SEAT, _>(choice, past, Inputs::default(), Portable, |of_run| inputs.push(of_run));
            self.coach().lessons.push(inputs.into_iter().zip(costs).collect());
        }
        true
    }

    fn coach(&mut self) -> &mut Coach {
        self.coach_if_any().expect("only a search with a coach makes trials")
    }

    /// If no card succeeds then all must be tried, and there is nothing to learn.
    fn costs(&mut self, seat: usize, choice: &Choice, runs: u64) -> Option<Vec<f32>> {
        let usual = Some(self.trial(seat, *choice, u64::MAX / 2)).filter(|usual| usual.succeeds)?;
        let mut least = usual.work;
        let mut trials = Vec::new();
        for bit in ones(runs) {
            let trick = choice.trick.with(1 << bit, seat, choice.ending);
            let trial = self.trial(seat, Choice { trick, ..*choice }, PATIENCE * least);
            least = if trial.succeeds { least.min(trial.work) } else { least };
            trials.push(trial);
        }
        let successes = || trials.iter().filter(|trial| trial.succeeds);
        let fewest_ranks = successes().map(|trial| trial.ranks).min()?;
        let cost =
            |trial: &Trial| trial.work as f32 * COST_OF_A_RANK.powi((trial.ranks - fewest_ranks) as i32);
        let best = successes().map(cost).reduce(f32::min)?;
        // After a failure the search must still find a card that works, and that is seldom the very best.
        let multiple =
            |trial: &Trial| if trial.succeeds { cost(trial) / best } else { trial.work as f32 / best + 1.5 };
        Some(trials.iter().map(multiple).collect())
    }

    fn trial(&mut self, seat: usize, choice: Choice, most_work: u64) -> Trial {
        let before = self.coach().work;
        self.coach().trial = Some((before + most_work, Vec::new()));
        let answer = self.answer(choice);
        let work = std::mem::replace(&mut self.coach().work, before) - before;
        for ending in self.coach().trial.take().into_iter().flat_map(|(_, noted)| noted) {
            self.take_back(&ending);
        }
        let succeeds = work <= most_work && answer.can_take == seat.is_multiple_of(2);
        Trial { succeeds, work: work + LEAST_WORK, ranks: answer.ranks.count_ones() }
    }
}
