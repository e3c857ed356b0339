//! Luck: a move that is not the judge's does better against the real hands than it should.
//!
//! A cheat shows best in playouts that are like its own plans, so there are two ways. The first has quick playouts meet
//! both the real hands and a guess at them, so that their faults cancel. The second plays the real hands to the end by the
//! network, and compares that with what the network expected.

use super::clues::Clues;
use super::guess::Guesses;
use super::networks::LEARNT;
use super::outlook::{ONE, Valuer};
use super::trials::Trials;
use crate::chance::Rng;
use crate::games::doudizhu::state::{Doudizhu, Phase};
use crate::games::doudizhu::types::Move;
use crate::rulebook::{Luck, Priced, after};
use crate::thinking::{Estimated, Playouts};

/// A seat's first departures from the judge get a playout by `greedy`. Trials are slower, so only the very first gets those.
const DEPARTURES_WITH_PLAYOUTS: u8 = 3;
/// A game with chances further from even is as good as decided, and its cards change little.
const MOST_LOPSIDED: f64 = 0.45;
/// What a playout by `greedy` counts beside a short trial.
const WEIGHT_OF_PLAYOUT: f64 = 0.6;
/// For each way, the share of every gain or loss that is allowed for a player who guesses or plays better than the network.
const ALLOWANCES: [f64; 2] = [0.08, 0.2];
/// The share of a cost that is believed.
const TRUST: f64 = 0.75;

/// How much more often the move that was made wins than the judge's.
fn lead(decision: &Priced<Doudizhu>, mut wins: impl FnMut(Move) -> f64) -> f64 {
    wins(decision.turn.choice) - wins(decision.price.best)
}

fn luck_of(decision: &Priced<Doudizhu>, trials: Option<&mut Trials>, rng: &mut Rng) -> Option<Luck> {
    let (real, view) = (decision.turn.before.state, decision.turn.before.view()?);
    let clues = Clues::of(&view);
    let guess = match view.masked.phase {
        Phase::Play => Guesses::by(&LEARNT.guesser, &view.masked, &clues).position(&view.masked, rng),
        _ => Doudizhu::sampler(&view)(rng),
    };
    let mut by_greedy =
        |game: &Doudizhu| lead(decision, |choice| after(game, choice).play_out(game.turn, rng));
    let mut over_guess = WEIGHT_OF_PLAYOUT * (by_greedy(real) - by_greedy(&guess));
    let (mut to_the_end, mut cost) = (0.0, 0.0);
    if let Some(trials) = trials {
        trials.start_at(&view, clues);
        let mut by_trial = |game, decisions| {
            lead(decision, |choice| trials.run_for(decisions, game, choice).win as f64 / ONE as f64)
        };
        over_guess += by_trial(real, 1) - by_trial(&guess, 1);
        to_the_end = by_trial(real, u32::MAX);
        cost = decision.price.best_win? - decision.price.win?;
    }
    let evidence = [
        over_guess - ALLOWANCES[0] * over_guess.abs(),
        to_the_end + cost.min(TRUST * cost) - ALLOWANCES[1] * to_the_end.abs(),
    ];
    Some(Luck { gain: (over_guess + to_the_end + cost) / 2.0, evidence })
}

pub(crate) fn luck_of_each(decisions: &[Priced<Doudizhu>], rng: &mut Rng) -> Vec<Option<Luck>> {
    let mut valuer = Valuer::new(&LEARNT.valuer);
    // The trial of a move that was made follows the game to the next departure, and from there is that one's other trial.
    let mut trials = Trials::along_a_game(&mut valuer);
    let mut departures = [0; 3];
    let mut luck = |decision: &Priced<Doudizhu>| {
        let mut chances = decision.price.win.into_iter().chain(decision.price.best_win);
        let is_open = chances.any(|chance| (chance - 0.5).abs() < MOST_LOPSIDED);
        let count = &mut departures[decision.turn.before.state.turn.index()];
        if decision.price.best == decision.turn.choice || !is_open || *count == DEPARTURES_WITH_PLAYOUTS {
            return None;
        }
        *count += 1;
        luck_of(decision, (*count == 1).then_some(&mut trials), rng)
    };
    decisions.iter().map(&mut luck).collect()
}
