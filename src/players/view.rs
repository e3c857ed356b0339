//! What a seat knows and may do, as the JSON of the bot protocol.

use crate::json::{Members, Out, escape};
use crate::rulebook::{Playable, View};
use crate::seat::Seat;

/// Writes a move as a JSON string.
#[inline]
pub(crate) fn write_quoted_move<G: Playable>(choice: G::Move, out: &mut Vec<u8>) {
    out.letter(b'"');
    G::write_move(choice, out, escape);
    out.letter(b'"');
}

/// Writes a list of moves.
pub(crate) fn write_moves<G: Playable>(moves: &[G::Move], out: &mut Vec<u8>) {
    out.letter(b'[');
    for (place, &choice) in moves.iter().enumerate() {
        if place > 0 {
            out.letter(b',');
        }
        write_quoted_move::<G>(choice, out);
    }
    out.letter(b']');
}

/// Writes the views of one game. Most of a view is its history, so that is kept, and grows with the game.
#[derive(Default)]
pub(crate) struct ViewWriter {
    history: Vec<u8>,
    turns: usize,
}

impl ViewWriter {
    pub(crate) fn write<G: Playable>(&mut self, state: &G, view: &View<G>, out: &mut Vec<u8>) {
        for &(seat, choice) in &view.history[self.turns..] {
            self.add_turn::<G>(seat, choice);
        }
        out.letter(b'{');
        let mut fields = Members(out);
        fields.add("seat", view.seat.name());
        G::write_view(view, &mut fields);
        state.write_sizes(&mut fields);
        out.text(r#""history":["#);
        out.bytes(&self.history);
        out.text("]}");
    }

    fn add_turn<G: Playable>(&mut self, seat: Seat, choice: G::Move) {
        let out = &mut self.history;
        if self.turns == 0 {
            out.reserve(1000);
        } else {
            out.letter(b',');
        }
        out.text(r#"{"move":"#);
        write_quoted_move::<G>(choice, out);
        out.text(r#","seat":""#);
        out.seat(seat);
        out.text("\"}");
        self.turns += 1;
    }
}
