//! The decisions of a record as JSON Lines: what each player saw, could do and did, and how it ended.

use std::io::Write;

use serde::Serialize;
use serde_json::json;

use super::position::Position;
use super::replayed::Replayed;
use crate::error::Result;
use crate::players::{history_entry, view_without_history};
use crate::record::Location;
use crate::rulebook::{Event as _, Playable};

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

impl<G: Playable> Replayed<G> {
    /// A record without a sound and whole deal has no lines.
    pub(super) fn write_decisions(&self, lines: DecisionLines, out: &mut dyn LineSink) -> Result<()> {
        let Some(deal) = self.whole_deal() else { return Ok(()) };
        let mut moves = Vec::new();
        self.walk(|moment| moves.extend(moment.is_move.then_some((moment.place + 1, *moment.event))));
        let place = lines.location.map_or(String::new(), |location| {
            format!(r#""file":{},"record":{},"#, json!(*location.file), location.record)
        });

        let mut position = Position::<G>::start(&self.rules, deal, |_| {});
        // Most of a line is its history, so that is written once and grows with the game.
        let mut history = Vec::new();
        let mut line = Vec::new();
        for (number, event) in moves {
            if let (Some(seat), Some(choice)) = (event.seat(), G::choice(&event)) {
                let legal = position.legal();
                // A move out of turn is only in the history.
                if position.state.to_act() == Some(seat) && (legal.len() > 1 || !lines.skips_forced) {
                    line.clear();
                    write!(line, r#"{{{place}"event":{number},"#)?;
                    self.write_decision(&position, &history, &legal, choice, &mut line)?;
                    out.add_line(&line)?;
                }
                if !history.is_empty() {
                    history.push(b',');
                }
                write_json(&history_entry(seat, choice), &mut history)?;
            }
            position.apply(event, |_| {});
        }
        Ok(())
    }

    /// The rest of a line, from `seat` on.
    fn write_decision(
        &self,
        position: &Position<G>,
        history: &[u8],
        legal: &[G::Move],
        choice: G::Move,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let seat = position.to_act().unwrap_or(G::SEATS[0]);
        write!(out, r#""seat":"{seat}","player":"#)?;
        write_json(&self.header.players.get(seat.index()), out)?;
        out.extend(br#","view":"#);
        write_json(&view_without_history(&position.state, &position.view_of(seat)), out)?;
        // The view's closing brace comes after the history.
        out.pop();
        out.extend(br#","history":["#);
        out.extend(history);
        out.extend(br#"]},"legal":["#);
        for (place, choice) in legal.iter().enumerate() {
            out.extend((place > 0).then_some(b','));
            write_json(&format_args!("{choice}"), out)?;
        }
        out.extend(br#"],"move":"#);
        write_json(&format_args!("{choice}"), out)?;
        out.extend(br#","score":"#);
        write_json(&self.close.end().map(|end| end.scores[seat.index()]), out)?;
        out.extend(b"}\n");
        Ok(())
    }
}

fn write_json(value: &impl Serialize, out: &mut Vec<u8>) -> std::io::Result<()> {
    Ok(serde_json::to_writer(out, value)?)
}
