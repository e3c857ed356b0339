//! Outputs are whole or absent, spare the inputs, and keep text from a log harmless.

use std::fs;
use std::io::Read;

use crate::files::{Files, RECORD, log};
use crate::support::{Run, assert_mentions, column, rows};

const HEADER: &str = "game,rules,players,metric,key,n,mean,ci_low,ci_high\n";

#[test]
fn an_output_that_is_an_input_is_refused() {
    let files = Files::with("logs/log.jsonl", log(2));
    fs::hard_link(files.path("logs/log.jsonl"), files.path("hard")).unwrap();
    for arguments in [
        "stats logs/log.jsonl --csv ./logs/log.jsonl",
        "stats logs/log.jsonl --per-game logs/../logs/log.jsonl",
        "stats logs --per-event logs/log.jsonl",
        "verify logs/log.jsonl --csv hard",
        "convert hard --to events -o logs/log.jsonl",
    ] {
        assert_mentions(&files.kibitzer(arguments).is_refused(), &["also an input"]);
        assert_eq!([files.read("logs/log.jsonl"), files.read("hard")], [log(2), log(2)]);
    }
}

#[test]
fn an_input_is_not_used_as_the_partial_file() {
    let files = Files::with("log.partial", log(1));
    files.kibitzer("convert log.partial --to events -o log").is_refused();
    assert_eq!(files.read("log.partial"), log(1));
}

#[test]
fn outputs_that_cannot_be_written_are_refused_before_any_is() {
    let files = Files::with("log", log(1));
    for second in ["./out", "nowhere/out", "."] {
        files.kibitzer(&format!("stats log --csv out --per-game {second}")).is_refused();
        assert_eq!(files.names(), ["log"]);
    }
}

#[test]
fn a_missing_input_does_not_cost_an_earlier_output() {
    let files = Files::with("out", "earlier");
    files.kibitzer("convert typo --to moves -o out").exits(2);
    assert_eq!((files.read("out"), files.names().len()), ("earlier".into(), 1));
}

#[test]
fn the_name_chooses_the_compression() {
    let files = Files::with("log", log(1));
    let mut texts = [String::new(), String::new()];
    files.kibitzer("stats log --csv out.gz").succeeds();
    files.kibitzer("stats log --csv out.zst").succeeds();
    let open = |name| fs::File::open(files.path(name)).unwrap();
    flate2::read::MultiGzDecoder::new(open("out.gz")).read_to_string(&mut texts[0]).unwrap();
    zstd::Decoder::new(open("out.zst")).unwrap().read_to_string(&mut texts[1]).unwrap();
    assert!(texts.iter().all(|text| text.starts_with(HEADER) && !text.contains('\r')));
    assert_eq!(files.names(), ["log", "out.gz", "out.zst"]);
}

#[test]
fn formulas_become_text_and_numbers_stay_numbers() {
    let cells = ["=1+1", "+A1", "-A1", "@SUM(A1)", "-3", "a,\"b\"\nc"];
    let with_id = |id| format!("{{\"meta\":{},{}\n", serde_json::json!({ "id": id }), &RECORD[1..]);
    let files = Files::with("log", cells.map(with_id).concat());
    for command in ["verify log --meta id --csv -", "stats log --meta id --per-game -"] {
        let table = rows(&files.kibitzer(command).succeeds());
        assert_eq!(column(&table, "id"), ["'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "-3", "a,\"b\"\nc"]);
    }
}

#[test]
fn control_characters_are_escaped_in_text_and_messages() {
    let named = RECORD.replace("Cy", r"Cy\u001b[2J\u0007\u009b\r");
    let files = Files::with("log", format!("{named}\nnoise\x1B[2J\x07\n"));
    for (command, code) in [("replay log", 0), ("stats log --by player", 2), ("verify log", 2)] {
        // With colour on, no escape sequence is stripped on the way out.
        let printed = files.kibitzer(command).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").exits(code);
        let text = printed.out + &printed.err;
        assert_mentions(&text, &["[2J"]);
        assert!(!text.contains("\x1B[2J") && !text.contains(['\x07', '\u{9B}', '\r']), "{text:?}");
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    #[test]
    fn an_input_is_known_through_symlinks_and_redirections() {
        let files = Files::with("log", log(2));
        symlink("log", files.path("link")).unwrap();
        for arguments in ["log --csv link", "link --csv log", "- --csv log <log", "log --csv - >>log"] {
            let message = files.shell(&format!(r#""$KIBITZER" stats {arguments}"#)).is_refused();
            assert_mentions(&message, &["also an input"]);
            assert_eq!(files.read("log"), log(2));
        }
    }

    #[test]
    fn a_write_that_fails_leaves_the_earlier_file() {
        let files = Files::with("log", log(500));
        files.write("out", "earlier");
        for arguments in [
            "simulate bridge -n 100 --seed 1 --log out",
            "verify log --csv out",
            "stats log --per-event out",
            "convert log --to events -o out",
        ] {
            let script = format!(r#"trap '' XFSZ; ulimit -f 4; "$KIBITZER" {arguments}"#);
            assert_mentions(&files.shell(&script).exits(2).err, &["out: "]);
            assert_eq!(files.read("out"), "earlier");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_device_is_an_error() {
        let files = Files::with("log", log(1));
        for arguments in
            ["stats log --csv /dev/full", "stats log >/dev/full", "verify log --csv - >/dev/full"]
        {
            let message = files.shell(&format!(r#""$KIBITZER" {arguments}"#)).is_refused();
            assert_mentions(&message, &["No space left"]);
        }
    }

    /// The exit code and the messages of a command whose reader leaves after one line.
    fn into_head(files: &Files, arguments: &str) -> (String, String) {
        let printed =
            files.shell(&format!(r#"("$KIBITZER" {arguments}; echo $? >code) | head -n 1"#)).exits(0);
        (files.read("code").trim().to_owned(), printed.err)
    }

    #[test]
    fn a_closed_pipe_ends_quietly_with_what_was_found_so_far() {
        let files = Files::with("good", log(40_000));
        files.write("bad", log(40_000).replacen(r#""pass","pass","pass""#, r#""pass""#, 1));
        assert_eq!(into_head(&files, "verify good --csv -"), ("0".into(), String::new()));
        assert_eq!(into_head(&files, "verify bad --csv -"), ("1".into(), String::new()));
        assert_eq!(into_head(&files, "convert bad --to events -o -"), ("1".into(), String::new()));
    }

    #[test]
    fn a_closed_pipe_that_costs_another_output_is_an_error() {
        let files = Files::with("log", log(20_000));
        let (code, messages) = into_head(&files, "stats log --per-event - --per-game out");
        assert_eq!((code.as_str(), files.names()), ("2", vec!["code".to_owned(), "log".to_owned()]));
        assert_mentions(&messages, &["before out could be written"]);
    }

    #[test]
    fn a_named_pipe_that_breaks_is_an_error() {
        let files = Files::with("log", log(40_000));
        let script = r#"mkfifo out; head -n 1 out >/dev/null & "$KIBITZER" verify log --csv out"#;
        assert_mentions(&files.shell(script).is_refused(), &["out: Broken pipe"]);
    }

    #[test]
    fn a_symlink_stays_and_its_target_is_written() {
        let files = Files::with("log", log(1));
        files.write("tables/old", "earlier");
        for target in ["old", "new"] {
            symlink(format!("tables/{target}"), files.path(target)).unwrap();
            files.kibitzer(&format!("stats log --csv {target}")).succeeds();
            assert!(files.path(target).is_symlink());
            assert!(files.read(&format!("tables/{target}")).starts_with(HEADER));
        }
    }

    #[test]
    fn pipes_and_devices_are_used_as_they_are() {
        let files = Files::with("log", log(1));
        let script =
            r#"mkfifo in out; cat log >in & "$KIBITZER" stats in --csv out >/dev/null & cat out; wait"#;
        assert!(files.shell(script).succeeds().starts_with(HEADER));
        assert!(files.path("out").metadata().unwrap().file_type().is_fifo());
        files.kibitzer("stats log --csv /dev/null --per-game /dev/null").succeeds();
    }

    #[test]
    fn a_new_file_follows_the_umask_and_a_private_one_stays_private() {
        let files = Files::with("log", log(1));
        let script = r#"umask 022; : >old; chmod 600 old; "$KIBITZER" stats log --csv new --per-game old"#;
        files.shell(script).succeeds();
        let mode = |name| files.path(name).metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!([mode("new"), mode("old")], [0o644, 0o600]);
    }
}

#[test]
fn input_with_nothing_readable_replaces_no_output() {
    let files = Files::with("junk", "{\"id\":7}\n");
    for command in [
        "verify junk --csv",
        "stats junk --csv",
        "stats junk --tally",
        "stats junk --per-game",
        "stats junk --per-event",
        "audit junk --csv",
        "report junk -o",
        "replay junk --html",
        "convert junk --to moves -o",
        "simulate beast --deals junk --log",
        "match beast greedy random --deals junk --csv",
    ] {
        files.write("out", "earlier");
        files.write("out.partial", "unfinished");
        files.kibitzer(&format!("{command} out")).exits(2);
        assert_eq!([files.read("out"), files.read("out.partial")], ["earlier", "unfinished"], "{command}");
    }
}

#[test]
fn every_command_sets_an_earlier_partial_file_aside() {
    let files = Files::with("log", log(1));
    for command in [
        "verify log --csv",
        "stats log --tally",
        "audit log --csv",
        "report log -o",
        "replay log --html",
        "convert log --to moves -o",
        "simulate beast --csv",
        "match beast greedy random -n 2 --log",
    ] {
        files.write("out.partial", "unfinished".repeat(20_000));
        let printed = files.kibitzer(&format!("{command} out")).exits(0);
        assert_mentions(&printed.err, &["out.partial", "is kept as out.earlier-1.partial"]);
        assert!(!files.read("out").contains("unfinishedunfinished"), "{command}");
        assert_eq!(files.names(), ["log", "out", "out.earlier-1.partial"]);
        assert_eq!(files.read("out.earlier-1.partial"), "unfinished".repeat(20_000));
        std::fs::remove_file(files.path("out.earlier-1.partial")).unwrap();
    }
}

#[test]
fn a_read_only_output_is_refused() {
    let files = Files::with("log", log(1));
    files.write("out", "earlier");
    let mut permissions = files.path("out").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(files.path("out"), permissions).unwrap();
    assert_mentions(&files.kibitzer("stats log --csv out").is_refused(), &["out: this file is read-only"]);
    assert_eq!(files.read("out"), "earlier");
}

#[test]
fn a_name_that_promises_another_format_gets_a_warning() {
    let files = Files::with("log", log(1));
    for name in ["out.parquet", "out.XLSX", "out.json.gz"] {
        let printed = files.kibitzer(&format!("stats log --per-game {name}")).exits(0);
        assert_mentions(&printed.err, &[&format!("{name} gets CSV")]);
    }
    assert_eq!(files.kibitzer("stats log --per-game out.csv.gz --tally out.json").exits(0).err, "");
}

#[test]
fn a_bots_notes_cannot_make_a_record_too_large_to_read() {
    let bot = "import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message['type'] == 'hello': print(json.dumps({'name': 'chatty'}), flush=True)
    if message['type'] == 'turn':
        quiet = [move for move in message['legal'] if 'x' not in move]
        print(json.dumps({'move': (quiet or message['legal'])[0], 'note': 'n' * 60000}), flush=True)
";
    let files = Files::with("bot.py", bot);
    let mut run = files.kibitzer("simulate beast --seed 1 --rule quiet_limit=300 --log log --csv - -p");
    let printed = run.arg("exec:python3 bot.py").exits(0);
    assert_mentions(&printed.err, &["game 0: left out the last", "notes"]);
    assert_mentions(&files.kibitzer("verify log").succeeds(), &["1 legal"]);
    assert!(files.read("log").len() > 15 << 20);
}
