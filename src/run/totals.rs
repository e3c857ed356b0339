//! The two files that a summary can be written to.

use crate::analysis::Tally;
use crate::error::Result;
use crate::files::Output;
use crate::render::csv::summary_lines;

pub(crate) struct Totals {
    pub csv: Option<Output>,
    pub tally: Option<Output>,
}

impl Totals {
    /// The tally comes last, since a run can be resumed only while that is partial.
    pub(crate) fn write(self, tally: &Tally) -> Result<()> {
        if let Some(csv) = self.csv {
            csv.finish_with_all(summary_lines(&tally.summary))?;
        }
        self.tally.map_or(Ok(()), |file| file.finish_as(tally.json()))
    }
}
