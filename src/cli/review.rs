//! `kibitzer review`

use std::path::PathBuf;

use super::meta::MetaArgs;
use super::next_command;
use super::reading::{FileArgs, warn_of_parts_of_deals};
use super::select::SelectArgs;
use super::setup::count;
use super::{shard, terminal};
use crate::analysis::{CostLimits, Costs};
use crate::engine::{Judge, Scope, registry};
use crate::error::Result;
use crate::files::{Content, Outputs};
use crate::record::Verdict;
use crate::render;
use crate::rulebook::{AboutJudge, Limit, Limits};
use crate::run::cluster::{Cluster, ShardReport};
use crate::run::review::{Reviewed, Reviewing};
use crate::run::{Choice, Job, Status, Which};
use crate::seat::Seat;
use crate::thinking::LEAST_EFFORT;
use crate::words::{counted, position_of, whole_number};

const USUAL_WORST: usize = 10;
const RECORDS_IN_A_PAGE: usize = 100;
const MOST_PLAYERS: usize = 10_000;

/// Say what every move cost, and which would have been better
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer review games.jsonl --player mybot --csv costs.csv
  kibitzer review club.pbn --record 4
  kibitzer review club.pbn --record 4 --html board.html
  kibitzer review games.jsonl --judge solver --game doudizhu")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// Review only this record, counting from 0 as the tables do
    #[arg(long, value_name = "K")]
    record: Option<u64>,
    /// `solver` sees every card and is exact; `expert` and `search` see what the seat saw, and estimate [default: solver for both bridges, else expert]
    #[arg(long, value_parser = judge_name)]
    judge: Option<&'static str>,
    /// Judge only the decisions of this player
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// Judge only the decisions of this seat
    #[arg(long = "seat", value_name = "SEAT")]
    seats: Vec<Seat>,
    /// Sum up the costs of each player, or of the seats of a side together [default: player]
    #[arg(long, value_parser = ["player", "pair"])]
    by: Option<String>,
    /// How many of the costliest decisions to show [default: 10]
    #[arg(long, value_name = "N", value_parser = worst)]
    worst: Option<usize>,
    /// The playouts, guesses or positions that the judge spends on a decision [default: by game and judge]
    #[arg(long, value_name = "N", value_parser = effort)]
    effort: Option<u32>,
    #[command(flatten)]
    nodes: NodeArgs,
    /// Write a row for each decision; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page that plays each record with its review; of many it lists the 100 costliest
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    meta: MetaArgs,
}

#[derive(clap::Args)]
pub(super) struct NodeArgs {
    /// The positions that the solver may visit for one value of doudizhu or beast [default: 1000000]
    #[arg(long = "nodes", value_name = "N", value_parser = count)]
    pub value: Option<u64>,
}

impl NodeArgs {
    pub(super) fn warn_unless_limiting(&self, at_work: &[AboutJudge]) {
        if self.value.is_some() && !is_heeded(Limit::Nodes, at_work) {
            terminal::idle_flag(
                "--nodes",
                "it limits the solvers of doudizhu and beast, and neither is at work",
            );
        }
    }
}

fn is_heeded(limit: Limit, at_work: &[AboutJudge]) -> bool {
    at_work.iter().any(|judge| judge.limit == Some(limit))
}

/// Reads the name of a judge that some game has.
fn judge_name(text: &str) -> Result<&'static str> {
    let names = registry::judge_names();
    Ok(names[position_of("judge", text, &names)?])
}

fn worst(text: &str) -> Result<usize> {
    whole_number(text, 0..=10_000)
}

fn effort(text: &str) -> Result<u32> {
    whole_number(text, LEAST_EFFORT..=10_000_000)
}

pub(super) fn run(args: &Args, cluster: Option<&mut Cluster>, job: &Job) -> Result<Status> {
    let meta = args.meta.columns();
    let selection = args.select.selection(meta.keys)?;
    let judge = Judge { name: args.judge, limits: Limits { nodes: args.nodes.value, effort: args.effort } };
    if let Some(game) = selection.game {
        judge.about(game)?;
    }
    let inputs = args.select.beside(args.files.inputs()?);
    let outputs =
        Outputs::check([(Content::Csv, &args.csv), (Content::Html, &args.html)], &inputs, terminal::warning)?;
    let page = outputs.create(&args.html)?;
    let which = args.record.map_or(Which::All, Which::At);
    let reviewing = Reviewing {
        choice: Choice { inputs: &inputs, selection: &selection, which, meta_keys: meta.keys },
        judge,
        scope: Scope { seats: args.seats.clone(), players: args.players.clone(), has_alternatives: false },
        by_pair: args.by.as_deref() == Some("pair"),
        records_kept: if page.is_some() { RECORDS_IN_A_PAGE } else { 0 },
        meta,
        limits: CostLimits {
            worst: args.worst.unwrap_or(USUAL_WORST),
            // A shard cannot know which names its run has room for.
            players: if shard::is_one() { usize::MAX } else { MOST_PLAYERS },
        },
        replay_command: &|file| next_command::on_file("replay", file, &inputs.reading),
    };
    reviewing.choice.refuse_place_in_several_files()?;
    if args.csv.is_none() {
        args.meta.warn_unless_in_conditions(&selection, "it adds a column to --csv");
    }

    let csv = outputs.create(&args.csv)?;
    let reviewed = match cluster {
        Some(cluster) => cluster.review(&reviewing, csv, job)?,
        None => reviewing.run(csv, job)?,
    };

    let Reviewed { census, ref costs, ref costliest, ref told } = reviewed;
    shard::report(&ShardReport::Census(census));
    shard::report(&ShardReport::Reviewed { costs: costs.clone(), told: told.clone() });
    let text = match (page.filter(|_| !costliest.is_empty()), told) {
        (Some(page), _) => {
            page.finish_with(reviewing.page(&reviewed, job)?.as_bytes())?;
            match &costliest[..] {
                [(_, only)] => format!("Wrote the review of record {}.\n", only.location.record),
                listed => format!(
                    "{}\nThe page lists {}.\n",
                    render::review::totals(costs, false),
                    counted(listed.len() as u64, "record")
                ),
            }
        }
        (None, Some(game)) => format!("{game}\n{}", render::review::totals(costs, false)),
        (None, None) => render::review::totals(costs, true),
    };
    if outputs.leave_text() {
        terminal::print(&text)?;
    }
    warn_of_idle_limits(args, judge, costs)?;
    if args.worst.is_some() && (told.is_some() || !outputs.leave_text()) {
        terminal::idle_flag("--worst", "only the text of a review of several records has that list");
    }
    warn_of_parts_of_deals(&census, "the review");
    if costs.records() == 0 && census.readable() > 0 {
        terminal::warning("no record was reviewed");
    }
    let has_told_fault = told.is_some() && args.html.is_none() && outputs.leave_text();
    if census.count(Verdict::Illegal) > 0 && !has_told_fault {
        let records = counted(census.count(Verdict::Illegal), "illegal record");
        let message = format!(
            "the input has {records}; a review ends at the fault, and `kibitzer verify` says what that is"
        );
        terminal::warning(message);
    }
    Ok(census.status())
}

/// Which judge speaks depends on the game, so only the input shows whether `--effort` and `--nodes` had any effect.
fn warn_of_idle_limits(args: &Args, judge: Judge, costs: &Costs) -> Result<()> {
    let mut at_work = Vec::new();
    for name in costs.0.keys() {
        at_work.push(judge.about(registry::find(name)?.about())?);
    }
    if let Some(first) = at_work.first().filter(|_| costs.records() > 0) {
        args.nodes.warn_unless_limiting(&at_work);
        if args.effort.is_some() && !is_heeded(Limit::Effort, &at_work) {
            terminal::idle_flag(
                "--effort",
                &format!("the judge is `{}`, which takes none in this game", first.name),
            );
        }
    }
    Ok(())
}
