//! One value of a JSON text, as the tokeniser notes it.

use std::ops::Range;

/// What a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A string whose bytes are its text.
    Plain,
    /// A number, `true` or `false`.
    Literal,
    /// A string with a backslash.
    Escaped,
    Null,
    List,
    Object,
}

const KIND_BITS: u32 = 3;

/// Where a value is in its text. The tokens of a list's items, or of an object's keys and values, follow its own.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Token {
    /// The [`head_of`] a string's text or of a literal. It tells keys, seats and cards apart without a look at the text.
    ///
    /// A list or an object has the number of its tokens in the low half, and an object its [`KeySet`] in the high half.
    pub head: u64,
    /// The offset of its first byte, or in a string of the one after the quote.
    pub start: u32,
    /// The length without quotes, and below it the kind. Together they are written and compared in one step.
    pub len_and_kind: u32,
}

/// The first eight bytes as one number, the first lowest, padded with zeros.
#[inline(always)]
pub(super) fn head_of(text: &[u8]) -> u64 {
    let mut head = [0; 8];
    let len = text.len().min(8);
    head[..len].copy_from_slice(&text[..len]);
    u64::from_le_bytes(head)
}

impl Token {
    #[inline(always)]
    pub(super) fn new(kind: Kind, start: usize, len: usize, head: u64) -> Self {
        Self { head, start: start as u32, len_and_kind: (len as u32) << KIND_BITS | kind as u32 }
    }

    #[inline(always)]
    fn kind_number(self) -> u32 {
        self.len_and_kind % (1 << KIND_BITS)
    }

    #[inline(always)]
    pub(super) fn is(self, kind: Kind) -> bool {
        self.kind_number() == kind as u32
    }

    #[inline(always)]
    pub(super) fn is_string(self) -> bool {
        self.is(Kind::Plain) || self.is(Kind::Escaped)
    }

    /// Whether it is a plain string or a literal whose head is all of it.
    #[inline(always)]
    pub(super) fn is_short(self) -> bool {
        self.kind_number() <= Kind::Literal as u32 && self.len() < 8
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        (self.len_and_kind >> KIND_BITS) as usize
    }

    #[inline(always)]
    pub(super) fn content(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }

    /// The content, with the quotes of a string.
    pub(super) fn spelling(self) -> Range<usize> {
        let quote = usize::from(self.is_string());
        self.content().start - quote..self.content().end + quote
    }

    /// How many tokens the value takes, with all that is in it.
    #[inline(always)]
    pub(super) fn size(self) -> usize {
        if self.kind_number() >= Kind::List as u32 { self.head as u32 as usize } else { 1 }
    }
}

/// The tokens of an object's entries without the first, whose `value` is given.
#[inline(always)]
pub(super) fn after_entry(entries: &[Token], value: Token) -> &[Token] {
    if value.kind_number() >= Kind::List as u32 {
        // As a branch, this lets the processor look at the next key before it has this size.
        std::hint::cold_path();
        return entries.get(1 + value.size()..).unwrap_or_default();
    }
    &entries[2..]
}

/// A bit for each key of an object, by a hash that is blind to letter case. It says quickly that a key is absent, or is there only once.
#[derive(Clone, Copy, Default)]
pub(super) struct KeySet(pub u32);

/// Setting this bit of each byte makes a capital letter a small one.
pub(super) const SMALL_LETTERS: u64 = 0x2020_2020_2020_2020;

impl KeySet {
    /// Set once two keys share a bit.
    const CLASH: u32 = 1;
    /// For a key whose text is not yet known.
    pub(super) const ANY: Self = Self(u32::MAX);

    /// The key with this head.
    #[inline(always)]
    pub(super) fn of(head: u64) -> Self {
        // The multiplier gives the usual keys of a record, and those of an event, a bit each.
        let hash = (head | SMALL_LETTERS).wrapping_mul(0x2625_1EDE_8856_1149) >> 59;
        Self(1 << hash.max(1))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, key: Self) {
        let clash = if self.may_have(key) { Self::CLASH } else { 0 };
        self.0 |= key.0 | clash;
    }

    #[inline(always)]
    pub(super) fn may_have(self, key: Self) -> bool {
        self.0 & key.0 != 0
    }

    #[inline(always)]
    pub(super) fn may_repeat(self) -> bool {
        self.0 & Self::CLASH != 0
    }
}
