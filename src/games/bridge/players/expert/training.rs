//! Teaching the network by self-play, with temporal differences.

use super::clues::Clues;
use super::outlook::{Outlook, SHAPE, TRICK, Valuer, equal_of};
use crate::cards::Card;
use crate::chance::{Chance, Rng};
use crate::games::bridge::state::Bridge;
use crate::rulebook::Rulebook;
use crate::seat::Seat;
use crate::thinking::{Activity, Course, Input, Learner, Lesson, WIDTH, nearly_best, uniform};

pub(crate) const COURSE: Course =
    Course { shape: SHAPE, first_rate: 0.0012, games_of_haste: 100_000.0, lessons_of };

/// The share of cards that are random, and that of sides that play like `greedy`.
const RANDOM_CARDS: f32 = 0.02;
const STRANGERS: f32 = 0.15;
/// A card that is worse than the best by this share of a trick is played e times less often.
const TEMPERATURE: f32 = 0.02;
/// The share of a later surprise that a card answers for. It is the lambda of TD(lambda).
const HINDSIGHT: f32 = 0.5;

struct Decision {
    seat: Seat,
    place: usize,
    best: Outlook,
    chosen: Outlook,
    evaluation: (Vec<Input>, Activity),
}

/// The place of the card that is played. Its own are nearly the best, so that it learns to tell close cards apart.
fn explore(valuer: &Valuer, game: &Bridge, is_stranger: bool, rng: &mut Rng) -> usize {
    if uniform(rng) < RANDOM_CARDS {
        return rng.below(valuer.cards.len());
    }
    if is_stranger {
        return equal_of(&valuer.cards, game.tricks.heuristic(false));
    }
    nearly_best(
        valuer.cards.iter().map(|valued| valued.outlook.worth() as f32 / TRICK as f32 / TEMPERATURE),
        rng,
    )
}

fn parts(outlook: Outlook) -> [f32; 2] {
    [outlook.tricks, outlook.win].map(|part| part as f32 / TRICK as f32)
}

fn lessons_of(learner: &Learner, seed: u64, index: u64) -> Vec<Lesson> {
    let rules = Default::default();
    let mut game = Bridge::start(&rules, &Bridge::seeded_deal(&rules, seed, index), &mut |_| {});
    let mut rng = Chance::new(seed, index).for_seat(0);
    let are_strangers = [(); 2].map(|()| uniform(&mut rng) < STRANGERS);
    let (mut valuer, mut clues, mut decisions) =
        (Valuer::new(&learner.network), Clues::default(), Vec::new());
    while let Some(seat) = game.to_act() {
        let tricks = &game.tricks;
        let mut card = tricks.distinct_plays().next().unwrap_or(Card::LOWEST);
        if tricks.distinct_plays().nth(1).is_some() {
            valuer.value(tricks, &clues);
            let chosen = valuer.cards[explore(&valuer, &game, are_strangers[seat.slot() % 2], &mut rng)];
            let best = valuer.cards.iter().map(|valued| valued.outlook).max_by_key(|outlook| outlook.worth());
            card = chosen.card;
            let (place, evaluation) = (tricks.in_trick(), valuer.evaluation(tricks, &clues, card));
            decisions.extend(best.map(|best| Decision {
                seat,
                place,
                best,
                chosen: chosen.outlook,
                evaluation,
            }));
        }
        clues.note(tricks, card);
        game.tricks.play(card);
    }
    // A card should have been worth the seat's best at its next decision, and a part of whatever surprise followed that.
    let mut targets = Seat::COMPASS.map(|seat| parts(Outlook::at_end(game.tricks.won_by_side(seat))));
    let lesson = |Decision { seat, place, best, chosen, evaluation: (inputs, activity) }| {
        let mut slopes = [0.0; WIDTH];
        for (part, target) in targets[seat.slot()].iter_mut().enumerate() {
            slopes[part] = parts(chosen)[part] - *target;
            *target = parts(best)[part] - HINDSIGHT * slopes[part];
        }
        learner.lesson(inputs, place, &activity, slopes)
    };
    decisions.into_iter().rev().map(lesson).collect()
}
