//! Reading and writing cards, hands and the events of trick play, in either game's names for ranks.

use super::{Hands, TrickEvent, Tricks};
use crate::cards::{Card, CardSet, Suit, split_code, split_suit, tidy};
use crate::error::{Error, Result};
use crate::game::{Fields, Fragment, Out, Rule, Seat, Violation, fragments};

/// How one game spells its cards.
pub(crate) struct Notation {
    /// From low to high, as in a log.
    ranks: [&'static str; 13],
    /// From low to high, as in a sentence.
    pub(super) words: [&'static str; 13],
    /// The number of the lowest rank in a three-digit code.
    lowest_code: u8,
    /// `"H5",` by the card's bit.
    listed: [Fragment<8>; 64],
    /// `"H5"]` by the card's bit.
    last: [Fragment<8>; 64],
    /// `H5"}` by the card's bit.
    closing: [Fragment<8>; 64],
    /// A rank by [`rank_key`].
    rank_by_bytes: [u8; 1024],
}

impl Notation {
    pub(crate) const fn new(ranks: [&'static str; 13], words: [&'static str; 13], lowest_code: u8) -> Self {
        let mut rank_by_bytes = [0; 1024];
        let mut rank = 0;
        while rank < 13 {
            let spelled = ranks[rank].as_bytes();
            rank_by_bytes[rank_key(spelled[0], if spelled.len() > 1 { spelled[1] } else { b'"' })] =
                rank as u8;
            rank += 1;
        }
        let listed = fragments!(64, |bit| ["\"", Suit::at(bit / 16).name(), ranks[bit % 16 % 13], "\","]);
        let last = fragments!(64, |bit| ["\"", Suit::at(bit / 16).name(), ranks[bit % 16 % 13], "\"]"]);
        let closing = fragments!(64, |bit| [Suit::at(bit / 16).name(), ranks[bit % 16 % 13], "\"}"]);
        Self { ranks, words, lowest_code, listed, last, closing, rank_by_bytes }
    }

    pub(crate) fn rank(&self, card: Card) -> &'static str {
        self.ranks[usize::from(card.rank())]
    }

    /// The rank as in a three-digit code.
    pub(crate) fn number(&self, card: Card) -> u8 {
        card.rank() + self.lowest_code
    }

    pub(crate) fn spell(&self, card: Card) -> String {
        format!("{}{}", card.suit(), self.rank(card))
    }

    /// The rank that a tidy text names.
    pub(crate) fn parse_rank(&self, text: &str) -> Option<u8> {
        match self.ranks.iter().position(|&rank| rank == text) {
            Some(rank) => Some(rank as u8),
            None => (text == "10").then(|| 10 - self.lowest_code),
        }
    }

    pub(crate) fn parse(&self, text: &str) -> Result<Card> {
        let tidied = tidy(text);
        let parts = match split_code(&tidied) {
            Some((suit, number)) => number.checked_sub(self.lowest_code).map(|rank| (suit, rank)),
            None => split_suit(&tidied).and_then(|(suit, rank)| Some((suit, self.parse_rank(rank)?))),
        };
        let expected = || format!("a card: a suit (S, H, D, C) and {} to {}", self.ranks[0], self.ranks[12]);
        let card = parts.filter(|&(_, rank)| rank < 13).map(|(suit, rank)| Card::new(suit, rank));
        card.ok_or_else(|| Error::is_not(text, expected()))
    }

    pub(crate) fn read_hands(&self, fields: &Fields) -> Result<Result<Hands, Violation>> {
        let lists = fields.need("hands", |hands| {
            hands.by_seat(&Seat::COMPASS, |hand| {
                let mut cards = Vec::with_capacity(13);
                hand.each(|card| self.parse(&card.word()?).map(|card| cards.push(card)))?;
                Ok(cards)
            })
        })?;
        Ok(self.check_hands(&lists))
    }

    /// Turns the cards of North, East, South and West into a sound deal.
    pub(crate) fn check_hands(&self, lists: &[Vec<Card>]) -> Result<Hands, Violation> {
        for (seat, cards) in Seat::COMPASS.iter().zip(lists) {
            Violation::unless_sized(seat.word(), cards.len(), 13)?;
        }
        let mut hands = Hands::default();
        for (seat, cards) in Seat::COMPASS.into_iter().zip(lists) {
            for &card in cards {
                if let Some(holder) = Seat::COMPASS.iter().find(|holder| hands[holder.index()].contains(card))
                {
                    let again =
                        if *holder == seat { "twice".to_owned() } else { format!("and to {}", seat.word()) };
                    let message = format!("{} is dealt to {} {again}", self.tell(card), holder.word());
                    return Err(Violation::new(Rule::DuplicateCard, message));
                }
                hands[seat.index()] = hands[seat.index()] | CardSet::of(card);
            }
        }
        Ok(hands)
    }

    /// Reads a `lead`, a `play` or a `trick_win`.
    pub(crate) fn read_event(&self, name: &str, fields: &Fields) -> Result<TrickEvent> {
        let seat = fields.seat("seat", &Seat::COMPASS)?;
        if name == "trick_win" {
            return Ok(TrickEvent::Win { seat });
        }
        let card = fields.need("card", |card| self.parse(&card.word()?))?;
        Ok(TrickEvent::Card { seat, card, leads: name == "lead" })
    }

    #[inline(always)]
    pub(crate) fn write_hands(&self, hands: &Hands, out: &mut impl Out) {
        out.text(r#""hands":"#);
        out.by_seat(
            &Seat::COMPASS,
            #[inline(always)]
            |out, seat| {
                out.text("[");
                let mut cards = hands[seat].iter();
                let lowest = cards.next().unwrap_or_default();
                for card in cards.rev() {
                    out.fragment(&self.listed[card.bit()]);
                }
                out.fragment(&self.last[lowest.bit()]);
            },
        );
    }

    #[inline(always)]
    pub(crate) fn write_event(&self, event: &TrickEvent, out: &mut impl Out) {
        match *event {
            TrickEvent::Card { seat, card, leads } => {
                out.text(if leads { r#",{"type":"lead","seat":""# } else { r#",{"type":"play","seat":""# });
                out.letter(b"NESW"[seat.index()]);
                out.text(r#"","card":""#);
                out.fragment(&self.closing[card.bit()]);
            }
            TrickEvent::Win { seat } => {
                out.text(r#",{"type":"trick_win","seat":""#);
                out.letter(b"NESW"[seat.index()]);
                out.text("\"}");
            }
        }
    }

    /// The `trick`, `suit` and `rank` of an event in `--per-event`.
    pub(crate) fn event_cells(&self, tricks: &Tricks, event: &TrickEvent) -> Vec<String> {
        let (suit, rank) = match *event {
            TrickEvent::Card { card, .. } => (card.suit().name(), self.rank(card)),
            TrickEvent::Win { .. } => ("", ""),
        };
        vec![(tricks.completed() + 1).to_string(), suit.to_owned(), rank.to_owned()]
    }

    /// See [`Logged::peek`](crate::game::Logged::peek).
    #[inline(always)]
    pub(crate) fn peek(&self, tricks: &Tricks, text: &[u8]) -> Option<TrickEvent> {
        const CARD_AT: usize = r#",{"type":"play","seat":"N","card":""#.len();
        let &[suit, first, second] = text.get(CARD_AT..)?.first_chunk()?;
        // The low five bits of C, D, H and S are 3, 4, 8 and 19; this holds two bits for each.
        const SUIT_BY_LETTER: u64 = 1 << (2 * 4) | 2 << (2 * 8) | 3 << (2 * 19);
        let suit = Suit::at((SUIT_BY_LETTER >> (2 * (suit & 31))) as usize);
        Some(tricks.event(tricks.turn, Card::new(suit, self.rank_by_bytes[rank_key(first, second)])))
    }
}

/// A small number that differs for the first two bytes of any two ranks in a log.
#[inline(always)]
const fn rank_key(first: u8, second: u8) -> usize {
    (second as usize & 7 | (second as usize & 16) >> 1) << 6 | first as usize & 63
}
