//! Questions about a deal alone: its columns, and dealing around cards that are fixed.

use super::audited::HandTrait;
use super::column::{AboutColumn, Holds};
use super::rules::Rulebook;
use crate::bits::{Bits, ones};
use crate::chance::Rng;
use crate::error::{Result, fail};
use crate::seat::{MOST_SEATS, Seat};

/// What the cells of a column of the deal are made from. The `usize` is a seat's place.
pub(crate) enum Cells<Deal> {
    /// One of a few values, known by a code below `codes`. A condition on it needs no text.
    Coded {
        codes: u16,
        code: fn(&Deal, usize) -> u16,
        spell: fn(u16) -> String,
    },
    Text(fn(&Deal, usize) -> String),
    /// There is no cell, but a hand can be asked whether it has some [cards](Holds::Cards).
    Holding(fn(&Deal, usize, u64) -> bool),
}

/// How often a column of the deal comes in a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occurs {
    /// As `hcp_N`, `hcp_E` and so on. If the name has `{}`, the seat goes there.
    ForEachSeat,
    Once,
    /// It is a column of `--per-game` already, and is among the [`Dealing::CONDITION_COLUMNS`] so that `deal` can ask about it.
    PerGame,
}

pub(crate) struct DealColumn<Deal> {
    pub name: &'static str,
    pub occurs: Occurs,
    pub holds: Holds,
    pub cells: Cells<Deal>,
    /// Whether more cards in a hand never lower its code, so that a part of a hand gives it bounds.
    pub only_grows: bool,
    /// Whether a cell needs a solver.
    pub is_slow: bool,
    /// Whether a cell depends on more than the cards, such as on the dealer.
    pub is_of_board: bool,
}

impl<Deal> DealColumn<Deal> {
    /// A column for each seat.
    pub(crate) const fn new(name: &'static str, holds: Holds, cells: Cells<Deal>) -> Self {
        let occurs = Occurs::ForEachSeat;
        Self { name, occurs, holds, cells, only_grows: false, is_slow: false, is_of_board: false }
    }

    /// How much of something each seat holds, from 0 to `most`.
    pub(crate) const fn count(name: &'static str, most: u16, code: fn(&Deal, usize) -> u16) -> Self {
        let cells = Cells::Coded { codes: most + 1, code, spell: |count| count.to_string() };
        Self { only_grows: true, ..Self::new(name, Holds::Number, cells) }
    }

    /// The column `holds`. `read` gives typed cards as the number that `has` takes.
    pub(crate) const fn holding(read: fn(&str) -> Result<u64>, has: fn(&Deal, usize, u64) -> bool) -> Self {
        Self::new("holds", Holds::Cards(read), Cells::Holding(has))
    }

    /// Whether each seat holds some cards, as 1 or 0.
    pub(crate) const fn flag(name: &'static str, code: fn(&Deal, usize) -> u16) -> Self {
        Self { holds: Holds::YesOrNo, ..Self::count(name, 1, code) }
    }

    /// Some cards as a person would type them, for each seat. `tidy` gives typed ones that very spelling.
    pub(crate) const fn cards(
        name: &'static str,
        tidy: fn(&str) -> Result<String>,
        text: fn(&Deal, usize) -> String,
    ) -> Self {
        Self::new(name, Holds::Spelled(tidy), Cells::Text(text))
    }

    pub(crate) const fn occurring(self, occurs: Occurs) -> Self {
        Self { occurs, is_of_board: self.is_of_board || matches!(occurs, Occurs::PerGame), ..self }
    }

    /// For a count that more cards in a hand may lower.
    pub(crate) const fn rising_and_falling(self) -> Self {
        Self { only_grows: false, ..self }
    }

    const fn seats<G: Rulebook>(&self) -> usize {
        if matches!(self.occurs, Occurs::ForEachSeat) { G::SEATS.len() } else { 1 }
    }

    pub(crate) fn cell(&self, deal: &Deal, seat: usize) -> String {
        match self.cells {
            Cells::Coded { code, spell, .. } => spell(code(deal, seat)),
            Cells::Text(text) => text(deal, seat),
            Cells::Holding(_) => String::new(),
        }
    }
}

/// Each column of a game's deal, with the place of its seat. Those that `--deal-columns` adds come first.
pub(crate) fn deal_columns<G: Dealing>() -> impl Iterator<Item = (&'static DealColumn<G::Deal>, usize)> {
    let all = G::DEAL_COLUMNS.iter().chain(G::CONDITION_COLUMNS.iter().copied().flatten());
    all.flat_map(|column| (0..column.seats::<G>()).map(move |seat| (column, seat)))
}

/// The same under their full names.
pub(super) fn about_deal_columns<G: Dealing>() -> Vec<AboutColumn> {
    let mut about = Vec::new();
    for (column, seat) in deal_columns::<G>() {
        let name = full_name(column.name, column.occurs, G::SEATS[seat]);
        about.push(AboutColumn { name, holds: column.holds, is_slow: column.is_slow });
    }
    about
}

/// How many of them `--deal-columns` adds.
pub(super) const fn added_columns<G: Dealing>() -> usize {
    let (mut count, mut columns) = (0, G::DEAL_COLUMNS);
    while let [column, rest @ ..] = columns {
        count += column.seats::<G>();
        columns = rest;
    }
    count
}

fn full_name(name: &str, occurs: Occurs, seat: Seat) -> String {
    match occurs {
        Occurs::ForEachSeat if name.contains("{}") => name.replace("{}", seat.name()),
        Occurs::ForEachSeat => format!("{name}_{seat}"),
        Occurs::Once | Occurs::PerGame => name.to_owned(),
    }
}

/// The codes that some conditions leave to the column with this name, as a bit for each of the first 64.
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
        let mut left = rest.count_ones();
        for (hand, &(_, size)) in hands.iter_mut().zip(&self.places) {
            let missing = size - hand.count_ones();
            if missing == left {
                *hand |= rest;
                break;
            }
            let before = rest;
            for _ in 0..missing {
                rest ^= 1 << bits.nth(rest, rng.draw_one_of_few(left));
                left -= 1;
            }
            *hand |= before ^ rest;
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
    /// Those that `--deal-columns` adds.
    const DEAL_COLUMNS: &'static [DealColumn<Self::Deal>] = &[];
    /// Groups of further ones, which only a condition can ask about.
    const CONDITION_COLUMNS: &'static [&'static [DealColumn<Self::Deal>]] = &[];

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
