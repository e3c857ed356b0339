//! The games of a seed, frozen.
//!
//! These checksums and `fixtures/legal/` must never change. Stored logs name their seed, and `verify` deals
//! it again, so a failure here means that the code has broken them. Fix the code, and only ever add runs.

use std::fs;
use std::path::Path;

use flate2::Crc;

use crate::support::{GAMES, Run, kibitzer, read};

const SEED: u64 = 2_718_281_828;

/// The CRC-32 of an output, and its length in bytes.
type Checksum = (u32, usize);

/// A game and its rules, its log of 1,000 games, and its summary of 10,000.
const RUNS: [(&str, Checksum, Checksum); 13] = [
    ("bridge --rules standard", (0xDCB6_F22B, 3_038_898), (0xEDB4_48DE, 3_810)),
    ("contract-bridge --rules standard", (0x2988_47C2, 3_504_703), (0x9278_D6FB, 4_355)),
    ("doudizhu --rules standard", (0x2B89_407A, 3_801_055), (0xDF7D_148A, 3_390)),
    ("doudizhu --rules rlcard", (0x7BA5_CC1D, 3_748_852), (0xD7E0_184D, 3_380)),
    ("doudizhu --rules douzero", (0x2EFC_F9C4, 3_751_501), (0xA2C4_CC2A, 3_346)),
    ("doudizhu --rules openspiel", (0xA4C3_A43A, 3_822_189), (0xF962_F555, 3_425)),
    ("doudizhu --rules botzone", (0x862F_11E8, 3_824_513), (0xECE5_301A, 3_314)),
    ("doudizhu --rules app", (0xAA0C_E07B, 3_636_734), (0x3256_0180, 3_832)),
    ("beast --rules standard", (0xDE69_3EBD, 5_816_436), (0xCF86_6732, 3_040)),
    ("beast --rules plain", (0x457B_AD07, 5_783_201), (0xF18E_313B, 3_088)),
    ("beast --rule sacrifice=true", (0xA48A_E8E3, 4_915_694), (0xC7B0_768D, 3_016)),
    ("zhajinhua --rules standard", (0x100C_1315, 754_540), (0x704B_ED5F, 3_399)),
    ("zhajinhua --rule seats=6", (0x31C3_9C81, 987_743), (0x0EA0_39B5, 3_904)),
];

/// What `simulate` prints, which must be the same on the tuned path and the portable one.
#[track_caller]
fn simulated(arguments: &str) -> String {
    let [tuned, portable] = ["0", "1"]
        .map(|path| kibitzer(&format!("simulate {arguments}")).env("KIBITZER_PORTABLE", path).succeeds());
    assert!(tuned == portable, "the two paths differ on `simulate {arguments}`");
    tuned
}

fn checksum(text: &str) -> Checksum {
    let mut crc = Crc::new();
    crc.update(text.as_bytes());
    (crc.sum(), text.len())
}

#[test]
fn logs_never_change() {
    for (run, frozen, _) in RUNS {
        assert_eq!(checksum(&simulated(&format!("{run} -n 1000 --seed {SEED} --log -"))), frozen, "{run}");
    }
}

/// A run without a log can take faster paths, which only its summary shows.
#[test]
fn summaries_of_unlogged_runs_never_change() {
    for (run, _, frozen) in RUNS {
        assert_eq!(checksum(&simulated(&format!("{run} -n 10000 --seed {SEED} --csv -"))), frozen, "{run}");
    }
}

#[test]
fn every_preset_of_every_game_is_frozen() {
    let listing = kibitzer("rules").succeeds();
    for game in GAMES {
        let section = listing.split("\n\n").find(|section| section.lines().next() == Some(game)).unwrap();
        let listed = section.lines().skip_while(|line| !line.contains("Presets")).skip(1);
        for preset in listed.filter_map(|line| line.split_whitespace().next()).chain(["standard"]) {
            let wanted = format!("{game} --rules {preset}");
            assert!(RUNS.iter().any(|(run, ..)| *run == wanted), "`{wanted}` has no checksums");
        }
    }
}

#[test]
fn the_legal_fixtures_are_what_simulate_writes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/legal");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), GAMES.len());
    for game in GAMES {
        let fixture = read(folder.join(format!("{game}.jsonl")));
        assert_eq!(simulated(&format!("{game} -n 3 --seed 42 --log -")), fixture, "{game}");
    }
}

/// Unlike the others, these checksums change with the revision of `expert`.
#[test]
fn the_first_experts_never_change() {
    for (run, frozen) in [
        ("doudizhu -p expert:0@1 -n 20 --rules app", (0x9CBF_6627, 51_066)),
        ("doudizhu -p expert:0@1 -n 20 --rules douzero", (0xC14B_6C78, 44_059)),
        ("doudizhu -p expert:50@1 -n 2", (0x7D15_342D, 3_540)),
        ("bridge -p expert@1 -n 3", (0x66FD_E07F, 9_135)),
        ("contract-bridge -p expert:8@1 -n 2", (0xF74A_85E6, 7_000)),
        ("beast -p expert@1 -n 1", (0xD5E3_F7D1, 3_550)),
        ("beast -p expert:500@1 -n 5 --rules plain", (0x4136_FB29, 32_599)),
        ("zhajinhua -p expert@1 -n 100 --rule seats=2", (0xC5E0_7BEC, 52_659)),
        ("zhajinhua -p expert@1 -n 100 --rule seats=5", (0x1613_25F8, 89_130)),
    ] {
        assert_eq!(checksum(&simulated(&format!("{run} --seed {SEED} --log -"))), frozen, "{run}");
    }
}
