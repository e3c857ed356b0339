//! The games. The files of a game's folder are its rules, log format, statistics and words. Its `players/` has
//! those who play and judge it, and its `fast/` what is only for speed.

pub mod beast;
pub mod bridge;
pub mod contract_bridge;
pub mod doudizhu;
mod lane_deals;
mod lanes;
mod tricks;
pub mod zhajinhua;
