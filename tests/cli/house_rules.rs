//! Dou Dizhu with grabbing, doubling and a base. The expected values are worked out from the rules.

use serde_json::{Value, json};

use crate::files::Files;
use crate::merge::sealed;
use crate::support::*;

/// P1 holds five bombs once it has the kitty, and each of the others four.
fn move_list(rules: &Value, moves: &str) -> Value {
    json!({
        "game": "doudizhu",
        "rules": rules,
        "players": {"P1": "Ann", "P2": "Bo", "P3": "Cy"},
        "deal": {
            "first": "P1",
            "hands": {"P1": "333366669999QQQQ2", "P2": "44447777TTTTKKKKB", "P3": "55558888JJJJAAAAR"},
            "kitty": "222",
        },
        "moves": moves.split(", ").collect::<Value>(),
    })
}

/// P1 goes out on the thirteenth bomb. No game has more.
const ALL_BOMBS: &str = "3333, 4444, 5555, 6666, 7777, 8888, 9999, TTTT, JJJJ, QQQQ, KKKK, AAAA, 2222";

fn stopped(rules: &Value, moves: &str) -> Value {
    let mut record = move_list(rules, moves);
    record["stop"] = json!("enough");
    record
}

fn events_of(record: Value) -> Vec<Value> {
    let log = kibitzer("convert - --to events -o -").write_stdin(log_of(&[record])).succeeds();
    events(&records(&log)[0]).to_vec()
}

#[test]
fn the_last_to_call_or_grab_is_landlord_and_each_grab_doubles() {
    let cases = [
        ("call, pass, pass", "P1 P2 P3", "P1", 1),
        ("pass, call, pass", "P1 P2 P3", "P2", 1),
        ("pass, pass, call", "P1 P2 P3", "P3", 1),
        ("call, grab, pass, pass", "P1 P2 P3 P1", "P2", 2),
        ("call, grab, pass, grab", "P1 P2 P3 P1", "P1", 4),
        ("call, pass, grab, pass", "P1 P2 P3 P1", "P3", 2),
        ("call, pass, grab, grab", "P1 P2 P3 P1", "P1", 4),
        ("call, grab, grab, pass", "P1 P2 P3 P1", "P3", 4),
        ("call, grab, grab, grab", "P1 P2 P3 P1", "P1", 8),
        ("pass, call, grab, pass", "P1 P2 P3 P2", "P3", 2),
        ("bid 0, bid 1, bid 1, bid 1", "P1 P2 P3 P2", "P2", 4),
    ];
    for (moves, speakers, landlord, stake) in cases {
        let events = events_of(stopped(&json!("app"), moves));
        let bids = events.iter().filter(|event| event["type"] == "bid");
        let seats: Vec<&str> = bids.map(|bid| bid["seat"].as_str().unwrap()).collect();
        assert_eq!(seats.join(" "), speakers, "{moves}");
        assert_eq!(events[seats.len() + 1], json!({"type": "landlord", "seat": landlord, "stake": stake}));
    }
    assert_eq!(events_of(move_list(&json!("app"), "pass, pass, pass"))[4]["reason"], "passed_out");
}

#[test]
fn each_peasant_settles_with_the_landlord_by_its_own_times() {
    let rules = json!({"bidding": "grab", "doubling": "super", "base": 50});
    let scores = |moves: &str| events_of(move_list(&rules, moves)).pop().unwrap()["scores"].take();

    // A stake of 4, 13 bombs, the base and the landlord's 2. P2 takes 1 and P3 4.
    let amount = 4 * 8192 * 50 * 2;
    let won = scores(&format!("call, grab, pass, grab, pass, times 4, double, {ALL_BOMBS}"));
    assert_eq!(won, json!({"P1": 5 * amount, "P2": -amount, "P3": -4 * amount}));

    // A stake of 1, 4 bombs, a spring, the base and the landlord's 4. P2 takes 2 and P3 1.
    let amount = 16 * 2 * 50 * 4;
    let play = ["3", "4444", "pass, pass, 7777", "pass, pass, TTTT", "pass, pass, KKKK", "pass, pass, B"];
    let lost = scores(&format!("call, pass, pass, times 2, times 1, times 4, {}", play.join(", ")));
    assert_eq!(lost, json!({"P1": -3 * amount, "P2": 2 * amount, "P3": amount}));
}

#[test]
fn a_bid_or_a_double_that_the_rules_lack_is_explained() {
    let cases = [
        (json!("app"), "bid 2", "illegal_bid", "the only bid is 1"),
        (json!("app"), "landlord P3 5, times 3", "illegal_bid", "P1 multiplied by 3"),
        (json!({"doubling": "double"}), "bid 3, times 4", "illegal_bid", "allows 1 or 2"),
        (json!("app"), "call, pass, pass, 3", "unexpected_event", "a `double` by P2 is due"),
        (json!("standard"), "bid 3, double", "unexpected_event", "a `lead` by P1 is due"),
    ];
    for (rules, moves, rule, phrase) in cases {
        let printed = kibitzer("verify -").write_stdin(log_of(&[stopped(&rules, moves)])).exits(1);
        assert_mentions(&printed.out, &[rule, phrase]);
    }
}

#[test]
fn doubling_and_base_are_written_only_when_set() {
    let written = |flags: &str| {
        let run = format!("simulate doudizhu --seed 1 {flags}");
        let log = kibitzer(&format!("{run} --log -")).succeeds();
        let summary = rows(&kibitzer(&format!("{run} --csv -")).succeeds());
        (records(&log)[0]["rules"].to_string(), summary[0]["rules"].clone())
    };
    assert_eq!(written("--rule doubling=none --rule base=1"), written(""));
    let (in_log, in_summary) = written("--rules app --rule base=20");
    assert_mentions(&in_log, &[r#""doubling":"super""#, r#""base":20"#]);
    assert_eq!(in_summary, "base=20;bidding=grab;doubling=super;plays=standard;spring=true");
    for base in ["0", "100001", "1.5"] {
        let message = kibitzer(&format!("simulate doudizhu --rule base={base}")).is_refused();
        assert_mentions(&message, &["base", "from 1 to 100000"]);
    }
}

#[test]
fn the_base_multiplies_a_match_and_changes_no_move() {
    let result = |base: u32| {
        let run =
            format!("match doudizhu search:8 greedy --rules app --rule base={base} -n 4 --seed 1 --csv -");
        rows(&kibitzer(&run).succeeds()).remove(0)
    };
    let plain = result(1);
    let scaled = result(100_000);
    assert_eq!(scaled["win_rate"], plain["win_rate"]);
    for name in plain.keys().filter(|name| name.starts_with("points")) {
        assert!((number(&scaled, name) / 100_000.0 - number(&plain, name)).abs() < 1e-5, "{name}");
    }
    assert_ne!(number(&plain, "points"), 0.0);
}

/// What the landlord gets from two peasants at the highest stake and base, when all take 4.
const HIGHEST_SCORE: i64 = 2 * 1000 * 8192 * 100_000 * 4 * 4;

/// A folder with the log `top` of the highest score, and `half` of half of it.
fn highest_games() -> Files {
    let rules = json!({"doubling": "super", "base": 100_000});
    let log = |stake: u32| {
        log_of(&[move_list(&rules, &format!("landlord P1 {stake}, times 4, times 4, times 4, {ALL_BOMBS}"))])
    };
    let files = Files::with("top", log(1000));
    files.write("half", log(500));
    files
}

#[test]
fn the_highest_score_is_shown_whole() {
    let files = highest_games();
    for command in ["replay top", "replay top --html -", "stats top --per-game -", "report top -o -"] {
        let shown = files.kibitzer(command).succeeds().replace(',', "");
        assert!(shown.contains(&HIGHEST_SCORE.to_string()), "{command}");
    }
}

#[test]
fn the_highest_score_is_tallied_and_merged_exactly() {
    let files = highest_games();
    for by in ["", "--by player"] {
        for log in ["top", "half"] {
            files.write(
                &format!("{log}.json"),
                files.kibitzer(&format!("stats {log} {by} --tally -")).succeeds(),
            );
        }
        let merged = rows(&files.kibitzer("merge top.json half.json --csv -").succeeds());
        // P1 and its player Ann both come first.
        let score = merged.iter().find(|row| row["metric"] == "score").unwrap();
        assert_eq!(number(score, "mean"), 0.75 * HIGHEST_SCORE as f64);
        if by.is_empty() {
            let squares = i128::from(HIGHEST_SCORE).pow(2) + i128::from(HIGHEST_SCORE / 2).pow(2);
            let tally = files.kibitzer("merge top.json half.json --tally -").succeeds();
            assert_mentions(&tally, &[&squares.to_string()]);
        }
    }
}

#[test]
fn tallies_whose_squares_would_overflow_are_refused() {
    let files = highest_games();
    // 2³⁷ games of the highest score have squares of about 2¹²⁶·¹.
    let games = 1_u128 << 37;
    let square = u128::from(HIGHEST_SCORE.unsigned_abs()).pow(2);
    let tally = files
        .kibitzer("stats top --tally -")
        .succeeds()
        .replace(r#""records":1,"#, &format!(r#""records":{games},"#))
        .replace(r#""n":1,"#, &format!(r#""n":{games},"#))
        .replace(&square.to_string(), &(games * square).to_string());
    files.write("one", sealed(&tally));
    files.write("other", sealed(&tally));
    files.kibitzer("merge one").succeeds();
    assert_mentions(&files.kibitzer("merge one other").is_refused(), &["other", "more than 2^127"]);
}

#[test]
fn a_cap_bounds_what_a_peasant_pays() {
    let scores = |flags: &str| -> Vec<Vec<i64>> {
        let log =
            kibitzer(&format!("simulate doudizhu --rules app -n 50 --seed 1 --log - --rule base=10 {flags}"))
                .succeeds();
        kibitzer("verify -").write_stdin(&*log).succeeds();
        let of_record = |record: &serde_json::Value| {
            let landlord =
                events(record).iter().find(|event| event["type"] == "landlord").map(|event| &event["seat"]);
            let by_seat = events(record).last().unwrap()["scores"].as_object().unwrap();
            assert_eq!(by_seat.values().map(|score| score.as_i64().unwrap()).sum::<i64>(), 0);
            by_seat
                .iter()
                .filter(|(seat, _)| landlord.is_none_or(|landlord| landlord != *seat))
                .map(|(_, score)| score.as_i64().unwrap())
                .collect()
        };
        records(&log).iter().map(of_record).collect()
    };
    let (free, capped) = (scores("").concat(), scores("--rule cap=12").concat());
    assert_ne!(free, capped);
    assert_eq!(Vec::from_iter(free.iter().map(|&score| score.clamp(-120, 120))), capped);
}

#[test]
fn a_base_multiplies_every_chip() {
    let pot = |base| {
        let summary = rows(
            &kibitzer(&format!("simulate zhajinhua -n 500 --seed 1 --rule base={base} --csv -")).succeeds(),
        );
        [("pot", ""), ("score", "P1")].map(|(name, key)| number(metric(&summary, name, key), "mean"))
    };
    assert!(pot(1).into_iter().zip(pot(50)).all(|(plain, based)| (50.0 * plain - based).abs() < 0.001));
}

#[test]
fn with_any_time_a_seat_may_look_or_fold_out_of_turn() {
    let record = |any_time: bool, last: &str| {
        serde_json::json!({
            "game": "zhajinhua",
            "rules": {"seats": 3, "any_time": any_time},
            "deal": {"first": "P1", "hands": {"P1": [102, 203, 305], "P2": [114, 214, 309], "P3": [410, 411, 412]}},
            "moves": [{"seat": "P3", "move": "look"}, "call", {"seat": "P1", "move": "fold"}, {"seat": "P3", "move": last}],
            "scores": {"P1": -2, "P2": 3, "P3": -1},
        })
        .to_string()
    };
    for refused in [record(false, "fold"), record(true, "call")] {
        assert_mentions(&kibitzer("verify -").write_stdin(refused).exits(1).out, &["out_of_turn"]);
    }
    let run = |command: &str| kibitzer(command).write_stdin(record(true, "fold")).succeeds();
    kibitzer("verify -").write_stdin(run("convert - --to moves -o -")).succeeds();
    assert_eq!(column(&rows(&run("review - --csv -")), "move"), ["call"]);
    assert_eq!(records(&run("convert - --to decisions -o -")).len(), 1);
}
