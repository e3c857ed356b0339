//! `--csv` and `--tally`, which `simulate`, `stats` and `merge` write alike.

use std::path::PathBuf;

use super::terminal;
use crate::error::Result;
use crate::record::{Output, Outputs};
use crate::render::csv::summary_lines;
use crate::tally::Tally;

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
    pub(super) fn create(&self, outputs: &Outputs) -> Result<Totals> {
        let csv = outputs.create(&self.csv)?;
        let tally = self.tally.as_deref().map(Output::reopen).transpose()?;
        if let Some(file) = tally.as_ref().filter(|file| file.has_earlier_work()) {
            terminal::warning(format!("this replaces {}, an unfinished tally", file.partial_name()));
        }
        Ok(Totals { csv, tally })
    }
}

pub(super) struct Totals {
    pub csv: Option<Output>,
    pub tally: Option<Output>,
}

/// A reader of one output that has gone away must not cost the others.
fn despite_closed_pipe(written: Result<()>) -> Result<()> {
    written.or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })
}

impl Totals {
    /// The tally comes last, since a run can be resumed only while that is partial.
    pub(super) fn write(self, tally: &Tally) -> Result<()> {
        if let Some(mut csv) = self.csv {
            let written = summary_lines(&tally.summary).try_for_each(|lines| csv.write(&lines));
            despite_closed_pipe(written.and_then(|()| csv.finish()))?;
        }
        despite_closed_pipe(self.tally.map_or(Ok(()), |file| file.finish_as(tally.json())))
    }
}
