//! One game among copies of the network and strangers, and the lessons that it holds.

use super::betting::Betting;
use super::outlook::{Outlook, Valued, Valuer};
use crate::chance::{Chance, Rng};
use crate::games::zhajinhua::players::greedy::Appraisal;
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::switches::Rules;
use crate::games::zhajinhua::types::Move;
use crate::rulebook::{Rulebook, legal_moves};
use crate::seat::{MOST_SEATS, Seat};
use crate::thinking::{Activity, Input, Learner, Lesson, OUTPUT_ONE, WIDTH, uniform};

/// The share of moves that are tried at random.
const RANDOM_MOVES: f32 = 0.05;
/// The share of a later surprise that a move answers for. It is the lambda of TD(lambda).
const HINDSIGHT: f32 = 0.9;
/// The hands that are worse than any pair.
const BELOW_A_PAIR: usize = 16_440;

/// How a seat plays for a whole game.
#[derive(Clone, Copy)]
enum Style {
    Own,
    ByRules,
    Random,
    /// It never looks, and always does the same.
    Blind(Wish),
    /// It looks at once, and does one thing with a pair or better, and another with less.
    Seeing(Wish, Wish),
}

#[derive(Clone, Copy)]
enum Wish {
    Fold,
    Call,
    Raise,
    Compare,
}

/// Each, and how many seats in a hundred have it. With more who look and never fold, it calls down careful players. With
/// fewer who stay blind, the judge finds little wrong with that.
const STYLES: [(Style, usize); 9] = [
    (Style::Own, 42),
    (Style::ByRules, 30),
    (Style::Random, 3),
    (Style::Blind(Wish::Call), 6),
    (Style::Blind(Wish::Raise), 8),
    (Style::Blind(Wish::Compare), 1),
    (Style::Seeing(Wish::Call, Wish::Call), 1),
    (Style::Seeing(Wish::Raise, Wish::Raise), 1),
    (Style::Seeing(Wish::Raise, Wish::Fold), 8),
];

impl Style {
    fn draw(rng: &mut Rng) -> Self {
        let mut seats = STYLES.into_iter().flat_map(|(style, seats)| std::iter::repeat_n(style, seats));
        seats.nth(rng.below(100)).unwrap_or(Self::Own)
    }

    fn choose(self, game: &Zhajinhua, outlook: &Outlook, rng: &mut Rng) -> Move {
        let hand = game.hands[game.turn.index()];
        let wish = match self {
            Self::Own if uniform(rng) < RANDOM_MOVES => {
                return outlook.moves[rng.below(outlook.moves.len())].choice;
            }
            Self::Own => return outlook.draw(rng),
            Self::ByRules => return game.rule_of_thumb(Appraisal::of(hand, game.rules)),
            Self::Random => {
                let legal = legal_moves(game);
                return legal[rng.below(legal.len())];
            }
            Self::Blind(wish) => wish,
            Self::Seeing(..) if !game.has_looked(game.turn) => return Move::Look,
            Self::Seeing(if_good, _) if game.rules.hands_below(hand) >= BELOW_A_PAIR => if_good,
            Self::Seeing(_, if_bad) => if_bad,
        };
        match wish {
            Wish::Fold => Move::Fold,
            Wish::Raise if game.stake < game.rules.max_stake => Move::Raise(game.rules.max_stake),
            Wish::Compare if game.may_compare() => Move::Compare(game.seat_after(game.turn)),
            _ => Move::Call,
        }
    }
}

/// Half of the games have the usual switches, apart from the seats.
fn draw_rules(rng: &mut Rng) -> Rules {
    let mut one_of = |values: &[u8]| values[rng.below(values.len())];
    let mut rules =
        Rules::default().with("seats", &one_of(&[2, 2, 3, 4, 4, 5, 6]).to_string()).unwrap_or_default();
    if one_of(&[0, 1]) == 1 {
        rules.max_stake = one_of(&[1, 2, 3, 4, 5, 8, 10, 15, 20, 50]).into();
        rules.rounds = one_of(&[1, 2, 3, 4, 5, 7, 10, 10, 15, 20, 30]);
        rules.compare_from = one_of(&[1, 1, 2, 2, 2, 3, 4, 5, 8, 100]);
    }
    rules
}

/// Often a table has only one or two styles, as in a match.
fn draw_styles(seats: usize, rng: &mut Rng) -> [Style; MOST_SEATS] {
    if rng.below(2) == 0 {
        return std::array::from_fn(|_| Style::draw(rng));
    }
    let stranger = Style::draw(rng);
    let (lone, others) = if rng.below(2) == 0 { (Style::Own, stranger) } else { (stranger, Style::Own) };
    let mut styles = [others; MOST_SEATS];
    styles[rng.below(seats)] = lone;
    styles
}

struct Decision {
    seat: Seat,
    paid: f32,
    /// The chips for one step of an output.
    step: f32,
    chosen: Valued,
    /// What it gains on average with its own mix of moves.
    usual_gain: f32,
    evaluation: (Vec<Input>, usize, Activity),
}

fn usual_gain(outlook: &Outlook) -> f32 {
    let weighted =
        outlook.weights().zip(&outlook.moves).map(|(weight, valued)| weight * i64::from(valued.gain));
    weighted.sum::<i64>() as f32 / outlook.weights().sum::<i64>() as f32
}

/// Plays game `index` of `seed`.
pub(super) fn play(learner: &Learner, seed: u64, index: u64) -> Vec<Lesson> {
    let mut rng = Chance::new(seed, index).for_seat(0);
    let rules = draw_rules(&mut rng);
    let styles = draw_styles(rules.seats().len(), &mut rng);
    let mut game = Zhajinhua::start(&rules, &Zhajinhua::seeded_deal(&rules, seed, index), &mut |_| {});
    let (mut valuer, mut betting, mut decisions) =
        (Valuer::new(&learner.network), Betting::default(), Vec::new());
    while let Some(seat) = game.to_act() {
        let outlook = valuer.outlook(&game, &betting);
        let choice = styles[seat.index()].choose(&game, &outlook, &mut rng);
        decisions.push(Decision {
            seat,
            paid: game.paid[seat.index()] as f32,
            step: outlook.scale as f32 / f32::from(OUTPUT_ONE),
            chosen: outlook.like(choice, &betting),
            usual_gain: usual_gain(&outlook),
            evaluation: (valuer.inputs.clone(), valuer.head, valuer.activity.clone()),
        });
        betting.play(&mut game, choice);
    }
    let scores = game.end().map(|end| end.scores.map(|score| score as f32)).unwrap_or_default();
    lessons(learner, scores, decisions)
}

/// Temporal differences: a move should have been worth the seat's own play at its next decision, and a part of whatever
/// surprise followed that. `targets` are the chips that each seat ends with.
fn lessons(learner: &Learner, mut targets: [f32; MOST_SEATS], decisions: Vec<Decision>) -> Vec<Lesson> {
    let mut lessons = Vec::with_capacity(decisions.len());
    for Decision { seat, paid, step, chosen, usual_gain, evaluation } in decisions.into_iter().rev() {
        let target = &mut targets[seat.index()];
        let surprise = (*target + paid) / step - f32::from(chosen.gain);
        if let Some(output) = chosen.output {
            let (inputs, head, activity) = evaluation;
            let mut slopes = [0.0; WIDTH];
            slopes[output] = (-surprise / f32::from(OUTPUT_ONE)).clamp(-12.0, 12.0);
            lessons.push(learner.lesson(inputs, head, &activity, slopes));
        }
        *target = (usual_gain + HINDSIGHT * surprise) * step - paid;
    }
    lessons
}
