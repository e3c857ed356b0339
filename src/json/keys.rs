//! Remembering how keys are spelled. A log has few of them, and each comes again and again with the same punctuation.

use super::bytes::Text;
use super::token::{KeySet, Token};

const SLOTS: usize = 512;
const LONGEST: usize = 16;

/// All the bytes from one value of an object to the next, such as `, "seat": `.
#[derive(Clone, Copy)]
struct KnownKey {
    bytes: u128,
    /// Ones for those of `bytes` that are not padding.
    mask: u128,
    len: u32,
    /// The key's token, if those bytes started the text.
    token: Token,
    as_set: KeySet,
    /// The slot of the key that came after it, the last time.
    follower: u32,
}

impl KnownKey {
    #[inline(always)]
    fn fits(&self, bytes: u128) -> bool {
        bytes & self.mask == self.bytes
    }
}

/// The latest keys, by their first bytes.
pub(super) struct KnownKeys(Box<[KnownKey; SLOTS]>);

impl Default for KnownKeys {
    fn default() -> Self {
        let matches_nothing = KnownKey {
            bytes: 1,
            mask: 0,
            len: 0,
            token: Token::default(),
            as_set: KeySet::default(),
            follower: 0,
        };
        Self(Box::new([matches_nothing; SLOTS]))
    }
}

/// Hashes six bytes. More would often reach into the value. The multiplier gives the usual keys of an event a slot each.
/// The depth parts keys that start alike, such as `players` and the switch `plays`.
#[inline(always)]
fn slot_of(bytes: u128, depth: usize) -> usize {
    (((bytes as u64).wrapping_mul(0x8D00_4265_0645 << 16) >> 55) as usize + depth) % SLOTS
}

impl KnownKeys {
    /// If a known key follows the `{` or `,` at an offset: its token, itself as a set, and the offset of its value.
    ///
    /// `latest` is the slot of the key before, and becomes this one's. Trying that key's follower first
    /// lets the processor go on to the value without waiting for a hash.
    #[inline(always)]
    pub(super) fn recognise(
        &mut self,
        text: Text,
        at: usize,
        depth: usize,
        latest: &mut usize,
    ) -> Option<(Token, KeySet, usize)> {
        let bytes = u128::from_le_bytes(text.chunk(at)?);
        let before = *latest % SLOTS;
        *latest = self.0[before].follower as usize % SLOTS;
        if !self.0[*latest].fits(bytes) {
            *latest = slot_of(bytes, depth);
            self.0[before].follower = *latest as u32;
            if !self.0[*latest].fits(bytes) {
                return None;
            }
        }
        let known = &self.0[*latest];
        let token = Token { start: known.token.start + at as u32, ..known.token };
        Some((token, known.as_set, at + known.len as usize))
    }

    /// Keeps the key that lies between the `{` or `,` at an offset and the value at `end`.
    pub(super) fn learn(&mut self, text: Text, at: usize, end: usize, depth: usize, key: Token) {
        let len = end - at;
        let Some(chunk) = text.chunk(at).filter(|_| len <= LONGEST) else { return };
        let bytes = u128::from_le_bytes(chunk);
        let mask = u128::MAX >> (8 * (LONGEST - len));
        let token = Token { start: key.start - at as u32, ..key };
        self.0[slot_of(bytes, depth)] = KnownKey {
            bytes: bytes & mask,
            mask,
            len: len as u32,
            token,
            as_set: KeySet::of(key.head),
            follower: 0,
        };
    }
}
