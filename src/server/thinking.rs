//! Taking turns at the cores. If every table thought at once, a person's move would queue behind them all for a core.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// The turns at long work, which are given in the order of asking.
#[derive(Clone)]
pub(super) struct Turns(Arc<Semaphore>);

/// It lasts until it is dropped.
pub(super) type Turn = Option<OwnedSemaphorePermit>;

impl Turns {
    pub(super) fn new(at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(at_once)))
    }

    pub(super) async fn take(&self) -> Turn {
        Arc::clone(&self.0).acquire_owned().await.ok()
    }

    /// For a thread that is not the runtime's.
    pub(super) fn wait(&self, runtime: &Handle) -> Turn {
        runtime.block_on(self.take())
    }
}
