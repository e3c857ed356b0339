//! The statistics of Beast chess.

use super::{Animal, Beast, Deal, Event, Piece, Square};
use crate::game::{
    Counters, Dealt, Fair, Feature, Game, Layout, Measured, Metric, Played, Rulebook, Seat, cell,
};

/// P1, P2, then draws.
const WINS: usize = cell::OWN;
const FLIPS: usize = WINS + 3;
const CAPTURES: usize = FLIPS + 1;
const BLIND: usize = CAPTURES + 8;

const WINNERS: [&str; 3] = ["P1", "P2", "draw"];
/// What became of a blind attack, by whether the defender (1) and the attacker (2) were captured.
const BLIND_RESULTS: [(&str, usize); 4] = [("won", 1), ("lost", 2), ("both", 3), ("own", 0)];

static LAYOUT: Layout = Layout {
    game: Beast::NAME,
    variant: "",
    least_deals: 80,
    cards: 16,
    row_of: |piece| piece,
    row_name: |piece| (Piece::at(piece).words(), format!("The {}", Piece::at(piece).words())),
    places: &["a1", "b1", "c1", "d1", "a2", "b2", "c2", "d2", "a3", "b3", "c3", "d3", "a4", "b4", "c4", "d4"],
    carries_over: true,
    // One in 16!.
    coincidence: 1.0 / 20_922_789_888_000.0,
    features: &[Feature {
        test: "neighbours",
        counts: "neighbours of one colour",
        fair: Fair::Count { mean: 11.2, variance: 5.349_744 },
    }],
};

#[derive(Default)]
pub(crate) struct Watch {
    flips: u8,
    /// The square and the result so far of the latest attack, if it was blind.
    blind: Option<(Square, usize)>,
    results: [u8; 4],
}

#[inline(always)]
fn winner(scores: &[i64; 4]) -> usize {
    scores.iter().position(|&score| score > 0).unwrap_or(2)
}

impl Measured for Beast {
    type Watch = Watch;
    const CELLS: usize = BLIND + 4;
    const GAME_COLUMNS: &'static [&'static str] = &["colour_P1", "winner"];
    const EVENT_COLUMNS: &'static [&'static str] = &["from_square", "to_square", "piece"];

    fn metrics() -> Vec<Metric> {
        (WINNERS.into_iter().zip(WINS..).map(|(key, cell)| Metric::rate("win_rate", key, cell)))
            .chain([Metric::mean("flips", "", FLIPS)])
            .chain(
                Animal::ALL
                    .iter()
                    .map(|&animal| Metric::mean("captures", animal, CAPTURES + animal as usize)),
            )
            .chain(BLIND_RESULTS.map(|(key, result)| Metric::mean("blind_attacks", key, BLIND + result)))
            .collect()
    }

    fn dealt(board: &Deal) -> Dealt {
        let mut dealt = Dealt::of_hands(&LAYOUT, [0; 4], |card| card);
        board.iter().zip(0..).for_each(|(piece, square)| dealt.places[piece.index()] = square);
        let alike = |(square, other): (usize, usize)| board[square].colour() == board[other].colour();
        let pairs = (0..12).flat_map(|place| {
            [(place, place + 4), (place / 3 * 4 + place % 3, place / 3 * 4 + place % 3 + 1)]
        });
        dealt.features[0] = pairs.filter(|&pair| alike(pair)).count() as u32;
        dealt.identity[0] = board.iter().fold(0, |packed, piece| packed << 4 | piece.index() as u64);
        dealt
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
                    *result |= if square == *target { 1 } else { 2 };
                    watch.results[*result & 3] += 1;
                }
            }
        }
    }

    #[inline(always)]
    fn tally(&self, _: &Deal, watch: &Watch, counters: &mut Counters) {
        if let Some(end) = self.end() {
            counters.add(WINS + winner(&end.scores), 1);
        }
        counters.add(FLIPS, watch.flips);
        for animal in 0..8 {
            counters.add(CAPTURES + animal, (!self.alive >> animal & 0x0101).count_ones());
        }
        for (&count, cell) in watch.results.iter().zip(BLIND..) {
            counters.add(cell, count);
        }
    }

    fn game_cells(played: &Played<Self>) -> Vec<String> {
        let colour = played.state.colour(Seat::P1).map_or("", |colour| colour.name());
        vec![colour.to_owned(), played.end.map_or("", |end| WINNERS[winner(&end.scores)]).to_owned()]
    }

    fn event_cells(&self, event: &Event) -> Vec<String> {
        match *event {
            Event::Step { from, to, .. } | Event::Attack { from, to, .. } => {
                vec![from.to_string(), to.to_string(), self.piece(from).to_string()]
            }
            Event::Flip { square, piece, .. }
            | Event::Reveal { square, piece }
            | Event::Capture { square, piece } => {
                vec![String::new(), square.to_string(), piece.to_string()]
            }
        }
    }
}
