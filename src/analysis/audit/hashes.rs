//! Hashes that are the same on every machine, so that an audit repeats exactly.

use crate::chance::mix;

pub(super) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0x243F_6A88_85A3_08D3, |hash, word| mix(mix(hash) ^ word))
}

pub(super) fn hash_text(text: &str) -> u64 {
    hash(text.bytes().map(u64::from))
}
