//! One game of self-play, and the lessons that it holds for the two networks.

use super::clues::Clues;
use super::guess::{self, Guesses, output_for};
use super::outlook::{ONE, Outlook, Valued, Valuer, stake_of};
use crate::chance::{Chance, Rng};
use crate::games::doudizhu::state::{Doudizhu, Phase, SEATS, next};
use crate::games::doudizhu::switches::Rules;
use crate::rulebook::{Rulebook, Switches, after};
use crate::seat::Seat;
use crate::thinking::{Activity, Input, Learner, Lesson, WIDTH, nearly_best, uniform};

/// The presets that the games take in turn. Without bidding, the landlord gets every kind of hand.
const PRESETS: [&str; 10] = [
    "douzero", "douzero", "douzero", "douzero", "douzero", "rlcard", "standard", "standard", "app", "botzone",
];
/// The guesser learns from one decision in so many.
const DECISIONS_TO_A_GUESS: usize = 8;
/// It first learns the game among its own kind, and meets many strangers only after so many games.
const GAMES_AT_HOME: u64 = 3_500_000;
/// The share of moves in the play that are random.
const RANDOM_MOVES: f32 = 0.015;
/// A move that is worse than the best by this share of the stake is made e times less often.
const TEMPERATURE: f32 = 0.025;
/// A careless seat makes a move that wins less often than the best, by this much, e times less often.
const CARELESSNESS: f32 = 0.04;
/// The share of a later surprise that a move answers for. It is the lambda of TD(lambda).
const HINDSIGHT: f32 = 0.5;
/// How much the size of the score counts in the loss, beside who wins.
const WEIGHT_OF_SIZE: f32 = 0.35;

/// How a seat plays for a whole game. Strangers teach the network to judge poor moves, and to play with and against them.
#[derive(Clone, Copy)]
enum Style {
    Own,
    /// A stranger that plays as `greedy` does.
    ByRules,
    /// A stranger that plays roughly, and only to win.
    Careless,
}

impl Style {
    fn draw(index: u64, rng: &mut Rng) -> Self {
        let (by_rules, careless) = if index < GAMES_AT_HOME { (0.05, 0.0) } else { (0.2, 0.2) };
        match uniform(rng) {
            draw if draw < by_rules => Self::ByRules,
            draw if draw < by_rules + careless => Self::Careless,
            _ => Self::Own,
        }
    }
}

/// An outlook as expectations, which can be averaged.
#[derive(Clone, Copy)]
struct Expected {
    win: f32,
    /// The mean of the points won, with a loss as 0, and of the points lost.
    won: f32,
    lost: f32,
}

impl Expected {
    fn of(outlook: Outlook) -> Self {
        let [win, gain, loss] =
            [outlook.win, outlook.gain, outlook.loss].map(|part| part as f32 / ONE as f32);
        Self { win, won: win * gain, lost: (1.0 - win) * loss }
    }

    /// This, plus a share of how far `found` is from `hoped`.
    fn corrected(self, share: f32, found: Self, hoped: Self) -> Self {
        Self {
            win: self.win + share * (found.win - hoped.win),
            won: self.won + share * (found.won - hoped.won),
            lost: self.lost + share * (found.lost - hoped.lost),
        }
    }
}

/// A decision that had several moves.
struct Decision {
    seat: Seat,
    best: Outlook,
    chosen: Outlook,
    /// The inputs, the head and the activity, unless the move ended the game.
    evaluation: Option<(Vec<Input>, usize, Activity)>,
}

#[derive(Default)]
pub(super) struct Lessons {
    pub of_valuer: Vec<Lesson>,
    pub of_guesser: Vec<Lesson>,
}

/// Plays game `index` of `seed`.
pub(super) fn play(valuer: &Learner, guesser: &Learner, seed: u64, index: u64) -> Lessons {
    let rules = Rules::preset(PRESETS[index as usize % PRESETS.len()]).unwrap_or_default();
    let mut game = Doudizhu::start(&rules, &Doudizhu::seeded_deal(&rules, seed, index), &mut |_| {});
    let mut rng = Chance::new(seed, index).for_seat(0);
    let styles = SEATS.map(|_| Style::draw(index, &mut rng));
    let mut clues = Clues::none();
    let mut valuing = Valuer::new(&valuer.network);
    let mut decisions = Vec::with_capacity(40);
    let mut lessons = Lessons::default();
    while let Some(seat) = game.to_act() {
        let choice = valuing.list(&game).unwrap_or_else(|| {
            if game.phase == Phase::Play && rng.below(DECISIONS_TO_A_GUESS) == 0 {
                lessons.of_guesser.push(lesson_in_guessing(guesser, &game, &clues, &mut rng));
            }
            let best = valuing.value(&game, &clues);
            let chosen = explore(&valuing.moves, &game, styles[seat.index()], &mut rng);
            let goes_on = after(&game, chosen.choice).end().is_none();
            let evaluation = goes_on.then(|| valuing.evaluation(&game, chosen));
            decisions.push(Decision { seat, best: best.outlook, chosen: chosen.outlook, evaluation });
            chosen.choice
        });
        clues.note(&game, seat, choice);
        game = after(&game, choice);
    }
    lessons.of_valuer = lessons_in_valuing(valuer, &game, decisions);
    lessons
}

/// The move that is made. Its own are nearly the best, so that it learns to tell close moves apart. A few are random.
fn explore(moves: &[Valued], game: &Doudizhu, style: Style, rng: &mut Rng) -> Valued {
    // The bids are few, and need more trials.
    let boldness = if game.phase == Phase::Play { 1.0 } else { 4.0 };
    if uniform(rng) < boldness * RANDOM_MOVES {
        return moves[rng.below(moves.len())];
    }
    match style {
        Style::ByRules => {
            let choice = game.heuristic();
            moves.iter().copied().find(|valued| valued.choice == choice).unwrap_or(moves[0])
        }
        Style::Careless if game.phase == Phase::Play => {
            draw(moves, |outlook| outlook.win, CARELESSNESS * ONE as f32, rng)
        }
        Style::Own | Style::Careless => {
            let temperature = boldness * TEMPERATURE * (stake_of(game, game.turn) * ONE) as f32;
            draw(moves, Outlook::points, temperature, rng)
        }
    }
}

/// Draws a move. One whose worth is `temperature` below another's is e times less likely.
fn draw(moves: &[Valued], worth: impl Fn(Outlook) -> i64, temperature: f32, rng: &mut Rng) -> Valued {
    let most = moves.iter().map(|valued| worth(valued.outlook)).max().unwrap_or(0);
    moves[nearly_best(moves.iter().map(|valued| (worth(valued.outlook) - most) as f32 / temperature), rng)]
}

/// Temporal differences: a move should have been worth the seat's best move at its next decision, and a part of
/// whatever surprise followed that.
fn lessons_in_valuing(valuer: &Learner, ended: &Doudizhu, decisions: Vec<Decision>) -> Vec<Lesson> {
    let mut targets = SEATS.map(|seat| Outlook::at_end(ended, seat).map(Expected::of));
    let mut lessons = Vec::with_capacity(decisions.len());
    for Decision { seat, best, chosen, evaluation } in decisions.into_iter().rev() {
        let Some(target) = &mut targets[seat.index()] else { break };
        if let Some((inputs, head, activity)) = evaluation {
            lessons.push(valuer.lesson(inputs, head, &activity, slopes(chosen, *target)));
        }
        *target = Expected::of(best).corrected(HINDSIGHT, *target, Expected::of(chosen));
    }
    lessons
}

/// The loss is the cross-entropy of winning, and the deviance of a gamma distribution for each size of score.
/// That counts an error in proportion to the score, so large stakes do not drown the others.
fn slopes(outlook: Outlook, target: Expected) -> [f32; WIDTH] {
    let [win, gain, loss] = [outlook.win, outlook.gain, outlook.loss].map(|part| part as f32 / ONE as f32);
    let mut slopes = [0.0; WIDTH];
    slopes[0] = win - target.win;
    slopes[1] = WEIGHT_OF_SIZE * (target.win - target.won / gain.max(0.1)).clamp(-8.0, 8.0);
    slopes[2] = WEIGHT_OF_SIZE * (1.0 - target.win - target.lost / loss.max(0.1)).clamp(-8.0, 8.0);
    slopes
}

/// Favouring the true hand, and disfavouring one that was drawn, follows the gradient of the true hand's likelihood.
fn lesson_in_guessing(guesser: &Learner, game: &Doudizhu, clues: &Clues, rng: &mut Rng) -> Lesson {
    let (inputs, head, activity) = guess::evaluate(&guesser.network, game, clues);
    let drawn = Guesses::new(game, clues, &activity).draw(rng);
    let mut slopes = [0.0; WIDTH];
    for (hand, slope) in [(drawn, 1.0), (game.hand(next(game.turn)).ranks(), -1.0)] {
        for (rank, count) in hand.counts().into_iter().enumerate() {
            if let Some(output) = output_for(rank, count.into()) {
                slopes[output] += slope;
            }
        }
    }
    guesser.lesson(inputs, head, &activity, slopes)
}
