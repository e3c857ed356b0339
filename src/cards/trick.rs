//! One trick: who follows, and who takes it.

use super::card::Card;
use super::set::CardSet;
use super::suit::Suit;
use crate::seat::{MOST_SEATS, Seat};

/// The cards that would take a trick from `card`. `trumps` is all of one suit, or empty.
#[inline]
pub(crate) fn cards_that_beat(card: Card, trumps: CardSet) -> CardSet {
    let suit = CardSet::of_suit(card.plain_suit());
    let higher = suit & CardSet(!1 << card.bit());
    higher | (trumps - suit)
}

/// One trick, to which each seat plays a card in turn. The highest trump takes it, or else the highest card of the suit led.
///
/// A joker has no suit: it takes no trick from another card, and if one is led the next card sets the suit.
///
/// ```
/// use kibitzer::Seat;
/// use kibitzer::cards::{CardSet, Suit, Trick};
///
/// let mut trick = Trick::new(&[Seat::P1, Seat::P2, Seat::P3], Seat::P2, Some(Suit::Clubs));
/// trick.play("HK".parse()?);
/// assert_eq!(trick.playable("H2 SA C5".parse()?), "H2".parse::<CardSet>()?);
/// trick.play("H2".parse()?);
/// trick.play("C3".parse()?);
/// assert_eq!(trick.winner(), Some(Seat::P1));
/// # Ok::<(), kibitzer::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trick {
    seats: &'static [Seat],
    /// The leader's place in `seats`.
    leader: usize,
    trumps: Option<Suit>,
    cards: [Card; MOST_SEATS],
    played: usize,
}

impl Trick {
    /// An empty trick among `seats`, which are in order of play.
    ///
    /// # Panics
    /// If `leader` is not one of the seats, or there are more than six.
    pub fn new(seats: &'static [Seat], leader: Seat, trumps: Option<Suit>) -> Self {
        assert!(seats.len() <= MOST_SEATS, "a trick has at most {MOST_SEATS} seats");
        let leader = seats.iter().position(|&seat| seat == leader).expect("the leader is one of the seats");
        Self { seats, leader, trumps, cards: [Card::LOWEST; MOST_SEATS], played: 0 }
    }

    fn seat_at(&self, step: usize) -> Seat {
        self.seats[(self.leader + step) % self.seats.len()]
    }

    /// The seat that plays next, or `None` once all have played.
    pub fn to_play(&self) -> Option<Seat> {
        (self.played < self.seats.len()).then(|| self.seat_at(self.played))
    }

    /// Who has played what, from the lead on.
    pub fn plays(self) -> impl Iterator<Item = (Seat, Card)> {
        (0..self.played).map(move |step| (self.seat_at(step), self.cards[step]))
    }

    /// The cards played.
    pub fn cards(&self) -> CardSet {
        self.plays().map(|(_, card)| card).collect()
    }

    /// The suit to follow, once there is one.
    pub fn suit_led(&self) -> Option<Suit> {
        self.plays().find_map(|(_, card)| card.suit())
    }

    /// The cards of `hand` in the suit led, or all of it if it has none.
    pub fn playable(&self, hand: CardSet) -> CardSet {
        let following = self.suit_led().map_or(hand, |suit| hand.in_suit(suit));
        if following.is_empty() { hand } else { following }
    }

    /// Adds the card of the seat that is to play. It does not check the card.
    ///
    /// # Panics
    /// If all have played.
    pub fn play(&mut self, card: Card) {
        assert!(self.to_play().is_some(), "every seat has played to this trick");
        self.cards[self.played] = card;
        self.played += 1;
    }

    /// The seat that takes the trick, once all have played.
    pub fn winner(&self) -> Option<Seat> {
        if self.to_play().is_some() {
            return None;
        }
        let trumps = self.trumps.map_or(CardSet::EMPTY, CardSet::of_suit);
        let mut winner = self.seat_at(0);
        let mut better = CardSet::DECK;
        for (seat, card) in self.plays() {
            if better.contains(card) {
                winner = seat;
                better = cards_that_beat(card, trumps);
            }
        }
        Some(winner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winner(cards: &str, trumps: Option<Suit>) -> Option<Seat> {
        let mut trick = Trick::new(&Seat::COMPASS, Seat::W, trumps);
        for card in cards.split(' ') {
            trick.play(card.parse().unwrap());
        }
        trick.winner()
    }

    #[test]
    fn the_highest_trump_wins_or_else_the_highest_of_the_suit_led() {
        assert_eq!(winner("D5 SA DT D9", None), Some(Seat::E));
        assert_eq!(winner("D5 SA HK C9", None), Some(Seat::W));
        assert_eq!(winner("DA C2 C3 SA", Some(Suit::Clubs)), Some(Seat::E));
        assert_eq!(winner("DA C2 C3", Some(Suit::Clubs)), None);
    }

    #[test]
    fn a_joker_sets_no_suit_and_takes_no_trick() {
        assert_eq!(winner("R D2 SA B", None), Some(Seat::N));
        assert_eq!(winner("SA R B S2", Some(Suit::Spades)), Some(Seat::W));
    }
}
