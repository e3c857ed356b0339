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

/// Where the `history` stands among the fields of a view.
#[derive(Clone, Copy)]
pub(crate) enum History {
    /// Bots have always had it so.
    ByAlphabet,
    /// So that the rest is in sight at the start of a line.
    Last,
}

/// Writes the views of one game. Most of a view is its history, so that is kept, and grows with the game.
pub(crate) struct ViewWriter {
    place: History,
    /// A JSON list.
    history: Vec<u8>,
    turns: usize,
}

impl ViewWriter {
    pub(crate) fn new(place: History) -> Self {
        let mut history = Vec::with_capacity(1000);
        history.text("[]");
        Self { place, history, turns: 0 }
    }

    pub(crate) fn write<G: Playable>(&mut self, state: &G, view: &View<G>, out: &mut Vec<u8>) {
        for &(seat, choice) in &view.history[self.turns..] {
            self.add_turn::<G>(seat, choice);
        }
        out.letter(b'{');
        let waiting = matches!(self.place, History::ByAlphabet).then_some(("history", &self.history[..]));
        let mut fields = Members { out, waiting };
        G::write_view(view, state.sizes(), &mut fields);
        if waiting.is_none() {
            fields.add_json("history", &self.history);
        }
        // The brace takes the place of the last comma.
        out.pop();
        out.letter(b'}');
    }

    fn add_turn<G: Playable>(&mut self, seat: Seat, choice: G::Move) {
        let out = &mut self.history;
        // The list is opened again.
        out.pop();
        if self.turns > 0 {
            out.letter(b',');
        }
        out.text(r#"{"move":"#);
        write_quoted_move::<G>(choice, out);
        out.text(r#","seat":""#);
        out.seat(seat);
        out.text("\"}]");
        self.turns += 1;
    }
}
