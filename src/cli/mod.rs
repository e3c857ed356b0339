//! The command line: a file for each command, and a few for what they share.

mod audit;
mod by;
mod convert;
mod duel;
mod hand;
mod merge;
mod meta;
mod play;
mod reading;
mod replay;
mod report;
mod rounds;
mod rules;
mod select;
mod setup;
mod simulate;
mod stats;
mod terminal;
mod totals;
mod verify;

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{ErrorKind, Result};

/// More threads than this only use up memory.
const MOST_JOBS: usize = 1024;

/// Simulate, referee and analyse bridge, contract bridge, Dou Dizhu and Beast chess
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
    Hand(hand::Args),
    Rules(rules::Args),
    Convert(convert::Args),
    Play(play::Args),
    Match(duel::Args),
    Audit(audit::Args),
    Report(report::Args),
    Merge(merge::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Examples:\n  source <(kibitzer completions bash)\n  kibitzer completions fish | source"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a command went. The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    Finding = 1,
    Trouble = 2,
}

impl Status {
    /// Notes how a command is going, in case a closed pipe ends it early. Returns the worst so far.
    fn note(self) -> Self {
        static WORST: Mutex<Status> = Mutex::new(Status::Fine);
        let mut worst = WORST.lock().unwrap_or_else(PoisonError::into_inner);
        *worst = self.max(*worst);
        *worst
    }
}

/// Runs the `kibitzer` command on this process's arguments. It is not part of the library's API.
pub fn run_command_line() -> ExitCode {
    let cli = Cli::parse();
    let jobs = cli.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    let status = run(cli.command, jobs).unwrap_or_else(|error| {
        if error.kind() == ErrorKind::ClosedOutput {
            return Status::Fine.note();
        }
        terminal::error(error);
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

fn threads(text: &str) -> Result<usize> {
    crate::words::whole_number(text, 1..=MOST_JOBS)
}

fn run(command: Command, jobs: usize) -> Result<Status> {
    match command {
        Command::Simulate(args) => simulate::run(&args, jobs),
        Command::Verify(args) => verify::run(&args, jobs),
        Command::Stats(args) => stats::run(&args, jobs),
        Command::Replay(args) => replay::run(&args),
        Command::Hand(args) => hand::run(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Convert(args) => convert::run(&args, jobs),
        Command::Play(args) => play::run(&args),
        Command::Match(args) => duel::run(&args, jobs),
        Command::Audit(args) => audit::run(&args, jobs),
        Command::Report(args) => report::run(&args, jobs),
        Command::Merge(args) => merge::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kibitzer", &mut script);
            terminal::print(&String::from_utf8_lossy(&script)).map(|()| Status::Fine)
        }
    }
}
