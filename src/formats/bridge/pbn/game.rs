//! One game of a PBN file, as text.

use std::sync::Arc;

use super::tags::{TAG_COUNT, Tag};
use crate::error::Error;
use crate::formats::bridge::text::bare_number;

/// The most plain tags, and the most kinds of table, that a game keeps.
pub(super) const MOST_OTHER_TAGS: usize = 200;

/// A tag that we only pass on, such as `HomeTeam`.
pub(super) struct PlainTag {
    /// Its name in lower case.
    pub key: String,
    pub value: Arc<str>,
}

/// The tags of one game, and the text of its two sections.
#[derive(Default)]
pub(crate) struct PbnGame {
    /// By [`Tag`].
    pub(super) values: [Option<Arc<str>>; TAG_COUNT],
    pub(super) plain_tags: Vec<PlainTag>,
    pub(super) auction: String,
    pub(super) play: String,
    /// Names for what was passed over, such as `ScoreTable` or `comments`.
    pub(super) dropped: Vec<String>,
    /// Damage that makes the game unreadable.
    pub(super) flaw: Option<Error>,
    pub(crate) size: usize,
}

pub(super) fn is_unknown(value: &str) -> bool {
    matches!(value, "" | "?" | super::date::UNKNOWN_DATE)
}

impl PbnGame {
    /// A tag's value, unless it is missing or unknown.
    pub(super) fn get(&self, tag: Tag) -> Option<&str> {
        self.values[tag as usize].as_deref().filter(|value| !is_unknown(value))
    }

    pub(super) fn has(&self, tag: Tag) -> bool {
        self.values[tag as usize].is_some()
    }

    pub(super) fn plain_tag(&self, name: &str) -> Option<&PlainTag> {
        self.plain_tags.iter().find(|tag| tag.key.eq_ignore_ascii_case(name))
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

    pub(crate) fn board_number(&self) -> Option<u64> {
        bare_number(self.get(Tag::Board)?)
    }

    pub(crate) fn forget_play(&mut self) {
        self.auction.clear();
        self.play.clear();
        for tag in [Tag::Auction, Tag::Contract, Tag::Declarer, Tag::Play, Tag::Result] {
            self.values[tag as usize] = None;
        }
    }
}
