//! Writing the decisions of records in bounded memory.
//!
//! Each line holds the history so far, so a record's lines grow with the square of its length.

use super::job::Job;
use crate::engine::{DecisionLines, Flow, LineSink, Stages, in_order};
use crate::error::Result;
use crate::files::Output;
use crate::formats::Entry;

/// About how many bytes a line takes without its history, and each move of that.
const USUAL_LINE: usize = 600;
const USUAL_MOVE: usize = 30;
/// About how many bytes of lines a thread makes at a time.
const BATCH: usize = 256 << 10;
/// Lines of more bytes than this are not held until their turn, but made when it has come.
const MOST_HELD: usize = 4 << 20;

impl LineSink for Output {
    fn add_line(&mut self, line: &[u8]) -> Result<()> {
        self.write(line)
    }
}

enum Lines<'a> {
    Packed(Vec<u8>),
    StillToMake(&'a [Entry]),
}

/// Writes the decisions of `entries`, in order.
pub(super) fn write_decisions(
    entries: &[Entry],
    skips_forced: bool,
    output: &mut Output,
    job: &Job,
) -> Result<()> {
    let compression = output.compression;
    let mut rest = entries;
    let stages = Stages {
        start: || (),
        take: |(): &mut ()| next_batch(&mut rest),
        work: |(): &mut (), batch| {
            if size_of_batch(batch) > MOST_HELD {
                return Ok(Lines::StillToMake(batch));
            }
            let mut text = Vec::new();
            write_batch(batch, skips_forced, &mut text)?;
            compression.pack(text).map(Lines::Packed)
        },
        deliver: |lines: Result<Lines>| {
            match lines? {
                Lines::Packed(member) => output.write_packed(&member)?,
                Lines::StillToMake(batch) => write_batch(batch, skips_forced, output)?,
            }
            Ok(Flow::Continue)
        },
    };
    in_order(job.threads.min(size_of_batch(entries) / BATCH + 1), stages)
}

fn next_batch<'a>(rest: &mut &'a [Entry]) -> Option<&'a [Entry]> {
    let mut count = 0;
    let mut size = 0;
    while size < BATCH && count < rest.len() {
        size += size_of_lines(&rest[count]);
        count += 1;
    }
    rest.split_off(..count).filter(|batch| !batch.is_empty())
}

fn size_of_batch(batch: &[Entry]) -> usize {
    batch.iter().map(size_of_lines).sum()
}

/// About how many bytes a record's lines take.
fn size_of_lines(entry: &Entry) -> usize {
    let Some(record) = entry.sound() else { return 0 };
    let turns = record.turns() as usize;
    let longest_name = record.header().players.iter().map(String::len).max().unwrap_or(0);
    turns * (USUAL_LINE + longest_name + turns / 2 * USUAL_MOVE)
}

fn write_batch(batch: &[Entry], skips_forced: bool, out: &mut dyn LineSink) -> Result<()> {
    for entry in batch {
        if let Some(record) = entry.sound() {
            record
                .text()
                .write_decisions(DecisionLines { location: Some(&entry.location), skips_forced }, out)?;
        }
    }
    Ok(())
}
