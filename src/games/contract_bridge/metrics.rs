//! The statistics of contract bridge.

use super::calls::{Contract, STRAINS};
use super::state::ContractBridge;
use super::types::{Deal, Event, NOTATION};
use crate::cards::Suit;
use crate::error::Result;
use crate::games::tricks::holdings::high_card_points;
use crate::games::tricks::{PATTERNS, count_patterns, dealt, layout, pattern_chance, pattern_metrics};
use crate::rulebook::{
    Column, Counters, Dealt, Game, GameSoFar, Holds, Layout, Measured, Metric, PlainCells, cell,
    fingerprint_of,
};
use crate::seat::Seat;

mod topic {
    use crate::rulebook::Topic;

    pub const HCP: Topic =
        Topic::number("hcp", "High-card points", "Dealt to each seat: ace 4, king 3, queen 2, jack 1");
    pub const CONTRACT_MADE: Topic =
        Topic::share("contract_made", "Contracts made", "Share made, among games with such a contract");
    pub const DECLARER_TRICKS: Topic =
        Topic::number("declarer_tricks", "Declarer's tricks", "Taken by the declaring side");
}

const PATTERN: usize = cell::OWN;
const HCP: usize = PATTERN + PATTERNS;
/// Contracts are counted all together, by level and by strain.
const CLASSES: usize = 1 + 7 + 5;
const BID: usize = HCP + 4;
const MADE: usize = BID + CLASSES;
const DECLARER_TRICKS: usize = MADE + CLASSES;

/// By vulnerability. pandas would read `None` as a missing value.
pub(super) const VULNERABLE: &[&str] = &["Neither", "NS", "EW", "All"];

fn class_words(key: &str) -> String {
    match key {
        "all" => "all contracts".to_owned(),
        "NT" => "no trumps".to_owned(),
        _ => key.parse().map_or_else(|_| format!("level {key}"), |suit: Suit| suit.word().to_lowercase()),
    }
}

/// Contracts are in the order of an auction: 4S, 4SX, 4SXX, 4NT, 5C.
fn place_of_contract(text: &str) -> Result<usize> {
    let contract: Contract = text.parse()?;
    Ok(3 * usize::from(contract.bid.0) + usize::from(contract.doubles))
}

impl Measured for ContractBridge {
    type Watch = ();
    const CELLS: usize = DECLARER_TRICKS + 1;
    const GAME_COLUMNS: &'static [Column] = &[
        Column("board", Holds::Text),
        Column("dealer", Holds::OneOf(&["N", "E", "S", "W"])),
        Column("vulnerable", Holds::OneOf(VULNERABLE)),
        Column("contract", Holds::Ordered(place_of_contract)),
        Column("declarer", Holds::OneOf(&["N", "E", "S", "W"])),
        Column("cards_played", Holds::Number),
        Column("declarer_tricks", Holds::Number),
        Column("level", Holds::Number),
        Column("made", Holds::YesOrNo),
    ];
    const EVENT_COLUMNS: &'static [&'static str] = &["trick", "suit", "rank"];

    fn metrics(_: &[Seat]) -> Vec<Metric> {
        let mut metrics: Vec<Metric> = pattern_metrics(PATTERN).collect();
        for seat in Seat::COMPASS {
            metrics.push(Metric::mean(&topic::HCP, seat, HCP + seat.slot()).labelled(seat.word()));
        }
        let classes = ["all", "1", "2", "3", "4", "5", "6", "7"].into_iter().chain(STRAINS);
        for (class, key) in classes.enumerate() {
            let made = Metric::rate(&topic::CONTRACT_MADE, key, MADE + class).among(BID + class);
            metrics.push(made.labelled(class_words(key)));
        }
        metrics.push(Metric::mean(&topic::DECLARER_TRICKS, "", DECLARER_TRICKS).among(BID));
        metrics
    }

    fn exact(metric: &str, key: &str) -> Option<f64> {
        match metric {
            "hand_pattern" => pattern_chance(key),
            "hcp" => Some(10.0),
            _ => None,
        }
    }

    fn dealt(deal: &Deal) -> Option<Dealt> {
        static LAYOUT: Layout = layout(ContractBridge::NAME, |row| NOTATION.row_name(row));
        Some(dealt(&LAYOUT, &deal.hands, deal.dealer))
    }

    fn fingerprint(deal: &Deal) -> Option<u64> {
        Some(fingerprint_of(deal.hands.map(|hand| hand.0)))
    }

    #[inline(always)]
    fn count(&self, deal: &Deal, (): &(), counters: &mut Counters) {
        count_patterns(&deal.hands, PATTERN, counters);
        for (&hand, cell) in deal.hands.iter().zip(HCP..) {
            counters.add(cell, high_card_points(hand));
        }
        if let Some((contract, _)) = self.contract
            && let Some(tricks) = self.declarer_tricks()
        {
            for class in [0, usize::from(contract.bid.level()), 8 + contract.bid.strain()] {
                counters.add(BID + class, 1);
                counters.add(MADE + class, tricks >= contract.target());
            }
            counters.add(DECLARER_TRICKS, tricks);
        }
    }

    #[inline(always)]
    fn count_side_by_side(_: &Self::Rules, seed: u64, first: u64, counters: &mut Counters) -> u64 {
        super::fast::lanes::count(seed, first, counters)
    }

    fn game_cells(played: &GameSoFar<Self>) -> Vec<String> {
        fn cell(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let game = played.state;
        let (contract, declarer) = game.contract.unzip();
        let tricks = game.declarer_tricks().filter(|_| played.end.is_some());
        vec![
            cell(played.board.as_ref()),
            game.dealer.to_string(),
            VULNERABLE[game.vulnerable as usize].to_owned(),
            cell(contract),
            cell(declarer),
            game.tricks.played.to_string(),
            cell(tricks),
            cell(contract.map(|contract| contract.bid.level())),
            cell(contract.zip(tricks).map(|(contract, tricks)| u8::from(tricks >= contract.target()))),
        ]
    }

    #[inline]
    fn write_event_cells(&self, event: &Event, cells: &mut PlainCells) {
        if let Event::Trick(event) = event {
            NOTATION.write_event_cells(&self.tricks, event, cells);
        }
    }
}
