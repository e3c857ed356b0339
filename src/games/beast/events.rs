//! Beast chess in a record.

use super::board::{Piece, Square};
use super::fast::peek;
use super::state::Beast;
use super::switches::Rules;
use super::types::{Deal, Event, Move};
use crate::error::Result;
use crate::json::{Fields, Fragment, Out, fragments};
use crate::rulebook::{Checked, Escape, Game, Logged, RuleName, Violation};
use crate::seat::Seat;
use crate::words::counted;

/// Each piece's name in quotes.
static PIECES: [Fragment<16>; 16] = fragments!(16, |piece| [
    "\"",
    Piece::at(piece).colour().name(),
    "_",
    Piece::at(piece).animal().name(),
    "\""
]);

pub(super) fn check_board(pieces: Vec<Piece>) -> Result<Deal, Violation> {
    let size = counted(pieces.len() as u64, "piece");
    let board = Deal::try_from(pieces)
        .map_err(|_| Violation::new(RuleName::WRONG_HAND_SIZE, format!("the board has {size}, not 16")))?;
    for (square, piece) in board.iter().enumerate() {
        if let Some(earlier) = board[..square].iter().position(|other| other == piece) {
            let message = format!(
                "the {} is on both {} and {}",
                piece.words(),
                Square::at(earlier),
                Square::at(square)
            );
            return Err(Violation::new(RuleName::DUPLICATE_CARD, message));
        }
    }
    Ok(board)
}

#[inline(always)]
fn write_square_and_piece(square: Square, piece: Piece, out: &mut impl Out) {
    out.text(r#"","square":""#);
    out.bytes(&square.spelled());
    out.text(r#"","piece":"#);
    out.fragment(&PIECES[piece.index()]);
    out.text("}");
}

#[inline(always)]
fn write_path(from: Square, to: Square, out: &mut impl Out) {
    out.text(r#"","from":""#);
    out.bytes(&from.spelled());
    out.text(r#"","to":""#);
    out.bytes(&to.spelled());
    out.text("\"}");
}

impl Logged for Beast {
    const TYPES: &'static [&'static str] = &["move", "flip", "attack", "reveal", "capture"];
    type Reading = ();
    type Listed = Move;

    fn read_deal(_: &Rules, fields: &Fields, (): &mut ()) -> Result<Checked<Deal>> {
        let mut pieces = Vec::with_capacity(16);
        fields.need("board", |board| {
            board.each(|piece| piece.word()?.parse().map(|piece| pieces.push(piece)))
        })?;
        Ok(check_board(pieces))
    }

    #[inline(always)]
    fn read_event(_: &Self::Rules, name: &str, fields: &Fields, (): &mut ()) -> Result<Event> {
        let seat = || fields.seat("seat", Self::SEATS);
        Ok(match name {
            "flip" => {
                Event::Flip { seat: seat()?, square: fields.parse("square")?, piece: fields.parse("piece")? }
            }
            "move" => Event::Step { seat: seat()?, from: fields.parse("from")?, to: fields.parse("to")? },
            "attack" => Event::Attack { seat: seat()?, from: fields.parse("from")?, to: fields.parse("to")? },
            "reveal" => Event::Reveal { square: fields.parse("square")?, piece: fields.parse("piece")? },
            _ => Event::Capture { square: fields.parse("square")?, piece: fields.parse("piece")? },
        })
    }

    fn read_move(_: &Self::Rules, text: &str, (): &mut ()) -> Result<Move> {
        text.parse()
    }

    fn listed_event(&self, listed: Move, seat: Seat) -> Event {
        self.event(seat, listed)
    }

    #[inline]
    fn write_move(choice: Self::Move, out: &mut Vec<u8>, _: Escape) {
        choice.write(out);
    }

    #[inline(always)]
    fn write_deal(deal: &Deal, out: &mut impl Out) {
        out.text(r#""board":"#);
        for (square, piece) in deal.iter().enumerate() {
            out.letter(if square == 0 { b'[' } else { b',' });
            out.fragment(&PIECES[piece.index()]);
        }
        out.text("]");
    }

    #[inline(always)]
    fn write_event(event: &Event, out: &mut impl Out) {
        match *event {
            Event::Flip { seat, square, piece } => {
                out.open("flip", seat);
                write_square_and_piece(square, piece, out);
            }
            Event::Step { seat, from, to } => {
                out.open("move", seat);
                write_path(from, to, out);
            }
            Event::Attack { seat, from, to } => {
                out.open("attack", seat);
                write_path(from, to, out);
            }
            Event::Reveal { square, piece } => {
                out.text(r#",{"type":"reveal"#);
                write_square_and_piece(square, piece, out);
            }
            Event::Capture { square, piece } => {
                out.text(r#",{"type":"capture"#);
                write_square_and_piece(square, piece, out);
            }
        }
    }

    #[inline(always)]
    fn peek(&self, text: &[u8]) -> Option<Event> {
        peek::event(self, text)
    }
}
