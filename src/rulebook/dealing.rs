//! Questions about a deal alone: its columns, and dealing around cards that are fixed.

use std::ops::Range;

use super::audited::HandTrait;
use super::column::Holds;
use super::rules::Rulebook;
use crate::bits::{Bits, ones};
use crate::chance::Rng;
use crate::error::{Result, fail};
use crate::seat::{MOST_SEATS, Seat};

/// What the cells of a column of the deal are made from. The `usize` is a seat's place.
pub(crate) enum Cells<Deal> {
    /// One of a few values, known by a code below `codes`, which is at most 64. A condition on it needs no text.
    Coded {
        codes: u8,
        code: fn(&Deal, usize) -> u8,
        spell: fn(u8) -> String,
    },
    Text(fn(&Deal, usize) -> String),
}

/// How often a column of the deal comes in a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occurs {
    /// As `hcp_N`, `hcp_E` and so on.
    ForEachSeat,
    Once,
    /// It is a column of `--per-game` already, and is declared again so that `deal` can ask about it.
    PerGame,
}

pub(crate) struct DealColumn<Deal> {
    pub name: &'static str,
    pub occurs: Occurs,
    pub holds: Holds,
    pub cells: Cells<Deal>,
    /// Whether more cards in a hand never lower its code, so that a part of a hand gives it bounds.
    pub only_grows: bool,
}

impl<Deal> DealColumn<Deal> {
    /// How much of something each seat holds, from 0 to `most`.
    pub(crate) const fn count(name: &'static str, most: u8, code: fn(&Deal, usize) -> u8) -> Self {
        let cells = Cells::Coded { codes: most + 1, code, spell: |count| count.to_string() };
        Self { name, occurs: Occurs::ForEachSeat, holds: Holds::Number, cells, only_grows: true }
    }

    /// Whether each seat holds some cards, as 1 or 0.
    pub(crate) const fn flag(name: &'static str, code: fn(&Deal, usize) -> u8) -> Self {
        Self { holds: Holds::YesOrNo, ..Self::count(name, 1, code) }
    }

    /// Some cards as a person would type them, for each seat. `tidy` gives typed ones that very spelling.
    pub(crate) const fn cards(
        name: &'static str,
        tidy: fn(&str) -> Result<String>,
        text: fn(&Deal, usize) -> String,
    ) -> Self {
        Self {
            name,
            occurs: Occurs::ForEachSeat,
            holds: Holds::Spelled(tidy),
            cells: Cells::Text(text),
            only_grows: false,
        }
    }

    pub(crate) const fn occurring(self, occurs: Occurs) -> Self {
        Self { occurs, ..self }
    }

    /// The places of the seats for which `--deal-columns` adds it.
    pub(crate) fn added_seats<G: Rulebook>(&self) -> Range<usize> {
        match self.occurs {
            Occurs::ForEachSeat => 0..G::SEATS.len(),
            Occurs::Once => 0..1,
            Occurs::PerGame => 0..0,
        }
    }

    pub(crate) fn cell(&self, deal: &Deal, seat: usize) -> String {
        match self.cells {
            Cells::Coded { code, spell, .. } => spell(code(deal, seat)),
            Cells::Text(text) => text(deal, seat),
        }
    }
}

/// A column under its full name, with the place of its seat.
pub(crate) struct NamedColumn<Deal: 'static> {
    pub name: String,
    pub column: &'static DealColumn<Deal>,
    pub seat: usize,
}

/// All the columns of a game's deal, in order.
pub(crate) fn named_columns<G: Dealing>() -> impl Iterator<Item = NamedColumn<G::Deal>> {
    G::DEAL_COLUMNS.iter().flat_map(|column| {
        let is_by_seat = column.occurs == Occurs::ForEachSeat;
        let seats = if is_by_seat { G::SEATS } else { &G::SEATS[..1] };
        let name = move |seat: &Seat| {
            if is_by_seat { format!("{}_{seat}", column.name) } else { column.name.to_owned() }
        };
        seats.iter().map(move |seat| NamedColumn { name: name(seat), column, seat: seat.index() })
    })
}

/// Those that `--deal-columns` adds to a table.
pub(crate) fn added_columns<G: Dealing>() -> impl Iterator<Item = NamedColumn<G::Deal>> {
    named_columns::<G>().filter(|named| named.column.occurs != Occurs::PerGame)
}

/// The codes that some conditions leave to the column with this name, as a bit for each.
pub(crate) type Allowed<'a> = &'a dyn Fn(&str) -> u64;

/// The most places that cards are dealt to.
pub(crate) const MOST_PLACES: usize = MOST_SEATS;

/// Sets of cards, in the game's own bits.
pub(crate) type Hands = [u64; MOST_PLACES];

/// All or a part of a hand, as it was typed.
#[derive(Default)]
pub(crate) struct TypedHand {
    /// For each typed card, the cards that it can be: one, or all those of a rank that has no suit.
    pub cards: Vec<u64>,
    /// The cards of the suits in which the hand is void. A game that has voids has no ranks without suits.
    pub void: u64,
}

impl TypedHand {
    /// Just these cards.
    pub(crate) fn of(cards: u64) -> Self {
        Self { cards: ones(cards).map(|bit| 1 << bit).collect(), void: 0 }
    }
}

/// A deck, and the places that it is dealt to: the seats, and then any pile.
pub(crate) struct Pack {
    pub deck: u64,
    /// Each with its name and its number of cards.
    pub places: Vec<(&'static str, u32)>,
}

impl Pack {
    pub(crate) fn for_seats(deck: u64, seats: &[Seat], cards: u32) -> Self {
        Self { deck, places: seats.iter().map(|seat| (seat.name(), cards)).collect() }
    }

    /// Fills up the `fixed` hands, with every way to do so as likely.
    #[inline(always)]
    pub(crate) fn fill(&self, fixed: &Hands, rng: &mut Rng, bits: impl Bits) -> Hands {
        let mut hands = *fixed;
        let mut rest = fixed.iter().fold(self.deck, |rest, hand| rest & !hand);
        for (hand, &(_, size)) in hands.iter_mut().zip(&self.places) {
            let missing = size - hand.count_ones();
            if missing == rest.count_ones() {
                *hand |= std::mem::take(&mut rest);
                continue;
            }
            for _ in 0..missing {
                let card = 1 << bits.nth(rest, rng.draw(rest.count_ones()));
                *hand |= card;
                rest ^= card;
            }
        }
        hands
    }
}

/// The least and the greatest of some codes.
pub(crate) fn extremes(codes: u64) -> (u32, u32) {
    (ones(codes).next().unwrap_or(0), ones(codes).next_back().unwrap_or(0))
}

/// What can be asked about a game's deals. By default nothing can, and `deal` still deals them.
pub(crate) trait Dealing: Rulebook {
    const DEAL_COLUMNS: &'static [DealColumn<Self::Deal>] = &[];

    /// Refuses conditions that are each possible, and yet contradict each other.
    fn refuse_contradiction(_allowed: Allowed) -> Result<()> {
        Ok(())
    }

    /// How the cards are dealt, in a game whose hands can be fixed.
    fn pack(_rules: &Self::Rules) -> Option<Pack> {
        None
    }

    /// Whether typed ranks take the first suits that are free, where they can, and not suits that are drawn.
    /// The deals of a seed depend on it. It is only for a game in which suits play no part.
    const RANKS_TAKE_FIRST_SUITS: bool = false;

    fn read_hand(_text: &str) -> Result<TypedHand> {
        fail!("{} has no hands", Self::NAME)
    }

    /// What a card is called in a message.
    fn card_name(bit: u32) -> String {
        bit.to_string()
    }

    /// The deal at `index` with these hands, one for each place of the [`Pack`].
    fn deal_of_hands(_rules: &Self::Rules, _index: u64, _hands: &Hands) -> Option<Self::Deal> {
        None
    }

    /// Deals the [`LANES`](super::LANES) games from `first` on at once, where that is faster.
    /// The result gives a lane's hands, or `None` if that game must be dealt alone.
    fn deal_side_by_side(_seed: u64, _first: u64) -> impl Fn(usize) -> Option<Hands> {
        |_| None
    }

    /// The same cards as board `number` of a set, from 1, in a game that has boards.
    fn as_board(_deal: &Self::Deal, _number: u64) -> Option<Self::Deal> {
        None
    }

    /// What `audit --by player` counts in the hand that a seat was dealt.
    fn hand_traits(_deal: &Self::Deal, _seat: Seat) -> Vec<(&'static HandTrait, u32)> {
        Vec::new()
    }
}
