//! Playing many games, into a log and a tally that a later run can go on from.

mod ledger;
mod resume;
mod work;

use std::ops::RangeInclusive;
use std::time::Duration;

use self::ledger::{CountedGames, Ledger, ResumeFrom, RunSoFar};
use self::resume::{EarlierGames, LogCheck};
use self::work::{Done, GamesToPlay, Work};
use super::games::Forfeits;
use super::job::{Job, Status, Unit};
use super::rounds::{Rounds, next_batch};
use super::totals::Totals;
use crate::analysis::{Run, Summary};
use crate::engine::{AnyHost, AnyRecord, AnySetup, Lineup, Stages, in_order};
use crate::error::{Result, fail};
use crate::files::{Inputs, Output};
use crate::formats::JsonReader;
use crate::players::{Names, Spec, distinct_names};
use crate::record::Header;
use crate::rulebook::{LANES, cell};
use crate::words::counted;

/// Decisions in a batch of `random` that is logged: about 250 KB. The members of a compressed log are batches.
const LOGGED_TURNS: u64 = 1 << 12;
const UNLOGGED_TURNS: u64 = 1 << 18;

/// What to simulate.
pub(crate) struct Simulation<'a> {
    pub setup: &'a dyn AnySetup,
    /// One for each seat.
    pub players: Vec<Spec>,
    pub seed: u64,
    pub move_time: Duration,
    /// The records whose deals are played in place of the seed's.
    pub deals: Option<&'a Inputs>,
    pub indexes: RangeInclusive<u64>,
    /// How many games progress counts up to, if that is known.
    pub count: Option<u64>,
    /// Whether a run of one game gives its record.
    pub keeps_lone_game: bool,
}

/// What a simulation came to.
pub(crate) struct Simulated {
    pub status: Status,
    pub summary: Summary,
    pub lone_game: Option<Box<dyn AnyRecord>>,
}

/// The files of a run.
pub(crate) struct Files {
    pub(super) log: Option<Output>,
    pub(super) totals: Totals,
    /// The file that a run which is cut off can go on from.
    resume_from: Option<ResumeFrom>,
    /// Whether this run goes on from an earlier one.
    resumes: bool,
}

impl Files {
    pub(crate) fn new(log: Option<Output>, totals: Totals, resumes: bool) -> Result<Self> {
        let resume_from = match (&log, &totals.tally) {
            (Some(log), _) if log.partial.is_some() => Some(ResumeFrom::Log),
            (None, Some(tally)) if tally.partial.is_some() => Some(ResumeFrom::Tally),
            _ => None,
        };
        if resumes && resume_from.is_none() {
            fail!("--resume needs a --log that is a regular file, or else such a --tally and no --log");
        }
        Ok(Self { log, totals, resume_from, resumes })
    }

    /// The seed of the run that is resumed.
    pub(crate) fn earlier_seed(&self) -> Option<u64> {
        if !self.resumes {
            return None;
        }
        match self.resume_from? {
            ResumeFrom::Log => resume::seed_of_log(self.log.as_ref()?),
            ResumeFrom::Tally => resume::seed_of_tally(self.totals.tally.as_ref()?),
        }
    }
}

impl Simulation<'_> {
    pub(crate) fn run(&self, mut files: Files, job: &Job) -> Result<Simulated> {
        files.log = files.log.map(Output::resumable);
        files.totals.tally = files.totals.tally.map(Output::resumable);
        let header = self.header();
        let fingerprint = match self.deals {
            Some(deals) if files.totals.tally.is_some() => Some(ledger::fingerprint(deals)?),
            _ => None,
        };
        let run = Run::new(&header, fingerprint);
        let mut rounds = Rounds::new(self.setup, self.deals, self.indexes.clone(), job);
        let names = Names::default();
        let EarlierGames { played, first_record } = if files.resumes {
            self.resume(&run, &names, &mut files, &mut rounds, job)?
        } else {
            EarlierGames { played: CountedGames::none(&header), first_record: None }
        };

        let Files { log, mut totals, resume_from, resumes } = files;
        if let Some(tally) = &mut totals.tally
            && run.deals.as_deref() != Some(Run::PIPED)
            && resume::partial_tally(tally, &run, &self.indexes).is_ok()
        {
            tally.supersede_earlier_work();
        }
        let unplayed = played.rest_of(&self.indexes);
        let mut gathered = Gathered {
            log,
            games: played.games(),
            forfeits: Forfeits { count: played.counters.games(cell::STOPPED) },
            first_record,
            resumes,
            ledger: Ledger::new(RunSoFar {
                header,
                run,
                first: *self.indexes.start(),
                played,
                tally_file: totals.tally,
                job: job.clone(),
                resume_from,
            }),
        };
        self.play(unplayed, &names, &mut rounds, &mut gathered, job)?;

        let Gathered { log, games, forfeits, first_record, ledger, .. } = gathered;
        let status =
            if self.is_random() { Status::Fine } else { rounds.finish(job)?.max(forfeits.finish(job)) };
        let (tally, tally_file) = ledger.close(rounds.last_record())?;
        Totals { csv: totals.csv, tally: tally_file }.write(&tally)?;
        // The log gets its name last, since a run can be resumed only while that is partial.
        if let Some(log) = log {
            log.finish()?;
        }
        Ok(Simulated {
            status,
            summary: tally.summary,
            lone_game: first_record.filter(|_| self.keeps_lone_game && games == 1),
        })
    }

    /// Plays the `unplayed` indexes if all is `random`, and else what is left of `rounds`.
    fn play(
        &self,
        unplayed: Option<RangeInclusive<u64>>,
        names: &Names,
        rounds: &mut Rounds,
        gathered: &mut Gathered,
        job: &Job,
    ) -> Result<()> {
        let header = self.header();
        let is_logged = gathered.log.is_some();
        let work = Work {
            setup: self.setup,
            header: &header,
            seed: self.seed,
            opening: (is_logged || self.keeps_lone_game).then(|| header.opening()),
            compression: gathered.log.as_ref().map(|log| log.compression),
            keeps_lone_game: self.keeps_lone_game,
        };
        let size = self.games_per_batch(is_logged);
        let mut ranges = unplayed.into_iter().flat_map(|indexes| pieces(indexes, size));
        let progress = job.start_progress(Unit::Games, self.count);
        let stages = Stages {
            start: || self.host(names),
            take: |_: &mut _| {
                if self.is_random() {
                    ranges.next().map(GamesToPlay::Random)
                } else {
                    next_batch(rounds, size).map(GamesToPlay::Hosted)
                }
            },
            work: |host: &mut Box<dyn AnyHost>, games| work.play(&mut **host, games),
            deliver: |done: Result<Done>| {
                gathered.add(done?, job)?;
                progress.reach(gathered.games)
            },
        };
        in_order(job.threads, stages)
    }

    /// Takes up the games that an earlier run finished, and moves `rounds` past them.
    fn resume(
        &self,
        run: &Run,
        names: &Names,
        files: &mut Files,
        rounds: &mut Rounds,
        job: &Job,
    ) -> Result<EarlierGames> {
        let mut earlier = EarlierGames { played: CountedGames::none(&self.header()), first_record: None };
        if let Some(log) = &mut files.log {
            if let Some(tally) = &files.totals.tally {
                // The log has the games, but another run's partial tally must still be refused.
                resume::partial_tally(tally, run, &self.indexes)?;
            }
            let given_names = self.host(names).given_names()?;
            let players = names.get_or_settle(|| distinct_names(&self.players, &given_names)).to_vec();
            let check = LogCheck {
                setup: self.setup,
                header: Header { players, ..self.header() },
                given_names,
                first: *self.indexes.start(),
                rounds,
                batch: self.games_per_batch(true),
            };
            earlier = check.recover(log, job)?;
        } else if let Some(tally) = &files.totals.tally
            && let Some(mut played) = resume::from_tally(tally, run, &self.indexes, job)?
            // A lone game is played again, so that it can be told.
            && played.games() > 1
        {
            if self.deals.is_some() {
                // The file tells the deals again, also for a tally that has no sketch of them.
                for round in rounds.take(played.games() as usize) {
                    played.add_deal_of(&round);
                }
            } else {
                rounds.pass_over(played.games());
            }
            earlier.played = played;
        }
        if let Some(tally) = &mut files.totals.tally {
            tally.take_over();
        }
        announce_resuming(&earlier.played, job);
        Ok(earlier)
    }

    fn header(&self) -> Header {
        let players = self.players.iter().map(Spec::name).collect();
        Header { seed: Some(self.seed), dealing: self.deals.is_none(), players, ..self.setup.header() }
    }

    fn host(&self, names: &Names) -> Box<dyn AnyHost> {
        let lineup = Lineup { players: self.players.clone(), seed: self.seed, move_time: self.move_time };
        self.setup.host(lineup, names.clone())
    }

    /// Whether these are seeded games of `random`, which need no host.
    fn is_random(&self) -> bool {
        self.deals.is_none() && self.players.iter().all(|player| *player == Spec::Random)
    }

    fn games_per_batch(&self, is_logged: bool) -> u64 {
        if !self.is_random() {
            self.players.iter().map(Spec::games_per_batch).min().unwrap_or(1)
        } else if is_logged {
            (LOGGED_TURNS / self.setup.typical_turns()).max(1)
        } else {
            (UNLOGGED_TURNS / self.setup.typical_turns()).max(1).next_multiple_of(LANES as u64)
        }
    }
}

/// Where the batches of a run go, in order.
struct Gathered {
    log: Option<Output>,
    games: u64,
    forfeits: Forfeits,
    first_record: Option<Box<dyn AnyRecord>>,
    resumes: bool,
    ledger: Ledger,
}

impl Gathered {
    fn add(&mut self, done: Done, job: &Job) -> Result<()> {
        // Not before now, so that a run that cannot even start leaves earlier work alone.
        if self.games == 0 && !self.resumes {
            if let Some(log) = &mut self.log {
                log.start()?;
            }
            self.ledger.start_afresh()?;
        }
        self.forfeits.report(done.forfeits, job);
        job.warn_of_each(done.warnings);
        if let Some(log) = &mut self.log {
            log.write_packed(&done.log)?;
        }
        self.games = self.ledger.add(&done.played)?;
        if self.games == 1
            && let Some(line) = done.only_record
        {
            self.first_record = JsonReader::default().one(&line).ok();
        }
        Ok(())
    }
}

fn announce_resuming(played: &CountedGames, job: &Job) {
    if played.games() == 0 {
        return;
    }
    let games = counted(played.games(), "game");
    match played.counters.games(cell::STOPPED) {
        0 => job.remark(format!("Resuming after {games}")),
        forfeited => job.remark(format!("Resuming after {games}, {forfeited} of them forfeited")),
    }
}

/// Cuts a range into pieces of `size`, the last one shorter.
pub(super) fn pieces(indexes: RangeInclusive<u64>, size: u64) -> impl Iterator<Item = RangeInclusive<u64>> {
    let last = *indexes.end();
    indexes.step_by(size as usize).map(move |first| first..=first.saturating_add(size - 1).min(last))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::engine::registry;
    use crate::files::{Content, Outputs};
    use crate::run::job::Deaf;

    #[test]
    fn a_stopped_run_can_be_resumed() {
        let folder = tempfile::tempdir().unwrap();
        let setup = registry::find("bridge").unwrap().setup(None, &[]).unwrap();
        let simulation = Simulation {
            setup: &*setup,
            players: vec![Spec::Random; 4],
            seed: 1,
            move_time: Duration::MAX,
            deals: None,
            indexes: 0..=999,
            count: Some(1000),
            keeps_lone_game: false,
        };
        let log_of = |name: &str, resumes: bool, is_stopped: bool| {
            let path = folder.path().join(name);
            let outputs = Outputs::check([(Content::Json, &Some(path.clone()))], &Inputs::default(), drop)?;
            let files = Files::new(Some(outputs.open(&path)?), Totals { csv: None, tally: None }, resumes)?;
            let job =
                Job { threads: 1, listener: Arc::new(Deaf), stop: Arc::new(AtomicBool::new(is_stopped)) };
            simulation.run(files, &job).map(|_| std::fs::read(path).unwrap())
        };
        assert!(log_of("cut", false, true).is_err());
        assert!(folder.path().join("cut.partial").exists());
        assert_eq!(log_of("cut", true, false).unwrap(), log_of("whole", false, false).unwrap());
    }
}
