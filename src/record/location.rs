//! The place of a record in the input.

use std::sync::Arc;

/// Where a record is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Location {
    pub file: Arc<str>,
    /// From 0.
    pub record: u64,
    /// From 1.
    pub line: u64,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
