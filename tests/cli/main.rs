//! Tests of the `kibitzer` program as a user runs it. They are one binary so that they link once.

mod boards;
mod bots;
mod conformance;
mod convert;
mod deals;
mod files;
mod fixtures;
mod golden;
mod hand;
mod input;
mod lin;
mod matches;
mod merge;
mod output;
mod pbn;
mod pbn_writing;
mod play;
mod protocol;
mod replay;
mod resume;
mod simulate;
mod stats;
mod support;
mod usage;
mod verify;
