//! `kibitzer simulate`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::rounds::{Forfeits, RoundArgs, fill_seats, forfeit_message, refuse_humans};
use super::setup::{GameArgs, count, pieces};
use super::terminal::{self, Progress};
use super::{Status, stats};
use crate::analysis::Summary;
use crate::engine::{AnyHost, AnySetup, Flow, Form, Round, Stages, in_order};
use crate::error::Result;
use crate::game::{Counters, LANES, cell};
use crate::input::JsonReader;
use crate::players::Spec;
use crate::record::{Header, Opening, Outputs};
use crate::render;

/// Decisions in a batch of `random` that is logged: about 250 KB. The members of a compressed log are batches.
const LOGGED_TURNS: u64 = 1 << 12;
const UNLOGGED_TURNS: u64 = 1 << 18;

/// Play games from a seed: tell one, or sum up many
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer simulate bridge --seed 42
  kibitzer simulate doudizhu -n 1000000 --rules douzero --csv summary.csv
  kibitzer simulate beast -n 10000 --rule sacrifice=true --log games.jsonl.zst
  kibitzer simulate contract-bridge -p greedy --deals club.pbn")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play [default: 1, or all of --deals]
    #[arg(short = 'n', long = "games", value_name = "N", value_parser = count)]
    count: Option<u64>,
    /// The next seat's player: random, greedy, search, search:EFFORT or exec:COMMAND; the last one fills the rest [default: random]
    #[arg(short, long = "player", value_name = "PLAYER")]
    players: Vec<Spec>,
    /// Write every event as JSON Lines; `-` is standard output, and .gz or .zst compresses
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the summary as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    rounds: RoundArgs,
}

/// Some games for one thread.
enum Task {
    /// Seeded games of `random`, which take the tight loop.
    Random(RangeInclusive<u64>),
    Hosted(Vec<Round>),
}

/// What they came to.
struct Done {
    counters: Counters,
    log: Vec<u8>,
    forfeits: Vec<String>,
}

/// All that a thread needs to play its tasks.
struct Run<'a> {
    setup: &'a dyn AnySetup,
    header: &'a Header,
    seed: u64,
    /// How the records of `random` start, if records are wanted.
    opening: Option<Opening>,
}

impl Run<'_> {
    fn play(&self, host: &mut dyn AnyHost, task: Task) -> Result<Done> {
        let rounds = match task {
            Task::Hosted(rounds) => rounds,
            Task::Random(indexes) => {
                let batch = self.setup.random_games(self.seed, indexes, self.opening.as_ref());
                return Ok(Done { counters: batch.counters, log: batch.log, forfeits: Vec::new() });
            }
        };
        let mut done =
            Done { counters: Counters::new(self.header.game.cells), log: Vec::new(), forfeits: Vec::new() };
        for round in rounds {
            let game = host.play(&round, [0, 1, 2, 3], None)?;
            game.record.tally(&mut done.counters);
            done.forfeits.extend(forfeit_message(&game));
            if self.opening.is_some() {
                game.record.write(Form::Events, &mut done.log);
            }
        }
        Ok(done)
    }
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    let (setup, seed) = (args.game.setup()?, args.game.seed());
    let count = args.count.or(args.rounds.deals.is_none().then_some(1));
    let indexes = args.game.indexes(count)?;
    let players = fill_seats(&args.players, Spec::Random, args.game.game.about().seats.len())?;
    refuse_humans(&players)?;
    let header = Header {
        seed: Some(seed),
        dealing: true,
        players: players.iter().map(Spec::name).collect(),
        ..setup.header()
    };
    let outputs = Outputs::check([&args.log, &args.csv], &args.rounds.inputs())?;
    let (mut log, csv) = (outputs.create(&args.log)?, outputs.create(&args.csv)?);
    let tells = outputs.leave_text() && count.is_none_or(|count| count == 1);
    if args.game.seed.is_none() && !(tells && count.is_some()) {
        terminal::remark(format!("Seed {seed}"));
    }

    let is_random = args.rounds.deals.is_none() && players.iter().all(|player| *player == Spec::Random);
    let size = match log {
        _ if !is_random => players.iter().map(Spec::games_per_batch).min().unwrap_or(1),
        Some(_) => LOGGED_TURNS / setup.typical_turns(),
        None => (UNLOGGED_TURNS / setup.typical_turns()).next_multiple_of(LANES as u64),
    };
    let (mut ranges, mut rounds) = (pieces(indexes.clone(), size), args.rounds.rounds(&*setup, indexes));
    let run = Run {
        setup: &*setup,
        header: &header,
        seed,
        opening: (log.is_some() || tells).then(|| header.opening()),
    };
    let (cast, compression) = (args.rounds.cast(players, seed), log.as_ref().map(|log| log.compression));
    let (mut summary, mut forfeits, mut first_record) = (Summary::default(), Forfeits::default(), None);
    let (total, mut progress) = (summary.counters(&header), Progress::of_games(count));
    let stages = Stages {
        start: || setup.host(cast.clone()),
        take: |_: &mut _| match is_random {
            true => ranges.next().map(Task::Random),
            false => Some(rounds.by_ref().take(size as usize).collect::<Vec<_>>())
                .filter(|rounds| !rounds.is_empty())
                .map(Task::Hosted),
        },
        work: |host: &mut Box<dyn AnyHost>, task| -> Result<(Done, Option<Vec<u8>>)> {
            let done = run.play(&mut **host, task)?;
            let only_record = (tells && done.counters.games(cell::RECORDS) == 1).then(|| done.log.clone());
            Ok((
                Done {
                    log: compression.map_or(Ok(Vec::new()), |compression| compression.pack(done.log))?,
                    ..done
                },
                only_record,
            ))
        },
        deliver: |done: Result<(Done, Option<Vec<u8>>)>| {
            let (done, only_record) = done?;
            log.as_mut().map(|log| log.write_packed(&done.log)).transpose()?;
            total.merge(&done.counters);
            forfeits.report(done.forfeits);
            first_record = only_record.filter(|_| total.games(cell::RECORDS) == 1);
            progress.reach(total.games(cell::RECORDS));
            Ok(Flow::Continue)
        },
    };
    in_order(jobs, stages)?;
    drop(progress);

    let status = if is_random { Status::Fine } else { rounds.finish()?.max(forfeits.finish()) };
    log.map(|log| log.finish()).transpose()?;
    stats::write_summary(&summary, csv)?;
    if let Some(line) = first_record {
        let record = JsonReader::default().one(&line).map_err(|unreadable| unreadable.error)?;
        terminal::print(&render::story::whole(&record.story(), "", None))?;
    } else if outputs.leave_text() {
        terminal::print(&render::summary::table(&summary))?;
    }
    Ok(status)
}
