//! The games. Each folder has the rules in `state.rs`, the log format in `events.rs`, the statistics
//! in `metrics.rs`, the words and pictures in `story.rs`, and the players in `strategy.rs`.

pub mod beast;
pub mod bridge;
pub mod contract_bridge;
pub mod doudizhu;
mod lanes;
mod memo;
mod tricks;
pub mod zhajinhua;
