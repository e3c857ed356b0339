//! The names of tags, and the syntax of one: `[Name "value"]`.

use std::borrow::Cow;

use crate::words::named_enum;

named_enum! {
    /// The tags that are understood. Any other is a plain tag, or the heading of a table.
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

pub(super) const TAG_COUNT: usize = Tag::ALL.len();

/// The tags that name the players, by seat.
pub(super) const PLAYER_TAGS: [Tag; 4] = [Tag::North, Tag::East, Tag::South, Tag::West];

/// The tags that follow the board's number in `meta`, with their keys.
pub(super) const META_TAGS: [(&str, Tag); 6] = [
    ("event", Tag::Event),
    ("site", Tag::Site),
    ("date", Tag::Date),
    ("room", Tag::Room),
    ("scoring", Tag::Scoring),
    ("score", Tag::Score),
];

/// The tags on which the verdict and the score depend.
pub(super) const DECIDING_TAGS: [Tag; 9] = [
    Tag::Board,
    Tag::Dealer,
    Tag::Vulnerable,
    Tag::Deal,
    Tag::Declarer,
    Tag::Contract,
    Tag::Result,
    Tag::Auction,
    Tag::Play,
];

const LONGEST_NAME: usize = 64;
/// How far to look for a value's end after a `\"]`, so that a line of these is not searched over and over.
const LONGEST_SEARCH: usize = 255;

impl Tag {
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|tag| tag.name().eq_ignore_ascii_case(name))
    }

    /// Whether `key`, a name in lower case, is this one mistyped, shortened or with another ending.
    pub(super) fn resembles(self, key: &str) -> bool {
        /// Enough to tell `BoardNo` and `Vulnerability` from `DealId` and `Player`.
        const STEM: usize = 5;
        if key.len() < 3 {
            return false;
        }
        let name = self.name().to_ascii_lowercase();
        let has_same_stem = name.get(..STEM).is_some_and(|stem| key.starts_with(stem));
        let starts_alike = key.as_bytes()[0] == name.as_bytes()[0];
        let most_slips = if name.len() >= 8 && starts_alike { 2 } else { 1 };
        let is_about_as_long = key.len().abs_diff(name.len()) <= most_slips;
        let is_mistyped = is_about_as_long && strsim::osa_distance(key, &name) <= most_slips;
        has_same_stem || is_mistyped || is_abbreviation(key, &name)
    }
}

/// Whether `short` is the first letter of `name` and some of the others, as `vul` and `dlr` are.
fn is_abbreviation(short: &str, name: &str) -> bool {
    let mut letters = name.chars();
    short.chars().next() == name.chars().next()
        && short.chars().all(|wanted| letters.any(|letter| letter == wanted))
}

pub(super) fn is_tag_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.len()) && name.chars().all(is_name_letter)
}

fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Whether rows follow the tag, as they follow `ScoreTable`. `Table` itself is the number of one.
pub(super) fn is_table_name(name: &str) -> bool {
    let Some(start) = name.len().checked_sub("Table".len()) else { return false };
    start > 0 && name.as_bytes()[start..].eq_ignore_ascii_case(b"Table")
}

/// Whether `text` opens a tag that we understand.
pub(crate) fn starts_with_known_tag(text: &str) -> bool {
    let text = text.trim_start();
    if !text.starts_with('[') {
        return false;
    }
    let (name, rest) = split_name(text);
    rest.starts_with('"') && Tag::named(name).is_some()
}

/// The name after the `[` that starts `text`, and what follows the name.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    let text = text[1..].trim_start();
    let (name, rest) = text.split_at(text.find(|letter| !is_name_letter(letter)).unwrap_or(text.len()));
    (name, rest.trim_start())
}

/// Whether the tag that starts `text` breaks off between two of its parts, and `next_line` has the next part.
pub(super) fn goes_on_in(text: &str, next_line: &str) -> bool {
    let (name, rest) = split_name(text);
    let next_line = next_line.trim_start();
    match rest.trim_end() {
        "" if name.is_empty() => next_line.starts_with(is_name_letter),
        "" => next_line.starts_with('"'),
        value => value.ends_with('"') && next_line.starts_with(']'),
    }
}

/// A well-formed tag.
pub(super) struct TagPair<'a> {
    pub name: &'a str,
    pub value: Cow<'a, str>,
    /// The rest of the line.
    pub rest: &'a str,
}

/// The tag whose `[` starts `text`.
pub(super) fn split_tag(text: &str) -> Option<TagPair<'_>> {
    let (name, rest) = split_name(text);
    if !is_tag_name(name) {
        return None;
    }
    let quoted = rest.strip_prefix('"')?;
    let end = closing_quote(quoted)?;
    let rest = after_bracket(&quoted[end + 1..])?;
    Some(TagPair { name, value: unescaped(&quoted[..end]), rest })
}

fn after_bracket(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix(']')
}

/// The place of the first quote before a `]`. Programs leave other quotes unescaped.
fn closing_quote(text: &str) -> Option<usize> {
    // A value that ends in a backslash, such as a Windows folder, looks as if its quote were escaped.
    let mut escaped_end = None;
    let mut is_escaped = false;
    for (place, byte) in text.bytes().enumerate() {
        if byte == b'"' && after_bracket(&text[place + 1..]).is_some() {
            if !is_escaped {
                return Some(place);
            }
            escaped_end.get_or_insert(place);
        }
        if escaped_end.is_some_and(|end| place > end + LONGEST_SEARCH) {
            break;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    escaped_end
}

/// A backslash escapes a quote or a backslash. Before anything else it is itself.
fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    let mut value = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let escaped = letters.next_if(|&next| letter == '\\' && matches!(next, '"' | '\\'));
        value.push(escaped.unwrap_or(letter));
    }
    Cow::Owned(value)
}
