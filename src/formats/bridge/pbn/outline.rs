//! Where the parts of a PBN game lie in its file.

use super::game::PbnGame;
use super::tags::split_tag;
use crate::files::Place;

#[derive(PartialEq)]
pub(super) enum Kind {
    /// Its value is as it is written, so it may be `#`.
    Tag {
        name: String,
        value: String,
    },
    /// Such as a row of a table.
    Words(String),
    /// A comment, or a malformed tag.
    Unread,
    EmptyLine,
}

impl Kind {
    fn of(text: &str) -> Self {
        if text.starts_with('[') {
            let tag = split_tag(text);
            tag.map_or(Self::Unread, |tag| Self::Tag {
                name: tag.name.to_owned(),
                value: tag.value.trim().to_owned(),
            })
        } else if text.starts_with(['{', ';']) {
            Self::Unread
        } else {
            Self::Words(text.to_owned())
        }
    }
}

/// A tag, or a part of one line.
pub(super) struct Token {
    pub kind: Kind,
    pub start: Place,
    pub end: Place,
}

/// One record of a file.
pub(super) struct Outline {
    /// `None` if it is too large, or in another format.
    pub game: Option<Box<PbnGame>>,
    pub tokens: Vec<Token>,
    /// The start of the line after its last token, unless the next game starts before that.
    pub end: Place,
}

impl Outline {
    /// The value of a tag, as the game itself writes it.
    pub(super) fn value(&self, wanted: &str) -> Option<&str> {
        self.tokens.iter().find_map(|token| match &token.kind {
            Kind::Tag { name, value } if name.eq_ignore_ascii_case(wanted) => Some(value.as_str()),
            _ => None,
        })
    }

    /// Each token, with the name of the tag that it is or follows.
    pub(super) fn tokens_by_tag(&self) -> impl Iterator<Item = (&str, &Token)> {
        let mut latest = "";
        self.tokens.iter().map(move |token| {
            if let Kind::Tag { name, .. } = &token.kind {
                latest = name;
            }
            (latest, token)
        })
    }
}

/// Notes the tokens that a reader comes to.
#[derive(Default)]
pub(super) struct Outliner {
    /// Those since the last record.
    tokens: Vec<Token>,
    /// How far the line has been read.
    place: Place,
    /// The start of a tag that goes on in this line, and how many of its bytes were put before the line.
    broken_tag: Option<(Place, usize)>,
    /// Where the file's first token starts.
    pub first: Option<Place>,
}

impl Outliner {
    pub(super) fn start_line(&mut self, line: u64) {
        self.place = Place::start_of_line(line);
    }

    pub(super) fn empty_line(&mut self) {
        if self.tokens.last().is_some_and(|last| last.kind != Kind::EmptyLine) {
            self.tokens.push(Token { kind: Kind::EmptyLine, start: self.place, end: self.place });
        }
    }

    /// A tag goes on in `line`, before which the `length` bytes of its start are put.
    pub(super) fn join_line(&mut self, line: u64, length: usize) {
        let start = self.broken_tag.map_or(self.place, |(start, _)| start);
        self.broken_tag = Some((start, length));
        self.start_line(line);
    }

    pub(super) fn token(&mut self, text: &str, is_in_comment: bool, ends_line: bool) {
        let (start, joined) = self.broken_tag.take().unwrap_or((self.place, 0));
        self.place = self.place.after(&text[joined..]);
        if text.trim().is_empty() {
            return;
        }
        let kind = if is_in_comment { Kind::Unread } else { Kind::of(text) };
        // A row takes its line end with it, since an empty line in its place would end the game.
        let is_row = matches!(kind, Kind::Words(_)) && ends_line && start == Place::start_of_line(start.line);
        let end = if is_row { start.start_of_next_line() } else { self.place };
        self.first.get_or_insert(start);
        self.tokens.push(Token { kind, start, end });
    }

    /// Ends a record. `has_next_begun` says that the latest token is the first of another game.
    pub(super) fn finish(&mut self, game: Option<Box<PbnGame>>, has_next_begun: bool) -> Outline {
        let next = if has_next_begun { self.tokens.pop() } else { None };
        self.tokens.pop_if(|last| last.kind == Kind::EmptyLine);
        // What an empty line parts from the game is a heading, or a comment on no game.
        let own =
            self.tokens.iter().rposition(|token| token.kind == Kind::EmptyLine).map_or(0, |gap| gap + 1);
        let tokens = self.tokens.split_off(own);
        let end = match (tokens.last(), &next) {
            (Some(last), Some(next)) if last.end.line == next.start.line => last.end,
            (Some(last), _) if matches!(last.kind, Kind::Words(_)) => last.start.start_of_next_line(),
            (Some(last), _) => last.end.start_of_next_line(),
            (None, _) => Place::default(),
        };
        self.tokens = Vec::from_iter(next);
        Outline { game, tokens, end }
    }
}
