//! Trying contracts or leads on many deals.

use super::chosen::Chosen;
use super::job::Job;
use super::reading::Census;
use super::solve::{Deals, each_deal};
use crate::analysis::{DealMark, Trials};
use crate::error::Result;
use crate::games::contract_bridge::{Deal, Declared, Trial};
use crate::words::grouped;

/// With `has_leads`, it tries every lead against the first contract.
pub(crate) fn try_contracts(
    deals: &Deals,
    contracts: &[Declared],
    has_leads: bool,
    job: &Job,
) -> Result<(Census, Trials)> {
    let mut trials = Trials::default();
    let census = if has_leads {
        let try_leads = |deal: &Deal| deal.leads(contracts[0]);
        each_deal(deals, job, &try_leads, &mut |chosen, leads| {
            note_deal(&mut trials, chosen);
            trials.add_leads(leads).map_err(|error| error.at(&chosen.location))
        })?
    } else {
        let try_all = |deal: &Deal| contracts.iter().map(|&contract| deal.trial(contract)).collect();
        each_deal(deals, job, &try_all, &mut |chosen, found: Vec<Trial>| {
            note_deal(&mut trials, chosen);
            trials.add_contracts(found);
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
