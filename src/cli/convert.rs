//! `kibitzer convert`

use std::path::PathBuf;

use super::reading::{FileArgs, warn_of_left_out, warn_of_parts_of_deals};
use super::select::SelectArgs;
use super::terminal;
use crate::engine::Form;
use crate::error::{Result, fail};
use crate::files::{Content, Outputs};
use crate::run::convert::{Converted, Format, convert};
use crate::run::{Job, Status};
use crate::words::counted;

/// Write legal and partial records as event logs, move lists, PBN or rows to train on
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer convert club.pbn --to events -o club.jsonl
  kibitzer convert archive/ --to pbn --where 'level>5' --where made=0 -o failed-slams.pbn
  kibitzer convert games.jsonl --to moves -o games.moves.jsonl.zst
  kibitzer convert games.jsonl --to decisions --skip-forced -o decisions.jsonl.zst")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// The format to write
    #[arg(long)]
    to: Target,
    /// The file to write; `-` is standard output, and .gz or .zst compresses
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out the decisions that have only one legal move
    #[arg(long)]
    skip_forced: bool,
    #[command(flatten)]
    select: SelectArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// Every decision and outcome
    Events,
    /// The deal and the moves alone
    Moves,
    /// Portable Bridge Notation, for contract-bridge
    Pbn,
    /// A line for each decision: the view, the legal moves, the move and the final score
    Decisions,
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    if args.skip_forced && args.to != Target::Decisions {
        fail!("--skip-forced applies only to --to decisions");
    }
    let selection = args.select.selection(&[])?;
    let mut inputs = args.select.beside(args.files.inputs()?);
    inputs.reading.is_for_rewriting = true;
    let content = if args.to == Target::Pbn { Content::Pbn } else { Content::Json };
    let outputs = Outputs::check([(content, &Some(args.output.clone()))], &inputs, terminal::warning)?;
    let mut output = outputs.open(&args.output)?;
    let format = match args.to {
        Target::Events => Format::Json(Form::Events),
        Target::Moves => Format::Json(Form::Moves),
        Target::Pbn => Format::Pbn,
        Target::Decisions => Format::Decisions { skips_forced: args.skip_forced },
    };

    let Converted { census, written } = convert(&inputs, &selection, format, &mut output, job)?;

    warn_of_parts_of_deals(&census, "the output");
    warn_of_left_out(&census, "the output");
    // A slip in an input's name should not cost an earlier output.
    if census.readable() > 0 {
        output.finish()?;
        if outputs.leave_text() {
            terminal::print(&format!("Wrote {} of {}.\n", written, counted(census.records(), "record")))?;
        }
    }
    Ok(census.status())
}
