//! The texts of one game, kept end to end so that they cost one allocation.

use std::ops::Index;

/// Enough for the tags and sections of most games.
const USUAL_SIZE: usize = 900;

/// Where a text is in its [`Store`]. A game's size is limited, so its places fit 32 bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(super) fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

pub(super) struct Store(String);

impl Default for Store {
    fn default() -> Self {
        Self(String::with_capacity(USUAL_SIZE))
    }
}

impl Store {
    #[inline]
    pub(super) fn add(&mut self, text: &str) -> Span {
        let start = self.0.len() as u32;
        self.0.push_str(text);
        Span { start, end: self.0.len() as u32 }
    }

    pub(super) fn add_in_lower_case(&mut self, text: &str) -> Span {
        let span = self.add(text);
        self.0[span.start as usize..].make_ascii_lowercase();
        span
    }

    /// Adds words and a space to the text at `span`, which must be empty or the latest.
    #[inline]
    pub(super) fn add_words(&mut self, span: &mut Span, words: &str) {
        let added = self.add(words);
        self.0.push(' ');
        if span.len() == 0 {
            *span = added;
        }
        span.end = added.end + 1;
    }
}

impl Index<Span> for Store {
    type Output = str;

    #[inline]
    fn index(&self, span: Span) -> &str {
        &self.0[span.start as usize..span.end as usize]
    }
}
