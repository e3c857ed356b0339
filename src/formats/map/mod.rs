//! Reading a log of any shape through a *map*, which says what its lines mean. `docs/maps.md` defines it.
//!
//! [`file`] reads the map into a [`meaning`]. Any thread then turns a block of [`lines`] into [`facts`], which takes
//! [`fields`], [`interpret`] and [`cards`]. One thread at a time hands those to the open [`games`].
//! Most lines are one move, and take the quick ways of [`usual`] and [`shaped`].

mod cards;
mod columns;
mod details;
mod facts;
mod fields;
mod file;
mod game;
mod games;
mod interpret;
mod lines;
mod meaning;
mod queued;
mod rows;
mod shaped;
mod template;
mod usual;

pub(super) use columns::Columns;
pub(super) use games::{Closed, OpenGames};
pub(super) use lines::LineReader;
pub(super) use meaning::{LogFormat, Map};
