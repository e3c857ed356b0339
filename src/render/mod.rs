//! Text, CSV and HTML. This layer sees scenes and rows, not games.

pub(crate) mod audit;
pub(crate) mod cheats;
pub(crate) mod csv;
pub(crate) mod duel;
pub(crate) mod html;
pub(crate) mod rank;
pub(crate) mod review;
pub(crate) mod scene;
pub(crate) mod session;
pub(crate) mod solution;
pub(crate) mod story;
mod style;
pub(crate) mod summary;
pub(crate) mod trials;

pub(crate) use style::{BOLD, DIM, ERROR, WARNING, leave_text_plain, paint};
