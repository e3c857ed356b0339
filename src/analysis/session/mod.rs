//! Scoring a duplicate session of contract bridge. `docs/scoring.md` has the methods.
//!
//! [`found`] takes the results out of one record on any thread, and [`gathering`] puts them together by board.
//! [`pairs`] and [`teams`] say who played each, and [`points`] and [`standings`] score them.

mod complaint;
mod found;
mod gathering;
mod pairs;
mod points;
mod standings;
mod teams;

pub(crate) use complaint::Complaint;
pub(crate) use found::{Board, FoundResults, Played};
pub(crate) use gathering::{Gathering, Session};
pub(crate) use points::Scheme;
pub(crate) use standings::{Placing, Standings};
