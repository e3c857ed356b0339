//! The command line: a file for each command, and a few for what they share.

mod audit;
mod by;
mod cluster;
mod convert;
mod deal;
mod duel;
mod flags;
mod hand;
mod interrupt;
mod listener;
mod merge;
mod meta;
mod next_command;
mod overview;
mod play;
mod progress;
mod rank;
mod reading;
mod replay;
mod report;
mod review;
mod rounds;
mod rules;
mod score;
mod select;
mod serve;
mod setup;
mod shard;
mod simulate;
mod solve;
mod stats;
mod terminal;
mod totals;
#[cfg(feature = "train")]
mod train;
mod verify;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::listener::TerminalListener;
use self::setup::threads;
use self::shard::ShardListener;
use crate::error::{ErrorKind, Result};
use crate::run::{Job, Listener, Status};

/// Simulate, referee and analyse bridge, contract bridge, Dou Dizhu, Beast chess and Zha Jin Hua
#[derive(Parser)]
#[command(
    name = "kibitzer",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  kibitzer simulate bridge                                  Tell one hand
  kibitzer simulate doudizhu -n 100000 --log games.jsonl    Log many games, and sum them up
  kibitzer verify games.jsonl                               Check a log against the rules
  kibitzer stats games.jsonl --csv summary.csv              Turn a log into statistics

Exit codes: 0 nothing is wrong; 1 a finding, such as an illegal record; 2 bad usage or bad input."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use; the output is the same for any number [default: all cores]
    #[arg(long, short, global = true, value_name = "J", display_order = 100, value_parser = threads)]
    jobs: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    Simulate(simulate::Args),
    Verify(verify::Args),
    Stats(stats::Args),
    Replay(replay::Args),
    Review(review::Args),
    Solve(solve::Args),
    Deal(deal::Args),
    Rank(rank::Args),
    Score(score::Args),
    Hand(hand::Args),
    Rules(rules::Args),
    Convert(convert::Args),
    Play(play::Args),
    Serve(serve::Args),
    Match(duel::Args),
    Audit(audit::Args),
    Report(report::Args),
    Merge(merge::Args),
    #[cfg(feature = "train")]
    Train(train::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Examples:\n  source <(kibitzer completions bash)\n  kibitzer completions fish | source"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// What the arguments ask for.
enum Request {
    Listed(Box<Cli>),
    ForCluster(Box<cluster::Request>),
}

/// What only the cluster package uses is added here, so that completions do not offer it.
fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Request, clap::Error> {
    const JSON_REPORTS: &str = "json-reports";
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    if let [_, first, folder, rest @ ..] = arguments.as_slice()
        && first == cluster::LEAD
    {
        return cluster::parse(folder.into(), rest).map(|request| Request::ForCluster(Box::new(request)));
    }
    let json_reports =
        Arg::new(JSON_REPORTS).long(JSON_REPORTS).action(ArgAction::SetTrue).global(true).hide(true);
    let matches = overview::grouped(Cli::command()).arg(json_reports).try_get_matches_from(arguments)?;
    if matches.get_flag(JSON_REPORTS) {
        shard::become_one();
    }
    Cli::from_arg_matches(&matches).map(|cli| Request::Listed(Box::new(cli)))
}

/// Runs the `kibitzer` command on this process's arguments, with the games that are [registered](crate::register).
///
/// It is meant to be all that is left of `main`: it prints, and it handles the process's signals.
pub fn run_command_line() -> ExitCode {
    ExitCode::from(run_arguments(std::env::args_os()))
}

/// Returns the exit code. The first argument is the program's name.
pub(crate) fn run_arguments(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let listener = Arc::new(TerminalListener::new());
    let request = parse(arguments);
    terminal::choose_colours();
    let outcome = match request {
        Ok(Request::Listed(cli)) if shard::is_one() => {
            run(cli.command, &new_job(cli.jobs, Arc::new(ShardListener)))
        }
        Ok(Request::Listed(cli)) => run(cli.command, &new_job(cli.jobs, listener.clone())),
        Ok(Request::ForCluster(request)) => cluster::run(*request, &new_job(None, listener.clone())),
        Err(answer) => print_usage(&answer),
    };
    let status = match outcome {
        Ok(status) => status,
        Err(error) if error.kind() == ErrorKind::ClosedOutput => listener.worst_status(),
        Err(error) => {
            let error = flags::with_flag(error);
            shard::report_failure(&error);
            terminal::error(&error);
            error.pointer().inspect(|(line, character)| terminal::point_into(line, *character));
            Status::Trouble
        }
    };
    status as u8
}

fn new_job(threads: Option<usize>, listener: Arc<dyn Listener>) -> Job {
    let all_cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    // Nothing sets the flag: Ctrl-C saves the work and ends the program without waiting for a batch.
    Job { threads: threads.unwrap_or_else(all_cores), listener, stop: Arc::default() }
}

/// Prints the help, the version, or what is wrong with the arguments.
fn print_usage(answer: &clap::Error) -> Result<Status> {
    let printed = answer.print();
    if answer.use_stderr() {
        return Ok(Status::Trouble);
    }
    terminal::check_written(printed.and_then(|()| std::io::stdout().flush()))?;
    Ok(Status::Fine)
}

fn run(command: Command, job: &Job) -> Result<Status> {
    match command {
        Command::Simulate(args) => simulate::run(&args, None, job),
        Command::Verify(args) => verify::run(&args, None, job),
        Command::Stats(args) => stats::run(&args, None, job),
        Command::Replay(args) => replay::run(&args, job),
        Command::Review(args) => review::run(&args, None, job),
        Command::Solve(args) => solve::run(&args, job),
        Command::Deal(args) => deal::run(&args, job),
        Command::Rank(args) => rank::run(&args, job),
        Command::Score(args) => score::run(&args, job),
        Command::Hand(args) => hand::run(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Convert(args) => convert::run(&args, job),
        Command::Play(args) => play::run(&args, job),
        Command::Serve(args) => serve::run(&args, job),
        Command::Match(args) => duel::run(&args, job),
        Command::Audit(args) => audit::run(&args, None, job),
        Command::Report(args) => report::run(&args, job),
        Command::Merge(args) => merge::run(&args, job),
        #[cfg(feature = "train")]
        Command::Train(args) => train::run(&args, job),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kibitzer", &mut script);
            terminal::print(&String::from_utf8_lossy(&script)).map(|()| Status::Fine)
        }
    }
}
