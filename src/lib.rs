//! Simulate card and board games from a seed, replay any log against the rules, and turn millions of
//! games into statistics.
//!
//! ```
//! use kibitzer::{Doudizhu, Summary, Table, Verdict};
//!
//! // Deal game 0 of seed 42, and step through it move by move.
//! let mut table = Table::<Doudizhu>::deal("rlcard".parse()?, 42, 0);
//! while let Some(seat) = table.to_act() {
//!     let choice = *table.legal().last().unwrap();
//!     println!("{seat} holds {} and plays {choice}", table.view(seat).unwrap().hand());
//!     table.play(choice)?;
//! }
//!
//! // Verify its record.
//! let record = kibitzer::verify(table.to_json());
//! assert_eq!(record.verdict(), Verdict::Legal);
//!
//! // Tally it, with 999 games of `random`.
//! let mut summary: Summary = kibitzer::simulate::<Doudizhu>("rlcard".parse()?, 42, 1..1000);
//! summary.add(&record);
//! let landlord = summary.rows().find(|row| row.metric == "win_rate" && row.key == "landlord").unwrap();
//! assert_eq!(landlord.n, 1000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To add a game of your own, implement [`CardGame`].
//!
//! # What is stable
//!
//! Everything documented here keeps working in later releases. So do a seed's deals, its games of
//! `random`, the order of legal moves, and stored records. The wording of messages may change.
//!
//! # Features
//!
//! `cli`, on by default, builds the `kibitzer` command. A library needs none of it: with
//! `default-features = false` there is no parser of flags, no progress bar, no signal handler and no server.
//! `python` is the extension of the Python package, which `pip` builds.

// Most jobs have no caller but the command line. The build with it still finds what is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod bits;
pub mod cards;
mod chance;
#[cfg(feature = "cli")]
mod cli;
mod conditions;
mod engine;
mod error;
mod files;
mod formats;
mod games;
mod json;
mod library;
mod players;
mod properties;
#[cfg(feature = "python")]
mod python;
mod record;
mod render;
mod rulebook;
mod run;
mod seat;
#[cfg(feature = "cli")]
mod server;
mod thinking;
mod words;

pub use analysis::{Row, Summary};
#[doc(no_inline)]
pub use cards::Suit;
pub use chance::Rng;
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use engine::registry::register;
pub use engine::{Judge, Position, Table};
pub use error::{Error, ErrorKind};
pub use games::{beast, bridge, contract_bridge, doudizhu, zhajinhua};
#[doc(no_inline)]
pub use games::{
    beast::Beast, bridge::Bridge, contract_bridge::ContractBridge, doudizhu::Doudizhu, zhajinhua::Zhajinhua,
};
pub use library::{Conditions, MatchResult, Record, duel, read, read_with_map, simulate, verify};
pub use players::{Greedy, Random, Search, player};
pub use properties::test_game;
pub use record::{ReviewedMove, Rule, Verdict};
pub use rulebook::{
    CardGame, Deal, DecidedBy, Forfeit, Game, Heuristic, IllegalMove, NoSwitches, Picture, Playable, Player,
    Settings, Switch, View,
};
pub use seat::Seat;

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/your-own-game.md")]
struct YourOwnGame;
