//! The suite for the built-in games, with the properties that need their probes, players and fast paths.

use rustc_hash::FxHashSet;
use serde_json::json;

use super::any_game::*;
use super::case::Case;
use super::damage::mutated;
use super::layout::relaid;
use super::maps::a_map_gives_the_verdicts_of_the_plain_records;
use crate::bits::{HotLoop, Portable};
use crate::engine::{AnySetup, Form, Position, RandomGames};
use crate::formats::{JsonReader, Judged};
use crate::players::BuiltIn;
use crate::record::{Stop, Verdict};
use crate::rulebook::{Limits, Probe, Row, Turn};
use crate::thinking::Playouts;

fn nothing_is_duplicated_or_lost<G: Probe>(case: Case<G>) {
    let mut events = Vec::new();
    let last = case.positions(|_| {});
    let record = last.finish(Stop { reason: String::new(), seat: None });
    record.walk(|moment| {
        events.push(*moment.event);
        let mut found = moment.after.inventory(&events);
        found.sort_unstable();
        assert!(found.is_sorted_by(|a, b| a < b), "a duplicate in {found:?}");
        assert_eq!(found.len(), G::cards_in_play(&case.rules));
    });
}

fn a_move_is_accepted_exactly_when_it_is_listed<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    case.positions(|table| {
        let position = table.position();
        let legal = table.legal();
        for choice in position.state.candidates(&mut rng).into_iter().chain(legal.clone()) {
            assert_eq!(
                position.check(choice).is_ok(),
                legal.contains(&choice),
                "{choice} in {:?}",
                position.state
            );
        }
    });
}

fn a_view_holds_nothing_hidden<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    let start = G::start(&case.rules, &case.deal, &mut |_| {});
    let is_changed = (0..20).any(|_| start.with_hidden_changed(G::SEATS[0], &mut rng) != start);
    assert!(is_changed, "the probe must change something, or the rest proves nothing");
    case.positions(|table| {
        let state = &table.position().state;
        for &seat in table.position().seats() {
            let other = state.with_hidden_changed(seat, &mut rng);
            assert_eq!(other.masked(seat), state.masked(seat));
        }
    });
}

fn built_in_players_move_legally_and_see_nothing_hidden<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    case.positions(|table| {
        let Some(seat) = table.to_act() else { return };
        let mut changed = table.position().clone();
        for _ in 0..4 {
            changed.state = changed.state.with_hidden_changed(seat, &mut rng);
        }
        let view = changed.view_of(seat);
        assert_eq!(changed.view_json(seat), table.position().view_json(seat));
        for listed in G::PLAYERS {
            let small_effort = listed.about.efforts.map(|efforts| efforts.least.max(12));
            let mut player = BuiltIn::of(listed, small_effort).player;
            let choice = table.clone().ask(&mut *player).unwrap();
            let mut own_rng = table.rngs[seat.index()].clone();
            assert_eq!(player.choose(&view, &changed.legal(), &mut own_rng), Ok(choice));
        }
    });
}

fn an_observation_depends_on_nothing_hidden<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    let (_, layout) = Row::of(&Position::<G>::deal(case.rules, 0, 0).view_of(G::SEATS[0]));
    case.positions(|table| {
        for &seat in table.position().seats() {
            let mut changed = table.position().clone();
            changed.state = changed.state.with_hidden_changed(seat, &mut rng);
            let (numbers, parts) = Row::of(&table.position().view_of(seat));
            let mut other = vec![0; numbers.len()];
            Row::fill(&changed.view_of(seat), &mut other);
            assert_eq!((&other, &parts), (&numbers, &layout));
            assert!(numbers.iter().all(|&number| number >= 0));
        }
    });
}

fn every_legal_move_has_one_action<G: Probe>(case: Case<G>) {
    let actions = G::actions(&case.rules);
    let distinct: FxHashSet<G::Move> = actions.iter().copied().collect();
    assert_eq!(distinct.len(), actions.len());
    case.positions(|table| assert!(table.legal().iter().all(|choice| distinct.contains(choice))));
}

fn an_estimate_depends_on_nothing_hidden<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    case.positions(|table| {
        let Some(seat) = table.to_act().filter(|_| rng.below(4) == 0) else { return };
        let mut changed = table.position().clone();
        for _ in 0..4 {
            changed.state = changed.state.with_hidden_changed(seat, &mut rng);
        }
        let legal = table.legal();
        let made = legal[rng.below(legal.len())];
        for judge in G::JUDGES.iter().filter(|judge| !judge.about.is_exact()) {
            let [of_changed, of_real] = [&changed, table.position()].map(|position| {
                let turn = Turn { before: position.situation(), choice: made, is_wanted: true };
                (judge.make)(Limits { effort: Some(16), nodes: None }).prices(&[turn]).unwrap()
            });
            let is_reviewed = table.position().state.is_reviewed();
            assert!(of_real[0].is_some() || !is_reviewed, "`{}` must price every move", judge.about.name);
            assert_eq!(of_changed, of_real);
        }
    });
}

/// A guess fits if the seat would have seen the same, and no card is there twice.
fn a_guess_at_what_is_hidden_fits_the_view<G: Probe + Playouts>(case: Case<G>) {
    let mut rng = case.rng();
    case.positions(|table| {
        let Some(seat) = table.to_act() else { return };
        let view = table.position().view_of(seat);
        let guess = G::sampler(&view)(&mut rng);
        assert_eq!(guess.masked(seat), view.masked);
        assert!(guess.fits(&table.position().state, view.history), "{guess:?}");
    });
}

fn games_end_and_scores_add_up<G: Probe>(case: Case<G>) {
    case.positions(|table| assert_eq!(table.scores().is_some(), table.to_act().is_none()));
    assert_eq!(case.finished().scores().unwrap().iter().sum::<i64>(), G::SCORE_TOTAL);
}

fn the_log_of_any_game_verifies<G: Probe>(case: Case<G>) {
    let last = case.positions(|_| {});
    let record = crate::verify(last.to_json());
    let expected = if last.to_act().is_some() { Verdict::Partial } else { Verdict::Legal };
    assert_eq!((record.verdict(), record.scores()), (expected, last.scores()));
}

fn the_portable_path_gives_the_bytes_of_the_tuned_one<G: Probe>(case: Case<G>) {
    let indexes = case.index..=case.index + 70;
    let opening = case.header().opening();
    for opening in [None, Some(&opening)] {
        let tuned = case.setup().random_games(case.seed, indexes.clone(), opening);
        let games =
            RandomGames::<G> { rules: &case.rules, seed: case.seed, indexes: indexes.clone(), opening };
        let portable = games.run(Portable);
        assert_eq!((portable.counters, portable.log), (tuned.counters, tuned.log));
    }
}

fn the_scanner_agrees_with_the_parser<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    let mut reader = JsonReader::default();
    let summary = |judged: Judged| judged.map(|record| format!("{record:?}")).ok();
    for log in [case.simulated_log(), without_dealing(&case.simulated_log())] {
        assert!(reader.scan(&log).is_some(), "our own layout is not scanned");
        for text in (0..60).map(|_| mutated(&log, &mut rng)).chain([log.clone()]) {
            if let Some((record, scanned)) = reader.scan(&text) {
                let (judged, length) = JsonReader::default().parse(&text);
                assert_eq!((summary(Ok(record)), scanned), (summary(judged), length));
            }
        }
    }
}

fn a_record_gets_the_same_verdict_in_any_layout<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    // One reader takes all the texts, so that it meets keys that it knows.
    let mut reader = JsonReader::default();
    let mut finding = |text: &str| reader.one(text.as_bytes()).map(|record| format!("{record:?}")).ok();
    let log = without_dealing(case.finished().to_json().as_bytes());
    for sound in [written(&*parsed(&log), Form::Moves), log] {
        let damaged: Vec<Vec<u8>> = (0..20).map(|_| mutated(&sound, &mut rng)).collect();
        for text in damaged.iter().chain([&sound]) {
            let Ok(json) = serde_json::from_slice::<serde_json::Value>(text) else { continue };
            let other = relaid(&json, &mut rng);
            assert_eq!(finding(&other), finding(&json.to_string()), "{other}");
        }
        let as_written = finding(&String::from_utf8_lossy(&sound));
        assert!(as_written.is_some());
        assert_eq!(finding(&relaid(&serde_json::from_slice(&sound).unwrap(), &mut rng)), as_written);
    }
}

/// The moves are made illegal by putting one in the place of another.
fn bare_moves_are_judged_as_those_in_objects<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    let line = written(&*parsed(case.finished().to_json().as_bytes()), Form::Moves);
    let mut list: serde_json::Value = serde_json::from_slice(&line).unwrap();
    let mut moves = list["moves"].as_array().unwrap().clone();
    for _ in 0..10 {
        let [bare, in_objects] = [false, true].map(|is_wrapped| {
            let entry = |choice: &serde_json::Value| {
                if is_wrapped { json!({"move": choice}) } else { choice.clone() }
            };
            list["moves"] = moves.iter().map(entry).collect();
            format!("{:?}", parsed(list.to_string().as_bytes()))
        });
        assert_eq!(bare, in_objects);
        let [one, other] = [(); 2].map(|()| rng.below(moves.len()));
        moves[one] = moves[other].clone();
    }
}

macro_rules! properties {
    ($game:ty; $($property:ident: $cases:literal,)+) => {$(
        #[test]
        fn $property() {
            crate::properties::for_cases::<$game>($cases, super::$property);
        }
    )+};
}

macro_rules! suites {
    ($($module:ident: $game:ty,)+) => {$(
        mod $module {
            properties! { $game;
                nothing_is_duplicated_or_lost: 200,
                legal_moves_are_distinct_and_parse_as_they_print: 60,
                a_simulated_log_verifies_and_is_the_game_of_a_table: 300,
                the_log_of_any_game_verifies: 300,
                a_move_is_accepted_exactly_when_it_is_listed: 60,
                random_picks_its_draw_from_the_list: 500,
                a_view_holds_nothing_hidden: 100,
                built_in_players_move_legally_and_see_nothing_hidden: 40,
                an_observation_depends_on_nothing_hidden: 60,
                every_legal_move_has_one_action: 100,
                an_estimate_depends_on_nothing_hidden: 20,
                a_guess_at_what_is_hidden_fits_the_view: 200,
                quick_players_never_forfeit_and_are_level_with_themselves: 100,
                games_end_and_scores_add_up: 500,
                writing_then_reading_changes_nothing: 100,
                any_split_of_a_run_gives_the_same_counters: 20,
                the_portable_path_gives_the_bytes_of_the_tuned_one: 30,
                a_damaged_record_is_judged_and_told: 20,
                the_scanner_agrees_with_the_parser: 40,
                a_record_gets_the_same_verdict_in_any_layout: 20,
                bare_moves_are_judged_as_those_in_objects: 100,
                a_map_gives_the_verdicts_of_the_plain_records: 60,
            }
        }
    )+};
}
crate::engine::registry::with_every_game!(suites);
