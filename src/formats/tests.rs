//! Whatever the bytes, the whole reader ends, does not panic, and numbers its records in order.

use std::io::{Cursor, Read, Write};

use super::chunks::Chunks;
use super::entry::Entry;
use super::reader::Entries;
use crate::chance::{Chance, Rng};
use crate::properties::mutated;

const LOG: &str = include_str!("../../fixtures/legal/doudizhu.jsonl");
const MOVES: &str = r#"{"game":"doudizhu","rules":"rlcard","moves":["33","88","pass"],"stop":"timeout",
 "deal":{"first":"P1","kitty":[],
  "hands":{"P1":"33334444555566667777","P2":"88889999TTTTJJJJQ","P3":"QQQKKKKAAAA2222BR"}}}
"#;
const PBN: &str = r#"% PBN 2.1
[Board "1"] {a comment}
[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]
[Result "13"]
[Auction "N"]
7S =1= X AP
[Play "E"]
HA DA CA S2
*
"#;
const LIN: &str = "pn|s,w,n,e|qx|o1|md|1SAKQJT98765432HDC,SHAKQJT98765432DC,SHDAKQJT98765432C,|sv|o|\n\
                   mb|7S|mb|p|mb|p|mb|p|pc|HA|pc|DA|mc|13|\n";
/// Bytes that mean something to one of the readers.
const MARKS: &[u8] = b"{{}}[[]]\"\"\\,:|%;#*\n\n\r \t\0\x1A\xEF\xBB\xBF\xFF\xFEmdqx19";

/// Gives a few bytes at a time, as a pipe may.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn samples() -> Vec<Vec<u8>> {
    let link = format!("https://example.org/?lin={}", LIN.replace('|', "%7C").replace('\n', ""));
    let texts = [LOG, &MOVES.repeat(2), &format!("[{MOVES},{MOVES}]"), PBN, LIN, &link];
    let forms = |text: &str| {
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        [text.into(), utf16, gzip(text.as_bytes()), zstd::encode_all(text.as_bytes(), 1).unwrap()]
    };
    texts.into_iter().flat_map(forms).collect()
}

/// The records, and whether the file failed.
fn read(bytes: &[u8], at_a_time: usize) -> (Vec<Entry>, bool) {
    const TOO_MANY: usize = 100_000;
    let chunks = Chunks::of_stream(Box::new(Trickle(Cursor::new(bytes.to_vec()), at_a_time)));
    let items: Vec<_> = Entries::of_chunks(chunks).take(TOO_MANY).collect();
    assert!((1..TOO_MANY).contains(&items.len()), "{}", bytes.escape_ascii());
    let failed = items.iter().any(Result::is_err);
    (items.into_iter().flatten().collect(), failed)
}

fn check(bytes: &[u8], rng: &mut Rng) {
    let (entries, _) = read(bytes, 1 + rng.below(5000));
    assert!(entries.iter().zip(0..).all(|(entry, place)| entry.location.record == place));
    assert!(entries.is_sorted_by_key(|entry| entry.location.line), "{}", bytes.escape_ascii());
    assert!(entries.iter().all(|entry| entry.location.line > 0));
}

#[test]
fn the_samples_are_sound_however_their_bytes_arrive() {
    for sample in samples() {
        for at_a_time in [1, 3, usize::MAX] {
            let (entries, failed) = read(&sample, at_a_time);
            assert!(!failed && entries.iter().all(|entry| entry.sound().is_some()), "{entries:?}");
        }
    }
}

#[test]
fn mutated_files_are_read_to_an_end() {
    let mut rng = Chance::new(1, 0).for_deal();
    for sample in samples() {
        for _ in 0..40 {
            let mut bytes = sample.clone();
            for _ in 0..5 {
                if !bytes.is_empty() {
                    bytes = mutated(&bytes, &mut rng);
                    check(&bytes, &mut rng);
                }
            }
        }
    }
}

#[test]
fn arbitrary_bytes_are_read_to_an_end() {
    let mut rng = Chance::new(2, 0).for_deal();
    let samples = samples();
    for case in 0..3000 {
        // The start of a real file leads the noise into each of the readers.
        let mut bytes = samples[case % samples.len()][..rng.below(40)].to_vec();
        for _ in 0..rng.below(300) {
            bytes.push(if case % 5 == 0 { rng.below(256) as u8 } else { MARKS[rng.below(MARKS.len())] });
        }
        check(&bytes, &mut rng);
    }
}
