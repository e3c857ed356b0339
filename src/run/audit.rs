//! Gathering the deals of some records for the audit.

use super::job::Job;
use super::reading::{Census, survey};
use crate::analysis::{Audit, AuditedDeal, Findings, Selection};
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

pub(super) fn audited_deal(entry: &Entry) -> AuditedDeal {
    entry.readable_part().map_or(AuditedDeal::Lacking, |record| AuditedDeal::of(record, &entry.location))
}

/// The deal of an entry, and what is wrong with it if it is whole but breaks a rule.
fn deal_and_complaint(entry: &Entry) -> (AuditedDeal, Option<String>) {
    let deal = audited_deal(entry);
    let record = entry.judged.as_ref().ok().filter(|record| record.deal().is_whole());
    let fault =
        record.filter(|_| matches!(deal, AuditedDeal::Lacking)).and_then(|record| record.close().fault());
    (deal, fault.map(|fault| format!("{}: {}", entry.location, fault.message)))
}

/// `alpha` is the chance that a fair dealer fails.
pub(crate) fn audit(
    inputs: &Inputs,
    selection: &Selection,
    alpha: f64,
    lists_players: bool,
    job: &Job,
) -> Result<Audited> {
    let mut audit = Audit::new(lists_players);
    let mut unsound = 0;
    let digest = |entries: Vec<Entry>| {
        Vec::from_iter(entries.iter().filter(|entry| selection.includes(entry)).map(deal_and_complaint))
    };
    let census = survey(inputs, job, &selection.meta_keys(), digest, |deals| {
        for (deal, complaint) in deals {
            audit.add(deal);
            if let Some(complaint) = complaint {
                unsound += 1;
                if unsound <= UNSOUND_SHOWN {
                    job.warn(complaint);
                }
            }
        }
        Ok(())
    })?;
    Ok(Audited { census, findings: audit.findings(alpha), unsound })
}
