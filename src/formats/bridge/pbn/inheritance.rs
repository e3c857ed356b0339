//! What a game takes from earlier ones: `#` repeats a value, and `##text` holds until further notice.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::game::{MOST_OTHER_TAGS, PbnGame, PlainTag};
use super::tags::{TAG_COUNT, Tag};
use crate::formats::bridge::text::{LONGEST_SHARED, shortened};

/// The most bytes of plain tags that a game gets without naming them.
const MOST_UNASKED: usize = 4 * LONGEST_SHARED;

/// What is remembered of one tag.
#[derive(Default)]
struct Memory {
    latest: Option<Arc<str>>,
    /// Whether it was given as `##text`, so that games without the tag have it too.
    is_lasting: bool,
    /// Whether `latest` is only the start of the value, and nobody has been told yet.
    is_shortened: bool,
}

impl Memory {
    /// The value of a tag that a game gives as `written`.
    fn resolve(&mut self, name: &str, written: Arc<str>, warnings: &mut Vec<String>) -> Option<Arc<str>> {
        if &*written == "#" {
            return self.recall(name, warnings);
        }
        let mut value = written;
        if let Some(text) = value.strip_prefix("##") {
            value = text.trim().into();
            self.is_lasting = true;
        }
        self.is_shortened = value.len() > LONGEST_SHARED;
        self.latest = Some(if self.is_shortened {
            shortened(&value, LONGEST_SHARED).into()
        } else {
            Arc::clone(&value)
        });
        Some(value)
    }

    fn recall(&mut self, name: &str, warnings: &mut Vec<String>) -> Option<Arc<str>> {
        if std::mem::take(&mut self.is_shortened) {
            warnings.push(format!("only the first {LONGEST_SHARED} bytes of `{name}` are inherited"));
        }
        self.latest.clone()
    }
}

/// What is remembered of all the tags so far.
#[derive(Default)]
pub(super) struct Inheritance {
    /// By [`Tag`].
    known: [Memory; TAG_COUNT],
    /// By key.
    plain: BTreeMap<String, Memory>,
}

impl Inheritance {
    /// Gives `game` the values that it inherits, remembers its own, and returns any warnings.
    pub(super) fn complete(&mut self, game: &mut PbnGame) -> Vec<String> {
        let mut warnings = Vec::new();
        self.complete_known_tags(game, &mut warnings);
        self.resolve_plain_tags(game, &mut warnings);
        self.add_lasting_plain_tags(game, &mut warnings);
        warnings
    }

    fn complete_known_tags(&mut self, game: &mut PbnGame, warnings: &mut Vec<String>) {
        let is_other_table = game.is_record() && !game.has(Tag::Board) && !game.has(Tag::Deal);
        for (&tag, memory) in Tag::ALL.iter().zip(&mut self.known) {
            let is_of_board = matches!(tag, Tag::Board | Tag::Dealer | Tag::Vulnerable | Tag::Deal);
            let is_implied = memory.is_lasting || (is_other_table && is_of_board);
            game.values[tag as usize] = match game.values[tag as usize].take() {
                Some(written) => memory.resolve(tag.name(), written, warnings),
                None if is_implied => memory.recall(tag.name(), warnings),
                None => None,
            };
        }
    }

    fn resolve_plain_tags(&mut self, game: &mut PbnGame, warnings: &mut Vec<String>) {
        for PlainTag { key, value } in &mut game.plain_tags {
            if !self.plain.contains_key(key) && self.plain.len() < MOST_OTHER_TAGS {
                self.plain.insert(key.clone(), Memory::default());
            }
            match self.plain.get_mut(key) {
                Some(memory) => *value = memory.resolve(key, Arc::clone(value), warnings).unwrap_or_default(),
                None if value.starts_with('#') => {
                    warnings.push(format!("`{key}` is not inherited: the file has too many kinds of tag"));
                }
                None => {}
            }
        }
    }

    fn add_lasting_plain_tags(&mut self, game: &mut PbnGame, warnings: &mut Vec<String>) {
        let mut added = 0;
        for (key, memory) in &mut self.plain {
            if !memory.is_lasting || game.plain_tag(key).is_some() {
                continue;
            }
            let value = memory.recall(key, warnings).unwrap_or_default();
            added += key.len() + value.len();
            if added > MOST_UNASKED {
                memory.is_lasting = false;
                warnings.push(format!(
                    "`{key}` is not inherited: `##` values are over {MOST_UNASKED} bytes in all"
                ));
            } else {
                game.plain_tags.push(PlainTag { key: key.clone(), value });
            }
        }
    }
}
