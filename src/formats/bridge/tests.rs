//! Properties of the readers and the writer. `tests/cli/` has a case for each rule of the formats.

use std::io::{Cursor, Read};

use proptest::collection::vec;
use proptest::prelude::{Strategy, any, prop_assert_eq, prop_oneof, proptest};
use proptest::sample::{Index, select};

use super::*;
use crate::engine::{AnyRecord, Form, Replayed, Table};
use crate::error::Result;
use crate::games::contract_bridge::{ContractBridge, Event, Move, NOTATION};
use crate::properties::{Case, any_case, any_damage, config, for_cases};
use crate::record::{Stop, Verdict};
use crate::rulebook::Rulebook;
use crate::seat::Seat;
use crate::words::joined;

fn read(format: BridgeFormat, text: Vec<u8>) -> Vec<Result<Replayed<ContractBridge>>> {
    let mut reader = format.reader(Box::new(Cursor::new(text)), None);
    let mut records = Vec::new();
    while let Some((_, found)) = reader.next().unwrap() {
        if let Found::Board(mut board) = found {
            records.push(board.judge(&mut Remarks::default()));
        }
    }
    records
}

fn record_of(table: &Table<ContractBridge>) -> Replayed<ContractBridge> {
    table.clone().finish(Stop { reason: "incomplete".to_owned(), seat: None })
}

fn lin_of(record: &Replayed<ContractBridge>) -> String {
    let deal = record.game.as_ref().unwrap().0;
    let hand =
        |step| joined(deal.hands[Seat::S.after(step).index()].iter().map(|card| NOTATION.spell(card)), "");
    let pair = |event: &Event| match ContractBridge::choice(event)? {
        Move::Call(call) => Some(format!("mb|{call}|")),
        Move::Card(card) => Some(format!("pc|{card}|\n")),
    };
    let dealer = deal.dealer.after(2).index() + 1;
    let vulnerable = ["o", "n", "e", "b"][deal.vulnerable as usize];
    format!(
        "md|{dealer}{}|sv|{vulnerable}|{}",
        joined((0..4).map(hand), ","),
        joined(record.events.iter().filter_map(pair), "")
    )
}

fn texts_of(record: &Replayed<ContractBridge>) -> [(BridgeFormat, String); 3] {
    let link =
        format!("https://example.org/?lin={}&a=b", lin_of(record).replace('\n', "").replace('|', "%7C"));
    [
        (BridgeFormat::Pbn, write_pbn(record, 0, None, &mut Default::default()).unwrap()),
        (BridgeFormat::Lin, lin_of(record)),
        (BridgeFormat::Links, link),
    ]
}

#[test]
fn a_game_written_at_any_point_reads_back_the_same() {
    for_cases(30, |case: Case<ContractBridge>| {
        case.positions(|table| {
            let record = record_of(table);
            for (format, text) in texts_of(&record) {
                assert_eq!(BridgeFormat::of(text.as_bytes()), Some(format));
                let [Ok(back)] = &read(format, text.clone().into_bytes())[..] else { panic!("{text}") };
                assert_eq!(
                    (&back.game, &back.events, &back.close),
                    (&record.game, &record.events, &record.close),
                    "{text}"
                );
            }
        });
    });
}

/// Whatever is read must be a record that the referee judges the same when it is written as JSON.
fn assert_sound(format: BridgeFormat, text: Vec<u8>) {
    for record in read(format, text).into_iter().flatten() {
        if record.close.verdict() == Verdict::Illegal || !record.deal().is_whole() {
            continue;
        }
        let mut json = Vec::new();
        record.text().write(Form::Events, &mut json);
        assert_eq!(crate::verify(json).verdict(), record.close.verdict());
    }
}

fn any_noise() -> impl Strategy<Value = Vec<u8>> {
    const PARTS: [&[u8]; 26] = [
        b"[",
        b"]",
        b"\"",
        b"\\",
        b"{",
        b"}",
        b"\n",
        b"\r",
        b";",
        b"|",
        b"md|",
        b"mb|",
        b"qx|",
        b"lin=",
        b"handviewer.html?",
        b"&s=",
        b"&",
        b"https://",
        b"[Deal \"",
        b"\"]",
        b"[Play \"N\"]",
        b"[Auction \"#\"]",
        b"^",
        b"\xE9",
        "♠".as_bytes(),
        b" AP =1",
    ];
    let part = prop_oneof![
        6 => select(&PARTS[..]).prop_map(<[u8]>::to_vec),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    vec(part, 0..60).prop_map(|parts| parts.concat())
}

/// A stream that gives a byte at a time, so that no whole line or pair is ever in a reader's buffer.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

/// All that a reader says about a stream.
fn account_of(format: BridgeFormat, stream: impl Read + Send + 'static) -> Vec<(u64, String)> {
    let mut reader = format.reader(Box::new(stream), None);
    let mut account = Vec::new();
    while let Some((line, found)) = reader.next().unwrap() {
        let mut remarks = Remarks::default();
        let text = match found {
            Found::Board(mut board) => format!("{:?}", board.judge(&mut remarks)),
            Found::Warning(message) => message,
        };
        account.push((line, format!("{text} {:?} {:?}", remarks.warnings, remarks.dropped)));
    }
    account
}

fn texts_of_case(case: &Case<ContractBridge>) -> [(BridgeFormat, String); 3] {
    texts_of(&record_of(&case.positions(|_| {})))
}

/// The games of a text, without the names and details, whose letter case counts.
fn games_of(format: BridgeFormat, text: Vec<u8>) -> Vec<impl PartialEq + std::fmt::Debug> {
    let records = read(format, text).into_iter();
    records.map(|record| record.ok().map(|record| (record.game, record.events, record.close))).collect()
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn damaged_and_arbitrary_bytes_are_read_without_a_panic(
        case in any_case::<ContractBridge>(),
        damages in vec(any_damage(), 1..20),
        noises in vec(any_noise(), 1..10),
    ) {
        for (format, text) in texts_of_case(&case) {
            for damage in &damages {
                assert_sound(format, damage.done_to(text.as_bytes()));
            }
            for noise in &noises {
                assert_sound(format, noise.clone());
            }
        }
    }

    #[test]
    fn usual_lines_and_pairs_read_as_they_do_piece_by_piece(
        case in any_case::<ContractBridge>(),
        damage in any_damage(),
        noise in any_noise(),
    ) {
        for (format, text) in texts_of_case(&case) {
            let stream = Cursor::new([&damage.done_to(text.as_bytes()), &noise, text.as_bytes()].concat());
            prop_assert_eq!(account_of(format, stream.clone()), account_of(format, Trickle(stream)));
        }
    }

    /// The quick ways for hands and tricks take only capitals, so small letters go the general way.
    #[test]
    fn usual_deals_and_tricks_read_as_they_do_in_small_letters(
        case in any_case::<ContractBridge>(),
        slips in vec((any::<Index>(), select(&b"AT92SHDC., -"[..])), 1..15),
    ) {
        let [pbn, lin, _] = texts_of_case(&case);
        for (format, text) in [pbn, lin] {
            for (place, byte) in &slips {
                let mut text = text.clone().into_bytes();
                *place.get_mut(&mut text) = *byte;
                prop_assert_eq!(games_of(format, text.to_ascii_lowercase()), games_of(format, text));
            }
        }
    }
}
