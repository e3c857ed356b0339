//! Hearts without the passing of cards, as a program that has every `kibitzer` command.
//!
//! ```sh
//! cargo run --release --example hearts -- match hearts greedy random
//! ```

use std::process::ExitCode;

use kibitzer::cards::{Card, CardSet, Rank, Suit, Trick};
use kibitzer::{CardGame, Deal, Heuristic, IllegalMove, Picture, Seat, Settings};

const TWO_OF_CLUBS: Card = Card::new(Suit::Clubs, Rank::Two);
const QUEEN_OF_SPADES: Card = Card::new(Suit::Spades, Rank::Queen);
const HEARTS: CardSet = CardSet::of_suit(Suit::Hearts);
const ALL_POINTS: i64 = 26;

fn points(cards: CardSet) -> i64 {
    let queen = if cards.contains(QUEEN_OF_SPADES) { 13 } else { 0 };
    queen + (cards & HEARTS).len() as i64
}

/// `cards` without `unwanted`, unless that leaves none.
fn avoiding(cards: CardSet, unwanted: CardSet) -> CardSet {
    let others = cards - unwanted;
    if others.is_empty() { cards } else { others }
}

#[derive(Clone, Debug, PartialEq)]
struct Hearts {
    hands: [CardSet; 4],
    /// The cards of each seat's tricks.
    taken: [CardSet; 4],
    /// A complete trick stays until the next lead.
    trick: Trick,
}

impl Hearts {
    /// The cards of the complete tricks.
    fn gone(&self) -> CardSet {
        self.taken.into_iter().flatten().collect()
    }

    /// The trick that the next card goes to.
    fn next_trick(&self) -> Trick {
        match self.trick.winner() {
            Some(winner) => Trick::new(Self::SEATS, winner, None),
            None => self.trick,
        }
    }

    fn playable(&self, hand: CardSet) -> CardSet {
        let trick = self.next_trick();
        let is_lead = trick.suit_led().is_none();
        let is_first_trick = self.gone().is_empty();
        let hearts_are_broken = points(self.gone()) > 0;
        match (is_lead, is_first_trick) {
            (true, true) => CardSet::of(TWO_OF_CLUBS),
            (true, false) if !hearts_are_broken => avoiding(hand, HEARTS),
            (false, true) => avoiding(trick.playable(hand), HEARTS | CardSet::of(QUEEN_OF_SPADES)),
            _ => trick.playable(hand),
        }
    }

    /// Leads low, stays under the best card if it can, and throws its worst card when it cannot follow.
    fn duck(&self, legal: &[Card]) -> Card {
        let trick = self.next_trick();
        let cards = legal.iter().copied();
        let lowest = cards.clone().min_by_key(|card| card.rank());
        let choice = match trick.suit_led() {
            None => lowest,
            Some(suit) if legal[0].suit() == Some(suit) => {
                let best = trick.cards().in_suit(suit).iter().max();
                cards.filter(|&card| Some(card) < best).max().or(lowest)
            }
            Some(_) => cards.max_by_key(|&card| (points(CardSet::of(card)), card.rank())),
        };
        choice.unwrap_or(legal[0])
    }
}

impl CardGame for Hearts {
    const NAME: &str = "hearts";
    const TITLE: &str = "Hearts";
    const SUMMARY: &str = "Hearts: take no hearts and no queen of spades, or take them all";
    const RULES: &str = "\
The two of clubs leads. Follow suit if you can; the highest card of the suit led takes the trick.
A heart costs 1 point and the queen of spades 13. Unless you hold nothing else, you may not play them
to the first trick, or lead a heart before one of them is played. If one seat takes all 26 points, it
costs each of the others 26 instead. A seat's score is minus its points.
";
    const SEATS: &[Seat] = &[Seat::N, Seat::E, Seat::S, Seat::W];
    const HAND_SIZE: usize = 13;
    const GREEDY: Option<Heuristic<Self>> = Some(Self::duck);
    type Move = Card;

    fn start(deal: &Deal, _: Settings<Self>) -> Self {
        let hands = std::array::from_fn(|place| deal.hand(Self::SEATS[place]));
        let leader = hands.iter().position(|hand: &CardSet| hand.contains(TWO_OF_CLUBS)).unwrap_or(0);
        Self { hands, taken: [CardSet::EMPTY; 4], trick: Trick::new(Self::SEATS, Self::SEATS[leader], None) }
    }

    fn to_act(&self) -> Option<Seat> {
        if self.gone() == CardSet::DECK { None } else { self.next_trick().to_play() }
    }

    fn legal(&self, seat: Seat, moves: &mut Vec<Card>) {
        moves.extend(self.playable(self.hands[seat.index()]));
    }

    fn play(&mut self, seat: Seat, card: Card) {
        self.hands[seat.index()].remove(card);
        self.trick = self.next_trick();
        self.trick.play(card);
        if let Some(winner) = self.trick.winner() {
            self.taken[winner.index()].extend(self.trick.cards());
        }
    }

    fn scores(&self) -> Vec<i64> {
        let taken = self.taken.map(points);
        let has_shot_the_moon = taken.contains(&ALL_POINTS);
        taken.iter().map(|points| if has_shot_the_moon { points - ALL_POINTS } else { -points }).collect()
    }

    fn masked(&self, seat: Seat) -> Self {
        let mut hands = [CardSet::EMPTY; 4];
        hands[seat.index()] = self.hands[seat.index()];
        Self { hands, ..self.clone() }
    }

    fn show(&self, picture: &mut Picture) {
        picture.trick(&self.trick);
        for &seat in Self::SEATS {
            picture.hand(seat, self.hands[seat.index()]);
            picture.standing(seat, format!("{} taken", points(self.taken[seat.index()])));
        }
    }

    fn refusal(&self, seat: Seat, card: Card) -> IllegalMove {
        let hand = self.hands[seat.index()];
        let trick = self.next_trick();
        let (rule, reason) = if !hand.contains(card) {
            ("card_not_held", "does not hold it")
        } else if !trick.playable(hand).contains(card) {
            ("must_follow_suit", "holds the suit led")
        } else if !self.gone().is_empty() {
            ("hearts_not_broken", "hearts are not broken")
        } else if trick.suit_led().is_none() {
            ("wrong_first_lead", "the two of clubs must lead")
        } else {
            ("points_on_first_trick", "the first trick takes no points")
        };
        IllegalMove::new(rule, format!("{seat} played {card}, but {reason}"))
    }
}

fn main() -> Result<ExitCode, kibitzer::Error> {
    kibitzer::register::<Hearts>()?;
    Ok(kibitzer::run_command_line())
}

#[test]
fn hearts_has_the_properties_of_a_game() {
    kibitzer::test_game::<Hearts>(100);
}
