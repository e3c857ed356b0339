//! What is only for speed in Dou Dizhu. Each has a plain twin, and a test holds the two equal.

pub(super) mod peek;
pub(super) mod pick;
