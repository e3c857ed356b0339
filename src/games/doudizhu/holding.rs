//! What a hand holds, for the `hand` command.

use super::cards::{Cards, RANK_NAMES, RankSet, Ranks, card_at};
use super::moves::Options;
use super::notation::{Gathered, Named};
use super::plays::{Kind, Readings};
use super::state::{HAND, KITTY};
use super::switches::Rules;
use crate::error::{Error, Part, Result, excerpt, fail};
use crate::rulebook::{HandAnswer, HandQuestion};
use crate::words::joined;

/// A hand, or a part of one, with the suits that it was given.
#[derive(Clone, Copy)]
pub(crate) struct Holding {
    cards: Cards,
    suited: bool,
}

impl Holding {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let gathered = Gathered::parse(text)?
            .sound()
            .map_err(|error| error.at(format!("no hand holds `{}`", excerpt(text))))?;
        match gathered.count {
            0 => fail!("there are no cards"),
            count if count > HAND + KITTY => fail!("a hand has at most 20 cards, and this has {count}"),
            _ => Ok(Self { cards: gathered.cards, suited: gathered.with_suits }),
        }
    }

    pub(crate) fn len(self) -> usize {
        self.cards.len() as usize
    }

    /// The part that a move of `ranks` takes.
    pub(crate) fn part(self, ranks: Ranks) -> Self {
        Self { cards: self.cards.take(ranks), ..self }
    }

    /// The cards from high to low, as they were spelled.
    pub(crate) fn spelled(self) -> String {
        let spell = |(rank, suit): (u8, Option<_>)| match suit {
            Some(suit) if self.suited => format!("{suit}{}", RANK_NAMES[usize::from(rank)]),
            _ => RANK_NAMES[usize::from(rank)].to_owned(),
        };
        joined(self.cards.descending().map(card_at).map(spell), if self.suited { " " } else { "" })
    }

    /// The cards as three-digit codes, from high to low. Bare ranks take suits in the order S, H, C, D.
    pub(crate) fn codes(self) -> Vec<u16> {
        self.cards.descending().map(card_at).filter_map(|(rank, suit)| Named { rank, suit }.code()).collect()
    }

    /// The rocket, bombs, trios, pairs and longest straights, each list from high to low.
    pub(crate) fn combinations(self) -> [(&'static str, Vec<Ranks>); 5] {
        let hand = self.cards.ranks();
        let sets = |count: u8| hand.at_least(count).iter().rev().map(|rank| Ranks::of(rank, count)).collect();
        let rocket = if hand.has_rocket() { vec![Ranks::ROCKET] } else { Vec::new() };
        [
            ("Rocket", rocket),
            ("Bombs", sets(4)),
            ("Trios", sets(3)),
            ("Pairs", sets(2)),
            ("Straights", straights(hand)),
        ]
    }

    /// The plays that the hand can lead, or with which it can beat `last`.
    pub(crate) fn plays(self, rules: &Rules, last: Option<Self>) -> Result<Vec<Ranks>> {
        let mut to_beat = Readings::NONE;
        if let Some(last) = last {
            let last = last.cards.ranks();
            to_beat = rules.plays.kept(last, Readings::NONE);
            if to_beat.is_empty() {
                return Err(Error::is_not(&last.to_string(), format!("a play in the {} list", rules.plays)));
            }
        }
        let mut plays = Vec::new();
        Options { hand: self.cards.ranks(), to_beat, plays: rules.plays }.each(|cards, _| plays.push(cards));
        Ok(plays)
    }
}

pub(super) fn inspect(rules: &Rules, question: &HandQuestion) -> Result<HandAnswer> {
    let hand = Holding::parse(question.cards)?;
    let last =
        question.beat.map(Holding::parse).transpose().map_err(|error| error.in_part(Part::PlayToBeat))?;
    if !question.plays && last.is_none() {
        return Ok(describe(hand, question.codes));
    }
    let mut moves = Vec::new();
    if last.is_some() {
        moves.push("pass".to_owned());
    }
    for ranks in hand.plays(rules, last).map_err(|error| error.in_part(Part::PlayToBeat))? {
        let as_codes = || joined(hand.part(ranks).codes().iter().rev(), " ");
        moves.push(if question.codes { as_codes() } else { ranks.to_string() });
    }
    Ok(HandAnswer::Moves(moves))
}

fn describe(hand: Holding, codes: bool) -> HandAnswer {
    let spell = |cards: Holding| if codes { joined(cards.codes(), " ") } else { cards.spelled() };
    let finding = |(name, found): (&'static str, Vec<Ranks>)| {
        (name, joined(found.into_iter().map(|ranks| spell(hand.part(ranks))), ", "))
    };
    HandAnswer::Description {
        cards: spell(hand),
        size: hand.len(),
        findings: hand.combinations().map(finding).into(),
        depends_on_rules: false,
    }
}

/// Each straight that is part of no longer one.
fn straights(hand: Ranks) -> Vec<Ranks> {
    let held = hand.at_least(1).and(RankSet::CHAINED);
    let starts = held.body_starts(Kind::Straight.shape().shortest);
    let is_held = |rank: &u8| !held.and(RankSet::run(*rank, 1)).is_empty();
    let straight_from = |low: u8| RankSet::run(low, (low..).take_while(is_held).count() as u8).times(1);
    let one_above_a_start = RankSet(starts.0 << 4);
    starts.without(one_above_a_start).iter().rev().map(straight_from).collect()
}
