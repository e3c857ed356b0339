//! What a game takes from earlier ones: `#` repeats a value, and `##text` holds until further notice.

use std::collections::BTreeMap;

use super::game::{MOST_OTHER_TAGS, PbnGame, PlainTag};
use super::store::{Span, Store};
use super::tags::{TAG_COUNT, Tag};
use crate::formats::bridge::text::{LONGEST_SHARED, shortened};

/// The most bytes of plain tags that a game gets without naming them.
const MOST_UNASKED: usize = 4 * LONGEST_SHARED;

/// What is remembered of one tag.
#[derive(Default)]
struct Memory {
    latest: Option<String>,
    /// Whether it was given as `##text`, so that games without the tag have it too.
    is_lasting: bool,
    /// Whether `latest` is only the start of the value, and nobody has been told yet.
    is_shortened: bool,
}

impl Memory {
    /// The value of a tag that a game gives as `written`.
    #[inline]
    fn resolve(
        &mut self,
        name: &str,
        written: Span,
        store: &mut Store,
        warnings: &mut Vec<String>,
    ) -> Option<Span> {
        let text = &store[written];
        if text == "#" {
            return self.recall(name, warnings).map(|value| store.add(value));
        }
        let Some(lasting) = text.strip_prefix("##") else {
            self.remember(text);
            return Some(written);
        };
        let value = lasting.trim().to_owned();
        self.is_lasting = true;
        self.remember(&value);
        Some(store.add(&value))
    }

    #[inline]
    fn remember(&mut self, value: &str) {
        self.is_shortened = value.len() > LONGEST_SHARED;
        let latest = self.latest.get_or_insert_default();
        latest.clear();
        latest.push_str(if self.is_shortened { shortened(value, LONGEST_SHARED) } else { value });
    }

    fn recall(&mut self, name: &str, warnings: &mut Vec<String>) -> Option<&str> {
        if std::mem::take(&mut self.is_shortened) {
            warnings.push(format!("only the first {LONGEST_SHARED} bytes of `{name}` are inherited"));
        }
        self.latest.as_deref()
    }
}

/// What is remembered of all the tags so far.
#[derive(Default)]
pub(super) struct Inheritance {
    /// By [`Tag`].
    known: [Memory; TAG_COUNT],
    /// Each with its key, in the order in which they first came.
    plain: Vec<(String, Memory)>,
    /// The places in `plain`, by key.
    places: BTreeMap<String, usize>,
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

    /// The tags that any further game would get without naming them, in lower case.
    pub(super) fn lasting_keys(&self) -> Vec<String> {
        let known = Tag::ALL.iter().map(|tag| tag.name()).zip(&self.known);
        let plain = self.plain.iter().map(|(key, memory)| (key.as_str(), memory));
        known
            .chain(plain)
            .filter(|(_, memory)| memory.is_lasting)
            .map(|(name, _)| name.to_ascii_lowercase())
            .collect()
    }

    fn complete_known_tags(&mut self, game: &mut PbnGame, warnings: &mut Vec<String>) {
        let is_other_table = game.is_record() && !game.has(Tag::Board) && !game.has(Tag::Deal);
        for (&tag, memory) in Tag::ALL.iter().zip(&mut self.known) {
            let is_of_board = matches!(tag, Tag::Board | Tag::Dealer | Tag::Vulnerable | Tag::Deal);
            let is_implied = memory.is_lasting || (is_other_table && is_of_board);
            game.values[tag as usize] = match game.values[tag as usize] {
                Some(written) => memory.resolve(tag.name(), written, &mut game.store, warnings),
                None if is_implied => memory.recall(tag.name(), warnings).map(|value| game.store.add(value)),
                None => None,
            };
        }
    }

    fn resolve_plain_tags(&mut self, game: &mut PbnGame, warnings: &mut Vec<String>) {
        let mut likely_place = 0;
        for PlainTag { key, value } in &mut game.plain_tags {
            let key = &game.store[*key];
            if let Some(place) = self.place_of(key, likely_place) {
                let (key, memory) = &mut self.plain[place];
                *value = memory.resolve(key, *value, &mut game.store, warnings).unwrap_or_default();
                likely_place = place + 1;
            } else if game.store[*value].starts_with('#') {
                warnings.push(format!("`{key}` is not inherited: the file has too many kinds of tag"));
            }
        }
    }

    /// The place of a key in `plain`, if it has one or there is room. Games tend to give their tags in one order.
    fn place_of(&mut self, key: &str, likely_place: usize) -> Option<usize> {
        if self.plain.get(likely_place).is_some_and(|(known, _)| known == key) {
            return Some(likely_place);
        }
        if let Some(&place) = self.places.get(key) {
            return Some(place);
        }
        let place = self.plain.len();
        if place == MOST_OTHER_TAGS {
            return None;
        }
        self.places.insert(key.to_owned(), place);
        self.plain.push((key.to_owned(), Memory::default()));
        Some(place)
    }

    fn add_lasting_plain_tags(&mut self, game: &mut PbnGame, warnings: &mut Vec<String>) {
        if !self.plain.iter().any(|(_, memory)| memory.is_lasting) {
            return;
        }
        let mut added = 0;
        for &place in self.places.values() {
            let (key, memory) = &mut self.plain[place];
            if !memory.is_lasting || game.plain_value(key).is_some() {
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
                game.add_plain_tag(key, value);
            }
        }
    }
}
