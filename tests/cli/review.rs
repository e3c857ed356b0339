//! `kibitzer review`

use crate::support::*;

fn review(log: &str, flags: &str) -> Vec<Row> {
    rows(&kibitzer(&format!("review - --csv - {flags}")).write_stdin(log).succeeds())
}

#[test]
fn the_costs_of_a_deal_lead_from_its_value_to_its_result() {
    let log = simulated_log("bridge", 1);
    let table = review(&log, "");
    let is_north_south = |row: &Row| matches!(row["seat"].as_str(), "N" | "S");
    let gain = |row: &Row| if is_north_south(row) { -number(row, "cost") } else { number(row, "cost") };
    // East leads.
    let at_first = 13.0 - number(&table[0], "best_value");
    let scores = &events(&records(&log)[0]).last().unwrap()["scores"].clone();
    let taken = scores["N"].as_f64().unwrap() + scores["S"].as_f64().unwrap();
    assert_eq!(at_first + table.iter().map(gain).sum::<f64>(), taken);
    assert!(
        table
            .iter()
            .all(|row| (row["cost"] == "0") == (row["best"] == row["move"]) && row["error"].is_empty())
    );
    assert!(table.iter().any(|row| row["cost"] != "0"));
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_a_filter_the_same_rows() {
    for game in GAMES {
        let log = simulated_log(game, 3);
        let seat = if game.ends_with("bridge") { "E" } else { "P2" };
        for judge in
            ["search", "solver"].into_iter().filter(|&judge| (game, judge) != ("zhajinhua", "solver"))
        {
            let flags = format!("--judge {judge} --effort 100 --nodes 20000");
            let mut whole = review(&log, &format!("{flags} --jobs 1"));
            assert_eq!(review(&log, &format!("{flags} --jobs 3")), whole, "{game}");
            whole.retain(|row| row["seat"] == seat);
            assert_eq!(review(&log, &format!("{flags} --seat {seat}")), whole, "{game}");
            assert!(whole.iter().all(|row| row["judge"] == judge) && !whole.is_empty());
        }
    }
}

#[test]
fn random_moves_cost_more_than_greedy_ones() {
    for game in ["bridge", "doudizhu", "zhajinhua"] {
        let log = kibitzer(&format!("match {game} greedy random -n 8 --seed 1 --log -")).succeeds();
        let cost = |player: &str| -> f64 {
            review(&log, &format!("--judge search --effort 200 --player {player}"))
                .iter()
                .map(|row| number(row, "cost"))
                .sum()
        };
        assert!(cost("random") > cost("greedy"), "{game}");
    }
}

#[test]
fn the_declarer_answers_for_dummy_and_for_a_claim() {
    let log = serde_json::json!({
        "game": "contract-bridge",
        "players": ["nora", "emil", "sam", "wen"],
        "deal": {"dealer": "N", "vulnerable": "None", "hands": {
            "N": "AKQJT98765432".chars().map(|rank| format!("S{rank}")).collect::<Vec<_>>(),
            "E": "AKQJT98765432".chars().map(|rank| format!("H{rank}")).collect::<Vec<_>>(),
            "S": "AKQJT98765432".chars().map(|rank| format!("D{rank}")).collect::<Vec<_>>(),
            "W": "AKQJT98765432".chars().map(|rank| format!("C{rank}")).collect::<Vec<_>>(),
        }},
        "moves": ["7S", "pass", "pass", "pass", "HA", "D2", "claim 12"],
    })
    .to_string();
    let table = review(&log, "");
    assert_eq!(column(&table, "seat"), ["E", "S", "N"]);
    assert_eq!(column(&table, "player"), ["emil", "nora", "nora"]);
    assert_eq!(["value", "best_value", "cost"].map(|name| table[2][name].as_str()), ["12", "13", "1"]);
    let text = kibitzer("review -").write_stdin(log).succeeds();
    assert_mentions(
        &text,
        &["`solver`", "claims 12 tricks, where best play gives 13", "7S was lost by the claim"],
    );
}

#[test]
fn an_illegal_record_is_reviewed_up_to_its_fault() {
    let log = simulated_log("bridge", 1);
    let mut broken = records(&log);
    broken[0]["events"][31]["card"] = broken[0]["events"][1]["card"].clone();
    let run = kibitzer("review - --csv -").write_stdin(log_of(&broken)).exits(1);
    let mut expected = review(&log, "");
    expected.retain(|row| number(row, "event") < 31.0);
    assert_eq!(rows(&run.out), expected);
}

#[test]
fn a_judge_that_a_game_lacks_and_a_player_who_is_absent_are_named() {
    let log = simulated_log("zhajinhua", 2);
    assert_mentions(
        &kibitzer("review - --judge solver").write_stdin(&*log).is_refused(),
        &["no judge `solver`"],
    );
    assert_mentions(&kibitzer("review - --player anna").write_stdin(log).exits(0).err, &["`anna`", "random"]);
}

#[test]
fn a_match_names_the_command_that_explains_its_log() {
    let folder = Folder::new();
    let text =
        folder.kibitzer("match zhajinhua greedy random -n 3 --seed 1 --log").arg("my games.jsonl").succeeds();
    assert!(text.ends_with("kibitzer review 'my games.jsonl'\n"), "{text}");
    let review = folder.kibitzer("review --worst 1").arg("my games.jsonl").succeeds();
    assert_mentions(&review, &["greedy@1", "cost a game", "kibitzer replay 'my games.jsonl' --record"]);
}

/// A record under the standard rules, in which P1 speaks first. `hand` has the flags that fix some cards.
fn game_of_doudizhu(hand: &str, moves: &[&str]) -> String {
    let deal = kibitzer(&format!("deal doudizhu --seed 1 -n 1 -o - {hand}")).succeeds();
    let mut record = records(&kibitzer("convert - --to moves -o -").write_stdin(deal).succeeds()).remove(0);
    record["moves"] = moves.into();
    log_of(&[record])
}

#[test]
fn expert_gives_equal_moves_one_value() {
    let hands = "--hand P1=3456789TJQK44BR55 --hand kitty=567 --hand P2=2";
    let value_of = |joker| {
        let log = game_of_doudizhu(hands, &["bid 3", "4", "2", "pass", joker]);
        review(&log, "").pop().unwrap()["value"].clone()
    };
    assert_eq!(value_of("B"), value_of("R"));
}

#[test]
fn expert_bids_by_points_and_not_by_wins() {
    let first_bid =
        |hand: &str, bid| review(&game_of_doudizhu(&format!("--hand P1={hand}"), &[bid]), "").remove(0);
    let rash = first_bid("334456688899JJQQK", "bid 3");
    assert_eq!((rash["judge"].as_str(), rash["best"].as_str()), ("expert", "pass"));
    assert!(number(&rash, "value") < -2.0 && number(&rash, "win") < 0.3, "{rash:?}");
    let timid = first_bid("3456789TJAA2222BR", "pass");
    assert!(timid["best"].starts_with("bid") && number(&timid, "best_win") > 0.9, "{timid:?}");
}

#[test]
fn expert_counts_in_units_of_base_and_repeats_itself_on_any_threads() {
    let log = |base| {
        kibitzer(&format!("simulate doudizhu -p greedy -n 2 --seed 1 --rule base={base} --log -")).succeeds()
    };
    for effort in ["", "--effort 100"] {
        let table = review(&log(1), &format!("{effort} --jobs 1"));
        assert_eq!(review(&log(50), &format!("{effort} --jobs 3")), table);
        assert!(table.iter().any(|row| number(row, "cost") > 0.0));
    }
}

#[test]
fn the_cost_of_a_game_counts_records_and_has_their_interval() {
    let log = simulated_log("doudizhu", 5);
    let mut costs = [0.0; 5];
    for row in review(&log, "") {
        costs[number(&row, "record") as usize] += number(&row, "cost");
    }
    let mean = costs.iter().sum::<f64>() / 5.0;
    let variance = costs.iter().map(|cost| (cost - mean).powi(2)).sum::<f64>() / 4.0;
    // Student's t, with 4 degrees of freedom.
    let margin = 2.776_445 * (variance / 5.0).sqrt();

    let text = kibitzer("review - --worst 0").write_stdin(log).succeeds();
    let line = text.lines().find(|line| line.starts_with("  random")).unwrap();
    let numbers: Vec<f64> = line.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert_eq!(numbers[0], 5.0, "{line}");
    for (found, expected) in numbers[3..].iter().zip([mean, mean - margin, mean + margin]) {
        assert!((found - expected).abs() < 0.002, "{line}, and not {expected}");
    }
    assert_eq!(numbers.len(), 6, "{line}");
}

#[test]
fn expert_expects_no_more_than_the_cap_allows() {
    let log =
        kibitzer("simulate doudizhu -p greedy -n 20 --seed 1 --rules app --rule cap=1 --log -").succeeds();
    let values =
        Vec::from_iter(review(&log, "").iter().map(|row| row["best_value"].parse::<f64>().unwrap().abs()));
    assert!(values.iter().all(|&value| value <= 2.0) && values.iter().any(|&value| value > 1.0));
}

#[test]
fn expert_does_not_call_to_the_end_of_a_long_game() {
    let flags = "-p expert -p greedy --rule seats=3 --rule rounds=100 --seed 1 --start 997 --log -";
    let log = kibitzer(&format!("simulate zhajinhua {flags}")).succeeds();
    assert!(log.matches("\"call\"").count() < 50);
}

/// The search goes very deep while two pieces only shuffle, and the other moves are refuted at once.
#[test]
fn every_move_of_beast_chess_gets_a_value_also_where_the_search_went_deep() {
    let opening = "d4 b4 d4xc4 c4xb4 a4 b4-c4 a4-b4 c4-d4 b4-c4 d4xd3 c4xd4 d3xc3 d4-c4 c3xc4 b3 d3xd2 a3 d2xc2 b2 b3xb2 \
                   a2 b2xa2 d1 c2-d2 d1xc1";
    let moves = Vec::from_iter(opening.split(' ').chain(["d2-c2", "c1-d1", "c2-d2", "d1-c1"].repeat(10)));
    let deal = records(&kibitzer("deal beast --seed 3 -o -").succeeds())[0]["events"][0]["board"].clone();
    let record = serde_json::json!({"game": "beast", "deal": {"board": deal}, "moves": moves});
    let page = kibitzer("review - --html -").write_stdin(record.to_string()).succeeds();
    assert_mentions(&page, &[r#"["d1-c1",0."#]);
}
