//! What comes back from a shard: its reports, and the files that it wrote.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::analysis::{Costs, GameConduct, Tally};
use crate::error::{Error, Result, fail};
use crate::files::{Output, Reading, Source};
use crate::run::games::Forfeits;
use crate::run::job::Job;
use crate::run::missing::Missing;
use crate::run::reading::Census;
use crate::run::stats::Overview;

pub(super) const TALLY: &str = "tally.json";

/// What a shard prints in place of text and messages, one to a line of JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ShardReport {
    Remark(String),
    Warning(String),
    /// Bad input that the shard went past.
    Error(String),
    Forfeit(String),
    ForfeitsInAll(u64),
    Missing(Missing),
    Census(Census),
    /// Why one record is illegal.
    Explanation(String),
    Overview(Overview),
    /// The sums of a review, and the text of its record if it had only one.
    Reviewed {
        costs: Costs,
        told: Option<String>,
    },
    /// One game, for the audit of the play.
    Conduct(GameConduct),
    /// The log of a simulation's only game.
    LoneGame(String),
    /// What ended the shard.
    Failure(String),
    /// The same, if it was a file that could not be written. The package blames the worker for that.
    FailedOutput(String),
}

#[derive(Default)]
pub(super) struct FinishedShard {
    folder: PathBuf,
    pub missing: Vec<Missing>,
    pub census: Option<Census>,
    pub explanations: Vec<String>,
    pub overview: Overview,
    pub costs: Costs,
    pub told: Option<String>,
    pub conduct: Vec<GameConduct>,
    pub lone_game: Option<String>,
}

impl FinishedShard {
    /// Passes the shard's messages on, and fails as the shard did. Its forfeits are numbered on from `forfeits`.
    pub(super) fn open(folder: &Path, forfeits: &mut Forfeits, job: &Job) -> Result<Self> {
        let mut shard = Self { folder: folder.to_owned(), ..Self::default() };
        // Only bots write there.
        for line in String::from_utf8_lossy(&shard.read("stderr")?).lines() {
            job.remark(line);
        }
        let earlier_forfeits = forfeits.count;
        for report in serde_json::Deserializer::from_slice(&shard.read("stdout")?).into_iter() {
            match report.map_err(|error| Error::new(format!("the report of a shard: {error}")))? {
                ShardReport::Remark(message) => job.remark(message),
                ShardReport::Warning(message) => job.warn(message),
                ShardReport::Error(message) => job.report_error(message),
                ShardReport::Forfeit(message) => forfeits.report([message], job),
                ShardReport::ForfeitsInAll(count) => forfeits.count = earlier_forfeits + count,
                ShardReport::Missing(missing) => shard.missing.push(missing),
                ShardReport::Census(census) => shard.census = Some(census),
                ShardReport::Explanation(text) => shard.explanations.push(text),
                ShardReport::Overview(overview) => shard.overview = overview,
                ShardReport::Reviewed { costs, told } => (shard.costs, shard.told) = (costs, told),
                ShardReport::Conduct(game) => shard.conduct.push(game),
                ShardReport::LoneGame(log) => shard.lone_game = Some(log),
                ShardReport::Failure(message) | ShardReport::FailedOutput(message) => fail!("{message}"),
            }
        }
        Ok(shard)
    }

    pub(super) fn read(&self, output: &str) -> Result<Vec<u8>> {
        let path = self.folder.join(output);
        fs::read(&path).map_err(|error| Error::from(error).at(path.display()))
    }

    pub(super) fn tally(&self) -> Result<Tally> {
        let path = self.folder.join(TALLY);
        let tally = Source::open(&path, &Reading::default()).and_then(Tally::read);
        tally.map_err(|error| error.at(path.display()))
    }

    /// Adds the rows of one of the shard's tables to `joined`, if that is wanted.
    pub(super) fn copy_rows(&self, output: &str, joined: &mut Option<Output>) -> Result<()> {
        let Some(joined) = joined else { return Ok(()) };
        let path = self.folder.join(output);
        let failure = |error| Error::from(error).at(path.display());
        // Whole lines, since a terminal is shown each piece by itself.
        let mut rows = past_header(&path).map_err(failure)?;
        let mut line = Vec::new();
        while rows.read_until(b'\n', &mut line).map_err(failure)? > 0 {
            joined.write(&line)?;
            line.clear();
        }
        Ok(())
    }
}

/// A header is not always one line, since a key of `--meta` may hold a line end.
fn past_header(table: &Path) -> std::io::Result<impl BufRead + use<>> {
    let mut reader = csv::Reader::from_path(table)?;
    reader.byte_headers()?;
    let rows_start = reader.position().byte();
    let mut file: File = reader.into_inner();
    file.seek(SeekFrom::Start(rows_start))?;
    Ok(BufReader::new(file))
}
