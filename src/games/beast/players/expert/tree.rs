//! The search: alpha-beta that goes one turn deeper at a time, with a chance node for each gamble.
//!
//! A gamble has up to 16 outcomes, so it uses up several turns of depth. Where too few are left, the network's opinion of
//! the best gamble stands in for them all. Effort is counted in positions, so no clock is involved.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::outlook::{Kind, NEARLY_WON, Outlook, Valuer, WIN, at_end, outcomes, played};
use crate::games::beast::board::{Square, squares};
use crate::games::beast::players::solver::small_endgame_score;
use crate::games::beast::state::Beast;
use crate::games::beast::types::{Event, Move};
use crate::rulebook::Rulebook;
use crate::thinking::Network;

/// The positions that the player searches for a move, unless another number is asked for.
pub(super) const USUAL_EFFORT: u32 = 10_000;
/// The solver plays once it needs no more positions than this, which is with four pieces.
pub(super) const REACH_OF_SOLVER: u64 = 1_000_000;
/// The exact value of one move may take so many times the work of the search.
const EFFORTS_FOR_A_VALUE: u64 = 20;
const ENTRIES: usize = 1 << 15;
const DEEPEST: i32 = 60;
/// A gamble that looks this much worse than the best so far gets no deeper look.
const HOPELESS: i32 = WIN / 8;
const ANY: Window = Window { alpha: -WIN - 1, beta: WIN + 1 };

/// Values up to `alpha` and from `beta` on are only bounds.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    /// The same for the other side.
    fn turned(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What is known of a position.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    outlook: Option<Outlook>,
    /// The bounds that a search of this depth found.
    depth: i16,
    least: i16,
    most: i16,
    /// The place of the best move among the legal ones.
    best: Option<u8>,
}

/// A move, its value, and the depth at which that was found.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub choice: Move,
    pub value: i32,
    pub depth: i32,
}

pub(super) struct Tree<'n> {
    valuer: Valuer<'n>,
    entries: Vec<Entry>,
    /// It is part of every key, so that no search depends on those before it.
    searches: u64,
    work: u64,
    /// Past this much work the search gives up its latest depth.
    most_work: u64,
}

impl<'n> Tree<'n> {
    pub(super) fn new(network: &'n Network) -> Self {
        Self { valuer: Valuer::new(network), entries: Vec::new(), searches: 0, work: 0, most_work: 0 }
    }

    /// The best move, unless the game is over. It always looks one turn ahead, and then deeper for about `effort` positions.
    pub(super) fn search(&mut self, game: &Beast, effort: u32) -> Option<Found> {
        self.entries.resize(ENTRIES, Entry::default());
        self.searches += 1;
        self.work = 0;
        let mut events = Vec::from_iter(game.legal_events().map(|event| (0, event)));
        let mut found = None;
        for depth in 1..=DEEPEST {
            self.most_work = if depth == 1 { u64::MAX } else { 2 * u64::from(effort) };
            let mut window = ANY;
            for (value, event) in &mut events {
                *value = self.of_move(game, *event, depth, window, 0);
                if self.work > self.most_work {
                    break;
                }
                // The best of the depth before comes first, so any move that beats it is better.
                if *value > window.alpha {
                    window.alpha = *value;
                    found = Some(Found { choice: Beast::choice(event)?, value: *value, depth });
                } else {
                    *value = (*value).min(window.alpha - 1);
                }
            }
            let is_decided = window.alpha.abs() > NEARLY_WON;
            if 2 * self.work >= effort.into() || is_decided || events.len() == 1 {
                break;
            }
            events.sort_by_key(|&(value, _)| -value);
        }
        found
    }

    /// The value of any move of the position that was just searched with `effort`.
    ///
    /// A move that was quickly refuted may take for ever to value at the same depth. It then gets a smaller one.
    pub(super) fn value(&mut self, game: &Beast, choice: Move, mut depth: i32, effort: u32) -> i32 {
        loop {
            self.work = 0;
            self.most_work = if depth <= 1 { u64::MAX } else { EFFORTS_FOR_A_VALUE * u64::from(effort) };
            let value = self.of_move(game, game.propose(choice), depth, ANY, 0);
            if self.work <= self.most_work {
                return value;
            }
            depth = depth * 2 / 3;
        }
    }

    /// `turn` counts the turns since the position that is being searched.
    fn of_move(&mut self, game: &Beast, event: Event, depth: i32, window: Window, turn: i32) -> i32 {
        let Kind::Gamble(square) = Kind::of(game, event) else {
            return -self.of_position(&played(game, event), depth - 1, window.turned(), turn + 1);
        };
        let depth_left = (depth - cost_of_gamble(game)).max(0);
        let at_a_glance =
            self.of_gamble(game, event, square, 0, if depth_left == 0 { window } else { ANY }, turn);
        if depth_left == 0 || at_a_glance + HOPELESS < window.alpha {
            return at_a_glance;
        }
        self.of_gamble(game, event, square, depth_left, window, turn)
    }

    /// The mean over the outcomes. It stops once the rest cannot bring that into the window, which is Ballard's Star1.
    fn of_gamble(
        &mut self,
        game: &Beast,
        event: Event,
        square: Square,
        depth: i32,
        window: Window,
        turn: i32,
    ) -> i32 {
        let count = game.face_down.count_ones() as i32;
        let mut sum = 0;
        for (done, outcome) in (1..).zip(outcomes(game, event, square)) {
            let rest = (count - done) * WIN;
            let needed =
                Window { alpha: count * window.alpha - sum - rest, beta: count * window.beta - sum + rest };
            let value = -self.of_position(&outcome, depth, needed.turned(), turn + 1);
            sum += value;
            if value <= needed.alpha {
                return (sum + rest).div_euclid(count);
            }
            if value >= needed.beta {
                return (sum - rest).div_euclid(count);
            }
        }
        sum.div_euclid(count)
    }

    fn of_position(&mut self, game: &Beast, depth: i32, window: Window, turn: i32) -> i32 {
        self.work += 1;
        // A quick win is better than a slow one, and a real one than one that the solver foresees.
        if let Some(value) = at_end(game) {
            return value - value.signum() * turn;
        }
        if let Some(score) = small_endgame_score(game) {
            return score as i32 * (WIN - 2 * DEEPEST - turn);
        }
        if self.work > self.most_work {
            return 0;
        }
        let mut entry = self.entry_of(game);
        let (least, most) = (i32::from(entry.least), i32::from(entry.most));
        let is_deep_enough = i32::from(entry.depth) >= depth.max(0);
        if is_deep_enough && (least >= window.beta || least == most) {
            return least;
        }
        if is_deep_enough && most <= window.alpha {
            return most;
        }
        let value = self.of_best_move(game, &mut entry, depth, window, turn);
        if self.work <= self.most_work {
            entry.depth = depth.max(0) as i16;
            entry.least = if value > window.alpha { value } else { -WIN } as i16;
            entry.most = if value < window.beta { value } else { WIN } as i16;
            self.entries[place_of(entry.key)] = entry;
        }
        value
    }

    /// At depth 0 only captures are searched, and the network speaks for the other moves.
    fn of_best_move(
        &mut self,
        game: &Beast,
        entry: &mut Entry,
        depth: i32,
        mut window: Window,
        turn: i32,
    ) -> i32 {
        let mut moves = Vec::from_iter(
            (0..).zip(game.legal_events()).map(|(place, event)| (Kind::of(game, event), place, event)),
        );
        let is_searched = |kind: Kind| match kind {
            Kind::Capture => true,
            Kind::Step => depth > 0,
            Kind::Gamble(_) => depth >= cost_of_gamble(game),
        };
        let all = moves.len();
        moves.retain(|&(kind, ..)| is_searched(kind));
        let mut best = -WIN;
        if moves.len() < all {
            let outlook = *entry.outlook.get_or_insert_with(|| self.valuer.outlook(game));
            let of_the_rest = if depth > 0 { outlook.of_gamble } else { outlook.without_capture };
            best = if moves.is_empty() { outlook.best } else { of_the_rest }.into();
        }
        moves.sort_by_key(|&(kind, place, _)| (Some(place) != entry.best, kind));
        for (_, place, event) in moves {
            window.alpha = window.alpha.max(best);
            if best >= window.beta {
                break;
            }
            let value = self.of_move(game, event, depth, window, turn);
            if value > best {
                (best, entry.best) = (value, Some(place));
            }
        }
        best
    }

    fn entry_of(&self, game: &Beast) -> Entry {
        let face_up = squares(game.own.squares | game.enemy.squares);
        let board = face_up
            .fold(0, |board, square| board | (game.piece(square).index() as u64) << (4 * square.index()));
        let sets = [game.own.squares, game.enemy.squares, game.face_down, game.alive];
        let hash = FxBuildHasher.hash_one((board, sets, game.quiet, game.mover as u8));
        let key = hash ^ self.searches << ENTRIES.ilog2();
        let entry = self.entries[place_of(key)];
        if entry.key == key { entry } else { Entry { key, depth: -1, ..Entry::default() } }
    }
}

fn place_of(key: u64) -> usize {
    key as usize % ENTRIES
}

/// The turns of depth that a gamble uses up.
fn cost_of_gamble(game: &Beast) -> i32 {
    1 + game.face_down.count_ones().max(1).ilog2().min(3) as i32
}
