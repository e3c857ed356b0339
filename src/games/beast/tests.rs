use std::cell::RefCell;
use std::collections::HashSet;

use super::types::Event;
use super::*;
use crate::bits::ones;
use crate::chance::Rng;
use crate::properties::for_cases;
use crate::rulebook::{Probe, Rulebook};
use crate::seat::Seat;

fn squares() -> impl Iterator<Item = Square> + Clone {
    (0..16).map(Square::at)
}

impl Probe for Beast {
    fn cards_in_play(_: &Self::Rules) -> usize {
        16
    }

    fn inventory(&self, _: &[Event]) -> Vec<u32> {
        let on_board =
            squares().filter(|square| self.empty() & square.bit() == 0).map(|square| self.piece(square));
        on_board.chain(self.captured()).map(|piece| piece.index() as u32).collect()
    }

    fn candidates(&self, _: &mut Rng) -> Vec<Move> {
        let pairs = squares()
            .flat_map(|from| squares().flat_map(move |to| [Move::Step(from, to), Move::Attack(from, to)]));
        squares().map(Move::Flip).chain(pairs).collect()
    }

    fn fits(&self, real: &Self, _: &[(Seat, Move)]) -> bool {
        self.hidden().eq(real.hidden())
    }

    fn with_hidden_changed(&self, _: Seat, rng: &mut Rng) -> Self {
        let mut changed = self.clone();
        let hidden = ones(self.face_down.into()).collect::<Vec<_>>();
        if !hidden.is_empty() {
            let [first, second] =
                [0, rng.below(hidden.len())].map(|place| Square::at(hidden[place] as usize));
            changed.put(first, self.piece(second));
            changed.put(second, self.piece(first));
        }
        changed
    }
}

/// A row for each attacker and a column for each defender, elephant to rat: it wins, loses, or both go.
const CAPTURES: [&str; 8] =
    ["=wwwwwwl", "l=wwwwww", "ll=wwwww", "lll=wwww", "llll=www", "lllll=ww", "llllll=w", "wllllll="];

fn result(attacker: Piece, defender: Piece) -> u8 {
    CAPTURES[attacker.animal() as usize].as_bytes()[defender.animal() as usize]
}

/// Whether a move is legal, from coordinates and the table above.
fn allowed(game: &Beast, choice: Move) -> bool {
    let is_empty = |square: Square| game.empty() & square.bit() != 0;
    let is_hidden = |square: Square| game.face_down & square.bit() != 0;
    let is_own = |square| {
        !is_empty(square) && !is_hidden(square) && Some(game.piece(square).colour()) == game.colour(game.turn)
    };
    let reaches = |from: Square, to: Square| {
        let low = from.index().min(to.index());
        let high = from.index().max(to.index());
        let stride = if low / 4 == high / 4 { 1 } else { 4 };
        let slides = game.rules.leopard_slides && game.piece(from).animal() == Animal::Leopard;
        let mut between = (low + stride..high).step_by(stride).map(Square::at);
        from != to && (high - low).is_multiple_of(stride) && between.all(|square| slides && is_empty(square))
    };
    match choice {
        Move::Flip(square) => is_hidden(square),
        Move::Step(from, to) | Move::Attack(from, to) if !is_own(from) || !reaches(from, to) => false,
        Move::Step(_, to) => is_empty(to),
        Move::Attack(_, to) if is_hidden(to) => game.rules.blind_attack,
        Move::Attack(_, to) if is_empty(to) || is_own(to) => false,
        Move::Attack(from, to) => game.rules.sacrifice || result(game.piece(from), game.piece(to)) != b'l',
    }
}

/// The pieces that an attack captures, and the one that then stands on its target.
fn outcome(attacker: Piece, defender: Piece) -> (Vec<Piece>, Option<Piece>) {
    match result(attacker, defender) {
        _ if attacker.colour() == defender.colour() => (vec![], Some(defender)),
        b'w' => (vec![defender], Some(attacker)),
        b'l' => (vec![attacker], Some(defender)),
        _ => (vec![defender, attacker], None),
    }
}

fn assert_attack_follows_the_table(before: &Beast, from: Square, to: Square) {
    let mut after = before.clone();
    let mut captured = Vec::new();
    after.apply_unchecked(before.propose(Move::Attack(from, to)), |event| {
        if let Event::Capture { piece, .. } = event {
            captured.push(piece);
        }
    });
    let on_target = (after.empty() & to.bit() == 0).then(|| after.piece(to));
    assert_eq!((captured, on_target), outcome(before.piece(from), before.piece(to)));
}

#[test]
fn moves_and_captures_follow_the_table() {
    let fights = RefCell::new(HashSet::new());
    for_cases::<Beast>(200, |case| {
        let mut rng = case.rng();
        case.positions(|table| {
            if table.to_act().is_none() {
                return;
            }
            let game = &table.position().state;
            let legal = table.legal();
            for choice in game.candidates(&mut rng) {
                assert_eq!(legal.contains(&choice), allowed(game, choice), "{choice} in {game:?}");
            }
            for choice in legal {
                if let Move::Attack(from, to) = choice {
                    assert_attack_follows_the_table(game, from, to);
                    fights.borrow_mut().insert((game.piece(from).animal(), game.piece(to).animal()));
                }
            }
        });
    });
    assert_eq!(fights.borrow().len(), 64, "every animal must have met every other");
}
