//! Tests of the `kibitzer` program as a user runs it. They are one binary so that they link once.

mod boards;
mod conformance;
mod convert;
mod fixtures;
mod hand;
mod lin;
mod pbn;
mod pbn_writing;
mod replay;
mod simulate;
mod stats;
mod support;
mod usage;
mod verify;
