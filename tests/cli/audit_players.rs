//! The audit's tests by player: they find a favourite, and blame no fair dealer.

use serde_json::{Value, json};

use crate::audit::{audit, fair, table};
use crate::dealers::{DOUDIZHU, Dealer, Layout};
use crate::shuffles::{self, Dice};
use crate::support::{Folder, Run, assert_mentions, column, kibitzer, log_of, number, rows};

const FAVOURED: &str = "fixtures/unfair/favoured-player.jsonl";
const COMPLAINT: &str = "hal held the rocket in 45 of 150 deals; a fair dealer gives about 14.";
const SEATS: [&str; 3] = ["P1", "P2", "P3"];

#[test]
fn a_favourite_fails_the_default_audit_and_only_failures_are_listed() {
    let text = kibitzer(&format!("audit {FAVOURED}")).exits(1).out;
    assert_mentions(&text, &[COMPLAINT, "1 of 29 tests failed"]);
    assert!(!text.contains("high_cards"));

    let csv = kibitzer(&format!("audit {FAVOURED} --csv -")).exits(1).out;
    assert!(csv.starts_with("game,test,deals,statistic,p_value,verdict,detail\n"));
    let table = rows(&csv);
    assert_eq!(column(&table, "verdict"), ["pass", "pass", "pass", "pass", "pass", "fail"]);
    assert_eq!(table[5]["detail"], COMPLAINT);
}

#[test]
fn a_report_names_the_favourite() {
    let folder = Folder::new();
    let text =
        folder.kibitzer("report - -o page.html").write_stdin(crate::support::read(FAVOURED)).succeeds();
    assert_mentions(&text, &["do not look fair"]);
    assert_mentions(&folder.read("page.html"), &[COMPLAINT]);
}

fn hand<'a>(record: &'a Value, seat: &str) -> &'a str {
    record["deal"]["hands"][seat].as_str().unwrap()
}

/// Seats some of so many players, at random.
fn seat_players(record: &mut Value, seats: usize, players: usize, dice: &mut Dice) {
    let order = shuffles::fair((0..players).collect(), dice);
    record["players"] = order[..seats].iter().map(|player| format!("u{player}")).collect();
}

#[test]
fn a_hand_of_20_is_tested_at_its_own_odds() {
    let mut log = fair(Layout::Doudizhu { suits: true, kitty: false }, 400);
    let mut rigged = 0;
    for (turn, record) in log.iter_mut().enumerate() {
        let landlord = hand(record, SEATS[turn % 3]);
        if landlord.contains('B') && landlord.contains('R') && rigged < 12 {
            rigged += 1;
            record["players"] = json!(["", "", ""]);
            record["players"][turn % 3] = json!("hal");
        }
    }
    let failures: Vec<_> = table(&log, 1).into_iter().filter(|row| row["verdict"] == "fail").collect();
    assert_eq!(failures[0]["detail"], "hal held the rocket in 12 of 12 deals; a fair dealer gives about 2.");
    let chance: f64 = (20.0 * 19.0) / (54.0 * 53.0);
    assert!((number(&failures[0], "p_value") / (2.0 * chance.powi(12)) - 1.0).abs() < 1e-5);
}

#[test]
fn what_is_left_out_is_counted_beside_the_conclusion() {
    let mut log = fair(DOUDIZHU, 100);
    for (turn, record) in log.iter_mut().enumerate().take(12) {
        record["players"] = json!(["ann", "bob", format!("guest {}", turn % 4)]);
    }
    log[99]["deal"]["kitty"] = json!("");
    let expected = "all 12 tests passed at alpha 0.001.\n\
        That does not show that the deals were unpredictable, or that a few were not rigged.\n\
        The audit left out 1 record without a sound and whole deal.\n\
        The tests by player left out 12 hands of 4 players with fewer than ten deals and 87 records without names.\n";
    assert_mentions(&audit(&log, "", 1).out, &[expected]);
}

#[test]
fn many_players_take_no_more_than_half_of_alpha() {
    let least_p_value =
        |log: &[Value]| table(log, 0).iter().map(|row| number(row, "p_value")).fold(1.0, f64::min);
    let mut logs = (0..).map(|seed| Dealer::fair(Layout::Bridge).records(seed, 200));
    let mut log = logs.find(|log| least_p_value(log) < 0.02).unwrap();
    let least = least_p_value(&log);
    let mut dice = Dice::new(1);
    log.iter_mut().for_each(|record| seat_players(record, 4, 40, &mut dice));
    // Six tests of the whole log share the other half.
    audit(&log, &format!("--alpha {}", 12.0 * least * 0.99), 0);
    audit(&log, &format!("--alpha {}", 12.0 * least * 1.01), 1);
}

fn server(seed: u64) -> Vec<Value> {
    let mut dice = Dice::new(!seed);
    let mut log = Dealer::fair(DOUDIZHU).records(seed, 150);
    log.iter_mut().for_each(|record| seat_players(record, 3, 12, &mut dice));
    log
}

/// Each of 24 boards is played at four tables.
fn duplicate_event(seed: u64) -> Vec<Value> {
    let mut dice = Dice::new(!seed);
    let mut log = Vec::new();
    for (board, mut record) in Dealer::fair(Layout::ContractBridge).records(seed, 24).into_iter().enumerate()
    {
        record["meta"] = json!({"board": board + 1});
        for table in shuffles::fair((0..16).collect(), &mut dice).chunks(4) {
            record["players"] = table.iter().map(|player| format!("u{player}")).collect();
            log.push(record.clone());
        }
    }
    log
}

/// Two players meet each deal from both sides, and then do it all again.
fn repeated_match(seed: u64) -> Vec<Value> {
    let mut log = Vec::new();
    for (board, mut record) in Dealer::fair(DOUDIZHU).records(seed, 90).into_iter().enumerate() {
        record["meta"] = json!({"board": board + 1});
        for players in [["a", "b", "b"], ["b", "a", "a"]].repeat(2) {
            record["players"] = json!(players);
            log.push(record.clone());
        }
    }
    log
}

/// The log shows the kitty in the hand that won the bidding. `u0` bids only with the rocket, and others by their high cards.
fn after_bidding(seed: u64, deals: usize) -> Vec<Value> {
    let mut dice = Dice::new(!seed);
    let mut log = Dealer::fair(DOUDIZHU).records(seed, deals);
    for record in &mut log {
        seat_players(record, 3, 4, &mut dice);
        let bid = |&place: &usize| {
            let count = |ranks: &[char]| hand(record, SEATS[place]).matches(ranks).count();
            let jokers = count(&['B', 'R']);
            if record["players"][place] == "u0" && jokers < 2 {
                0
            } else {
                1 + 4 * jokers + 2 * count(&['2'])
            }
        };
        let order = shuffles::fair(vec![0, 1, 2], &mut dice);
        let landlord = SEATS[order.into_iter().max_by_key(bid).unwrap()];
        let cards = format!("{} {}", hand(record, landlord), record["deal"]["kitty"].as_str().unwrap());
        record["deal"]["hands"][landlord] = json!(cards);
        record["deal"]["kitty"] = json!([]);
        record["deal"]["first"] = json!(landlord);
        record["rules"] = json!("rlcard");
    }
    log
}

/// At a rate of 20%, more than 20 of 60 logs fail with a chance under 1%.
#[test]
fn a_fair_dealer_with_named_players_fails_no_more_often_than_alpha() {
    let kinds: [fn(u64) -> Vec<Value>; 4] =
        [server, duplicate_event, repeated_match, |seed| after_bidding(seed, 150)];
    for (kind, log_for) in kinds.into_iter().enumerate() {
        let mut failures = 0;
        for seed in 0..60 {
            let output = kibitzer("audit - --alpha 0.2 --jobs 1")
                .write_stdin(log_of(&log_for(seed)))
                .output()
                .unwrap();
            let text = String::from_utf8(output.stdout).unwrap();
            // This caveat says that no player was tested.
            assert!(!text.contains("as opposed to a seat") && !text.contains("too few"), "{text}");
            failures += u32::from(!output.status.success());
        }
        assert!(failures <= 20, "kind {kind}: {failures}");
    }
}

#[test]
fn a_long_log_of_games_after_a_bidding_passes_and_says_so() {
    let text = audit(&after_bidding(1, 6000), "", 0).out;
    assert_mentions(&text, &["No sign of an unfair dealer: all 17 tests", "allow for a bidding"]);
}
