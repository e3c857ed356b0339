//! Card play by rules of thumb, and guessing the hidden hands.

use serde_json::{Value, json};

use super::Tricks;
use super::notation::Notation;
use crate::cards::{Card, CardSet, Suit};
use crate::chance::Rng;
use crate::rulebook::Seating;
use crate::seat::Seat;

/// A match sits A North-South, then East-West.
pub(crate) fn by_partnership() -> Vec<Seating> {
    let north_south = Seating { seats_of_a: 0b0101, scored: Seat::N, role: "North-South" };
    vec![north_south, north_south.mirrored("East-West")]
}

fn highest(cards: CardSet) -> Option<Card> {
    cards.iter().next_back()
}

fn lowest(cards: CardSet) -> Option<Card> {
    cards.iter().next()
}

/// What the seat to act knows. It never tells one opponent's cards from the other's.
struct Sight<'a> {
    tricks: &'a Tricks,
    hand: CardSet,
    /// Partner's cards if they are known, as the declarer knows dummy's.
    partner: Option<CardSet>,
    /// The cards that an opponent may hold.
    outstanding: CardSet,
}

impl Sight<'_> {
    /// Those of `cards` that no outstanding card of `suit` beats.
    fn masters(&self, cards: CardSet, suit: Suit) -> CardSet {
        let above = highest(self.outstanding.in_suit(suit)).map_or(u64::MAX, |top| u64::MAX << top.bit());
        cards.in_suit(suit) & CardSet(above)
    }

    /// How good it is to lead a suit, and the card to lead from it.
    fn lead_from(&self, suit: Suit) -> Option<(i32, Card)> {
        let (own, trumps) = (self.hand.in_suit(suit), self.tricks.trumps);
        let (low, top) = (lowest(own)?, highest(own)?);
        let across = self.partner.unwrap_or_default();
        let (ours, theirs) =
            ((own | across.in_suit(suit)).len() as i32, self.outstanding.in_suit(suit).len() as i32);
        let (is_master, partner_wins) =
            (!self.masters(own, suit).is_empty(), !self.masters(across, suit).is_empty());
        let in_sequence = top.rank() >= 8 && (own | across).contains(Card::new(suit, top.rank() - 1));
        // With winners in both hands, the shorter plays its own first, so that the suit is not blocked.
        let cashes = is_master && !(partner_wins && across.in_suit(suit).len() < own.len());
        let card = if cashes || (in_sequence && !partner_wins) { top } else { low };
        let can_be_ruffed = !(self.outstanding & trumps).is_empty() && theirs < 4;
        let partner_ruffs = across.in_suit(suit).is_empty() && !(across & trumps).is_empty();
        let merit = if trumps.contains(low) {
            if self.partner.is_some() && theirs > 0 && ours > theirs {
                if is_master || partner_wins { 90 } else { 45 }
            } else {
                -20
            }
        } else if (is_master || partner_wins) && !can_be_ruffed {
            50 + 2 * (ours - theirs)
        } else if partner_ruffs {
            48
        } else {
            3 * ours - theirs + if in_sequence { 12 } else { 0 }
        };
        Some((merit, card))
    }

    /// The card that is least missed: a low one that is neither a trump nor a winner.
    fn cheapest(&self, cards: CardSet) -> Option<Card> {
        let worth = |&card: &Card| {
            let is_master = self.masters(cards, card.suit()).contains(card);
            (self.tricks.trumps.contains(card), is_master, card.rank())
        };
        Suit::ALL.iter().filter_map(|&suit| lowest(cards.in_suit(suit))).min_by_key(worth)
    }

    fn follow(&self) -> Option<Card> {
        let (tricks, playable) = (self.tricks, self.tricks.playable());
        let (is_second, is_last) = (tricks.in_trick() == 1, tricks.in_trick() == 3);
        let best = tricks.table[tricks.winning.slot()];
        let holds = is_last || self.masters(CardSet::of(best), best.suit()).contains(best);
        let winners = playable & tricks.better;
        let Some(cheap) = lowest(winners).filter(|_| !(holds && tricks.winning.sits_with(tricks.turn)))
        else {
            return self.cheapest(playable);
        };
        let is_ruff = !tricks.suit_led.contains(cheap);
        let partner_wins = || {
            is_second
                && !self.masters(self.partner.unwrap_or_default() & tricks.better, best.suit()).is_empty()
        };
        match lowest(self.masters(winners, cheap.suit())) {
            _ if is_last || (is_ruff && !partner_wins()) => Some(cheap),
            Some(master) if !is_ruff => Some(master),
            // Second hand plays low, unless it can cover an honour.
            _ if is_second => {
                if best.rank() >= 9 && !partner_wins() {
                    Some(cheap)
                } else {
                    self.cheapest(playable)
                }
            }
            // Third hand plays high, unless partner's card is already as good.
            _ => {
                let top = highest(winners)?;
                let gains =
                    (self.outstanding & tricks.better).in_suit(top.suit()).iter().any(|card| card < top);
                if gains || !tricks.winning.sits_with(tricks.turn) {
                    Some(top)
                } else {
                    self.cheapest(playable)
                }
            }
        }
    }
}

impl Tricks {
    /// A sound card for the seat to act, which plays with the seat opposite.
    pub(crate) fn heuristic(&self, sees_partner: bool) -> Card {
        let hand = self.hands[self.turn.slot()];
        let partner = sees_partner.then(|| self.hands[self.turn.after(2).slot()]);
        let unplayed = self.hands.iter().fold(CardSet::EMPTY, |all, &hand| all | hand);
        let sight =
            Sight { tricks: self, hand, partner, outstanding: unplayed - hand - partner.unwrap_or_default() };
        let lead = || Suit::ALL.iter().filter_map(|&suit| sight.lead_from(suit)).max().map(|lead| lead.1);
        if self.in_trick() == 0 { lead() } else { sight.follow() }.unwrap_or_default()
    }

    /// The playable cards, but only the lowest of those that no card of another hand or of the trick separates.
    pub(crate) fn distinct_plays(&self) -> impl Iterator<Item = Card> {
        let playable = self.playable();
        let live = self
            .hands
            .iter()
            .fold(self.trick().map(|play| play.1).collect(), |all: CardSet, &hand| all | hand);
        playable.iter().filter(move |&card| {
            let below = live.in_suit(card.suit()) & CardSet((1 << card.bit()) - 1);
            !highest(below).is_some_and(|next| playable.contains(next))
        })
    }

    /// Deals the hands that are not `seen` afresh, giving no seat a suit that it has failed to follow.
    pub(crate) fn sampler(
        self,
        seen: impl Fn(Seat) -> bool,
        played: impl Iterator<Item = (Seat, Card)>,
    ) -> impl FnMut(&mut Rng) -> Self {
        let hidden = Seat::COMPASS.map(|seat| !seen(seat));
        let everyone = (0..4).filter(|&seat| hidden[seat]).fold(0, |seats, seat| seats | 1 << seat);
        let (mut may_hold, mut led) = ([everyone; 4], Suit::Clubs);
        for (place, (seat, card)) in played.enumerate() {
            led = if place % 4 == 0 { card.suit() } else { led };
            may_hold[led as usize] &= !(usize::from(card.suit() != led) << seat.slot());
        }
        let pool =
            (0..4).filter(|&seat| hidden[seat]).fold(CardSet::EMPTY, |pool, seat| pool | self.hands[seat]);
        let room = Seat::COMPASS.map(|seat| if hidden[seat.slot()] { self.cards_left(seat) } else { 0 });
        // The suits that fewest seats may hold go first, while there is most freedom.
        let mut suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
        suits.sort_by_key(|&suit| may_hold[suit as usize].count_ones());
        move |rng| {
            let (mut sample, mut pool, mut room) = (self, pool, room);
            (0..4).filter(|&seat| hidden[seat]).for_each(|seat| sample.hands[seat] = CardSet::EMPTY);
            for suit in suits {
                let seats = may_hold[suit as usize];
                for card in pool.in_suit(suit).iter() {
                    pool = pool - CardSet::of(card);
                    let fits = |seat: usize| {
                        seats >> seat & 1 == 1
                            && (seats == everyone || leaves_room(seat, room, pool, may_hold))
                    };
                    let slots: [u32; 4] =
                        std::array::from_fn(|seat| if room[seat] > 0 && fits(seat) { room[seat] } else { 0 });
                    let slot = rng.draw(slots.iter().sum());
                    let seat = [slots[0], slots[0] + slots[1], slots[0] + slots[1] + slots[2]]
                        .iter()
                        .filter(|&&before| slot >= before)
                        .count();
                    room[seat] -= 1;
                    sample.hands[seat] = sample.hands[seat] | CardSet::of(card);
                }
            }
            sample
        }
    }
}

/// Whether `pool` can still be dealt if `seat` takes a card: by Hall's theorem, if every set of seats
/// has room for the cards that only they may hold.
fn leaves_room(seat: usize, room: [u32; 4], pool: CardSet, may_hold: [usize; 4]) -> bool {
    let holders = may_hold.iter().fold(0, |all, seats| all | seats);
    (1..16_usize).filter(|seats| seats >> seat & 1 == 1 && seats & !holders == 0).all(|seats| {
        let confined = Suit::ALL.iter().filter(|&&suit| may_hold[suit as usize] & !seats == 0);
        let free: u32 = (0..4).filter(|other| seats >> other & 1 == 1).map(|other| room[other]).sum();
        confined.map(|&suit| pool.in_suit(suit).len()).sum::<u32>() < free
    })
}

impl Notation {
    /// A hand in a bot's view, from high to low.
    pub(crate) fn hand_json(&self, hand: CardSet) -> Value {
        hand.iter().rev().map(|card| self.spell(card)).collect()
    }

    /// The fields that both bridges have in a bot's view.
    pub(crate) fn view_json(&self, tricks: &Tricks, seat: Seat, dealer: Seat) -> Value {
        json!({
            "hand": self.hand_json(tricks.hands[seat.slot()]),
            "dealer": dealer.name(),
            "trick": tricks.trick().map(|(seat, card)| json!({"seat": seat.name(), "move": self.spell(card)})).collect::<Value>(),
            "tricks_won": Seat::COMPASS.iter().map(|seat| (seat.name(), tricks.won[seat.slot()])).collect::<Value>(),
        })
    }
}
