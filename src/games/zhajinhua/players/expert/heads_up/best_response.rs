//! The yardstick: what a player who knows a strategy wins from it heads-up, with the best move everywhere.
//!
//! It walks the whole tree of the betting, with every size of raise and every strength of hand. It leaves out only that
//! two hands cannot share a card, and the special `235`.

use super::spot::{ACTIONS, Action, Spot};
use super::strategy::WHOLE;
use crate::cards::CardSet;
use crate::games::zhajinhua::hands::{HANDS, every_hand};
use crate::games::zhajinhua::players::expert::{bands::band_at, betting::Betting, learnt::STRATEGY};
use crate::games::zhajinhua::players::greedy::Appraisal;
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::switches::Rules;
use crate::games::zhajinhua::types::{Deal, Move};
use crate::rulebook::{Rulebook, legal_moves};
use crate::seat::Seat;

/// Hands that are alike to both players.
struct Class {
    /// Its strength's place among all strengths, and its first hand's among all hands.
    strength: usize,
    place: usize,
    hand: CardSet,
}

/// Each move of the player who is studied, with the share of each class that makes it.
type Behaviour<'a> = &'a dyn Fn(&Zhajinhua, &Betting, &[Class]) -> Vec<(Move, Vec<f32>)>;

struct Study<'a> {
    behaviour: Behaviour<'a>,
    classes: Vec<Class>,
    /// The share of hands that have each strength.
    shares: Vec<f32>,
}

/// The best response sits here.
const RESPONDER: Seat = Seat::P1;

impl Study<'_> {
    /// What each strength of the responder ends with, summed over the `weights` of the rival's classes.
    fn values(&self, game: &Zhajinhua, betting: Betting, weights: &[f32]) -> Vec<f32> {
        if game.turn != RESPONDER {
            let mut values = vec![0.0; self.shares.len()];
            for (choice, shares) in (self.behaviour)(game, &betting, &self.classes) {
                let weights =
                    Vec::from_iter(weights.iter().zip(shares).map(|(weight, share)| weight * share));
                if weights.iter().sum::<f32>() > 1e-7 {
                    let more = self.values_after(game, betting, choice, &weights);
                    values.iter_mut().zip(more).for_each(|(value, more)| *value += more);
                }
            }
            return values;
        }
        let options =
            legal_moves(game).into_iter().map(|choice| self.values_after(game, betting, choice, weights));
        let best = if game.has_looked(RESPONDER) {
            options.reduce(|best, other| {
                best.into_iter().zip(other).map(|(best, other)| best.max(other)).collect()
            })
        } else {
            options.max_by(|one, other| self.mean(one).total_cmp(&self.mean(other)))
        };
        best.unwrap()
    }

    fn mean(&self, values: &[f32]) -> f32 {
        values.iter().zip(&self.shares).map(|(value, share)| value * share).sum()
    }

    fn values_after(
        &self,
        game: &Zhajinhua,
        mut betting: Betting,
        choice: Move,
        weights: &[f32],
    ) -> Vec<f32> {
        let mut next = game.clone();
        betting.play(&mut next, choice);
        if next.to_act().is_some() {
            return self.values(&next, betting, weights);
        }
        let total: f32 = weights.iter().sum();
        let (pot, paid) = (next.pot() as f32, next.paid[RESPONDER.index()] as f32);
        // The hands in the game are empty and so equal. The responder is still in if a tie would be its win.
        let is_in = f32::from(u8::from(next.is_in(RESPONDER)));
        if choice == Move::Fold {
            return vec![total * (is_in * pot - paid); self.shares.len()];
        }
        let mut values = vec![0.0; self.shares.len()];
        self.classes.iter().zip(weights).for_each(|(class, weight)| values[class.strength] += weight);
        let mut weaker = 0.0;
        for value in &mut values {
            let equal = *value;
            *value = (weaker + is_in * equal) * pot - total * paid;
            weaker += equal;
        }
        values
    }
}

/// The chips that a best response wins in a game, as the mean of going first and second.
fn best_response(rules: Rules, behaviour: Behaviour) -> f32 {
    let mut study = Study { behaviour, classes: Vec::new(), shares: Vec::new() };
    let mut weights: Vec<f32> = Vec::new();
    let mut hands = Vec::from_iter(every_hand());
    hands.sort_by_key(|&hand| (rules.hands_below(hand), Appraisal::of(hand, rules).bluffs));
    for alike in hands.chunk_by(|&one, &other| rules.hands_below(one) == rules.hands_below(other)) {
        for same in alike
            .chunk_by(|&one, &other| Appraisal::of(one, rules).bluffs == Appraisal::of(other, rules).bluffs)
        {
            study.classes.push(Class {
                strength: study.shares.len(),
                place: rules.hands_below(same[0]),
                hand: same[0],
            });
            weights.push(same.len() as f32 / HANDS as f32);
        }
        study.shares.push(alike.len() as f32 / HANDS as f32);
    }
    let from = |first: Seat| {
        let deal = Deal { seats: rules.seats(), first, hands: Default::default() };
        study.mean(&study.values(&Zhajinhua::start(&rules, &deal, &mut |_| {}), Betting::default(), &weights))
    };
    (from(Seat::P1) + from(Seat::P2)) / 2.0
}

/// Adds up the shares of the moves that several actions give.
fn by_move(found: impl Iterator<Item = (usize, Move, f32)>, classes: usize) -> Vec<(Move, Vec<f32>)> {
    let mut moves: Vec<(Move, Vec<f32>)> = Vec::new();
    for (class, choice, share) in found {
        let place = moves.iter().position(|(other, _)| *other == choice).unwrap_or_else(|| {
            moves.push((choice, vec![0.0; classes]));
            moves.len() - 1
        });
        moves[place].1[class] += share;
    }
    moves
}

fn against_greedy(rules: Rules) -> f32 {
    best_response(rules, &|game, _, classes| {
        let choice = |class: &Class| game.rule_of_thumb(Appraisal::at(class.place, class.hand));
        by_move(classes.iter().enumerate().map(|(place, class)| (place, choice(class), 1.0)), classes.len())
    })
}

fn against_expert(rules: Rules) -> f32 {
    best_response(rules, &|game, betting, classes| {
        let mixes = STRATEGY.mixes(Spot::of(game, betting));
        let of_classes = Vec::from_iter(classes.iter().map(|class| mixes(band_at(class.place))));
        let of_action = |(place, action): (usize, Action)| {
            let choice = action.to_move(game);
            let shares = of_classes.iter().map(move |mix| f32::from(mix.0[place]) / f32::from(WHOLE));
            shares.enumerate().map(move |(class, share)| (class, choice, share))
        };
        by_move(ACTIONS.into_iter().enumerate().flat_map(of_action), classes.len())
    })
}

fn heads_up() -> Rules {
    Rules::default().with("seats", "2").unwrap()
}

#[test]
fn a_rival_that_always_folds_loses_its_ante() {
    let folding =
        |_: &Zhajinhua, _: &Betting, classes: &[Class]| vec![(Move::Fold, vec![1.0; classes.len()])];
    assert!((best_response(heads_up(), &folding) - 1.0).abs() < 1e-3);
}

#[test]
#[ignore = "takes a minute; `scripts/check strength` runs it"]
fn a_best_response_wins_little_from_expert() {
    let (of_expert, of_greedy) = (against_expert(heads_up()), against_greedy(heads_up()));
    println!("A best response wins {of_expert:.3} chips a game from expert, and {of_greedy:.3} from greedy.");
    assert!(of_expert < of_greedy / 10.0);
}
