//! Encodings, compression, folders, and damaged or oversized input.
//! `scripts/check limits` has the same limits at full size.

use crate::files::{Files, LIN, PBN, RECORD, gzip, log, zstd};
use crate::support::*;

const MIB: usize = 1 << 20;

/// Each record's line and verdict, as `3 legal`, and the messages.
#[track_caller]
fn verify(bytes: impl AsRef<[u8]>, code: i32) -> (Vec<String>, String) {
    let printed = Files::with("input", bytes).kibitzer("verify input --csv -").exits(code);
    let verdicts = rows(&printed.out).into_iter().map(|row| format!("{} {}", row["line"], row["verdict"]));
    (verdicts.collect(), printed.err)
}

#[track_caller]
fn assert_one_message(messages: &str, phrase: &str) {
    assert_eq!(messages.lines().count(), 1, "{messages}");
    assert_mentions(messages, &[phrase]);
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The same text as editors, Windows and compressors save it.
fn saved_again(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let (start, end) = text.as_bytes().split_at(50);
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \t\n").into(),
        format!("{text}\n\n\x1A").into(),
        utf16(text, u16::to_le_bytes),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        gzip(utf16(&windows, u16::to_le_bytes)),
        gzip(gzip(text)),
        [gzip(start), gzip(""), gzip(end)].concat(),
        [zstd(start), zstd(end)].concat(),
        windows.into(),
    ]
}

#[test]
fn every_format_survives_being_saved_again() {
    let indented = RECORD.replace(r#","deal""#, ",\n  \"deal\"");
    for (text, lines) in [
        (log(2), [1, 2]),
        (format!("\n{RECORD}\n\n\n{RECORD}\n"), [2, 5]),
        (format!("{indented}\n{indented}\n"), [1, 3]),
        (format!("[\n{RECORD},\n  {RECORD}\n]\n"), [2, 3]),
        (PBN.repeat(2), [1, 6]),
        (LIN.repeat(2), [1, 2]),
    ] {
        for bytes in saved_again(&text) {
            assert_eq!(verify(bytes, 0).0, lines.map(|line| format!("{line} legal")), "{text}");
        }
    }
}

#[test]
fn names_survive_every_encoding_on_standard_input() {
    let files = Files::with("unused", "");
    for bytes in saved_again(&log(1)) {
        let games = rows(&files.kibitzer("stats - --per-game -").write_stdin(bytes).succeeds());
        assert_eq!([column(&games, "player_P1"), column(&games, "player_P2")], [["Zoë"], ["李"]]);
    }
}

#[test]
fn files_that_each_have_a_bom_can_be_joined() {
    for text in [log(1), format!("[{RECORD}]\n"), LIN.to_owned()] {
        assert_eq!(verify(format!("\u{FEFF}{text}").repeat(2), 0).0, ["1 legal", "2 legal"]);
    }
}

#[test]
fn a_folder_gives_our_files_in_name_order() {
    let files = Files::with("logs/notes.txt", "not a log");
    files.write("logs/d.lin.zst", zstd(LIN));
    files.write("logs/b/old.JSONL.GZ", gzip(log(1)));
    files.write("logs/c.Pbn", PBN);
    files.write("logs/a.json", log(1));
    files.write("logs/e.jsonl.partial", "{");
    let verdicts = rows(&files.kibitzer("verify logs --csv -").succeeds().replace('\\', "/"));
    assert_eq!(
        column(&verdicts, "file"),
        ["logs/a.json", "logs/b/old.JSONL.GZ", "logs/c.Pbn", "logs/d.lin.zst"]
    );
}

#[test]
fn a_bad_file_does_not_stop_the_next() {
    let files = Files::with("good", log(1));
    files.write("bare/notes.txt", "");
    let printed = files.kibitzer("verify missing bare good --csv -").exits(2);
    assert_eq!(column(&rows(&printed.out), "file"), ["good"]);
    assert_mentions(&printed.err, &["missing: ", "bare: the folder has no"]);
}

#[test]
fn records_and_lines_are_numbered_across_blocks() {
    let (mut text, mut expected, mut line) = (String::new(), Vec::new(), 1);
    for record in 0..6000 {
        let (piece, verdict) = match record % 1000 {
            7 => (format!("{}\n", &RECORD[..30]), "unreadable"),
            500 => (format!("{{\"pad\":\"{}\",\n {}\n", "x".repeat(300_000), &RECORD[1..]), "legal"),
            _ => (format!("{RECORD}{}", "\r\n".repeat(1 + record % 3)), "legal"),
        };
        expected.push(format!("{record} {line} {verdict}"));
        line += piece.matches('\n').count();
        text += &piece;
    }
    let files = Files::with("log", text);
    for jobs in [1, 5] {
        let table = rows(&files.kibitzer(&format!("verify log --csv - --jobs {jobs}")).exits(2).out);
        let found = table.iter().map(|row| format!("{} {} {}", row["record"], row["line"], row["verdict"]));
        assert!(found.eq(expected.iter().cloned()), "with {jobs} jobs");
    }
}

#[test]
fn a_damaged_line_costs_only_itself() {
    let brackets = |text: &str| text.repeat(100_000).into_bytes();
    for (damage, phrase) in [
        (brackets("["), "stray text"),
        (brackets("[{"), "stray text"),
        (brackets("{"), "nested over 128"),
        ([br#"{"meta":"#.to_vec(), brackets("[")].concat(), "nested over 128"),
        (RECORD[..12].into(), "cut short"),
        (b"[INFO] table 7 closed".into(), "stray text"),
        (b"[] no tables".into(), "stray text"),
        (b"07|INFO|table closed".into(), "stray text"),
        (b"GET /view?lin=7".into(), "stray text"),
        (b"{\"game\":\"Zo\xEB\"}".into(), "UTF-8"),
    ] {
        let (damage, good) = ([&damage[..], b"\n"].concat(), log(1).into_bytes());
        let (verdicts, messages) = verify([&damage[..], &good].concat(), 2);
        assert_eq!(verdicts, ["1 unreadable", "2 legal"], "{messages}");
        assert_one_message(&messages, phrase);
        assert_eq!(verify([&good[..], &damage, &good].concat(), 2).0, ["1 legal", "2 unreadable", "3 legal"]);
    }
}

#[test]
fn a_line_over_the_limit_is_skipped_wherever_it_is() {
    let long = gzip("x".repeat(MIB)).repeat(17);
    for (good, start, end) in [
        (&log(1)[..], "{\"note\":\"", "\"}\n"),
        (&log(1), "", "\n"),
        (PBN, "[Event \"", "\"]\n\n"),
        (PBN, "{", "}\n\n"),
        (LIN, "qx|o9|nt|", "|\n"),
    ] {
        let line = [gzip(start), long.clone(), gzip(end)].concat();
        let (good_lines, bad_lines) = (good.lines().count(), end.lines().count());
        for (before, after) in [(0, 1), (1, 1), (1, 0)] {
            let bytes = [gzip(good.repeat(before)), line.clone(), gzip(good.repeat(after))].concat();
            let (verdicts, messages) = verify(bytes, 2);
            let at = 1 + before * good_lines;
            let all = ["1 legal".into(), format!("{at} unreadable"), format!("{} legal", at + bad_lines)];
            assert_eq!(verdicts, all[1 - before..2 + after], "{start}");
            assert_one_message(&messages, "over 16 MiB");
        }
    }
}

#[test]
fn the_limit_is_exactly_16_mib() {
    let of_size =
        |size: usize| format!("{{\"pad\":\"{}\",{}\n", "x".repeat(size - RECORD.len() - 9), &RECORD[1..]);
    assert_eq!(verify(of_size(16 * MIB) + RECORD, 0).0, ["1 legal", "2 legal"]);
    assert_eq!(verify(of_size(16 * MIB + 1) + RECORD, 2).0, ["1 unreadable", "2 legal"]);
}

#[test]
fn a_record_of_tiny_values_is_refused_briefly() {
    let record = format!("{{\"game\":\"bridge\",\"events\":[{}0]}}\n", "0,".repeat(MIB / 2));
    let (verdicts, messages) = verify(record + RECORD, 2);
    assert_eq!(verdicts, ["1 unreadable", "2 legal"]);
    assert!(messages.len() < 300);
}

#[test]
fn many_bad_lines_get_few_messages() {
    let (verdicts, messages) = verify(log(1) + &"{\n".repeat(20_000) + RECORD, 2);
    assert_eq!((verdicts.len(), &verdicts[20_001][..]), (20_002, "20002 legal"));
    assert_eq!(messages.lines().count(), 11);
    assert_mentions(&messages, &["19,990 more"]);
    let (verdicts, _) = verify(log(1) + &"x\n".repeat(200_000) + RECORD, 2);
    assert_eq!(verdicts, ["1 legal", "2 unreadable", "200002 legal"]);
}

#[test]
fn a_cut_stream_keeps_its_whole_records() {
    for text in [log(1), PBN.to_owned()] {
        let packed = gzip(&text);
        let (verdicts, messages) = verify([&packed, &packed[..packed.len() - 20]].concat(), 2);
        assert_eq!(verdicts, ["1 legal"]);
        assert_one_message(&messages, "gzip stream is cut short");
    }
    let (verdicts, messages) = verify([&zstd(log(1)), &zstd(log(1))[..40]].concat(), 2);
    assert_eq!(verdicts, ["1 legal"]);
    assert_one_message(&messages, "zstd stream is cut short");
}

#[test]
fn a_file_without_a_readable_record_gets_one_message() {
    for (bytes, phrase) in [
        (Vec::new(), "no records"),
        (b"[]\n".into(), "no records"),
        (gzip(log(1))[..100].into(), "cut short"),
        ([&b"\x89PNG\r\n\x1A\n"[..], &b"\0\xFF\n{\x80".repeat(5000)].concat(), "not a log"),
        ("7,north,3\n".repeat(5000).into(), "not a log"),
        ("{\"id\":7}\n".repeat(5000).into(), "`game` is missing"),
        (format!("server started\n{}", log(3).replace("pass", "fold")).into(), "`fold`"),
    ] {
        let files = Files::with("input", bytes);
        for command in ["verify input", "stats input", "convert input --to moves -o out"] {
            assert_one_message(&files.kibitzer(command).exits(2).err, phrase);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn tiny_records_after_a_long_one_are_not_all_held_at_once() {
    let files = Files::with("log", format!("{}\n{}{RECORD}", "x".repeat(4 * MIB), "{\n".repeat(1_500_000)));
    let printed = files.shell(r#"ulimit -v 200000; "$KIBITZER" verify log --jobs 1"#).exits(2);
    assert_mentions(&printed.out, &["1 legal"]);
}

#[test]
fn a_folder_gives_its_rotated_logs_and_counts_what_it_leaves() {
    let read = ["a.ndjson", "b.jsonl-20260301.gz", "b.jsonl.1", "b.jsonl.2.gz", "b.jsonl.2026-03-01"];
    let files = Files::with("logs/._b.jsonl", "\0\x05\x16\x07");
    for name in read.iter().chain(&["b.jsonl.bak", "c.json5", "notes.txt"]) {
        files.write(&format!("logs/{name}"), log(1));
    }
    let printed = files.kibitzer("verify logs --csv -").exits(0);
    assert_eq!(
        column(&rows(&printed.out.replace('\\', "/")), "file"),
        read.map(|name| format!("logs/{name}"))
    );
    assert_one_message(&printed.err, "left out 3 other files");
}

#[test]
fn the_warning_of_an_illegal_record_says_what_it_is_missing_from() {
    let files = Files::with("input", log(2) + &read("fixtures/illegal/must_follow_suit.jsonl"));
    for (command, missing_from) in [
        ("stats", "the statistics"),
        ("convert --to moves -o -", "the output"),
        ("report --play -o -", "the statistics and the ratings"),
    ] {
        let printed = files.kibitzer(&format!("{command} input")).exits(1);
        assert_mentions(&printed.err, &[&format!("left out of {missing_from}: 1 illegal of 3 records")]);
    }
}

#[test]
fn a_file_that_is_reached_twice_is_read_once() {
    let files = Files::with("logs/a.jsonl", log(1));
    std::fs::hard_link(files.path("logs/a.jsonl"), files.path("link")).unwrap();
    for command in ["verify --csv -", "stats --csv -", "audit --csv -", "convert --to moves -o -"] {
        let once = files.kibitzer(&format!("{command} logs")).succeeds();
        for names in ["logs logs/a.jsonl", "logs link", "logs ./logs"] {
            let printed = files.kibitzer(&format!("{command} {names}")).exits(0);
            assert_eq!(printed.out, once);
            assert_mentions(&printed.err, &["left out 1 repeated file"]);
        }
    }
}

#[test]
fn archives_and_long_windows_are_named_for_what_they_are() {
    let mut tar = vec![0; 512];
    tar[..11].copy_from_slice(b"games.jsonl");
    tar[257..263].copy_from_slice(b"ustar\0");
    tar.extend(log(2).bytes());
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    std::io::Write::write_all(&mut encoder, log(2).as_bytes()).unwrap();
    for (bytes, phrase) in
        [(gzip(&tar), "tar archive"), (tar, "tar archive"), (encoder.finish().unwrap(), "long window")]
    {
        let (verdicts, messages) = verify(bytes, 2);
        assert_one_message(&messages, phrase);
        assert!(verdicts.is_empty() && !messages.contains("damaged"));
    }
}

#[test]
fn json_that_is_no_record_points_to_the_help() {
    for text in [r#"{"table":7}"#, r#"{"game":7}"#, r#"{"game":"beast","turns":[]}"#, "[1, 2]"] {
        assert_one_message(&verify(text, 2).1, "--map");
    }
    assert_mentions(&kibitzer("verify --help").succeeds(), &["a log of your own", "[[line]]"]);
}

#[test]
fn a_records_own_text_does_not_choose_the_message() {
    let (_, messages) = verify(r#"{"game":"beast","rules":"x: stray text"}"#, 2);
    assert_one_message(&messages, "unknown preset");
}

#[test]
fn half_an_emoji_becomes_a_replacement_character() {
    let record = RECORD.replace("Cy", r"\ud83d\ude00 \ud83d, \ude00\ud83d\n!");
    let games = rows(&Files::with("log", record).kibitzer("stats log --per-game -").succeeds());
    assert_eq!(column(&games, "player_P3"), ["😀 \u{FFFD}, \u{FFFD}\u{FFFD}\n!"]);
}

#[test]
fn a_named_encoding_is_used_unless_a_file_has_a_bom() {
    // In Shift JIS the second byte of ポ is that of `|`.
    for (label, name, text) in [
        ("windows-1250", "Łęcka", format!("[North \"Łęcka\"]\n{PBN}")),
        ("shift_jis", "ポール", format!("pn|s,w,ポール,e|{LIN}")),
    ] {
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
        let files = Files::with("plain", encoding.encode(&text).0);
        files.write("marked", format!("\u{FEFF}{text}"));
        let table = files.kibitzer(&format!("stats plain marked --encoding {label} --per-game -")).succeeds();
        assert_eq!(column(&rows(&table), "player_N"), [name, name]);
        assert_mentions(&files.kibitzer(&format!("replay plain --encoding {label}")).succeeds(), &[name]);
    }
    assert_mentions(
        &Files::with("a", PBN).kibitzer("verify a --encoding polish").is_refused(),
        &["`polish`"],
    );
}

#[test]
fn an_encoding_without_a_decoder_is_refused_as_such() {
    for label in ["iso-2022-kr", "hz-gb-2312", "iso-2022-cn"] {
        let message = Files::with("a", PBN).kibitzer(&format!("verify a --encoding {label}")).is_refused();
        assert_mentions(&message, &[label, "cannot be read", "UTF-8"]);
    }
}

#[test]
fn a_json_line_after_bridge_boards_does_not_decide_the_format() {
    let link = format!("https://example.org/?lin={}", LIN.replace('|', "%7C"));
    for (boards, phrase) in [(PBN, "is not PBN"), (LIN, "is not LIN"), (&link, "is not a handviewer link")] {
        let (verdicts, messages) = verify(format!("{}\n{RECORD}\n", boards.trim_end()), 2);
        let record_line = boards.trim_end().lines().count() + 1;
        assert_eq!(verdicts, ["1 legal".to_owned(), format!("{record_line} unreadable")], "{messages}");
        assert_one_message(&messages, phrase);
    }
}

#[test]
fn text_above_an_array_is_named_as_the_cause() {
    for above in ["// exported today", "```json"] {
        let messages = verify(format!("{above}\n[\n {RECORD}\n]\n"), 2).1;
        assert_one_message(&messages, &format!("`{above}` stands above an array"));
    }
}

#[test]
fn seats_and_cards_may_be_in_words() {
    for (game, short, in_words) in [
        ("bridge", "S12", "the Queen of Spades"),
        ("bridge", "H5", "5 of hearts"),
        ("contract-bridge", "DT", "Ten of Diamonds"),
        ("doudizhu", "C2", "2 of Clubs"),
        ("doudizhu", "R", "the red joker"),
        ("zhajinhua", "SA", "ACE OF SPADES"),
    ] {
        let log = simulated_log(game, 20);
        let worded =
            log.replace(&format!("\"{short}\""), &format!("\"{in_words}\"")).replace("\"N\"", "\"North\"");
        assert!(worded.contains(in_words));
        assert_eq!(kibitzer("convert - --to events -o -").write_stdin(worded).succeeds(), log);
    }
}

#[test]
fn the_time_of_a_decision_is_kept_and_anything_else_in_its_place_is_absent() {
    let mut record = records(&simulated_log("bridge", 1)).remove(0);
    let times = [
        serde_json::json!(1_700_000_000.5),
        "2023-11-14T22:13:22Z".into(),
        serde_json::json!({"at": "noon"}),
    ];
    for (event, time) in (1..).zip(times) {
        record["events"][event]["time"] = time;
    }
    let log = kibitzer("convert - --to moves -o -").write_stdin(log_of(&[record])).exits(0).out;
    let table = rows(&kibitzer("stats - --per-event -").write_stdin(log).succeeds());
    assert_eq!(column(&table[..4], "time"), ["", "1700000000500", "1700000002000", ""]);
    assert_eq!(column(&table[..4], "think_ms"), ["", "", "1500", ""]);
}
