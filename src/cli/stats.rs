//! `kibitzer stats`

use std::path::PathBuf;

use super::meta::MetaArgs;
use super::reading::{FileArgs, warn_of_left_out, warn_of_parts_of_deals};
use super::select::SelectArgs;
use super::totals::TotalArgs;
use super::{shard, terminal};
use crate::analysis::By;
use crate::error::Result;
use crate::files::{Content, Outputs};
use crate::render;
use crate::run::cluster::{Cluster, ShardReport};
use crate::run::stats::{Counted, Stats, Tables};
use crate::run::{Job, Status};

/// Turn records into statistics and tables
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer stats games.jsonl --csv summary.csv
  kibitzer stats games.jsonl --by player
  kibitzer stats archive/ --game doudizhu --where 'bombs>2' --per-game wild.csv")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// Split the summary by who played
    #[arg(long)]
    by: Option<By>,
    #[command(flatten)]
    totals: TotalArgs,
    /// Write a row for each game
    #[arg(long, value_name = "FILE")]
    per_game: Option<PathBuf>,
    /// Add each hand, with its points, shape and the like, to the rows of --per-game
    #[arg(long, requires = "per_game")]
    deal_columns: bool,
    /// Write a row for each event
    #[arg(long, value_name = "FILE")]
    per_event: Option<PathBuf>,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    meta: MetaArgs,
}

pub(super) fn run(args: &Args, cluster: Option<&mut Cluster>, job: &Job) -> Result<Status> {
    let meta = args.meta.columns();
    let selection = args.select.selection(meta.keys)?;
    let inputs = args.select.beside(args.files.inputs()?);
    let [csv, tally] = args.totals.outputs();
    let wanted = [csv, tally, (Content::Csv, &args.per_game), (Content::Csv, &args.per_event)];
    let outputs = Outputs::check(wanted, &inputs, terminal::warning)?;
    let totals = args.totals.create(&outputs)?;
    let tables =
        Tables { per_game: outputs.create(&args.per_game)?, per_event: outputs.create(&args.per_event)? };

    if args.per_game.is_none() && args.per_event.is_none() {
        args.meta.warn_unless_in_conditions(&selection, "it adds a column to --per-game and --per-event");
    }
    if args.by.is_some() && !outputs.leave_text() && totals.csv.is_none() && totals.tally.is_none() {
        terminal::idle_flag("--by", "it splits the summary, and a table takes its place on standard output");
    }

    let stats = Stats {
        selection: &selection,
        by: args.by.unwrap_or_default(),
        has_deal_columns: args.deal_columns,
        meta,
    };
    let Counted { census, summary, overview } = match cluster {
        Some(cluster) => cluster.stats(&stats, &inputs, totals, tables, job)?,
        None => stats.run(&inputs, totals, tables, job)?,
    };

    shard::report(&ShardReport::Census(census));
    shard::report(&ShardReport::Overview(overview.clone()));
    if census.found_nothing() {
        return Ok(census.status());
    }
    if outputs.leave_text() {
        terminal::print(&render::summary::table(&summary))?;
        if !overview.has_moves && !summary.groups.is_empty() && !args.deal_columns {
            terminal::print(
                "\nThese are deals without play. `--per-game FILE --deal-columns` describes their hands.\n",
            )?;
        }
    }
    if let Some(warning) = summary.recurrence_warning() {
        terminal::warning(warning);
    }
    warn_of_parts_of_deals(&census, "the statistics of deals");
    if summary.groups.is_empty() && census.status() == Status::Fine {
        let advice = "; add --game to check that the conditions name columns of your game";
        let is_worth_advice = args.select.has_conditions() && selection.game.is_none();
        terminal::warning(format!("no record was counted{}", if is_worth_advice { advice } else { "" }));
    }
    warn_of_left_out(&census, "the statistics");
    Ok(census.status())
}
