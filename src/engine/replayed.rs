//! A record that the referee has judged, and what can be made from it.

use std::sync::Arc;

use crate::record::{Close, Header, Stop, Time};
use crate::rulebook::{Event as _, Playable};

/// The reason of the `stop` of a deal that was only dealt.
const UNPLAYED: &str = "unplayed";

/// A judged record of game `G`.
#[derive(Clone, Debug)]
pub(crate) struct Replayed<G: Playable> {
    pub header: Arc<Header>,
    pub index: Option<u64>,
    pub rules: G::Rules,
    /// The deal and the last position, if the deal is sound.
    pub game: Option<(G::Deal, G)>,
    /// The events between the deal and the close, all of them right.
    pub events: Vec<G::Event>,
    /// Notes by their place in `events`, in order.
    pub notes: Vec<(usize, String)>,
    /// Likewise the times of decisions.
    pub times: Vec<(usize, Time)>,
    pub close: Close,
}

/// One event of a record, and the positions around it.
pub(crate) struct Moment<'a, G: Playable> {
    /// The place in [`Replayed::events`].
    pub place: usize,
    pub event: &'a G::Event,
    /// Whether it moves the game on: a decision, or an outcome that the record states.
    pub is_move: bool,
    /// The position before the move that it is or follows from.
    pub before: &'a G,
    pub after: &'a G,
}

impl<G: Playable> Moment<'_, G> {
    /// Whether it is a move by a seat that is not due, which some rules allow. It was no choice among the legal moves.
    pub(crate) fn is_out_of_turn(&self) -> bool {
        self.is_move && G::choice(self.event).is_some() && self.event.seat() != self.before.to_act()
    }
}

impl<G: Playable> Replayed<G> {
    /// A record of a deal that nobody has played.
    pub(crate) fn unplayed(header: Arc<Header>, index: Option<u64>, rules: G::Rules, deal: G::Deal) -> Self {
        let mut events = Vec::new();
        let state = G::start(&rules, &deal, &mut |outcome| events.push(outcome));
        let close = Close::Stop(Stop { reason: UNPLAYED.to_owned(), seat: None });
        Self {
            header,
            index,
            rules,
            game: Some((deal, state)),
            events,
            notes: Vec::new(),
            times: Vec::new(),
            close,
        }
    }

    pub(crate) fn is_unplayed(&self) -> bool {
        matches!(&self.close, Close::Stop(stop) if stop.reason == UNPLAYED)
    }

    pub(crate) fn note(&self, place: usize) -> Option<&str> {
        let found = self.notes.binary_search_by_key(&place, |(place, _)| *place).ok()?;
        Some(&self.notes[found].1)
    }

    pub(crate) fn time(&self, place: usize) -> Option<Time> {
        let found = self.times.binary_search_by_key(&place, |(place, _)| *place).ok()?;
        Some(self.times[found].1)
    }

    /// The number of decisions.
    pub(super) fn turns(&self) -> u32 {
        self.events.iter().filter(|event| event.is_decision()).count() as u32
    }

    /// The deal, if it is sound and has every card.
    pub(crate) fn whole_deal(&self) -> Option<&G::Deal> {
        let (deal, _) = self.game.as_ref()?;
        G::is_whole(deal).then_some(deal)
    }

    /// Plays the record again.
    pub(crate) fn walk(&self, visit: impl FnMut(Moment<G>)) {
        if let Some((deal, _)) = &self.game {
            walk(&self.rules, deal, &self.events, visit);
        }
    }

    /// The board number: the record's own, or else the one that a seeded game was dealt as.
    pub(crate) fn board(&self) -> Option<String> {
        if let Some(board) = self.header.meta("board") {
            return Some(board);
        }
        let index = self.index.filter(|_| self.header.dealing)?;
        Some((u128::from(index) + 1).to_string())
    }
}

/// Plays events that are known to be right.
pub(super) fn walk<G: Playable>(
    rules: &G::Rules,
    deal: &G::Deal,
    events: &[G::Event],
    mut visit: impl FnMut(Moment<G>),
) {
    let mut outcomes_due = 0;
    let mut after = G::start(rules, deal, &mut |_| outcomes_due += 1);
    let mut before = after.clone();
    for (place, event) in events.iter().enumerate() {
        let is_move = outcomes_due == 0;
        if is_move {
            before = after.clone();
            after.apply_unchecked(*event, |_| outcomes_due += 1);
        } else {
            outcomes_due -= 1;
        }
        visit(Moment { place, event, is_move, before: &before, after: &after });
    }
}
