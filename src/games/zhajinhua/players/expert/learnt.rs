//! What was learnt. `kibitzer train zhajinhua` makes the file, which has the network and then the packed strategy.

use std::sync::LazyLock;

use super::heads_up::Strategy;
use super::outlook::SHAPE;
use crate::thinking::Network;

/// The network, and the rest of the file.
fn split() -> (Network, &'static [u8]) {
    let mut bytes = &include_bytes!("weights.bin")[..];
    let network = Network::from_bytes(SHAPE, &mut bytes).expect("the weights were trained for these inputs");
    (network, bytes)
}

pub(super) static NETWORK: LazyLock<Network> = LazyLock::new(|| split().0);

pub(super) static STRATEGY: LazyLock<Strategy> =
    LazyLock::new(|| Strategy::new(zstd::decode_all(split().1).expect("the file is whole")));
