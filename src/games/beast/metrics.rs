//! The statistics of Beast chess.

use super::board::{Animal, Colour, Square};
use super::state::Beast;
use super::types::{Deal, Event};
use crate::rulebook::{
    Column, Counters, Dealt, GameSoFar, Holds, Measured, Metric, PlainCells, Rulebook, Scores, WIN_RATE,
    cell, fingerprint_of,
};
use crate::seat::Seat;

mod topic {
    use crate::rulebook::Topic;

    pub const FLIPS: Topic = Topic::number("flips", "Flips", "Turns in a game that were flips");
    pub const CAPTURES: Topic =
        Topic::number("captures", "Captures", "How many of each animal's two pieces fell in a game");
    pub const BLIND_ATTACKS: Topic =
        Topic::number("blind_attacks", "Blind attacks", "Attacks on a face-down piece in a game, by outcome");
}

/// P1, P2, then draws.
const WINS: usize = cell::OWN;
const FLIPS: usize = WINS + 3;
const CAPTURES: usize = FLIPS + 1;
const BLIND: usize = CAPTURES + 8;

const WINNERS: [&str; 3] = ["P1", "P2", "draw"];

/// The result of a blind attack has a bit for each piece that was captured.
const DEFENDER_FELL: usize = 1;
const ATTACKER_FELL: usize = 2;
/// The key and the words for each result.
const BLIND_RESULTS: [(&str, &str, usize); 4] = [
    ("won", "won", DEFENDER_FELL),
    ("lost", "lost", ATTACKER_FELL),
    ("both", "both fell", DEFENDER_FELL | ATTACKER_FELL),
    ("own", "own piece", 0),
];

#[derive(Default)]
pub(crate) struct Watch {
    flips: u8,
    /// The square and the result so far of the latest attack, if it was blind.
    blind: Option<(Square, usize)>,
    results: [u8; 4],
}

#[inline]
fn winner(scores: &Scores) -> usize {
    scores.iter().position(|&score| score > 0).unwrap_or(2)
}

impl Measured for Beast {
    type Watch = Watch;
    const CELLS: usize = BLIND + 4;
    const GAME_COLUMNS: &'static [Column] =
        &[Column("colour_P1", Holds::OneOf(Colour::NAMES)), Column("winner", Holds::OneOf(&WINNERS))];
    const EVENT_COLUMNS: &'static [&'static str] = &["from_square", "to_square", "piece"];

    fn metrics(_: &[Seat]) -> Vec<Metric> {
        let mut metrics = Vec::new();
        for (key, cell) in WINNERS.into_iter().zip(WINS..) {
            metrics.push(Metric::rate(&WIN_RATE, key, cell));
        }
        metrics.push(Metric::mean(&topic::FLIPS, "", FLIPS));
        for &animal in Animal::ALL {
            metrics.push(Metric::mean(&topic::CAPTURES, animal, CAPTURES + animal as usize));
        }
        for (key, label, result) in BLIND_RESULTS {
            metrics.push(Metric::mean(&topic::BLIND_ATTACKS, key, BLIND + result).labelled(label));
        }
        metrics
    }

    fn dealt(board: &Deal) -> Option<Dealt> {
        Some(super::audited::dealt(board))
    }

    fn fingerprint(deal: &Deal) -> Option<u64> {
        Some(fingerprint_of([deal.iter().fold(0, |packed, piece| packed << 4 | piece.index() as u64)]))
    }

    #[inline(always)]
    fn watch(watch: &mut Watch, event: &Event) {
        match *event {
            Event::Flip { .. } => watch.flips += 1,
            Event::Step { .. } => {}
            Event::Attack { .. } => watch.blind = None,
            Event::Reveal { square, .. } => {
                watch.blind = Some((square, 0));
                watch.results[0] += 1;
            }
            Event::Capture { square, .. } => {
                if let Some((target, result)) = &mut watch.blind {
                    watch.results[*result & 3] -= 1;
                    *result |= if square == *target { DEFENDER_FELL } else { ATTACKER_FELL };
                    watch.results[*result & 3] += 1;
                }
            }
        }
    }

    #[inline(always)]
    fn count(&self, _: &Deal, watch: &Watch, counters: &mut Counters) {
        if let Some(end) = self.end() {
            counters.add(WINS + winner(&end.scores), 1);
        }
        counters.add(FLIPS, watch.flips);
        for animal in 0..8 {
            let of_both_colours = 0x0101 << animal;
            counters.add(CAPTURES + animal, (of_both_colours & !self.alive).count_ones());
        }
        for (&count, cell) in watch.results.iter().zip(BLIND..) {
            counters.add(cell, count);
        }
    }

    fn game_cells(played: &GameSoFar<Self>) -> Vec<String> {
        let colour = played.state.colour(Seat::P1).map_or("", |colour| colour.name());
        vec![colour.to_owned(), played.end.map_or("", |end| WINNERS[winner(&end.scores)]).to_owned()]
    }

    #[inline]
    fn write_event_cells(&self, event: &Event, cells: &mut PlainCells) {
        let (from, to, piece) = match *event {
            Event::Step { from, to, .. } | Event::Attack { from, to, .. } => {
                (from.name(), to, self.piece(from))
            }
            Event::Flip { square, piece, .. }
            | Event::Reveal { square, piece }
            | Event::Capture { square, piece } => ("", square, piece),
        };
        cells.word(from);
        cells.word(to.name());
        cells.word(piece.name());
    }
}
