//! What the suite for every game does not cover. That one shows that its moves and values depend on nothing hidden.

use super::clues::Clues;
use super::equals::Effect;
use super::guess::Guesses;
use super::inputs::Seen;
use super::networks::LEARNT;
use super::outlook::{Valuer, Valuing};
use super::trials::Trials;
use crate::bits::{HotLoop, Portable};
use crate::chance::Chance;
use crate::games::doudizhu::endgame;
use crate::games::doudizhu::players::solver::EndgameSolver;
use crate::games::doudizhu::state::{Doudizhu, Phase};
use crate::games::doudizhu::switches::Rules;
use crate::properties::for_cases;
use crate::rulebook::{Probe, Rulebook, TypedEndgame, after, legal_moves};
use crate::thinking::{Activity, Playouts, Solver};

/// Trials and self-play hand the network whole positions, in which every seat must still be blind.
#[test]
fn a_whole_position_gets_the_values_of_a_masked_one_on_either_path() {
    for_cases::<Doudizhu>(30, |case| {
        let mut valuer = Valuer::new(&LEARNT.valuer);
        case.positions(|table| {
            let Some(view) = table.position().situation().view() else { return };
            let (whole, clues) = (&table.position().state, &Clues::of(&view));
            valuer.list(&view.masked);
            valuer.value(&view.masked, clues);
            let of_masked = valuer.moves.clone();
            valuer.list(whole);
            Valuing { valuer: &mut valuer, game: whole, clues }.run(Portable);
            assert_eq!(valuer.moves, of_masked);
            assert_eq!(Vec::from_iter(of_masked.iter().map(|valued| valued.choice)), legal_moves(whole));
        });
    });
}

#[test]
fn a_guess_fits_what_the_seat_has_seen() {
    for_cases::<Doudizhu>(60, |case| {
        let mut rng = case.rng();
        case.positions(|table| {
            let view = table.position().situation().view();
            let Some(view) = view.filter(|view| view.masked.phase == Phase::Play) else { return };
            let guesses = Guesses::by(&LEARNT.guesser, &view.masked, &Clues::of(&view));
            let guess = guesses.position(&view.masked, &mut rng);
            assert_eq!(guess.masked(view.seat), view.masked);
            assert!(guess.fits(&table.position().state, view.history), "{guess:?}");
        });
    });
}

fn endgame(hands: [&str; 3]) -> Doudizhu {
    let typed = TypedEndgame { hands: &hands.map(str::to_owned), ..TypedEndgame::default() };
    endgame::read(&Rules::default(), &typed).unwrap()
}

#[test]
fn a_guesser_without_an_opinion_deals_fairly() {
    const DRAWS: usize = 14_000;
    let game = endgame(["3", "4455", "44AK"]);
    let guesses = Guesses::new(&game, &Clues::none(), &Activity::default());
    let mut rng = Chance::new(1, 0).for_deal();
    let mut by_fours = [0.0; 5];
    for _ in 0..DRAWS {
        by_fours[usize::from(guesses.draw(&mut rng).count(1))] += 1.0;
    }
    // Of the 70 ways to take four of the eight cards, C(4, k)² have k fours.
    for (found, ways) in by_fours.into_iter().zip([1.0, 16.0, 36.0, 16.0, 1.0]) {
        let expected: f64 = DRAWS as f64 * ways / 70.0;
        assert!((found - expected).abs() < 4.0 * expected.sqrt(), "{by_fours:?}");
    }
}

fn effects(game: &Doudizhu) -> Vec<(String, Effect)> {
    let mut valuer = Valuer::new(&LEARNT.valuer);
    valuer.list(game);
    valuer
        .moves
        .iter()
        .map(|valued| (valued.choice.to_string(), Effect::of(&Seen::new(game), valued)))
        .collect()
}

#[test]
fn moves_are_equal_unless_an_unseen_card_or_a_chain_tells_them_apart() {
    for (hands, one, other, are_equal) in [
        (["3BR", "2", "A"], "B", "R", true),
        (["3QA", "2", "4"], "Q", "A", true),
        (["3QA", "K", "4"], "Q", "A", false),
        (["3QA", "Q", "4"], "Q", "A", false),
        (["3999TK", "4", "A"], "999T", "999K", true),
        (["3999TK", "4", "A"], "3999", "999K", false),
        (["345679", "K", "A"], "7", "9", false),
    ] {
        let effects = effects(&endgame(hands));
        let effect_of = |choice: &str| effects.iter().find(|(name, _)| name == choice).unwrap().1;
        assert_eq!(effect_of(one) == effect_of(other), are_equal, "{one} and {other} from {hands:?}");
    }
}

#[test]
fn equal_moves_win_or_lose_alike_with_open_hands() {
    for_cases::<Doudizhu>(100, |case| {
        let mut solver = EndgameSolver::new(1_000_000);
        case.positions(|table| {
            let game = &table.position().state;
            if game.phase != Phase::Play || game.left.iter().sum::<u8>() > 16 {
                return;
            }
            let values: Vec<_> = legal_moves(game)
                .into_iter()
                .map(|choice| solver.value(&after(game, choice), game.turn))
                .collect();
            let effects = effects(game);
            for (place, (choice, effect)) in effects.iter().enumerate() {
                let first = effects.iter().position(|(_, other)| other == effect).unwrap();
                assert_eq!(values[place], values[first], "{choice} and {} in {game:?}", effects[first].0);
            }
        });
    });
}

#[test]
fn trials_along_a_game_give_what_each_would_alone() {
    for_cases::<Doudizhu>(10, |case| {
        let (mut valuer, mut other_valuer) = (Valuer::new(&LEARNT.valuer), Valuer::new(&LEARNT.valuer));
        let mut along = Trials::along_a_game(&mut valuer);
        let mut rng = case.rng();
        case.positions(|table| {
            let Some(view) = table.position().situation().view() else { return };
            let guess = Doudizhu::sampler(&view)(&mut rng);
            for game in [&table.position().state, &guess] {
                let choice = game.heuristic();
                let outlook = |trials: &mut Trials| {
                    trials.start_at(&view, Clues::of(&view));
                    trials.run_for(3, game, choice)
                };
                assert_eq!(outlook(&mut along), outlook(&mut Trials::along_a_game(&mut other_valuer)));
            }
        });
    });
}
