//! Gathering the deals of some records for the audit.

use super::job::Job;
use super::reading::Census;
use super::watching::Watching;
use crate::analysis::{Audit, AuditedDeal, Findings, PlayFindings, Watch};
use crate::error::Result;
use crate::formats::Entry;

/// The unsound deals that get a message each.
const UNSOUND_SHOWN: u64 = 10;

/// What the input came to.
pub(crate) struct Audited {
    pub census: Census,
    pub findings: Findings,
    pub play: Option<PlayFindings>,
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

pub(crate) fn audit(watching: Watching, lists_players: bool, job: &Job) -> Result<Audited> {
    audit_with(watching, None, lists_players, job)
}

/// `watched` is the play, if a cluster has judged that already.
pub(super) fn audit_with(
    watching: Watching,
    watched: Option<Watch>,
    lists_players: bool,
    job: &Job,
) -> Result<Audited> {
    let mut audit = Audit::new(lists_players);
    let mut unsound = 0;
    let digest = |entries: &[Entry]| {
        Vec::from_iter(
            entries.iter().filter(|entry| watching.selection.includes(entry)).map(deal_and_complaint),
        )
    };
    let reading = Watching { has_play: watching.has_play && watched.is_none(), ..watching };
    let (census, watch) = reading.survey(job, digest, |deals| {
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
    let findings = audit.findings(watching.alpha, watching.share_of_dealer());
    let play = watching.play_findings(watch.or(watched), lists_players)?;
    Ok(Audited { census, findings, play, unsound })
}
