//! Teaching the order of cards, on random deals that are solved with the order so far.

use std::ops::Range;

use rayon::prelude::*;

use super::coach::{Coach, Inputs, Lesson};
use super::facts::INPUTS;
use super::memory::Memory;
use super::order::{Order, UNITS};
use super::search::Search;
use super::solver::Solver;
use crate::cards::{CardSet, Suit};
use crate::chance::Chance;
use crate::games::tricks::state::Tricks;
use crate::rulebook::{Saved, Trainee};
use crate::seat::Seat;

const DEALS_IN_A_ROUND: u64 = 128;
/// Early deals are short, since a poor order is slow. Hands have one card more after so many.
const DEALS_TO_A_CARD: u64 = 128;
const RATE: f32 = 0.06;
/// The sum of a weight's squared slopes starts here. Its steps shrink as the root of that sum grows, which is AdaGrad.
const FIRST_SQUARES: f32 = 0.3;
const DECAY: f32 = 0.002;
/// The byte that stands for a weight of 1.
const ONE: f32 = 48.0;
/// The share of the loss that is the expected work. The rest is a cross-entropy, which keeps second choices in order.
const SHARE_OF_WORK: f32 = 0.85;

type Row = [f32; UNITS];

pub(crate) struct Training {
    seed: u64,
    weights: Vec<Row>,
    squares: Vec<Row>,
}

fn sign_of(unit: usize) -> f32 {
    if unit < UNITS / 2 { 1.0 } else { -1.0 }
}

fn shares(weights: impl Iterator<Item = f32>) -> Vec<f32> {
    let weights = Vec::from_iter(weights);
    let total: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// How the loss changes with the rating of each card, if a card is tried first with odds of e to its rating.
fn slopes(ratings: &[f32], lesson: &Lesson) -> Vec<f32> {
    let best = ratings.iter().copied().fold(f32::MIN, f32::max);
    let chances = shares(ratings.iter().map(|rating| (rating - best).exp()));
    let deserved = shares(lesson.iter().map(|(_, cost)| cost.powi(-3)));
    // The root keeps rare disasters from drowning the rest.
    let losses = Vec::from_iter(lesson.iter().map(|(_, cost)| 2.0 * cost.min(20.0).sqrt()));
    let expected: f32 = chances.iter().zip(&losses).map(|(chance, loss)| chance * loss).sum();
    let slope = |card: usize| {
        SHARE_OF_WORK * chances[card] * (losses[card] - expected)
            + (1.0 - SHARE_OF_WORK) * (chances[card] - deserved[card])
    };
    (0..lesson.len()).map(slope).collect()
}

impl Training {
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = Chance::new(seed, 0).for_seat(1);
        let mut row = |_| std::array::from_fn(|_| (rng.below(101) as f32 - 45.0) / 1000.0);
        Self {
            seed,
            weights: (0..INPUTS).map(&mut row).collect(),
            squares: vec![[FIRST_SQUARES; UNITS]; INPUTS],
        }
    }

    fn sums(&self, inputs: &Inputs) -> Row {
        let mut sums = [0.0; UNITS];
        for input in inputs.numbers() {
            sums.iter_mut().zip(self.weights[input]).for_each(|(sum, weight)| *sum += weight);
        }
        sums
    }

    fn learn(&mut self, lesson: &Lesson, rate: f32) {
        let sums = Vec::from_iter(lesson.iter().map(|(inputs, _)| self.sums(inputs)));
        let rating = |sums: &Row| (0..UNITS).map(|unit| sign_of(unit) * sums[unit].max(0.0)).sum();
        let slopes = slopes(&Vec::from_iter(sums.iter().map(rating)), lesson);
        // The cards share many inputs, whose slopes mostly cancel. So they are added up before any step.
        let mut gradients: Vec<(usize, Row)> = Vec::new();
        for (((inputs, _), sums), slope) in lesson.iter().zip(sums).zip(slopes) {
            let of_units: Row =
                std::array::from_fn(|unit| if sums[unit] > 0.0 { sign_of(unit) * slope } else { 0.0 });
            for input in inputs.numbers() {
                match gradients.iter_mut().find(|(other, _)| *other == input) {
                    Some((_, total)) => total.iter_mut().zip(of_units).for_each(|(sum, more)| *sum += more),
                    None => gradients.push((input, of_units)),
                }
            }
        }
        for (input, gradient) in gradients {
            let row = self.weights[input].iter_mut().zip(&mut self.squares[input]);
            for ((weight, squares), slope) in row.zip(gradient) {
                *squares += slope * slope;
                *weight -= rate * (slope + DECAY * *weight) / squares.sqrt();
            }
        }
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.iter_mut().chain(&mut self.squares).flatten()
    }
}

/// Solves deal `index` of `seed` in one strain, for one leader or for two.
fn lessons_of(order: Order, seed: u64, index: u64) -> Vec<Lesson> {
    let mut rng = Chance::new(seed, index).for_deal();
    let size = (9 + index / DEALS_TO_A_CARD).min(13) as usize - rng.below(3);
    let deck = CardSet::DECK.shuffled(&mut rng);
    let hands = std::array::from_fn(|seat| deck[seat * size..][..size].iter().copied().collect());
    let trumps = Suit::ALL.get(rng.below(5)).map_or(CardSet::EMPTY, |&suit| CardSet::of_suit(suit));
    let leaders = 1 + rng.below(2);
    let mut solver = Solver::new(Search::new(Memory::new(|| usize::MAX), order));
    solver.search.coach = Some(Coach::new(rng));
    for leader in [Seat::N, Seat::E].into_iter().take(leaders) {
        solver.tricks_of_side(&Tricks::new(hands, leader, trumps), leader);
    }
    solver.search.coach.map_or_else(Vec::new, |coach| coach.lessons)
}

impl Trainee for Training {
    fn games_in_a_round(&self) -> u64 {
        DEALS_IN_A_ROUND
    }

    fn learn_from(&mut self, games: Range<u64>, pace: f32) {
        let mut rng = Chance::new(self.seed, games.start).for_seat(0);
        let bytes = self.weights();
        let order = Order(bytes[..].try_into().expect("there is a byte for each weight"));
        let solve = |index| lessons_of(order, self.seed, index);
        let lessons: Vec<Lesson> = games.into_par_iter().flat_map_iter(solve).collect();
        let mut unlearnt = Vec::from_iter(&lessons);
        for left in (1..=unlearnt.len()).rev() {
            let place = (rng.next_word() % left as u64) as usize;
            self.learn(unlearnt.swap_remove(place), pace * RATE);
        }
    }

    fn state(&mut self) -> Option<&mut dyn Saved> {
        Some(self)
    }

    fn weights(&self) -> Vec<u8> {
        self.weights.iter().flatten().map(|weight| (weight * ONE).round() as i8 as u8).collect()
    }
}

impl Saved for Training {
    fn save(&mut self, bytes: &mut Vec<u8>) {
        self.numbers().for_each(|number| bytes.extend(number.to_le_bytes()));
    }

    fn restore(&mut self, bytes: &mut &[u8]) -> Option<()> {
        for number in self.numbers() {
            *number = f32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?);
        }
        Some(())
    }
}
