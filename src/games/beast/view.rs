//! What a seat knows in Beast chess.

use super::board::{Colour, Piece, Square};
use super::state::Beast;
use crate::json::Members;
use crate::rulebook::{Sizes, View, Viewed};

/// What a seat knows in Beast chess.
///
/// ```
/// use kibitzer::{Beast, Seat, Table};
///
/// let mut table = Table::<Beast>::deal(Default::default(), 42, 0);
/// table.play("b2".parse()?)?;
/// let view = table.view(Seat::P1).unwrap();
/// // The first flip gives P1 its colour.
/// let flipped = view.piece("b2".parse()?).unwrap();
/// assert_eq!(view.colour(), Some(flipped.colour()));
/// assert_eq!(view.hidden().len(), 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl View<'_, Beast> {
    /// The seat's colour, once a piece has been flipped.
    pub fn colour(&self) -> Option<Colour> {
        self.masked.colour(self.seat)
    }

    /// The face-up piece on a square.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        let face_up = self.masked.own.squares | self.masked.enemy.squares;
        (face_up & square.bit() != 0).then(|| self.masked.piece(square))
    }

    /// Whether a square holds a face-down piece.
    pub fn is_face_down(&self, square: Square) -> bool {
        self.masked.face_down & square.bit() != 0
    }

    /// The face-down pieces: red then black, each strongest first.
    pub fn hidden(&self) -> Vec<Piece> {
        self.masked.hidden().collect()
    }

    /// The captured pieces, in the same order.
    pub fn captured(&self) -> Vec<Piece> {
        self.masked.captured().collect()
    }

    /// How many turns in a row have been plain moves.
    pub fn quiet(&self) -> u16 {
        self.masked.quiet
    }
}

impl Viewed for Beast {
    fn write_view(view: &View<Self>, _: Sizes, fields: &mut Members) {
        let square = |square| {
            if view.is_face_down(square) { Some("hidden") } else { view.piece(square).map(Piece::name) }
        };
        fields.add_list("board", (0..16).map(Square::at).map(square));
        fields.add_list("captured", view.masked.captured().map(Piece::name));
        fields.add("colour", view.colour().map(|colour| colour.name()));
        fields.add_list("hidden", view.masked.hidden().map(Piece::name));
        fields.add("quiet", view.quiet());
        fields.add("seat", view.seat.name());
    }
}
