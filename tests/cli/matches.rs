//! `kibitzer match`: its figures, its tables, and the strength of the built-in players.

use serde_json::Value;

use crate::support::{
    Folder, GAMES, Row, Run, assert_mentions, column, events, kibitzer, number, records, rows,
};

fn result(arguments: &str) -> Row {
    rows(&kibitzer(&format!("match {arguments} --seed 7 --csv -")).succeeds()).remove(0)
}

#[test]
fn a_player_is_exactly_level_with_itself() {
    for game in GAMES.into_iter().chain(["doudizhu --rules douzero"]) {
        for (player, deals) in [("random", 50), ("greedy", 50), ("search:20", 2)] {
            let row = result(&format!("{game} {player} {player} -n {deals}"));
            assert_eq!(
                ["win_rate", "win_low", "win_high"].map(|name| number(&row, name)),
                [0.5; 3],
                "{row:?}"
            );
            assert_eq!(["points", "points_low", "points_high"].map(|name| &row[name]), ["0.000000"; 3]);
        }
    }
}

/// The scores of A's seats, and those of B's.
fn sides(record: &Value) -> [Vec<f64>; 2] {
    let scores = events(record).last().unwrap()["scores"].as_object().unwrap();
    ["greedy@1", "random"].map(|name| {
        let own = scores.iter().filter(|(seat, _)| record["players"][seat] == name);
        own.map(|(_, score)| score.as_f64().unwrap()).collect()
    })
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[track_caller]
fn check_estimate(row: &Row, names: [&str; 3], by_deal: &[f64]) {
    let (centre, deals) = (mean(by_deal), by_deal.len() as f64);
    let variance = by_deal.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (deals - 1.0);
    let reach = 1.96 * (variance / deals).sqrt();
    let most = if names[0] == "win_rate" { 1.0 } else { f64::INFINITY };
    for (name, expected) in names.into_iter().zip([centre, centre - reach, most.min(centre + reach)]) {
        assert!((number(row, name) - expected).abs() < 1e-4, "{name} is not {expected} in {row:?}");
    }
}

/// Checks a match against its log. `seatings` has A's seats in each game of the first deal, and `points`
/// makes the results of a deal from the scores of its games.
fn check_figures(game: &str, seatings: &[&str], points: impl Fn(&[[Vec<f64>; 2]]) -> Vec<f64>) {
    let folder = Folder::new();
    let outputs = "--log games.jsonl --csv result.csv --per-deal deals.csv";
    folder.kibitzer(&format!("match {game} greedy random -n 60 --seed 7 {outputs}")).succeeds();
    folder.kibitzer("verify games.jsonl").succeeds();
    let (log, table) = (records(&folder.read("games.jsonl")), rows(&folder.read("deals.csv")));
    for (record, seats) in log.iter().zip(seatings) {
        for (seat, name) in record["players"].as_object().unwrap() {
            assert_eq!(name == "greedy@1", seats.contains(seat), "{seat} in {seats}");
        }
    }
    let (mut means, mut rates) = (Vec::new(), Vec::new());
    for (index, (games, row)) in log.chunks(seatings.len()).zip(&table).enumerate() {
        assert!(games.iter().all(|game| game["index"] == index && events(game)[0] == events(&games[0])[0]));
        let results = points(&games.iter().map(sides).collect::<Vec<_>>());
        let win = |&points: &f64| if points == 0.0 { 0.5 } else { f64::from(points > 0.0) };
        means.push(mean(&results));
        rates.push(mean(&results.iter().map(win).collect::<Vec<_>>()));
        assert!(
            (number(row, "points") - means[index]).abs() + (number(row, "win_rate") - rates[index]).abs()
                < 1e-5
        );
        let places = [index, index * games.len(), (index + 1) * games.len() - 1];
        assert_eq!(["deal", "first_record", "last_record"].map(|name| number(row, name) as usize), places);
    }
    let row = &rows(&folder.read("result.csv"))[0];
    assert_eq!(["deals", "games", "forfeits"].map(|name| number(row, name) as usize), [60, log.len(), 0]);
    check_estimate(row, ["points", "points_low", "points_high"], &means);
    if rates.iter().all(|&rate| rate == 1.0) {
        // Wilson's lower bound for n wins of n is n / (n + z²).
        assert!((number(row, "win_low") - 60.0 / (60.0 + 1.96 * 1.96)).abs() < 1e-5, "{row:?}");
    } else {
        check_estimate(row, ["win_rate", "win_low", "win_high"], &rates);
    }
}

#[test]
fn bridge_counts_the_lead_in_tricks() {
    let lead = |[a, b]: &[Vec<f64>; 2]| a[0] + a[1] - b[0] - b[1];
    check_figures("bridge", &["N S", "E W"], |games| games.iter().map(lead).collect());
}

#[test]
fn contract_bridge_counts_imps_for_both_games_together() {
    // The greatest difference for 0 IMPs, for 1, and so on.
    let most = [
        10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590, 740, 890, 1090, 1290, 1490, 1740, 1990,
        2240, 2490, 2990, 3490, 3990,
    ];
    check_figures("contract-bridge", &["N S", "E W"], |games| {
        let total = games[0][0][0] + games[1][0][0];
        vec![total.signum() * most.iter().filter(|&&most| total.abs() > f64::from(most)).count() as f64]
    });
}

#[test]
fn doudizhu_without_bidding_and_beast_count_the_total_of_a() {
    for (game, seatings) in [("doudizhu --rules douzero", ["P1", "P2 P3"]), ("beast", ["P1", "P2"])] {
        check_figures(game, &seatings, |games| games.iter().map(|[a, _]| a.iter().sum()).collect());
    }
}

#[test]
fn doudizhu_with_bidding_counts_the_lone_seat() {
    let lone = |[a, b]: &[Vec<f64>; 2]| if a.len() == 1 { a[0] } else { -b[0] };
    let seatings = ["P1", "P2", "P3", "P2 P3", "P1 P3", "P1 P2"];
    check_figures("doudizhu", &seatings, |games| games.iter().map(lone).collect());
}

#[test]
fn per_deal_points_to_the_first_difference() {
    let folder = Folder::new();
    let table =
        folder.kibitzer("match bridge greedy random -n 20 --seed 7 --log log --per-deal -").succeeds();
    let log = records(&folder.read("log"));
    for row in rows(&table) {
        let [a, b] = ["record_a", "record_b"].map(|name| &log[number(&row, name) as usize]);
        let at = number(&row, "event") as usize;
        assert_eq!(events(a)[..at], events(b)[..at]);
        assert_ne!(row["move_a"], row["move_b"]);
        for (record, name, choice) in [(a, "greedy@1", "move_a"), (b, "random", "move_b")] {
            assert_eq!(record["players"][&row["seat"]], name);
            assert_eq!(events(record)[at]["card"], row[choice]);
        }
    }
    let level = rows(&kibitzer("match bridge greedy greedy -n 2 --per-deal -").succeeds());
    assert_eq!(column(&level, "event"), ["", ""]);
}

#[test]
fn the_sequential_test_stops_at_one_deal_for_any_number_of_threads() {
    for (players, verdict) in
        [("greedy random", "0.55 rather than 0.5"), ("random greedy", "0.5 rather than 0.55")]
    {
        let [alone, together] = [1, 5].map(|jobs| {
            let folder = Folder::new();
            let run = format!("match bridge {players} --seed 7 --sprt 0.5,0.55 --jobs {jobs} --log log");
            (folder.kibitzer(&run).succeeds(), folder.read("log"))
        });
        assert!(alone == together);
        let deals = alone.1.lines().count() / 2;
        assert_mentions(&alone.0, &[&format!("stopped after {deals} deals"), verdict]);
        let shorter = format!("match bridge {players} --seed 7 --sprt 0.5,0.55 -n {}", deals - 1);
        assert_mentions(&kibitzer(&shorter).succeeds(), &["has not decided"]);
    }
}

#[test]
fn bad_players_and_flags_are_refused() {
    for (arguments, phrase) in [
        ("human", "kibitzer play"),
        ("gredy", "greedy"),
        ("greedy@0", "greedy@1"),
        ("search:0", "search:0"),
        ("exec:", "empty"),
        ("greedy --sprt 0.5,0.5", "two different"),
        ("greedy --move-time 0", "above 0"),
    ] {
        assert_mentions(&kibitzer(&format!("match beast random {arguments}")).is_refused(), &[phrase]);
    }
}

#[track_caller]
fn assert_a_is_stronger(arguments: &str) {
    let row = result(arguments);
    assert!(number(&row, "win_low") > 0.5 && number(&row, "points_low") > 0.0, "{row:?}");
}

#[test]
fn greedy_beats_random() {
    for game in GAMES.into_iter().filter(|&game| game != "zhajinhua") {
        assert_a_is_stronger(&format!("{game} greedy random -n 1000"));
    }
}

#[test]
fn the_better_player_of_zhajinhua_gains_chips() {
    for players in ["greedy random -n 2000", "search:500 greedy -n 300"] {
        for seats in [2, 4] {
            let row = result(&format!("zhajinhua {players} --rule seats={seats}"));
            assert!(number(&row, "points_low") > 0.0, "{row:?}");
        }
    }
}

#[test]
fn search_beats_greedy() {
    assert_a_is_stronger("bridge search:300 greedy -n 100");
    assert_a_is_stronger("contract-bridge search:100 greedy -n 60");
    assert_a_is_stronger("doudizhu search:100 greedy -n 100 --rules douzero");
    assert_a_is_stronger("beast search:60 greedy -n 30");
}

#[test]
fn greedy_bids_like_a_bridge_player() {
    let log = kibitzer("simulate contract-bridge -p greedy -n 2000 --seed 7 --log -").succeeds();
    let boards = rows(&kibitzer("stats - --per-game -").write_stdin(log).succeeds());
    let played: Vec<_> = boards.iter().filter(|board| board["reason"] == "played").collect();
    let is_game = |board: &Row| {
        let needed = match board["contract"].as_bytes()[1] {
            b'N' => 3.0,
            b'H' | b'S' => 4.0,
            _ => 5.0,
        };
        number(board, "level") >= needed
    };
    let games = played.iter().filter(|board| is_game(board)).count() as f64 / 2000.0;
    let made = mean(&played.iter().map(|board| number(board, "made")).collect::<Vec<_>>());
    assert!(played.len() > 1800, "{} were not passed out", played.len());
    assert!((0.25..=0.55).contains(&games) && (0.5..=0.75).contains(&made), "{games} games, {made} made");
}

#[test]
fn a_round_robin_takes_its_deals_from_a_pipe() {
    let folder = Folder::new();
    folder.kibitzer("deal beast -n 5 --seed 3 -o deals.jsonl").succeeds();
    let run = "match beast random greedy search:2 --seed 7 --log - --deals";
    let piped = kibitzer(run).arg("-").write_stdin(folder.read("deals.jsonl")).succeeds();
    assert_eq!(piped.lines().count(), 3 * 2 * 5);
    assert!(piped == folder.kibitzer(run).arg("deals.jsonl").succeeds());
}

#[test]
fn deals_that_are_played_again_make_a_match_no_surer() {
    let deals = kibitzer("deal doudizhu -n 12 --seed 3 -o -").succeeds();
    let run = |flags: &str, copies: usize| {
        let run = format!("match doudizhu greedy search:4 --seed 7 --deals - {flags}");
        kibitzer(&run).write_stdin(deals.repeat(copies)).exits(0)
    };
    let [once, often] = [1, 6].map(|copies| rows(&run("--csv -", copies).out).remove(0));
    for (low, high) in [("win_low", "win_high"), ("points_low", "points_high")] {
        let width = |row: &Row| number(row, high) - number(row, low);
        assert!(width(&often) > 0.8 * width(&once), "{once:?} {often:?}");
    }
    assert_mentions(&run("", 2).err, &["deals recur", "12 distinct deals among 24"]);
}

#[test]
fn one_deal_played_over_and_over_decides_nothing() {
    let deal = kibitzer("deal beast -n 1 --seed 3 -o -").succeeds();
    let run = "match beast greedy random --seed 7 --deals - --sprt 0.5,0.6";
    let printed = kibitzer(run).write_stdin(deal.repeat(100)).succeeds();
    assert_mentions(&printed, &["has not decided after 100 deals", "too close to tell"]);
}

#[test]
fn winning_every_deal_so_far_is_no_certainty() {
    let row = result("contract-bridge greedy random -n 4");
    assert_eq!(number(&row, "win_rate"), 1.0);
    // Wilson's lower bound for n wins in n is n / (n + z²).
    assert!((number(&row, "win_low") - 4.0 / (4.0 + 1.96 * 1.96)).abs() < 1e-5, "{row:?}");
}

#[test]
fn imps_name_the_better_player_of_contract_bridge() {
    let printed = kibitzer("match contract-bridge random greedy -n 20 --seed 7").succeeds();
    assert_mentions(&printed, &["B (greedy@1) is better than A (random): it gains", "IMPs a deal"]);
}
