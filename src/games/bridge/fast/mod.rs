//! What is only for speed in simplified bridge. Each has a plain twin, and a test holds the two equal.

pub(super) mod lanes;
