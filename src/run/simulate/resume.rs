//! `--resume`: taking up the games of a run that was cut off. Nothing is changed until they prove to be ours.

use std::io::Seek;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::ledger::CountedGames;
use crate::analysis::{DealSketch, Run, Tally};
use crate::engine::{AnyRecord, AnySetup, Flow, Round, Stages, in_order};
use crate::error::{Error, Result, fail};
use crate::files::{Compression, Member, Members, Output, Partial, Source};
use crate::formats::{JsonReader, Judged};
use crate::record::Header;
use crate::run::job::{Job, Unit};
use crate::run::rounds::Rounds;
use crate::words::{counted, grouped};

/// The games that an earlier run finished.
pub(super) struct EarlierGames {
    pub played: CountedGames,
    /// The first of them, if they are in a log.
    pub first_record: Option<Box<dyn AnyRecord>>,
}

/// Puts a reason into the message that refuses a partial file.
fn refusal(file: &Output) -> impl Fn(Error) -> Error + use<> {
    let name = file.partial_name();
    move |error| Error::new(format!("cannot resume from {name}: {error}; the file is left as it is"))
}

fn partial(file: &Output) -> Result<&Partial> {
    file.partial.as_ref().ok_or_else(|| Error::new("it is not a regular file"))
}

/// The seed in a partial log, for a run that drew its own. Even a part of a record shows it.
pub(super) fn seed_of_log(log: &Output) -> Option<u64> {
    const KEY: &[u8] = br#","seed":""#;
    let (Member::Whole { text, .. } | Member::Rest { text, .. }) =
        Members::new(&log.partial.as_ref()?.file, log.compression).ok()?.next().ok()?;
    let start = memchr::memmem::find(&text, KEY)? + KEY.len();
    let digits = text[start..].split(|&byte| byte == b'"').next()?;
    str::from_utf8(digits).ok()?.parse().ok()
}

pub(super) fn seed_of_tally(file: &Output) -> Option<u64> {
    let tally = match saved_tally(file).ok()? {
        Some(saved) => saved,
        None => finished_tally(file).ok()??,
    };
    let (run, _) = tally.runs.first_key_value()?;
    run.seed.parse().ok()
}

/// Reads through our own handle, since on Windows its lock bars any other.
fn saved_tally(file: &Output) -> Result<Option<Tally>> {
    if !file.has_earlier_work() {
        return Ok(None);
    }
    let mut handle = partial(file)?.file.try_clone()?;
    handle.rewind()?;
    Tally::read(Source::new(Box::new(handle))?).map(Some)
}

fn finished_tally(file: &Output) -> Result<Option<Tally>> {
    let target = &partial(file)?.target;
    if !target.exists() {
        return Ok(None);
    }
    Tally::read(Source::open(target, &Default::default())?).map(Some)
}

/// The games of a tally, if they are the first of these indexes of this run.
fn first_games(tally: &Tally, run: &Run, indexes: &RangeInclusive<u64>) -> Result<CountedGames> {
    let runs = Vec::from_iter(&tally.runs);
    let groups = Vec::from_iter(tally.summary.groups.iter());
    let [(found, ranges)] = runs.as_slice() else { fail!("it is not the tally of one run") };
    let [(group, totals)] = groups.as_slice() else { fail!("it is not the tally of one run") };
    run.admit(found)?;
    let played = CountedGames {
        counters: totals.counters.clone(),
        last: ranges.last().map(|range| *range.end()),
        sketch: DealSketch::default(),
    };
    let [range] = ranges.as_slice() else { fail!("it is of another run: its games have gaps") };
    // With `--deals` a record may be skipped, so that there are fewer games than indexes.
    let fills_range = played.games().checked_sub(1) == Some(range.end() - range.start());
    let has_right_count = fills_range || (run.deals.is_some() && played.games() > 0);
    let is_of_this_game = group.game == run.game && group.rules == run.rules;
    let is_split = tally.summary.by != Default::default();
    if !has_right_count || !is_of_this_game || is_split {
        fail!("it is not the tally of one run");
    }
    if range.start() != indexes.start() {
        fail!("it is of another run: it starts at game {}, not {}", range.start(), indexes.start());
    }
    if range.end() > indexes.end() {
        fail!("it is of a longer run: it counts {}", counted(played.games(), "game"));
    }
    Ok(played)
}

/// The games in the partial tally, or else in a finished one of the same run.
pub(super) fn from_tally(
    file: &Output,
    run: &Run,
    indexes: &RangeInclusive<u64>,
    job: &Job,
) -> Result<Option<CountedGames>> {
    if run.deals.as_deref() == Some(Run::PIPED) {
        fail!("--resume needs --deals to be a file that can be read again, or else a --log");
    }
    if let Some(played) = partial_tally(file, run, indexes)? {
        return Ok(Some(played));
    }
    let games = || finished_tally(file)?.map(|finished| first_games(&finished, run, indexes)).transpose();
    Ok(games().unwrap_or_else(|error| {
        job.warn(format!("starting afresh, to replace {}: {error}", file.name()));
        None
    }))
}

/// The games in the partial tally, if there is one. That of another run is refused.
pub(super) fn partial_tally(
    file: &Output,
    run: &Run,
    indexes: &RangeInclusive<u64>,
) -> Result<Option<CountedGames>> {
    let games = || saved_tally(file)?.map(|saved| first_games(&saved, run, indexes)).transpose();
    games().map_err(refusal(file))
}

/// The check of a partial log's records against the rounds of this run.
pub(super) struct LogCheck<'a, 'r> {
    pub setup: &'a dyn AnySetup,
    /// With the names that this run logs.
    pub header: Header,
    /// What the players call themselves. Release 0.1 logged these, even if two were alike.
    pub given_names: Vec<String>,
    pub first: u64,
    pub rounds: &'a mut Rounds<'r>,
    /// The games in a member of a compressed log.
    pub batch: u64,
}

/// What a partial log came to.
struct Recovered {
    played: CountedGames,
    first_record: Option<Box<dyn AnyRecord>>,
    /// How many of its bytes are whole.
    length: u64,
    /// The latest header that proved to be this run's.
    known: Option<Arc<Header>>,
}

impl LogCheck<'_, '_> {
    /// Counts the whole records of `log`, and cuts off what follows them. The first record comes too.
    pub(super) fn recover(mut self, log: &mut Output, job: &Job) -> Result<EarlierGames> {
        let recovered = self.read(log, job).map_err(refusal(log))?;
        log.continue_at(recovered.length)?;
        Ok(EarlierGames { played: recovered.played, first_record: recovered.first_record })
    }

    fn read(&mut self, log: &Output, job: &Job) -> Result<Recovered> {
        let partial = partial(log)?;
        let name = log.partial_name();
        let is_packed = log.compression != Compression::None;
        let mut members = Members::new(&partial.file, log.compression)?;
        let mut found = Recovered {
            played: CountedGames::none(&self.header),
            first_record: None,
            length: 0,
            known: None,
        };
        let progress = job.start_progress(Unit::Bytes, Some(partial.len()));
        let stages = Stages {
            start: JsonReader::default,
            take: |_: &mut _| Some(members.next()),
            work: |reader: &mut JsonReader, member: Result<Member>| {
                let records: Vec<Judged> = match &member {
                    Ok(Member::Whole { text, .. }) => lines(text).map(|line| reader.one(line)).collect(),
                    _ => Vec::new(),
                };
                (member, records)
            },
            deliver: |(member, records): (Result<Member>, Vec<Judged>)| match member? {
                Member::Whole { end, .. } => {
                    let before = found.played.clone();
                    let counted = records.into_iter().map(|record| self.count(record, &mut found));
                    let rounds = counted.collect::<Result<Vec<Round>>>()?;
                    // A shorter run ended in a short member, where an unbroken one has a full one.
                    let is_short = is_packed && (rounds.len() as u64) < self.batch;
                    if is_short
                        && end == partial.len()
                        && let Some(next) = self.rounds.next()
                    {
                        self.rounds.put_back(rounds.into_iter().chain([next]));
                        found.played = before;
                        return Ok(Flow::Stop);
                    }
                    found.length = end;
                    progress.reach(end)
                }
                Member::Rest { text, is_damaged } => {
                    if found.length == 0 && (is_damaged || !self.could_open(&text)) {
                        fail!("it does not start as a log of this run does");
                    }
                    if is_damaged {
                        let lost = grouped(partial.len() - found.length);
                        job.warn(format!("{name} is damaged, so its last {lost} bytes are played again"));
                    }
                    Ok(Flow::Stop)
                }
            },
        };
        in_order(job.threads, stages)?;
        Ok(found)
    }

    fn could_open(&self, text: &[u8]) -> bool {
        let mut opening = Vec::new();
        self.header.opening().write(Some(self.first), &mut opening);
        text.iter().zip(&opening).all(|(found, wanted)| found == wanted)
    }

    fn count(&mut self, judged: Judged, found: &mut Recovered) -> Result<Round> {
        let line = found.played.games() + 1;
        let record = judged.map_err(|unreadable| unreadable.error.at(format!("line {line} is damaged")))?;
        if found.known.as_ref().is_none_or(|known| !Arc::ptr_eq(known, record.header())) {
            let run = |header: &Header| Run::new(header, (!header.dealing).then(String::new));
            let mut logged = run(record.header());
            if logged.players == self.given_names {
                logged.players.clone_from(&self.header.players);
            }
            run(&self.header).admit(&logged)?;
            found.known = Some(Arc::clone(record.header()));
        }
        if let Some(fault) = record.close().fault() {
            fail!("line {line} is damaged: {}", fault.message);
        }
        let Some(round) = self.rounds.next() else {
            fail!("it is of a longer run: it has more than {}", counted(line - 1, "game"));
        };
        if record.index() != Some(round.index) {
            fail!("it is of another run: line {line} is not game {}", round.index);
        }
        if round.source.as_ref().is_some_and(|source| !self.setup.is_same_deal(&**source, &*record)) {
            fail!("it is of another run: line {line} has another deal than --deals");
        }
        record.figures().count(&mut found.played.counters);
        found.played.last = Some(round.index);
        found.played.add_deal_of(&round);
        found.first_record.get_or_insert(record);
        Ok(round)
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}
