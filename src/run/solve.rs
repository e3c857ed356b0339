//! The double-dummy table of each deal.

use std::collections::HashSet;
use std::sync::Arc;

use super::chosen::{Choice, Chosen};
use super::job::Job;
use super::meta::MetaColumns;
use super::reading::Census;
use crate::engine::{AnyRecord, Replayed};
use crate::error::{Result, fail};
use crate::files::Output;
use crate::formats::SolvedPbn;
use crate::games::contract_bridge::{ContractBridge, Deal, TrickTable, Vulnerable};
use crate::render::csv::Rows;
use crate::render::solution::{diagram, table_cells, table_columns, trick_table};
use crate::rulebook::NoSwitches;
use crate::words::counted;

/// So many diagrams are remembered, in order not to show one twice.
const DIAGRAMS_REMEMBERED: usize = 10_000;

/// Takes text for a person.
pub(crate) type Printer<'a> = &'a mut (dyn FnMut(&str) -> Result<()> + Send);

/// The deal of a record of contract bridge, if that is sound and whole.
pub(crate) fn bridge_deal(record: &dyn AnyRecord) -> Option<&Deal> {
    record.of_game::<ContractBridge>()?.whole_deal()
}

/// Where solved deals go.
pub(crate) struct SolvedDeals<'a> {
    csv: Option<Output>,
    pbn: Option<SolvedPbn<'a>>,
    print: Option<Printer<'a>>,
    meta: MetaColumns<'a>,
    shown: HashSet<String>,
    count: u64,
    repeats: u64,
}

impl<'a> SolvedDeals<'a> {
    pub(crate) fn new(
        mut csv: Option<Output>,
        pbn: Option<SolvedPbn<'a>>,
        print: Option<Printer<'a>>,
        meta: MetaColumns<'a>,
    ) -> Result<Self> {
        if let Some(csv) = &mut csv {
            let columns = ["file", "record", "board"].map(str::to_owned).into_iter().chain(table_columns());
            csv.write(&Rows::line(meta.after(columns.collect())))?;
        }
        Ok(Self { csv, pbn, print, meta, shown: HashSet::new(), count: 0, repeats: 0 })
    }

    pub(crate) fn add(&mut self, chosen: &Chosen, table: &TrickTable) -> Result<()> {
        let Chosen { location, record, dropped } = chosen;
        if let Some(csv) = &mut self.csv {
            let place = [
                location.file.to_string(),
                location.record.to_string(),
                record.deal().board().unwrap_or_default(),
            ];
            let meta = self.meta.cells(record.header().meta.as_deref());
            csv.write(&Rows::line(place.into_iter().chain(table_cells(table)).chain(meta)))?;
        }
        if let Some(pbn) = &mut self.pbn {
            pbn.add(location, &**record, dropped, table)?;
        }
        if let Some(print) = &mut self.print {
            let diagram = diagram(&record.text().story());
            // The title may name the table, which makes no other deal.
            let (_, cards) = diagram.split_once('\n').unwrap_or_default();
            if self.shown.contains(cards) {
                self.repeats += 1;
            } else {
                let gap = if self.count > 0 { "\n" } else { "" };
                print(&format!("{gap}{diagram}\n{}", trick_table(table)))?;
                if self.shown.len() < DIAGRAMS_REMEMBERED {
                    self.shown.insert(cards.to_owned());
                }
            }
        }
        self.count += 1;
        Ok(())
    }

    pub(crate) fn finish(self, job: &Job) -> Result<()> {
        if let Some(print) = self.print.filter(|_| self.repeats > 0) {
            print(&format!(
                "\nNot shown again: {} with one of these deals.\n",
                counted(self.repeats, "more record")
            ))?;
        }
        let (pbn, dropped) = self.pbn.map(SolvedPbn::close).transpose()?.unzip();
        if let Some(names) = dropped.and_then(|dropped| dropped.listed()) {
            job.warn(format!("the output does not keep the input's {names}"));
        }
        [self.csv, pbn].into_iter().flatten().try_for_each(Output::finish)
    }
}

/// The deals to work on.
pub(crate) enum Deals<'a> {
    Typed(Chosen),
    /// With the vulnerability that they are all to have, if not their own.
    Read(Choice<'a>, Option<Vulnerable>),
}

fn with_vulnerability(deal: &Deal, vulnerable: Option<Vulnerable>) -> Deal {
    Deal { vulnerable: vulnerable.unwrap_or(deal.vulnerable), ..*deal }
}

/// Does `work` on the deal of each chosen record that has contracts, and says what became of the others.
pub(super) fn each_deal<Done: Send>(
    deals: &Deals,
    job: &Job,
    work: &(dyn Fn(&Deal) -> Done + Sync),
    deliver: &mut (dyn FnMut(&Chosen, Done) -> Result<()> + Send),
) -> Result<Census> {
    let (choice, vulnerable) = match deals {
        Deals::Read(choice, vulnerable) => (choice, *vulnerable),
        Deals::Typed(chosen) => {
            bridge_deal(&*chosen.record).map_or(Ok(()), |deal| deliver(chosen, work(deal)))?;
            return Ok(Census::of_one_legal());
        }
    };
    let mut solved = 0;
    let mut left_out = 0;
    let solve = |chosen: &Chosen| {
        Ok(bridge_deal(&*chosen.record).map(|deal| work(&with_vulnerability(deal, vulnerable))))
    };
    let census = choice.each(job, solve, |mut chosen, done| {
        let Some(done) = done else {
            left_out += 1;
            return Ok(());
        };
        solved += 1;
        if let Some(deal) = bridge_deal(&*chosen.record).filter(|_| vulnerable.is_some()) {
            let (header, index) = (Arc::clone(chosen.record.header()), chosen.record.index());
            let deal = with_vulnerability(deal, vulnerable);
            chosen.record =
                Box::new(Replayed::<ContractBridge>::unplayed(header, index, NoSwitches {}, deal));
        }
        deliver(&chosen, done)
    })?;
    if solved + left_out == 0 && census.parts_of_deals > 0 {
        let records = counted(census.parts_of_deals, "record");
        fail!(
            "a table needs all 52 cards, and the input has {records} with only a part of a deal; --record picks an ending"
        );
    }
    if solved == 0 && census.readable() > 0 {
        let advice =
            if left_out > 0 { "; to solve a position of another game, add --record and --at" } else { "" };
        fail!("no chosen record has a sound and whole deal of contract-bridge{advice}");
    }
    if left_out > 0 {
        job.warn(format!("left out {} without a sound deal of contract-bridge", counted(left_out, "record")));
    }
    Ok(census)
}

/// If no record is readable, nothing is written.
pub(crate) fn solve_deals(deals: &Deals, mut solved: SolvedDeals, job: &Job) -> Result<Census> {
    let census = each_deal(deals, job, &|deal| deal.table(job.threads), &mut |chosen, table| {
        solved.add(chosen, &table)
    })?;
    if census.readable() > 0 {
        solved.finish(job)?;
    }
    Ok(census)
}
