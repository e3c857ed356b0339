//! Adding up saved tallies.

use super::job::Job;
use crate::analysis::{Merger, Tally};
use crate::error::Result;
use crate::files::{Inputs, Source};

/// The sum of the tallies, unless some cannot be read. Each of those is reported.
pub(crate) fn merge(inputs: &Inputs, allow_gaps: bool, job: &Job) -> Result<Option<Tally>> {
    let mut merger = Merger::default();
    let mut has_read_all = true;
    for (path, error) in &inputs.files {
        job.check_stop()?;
        let source = error.clone().map_or_else(|| Source::open(path, &inputs.reading), Err);
        match source.and_then(Tally::read) {
            Ok(tally) => merger.add(&path.display().to_string(), tally)?,
            Err(error) => {
                job.report_error(error.at(path.display()));
                has_read_all = false;
            }
        }
    }
    if !has_read_all {
        return Ok(None);
    }
    merger.finish(allow_gaps).map(Some)
}
