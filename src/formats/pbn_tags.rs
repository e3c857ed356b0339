//! Cutting a PBN file into games: tokens, comments, and the tags that a game inherits.

use std::collections::VecDeque;
use std::io::Read;

use super::RawBoard;
use super::text::{Pieces, decode};
use crate::error::{Error, Result};
use crate::record::{LARGEST, too_large};
use crate::words::named_enum;

named_enum! {
    /// The tags that are read. All others are skipped, with their sections.
    pub(super) enum Tag as "tag" {
        Event = "Event",
        Site = "Site",
        Date = "Date",
        Board = "Board",
        West = "West",
        North = "North",
        East = "East",
        South = "South",
        Dealer = "Dealer",
        Vulnerable = "Vulnerable",
        Deal = "Deal",
        Scoring = "Scoring",
        Declarer = "Declarer",
        Contract = "Contract",
        Result = "Result",
        Room = "Room",
        Score = "Score",
        Auction = "Auction",
        Play = "Play",
    }
}

const TAGS: usize = Tag::ALL.len();

impl Tag {
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|tag| tag.name().eq_ignore_ascii_case(name))
    }
}

/// The tags of one game, and the text of its two sections.
#[derive(Default)]
pub(crate) struct PbnGame {
    values: [Option<String>; TAGS],
    pub(super) auction: String,
    pub(super) play: String,
    pub(super) size: usize,
}

impl PbnGame {
    /// A tag's value, unless it is missing, empty or `?`.
    pub(super) fn get(&self, tag: Tag) -> Option<&str> {
        self.values[tag as usize].as_deref().filter(|value| !matches!(*value, "" | "?"))
    }

    pub(super) fn forget_play(&mut self) {
        self.auction.clear();
        for tag in [Tag::Auction, Tag::Contract, Tag::Declarer, Tag::Play, Tag::Result] {
            self.values[tag as usize] = None;
        }
    }

    fn has_any(&self, tags: &[Tag]) -> bool {
        tags.iter().any(|&tag| self.values[tag as usize].is_some())
    }
}

/// The name and value of the tag whose `[` starts `text`, and the rest of the line.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let named = text[1..].trim_start();
    let (name, rest) =
        named.split_at(named.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')?);
    let quoted = rest.trim_start().strip_prefix('"').filter(|_| !name.is_empty())?;
    let (mut value, mut letters) = (String::new(), quoted.char_indices().peekable());
    // A value that ends in a backslash, such as a Windows folder, looks as if its quote were escaped.
    let mut if_not_escaped = None;
    while let Some((place, letter)) = letters.next() {
        let closing = |place: usize| quoted[place + 1..].trim_start().strip_prefix(']');
        if letter == '\\'
            && let Some((place, escaped)) = letters.next_if(|next| matches!(next.1, '"' | '\\'))
        {
            if escaped == '"' && if_not_escaped.is_none() {
                if_not_escaped = closing(place).map(|rest| (name, format!("{value}\\"), rest));
            }
            value.push(escaped);
        } else if letter == '"'
            && let Some(rest) = closing(place)
        {
            return Some((name, value, rest));
        } else {
            value.push(letter);
        }
    }
    if_not_escaped
}

/// Whether `head` opens a tag that we read, at the start of a line or after a comment or another tag.
pub(super) fn has_known_tag(head: &[u8]) -> bool {
    let name = |text: &str| Tag::named(text.trim_start().strip_prefix('[')?.split_once('"')?.0.trim());
    decode(head).split(['\n', '\r', '}', ']']).any(|text| name(text).is_some())
}

/// Reads the games of a PBN file.
pub(super) struct PbnReader {
    lines: Pieces,
    line: u64,
    /// The game so far, and the line of its first tag.
    game: PbnGame,
    first_line: Option<u64>,
    /// The tag whose section the next words are in.
    section: Option<Tag>,
    /// The line of a `{` that is still open.
    comment: Option<u64>,
    latest: [Option<String>; TAGS],
    /// The tags that were given as `##text`.
    lasting: [bool; TAGS],
    ready: VecDeque<(u64, RawBoard)>,
    /// What is left of the line. A line may hold any number of games, so it is read a game at a time.
    rest: (String, usize),
    ended: Option<Result<()>>,
}

impl PbnReader {
    pub(super) fn new(stream: Box<dyn Read + Send>) -> Self {
        Self {
            lines: Pieces::new(stream, b'\n'),
            line: 0,
            game: PbnGame::default(),
            first_line: None,
            section: None,
            comment: None,
            latest: Default::default(),
            lasting: [false; TAGS],
            ready: VecDeque::new(),
            rest: (String::new(), 0),
            ended: None,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<(u64, RawBoard)>> {
        loop {
            if let Some(board) = self.ready.pop_front() {
                return Ok(Some(board));
            }
            if let Some(ended) = &self.ended {
                return ended.clone().map(|()| None);
            }
            let (line, place) = std::mem::take(&mut self.rest);
            if place < line.len() {
                let left = self.token(&line[place..]).len();
                self.rest.1 = line.len() - left;
                self.rest.0 = line;
                continue;
            }
            match self.lines.next() {
                Ok(Some(piece)) => self.start_line(decode(&piece.bytes), piece.line, piece.cut),
                ended => self.end_file(ended.map(drop)),
            }
        }
    }

    fn start_line(&mut self, text: String, line: u64, cut: bool) {
        self.line = line;
        if cut {
            self.first_line.get_or_insert(line);
            self.game.size = LARGEST + 1;
        } else if self.comment.is_none() && text.trim().is_empty() {
            self.end_game();
        } else if self.comment.is_some() || !text.starts_with('%') {
            self.rest = (text, 0);
        }
    }

    /// Reads one token, and returns the rest of the line.
    fn token<'a>(&mut self, text: &'a str) -> &'a str {
        if self.comment.is_some() {
            let Some((_, rest)) = text.split_once('}') else { return "" };
            self.comment = None;
            return rest;
        }
        let end = match text.as_bytes()[0] {
            b';' => return "",
            b'{' => {
                self.comment = Some(self.line);
                return &text[1..];
            }
            b'[' => {
                let Some((name, value, rest)) = split_tag(text) else { return "" };
                self.tag(name, value.trim());
                return rest;
            }
            b'"' => text[1..].find('"').map(|close| close + 2),
            _ => text.find([';', '{', '[', '"']),
        };
        let (words, rest) = text.split_at(end.unwrap_or(text.len()));
        self.words(words);
        rest
    }

    fn words(&mut self, words: &str) {
        let section = match self.section {
            Some(Tag::Auction) => &mut self.game.auction,
            Some(Tag::Play) => &mut self.game.play,
            _ => return,
        };
        self.game.size += words.len() + 1;
        if self.game.size <= LARGEST {
            section.extend([words, " "]);
        }
    }

    fn tag(&mut self, name: &str, value: &str) {
        if name.eq_ignore_ascii_case("Note") {
            return;
        }
        let tag = Tag::named(name);
        if tag.is_some_and(|tag| {
            matches!(tag, Tag::Event | Tag::Board | Tag::Deal) && self.game.has_any(&[tag])
        }) {
            self.end_game();
        }
        self.first_line.get_or_insert(self.line);
        self.section = tag.filter(|&tag| !self.game.has_any(&[tag]));
        self.game.size += value.len();
        if let Some(tag) = self.section.filter(|_| self.game.size <= LARGEST) {
            self.game.values[tag as usize] = Some(value.to_owned());
        }
    }

    fn end_game(&mut self) {
        self.section = None;
        let (Some(line), mut game) = (self.first_line.take(), std::mem::take(&mut self.game)) else { return };
        if game.size > LARGEST {
            return self.ready.push_back((line, RawBoard::Unreadable(too_large())));
        }
        let is_record = game.has_any(&[Tag::Board, Tag::Deal, Tag::Contract, Tag::Auction, Tag::Play]);
        let is_other_table = is_record && !game.has_any(&[Tag::Board, Tag::Deal]);
        for (place, &tag) in Tag::ALL.iter().enumerate() {
            let of_the_board = matches!(tag, Tag::Board | Tag::Dealer | Tag::Vulnerable | Tag::Deal);
            let value = &mut game.values[place];
            if value
                .as_deref()
                .map_or(self.lasting[place] || (is_other_table && of_the_board), |value| value == "#")
            {
                value.clone_from(&self.latest[place]);
                game.size += value.as_ref().map_or(0, String::len);
            } else if let Some(value) = value {
                if let Some(text) = value.strip_prefix("##") {
                    (*value, self.lasting[place]) = (text.trim().to_owned(), true);
                }
                self.latest[place] = Some(value.clone());
            }
        }
        if is_record {
            self.ready.push_back((line, RawBoard::Pbn(Box::new(game))));
        }
    }

    /// A game that a failed read cuts short is not judged, since it could pass for a claim.
    fn end_file(&mut self, outcome: Result<()>) {
        if let Some(line) = self.comment {
            let error =
                Error::new(format!("the comment that opens with `{{` on line {line} is never closed"));
            let error = self
                .game
                .board_number()
                .into_iter()
                .fold(error, |error, number| error.at(format!("board {number}")));
            self.ready.push_back((self.first_line.unwrap_or(line), RawBoard::Unreadable(error)));
        } else if outcome.is_ok() {
            self.end_game();
        }
        self.ended = Some(outcome);
    }
}
