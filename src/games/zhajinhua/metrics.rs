//! The statistics of Zha Jin Hua.

use super::hands::{HANDS, Kind};
use super::state::Zhajinhua;
use super::types::{Deal, Event, Move};
use crate::rulebook::{
    Column, Counters, Dealt, GameSoFar, Holds, Measured, Metric, PlainCells, WIN_RATE, cell, fingerprint_of,
};
use crate::seat::{MOST_SEATS, Seat};

mod topic {
    use crate::rulebook::Topic;

    pub const POT: Topic = Topic::number("pot", "Pot", "Chips that the winner took, its own among them");
    pub const ROUNDS: Topic = Topic::number("rounds", "Rounds", "Rounds of betting that were begun");
    pub const DEALT: Topic = Topic::share("dealt", "Hands dealt", "Share of hands of each kind");
    pub const WINNING_HAND: Topic =
        Topic::share("winning_hand", "Winning hands", "Share of pots won with a hand of each kind");
}

const KINDS: usize = Kind::ALL.len();

const WINS: usize = cell::OWN;
const POT: usize = WINS + MOST_SEATS;
const ROUNDS: usize = POT + 1;
const DEALT: usize = ROUNDS + 1;
const WINNING_HAND: usize = DEALT + KINDS;

const SEAT_NAMES: Holds = Holds::OneOf(&["P1", "P2", "P3", "P4", "P5", "P6"]);

impl Measured for Zhajinhua {
    type Watch = ();
    const CELLS: usize = WINNING_HAND + KINDS;
    const GAME_COLUMNS: &'static [Column] = &[
        Column("seats", Holds::Number),
        Column("first", SEAT_NAMES),
        Column("rounds", Holds::Number),
        Column("stake", Holds::Number),
        Column("pot", Holds::Number),
        Column("winner", SEAT_NAMES),
        Column("winning_hand", Holds::Ordered(Kind::place_of)),
    ];
    const EVENT_COLUMNS: &'static [&'static str] = &["round", "kind", "looked", "paid"];

    fn metrics(seats: &[Seat]) -> Vec<Metric> {
        let mut metrics = Vec::new();
        for seat in seats {
            metrics.push(Metric::rate(&WIN_RATE, seat, WINS + seat.index()));
        }
        metrics.push(Metric::mean(&topic::POT, "", POT));
        metrics.push(Metric::mean(&topic::ROUNDS, "", ROUNDS));
        for &kind in Kind::ALL.iter().rev() {
            let metric = Metric::mean(&topic::DEALT, kind, DEALT + kind as usize);
            metrics.push(metric.out_of(seats.len() as u32).labelled(kind.words()));
        }
        for &kind in Kind::ALL.iter().rev() {
            let metric = Metric::rate(&topic::WINNING_HAND, kind, WINNING_HAND + kind as usize);
            metrics.push(metric.labelled(kind.words()));
        }
        metrics
    }

    fn exact(metric: &str, key: &str) -> Option<f64> {
        let kind: Kind = key.parse().ok().filter(|_| metric == topic::DEALT.name)?;
        Some(kind.count() as f64 / HANDS as f64)
    }

    fn dealt(deal: &Deal) -> Option<Dealt> {
        Some(super::audited::dealt(deal))
    }

    fn fingerprint(deal: &Deal) -> Option<u64> {
        Some(fingerprint_of(deal.hands[..deal.seats.len()].iter().map(|hand| hand.0)))
    }

    #[inline(always)]
    fn count(&self, deal: &Deal, (): &(), counters: &mut Counters) {
        let mut dealt = [0_u8; KINDS];
        for &hand in &deal.hands[..deal.seats.len()] {
            dealt[Kind::of(hand) as usize] += 1;
        }
        for (hands, cell) in dealt.into_iter().zip(DEALT..) {
            counters.add(cell, hands);
        }
        counters.add(POT, self.worth(self.pot()));
        counters.add(ROUNDS, self.round());
        if let Some(winner) = self.winner() {
            counters.add(WINS + winner.index(), 1);
            counters.add(WINNING_HAND + Kind::of(deal.hands[winner.index()]) as usize, 1);
        }
    }

    #[inline(always)]
    fn count_side_by_side(rules: &Self::Rules, seed: u64, first: u64, counters: &mut Counters) -> u64 {
        super::fast::lanes::count(rules, seed, first, counters)
    }

    fn game_cells(played: &GameSoFar<Self>) -> Vec<String> {
        let game = played.state;
        let mut cells = vec![
            game.rules.seats().len().to_string(),
            game.first.to_string(),
            game.round().to_string(),
            game.stake.to_string(),
            game.worth(game.pot()).to_string(),
        ];
        if let Some(winner) = game.winner().filter(|_| played.end.is_some()) {
            cells.push(winner.to_string());
            cells.push(Kind::of(game.hands[winner.index()]).to_string());
        }
        cells
    }

    #[inline]
    fn write_event_cells(&self, event: &Event, cells: &mut PlainCells) {
        let (Event::Decision { seat, .. } | Event::Out { seat }) = *event;
        cells.number(self.round());
        cells.word(Kind::of(self.hands[seat.index()]).name());
        if let Event::Decision { choice, .. } = *event {
            cells.number(self.has_looked(seat) || choice == Move::Look);
            cells.number(self.worth(self.cost(seat, choice)));
        }
    }
}
