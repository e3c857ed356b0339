//! A position as something to draw. Renderers see only this, and so hold no rules.

use crate::cards::{Card, Suit};
use crate::seat::Seat;

/// A position.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scene {
    /// One for each seat.
    pub places: Vec<Place>,
    /// Whether hands are sorted by suit first, and not by rank.
    pub by_suit: bool,
    /// Whether a move names the ranks that it plays, as in `33344`, and not one card.
    pub moves_name_ranks: bool,
    /// Whether the cards in the middle are those of a finished trick.
    pub trick_is_over: bool,
    /// Cards that belong to no seat, such as the kitty.
    pub piles: Vec<Pile>,
    /// The squares of a game with a board, rank by rank from `a1`.
    pub board: Vec<Option<Token>>,
    pub board_width: usize,
    /// The place of the seat that is drawn nearest to someone who sits in none.
    pub nearest: usize,
    /// Whether the order of play runs clockwise around the table.
    pub is_clockwise: bool,
    /// The auction or the bids so far.
    pub calls: Vec<(Seat, String)>,
    /// Short statements, such as "Stake 3".
    pub facts: Vec<String>,
    /// The chips in the middle, in a game that has a pot.
    pub pot: Option<i64>,
    /// What to make a show of, such as "Bomb"; may be empty.
    pub sensation: &'static str,
    /// For those legal moves whose notation is not a player's word. Every seat may know them.
    pub labels: Vec<MoveLabel>,
    pub to_act: Option<Seat>,
    /// The seat whose player moves for `to_act`: the declarer, for dummy. The engine fills it in.
    pub chooser: Option<Seat>,
    /// The seats that have moved, the latest last. The engine fills it in.
    pub order_of_play: Vec<Seat>,
}

impl Scene {
    pub(crate) fn has_board(&self) -> bool {
        !self.board.is_empty()
    }

    /// Turns all that `seat` cannot see into backs, which tell only how many there are.
    pub(crate) fn hide_from(&mut self, seat: Seat) {
        for place in self.places.iter_mut().filter(|place| !place.shown_to(Some(seat))) {
            place.hand.fill(Face::BACK);
            place.hand_kind.clear();
        }
        for pile in self.piles.iter_mut().filter(|pile| !pile.open) {
            pile.cards.fill(Face::BACK);
        }
        for token in self.board.iter_mut().flatten().filter(|token| !token.face_up) {
            *token = Token { colour: "", name: "", is_red: false, face_up: false };
        }
    }
}

/// What a button calls a move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveLabel {
    pub notation: String,
    /// Such as "Raise to 3".
    pub words: String,
    /// The chips that it costs, or 0.
    pub price: i64,
}

/// What is at one seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub seat: Seat,
    /// Such as "landlord" or "dummy"; may be empty.
    pub role: &'static str,
    /// Such as "3 tricks"; may be empty.
    pub standing: String,
    /// From high to low.
    pub hand: Vec<Face>,
    /// Such as "pair"; may be empty. It is as secret as the hand.
    pub hand_kind: String,
    /// The chips that it has put in the pot.
    pub paid: i64,
    /// Whether the hand is empty only because it is not known.
    pub hand_is_unknown: bool,
    /// Whether the other seats see the hand.
    pub open: bool,
    /// Whether the seat has not seen its own hand.
    pub is_blind: bool,
    /// What the seat last put in the middle.
    pub played: Vec<Face>,
    /// Whether the seat passed in place of playing.
    pub passed: bool,
    /// The pieces that it has lost.
    pub lost: Vec<Token>,
}

impl Place {
    pub(crate) fn new(seat: Seat) -> Self {
        Self {
            seat,
            role: "",
            standing: String::new(),
            hand: Vec::new(),
            hand_kind: String::new(),
            paid: 0,
            hand_is_unknown: false,
            open: false,
            is_blind: false,
            played: Vec::new(),
            passed: false,
            lost: Vec::new(),
        }
    }

    /// Whether `viewer` sees the hand. `None` sees everything.
    pub(crate) fn shown_to(&self, viewer: Option<Seat>) -> bool {
        self.open || viewer.is_none_or(|seat| seat == self.seat && !self.is_blind)
    }
}

/// Cards that belong to no seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pile {
    pub name: &'static str,
    pub cards: Vec<Face>,
    /// Whether the seats see them.
    pub open: bool,
}

/// The face of a card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    /// As in the game's notation.
    pub rank: &'static str,
    pub suit: Option<Suit>,
}

impl Face {
    const BACK: Self = Self { rank: "?", suit: None };

    pub(crate) fn of(card: Card) -> Self {
        Self { rank: card.rank_name(), suit: card.suit() }
    }

    pub(crate) fn is_red_joker(self) -> bool {
        self.suit.is_none() && self.rank == "R"
    }
}

/// A piece on a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Token {
    pub colour: &'static str,
    pub name: &'static str,
    /// Whether it is drawn in red, and written in capitals.
    pub is_red: bool,
    pub face_up: bool,
}
