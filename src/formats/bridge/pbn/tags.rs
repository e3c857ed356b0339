//! The names of tags, and the syntax of one: `[Name "value"]`.

use std::borrow::Cow;

use crate::formats::bridge::text::{ByteSet, after_prefix, length_before};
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
    #[inline]
    pub(super) fn named(name: &str) -> Option<Self> {
        static BY_SLOT: [Option<Tag>; SLOTS] = {
            let mut by_slot = [None; SLOTS];
            let mut place = 0;
            while place < TAG_COUNT {
                let tag = Tag::ALL[place];
                assert!(by_slot[slot(tag.name())].is_none(), "two tags share a slot");
                by_slot[slot(tag.name())] = Some(tag);
                place += 1;
            }
            by_slot
        };
        BY_SLOT[slot(name)].filter(|tag| tag.name() == name || tag.name().eq_ignore_ascii_case(name))
    }

    /// Whether `key`, a name in lower case, is this one mistyped, shortened or with another ending.
    pub(super) fn resembles(self, key: &str) -> bool {
        /// Enough to tell `BoardNo` and `Vulnerability` from `DealId` and `Player`.
        const STEM: usize = 5;
        if key.len() < 3 {
            return false;
        }
        let name = self.name();
        let has_same_stem = name.get(..STEM).is_some_and(|stem| after_prefix(key, stem).is_some());
        let starts_alike = key.as_bytes()[0].eq_ignore_ascii_case(&name.as_bytes()[0]);
        let most_slips = if name.len() >= 8 && starts_alike { 2 } else { 1 };
        has_same_stem || is_mistyped(key, name, most_slips) || (starts_alike && is_abbreviation(key, name))
    }
}

const SLOTS: usize = 32 * 32;

/// A hash of a name's length and outer letters, in any letter case. No two known tags share one.
const fn slot(name: &str) -> usize {
    match *name.as_bytes() {
        [first, .., last] => first as usize % 32 * 32 + (last as usize + name.len()) % 32,
        _ => 0,
    }
}

fn is_mistyped(key: &str, name: &str, most_slips: usize) -> bool {
    // Each letter that the name lacks takes a slip. That rules out most keys before the costly distance.
    let is_foreign = |letter: &u8| !name.bytes().any(|own| own.eq_ignore_ascii_case(letter));
    key.len().abs_diff(name.len()) <= most_slips
        && key.bytes().filter(is_foreign).count() <= most_slips
        && strsim::osa_distance(key, &name.to_ascii_lowercase()) <= most_slips
}

/// Whether `short` is some of the letters of `name`, in their order, as `vul` and `dlr` are.
fn is_abbreviation(short: &str, name: &str) -> bool {
    let mut letters = name.bytes();
    short.bytes().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}

pub(super) fn is_tag_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.len()) && name_length(name) == name.len()
}

/// How many of the first bytes of `text` could be a name.
#[inline]
fn name_length(text: &str) -> usize {
    static LETTERS: ByteSet = ByteSet::of(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    length_before(text, |byte| !LETTERS.has(byte))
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
    let (name, rest) = text.split_at(name_length(text));
    (name, rest.trim_start())
}

/// Whether the tag that starts `text` breaks off between two of its parts, and `next_line` has the next part.
pub(super) fn goes_on_in(text: &str, next_line: &str) -> bool {
    let (name, rest) = split_name(text);
    let next_line = next_line.trim_start();
    match rest.trim_end() {
        "" if name.is_empty() => name_length(next_line) > 0,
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

/// The quick way for [`split_tag`], where there is a single space and no escape. `text` may have further lines.
#[inline]
pub(super) fn split_usual_tag(text: &str) -> Option<TagPair<'_>> {
    static STOPS: ByteSet = ByteSet::of(b"\"\\\n");
    let text = &text[1..];
    let (name, rest) = text.split_at(name_length(text));
    let quoted = rest.strip_prefix(" \"")?;
    let mut length = length_before(quoted, |byte| STOPS.has(byte));
    // The heading of a table has backslashes that escape nothing, as in `Result\2R`.
    while let [b'\\', b'0'..=b'9', ..] = quoted.as_bytes()[length..] {
        length += 1 + length_before(&quoted[length + 1..], |byte| STOPS.has(byte));
    }
    let (value, rest) = quoted.split_at(length);
    let rest = rest.strip_prefix("\"]")?;
    (1..=LONGEST_NAME).contains(&name.len()).then_some(TagPair { name, value: Cow::Borrowed(value), rest })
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
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        value.push_str(before);
        let (letter, after) = if after.starts_with(['"', '\\']) { after.split_at(1) } else { ("\\", after) };
        value.push_str(letter);
        rest = after;
    }
    value.push_str(rest);
    Cow::Owned(value)
}
