//! `--where`: the order of a column's values, and the switches.

use crate::support::{Row, Run, assert_mentions, column, kibitzer, rows, simulated_log};

/// The rows of `--per-game` that a condition keeps.
fn kept(log: &str, condition: &str) -> Vec<Row> {
    rows(&kibitzer("stats - --per-game - --deal-columns --where").arg(condition).write_stdin(log).succeeds())
}

/// Checks that a condition keeps just the games with one of these values in its column, and that some have.
#[track_caller]
fn assert_keeps(log: &str, name: &str, comparison: &str, is_wanted: impl Fn(&str) -> bool) {
    let all = kept(log, "turns>=0");
    let expected: Vec<Row> = all.iter().filter(|row| is_wanted(&row[name])).cloned().collect();
    assert!((1..all.len()).contains(&expected.len()));
    assert_eq!(column(&kept(log, &format!("{name}{comparison}")), "index"), column(&expected, "index"));
}

#[test]
fn kinds_of_hands_compare_by_strength() {
    let log = simulated_log("zhajinhua", 400);
    for name in ["winning_hand", "kind_P1"] {
        assert_keeps(&log, name, ">=flush", |kind| ["flush", "straight_flush", "trio"].contains(&kind));
        assert_keeps(&log, name, "<Straight", |kind| ["high_card", "pair"].contains(&kind));
        assert_keeps(&log, name, "=pair..flush", |kind| ["pair", "straight", "flush"].contains(&kind));
        assert_keeps(&log, name, "!=pair", |kind| kind != "pair");
    }
    // Nobody sits there.
    assert_eq!(kept(&log, "kind_P6<=trio").len(), 0);
    assert_eq!(kept(&log, "kind_P6=").len(), 400);
}

#[test]
fn deal_compares_kinds_as_stats_does() {
    let dealt = kibitzer("deal zhajinhua --seed 1 -n 50 --where kind_P1>=flush -o -").succeeds();
    let table = kept(&dealt, "turns=0");
    assert_eq!(table.len(), 50);
    assert!(column(&table, "kind_P1").iter().all(|kind| ["flush", "straight_flush", "trio"].contains(kind)));
}

#[test]
fn contracts_compare_as_in_an_auction() {
    let log = simulated_log("contract-bridge", 200);
    assert_keeps(&log, "contract", ">7SXX", |contract| contract.starts_with("7NT"));
    assert_keeps(&log, "contract", "<7N", |contract| !contract.is_empty() && !contract.starts_with("7NT"));
    assert_keeps(&log, "contract", "=7S..7SXX", |contract| contract.starts_with("7S"));
    assert_keeps(&log, "contract", "=7nx", |contract| contract == "7NTX");
}

#[test]
fn words_without_an_order_are_not_compared_as_if_they_had_one() {
    for condition in [
        "dealer>N",
        "declarer<=S",
        "vulnerable>NS",
        "landlord>P1",
        "winner<P2",
        "colour_P1>black",
        "first>P1",
        "reason>played",
        "game>beast",
        "pattern_N>=5-3-3-2",
        "kitty>333",
        "rules.bidding>none",
    ] {
        let message = kibitzer(&format!("stats fixtures/legal --where {condition}")).is_refused();
        assert_mentions(&message, &["no order"]);
    }
    assert_mentions(&kibitzer("deal contract-bridge --where dealer>N").is_refused(), &["no order"]);
    assert_mentions(
        &kibitzer("deal zhajinhua --where kind_P1=flush..pair").is_refused(),
        &["from low to high"],
    );
}

#[test]
fn meta_compares_as_text() {
    let log = simulated_log("beast", 1).replacen('{', r#"{"meta":{"kind":"high_card"},"#, 1);
    assert_eq!(kept(&log, "meta.kind>flush").len(), 1);
    assert_eq!(kept(&log, "meta.kind>pair").len(), 0);
}

#[test]
fn every_switch_is_a_column_also_at_a_default_that_is_not_logged() {
    let rooms = [
        (1, ""),
        (2, "--rule base=20 --rule doubling=double"),
        (4, "--rule base=100 --rule spring=false"),
        (8, "--rules app"),
    ];
    let mut log = String::new();
    for (games, rules) in rooms {
        log += &kibitzer(&format!("simulate doudizhu --seed 1 -n {games} {rules} --log -")).succeeds();
    }
    for (condition, games) in [
        ("rules.base=1", 9),
        ("rules.base>3", 6),
        ("rules.base=3..99", 2),
        ("rules.doubling=none", 5),
        ("rules.doubling>=double", 10),
        ("rules.spring=false", 4),
        ("rules.spring=yes", 11),
        ("rules.bidding=GRAB", 8),
        ("rules.bidding!=grab", 7),
        ("rules.seats=4", 0),
    ] {
        assert_eq!(kept(&log, condition).len(), games, "{condition}");
    }
    for (condition, complaint) in
        [("rules.bse=1", "did you mean `rules.base`"), ("rules.bidding=loud", "one of rounds, once")]
    {
        assert_mentions(
            &kibitzer("stats - --where").arg(condition).write_stdin(&*log).is_refused(),
            &[complaint],
        );
    }
}
