//! `kibitzer simulate`

use std::path::PathBuf;

use super::rounds::RoundArgs;
use super::setup::{GameArgs, count};
use super::totals::TotalArgs;
use super::{interrupt, shard, terminal};
use crate::error::Result;
use crate::files::{Content, Inputs, Outputs};
use crate::players::Spec;
use crate::render;
use crate::run::cluster::Cluster;
use crate::run::simulate::{Files, Simulation};
use crate::run::{Job, Status, fill_seats, new_seed, refuse_humans};

/// Play games from a seed: tell one, or sum up many
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer simulate bridge --seed 42
  kibitzer simulate doudizhu -n 1000000 --rules douzero --csv summary.csv
  kibitzer simulate beast -n 10000 --rule sacrifice=true --log games.jsonl.zst
  kibitzer simulate contract-bridge -p greedy --deals club.pbn
  kibitzer simulate bridge -n 1e9 --seed 1 --tally billion.json --resume")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play, or records of --deals to go through [default: 1, or all of --deals]
    #[arg(short = 'n', long = "games", value_name = "N", value_parser = count)]
    count: Option<u64>,
    /// The next seat's player: one that `kibitzer rules` lists, such as greedy or search:500, or exec:COMMAND; the last one fills the rest [default: random]
    #[arg(short, long = "player", value_name = "PLAYER")]
    players: Vec<String>,
    /// Write every event as JSON Lines; `-` is standard output, and .gz or .zst compresses
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    totals: TotalArgs,
    /// Go on with a run that was cut off, from the .partial file of its --log, or else of its --tally
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    rounds: RoundArgs,
}

pub(super) fn run(args: &Args, mut cluster: Option<&mut Cluster>, job: &Job) -> Result<Status> {
    let setup = args.game.setup()?;
    let deals = args.rounds.inputs()?;
    let count = args.count.or(deals.is_none().then_some(1));
    let indexes = args.game.indexes(count)?;
    let named = Spec::parse_each(&args.players, args.game.game.about())?;
    let players = fill_seats(&named, Spec::Random, setup.header().seats.len())?;
    refuse_humans(&players)?;
    interrupt::watch_bots(&players);
    args.rounds.warn_of_idle_flags(&players);

    let [csv, tally] = args.totals.outputs();
    let wanted = [(Content::Json, &args.log), csv, tally];
    let outputs = Outputs::check(wanted, deals.as_ref().unwrap_or(&Inputs::default()), terminal::warning)?;
    let totals = args.totals.create(&outputs)?;
    let files = Files::new(outputs.create(&args.log)?, totals, args.resume)?;

    let seed = match (args.game.seed, &mut cluster) {
        (Some(seed), _) => seed,
        (None, Some(cluster)) => cluster.draw_seed(&indexes)?,
        (None, None) => files.earlier_seed().unwrap_or_else(new_seed),
    };
    // A game that is told shows its seed itself.
    let will_tell = outputs.leave_text() && count == Some(1);
    if args.game.seed.is_none() && !will_tell {
        terminal::remark(format!("Seed {seed}"));
    }
    let simulation = Simulation {
        setup: &*setup,
        players,
        seed,
        move_time: args.rounds.move_time(),
        deals: deals.as_ref(),
        indexes,
        count,
        keeps_lone_game: outputs.leave_text() && count.is_none_or(|count| count == 1),
    };
    let simulated = match cluster {
        Some(cluster) => cluster.simulate(&simulation, files, job)?,
        None => simulation.run(files, job)?,
    };

    if let Some(record) = simulated.lone_game {
        shard::report_lone_game(&*record)?;
        terminal::print(&render::story::whole(&record.text().story(), "", None))?;
    } else if outputs.leave_text() {
        terminal::print(&render::summary::table(&simulated.summary))?;
    }
    job.warn_of_each(simulated.summary.recurrence_warning());
    Ok(simulated.status)
}
