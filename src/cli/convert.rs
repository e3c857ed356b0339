//! `kibitzer convert`

use std::path::PathBuf;

use super::reading::{FileArgs, survey};
use super::rounds::notes_left_out;
use super::select::SelectArgs;
use super::{Status, terminal};
use crate::engine::Form;
use crate::error::{Error, Result};
use crate::files::{Content, Outputs};
use crate::formats::{Entry, PBN_HEADER, write_pbn};
use crate::words::{FewNames, counted};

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

/// The records that are kept of one stretch of the input.
#[derive(Default)]
struct Converted {
    records: u64,
    text: Vec<u8>,
    /// What the input says about them and the output does not, such as `ScoreTable`.
    dropped: FewNames,
    warnings: Vec<String>,
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    args.select.check(&[])?;
    let inputs = args.files.inputs();
    let content = if args.to == Target::Pbn { Content::Pbn } else { Content::Json };
    let outputs = Outputs::check([(content, &Some(args.output.clone()))], &inputs, terminal::warning)?;
    let mut output = outputs.open(&args.output)?;
    if args.to == Target::Pbn {
        output.write(PBN_HEADER.as_bytes())?;
    }
    let compression = output.compression;
    let digest = |entries: Vec<Entry>| -> Result<Converted> {
        let converted = convert(args, &entries)?;
        Ok(Converted { text: compression.pack(converted.text)?, ..converted })
    };
    let mut written = 0;
    let mut dropped = FewNames::default();
    let census = survey(&inputs, jobs, &args.select.meta_keys(), digest, |converted| {
        let converted = converted?;
        if converted.records == 0 {
            return Ok(());
        }
        if args.to == Target::Pbn && written > 0 {
            output.write(EMPTY_LINE)?;
        }
        written += converted.records;
        dropped.merge(&converted.dropped);
        converted.warnings.iter().for_each(terminal::warning);
        output.write_packed(&converted.text)
    })?;
    if let Some(names) = dropped.listed() {
        terminal::warning(format!("the output does not keep the input's {names}"));
    }
    census.report_parts_of_deals("the output");
    census.report_left_out();
    // A slip in an input's name should not cost an earlier output.
    if census.readable() > 0 {
        output.finish()?;
        if outputs.leave_text() {
            terminal::print(&format!("Wrote {} of {}.\n", written, counted(census.records(), "record")))?;
        }
    }
    Ok(census.status())
}

fn convert(args: &Args, entries: &[Entry]) -> Result<Converted> {
    let mut converted = Converted::default();
    for entry in entries {
        let Some(record) = args.select.keep(entry).filter(|record| record.has_whole_deal()) else { continue };
        let at_its_place = |error: Error| error.at(&entry.location);
        if args.to == Target::Pbn {
            if converted.records > 0 {
                converted.text.extend(EMPTY_LINE);
            }
            let game = write_pbn(record, &mut converted.dropped).map_err(at_its_place)?;
            converted.text.extend(game.bytes());
        } else {
            let form = if args.to == Target::Events { Form::Events } else { Form::Moves };
            let notes = record.write_within_limit(form, &mut converted.text).map_err(at_its_place)?;
            converted.warnings.extend(notes_left_out(notes, &entry.location));
        }
        entry.dropped.iter().for_each(|name| converted.dropped.add(name));
        converted.records += 1;
    }
    Ok(converted)
}
