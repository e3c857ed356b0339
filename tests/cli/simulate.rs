//! `kibitzer simulate`: repeatable runs and fair deals.

use crate::support::{
    Folder, GAMES, Run, assert_mentions, kibitzer, metric, number, records, rows, simulated_log,
};

#[test]
fn the_summary_is_that_of_the_log() {
    for game in GAMES {
        let folder = Folder::new();
        let run = format!("simulate {game} -n 2000 --seed 7");
        folder.kibitzer(&format!("{run} --log games.jsonl --csv summary.csv")).succeeds();
        let of_log = folder.kibitzer("stats games.jsonl --csv -").succeeds();
        assert_eq!(metric(&rows(&of_log), "turns", "")["n"], "2000");
        assert_eq!(folder.read("summary.csv"), of_log);
        assert_eq!(kibitzer(&format!("{run} --csv -")).succeeds(), of_log, "without a log");
    }
}

#[test]
fn the_number_of_threads_does_not_change_the_log() {
    for game in GAMES {
        let [alone, together] = [1, 5].map(|jobs| {
            kibitzer(&format!("simulate {game} -n 5000 --seed 7 --jobs {jobs} --log -")).succeeds()
        });
        assert_eq!(alone.lines().count(), 5000);
        assert!(alone == together, "{game}");
    }
}

#[test]
fn a_run_split_with_start_joins_into_the_whole() {
    for game in GAMES {
        let rest = kibitzer(&format!("simulate {game} -n 63 --start 37 --seed 7 --log -")).succeeds();
        assert!(simulated_log(game, 37) + &rest == simulated_log(game, 100), "{game}");
    }
}

#[test]
fn a_run_may_reach_the_last_index_but_not_pass_it() {
    let run = format!("simulate bridge --seed 7 --start {}", u64::MAX - 1);
    let log = kibitzer(&format!("{run} -n 2 --log -")).succeeds();
    assert_eq!(records(&log)[1]["index"], u64::MAX);

    let folder = Folder::new();
    assert_mentions(&folder.kibitzer(&format!("{run} -n 3 --log games.jsonl")).is_refused(), &["last index"]);
    assert!(folder.is_empty());
}

#[test]
fn a_drawn_seed_is_shown_and_repeats_the_run() {
    let drawn = kibitzer("simulate beast -n 2 --log -").exits(0);
    let seed: u64 = records(&drawn.out)[0]["seed"].as_str().unwrap().parse().unwrap();
    assert!(seed < 10_u64.pow(15), "a spreadsheet would round {seed}");
    assert_mentions(&drawn.err, &[&seed.to_string()]);
    assert_eq!(kibitzer(&format!("simulate beast -n 2 --seed {seed} --log -")).succeeds(), drawn.out);
}

/// Checks the share of hands that hold something, over a million deals, against its probability.
fn check_dealt_shares(game: &str, name: &str, probabilities: &[(&str, f64)]) {
    const DEALS: f64 = 1e6;
    let summary = rows(&kibitzer(&format!("simulate {game} -n {DEALS} --seed 7 --csv -")).succeeds());
    for &(key, probability) in probabilities {
        let row = metric(&summary, name, key);
        assert_eq!(number(row, "n"), DEALS);
        // The hands of a deal depend on each other, so the error is not binomial and is read from the
        // interval. That of one hand a deal bounds it, so a wide interval cannot pass the test.
        let standard_error = (number(row, "ci_high") - number(row, "ci_low")) / (2.0 * 1.96);
        assert!(standard_error <= (probability * (1.0 - probability) / DEALS).sqrt(), "{row:?}");
        assert!((number(row, "mean") - probability).abs() <= 4.0 * standard_error, "{row:?}");
    }
}

#[test]
fn bridge_hands_are_4_4_3_2_as_often_as_chance_has_it() {
    // 12 × C(13,4)² × C(13,3) × C(13,2) / C(52,13)
    check_dealt_shares("bridge", "hand_pattern", &[("4-4-3-2", 0.215512)]);
}

#[test]
fn doudizhu_hands_hold_bombs_and_rockets_as_often_as_chance_has_it() {
    // A bomb by inclusion and exclusion over the 13 ranks; the rocket is 17/54 × 16/53.
    check_dealt_shares("doudizhu", "dealt", &[("bomb", 0.096016), ("rocket", 136.0 / 1431.0)]);
}
