//! The jobs that a cluster can do. Each takes and gives what the ordinary job does, so a command ends alike for both.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::finished::{FinishedShard, TALLY};
use super::link::Link;
use super::plan::Planner;
use crate::analysis::{Costs, Merger, Watch};
use crate::error::{Result, fail};
use crate::files::{Compression, Inputs, Output};
use crate::formats::JsonReader;
use crate::run::audit::{Audited, audit_with};
use crate::run::games::Forfeits;
use crate::run::job::{Deaf, Job};
use crate::run::meta::MetaColumns;
use crate::run::missing::Missing;
use crate::run::reading::Census;
use crate::run::review::{Reviewed, Reviewing};
use crate::run::rounds::new_seed;
use crate::run::simulate::{Files, Simulated, Simulation};
use crate::run::stats::{Counted, Counting, Stats, Tables};
use crate::run::totals::Totals;
use crate::run::verify;
use crate::run::watching::Watching;

const CSV: &str = "csv";
const PER_GAME: &str = "per-game";
const PER_EVENT: &str = "per-event";

pub(crate) struct Cluster {
    pub planner: Planner,
    pub link: Link,
}

impl Cluster {
    /// A new seed for these games, or the one that `--keep` has saved for them.
    pub(crate) fn draw_seed(&mut self, indexes: &RangeInclusive<u64>) -> Result<u64> {
        self.link.kept_seed(new_seed(), &self.planner, *indexes.start(), length(indexes))
    }

    pub(crate) fn simulate(&mut self, simulation: &Simulation, files: Files, job: &Job) -> Result<Simulated> {
        let Files { mut log, totals, .. } = files;
        let log_name = log.as_ref().map(log_name);
        let outputs: Vec<_> = [TALLY].into_iter().chain(log_name).collect();
        let games = length(&simulation.indexes);
        let size = self.planner.games_per_shard(games, log.is_some());
        let shards = self.planner.by_range(simulation, size, &outputs);

        let mut merger = Merger::default();
        let mut forfeits = Forfeits::default();
        let mut lone_game = None;
        self.link.run(shards, games.div_ceil(size), job, |folder| {
            let shard = FinishedShard::open(folder, &mut forfeits, job)?;
            merger.add("a shard", shard.tally()?)?;
            if let (Some(log), Some(name)) = (&mut log, log_name) {
                log.write_packed(&shard.read(name)?)?;
            }
            if simulation.keeps_lone_game {
                lone_game = shard.lone_game.and_then(|line| JsonReader::default().one(line.as_bytes()).ok());
            }
            Ok(())
        })?;

        let status = forfeits.finish(job);
        let tally = merger.finish(false)?;
        totals.write(&tally)?;
        log.map_or(Ok(()), Output::finish)?;
        Ok(Simulated { status, summary: tally.summary, lone_game })
    }

    /// `explain` gets the explanations of the first `to_explain` illegal records.
    pub(crate) fn verify(
        &mut self,
        inputs: &Inputs,
        mut csv: Option<Output>,
        meta: MetaColumns,
        mut to_explain: usize,
        explain: impl Fn(&str) -> Result<()>,
        job: &Job,
    ) -> Result<Census> {
        verify::write_header(&mut csv, meta)?;
        let census = self.survey(inputs, &wanted([(CSV, &csv)]), job, |shard| {
            for text in shard.explanations.iter().take(to_explain) {
                explain(text)?;
                to_explain -= 1;
            }
            shard.copy_rows(CSV, &mut csv)
        })?;
        census.finish_table(csv, job)?;
        Ok(census)
    }

    pub(crate) fn stats(
        &mut self,
        stats: &Stats,
        inputs: &Inputs,
        totals: Totals,
        tables: Tables,
        job: &Job,
    ) -> Result<Counted> {
        let mut outputs = wanted([(PER_GAME, &tables.per_game), (PER_EVENT, &tables.per_event)]);
        outputs.push(TALLY);
        let mut counting = Counting::new(stats, tables);
        let census = self.survey(inputs, &outputs, job, |shard| {
            counting.add_counted(shard.tally()?.summary, &shard.overview)?;
            shard.copy_rows(PER_GAME, &mut counting.tables.per_game)?;
            shard.copy_rows(PER_EVENT, &mut counting.tables.per_event)
        })?;
        counting.finish(census, totals, job)
    }

    pub(crate) fn review(
        &mut self,
        review: &Reviewing,
        mut csv: Option<Output>,
        job: &Job,
    ) -> Result<Reviewed> {
        review.write_header(&mut csv)?;
        let mut costs = Costs::default();
        let mut told = None;
        let census = self.survey(review.choice.inputs, &wanted([(CSV, &csv)]), job, |shard| {
            shard.copy_rows(CSV, &mut csv)?;
            costs.merge(shard.costs, review.limits);
            told = shard.told.or(told.take());
            Ok(())
        })?;
        census.finish_table(csv, job)?;
        let told = told.filter(|_| costs.records() == 1);
        Ok(Reviewed { census, costs, costliest: Vec::new(), told })
    }

    /// The shards judge the play. The tests of the dealer are quick and need the deals in order, so they run here.
    pub(crate) fn audit(&mut self, watching: Watching, lists_players: bool, job: &Job) -> Result<Audited> {
        if !watching.has_play {
            fail!(
                "an audit without --play cannot be split, and is as quick as reading; use `kibitzer audit`"
            );
        }
        let shards = self.planner.by_file(watching.inputs, &[])?;
        let count = shards.len() as u64;
        // Whatever the shards say of the input is said again when it is read here.
        let unheard = Job { listener: Arc::new(Deaf), ..job.clone() };
        let mut watch = Watch::new();
        self.link.run(shards.into_iter(), count, job, |folder| {
            let shard = FinishedShard::open(folder, &mut Forfeits::default(), &unheard)?;
            shard.conduct.into_iter().try_for_each(|game| watch.add(game))
        })?;
        audit_with(watching, Some(watch), lists_players, job)
    }

    /// Has all the inputs read. `deliver` gets the shards that found any record, in order.
    fn survey(
        &mut self,
        inputs: &Inputs,
        outputs: &[&'static str],
        job: &Job,
        mut deliver: impl FnMut(FinishedShard) -> Result<()>,
    ) -> Result<Census> {
        let shards = self.planner.by_file(inputs, outputs)?;
        job.warn_of_each(inputs.warnings());
        let count = shards.len() as u64;
        let mut total = Census::default();
        let mut missing = Vec::new();
        self.link.run(shards.into_iter(), count, job, |folder| {
            let shard = FinishedShard::open(folder, &mut Forfeits::default(), job)?;
            let Some(census) = shard.census else { fail!("a shard ended without a result") };
            total.add(&census);
            job.listener.status(total.status());
            for more in &shard.missing {
                add_missing(&mut missing, more);
            }
            if census.found_nothing() { Ok(()) } else { deliver(shard) }
        })?;
        for names in missing {
            job.listener.missing(names);
        }
        Ok(total)
    }
}

/// A name is missing from the run only if it is missing from every shard.
fn add_missing(so_far: &mut Vec<Missing>, more: &Missing) {
    match so_far.iter_mut().find(|missing| missing.sought == more.sought) {
        Some(missing) => missing.merge(more),
        None => so_far.push(more.clone()),
    }
}

/// The names of the tables that are asked for.
fn wanted<const N: usize>(tables: [(&'static str, &Option<Output>); N]) -> Vec<&'static str> {
    tables.into_iter().filter(|(_, table)| table.is_some()).map(|(name, _)| name).collect()
}

/// Shards compress their logs as the joined one is, so that it only has to put them end to end.
fn log_name(log: &Output) -> &'static str {
    match log.compression {
        Compression::None => "log",
        Compression::Gzip => "log.gz",
        Compression::Zstd => "log.zst",
    }
}

fn length(indexes: &RangeInclusive<u64>) -> u64 {
    indexes.end() - indexes.start() + 1
}
