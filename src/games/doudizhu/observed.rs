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

const RANKS: usize = RANK_NAMES.len();
const RECENT_MOVES: usize = 12;
/// What a description calls the lowest rank, so that a ten is 10.
const THREE: u8 = 3;

type Counts = [i8; RANKS + 1];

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

    #[inline]
    fn key(choice: Move) -> u64 {
        // No rank has as many as 8 cards.
        match choice {
            Move::Bid(bid) => u64::from(bid) << 4 | 8,
            Move::Times(times) => u64::from(times) << 4 | 9,
            Move::Play(_) | Move::Pass => cards_of(&choice).0,
        }
    }

    #[inline(always)]
    fn observe(view: &View<Self>, row: &mut Row) {
        let circle = Circle { seats: &SEATS, viewer: view.seat };
        let to_beat = view.to_beat();
        let mut sets = [Ranks::NONE; 7 + RECENT_MOVES];
        let last_play = to_beat.map(|(_, cards, _)| cards).unwrap_or_default();
        sets[..4].copy_from_slice(&[view.hand(), view.unseen(), view.kitty().unwrap_or_default(), last_play]);
        for (cards, seat) in sets[4..7].iter_mut().zip(circle.iter()) {
            *cards = view.masked.played(seat);
        }
        for (cards, (_, choice)) in sets[7..].iter_mut().zip(view.history.iter().rev()) {
            *cards = cards_of(choice);
        }
        let counts = counts_of(sets);
        for (name, counts) in ["hand", "unseen", "kitty", "to_beat"].into_iter().zip(counts.chunks(1)) {
            write_counts(name, counts, row);
        }
        row.marks("to_beat_seat", 3, to_beat.map(|(seat, ..)| circle.place(seat)));
        write_counts("played", &counts[4..7], row);
        write_counts("recent", &counts[7..], row);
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

/// The cards that a move plays. Choosing between references keeps the compiler from a branch, which would often be mispredicted.
#[inline(always)]
fn cards_of(choice: &Move) -> Ranks {
    let played = if let Move::Play(cards) = choice { cards } else { &Ranks::NONE };
    *std::hint::select_unpredictable(matches!(choice, Move::Play(_)), played, &Ranks::NONE)
}

/// The counts of each of some cards, and a zero after them.
#[inline(always)]
fn counts_of<const SETS: usize>(cards: [Ranks; SETS]) -> [Counts; SETS] {
    /// A byte holds two ranks. As a loop over many bytes, this compiles to vector instructions.
    #[inline(never)]
    fn split(bytes: &[u8], pairs: &mut [[i8; 2]]) {
        for (byte, pair) in bytes.iter().zip(pairs) {
            *pair = [(byte & 15) as i8, (byte >> 4) as i8];
        }
    }
    let mut counts = [Counts::default(); SETS];
    split(
        cards.map(|cards| cards.0.to_le_bytes()).as_flattened(),
        counts.as_flattened_mut().as_chunks_mut().0,
    );
    counts
}

#[inline(always)]
fn write_counts(name: &'static str, sets: &[Counts], row: &mut Row) {
    for (counts, cells) in sets.iter().zip(row.part(name, sets.len() * RANKS).chunks_exact_mut(RANKS)) {
        cells.copy_from_slice(&counts[..RANKS]);
    }
}

#[inline(always)]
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
