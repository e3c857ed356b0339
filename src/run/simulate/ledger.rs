//! The games that a run has finished, and saving their counters as it goes.

use std::io::Read;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

use crate::analysis::{DealMark, DealSketch, Run, Tally};
use crate::engine::Round;
use crate::error::{Error, Result};
use crate::files::{Inputs, Output};
use crate::record::Header;
use crate::rulebook::{Counters, cell};
use crate::run::job::Job;
use crate::words::{counted, hexadecimal};

const SAVE_EVERY: Duration = Duration::from_secs(2);

/// The counters of the games from a run's first index to `last`.
#[derive(Clone)]
pub(super) struct CountedGames {
    pub counters: Counters,
    pub last: Option<u64>,
    /// The deals that were taken from `--deals`. Those of the seed are known by their indexes.
    pub sketch: DealSketch,
}

impl CountedGames {
    pub(super) fn none(header: &Header) -> Self {
        Self { counters: Counters::new(header.game.cells), last: None, sketch: DealSketch::default() }
    }

    pub(super) fn add(&mut self, later: &Self) {
        self.counters.merge(&later.counters);
        self.last = later.last.or(self.last);
        self.sketch.merge(&later.sketch);
    }

    pub(super) fn add_deal_of(&mut self, round: &Round) {
        if let Some(deal) = round.source.as_deref().and_then(DealMark::taken_from) {
            self.sketch.add(deal);
        }
    }

    pub(super) fn games(&self) -> u64 {
        self.counters.games(cell::RECORDS)
    }

    /// The indexes that come after these games, if any do.
    pub(super) fn rest_of(&self, indexes: &RangeInclusive<u64>) -> Option<RangeInclusive<u64>> {
        let next = indexes.start().checked_add(self.games())?;
        Some(next..=*indexes.end()).filter(|rest| !rest.is_empty())
    }
}

/// What tells one file of deals from another, wherever it lies.
pub(super) fn fingerprint(deals: &Inputs) -> Result<String> {
    if deals.total_bytes().is_none() {
        return Ok(Run::PIPED.to_owned());
    }
    let mut hash = Sha256::new();
    let mut buffer = vec![0; 64 << 10];
    for (path, _) in &deals.files {
        let failure = |error| Error::from(error).at(path.display());
        let mut file = std::fs::File::open(path).map_err(failure)?;
        while let count @ 1.. = file.read(&mut buffer).map_err(failure)? {
            hash.update(&buffer[..count]);
        }
    }
    hash.update(deals.reading.map.as_ref().map_or("", |map| &map.text));
    Ok(hexadecimal(&hash.finalize()))
}

/// Where a run that is cut off can go on from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ResumeFrom {
    Log,
    Tally,
}

/// The games so far and their file, which another thread may have to save.
pub(super) struct RunSoFar {
    pub header: Header,
    pub run: Run,
    pub first: u64,
    pub played: CountedGames,
    pub tally_file: Option<Output>,
    pub job: Job,
    pub resume_from: Option<ResumeFrom>,
}

impl RunSoFar {
    fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        let totals = tally.summary.totals(&self.header);
        totals.counters.merge(&self.played.counters);
        totals.sketch.merge(&self.played.sketch);
        tally.runs.extend(self.played.last.map(|last| (self.run.clone(), vec![self.first..=last])));
        tally
    }

    fn save(&mut self) -> Result<()> {
        if self.resume_from != Some(ResumeFrom::Tally) || self.played.games() == 0 {
            return Ok(());
        }
        let json = self.tally().json();
        self.tally_file.as_mut().map_or(Ok(()), |file| file.save(json))
    }

    fn stop_early(&mut self) {
        if self.resume_from.is_some() && self.played.games() > 0 && self.save().is_ok() {
            let games = counted(self.played.games(), "game");
            self.job
                .remark(format!("Stopped after {games}. The same command with --resume goes on from there."));
        }
        self.resume_from = None;
    }
}

/// Counts a run's games, and saves them now and then and when the run is cut off.
pub(super) struct Ledger {
    so_far: Arc<Mutex<RunSoFar>>,
    saved: Instant,
}

fn lock(so_far: &Mutex<RunSoFar>) -> MutexGuard<'_, RunSoFar> {
    so_far.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ledger {
    pub(super) fn new(so_far: RunSoFar) -> Self {
        let can_resume = so_far.resume_from.is_some();
        let listener = Arc::clone(&so_far.job.listener);
        let so_far = Arc::new(Mutex::new(so_far));
        if can_resume {
            // The rescue must not keep the files open, or a failed run would leave empty ones behind.
            let so_far = Arc::downgrade(&so_far);
            listener.offer_rescue(Box::new(move || {
                if let Some(so_far) = so_far.upgrade() {
                    lock(&so_far).stop_early();
                }
            }));
        }
        Self { so_far, saved: Instant::now() }
    }

    pub(super) fn start_afresh(&self) -> Result<()> {
        lock(&self.so_far).tally_file.as_mut().map_or(Ok(()), Output::start)
    }

    /// Counts the next games, and returns how many there are in all.
    pub(super) fn add(&mut self, games: &CountedGames) -> Result<u64> {
        let mut so_far = lock(&self.so_far);
        so_far.played.add(games);
        if self.saved.elapsed() >= SAVE_EVERY {
            so_far.save()?;
            self.saved = Instant::now();
        }
        Ok(so_far.played.games())
    }

    /// The tally and its file. All the games are saved first, in case another output fails.
    ///
    /// The tally reaches to `last_record` of `--deals` even if that was skipped, so that the next shard's leaves no gap.
    pub(super) fn close(self, last_record: Option<u64>) -> Result<(Tally, Option<Output>)> {
        let mut so_far = lock(&self.so_far);
        so_far.played.last = so_far.played.last.max(last_record);
        so_far.save()?;
        so_far.resume_from = None;
        Ok((so_far.tally(), so_far.tally_file.take()))
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        lock(&self.so_far).stop_early();
    }
}
