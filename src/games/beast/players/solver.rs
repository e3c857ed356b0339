//! Who wins Beast chess once every piece is face up.
//!
//! Pieces can step to and fro, so a search forwards would meet each position at every count of quiet moves.
//! Instead all positions of one set of pieces are solved together, backwards from those that an attack decides.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::convert::Infallible;
use std::sync::{Arc, LazyLock};

use quick_cache::sync::Cache;

use crate::bits::ones;
use crate::games::beast::board::{Colour, Piece, Square, squares};
use crate::games::beast::state::{Beast, Ending};
use crate::games::beast::switches::Rules;
use crate::games::beast::types::{Event, Move};
use crate::rulebook::{Rulebook, after, legal_moves};
use crate::seat::Seat;
use crate::thinking::Solver;

/// With more, one table would not fit in a thread's share of memory.
const MOST_PIECES: u32 = 5;

/// By the rules and the pieces. All threads share them, since a log has the same pieces many times.
type KeptTables = LazyLock<Cache<(Rules, u16), Arc<Fates>>>;
/// A table of four pieces takes 256 KiB, and one of five 4 MiB.
static SMALL_TABLES: KeptTables = LazyLock::new(|| Cache::new(512));
static LARGE_TABLES: KeptTables = LazyLock::new(|| Cache::new(8));

/// How a position ends for the seat to act. A win or a loss needs so many turns before the quiet limit, or is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Win(u8),
    Draw,
    Loss(u8),
}

impl Fate {
    fn turns(self) -> Option<u8> {
        match self {
            Self::Win(turns) | Self::Loss(turns) => Some(turns),
            Self::Draw => None,
        }
    }

    /// 1, 0 or -1.
    fn score(self, turns_left: u16) -> i64 {
        match self {
            Self::Win(turns) if u16::from(turns) <= turns_left => 1,
            Self::Loss(turns) if u16::from(turns) <= turns_left => -1,
            _ => 0,
        }
    }
}

/// The fate of each position of one set of pieces, by [`place_of`].
type Fates = Vec<Fate>;

/// The lowest bit is the colour to act. Each piece then has four bits for its square.
fn place_of(game: &Beast) -> usize {
    let mut place = game.mover as usize;
    for square in squares(game.own.squares | game.enemy.squares) {
        let earlier_pieces = game.alive & ((1 << game.piece(square).index()) - 1);
        place |= square.index() << (1 + 4 * earlier_pieces.count_ones());
    }
    place
}

/// The position at a place, unless two pieces would share a square.
fn position_at(rules: Rules, pieces: u16, place: usize) -> Option<Beast> {
    let mover = if place & 1 == 0 { Colour::Red } else { Colour::Black };
    let square = |order: usize| Square::at(place >> (1 + 4 * order));
    let placed =
        ones(pieces.into()).enumerate().map(|(order, piece)| (Piece::at(piece as usize), square(order)));
    Beast::face_up(rules, mover, placed)
}

/// How many positions the tables for so many pieces hold, with those that their attacks lead to.
fn positions_needed(pieces: u32) -> u64 {
    let mut total = 0;
    let mut placings = 2;
    let mut subsets = 1;
    for size in 1..=u64::from(pieces) {
        placings *= 17 - size;
        subsets = subsets * (u64::from(pieces) + 1 - size) / size;
        total += placings * subsets;
    }
    total
}

fn table_for(rules: Rules, pieces: u16) -> Arc<Fates> {
    let kept = if pieces.count_ones() < MOST_PIECES { &SMALL_TABLES } else { &LARGE_TABLES };
    let build = || Ok::<_, Infallible>(Arc::new(build_table(rules, pieces)));
    let Ok(table) = kept.get_or_insert_with(&(rules, pieces), build);
    table
}

fn fate(game: &Beast) -> Fate {
    table_for(game.rules, game.alive)[place_of(game)]
}

/// 1, 0 or -1 for the seat to act.
fn score(game: &Beast) -> i64 {
    match game.end() {
        Some(end) => end.scores[game.turn.index()],
        None => fate(game).score(game.rules.quiet_limit - game.quiet),
    }
}

/// The same, if the pieces are so few that their tables are made at once.
pub(super) fn small_endgame_score(game: &Beast) -> Option<i64> {
    (game.face_down == 0 && game.alive.count_ones() <= 3).then(|| score(game))
}

fn play(game: &Beast, event: Event) -> Beast {
    let mut next = game.clone();
    next.apply_unchecked(event, |_| {});
    next
}

fn steps(game: &Beast) -> impl Iterator<Item = Event> {
    game.legal_events().filter(|event| matches!(event, Event::Step { .. }))
}

/// What the attacks of a position decide by themselves, and how many of its moves might still avoid a loss.
fn first_look(game: &Beast) -> (Fate, u8) {
    if game.ending() == Some(Ending::NoMoves) {
        return (Fate::Loss(0), 0);
    }
    let mut hopes = 0;
    for event in game.legal_events() {
        let is_attack = matches!(event, Event::Attack { .. });
        match if is_attack { -score(&play(game, event)) } else { 0 } {
            1 => return (Fate::Win(1), 0),
            0 => hopes += 1,
            _ => {}
        }
    }
    (if hopes == 0 { Fate::Loss(1) } else { Fate::Draw }, hopes)
}

fn build_table(rules: Rules, pieces: u16) -> Fates {
    let size = 2 << (4 * pieces.count_ones());
    let mut fates = vec![Fate::Draw; size];
    let mut hopes = vec![0; size];
    // Positions are taken in the order of their turns, so a win is as quick as can be and a loss as slow.
    let mut decided = BinaryHeap::new();
    for place in 0..size {
        let Some(game) = position_at(rules, pieces, place) else { continue };
        (fates[place], hopes[place]) = first_look(&game);
        decided.extend(fates[place].turns().map(|turns| Reverse((turns, place))));
    }
    while let Some(Reverse((turns, place))) = decided.pop() {
        // A step can be taken back, so the steps of the side that has just moved lead to the positions before.
        let Some(reversed) = position_at(rules, pieces, place ^ 1) else { continue };
        for step in steps(&reversed) {
            let earlier = place_of(&play(&reversed, step)) ^ 1;
            if fates[earlier] != Fate::Draw {
                continue;
            }
            hopes[earlier] -= 1;
            fates[earlier] = match fates[place] {
                Fate::Loss(_) => Fate::Win(turns + 1),
                _ if hopes[earlier] == 0 => Fate::Loss(turns + 1),
                _ => continue,
            };
            decided.push(Reverse((turns + 1, earlier)));
        }
    }
    fates
}

/// Whether a value is within its budget depends only on the number of pieces, and not on which tables are at hand.
pub(super) struct EndgameSolver {
    nodes: u64,
}

impl EndgameSolver {
    fn reaches(&self, game: &Beast) -> bool {
        let pieces = game.alive.count_ones();
        game.face_down == 0 && pieces <= MOST_PIECES && positions_needed(pieces) <= self.nodes
    }
}

impl Solver<Beast> for EndgameSolver {
    fn new(nodes: u64) -> Self {
        Self { nodes }
    }

    fn obstacle(position: &Beast) -> Option<&'static str> {
        (position.face_down != 0)
            .then_some("some pieces are still face down, and the solver needs all face up")
    }

    fn value(&mut self, position: &Beast, seat: Seat) -> Option<f64> {
        if position.end().is_none() && !self.reaches(position) {
            return None;
        }
        let for_seat = if seat == position.turn { score(position) } else { -score(position) };
        Some((for_seat + 1) as f64 / 2.0)
    }

    /// Of equal moves it takes the quickest win or the slowest loss, so that a line gets somewhere.
    fn best_move(&mut self, position: &Beast) -> Option<Move> {
        let merit = |&choice: &Move| {
            let next = after(position, choice);
            let is_settled = next.end().is_some() || next.quiet == 0;
            let haste = match if is_settled { Fate::Draw } else { fate(&next) } {
                Fate::Loss(turns) => -i32::from(turns),
                Fate::Win(turns) => i32::from(turns),
                Fate::Draw => 0,
            };
            (-score(&next), haste)
        };
        let moves = if self.reaches(position) { legal_moves(position) } else { Vec::new() };
        moves.into_iter().rev().max_by_key(merit)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::chance::{Chance, Rng};

    /// Tries every line forwards, and remembers each position with its count of quiet moves.
    fn minimax(game: &Beast, known: &mut HashMap<(u16, usize, u16), i64>) -> i64 {
        if let Some(end) = game.end() {
            return end.scores[game.turn.index()];
        }
        let key = (game.alive, place_of(game), game.quiet);
        if let Some(&score) = known.get(&key) {
            return score;
        }
        let score =
            legal_moves(game).into_iter().map(|choice| -minimax(&after(game, choice), known)).max().unwrap();
        known.insert(key, score);
        score
    }

    /// Both colours, and a leopard more often than not.
    fn some_pieces(count: u32, rng: &mut Rng) -> u16 {
        let mut pieces: u16 = 1 << [3, 3, 0, 7][rng.below(4)] | 1 << (8 + rng.below(8));
        while pieces.count_ones() < count {
            pieces |= 1 << rng.below(16);
        }
        pieces
    }

    #[test]
    fn it_agrees_with_a_plain_minimax_under_every_switch() {
        let mut rng = Chance::new(1, 0).for_deal();
        let mut solver = EndgameSolver { nodes: 1_000_000 };
        let mut by_value = [0; 3];
        for switches in 0..8 {
            for (count, quiet_limit) in [(2, 40), (3, 1), (3, 2), (3, 5), (3, 12), (4, 3)] {
                let [blind_attack, leopard_slides, sacrifice] = [1, 2, 4].map(|bit| switches & bit != 0);
                let rules = Rules { blind_attack, leopard_slides, sacrifice, quiet_limit };
                let pieces = some_pieces(count, &mut rng);
                let mut known = HashMap::new();
                for _ in 0..150 {
                    let Some(mut game) = position_at(rules, pieces, rng.below(2 << (4 * count))) else {
                        continue;
                    };
                    game.quiet = rng.below(quiet_limit.into()) as u16;
                    let expected = minimax(&game, &mut known);
                    assert_eq!(solver.value(&game, game.turn), Some((expected + 1) as f64 / 2.0), "{game:?}");
                    if let Some(best) = solver.best_move(&game) {
                        assert_eq!(-minimax(&after(&game, best), &mut known), expected, "{game:?}");
                    }
                    by_value[(expected + 1) as usize] += 1;
                }
            }
        }
        assert!(by_value.iter().all(|&positions| positions > 200), "{by_value:?}");
    }

    #[test]
    fn the_budget_counts_every_position_of_every_subset_of_the_pieces() {
        assert_eq!(positions_needed(2), 2 * (2 * 16 + 16 * 15));
        assert!(positions_needed(4) < 1_000_000 && 1_000_000 < positions_needed(5));
    }
}
