//! `--where`: its errors, its files, the order of a column's values, and the switches.

use crate::support::*;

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

#[test]
fn an_error_points_at_its_place() {
    let too_deep = format!("{}made{}", "(".repeat(51), ")".repeat(51));
    for (condition, place, cause) in [
        ("hcp_S>=15 and (level=3", 15, "this bracket is never closed"),
        ("hcp_S+hpc_N>20", 7, "did you mean `hcp_N`"),
        ("level>3 or declarer=hcp_S", 12, "unlike things"),
        ("hcp_S+vulnerable>3", 7, "`vulnerable` is no number"),
        ("hcp_S+1>hcp_N/2", 14, "there is no division"),
        ("hcp(south)>14", 1, "there are no functions"),
        ("hcp_south>14", 1, "did you mean `hcp_S`"),
        ("made && level>3", 6, "joined by `and` and `or`"),
        ("spades_S=5 or 6", 15, "a range such as 5..6"),
        (&too_deep, 52, "nested over 50 deep"),
    ] {
        let message = kibitzer("stats fixtures/boards.pbn --where").arg(condition).is_refused();
        assert_mentions(&message, &[&format!("--where: character {place}:"), cause, "^"]);
    }
}

#[test]
fn a_file_of_conditions_has_names_and_comments_and_errors_with_lines() {
    let (folder, log) = (Folder::new(), simulated_log("contract-bridge", 60));
    let keep = || folder.kibitzer("stats - --per-game - --deal-columns --where @fit.txt");
    folder.write(
        "fit.txt",
        "\u{feff}# A fit\r\nfit = spades_N + spades_S  # both hands\r\n\r\nfit >= 8\r\nnot hcp_NS < 18\r\n",
    );
    let has_fit =
        |row: &Row| number(row, "spades_N") + number(row, "spades_S") >= 8.0 && number(row, "hcp_NS") >= 18.0;
    let expected = Vec::from_iter(kept(&log, "turns>=0").into_iter().filter(has_fit));
    assert!(!expected.is_empty());
    assert_eq!(rows(&keep().write_stdin(log.clone()).succeeds()), expected);

    folder.write("fit.txt", "trumps = spades_N + spades_S\ntrumps > 7 and trunps < 10\n");
    assert_mentions(&keep().write_stdin(log).is_refused(), &["fit.txt:2:16:", "did you mean `trumps`"]);
}

#[test]
fn a_hand_holds_cards_or_ranks() {
    let hand_of = |row: &Row, seat: &str| row[&format!("hand_{seat}")].clone();
    let bridge = simulated_log("contract-bridge", 60);
    let expected = kept(&bridge, "turns>=0").into_iter().filter(|row| hand_of(row, "S").starts_with('A'));
    assert_eq!(kept(&bridge, "holds_S=SA"), Vec::from_iter(expected));
    let doudizhu = simulated_log("doudizhu", 200);
    let expected = kept(&doudizhu, "turns>=0").into_iter().filter(|row| hand_of(row, "P1").contains("222"));
    assert_eq!(kept(&doudizhu, "holds_P1=222"), Vec::from_iter(expected));
}

#[test]
fn double_dummy_columns_are_those_of_solve() {
    let solved = rows(&kibitzer("solve fixtures/session.pbn --csv -").succeeds());
    for (condition, name, least) in [("tricks_W_S>=9", "tricks_W_S", 9.0), ("par>=100", "par", 100.0)] {
        let expected =
            solved.iter().filter(|row| number(row, name) >= least).map(|row| row["board"].as_str());
        assert_eq!(
            column(&kept(&read("fixtures/session.pbn"), condition), "board"),
            Vec::from_iter(expected)
        );
    }
}

#[test]
fn what_may_not_be_meant_as_it_is_read_gets_a_warning() {
    let printed = kibitzer("stats fixtures/match.lin --where").arg("meta.room!=open and mdae").exits(0);
    assert_mentions(&printed.err, &["all of `open and mdae` is taken as one value of meta.room"]);
    let folder = Folder::new();
    folder.write("c.txt", "notrump = hcp_S=15..17 and balanced_S\nhcp_N>=10\n");
    let printed = folder.kibitzer("deal contract-bridge --seed 1 --where @c.txt").exits(0);
    assert_mentions(&printed.err, &["never used, and so have no effect: notrump"]);
    assert_mentions(&folder.kibitzer("deal contract-bridge --where c.txt").is_refused(), &["@c.txt"]);
}
