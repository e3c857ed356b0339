//! The command line of `python -m kibitzer.cluster`, which starts us as `kibitzer --lead-cluster FOLDER ARGUMENTS...`.
//!
//! That way of starting may change in any release, together with the package.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::select::as_argument;
use super::setup::{count, threads};
use super::{audit, review, simulate, stats, terminal, verify};
use crate::error::Result;
use crate::run::cluster::{Cluster, Link, Planner, Scheduling};
use crate::run::{Job, Status};

pub(super) const LEAD: &str = "--lead-cluster";

const PROGRAM: &str = "python -m kibitzer.cluster";
const EXAMPLES: &str = "\
Examples:
  python -m kibitzer.cluster simulate doudizhu -n 2000000 --seed 9 --csv summary.csv
  python -m kibitzer.cluster verify archive/ --csv verdicts.csv --keep kept/
  python -m kibitzer.cluster review archive/ --player mybot --csv costs.csv
  python -m kibitzer.cluster stats archive/ --by player --scheduler tcp://127.0.0.1:8786";

/// The flags whose values differ from shard to shard. Any other is passed on as it was given.
const SET_FOR_EACH_SHARD: [&str; 8] =
    ["games", "seed", "start", "log", "csv", "tally", "per-game", "per-event"];

/// Run a kibitzer command in shards on Dask
#[derive(Parser)]
#[command(name = PROGRAM, bin_name = PROGRAM, no_binary_name = true, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Use this cluster, and start no local one
    #[arg(long, global = true, value_name = "ADDRESS", display_order = 100)]
    scheduler: Option<String>,
    /// Save finished shards, and reuse them
    #[arg(long, global = true, value_name = "FOLDER", display_order = 101)]
    keep: Option<PathBuf>,
    /// Cut the work into about N pieces
    #[arg(long, global = true, value_name = "N", display_order = 102, value_parser = count)]
    shards: Option<u64>,
    /// Threads in all; with --scheduler, threads for each shard [default: all cores; with --scheduler, 1]
    #[arg(long, short, global = true, value_name = "J", display_order = 103, value_parser = threads)]
    jobs: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    Simulate(simulate::Args),
    Verify(verify::Args),
    Stats(stats::Args),
    Review(review::Args),
    Audit(audit::Args),
}

/// Why a flag of the ordinary command is refused, if it is.
fn refusal(flag: &Arg) -> Option<&'static str> {
    Some(match flag.get_long()? {
        "deals" => "--deals cannot be split, since its file is read from the start; use `kibitzer simulate`",
        "resume" => "--resume cannot be split; with --keep FOLDER, a rerun does only the unfinished shards",
        "record" => "--record cannot be split, since it picks one record; use `kibitzer review`",
        "html" => {
            "--html cannot be split, since its page needs the records themselves; use `kibitzer review`"
        }
        _ => return None,
    })
}

fn with_help_for_cluster(command: clap::Command) -> clap::Command {
    command
        .after_help(EXAMPLES)
        .mut_args(|flag| if refusal(&flag).is_some() { flag.hide(true) } else { flag })
}

pub(super) struct Request {
    command: Command,
    cluster: Cluster,
}

/// `folder` is the one that we share with the package.
pub(super) fn parse(folder: PathBuf, arguments: &[OsString]) -> Result<Request, clap::Error> {
    let parser = Cli::command().mut_subcommands(with_help_for_cluster);
    let matches = parser.clone().try_get_matches_from(arguments)?;
    let Cli { command, scheduler, keep, shards, jobs } = Cli::from_arg_matches(&matches)?;
    let (name, given) = matches.subcommand().expect("clap requires a command");

    let mut planner = Planner { command: name.to_owned(), game: None, flags: Vec::new(), shards };
    for argument in parser.find_subcommand(name).into_iter().flat_map(clap::Command::get_arguments) {
        if given.value_source(argument.get_id().as_str()) != Some(ValueSource::CommandLine) {
            continue;
        }
        if let Some(reason) = refusal(argument) {
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, format!("{reason}\n")));
        }
        match argument.get_long() {
            Some(long) if SET_FOR_EACH_SHARD.contains(&long) => {}
            Some(long) if !argument.get_action().takes_values() => planner.flags.push(format!("--{long}")),
            Some("where") => {
                let conditions = given.get_many(argument.get_id().as_str()).into_iter().flatten();
                planner
                    .flags
                    .extend(conditions.map(|condition| format!("--where={}", as_argument(condition))));
            }
            Some(long) => {
                planner.flags.extend(values(argument, given).map(|value| format!("--{long}={value}")))
            }
            None if matches!(command, Command::Simulate(_)) => planner.game = values(argument, given).next(),
            // The files are shared out.
            None => {}
        }
    }
    let link = Link::new(folder, Scheduling { scheduler, keep, jobs });
    Ok(Request { command, cluster: Cluster { planner, link } })
}

/// As they were typed.
fn values(argument: &Arg, given: &ArgMatches) -> impl Iterator<Item = String> {
    let typed = given.get_raw(argument.get_id().as_str()).into_iter().flatten();
    typed.map(|value| value.to_string_lossy().into_owned())
}

pub(super) fn run(Request { command, mut cluster }: Request, job: &Job) -> Result<Status> {
    let outcome = match &command {
        Command::Simulate(args) => simulate::run(args, Some(&mut cluster), job),
        Command::Verify(args) => verify::run(args, Some(&mut cluster), job),
        Command::Stats(args) => stats::run(args, Some(&mut cluster), job),
        Command::Review(args) => review::run(args, Some(&mut cluster), job),
        Command::Audit(args) => audit::run(args, Some(&mut cluster), job),
    };
    match outcome {
        // That is no error, and the package has an exit code of its own for it.
        Err(interruption) if cluster.link.was_cut() => {
            terminal::remark(interruption);
            Ok(Status::Trouble)
        }
        outcome => outcome,
    }
}
