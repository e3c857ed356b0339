//! Tests of the `kibitzer` program as a user runs it. They are one binary so that they link once.

mod conformance;
mod fixtures;
mod hand;
mod replay;
mod simulate;
mod stats;
mod support;
mod usage;
mod verify;
