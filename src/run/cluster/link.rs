//! Talking with the package, in lines of JSON. `python/kibitzer/cluster/_lead.py` is the other end.
//!
//! Its lines come on standard input. Ours go to a file in its folder, since standard output and error are the user's.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::plan::{Planner, Shard, encoded};
use crate::error::{Error, Result, fail};
use crate::run::job::{Job, Unit};
use crate::words::{counted, grouped};

const VERSION: &str = concat!("kibitzer ", env!("CARGO_PKG_VERSION"));
const OUT_OF_STEP: &str = "the package and the command do not understand each other; use one version of both";

/// The flags that say where shards run, and where they are kept.
pub(crate) struct Scheduling {
    pub scheduler: Option<String>,
    pub keep: Option<PathBuf>,
    pub jobs: Option<usize>,
}

/// What we tell the package.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Order<'a> {
    /// Keep this seed for the run, unless one is kept already.
    KeepSeed {
        keep: String,
        seed: u64,
        game: &'a str,
        flags: &'a [String],
        start: u64,
        games: u64,
    },
    Run {
        shards: u64,
        version: &'a str,
        scheduler: Option<&'a str>,
        keep: Option<String>,
        jobs: Option<usize>,
    },
    Shard(Shard),
    /// The result has been used, and may go.
    Joined(()),
}

/// What the package tells us.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum News {
    Seed(u64),
    WantsShard,
    /// Some shard is done.
    Finished {
        was_kept: bool,
    },
    /// The result of the next shard in order is in the folder `result`.
    ResultReady,
    Remark(String),
    Warning(String),
    Failure(String),
}

pub(crate) struct Link {
    folder: PathBuf,
    scheduling: Scheduling,
    was_cut: bool,
}

impl Link {
    pub(crate) fn new(folder: PathBuf, scheduling: Scheduling) -> Self {
        Self { folder, scheduling, was_cut: false }
    }

    /// Whether the package has hung up, as it does at Ctrl-C.
    pub(crate) fn was_cut(&self) -> bool {
        self.was_cut
    }

    /// The seed that an earlier try of this run drew, or else `seed`. With another, a rerun could reuse nothing.
    pub(super) fn kept_seed(&mut self, seed: u64, planner: &Planner, start: u64, games: u64) -> Result<u64> {
        let (Some(keep), Some(game)) = (self.keep(), &planner.game) else { return Ok(seed) };
        // The flags name the seed's file, so their order is frozen.
        let mut flags = planner.flags.clone();
        flags.sort_by_key(|flag| flag.starts_with("--encoding="));
        self.send(&Order::KeepSeed { keep, seed, game, flags: &flags, start, games })?;
        match self.receive()? {
            News::Seed(seed) => Ok(seed),
            _ => fail!("{OUT_OF_STEP}"),
        }
    }

    /// Has the `count` shards run, and gives `join` the folder of each one's result, in order.
    pub(super) fn run(
        &mut self,
        mut shards: impl Iterator<Item = Shard>,
        count: u64,
        job: &Job,
        mut join: impl FnMut(&Path) -> Result<()>,
    ) -> Result<()> {
        self.order_run(count)?;
        let progress = job.start_progress(Unit::Shards, Some(count));
        let (mut finished, mut reused, mut joined) = (0, 0, 0);
        while joined < count {
            match self.receive()? {
                News::WantsShard => {
                    let Some(shard) = shards.next() else { fail!("{OUT_OF_STEP}") };
                    self.send(&Order::Shard(shard))?;
                }
                News::Finished { was_kept } => {
                    finished += 1;
                    reused += u64::from(was_kept);
                    progress.reach(finished)?;
                }
                News::ResultReady => {
                    join(&self.folder.join("result"))?;
                    joined += 1;
                    self.send(&Order::Joined(()))?;
                }
                News::Remark(message) => job.remark(message),
                News::Warning(message) => job.warn(message),
                News::Seed(_) | News::Failure(_) => fail!("{OUT_OF_STEP}"),
            }
        }
        if let Some(keep) = &self.scheduling.keep
            && reused > 0
        {
            let all = counted(count, "shard");
            job.remark(format!("Reused {} of {all} from {}.", grouped(reused), keep.display()));
        }
        Ok(())
    }

    fn order_run(&self, shards: u64) -> Result<()> {
        let Scheduling { scheduler, jobs, .. } = &self.scheduling;
        let scheduler = scheduler.as_deref();
        self.send(&Order::Run { shards, version: VERSION, scheduler, keep: self.keep(), jobs: *jobs })
    }

    fn keep(&self) -> Option<String> {
        self.scheduling.keep.as_ref().map(|folder| encoded(folder.as_os_str()))
    }

    fn send(&self, order: &Order) -> Result<()> {
        let path = self.folder.join("orders");
        let line = serde_json::to_string(order).expect("strings and integers can always be written") + "\n";
        let file = File::options().append(true).open(&path);
        let written = file.and_then(|mut file| file.write_all(line.as_bytes()));
        written.map_err(|error| Error::from(error).at(path.display()))
    }

    /// A failure of the cluster comes as an error.
    fn receive(&mut self) -> Result<News> {
        let mut line = String::new();
        io::stdin().read_line(&mut line)?;
        if !line.ends_with('\n') {
            self.was_cut = true;
            let kept = self.scheduling.keep.as_ref();
            let kept = kept.map(|folder| format!("; the finished shards are in {}", folder.display()));
            fail!("Interrupted{}.", kept.unwrap_or_default());
        }
        match serde_json::from_str(&line) {
            Ok(News::Failure(message)) => fail!("{message}"),
            Ok(news) => Ok(news),
            Err(_) => fail!("{OUT_OF_STEP}"),
        }
    }
}
