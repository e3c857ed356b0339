//! Beast chess as numbers.

use super::board::{Colour, Piece, slides, squares};
use super::state::Beast;
use super::switches::Rules;
use super::types::Move;
use crate::rulebook::{Observed, Row, View};

const EVERY_SQUARE: u16 = u16::MAX;
const SQUARES: usize = 16;
const PIECES: usize = 16;

impl Observed for Beast {
    fn actions(_: &Rules) -> Vec<Move> {
        let mut moves: Vec<Move> = squares(EVERY_SQUARE).map(Move::Flip).collect();
        for kind in [Move::Step, Move::Attack] {
            for from in squares(EVERY_SQUARE) {
                moves.extend(squares(slides(from.bit(), EVERY_SQUARE)).map(|to| kind(from, to)));
            }
        }
        moves
    }

    fn observe(view: &View<Self>, row: &mut Row) {
        let game = &view.masked;
        // Before the first flip the colours are alike, so either will do.
        let own = view.colour().unwrap_or(Colour::Red);
        let place =
            |piece: Piece| piece.animal() as usize + if piece.colour() == own { 0 } else { PIECES / 2 };
        let face_up = squares(game.own.squares | game.enemy.squares);
        let on_board = face_up.map(|square| place(game.piece(square)) * SQUARES + square.index());
        row.marks("board", PIECES * SQUARES, on_board);
        row.marks("face_down", SQUARES, squares(game.face_down).map(|square| square.index()));
        row.marks("hidden", PIECES, game.hidden().map(place));
        row.marks("captured", PIECES, game.captured().map(place));
        let until_draw = game.rules.quiet_limit.saturating_sub(game.quiet);
        row.numbers("until_draw", std::iter::once(until_draw.min(i8::MAX as u16) as u8));
    }
}
