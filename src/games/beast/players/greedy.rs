//! `greedy` looks one move ahead: it takes what it can, keeps out of reach, gambles on face-down pieces when the
//! odds are good, and otherwise closes in on its prey.

use crate::bits::ones;
use crate::games::beast::board::{Animal, Piece, Square, neighbours, squares};
use crate::games::beast::state::Beast;
use crate::games::beast::types::{Event, Move};
use crate::rulebook::{Rulebook, View};
use crate::thinking::RulesOfThumb;

/// Elephant to rat.
const WORTH: [i32; 8] = [900, 800, 560, 460, 300, 220, 160, 300];

pub(super) fn worth(animal: Animal) -> i32 {
    WORTH[animal as usize]
}

/// What an attack wins or loses.
fn exchange(attacker: Animal, defender: Animal) -> i32 {
    i32::from(!defender.beats(attacker)) * worth(defender)
        - i32::from(!attacker.beats(defender)) * worth(attacker)
}

fn distance(first: Square, second: Square) -> i32 {
    let first = first.index();
    let second = second.index();
    ((first % 4).abs_diff(second % 4) + (first / 4).abs_diff(second / 4)) as i32
}

/// What the seat to act sees: face-up pieces, and which ones are face down but not where.
pub(super) struct Knowledge<'a> {
    game: &'a Beast,
    /// For each animal, the squares on which a face-up enemy would beat it.
    danger: [u16; 8],
    /// The face-down pieces, as bits.
    hidden: u64,
}

impl<'a> Knowledge<'a> {
    pub(super) fn new(game: &'a Beast) -> Self {
        let mut danger = [0; 8];
        for square in squares(game.enemy.squares) {
            let enemy = game.piece(square).animal();
            let reach = game.reach(enemy, square.bit());
            for &own in Animal::ALL {
                if enemy.beats(own) {
                    danger[own as usize] |= reach;
                }
            }
        }
        Self { game, danger, hidden: game.hidden().fold(0, |hidden, piece| hidden | 1 << piece.index()) }
    }

    /// What an animal stands to lose on a square.
    fn risk(&self, animal: Animal, square: Square) -> i32 {
        i32::from(self.danger[animal as usize] & square.bit() != 0) * worth(animal) * 7 / 8
    }

    fn average(&self, outcome: impl Fn(Piece) -> i32) -> i32 {
        let total: i32 = ones(self.hidden).map(|piece| outcome(Piece::at(piece as usize))).sum();
        total / self.hidden.count_ones().max(1) as i32
    }

    /// A small reward for being near an enemy that the animal beats.
    fn pressure(&self, animal: Animal, square: Square) -> i32 {
        let mut best = 0;
        for other in squares(self.game.enemy.squares) {
            let prey = self.game.piece(other).animal();
            if animal.beats(prey) {
                best = best.max(worth(prey) * (7 - distance(square, other)) / 64);
            }
        }
        best
    }

    /// The opponent moves next, so a flip is as bad as the fights that it offers.
    fn flip(&self, square: Square) -> i32 {
        let beside = neighbours(square.bit()) & self.game.own.squares;
        self.average(|piece| {
            if piece.colour() == self.game.mover {
                return -self.risk(piece.animal(), square);
            }
            let fights = squares(beside).map(|own| exchange(piece.animal(), self.game.piece(own).animal()));
            fights.max().map_or(0, |best| if best > 0 { -best } else { -best / 4 })
        })
    }

    pub(super) fn merit(&self, event: Event) -> i32 {
        let (from, to) = match event {
            Event::Flip { square, .. } => return self.flip(square),
            Event::Step { from, to, .. } | Event::Attack { from, to, .. } => (from, to),
            Event::Reveal { .. } | Event::Capture { .. } => return 0,
        };
        let animal = self.game.piece(from).animal();
        let staying = self.risk(animal, from);
        let arriving = self.risk(animal, to);
        let fight = |defender: Animal| {
            staying + exchange(animal, defender) - if animal.beats(defender) { arriving } else { 0 }
        };
        if self.game.face_down & to.bit() != 0 {
            self.average(|piece| {
                if piece.colour() == self.game.mover {
                    -self.risk(piece.animal(), to)
                } else {
                    fight(piece.animal())
                }
            })
        } else if self.game.enemy.squares & to.bit() != 0 {
            fight(self.game.piece(to).animal())
        } else {
            staying - arriving + self.pressure(animal, to) - self.pressure(animal, from) - 1
        }
    }
}

impl Beast {
    pub(super) fn heuristic(&self) -> Option<Event> {
        let known = Knowledge::new(self);
        self.legal_events().max_by_key(|&event| known.merit(event))
    }
}

impl RulesOfThumb for Beast {
    fn greedy(view: &View<Self>) -> Option<Move> {
        view.masked.heuristic().as_ref().and_then(Self::choice)
    }
}
