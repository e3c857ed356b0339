//! Teaching the network by self-play. Each side looks one turn ahead, and a position should be worth its best move.

use super::outlook::{Kind, NEARLY_WON, Outlook, SHAPE, Valuer, WIN, at_end, outcomes, played};
use crate::chance::{Chance, Rng};
use crate::games::beast::state::Beast;
use crate::games::beast::switches::Rules;
use crate::games::beast::types::Event;
use crate::rulebook::{Rulebook, Switches};
use crate::thinking::{Course, Learner, Lesson, WIDTH, nearly_best, uniform};

pub(crate) const COURSE: Course =
    Course { shape: SHAPE, first_rate: 0.002, games_of_haste: 30_000.0, lessons_of };

/// The share of moves that are random, and that of games in which one side plays like `greedy`.
const RANDOM_MOVES: f32 = 0.02;
const STRANGERS: f32 = 0.15;
/// A move that is worse than the best by this share of a win is made e times less often.
const TEMPERATURE: f32 = 0.02;
/// The share of a later surprise that a position answers for. It is the lambda of TD(lambda).
const HINDSIGHT: f32 = 0.7;
/// A win keeps this share of its worth for each turn that it is away, so that the side that is ahead gets on with it.
const PATIENCE: f32 = 0.997;

/// A position of a game, and what its moves showed.
struct Turn {
    game: Beast,
    /// The values of the best move, of the best that is no capture, and of the best gamble.
    best: [Option<f32>; 3],
}

fn rules_of(index: u64, rng: &mut Rng) -> Rules {
    let standard = Rules::default();
    match index % 5 {
        0 | 1 => standard,
        2 | 3 => Rules::preset("plain").unwrap_or(standard),
        _ => {
            let [blind_attack, leopard_slides, sacrifice] = [(); 3].map(|()| rng.below(2) == 0);
            Rules { blind_attack, leopard_slides, sacrifice, quiet_limit: 6 + rng.below(40) as u16 }
        }
    }
}

/// Here a value is a share of a win.
fn value_of(valuer: &mut Valuer, game: &Beast) -> f32 {
    at_end(game).map_or_else(
        || f32::from(valuer.outlook(game).best) / NEARLY_WON as f32,
        |value| (value / WIN) as f32,
    )
}

fn value_of_move(valuer: &mut Valuer, game: &Beast, event: Event) -> f32 {
    let Kind::Gamble(square) = Kind::of(game, event) else {
        return -PATIENCE * value_of(valuer, &played(game, event));
    };
    let sum: f32 = outcomes(game, event, square).map(|outcome| value_of(valuer, &outcome)).sum();
    -PATIENCE * sum / game.face_down.count_ones() as f32
}

fn play(valuer: &mut Valuer, seed: u64, index: u64) -> Vec<Turn> {
    let mut rng = Chance::new(seed, index).for_seat(0);
    let rules = rules_of(index, &mut rng);
    let mut game = Beast::start(&rules, &Beast::seeded_deal(&rules, seed, index), &mut |_| {});
    let stranger = (uniform(&mut rng) < STRANGERS).then(|| rng.below(2));
    let mut turns = Vec::new();
    while game.ending().is_none() {
        let events = Vec::from_iter(game.legal_events());
        let values = Vec::from_iter(events.iter().map(|&event| value_of_move(valuer, &game, event)));
        let best_of = |counts: fn(Kind) -> bool| {
            let valued = events.iter().zip(&values).filter(|&(&event, _)| counts(Kind::of(&game, event)));
            valued.map(|(_, &value)| value).reduce(f32::max)
        };
        let best =
            [|_| true, |kind| kind != Kind::Capture, |kind| matches!(kind, Kind::Gamble(_))].map(best_of);
        let event = match game.heuristic() {
            _ if uniform(&mut rng) < RANDOM_MOVES => events[rng.below(events.len())],
            Some(event) if stranger == Some(game.turn.index()) => event,
            _ => events[nearly_best(values.iter().map(|value| value / TEMPERATURE), &mut rng)],
        };
        let next = played(&game, event);
        turns.push(Turn { game: std::mem::replace(&mut game, next), best });
    }
    turns
}

/// Only the network's surprises are handed back, and not the luck of a flip or the cost of a poor move.
fn lessons_of(learner: &Learner, seed: u64, index: u64) -> Vec<Lesson> {
    let mut valuer = Valuer::new(&learner.network);
    let mut surprise = 0.0;
    let mut lessons = Vec::new();
    for Turn { game, best } in play(&mut valuer, seed, index).into_iter().rev() {
        let Outlook { best: overall, without_capture, of_gamble } = valuer.outlook(&game);
        let expected =
            [overall, without_capture, of_gamble].map(|value| f32::from(value) / NEARLY_WON as f32);
        let mut slopes = [0.0; WIDTH];
        for (place, found) in best.into_iter().enumerate() {
            // The surprise belongs to the best move, and so to each output that has it.
            let share = if found == best[0] { HINDSIGHT } else { 0.0 };
            slopes[place] =
                found.map_or(0.0, |found| expected[place] - (found - share * surprise).clamp(-1.0, 1.0));
        }
        surprise = -slopes[0];
        lessons.push(learner.lesson(valuer.inputs.clone(), valuer.head, &valuer.activity, slopes));
    }
    lessons
}
