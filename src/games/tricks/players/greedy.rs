//! Card play by rules of thumb.

use crate::cards::{Card, CardSet, Suit};
use crate::games::tricks::state::Tricks;

fn highest(cards: CardSet) -> Option<Card> {
    cards.iter().next_back()
}

fn lowest(cards: CardSet) -> Option<Card> {
    cards.iter().next()
}

/// What the seat to act knows. It never tells one opponent's cards from the other's.
struct Knowledge<'a> {
    tricks: &'a Tricks,
    hand: CardSet,
    /// Partner's cards if they are known, as the declarer knows dummy's.
    partner: Option<CardSet>,
    /// The cards that an opponent may hold.
    outstanding: CardSet,
}

impl Knowledge<'_> {
    /// Those of `cards` that no outstanding card of `suit` beats.
    fn masters(&self, cards: CardSet, suit: Suit) -> CardSet {
        let above = highest(self.outstanding.in_suit(suit)).map_or(u64::MAX, |top| u64::MAX << top.bit());
        cards.in_suit(suit) & CardSet(above)
    }

    /// How good it is to lead a suit, and the card to lead from it.
    fn lead_from(&self, suit: Suit) -> Option<(i32, Card)> {
        let trumps = self.tricks.trumps;
        let own = self.hand.in_suit(suit);
        let low = lowest(own)?;
        let top = highest(own)?;
        let across = self.partner.unwrap_or_default();
        let ours = (own | across.in_suit(suit)).size() as i32;
        let theirs = self.outstanding.in_suit(suit).size() as i32;
        let is_master = !self.masters(own, suit).is_empty();
        let partner_wins = !self.masters(across, suit).is_empty();
        let in_sequence =
            top.rank_place() >= 8 && (own | across).contains(Card::at(suit, top.rank_place() - 1));
        // With winners in both hands, the shorter plays its own first, so that the suit is not blocked.
        let cashes = is_master && !(partner_wins && across.in_suit(suit).size() < own.size());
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
            let is_master = self.masters(cards, card.plain_suit()).contains(card);
            (self.tricks.trumps.contains(card), is_master, card.rank_place())
        };
        Suit::ALL.iter().filter_map(|&suit| lowest(cards.in_suit(suit))).min_by_key(worth)
    }

    fn follow(&self) -> Option<Card> {
        self.winner_to_play().or_else(|| self.cheapest(self.tricks.playable()))
    }

    /// The card with which to take over the trick, if that is possible and wise.
    fn winner_to_play(&self) -> Option<Card> {
        let tricks = self.tricks;
        let is_second = tricks.in_trick() == 1;
        let is_last = tricks.in_trick() == 3;
        let best = tricks.table[tricks.winning.slot()];
        let best_is_partners = tricks.winning.sits_with(tricks.turn);
        if best_is_partners && (is_last || self.masters(CardSet::of(best), best.plain_suit()).contains(best))
        {
            return None;
        }
        let winners = tricks.playable() & tricks.better;
        let cheap = lowest(winners)?;
        let is_ruff = !tricks.suit_led.contains(cheap);
        let partners_winners = self.partner.unwrap_or_default() & tricks.better;
        let partner_will_win = || is_second && !self.masters(partners_winners, best.plain_suit()).is_empty();
        if is_last || (is_ruff && !partner_will_win()) {
            return Some(cheap);
        }
        if !is_ruff && let Some(master) = lowest(self.masters(winners, cheap.plain_suit())) {
            return Some(master);
        }
        // Second hand plays low, unless it can cover an honour.
        if is_second {
            return (best.rank_place() >= 9 && !partner_will_win()).then_some(cheap);
        }
        // Third hand plays high, unless partner's card is already as good.
        let top = highest(winners)?;
        let threats = (self.outstanding & tricks.better).in_suit(top.plain_suit());
        let gains = threats.iter().any(|card| card < top);
        (gains || !best_is_partners).then_some(top)
    }

    fn lead(&self) -> Option<Card> {
        let (_, card) = Suit::ALL.iter().filter_map(|&suit| self.lead_from(suit)).max()?;
        Some(card)
    }
}

impl Tricks {
    /// A sound card for the seat to act, which plays with the seat opposite.
    pub(crate) fn heuristic(&self, sees_partner: bool) -> Card {
        let hand = self.hands[self.turn.slot()];
        let partner = sees_partner.then(|| self.hands[self.turn.after(2).slot()]);
        let outstanding = self.unplayed() - hand - partner.unwrap_or_default();
        let known = Knowledge { tricks: self, hand, partner, outstanding };
        let card = if self.in_trick() == 0 { known.lead() } else { known.follow() };
        card.unwrap_or(Card::LOWEST)
    }

    #[inline]
    pub(crate) fn unplayed(&self) -> CardSet {
        self.hands.iter().fold(CardSet::EMPTY, |all, &hand| all | hand)
    }

    /// The playable cards, but only the lowest of those that no card of another hand or of the trick separates.
    pub(crate) fn distinct_plays(&self) -> impl Iterator<Item = Card> {
        let playable = self.playable();
        let in_trick: CardSet = self.trick().map(|(_, card)| card).collect();
        let live = self.unplayed() | in_trick;
        playable.iter().filter(move |&card| {
            let below = live.in_suit(card.plain_suit()) & CardSet((1 << card.bit()) - 1);
            !highest(below).is_some_and(|next| playable.contains(next))
        })
    }
}
