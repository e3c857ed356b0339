//! The public API of release 0.1.0.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

use kibitzer::beast::{self, Animal, Colour, Piece, Square};
use kibitzer::contract_bridge::{self, Bid, Call, Contract, Vulnerable};
use kibitzer::doudizhu::{self, Kind, Ranks};
use kibitzer::{
    Beast, Bridge, ContractBridge, Doudizhu, Error, Forfeit, Game, Greedy, IllegalMove, MatchResult,
    NoSwitches, Playable, Player, Random, Record, Rng, Row, Rule, Search, Seat, Suit, Summary, Table,
    Verdict, View, bridge,
};

use crate::{AutoTraits, parsed};

#[test]
fn types_keep_their_traits() {
    assert_implement!([Seat, Suit, Rule, Verdict, Vulnerable, Kind, Colour, Animal, Piece, Square]:
        Copy + Debug + Display + Ord + Hash + FromStr<Err = Error> + AutoTraits);
    assert_implement!([bridge::Card, contract_bridge::Card, Call, Contract, Ranks]:
        Copy + Debug + Display + Eq + Hash + FromStr<Err = Error> + AutoTraits);
    assert_implement!([contract_bridge::Move, doudizhu::Move, beast::Move]:
        Copy + Debug + Display + Eq + Hash + FromStr<Err = Error> + AutoTraits);
    assert_implement!([Bid]: Copy + Debug + Display + Ord + Hash + AutoTraits);
    assert_implement!([Ranks]: Default);
    assert_implement!([NoSwitches, doudizhu::Rules, beast::Rules]:
        Copy + Debug + Default + Eq + FromStr<Err = Error> + AutoTraits);
    assert_implement!([Bridge, ContractBridge, Doudizhu, Beast]: Playable + Clone + Debug + Eq + AutoTraits);
    assert_implement!([Error, Forfeit, IllegalMove]: std::error::Error + Clone + Eq + AutoTraits);
    assert_implement!([Error]: From<io::Error>);
    assert_implement!([Random, Greedy, Search]: Copy + Debug + Default + AutoTraits);
    assert_implement!([Search]: Eq);
    assert_implement!([Rng]: Clone + Debug + AutoTraits);
    assert_implement!([Summary]: Clone + Debug + Default + AutoTraits);
    assert_implement!([Row, MatchResult]: Clone + Debug + PartialEq + AutoTraits);
    assert_implement!([Record]: Debug + Send + Sync + Unpin + 'static);
    assert_implement!([Table<Bridge>, Table<ContractBridge>, Table<Doudizhu>, Table<Beast>]:
        Clone + Debug + AutoTraits);
    assert_implement!([View<Bridge>, View<ContractBridge>, View<Doudizhu>, View<Beast>]:
        Clone + Debug + PartialEq + AutoTraits);
}

/// What generic code may take from the bound `Game` alone.
fn use_game<G: Game>() {
    assert_implement!([G]: Clone + Debug + PartialEq + Send + Sync + 'static);
    assert_implement!([G::Rules]: Copy + Debug + Default + PartialEq + FromStr<Err = Error> + Send + Sync);
    assert_implement!([G::Move]: Copy + Debug + Eq + Display + FromStr<Err = Error> + Send + Sync);
    assert_implement!([View<G>]: Clone + Debug + Send + Sync);
    let _: &'static str = G::NAME;
    let _: &'static [Seat] = G::SEATS;
    let _: &mut dyn Player<G> = &mut Random;
    let _: fn(&View<'static, G>) -> Seat = View::seat;
    let _: for<'a> fn(&'a View<'static, G>) -> &'a [Decision<G>] = View::history;
}

type Decision<G> = (Seat, <G as Game>::Move);
type Duel<G> = fn(<G as Game>::Rules, u64, Range<u64>, &mut dyn Player<G>, &mut dyn Player<G>) -> MatchResult;

/// A player from outside the crate, with only the one required method.
struct Outsider;

impl<G: Game> Player<G> for Outsider {
    fn choose(&mut self, _: &View<G>, legal: &[G::Move], rng: &mut Rng) -> Result<G::Move, Forfeit> {
        let _: fn(&mut Rng, usize) -> usize = Rng::below;
        Ok(legal[rng.below(legal.len())])
    }
}

/// What generic code may take from the bound `Playable`.
fn use_playable<G: Playable>(name: &str, seats: &[Seat]) {
    use_game::<G>();
    assert_implement!([Table<G>]: Clone + Debug + Send + Sync);
    assert_eq!(G::NAME, name);
    assert_eq!(G::SEATS, seats);

    let _: fn(G::Rules, u64, u64) -> Table<G> = Table::deal;
    let _: fn(&Table<G>) -> Option<Seat> = Table::to_act;
    let _: fn(&Table<G>) -> Vec<G::Move> = Table::legal;
    let _: fn(&Table<G>, Seat) -> Option<View<G>> = Table::view;
    let _: fn(&mut Table<G>, G::Move) -> Result<(), IllegalMove> = Table::play;
    let _: fn(&mut Table<G>, &mut Outsider) -> Result<G::Move, Forfeit> = Table::ask;
    let _: fn(&mut Table<G>) -> Option<G::Move> = Table::play_random;
    let _: fn(&Table<G>) -> Option<Vec<i64>> = Table::scores;
    let _: fn(&Table<G>) -> String = Table::to_json;
    let _: fn(G::Rules, u64, Range<u64>) -> Summary = kibitzer::simulate::<G>;
    let _: Duel<G> = kibitzer::duel::<G>;

    let mut table = Table::<G>::deal(parsed("standard"), 1, 0);
    let mut players: [Box<dyn Player<G>>; 4] =
        [Box::new(Random), Box::new(Greedy), Box::new(Search::with_effort(2_u32)), Box::new(Outsider)];
    let mut turns = 0;
    while table.to_act().is_some() {
        table.ask(players[turns % players.len()].as_mut()).unwrap();
        turns += 1;
    }
    assert_eq!(table.view(seats[0]).unwrap().history().len(), turns);
    let record = kibitzer::verify(table.to_json());
    assert_eq!(record.verdict(), Verdict::Legal);
    assert_eq!(record.scores(), table.scores());

    let result = kibitzer::duel::<G>(G::Rules::default(), 1, 0..3, &mut Greedy, &mut Greedy);
    assert_eq!(result.win_rate, 0.5);
}

#[test]
fn every_game_is_played_through_generic_code() {
    const COMPASS: [Seat; 4] = [Seat::N, Seat::E, Seat::S, Seat::W];
    use_playable::<bridge::Bridge>("bridge", &COMPASS);
    use_playable::<contract_bridge::ContractBridge>("contract-bridge", &COMPASS);
    use_playable::<doudizhu::Doudizhu>("doudizhu", &[Seat::P1, Seat::P2, Seat::P3]);
    use_playable::<beast::Beast>("beast", &[Seat::P1, Seat::P2]);
    assert_implement!([Bridge]: Game<Rules = NoSwitches, Move = bridge::Card>);
    assert_implement!([ContractBridge]: Game<Rules = NoSwitches, Move = contract_bridge::Move>);
    assert_implement!([Doudizhu]: Game<Rules = doudizhu::Rules, Move = doudizhu::Move>);
    assert_implement!([Beast]: Game<Rules = beast::Rules, Move = beast::Move>);
}

#[test]
fn seats_keep_their_names_and_places() {
    const PLACES: [usize; 3] = [Seat::N.index(), Seat::W.index(), Seat::P3.index()];
    assert_eq!(PLACES, [0, 3, 2]);
    let seats = [Seat::N, Seat::E, Seat::S, Seat::W, Seat::P1, Seat::P2, Seat::P3];
    assert_eq!(seats, ["N", "E", "S", "W", "P1", "P2", "P3"].map(parsed::<Seat>));
    assert!(seats.is_sorted());
    // A constant can be a pattern only while equality is derived.
    assert!(matches!(seats[0], Seat::N));
}

#[test]
fn enums_keep_their_variants() {
    assert_only_names!(Suit: Clubs = "C", Diamonds = "D", Hearts = "H", Spades = "S");
    assert_only_names!(Vulnerable: None = "None", NorthSouth = "NS", EastWest = "EW", All = "All");
    assert_only_names!(Colour: Red = "red", Black = "black");
    assert_only_names!(Animal: Elephant = "elephant", Lion = "lion", Tiger = "tiger", Leopard = "leopard",
        Wolf = "wolf", Dog = "dog", Cat = "cat", Rat = "rat");
    assert_names!(Verdict: Legal = "legal", Partial = "partial", Illegal = "illegal",
        Unreadable = "unreadable");
    assert_names!(Kind: Solo = "solo", Pair = "pair", Trio = "trio", TrioSolo = "trio_solo",
        TrioPair = "trio_pair", Straight = "straight", PairChain = "pair_chain", Plane = "plane",
        PlaneSolos = "plane_solos", PlanePairs = "plane_pairs", FourSolos = "four_solos",
        FourPairs = "four_pairs", Bomb = "bomb", Rocket = "rocket", Shuttle = "shuttle",
        ShuttleSolos = "shuttle_solos", ShuttlePairs = "shuttle_pairs");
    assert_names!(Rule: UnexpectedEvent = "unexpected_event", WrongHandSize = "wrong_hand_size",
        DuplicateCard = "duplicate_card", SeedMismatch = "seed_mismatch", OutOfTurn = "out_of_turn",
        WrongOutcome = "wrong_outcome", Truncated = "truncated", CardNotHeld = "card_not_held",
        MustFollowSuit = "must_follow_suit", IllegalBid = "illegal_bid",
        ImpossibleClaim = "impossible_claim", LeaderCannotPass = "leader_cannot_pass",
        NotAPlay = "not_a_play", DoesNotBeat = "does_not_beat", NotFaceDown = "not_face_down",
        NotOwnPiece = "not_own_piece", Unreachable = "unreachable", BadTarget = "bad_target",
        CannotCapture = "cannot_capture");
}

#[test]
fn rules_keep_their_presets_and_switches() {
    let _: fn(NoSwitches, &str, &str) -> Result<NoSwitches, Error> = NoSwitches::with;
    let _: fn(doudizhu::Rules, &str, &str) -> Result<doudizhu::Rules, Error> = doudizhu::Rules::with;
    let _: fn(beast::Rules, &str, &str) -> Result<beast::Rules, Error> = beast::Rules::with;
    let NoSwitches { .. } = NoSwitches::default();
    assert_eq!(doudizhu::Rules::default().with("plays", "openspiel"), "openspiel".parse());
    let without_blind_attack = beast::Rules::default().with("blind_attack", "false").unwrap();
    assert_eq!(without_blind_attack.with("leopard_slides", "false"), "plain".parse());
}

#[test]
fn bridge_keeps_its_items() {
    use bridge::Card;
    type Seen = View<'static, Bridge>;
    let _: fn(Card) -> Suit = Card::suit;
    let _: fn(Card) -> u8 = Card::rank;
    let _: fn(&Seen) -> Vec<Card> = Seen::hand;
    let _: fn(&Seen) -> Seat = Seen::dealer;
    let _: fn(&Seen) -> Vec<(Seat, Card)> = Seen::trick;
    let _: fn(&Seen, Seat) -> u8 = Seen::tricks_won;
    assert_eq!(parsed::<Card>("H9").suit(), Suit::Hearts);
    assert_eq!(parsed::<Card>("H9").rank(), 9);
}

#[test]
fn contract_bridge_keeps_its_items() {
    use contract_bridge::{Card, Move};
    type Seen = View<'static, ContractBridge>;
    const fn level(bid: Bid) -> u8 {
        bid.level()
    }
    let _: fn(Card) -> Suit = Card::suit;
    let _: fn(Card) -> u8 = Card::rank;
    let _: fn(Bid) -> Option<Suit> = Bid::suit;
    let _: fn(Contract) -> Bid = Contract::bid;
    let _: fn(Contract) -> u8 = Contract::doubles;
    let _: fn(Vulnerable, Seat) -> bool = Vulnerable::includes;
    let _: fn(&Seen) -> Vec<Card> = Seen::hand;
    let _: fn(&Seen) -> Seat = Seen::dealer;
    let _: fn(&Seen) -> Vec<(Seat, Card)> = Seen::trick;
    let _: fn(&Seen, Seat) -> u8 = Seen::tricks_won;
    let _: fn(&Seen) -> Vulnerable = Seen::vulnerable;
    let _: fn(&Seen) -> Option<Contract> = Seen::contract;
    let _: fn(&Seen) -> Option<Seat> = Seen::declarer;
    let _: fn(&Seen) -> Option<Vec<Card>> = Seen::dummy;
    let _: fn(&Seen) -> Option<Seat> = Seen::playing_for;
    let _ = |call: Call| match call {
        Call::Pass | Call::Double | Call::Redouble | Call::Bid(_) => {}
    };
    let contract: Contract = parsed("4SX");
    assert_eq!(level(contract.bid()), 4);
    assert_eq!(contract.doubles(), 1);
    assert_eq!(Move::Call(Call::Bid(contract.bid())), parsed("4S"));
    assert_eq!(Move::Card(parsed::<Card>("SA")), parsed("SA"));
}

#[test]
fn doudizhu_keeps_its_items() {
    use doudizhu::Move;
    type Seen = View<'static, Doudizhu>;
    type Play = (Seat, Ranks, Kind);
    let _: fn(Ranks) -> usize = Ranks::len;
    let _: fn(Ranks) -> bool = Ranks::is_empty;
    let _: fn(Ranks) -> [u8; 15] = Ranks::counts;
    let _: fn(&Seen) -> Ranks = Seen::hand;
    let _: fn(&Seen) -> Option<Ranks> = Seen::kitty;
    let _: fn(&Seen) -> Ranks = Seen::unseen;
    let _: fn(&Seen) -> Seat = Seen::first;
    let _: fn(&Seen) -> Option<Seat> = Seen::landlord;
    let _: fn(&Seen) -> Option<u16> = Seen::stake;
    let _: fn(&Seen) -> u8 = Seen::bombs;
    let _: fn(&Seen, Seat) -> u8 = Seen::left;
    let _: fn(&Seen) -> Option<Play> = Seen::to_beat;
    assert_eq!(Move::Pass, parsed("pass"));
    assert_eq!(Move::Bid(2_u8), parsed("bid 2"));
    assert_eq!(Move::Play(parsed::<Ranks>("55")), parsed("55"));
}

#[test]
fn beast_keeps_its_items() {
    use beast::Move;
    type Seen = View<'static, Beast>;
    const fn describe(piece: Piece, square: Square) -> (Colour, Animal, usize) {
        (piece.colour(), piece.animal(), square.index())
    }
    let _: fn(&Seen) -> Option<Colour> = Seen::colour;
    let _: fn(&Seen, Square) -> Option<Piece> = Seen::piece;
    let _: fn(&Seen, Square) -> bool = Seen::is_face_down;
    let _: fn(&Seen) -> Vec<Piece> = Seen::hidden;
    let _: fn(&Seen) -> Vec<Piece> = Seen::captured;
    let _: fn(&Seen) -> u16 = Seen::quiet;
    let from: Square = parsed("a1");
    let to: Square = parsed("b1");
    assert_eq!(describe(parsed("red_lion"), to), (Colour::Red, Animal::Lion, 1));
    for choice in [Move::Flip(from), Move::Step(from, to), Move::Attack(from, to)] {
        assert_eq!(choice, parsed(&choice.to_string()));
    }
}

#[test]
fn refusals_keep_their_items() {
    let _: fn(&IllegalMove) -> Rule = IllegalMove::rule;
    let _: fn(&Forfeit) -> &str = Forfeit::reason;
    assert_eq!(Forfeit::new("tired"), Forfeit::new(String::from("tired")));
    assert_eq!(Forfeit::new("tired").reason(), "crash");
}

#[test]
fn records_keep_their_items() {
    let _: fn(&Record) -> Verdict = Record::verdict;
    let _: fn(&Record) -> Option<&'static str> = Record::game;
    let _: fn(&Record) -> u64 = Record::line;
    let _: fn(&Record) -> Option<Rule> = Record::rule;
    let _: fn(&Record) -> Option<i64> = Record::event;
    let _: fn(&Record) -> Option<String> = Record::message;
    let _: fn(&Record) -> Option<Vec<i64>> = Record::scores;
    assert_eq!(kibitzer::verify("{}").verdict(), Verdict::Unreadable);
    assert_eq!(kibitzer::verify(b"{}").verdict(), Verdict::Unreadable);

    let path = "fixtures/illegal/out_of_turn.jsonl";
    let mut records: Box<dyn Iterator<Item = Result<Record, Error>> + Send> = Box::new(kibitzer::read(path));
    assert_eq!(records.next().unwrap().unwrap().rule(), Some(Rule::OutOfTurn));
    assert!(kibitzer::read(PathBuf::from("no such file")).all(|record| record.is_err()));
}

#[test]
fn summaries_and_matches_keep_their_items() {
    fn assert_sendable(_: impl Send + Sync + Unpin) {}
    let _: fn(&mut Summary, &Record) -> bool = Summary::add;
    let _: fn(&mut Summary, Summary) = Summary::merge;
    let summary = kibitzer::simulate::<Beast>(Default::default(), 1, 0..10);
    let mut table = Vec::new();
    let written: io::Result<()> = summary.write_csv(&mut table);
    assert!(written.is_ok() && table.starts_with(b"game,rules,players,metric,key,n,mean,ci_low,ci_high"));

    assert_sendable(summary.rows());
    let row: Row = summary.rows().next().unwrap();
    let _: &'static str = row.game;
    let _: String = row.rules;
    let _: String = row.players;
    let _: &'static str = row.metric;
    let _: String = row.key;
    let _: u64 = row.n;
    let _: f64 = row.mean;
    let _: Option<(f64, f64)> = row.interval;

    let result = kibitzer::duel::<Beast>(Default::default(), 1, 0..2, &mut Greedy, &mut Random);
    let _: u64 = result.deals;
    let _: u64 = result.games;
    let _: u64 = result.forfeits;
    let _: f64 = result.win_rate;
    let _: Option<(f64, f64)> = result.win_interval;
    let _: Option<f64> = result.points;
    let _: Option<(f64, f64)> = result.points_interval;
}
