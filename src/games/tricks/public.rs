//! The public types that each bridge has its own copy of, since their cards are spelled differently.

/// Declares a game's `Card`.
macro_rules! public_card {
    ($(#[$about:meta])* $notation:ident) => {
        $(#[$about])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct Card(pub(crate) $crate::cards::Card);

        impl Card {
            /// The suit.
            pub fn suit(self) -> $crate::Suit {
                self.0.plain_suit()
            }

            /// The rank as a number. A higher one wins.
            pub fn rank(self) -> u8 {
                $notation.number(self.0)
            }
        }

        impl std::fmt::Display for Card {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($notation.name(self.0))
            }
        }

        impl std::fmt::Debug for Card {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl std::str::FromStr for Card {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $notation.parse(text).map(Self)
            }
        }
    };
}
pub(crate) use public_card;

/// Gives the view of a game with the fields `dealer` and `tricks` the methods of trick play.
macro_rules! trick_view {
    ($(#[$about:meta])* $game:ty) => {
        $(#[$about])*
        impl $crate::View<'_, $game> {
            /// The seat's cards, from high to low.
            pub fn hand(&self) -> Vec<Card> {
                self.cards_of(self.seat)
            }

            /// The seat that dealt.
            pub fn dealer(&self) -> Seat {
                self.masked.dealer
            }

            /// The cards of the unfinished trick, in order of play.
            pub fn trick(&self) -> Vec<(Seat, Card)> {
                self.masked.tricks.trick().map(|(seat, card)| (seat, Card(card))).collect()
            }

            /// How many tricks a seat has taken. A seat of another game has none.
            pub fn tricks_won(&self, seat: Seat) -> u8 {
                if Seat::COMPASS.contains(&seat) { self.masked.tricks.won[seat.slot()] } else { 0 }
            }

            fn cards_of(&self, seat: Seat) -> Vec<Card> {
                self.masked.tricks.hands[seat.slot()].iter().rev().map(Card).collect()
            }
        }
    };
}
pub(crate) use trick_view;
