//! The commands that are printed for the user to run.

use crate::support::*;

const REVIEW: &str = "review --effort 100 --worst 1";

/// Runs the command at the end of a text, split into words as a shell would, and gives its output.
fn run_last_command(folder: &Folder, text: &str) -> String {
    let (_, command) = text.rsplit_once("kibitzer ").unwrap();
    folder.kibitzer("").args(shlex::split(command).unwrap()).succeeds()
}

#[test]
fn the_replay_of_a_review_reads_the_file_in_the_same_encoding() {
    let folder = Folder::new();
    let log = simulated_log("zhajinhua", 4).replace("random", "王芳");
    folder.write("gbk.jsonl", encoding_rs::GBK.encode(&log).0);
    let review = folder.kibitzer(REVIEW).args(["gbk.jsonl", "--encoding", "gbk"]).succeeds();
    assert_mentions(&run_last_command(&folder, &review), &["王芳"]);
}

#[test]
fn a_name_that_a_shell_or_the_parser_would_misread_is_made_safe() {
    let folder = Folder::new();
    for name in ["-x.jsonl", "it's $HOME; #1.jsonl", "~.jsonl"] {
        let mut run = folder.kibitzer("match zhajinhua greedy random -n 2 --seed 1");
        let review = run_last_command(&folder, &run.arg(format!("--log={name}")).succeeds());
        assert_mentions(&run_last_command(&folder, &review), &["greedy"]);
    }
}

#[test]
fn what_no_command_could_read_again_gets_its_place_and_no_command() {
    let folder = Folder::new();
    let log = simulated_log("zhajinhua", 4);
    let mut names = vec!["-"];
    if cfg!(unix) {
        folder.write("a\tb.jsonl", &log);
        names.extend(["/dev/stdin", "a\tb.jsonl"]);
    }
    for name in names {
        let review = folder.kibitzer(REVIEW).arg(name).write_stdin(&*log).succeeds();
        assert!(!review.contains("kibitzer replay"), "{review}");
        assert_mentions(review.lines().last().unwrap(), &[", record ", ", event "]);
    }
}
