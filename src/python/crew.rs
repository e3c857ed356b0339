//! The threads that share a step.

use std::sync::{Mutex, PoisonError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::slots::BlockWork;
use crate::error::{Error, Result};

/// A step takes a fraction of a millisecond, which is too little to start threads for.
pub(super) struct Crew {
    /// The threads beside the caller's.
    helpers: usize,
    /// With the process that it belongs to.
    pool: Option<(u32, ThreadPool)>,
}

impl Crew {
    pub(super) fn new(threads: usize) -> Self {
        Self { helpers: threads.saturating_sub(1), pool: None }
    }

    pub(super) fn run(&mut self, tasks: Vec<BlockWork>) -> Result<()> {
        let helpers = self.helpers;
        if helpers == 0 || tasks.len() == 1 {
            tasks.into_iter().for_each(|task| task());
            return Ok(());
        }
        let tasks = Mutex::new(tasks.into_iter());
        let rest = || tasks.lock().unwrap_or_else(PoisonError::into_inner);
        // Taking from both ends leaves most games in the cache of the core that had them last.
        self.pool()?.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| std::iter::from_fn(|| rest().next_back()).for_each(|task| task()));
            }
            std::iter::from_fn(|| rest().next()).for_each(|task| task());
        });
        Ok(())
    }

    fn pool(&mut self) -> Result<&ThreadPool> {
        self.forget_inherited_pool();
        let owned = match self.pool.take() {
            Some(owned) => owned,
            None => {
                let built = ThreadPoolBuilder::new().num_threads(self.helpers).build();
                (std::process::id(), built.map_err(|error| Error::new(error.to_string()).at("threads"))?)
            }
        };
        Ok(&self.pool.insert(owned).1)
    }

    /// A forked process has none of its parent's threads, and would wait forever for them or for a lock that one held.
    fn forget_inherited_pool(&mut self) {
        std::mem::forget(self.pool.take_if(|(owner, _)| *owner != std::process::id()));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.forget_inherited_pool();
    }
}
