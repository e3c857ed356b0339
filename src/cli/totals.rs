//! `--csv` and `--tally`, which `simulate`, `stats` and `merge` write alike.

use std::path::PathBuf;

use crate::analysis::Tally;
use crate::error::Result;
use crate::files::{Content, Output, Outputs};
use crate::render::csv::summary_lines;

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

pub(super) struct Totals {
    pub csv: Option<Output>,
    pub tally: Option<Output>,
}

impl Totals {
    /// The tally comes last, since a run can be resumed only while that is partial.
    pub(super) fn write(self, tally: &Tally) -> Result<()> {
        if let Some(csv) = self.csv {
            csv.finish_with_all(summary_lines(&tally.summary))?;
        }
        self.tally.map_or(Ok(()), |file| file.finish_as(tally.json()))
    }
}
