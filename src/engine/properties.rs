//! One suite of properties that every game in the registry must have, under any rules and seed.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::any_record::AnyRecord;
use super::erased::{AnySetup, Setup};
use super::log::Form;
use super::table::Table;
use crate::bits::{Portable, Task};
use crate::chance::{Chance, Rng};
use crate::formats::{JsonReader, Judged};
use crate::players::{Greedy, Player, Random, Search};
use crate::record::{Header, Stop, Verdict};
use crate::rulebook::{Counters, Playable, Probe, Switches, all_cells};

/// A game to test.
#[derive(Debug)]
pub(crate) struct Case<G: Playable> {
    pub rules: G::Rules,
    pub seed: u64,
    pub index: u64,
}

impl<G: Probe> Case<G> {
    /// Chance for the test itself.
    pub(crate) fn rng(&self) -> Rng {
        Chance::new(!self.seed, self.index).for_deal()
    }

    /// Visits each position of the game of `random`, the last one too.
    pub(crate) fn positions(&self, mut visit: impl FnMut(&Table<G>)) -> Table<G> {
        let mut table = Table::deal(self.rules, self.seed, self.index);
        for _ in 0..50_000 {
            visit(&table);
            if table.play_random().is_none() {
                return table;
            }
        }
        panic!("the game does not end");
    }

    fn header(&self) -> Header {
        Header { seed: Some(self.seed), dealing: true, ..Header::new::<G>(&self.rules) }
    }

    fn log(&self) -> Vec<u8> {
        Setup::<G> { rules: self.rules }
            .random_games(self.seed, self.index..=self.index, Some(&self.header().opening()))
            .log
    }
}

/// Each switch gets one of its listed values, or a number if it takes one.
fn rules_from<R: Switches>(choices: [u16; 8]) -> R {
    let mut rules = R::default();
    for (switch, choice) in R::SWITCHES.iter().zip(choices) {
        let values: Vec<&str> = switch.values.split(", ").collect();
        if rules.set(switch.name, &(choice % 60 + 1).to_string()).is_err() {
            rules.set(switch.name, values[usize::from(choice) % values.len()]).unwrap();
        }
    }
    rules
}

pub(crate) fn for_cases<G: Probe>(cases: u32, test: impl Fn(Case<G>)) {
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let inputs = (any::<[u16; 8]>(), any::<u64>(), 0..u64::MAX - 1000);
    let run = |(choices, seed, index)| {
        test(Case { rules: rules_from(choices), seed, index });
        Ok(())
    };
    TestRunner::new(config).run(&inputs, run).unwrap();
}

fn written(record: &dyn AnyRecord, form: Form) -> Vec<u8> {
    let mut line = Vec::new();
    record.write(form, &mut line);
    line
}

fn parsed(text: &[u8]) -> Box<dyn AnyRecord> {
    JsonReader::parse_only(text).0.unwrap()
}

fn nothing_is_duplicated_or_lost<G: Probe>(case: Case<G>) {
    let mut events = Vec::new();
    let last = case.positions(|_| {});
    let record = last.finish(Stop { reason: String::new(), seat: None });
    record.walk(|moment| {
        events.push(*moment.event);
        let mut found = moment.after.inventory(&events);
        found.sort_unstable();
        assert!(found.is_sorted_by(|a, b| a < b), "a duplicate in {found:?}");
        assert_eq!(found.len(), G::DECK_SIZE);
    });
}

fn a_simulated_log_verifies_and_is_the_game_of_a_table<G: Probe>(case: Case<G>) {
    let log = case.log();
    assert_eq!(parsed(&log).close().verdict(), Verdict::Legal);
    assert_eq!(String::from_utf8(log).unwrap(), case.positions(|_| {}).to_json());
}

fn a_move_is_accepted_exactly_when_it_is_listed<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    case.positions(|table| {
        let legal = table.legal();
        assert_eq!(legal.is_empty(), table.to_act().is_none());
        for (place, choice) in legal.iter().enumerate() {
            assert!(!legal[..place].contains(choice), "{choice} is listed twice");
        }
        for choice in table.position.state.candidates(&mut rng).into_iter().chain(legal.clone()) {
            let accepted =
                super::referee::judge(&table.position.state, &table.position.state.propose(choice)).is_ok();
            assert_eq!(accepted, legal.contains(&choice), "{choice} in {:?}", table.position.state);
        }
    });
}

fn random_picks_its_draw_from_the_list<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    case.positions(|table| {
        let state = &table.position.state;
        let legal = table.legal();
        for _ in 0..legal.len().min(12) {
            let drawn = legal[rng.clone().below(legal.len())];
            assert_eq!(Ok(state.random(&mut rng, Portable)), state.check(&state.propose(drawn)));
        }
    });
}

fn a_view_holds_nothing_hidden<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    let mut changes = 0;
    case.positions(|table| {
        for &seat in table.position.seats() {
            let other = table.position.state.with_hidden_changed(seat, &mut rng);
            changes += u32::from(other != table.position.state);
            assert_eq!(other.masked(seat), table.position.state.masked(seat));
        }
    });
    assert!(changes > 0);
}

fn built_in_players_move_legally_and_see_nothing_hidden<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    case.positions(|table| {
        let Some(seat) = table.to_act() else { return };
        let mut changed = table.clone();
        changed.position.state =
            (0..4).fold(changed.position.state, |state, _| state.with_hidden_changed(seat, &mut rng));
        assert_eq!(
            G::view_json(&changed.position.view_of(seat)),
            G::view_json(&table.position.view_of(seat))
        );
        for player in [&mut Random as &mut dyn Player<G>, &mut Greedy, &mut Search::with_effort(12)] {
            let choice = table.clone().ask(player).unwrap();
            assert_eq!(
                player.choose(
                    &changed.position.view_of(seat),
                    &changed.legal(),
                    &mut changed.rngs[seat.index()].clone()
                ),
                Ok(choice)
            );
        }
    });
}

/// A guess fits if the seat would have seen the same, and no card is there twice.
fn a_guess_at_what_is_hidden_fits_the_view<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    case.positions(|table| {
        let Some(seat) = table.to_act() else { return };
        let view = table.position.view_of(seat);
        let guess = G::sampler(&view)(&mut rng);
        assert_eq!(guess.masked(seat), view.masked);
        assert!(guess.fits(&table.position.state, view.history), "{guess:?}");
    });
}

fn greedy_never_forfeits_and_is_level_with_itself<G: Probe>(case: Case<G>) {
    let result =
        crate::duel::<G>(case.rules, case.seed, case.index..case.index + 10, &mut Greedy, &mut Greedy);
    assert_eq!((result.forfeits, result.win_rate, result.points), (0, 0.5, Some(0.0)));
}

fn games_end_and_scores_add_up<G: Probe>(case: Case<G>) {
    let mut ended = 0;
    let last = case.positions(|table| ended += u32::from(table.scores().is_some()));
    assert_eq!((ended, last.scores().unwrap().iter().sum::<i64>()), (1, G::SCORE_TOTAL));
}

fn writing_then_reading_changes_nothing<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    let mut logs = vec![case.log()];
    case.positions(|table| {
        if rng.below(25) == 0 {
            logs.push(table.to_json().into_bytes());
        }
    });
    for log in logs {
        assert_eq!(written(&*parsed(&log), Form::Events), log);
        assert_eq!(written(&*parsed(&written(&*parsed(&log), Form::Moves)), Form::Events), log);
    }
}

fn any_split_of_a_run_gives_the_same_tally<G: Probe>(case: Case<G>) {
    let setup = Setup::<G> { rules: case.rules };
    let opening = case.header().opening();
    let cut = case.index + case.rng().below(200) as u64;
    let last = case.index + 200;
    let whole = setup.random_games(case.seed, case.index..=last, None).counters;
    let mut parts = setup.random_games(case.seed, cut + 1..=last, None).counters;
    let first = setup.random_games(case.seed, case.index..=cut, Some(&opening));
    let mut replayed = Counters::new(all_cells::<G>());
    first.log.split_inclusive(|&byte| byte == b'\n').for_each(|line| parsed(line).count(&mut replayed));
    assert_eq!(replayed, first.counters);
    parts.merge(&first.counters);
    assert_eq!(parts, whole);
}

fn the_portable_path_gives_the_bytes_of_the_tuned_one<G: Probe>(case: Case<G>) {
    let indexes = case.index..=case.index + 70;
    let opening = case.header().opening();
    for opening in [None, Some(&opening)] {
        let tuned = Setup::<G> { rules: case.rules }.random_games(case.seed, indexes.clone(), opening);
        let games = super::simulator::RandomGames::<G> {
            rules: &case.rules,
            seed: case.seed,
            indexes: indexes.clone(),
            opening,
        };
        let portable = games.run(Portable);
        assert_eq!((portable.counters, portable.log), (tuned.counters, tuned.log));
    }
}

/// Changes, drops, doubles or swaps a few bytes.
pub(crate) fn mutated(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut text = text.to_vec();
    let place = rng.below(text.len());
    let other = rng.below(text.len());
    let span = place..(place + 1 + rng.below(60)).min(text.len());
    match rng.below(7) {
        0 => text[place] = rng.below(256) as u8,
        1 => text[place] = text[other],
        2 => text[place] = text[place].wrapping_add(1),
        3 => drop(text.drain(span)),
        4 => drop(text.splice(place..place, text[span].to_vec())),
        5 => text.truncate(place),
        _ => text.swap(place, other),
    }
    text
}

fn the_scanner_agrees_with_the_parser<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    let mut reader = JsonReader::default();
    let seeded = case.log();
    let unseeded = String::from_utf8_lossy(&seeded).replace(r#","dealing":1"#, "").into_bytes();
    let summary = |judged: Judged| judged.map(|record| format!("{record:?}")).ok();
    for log in [seeded, unseeded] {
        assert!(reader.scan(&log).is_some(), "our own layout is not scanned");
        for text in (0..60).map(|_| mutated(&log, &mut rng)).chain([log.clone()]) {
            let (judged, length) = JsonReader::parse_only(&text);
            if let Ok(record) = &judged {
                assert!(record.close().fault().is_none_or(|fault| !fault.message.is_empty()));
                assert!(record.story().steps.iter().all(|step| !step.lines.is_empty()));
            }
            if let Some((record, scanned)) = reader.scan(&text) {
                assert_eq!((summary(Ok(record)), scanned), (summary(judged), length));
            }
        }
    }
}

macro_rules! properties {
    ($game:ty; $($property:ident: $cases:literal,)+) => {$(
        #[test]
        fn $property() {
            super::for_cases::<$game>($cases, super::$property);
        }
    )+};
}

macro_rules! suites {
    ($($module:ident: $game:ty,)+) => {$(
        mod $module {
            properties! { $game;
                nothing_is_duplicated_or_lost: 200,
                a_simulated_log_verifies_and_is_the_game_of_a_table: 300,
                a_move_is_accepted_exactly_when_it_is_listed: 60,
                random_picks_its_draw_from_the_list: 500,
                a_view_holds_nothing_hidden: 100,
                built_in_players_move_legally_and_see_nothing_hidden: 40,
                a_guess_at_what_is_hidden_fits_the_view: 200,
                greedy_never_forfeits_and_is_level_with_itself: 100,
                games_end_and_scores_add_up: 500,
                writing_then_reading_changes_nothing: 100,
                any_split_of_a_run_gives_the_same_tally: 20,
                the_portable_path_gives_the_bytes_of_the_tuned_one: 30,
                the_scanner_agrees_with_the_parser: 40,
            }
        }
    )+};
}
crate::engine::registry::with_every_game!(suites);
