//! Playing on from a decision of a finished game, against the strongest built-in player.

use std::sync::Arc;

use crate::engine::{AnyRecord, AnySession};
use crate::error::{Error, Result};

/// Where each game of a practice table starts.
pub(super) struct Practice {
    pub source: Arc<dyn AnyRecord>,
    /// The decision that is tried again.
    pub event: usize,
    /// The token of the person's real seat. Each has one practice table at most, since a token may not open tables at will.
    pub owner: String,
}

impl Practice {
    /// Makes the moves that came before the decision, in a new game of the same deal.
    pub(super) fn lead_up(&self, session: &mut dyn AnySession) -> Result<()> {
        session.set_meta(r#"{"practice":true}"#);
        let decisions = self.source.play().decisions();
        let mut earlier = decisions.iter().take_while(|decision| decision.event < self.event);
        earlier.try_for_each(|decision| {
            session.enter(&decision.choice).map_err(|refused| Error::new(refused.message))
        })
    }
}
