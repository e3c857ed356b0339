//! `--tally` and `merge`.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::files::{Files, log};
use crate::support::{GAMES, Run, assert_mentions, kibitzer, metric, number, read, rows, simulated_log};

/// A folder with the tallies `0` to `3`, of games 0, 1 to 99, 100 to 149, and 150 to 299.
fn shards(game: &str) -> Files {
    let files = Files::with("log", log(2));
    for (name, (start, count)) in [(0, 1), (1, 99), (100, 50), (150, 150)].into_iter().enumerate() {
        files
            .kibitzer(&format!("simulate {game} --seed 7 --start {start} -n {count} --tally {name}"))
            .succeeds();
    }
    files
}

#[test]
fn shards_in_any_order_and_grouping_give_the_bytes_of_one_run() {
    for game in GAMES.into_iter().chain(["doudizhu --rules douzero -p greedy -p random"]) {
        let files = shards(game);
        files.kibitzer("merge 3 0 --allow-gaps --tally ends.gz").succeeds();
        files.kibitzer("merge 2 1 --tally middle").succeeds();
        for output in ["", "--csv -", "--tally -"] {
            let whole = files.kibitzer(&format!("simulate {game} --seed 7 -n 300 {output}")).succeeds();
            for order in ["0 1 2 3", "2 0 3 1", "middle ends.gz", "1 ends.gz 2"] {
                assert_eq!(files.kibitzer(&format!("merge {order} {output}")).succeeds(), whole);
            }
        }
    }
}

#[test]
fn tallies_of_logs_add_up_as_the_logs_do() {
    for by in ["", "--by lineup", "--by player"] {
        let files = Files::with("a.jsonl", log(3) + &read("fixtures/legal/beast.jsonl"));
        files.kibitzer("simulate doudizhu -n 40 --seed 7 -p greedy -p random --log b.jsonl").succeeds();
        files.write("tallies/a.json", files.kibitzer(&format!("stats a.jsonl {by} --tally -")).succeeds());
        files.kibitzer(&format!("stats b.jsonl {by} --tally tallies/b.tally")).succeeds();
        let whole = files.kibitzer(&format!("stats a.jsonl b.jsonl {by} --csv -")).succeeds();
        assert_eq!(files.kibitzer("merge tallies --csv -").succeeds(), whole);
    }
}

#[test]
fn overlaps_and_gaps_are_refused_by_name() {
    let files = shards("beast");
    files.write("out.csv", "earlier");
    files.kibitzer("simulate beast --seed 7 --start 99 -n 3 --tally across").succeeds();
    files.kibitzer("stats log --tally logged").succeeds();
    files.kibitzer("stats log --by player --tally players").succeeds();
    for (names, message) in [
        ("0 1 across", "1 and across overlap: both count game 99 of beast with seed 7"),
        ("2 across --allow-gaps", "games 100 to 101"),
        ("0 2 3", "no tally counts games 1 to 99"),
        ("logged players", "players was made with --by player, and logged without --by"),
    ] {
        assert_mentions(&files.kibitzer(&format!("merge {names} --csv out.csv")).is_refused(), &[message]);
        assert_eq!(files.read("out.csv"), "earlier");
    }
    let summary = rows(&files.kibitzer("merge 0 2 3 --allow-gaps --csv -").succeeds());
    assert_eq!(number(metric(&summary, "turns", ""), "n"), 201.0);
}

#[test]
fn the_same_indexes_of_another_run_are_no_overlap() {
    let files = shards("beast");
    for other in ["--seed 8", "--seed 7 -p greedy", "--seed 7 --rule sacrifice=true"] {
        files.kibitzer(&format!("simulate beast {other} -n 2 --tally other")).succeeds();
        assert_mentions(&files.kibitzer("merge 0 1 other").exits(0).err, &["2 runs"]);
    }
}

#[test]
fn a_file_that_is_no_sound_tally_is_refused() {
    let files = shards("bridge");
    let tally = files.read("1");
    for (text, message) in [
        (tally.replace(r#""records":99"#, r#""records":98"#), "does not match its checksum"),
        (tally[..tally.len() / 2].to_owned(), "the tally is damaged"),
        (tally.repeat(2), "the tally is damaged"),
        (tally.replace(r#""format":1"#, r#""format":2,"more":0"#), "has format 2"),
        (log(2), "this is not a tally"),
        (String::new(), "the file is empty"),
    ] {
        files.write("bad", text);
        assert_mentions(&files.kibitzer("merge 0 bad").is_refused(), &["bad: ", message]);
    }
    assert_mentions(&files.kibitzer("merge 0 1 --tally 1").is_refused(), &["also an input"]);
}

#[test]
fn a_tally_survives_being_indented_and_sorted() {
    let files = shards("doudizhu");
    let value: Value = serde_json::from_str(&files.read("1")).unwrap();
    files.write("pretty", format!("\u{FEFF}{value:#}").replace('\n', "\r\n"));
    assert_eq!(files.kibitzer("merge pretty --tally -").succeeds(), files.read("1"));
}

/// Never write this fixture again: it stands for what users have stored.
#[test]
fn a_tally_of_format_1_still_opens() {
    let stored = kibitzer("merge fixtures/tallies/format-1.json --csv -").succeeds();
    let stored: Vec<&str> = stored.lines().collect();
    let summaries =
        GAMES.map(|game| kibitzer(&format!("simulate {game} -n 1000 --seed 1 --csv -")).succeeds());
    let fresh: Vec<&str> = summaries.iter().flat_map(|summary| summary.lines()).collect();
    assert!(stored.len() > 100 && stored.iter().all(|row| fresh.contains(row)));
}

#[test]
fn an_unfinished_shard_in_a_folder_is_pointed_out() {
    let files = Files::with("2.json.partial", "");
    files.kibitzer("simulate beast -n 9 --seed 7 --tally 1.json").succeeds();
    assert_mentions(&files.kibitzer("merge .").exits(0).err, &["1 unfinished file", "2.json.partial"]);
}

/// An edited tally with its checksum put right, as if another release had written it.
pub fn sealed(tally: &str) -> String {
    let (fields, _) = tally.split_once(r#","checksum":"#).unwrap();
    let hash = Sha256::digest(format!("{fields}}}"));
    let checksum: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{fields},\"checksum\":\"{checksum}\"}}\n")
}

/// The tally of a release that did not have this metric, which has one key and is not the first.
fn without_metric(tally: &str, metric: &str) -> String {
    let (before, rest) = tally.split_once(&format!(r#",{{"metric":"{metric}""#)).unwrap();
    let (_, after) = rest.split_once('}').unwrap();
    sealed(&format!("{before}{after}"))
}

/// The rows of a summary, apart from those of `bombs`, and then those.
fn split_off_bombs(summary: &str) -> (Vec<&str>, Vec<&str>) {
    summary.lines().partition(|row| !row.contains(",bombs,"))
}

#[test]
fn a_metric_that_a_tally_lacks_has_no_games() {
    let files = shards("doudizhu");
    files.write("old", without_metric(&files.read("1"), "bombs"));
    let whole = files.kibitzer("merge 1 --csv -").succeeds();
    let old = files.kibitzer("merge old --csv -").succeeds();
    assert_eq!(split_off_bombs(&old), (split_off_bombs(&whole).0, Vec::new()));
    assert_eq!(files.kibitzer("merge old --tally -").succeeds(), files.read("old"));
}

/// `bombs` is among the games with a landlord, as `stake` and others are.
#[test]
fn a_metric_counts_only_the_games_that_had_it_however_they_are_merged() {
    let files = shards("doudizhu");
    files.write("old", without_metric(&files.read("1"), "bombs"));
    let all_games = files.kibitzer("merge 1 2 3 --csv -").succeeds();
    let later_games = files.kibitzer("merge 2 3 --csv -").succeeds();
    let expected = (split_off_bombs(&all_games).0, split_off_bombs(&later_games).1);
    files.kibitzer("merge old 2 --tally mixed").succeeds();
    let tally = files.kibitzer("merge old 2 3 --tally -").succeeds();
    for order in ["old 2 3", "3 2 old", "mixed 3"] {
        let merged = files.kibitzer(&format!("merge {order} --csv -")).succeeds();
        assert_eq!(split_off_bombs(&merged), expected, "{order}");
        assert_eq!(files.kibitzer(&format!("merge {order} --tally -")).succeeds(), tally, "{order}");
    }
}

#[test]
fn a_tally_that_lacks_a_metric_is_resumed() {
    let files = shards("doudizhu");
    files.write("old", without_metric(&files.read("1"), "bombs"));
    files.write("resumed.partial", files.read("old"));
    let run = "simulate doudizhu --seed 7 --start 1 --tally resumed --resume";
    files.kibitzer(&format!("{run} -n 149")).succeeds();
    files.kibitzer(&format!("{run} -n 299")).succeeds();
    assert_eq!(files.read("resumed"), files.kibitzer("merge old 2 3 --tally -").succeeds());
}

#[test]
fn counters_are_matched_by_name() {
    let files = shards("beast");
    let tally = files.read("1");
    let (before, rest) = tally.split_once(r#""counters":[{"#).unwrap();
    let (counters, after) = rest.split_once("}]").unwrap();
    let mut counters: Vec<&str> = counters.split("},{").collect();
    counters.reverse();
    files.write("reversed", sealed(&format!(r#"{before}"counters":[{{{}}}]{after}"#, counters.join("},{"))));
    assert_eq!(files.kibitzer("merge reversed --tally -").succeeds(), tally);
}

#[test]
fn a_switch_that_a_tally_lacks_has_its_default() {
    let files = shards("beast");
    files.write("old", sealed(&files.read("1").replace("quiet_limit=40;", "")));
    let whole = files.kibitzer("merge 1 2 --tally -").succeeds();
    assert_eq!(files.kibitzer("merge old 2 --tally -").succeeds(), whole);
    assert_mentions(&files.kibitzer("merge old 1").is_refused(), &["overlap"]);

    files.write("resumed.partial", files.read("old"));
    let run = "simulate beast --seed 7 --start 1 -n 149 --tally resumed --resume";
    assert_mentions(&files.kibitzer(&format!("{run} --rule quiet_limit=9")).is_refused(), &["its rules are"]);
    assert_mentions(&files.kibitzer(run).exits(0).err, &["Resuming after 99 games"]);
    assert_eq!(files.read("resumed"), whole);
}

#[test]
fn what_this_version_does_not_know_is_named_and_not_called_damage() {
    let files = shards("beast");
    for (known, unknown, phrase) in [
        (r#""flips""#, r#""roars""#, "metric `roars` of beast"),
        (r#""rat""#, r#""mouse""#, "metric `captures mouse` of beast"),
        ("sacrifice=false", "sacrifice=false;weather=dry", "switch `weather`"),
        (r#""beast""#, r#""skat""#, "game `skat`"),
    ] {
        files.write("later", sealed(&files.read("1").replace(known, unknown)));
        let message = files.kibitzer("merge later").is_refused();
        assert_mentions(&message, &[phrase, "later version"]);
        assert!(!message.contains("damaged"), "{message}");
    }
}

/// The interval of North's points, from the CSV of a command.
fn north(files: &Files, command: &str) -> [f64; 2] {
    let summary = rows(&files.kibitzer(&format!("{command} --csv -")).succeeds());
    ["ci_low", "ci_high"].map(|bound| number(metric(&summary, "hcp", "N"), bound))
}

#[test]
fn the_csv_of_every_command_has_students_interval_of_the_distinct_deals() {
    let files = Files::with("ten", simulated_log("contract-bridge", 10));
    files.write("copy", files.read("ten"));
    let run = "simulate contract-bridge --seed 7 -n 10";
    for command in [
        "stats ten --tally logged",
        "stats copy --tally copied",
        &format!("{run} --tally random"),
        &format!("{run} -p greedy --tally greedy"),
        "simulate contract-bridge --seed 1 --deals ten --log replayed --tally replays",
    ] {
        files.kibitzer(command).succeeds();
    }
    let [low, high] = north(&files, "stats ten");
    // Student's t for nine degrees of freedom is 2.262157.
    let margin = (high - low) / 2.0 / 1.96 * 2.262157;
    let expected = [(low + high) / 2.0 - margin, (low + high) / 2.0 + margin];
    for command in [
        "stats ten copy",
        "stats ten replayed",
        "merge logged copied",
        "merge logged replays",
        "merge random greedy",
        "merge random logged",
        "merge random greedy logged copied replays",
        "simulate contract-bridge --seed 1 --deals .twice",
    ] {
        files.write(".twice", files.read("ten").repeat(2));
        for (found, expected) in north(&files, command).into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-5, "{command}: {found}, not {expected}");
        }
        assert_mentions(&files.kibitzer(command).exits(0).err, &["games have 10 distinct deals"]);
    }
}

#[test]
fn sketches_beyond_their_sample_add_up_in_any_order_and_grouping() {
    let log = simulated_log("zhajinhua", 3000);
    let lines: Vec<&str> = log.split_inclusive('\n').collect();
    let files = Files::with("a", lines[..2500].concat());
    files.write("b", lines[2400..].concat());
    files.write("c", lines[..2400].concat() + &lines[2500..].concat());
    for by in ["", "--by player"] {
        for name in ["a", "b", "c"] {
            files.kibitzer(&format!("stats {name} {by} --tally {name}.json")).succeeds();
        }
        files.kibitzer("merge c.json b.json --tally bc.json").succeeds();
        for output in ["", "--tally -"] {
            let whole = files.kibitzer(&format!("stats a b c {by} {output}")).exits(0);
            assert_mentions(&whole.err, &["6,000 games have about 3,000 distinct deals"]);
            for order in ["a.json b.json c.json", "bc.json a.json"] {
                assert_eq!(files.kibitzer(&format!("merge {order} {output}")).succeeds(), whole.out);
            }
        }
    }
}

#[test]
fn deals_of_a_seed_that_agree_by_chance_are_independent() {
    // Two seats have 200 million deals, so some two of these agree.
    let run = "simulate zhajinhua --rule seats=2 --seed 7 -n 60000";
    let files = Files::with("log", kibitzer(&format!("{run} --log -")).succeeds());
    let log = files.read("log");
    let mut seen = std::collections::HashMap::new();
    let twins = log.split_inclusive('\n').find_map(|line| {
        let (_, rest) = line.split_once(r#""hands":"#).unwrap();
        seen.insert(rest.split_once('}').unwrap().0, line).map(|first| format!("{first}{line}"))
    });
    files.write("twins", twins.unwrap());
    assert_eq!(files.kibitzer("stats twins").exits(0).err, "");
    assert_eq!(
        files.kibitzer("stats log --csv -").succeeds(),
        kibitzer(&format!("{run} --csv -")).succeeds()
    );
}

#[test]
fn a_tally_that_is_named_twice_is_read_once() {
    let files = shards("beast");
    files.kibitzer("stats log --tally logged").succeeds();
    for name in ["1", "logged"] {
        let printed = files.kibitzer(&format!("merge {name} ./{name} --tally -")).exits(0);
        assert_eq!(printed.out, files.read(name));
        assert_mentions(&printed.err, &["left out 1 repeated file"]);
    }
}

#[test]
fn a_sketch_that_no_games_could_give_is_damage() {
    let files = Files::with("log", log(2));
    let tally = files.kibitzer("stats log --tally -").succeeds();
    for (sound, forged) in [
        (r#""games":2"#, r#""games":1"#),
        (r#""games":2"#, r#""games":3"#),
        (r#"",2]]"#, r#"",0]]"#),
        (r#"",2]]"#, r#":7",2]]"#),
        (r#""buckets":[]"#, r#""buckets":[0]"#),
    ] {
        files.write("forged", sealed(&tally.replace(sound, forged)));
        assert_mentions(&files.kibitzer("merge forged").is_refused(), &["damaged", "sketch"]);
    }
}

/// Never write this fixture again: a changed fingerprint would hide the deals that stored tallies share with new ones.
#[test]
fn a_stored_sketch_still_knows_its_deals() {
    let files = Files::with("stored", read("fixtures/tallies/sketch.json"));
    files.write("log", GAMES.map(|game| simulated_log(game, 3)).concat());
    files.kibitzer("stats log --tally fresh").succeeds();
    assert_mentions(&files.kibitzer("merge stored fresh").exits(0).err, &["deals recur in 5 groups"]);
}

#[test]
fn the_games_of_several_groups_are_not_added_up_in_the_warning() {
    let log = kibitzer("match beast greedy random -n 3 --seed 1 --log -").succeeds();
    let printed = kibitzer("stats - --by player").write_stdin(log).exits(0);
    assert_mentions(&printed.err, &["deals recur in 2 groups of games"]);
}
