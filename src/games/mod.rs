//! The games. Each folder has the rules in `mod.rs`, the log format in `events.rs`, the statistics
//! in `tally.rs` and the words and pictures in `story.rs`.

pub mod beast;
pub mod bridge;
pub mod contract_bridge;
pub mod doudizhu;
mod tricks;
