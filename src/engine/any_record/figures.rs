//! What a record of any game adds to summaries, tables and ratings.

use crate::engine::event_rows::RowFrame;
use crate::engine::replayed::Replayed;
use crate::engine::settled::Settled;
use crate::record::Close;
use crate::rulebook::{Counters, GameSoFar, Playable, count_end};
use crate::seat::Seat;

/// The numbers and cells that are made from a record.
pub(crate) trait RecordFigures {
    /// Counts a legal or partial record.
    fn count(&self, counters: &mut Counters);
    /// The game's own cells of `--per-game`.
    fn game_cells(&self) -> Vec<String>;
    /// Writes the rows of `--per-event`.
    fn write_event_rows(&self, frame: RowFrame, out: &mut Vec<u8>);
    /// The side of a seat, from 0, if the game got as far as having sides.
    fn side(&self, seat: Seat) -> Option<u8>;
    /// How the game counts for its players, if it does.
    fn settled(&self) -> Option<Settled>;
}

impl<G: Playable> RecordFigures for Replayed<G> {
    fn count(&self, counters: &mut Counters) {
        match (&self.close, &self.game) {
            (Close::End(end), Some((deal, state))) => {
                let mut watch = G::Watch::default();
                for event in &self.events {
                    G::watch(&mut watch, event);
                }
                count_end::<G>(end, Replayed::turns(self), counters);
                state.count(deal, &watch, counters);
            }
            (Close::Stop(_), _) => counters.add_stop(),
            _ => {}
        }
    }

    fn game_cells(&self) -> Vec<String> {
        let mut cells = match &self.game {
            Some((_, state)) => {
                G::game_cells(&GameSoFar { state, end: self.close.end(), board: self.board() })
            }
            None => Vec::new(),
        };
        cells.resize(G::GAME_COLUMNS.len(), String::new());
        cells
    }

    fn write_event_rows(&self, frame: RowFrame, out: &mut Vec<u8>) {
        Replayed::write_event_rows(self, frame, out);
    }

    fn side(&self, seat: Seat) -> Option<u8> {
        self.game.as_ref().and_then(|(_, state)| state.side(seat))
    }

    fn settled(&self) -> Option<Settled> {
        Replayed::settled(self)
    }
}
