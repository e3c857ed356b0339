//! `kibitzer audit`: its tables, its verdicts and its exit codes.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::dealers::{BOMB_SEEKER, DOUDIZHU, Dealer, LAYOUTS, Layout, ROUNDED_DRAW, SWAP_WITH_ANY};
use crate::files::{LIN, PBN, RECORD};
use crate::support::{
    Folder, GAMES, Printed, Row, Run, assert_mentions, column, kibitzer, log_of, number, read, rows,
    simulated_log,
};

pub fn fair(layout: Layout, deals: usize) -> Vec<Value> {
    Dealer::fair(layout).records(1, deals)
}

#[track_caller]
pub fn audit(records: &[Value], options: &str, code: i32) -> Printed {
    kibitzer(&format!("audit - {options}")).write_stdin(log_of(records)).exits(code)
}

#[track_caller]
pub fn table(records: &[Value], code: i32) -> Vec<Row> {
    rows(&audit(records, "--csv -", code).out)
}

#[track_caller]
pub fn test<'a>(table: &'a [Row], name: &str) -> &'a Row {
    table.iter().find(|row| row["test"] == name).unwrap()
}

#[test]
fn each_layout_is_a_group_with_its_own_tests() {
    let log: Vec<_> = LAYOUTS.into_iter().flat_map(|layout| fair(layout, 90)).collect();
    let csv = audit(&log, "--csv -", 0).out;
    assert!(csv.starts_with("game,test,deals,statistic,p_value,verdict,detail\n"));
    let table = rows(&csv);
    assert!(table.iter().all(|row| row["deals"] == "90" && row["verdict"] == "pass"), "{csv}");
    let groups: Vec<_> = table
        .chunk_by(|one, next| (&one["game"], &one["detail"]) == (&next["game"], &next["detail"]))
        .map(|group| {
            format!("{} ({}) {}", group[0]["game"], group[0]["detail"], column(group, "test").join(" "))
        })
        .collect();
    let expected = [
        "beast () places worst_cell carry_over neighbours repeats",
        "bridge () places worst_cell carry_over from_dealer balanced repeats",
        "contract-bridge () places worst_cell carry_over from_dealer balanced repeats",
        "doudizhu (with suits, with a 20-card hand) places worst_cell bombs rockets repeats",
        "doudizhu (with suits, with a kitty) places worst_cell carry_over bombs rockets repeats",
        "doudizhu (without suits, with a 20-card hand) places worst_cell bombs rockets repeats",
        "doudizhu (without suits, with a kitty) places worst_cell bombs rockets repeats",
    ];
    assert_eq!(groups, expected);
}

#[test]
fn our_own_deals_pass_with_a_caveat() {
    for game in GAMES {
        let text = kibitzer("audit -").write_stdin(simulated_log(game, 2000)).succeeds();
        assert_mentions(&text, &["2,000 distinct deals", "No sign of an unfair dealer", "unpredictable"]);
    }
}

#[test]
fn one_deal_short_is_too_few_and_not_called_fair() {
    for layout in LAYOUTS {
        let least = layout.least_deals();
        let log = fair(layout, least - 1);
        for row in table(&log, 0).iter().filter(|row| row["test"] != "repeats") {
            assert_eq!([&row["statistic"], &row["p_value"], &row["verdict"]], ["", "", "too_few"]);
            assert_mentions(&row["detail"], &[&format!("needs {least} ")]);
        }
        let text = audit(&log, "", 0).out;
        assert_mentions(&text, &["too few deals to judge", &format!("needs {least} ")]);
        assert!(!text.contains("No sign"));
    }
}

#[test]
fn a_short_group_keeps_a_long_one_from_passing_the_whole() {
    let log = [fair(Layout::Bridge, 20), fair(Layout::Beast, 1)].concat();
    assert_mentions(&audit(&log, "", 0).out, &["too few deals to judge: 5 tests could not run"]);
}

#[test]
fn alpha_is_shared_among_the_tests_that_ran() {
    // Six tests run for the bridge deals, and none for the lone board.
    let log = [fair(Layout::Bridge, 20), fair(Layout::Beast, 1)].concat();
    let p_values = table(&log, 0).into_iter().filter_map(|row| row["p_value"].parse().ok());
    let least = p_values.fold(1.0, f64::min);
    audit(&log, &format!("--alpha {}", 6.0 * least * 0.99), 0);
    let text = audit(&log, &format!("--alpha {}", 6.0 * least * 1.01), 1).out;
    assert_mentions(&text, &["1 of 6 tests failed"]);
}

#[test]
fn alpha_must_be_a_probability() {
    for alpha in ["0", "1", "NaN", "5%"] {
        let message = kibitzer(&format!("audit fixtures/legal --alpha {alpha}")).is_refused();
        assert_mentions(&message, &["between 0 and 1"]);
    }
}

#[test]
fn a_failure_says_what_is_off() {
    let log = ROUNDED_DRAW.records(1, 1000);
    let table = table(&log, 1);
    let (worst, places) = (test(&table, "worst_cell"), &test(&table, "places")["detail"]);
    // The two ends of the deck are the cards most often left over. 1,000 × 3/54 is 55.6.
    let sentences = [("R", "red joker"), ("C3", "3 of Clubs")].map(|(card, name)| {
        let times =
            log.iter().filter(|record| record["deal"]["kitty"].as_str().unwrap().contains(card)).count();
        (
            times,
            format!(
                "The {name} went to the kitty {times} times in 1,000 deals; a fair dealer gives about 56."
            ),
        )
    });
    let (times, sentence) = sentences.iter().max().unwrap();
    assert_eq!(worst["detail"], format!("with suits, with a kitty: {sentence}"));
    assert_eq!(number(worst, "statistic"), *times as f64);
    assert!((1e-300..1e-20).contains(&number(worst, "p_value")));
    assert_mentions(places, &[&sentences[0].1, &sentences[1].1]);
    assert_eq!(places.matches("a fair dealer gives").count(), 3);
    assert_mentions(&audit(&log, "", 1).out, &[sentence, "do not look fair", "maybe not of the dealer"]);
}

#[test]
fn a_failed_count_is_told_beside_the_fair_one() {
    let table = table(&BOMB_SEEKER.records(1, 400), 1);
    let bombs = test(&table, "bombs");
    // 400 × 0.25514 is 102.06.
    let told = format!(
        "held a bomb {} times in 400 deals; a fair dealer gives about 102.",
        number(bombs, "statistic")
    );
    assert_mentions(&bombs["detail"], &[&told]);
}

#[test]
fn an_unsound_deal_is_left_out_and_is_a_finding() {
    let mut log = fair(Layout::Beast, 82);
    log[0]["deal"]["board"].as_array_mut().unwrap().pop();
    log[5]["deal"]["board"][0] = log[5]["deal"]["board"][1].clone();
    let printed = audit(&log, "--csv -", 1);
    assert!(rows(&printed.out).iter().all(|row| row["deals"] == "80" && row["verdict"] == "pass"));
    assert_mentions(&printed.err, &[":1: ", ":6: ", "left out 2 records"]);
    assert_mentions(&audit(&log[..1], "", 1).out, &["no deal to judge"]);
}

#[test]
fn only_the_deal_of_an_illegal_game_matters() {
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/illegal")).unwrap() {
        let path = file.unwrap().path();
        let is_unsound =
            ["wrong_hand_size", "duplicate_card"].iter().any(|&rule| path.file_stem().unwrap() == rule);
        let text = kibitzer("audit").arg(&path).exits(is_unsound.into()).out;
        assert_eq!(text.contains("1 distinct deal"), !is_unsound, "{}", path.display());
    }
}

#[test]
fn bad_input_outranks_a_finding_and_spares_the_rest() {
    let log = [ROUNDED_DRAW.records(1, 1000), vec![json!({"game": "chess"})]].concat();
    assert_eq!(test(&table(&log, 2), "worst_cell")["verdict"], "fail");
    kibitzer("audit -").write_stdin("").is_refused();
    kibitzer("audit no-such-file.jsonl").is_refused();
}

#[test]
fn a_csv_file_leaves_the_text_on_standard_output() {
    let (folder, log) = (Folder::new(), fair(DOUDIZHU, 90));
    let text = folder.kibitzer("audit - --csv audit.csv").write_stdin(log_of(&log)).succeeds();
    assert_eq!(text, audit(&log, "", 0).out);
    assert_eq!(folder.read("audit.csv"), audit(&log, "--csv -", 0).out);
}

#[test]
fn the_number_of_jobs_changes_no_byte() {
    // Megabytes, so that there are many batches. `carry_over` and the named repeat depend on the order.
    let log =
        log_of(&[fair(Layout::Beast, 10_000), fair(DOUDIZHU, 3000), fair(Layout::Beast, 5000)].concat());
    let run =
        |jobs| kibitzer(&format!("audit - --csv - --jobs {jobs}")).write_stdin(log.clone()).exits(1).out;
    assert_eq!([run(2), run(7)], [run(1), run(1)]);
}

#[test]
fn the_unfair_fixtures_come_from_their_dealers_and_fail() {
    for (name, dealer, deals) in [("rounded-draw", ROUNDED_DRAW, 100), ("swap-with-any", SWAP_WITH_ANY, 400)]
    {
        let (path, dealt) = (format!("fixtures/unfair/{name}.jsonl"), log_of(&dealer.records(0, deals)));
        let fresh = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.jsonl"));
        fs::write(&fresh, &dealt).unwrap();
        assert!(read(&path) == dealt, "{path} is not {}", fresh.display());
        let table = rows(&kibitzer(&format!("audit {path} --alpha 0.00001 --csv -")).exits(1).out);
        assert!(column(&table, "verdict").contains(&"fail"));
    }
}

#[test]
fn a_deal_counts_though_its_play_is_unreadable() {
    let events = simulated_log("beast", 1);
    for (sound, spoilt) in [
        (RECORD, RECORD.replace(r#"["pass""#, r#"["rob""#)),
        (&events, events.replace(r#""flip""#, r#""flop""#)),
        (PBN, PBN.replace("Pass Pass Pass Pass", "Pass 9Z")),
        (LIN, LIN.replace("mb|p|\n", "mb|9z|\n")),
    ] {
        let expected = kibitzer("audit - --csv -").write_stdin(sound).output().unwrap().stdout;
        assert_eq!(kibitzer("audit - --csv -").write_stdin(spoilt).exits(2).out.as_bytes(), expected);
    }
}

#[test]
fn one_deal_of_a_sorted_deck_fails() {
    let by_suit = |ranks: &str| {
        Vec::from_iter("SHDC".chars().flat_map(|suit| ranks.chars().map(move |rank| format!("{suit}{rank}"))))
    };
    let by_rank = |ranks: &str| {
        Vec::from_iter(ranks.chars().flat_map(|rank| "CDHS".chars().map(move |suit| format!("{suit}{rank}"))))
    };
    let with_jokers = |deck: Vec<String>| [deck, vec!["B".to_owned(), "R".to_owned()]].concat();
    let without_suits = Vec::from_iter(by_rank("3456789TJQKA2").iter().map(|card| card[1..].to_owned()));
    let (compass, numbered) = (["N", "E", "S", "W"], ["P1", "P2", "P3", "P4"]);
    for (game, deck, seats, size) in [
        ("contract-bridge", by_suit("A23456789TJQK"), &compass[..], 13),
        ("contract-bridge", by_rank("AKQJT98765432"), &compass, 13),
        ("doudizhu", with_jokers(by_suit("3456789TJQKA2")), &numbered[..3], 17),
        ("doudizhu", with_jokers(without_suits), &numbered[..3], 17),
        ("zhajinhua", by_suit("23456789TJQKA"), &numbered, 3),
    ] {
        for goes_round in [false, true] {
            let place = |seat: usize, card: usize| {
                if goes_round { card * seats.len() + seat } else { seat * size + card }
            };
            let hand = |seat| Vec::from_iter((0..size).map(|card| deck[place(seat, card)].clone()));
            let hands = serde_json::Value::from_iter(seats.iter().copied().zip((0..).map(hand)));
            let deal = serde_json::json!({"dealer": "N", "vulnerable": "None", "first": "P1", "hands": hands, "kitty": deck[51..]});
            let record = serde_json::json!({"game": game, "deal": deal, "moves": [], "stop": "unplayed"});
            assert_mentions(
                &kibitzer("audit -").write_stdin(record.to_string()).exits(1).out,
                &["unshuffled", "at -:1"],
            );
        }
    }
}
