//! How some contracts, or the leads against one, fare over many deals.

use super::interval::Estimate;
use super::recurrence::{DealMark, DealSketch, Repetition, SeededRanges};
use crate::error::{Result, fail};
use crate::games::contract_bridge::{Lead, Trial, imps};
use crate::rulebook::Sums;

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
struct LeadTotals {
    card: String,
    beaten: u64,
    tricks: Sums,
    /// From each of the leads, since the best is known only at the end.
    differences: Vec<Differences>,
}

/// One lead's results less another's, deal by deal.
#[derive(Clone, Copy, Debug, Default)]
struct Differences {
    beaten: Sums,
    tricks: Sums,
}

/// How a lead fares. A difference is its own figure less the best lead's.
pub(crate) struct LeadFigures<'a> {
    pub card: &'a str,
    pub beaten: Estimate,
    pub beaten_difference: Estimate,
    pub tricks: Estimate,
    pub tricks_difference: Estimate,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trials {
    pub deals: u64,
    pub contracts: Vec<ContractTotals>,
    leads: Vec<LeadTotals>,
    sketch: DealSketch,
}

impl Trials {
    /// Notes the cards of a deal that is added, to see whether they recur.
    pub(crate) fn note_deal(&mut self, deal: DealMark) {
        self.sketch.add(deal);
    }

    /// Adds a deal.
    pub(crate) fn add_contracts(&mut self, trials: Vec<Trial>) {
        self.deals += 1;
        self.contracts.resize(trials.len(), ContractTotals::default());
        for (totals, trial) in self.contracts.iter_mut().zip(&trials) {
            let first = &trials[0];
            let at_other_table = if first.declared.declarer.sits_with(trial.declared.declarer) {
                first.score
            } else {
                -first.score
            };
            totals.contract = trial.declared.to_string();
            totals.made += u64::from(trial.is_made);
            totals.tricks.add(trial.tricks.into());
            totals.score.add(trial.score);
            totals.imps.add(imps(trial.score - at_other_table));
        }
    }

    pub(crate) fn add_leads(&mut self, leads: Vec<Lead>) -> Result<()> {
        if self.deals == 0 {
            let blank = LeadTotals {
                differences: vec![Differences::default(); leads.len()],
                ..LeadTotals::default()
            };
            self.leads = leads
                .iter()
                .map(|lead| LeadTotals { card: lead.card.to_string(), ..blank.clone() })
                .collect();
        }
        if !self
            .leads
            .iter()
            .map(|totals| totals.card.clone())
            .eq(leads.iter().map(|lead| lead.card.to_string()))
        {
            fail!(
                "--leads needs the same hand on lead in every deal, and this is another; `kibitzer deal --hand` fixes one"
            );
        }
        self.deals += 1;
        for (totals, lead) in self.leads.iter_mut().zip(&leads) {
            totals.beaten += u64::from(lead.is_beaten);
            totals.tricks.add(lead.tricks.into());
            for (differences, other) in totals.differences.iter_mut().zip(&leads) {
                differences.beaten.add(i64::from(lead.is_beaten) - i64::from(other.is_beaten));
                differences.tricks.add(i64::from(lead.tricks) - i64::from(other.tricks));
            }
        }
        Ok(())
    }

    /// The share made, and the mean tricks, score and IMPs.
    pub(crate) fn of_contract(&self, totals: &ContractTotals) -> [Estimate; 4] {
        [self.rate(totals.made), self.mean(totals.tricks), self.mean(totals.score), self.mean(totals.imps)]
    }

    /// The best first: the one that beats the contract most often, and then takes the most tricks.
    pub(crate) fn leads(&self) -> Vec<LeadFigures<'_>> {
        let mut order: Vec<usize> = (0..self.leads.len()).collect();
        order.sort_by_key(|&place| {
            std::cmp::Reverse((self.leads[place].beaten, self.leads[place].tricks.sum))
        });
        order.iter().map(|&place| self.of_lead(place, order[0])).collect()
    }

    fn of_lead(&self, place: usize, best: usize) -> LeadFigures<'_> {
        let lead = &self.leads[place];
        let differences = lead.differences[best];
        let [beaten_difference, tricks_difference] = if place == best {
            [Estimate { mean: 0.0, interval: None }; 2]
        } else {
            [self.difference(differences.beaten, 1.0), self.difference(differences.tricks, 13.0)]
        };
        let (beaten, tricks) = (self.rate(lead.beaten), self.mean(lead.tricks));
        LeadFigures { card: &lead.card, beaten, beaten_difference, tricks, tricks_difference }
    }

    /// Such as "10 distinct deals", if some recur.
    pub(crate) fn distinct_deals(&self) -> Option<String> {
        self.repetition().map(Repetition::distinct_deals)
    }

    fn repetition(&self) -> Option<Repetition> {
        Repetition::among(self.deals, &self.sketch, &SeededRanges::default())
    }

    fn rate(&self, yes: u64) -> Estimate {
        self.widened(Estimate::of_rate(yes, self.deals), true)
    }

    fn mean(&self, sums: Sums) -> Estimate {
        self.widened(Estimate::of_mean(sums, self.deals, 1), false)
    }

    fn widened(&self, estimate: Estimate, is_rate: bool) -> Estimate {
        let Some(repetition) = self.repetition() else { return estimate };
        Estimate { interval: repetition.widen(estimate, self.deals, is_rate), ..estimate }
    }

    /// `most` is the largest difference that can be.
    fn difference(&self, sums: Sums, most: f64) -> Estimate {
        let independent = self
            .repetition()
            .map_or(self.deals as f64, |repetition| repetition.independent_games(self.deals));
        let estimate = Estimate::of_difference(sums, self.deals, independent, self.leads.len() - 1);
        Estimate {
            interval: estimate.interval.map(|(low, high)| (low.max(-most), high.min(most))),
            ..estimate
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::mix;

    const RUNS: u64 = 300;

    /// For each of 13 leads, the chance in 100 that it gains a trick.
    type Gains = [u64; 13];

    const SPADES: [&str; 13] = ["S2", "S3", "S4", "S5", "S6", "S7", "S8", "S9", "ST", "SJ", "SQ", "SK", "SA"];

    /// The deal gives every lead 2, 3, 4 or 5 tricks, and five beat the contract.
    fn leads_of(deal: u64, gains: Gains) -> Vec<Lead> {
        let lead = |(place, gain): (usize, u64)| {
            let has_gained = mix(deal.wrapping_add(place as u64 + 1)) % 100 < gain;
            let tricks = 2 + (deal % 4) as u8 + u8::from(has_gained);
            Lead { card: SPADES[place].parse().unwrap(), is_beaten: tricks >= 5, tricks }
        };
        gains.into_iter().enumerate().map(lead).collect()
    }

    fn trials(run: u64, deals: u64, copies: u64, gains: Gains) -> Trials {
        let mut trials = Trials::default();
        for number in 0..deals * copies {
            let deal = mix(mix(run + 1).wrapping_add(number % deals));
            trials.note_deal(DealMark { fingerprint: deal, origin: None });
            trials.add_leads(leads_of(deal, gains)).unwrap();
        }
        trials
    }

    fn covers(estimate: Estimate, truth: f64) -> bool {
        estimate.interval.is_some_and(|(low, high)| (low..=high).contains(&truth))
    }

    /// The shares of the intervals that hold the true difference from the lead that came out best: beaten, and tricks.
    fn coverage(deals: u64, copies: u64, gains: Gains) -> [f64; 2] {
        let chance = |lead: &LeadFigures| {
            gains[SPADES.iter().position(|&card| card == lead.card).unwrap()] as f64 / 100.0
        };
        let mut covered = [0; 2];
        for run in 0..RUNS {
            let trials = trials(run, deals, copies, gains);
            let leads = trials.leads();
            for lead in &leads[1..] {
                let tricks = chance(lead) - chance(&leads[0]);
                // A gained trick beats the contract on the quarter of the deals that give four.
                covered[0] += u32::from(covers(lead.beaten_difference, tricks / 4.0));
                covered[1] += u32::from(covers(lead.tricks_difference, tricks));
            }
        }
        covered.map(|count| f64::from(count) / (12 * RUNS) as f64)
    }

    #[test]
    fn differences_from_the_best_lead_cover_at_their_rate() {
        // Among equal leads the best is only the luckiest. There a plain paired interval covers about four times in five.
        let cases = [
            ("equal", 300, 1, [50; 13]),
            ("equal, and few deals", 12, 1, [50; 13]),
            ("seldom different", 40, 1, [0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6]),
            ("graded", 100, 1, [10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 58, 59, 60]),
            ("recurring deals", 40, 6, [50; 13]),
        ];
        for (name, deals, copies, gains) in cases {
            let shares = coverage(deals, copies, gains);
            assert!(shares.iter().all(|&share| share >= 0.95), "{name}: {shares:?}");
        }
    }

    #[test]
    fn pairing_tells_leads_apart_whose_own_intervals_overlap() {
        let mut gains = [0; 13];
        gains[4] = 10;
        let trials = trials(0, 300, 1, gains);
        let leads = trials.leads();
        assert_eq!(leads[0].card, SPADES[4]);
        assert!(leads[0].tricks.interval.unwrap().0 < leads[1].tricks.interval.unwrap().1);
        assert!(leads[1].tricks_difference.interval.unwrap().1 < 0.0);
    }
}
