//! The simulator and the referee, generic over the game.

mod any_record;
mod batches;
mod dealer;
mod decisions;
mod erased;
mod event_rows;
mod fixed_cards;
mod host;
mod judge;
mod listing;
mod log;
mod position;
mod referee;
pub(crate) mod registry;
mod replayed;
mod review;
mod session;
mod settled;
mod sieve;
mod simulator;
mod table;
mod tell;
mod voids;
mod watching;

pub(crate) use any_record::{AnyRecord, Decision};
pub(crate) use batches::{Flow, Stages, in_order, in_order_ahead};
pub(crate) use dealer::{DealRequest, Dealer};
pub(crate) use decisions::{DecisionLines, LineSink};
pub(crate) use erased::{AnyGame, AnyReader, AnySetup, Setup};
pub(crate) use event_rows::RowFrame;
#[cfg(feature = "python")]
pub(crate) use host::deal_of;
pub(crate) use host::{AnyHost, FinishedGame, Host, Lineup, Next, Round};
pub use judge::Judge;
pub(crate) use listing::{AnyListing, GivenMove, Standing};
pub(crate) use log::{AnyScanner, Form};
pub use position::Position;
pub(crate) use referee::Referee;
pub(crate) use replayed::Replayed;
pub(crate) use review::{Scope, is_called};
pub(crate) use session::AnySession;
#[cfg(test)]
pub(crate) use simulator::RandomGames;
pub use table::Table;
