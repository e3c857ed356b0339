//! `kibitzer simulate`

use std::path::PathBuf;

use super::setup::{GameArgs, count, pieces};
use super::terminal::{self, Progress};
use super::{Status, stats};
use crate::analysis::Summary;
use crate::engine::{Batch, Flow, Stages, in_order};
use crate::error::{Error, Result, fail};
use crate::game::{LANES, cell};
use crate::input::JsonReader;
use crate::record::{Header, Inputs, Outputs};
use crate::render;

/// Decisions in a batch that is logged: about a megabyte. The members of a compressed log are batches.
const LOGGED_TURNS: u64 = 1 << 14;
const UNLOGGED_TURNS: u64 = 1 << 18;

/// Play games from a seed: tell one, or sum up many
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer simulate bridge --seed 42
  kibitzer simulate doudizhu -n 1000000 --rules douzero --csv summary.csv
  kibitzer simulate beast -n 10000 --rule sacrifice=true --log games.jsonl.zst")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play
    #[arg(short = 'n', long = "games", value_name = "N", default_value = "1", value_parser = count)]
    count: u64,
    /// The player for the next seat; the last one fills the rest [default: random]
    #[arg(short, long = "player", value_name = "PLAYER")]
    players: Vec<String>,
    /// Write every event as JSON Lines; `-` is standard output, and .gz or .zst compresses
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the summary as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    let (setup, seed, indexes) = (args.game.setup()?, args.game.seed(), args.game.indexes(args.count)?);
    let seats = args.game.game.about().seats.len();
    if args.players.len() > seats {
        fail!("{} players are named, but the game has {seats} seats", args.players.len());
    }
    if let Some(name) = args.players.iter().find(|name| *name != "random") {
        return Err(Error::unknown("player", name, ["random"]));
    }
    let header = Header {
        seed: Some(seed),
        dealing: true,
        players: vec!["random".to_owned(); seats],
        ..setup.header()
    };
    let outputs = Outputs::check([&args.log, &args.csv], &Inputs::list(&[]))?;
    let (mut log, csv) = (outputs.create(&args.log)?, outputs.create(&args.csv)?);
    if args.game.seed.is_none() && (args.count > 1 || !outputs.leave_text()) {
        terminal::remark(format!("Seed {seed}"));
    }
    let (compression, opening) = (log.as_ref().map(|log| log.compression), header.opening());
    let size = (if log.is_some() { LOGGED_TURNS } else { UNLOGGED_TURNS }) / setup.typical_turns();
    let size = if log.is_some() { size } else { size.next_multiple_of(LANES as u64) };
    let (mut summary, mut progress, mut batches) =
        (Summary::default(), Progress::of_games(args.count), pieces(indexes.clone(), size));
    let total = summary.counters(&header);
    let stages = Stages {
        start: || (),
        take: |(): &mut ()| batches.next(),
        work: |(): &mut (), indexes| -> Result<Batch> {
            let batch = setup.random_games(seed, indexes, compression.map(|_| &opening));
            Ok(Batch {
                log: compression.map_or(Ok(Vec::new()), |compression| compression.pack(batch.log))?,
                ..batch
            })
        },
        deliver: |batch: Result<Batch>| {
            let batch = batch?;
            log.as_mut().map(|log| log.write_packed(&batch.log)).transpose()?;
            total.merge(&batch.counters);
            progress.reach(total.games(cell::RECORDS));
            Ok(Flow::Continue)
        },
    };
    in_order(jobs, stages)?;
    drop(progress);
    log.map(|log| log.finish()).transpose()?;
    stats::write_summary(&summary, csv)?;
    if outputs.leave_text() && args.count == 1 {
        let line = setup.random_games(seed, indexes, Some(&opening)).log;
        let record = JsonReader::default().one(&line).map_err(|unreadable| unreadable.error)?;
        terminal::print(&render::story::whole(&record.story(), "", None))?;
    } else if outputs.leave_text() {
        terminal::print(&render::summary::table(&summary))?;
    }
    Ok(Status::Fine)
}
