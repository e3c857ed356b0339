//! Each slip that an author might make is caught by `test_game`, which says what is wrong.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;

use kibitzer::cards::CardSet;
use kibitzer::{CardGame, Deal, Error, Heuristic, Picture, Seat, Settings};

use crate::eights::{Eights, Move};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    LeaksHands,
    LeaksStock,
    MasksOwnHand,
    MoveLosesItsSuit,
    ListsAMoveTwice,
    NoLegalMove,
    KeepsPlayedCard,
    TooFewScores,
    TooManyScores,
    HugeScores,
    NeverEnds,
    GreedyCheats,
    MisspeltSwitch,
}

thread_local! {
    /// One type has every flaw, since the engine is compiled again for each type.
    static FLAW: Cell<Flaw> = const { Cell::new(Flaw::None) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FlawedMove(Move);

impl fmt::Display for FlawedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (FLAW.get(), self.0) {
            (Flaw::MoveLosesItsSuit, Move::Wild(card, _)) => card.fmt(f),
            (_, choice) => choice.fmt(f),
        }
    }
}

impl FromStr for FlawedMove {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self)
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Flawed(Eights);

fn greedy(_: &Flawed, legal: &[FlawedMove]) -> FlawedMove {
    if FLAW.get() == Flaw::GreedyCheats { "SA".parse().unwrap() } else { legal[0] }
}

impl CardGame for Flawed {
    const NAME: &str = "flawed";
    const SEATS: &[Seat] = &[Seat::P1, Seat::P2, Seat::P3];
    const HAND_SIZE: usize = Eights::HAND_SIZE;
    const DECK: CardSet = Eights::DECK;
    const GREEDY: Option<Heuristic<Self>> = Some(greedy);
    type Move = FlawedMove;

    fn start(deal: &Deal, settings: Settings<Self>) -> Self {
        if FLAW.get() == Flaw::MisspeltSwitch {
            settings.value("sets");
        }
        Self(Eights::start(deal, Settings::default()))
    }

    fn to_act(&self) -> Option<Seat> {
        if FLAW.get() == Flaw::NeverEnds { Some(Seat::P1) } else { self.0.to_act() }
    }

    fn legal(&self, seat: Seat, moves: &mut Vec<FlawedMove>) {
        let mut legal = Vec::new();
        self.0.legal(seat, &mut legal);
        match FLAW.get() {
            Flaw::NoLegalMove => legal.retain(|&choice| choice != Move::Draw),
            Flaw::ListsAMoveTwice => legal.push(Move::Draw),
            _ => {}
        }
        moves.extend(legal.into_iter().map(FlawedMove));
    }

    fn play(&mut self, seat: Seat, FlawedMove(choice): FlawedMove) {
        self.0.play(seat, choice);
        if let (Flaw::KeepsPlayedCard, Move::Plain(card)) = (FLAW.get(), choice) {
            self.0.hands[(seat.index() + 1) % 3].insert(card);
        }
    }

    fn scores(&self) -> Vec<i64> {
        match FLAW.get() {
            Flaw::TooFewScores => vec![0; 2],
            Flaw::TooManyScores => vec![0; 7],
            Flaw::HugeScores => vec![i64::MAX; 3],
            _ => self.0.scores(),
        }
    }

    fn masked(&self, seat: Seat) -> Self {
        let mut masked = self.0.masked(seat);
        match FLAW.get() {
            Flaw::LeaksHands => masked.hands.clone_from(&self.0.hands),
            Flaw::LeaksStock => masked.stock.clone_from(&self.0.stock),
            Flaw::MasksOwnHand => masked.hands.fill(CardSet::EMPTY),
            _ => {}
        }
        Self(masked)
    }

    fn show(&self, picture: &mut Picture) {
        self.0.show(picture);
    }
}

fn test_with(flaw: Flaw) {
    FLAW.set(flaw);
    kibitzer::test_game::<Flawed>(10);
}

#[test]
fn without_a_flaw_it_passes() {
    test_with(Flaw::None);
}

macro_rules! caught {
    ($($test:ident: $flaw:ident => $message:literal,)+) => {$(
        #[test]
        #[should_panic(expected = $message)]
        fn $test() {
            test_with(Flaw::$flaw);
        }
    )+};
}

caught! {
    a_leak_of_the_hands: LeaksHands => "`masked` lets P1 tell where",
    a_leak_of_the_stock: LeaksStock => "`masked` lets P1 tell where",
    masking_too_much: MasksOwnHand => "`masked` must keep the legal moves",
    a_move_that_does_not_parse_back: MoveLosesItsSuit => "a move must parse as it prints",
    a_move_listed_twice: ListsAMoveTwice => "the move draw is listed twice",
    no_legal_move: NoLegalMove => "the seat to act must have a legal move",
    a_duplicated_card: KeepsPlayedCard => "is shown twice",
    too_few_scores: TooFewScores => "`scores` must have one for each seat",
    too_many_scores: TooManyScores => "`scores` must have one for each seat",
    scores_that_would_overflow: HugeScores => "a score must be within",
    a_game_without_end: NeverEnds => "the game has not ended",
    an_illegal_move_of_greedy: GreedyCheats => "`greedy` must choose a legal move",
    a_misspelt_switch: MisspeltSwitch => "unknown switch `sets`",
}
