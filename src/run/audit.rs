//! Gathering the deals of some records for the audit.

use super::job::Job;
use super::reading::{Census, survey};
use crate::analysis::{Audit, AuditedDeal, Findings};
use crate::error::Result;
use crate::files::Inputs;
use crate::formats::Entry;

/// The unsound deals that get a message each.
const UNSOUND_SHOWN: u64 = 10;

/// What the input came to.
pub(crate) struct Audited {
    pub census: Census,
    pub findings: Findings,
    /// The records that were left out because their deal breaks a rule.
    pub unsound: u64,
}

/// The deal of an entry, if it has a sound one.
pub(super) fn audited_deal(entry: &Entry) -> Option<AuditedDeal> {
    let record = entry.readable_part()?;
    AuditedDeal::of(record, &entry.location)
}

/// A whole deal of the input.
enum WholeDeal {
    Sound(AuditedDeal),
    Unsound { complaint: String },
}

fn whole_deal(entry: &Entry) -> Option<WholeDeal> {
    if let Some(deal) = audited_deal(entry) {
        return Some(WholeDeal::Sound(deal));
    }
    let record = entry.judged.as_ref().ok().filter(|record| record.has_whole_deal())?;
    let fault = record.close().fault()?;
    Some(WholeDeal::Unsound { complaint: format!("{}: {}", entry.location, fault.message) })
}

/// `alpha` is the chance that a fair dealer fails.
pub(crate) fn audit(inputs: &Inputs, alpha: f64, job: &Job) -> Result<Audited> {
    let mut audit = Audit::new();
    let mut unsound = 0;
    let digest = |entries: Vec<Entry>| Vec::from_iter(entries.iter().filter_map(whole_deal));
    let census = survey(inputs, job, &[], digest, |deals| {
        for deal in deals {
            match deal {
                WholeDeal::Sound(deal) => audit.add(&deal),
                WholeDeal::Unsound { complaint } => {
                    unsound += 1;
                    if unsound <= UNSOUND_SHOWN {
                        job.warn(complaint);
                    }
                }
            }
        }
        Ok(())
    })?;
    Ok(Audited { census, findings: audit.findings(alpha), unsound })
}
