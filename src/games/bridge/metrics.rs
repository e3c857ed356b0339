//! The statistics of simplified bridge.

use super::cells::{DISCARDS, LEADER_WINS, PATTERN, TRICKS_TAKEN, count_game};
use super::state::{Bridge, Deal, NOTATION};
use crate::cards::Suit;
use crate::games::tricks::{TrickEvent, dealt, layout, pattern_chance, pattern_metrics};
use crate::rulebook::{Counters, Dealt, Game, Layout, Measured, Metric, PlainCells, fingerprint_of};
use crate::seat::Seat;

mod topic {
    use crate::rulebook::Topic;

    pub const TRICKS_TAKEN: Topic =
        Topic::share("tricks_taken", "Tricks taken", "Share of seats that took exactly so many")
            .hiding_zeros();
    pub const LEADER_WINS_TRICK: Topic =
        Topic::share("leader_wins_trick", "Leader wins the trick", "Share of tricks won by the card led");
    pub const DISCARDS: Topic =
        Topic::number("discards", "Discards", "Cards in a game that did not follow suit");
}

pub(crate) struct Watch {
    leader: Seat,
    suit_led: Suit,
    leader_wins: u32,
    discards: u32,
}

impl Default for Watch {
    #[inline]
    fn default() -> Self {
        Self { leader: Seat::N, suit_led: Suit::Clubs, leader_wins: 0, discards: 0 }
    }
}

impl Measured for Bridge {
    type Watch = Watch;
    const CELLS: usize = DISCARDS + 1;
    const EVENT_COLUMNS: &'static [&'static str] = &["trick", "suit", "rank"];

    fn metrics(_: &[Seat]) -> Vec<Metric> {
        let taken = (0..=13)
            .map(|tricks| Metric::mean(&topic::TRICKS_TAKEN, tricks, TRICKS_TAKEN + tricks).out_of(4));
        let rest = [
            Metric::mean(&topic::LEADER_WINS_TRICK, "", LEADER_WINS).out_of(13),
            Metric::mean(&topic::DISCARDS, "", DISCARDS),
        ];
        taken.chain(pattern_metrics(PATTERN)).chain(rest).collect()
    }

    fn exact(metric: &str, key: &str) -> Option<f64> {
        if metric == "hand_pattern" { pattern_chance(key) } else { None }
    }

    fn dealt(deal: &Deal) -> Option<Dealt> {
        static LAYOUT: Layout = layout(Bridge::NAME, |row| NOTATION.row_name(row));
        Some(dealt(&LAYOUT, &deal.hands, deal.dealer))
    }

    fn fingerprint(deal: &Deal) -> Option<u64> {
        Some(fingerprint_of(deal.hands.map(|hand| hand.0)))
    }

    #[inline]
    fn watch(watch: &mut Watch, event: &TrickEvent) {
        match *event {
            TrickEvent::Card { seat, card, leads: true } => {
                watch.leader = seat;
                watch.suit_led = card.plain_suit();
            }
            TrickEvent::Card { card, .. } => watch.discards += u32::from(card.plain_suit() != watch.suit_led),
            TrickEvent::Win { seat } => watch.leader_wins += u32::from(seat == watch.leader),
        }
    }

    #[inline(always)]
    fn count(&self, deal: &Deal, watch: &Watch, counters: &mut Counters) {
        let won = self.tricks.won.map(usize::from);
        count_game(&deal.hands, won, watch.leader_wins, watch.discards, counters);
    }

    #[inline(always)]
    fn count_side_by_side(_: &Self::Rules, seed: u64, first: u64, counters: &mut Counters) -> u64 {
        super::fast::lanes::count(seed, first, counters)
    }

    #[inline]
    fn write_event_cells(&self, event: &TrickEvent, cells: &mut PlainCells) {
        NOTATION.write_event_cells(&self.tricks, event, cells);
    }
}
