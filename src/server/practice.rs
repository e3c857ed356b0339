//! Playing on from a decision of a finished game, against the strongest built-in player.

use std::sync::Arc;

use super::order::Order;
use crate::engine::{AnyRecord, AnySession};
use crate::error::{Error, Result, fail};
use crate::players::Spec;
use crate::seat::Seat;

/// Where each game of a practice table starts.
pub(super) struct Practice {
    pub source: Arc<dyn AnyRecord>,
    /// The decision that is tried again.
    pub event: usize,
    /// The token of the person's real seat. Each has one practice table at most, since a token may not open tables at will.
    pub owner: String,
}

impl Practice {
    /// A table for the person in `seat` of the table `played`, who has `token`.
    pub(super) fn order(
        played: &Order,
        source: Arc<dyn AnyRecord>,
        seat: Seat,
        event: usize,
        token: &str,
    ) -> Result<Order> {
        if !source
            .play()
            .decisions()
            .iter()
            .any(|decision| decision.event == event && decision.chooser == seat)
        {
            fail!("event: {event} is no decision of {}", seat.word());
        }
        let header = source.header();
        let strongest = Spec::parse(Spec::built_in_names(header.game).last().unwrap_or(&""), header.game)?;
        let owner = played.practice.as_ref().map_or(token, |practice| &practice.owner).to_owned();
        Ok(Order {
            setup: Arc::clone(&played.setup),
            players: header
                .seats
                .iter()
                .map(|&other| if other == seat { Spec::Human } else { strongest.clone() })
                .collect(),
            names: header
                .seats
                .iter()
                .map(|&other| played.names[other.index()].clone().filter(|_| other == seat))
                .collect(),
            seed: None,
            people: vec![seat],
            has_hints: true,
            practice: Some(Self { source, event, owner }),
        })
    }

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
