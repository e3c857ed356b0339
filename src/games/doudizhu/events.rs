//! Dou Dizhu in a record.

use super::bidding::{CALL, TOP_BID};
use super::cards::{Cards, RANK_NAMES, card_at};
use super::fast::peek;
use super::notation::{Gathered, Named, bare_ranks, read_cards, suited_card};
use super::plays::{KINDS, Kind, Readings};
use super::state::{Doudizhu, HAND, KITTY, Phase, SEATS};
use super::switches::{Bidding, Doubling, Rules};
use super::types::{Deal, Event, Laid, Move};
use crate::bits::ones;
use crate::error::{Error, Result, fail};
use crate::json::{Fields, Fragment, Out, Value, fragments};
use crate::rulebook::{Checked, Escape, Game, Logged, RuleName, Rulebook, Violation};
use crate::seat::Seat;
use crate::words::{joined, whole_number};

const TOP_STAKE: u16 = 1000;
/// The most `times` that can be read. The rules allow far less.
const TOP_TIMES: u16 = 1000;

/// As [`Value::short`] gives it.
const PASS: u64 = u64::from_le_bytes(*b"pass\0\0\0\0");

/// An entry of a move list.
#[derive(Clone, Copy)]
pub(crate) enum Listed {
    Pass,
    Bid(u8),
    Landlord(Seat, u16),
    Times(u16),
    Cards(Laid),
}

impl std::str::FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Doudizhu::read_move(&Rules::default(), text, &mut Suited::default())? {
            Listed::Pass | Listed::Bid(0) => Ok(Self::Pass),
            Listed::Bid(bid) => Ok(Self::Bid(bid)),
            Listed::Times(times) => Ok(Self::Times(times)),
            Listed::Cards(_) => text.parse().map(Self::Play),
            Listed::Landlord(..) => Err(Error::is_not(text, "a move that a player can make")),
        }
    }
}

/// Whether the record's cards have suits, once a card has shown it.
#[derive(Default)]
pub(crate) struct Suited(Option<bool>);

impl Suited {
    #[inline]
    pub(super) fn note(&mut self, cards: &Gathered) -> Result<()> {
        for (seen, suited) in [(cards.with_suits, true), (cards.without_suits, false)] {
            if seen && *self.0.get_or_insert(suited) != suited {
                fail!("the record mixes cards that have a suit with cards that have none");
            }
        }
        Ok(())
    }
}

/// Reads a list of cards, or one string of them.
#[inline(always)]
fn read_list(value: Value, gathered: &mut Gathered) -> Result<()> {
    if value.is_list() {
        // Nearly every list has different cards, named as we name them.
        let mut cards = Cards::NONE;
        let mut items = value.items()?;
        let count = items.pass_shorts(|bytes| {
            cards = cards.with(suited_card(bytes));
            true
        });
        if items.next().is_none() && cards.len() as usize == count && gathered.add_suited(cards) {
            return Ok(());
        }
    }
    read_any_list(value, gathered)
}

fn read_any_list(value: Value, gathered: &mut Gathered) -> Result<()> {
    if value.is_string() {
        return read_cards(value.word()?, |card| gathered.add(card));
    }
    value.each(|item| {
        if let Some(rank) =
            bare_ranks(item.short()).filter(|ranks| ranks.len() == 1).and_then(|one| one.iter().next())
        {
            gathered.add(Named { rank, suit: None });
            return Ok(());
        }
        let word = item.word()?;
        let before = gathered.count;
        read_cards(word, |card| gathered.add(card))?;
        if gathered.count == before + 1 { Ok(()) } else { Err(Error::is_not(word, "one card")) }
    })
}

fn laid(cards: Gathered) -> Laid {
    match cards.surplus {
        Some(card) => Laid::Surplus(card),
        None if cards.with_suits => Laid::Suited(cards.cards),
        None => Laid::Suitless(cards.cards.ranks()),
    }
}

/// No cards are a pass, as in DouZero's logs.
#[inline]
pub(super) fn play_of(cards: Gathered, suited: &mut Suited) -> Result<Listed> {
    // Bare ranks are the notation of moves, whether or not the deal has suits.
    if cards.with_suits {
        suited.note(&cards)?;
    }
    Ok(if cards.count == 0 { Listed::Pass } else { Listed::Cards(laid(cards)) })
}

/// What a move may look like under these rules, for a message.
fn example_moves(rules: &Rules) -> String {
    let bid = if rules.bidding == Bidding::Grab { "`call`, `grab`" } else { "`bid 2`" };
    let times = if rules.doubling == Doubling::None { "" } else { "`times 2`, " };
    format!("a move: `pass`, {bid}, {times}or ranks such as `33344`")
}

/// One hand or the kitty.
#[derive(Clone, Copy, Default)]
pub(super) struct Packet {
    pub cards: Cards,
    /// How many cards the record names for it, surplus ones too.
    pub size: usize,
}

pub(super) fn check_deal(
    rules: &Rules,
    first: Seat,
    hands: &[Packet],
    kitty: Packet,
    deck: &Gathered,
) -> Result<Deal, Violation> {
    let first_holds_kitty =
        rules.bidding == Bidding::None && kitty.size == 0 && hands[first.slot()].size != HAND;
    for (seat, hand) in SEATS.into_iter().zip(hands) {
        let expected = if first_holds_kitty && seat == first { HAND + KITTY } else { HAND };
        Violation::unless_sized(seat.word(), hand.size, expected)?;
    }
    Violation::unless_sized("the kitty", kitty.size, if first_holds_kitty { 0 } else { KITTY })?;
    if let Some(card) = deck.surplus {
        return Err(Violation::new(RuleName::DUPLICATE_CARD, format!("the deal has {}", card.tell_excess())));
    }
    let hands = [hands[0].cards, hands[1].cards, hands[2].cards];
    Ok(Deal { first, hands, kitty: kitty.cards, suited: deck.with_suits })
}

/// Added to a card's bit, these give its other spellings in [`CARDS`].
const AFTER_COMMA: usize = 64;
const SUITLESS: usize = 128;

/// By a card's bit: `"S3"`, `,"S3"`, and the same without suits.
static CARDS: [Fragment<8>; 256] = fragments!(256, |place| {
    let (rank, suit) = card_at(place as u32 % 64 % 60);
    let suit = match suit {
        Some(suit) if place & SUITLESS == 0 => suit.name(),
        _ => "",
    };
    [if place & AFTER_COMMA == 0 { "\"" } else { ",\"" }, suit, RANK_NAMES[rank as usize], "\""]
});

#[inline(always)]
fn write_cards(bits: impl Iterator<Item = u32>, suited: bool, out: &mut impl Out) {
    out.text("[");
    let mut table = if suited { 0 } else { SUITLESS };
    for bit in bits {
        out.fragment(&CARDS[table | bit as usize & 63]);
        table |= AFTER_COMMA;
    }
    out.text("]");
}

impl Logged for Doudizhu {
    const TYPES: &'static [&'static str] =
        &["lead", "play", "pass", "trick_win", "bid", "landlord", "double"];
    type Reading = Suited;
    type Listed = Listed;

    fn read_deal(rules: &Rules, fields: &Fields, suited: &mut Suited) -> Result<Checked<Deal>> {
        let first = fields.seat("first", Self::SEATS)?;
        let mut deck = Gathered::default();
        let mut read_packet = |value: Value| {
            let before = deck;
            read_list(value, &mut deck)?;
            Ok(Packet { cards: deck.cards.without(before.cards), size: deck.count - before.count })
        };
        let mut hands = [Packet::default(); 3];
        fields.need("hands", |given| {
            given.each_seat(Self::SEATS, |seat, hand| {
                read_packet(hand).map(|packet| hands[seat.slot()] = packet)
            })
        })?;
        let kitty = fields.need("kitty", read_packet)?;
        suited.note(&deck)?;
        Ok(check_deal(rules, first, &hands, kitty, &deck))
    }

    #[inline(always)]
    fn read_event(_: &Self::Rules, name: &str, fields: &Fields, suited: &mut Suited) -> Result<Event> {
        let seat = fields.seat("seat", Self::SEATS)?;
        Ok(match name {
            "bid" => Event::Bid { seat, bid: fields.need("bid", |bid| bid.whole(0..=TOP_BID))? },
            "landlord" => {
                Event::Landlord { seat, stake: fields.need("stake", |stake| stake.whole(1..=TOP_STAKE))? }
            }
            "double" => {
                Event::Double { seat, times: fields.need("times", |times| times.whole(1..=TOP_TIMES))? }
            }
            "pass" => Event::Pass { seat },
            "trick_win" => Event::TrickWin { seat },
            _ => {
                let mut cards = Gathered::default();
                fields.need(
                    "cards",
                    #[inline(always)]
                    |list| read_list(list, &mut cards),
                )?;
                suited.note(&cards)?;
                let kind = fields
                    .maybe(
                        "kind",
                        #[inline(always)]
                        |kind| kind.one_of("kind of play", Kind::NAMES),
                    )?
                    .map(|place| Kind::numbered(place as u8));
                Event::Play { seat, leads: name == "lead", cards: laid(cards), kind, kept: Readings::NONE }
            }
        })
    }

    #[inline(always)]
    fn read_short_move(bytes: u64) -> Option<Listed> {
        if bytes == PASS {
            return Some(Listed::Pass);
        }
        if let [b'b', b'i', b'd', b' ', bid @ b'0'..=b'3', 0, 0, 0] = bytes.to_le_bytes() {
            return Some(Listed::Bid(bid - b'0'));
        }
        bare_ranks(bytes).map(|ranks| Listed::Cards(Laid::Suitless(ranks)))
    }

    /// For passes and plays this needs half the instructions of the usual way.
    #[inline(always)]
    fn play_short_move(&mut self, bytes: u64, mut keep: impl FnMut(Event)) -> bool {
        if self.phase != Phase::Play {
            return self.check_and_play_short_move(bytes, keep);
        }
        if bytes == PASS && !self.must_lead() {
            let pass = Event::Pass { seat: self.turn };
            keep(pass);
            self.apply_unchecked(pass, keep);
            return true;
        }
        let Some(ranks) = bare_ranks(bytes) else { return false };
        let kept = self.rules.plays.kept(ranks, self.to_beat);
        if kept.is_empty() || !self.ranks(self.turn).contains(ranks) {
            return false;
        }
        let play = self.play_event(ranks, kept);
        self.play(Laid::Suitless(ranks), kept);
        keep(play);
        true
    }

    fn read_move(rules: &Self::Rules, text: &str, suited: &mut Suited) -> Result<Listed> {
        let lower = text.to_ascii_lowercase();
        Ok(match lower.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            ["pass"] => Listed::Pass,
            ["bid", bid] => Listed::Bid(whole_number(bid, 0..=TOP_BID)?),
            ["call" | "grab"] => Listed::Bid(CALL),
            ["times", times] => Listed::Times(whole_number(times, 1..=TOP_TIMES)?),
            ["double"] => Listed::Times(2),
            ["landlord", seat, stake] => {
                Listed::Landlord(Seat::among(seat, Self::SEATS)?, whole_number(stake, 1..=TOP_STAKE)?)
            }
            _ => {
                let cards = Gathered::parse(text).ok().filter(|cards| cards.count > 0);
                play_of(cards.ok_or_else(|| Error::is_not(text, example_moves(rules)))?, suited)?
            }
        })
    }

    fn read_move_of_cards(_: &Rules, list: Value, suited: &mut Suited) -> Result<Listed> {
        let mut cards = Gathered::default();
        read_list(list, &mut cards)?;
        play_of(cards, suited)
    }

    #[inline(always)]
    fn listed_event(&self, listed: Listed, seat: Seat) -> Event {
        match listed {
            Listed::Pass => self.pass_event(seat),
            Listed::Bid(bid) => Event::Bid { seat, bid },
            Listed::Landlord(seat, stake) => Event::Landlord { seat, stake },
            Listed::Times(times) => Event::Double { seat, times },
            Listed::Cards(cards) => self.proposal(seat, cards),
        }
    }

    /// Cards that the deck cannot have are no move.
    fn spell(event: &Event) -> Option<String> {
        match *event {
            Event::Play { cards: Laid::Surplus(card), .. } => Some(format!("({})", card.tell_excess())),
            _ => Self::choice(event).map(|choice| choice.to_string()).or_else(|| Self::spell_stated(event)),
        }
    }

    fn spell_stated(event: &Event) -> Option<String> {
        match *event {
            Event::Landlord { seat, stake } => Some(format!("landlord {seat} {stake}")),
            _ => None,
        }
    }

    #[inline]
    fn spell_exactly(&self, event: &Event) -> Option<String> {
        match *event {
            Event::Play { seat, cards: Laid::Suited(cards), .. }
                if cards != self.hand(seat).take(cards.ranks()) =>
            {
                Some(joined(ones(cards.0).map(Named::at), " "))
            }
            _ => None,
        }
    }

    #[inline]
    fn write_move(choice: Self::Move, out: &mut Vec<u8>, _: Escape) {
        choice.write(out);
    }

    #[inline(always)]
    fn write_deal(deal: &Deal, out: &mut impl Out) {
        out.text(r#""first":""#);
        out.seat(deal.first);
        out.text(r#"","hands":"#);
        out.by_seat(
            Self::SEATS,
            #[inline(always)]
            |out, seat| write_cards(deal.hands[seat].descending(), deal.suited, out),
        );
        out.text(r#","kitty":"#);
        write_cards(deal.kitty.descending(), deal.suited, out);
    }

    #[inline(always)]
    fn write_event(event: &Event, out: &mut impl Out) {
        // Each name is cut in two, since names differ in length by more than a fragment can pad.
        static KIND: [Fragment<8>; 2 * KINDS] = fragments!(2 * KINDS, |place| {
            let name = Kind::NAMES[place / 2];
            let (head, tail) = name.split_at(name.len() / 2);
            [[head, tail][place % 2]]
        });
        match *event {
            Event::Bid { seat, bid } => {
                out.open("bid", seat);
                out.text(r#"","bid":"#);
                out.number(bid.into());
                out.text("}");
            }
            Event::Landlord { seat, stake } => {
                out.open("landlord", seat);
                out.text(r#"","stake":"#);
                out.number(stake.into());
                out.text("}");
            }
            Event::Double { seat, times } => {
                out.open("double", seat);
                out.text(r#"","times":"#);
                out.number(times.into());
                out.text("}");
            }
            Event::Play { seat, leads, cards, kept, .. } => {
                out.open(if leads { "lead" } else { "play" }, seat);
                out.text(r#"","cards":"#);
                match cards {
                    Laid::Suited(cards) => write_cards(ones(cards.0), true, out),
                    _ => write_cards(ones(Cards::DECK.take(cards.ranks()).0), false, out),
                }
                out.text(r#","kind":""#);
                out.fragment(&KIND[2 * kept.first().kind as usize]);
                out.fragment(&KIND[2 * kept.first().kind as usize + 1]);
                out.text("\"}");
            }
            Event::Pass { seat } => {
                out.open("pass", seat);
                out.text("\"}");
            }
            Event::TrickWin { seat } => {
                out.open("trick_win", seat);
                out.text("\"}");
            }
        }
    }

    #[inline(always)]
    fn peek(&self, text: &[u8]) -> Option<Event> {
        peek::event(self, text)
    }
}
