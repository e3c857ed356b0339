//! What was learnt. `kibitzer train doudizhu` makes the file.

use std::sync::LazyLock;

use super::guess::GUESSER;
use super::outlook::VALUER;
use crate::thinking::Network;

pub(super) struct Networks {
    pub valuer: Network,
    pub guesser: Network,
}

impl Networks {
    pub(super) fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let valuer = Network::from_bytes(VALUER, &mut bytes)?;
        let guesser = Network::from_bytes(GUESSER, &mut bytes)?;
        bytes.is_empty().then_some(Self { valuer, guesser })
    }
}

/// They are unpacked on first use, and all threads share them.
pub(super) static LEARNT: LazyLock<Networks> = LazyLock::new(|| {
    Networks::from_bytes(include_bytes!("weights.bin")).expect("the weights were trained for these inputs")
});
