//! What release 0.1.1 added to the public API, apart from a game of one's own.

use std::fmt::{Debug, Display, Write};
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use kibitzer::cards::{Card, CardIter, CardSet, Rank, Suit, Trick};
use kibitzer::{
    Beast, Bridge, ContractBridge, Doudizhu, Error, ErrorKind, Game, IllegalMove, Judge, Playable, Position,
    Record, ReviewedMove, Rng, Rule, Seat, Table, View, Zhajinhua, doudizhu, zhajinhua,
};

use crate::{AutoTraits, digest, parsed};

#[test]
fn types_keep_their_traits() {
    assert_implement!([Card, Rank]: Copy + Debug + Display + Ord + Hash + FromStr<Err = Error> + AutoTraits);
    assert_implement!([CardSet, zhajinhua::Move]:
        Copy + Debug + Display + Eq + Hash + FromStr<Err = Error> + AutoTraits);
    assert_implement!([CardSet]: Default + Extend<Card> + FromIterator<Card> + IntoIterator<Item = Card>);
    assert_implement!([CardSet]: BitAnd<Output = CardSet> + BitOr<Output = CardSet> + Sub<Output = CardSet>);
    assert_implement!([CardIter]: DoubleEndedIterator<Item = Card> + Clone + Debug + AutoTraits);
    assert_implement!([Trick, ErrorKind]: Copy + Debug + Eq + Hash + AutoTraits);
    assert_implement!([zhajinhua::Rules]: Copy + Debug + Default + Eq + FromStr<Err = Error> + AutoTraits);
    assert_implement!([Zhajinhua]: Playable<Rules = zhajinhua::Rules, Move = zhajinhua::Move> + AutoTraits);
    assert_implement!([Judge]: Copy + Debug + Default + Eq + AutoTraits);
    assert_implement!([ReviewedMove, Position<Bridge>, Position<Zhajinhua>]:
        Clone + Debug + PartialEq + AutoTraits);
}

#[test]
fn enums_keep_their_variants() {
    assert_only_names!(Rank: Two = "2", Three = "3", Four = "4", Five = "5", Six = "6", Seven = "7",
        Eight = "8", Nine = "9", Ten = "T", Jack = "J", Queen = "Q", King = "K", Ace = "A");
    let rules = [Rule::AlreadyLooked, Rule::TooEarly, Rule::Other];
    assert_eq!(rules.map(Rule::name), ["already_looked", "too_early", "other"]);
    assert_eq!([Seat::P4, Seat::P5, Seat::P6], ["P4", "P5", "P6"].map(parsed::<Seat>));

    let _ = [ErrorKind::ClosedOutput, ErrorKind::StrayText, ErrorKind::BrokenRule, ErrorKind::Other];
    assert_eq!(Error::invalid_value("x", "a card").kind(), ErrorKind::InvalidValue);
    assert_eq!("nobody".parse::<doudizhu::Rules>().unwrap_err().kind(), ErrorKind::UnknownName);
    assert_eq!(kibitzer::read("no such file").next().unwrap().unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn cards_keep_their_items() {
    const ACE: Card = Card::new(Suit::Spades, Rank::Ace);
    const ACES: CardSet = CardSet::of_rank(Rank::Ace).union(CardSet::EMPTY).difference(CardSet::of(ACE));
    const FACTS: (usize, bool, bool, Option<Suit>, u8) = (
        ACES.len(),
        ACES.contains(ACE),
        CardSet::of_suit(Suit::Clubs).is_empty(),
        ACE.suit(),
        Rank::Ace.number(),
    );
    assert_eq!(FACTS, (3, false, false, Some(Suit::Spades), 14));
    let jokers = CardSet::DECK_WITH_JOKERS - CardSet::DECK;
    assert_eq!(jokers, CardSet::from_iter([Card::BLACK_JOKER, Card::RED_JOKER]));
    assert_eq!((Rank::all().next_back(), Suit::all().next_back()), (ACE.rank(), ACE.suit()));
    assert_eq!((ACE.code(), Card::from_code(414)), (414, Some(ACE)));

    let _: fn(CardSet, Suit) -> CardSet = CardSet::in_suit;
    let _: fn(&mut CardSet, Card) -> bool = CardSet::insert;
    let _: fn(&mut CardSet, Card) -> bool = CardSet::remove;
    let _: fn(CardSet) -> CardIter = CardSet::iter;
    let _: fn(CardSet, &mut Rng) -> Vec<Card> = CardSet::shuffled;
    let _: fn(&Trick) -> Option<Seat> = Trick::to_play;
    let _: fn(&Trick) -> CardSet = Trick::cards;
    let _: fn(&Trick) -> Option<Suit> = Trick::suit_led;
    let _: fn(&Trick, CardSet) -> CardSet = Trick::playable;
    let _: fn(&Trick) -> Option<Seat> = Trick::winner;
    let mut trick = Trick::new(Bridge::SEATS, Seat::E, Some(Suit::Hearts));
    trick.play(ACE);
    assert!(trick.plays().eq([(Seat::E, ACE)]));
}

#[test]
fn zhajinhua_and_doubling_keep_their_items() {
    use zhajinhua::{Move, Rules};
    type Seen = View<'static, Zhajinhua>;
    let _: fn(Rules, &str, &str) -> Result<Rules, Error> = Rules::with;
    let _: fn(&Seen) -> Option<CardSet> = Seen::hand;
    let _: fn(&Seen) -> Seat = Seen::first;
    let _: fn(&Seen) -> u8 = Seen::round;
    let _: fn(&Seen) -> u16 = Seen::stake;
    let _: fn(&Seen) -> u32 = Seen::pot;
    let _: fn(&Seen, Seat) -> u32 = Seen::paid;
    let _: fn(&Seen, Seat) -> bool = Seen::has_looked;
    let _: fn(&Seen, Seat) -> bool = Seen::is_in;
    let moves = [Move::Look, Move::Fold, Move::Call, Move::Raise(3_u16), Move::Compare(Seat::P2)];
    assert_eq!(moves, ["look", "fold", "call", "raise 3", "compare P2"].map(parsed::<Move>));
    assert_eq!(Zhajinhua::NAME, "zhajinhua");

    let _: fn(&View<'static, Doudizhu>, Seat) -> Option<u16> = View::<Doudizhu>::times;
    assert_eq!(doudizhu::Move::Times(2_u16), parsed("times 2"));
}

type Values<G> = Vec<(<G as Game>::Move, Option<f64>)>;

fn use_position<G: Playable>() {
    assert_implement!([Position<G>]: Clone + Debug + PartialEq + Send + Sync);
    let _: fn(G::Rules, u64, u64) -> Position<G> = Position::deal;
    let _: fn(G::Rules, &str) -> Result<Position<G>, Error> = Position::from_deal;
    let _: fn(&Position<G>) -> &'static [Seat] = Position::seats;
    let _: fn(&Position<G>) -> Option<Seat> = Position::to_act;
    let _: fn(&Position<G>) -> Vec<G::Move> = Position::legal;
    let _: fn(&Position<G>, &mut Vec<G::Move>) = Position::legal_into;
    let _: fn(&Position<G>, Seat) -> Option<View<G>> = Position::view;
    let _: fn(&mut Position<G>, G::Move) -> Result<(), IllegalMove> = Position::play;
    let _: fn(&Position<G>) -> Option<Vec<i64>> = Position::scores;
    let _: fn(&Position<G>, Judge) -> Result<Values<G>, Error> = Position::values;
    let _: fn(&Table<G>) -> &Position<G> = Table::position;
    let _: fn(&Record, usize) -> Result<Position<G>, Error> = Record::position::<G>;
}

/// All that `Position` says along some games: who is due, the legal moves in their order, and the scores.
fn account_of_positions<G: Playable>() -> String {
    use_position::<G>();
    let mut account = String::new();
    for index in 0..10 {
        let table = Table::<G>::deal(Default::default(), 21, index);
        let deal = kibitzer::verify(table.to_json()).deal().unwrap();
        let mut position = Position::<G>::from_deal(Default::default(), &deal).unwrap();
        assert_eq!(position, Position::deal(Default::default(), 21, index));
        writeln!(account, "{deal}").unwrap();
        let mut turn = 0;
        while let Some(seat) = position.to_act() {
            let legal = position.legal();
            let spelled: Vec<String> = legal.iter().map(ToString::to_string).collect();
            writeln!(account, "{seat}: {}", spelled.join(", ")).unwrap();
            position.play(legal[(7 * turn + 2) % legal.len()]).unwrap();
            turn += 1;
        }
        writeln!(account, "{:?}", position.scores()).unwrap();
    }
    account
}

#[test]
fn positions_keep_their_items_and_their_games() {
    let accounts = [
        account_of_positions::<Bridge>(),
        account_of_positions::<ContractBridge>(),
        account_of_positions::<Doudizhu>(),
        account_of_positions::<Beast>(),
        account_of_positions::<Zhajinhua>(),
    ];
    assert_eq!(
        accounts.map(|account| digest(&account)),
        ["9e5fd5317703", "dcf4a53cb52f", "5bc57e2ada48", "3a4b645f8eb3", "9e9630d47a76"]
    );
}

#[test]
fn records_and_judges_keep_their_items() {
    let _: fn(&Record) -> Option<&'static str> = Record::rule_name;
    let _: fn(&Record) -> Option<String> = Record::deal;
    let _: fn(&Record) -> &[String] = Record::players;
    let _: fn(&Record) -> Option<&str> = Record::meta;
    let _: fn(&Record) -> Vec<(Seat, String)> = Record::moves;
    let _: fn(&IllegalMove) -> &'static str = IllegalMove::rule_name;
    let _: fn(Judge, u64) -> Judge = Judge::with_nodes;
    #[cfg(feature = "cli")]
    let _: fn() -> std::process::ExitCode = kibitzer::run_command_line;

    let mut table = Table::<Bridge>::deal(Default::default(), 7, 0);
    let lead = table.play_random().unwrap();
    let record = kibitzer::verify(table.to_json());
    let review: Vec<ReviewedMove> = record.review(Judge::search().with_effort(100_u32)).unwrap();
    let ReviewedMove { event, seat, chooser, choice, value, best, best_value, error, is_claim, .. } =
        &review[0];
    assert_eq!((*event, *seat, *chooser, *is_claim), (1_usize, Seat::E, Seat::E, false));
    assert_eq!(*choice, lead.to_string());
    let _: (&Option<String>, &Option<f64>) = (best, error);
    assert_eq!(review[0].cost(), Some(best_value.unwrap() - value.unwrap()));
    let _: fn(&ReviewedMove) -> bool = ReviewedMove::is_mistake;
    assert!(Position::<Zhajinhua>::deal(Default::default(), 1, 0).values(Judge::solver()).is_err());
}
