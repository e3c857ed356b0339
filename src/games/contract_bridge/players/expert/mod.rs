//! `expert`. It guesses the hidden hands many times, and solves each guess with every card in sight.

mod guesses;

use self::guesses::guesser;
use crate::cards::Card;
use crate::chance::Rng;
use crate::error::Result;
use crate::games::contract_bridge::duplicate::imps;
use crate::games::contract_bridge::state::ContractBridge;
use crate::games::contract_bridge::types::Move;
use crate::games::tricks::{TrickGame, Tricks, with_solver};
use crate::rulebook::{
    Advice, Efforts, Evaluator, Forfeit, Limit, ListedJudge, ListedPlayer, Player, Price, Situation, Turn,
    View, Worth, after,
};
use crate::thinking::{
    Estimated, Gains, MOVES_IN_A_HINT, Purpose, RulesOfThumb, expert_judge, expert_player, led_by,
};

const REVISION: u32 = 1;
/// The most guesses for a card, unless another number is asked for.
const USUAL_EFFORT: u32 = 160;
/// By the tricks that are over, the eighths of the effort that a card gets. The first tricks are by far the slowest.
const EIGHTHS_OF_EFFORT: [u32; 5] = [2, 2, 3, 4, 6];
const GUESSES_IN_A_LAP: usize = 8;
/// The solver foresees every later guess, and so would put a finesse off for ever. Playing on by rules of thumb does
/// not. So many such playouts of each card that is still in the race count, together, a share of what the solver says.
const PLAYOUTS: i64 = 200;
const SHARE_OF_PLAYOUTS: i64 = 6;
/// What one trick is worth, unless it decides a contract.
const A_TRICK: i64 = 16;

pub(super) const PLAYER: ListedPlayer<ContractBridge> = ListedPlayer {
    about: expert_player(REVISION, Some(Efforts { least: 0, most_served: 400 })),
    reads_legal_moves: false,
    make: |effort| Box::new(Expert { effort: effort.unwrap_or(USUAL_EFFORT) }),
};

pub(super) const JUDGE: ListedJudge<ContractBridge> = ListedJudge {
    about: expert_judge(REVISION, Worth::Tricks, Some(Limit::Effort)),
    make: |limits| Box::new(Expert { effort: limits.effort.unwrap_or(USUAL_EFFORT) }),
};

impl ContractBridge {
    /// What it is worth to the side to act that it takes `total` tricks in all: the IMPs of the score, and something for
    /// each trick, since that scale is too coarse to show every one.
    fn worth(&self, total: u8) -> i64 {
        let Some((contract, declarer)) = self.contract else { return 0 };
        let is_declaring = declarer.sits_with(self.tricks.turn);
        let score =
            contract.score(if is_declaring { total } else { 13 - total }, self.vulnerable.includes(declarer));
        A_TRICK * i64::from(total) + A_TRICK / 2 * imps(if is_declaring { score } else { -score })
    }
}

/// A card, and the tricks that its side took with it in each guess.
struct Runner {
    card: Card,
    totals: Vec<u8>,
}

impl Runner {
    fn new(card: Card) -> Self {
        Self { card, totals: Vec::new() }
    }

    fn mean(&self) -> f64 {
        self.totals.iter().map(|&total| f64::from(total)).sum::<f64>() / self.totals.len().max(1) as f64
    }

    fn sum(&self, worth: &impl Fn(u8) -> i64) -> i64 {
        self.totals.iter().map(|&total| worth(total)).sum()
    }

    fn gains_over(&self, other: &Self, worth: &impl Fn(u8) -> i64) -> Gains {
        self.totals.iter().zip(&other.totals).map(|(&own, &others)| worth(own) - worth(others)).collect()
    }
}

/// The lowest of the playable cards that are equals of `card`.
fn lowest_equal(tricks: &Tricks, card: Card) -> Card {
    tricks.distinct_plays().filter(|&lowest| lowest <= card).last().unwrap_or(card)
}

/// One card of each set of equals. The first is `favourite`, which wins a tie.
fn runners(tricks: &Tricks, favourite: Card) -> Vec<Runner> {
    let others = tricks.distinct_plays().filter(|&card| card != lowest_equal(tricks, favourite));
    led_by(Some(favourite), others).into_iter().map(Runner::new).collect()
}

/// Has each runner meet some new guesses.
fn lap(runners: &mut [Runner], guesses: usize, mut guess: impl FnMut() -> ContractBridge) {
    for _ in 0..guesses {
        let Some(&tricks) = guess().play() else { return };
        let mut latest = None;
        for runner in &mut *runners {
            let total = with_solver(&tricks.hands, |solver| solver.total_with(&tricks, runner.card, latest));
            runner.totals.push(total);
            latest = Some(total);
        }
    }
}

/// Returns the runners that are not clearly behind, and those that dropped out.
fn race(
    mut field: Vec<Runner>,
    most_guesses: usize,
    worth: &impl Fn(u8) -> i64,
    mut guess: impl FnMut() -> ContractBridge,
) -> (Vec<Runner>, Vec<Runner>) {
    let mut dropped = Vec::new();
    loop {
        let guesses = field[0].totals.len();
        let are_alike =
            2 * guesses >= most_guesses && field.iter().all(|other| other.totals == field[0].totals);
        if field.len() == 1 || guesses >= most_guesses || are_alike {
            return (field, dropped);
        }
        lap(&mut field, GUESSES_IN_A_LAP.min(most_guesses - guesses), &mut guess);
        let is_behind =
            |runner: &Runner| field.iter().any(|other| other.gains_over(runner, worth).are_clear(A_TRICK));
        let mut marks = Vec::from_iter(field.iter().map(is_behind)).into_iter();
        dropped.extend(field.extract_if(.., |_| marks.next() == Some(true)));
    }
}

struct Expert {
    effort: u32,
}

impl Expert {
    fn guesses(&self, tricks: &Tricks) -> usize {
        let eighths = EIGHTHS_OF_EFFORT.get(usize::from(tricks.completed())).copied().unwrap_or(8);
        (self.effort as usize * eighths as usize).div_ceil(8)
    }

    /// The cards from the best for the score down. There are none before the play.
    fn ranking(&self, view: &View<ContractBridge>, rng: &mut Rng) -> Option<Vec<Runner>> {
        let tricks = view.masked.play()?;
        let field = runners(tricks, ContractBridge::card_of(ContractBridge::greedy(view)?)?);
        if field.len() == 1 {
            return Some(field);
        }
        let worth = |total| view.masked.worth(total);
        let mut guesser = guesser(view);
        let (field, mut dropped) = race(field, self.guesses(tricks), &worth, || guesser(rng));
        let mut by_playouts = vec![0; field.len()];
        for _ in 0..if field.len() > 1 { PLAYOUTS } else { 0 } {
            let guess = guesser(rng);
            for (sum, runner) in by_playouts.iter_mut().zip(&field) {
                *sum +=
                    worth(after(&guess, ContractBridge::move_of(runner.card)).play_out(view.seat, rng) as u8);
            }
        }
        let mut merits = Vec::from_iter(field.into_iter().zip(by_playouts));
        merits.sort_by_key(|(runner, by_playouts)| {
            -(SHARE_OF_PLAYOUTS * PLAYOUTS * runner.sum(&worth)
                + runner.totals.len().max(1) as i64 * by_playouts)
        });
        // The last to drop out were the closest.
        dropped.reverse();
        Some(merits.into_iter().map(|(runner, _)| runner).chain(dropped).collect())
    }

    /// Has the cards meet the same fresh guesses.
    fn priced(
        view: &View<ContractBridge>,
        cards: impl IntoIterator<Item = Card>,
        guesses: usize,
    ) -> Vec<Runner> {
        let mut runners = Vec::from_iter(cards.into_iter().map(Runner::new));
        let (mut guesser, mut rng) = (guesser(view), Purpose::Pricing.rng(view));
        lap(&mut runners, guesses, || guesser(&mut rng));
        runners
    }

    /// As a judge it counts tricks, and not the score.
    fn price(&self, view: &View<ContractBridge>, choice: Move) -> Option<Price<Move>> {
        let (tricks, made) = (view.masked.play()?, ContractBridge::card_of(choice)?);
        let guesses = self.guesses(tricks);
        let worth = |total| A_TRICK * i64::from(total);
        let (mut guesser, mut rng) = (guesser(view), Purpose::Picking.rng(view));
        let (field, _) = race(runners(tricks, made), guesses, &worth, || guesser(&mut rng));
        let best = field.iter().min_by_key(|runner| -runner.sum(&worth))?.card;
        let priced = Self::priced(view, led_by(Some(made), [best]), guesses);
        let (of_made, of_best) = (priced.first()?, priced.last()?);
        let error = of_best.gains_over(of_made, &|total| i64::from(total) << 16).standard_error();
        let price = Price::exact(of_made.mean(), ContractBridge::move_of(best), of_best.mean());
        Some(Price { error: Some(error as f64 / f64::from(1 << 16)), ..price })
    }
}

impl Player<ContractBridge> for Expert {
    /// It bids as `greedy` does.
    fn choose(&mut self, view: &View<ContractBridge>, _: &[Move], rng: &mut Rng) -> Result<Move, Forfeit> {
        if !view.is_due() {
            return Err(Forfeit::not_due());
        }
        let card = self.ranking(view, rng).map(|ranking| ContractBridge::move_of(ranking[0].card));
        card.or_else(|| ContractBridge::greedy(view)).ok_or_else(Forfeit::not_due)
    }
}

impl Evaluator<ContractBridge> for Expert {
    fn values(&mut self, situation: &Situation<ContractBridge>) -> Result<Vec<Option<f64>>> {
        let Some(view) = situation.view() else { return Ok(Vec::new()) };
        let Some(tricks) = view.masked.play() else { return Ok(Vec::new()) };
        let priced = Self::priced(&view, tricks.distinct_plays(), self.guesses(tricks));
        let value =
            |card| priced.iter().find(|runner| runner.card == lowest_equal(tricks, card)).map(Runner::mean);
        Ok(tricks.playable().iter().map(value).collect())
    }

    /// The player's own ranking, with the tricks that each card takes on average.
    fn advice(&mut self, situation: &Situation<ContractBridge>) -> Result<Vec<Advice<Move>>> {
        let Some(view) = situation.view() else { return Ok(Vec::new()) };
        let Some((ranking, tricks)) =
            self.ranking(&view, &mut Purpose::Picking.rng(&view)).zip(view.masked.play())
        else {
            return Ok(Vec::from_iter(
                ContractBridge::greedy(&view).map(|choice| Advice { choice, value: None }),
            ));
        };
        let best_few = ranking.iter().take(MOVES_IN_A_HINT).map(|runner| runner.card);
        let advice = |runner: &Runner| Advice {
            choice: ContractBridge::move_of(runner.card),
            value: Some(runner.mean()),
        };
        Ok(Self::priced(&view, best_few, self.guesses(tricks)).iter().map(advice).collect())
    }

    fn prices(&mut self, turns: &[Turn<ContractBridge>]) -> Result<Vec<Option<Price<Move>>>> {
        let price = |turn: &Turn<ContractBridge>| {
            self.price(&turn.before.view().filter(|_| turn.is_wanted)?, turn.choice)
        };
        Ok(turns.iter().map(price).collect())
    }
}
