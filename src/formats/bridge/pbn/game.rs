//! One game of a PBN file, as text.

use super::store::{Span, Store};
use super::tables::Tables;
use super::tags::{TAG_COUNT, Tag};
use crate::error::Error;
use crate::formats::bridge::text::bare_number;

/// The most plain tags, and the most kinds of table, that a game keeps.
pub(super) const MOST_OTHER_TAGS: usize = 200;

/// Room for the plain tags of most games.
const USUAL_PLAIN_TAGS: usize = 12;

/// A tag that we only pass on, such as `HomeTeam`.
#[derive(Clone, Copy)]
pub(super) struct PlainTag {
    /// Its name in lower case.
    pub key: Span,
    pub value: Span,
}

/// The tags of one game, and the text of its two sections.
#[derive(Default)]
pub(crate) struct PbnGame {
    /// The text of every [`Span`] here.
    pub(super) store: Store,
    /// By [`Tag`].
    pub(super) values: [Option<Span>; TAG_COUNT],
    pub(super) plain_tags: Vec<PlainTag>,
    pub(super) auction: Span,
    pub(super) play: Span,
    /// Names for what was passed over, such as `ScoreTable` or `comments`.
    pub(super) dropped: Vec<String>,
    pub(super) tables: Tables,
    /// Damage that makes the game unreadable.
    pub(super) flaw: Option<Error>,
    pub(crate) size: usize,
}

#[inline]
pub(super) fn is_unknown(value: &str) -> bool {
    matches!(value, "" | "?" | super::date::UNKNOWN_DATE)
}

impl PbnGame {
    /// A tag's value, unless it is missing or unknown.
    #[inline]
    pub(super) fn get(&self, tag: Tag) -> Option<&str> {
        Some(&self.store[self.values[tag as usize]?]).filter(|value| !is_unknown(value))
    }

    pub(super) fn has(&self, tag: Tag) -> bool {
        self.values[tag as usize].is_some()
    }

    /// The value of the plain tag with this name, in any letter case.
    pub(super) fn plain_value(&self, name: &str) -> Option<&str> {
        let has_name =
            |tag: &&PlainTag| tag.key.len() == name.len() && self.store[tag.key].eq_ignore_ascii_case(name);
        self.plain_tags.iter().find(has_name).map(|tag| &self.store[tag.value])
    }

    pub(super) fn add_plain_tag(&mut self, name: &str, value: &str) {
        if self.plain_tags.is_empty() {
            self.plain_tags.reserve(USUAL_PLAIN_TAGS);
        }
        let key = self.store.add_in_lower_case(name);
        self.plain_tags.push(PlainTag { key, value: self.store.add(value) });
    }

    /// Other groups of tags are headings, from which later games may inherit.
    pub(super) fn is_record(&self) -> bool {
        [Tag::Board, Tag::Deal, Tag::Contract, Tag::Auction, Tag::Play].into_iter().any(|tag| self.has(tag))
    }

    pub(super) fn note_dropped(&mut self, name: &str) {
        if self.dropped.len() < MOST_OTHER_TAGS && !self.dropped.iter().any(|noted| noted == name) {
            self.dropped.push(name.to_owned());
        }
    }

    /// About how many bytes it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.size + self.tables.size
    }

    pub(crate) fn board_number(&self) -> Option<u64> {
        bare_number(self.get(Tag::Board)?)
    }

    pub(crate) fn forget_play(&mut self) {
        self.auction = Span::default();
        self.play = Span::default();
        for tag in [Tag::Auction, Tag::Contract, Tag::Declarer, Tag::Play, Tag::Result] {
            self.values[tag as usize] = None;
        }
    }
}
