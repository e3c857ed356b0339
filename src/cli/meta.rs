//! `--meta`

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
}
