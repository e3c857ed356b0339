//! A JSON text and its tokens.

use std::fmt;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use serde::de;

use super::token::{Kind, Token, head_of};
use super::tokeniser::Tokeniser;

/// Tokens can take eight times the room of their text. Texts over this size take turns, so that many threads need no more than one.
const LARGE: usize = 1 << 20;
static LARGE_TEXT: Mutex<()> = Mutex::new(());

/// The buffers for reading texts, one after another.
#[derive(Default)]
pub(crate) struct Parser {
    tokeniser: Tokeniser,
    /// The text of the strings that have escapes, one after another.
    unescaped: String,
    /// For each of those, its place in the JSON text and in `unescaped`.
    places: Vec<(u32, Range<u32>)>,
}

/// A text that is known to be one JSON value.
pub(super) struct Document<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    unescaped: &'a str,
    places: &'a [(u32, Range<u32>)],
}

impl<'a> Document<'a> {
    /// The text of a string with escapes.
    #[cold]
    pub(super) fn unescaped(&self, token: Token) -> &'a str {
        let (_, range) = &self.places[self.places.partition_point(|(start, _)| *start < token.start)];
        &self.unescaped[range.start as usize..range.end as usize]
    }
}

impl Parser {
    /// Calls `read` on the value at the start of `bytes`, if there is one within the limits on a record.
    /// Returns the result, and the offset just past the value.
    pub(super) fn document<T>(
        &mut self,
        bytes: &[u8],
        read: impl FnOnce(&Document) -> T,
    ) -> Option<(T, usize)> {
        if bytes.len() > LARGE {
            let _turn = LARGE_TEXT.lock().unwrap_or_else(PoisonError::into_inner);
            return Self::default().document_in_buffers(bytes, read);
        }
        self.document_in_buffers(bytes, read)
    }

    /// The same without taking turns, for a part of a text that may already have its turn.
    pub(super) fn document_in_buffers<T>(
        &mut self,
        bytes: &[u8],
        read: impl FnOnce(&Document) -> T,
    ) -> Option<(T, usize)> {
        let end = self.tokeniser.run(bytes)?;
        // This checks the bytes several times as fast as the standard library, and copies none.
        let text = encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(&bytes[..end])?;
        Some((self.read_tokens(&text, read), end))
    }

    /// The same as [`Self::document`] for a text that is known to be UTF-8.
    #[inline(always)]
    pub(super) fn document_of_text<T>(&mut self, text: &str, read: impl FnOnce(&Document) -> T) -> Option<T> {
        if text.len() > LARGE {
            return self.document(text.as_bytes(), read).map(|(result, _)| result);
        }
        let end = self.tokeniser.run(text.as_bytes())?;
        Some(self.read_tokens(text.get(..end)?, read))
    }

    #[inline(always)]
    fn read_tokens<T>(&mut self, text: &str, read: impl FnOnce(&Document) -> T) -> T {
        if self.tokeniser.has_escapes {
            self.unescape_strings(text);
        }
        let document = Document {
            text,
            tokens: &self.tokeniser.tokens,
            unescaped: &self.unescaped,
            places: &self.places,
        };
        read(&document)
    }

    fn unescape_strings(&mut self, text: &str) {
        self.unescaped.clear();
        self.places.clear();
        for token in self.tokeniser.tokens.iter_mut().filter(|token| token.is(Kind::Escaped)) {
            let start = self.unescaped.len();
            let mut string = serde_json::Deserializer::from_str(&text[token.spelling()]);
            // The tokeniser has checked the escapes, so this cannot fail.
            let _ = de::Deserializer::deserialize_bytes(&mut string, Appender(&mut self.unescaped));
            token.head = head_of(&self.unescaped.as_bytes()[start..]);
            self.places.push((token.start, start as u32..self.unescaped.len() as u32));
        }
    }
}

/// Appends the text of a JSON string. Half of a surrogate pair, as is left of an emoji that was cut, becomes U+FFFD.
struct Appender<'a>(&'a mut String);

impl de::Visitor<'_> for Appender<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    /// Serde gives half a pair as three bytes, of which only the first is 0xED.
    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<(), E> {
        for chunk in bytes.utf8_chunks() {
            self.0.push_str(chunk.valid());
            if chunk.invalid().starts_with(&[0xED]) {
                self.0.push(char::REPLACEMENT_CHARACTER);
            }
        }
        Ok(())
    }
}
