//! A small Crazy Eights, with what Hearts lacks: a stock, jokers, moves of its own, and switches.

use std::fmt;
use std::str::FromStr;

use kibitzer::cards::{Card, CardSet, Rank, Suit};
use kibitzer::{CardGame, Deal, Error, Heuristic, IllegalMove, Picture, Seat, Settings, Switch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Plain(Card),
    /// A wild card, and the suit that it asks for.
    Wild(Card, Suit),
    Draw,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(card) => write!(f, "{card}"),
            Self::Wild(card, suit) => write!(f, "{card} as {suit}"),
            Self::Draw => write!(f, "draw"),
        }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once(" as ") {
            Some((card, suit)) => Ok(Self::Wild(card.parse()?, suit.parse()?)),
            None if text == "draw" => Ok(Self::Draw),
            None => text.parse().map(Self::Plain).map_err(|_| Error::invalid_value(text, "a card or `draw`")),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Eights {
    pub hands: Vec<CardSet>,
    /// The top card is the last.
    pub stock: Vec<Card>,
    top: Option<Card>,
    suit: Option<Suit>,
    wild: CardSet,
    turn: Option<usize>,
}

impl Eights {
    fn fits(&self, card: Card) -> bool {
        self.top.is_none_or(|top| card.suit() == self.suit || card.rank() == top.rank())
    }
}

impl CardGame for Eights {
    const NAME: &str = "eights";
    const SEATS: &[Seat] = &[Seat::P1, Seat::P2, Seat::P3, Seat::P4, Seat::P5];
    const HAND_SIZE: usize = 5;
    const DECK: CardSet = CardSet::DECK_WITH_JOKERS;
    const SWITCHES: &[Switch] =
        &[Switch::new("seats", "3, 2, 4, 5"), Switch::new("eights", "wild, plain").written_only_when_set()];
    const GREEDY: Option<Heuristic<Self>> = Some(|_, legal| legal[0]);
    type Move = Move;

    fn seat_count(settings: Settings<Self>) -> usize {
        settings.value("seats").parse().unwrap()
    }

    fn start(deal: &Deal, settings: Settings<Self>) -> Self {
        let mut wild = CardSet::DECK_WITH_JOKERS - CardSet::DECK;
        if settings.value("eights") == "wild" {
            wild.extend(CardSet::of_rank(Rank::Eight));
        }
        let hands = deal.seats().iter().map(|&seat| deal.hand(seat)).collect();
        let stock = deal.stock().iter().rev().copied().collect();
        Self { hands, stock, top: None, suit: None, wild, turn: Some(0) }
    }

    fn to_act(&self) -> Option<Seat> {
        self.turn.map(|place| Self::SEATS[place])
    }

    fn legal(&self, seat: Seat, moves: &mut Vec<Move>) {
        let hand = self.hands[seat.index()];
        moves.extend((hand - self.wild).iter().filter(|&card| self.fits(card)).map(Move::Plain));
        for card in hand & self.wild {
            moves.extend(Suit::all().map(|suit| Move::Wild(card, suit)));
        }
        moves.push(Move::Draw);
    }

    fn play(&mut self, seat: Seat, choice: Move) {
        let hand = &mut self.hands[seat.index()];
        match choice {
            Move::Draw => hand.extend(self.stock.pop()),
            Move::Plain(card) | Move::Wild(card, _) => {
                hand.remove(card);
                self.top = Some(card);
                self.suit = if let Move::Wild(_, suit) = choice { Some(suit) } else { card.suit() };
            }
        }
        let is_over = hand.is_empty() || self.stock.is_empty();
        self.turn = (!is_over).then_some((seat.index() + 1) % self.hands.len());
    }

    fn scores(&self) -> Vec<i64> {
        self.hands.iter().map(|hand| -(hand.len() as i64)).collect()
    }

    fn masked(&self, seat: Seat) -> Self {
        let mut hands = vec![CardSet::EMPTY; self.hands.len()];
        hands[seat.index()] = self.hands[seat.index()];
        Self { hands, stock: Vec::new(), ..*self }
    }

    fn show(&self, picture: &mut Picture) {
        for (&seat, &hand) in Self::SEATS.iter().zip(&self.hands) {
            picture.hand(seat, hand);
        }
        picture.pile("Stock", self.stock.clone()).open_pile("Top discard", self.top);
        if let Some(suit) = self.suit {
            picture.fact(format!("The suit is {suit}"));
        }
    }

    fn refusal(&self, seat: Seat, choice: Move) -> IllegalMove {
        IllegalMove::new("no_match", format!("{seat} cannot play {choice}"))
    }
}
