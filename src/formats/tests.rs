//! Whatever the bytes, the whole reader ends, does not panic, and numbers its records in order.

use std::io::{Cursor, Read, Write};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::chunks::Chunks;
use super::entry::Entry;
use super::reader::Entries;
use crate::properties::{any_damage, config};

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

fn check(bytes: &[u8], at_a_time: usize) {
    let (entries, _) = read(bytes, at_a_time);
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

fn any_sample() -> impl Strategy<Value = Vec<u8>> {
    select(samples())
}

fn any_noise() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![4 => vec(select(MARKS), 0..300), 1 => vec(any::<u8>(), 0..300)]
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn damaged_files_are_read_to_an_end(
        mut bytes in any_sample(),
        damages in vec(any_damage(), 1..5),
        at_a_time in 1..5000_usize,
    ) {
        for damage in damages {
            bytes = damage.done_to(&bytes);
            check(&bytes, at_a_time);
        }
    }

    /// The start of a real file leads the noise into each of the readers.
    #[test]
    fn arbitrary_bytes_are_read_to_an_end(
        sample in any_sample(),
        start in 0..40_usize,
        noise in any_noise(),
        at_a_time in 1..5000_usize,
    ) {
        check(&[&sample[..start], &noise].concat(), at_a_time);
    }
}
