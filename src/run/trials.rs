//! Trying contracts or leads on many deals.

use super::chosen::{Choice, Chosen};
use super::job::Job;
use super::reading::Census;
use super::solve::each_deal;
use crate::analysis::{DealMark, Trials};
use crate::error::Result;
use crate::rulebook::{DoubleDummy, Trial};
use crate::words::grouped;

/// With `has_leads`, it tries every lead against the first contract.
pub(crate) fn try_contracts(
    choice: &Choice,
    contracts: &[String],
    has_leads: bool,
    job: &Job,
) -> Result<(Census, Trials)> {
    let mut trials = Trials::default();
    // A contract that cannot be read is no fault of a record, so its error passes `each_deal` as a result.
    let census = if has_leads {
        each_deal(
            choice,
            job,
            |deal| Ok(deal.leads(&contracts[0])),
            |chosen, leads| {
                note_deal(&mut trials, chosen);
                trials.add_leads(leads?).map_err(|error| error.at(&chosen.location))
            },
        )?
    } else {
        let try_all =
            |deal: &dyn DoubleDummy| Ok(contracts.iter().map(|contract| deal.trial(contract)).collect());
        each_deal(choice, job, try_all, |chosen, found: Result<Vec<Trial>>| {
            note_deal(&mut trials, chosen);
            let duplicate = chosen.record.header().game.scoring.duplicate;
            trials.add_contracts(found?, duplicate.map_or(|lead| lead, |duplicate| duplicate.points));
            Ok(())
        })?
    };
    if let Some(distinct) = trials.distinct_deals() {
        job.warn(format!(
            "deals recur: {} records have {distinct}, and the intervals allow for that",
            grouped(trials.deals)
        ));
    }
    Ok((census, trials))
}

fn note_deal(trials: &mut Trials, chosen: &Chosen) {
    if let Some(deal) = DealMark::of(&*chosen.record) {
        trials.note_deal(deal);
    }
}
