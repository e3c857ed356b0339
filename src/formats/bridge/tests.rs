//! Properties of the readers and the writer. `tests/cli/` has a case for each rule of the formats.

use std::io::{Cursor, Read};

use super::*;
use crate::chance::Rng;
use crate::engine::{AnyRecord, Form, Replayed, Table};
use crate::error::Result;
use crate::games::contract_bridge::{ContractBridge, Event, Move, NOTATION};
use crate::properties::{Case, for_cases, mutated};
use crate::record::{Stop, Verdict};
use crate::rulebook::Rulebook;
use crate::seat::Seat;
use crate::words::joined;

fn read(format: BridgeFormat, text: Vec<u8>) -> Vec<Result<Replayed<ContractBridge>>> {
    let mut reader = format.reader(Box::new(Cursor::new(text)));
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
        (BridgeFormat::Pbn, write_pbn(record, None, &mut Default::default()).unwrap()),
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
        if record.close.verdict() == Verdict::Illegal || !record.has_whole_deal() {
            continue;
        }
        let mut json = Vec::new();
        record.write(Form::Events, &mut json);
        assert_eq!(crate::verify(json).verdict(), record.close.verdict());
    }
}

fn noise(rng: &mut Rng) -> Vec<u8> {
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
    (0..rng.below(60))
        .flat_map(|_| {
            PARTS.get(rng.below(30)).map_or_else(|| vec![rng.below(256) as u8], |part| part.to_vec())
        })
        .collect()
}

#[test]
fn mutated_and_arbitrary_bytes_are_read_without_a_panic() {
    for_cases(100, |case: Case<ContractBridge>| {
        let mut rng = case.rng();
        for (format, text) in texts_of(&record_of(&case.positions(|_| {}))) {
            for _ in 0..40 {
                assert_sound(format, mutated(text.as_bytes(), &mut rng));
                assert_sound(format, noise(&mut rng));
            }
        }
    });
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
    let mut reader = format.reader(Box::new(stream));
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

#[test]
fn usual_lines_and_pairs_read_as_they_do_piece_by_piece() {
    for_cases(30, |case: Case<ContractBridge>| {
        let mut rng = case.rng();
        for (format, text) in texts_of(&record_of(&case.positions(|_| {}))) {
            for _ in 0..20 {
                let parts = [mutated(text.as_bytes(), &mut rng), noise(&mut rng), text.clone().into_bytes()];
                let stream = Cursor::new(parts.concat());
                assert_eq!(account_of(format, stream.clone()), account_of(format, Trickle(stream)));
            }
        }
    });
}

/// The quick ways for hands and tricks take only capitals, so small letters go the general way.
#[test]
fn usual_deals_and_tricks_read_as_they_do_in_small_letters() {
    for_cases(30, |case: Case<ContractBridge>| {
        let mut rng = case.rng();
        let [pbn, lin, _] = texts_of(&record_of(&case.positions(|_| {})));
        for (format, text) in [pbn, lin] {
            let games_of = |text: Vec<u8>| -> Vec<_> {
                let records = read(format, text).into_iter();
                records
                    .map(|record| record.ok().map(|record| (record.game, record.events, record.close)))
                    .collect()
            };
            for _ in 0..100 {
                let mut text = text.clone().into_bytes();
                let place = rng.below(text.len());
                text[place] = b"AT92SHDC., -"[rng.below(12)];
                assert_eq!(games_of(text.to_ascii_lowercase()), games_of(text));
            }
        }
    });
}
