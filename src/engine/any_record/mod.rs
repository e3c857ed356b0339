//! A judged record whose game is chosen at run time. Each side of it has a trait of its own.

mod deal;
mod figures;
mod play;
mod text;

use std::any::Any;
use std::sync::Arc;

pub(crate) use self::play::Decision;
use self::{deal::RecordDeal, figures::RecordFigures, play::RecordPlay, text::RecordText};
use super::replayed::Replayed;
use crate::record::{Close, Header};
use crate::rulebook::Playable;

/// A judged record of any game.
pub(crate) trait AnyRecord: Any + Send + Sync + std::fmt::Debug {
    fn header(&self) -> &Arc<Header>;
    fn index(&self) -> Option<u64>;
    fn close(&self) -> &Close;
    /// The number of decisions.
    fn turns(&self) -> u32;
    fn copy(&self) -> Box<dyn AnyRecord>;

    fn deal(&self) -> &dyn RecordDeal;
    fn figures(&self) -> &dyn RecordFigures;
    fn play(&self) -> &dyn RecordPlay;
    fn text(&self) -> &dyn RecordText;
}

impl dyn AnyRecord {
    /// The record with its types, if it is of game `G`.
    pub(crate) fn of_game<G: Playable>(&self) -> Option<&Replayed<G>> {
        (self as &dyn Any).downcast_ref()
    }
}

impl<G: Playable> AnyRecord for Replayed<G> {
    fn header(&self) -> &Arc<Header> {
        &self.header
    }

    fn index(&self) -> Option<u64> {
        self.index
    }

    fn close(&self) -> &Close {
        &self.close
    }

    fn turns(&self) -> u32 {
        Replayed::turns(self)
    }

    fn copy(&self) -> Box<dyn AnyRecord> {
        Box::new(self.clone())
    }

    fn deal(&self) -> &dyn RecordDeal {
        self
    }

    fn figures(&self) -> &dyn RecordFigures {
        self
    }

    fn play(&self) -> &dyn RecordPlay {
        self
    }

    fn text(&self) -> &dyn RecordText {
        self
    }
}
