//! `rank`: what counts as a result, and how sure its ratings are.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{
    Row, Run, assert_mentions, events, kibitzer, log_of, metric, number, read, records, rows,
};

fn rank(log: &str) -> Vec<Row> {
    rows(&kibitzer("rank - --csv -").write_stdin(log).succeeds())
}

#[track_caller]
fn figure(players: &[Row], name: &str, column: &str) -> f64 {
    number(players.iter().find(|row| row["player"] == name).unwrap(), column)
}

fn greedy_games(game: &str, count: usize) -> Vec<Value> {
    records(&kibitzer(&format!("simulate {game} -n {count} --seed 7 -p greedy --log -")).succeeds())
}

fn seated(mut record: Value, names: &[&str]) -> Value {
    record["players"] = json!(names);
    record
}

/// Game 0 of a seed, given up by `seat` after these moves.
fn given_up(game: &str, moves: &[&str], names: &[&str], seat: Option<&str>) -> String {
    let deal = kibitzer(&format!("deal {game} -n 1 --seed 7 -o -")).succeeds();
    let mut record = records(&kibitzer("convert - --to moves -o -").write_stdin(deal).succeeds()).remove(0);
    record["moves"] = json!(moves);
    record["stop"] = json!("timeout");
    record["stop_seat"] = json!(seat);
    log_of(&[seated(record, names)])
}

#[test]
fn a_stop_that_names_a_seat_is_its_loss() {
    let names = ["a", "b", "c", "d"];
    let cases: [(&str, &[&str], &str, &[f64]); 7] = [
        ("beast", &[], "P2", &[1.0, -1.0]),
        // Before there are sides, and then as a peasant, whose partner loses too.
        ("doudizhu", &["bid 2"], "P2", &[2.0, -4.0, 2.0]),
        ("doudizhu --rule base=10", &["bid 3"], "P2", &[6.0, -3.0, -3.0]),
        // The pot is 4. One seat has folded, and two might have won it.
        ("zhajinhua", &["fold"], "P2", &[-1.0, -5.0, 3.0, 3.0]),
        ("bridge", &[], "E", &[0.0, 0.0, 13.0, 0.0]),
        // 1NT with six overtricks.
        ("contract-bridge", &["1NT", "pass", "pass", "pass"], "E", &[270.0, -270.0, 270.0, -270.0]),
        ("contract-bridge", &["1NT"], "E", &[400.0, -400.0, 400.0, -400.0]),
    ];
    for (game, moves, seat, scores) in cases {
        let names = &names[..scores.len()];
        let log = given_up(game, moves, names, Some(seat));
        let players = rank(&log);
        for (&name, &score) in names.iter().zip(scores) {
            assert_eq!(figure(&players, name, "score"), score, "{game}: {name}");
            assert_eq!(figure(&players, name, "forfeits"), f64::from(name == "b"));
        }
        if !game.contains("base") {
            let by_player = rows(&kibitzer("stats - --by player --csv -").write_stdin(log).succeeds());
            let of_b = Vec::from_iter(by_player.into_iter().filter(|row| row["players"] == "b"));
            assert_eq!(
                ["score", "win_rate"].map(|name| number(metric(&of_b, name, ""), "mean")),
                [scores[1], 0.0]
            );
        }
        if game != "contract-bridge" {
            assert_eq!(figure(&players, "b", "win_rate"), 0.0);
            assert!(figure(&players, "b", "rating") < figure(&players, "a", "rating"), "{game}");
        }
        assert!(rank(&given_up(game, moves, names, None)).is_empty(), "it is nobody's fault");
    }
}

#[test]
fn a_player_on_both_sides_gains_nothing_by_giving_up_on_one() {
    let players = rank(&given_up("doudizhu", &["bid 3"], &["sly", "sly", "fair"], Some("P2")));
    assert_eq!(players[0]["player"], "fair");
    assert_eq!(["sly", "fair"].map(|name| figure(&players, name, "win_rate")), [0.0, 1.0]);
}

#[test]
fn spaces_around_a_name_make_no_second_player() {
    let names = [["ann", "bo "], [" ann", "\u{3000}bo"]];
    let games = greedy_games("beast", 2).into_iter().zip(names).map(|(game, names)| seated(game, &names));
    let log = log_of(&Vec::from_iter(games));
    assert_eq!(Vec::from_iter(rank(&log).iter().map(|row| number(row, "games"))), [2.0, 2.0]);
    let by_player = rows(&kibitzer("stats - --by player --csv -").write_stdin(log).succeeds());
    assert!(by_player.iter().all(|row| ["ann", "bo"].contains(&&*row["players"]) && row["n"] == "2"));
}

#[test]
fn scores_count_in_units_of_the_base() {
    let log = |bases: [u32; 2]| {
        let room = |(start, base)| {
            let run = format!(
                "match doudizhu greedy random -n 5 --start {start} --seed 7 --rule base={base} --log -"
            );
            kibitzer(&run).succeeds()
        };
        [0, 5].into_iter().zip(bases).map(room).collect::<String>()
    };
    assert_eq!(rank(&log([1, 1000])), rank(&log([1, 1])));
}

#[test]
fn a_role_has_its_own_worth_under_each_set_of_rules() {
    // Two equals. Under one set of rules `ann` is mostly landlord, and landlords win four games in five.
    // Under the other `bo` mostly is, and landlords win one in five.
    let mut log = Vec::new();
    for (rules, usual, other, wins, losses) in [("douzero", "ann", "bo", 4, 1), ("rlcard", "bo", "ann", 1, 4)]
    {
        let mut games = greedy_games(&format!("doudizhu --rules {rules} --start {}", 1000 * wins), 450);
        games.retain(|game| events(game)[0]["first"] == "P1");
        games.sort_by_key(|game| events(game).last().unwrap()["scores"]["P1"].as_i64());
        let mut games = games.into_iter();
        for (landlord, peasant, times) in [(usual, other, 5), (other, usual, 1)] {
            let mut some = Vec::from_iter(games.by_ref().take(losses * times));
            some.extend(games.by_ref().rev().take(wins * times));
            log.extend(some.into_iter().map(|game| seated(game, &[landlord, peasant, peasant])));
        }
    }
    let players = rank(&log_of(&log));
    assert!(figure(&players, "ann", "rating").abs() < 15.0, "{players:?}");
}

#[test]
fn a_copy_of_a_log_changes_no_rating_and_no_interval() {
    for game in ["beast", "doudizhu", "zhajinhua", "contract-bridge"] {
        let log = kibitzer(&format!("match {game} greedy random search:2 -n 3 --seed 7 --log -")).succeeds();
        let printed = kibitzer("rank - --csv -").write_stdin(log.repeat(3)).exits(0);
        assert_mentions(&printed.err, &["deals recur"]);
        for (once, thrice) in rank(&log).iter().zip(rows(&printed.out)) {
            assert_eq!(3.0 * number(once, "games"), number(&thrice, "games"));
            for column in ["player", "mean_score", "win_rate", "rating", "rating_low", "rating_high"] {
                assert_eq!(once[column], thrice[column], "{game}: {column}");
            }
        }
    }
}

/// One table's result on a board, in PBN. Its pairs are called `NS1` and `NS2`, and `EW1` and `EW2`.
fn table(board: usize, [north_south, east_west]: [&str; 2], result: &str, tags: &str) -> String {
    let suits = ["AKQJT98765432...", ".AKQJT98765432..", "..AKQJT98765432.", "...AKQJT98765432"];
    let hands = [0, 1, 2, 3].map(|seat| suits[(seat + board) % 4]).join(" ");
    let [contract, declarer, tricks] = Vec::from_iter(result.split(' '))[..] else { panic!("{result}") };
    format!(
        "[Board \"{board}\"]\n[Dealer \"N\"]\n[Vulnerable \"None\"]\n[Deal \"N:{hands}\"]\n\
        [North \"{north_south}1\"]\n[South \"{north_south}2\"]\n[East \"{east_west}1\"]\n[West \"{east_west}2\"]\n\
        [Declarer \"{declarer}\"]\n[Contract \"{contract}\"]\n[Result \"{tricks}\"]\n{tags}\n\n"
    )
}

/// The owls win two boards by an overtrick, for 1 IMP each, and lose one by a game, for 10.
fn match_of_teams(open: &str, closed: &str) -> String {
    let boards = [("4S N 11", "4S N 10"), ("4S N 11", "4S N 10"), ("4S N 9", "4S N 10")];
    let rooms = |(board, (one, other))| {
        table(board, ["Owl", "Lark"], one, open) + &table(board, ["LarkB", "OwlB"], other, closed)
    };
    (1..).zip(boards).map(rooms).collect()
}

fn larks_lead(log: &str) -> bool {
    rank(log)[0]["player"].starts_with("Lark")
}

#[test]
fn a_board_counts_by_imps_if_the_file_says_so_or_has_two_rooms() {
    for scoring in ["IMP", "IMPs", "imp;Butler-2;Mean", "Cavendish"] {
        let tag = format!("[Scoring \"{scoring}\"]");
        assert!(larks_lead(&match_of_teams(&tag, &tag)), "{scoring}");
    }
    let (open, closed) = ("[Room \"Open\"]", "[Room \"Closed\"]");
    assert!(larks_lead(&match_of_teams(open, closed)));
    // The same pairs change directions, as in the log of `match`.
    assert!(larks_lead(&match_of_teams("", "").replace("LarkB", "Lark").replace("OwlB", "Owl")));

    assert!(!larks_lead(&match_of_teams("", "")));
    assert!(!larks_lead(&match_of_teams(open, open)));
    for scoring in ["MP", "MatchPoints", "BAM"] {
        let [open, closed] = [open, closed].map(|room| format!("{room}\n[Scoring \"{scoring}\"]"));
        assert!(!larks_lead(&match_of_teams(&open, &closed)), "{scoring}");
    }
}

#[test]
fn a_vugraph_match_counts_by_imps_unless_its_title_says_otherwise() {
    let lin = read("fixtures/match.lin");
    for (method, is_by_imps) in [(",I,", true), (",,", true), (",B,", false)] {
        let printed = kibitzer("rank -").write_stdin(lin.replace(",I,", method)).succeeds();
        assert_eq!(printed.contains("follow the IMPs"), is_by_imps, "{printed}");
    }
}

/// Ann's pair defends at one table, and Cy's concedes 140 at the other.
fn board_with_a_ruling(result: &str, score: &str) -> String {
    table(1, ["Ann", "Gus"], result, &format!("[Score \"{score}\"]")) + &table(1, ["Cy", "Ivy"], "3S E 9", "")
}

#[test]
fn the_score_tag_stands_in_each_of_its_forms() {
    for score in ["NS 50", "EW -50", "-50", "NS +50 EW -50", "ew -50  ns 50"] {
        let players = rank(&board_with_a_ruling("4S E 10", score));
        assert_eq!(["Ann1", "Gus1"].map(|name| figure(&players, name, "score")), [50.0, -50.0], "{score}");
        assert!(figure(&players, "Ann1", "rating") > figure(&players, "Cy1", "rating"));
    }
    let by_player = kibitzer("stats - --by player --csv -")
        .write_stdin(board_with_a_ruling("4S E 10", "NS 50"))
        .succeeds();
    assert_mentions(&by_player, &["Ann1,score,,1,50.000000"]);

    let without_a_result = rank(&board_with_a_ruling("4S E ?", "NS 50"));
    assert_eq!(figure(&without_a_result, "Ann1", "win_rate"), 1.0);
    assert_eq!(rank(&board_with_a_ruling("4S E ?", "NS 0")).len(), 4);

    let against_both = rank(&board_with_a_ruling("4S E 10", "NS -420 EW -50"));
    for (ruled_against, other) in [("Ann1", "Cy1"), ("Gus1", "Ivy1")] {
        assert_eq!(figure(&against_both, ruled_against, "win_rate"), 0.0);
        assert!(figure(&against_both, ruled_against, "rating") < figure(&against_both, other, "rating"));
    }
}

#[test]
fn a_score_tag_that_cannot_be_read_is_told_of() {
    for score in ["NS", "NS 99999999999999999999", "60%"] {
        let printed = kibitzer("rank - --csv -").write_stdin(board_with_a_ruling("4S E 10", score)).exits(0);
        assert_mentions(&printed.err, &["1 record whose `Score` cannot be read", score]);
        assert_eq!(figure(&rows(&printed.out), "Ann1", "score"), -420.0);
    }
}

/// A seeded stream of numbers from 0 up to 1.
struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / 2_f64.powi(53)
    }

    fn below(&mut self, count: usize) -> usize {
        (self.roll() * count as f64) as usize
    }

    /// Nearly normal, with a standard deviation of 1.
    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.roll()).sum::<f64>() - 6.0
    }
}

#[test]
fn the_intervals_of_over_a_thousand_players_cover_their_true_ratings() {
    // 550 pairs who never part, so that only a pair's mean shows in its results.
    const PAIRS: usize = 550;
    let mut dice = Dice(1);
    let strengths = Vec::from_iter((0..2 * PAIRS).map(|_| 400.0 * dice.normal()));
    let of_pair = |pair: usize| (strengths[2 * pair] + strengths[2 * pair + 1]) / 2.0;
    let mut log = String::new();
    for line in kibitzer("simulate bridge -n 8000 --seed 7 --log -").succeeds().lines() {
        let first = dice.below(PAIRS);
        let mut pairs = [first, (first + 1 + dice.below(PAIRS - 1)) % PAIRS];
        let first_wins =
            dice.roll() < 1.0 / (1.0 + 10_f64.powf((of_pair(pairs[1]) - of_pair(first)) / 400.0));
        let end: Value =
            serde_json::from_str(&line[line.rfind(r#"{"type":"end""#).unwrap()..line.len() - 2]).unwrap();
        let tricks: i64 = ["N", "S"].iter().map(|seat| end["scores"][seat].as_i64().unwrap()).sum();
        if first_wins != (tricks > 6) {
            pairs.reverse();
        }
        let names = [2 * pairs[0], 2 * pairs[1], 2 * pairs[0] + 1, 2 * pairs[1] + 1];
        log +=
            &names.iter().fold(line.to_owned(), |line, name| line.replacen("random", &name.to_string(), 1));
        log += "\n";
    }
    let mean = strengths.iter().sum::<f64>() / strengths.len() as f64;
    let players: BTreeMap<usize, Row> =
        rank(&log).into_iter().map(|row| (row["player"].parse().unwrap(), row)).collect();
    let is_covered = |&(&player, row): &(&usize, &Row)| {
        (number(row, "rating_low")..number(row, "rating_high")).contains(&(strengths[player] - mean))
    };
    let coverage = players.iter().filter(is_covered).count() as f64 / (2 * PAIRS) as f64;
    assert!((0.92..=0.98).contains(&coverage), "{coverage}");
}
