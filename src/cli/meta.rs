//! `--meta`

use super::terminal;
use crate::analysis::Selection;
use crate::run::MetaColumns;

#[derive(clap::Args)]
pub(super) struct MetaArgs {
    /// Add this key of each record's `meta` as a column
    #[arg(long = "meta", value_name = "KEY")]
    keys: Vec<String>,
}

impl MetaArgs {
    pub(super) fn columns(&self) -> MetaColumns<'_> {
        MetaColumns { keys: &self.keys }
    }

    pub(super) fn warn_as_idle(&self, reason: &str) {
        if !self.keys.is_empty() {
            terminal::idle_flag("--meta", reason);
        }
    }

    /// For a run without a table to add to, in which a key can still serve a condition.
    pub(super) fn warn_unless_in_conditions(&self, selection: &Selection, reason: &str) {
        if !self.keys.iter().any(|key| selection.names_column(key)) {
            self.warn_as_idle(reason);
        }
    }
}
