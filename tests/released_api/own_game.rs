//! A game of one's own as release 0.1.1 took it. Its users have stored its logs and seeds, so those must stay too.

use std::fmt::Debug;

use kibitzer::cards::{Card, CardSet, Rank, Trick};
use kibitzer::{
    CardGame, Deal, DecidedBy, Error, Greedy, Heuristic, IllegalMove, Picture, Random, Rule, Seat, Settings,
    Switch, Table, Verdict,
};

use crate::{AutoTraits, digest};

/// Three tricks, with the suit of a card that is turned up as trumps. It gives every item of the trait.
#[derive(Clone, Debug, PartialEq)]
struct Trumps {
    seats: &'static [Seat],
    hands: Vec<CardSet>,
    stock: Vec<Card>,
    turned_up: Card,
    trick: Trick,
    won: Vec<i64>,
    has_trumps: bool,
}

impl Trumps {
    fn start_trick(&mut self, leader: Seat) {
        self.trick = Trick::new(self.seats, leader, self.turned_up.suit().filter(|_| self.has_trumps));
    }
}

impl CardGame for Trumps {
    const NAME: &'static str = "trumps";
    const TITLE: &'static str = "Trumps";
    const SUMMARY: &'static str = "Three tricks";
    const RULES: &'static str = "Follow suit.";
    const SEATS: &'static [Seat] = &[Seat::P1, Seat::P2, Seat::P3];
    const HAND_SIZE: usize = 3;
    const DECK: CardSet = CardSet::DECK.difference(CardSet::of_rank(Rank::Two));
    const SWITCHES: &'static [Switch] =
        &[Switch::new("seats", "3, 2"), Switch::new("trumps", "true, false").written_only_when_set()];
    const DECIDED_BY: DecidedBy = DecidedBy::Wins;
    const GREEDY: Option<Heuristic<Self>> = Some(|_, legal| legal[legal.len() - 1]);
    type Move = Card;

    fn seat_count(settings: Settings<Self>) -> usize {
        settings.value("seats").parse().unwrap()
    }

    fn start(deal: &Deal, settings: Settings<Self>) -> Self {
        let seats = deal.seats();
        let mut game = Self {
            seats,
            hands: seats.iter().map(|&seat| deal.hand(seat)).collect(),
            stock: deal.stock()[1..].to_vec(),
            turned_up: deal.stock()[0],
            trick: Trick::new(seats, Seat::P1, None),
            won: vec![0; seats.len()],
            has_trumps: settings.value("trumps") == "true",
        };
        game.start_trick(Seat::P1);
        game
    }

    fn to_act(&self) -> Option<Seat> {
        self.trick.to_play().filter(|_| self.won.iter().sum::<i64>() < 3)
    }

    fn legal(&self, seat: Seat, moves: &mut Vec<Card>) {
        moves.extend(self.trick.playable(self.hands[seat.index()]));
    }

    fn play(&mut self, seat: Seat, card: Card) {
        self.hands[seat.index()].remove(card);
        self.trick.play(card);
        if let Some(winner) = self.trick.winner() {
            self.won[winner.index()] += 1;
            self.start_trick(winner);
        }
    }

    fn scores(&self) -> Vec<i64> {
        self.won.clone()
    }

    fn masked(&self, seat: Seat) -> Self {
        let mut hands = vec![CardSet::EMPTY; self.hands.len()];
        hands[seat.index()] = self.hands[seat.index()];
        Self { hands, stock: Vec::new(), ..self.clone() }
    }

    fn show(&self, picture: &mut Picture) {
        for (&seat, &hand) in self.seats.iter().zip(&self.hands) {
            picture.hand(seat, hand).standing(seat, self.won[seat.index()]);
        }
        picture.pile("Stock", self.stock.clone()).open_pile("Turned up", [self.turned_up]);
        picture.trick(&self.trick).fact("Follow suit");
    }

    fn refusal(&self, seat: Seat, card: Card) -> IllegalMove {
        IllegalMove::new("wrong_card", format!("{seat} may not play {card}"))
    }
}

#[test]
fn the_trait_keeps_its_items() {
    assert_implement!([Settings<Trumps>]: Copy + Debug + Default + Eq + AutoTraits);
    assert_implement!([Deal, DecidedBy]: Copy + Debug + Eq + AutoTraits);
    assert_implement!([Switch]: Copy + Debug + AutoTraits);
    assert_implement!([Picture]: Clone + Debug + Default + PartialEq + AutoTraits);
    let _: fn(&mut Picture, Seat, CardSet) -> &mut Picture = Picture::open_hand;
    let _: fn() -> Result<(), Error> = kibitzer::register::<Trumps>;
    let _ = DecidedBy::Points;
    kibitzer::test_game::<Trumps>(5_u32);

    let mut table = Table::<Trumps>::deal("standard".parse().unwrap(), 1, 0);
    let refusal = table.play(Card::RED_JOKER).unwrap_err();
    assert_eq!((refusal.rule(), refusal.rule_name()), (Rule::Other, "wrong_card"));
}

#[test]
fn a_seed_keeps_its_logs_and_its_figures() {
    kibitzer::register::<Trumps>().unwrap();
    let standard = Settings::<Trumps>::default();
    let other = standard.with("seats", "2").unwrap().with("trumps", "false").unwrap();
    let mut log = String::new();
    let mut figures = Vec::new();
    for settings in [standard, other] {
        for index in 0..50 {
            let mut table = Table::<Trumps>::deal(settings, 22, index);
            while table.play_random().is_some() {}
            assert_eq!(kibitzer::verify(table.to_json()).verdict(), Verdict::Legal);
            log += &table.to_json();
        }
        kibitzer::simulate::<Trumps>(settings, 22, 0..500).write_csv(&mut figures).unwrap();
        let result = kibitzer::duel::<Trumps>(settings, 22, 0..50, &mut Greedy, &mut Random);
        figures.extend(format!("{} {:?}\n", result.win_rate, result.points).bytes());
    }
    assert_eq!(
        [digest(&log), digest(&String::from_utf8(figures).unwrap())],
        ["ef75850c5938", "f675babd02be"]
    );
}
