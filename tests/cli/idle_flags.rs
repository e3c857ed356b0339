//! A flag that does nothing in its run gets a warning, and one that does something gets none.

use crate::support::*;

const DEAL: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";

/// `suits.pbn` has a deal that is solved at once, and `GAME.jsonl` two games.
fn inputs() -> Folder {
    let folder = Folder::new();
    folder.write("suits.pbn", format!("[Board \"1\"]\n[Room \"Open\"]\n[Deal \"{DEAL}\"]\n"));
    for game in ["bridge", "doudizhu", "zhajinhua"] {
        folder.write(&format!("{game}.jsonl"), simulated_log(game, 2));
    }
    folder
}

/// The flags that a run warns of. The word `DEAL` stands for a typed deal.
fn idle_flags(folder: &Folder, arguments: &str) -> Vec<String> {
    let words = arguments.split(' ').map(|word| if word == "DEAL" { DEAL } else { word });
    let messages = folder.kibitzer("").args(words).write_stdin("quit\n").exits(0).err;
    let warnings = messages.lines().filter_map(|line| line.strip_prefix("warning: "));
    warnings.filter_map(|warning| Some(warning.split_once(" does nothing here: ")?.0.to_owned())).collect()
}

#[test]
fn a_flag_without_effect_is_named() {
    let folder = inputs();
    for (arguments, flag) in [
        ("solve --deal DEAL --game doudizhu", "--game"),
        ("solve --deal DEAL --encoding gbk", "--encoding"),
        ("solve --deal DEAL --nodes 5", "--nodes"),
        ("solve suits.pbn --contract 7S-N --csv - --meta room", "--meta"),
        ("solve suits.pbn --meta room", "--meta"),
        ("solve bridge.jsonl --at 61 --nodes 5", "--nodes"),
        ("solve --game doudizhu --hand 3 --hand 4 --where bombs=0", "--where"),
        ("review bridge.jsonl --record 0 --effort 100", "--effort"),
        ("review bridge.jsonl --record 0 --nodes 5", "--nodes"),
        ("review zhajinhua.jsonl --judge search --effort 100 --nodes 5", "--nodes"),
        ("review zhajinhua.jsonl --judge search --effort 100 --record 1 --worst 3", "--worst"),
        ("review zhajinhua.jsonl --judge search --effort 100 --meta id", "--meta"),
        ("stats suits.pbn --meta room", "--meta"),
        ("stats bridge.jsonl --by player --per-game -", "--by"),
        ("verify suits.pbn --csv - --explain 3", "--explain"),
        ("verify suits.pbn --explain 0 --meta room", "--meta"),
        ("simulate beast --encoding gbk", "--encoding"),
        ("simulate beast --move-time 10", "--move-time"),
        ("play beast --move-time 1", "--move-time"),
        ("match zhajinhua random greedy -n 2 --move-time 1", "--move-time"),
        ("match zhajinhua random greedy -n 2 --per-deal - --meta id", "--meta"),
        ("hand 33344455 --rules douzero", "--rules"),
    ] {
        assert_eq!(idle_flags(&folder, arguments), [flag], "{arguments}");
    }
}

#[test]
fn a_flag_with_an_effect_gets_no_warning() {
    let folder = inputs();
    for arguments in [
        "solve suits.pbn --game contract-bridge --encoding gbk --csv - --meta room",
        "solve suits.pbn --contract 7S-N --meta room --where room=open",
        "solve --game doudizhu --hand 3 --hand 4 --nodes 50",
        "review doudizhu.jsonl --judge solver --nodes 50 --worst 1",
        "review bridge.jsonl doudizhu.jsonl --effort 100",
        "stats suits.pbn --meta room --where room=open",
        "stats bridge.jsonl --by player --per-game - --csv summary.csv",
        "verify suits.pbn --explain 3 --meta room",
        "simulate contract-bridge --deals suits.pbn --encoding gbk",
        "hand 33344455 --plays --rules douzero",
    ] {
        assert_eq!(idle_flags(&folder, arguments), [""; 0], "{arguments}");
    }
}
