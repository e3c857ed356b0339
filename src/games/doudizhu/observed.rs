//! Dou Dizhu as numbers.

use super::bidding::TOP_BID;
use super::cards::{Cards, RANK_NAMES, Ranks};
use super::moves::Options;
use super::plays::Readings;
use super::state::{Doudizhu, Phase, SEATS};
use super::switches::{Doubling, Rules};
use super::types::Move;
use crate::error::{Error, Result};
use crate::rulebook::{Circle, Description, Observed, Row, View};
use crate::seat::Seat;

const RANKS: usize = RANK_NAMES.len();
const RECENT_MOVES: usize = 12;
/// What a description calls the lowest rank, so that a ten is 10.
const THREE: u8 = 3;

impl Observed for Doudizhu {
    /// Bids and doubles have their numbers under any rules, so the plays' depend only on the list of plays.
    fn actions(rules: &Rules) -> Vec<Move> {
        let mut moves = vec![Move::Pass];
        moves.extend((1..=TOP_BID).map(Move::Bid));
        moves.extend(Doubling::Super.choices().iter().copied().map(Move::Times));
        let whole_deck = Options { hand: Cards::DECK.ranks(), to_beat: Readings::NONE, plays: rules.plays };
        whole_deck.each(|cards, _| moves.push(Move::Play(cards)));
        moves
    }

    fn observe(view: &View<Self>, row: &mut Row) {
        let circle = Circle { seats: &SEATS, viewer: view.seat };
        let to_beat = view.to_beat();
        write_counts(view.hand(), row.part("hand", RANKS));
        write_counts(view.unseen(), row.part("unseen", RANKS));
        write_counts(view.kitty().unwrap_or_default(), row.part("kitty", RANKS));
        write_counts(to_beat.map(|(_, cards, _)| cards).unwrap_or_default(), row.part("to_beat", RANKS));
        row.marks("to_beat_seat", 3, to_beat.map(|(seat, ..)| circle.place(seat)));

        let played = cards_played(view.history);
        for (seat, cells) in circle.iter().zip(row.part("played", 3 * RANKS).chunks_exact_mut(RANKS)) {
            write_counts(played[seat.slot()], cells);
        }
        let recent = row.part("recent", RECENT_MOVES * RANKS).chunks_exact_mut(RANKS);
        for (&(_, choice), cells) in view.history.iter().rev().zip(recent) {
            if let Move::Play(cards) = choice {
                write_counts(cards, cells);
            }
        }
        row.numbers("left", circle.iter().map(|seat| view.left(seat)));
        row.numbers("bombs", std::iter::once(view.bombs()));
        observe_bidding(view, circle, row);
    }

    fn describe(rules: &Rules, choice: Move) -> Result<Description> {
        let not_a_play = || Error::is_not(&choice.to_string(), format!("a play in the {} list", rules.plays));
        match choice {
            Move::Pass => Ok(Description { kind: "pass", rank: 0, length: 0 }),
            Move::Play(cards) => {
                let reading = rules.plays.kept(cards, Readings::NONE).iter().next().ok_or_else(not_a_play)?;
                Ok(Description { kind: reading.kind.name(), rank: THREE + reading.low, length: reading.len })
            }
            Move::Bid(_) | Move::Times(_) => Err(not_a_play()),
        }
    }
}

#[inline]
fn write_counts(cards: Ranks, cells: &mut [i8]) {
    // A byte holds two ranks. Taking them apart in pairs compiles to a few vector instructions.
    let pairs = cards.0.to_le_bytes().map(|byte| [(byte & 15) as i8, (byte >> 4) as i8]);
    cells.copy_from_slice(&pairs.as_flattened()[..RANKS]);
}

/// All that each seat has played, by its slot.
#[inline]
pub(super) fn cards_played(history: &[(Seat, Move)]) -> [Ranks; 4] {
    let mut played = [Ranks::NONE; 4];
    for &(seat, choice) in history {
        let cards = if let Move::Play(cards) = choice { cards } else { Ranks::NONE };
        played[seat.slot()] = played[seat.slot()].plus(cards);
    }
    played
}

fn observe_bidding(view: &View<Doudizhu>, circle: Circle, row: &mut Row) {
    let game = &view.masked;
    let phases = [Phase::Bidding, Phase::Doubling, Phase::Play];
    row.marks("phase", phases.len(), phases.iter().position(|&phase| phase == game.phase));
    row.marks("first", 3, [circle.place(view.first())]);
    row.marks("landlord", 3, view.landlord().map(|seat| circle.place(seat)));
    let bids = row.part("bids", 3);
    for &(seat, choice) in view.history.iter().take(game.bids.into()) {
        if let Move::Bid(bid) = choice {
            bids[circle.place(seat)] = bid as i8;
        }
    }
    row.numbers("stake", std::iter::once(game.stake as u8));
    row.numbers("times", circle.iter().map(|seat| view.times(seat).unwrap_or(0) as u8));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plays_are_as_many_as_other_engines_number() {
        // RLCard counts a pass among its 27,472 actions.
        // OpenSpiel's 26,053 plays have some sets of cards twice.
        for (preset, plays) in [("rlcard", 27_471), ("openspiel", 25_661)] {
            let actions = Doudizhu::actions(&preset.parse().unwrap());
            assert_eq!(actions.iter().filter(|choice| matches!(choice, Move::Play(_))).count(), plays);
        }
    }

    #[test]
    fn a_play_is_described_by_its_body() {
        let describe = |text: &str| {
            let found = Doudizhu::describe(&Rules::default(), text.parse().unwrap()).ok()?;
            Some((found.kind, found.rank, found.length))
        };
        assert_eq!(describe("33TTT"), Some(("trio_pair", 10, 1)));
        assert_eq!(describe("56789T"), Some(("straight", 5, 6)));
        assert_eq!(describe("2"), Some(("solo", 15, 1)));
        assert_eq!(describe("34"), None);
    }
}
