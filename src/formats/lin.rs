//! LIN: files, vugraph matches and handviewer links.

use std::io::{Cursor, Read};
use std::sync::Arc;

use super::RawBoard;
use super::board::{Board, Outcome, Play, meta, read_call, read_ranks};
use super::text::{Piece, Pieces, bare_number, decode};
use crate::cards::{Card, Suit};
use crate::error::{Error, Result, fail};
use crate::game::{Seat, whole_number};
use crate::games::contract_bridge::{Bid, Call, NOTATION, Vulnerable};
use crate::record::{LARGEST, too_large};

/// The order of hands and names.
const SEATS: [Seat; 4] = [Seat::S, Seat::W, Seat::N, Seat::E];

/// Whether `text` starts with a key and its bar.
pub(super) fn starts_pairs(text: &[u8]) -> bool {
    matches!(text, [first, second, rest @ ..] if first.is_ascii_alphanumeric() && second.is_ascii_alphanumeric()
        && rest.trim_ascii_start().starts_with(b"|"))
}

/// The `lin=` parameter of a link, still encoded.
pub(super) fn link_parameter(line: &[u8]) -> Option<&[u8]> {
    let is_parameter = |place: &usize| *place == 0 || matches!(line[place - 1], b'?' | b'&' | b';' | b'#');
    let start = (0..line.len().saturating_sub(3))
        .filter(is_parameter)
        .find(|&place| line[place..place + 4].eq_ignore_ascii_case(b"lin="))?;
    line[start + 4..].split(|&byte| byte == b'&').next()
}

/// What holds for a board and for those after it.
#[derive(Clone, Default)]
struct Context {
    names: Arc<str>,
    title: Arc<str>,
    results: Arc<str>,
}

/// The values of one board at one table.
#[derive(Default)]
pub(crate) struct LinTable {
    context: Context,
    /// The line of its `qx`, or else of its first `md`, `mb` or `pc`.
    line: Option<u64>,
    room_and_board: String,
    heading: String,
    deal: Option<String>,
    vulnerable: String,
    /// The values of `mb` and of `pc`, each followed by a bar.
    calls: String,
    cards: String,
    result: String,
    pub(super) size: usize,
}

/// Reads the boards of a run of `key|value|` pairs.
struct PairReader {
    pieces: Pieces,
    context: Context,
    table: LinTable,
    /// The line of a stretch without bars that is still to be reported.
    overlong: Option<u64>,
}

impl PairReader {
    fn new(stream: Box<dyn Read + Send>) -> Self {
        Self {
            pieces: Pieces::new(stream, b'|'),
            context: Context::default(),
            table: LinTable::default(),
            overlong: None,
        }
    }

    fn next(&mut self) -> Result<Option<(u64, RawBoard)>> {
        if let Some(line) = self.overlong.take() {
            return Ok(Some((line, RawBoard::Unreadable(too_large()))));
        }
        while let Some(key) = self.pieces.next()? {
            if key.cut {
                self.overlong = Some(key.line);
                return self.finish().map_or_else(|| self.next(), |board| Ok(Some(board)));
            }
            let Some(value) = self.pieces.next()? else { break };
            let name = decode(&key.bytes).trim().to_ascii_lowercase();
            let starts_board = name == "qx" || (name == "md" && self.table.deal.is_some());
            let finished = if starts_board { self.finish() } else { None };
            self.keep(&name, &key, &value);
            if finished.is_some() {
                return Ok(finished);
            }
        }
        Ok(self.finish())
    }

    fn keep(&mut self, name: &str, key: &Piece, value: &Piece) {
        let (text, table) = (decode(&value.bytes), &mut self.table);
        let text = text.trim();
        if matches!(name, "qx" | "md" | "mb" | "pc") || value.cut {
            table.line.get_or_insert(key.line);
        }
        table.size += if value.cut { LARGEST + 1 } else { text.len() + 4 };
        match name {
            "pn" => self.context.names = text.into(),
            "vg" => self.context.title = text.into(),
            "rs" => self.context.results = text.into(),
            _ if table.size > LARGEST => table.deal = Some(String::new()),
            "md" => (table.deal, table.context) = (Some(text.to_owned()), self.context.clone()),
            "qx" => table.room_and_board = text.to_ascii_lowercase(),
            "ah" => table.heading = text.to_owned(),
            "sv" => table.vulnerable = text.to_ascii_lowercase(),
            "mb" => table.calls.extend([text, "|"]),
            "pc" => table.cards.extend([text, "|"]),
            "mc" => table.result = text.to_owned(),
            _ => {}
        }
    }

    fn finish(&mut self) -> Option<(u64, RawBoard)> {
        let table = std::mem::take(&mut self.table);
        let is_record = table.deal.is_some() || !table.calls.is_empty() || !table.cards.is_empty();
        let line = table.line.filter(|_| is_record)?;
        Some((
            line,
            if table.size > LARGEST {
                RawBoard::Unreadable(too_large())
            } else {
                RawBoard::Lin(Box::new(table))
            },
        ))
    }
}

/// Reads a LIN file, or a file of links, each of which is a LIN text of its own.
pub(super) struct LinReader {
    pairs: Option<PairReader>,
    /// The lines of a file of links, and the number of the latest.
    links: Option<(Pieces, u64)>,
}

impl LinReader {
    pub(super) fn new(stream: Box<dyn Read + Send>, of_links: bool) -> Self {
        if of_links {
            return Self { pairs: None, links: Some((Pieces::new(stream, b'\n'), 0)) };
        }
        Self { pairs: Some(PairReader::new(stream)), links: None }
    }

    pub(super) fn next(&mut self) -> Result<Option<(u64, RawBoard)>> {
        loop {
            let found = self.pairs.as_mut().map(PairReader::next).transpose()?.flatten();
            let Some((links, line)) = &mut self.links else { return Ok(found) };
            if let Some((_, board)) = found {
                return Ok(Some((*line, board)));
            }
            let Some(link) = links.next()? else { return Ok(None) };
            (*line, self.pairs) = (link.line, None);
            match link_parameter(&link.bytes) {
                _ if link.cut => return Ok(Some((*line, RawBoard::Unreadable(too_large())))),
                Some(encoded) => {
                    let spaced: Vec<u8> =
                        encoded.iter().map(|&byte| if byte == b'+' { b' ' } else { byte }).collect();
                    let text: Vec<u8> = percent_encoding::percent_decode(&spaced).collect();
                    self.pairs = Some(PairReader::new(Box::new(Cursor::new(text))));
                }
                None if decode(&link.bytes).trim().is_empty() => {}
                None => {
                    return Ok(Some((
                        *line,
                        RawBoard::Unreadable(Error::is_not(&decode(&link.bytes), "a link with `lin=`")),
                    )));
                }
            }
        }
    }
}

impl LinTable {
    pub(super) fn board_number(&self) -> Option<u64> {
        bare_number(&self.heading).or_else(|| bare_number(&self.room_and_board))
    }

    pub(super) fn forget_play(&mut self) {
        [&mut self.calls, &mut self.cards, &mut self.result].into_iter().for_each(String::clear);
    }

    fn is_closed_room(&self) -> bool {
        self.room_and_board.starts_with('c')
    }

    /// This table's entry among a vugraph match's results, whose first board is the title's fourth field.
    fn listed_result(&self) -> Option<&str> {
        let first: u64 = self.context.title.split(',').nth(3)?.trim().parse().ok()?;
        let boards_before = usize::try_from(bare_number(&self.room_and_board)?.checked_sub(first)?).ok()?;
        self.context
            .results
            .split(',')
            .nth(boards_before.checked_mul(2)? + usize::from(self.is_closed_room()))
            .map(str::trim)
    }

    pub(super) fn parse(&self) -> Result<Board> {
        let Some(deal) = self.deal.as_ref().filter(|deal| !deal.is_empty()) else {
            fail!("there is no deal")
        };
        let (dealer, hands) = read_deal(&deal.to_ascii_uppercase()).map_err(|error| error.at("md"))?;
        let calls = read_calls(&self.calls).map_err(|error| error.at("mb"))?;
        let cards = self.cards.split('|').filter(|card| !card.is_empty()).map(|card| NOTATION.parse(card));
        let result =
            Some(&self.result).filter(|result| !result.is_empty()).map(|result| whole_number(result, 0..=13));
        let names: Vec<&str> = self.context.names.split(',').map(str::trim).take(8).collect();
        let names = &names[if names.len() == 8 && self.is_closed_room() { 4 } else { 0 }..];
        let room =
            [('o', "Open"), ('c', "Closed")].into_iter().find(|room| self.room_and_board.starts_with(room.0));
        let texts = [
            ("event", self.context.title.split(',').next().map(str::trim)),
            ("room", room.map(|room| room.1)),
            ("vg", Some(&*self.context.title)),
            ("rs", self.listed_result()),
        ];
        Ok(Board {
            meta: meta(self.board_number(), texts),
            players: Seat::COMPASS
                .map(|seat| names.get(seat.after(2).index()).copied().unwrap_or_default().to_owned()),
            hands,
            dealer,
            vulnerable: read_vulnerable(&self.vulnerable).map_err(|error| error.at("sv"))?,
            calls: (0..).map(|step| dealer.after(step)).zip(calls).collect(),
            contract: None,
            declarer: None,
            play: Play::InOrder(cards.collect::<Result<_>>().map_err(|error| error.at("pc"))?),
            result: result
                .transpose()
                .map_err(|error| error.at("mc"))?
                .map(|tricks| Outcome { tricks, side: None }),
        })
    }
}

fn read_vulnerable(text: &str) -> Result<Vulnerable> {
    match text {
        "" | "o" | "0" | "-" => Ok(Vulnerable::None),
        "n" => Ok(Vulnerable::NorthSouth),
        "e" => Ok(Vulnerable::EastWest),
        "b" => Ok(Vulnerable::All),
        _ => Err(Error::is_not(text, "a vulnerability: o, n, e or b")),
    }
}

fn read_deal(text: &str) -> Result<(Seat, [Vec<Card>; 4])> {
    let Some(digit @ b'1'..=b'4') = text.bytes().next() else {
        return Err(Error::is_not(text, "a dealer (1 to 4) and the hands"));
    };
    let mut hands: [Vec<Card>; 4] = Default::default();
    for (place, word) in
        text[1..].split(',').map(str::trim).enumerate().filter(|(_, word)| !matches!(*word, "" | "-"))
    {
        let Some(seat) = SEATS.get(place) else { fail!("there are more than four hands") };
        let mut rest = word;
        while !rest.is_empty() {
            let led_by = |&suit: &Suit| Some((suit, rest.strip_prefix(suit.name())?));
            let (suit, after) = Suit::ALL
                .iter()
                .find_map(led_by)
                .ok_or_else(|| Error::is_not(word, "a hand such as SAK5HQ2DT987C6432"))?;
            let ranks;
            (ranks, rest) = after.split_at(after.find(['S', 'H', 'D', 'C']).unwrap_or(after.len()));
            read_ranks(suit, ranks.trim(), &mut hands[seat.index()])?;
        }
    }
    Ok((SEATS[usize::from(digit - b'1')], hands))
}

fn read_calls(values: &str) -> Result<Vec<Call>> {
    let mut calls = Vec::new();
    for value in values.split('|') {
        let joined = value.to_ascii_uppercase().replace(['!', '-'], "");
        let mut rest = joined.trim_start();
        while !rest.is_empty() {
            let named = |word| Some((read_call(word).ok()?, rest.strip_prefix(word)?));
            let found = Bid::split(rest).map(|(bid, after)| (Call::Bid(bid), after));
            let found = found.or_else(|| ["PASS", "P", "XX", "X", "D", "R"].into_iter().find_map(named));
            let (call, after) = found.ok_or_else(|| Error::is_not(value, "a call: p, d, r, or 1C to 7N"))?;
            calls.push(call);
            rest = after.trim_start();
        }
    }
    Ok(calls)
}
