//! Damage to a PBN or LIN file costs its own board, or else something is said on standard error.
//!
//! A few hundred seeded cases are tried on each file. `KIBITZER_DAMAGE` gives another number, or `all`
//! for every byte value at every place of the small files.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use tempfile::TempDir;

use crate::conformance::shared_folder;
use crate::support::{Run, kibitzer, read, rows};

const USUAL_CASES: usize = 300;
/// The most bytes of a file on which `all` tries everything.
const SMALL: usize = 600;
/// Larger real files are left out. They are slow, and more of the same.
const LARGEST: usize = 30_000;
/// How many files one run of the program reads.
const BATCH: usize = 2000;
/// Bytes that mean something to a reader, and so do the most harm.
const MARKS: &[u8] = b"|||{}[]\"\\;%#*+-,&?=<>' \n\n\r019mdqxsvrg";
const FACTS: [&str; 8] =
    ["board", "dealer", "vulnerable", "contract", "declarer", "cards_played", "declarer_tricks", "score_N"];

/// A legal or partial board, as the program reports it.
#[derive(Debug, PartialEq)]
struct Board {
    /// In the order of `FACTS`.
    facts: Vec<String>,
}

impl Board {
    fn score(&self) -> &str {
        &self.facts[FACTS.len() - 1]
    }
}

#[derive(Debug, Default)]
struct Reading {
    boards: Vec<Board>,
    has_message: bool,
}

/// Reads many files in one run.
fn read_all(files: &[Vec<u8>]) -> Vec<Reading> {
    let folder = TempDir::new().unwrap();
    let names: Vec<String> = (0..files.len()).map(|place| format!("case{place}")).collect();
    for (name, file) in names.iter().zip(files) {
        fs::write(folder.path().join(name), file).unwrap();
    }
    let output = kibitzer("stats --per-game -").current_dir(folder.path()).args(&names).output().unwrap();
    assert!(matches!(output.status.code(), Some(0..=2)), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = String::from_utf8(output.stderr).unwrap();
    // A `ScoreTable` gets its warning in a sound file too.
    let complaints = messages.lines().filter(|line| !line.contains("passed over the `ScoreTable`"));
    let mentioned: BTreeSet<&str> = complaints.flat_map(|line| line.split([' ', ':'])).collect();
    let mut boards: BTreeMap<String, Vec<Board>> = BTreeMap::new();
    for row in rows(&String::from_utf8(output.stdout).unwrap()) {
        let facts = FACTS.iter().map(|&name| row[name].clone()).collect();
        boards.entry(row["file"].clone()).or_default().push(Board { facts });
    }
    let reading = |name: &String| Reading {
        boards: boards.remove(name).unwrap_or_default(),
        has_message: mentioned.contains(name.as_str()),
    };
    names.iter().map(reading).collect()
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    Add(u8),
    Change(u8),
    Drop,
    Cut,
}

/// An undamaged file.
struct Sample {
    name: String,
    bytes: Vec<u8>,
    boards: Vec<Board>,
    /// The line on which each board starts.
    lines: Vec<usize>,
}

impl Sample {
    fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let reading = read_all(std::slice::from_ref(&bytes)).remove(0);
        assert!(!reading.has_message && !reading.boards.is_empty(), "{name}");
        let verdicts = rows(&kibitzer("verify - --csv -").write_stdin(bytes.clone()).succeeds());
        let lines = verdicts.iter().map(|row| row["line"].parse().unwrap()).collect();
        Self { name: name.to_owned(), bytes, boards: reading.boards, lines }
    }

    fn damaged(&self, place: usize, damage: Damage) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        match damage {
            Damage::Add(byte) => bytes.insert(place, byte),
            Damage::Change(byte) => bytes[place] = byte,
            Damage::Drop => _ = bytes.remove(place),
            Damage::Cut => bytes.truncate(place),
        }
        bytes
    }

    /// The board whose lines hold this byte. Before the first board there is none.
    fn owner(&self, place: usize) -> Option<usize> {
        let line = 1 + self.bytes[..place].iter().filter(|&&byte| byte == b'\n').count();
        self.lines.iter().rposition(|&first| first <= line)
    }

    /// Whether all the boards but one are among those found, in order.
    fn keeps_all_but(&self, lost: usize, found: &[Board]) -> bool {
        found.starts_with(&self.boards[..lost]) && found[lost..].ends_with(&self.boards[lost + 1..])
    }

    fn is_read_fairly(&self, place: usize, damage: Damage, reading: &Reading) -> bool {
        let found = &reading.boards;
        let owner = self.owner(place);
        if let Damage::Cut = damage {
            let cut = owner.unwrap_or(0);
            let is_fair = |board: &Board| ["", self.boards[cut].score()].contains(&board.score());
            return found.starts_with(&self.boards[..cut]) && found[cut..].iter().all(is_fair);
        }
        match owner {
            _ if reading.has_message => true,
            Some(owner) => self.keeps_all_but(owner, found),
            // A match's list of results has an entry of each board's own.
            None => (0..self.boards.len()).any(|lost| self.keeps_all_but(lost, found)),
        }
    }

    fn cases(&self) -> Vec<(usize, Damage)> {
        let wanted = env::var("KIBITZER_DAMAGE").unwrap_or_default();
        if wanted == "all" && self.bytes.len() <= SMALL {
            return every_case(self.bytes.len());
        }
        let mut rng = Pcg64::new(self.bytes.len() as u128, 0);
        let mut below = |bound: usize| (rng.next_u64() % bound as u64) as usize;
        let case = |number: usize| {
            let byte = if below(4) == 0 { below(256) as u8 } else { MARKS[below(MARKS.len())] };
            let damages = [Damage::Add(byte), Damage::Change(byte), Damage::Drop, Damage::Cut];
            (below(self.bytes.len()), damages[number % damages.len()])
        };
        (0..wanted.parse().unwrap_or(USUAL_CASES)).map(case).collect()
    }

    /// Describes the cases that are not read fairly.
    fn failures(&self) -> Vec<String> {
        let mut failures = Vec::new();
        for cases in self.cases().chunks(BATCH) {
            let files: Vec<_> = cases.iter().map(|&(place, damage)| self.damaged(place, damage)).collect();
            for (&(place, damage), reading) in cases.iter().zip(read_all(&files)) {
                if !self.is_read_fairly(place, damage, &reading) {
                    let before = self.bytes[place.saturating_sub(20)..place].escape_ascii();
                    failures.push(format!("{}: {damage:?} at byte {place}, after `{before}`", self.name));
                }
            }
        }
        failures
    }
}

fn every_case(length: usize) -> Vec<(usize, Damage)> {
    let mut cases = Vec::new();
    for place in 0..length {
        cases.extend([(place, Damage::Drop), (place, Damage::Cut)]);
        for byte in 0..=u8::MAX {
            cases.extend([(place, Damage::Add(byte)), (place, Damage::Change(byte))]);
        }
    }
    cases
}

fn check(samples: &[Sample]) {
    let failures: Vec<String> = samples.iter().flat_map(Sample::failures).collect();
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}

/// Each seat holds one suit, and South deals.
const MD: &str = "md|1SAKQJT98765432,HAKQJT98765432,DAKQJT98765432|";
const DEAL: &str = "[Deal \"S:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -\"]";

#[test]
fn damage_to_generated_pbn_is_contained_or_reported() {
    let log = kibitzer("simulate contract-bridge -n 4 --seed 7 --log -").succeeds();
    let by_hand = format!(
        "[Board \"2\"]\n{DEAL}\n[Result \"11\"]\n[Auction \"S\"]\n1S AP\n\n\
         [Board \"3\"]\n{{a}}\n{DEAL}\n[ScoreTable \"A\"]\n1\n\n\
         [Board \"4\"] {{b}}\n{DEAL}\n[Contract \"Pass\"]\n"
    );
    check(&[
        Sample::new("simulated", kibitzer("convert - --to pbn -o -").write_stdin(log).succeeds()),
        Sample::new("by hand", by_hand),
    ]);
}

#[test]
fn damage_to_generated_lin_is_contained_or_reported() {
    let vugraph = format!(
        "vg|A,B,I,2,3|\nrs|1SS+4,2SS=,3SS-1,|\n\
         qx|o2|{MD}mb|1Sppp|nt|hi|pg||\nqx|c2|{MD}mb|2Sppp|\nqx|o3|{MD}sv|e|mb|3Sppp|mc|8|\n"
    );
    let headings_first =
        format!("ah|1|sv|o|{MD}mb|1Sppp|mc|11|\nah|4|sv|b|{MD}\nah|2|sv|n|{MD}mb|4Sppp|mc|10|\n");
    let headings_last = format!("pn|a|st||{MD}rh||ah|1|sv|e|\npn|b|st||{MD}rh||ah|2|sv|n|mb|4Sppp|mc|10|\n");
    let link = format!("http://a/?lin={MD}sv|b|mb|4Sppp|mc|10|");
    check(&[
        Sample::new("match.lin", read("fixtures/match.lin").into_bytes()),
        Sample::new("vugraph", vugraph),
        Sample::new("headings first", headings_first),
        Sample::new("headings last", headings_last),
        Sample::new("links", format!("{link}\n{}\n", link.replace("10", "12"))),
    ]);
}

#[test]
fn damage_to_real_files_is_contained_or_reported() {
    let Some(folder) = shared_folder("records") else { return };
    let mut samples = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        if path.extension().is_some_and(|kind| kind == "pbn" || kind == "lin") && bytes.len() <= LARGEST {
            samples.push(Sample::new(&path.display().to_string(), bytes));
        }
    }
    assert!(!samples.is_empty());
    check(&samples);
}
