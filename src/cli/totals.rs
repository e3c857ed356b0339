//! `--csv` and `--tally`, which `simulate`, `stats` and `merge` write alike.

use std::path::PathBuf;

use crate::error::Result;
use crate::files::{Content, Outputs};
use crate::run::Totals;

#[derive(clap::Args)]
pub(super) struct TotalArgs {
    /// Write the summary as CSV; `-` is standard output
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Save the exact counters as JSON, which `merge` can add to others
    #[arg(long, value_name = "FILE")]
    pub tally: Option<PathBuf>,
}

impl TotalArgs {
    pub(super) fn outputs(&self) -> [(Content, &Option<PathBuf>); 2] {
        [(Content::Csv, &self.csv), (Content::Json, &self.tally)]
    }

    pub(super) fn create(&self, outputs: &Outputs) -> Result<Totals> {
        Ok(Totals { csv: outputs.create(&self.csv)?, tally: outputs.create(&self.tally)? })
    }
}
