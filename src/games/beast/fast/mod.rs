//! What is only for speed in Beast chess. Each has a plain twin, and a test holds the two equal.

pub(super) mod peek;
