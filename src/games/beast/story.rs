//! Beast chess in words and pictures.

use super::board::{Colour, Piece, Square};
use super::state::{Beast, Ending};
use super::types::Move;
use super::types::{Deal, Event};
use super::violations::{CANNOT_CAPTURE, NOT_FACE_DOWN, NOT_OWN_PIECE, UNREACHABLE};
use crate::error::Result;
use crate::rulebook::{Emblem, End, Game, Heading, Narrated, Place, RuleName, Rulebook, Scene, Token};
use crate::seat::Seat;
use crate::words::counted;

impl Piece {
    /// "red lion".
    pub(super) fn words(self) -> String {
        format!("{} {}", self.colour(), self.animal())
    }

    fn token(self, face_up: bool) -> Token {
        Token {
            colour: self.colour().name(),
            name: self.animal().name(),
            is_red: self.colour() == Colour::Red,
            face_up,
        }
    }
}

impl Beast {
    /// What every seat sees on a square.
    fn seen(&self, square: Square) -> String {
        if self.empty() & square.bit() != 0 {
            "nothing".to_owned()
        } else if self.face_down & square.bit() != 0 {
            "a face-down piece".to_owned()
        } else {
            format!("the {}", self.piece(square).words())
        }
    }

    fn explain_step_or_attack(
        &self,
        seat: Seat,
        verb: &str,
        (from, to): (Square, Square),
        rule: RuleName,
    ) -> String {
        let piece = self.seen(from);
        let target = self.seen(to);
        let why = match (rule, self.colour(seat)) {
            (NOT_OWN_PIECE, Some(colour)) => format!("{from} holds {piece} and {seat} is {colour}"),
            (NOT_OWN_PIECE, None) => "no piece is face up yet".to_owned(),
            (UNREACHABLE, _) => format!("{piece} cannot reach {to}"),
            (CANNOT_CAPTURE, _) => format!("{target} beats {piece}"),
            _ if verb == "attacked" && self.face_down & to.bit() != 0 => {
                format!("{to} is face down and `blind_attack` is off")
            }
            _ => format!("{to} holds {target}"),
        };
        format!("{seat} {verb} from {from} to {to}, but {why}")
    }
}

impl Narrated for Beast {
    const TITLE: &'static str = "Beast chess";
    const SUMMARY: &'static str = "Beast chess: face-down animal chess for two on a 4×4 board";
    const RULES: &'static str = include_str!("../../../docs/games/beast.md");
    const EMBLEM: Emblem = Emblem::Pieces(&[("elephant", false), ("lion", true)]);

    const REMINDER: &'static str =
        "elephant > lion > tiger > leopard > wolf > dog > cat > rat, but the rat beats the elephant";

    /// Two squares are a move or an attack, by what stands on the second.
    fn understand(&self, typed: &str) -> Result<String> {
        let squares: Result<Vec<Square>> = typed.split_whitespace().map(str::parse).collect();
        Ok(match squares.as_deref() {
            Ok(&[from, to]) if self.empty() & to.bit() != 0 => Move::Step(from, to).to_string(),
            Ok(&[from, to]) => Move::Attack(from, to).to_string(),
            _ => typed.to_owned(),
        })
    }

    fn tell_deal(_: &Deal) -> String {
        "The 16 pieces lie face down, and P1 starts".to_owned()
    }

    fn tell(&self, event: &Event) -> String {
        match *event {
            Event::Flip { seat, square, piece } if self.colour(seat).is_none() => {
                format!("{seat} flips the {} on {square}, and so plays {}", piece.words(), piece.colour())
            }
            Event::Flip { seat, square, piece } => format!("{seat} flips the {} on {square}", piece.words()),
            Event::Step { seat, from, to } => format!("{seat} moves {} from {from} to {to}", self.seen(from)),
            Event::Attack { seat, from, to } => {
                format!("{seat} attacks {} on {to} with {} from {from}", self.seen(to), self.seen(from))
            }
            Event::Reveal { square, piece } => format!("The piece on {square} is the {}", piece.words()),
            Event::Capture { square, piece } => format!("The {} on {square} is captured", piece.words()),
        }
    }

    fn heading(&self, _: &Event) -> Option<Heading> {
        Some(Heading::Numbered("Turn"))
    }

    fn tell_end(&self, end: &End) -> String {
        let (winner, loser) = if end.scores[0] > 0 { (Seat::P1, Seat::P2) } else { (Seat::P2, Seat::P1) };
        match self.ending() {
            Some(Ending::WipedOut) => "No piece is left: a draw".to_owned(),
            Some(Ending::Eliminated) => format!("{loser} has no piece left: {winner} wins"),
            Some(Ending::NoMoves) => format!("{loser} cannot move: {winner} wins"),
            _ => format!("{} in a row: a draw", counted(self.quiet.into(), "plain move")),
        }
    }

    fn awaited(&self) -> String {
        format!("a `flip`, `move` or `attack` by {}", self.turn)
    }

    fn explain(&self, event: &Event, rule: RuleName) -> String {
        match *event {
            Event::Flip { seat, square, .. } if rule == NOT_FACE_DOWN => {
                format!("{seat} flipped {square}, which holds {}", self.seen(square))
            }
            Event::Flip { seat, square, piece } => {
                format!(
                    "{seat} flipped the {} on {square}, but the deal put the {} there",
                    piece.words(),
                    self.piece(square).words()
                )
            }
            Event::Step { seat, from, to } => self.explain_step_or_attack(seat, "moved", (from, to), rule),
            Event::Attack { seat, from, to } => {
                self.explain_step_or_attack(seat, "attacked", (from, to), rule)
            }
            Event::Reveal { .. } | Event::Capture { .. } => self.tell(event),
        }
    }

    fn scene(&self, _: &[Event]) -> Scene {
        let place = |&seat: &Seat| {
            let colour = self.colour(seat);
            let lost: Vec<Token> = self
                .captured()
                .filter(|piece| Some(piece.colour()) == colour)
                .map(|piece| piece.token(true))
                .collect();
            let standing = counted(8 - lost.len() as u64, "piece");
            Place { role: colour.map_or("", |colour| colour.name()), standing, lost, ..Place::new(seat) }
        };
        let token = |square: Square| {
            let is_occupied = self.empty() & square.bit() == 0;
            let is_face_up = self.face_down & square.bit() == 0;
            is_occupied.then(|| self.piece(square).token(is_face_up))
        };
        let mut facts = Vec::new();
        if self.quiet > 0 {
            facts.push(format!("{} of {} plain moves", self.quiet, self.rules.quiet_limit));
        }
        Scene {
            places: Self::SEATS.iter().map(place).collect(),
            board: (0..16).map(Square::at).map(token).collect(),
            board_width: 4,
            facts,
            to_act: self.to_act(),
            ..Scene::default()
        }
    }
}
