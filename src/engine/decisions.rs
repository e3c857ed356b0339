//! The decisions of a record as JSON Lines: what each player saw, could do and did, and how it ended.

use super::position::Position;
use super::replayed::Replayed;
use crate::error::Result;
use crate::json::{Members, Out, quote};
use crate::players::{History, ViewWriter, write_moves, write_quoted_move};
use crate::record::Location;
use crate::rulebook::{Event as _, Playable};
use crate::seat::Seat;

const ROOM_FOR_A_LINE: usize = 1000;

#[derive(Clone, Copy, Default)]
pub(crate) struct DecisionLines<'a> {
    /// Where the record is, if the lines are to say so.
    pub location: Option<&'a Location>,
    /// Whether to leave out the decisions with one legal move.
    pub skips_forced: bool,
}

/// Takes lines one at a time, since those of a long game are too many to hold.
pub(crate) trait LineSink {
    fn add_line(&mut self, line: &[u8]) -> Result<()>;
}

impl LineSink for Vec<u8> {
    fn add_line(&mut self, line: &[u8]) -> Result<()> {
        self.extend_from_slice(line);
        Ok(())
    }
}

/// A player's choice among the legal moves.
pub(crate) struct Chosen<'a, G: Playable> {
    /// Its place among the record's events, where the deal is 0.
    pub event: usize,
    pub position: &'a Position<G>,
    /// Who chose. For dummy's cards it is the declarer.
    pub seat: Seat,
    pub legal: &'a [G::Move],
    pub choice: G::Move,
}

impl<G: Playable> Replayed<G> {
    /// A record without a sound and whole deal has none.
    pub(crate) fn each_decision(
        &self,
        skips_forced: bool,
        mut visit: impl FnMut(Chosen<G>) -> Result<()>,
    ) -> Result<()> {
        let Some(deal) = self.whole_deal() else { return Ok(()) };
        let mut outcomes_due = 0;
        let mut position = Position::<G>::start(&self.rules, deal, |_| outcomes_due += 1);
        let mut legal = Vec::with_capacity(16);
        for (place, event) in self.events.iter().enumerate() {
            if outcomes_due > 0 {
                outcomes_due -= 1;
                continue;
            }
            // A move out of turn is only in the history.
            if let (Some(choice), Some(seat)) = (G::choice(event), position.to_act())
                && event.seat() == position.state.to_act()
            {
                position.legal_into(&mut legal);
                if legal.len() > 1 || !skips_forced {
                    visit(Chosen { event: place + 1, position: &position, seat, legal: &legal, choice })?;
                }
            }
            position.apply(*event, |_| outcomes_due += 1);
        }
        Ok(())
    }

    pub(super) fn write_decisions(&self, lines: DecisionLines, sink: &mut dyn LineSink) -> Result<()> {
        let start = match lines.location {
            Some(location) => {
                format!(r#"{{"file":{},"record":{},"event":"#, quote(&location.file), location.record)
            }
            None => r#"{"event":"#.to_owned(),
        };
        let mut views = ViewWriter::new(History::Last);
        let mut out = Vec::with_capacity(ROOM_FOR_A_LINE);
        self.each_decision(lines.skips_forced, |Chosen { event, position, seat, legal, choice }| {
            out.clear();
            out.text(&start);
            out.number(event as i64);
            out.text(",");
            let mut fields = Members { out: &mut out, waiting: None };
            fields.add("seat", seat.name());
            fields.add("player", self.header.players.get(seat.index()));
            out.text(r#""view":"#);
            views.write(&position.state, &position.view_of(seat), &mut out);
            out.text(r#","legal":"#);
            write_moves::<G>(legal, &mut out);
            out.text(r#","move":"#);
            write_quoted_move::<G>(choice, &mut out);
            out.text(r#","score":"#);
            match self.close.end() {
                Some(end) => out.number(end.scores[seat.index()]),
                None => out.text("null"),
            }
            out.text("}\n");
            sink.add_line(&out)
        })
    }
}
