//! A position from a board that a person has typed, with every piece face up.

use super::board::{Colour, Piece, Square};
use super::state::Beast;
use super::switches::Rules;
use crate::error::{Error, Part, Result, fail};
use crate::rulebook::TypedEndgame;

/// From the elephant down to the rat. P is the leopard, or panther.
const LETTERS: &str = "ELTPWDCR";
const WIDTH: usize = 4;

/// The ranks go from 4 down, and red is in capitals.
fn read_pieces(board: &str) -> Result<Vec<(Piece, Square)>> {
    let ranks = Vec::from_iter(
        board.split(|letter: char| letter == '/' || letter.is_whitespace()).filter(|rank| !rank.is_empty()),
    );
    if ranks.len() != WIDTH || ranks.iter().any(|rank| rank.chars().count() != WIDTH) {
        return Err(Error::is_not(board, "four ranks of four squares, such as l.../..../.R../...E"));
    }
    let mut pieces: Vec<(Piece, Square)> = Vec::new();
    for (place, letter) in
        ranks.iter().rev().flat_map(|rank| rank.chars()).enumerate().filter(|&(_, letter)| letter != '.')
    {
        let square = Square::at(place);
        let Some(animal) = LETTERS.find(letter.to_ascii_uppercase()) else {
            fail!(
                "`{letter}` on {square} is no piece; they are {LETTERS} from elephant to rat, and `.` is an empty square"
            );
        };
        let piece = Piece::new(if letter.is_ascii_uppercase() { Colour::Red } else { Colour::Black }, animal);
        if pieces.iter().any(|&(other, _)| other == piece) {
            fail!("there is only one {} {}, and `{letter}` is given twice", piece.colour(), piece.animal());
        }
        pieces.push((piece, square));
    }
    Ok(pieces)
}

/// P1 has the colour that is to move.
pub(super) fn read(rules: &Rules, typed: &TypedEndgame) -> Result<Beast> {
    typed.refuse_all_but(&[Part::Board, Part::Turn], "Beast chess")?;
    let pieces = read_pieces(typed.board.unwrap_or_default()).map_err(|error| error.in_part(Part::Board))?;
    let mover = typed.turn.map_or(Ok(Colour::Red), str::parse).map_err(|error| error.in_part(Part::Turn))?;
    Beast::face_up(*rules, mover, pieces.into_iter()).ok_or_else(|| Error::new("two pieces share a square"))
}
