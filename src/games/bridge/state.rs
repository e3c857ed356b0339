//! The cards and the course of a game: 13 tricks without trumps.

use crate::bits::Bits;
use crate::cards::CardSet;
use crate::chance::Rng;
use crate::games::tricks::{Hands, Notation, TrickEvent, Tricks, deal_hands, public_card, trick_view};
use crate::rulebook::{End, Game, NoSwitches, RuleName, Rulebook, Scores, Sealed};
use crate::seat::Seat;

const NUMBERS: [&str; 13] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13"];
pub(super) static NOTATION: Notation = Notation::new(NUMBERS, NUMBERS, 1);

public_card! {
    /// A card, which is also a move. It prints and parses as `H5` or `D12`. Ranks run from 1 to 13.
    ///
    /// ```
    /// use kibitzer::Suit;
    /// use kibitzer::bridge::Card;
    ///
    /// let card: Card = "D12".parse()?;
    /// assert_eq!(card.suit(), Suit::Diamonds);
    /// assert_eq!(card.rank(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    NOTATION
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deal {
    pub(super) dealer: Seat,
    pub(super) leader: Seat,
    pub(super) hands: Hands,
}

impl Deal {
    #[inline]
    pub(super) fn at(index: u64, hands: Hands) -> Self {
        let dealer = Bridge::dealer_of(index);
        Self { dealer, leader: dealer.after(1), hands }
    }
}

/// The game `bridge`. The [module](super) has its rules.
///
/// ```
/// use kibitzer::{Bridge, Table};
///
/// let mut table = Table::<Bridge>::deal(Default::default(), 42, 0);
/// while table.play_random().is_some() {}
/// // A seat scores the tricks that it took.
/// assert_eq!(table.scores().unwrap().iter().sum::<i64>(), 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bridge {
    pub(super) dealer: Seat,
    pub(super) tricks: Tricks,
}

impl Bridge {
    #[inline]
    pub(super) fn dealer_of(index: u64) -> Seat {
        Seat::compass(index as usize)
    }
}

impl Sealed for Bridge {}

impl Game for Bridge {
    const NAME: &'static str = "bridge";
    const SEATS: &'static [Seat] = &Seat::COMPASS;
    type Rules = NoSwitches;
    type Move = Card;
}

impl Rulebook for Bridge {
    type Deal = Deal;
    type Event = TrickEvent;
    const ROLES: Option<[&'static str; 2]> = Some(["NS", "EW"]);

    #[inline(always)]
    fn deal(_: &Self::Rules, index: u64, rng: &mut Rng) -> Deal {
        Deal::at(index, deal_hands(rng))
    }

    #[inline]
    fn start(_: &NoSwitches, deal: &Deal, _: &mut impl FnMut(TrickEvent)) -> Self {
        Self { dealer: deal.dealer, tricks: Tricks::new(deal.hands, deal.leader, CardSet::EMPTY) }
    }

    #[inline]
    fn to_act(&self) -> Option<Seat> {
        (!self.tricks.is_over()).then_some(self.tricks.turn)
    }

    fn legal(&self, moves: &mut Vec<Card>) {
        moves.extend(self.tricks.playable().iter().map(Card));
    }

    #[inline(always)]
    fn random(&self, rng: &mut Rng, bits: impl Bits) -> TrickEvent {
        self.tricks.random(rng, bits)
    }

    #[inline]
    fn propose(&self, choice: Card) -> TrickEvent {
        self.tricks.event(self.tricks.turn, choice.0)
    }

    fn choice(event: &TrickEvent) -> Option<Card> {
        match *event {
            TrickEvent::Card { card, .. } => Some(Card(card)),
            TrickEvent::Win { .. } => None,
        }
    }

    #[inline]
    fn check(&self, event: &TrickEvent) -> Result<TrickEvent, RuleName> {
        self.tricks.check(event).map(|()| *event)
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, event: TrickEvent, mut outcomes: impl FnMut(TrickEvent)) {
        if let TrickEvent::Card { card, .. } = event
            && let Some(seat) = self.tricks.play(card)
        {
            outcomes(TrickEvent::Win { seat });
        }
    }

    #[inline]
    fn end(&self) -> Option<End> {
        self.tricks.is_over().then(|| End::new(0, &self.tricks.won.map(i64::from)))
    }

    fn side(&self, seat: Seat) -> Option<u8> {
        Some(u8::from(!seat.sits_with(Seat::N)))
    }

    fn masked(&self, seat: Seat) -> Self {
        Self { dealer: self.dealer, tricks: self.tricks.masked(|other| other == seat) }
    }

    fn typical_turns(_: &NoSwitches) -> u64 {
        52
    }

    /// The game has no winner, so where one is needed opposite seats count as a side.
    fn margin(scores: &Scores, seat: Seat) -> i64 {
        2 * (scores[seat.slot()] + scores[seat.after(2).slot()]) - 13
    }
}

trick_view! {
    /// What a seat knows in simplified bridge.
    ///
    /// ```
    /// use kibitzer::{Bridge, Seat, Table};
    ///
    /// let mut table = Table::<Bridge>::deal(Default::default(), 42, 0);
    /// let lead = table.view(Seat::E).unwrap().hand()[0];
    /// table.play(lead)?;
    /// assert_eq!(table.view(Seat::S).unwrap().trick(), [(Seat::E, lead)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Bridge
}
