//! Grouping tags and words into games, and speaking up about those that fit in none.

use super::game::{MOST_OTHER_TAGS, PbnGame};
use super::inheritance::Inheritance;
use super::tags::{DECIDING_TAGS, Tag, is_table_name, split_name};
use crate::error::Error;
use crate::files::undecodable;
use crate::formats::bridge::found::{Findings, quotable};
use crate::formats::bridge::raw_board::RawBoard;
use crate::json::{LARGEST, too_large};

/// Where the next words belong.
#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    None,
    Auction,
    Play,
    Results,
    /// The rows of another table, or the rest of something that has had its message.
    PassedOver,
    /// Text in another format, which has had its message.
    OtherFormat,
}

/// A game that is still being read.
#[derive(Default)]
struct OpenGame {
    game: PbnGame,
    /// The line of its first tag.
    line: Option<u64>,
    /// The first malformed tag that the score depends on, with its error.
    broken_tag: Option<(Tag, Error)>,
    has_too_many_tags: bool,
    is_undecodable: bool,
}

#[derive(Default)]
pub(super) struct Collector {
    pub findings: Findings,
    /// The line that is being read.
    pub line: u64,
    open: OpenGame,
    section: Section,
    pub inheritance: Inheritance,
    /// The line of a group with an `Event` but no board, until a game follows it.
    unused_heading: Option<u64>,
    /// Whether the latest tag opened a table of results.
    is_after_results: bool,
}

impl Collector {
    pub(super) fn tag(&mut self, name: &str, value: &str) {
        // A note explains a call or a card, and the section goes on after it.
        if name.eq_ignore_ascii_case("Note") {
            return self.note_dropped("notes");
        }
        let known = Tag::named(name);
        if let Some(tag @ (Tag::Event | Tag::Board | Tag::Deal)) = known
            && self.open.game.has(tag)
        {
            self.end_game();
        }
        self.open.line.get_or_insert(self.line);
        self.section = Section::None;
        self.open.game.size += name.len() + value.len();
        if self.open.game.size > LARGEST {
            self.section = Section::PassedOver;
        } else if let Some(tag) = known {
            self.known_tag(tag, value);
        } else if is_table_name(name) {
            self.note_dropped(name);
            self.section =
                if self.open.game.tables.open(name, value) { Section::Results } else { Section::PassedOver };
        } else {
            self.plain_tag(name, value);
        }
        self.is_after_results = self.section == Section::Results;
    }

    fn known_tag(&mut self, tag: Tag, value: &str) {
        let section = match tag {
            Tag::Auction => Section::Auction,
            Tag::Play => Section::Play,
            _ => Section::None,
        };
        let game = &mut self.open.game;
        match game.values[tag as usize] {
            None => {
                game.values[tag as usize] = Some(game.store.add(value));
                self.section = section;
            }
            Some(first) if game.store[first] == *value && section == Section::None => {}
            Some(_) => self.repeated_tag(tag.name()),
        }
    }

    fn plain_tag(&mut self, name: &str, value: &str) {
        let game = &mut self.open.game;
        match game.plain_value(name) {
            // Some programs give a tag once for each of several values. Nothing is judged by it.
            Some(first) if first != value => game.note_dropped(&format!("repeats of {name}")),
            Some(_) => {}
            None if game.plain_tags.len() < MOST_OTHER_TAGS => game.add_plain_tag(name, value),
            None => self.open.has_too_many_tags = true,
        }
    }

    fn repeated_tag(&mut self, name: &str) {
        self.findings.warn(self.line, format!("the game has `{name}` twice, and only the first is read"));
        self.section = Section::PassedOver;
    }

    /// `text` runs from the tag's `[` to the end of the line.
    pub(super) fn malformed_tag(&mut self, text: &str) {
        let complaint = format!("`{}` is not a tag such as `[Board \"1\"]`", quotable(text));
        let (name, _) = split_name(text);
        if let Some(tag) = Tag::named(name).filter(|tag| DECIDING_TAGS.contains(tag)) {
            self.open.line.get_or_insert(self.line);
            let error = Error::new(format!("the `{tag}` tag on line {} is malformed", self.line));
            self.open.broken_tag.get_or_insert((tag, error));
            self.section = Section::PassedOver;
        }
        self.findings.warn(self.line, format!("{complaint}; the rest of the line is not read"));
    }

    #[inline]
    pub(super) fn words(&mut self, words: &str) {
        let game = &mut self.open.game;
        let section = match self.section {
            Section::Auction => &mut game.auction,
            Section::Play => &mut game.play,
            Section::Results => return game.tables.add_words(self.line, words),
            Section::None => return self.stray_words(words),
            _ => return,
        };
        game.size += words.len() + 1;
        if game.size <= LARGEST {
            game.store.add_words(section, words);
        }
    }

    fn stray_words(&mut self, words: &str) {
        // A writer who nests comments leaves a spare `}`, which says nothing.
        if !matches!(words.trim(), "" | "}") {
            let mut message =
                format!("`{}` is in no tag, section or comment, and is not read", quotable(words));
            if self.is_after_results {
                message += "; an empty line ends a table, so the rows from here on are lost";
            }
            self.findings.warn(self.line, message);
            self.section = Section::PassedOver;
        }
    }

    pub(super) fn note_dropped(&mut self, name: &str) {
        self.open.game.note_dropped(name);
    }

    /// Reports LIN, a link or JSON, once for all its lines.
    pub(super) fn other_format(&mut self, text: &str) {
        if self.section != Section::OtherFormat {
            self.end_game();
            self.findings.other_format(self.line, text, "PBN");
            self.section = Section::OtherFormat;
        }
    }

    /// Makes the game that is being read unreadable.
    pub(super) fn spoil_game(&mut self, flaw: Error) {
        self.open.line.get_or_insert(self.line);
        self.open.game.flaw.get_or_insert(flaw);
        self.section = Section::PassedOver;
    }

    /// The latest token has bytes that the encoding lacks.
    pub(super) fn notice_undecodable(&mut self) {
        if self.has_open_game() {
            self.open.is_undecodable = true;
        } else {
            self.warn_of_undecodable(self.line);
        }
    }

    fn warn_of_undecodable(&mut self, line: u64) {
        self.findings.warn(line, "text outside any board has bytes that the named encoding lacks");
    }

    pub(super) fn has_open_game(&self) -> bool {
        self.open.line.is_some()
    }

    pub(super) fn line_is_too_long(&mut self) {
        self.open.line.get_or_insert(self.line);
        self.open.game.size = LARGEST + 1;
    }

    pub(super) fn end_game(&mut self) {
        self.section = Section::None;
        let Some(line) = self.open.line else { return };
        let OpenGame { mut game, broken_tag, has_too_many_tags, is_undecodable, .. } =
            std::mem::take(&mut self.open);
        if game.size > LARGEST {
            return self.findings.unreadable(line, too_large());
        }
        if has_too_many_tags {
            self.findings.warn(line, format!("only the game's first {MOST_OTHER_TAGS} plain tags are kept"));
        }
        // Without the tag, a default would take its place and could change the score.
        if let Some((tag, error)) = broken_tag
            && !game.has(tag)
        {
            game.flaw.get_or_insert(error);
        }
        let is_record = game.is_record() || game.flaw.is_some();
        if is_undecodable && is_record {
            game.flaw = Some(undecodable());
        } else if is_undecodable {
            self.warn_of_undecodable(line);
        }
        self.warn_of_misspelt_tags(line, &game);
        if !is_record {
            self.check_heading(line, &game);
        }
        for warning in self.inheritance.complete(&mut game) {
            self.findings.warn(line, warning);
        }
        if is_record {
            self.unused_heading = None;
            self.findings.board(line, RawBoard::Pbn(Box::new(game)));
        } else {
            // A heading's tables and comments go with the next record, so that `convert` names them.
            (self.open.game.dropped, self.open.game.tables) = (game.dropped, game.tables);
        }
    }

    pub(super) fn end_file(&mut self) {
        self.end_game();
        if let Some(line) = self.unused_heading {
            self.findings.warn(line, "these tags belong to no board; is the file cut short?");
        }
    }

    /// `[Vulnerble "All"]` is a well-formed plain tag, but the board would be scored without it.
    fn warn_of_misspelt_tags(&mut self, line: u64, game: &PbnGame) {
        for tag in DECIDING_TAGS.into_iter().filter(|&tag| !game.has(tag)) {
            let mut keys = game.plain_tags.iter().map(|plain| &game.store[plain.key]);
            if let Some(key) = keys.find(|key| tag.resembles(key)) {
                self.findings.warn(line, format!("the game has no `{tag}`; is `{key}` meant for it?"));
            }
        }
    }

    /// An empty line in the middle of a game leaves its last tags in a group of their own.
    fn check_heading(&mut self, line: u64, heading: &PbnGame) {
        let is_lost = |&tag: &Tag| heading.get(tag).is_some_and(|value| !value.starts_with('#'));
        if let Some(tag) = DECIDING_TAGS.into_iter().find(is_lost) {
            self.findings.warn(line, format!("`{tag}` belongs to no board: an empty line ends a game"));
        } else if heading.has(Tag::Event) {
            self.unused_heading = Some(line);
        }
    }
}
