//! Gathering the deals of some records for the audit.

use super::job::Job;
use super::reading::{Census, survey};
use crate::analysis::{Audit, AuditedDeal, DealtHand, Findings, Selection};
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
pub(crate) fn audit(
    inputs: &Inputs,
    selection: &Selection,
    alpha: f64,
    is_by_player: bool,
    job: &Job,
) -> Result<Audited> {
    let mut audit = if is_by_player { Audit::by_player() } else { Audit::new() };
    let mut unsound = 0;
    let digest = |mut entries: Vec<Entry>| {
        entries.retain(|entry| selection.includes(entry));
        let with_hands = entries.iter().filter(|_| is_by_player).filter_map(Entry::readable_part);
        (
            Vec::from_iter(entries.iter().filter_map(whole_deal)),
            Vec::from_iter(with_hands.flat_map(DealtHand::all_of)),
        )
    };
    let census = survey(inputs, job, &selection.meta_keys(), digest, |(deals, hands)| {
        hands.into_iter().for_each(|hand| audit.add_hand(hand));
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
