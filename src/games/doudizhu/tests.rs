use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_assert_eq, prop_oneof, proptest};
use proptest::sample::{Index, select, subsequence};

use super::cards::Cards;
use super::cards::RankSet;
use super::holding::Holding;
use super::moves::Options;
use super::plays::Readings;
use super::state::{Phase, SEATS, next};
use super::switches::PlayList;
use super::types::{Event, Laid};
use super::*;
use crate::bits::{Portable, ones};
use crate::chance::{Rng, swap_one};
use crate::properties::config;
use crate::rulebook::Probe;
use crate::seat::Seat;

/// Any part of `hand`. Whole ranks are favoured, since most plays are made of them.
fn part_of(hand: Ranks, rng: &mut Rng) -> Ranks {
    let low = rng.below(15) as u8;
    let span = 1 + rng.below(8) as u8;
    let width = 1 + rng.below(4) as u8;
    let count = |rank: u8, rng: &mut Rng| match rng.below(9) {
        _ if (low..low + span).contains(&rank) => width,
        drawn @ 0..=1 => drawn as u8 + 1,
        _ => 0,
    };
    (0..15).fold(Ranks::NONE, |part, rank| part.plus(Ranks::of(rank, count(rank, rng).min(hand.count(rank)))))
}

impl Probe for Doudizhu {
    fn cards_in_play(_: &Self::Rules) -> usize {
        54
    }

    fn inventory(&self, events: &[Event]) -> Vec<u32> {
        let played = events.iter().filter_map(|event| match event {
            Event::Play { cards: Laid::Suited(cards), .. } => Some(*cards),
            _ => None,
        });
        let kitty = (!self.has_landlord()).then_some(self.kitty);
        SEATS
            .map(|seat| self.hand(seat))
            .into_iter()
            .chain(kitty)
            .chain(played)
            .flat_map(|cards| ones(cards.0))
            .collect()
    }

    fn candidates(&self, rng: &mut Rng) -> Vec<Move> {
        let source = |round| if round % 8 == 0 { Cards::DECK } else { self.hand(self.turn) }.ranks();
        let plays = (0..200).map(|round| Move::Play(part_of(source(round), rng)));
        // While doubling, a pass is another name for `times 1`.
        let pass = (self.phase != Phase::Doubling).then_some(Move::Pass);
        plays.chain((1..=4).map(Move::Bid)).chain((0..=8).map(Move::Times)).chain(pass).collect()
    }

    /// What the landlord holds and has played must include the kitty.
    fn fits(&self, real: &Self, history: &[(Seat, Move)]) -> bool {
        let ever_held =
            history.iter().fold(self.ranks(self.landlord), |held, &(seat, choice)| match choice {
                Move::Play(cards) if seat == self.landlord => held.plus(cards),
                _ => held,
            });
        SEATS.into_iter().all(|seat| self.hand(seat).len() == real.hand(seat).len())
            && (!self.has_landlord() || ever_held.contains(real.kitty.ranks()))
    }

    fn with_hidden_changed(&self, seat: Seat, rng: &mut Rng) -> Self {
        let mut changed = self.clone();
        let (mut first, mut second) = (self.hand(next(seat)), self.hand(next(next(seat))));
        swap_one(&mut first.0, &mut second.0, rng);
        if !self.has_landlord() {
            swap_one(&mut first.0, &mut changed.kitty.0, rng);
        }
        changed.set_hand(next(seat), first);
        changed.set_hand(next(next(seat)), second);
        changed
    }
}

fn ranks(text: &str) -> Ranks {
    text.parse().unwrap()
}

fn listed(hand: Ranks, to_beat: Readings, plays: PlayList) -> Vec<Ranks> {
    let mut found = Vec::new();
    Options { hand, to_beat, plays }.each(|cards, _| found.push(cards));
    found
}

#[test]
fn each_list_has_its_known_number_of_plays() {
    let common = [15, 13, 13, 182, 156, 36, 52, 45];
    let lists = [
        (PlayList::Standard, [21_822, 2_939, 1_326, 858, 13, 1, 0, 0, 0], 27_471),
        (PlayList::DouZero, [24_721, 2_939, 1_339, 858, 13, 1, 0, 0, 0], 29_984),
        (PlayList::OpenSpiel, [22_588, 2_939, 0, 0, 13, 1, 0, 0, 0], 25_661),
        (PlayList::Botzone, [8_044, 2_939, 1_183, 858, 13, 1, 38, 17_105, 3_630], 34_323),
    ];
    for (plays, rest, distinct) in lists {
        let all = listed(Cards::DECK.ranks(), Readings::NONE, plays);
        assert_eq!((all.len(), all.iter().collect::<HashSet<_>>().len()), (distinct, distinct), "{plays}");
        let mut readings = [0; plays::KINDS];
        for cards in all {
            plays.kept(cards, Readings::NONE).iter().for_each(|reading| readings[reading.kind as usize] += 1);
        }
        assert_eq!(readings[..], [&common[..], &rest].concat(), "{plays}");
    }
}

/// A hand of up to 20 cards from a few neighbouring ranks, so that planes and shuttles are common.
fn dense_hand() -> impl Strategy<Value = Ranks> {
    let spans = (6..=15_u8).prop_flat_map(|span| (0..=15 - span, Just(span)));
    spans.prop_flat_map(|(lowest, span)| {
        let pool: Vec<u32> = ones(Cards::DECK.0 & (RankSet::run(lowest, span).0 * 15)).collect();
        let most = pool.len().min(20);
        let sizes = prop_oneof![1 => 1..=most, 4 => Just(most)];
        sizes
            .prop_flat_map(move |size| subsequence(pool.clone(), size))
            .prop_map(|bits| Cards(bits.iter().map(|bit| 1 << bit).sum()).ranks())
    })
}

fn assert_picks_from_the_list(options: Options, list: &[Ranks], place: usize) {
    let choose = |count: u32| {
        assert_eq!(count as usize, list.len());
        Some(place as u32).filter(|&place| place < count)
    };
    let expected = list.get(place).map(|&cards| (cards, options.plays.kept(cards, options.to_beat)));
    assert_eq!(options.pick(Portable, choose), expected);
}

proptest! {
    #![proptest_config(config(1200))]

    #[test]
    fn counting_finds_the_same_plays_as_listing_and_as_judging(
        plays in select(PlayList::ALL),
        hand in dense_hand(),
        hand_of_leader in dense_hand(),
        lead in any::<Index>(),
        places in vec(any::<Index>(), 1..60),
    ) {
        let leads = listed(hand_of_leader, Readings::NONE, plays);
        let lead = plays.kept(*lead.get(&leads), Readings::NONE);
        let own_leads = listed(hand, Readings::NONE, plays);
        for to_beat in [Readings::NONE, lead] {
            let list = listed(hand, to_beat, plays);
            let beating = own_leads.iter().filter(|&&cards| !plays.kept(cards, to_beat).is_empty());
            prop_assert_eq!(list.len(), beating.clone().count());
            prop_assert_eq!(list.iter().collect::<HashSet<_>>(), beating.collect());
            for place in &places {
                // The place after the last stands for a pass.
                assert_picks_from_the_list(Options { hand, to_beat, plays }, &list, place.index(list.len() + 1));
            }
        }
    }
}

#[test]
fn a_play_keeps_only_the_readings_that_beat_the_last() {
    let kinds = |kept: Readings| kept.iter().map(|reading| (reading.kind, reading.low)).collect::<Vec<_>>();
    let lead = PlayList::DouZero.kept(ranks("333444555666"), Readings::NONE);
    assert_eq!(kinds(lead), [(Kind::Plane, 0), (Kind::PlaneSolos, 0), (Kind::PlaneSolos, 1)]);
    let reply = PlayList::DouZero.kept(ranks("777888999JQK"), lead);
    assert_eq!(kinds(reply), [(Kind::PlaneSolos, 4)]);
    assert_eq!(
        kinds(PlayList::DouZero.kept(ranks("JJJQQQKKKAAA"), reply)),
        [(Kind::PlaneSolos, 8), (Kind::PlaneSolos, 9)]
    );
}

#[test]
fn nothing_beats_the_rocket() {
    let rocket = PlayList::OpenSpiel.kept(ranks("BR"), Readings::NONE);
    assert_eq!(listed(ranks("33332222"), rocket, PlayList::OpenSpiel), []);
    assert!(PlayList::OpenSpiel.kept(ranks("2222"), rocket).is_empty());
}

#[test]
fn cards_have_many_spellings() {
    let cases = [
        ("BJJJ", "JJJB"),
        ("BJ rj", "BR"),
        ("10jqka", "TJQKA"),
        ("303,414 518", "3AB"),
        ("♠3 10♥", "3T"),
        ("333", "333"),
        ("DX", "BR"),
        ("d", "R"),
        ("333D", "333R"),
        ("2XD", "2BR"),
        ("2D", "2"),
        ("10D3D", "3T"),
        ("D2 X", "2B"),
    ];
    for (text, sorted) in cases {
        assert_eq!(ranks(text).to_string(), sorted);
    }
    for text in ["33333", "BB", "S3 S3", "S3 4", "SB", "1", "102", "y", "DD", "XB"] {
        assert!(text.parse::<Ranks>().is_err(), "{text}");
    }
}

#[test]
fn a_move_takes_suits_in_the_order_spades_hearts_clubs_diamonds() {
    let hand = Holding::parse("D3 C3 H3 D4 S4 R").unwrap();
    assert_eq!(hand.part(ranks("334R")).spelled(), "R S4 H3 C3");
}

#[test]
fn the_chances_of_what_a_hand_holds_are_right() {
    let chance = |holding| audited::chance_of(holding).unwrap();
    assert!((chance("bomb") - 0.096_016).abs() < 1e-6 && (chance("rocket") - 136.0 / 1431.0).abs() < 1e-9);
    let summary = crate::simulate::<Doudizhu>(Rules::default(), 1, 0..100_000);
    // That is over four standard errors.
    assert!(
        (summary.rows().find(|row| row.key == "straight").unwrap().mean - chance("straight")).abs() < 0.004
    );
}
