//! What a hand is worth, for the `hand` command.

use super::hands::{HAND_SIZE, Kind, every_hand, from_high_to_low};
use super::switches::Rules;
use crate::cards::CardSet;
use crate::error::{Result, fail};
use crate::rulebook::{HandAnswer, HandQuestion};
use crate::words::{grouped, joined};

pub(super) fn inspect(rules: Rules, question: &HandQuestion) -> Result<HandAnswer> {
    question.refuse_moves("a hand of Zha Jin Hua")?;
    let hand: CardSet = question.cards.parse()?;
    if !(hand - CardSet::DECK).is_empty() {
        fail!("Zha Jin Hua has no jokers");
    }
    if hand.len() != HAND_SIZE {
        fail!("a hand has {HAND_SIZE} cards, and this has {}", hand.len());
    }
    let others: Vec<CardSet> = every_hand().filter(|&other| (other & hand).is_empty()).collect();
    let beaten = others.iter().filter(|&&other| rules.beats(hand, other)).count();
    let better = others.iter().filter(|&&other| rules.beats(other, hand)).count();
    let share = |hands: usize| {
        let percent = 100.0 * hands as f64 / others.len() as f64;
        format!("{percent:.2}% ({} of {} other hands)", grouped(hands as u64), grouped(others.len() as u64))
    };
    Ok(HandAnswer::Description {
        cards: joined(from_high_to_low(hand).map(|card| question.spell(card)), " "),
        size: HAND_SIZE,
        findings: vec![
            ("Kind", Kind::of(hand).words()),
            ("Beats", share(beaten)),
            ("Ties", share(others.len() - beaten - better)),
        ],
        depends_on_rules: true,
    })
}
