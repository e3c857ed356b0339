//! How some contracts, or the leads against one, fare over many deals.

use super::interval::Estimate;
use crate::error::{Result, fail};
use crate::rulebook::{Lead, Sums, Trial};

/// One contract over all the deals, for its declaring side.
#[derive(Clone, Debug, Default)]
pub(crate) struct ContractTotals {
    pub contract: String,
    made: u64,
    tricks: Sums,
    score: Sums,
    imps: Sums,
}

/// One lead over all the deals, for the defence.
#[derive(Clone, Debug, Default)]
pub(crate) struct LeadTotals {
    pub card: String,
    beaten: u64,
    tricks: Sums,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trials {
    pub deals: u64,
    pub contracts: Vec<ContractTotals>,
    leads: Vec<LeadTotals>,
}

impl Trials {
    /// Adds a deal. `imps` turns a difference in score into the points of a match.
    pub(crate) fn add_contracts(&mut self, trials: Vec<Trial>, imps: fn(i64) -> i64) {
        self.deals += 1;
        self.contracts.resize(trials.len(), ContractTotals::default());
        for (totals, trial) in self.contracts.iter_mut().zip(&trials) {
            let first = &trials[0];
            let at_other_table =
                if first.declarer.sits_with(trial.declarer) { first.score } else { -first.score };
            totals.contract.clone_from(&trial.contract);
            totals.made += u64::from(trial.is_made);
            totals.tricks.add(trial.tricks.into());
            totals.score.add(trial.score);
            totals.imps.add(imps(trial.score - at_other_table));
        }
    }

    pub(crate) fn add_leads(&mut self, leads: Vec<Lead>) -> Result<()> {
        if self.deals == 0 {
            self.leads = leads
                .iter()
                .map(|lead| LeadTotals { card: lead.card.clone(), ..LeadTotals::default() })
                .collect();
        }
        if !self.leads.iter().map(|totals| &totals.card).eq(leads.iter().map(|lead| &lead.card)) {
            fail!(
                "--leads needs the same hand on lead in every deal, and this is another; `kibitzer deal --hand` fixes one"
            );
        }
        self.deals += 1;
        for (totals, lead) in self.leads.iter_mut().zip(leads) {
            totals.beaten += u64::from(lead.is_beaten);
            totals.tricks.add(lead.tricks.into());
        }
        Ok(())
    }

    /// The share made, and the mean tricks, score and IMPs.
    pub(crate) fn of_contract(&self, totals: &ContractTotals) -> [Estimate; 4] {
        let [tricks, score, imps] =
            [totals.tricks, totals.score, totals.imps].map(|sums| Estimate::of_mean(sums, self.deals, 1));
        [Estimate::of_rate(totals.made, self.deals), tricks, score, imps]
    }

    /// Each card with the share beaten and the mean tricks, the best first.
    pub(crate) fn leads(&self) -> Vec<(&str, [Estimate; 2])> {
        let mut leads: Vec<&LeadTotals> = self.leads.iter().collect();
        leads.sort_by_key(|lead| std::cmp::Reverse((lead.beaten, lead.tricks.sum)));
        let figures = |lead: &LeadTotals| {
            [Estimate::of_rate(lead.beaten, self.deals), Estimate::of_mean(lead.tricks, self.deals, 1)]
        };
        leads.into_iter().map(|lead| (lead.card.as_str(), figures(lead))).collect()
    }
}
