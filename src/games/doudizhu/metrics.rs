//! The statistics of Dou Dizhu.

use super::cards::Ranks;
use super::plays::{KINDS, Kind};
use super::state::{Doudizhu, HAND, Phase, SEATS};
use super::{Deal, Event, dealt};
use crate::rulebook::{Column, Counters, Dealt, GameSoFar, Holds, Measured, Metric, WIN_RATE, cell};
use crate::seat::Seat;

mod topic {
    use crate::rulebook::Topic;

    pub const DEALT: Topic =
        Topic::share("dealt", "Dealt in a hand", "Share of 17-card hands that hold one, without the kitty");
    pub const STAKE: Topic = Topic::number("stake", "Stake", "Before any doubling");
    pub const BOMBS: Topic = Topic::number("bombs", "Bombs", "Bombs and rockets played in a game");
    pub const SPRING: Topic = Topic::share("spring", "Springs", "Share of games doubled by a spring");
    pub const PLAYS: Topic =
        Topic::number("plays", "Kinds of play", "Plays of each kind in a game").hiding_zeros();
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
        let dealt = ["bomb", "rocket", "straight"].into_iter().zip(DEALT..);
        let played = [Metric::rate(&WIN_RATE, "landlord", LANDLORD_WINS)]
            .into_iter()
            .chain(SEATS.map(|seat| Metric::rate(&WIN_RATE, seat, SEAT_WINS + seat.slot())))
            .chain([
                Metric::mean(&topic::STAKE, "", STAKE),
                Metric::mean(&topic::BOMBS, "", BOMBS),
                Metric::rate(&topic::SPRING, "", SPRING),
            ])
            .chain(Kind::ALL.iter().map(|&kind| Metric::mean(&topic::PLAYS, kind, PLAYS + kind as usize)));
        let dealt = dealt.map(|(key, cell)| Metric::mean(&topic::DEALT, key, cell).out_of(SIXTHS));
        dealt.chain(played.map(|metric| metric.among(WITH_LANDLORD))).collect()
    }

    fn exact(metric: &str, key: &str) -> Option<f64> {
        (metric == "dealt").then(|| dealt::chance_of(key))?
    }

    fn dealt(deal: &Deal) -> Option<Dealt> {
        Some(dealt::dealt(deal))
    }

    #[inline(always)]
    fn watch(plays: &mut [u8; KINDS], event: &Event) {
        if let Event::Play { kept, .. } = event {
            plays[kept.first().kind as usize] += 1;
        }
    }

    #[inline(always)]
    fn count(&self, deal: &Deal, plays: &[u8; KINDS], counters: &mut Counters) {
        let (mut hands, mut holding) = (0, [0; 3]);
        for hand in deal.hands.into_iter().filter(|hand| hand.len() as usize == HAND).map(|hand| hand.ranks())
        {
            hands += 1;
            holding[0] += u32::from(!hand.at_least(4).is_empty());
            holding[1] += u32::from(hand.contains(Ranks::ROCKET));
            holding[2] +=
                u32::from(!hand.at_least(1).body_starts(Kind::Straight.shape().shortest).is_empty());
        }
        for (count, cell) in holding.into_iter().zip(DEALT..) {
            counters.add(cell, count * (SIXTHS / hands));
        }
        if self.phase != Phase::Played {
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

    fn event_cells(&self, event: &Event) -> Vec<String> {
        let Event::Play { seat, cards, kept, .. } = *event else { return Vec::new() };
        let size = cards.ranks().len();
        vec![
            kept.first().kind.to_string(),
            size.to_string(),
            (usize::from(self.left[seat.slot()]) - size).to_string(),
        ]
    }
}
