//! Training an expert. The partial file of its weights is a checkpoint, from which a run goes on exactly.

use std::io::{Read, Seek};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::job::{Job, Unit};
use crate::error::{Error, Result, fail};
use crate::files::{Compression, Output};
use crate::rulebook::{About, Saved};
use crate::words::grouped;

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(60);

/// The first line of a checkpoint. What the trainee saved follows.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    game: String,
    seed: u64,
    games: u64,
    played: u64,
}

/// The steps shrink to 0 over the second half of a run. Until then a run does not depend on its length.
fn pace(played: u64, games: u64) -> f32 {
    let left = (games - played) as f32 / games as f32;
    (2.0 * left).min(1.0)
}

/// What to train.
pub(crate) struct Training {
    pub game: &'static About,
    pub seed: u64,
    pub games: u64,
    pub resumes: bool,
}

impl Training {
    pub(crate) fn run(&self, weights: Output, job: &Job) -> Result<()> {
        let Some(new_trainee) = self.game.trainee else {
            fail!("{} has nothing that learns", self.game.name)
        };
        if weights.partial.is_none() || weights.compression != Compression::None {
            fail!(
                "{}: the weights need a plain file, since its partial file is the checkpoint",
                weights.name()
            );
        }
        let mut trainee = new_trainee(self.seed);
        let mut weights = weights.resumable();
        let mut played = 0;
        if let Some(state) = trainee.state()
            && self.resumes
            && weights.has_earlier_work()
        {
            played = self.restore(state, &weights).map_err(|error| {
                Error::new(format!(
                    "cannot resume from {}: {error}; the file is left as it is",
                    weights.partial_name()
                ))
            })?;
            weights.take_over();
            job.remark(format!("Going on after {} games.", grouped(played)));
        }
        let threads = rayon::ThreadPoolBuilder::new().num_threads(job.threads).build();
        let threads = threads.map_err(|error| Error::new(format!("cannot start the threads: {error}")))?;
        let progress = job.start_progress(Unit::Games, Some(self.games));
        let mut last_saved = Instant::now();
        while played < self.games {
            let round = played..self.games.min(played.saturating_add(trainee.games_in_a_round()));
            threads.install(|| trainee.learn_from(round.clone(), pace(played, self.games)));
            played = round.end;
            progress.reach(played)?;
            if let Some(state) = trainee.state()
                && last_saved.elapsed() >= BETWEEN_CHECKPOINTS
            {
                weights.save(self.checkpoint(state, played))?;
                last_saved = Instant::now();
            }
        }
        weights.finish_as(trainee.weights())
    }

    fn checkpoint(&self, state: &mut dyn Saved, played: u64) -> Vec<u8> {
        let checkpoint =
            Checkpoint { game: self.game.name.to_owned(), seed: self.seed, games: self.games, played };
        let mut bytes = format!("{}\n", serde_json::json!(checkpoint)).into_bytes();
        state.save(&mut bytes);
        bytes
    }

    /// Returns the number of games that are over.
    fn restore(&self, state: &mut dyn Saved, weights: &Output) -> Result<u64> {
        let Some(partial) = &weights.partial else { fail!("it is not a regular file") };
        let mut handle = partial.file.try_clone()?;
        handle.rewind()?;
        let mut bytes = Vec::new();
        handle.read_to_end(&mut bytes)?;
        self.restore_from(state, &bytes)
    }

    fn restore_from(&self, state: &mut dyn Saved, bytes: &[u8]) -> Result<u64> {
        let (line, mut rest) = bytes.split_at(memchr::memchr(b'\n', bytes).map_or(0, |end| end + 1));
        let Ok(Checkpoint { game, seed, games, played }) = serde_json::from_slice(line) else {
            fail!("it is no checkpoint of a training")
        };
        if game != self.game.name || seed != self.seed {
            fail!("it is of {game} with seed {seed}");
        }
        let is_still_early = played <= games.min(self.games) / 2;
        if games != self.games && !is_still_early {
            fail!(
                "it has played {} of {} games, and a run can change its length only in its first half",
                grouped(played),
                grouped(games)
            );
        }
        if state.restore(&mut rest).is_none() || !rest.is_empty() {
            fail!("its networks have another size");
        }
        Ok(played)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Doudizhu;
    use crate::rulebook::Trainee;

    fn training(seed: u64, games: u64) -> Training {
        Training { game: About::of::<Doudizhu>(), seed, games, resumes: true }
    }

    fn new_trainee() -> Box<dyn Trainee> {
        About::of::<Doudizhu>().trainee.unwrap()(1)
    }

    #[test]
    fn a_run_goes_on_from_a_checkpoint_as_if_it_had_never_stopped() {
        let mut whole = new_trainee();
        whole.learn_from(0..4, 1.0);
        let checkpoint = training(1, 8).checkpoint(whole.state().unwrap(), 4);
        let halfway = whole.weights();
        whole.learn_from(4..8, 1.0);

        let mut resumed = new_trainee();
        assert_eq!(training(1, 8).restore_from(resumed.state().unwrap(), &checkpoint).unwrap(), 4);
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        one_thread.install(|| resumed.learn_from(4..8, 1.0));
        assert!(resumed.weights() == whole.weights());
        assert!(resumed.weights() != halfway);
    }

    #[test]
    fn the_checkpoint_of_another_run_is_refused() {
        let mut trainee = new_trainee();
        let checkpoint = training(1, 1000).checkpoint(trainee.state().unwrap(), 256);
        let mut refusal = |training: Training, bytes| {
            training.restore_from(trainee.state().unwrap(), bytes).unwrap_err().to_string()
        };
        assert!(refusal(training(2, 1000), &checkpoint).contains("with seed 1"));
        assert!(refusal(training(1, 500), &checkpoint).contains("first half"));
        assert!(refusal(training(1, 1000), &checkpoint[..1000]).contains("another size"));
        assert!(refusal(training(1, 1000), b"{}\n").contains("no checkpoint"));
        assert_eq!(training(1, 9000).restore_from(trainee.state().unwrap(), &checkpoint).unwrap(), 256);
    }
}
