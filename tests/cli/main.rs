//! Tests of the `kibitzer` program as a user runs it. They are one binary so that they link once.

mod boards;
mod conformance;
mod convert;
mod files;
mod fixtures;
mod golden;
mod hand;
mod input;
mod lin;
mod output;
mod pbn;
mod pbn_writing;
mod replay;
mod simulate;
mod stats;
mod support;
mod usage;
mod verify;
