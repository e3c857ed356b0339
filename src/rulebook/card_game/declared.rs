//! What the author of a card game writes.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use super::deal::Deal;
use super::picture::Picture;
use super::settings::{MOST_SWITCHES, Settings};
use crate::cards::CardSet;
use crate::error::Error;
use crate::rulebook::scoring::DecidedBy;
use crate::rulebook::switches::Switch;
use crate::rulebook::violation::IllegalMove;
use crate::seat::Seat;

/// A rule of thumb that picks one of the legal moves, given the [`masked`](CardGame::masked) position.
pub type Heuristic<G> = fn(&G, &[<G as CardGame>::Move]) -> <G as CardGame>::Move;

/// A card game of your own. The type holds one position, and the trait says how moves change it.
///
/// Such a type is a [`Game`](crate::Game), so [`Table`](crate::Table), [`simulate`](crate::simulate) and the rest of
/// the library take it. [`register`](crate::register) gives it the commands, and [`test_game`](crate::test_game) tests it.
///
/// All chance is in the [`Deal`], and every seat sees every move. Items that later releases add will have defaults.
///
/// ```
/// use kibitzer::cards::{Card, CardSet, Trick};
/// use kibitzer::{CardGame, Deal, Picture, Seat, Settings, Table};
///
/// /// Two seats play one trick, and its winner scores a point.
/// #[derive(Clone, Debug, PartialEq)]
/// struct OneTrick {
///     hands: [CardSet; 2],
///     trick: Trick,
/// }
///
/// impl CardGame for OneTrick {
///     const NAME: &str = "one-trick";
///     const SEATS: &[Seat] = &[Seat::P1, Seat::P2];
///     const HAND_SIZE: usize = 3;
///     type Move = Card;
///
///     fn start(deal: &Deal, _: Settings<Self>) -> Self {
///         let hands = [deal.hand(Seat::P1), deal.hand(Seat::P2)];
///         Self { hands, trick: Trick::new(Self::SEATS, Seat::P1, None) }
///     }
///
///     fn to_act(&self) -> Option<Seat> {
///         self.trick.to_play()
///     }
///
///     fn legal(&self, seat: Seat, moves: &mut Vec<Card>) {
///         moves.extend(self.trick.playable(self.hands[seat.index()]));
///     }
///
///     fn play(&mut self, seat: Seat, card: Card) {
///         self.hands[seat.index()].remove(card);
///         self.trick.play(card);
///     }
///
///     fn scores(&self) -> Vec<i64> {
///         if self.trick.winner() == Some(Seat::P1) { vec![1, 0] } else { vec![0, 1] }
///     }
///
///     fn masked(&self, seat: Seat) -> Self {
///         let mut masked = self.clone();
///         masked.hands[1 - seat.index()] = CardSet::EMPTY;
///         masked
///     }
///
///     fn show(&self, picture: &mut Picture) {
///         picture.hand(Seat::P1, self.hands[0]).hand(Seat::P2, self.hands[1]).trick(&self.trick);
///     }
/// }
///
/// let mut table = Table::<OneTrick>::deal(Default::default(), 1, 0);
/// while table.play_random().is_some() {}
/// assert_eq!(table.scores().unwrap().iter().sum::<i64>(), 1);
/// kibitzer::test_game::<OneTrick>(20);
/// ```
///
/// Constants that break what is asked of them below stop `cargo build`, though not `cargo check`. Where [`Game`](crate::Game)
/// is imported too, `Self::SEATS` is ambiguous: write `<Self as CardGame>::SEATS`.
pub trait CardGame: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// The name in logs and on the command line: small letters, digits, `-` and `_`.
    const NAME: &'static str;
    /// Two or more of `N E S W`, or of `P1` to `P6`, from the first on and in that order.
    const SEATS: &'static [Seat];
    /// How many cards each seat is dealt. The rest of the deck is the [`stock`](Deal::stock).
    const HAND_SIZE: usize;
    /// A seat's choice: a [`Card`](crate::cards::Card), or a type of your own. What it prints must parse to the same move;
    /// [`Error::invalid_value`] makes the error for other text.
    type Move: Copy + Debug + Eq + Display + FromStr<Err = Error> + Send + Sync;

    /// The first position.
    fn start(deal: &Deal, settings: Settings<Self>) -> Self;

    /// The seat that moves next, or `None` once the game is over.
    fn to_act(&self) -> Option<Seat>;

    /// Appends the distinct legal moves of `seat`, which is the one to act. There must be at least one.
    ///
    /// A seed's games of `random` depend on their order.
    fn legal(&self, seat: Seat, moves: &mut Vec<Self::Move>);

    /// Makes one of the legal moves of `seat`, which is the one to act.
    fn play(&mut self, seat: Seat, choice: Self::Move);

    /// A score for each seat at the table, within ±2⁴⁰, once the game is over. The highest wins.
    fn scores(&self) -> Vec<i64>;

    /// The position without what `seat` cannot see. Players get only this.
    ///
    /// If `seat` is to act, it must still be so, with the same legal moves.
    fn masked(&self, seat: Seat) -> Self;

    /// Shows where the cards are. `replay`, `play` and a bot's view are made from that, each with only what its seat may see.
    ///
    /// It is also called on a [`masked`](Self::masked) position.
    fn show(&self, picture: &mut Picture);

    /// The name in a heading.
    const TITLE: &'static str = Self::NAME;
    /// One line on what the game is.
    const SUMMARY: &'static str = Self::TITLE;
    /// The text that the `rules` command prints.
    const RULES: &'static str = Self::SUMMARY;
    /// The cards that are dealt.
    const DECK: CardSet = CardSet::DECK;
    /// Up to eight house rules, which `--rule` sets.
    const SWITCHES: &'static [Switch] = &[];
    /// What names the better player of a match.
    const DECIDED_BY: DecidedBy = DecidedBy::Points;
    /// The player `greedy`, if the game has one.
    const GREEDY: Option<Heuristic<Self>> = None;

    /// How many of [`Self::SEATS`] play under these settings: from two to all of them.
    fn seat_count(_settings: Settings<Self>) -> usize {
        Self::SEATS.len()
    }

    /// Why `seat`, which is the one to act, may not make a move that is not among the legal ones. The default names
    /// the rule `illegal_move`.
    fn refusal(&self, seat: Seat, choice: Self::Move) -> IllegalMove {
        let message = format!("{} played {choice}, which the rules do not allow", seat.word());
        IllegalMove::new("illegal_move", message)
    }
}

impl Picture {
    pub(crate) fn of(game: &impl CardGame) -> Self {
        let mut picture = Self::default();
        game.show(&mut picture);
        picture
    }
}

/// Stops the compiler at a game whose constants break what the trait asks of them.
pub(super) const fn check_constants<G: CardGame>() {
    assert!(is_plain(G::NAME), "a game's NAME must be small letters, digits, `-` and `_`");
    assert!(Seat::are_a_table(G::SEATS), "SEATS must be two or more of N E S W, or of P1 to P6, in order");
    assert!(G::SEATS.len() * G::HAND_SIZE <= G::DECK.len(), "the DECK has too few cards for these hands");
    assert!(G::SWITCHES.len() <= MOST_SWITCHES, "a game has at most eight SWITCHES");
    let mut place = 0;
    while place < G::SWITCHES.len() {
        let switch = &G::SWITCHES[place];
        assert!(is_plain(switch.name), "a switch's name must be small letters, digits, `-` and `_`");
        assert!(is_plain_list(switch.values), "a switch's values must be such words, joined by `, `");
        assert!(!has_switch(G::SWITCHES.split_at(place).0, switch.name), "two SWITCHES have the same name");
        place += 1;
    }
}

const fn has_switch(switches: &[Switch], name: &str) -> bool {
    match switches {
        [] => false,
        [first, rest @ ..] => first.name.eq_ignore_ascii_case(name) || has_switch(rest, name),
    }
}

/// Whether a word can stand in JSON, CSV and `KEY=VALUE` as it is.
const fn is_plain(word: &str) -> bool {
    let mut rest = word.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_', after @ ..] = rest {
        rest = after;
    }
    rest.is_empty() && !word.is_empty()
}

const fn is_plain_list(words: &str) -> bool {
    let mut end = 0;
    while end < words.len() && words.as_bytes()[end] != b',' {
        end += 1;
    }
    let (first, rest) = words.split_at(end);
    match rest.as_bytes() {
        [] => is_plain(first),
        [b',', b' ', ..] => is_plain(first) && is_plain_list(rest.split_at(2).1),
        _ => false,
    }
}
