//! `kibitzer convert`

use std::path::PathBuf;

use super::reading::{FileArgs, survey};
use super::select::SelectArgs;
use super::{Status, terminal};
use crate::engine::Form;
use crate::error::Result;
use crate::formats::{PBN_HEADER, write_pbn};
use crate::input::Entry;
use crate::record::{Output, Outputs, Verdict};
use crate::words::counted;

/// What ends each game of a PBN file but the last.
const EMPTY_LINE: &[u8] = b"\r\n";

/// Write legal and partial records as event logs, move lists or PBN
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer convert club.pbn --to events -o club.jsonl
  kibitzer convert archive/ --to pbn --where 'level>5' --where made=0 -o failed-slams.pbn
  kibitzer convert games.jsonl --to moves -o games.moves.jsonl.zst")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// The format to write
    #[arg(long)]
    to: Target,
    /// The file to write; `-` is standard output, and .gz or .zst compresses
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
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
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    args.select.check(&[])?;
    let inputs = args.files.inputs();
    let outputs = Outputs::check([&Some(args.output.clone())], &inputs)?;
    let mut output = Output::create(&args.output)?;
    if args.to == Target::Pbn {
        output.write(PBN_HEADER.as_bytes())?;
    }
    let (compression, mut written) = (output.compression, 0);
    let digest = |entries: Vec<Entry>| -> Result<(u64, Vec<u8>)> {
        let (count, text) = convert(args, &entries)?;
        Ok((count, if count == 0 { text } else { compression.pack(text)? }))
    };
    let census = survey(&inputs, jobs, digest, |part| {
        let (count, member) = part?;
        if args.to == Target::Pbn && written > 0 && count > 0 {
            output.write(EMPTY_LINE)?;
        }
        written += count;
        if count == 0 { Ok(()) } else { output.write_packed(&member) }
    })?;
    census.report_left_out();
    // A slip in an input's name should not cost an earlier output.
    if census.records() > census.count(Verdict::Unreadable) {
        output.finish()?;
        if outputs.leave_text() {
            terminal::print(&format!("Wrote {} of {}.\n", written, counted(census.records(), "record")))?;
        }
    }
    Ok(census.status())
}

/// The number of records that are kept, and their text.
fn convert(args: &Args, entries: &[Entry]) -> Result<(u64, Vec<u8>)> {
    let (mut count, mut text) = (0, Vec::new());
    for (location, record) in
        entries.iter().filter_map(|entry| Some((&entry.location, args.select.keep(entry)?)))
    {
        match args.to {
            Target::Events => record.write(Form::Events, &mut text),
            Target::Moves => record.write(Form::Moves, &mut text),
            Target::Pbn => {
                text.extend(if count > 0 { EMPTY_LINE } else { b"" });
                text.extend(write_pbn(record).map_err(|error| error.at(location))?.bytes());
            }
        }
        count += 1;
    }
    Ok((count, text))
}
