//! What is only for speed in contract bridge. Each has a plain twin, and a test holds the two equal.

pub(super) mod lanes;
pub(super) mod peek;
