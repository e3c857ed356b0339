//! `simulate --resume`.

use std::fs;

use crate::files::{Files, log};
use crate::support::{GAMES, Run, assert_mentions};

fn bytes(files: &Files, name: &str) -> Vec<u8> {
    fs::read(files.path(name)).unwrap()
}

/// Cuts a run's log at many places, and checks that each is resumed to the outputs of the unbroken run.
fn assert_resumes(files: &Files, flags: &str, name: &str) {
    let run = format!("simulate {flags} --log {name} --csv summary.csv --tally tally.json");
    let text = files.kibitzer(&format!("{run} --seed 7")).succeeds();
    let outputs = [name, "summary.csv", "tally.json"];
    let (whole, names) = (outputs.map(|name| bytes(files, name)), files.names());
    let length = whole[0].len();
    for cut in [0, 1, 30, length / 3, length * 2 / 3, length - 1, length] {
        outputs.iter().for_each(|name| fs::remove_file(files.path(name)).unwrap());
        files.write(&format!("{name}.partial"), &whole[0][..cut]);
        let resumed = files.kibitzer(&format!("{run} --seed 7 --resume --jobs 3")).exits(0);
        assert!(outputs.map(|name| bytes(files, name)) == whole, "{run}, cut at {cut}");
        assert_eq!((resumed.out, files.names()), (text.clone(), names.clone()));
        assert!(cut < length || resumed.err.starts_with("Resuming after"), "{}", resumed.err);
    }
}

#[test]
fn a_log_cut_anywhere_is_resumed_to_the_same_bytes() {
    for game in GAMES {
        for name in ["g.jsonl", "g.jsonl.gz", "g.jsonl.zst"] {
            assert_resumes(&Files::with("other", ""), &format!("{game} -n 400 --start 5"), name);
        }
    }
}

#[test]
fn so_is_one_of_other_players_or_deals() {
    let files = Files::with("other", "");
    files.kibitzer("simulate contract-bridge -n 200 --seed 1 --log deals.jsonl").succeeds();
    assert_resumes(&files, "doudizhu -n 200 -p greedy -p random", "g.gz");
    assert_resumes(&files, "contract-bridge --deals deals.jsonl --start 3", "g.zst");
    assert_resumes(&files, "beast", "one.jsonl");
}

#[test]
fn a_seed_that_was_drawn_is_found_again() {
    for flag in ["--log", "--tally"] {
        let files = Files::with("other", "");
        let drawn = files.kibitzer(&format!("simulate beast -n 20 {flag} g")).exits(0).err;
        fs::rename(files.path("g"), files.path("g.partial")).unwrap();
        files.kibitzer(&format!("simulate beast -n 50 {flag} g --resume")).succeeds();
        let seed = drawn.trim_start_matches("Seed ");
        assert_eq!(
            files.read("g"),
            files.kibitzer(&format!("simulate beast -n 50 {flag} - --seed {seed}")).succeeds()
        );
    }
}

#[test]
fn the_partial_file_of_another_run_is_refused_and_left() {
    for (flag, name) in [("--log", "g"), ("--log", "g.gz"), ("--tally", "g")] {
        let (files, partial) = (Files::with("other", ""), format!("{name}.partial"));
        files.kibitzer(&format!("simulate beast -n 20 --seed 7 {flag} {name}")).succeeds();
        fs::rename(files.path(name), files.path(&partial)).unwrap();
        let before = bytes(&files, &partial);
        for (flags, cause) in [
            ("bridge -n 50 --seed 7", "its game is `beast`, not `bridge`"),
            ("beast -n 50 --seed 8", "its seed is `7`, not `8`"),
            ("beast -n 50 --seed 7 --rule sacrifice=true", "its rules are"),
            ("beast -n 50 --seed 7 -p greedy", "its players are"),
            ("beast -n 50 --seed 7 --start 1", "another run"),
            ("beast -n 19 --seed 7", "a longer run"),
        ] {
            let message = files.kibitzer(&format!("simulate {flags} {flag} {name} --resume")).is_refused();
            assert_mentions(&message, &[&partial, cause]);
            assert_eq!((bytes(&files, &partial), files.names().len()), (before.clone(), 2));
        }
    }
}

#[test]
fn other_deals_make_another_run() {
    for flag in ["--log", "--tally"] {
        let (files, run) =
            (Files::with("other", ""), format!("simulate bridge --seed 7 --deals deals {flag} g"));
        files.kibitzer("simulate bridge -n 9 --seed 1 --log deals").succeeds();
        let whole = files.kibitzer(&run).succeeds();
        files.kibitzer(&format!("{run} -n 4")).succeeds();
        files.write("g.partial", files.read("g"));
        assert_eq!(files.kibitzer(&format!("{run} --resume")).succeeds(), whole);
        files.write("g.partial", files.read("g"));
        files.kibitzer("simulate bridge -n 9 --seed 2 --log deals").succeeds();
        assert_mentions(&files.kibitzer(&format!("{run} --resume")).is_refused(), &["another run"]);
    }
}

#[test]
fn a_partial_file_that_is_not_ours_is_left() {
    for (name, content) in
        [("g", "notes"), ("g", "notes\n"), ("g", &log(1)), ("g.gz", &log(1)), ("g.zst", &log(1))]
    {
        let files = Files::with(&format!("{name}.partial"), content);
        files.kibitzer(&format!("simulate doudizhu -n 9 --seed 7 --log {name} --resume")).is_refused();
        assert_eq!(files.read(&format!("{name}.partial")), content);
    }
}

#[test]
fn a_finished_tally_is_carried_on() {
    let (files, run) = (Files::with("other", ""), "simulate bridge --seed 7 --resume --tally");
    assert_eq!(files.kibitzer(&format!("{run} t -n 30")).exits(0).err, "");
    assert_eq!(files.kibitzer(&format!("{run} t -n 70")).exits(0).err, "Resuming after 30 games\n");
    files.kibitzer(&format!("{run} fresh -n 70")).succeeds();
    assert_eq!(files.read("t"), files.read("fresh"));
}

#[test]
fn a_finished_tally_gives_its_seed_and_that_of_another_run_is_replaced_with_a_warning() {
    let (files, run) = (Files::with("other", ""), "simulate beast -n 30 --tally t --resume");
    files.kibitzer(run).succeeds();
    let first = files.read("t");
    assert_mentions(&files.kibitzer(run).exits(0).err, &["Resuming after 30 games"]);
    assert_eq!(files.read("t"), first);
    assert_mentions(&files.kibitzer(&format!("{run} --start 1")).exits(0).err, &["replace t", "another run"]);
}

#[test]
fn a_compressed_log_that_is_made_longer_has_the_bytes_of_one_run() {
    let files = Files::with("other", "");
    files.kibitzer("simulate beast -n 300 --seed 1 --log deals").succeeds();
    for flags in ["--log g.gz", "--log g.zst", "-p greedy --log g.zst", "--deals deals --log g.gz"] {
        let (run, name) = (format!("simulate beast --seed 7 {flags}"), flags.rsplit(' ').next().unwrap());
        let text = files.kibitzer(&format!("{run} -n 300")).succeeds();
        let whole = bytes(&files, name);
        for shorter in [1, 157, 299] {
            files.kibitzer(&format!("{run} -n {shorter}")).succeeds();
            fs::rename(files.path(name), files.path(&format!("{name}.partial"))).unwrap();
            assert_eq!(files.kibitzer(&format!("{run} -n 300 --resume")).succeeds(), text);
            assert!(bytes(&files, name) == whole, "{run}, after {shorter}");
        }
    }
}

#[test]
fn a_partial_tally_is_not_lost_unawares() {
    let files = Files::with("log", log(1));
    files.kibitzer("simulate beast -n 20 --seed 7 --tally t").succeeds();
    let saved = files.read("t");
    files.write("t.partial", &saved);
    let message = files.kibitzer("simulate bridge --seed 8 --tally t --log g --resume").is_refused();
    assert_mentions(&message, &["t.partial", "left as it is"]);
    files.kibitzer("stats missing --tally t").exits(2);
    assert_eq!(files.read("t.partial"), saved);
    assert_mentions(&files.kibitzer("stats log --tally t").exits(0).err, &["t.partial"]);
}

#[test]
fn a_run_without_resume_keeps_the_partial_file_of_another() {
    for flag in ["--log", "--tally"] {
        let files = Files::with("g.earlier-1.partial", "still older");
        let earlier = files.kibitzer(&format!("simulate beast -n 20 --seed 7 {flag} -")).succeeds();
        files.write("g.partial", &earlier);
        let printed = files.kibitzer(&format!("simulate beast -n 30 --seed 8 {flag} g")).exits(0);
        assert_mentions(&printed.err, &["g.earlier-2.partial"]);
        assert_eq!(
            [files.read("g.earlier-1.partial"), files.read("g.earlier-2.partial")],
            ["still older", &earlier]
        );
        assert_eq!(
            files.read("g"),
            files.kibitzer(&format!("simulate beast -n 30 --seed 8 {flag} -")).succeeds()
        );
    }
}

#[test]
fn a_run_that_repeats_all_of_a_partial_file_leaves_nothing_behind() {
    for flag in ["--log", "--tally"] {
        let run = format!("simulate beast --seed 7 {flag}");
        let files = Files::with("other", "");
        files.write("g.partial", files.kibitzer(&format!("{run} - -n 20")).succeeds());
        files.kibitzer(&format!("{run} g -n 30")).succeeds();
        assert_eq!(files.names(), ["g", "other"]);

        files.write("g.partial", files.read("g"));
        files.kibitzer(&format!("{run} g -n 29")).succeeds();
        assert_eq!(files.names(), ["g", "g.earlier-1.partial", "other"]);
    }
}

#[test]
fn a_partial_tally_without_a_sketch_gets_that_of_its_deals() {
    let files = Files::with("deals", log(3));
    let run = "simulate doudizhu --seed 7 --deals deals --tally";
    let shorter = files.kibitzer(&format!("{run} - -n 2")).succeeds();
    let (before, rest) = shorter.split_once(r#","deals":{"#).unwrap();
    files.write("t.partial", crate::merge::sealed(&format!("{before}{}", rest.split_once('}').unwrap().1)));
    assert_mentions(&files.kibitzer(&format!("{run} t --resume")).exits(0).err, &["Resuming after 2 games"]);
    assert_eq!(files.read("t"), files.kibitzer(&format!("{run} -")).succeeds());
}

#[test]
fn a_run_that_cannot_start_leaves_the_partial_file() {
    for flags in ["--log g -p exec:./absent", "--tally g -p exec:./absent", "--log g --deals absent"] {
        let files = Files::with("g.partial", "earlier work");
        files.kibitzer(&format!("simulate beast -n 5 {flags}")).is_refused();
        assert_eq!(files.read("g.partial"), "earlier work");
    }
}

#[test]
fn resume_needs_a_file_to_go_on_from() {
    for flags in ["", "--csv s.csv", "--log -", "--log - --tally t", "--tally -"] {
        let files = Files::with("other", "");
        let message = files.kibitzer(&format!("simulate bridge --resume {flags}")).is_refused();
        assert_mentions(&message, &["--resume needs"]);
        assert_eq!(files.names(), ["other"]);
    }
}

#[cfg(unix)]
mod unix {
    use super::*;

    #[test]
    fn a_run_that_is_ended_by_a_signal_is_resumed() {
        for (signal, flag, code) in
            [("KILL", "--tally", 137), ("TERM", "--tally", 143), ("KILL", "--log", 137)]
        {
            let (files, run) =
                (Files::with("other", ""), format!("simulate beast -p search:200 --seed 7 {flag} g"));
            let wait = "until [ -s g.partial ]; do sleep 0.05; done";
            files
                .shell(&format!("$KIBITZER {run} -n 1e9 -j 1 & {wait}; kill -{signal} $!; wait $!"))
                .exits(code);
            let saved = files.read("g.partial");
            let tally = serde_json::from_str::<serde_json::Value>(&saved).unwrap_or_default();
            let games = tally["groups"][0]["records"].as_u64().unwrap_or(saved.lines().count() as u64) + 3;
            files.kibitzer(&format!("{run} -n {games} --resume")).succeeds();
            let resumed = files.read("g");
            files.kibitzer(&format!("{run} -n {games}")).succeeds();
            assert_eq!(resumed, files.read("g"));
        }
    }

    #[test]
    fn a_full_disk_costs_only_the_unfinished_games() {
        let (files, run) = (Files::with("other", ""), "simulate bridge -n 2000 --seed 7 --log g");
        let failed = files.shell(&format!("trap '' XFSZ; ulimit -f 2000; $KIBITZER {run}")).is_refused();
        assert_mentions(&failed, &["g: File too large", "--resume"]);
        assert_eq!(files.names(), ["g.partial", "other"]);
        assert_mentions(&files.kibitzer(&format!("{run} --resume")).exits(0).err, &["Resuming after"]);
        assert_eq!(files.read("g"), files.kibitzer("simulate bridge -n 2000 --seed 7 --log -").succeeds());
    }

    #[test]
    fn forfeits_before_the_cut_are_still_a_finding() {
        let bot = format!("exec:python3 {}/tests/bots/faulty.py babble", env!("CARGO_MANIFEST_DIR"));
        let (files, run) = (Files::with("other", ""), "simulate beast -n 2 --seed 7 --log g --resume -p");
        files.kibitzer(run).arg(&bot).exits(1);
        files.write("g.partial", files.read("g"));
        assert_mentions(&files.kibitzer(run).arg(&bot).exits(1).err, &["2 games, 2 of them forfeited"]);
    }
}
