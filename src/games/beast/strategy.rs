//! The built-in players of Beast chess. `greedy` looks one move ahead: it takes what it can, keeps out
//! of reach, gambles on face-down pieces when the odds are good, and otherwise closes in on its prey.

use serde_json::{Value, json};

use super::board::{Animal, Piece, Square, neighbours, squares};
use super::state::Beast;
use super::types::{Event, Move};
use crate::bits::{Portable, ones};
use crate::chance::Rng;
use crate::rulebook::{Rulebook, Strategy, View, led_by};
use crate::seat::Seat;

/// Elephant to rat.
const WORTH: [i32; 8] = [900, 800, 560, 460, 300, 220, 160, 300];
/// The turns that a playout looks ahead before it counts the pieces.
const HORIZON: usize = 8;

fn worth(animal: Animal) -> i32 {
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
struct Knowledge<'a> {
    game: &'a Beast,
    /// For each animal, the squares on which a face-up enemy would beat it.
    danger: [u16; 8],
    /// The face-down pieces, as bits.
    hidden: u64,
}

impl<'a> Knowledge<'a> {
    fn new(game: &'a Beast) -> Self {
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

    fn merit(&self, event: Event) -> i32 {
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
    fn heuristic(&self) -> Option<Event> {
        let known = Knowledge::new(self);
        self.legal_events().max_by_key(|&event| known.merit(event))
    }

    /// One move in eight is random, so that playouts differ once every piece is face up.
    pub(super) fn move_by_rule_of_thumb(&mut self, rng: &mut Rng) {
        let event = match self.heuristic() {
            Some(best) if rng.below(8) > 0 => best,
            _ => self.random(rng, Portable),
        };
        self.apply_unchecked(event, |_| {});
    }

    /// How far ahead in pieces `seat` is.
    fn balance(&self, seat: Seat) -> i64 {
        let signed = |piece: Piece| {
            if Some(piece.colour()) == self.colour(seat) {
                -worth(piece.animal())
            } else {
                worth(piece.animal())
            }
        };
        self.captured().map(signed).sum::<i32>().into()
    }
}

impl Strategy for Beast {
    const HAS_GREEDY: bool = true;
    const EFFORT: Option<u32> = Some(3000);

    fn greedy(view: &View<Self>) -> Option<Move> {
        view.masked.heuristic().as_ref().and_then(Self::choice)
    }

    fn shortlist(view: &View<Self>, legal: &[Move]) -> Vec<Move> {
        let known = Knowledge::new(&view.masked);
        let mut moves = legal.to_vec();
        moves.sort_by_cached_key(|&choice| -known.merit(view.masked.propose(choice)));
        led_by(Self::greedy(view), moves)
    }

    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self {
        let hidden = view.hidden();
        move |rng| {
            let mut sample = view.masked.clone();
            let mut deck = hidden.clone();
            for (square, left) in squares(view.masked.face_down).zip((1..=deck.len()).rev()) {
                sample.put(square, rng.take(&mut deck, left));
            }
            sample
        }
    }

    fn playout(mut self, seat: Seat, rng: &mut Rng) -> i64 {
        for _ in 0..HORIZON {
            if let Some(end) = self.end() {
                return end.scores[seat.index()] * 4000;
            }
            self.move_by_rule_of_thumb(rng);
        }
        self.balance(seat)
    }

    fn view_json(view: &View<Self>) -> Value {
        let names = |pieces: Vec<Piece>| pieces.iter().map(Piece::to_string).collect::<Value>();
        let square = |square| {
            if view.is_face_down(square) {
                Some("hidden".to_owned())
            } else {
                view.piece(square).map(|piece| piece.to_string())
            }
        };
        json!({
            "colour": view.colour().map(|colour| colour.name()),
            "board": (0..16).map(Square::at).map(square).collect::<Value>(),
            "hidden": names(view.hidden()),
            "captured": names(view.captured()),
            "quiet": view.quiet(),
        })
    }
}
