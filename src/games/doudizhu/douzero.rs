//! A view in the encoding on which DouZero's models are trained.

use super::cards::{BLACK_JOKER, Ranks};
use super::state::{Doudizhu, HAND, KITTY, Phase, next};
use super::types::Move;
use crate::error::{Result, fail};
use crate::rulebook::View;
use crate::seat::Seat;

/// Some cards take this many numbers.
pub(crate) const CARDS: usize = 54;
/// The latest moves that are shown.
const MOVES: usize = 15;
/// From none to 13 bombs and the rocket.
const BOMB_COUNTS: usize = 15;
/// DouZero's number for each rank, from low to high.
const NUMBERS: [u8; 15] = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 17, 20, 30];

pub(crate) struct Features {
    /// `landlord`, `landlord_down` or `landlord_up`.
    pub position: &'static str,
    /// DouZero's `x_no_action`.
    pub state: Vec<i8>,
    /// DouZero's `z`.
    pub recent: Vec<i8>,
}

fn cards_of(choice: Move) -> Ranks {
    if let Move::Play(cards) = choice { cards } else { Ranks::NONE }
}

/// A move as a list of DouZero's cards. A pass has none.
pub(crate) fn numbers(choice: Move) -> impl Iterator<Item = u8> {
    cards_of(choice).iter().map(|rank| NUMBERS[usize::from(rank)])
}

pub(crate) fn encode_move(choice: Move) -> [i8; CARDS] {
    encode(cards_of(choice))
}

/// Four places for each rank, filled from the left, and one for each joker.
fn encode(cards: Ranks) -> [i8; CARDS] {
    let mut places = [0; CARDS];
    for rank in cards.at_least(1).iter() {
        let first = usize::from(4 * rank.min(BLACK_JOKER) + rank.saturating_sub(BLACK_JOKER));
        places[first..first + usize::from(cards.count(rank))].fill(1);
    }
    places
}

fn one_hot(place: u8, length: usize) -> impl Iterator<Item = i8> {
    (0..length).map(move |other| (other == usize::from(place)).into())
}

/// The view must be that of the seat to act.
pub(crate) fn features(view: &View<Doudizhu>) -> Result<Features> {
    if view.masked.phase != Phase::Play {
        fail!("DouZero knows only the play of the cards, and this game is still before it");
    }
    let landlord = view.masked.landlord;
    let down = next(landlord);
    let up = next(down);
    let played_by = |seat: Seat| view.masked.played(seat);
    let last_move_of = |seat: Seat| {
        let last = view.history.iter().rfind(|&&(mover, _)| mover == seat);
        last.map_or(Ranks::NONE, |&(_, choice)| cards_of(choice))
    };
    let to_beat = view.to_beat().map_or(Ranks::NONE, |(_, cards, _)| cards);

    let mut sets = vec![view.hand(), view.unseen()];
    let (position, others) = if view.seat == landlord {
        sets.extend([to_beat, played_by(up), played_by(down)]);
        ("landlord", [up, down])
    } else {
        let (position, partner) = if view.seat == up { ("landlord_up", down) } else { ("landlord_down", up) };
        sets.extend([played_by(landlord), played_by(partner), to_beat]);
        sets.extend([last_move_of(landlord), last_move_of(partner)]);
        (position, [landlord, partner])
    };
    let mut state: Vec<i8> = sets.into_iter().flat_map(encode).collect();
    for seat in others {
        let most_cards = if seat == landlord { HAND + KITTY } else { HAND };
        state.extend(one_hot(view.left(seat) - 1, most_cards));
    }
    state.extend(one_hot(view.bombs(), BOMB_COUNTS));

    // A bid has no cards, and so looks like the padding before the first play.
    let latest = &view.history[view.history.len().saturating_sub(MOVES)..];
    let mut recent = vec![0; (MOVES - latest.len()) * CARDS];
    recent.extend(latest.iter().flat_map(|&(_, choice)| encode_move(choice)));
    Ok(Features { position, state, recent })
}
