//! Dealing until enough deals meet some conditions.

use std::ops::RangeInclusive;

use super::job::{Job, Unit};
use super::solve::Printer;
use super::solve::bridge_deal;
use crate::engine::{AnyRecord, Dealer, Flow, Form, Stages, in_order, in_order_ahead};
use crate::error::Result;
use crate::files::{Content, Output};
use crate::formats::{PBN_HEADER, write_lin, write_pbn};
use crate::games::contract_bridge::TrickTable;
use crate::render::html::{HAND_RECORDS_END, Masthead, hand_record};
use crate::render::solution::{diagram, trick_table};
use crate::words::FewNames;

/// When the deals go to a file, only so many are also shown.
const DIAGRAMS_BESIDE_A_FILE: u64 = 36;

const PRINTED_AT_ONCE: usize = 32 << 10;

/// What to deal.
pub(crate) struct Dealing<'a> {
    pub dealer: &'a Dealer,
    /// Those that may be tried.
    pub indexes: RangeInclusive<u64>,
    pub wanted: u64,
    /// What the output holds.
    pub content: Content,
    pub solves: bool,
    /// For hand records.
    pub masthead: Masthead,
}

/// How many deals were tried, up to the last that was needed, and how many were kept.
pub(crate) struct Dealt {
    pub tried: u64,
    pub kept: u64,
}

/// Where the deals go.
struct Destination<'a> {
    output: Option<Output>,
    print: Option<Printer<'a>>,
    /// Diagrams that are printed together, which is far quicker than one by one.
    unprinted: String,
    kept: u64,
}

impl Destination<'_> {
    fn print_diagrams(&mut self) -> Result<()> {
        if let Some(print) = self.print.as_mut().filter(|_| !self.unprinted.is_empty()) {
            print(&self.unprinted)?;
        }
        self.unprinted.clear();
        Ok(())
    }

    fn wants_diagram(&self) -> bool {
        self.print.is_some() && (self.output.is_none() || self.kept < DIAGRAMS_BESIDE_A_FILE)
    }
}

impl Dealing<'_> {
    /// Searches on all threads. `deliver` gets the last index of each batch in order, and up to `most` that were found in it.
    fn search(
        &self,
        most: u64,
        job: &Job,
        deliver: &mut (dyn FnMut((u64, Vec<u64>)) -> Result<Flow> + Send),
    ) -> Result<()> {
        let (size, last) = (self.dealer.batch_size(), *self.indexes.end());
        let mut starts = self.indexes.clone().step_by(size as usize);
        let stages = Stages {
            start: || (),
            take: |(): &mut ()| starts.next().map(|start| start..=last.min(start.saturating_add(size - 1))),
            work: |(): &mut (), indexes: RangeInclusive<u64>| {
                (*indexes.end(), self.dealer.search(indexes, most.min(size) as usize))
            },
            deliver,
        };
        in_order(job.threads, stages)
    }

    /// Tries every deal, and keeps none.
    pub(crate) fn count(&self, job: &Job) -> Result<Dealt> {
        let (first, last) = self.indexes.clone().into_inner();
        let progress = job.start_progress(Unit::Games, Some((last - first).saturating_add(1)));
        let mut dealt = Dealt { tried: 0, kept: 0 };
        self.search(u64::MAX, job, &mut |(end, found)| {
            dealt = Dealt { tried: (end - first).saturating_add(1), kept: dealt.kept + found.len() as u64 };
            progress.reach(dealt.tried)
        })?;
        Ok(dealt)
    }

    /// If no deal is kept, nothing is written.
    pub(crate) fn run(&self, output: Option<Output>, print: Option<Printer>, job: &Job) -> Result<Dealt> {
        let first = *self.indexes.start();
        let mut destination = Destination { output, print, unprinted: String::new(), kept: 0 };
        let mut last_tried = first;
        let progress = job.start_progress(Unit::Games, Some(self.wanted));
        self.search(self.wanted, job, &mut |(end, mut found)| {
            found.truncate((self.wanted - destination.kept).min(found.len() as u64) as usize);
            self.keep(&found, &mut destination, job)?;
            let is_done = destination.kept == self.wanted;
            last_tried = found.last().copied().filter(|_| is_done).unwrap_or(end);
            progress.reach(destination.kept).map(|flow| if is_done { Flow::Stop } else { flow })
        })?;
        if let (Some(print), Some(_)) = (&mut destination.print, &destination.output)
            && destination.kept > DIAGRAMS_BESIDE_A_FILE
        {
            print(&format!("Those are the first {DIAGRAMS_BESIDE_A_FILE}, and the file has them all.\n"))?;
        }
        if let Some(output) = destination.output.filter(|_| destination.kept > 0) {
            output.finish_with(if self.content == Content::Html {
                HAND_RECORDS_END.as_bytes()
            } else {
                &[]
            })?;
        }
        Ok(Dealt { tried: (last_tried - first).saturating_add(1), kept: destination.kept })
    }

    /// The searching threads soon wait for this, so solving can have all the cores.
    fn keep(&self, indexes: &[u64], destination: &mut Destination, job: &Job) -> Result<()> {
        let mut numbered = indexes.iter().zip(destination.kept + 1..);
        let stages = Stages {
            start: || (),
            take: |(): &mut ()| numbered.next(),
            work: |(): &mut (), (&index, number): (&u64, u64)| {
                let board =
                    (self.content != Content::Json).then(|| self.dealer.board(index, number)).flatten();
                let record = board.unwrap_or_else(|| self.dealer.record(index));
                let table = bridge_deal(&*record).filter(|_| self.solves).map(|deal| deal.table(job.threads));
                (record, table)
            },
            deliver: |(record, table): (Box<dyn AnyRecord>, Option<TrickTable>)| {
                self.write(&*record, table.as_ref(), destination)?;
                if self.solves || destination.unprinted.len() > PRINTED_AT_ONCE {
                    destination.print_diagrams()?;
                }
                if self.solves {
                    job.listener.progress(destination.kept);
                }
                Ok(Flow::Continue)
            },
        };
        let threads = if self.solves { job.threads.min(indexes.len()) } else { 1 };
        in_order_ahead(threads, 16 * job.threads, stages)?;
        destination.print_diagrams()
    }

    fn write(
        &self,
        record: &dyn AnyRecord,
        table: Option<&TrickTable>,
        destination: &mut Destination,
    ) -> Result<()> {
        if destination.wants_diagram() {
            let results = table.map(|table| format!("\n{}", trick_table(table))).unwrap_or_default();
            destination.unprinted.extend([&diagram(&record.text().story()), &results, "\n"]);
        }
        destination.kept += 1;
        let is_first = destination.kept == 1;
        let Some(output) = &mut destination.output else { return Ok(()) };
        let (before, text) = match self.content {
            Content::Pbn => (
                if is_first { PBN_HEADER } else { "\r\n" },
                write_pbn(record, destination.kept - 1, table, &mut FewNames::default())?,
            ),
            Content::Lin if let Some(deal) = bridge_deal(record) => ("", write_lin(deal, destination.kept)),
            Content::Html => {
                ("", hand_record(&record.text().story(), destination.kept, table, &self.masthead))
            }
            _ => {
                let mut line = Vec::new();
                record.text().write_within_limit(Form::Events, &mut line)?;
                return output.write(&line);
            }
        };
        output.write([before, &text].concat().as_bytes())
    }
}
