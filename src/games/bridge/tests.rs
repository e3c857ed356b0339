use super::*;
use crate::cards::CardSet;
use crate::chance::Rng;
use crate::games::lanes::assert_lanes_agree;
use crate::games::tricks::TrickEvent;
use crate::rulebook::{NoSwitches, Probe};
use crate::seat::Seat;

impl Probe for Bridge {
    const SCORE_TOTAL: i64 = 13;

    fn cards_in_play(_: &Self::Rules) -> usize {
        52
    }

    fn inventory(&self, events: &[TrickEvent]) -> Vec<u32> {
        self.tricks.inventory(events.iter().copied())
    }

    fn candidates(&self, _: &mut Rng) -> Vec<Card> {
        CardSet::DECK.iter().map(Card).collect()
    }

    fn fits(&self, real: &Self, history: &[(Seat, Card)]) -> bool {
        self.tricks
            .fits(&real.tricks, &history.iter().map(|&(seat, card)| (seat, card.0)).collect::<Vec<_>>())
    }

    fn with_hidden_changed(&self, seat: Seat, rng: &mut Rng) -> Self {
        Self { tricks: self.tricks.with_hidden_changed(|other| other == seat, rng), ..*self }
    }
}

#[test]
fn a_card_has_many_spellings_and_only_ranks_1_to_13() {
    for (text, card) in [("h5", "H5"), (" 12♦ ", "D12"), ("♠️10", "S10"), ("201", "C1"), ("313", "H13")]
    {
        assert_eq!(text.parse::<Card>().unwrap().to_string(), card);
    }
    for text in ["H14", "H0", "HA", "414", "300", "5", "H", "", "HH5", "H 5 5"] {
        assert!(text.parse::<Card>().is_err(), "{text}");
    }
}

/// Enough games to meet the rejected draws and the long suits that the lanes hand back.
#[test]
fn games_side_by_side_give_the_counters_of_the_plain_loop() {
    assert_lanes_agree::<Bridge>(NoSwitches {}, 5, 0..=59_999);
}
