//! Reading and writing cards, hands and the events of trick play, in either game's names for ranks.

use super::state::{Hands, TrickEvent, Tricks};
use crate::cards::{Card, CardSet, Suit, code_of, is_in_words, split_code, split_suit, tidy};
use crate::error::{Error, Result};
use crate::json::{Fields, Fragment, Out, Value, fragments};
use crate::rulebook::{Checked, GivenDeal, PlainCells, RuleName, Violation};
use crate::seat::Seat;

const NUMBERS_OF_PICTURES: [(&str, &str); 4] = [("A", "1"), ("J", "11"), ("Q", "12"), ("K", "13")];

/// How one game spells its cards.
pub(crate) struct Notation {
    /// From low to high, as in a log.
    ranks: [&'static str; 13],
    /// From low to high, as in a sentence.
    pub(super) words: [&'static str; 13],
    /// The number of the lowest rank in a three-digit code.
    lowest_code: u8,
    /// `H5` by the card's bit.
    names: [Fragment<8>; 64],
    /// `"H5",` by the card's bit.
    listed: [Fragment<8>; 64],
    /// `"H5"]` by the card's bit.
    last: [Fragment<8>; 64],
    /// `":"H5"}` by the card's bit.
    closing: [Fragment<8>; 64],
    /// A card by its [`key`].
    by_key: [Card; 1024],
    /// A card's name or code, as [`Value::short`] gives it, and the card; by the [`short_key`].
    by_short: [(u32, Card); 512],
}

impl Notation {
    pub(crate) const fn new(ranks: [&'static str; 13], words: [&'static str; 13], lowest_code: u8) -> Self {
        let mut by_key = [Card::from_bit(0); 1024];
        let mut by_short = [(u32::MAX, Card::LOWEST); 512];
        let mut place = 0;
        while place < 52 {
            let suit = Suit::at(place / 13);
            let rank = ranks[place % 13].as_bytes();
            let last_byte = if rank.len() > 1 { rank[1] } else { b'"' };
            let key = key([b'"', suit.name().as_bytes()[0], rank[0], last_byte]);
            assert!(by_key[key].bit() == 0, "two cards share a key");
            let card = Card::at(suit, (place % 13) as u8);
            by_key[key] = card;
            let last_byte = if rank.len() > 1 { rank[1] } else { 0 };
            let name = u32::from_le_bytes([suit.name().as_bytes()[0], rank[0], last_byte, 0]);
            let code = code_of(suit, card.rank_place() + lowest_code) as u32;
            let code =
                u32::from_le_bytes(*b"000\0") + code / 100 + ((code / 10 % 10) << 8) + ((code % 10) << 16);
            by_short[short_key(code)] = (code, card);
            by_short[short_key(name)] = (name, card);
            place += 1;
        }
        let names = fragments!(64, |bit| [Suit::at(bit / 16).name(), ranks[bit % 16 % 13]]);
        let listed = fragments!(64, |bit| ["\"", Suit::at(bit / 16).name(), ranks[bit % 16 % 13], "\","]);
        let last = fragments!(64, |bit| ["\"", Suit::at(bit / 16).name(), ranks[bit % 16 % 13], "\"]"]);
        let closing = fragments!(64, |bit| ["\":\"", Suit::at(bit / 16).name(), ranks[bit % 16 % 13], "\"}"]);
        Self { ranks, words, lowest_code, names, listed, last, closing, by_key, by_short }
    }

    pub(crate) fn rank(&self, card: Card) -> &'static str {
        self.ranks[usize::from(card.rank_place())]
    }

    /// The rank as in a three-digit code.
    pub(crate) fn number(&self, card: Card) -> u8 {
        card.rank_place() + self.lowest_code
    }

    pub(crate) fn name(&self, card: Card) -> &str {
        self.names[card.bit()].as_str()
    }

    pub(crate) fn spell(&self, card: Card) -> String {
        self.name(card).to_owned()
    }

    #[inline]
    pub(crate) fn write_card(&self, card: Card, out: &mut Vec<u8>) {
        out.fragment(&self.names[card.bit()]);
    }

    /// The rank that a tidy text names.
    pub(crate) fn parse_rank(&self, text: &str) -> Option<u8> {
        match self.ranks.iter().position(|&rank| rank == text) {
            Some(rank) => Some(rank as u8),
            None => (text == "10").then(|| 10 - self.lowest_code),
        }
    }

    /// The card whose own name or code has these bytes, the first lowest.
    #[inline]
    pub(crate) fn look_up(&self, bytes: u64) -> Option<Card> {
        let (known, card) = self.by_short[short_key(bytes as u32)];
        (u64::from(known) == bytes).then_some(card)
    }

    #[inline]
    fn read_card(&self, card: Value) -> Result<Card> {
        self.look_up(card.short()).map_or_else(|| self.parse_any_spelling(card.word()?), Ok)
    }

    #[inline]
    pub(crate) fn parse(&self, text: &str) -> Result<Card> {
        let known = match *text.as_bytes() {
            [first, second] => {
                let name = [first.to_ascii_uppercase(), second.to_ascii_uppercase(), 0, 0];
                self.look_up(u32::from_le_bytes(name).into())
            }
            [first, second, third @ 1..=255] => {
                self.look_up(u32::from_le_bytes([first, second, third, 0]).into())
            }
            _ => None,
        };
        known.map_or_else(|| self.parse_any_spelling(text), Ok)
    }

    fn parse_any_spelling(&self, text: &str) -> Result<Card> {
        let tidied = tidy(text);
        let parts = match split_code(&tidied) {
            Some((suit, number)) => number.checked_sub(self.lowest_code).map(|rank| (suit, rank)),
            None => split_suit(&tidied).and_then(|(suit, rank)| {
                // Where ranks are numbers, only a card in words may have the name of a picture.
                let of_picture =
                    || NUMBERS_OF_PICTURES.iter().find(|(name, _)| *name == rank && is_in_words(text));
                Some((suit, self.parse_rank(rank).or_else(|| self.parse_rank(of_picture()?.1))?))
            }),
        };
        let expected = || format!("a card: a suit (S, H, D, C) and {} to {}", self.ranks[0], self.ranks[12]);
        let card = parts.filter(|&(_, rank)| rank < 13).map(|(suit, rank)| Card::at(suit, rank));
        card.ok_or_else(|| Error::is_not(text, expected()))
    }

    pub(crate) fn read_hands(&self, fields: &Fields) -> Result<Checked<Hands>> {
        fields.need("hands", |given| {
            let mut hands = Hands::default();
            let mut count = 0;
            given.each_seat(&Seat::COMPASS, |seat, hand| {
                let (mut cards, mut held) = (hand.items()?, CardSet::default());
                count +=
                    cards.pass_shorts(|bytes| self.look_up(bytes).map(|card| held.insert(card)).is_some());
                hands[seat.slot()] = held;
                cards.try_for_each(|card| {
                    hands[seat.slot()].insert(self.read_card(card)?);
                    count += 1;
                    Ok(())
                })
            })?;
            if count == 52 && is_whole_deal(&hands) {
                return Ok(Ok(hands));
            }
            // Only the lists can say what is wrong.
            let lists = given.by_seat(&Seat::COMPASS, |hand| {
                let mut cards = Vec::new();
                hand.each(|card| self.read_card(card).map(|card| cards.push(card)))?;
                Ok(cards)
            })?;
            Ok(self.check_hands(&lists))
        })
    }

    pub(crate) fn check_given(&self, given: &GivenDeal) -> Checked<Hands> {
        let lists = &given.hands[..Seat::COMPASS.len()];
        let hands: Hands =
            std::array::from_fn(|seat| lists[seat].iter().map(|&bit| Card::from_bit(bit.into())).collect());
        if lists.iter().all(|list| list.len() == 13) && is_whole_deal(&hands) {
            return Ok(hands);
        }
        self.check_hands(&Vec::from_iter(lists.iter().map(|list| Card::from_bits(list))))
    }

    /// Turns the cards of North, East, South and West into a sound deal.
    pub(crate) fn check_hands(&self, lists: &[Vec<Card>]) -> Result<Hands, Violation> {
        for (seat, cards) in Seat::COMPASS.iter().zip(lists) {
            Violation::unless_sized(seat.word(), cards.len(), 13)?;
        }
        self.check_known_cards(lists)
    }

    /// The same for a part of a deal, whose hands may be short or missing.
    pub(crate) fn check_known_cards(&self, lists: &[Vec<Card>]) -> Result<Hands, Violation> {
        for (seat, cards) in Seat::COMPASS.iter().zip(lists) {
            if cards.len() > 13 {
                Violation::unless_sized(seat.word(), cards.len(), 13)?;
            }
        }
        let mut hands = Hands::default();
        for (seat, cards) in Seat::COMPASS.into_iter().zip(lists) {
            for &card in cards {
                let holder = Seat::COMPASS.iter().find(|holder| hands[holder.slot()].contains(card));
                if let Some(holder) = holder {
                    let again =
                        if *holder == seat { "twice".to_owned() } else { format!("and to {}", seat.word()) };
                    let message = format!("{} is dealt to {} {again}", self.tell(card), holder.word());
                    return Err(Violation::new(RuleName::DUPLICATE_CARD, message));
                }
                hands[seat.slot()] = hands[seat.slot()] | CardSet::of(card);
            }
        }
        Ok(hands)
    }

    /// Reads a `lead`, a `play` or a `trick_win`.
    #[inline(always)]
    pub(crate) fn read_event(&self, name: &str, fields: &Fields) -> Result<TrickEvent> {
        let seat = fields.seat("seat", &Seat::COMPASS)?;
        if name == "trick_win" {
            return Ok(TrickEvent::Win { seat });
        }
        let card = fields.need("card", |card| self.read_card(card))?;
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
                let lowest = cards.next().unwrap_or(Card::LOWEST);
                for card in cards.rev() {
                    out.fragment(&self.listed[card.bit()]);
                }
                out.fragment(&self.last[lowest.bit()]);
            },
        );
    }

    #[inline(always)]
    pub(crate) fn write_event(&self, event: &TrickEvent, out: &mut impl Out) {
        static OPENINGS: [Fragment<32>; 8] = fragments!(8, |place| [
            r#",{"type":""#,
            ["play", "lead"][place / 4],
            r#"","seat":""#,
            Seat::compass(place).name(),
            r#"","card"#
        ]);
        static WINS: [Fragment<32>; 4] =
            fragments!(4, |seat| [r#",{"type":"trick_win","seat":""#, Seat::compass(seat).name(), "\"}"]);
        match *event {
            TrickEvent::Card { seat, card, leads } => {
                out.bytes(OPENINGS[usize::from(leads) * 4 + seat.slot()].whole());
                out.fragment(&self.closing[card.bit()]);
            }
            TrickEvent::Win { seat } => out.bytes(WINS[seat.slot()].whole()),
        }
    }

    /// The `trick`, `suit` and `rank` of an event in `--per-event`.
    #[inline]
    pub(crate) fn write_event_cells(&self, tricks: &Tricks, event: &TrickEvent, cells: &mut PlainCells) {
        cells.number(tricks.completed() + 1);
        if let TrickEvent::Card { card, .. } = *event {
            cells.word(card.plain_suit().name());
            cells.word(self.rank(card));
        }
    }

    /// See [`Logged::peek`](crate::rulebook::Logged::peek).
    #[inline]
    pub(crate) fn peek(&self, tricks: &Tricks, text: &[u8]) -> Option<TrickEvent> {
        const QUOTE_AT: usize = r#",{"type":"play","seat":"N","card":"#.len();
        let quoted = text.get(QUOTE_AT..)?.first_chunk()?;
        Some(tricks.event(tricks.turn, self.by_key[key(*quoted)]))
    }
}

fn is_whole_deal(hands: &Hands) -> bool {
    let [north, east, south, west] = *hands;
    hands.iter().all(|hand| hand.len() == 13) && north | east | south | west == CardSet::DECK
}

/// A hash of a card's opening quote and the three bytes after it. No two cards share one.
#[inline]
const fn key(bytes: [u8; 4]) -> usize {
    (u32::from_le_bytes(bytes).wrapping_mul(0x1132_D8FB) >> 22) as usize
}

/// A hash of a card's name or code. No two share one.
#[inline]
const fn short_key(bytes: u32) -> usize {
    (bytes.wrapping_mul(0x5FA1_1FA5) >> 23) as usize
}
