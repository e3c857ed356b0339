//! What is only for speed in trick play. It has a plain twin, and a test holds the two equal.

pub(super) mod lanes;
