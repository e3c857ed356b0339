//! `kibitzer simulate`

mod ledger;
mod resume;
mod work;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use self::ledger::{Book, CountedGames, Ledger, Refuge};
use self::work::{Done, Task, Work};
use super::Status;
use super::rounds::{Forfeits, RoundArgs, Rounds, fill_seats, refuse_humans};
use super::setup::{GameArgs, count, pieces};
use super::terminal::{self, Progress};
use super::totals::{TotalArgs, Totals};
use crate::analysis::Run;
use crate::engine::{AnyHost, AnyRecord, AnySetup, Flow, Lineup, Stages, in_order};
use crate::error::{Result, fail};
use crate::files::{Content, Output, Outputs};
use crate::formats::JsonReader;
use crate::players::Spec;
use crate::record::Header;
use crate::render;
use crate::rulebook::{LANES, cell};
use crate::words::counted;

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
  kibitzer simulate contract-bridge -p greedy --deals club.pbn
  kibitzer simulate bridge -n 1e9 --seed 1 --tally billion.json --resume")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play, or records of --deals to go through [default: 1, or all of --deals]
    #[arg(short = 'n', long = "games", value_name = "N", value_parser = count)]
    count: Option<u64>,
    /// The next seat's player: random, greedy, search, search:EFFORT or exec:COMMAND; the last one fills the rest [default: random]
    #[arg(short, long = "player", value_name = "PLAYER")]
    players: Vec<Spec>,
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

/// The files of a run.
struct Files {
    log: Option<Output>,
    tally: Option<Output>,
    refuge: Option<Refuge>,
}

impl Files {
    fn open(args: &Args, outputs: &Outputs) -> Result<Self> {
        let open = |name: &Option<PathBuf>| outputs.create(name).map(|file| file.map(Output::resumable));
        let (log, tally) = (open(&args.log)?, open(&args.totals.tally)?);
        let refuge = match (&log, &tally) {
            (Some(log), _) => log.partial.as_ref().map(|_| Refuge::Log),
            (None, tally) => tally.iter().find_map(|tally| tally.partial.as_ref()).map(|_| Refuge::Tally),
        };
        if args.resume && refuge.is_none() {
            fail!("--resume needs a --log that is a regular file, or else such a --tally and no --log");
        }
        Ok(Self { log, tally, refuge })
    }

    /// The seed of the run that is resumed.
    fn seed(&self) -> Option<u64> {
        match self.refuge? {
            Refuge::Log => resume::seed_of_log(self.log.as_ref()?),
            Refuge::Tally => resume::seed_of_tally(self.tally.as_ref()?),
        }
    }
}

/// What the flags ask for.
struct Plan<'a> {
    setup: &'a dyn AnySetup,
    lineup: Lineup,
    header: Header,
    run: Run,
    indexes: RangeInclusive<u64>,
}

impl Plan<'_> {
    /// The games that an earlier run finished, and the first of them if it is in a log. `rounds` is moved past them.
    fn resume(
        &self,
        files: &mut Files,
        rounds: &mut Rounds,
        jobs: usize,
    ) -> Result<(CountedGames, Option<Box<dyn AnyRecord>>)> {
        if let Some(log) = &mut files.log {
            files
                .tally
                .iter()
                .try_for_each(|file| resume::partial_tally(file, &self.run, &self.indexes).map(drop))?;
            let players = self.setup.host(self.lineup.clone()).names()?;
            let header = Header { players, ..self.header.clone() };
            let check = resume::LogCheck {
                setup: self.setup,
                header,
                first: *self.indexes.start(),
                rounds,
                batch: self.games_per_batch(true),
            };
            return check.recover(log, jobs);
        }
        let saved = files.tally.as_ref().map(|file| resume::from_tally(file, &self.run, &self.indexes));
        // A lone game is played again, so that it can be told.
        let played = saved.transpose()?.flatten().filter(|played| played.games() > 1);
        played.iter().for_each(|played| rounds.pass_over(played.games()));
        Ok((played.unwrap_or_else(|| CountedGames::none(&self.header)), None))
    }

    fn is_random(&self) -> bool {
        self.header.dealing && self.lineup.players.iter().all(|player| *player == Spec::Random)
    }

    fn games_per_batch(&self, is_logged: bool) -> u64 {
        match is_logged {
            _ if !self.is_random() => {
                self.lineup.players.iter().map(Spec::games_per_batch).min().unwrap_or(1)
            }
            true => LOGGED_TURNS / self.setup.typical_turns(),
            false => (UNLOGGED_TURNS / self.setup.typical_turns()).next_multiple_of(LANES as u64),
        }
    }
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    let (setup, deals) = (args.game.setup()?, args.rounds.inputs());
    let count = args.count.or(args.rounds.deals.is_none().then_some(1));
    let indexes = args.game.indexes(count)?;
    let players = fill_seats(&args.players, Spec::Random, setup.header().seats.len())?;
    refuse_humans(&players)?;
    let [csv, tally] = args.totals.outputs();
    let outputs = Outputs::check([(Content::Json, &args.log), csv, tally], &deals, terminal::warning)?;
    let (csv, mut files) = (outputs.create(&args.totals.csv)?, Files::open(args, &outputs)?);
    let seed =
        args.game.seed.or_else(|| args.resume.then(|| files.seed())?).unwrap_or_else(|| args.game.seed());
    let tells = outputs.leave_text() && count.is_none_or(|count| count == 1);
    if args.game.seed.is_none() && !(tells && count.is_some()) {
        terminal::remark(format!("Seed {seed}"));
    }
    let (dealing, names) = (args.rounds.deals.is_none(), players.iter().map(Spec::name).collect());
    let header = Header { seed: Some(seed), dealing, players: names, ..setup.header() };
    let fingerprint = (!dealing && files.tally.is_some()).then(|| ledger::fingerprint(&deals));
    let run = Run::new(&header, fingerprint.transpose()?);
    let plan = Plan { setup: &*setup, lineup: args.rounds.lineup(players, seed), header, run, indexes };

    let mut rounds = args.rounds.rounds(plan.setup, plan.indexes.clone());
    let (played, mut first_record) = match args.resume {
        true => plan.resume(&mut files, &mut rounds, jobs)?,
        false => (CountedGames::none(&plan.header), None),
    };
    let mut forfeits = Forfeits(played.counters.games(cell::STOPPED));
    if played.games() > 0 {
        let forfeited = (forfeits.0 > 0).then(|| format!(", {} of them forfeited", forfeits.0));
        terminal::remark(format!(
            "Resuming after {}{}",
            counted(played.games(), "game"),
            forfeited.unwrap_or_default()
        ));
    }

    let Files { mut log, mut tally, refuge } = files;
    if let Some(tally) = tally.as_mut().filter(|_| args.resume) {
        tally.take_over();
    }
    let (size, is_random) = (plan.games_per_batch(log.is_some()), plan.is_random());
    let mut ranges = played.rest_of(&plan.indexes).into_iter().flat_map(|rest| pieces(rest, size));
    let (mut games, mut progress) = (played.games(), Progress::of_games(count));
    let Plan { setup, lineup, header, run, indexes } = plan;
    let book = Book { header: header.clone(), run, first: *indexes.start(), played, file: tally, refuge };
    let mut ledger = Ledger::new(book);
    let opening = (log.is_some() || tells).then(|| header.opening());
    let compression = log.as_ref().map(|log| log.compression);
    let work = Work { setup, header: &header, seed, opening, compression, tells };
    let stages = Stages {
        start: || setup.host(lineup.clone()),
        take: |_: &mut _| match is_random {
            true => ranges.next().map(Task::Random),
            false => Some(rounds.by_ref().take(size as usize).collect::<Vec<_>>())
                .filter(|rounds| !rounds.is_empty())
                .map(Task::Hosted),
        },
        work: |host: &mut Box<dyn AnyHost>, task| work.play(&mut **host, task),
        deliver: |done: Result<Done>| {
            let done = done?;
            // A run that cannot even start leaves earlier work alone.
            if games == 0 && !args.resume {
                log.iter_mut().try_for_each(ledger::start_afresh)?;
                ledger.start_afresh()?;
            }
            forfeits.report(done.forfeits);
            done.warnings.iter().for_each(terminal::warning);
            log.as_mut().map(|log| log.write_packed(&done.log)).transpose()?;
            games = ledger.add(&done.played)?;
            if let (1, Some(line)) = (games, done.only_record) {
                first_record = JsonReader::default().one(&line).ok();
            }
            progress.reach(games);
            Ok(Flow::Continue)
        },
    };
    in_order(jobs, stages)?;
    drop(progress);

    let status = if is_random { Status::Fine } else { rounds.finish()?.max(forfeits.finish()) };
    let (tally, file) = ledger.close(rounds.last_record())?;
    let recurrence = rounds.deals.recurrence();
    Totals { csv, tally: file }.write(&tally)?;
    // The log gets its name last, since a run can be resumed only while that is partial.
    log.map(Output::finish).transpose()?;
    if let Some(record) = first_record.filter(|_| tells && games == 1) {
        terminal::print(&render::story::whole(&record.story(), "", None))?;
    } else if outputs.leave_text() {
        terminal::print(&render::summary::table(&tally.summary, &recurrence))?;
    }
    if let Some(warning) = recurrence.warning(&tally.summary) {
        terminal::warning(warning);
    }
    Ok(status)
}
