//! `kibitzer serve`: tables at which people and programs play over HTTP.
//!
//! Each game has a thread of its own, so that a thinking player holds up no other. It publishes its record after every
//! move. One more thread answers all the requests, from those records.

mod answer;
mod guard;
mod listen;
mod lobby;
mod log;
mod names;
mod offer;
mod order;
mod practice;
mod request;
mod routes;
mod seat_state;
mod site;
mod table;
mod thinking;

pub(crate) use listen::Server;
pub(crate) use lobby::{Lobby, Settings};
pub(crate) use log::GameLog;
pub(crate) use names::own_name;
pub(crate) use site::PublicOrigin;
