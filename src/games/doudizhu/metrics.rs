//! The statistics of Dou Dizhu.

use super::audited;
use super::plays::{KINDS, Kind};
use super::state::{Doudizhu, HAND, Phase, SEATS};
use super::types::{Deal, Event};
use crate::rulebook::{
    Column, Counters, Dealt, GameSoFar, Holds, Measured, Metric, PlainCells, WIN_RATE, cell, fingerprint_of,
};
use crate::seat::Seat;

mod topic {
    use crate::rulebook::{Charted, Topic};

    pub const DEALT: Topic =
        Topic::share("dealt", "Dealt in a hand", "Share of 17-card hands that hold one, without the kitty");
    pub const STAKE: Topic = Topic::number("stake", "Stake", "Before any doubling");
    pub const BOMBS: Topic = Topic::number("bombs", "Bombs", "Bombs and rockets played in a game");
    pub const SPRING: Topic = Topic::share("spring", "Springs", "Share of games doubled by a spring");
    pub const PLAYS: Topic = Topic::number("plays", "Kinds of play", "Plays of each kind in a game")
        .hiding_zeros()
        .charting(Charted::Seen);
}

const DEALT: usize = cell::OWN;
const WITH_LANDLORD: usize = DEALT + 3;
const LANDLORD_WINS: usize = WITH_LANDLORD + 1;
const SEAT_WINS: usize = LANDLORD_WINS + 1;
const STAKE: usize = SEAT_WINS + 3;
const BOMBS: usize = STAKE + 1;
const SPRING: usize = BOMBS + 1;
const PLAYS: usize = SPRING + 1;

/// A deal has three hands of 17, or two beside one of 20, so their share is counted in sixths.
const SIXTHS: u32 = 6;

/// Counts the hands of 17 that hold a bomb, the rocket or a straight.
#[inline(always)]
fn count_dealt(deal: &Deal, counters: &mut Counters) {
    let mut hands = 0;
    let mut bombs = 0;
    let mut rockets = 0;
    let mut straights = 0;
    for hand in deal.hands.into_iter().filter(|hand| hand.len() as usize == HAND) {
        let hand = hand.ranks();
        hands += 1;
        bombs += u32::from(!hand.at_least(4).is_empty());
        rockets += u32::from(hand.has_rocket());
        straights += u32::from(!hand.at_least(1).body_starts(Kind::Straight.shape().shortest).is_empty());
    }
    for (count, cell) in [bombs, rockets, straights].into_iter().zip(DEALT..) {
        counters.add(cell, count * (SIXTHS / hands));
    }
}

impl Measured for Doudizhu {
    /// How many plays there were of each kind.
    type Watch = [u8; KINDS];
    const CELLS: usize = PLAYS + KINDS;
    const GAME_COLUMNS: &'static [Column] = &[
        Column("landlord", Holds::OneOf(&["P1", "P2", "P3"])),
        Column("stake", Holds::Number),
        Column("bombs", Holds::Number),
        Column("spring", Holds::YesOrNo),
        Column("winner", Holds::OneOf(&["landlord", "peasants"])),
    ];
    const EVENT_COLUMNS: &'static [&'static str] = &["kind", "cards", "left"];

    fn metrics(_: &[Seat]) -> Vec<Metric> {
        let mut metrics = Vec::new();
        for (key, cell) in ["bomb", "rocket", "straight"].into_iter().zip(DEALT..) {
            metrics.push(Metric::mean(&topic::DEALT, key, cell).out_of(SIXTHS));
        }
        let mut of_play = vec![Metric::rate(&WIN_RATE, "landlord", LANDLORD_WINS)];
        for seat in SEATS {
            of_play.push(Metric::rate(&WIN_RATE, seat, SEAT_WINS + seat.slot()));
        }
        of_play.push(Metric::mean(&topic::STAKE, "", STAKE));
        of_play.push(Metric::mean(&topic::BOMBS, "", BOMBS));
        of_play.push(Metric::rate(&topic::SPRING, "", SPRING));
        for &kind in Kind::ALL {
            of_play.push(Metric::mean(&topic::PLAYS, kind, PLAYS + kind as usize));
        }
        metrics.extend(of_play.into_iter().map(|metric| metric.among(WITH_LANDLORD)));
        metrics
    }

    fn exact(metric: &str, key: &str) -> Option<f64> {
        if metric == "dealt" { audited::chance_of(key) } else { None }
    }

    fn dealt(deal: &Deal) -> Option<Dealt> {
        Some(audited::dealt(deal))
    }

    fn fingerprint(deal: &Deal) -> Option<u64> {
        // Suits make no difference to the game, and a log may leave them out.
        Some(fingerprint_of(deal.hands.map(|hand| hand.ranks().0)))
    }

    #[inline]
    fn unlogged(deal: Deal) -> Deal {
        Deal { suited: false, ..deal }
    }

    #[inline]
    fn watch(plays: &mut [u8; KINDS], event: &Event) {
        if let Event::Play { kept, .. } = event {
            plays[kept.first().kind as usize] += 1;
        }
    }

    #[inline(always)]
    fn count(&self, deal: &Deal, plays: &[u8; KINDS], counters: &mut Counters) {
        count_dealt(deal, counters);
        if self.phase != Phase::Won {
            return;
        }
        let landlord_won = self.last_seat == self.landlord;
        counters.add(WITH_LANDLORD, 1);
        counters.add(LANDLORD_WINS, landlord_won);
        for seat in SEATS {
            counters.add(SEAT_WINS + seat.slot(), (seat == self.landlord) == landlord_won);
        }
        counters.add(STAKE, self.stake);
        counters.add(BOMBS, self.bombs);
        counters.add(SPRING, self.spring());
        for (&count, cell) in plays.iter().zip(PLAYS..) {
            counters.add(cell, count);
        }
    }

    fn game_cells(played: &GameSoFar<Self>) -> Vec<String> {
        let game = played.state;
        let mut cells = Vec::new();
        if game.has_landlord() {
            cells.extend([game.landlord.to_string(), game.stake.to_string(), game.bombs.to_string()]);
            if played.end.is_some() {
                let winner = if game.last_seat == game.landlord { "landlord" } else { "peasants" };
                cells.extend([u8::from(game.spring()).to_string(), winner.to_owned()]);
            }
        }
        cells
    }

    #[inline]
    fn write_event_cells(&self, event: &Event, cells: &mut PlainCells) {
        let Event::Play { seat, cards, kept, .. } = *event else { return };
        let size = cards.ranks().len() as u8;
        cells.word(kept.first().kind.name());
        cells.number(size);
        cells.number(self.left[seat.slot()] - size);
    }
}
