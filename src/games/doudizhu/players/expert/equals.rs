//! Telling when two moves are equal, because no card that a rival may hold lies between the ranks in which they differ.

use super::inputs::Seen;
use super::outlook::Valued;
use crate::games::doudizhu::cards::{RankSet, Ranks};
use crate::games::doudizhu::plays::{Kind, Reading};
use crate::games::doudizhu::types::Move;

/// All that a move means for the rest of the game. Moves with the same effect are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// A pass, a bid or a double, or a play that some rules read in several ways.
    Unique(Move),
    Play {
        /// With its rank replaced by its standing.
        play: Reading,
        /// The cards kept that can still make a chain or the rocket. Their very ranks matter.
        linked: Ranks,
        /// By standing, how many other ranks are kept once, twice, three and four times.
        loose: [[u8; 4]; STANDINGS],
    },
}

const STANDINGS: usize = 2 * 15;

impl Effect {
    pub(super) fn of(seen: &Seen, valued: &Valued) -> Self {
        let (Move::Play(cards), Some(play)) = (valued.choice, valued.play) else {
            return Self::Unique(valued.choice);
        };
        if !seen.game.rules.plays.kept(cards, seen.game.to_beat).others().is_empty() {
            return Self::Unique(valued.choice);
        }
        let kept = seen.hand.minus(cards);
        let loose_cards = kept.outside(linked_ranks(kept));
        let mut loose = [[0; 4]; STANDINGS];
        for rank in loose_cards.at_least(1).iter() {
            loose[usize::from(standing(rank, seen.unseen))][usize::from(kept.count(rank)) - 1] += 1;
        }
        let low = if play.len == 1 { standing(play.low, seen.unseen) } else { play.low };
        Self::Play { play: Reading { low, ..play }, linked: kept.minus(loose_cards), loose }
    }
}

/// Where a rank stands among those of the unseen cards: odd if it is one of them, and even if it lies in a gap.
fn standing(rank: u8, unseen: Ranks) -> u8 {
    let below = unseen.at_least(1).and(RankSet::run(0, rank));
    2 * below.len() as u8 + u8::from(unseen.count(rank) > 0)
}

fn linked_ranks(hand: Ranks) -> RankSet {
    let mut linked = if hand.has_rocket() { RankSet::JOKERS } else { RankSet::NONE };
    for kind in [Kind::Straight, Kind::PairChain, Kind::Plane] {
        let shape = kind.shape();
        for low in hand.at_least(shape.width).body_starts(shape.shortest).iter() {
            linked = linked.with(RankSet::run(low, shape.shortest));
        }
    }
    linked
}

/// The moves from the best down, and of equal ones only the first. That is the one that the network likes best.
pub(super) fn distinct(seen: &Seen, moves: &[Valued], most: usize) -> Vec<Valued> {
    let mut in_order = moves.to_vec();
    in_order.sort_by_key(|valued| -valued.outlook.points());
    let mut effects = Vec::new();
    let mut kept = Vec::new();
    for valued in in_order {
        let effect = Effect::of(seen, &valued);
        if !effects.contains(&effect) {
            effects.push(effect);
            kept.push(valued);
        }
        if kept.len() == most {
            break;
        }
    }
    kept
}
