//! What a new user meets: help, completions, and the answer to a mistake.

use crate::support::{Folder, GAMES, Run, assert_mentions, kibitzer};

/// The commands that `--help` lists.
fn commands() -> Vec<String> {
    let help = kibitzer("--help").succeeds();
    let listed = help.lines().take_while(|line| *line != "Options:");
    // A description that wraps is indented further than a name.
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> = names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect();
    assert_mentions(&commands.join(" "), &["simulate", "verify", "stats", "replay", "hand", "rules"]);
    commands
}

#[test]
fn every_help_page_has_examples() {
    assert_mentions(&kibitzer("--help").succeeds(), &["Examples:", "Exit codes"]);
    for command in commands() {
        let help = kibitzer(&format!("{command} --help")).succeeds();
        let examples = help.split_once("Examples:").unwrap_or_default().1;
        assert!(examples.contains(&format!("kibitzer {command}")), "no example in:\n{help}");
    }
}

#[test]
fn completions_know_every_command() {
    let commands = commands();
    let commands: Vec<_> = commands.iter().map(String::as_str).collect();
    for shell in ["bash", "zsh", "fish"] {
        let script = kibitzer(&format!("completions {shell}")).succeeds();
        assert_mentions(&script, &commands);
        assert_mentions(&script, &["per-game"]);
    }
}

#[test]
fn rules_lists_every_game() {
    assert_mentions(&kibitzer("rules").succeeds(), &GAMES);
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    for (arguments, meant) in [
        ("simulate brige", "bridge"),
        ("rules beest", "beast"),
        ("simulate doudizhu --rules rlcrd", "rlcard"),
        ("simulate beast --rule sacrifise=true", "sacrifice"),
        ("simulate bridge -p randm", "random"),
    ] {
        assert_mentions(&kibitzer(arguments).is_refused(), &[&format!("did you mean `{meant}`")]);
    }
}

#[test]
fn a_missing_file_is_named() {
    for command in ["verify", "stats", "replay"] {
        assert_mentions(&kibitzer(&format!("{command} absent.jsonl")).is_refused(), &["absent.jsonl"]);
    }
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let printed = kibitzer("verify absent.jsonl fixtures/legal/bridge.jsonl").exits(2);
    assert_mentions(&printed.out, &["3 legal"]);
}

#[test]
fn an_input_is_not_overwritten() {
    let folder = Folder::new();
    folder.kibitzer("simulate bridge --log game.jsonl").succeeds();
    let log = folder.read("game.jsonl");
    assert_mentions(&folder.kibitzer("stats game.jsonl --csv game.jsonl").is_refused(), &["also an input"]);
    assert_eq!(folder.read("game.jsonl"), log);
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_an_error() {
    for flag in ["--help", "--version"] {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_kibitzer"));
        let output = command.arg(flag).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("standard output"));
    }
}
