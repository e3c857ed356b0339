//! `--map`

use crate::support::*;

const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/maps");
const HOMEWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/homework");

/// Three seats of Zha Jin Hua, in a log whose seats are 0 to 5.
const MAP: &str = r#"
game = "zhajinhua"
id = "{t}"
seats = [0, 1, 2, 3, 4, 5]

[[line]]
when = { op = "deal" }
hands = "{hands}"
players = "{users}"

[[line]]
when = { op = "do" }
seat = "{seat}"
move = "{move}"

[[line]]
when = { op = "end" }
scores = "{scores}"
"#;

/// P1 folds, and P2 wins the ante.
fn game(table: u32) -> String {
    format!(
        "{{\"t\":{table},\"op\":\"deal\",\"hands\":[\"S2 S3 S4\",\"H2 H3 H9\"],\"users\":[\"ann\",\"bo\"]}}\n\
         {{\"t\":{table},\"op\":\"do\",\"seat\":0,\"move\":\"fold\"}}\n\
         {{\"t\":{table},\"op\":\"end\",\"scores\":[-1,1]}}\n"
    )
}

fn verified(map: &str, log: impl AsRef<[u8]>, code: i32) -> (Vec<Row>, String) {
    let folder = Folder::new();
    folder.write("map.toml", map);
    folder.write("night.log", log);
    let run = folder.kibitzer("verify night.log --map map.toml --meta id --csv -").exits(code);
    (rows(&run.out), run.err)
}

fn converted(format: &str, log: impl AsRef<[u8]>) -> String {
    kibitzer("convert - --to events -o - --map")
        .arg(format!("{MAPS}/server-{format}.toml"))
        .write_stdin(log.as_ref())
        .exits(1)
        .out
}

/// Each game of the log has one of the values in one field of one move. A `seat` with a space in its template rules out
/// the quick ways.
#[test]
fn usual_lines_read_as_they_do_the_long_way() {
    let values = r#"0 1 01 1.0 1.5 -1 1e0 54 null true "" "1" "1.0" "\u0031" "x" "pass" "33" "out" "bid" {} [] [[]] [6] [6,]
        [06] [6,4] [6.0] [54] [-1] ["6"] ["H4"] ["H4,D4"] ["H4",4] [""] 1798761606 1798761606.25 1798761606.250"#;
    let night = read(format!("{MAPS}/server.jsonl"));
    let game = Vec::from_iter(night.lines().filter(|line| line.contains(r#""table":2,"round":1,"#)));
    let (mut log, mut table) = (String::new(), 0);
    for field in ["ts", "round", "op", "seat", "cards"] {
        for value in values.split_whitespace().flat_map(|value| [value.to_owned(), value.replace('1', " 1")])
        {
            let mut lines = Vec::from_iter(game.iter().map(|&line| line.to_owned()));
            let mut changed: serde_json::Value = serde_json::from_str(&lines[3]).unwrap();
            let usual = format!(r#""{field}":{}"#, changed[field].take());
            lines[3] = lines[3].replace(&usual, &format!(r#""{field}":{value}"#));
            table += 1;
            log += &(lines.join("\n") + "\n").replace(r#""table":2,"#, &format!(r#""table":{table},"#));
        }
    }
    let map = read(format!("{MAPS}/server-json.toml"));
    let (quick, warnings) = verified(&map, &log, 2);
    let (long, _) = verified(&map.replace(r#"seat = "{seat}""#, r#"seat = "{seat} ""#), &log, 2);
    assert_eq!(long.len(), quick.len());
    for (long, quick) in long.iter().zip(&quick) {
        // The two templates have their own words for a list where a seat belongs.
        let both_refuse_the_seat = [long, quick].iter().all(|row| row["message"].contains(": seat: "));
        assert!(long == quick || both_refuse_the_seat, "{long:?} against {quick:?}");
    }
    assert_mentions(&warnings, &["passed over the time"]);
    for verdict in ["legal", "illegal", "unreadable"] {
        assert!(column(&quick, "verdict").contains(&verdict));
    }
}

#[test]
fn the_three_formats_of_one_night_give_the_same_records() {
    let of_json = converted("json", read(format!("{MAPS}/server.jsonl")));
    assert_eq!(records(&of_json).len(), 2);
    assert_eq!(records(&of_json)[0]["rules"]["base"], 10);
    assert!(events(&records(&of_json)[0])[1]["time"].is_u64());
    assert_eq!(converted("csv", read(format!("{MAPS}/server.csv"))), of_json);
    assert_eq!(converted("text", read(format!("{MAPS}/server.log"))), of_json);
    kibitzer("verify -").write_stdin(of_json).succeeds();
}

#[test]
fn csv_reads_as_spreadsheets_and_databases_save_it() {
    let clean = read(format!("{MAPS}/server.csv"));
    let rewritten = |cell: &dyn Fn(&str) -> String, delimiter: &str, end: &str| -> String {
        clean.lines().map(|line| Vec::from_iter(line.split(',').map(cell)).join(delimiter) + end).collect()
    };
    let as_postgres = |cell: &str| match (cell.contains('|'), cell.contains(' ')) {
        (true, _) => format!("\"{{{{{}}}}}\"", cell.replace(' ', ",").replace('|', "},{")),
        (_, true) => format!("\"{{{}}}\"", cell.replace(' ', ",")),
        _ => cell.to_owned(),
    };
    let as_pandas = |cell: &str| if cell.len() == 1 { format!("{cell}.0") } else { cell.to_owned() };
    let (header, rest) = clean.split_once('\n').unwrap();
    for saved in [
        format!("\u{FEFF}sep=;\r\n{};;;\r\n", rewritten(&str::to_owned, ";", "\r\n")),
        rewritten(&|cell| format!("\"{cell}\""), ",", "\r\n"),
        rewritten(&|cell| if cell.is_empty() { "\\N" } else { cell }.to_owned(), "\t", "\n"),
        rewritten(&as_postgres, ",", "\n"),
        rewritten(&as_pandas, ",", "\n"),
        format!("{header}\n1,1,1,chat,0,,\"hello,\nall\"\n\n{header}\n{}", rest.trim_end()),
    ] {
        assert_eq!(converted("csv", &saved), converted("csv", &clean), "{saved}");
    }
}

#[test]
fn our_own_narration_is_read_back() {
    let log = simulated_log("bridge", 2);
    let told = |record| kibitzer(&format!("replay - --record {record}")).write_stdin(&*log).succeeds();
    let again = kibitzer("convert - --to events -o - --map")
        .arg(format!("{MAPS}/narration.toml"))
        .write_stdin(told(0) + &told(1))
        .succeeds();
    for (read_back, original) in records(&again).iter().zip(records(&log)) {
        assert_eq!(
            (&read_back["events"], &read_back["players"]),
            (&original["events"], &original["players"])
        );
    }
    assert_eq!(records(&again).len(), 2);
}

#[test]
fn each_of_the_usual_bugs_of_a_class_is_found() {
    let of_class = |command: &str| {
        let mut run = kibitzer(&format!("{command} outputs --map class.toml --csv -"));
        rows(&run.current_dir(HOMEWORK).exits(1).out)
    };
    let marks = of_class("verify");
    assert_eq!(
        column(&marks, "rule"),
        ["", "", "", "must_follow_suit", "wrong_outcome", "out_of_turn", "duplicate_card", "truncated", ""]
    );
    let line: usize = marks[4]["message"].split([' ', ':']).nth(1).unwrap().parse().unwrap();
    assert!(read(format!("{HOMEWORK}/outputs/05.txt")).lines().nth(line - 1).unwrap().starts_with("Winner"));
    let unshuffled = of_class("audit").into_iter().find(|row| row["test"] == "unshuffled").unwrap();
    assert_eq!((unshuffled["statistic"].as_str(), unshuffled["verdict"].as_str()), ("1.000000", "fail"));
    assert_mentions(&unshuffled["detail"], &["09.txt"]);
}

#[test]
fn a_wrong_map_is_refused_with_its_line() {
    for (right, wrong, phrases) in [
        ("seat = ", "saet = ", ["map.toml:13", "did you mean `seat`"]),
        ("\"zhajinhua\"", "\"poker\"", ["map.toml:2", "unknown game"]),
        ("id = \"{t}\"", "id = \"{t\"", ["map.toml:3", "brace"]),
        ("id = \"{t}\"", "id = {t}", ["map.toml:3", "not TOML"]),
        ("id = \"{t}\"", "cards = \"S2 S1\"", ["map.toml:3", "`S1` is not a card"]),
        ("id = \"{t}\"", "rules = { seats = 9 }", ["map.toml:3", "from 2 to 6"]),
        ("id = \"{t}\"", "format = \"text\"", ["map.toml:6", "needs a group"]),
        ("hands = ", "meta.hands = ", ["map.toml:6", "no [[line]] gives `hands`"]),
        ("when = { op = \"do\" }", "", ["map.toml:16", "no line gets here"]),
        ("when = { op = \"do\" }", "match = \"(\"", ["map.toml:12", "format = \"text\""]),
    ] {
        let folder = Folder::new();
        folder.write("map.toml", MAP.replace(right, wrong));
        assert_mentions(&folder.kibitzer("verify absent.log --map map.toml").is_refused(), &phrases);
    }
}

#[test]
fn a_bad_line_costs_its_own_game_and_no_other() {
    for (right, wrong, phrases) in [
        ("\"seat\":0,", "", ["line 5", "no field `seat`; it has move, op and t"]),
        ("\"seat\":0", "\"seat\":9", ["line 5", "unknown seat `9`"]),
        ("fold", "flod", ["line 5", "`flod` is not a move"]),
        ("S2 S3", "S2 77", ["night.log:4", "`77` is not a card"]),
    ] {
        let (found, errors) = verified(MAP, game(1) + &game(2).replace(right, wrong) + &game(3), 2);
        assert_eq!(column(&found, "verdict"), ["legal", "unreadable", "legal"]);
        assert_eq!(column(&found, "id"), ["1", "2", "3"]);
        assert_mentions(&errors, &phrases);
    }
    let numbered = MAP.replace("seats =", "first_card = 1\ncards = 'S2 - S4'\nseats =");
    for number in ["0", "2", "4"] {
        let (_, errors) = verified(&numbered, game(1).replace("S2 S3", &format!("1 {number}")), 2);
        assert_mentions(&errors, &[&format!("{number} is the number of no card"), "from 1 to 3"]);
    }
}

#[test]
fn no_line_is_dropped_in_silence() {
    let late_move = game(1).lines().nth(1).unwrap().to_owned();
    let log = format!("{}{{\"op\":\"chat\"}}\n{{\"t\":2,\"op\n{late_move}\n{}", game(1), game(2));
    let (found, errors) = verified(MAP, &log, 2);
    assert_eq!(column(&found, "line"), ["1", "4", "5", "6", "7"]);
    assert_mentions(
        &errors,
        &[
            "night.log:4: no [[line]] of the map fits",
            "5: the line is cut short",
            "after the end of game `1`",
        ],
    );

    let (found, warnings) = verified(MAP, game(1).split_once('\n').unwrap().1.to_owned() + &game(2), 0);
    assert_eq!(found.len(), 1);
    assert_mentions(&warnings, &["night.log:1: passed over 2 lines"]);
}

#[test]
fn a_row_that_is_cut_inside_a_quote_does_not_swallow_the_next() {
    let row = |table| {
        format!(
            "{table},deal,\"[[\"\"S2 S3 S4\"\"],[\"\"H2 H3 H9\"\"]]\",,,,\n{table},do,,,0,fold,\n{table},end,,,,,-1 1\n"
        )
    };
    let log = format!("t,op,hands,users,seat,move,scores\n{}9,deal,\"[[\n{}", row(1), row(2));
    let (found, _) = verified(&format!("format = 'csv'\n{MAP}"), log, 2);
    assert_eq!(column(&found, "verdict"), ["legal", "unreadable", "legal"]);
    assert_eq!(column(&found, "line"), ["2", "5", "6"]);
}

#[test]
fn a_game_closes_when_it_is_dealt_again_and_is_partial_at_the_end_of_the_log() {
    let deal = game(1).lines().next().unwrap().to_owned() + "\n";
    let (found, _) = verified(MAP, deal.clone() + &game(1) + &deal, 1);
    assert_eq!(column(&found, "verdict"), ["illegal", "legal", "partial"]);
    assert_eq!(found[0]["rule"], "truncated");
}

#[test]
fn a_game_runs_on_from_a_rotated_log_and_a_fault_names_its_file() {
    let folder = Folder::new();
    let log = game(1).replace("-1,1", "-2,2");
    let (older, newer) = log.split_once('\n').unwrap();
    folder.write("map.toml", MAP);
    folder.write("night.log.1", older);
    folder.write("night.log", newer);
    let found = rows(&folder.kibitzer("verify night.log night.log.1 --map map.toml --csv -").exits(1).out);
    assert_eq!(column(&found, "file"), ["night.log.1"]);
    assert_mentions(&found[0]["message"], &["night.log:2: the scores are P1 -2, P2 2"]);
    assert_mentions(
        &folder.kibitzer("verify night.log --map map.toml --csv map.toml").is_refused(),
        &["also an input"],
    );
}

#[test]
fn a_table_may_have_empty_seats_and_a_player_may_stand_for_a_seat() {
    let log = r#"{"t":1,"op":"deal","hands":{"1":"S2 S3 S4","4":"H2 H3 H9"},"users":{"1":"ann","4":"bo"}}
{"t":1,"op":"do","seat":"bo","move":"call"}
{"t":1,"op":"do","seat":1,"move":"call"}
{"t":1,"op":"do","seat":4,"move":"compare ann"}
{"t":1,"op":"end","scores":{"ann":4,"bo":-4}}"#;
    assert_eq!(column(&verified(MAP, log, 0).0, "verdict"), ["legal"]);
}

#[test]
fn scores_are_compared_after_the_rake() {
    let map = MAP.replace("seats =", "rake = 0.05\nrules.base = 100\nseats =");
    for (scores, code) in [("-100,95", 0), ("-100,94", 0), ("-100,95.5", 0), ("-100,100", 1), ("-95,95", 1)] {
        verified(&map, game(1).replace("-1,1", scores), code);
    }
}

#[test]
fn a_kitty_may_be_logged_after_the_bids_and_is_checked() {
    let map = r#"game = "doudizhu"
format = "text"
line = [
    { match = 'deal (?P<hands>.*)', hands = "{hands}" },
    { match = 'kitty (?P<cards>.*)', kitty = "{cards}" },
    { match = '(?P<seat>P.) (?P<move>.*)', seat = "{seat}", move = "{move}" },
    { match = 'stop', stop = "stop" },
]"#;
    let log =
        "deal 33334444555566667 88889999TTTTJJJJQ QQQKKKKAAAA2222BR\nP2 bid 3\nkitty 777\nP2 777\nstop\n";
    assert_eq!(column(&verified(map, log, 0).0, "verdict"), ["partial"]);
    assert_eq!(
        column(&verified(map, log.replace("kitty 777", "kitty 778"), 1).0, "rule"),
        ["duplicate_card"]
    );
}

#[test]
fn threads_change_nothing_and_other_commands_take_a_map() {
    let folder = Folder::new();
    folder.write("map.toml", MAP);
    let games = Vec::from_iter((0..6000).map(game));
    let log: String = (0..3)
        .flat_map(|line| games.iter().map(move |game| game.split_inclusive('\n').nth(line).unwrap()))
        .collect();
    folder.write("night.log", log);
    let table = |jobs| {
        folder
            .kibitzer(&format!("stats night.log --map map.toml --per-game - --meta id -j {jobs}"))
            .succeeds()
    };
    assert_eq!((rows(&table(1)).len(), table(3)), (6000, table(1)));
    assert_mentions(
        &folder.kibitzer("review night.log --map map.toml --worst 1").succeeds(),
        &["replay night.log --map map.toml"],
    );
    assert_mentions(
        &folder.kibitzer("replay night.log --map map.toml --record 5999").succeeds(),
        &["P1 ann"],
    );
    folder.kibitzer("simulate zhajinhua --rule seats=2 --deals night.log --map map.toml -n 5").succeeds();
}

#[test]
fn a_log_of_events_without_a_map_is_told_of_maps() {
    for log in ["server.jsonl", "server.csv", "server.log"] {
        assert_mentions(&kibitzer("verify").arg(format!("{MAPS}/{log}")).exits(2).err, &["--map"]);
    }
}

#[test]
fn every_payment_is_checked() {
    let map = format!("{MAP}[[line]]\nwhen = {{ op = 'pay' }}\nseat = '{{seat}}'\nscore = '{{sum}}'\n");
    let played = game(1).lines().take(2).map(|line| format!("{line}\n")).collect::<String>();
    let paid = |payments: &[(u8, i32)]| {
        let line =
            |(seat, sum): &(u8, i32)| format!("{{\"t\":1,\"op\":\"pay\",\"seat\":{seat},\"sum\":{sum}}}\n");
        played.clone() + &payments.iter().map(line).collect::<String>()
    };
    assert_eq!(column(&verified(&map, paid(&[(2, 0), (0, -1), (1, 1), (3, 0)]), 0).0, "verdict"), ["legal"]);
    for (payments, phrase) in [
        ([(0, -1), (1, 1), (1, 999)], "a score comes after the end of game `1`"),
        ([(1, 999), (1, 1), (0, -1)], "the seat P2 gets a second score"),
        ([(2, 500), (0, -1), (1, 1)], "the seat P3 has no hand"),
    ] {
        assert_mentions(&verified(&map, paid(&payments), 2).1, &[phrase]);
    }
    let (found, _) = verified(&map, played.clone() + &game(1), 1);
    assert_eq!(column(&found, "rule"), ["truncated", ""]);
}

#[test]
fn a_game_without_a_deal_is_not_taken_for_the_rest_of_an_illegal_one() {
    let illegal = game(1).replace("fold", "raise 99");
    let (found, errors) = verified(MAP, illegal + game(1).split_once('\n').unwrap().1, 2);
    assert_eq!(column(&found, "verdict"), ["illegal", "unreadable"]);
    assert_mentions(&errors, &["night.log:4: a move comes after the end"]);
}

#[test]
fn a_time_that_cannot_be_read_gets_a_warning() {
    for time in ["01.02.2027 10:00:00", "20270201100000"] {
        let log = game(1).replace("\"fold\"", &format!("\"fold\",\"at\":\"{time}\""));
        let (_, warnings) = verified(&format!("time = '{{at}}'\n{MAP}"), log, 0);
        assert_mentions(&warnings, &["night.log:2: passed over the time of 1 line"]);
    }
}

#[test]
fn a_list_of_names_needs_one_for_each_seat() {
    let map = "game = 'doudizhu'\n[[line]]\nhands = '{hands}'\nplayers = '{users}'";
    let (_, errors) = verified(map, r#"{"hands":["3","4","5"],"users":["ann","bo"]}"#, 2);
    assert_mentions(&errors, &["players: the list has 2 items, and there are 3 seats"]);
}
