//! Links to Bridge Base's handviewer, in a list, a CSV file or a saved page.
//!
//! [`find`] picks them out of a line, [`query`] turns each into a LIN text of its own, and [`reader`] reads that.

mod find;
mod query;
mod reader;

pub(super) use find::has_link;
pub(super) use reader::LinkReader;
