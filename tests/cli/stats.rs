//! `kibitzer stats`, against figures that are worked out here from the JSON of the log.

use serde_json::{Value, json};

use crate::support::{
    GAMES, Row, Run, assert_mentions, column, events, kibitzer, log_of, metric, number, read, records, rows,
    simulated_log,
};

const SAMPLE: usize = 200;
const Z: f64 = 1.96;

/// The records of a simulated log, and the table that `stats` makes of it.
fn sample(game: &str, flags: &str) -> (Vec<Value>, Vec<Row>) {
    let log = simulated_log(game, SAMPLE);
    (records(&log), table(log, flags))
}

fn table(log: String, flags: &str) -> Vec<Row> {
    rows(&kibitzer(&format!("stats - {flags}")).write_stdin(log).succeeds())
}

/// A JSON value as a CSV cell.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn end(record: &Value) -> &Value {
    events(record).last().unwrap()
}

fn score(record: &Value, seat: &str) -> f64 {
    end(record)["scores"][seat].as_f64().unwrap()
}

fn turns(record: &Value) -> usize {
    let outcomes = ["deal", "trick_win", "contract", "landlord", "reveal", "capture", "out", "end"];
    events(record).iter().filter(|event| outcomes.iter().all(|outcome| event["type"] != *outcome)).count()
}

#[track_caller]
fn assert_figures(row: &Row, games: usize, mean: f64, centre: f64, margin: f64) {
    assert_eq!(row["n"], games.to_string());
    for (name, expected) in [("mean", mean), ("ci_low", centre - margin), ("ci_high", centre + margin)] {
        assert!((number(row, name) - expected).abs() < 1e-6, "{name} should be {expected}: {row:?}");
    }
}

#[track_caller]
fn assert_mean_of(row: &Row, values: impl Iterator<Item = f64>) {
    let values: Vec<_> = values.collect();
    let n = values.len() as f64;
    let mean = values.iter().sum::<f64>() / n;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (n - 1.0);
    assert_figures(row, values.len(), mean, mean, Z * (variance / n).sqrt());
}

#[test]
fn the_summary_has_the_mean_turns_and_scores() {
    for game in GAMES {
        let (games, summary) = sample(game, "--csv -");
        assert_mean_of(metric(&summary, "turns", ""), games.iter().map(|record| turns(record) as f64));
        for seat in games[0]["players"].as_object().unwrap().keys() {
            assert_mean_of(metric(&summary, "score", seat), games.iter().map(|record| score(record, seat)));
        }
    }
}

#[test]
fn a_yes_or_no_has_wilsons_interval() {
    let (games, summary) = sample("beast", "--csv -");
    let n = SAMPLE as f64;
    let rate = games.iter().filter(|record| score(record, "P1") > 0.0).count() as f64 / n;
    let centre = (n * rate + Z * Z / 2.0) / (n + Z * Z);
    let margin = Z * (n * rate * (1.0 - rate) + Z * Z / 4.0).sqrt() / (n + Z * Z);
    assert_figures(metric(&summary, "win_rate", "P1"), SAMPLE, rate, centre, margin);
}

#[test]
fn per_game_has_a_row_for_each_record() {
    for game in GAMES {
        let (games, table) = sample(game, "--per-game -");
        assert_eq!(table.len(), SAMPLE);
        for (place, (record, row)) in games.iter().zip(&table).enumerate() {
            assert_eq!(row["record"], place.to_string());
            assert_eq!(row["turns"], turns(record).to_string());
            assert_eq!(row["reason"], cell(&end(record)["reason"]));
            for name in ["game", "seed", "index"] {
                assert_eq!(row[name], cell(&record[name]));
            }
            for (seat, player) in record["players"].as_object().unwrap() {
                assert_eq!(row[&format!("player_{seat}")], cell(player));
                assert_eq!(number(row, &format!("score_{seat}")), score(record, seat));
            }
        }
    }
}

#[test]
fn per_game_has_the_landlord_stake_bombs_and_winner_of_doudizhu() {
    let (games, table) = sample("doudizhu", "--per-game -");
    for (record, row) in games.iter().zip(&table) {
        let Some(landlord) = events(record).iter().find(|event| event["type"] == "landlord") else {
            assert_eq!([&row["reason"], &row["landlord"], &row["winner"]], ["passed_out", "", ""]);
            continue;
        };
        let seat = cell(&landlord["seat"]);
        let bombs =
            events(record).iter().filter(|event| event["kind"] == "bomb" || event["kind"] == "rocket");
        assert_eq!(row["landlord"], seat);
        assert_eq!(row["stake"], cell(&landlord["stake"]));
        assert_eq!(row["bombs"], bombs.count().to_string());
        assert_eq!(row["winner"], if score(record, &seat) > 0.0 { "landlord" } else { "peasants" });
    }
}

#[test]
fn per_event_has_a_row_for_each_event() {
    for game in GAMES {
        let (games, table) = sample(game, "--per-event -");
        let mut table = table.iter();
        for (record_place, record) in games.iter().enumerate() {
            for (event_place, event) in events(record).iter().enumerate() {
                let row = table.next().unwrap();
                assert_eq!(row["record"], record_place.to_string());
                assert_eq!(row["event"], event_place.to_string());
                assert_eq!(row["type"], cell(&event["type"]));
                assert_eq!(row["seat"], cell(event.get("declarer").unwrap_or(&event["seat"])));
                if let Some(card) = event.get("card") {
                    assert_eq!(row["move"], cell(card));
                }
            }
        }
        assert_eq!(table.next(), None);
    }
}

/// Games of Beast in which `ann` and `bob` change seats every time.
fn games_of_ann_and_bob() -> Vec<Value> {
    let mut games = records(&simulated_log("beast", SAMPLE));
    for (record, [first, second]) in games.iter_mut().zip([["ann", "bob"], ["bob", "ann"]].iter().cycle()) {
        record["players"] = json!({"P1": first, "P2": second});
    }
    games
}

fn group(summary: &[Row], players: &str) -> Vec<Row> {
    summary.iter().filter(|row| row["players"] == players).cloned().collect()
}

#[test]
fn by_lineup_splits_the_games_by_who_sat_where() {
    let games = games_of_ann_and_bob();
    let summary = table(log_of(&games), "--by lineup --csv -");
    for (lineup, first) in [("ann;bob", "ann"), ("bob;ann", "bob")] {
        let played = games.iter().filter(|record| record["players"]["P1"] == first);
        let scores = played.map(|record| score(record, "P1"));
        assert_mean_of(metric(&group(&summary, lineup), "score", "P1"), scores);
    }
}

#[test]
fn by_player_follows_a_name_from_seat_to_seat() {
    let games = games_of_ann_and_bob();
    let summary = table(log_of(&games), "--by player --csv -");
    for name in ["ann", "bob"] {
        let seat = |record: &Value| if record["players"]["P1"] == name { "P1" } else { "P2" };
        let scores = games.iter().map(|record| score(record, seat(record)));
        assert_mean_of(metric(&group(&summary, name), "score", ""), scores);
    }
}

#[test]
fn where_keeps_the_games_that_fit_every_condition() {
    let (games, table) = sample("beast", "--where turns>60 --where winner=P2 --per-game -");
    let fitting = games.iter().filter(|record| turns(record) > 60 && score(record, "P2") > 0.0);
    let expected: Vec<_> = fitting.map(|record| cell(&record["index"])).collect();
    assert!(!expected.is_empty());
    assert_eq!(column(&table, "index"), expected);
}

#[test]
fn where_refuses_a_value_that_its_column_cannot_hold() {
    for (condition, cause) in [
        ("score_N>1,000", "`1,000` is not a number"),
        ("level>5,made=0", "`5,made=0` is not a number"),
        ("level=>5", "the operators are"),
        ("made=maybe", "unknown value `maybe`"),
        ("vulnerable=None", "Neither, NS, EW, All"),
        ("declarer=North", "N, E, S, W"),
        ("contract=8S", "not a contract"),
        ("winner=peasant", "did you mean `peasants`"),
        ("reason=plaid", "played"),
        ("game=brigde", "bridge"),
    ] {
        assert_mentions(
            &kibitzer(&format!("stats fixtures/legal --where {condition}")).is_refused(),
            &[cause],
        );
    }
}

#[test]
fn where_takes_other_spellings_of_a_value() {
    let log = kibitzer("simulate contract-bridge -p greedy -n 50 --seed 7 --log -").succeeds();
    for (condition, name, value) in
        [("made=yes", "made", "1"), ("made=false", "made", "0"), ("contract=3n", "contract", "3NT")]
    {
        let mut expected = table(log.clone(), "--per-game -");
        expected.retain(|row| row[name] == value);
        assert!(!expected.is_empty());
        assert_eq!(table(log.clone(), &format!("--where {condition} --per-game -")), expected);
    }
}

#[test]
fn an_illegal_record_is_left_out_and_reported() {
    let log = simulated_log("bridge", 5);
    let spoilt = read("fixtures/illegal/must_follow_suit.jsonl") + &log;
    let printed = kibitzer("stats - --csv -").write_stdin(spoilt).exits(1);
    assert_eq!(rows(&printed.out), table(log, "--csv -"));
    assert_mentions(&printed.err, &["1 illegal"]);
}
