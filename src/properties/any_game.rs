//! The properties that need nothing from a game but its rules.

use super::case::Case;
use super::damage::mutated;
use crate::bits::Portable;
use crate::engine::{AnyRecord, AnySetup, Form};
use crate::formats::JsonReader;
use crate::library::duel;
use crate::players::BuiltIn;
use crate::record::Verdict;
use crate::rulebook::{Counters, Playable, all_cells};

pub(super) fn written(record: &dyn AnyRecord, form: Form) -> Vec<u8> {
    let mut line = Vec::new();
    record.text().write_within_limit(form, &mut line).expect("the record is too large to be read again");
    line
}

pub(super) fn parsed(text: &[u8]) -> Box<dyn AnyRecord> {
    match JsonReader::default().parse(text).0 {
        Ok(record) => record,
        Err(unreadable) => panic!("the game's own record is unreadable: {}", unreadable.error),
    }
}

pub(super) fn legal_moves_are_distinct_and_parse_as_they_print<G: Playable>(case: Case<G>) {
    case.positions(|table| {
        let legal = table.legal();
        assert_eq!(legal.is_empty(), table.to_act().is_none(), "the seat to act must have a legal move");
        for (place, choice) in legal.iter().enumerate() {
            assert!(!legal[..place].contains(choice), "the move {choice} is listed twice");
            assert_eq!(choice.to_string().parse(), Ok(*choice), "a move must parse as it prints");
        }
    });
}

pub(super) fn a_simulated_log_verifies_and_is_the_game_of_a_table<G: Playable>(case: Case<G>) {
    let log = case.simulated_log();
    assert_eq!(parsed(&log).close().verdict(), Verdict::Legal, "a game must go the same way each time");
    let of_table = Case::<G>::simulated(case.rules, case.seed, case.index).finished().to_json();
    assert_eq!(String::from_utf8_lossy(&log), of_table, "a game must go the same way each time");
}

pub(super) fn random_picks_its_draw_from_the_list<G: Playable>(case: Case<G>) {
    let mut rng = case.rng();
    case.positions(|table| {
        let state = &table.position().state;
        let legal = table.legal();
        for _ in 0..legal.len().min(12) {
            let drawn = legal[rng.clone().below(legal.len())];
            let picked = state.random(&mut rng, Portable);
            assert_eq!(Ok(picked), state.check(&state.propose(drawn)), "moves must keep their order");
        }
    });
}

pub(super) fn quick_players_never_forfeit_and_are_level_with_themselves<G: Playable>(case: Case<G>) {
    for listed in G::PLAYERS.iter().filter(|listed| listed.about.efforts.is_none()) {
        let name = listed.about.name;
        let [mut a, mut b] = [(); 2].map(|()| BuiltIn::of(listed, None).player);
        let result = duel::<G>(case.rules, case.seed, case.index..case.index + 10, &mut *a, &mut *b);
        assert_eq!(result.forfeits, 0, "`{name}` must choose a legal move");
        assert_eq!(
            (result.win_rate, result.points),
            (0.5, Some(0.0)),
            "`{name}` must use no chance of its own"
        );
    }
}

pub(super) fn writing_then_reading_changes_nothing<G: Playable>(case: Case<G>) {
    let mut rng = case.rng();
    let mut logs = vec![case.finished().to_json().into_bytes()];
    case.positions(|table| {
        if rng.below(25) == 0 {
            logs.push(table.to_json().into_bytes());
        }
    });
    for log in logs {
        let move_list = written(&*parsed(&log), Form::Moves);
        for text in [&log, &move_list] {
            let again = written(&*parsed(text), Form::Events);
            assert_eq!(String::from_utf8_lossy(&again), String::from_utf8_lossy(&log));
        }
    }
}

pub(super) fn any_split_of_a_run_gives_the_same_counters<G: Playable>(case: Case<G>) {
    let setup = case.setup();
    let cut = case.index + case.rng().below(200) as u64;
    let last = case.index + 200;
    let whole = setup.random_games(case.seed, case.index..=last, None).counters;
    let first = setup.random_games(case.seed, case.index..=cut, Some(&case.header().opening()));
    let mut replayed = Counters::new(all_cells::<G>());
    for line in first.log.split_inclusive(|&byte| byte == b'\n') {
        parsed(line).figures().count(&mut replayed);
    }
    assert_eq!(replayed, first.counters);
    let mut parts = setup.random_games(case.seed, cut + 1..=last, None).counters;
    parts.merge(&first.counters);
    assert_eq!(parts, whole);
}

/// Without its claim to a seed, a record's deal can change and still be played.
pub(super) fn without_dealing(log: &[u8]) -> Vec<u8> {
    String::from_utf8_lossy(log).replace(r#","dealing":1"#, "").into_bytes()
}

pub(super) fn a_damaged_record_is_judged_and_told<G: Playable>(case: Case<G>) {
    let mut rng = case.rng();
    let log = without_dealing(case.finished().to_json().as_bytes());
    for text in [written(&*parsed(&log), Form::Moves), log] {
        for _ in 0..60 {
            let Ok(record) = JsonReader::default().parse(&mutated(&text, &mut rng)).0 else { continue };
            let is_explained = record.close().fault().is_none_or(|fault| !fault.message.is_empty());
            assert!(is_explained, "a refusal must say why");
            assert!(record.text().story().steps.iter().all(|step| !step.lines.is_empty()));
        }
    }
}
