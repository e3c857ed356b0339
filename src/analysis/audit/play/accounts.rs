//! The sums of one player, or of one player's games with another.

use std::sync::Arc;

use super::conduct::{Mistakes, SeatConduct, SeatLuck, Telling};
use super::shares::Shares;
use super::timing::Timing;
use crate::rulebook::{SETTINGS, WAYS};

const EXAMPLES: usize = 5;

/// A record of the input.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub file: Arc<str>,
    pub record: u64,
}

/// A decision to look at.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub file: Arc<str>,
    pub record: u64,
    pub event: u32,
    weight: f32,
}

/// The most telling decisions so far, from the best down. Of equals, the one that was offered first stays.
#[derive(Debug, Default)]
pub(super) struct Examples(pub Vec<Example>);

impl Examples {
    fn offer(&mut self, telling: Option<Telling>, origin: &Origin) {
        let Some(Telling { event, weight }) = telling else { return };
        let place = self.0.partition_point(|kept| kept.weight >= weight);
        if place < EXAMPLES {
            self.0.truncate(EXAMPLES - 1);
            self.0.reserve_exact(1);
            self.0.insert(
                place,
                Example { file: Arc::clone(&origin.file), record: origin.record, event, weight },
            );
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct LuckSums {
    /// By way: each game's evidence, moved from between -1 and 1 to between 0 and 1.
    pub shares: [Shares; WAYS],
    pub gain: f32,
    pub lucky: u32,
    pub unlucky: u32,
    pub examples: Examples,
}

impl LuckSums {
    fn add(&mut self, luck: &SeatLuck, origin: &Origin) {
        for (shares, evidence) in self.shares.iter_mut().zip(luck.evidence) {
            shares.add((f64::from(evidence) + 1.0) / 2.0);
        }
        self.gain += luck.gain;
        self.lucky += luck.lucky;
        self.unlucky += luck.unlucky;
        self.examples.offer(luck.luckiest, origin);
    }
}

#[derive(Debug, Default)]
pub(super) struct MistakeSums {
    /// The share of each game's choices that were poor.
    pub shares: Shares,
    /// By setting, with the choices of each game counting 1 together.
    pub choices: [f32; SETTINGS],
    pub mistakes: [f32; SETTINGS],
    pub cost: f32,
    pub examples: Examples,
}

impl MistakeSums {
    fn add(&mut self, game: &Mistakes, origin: &Origin) {
        let [choices, mistakes] = [game.choices, game.mistakes].map(|counts| counts.iter().sum::<f32>());
        self.shares.add((mistakes / choices).into());
        for setting in 0..SETTINGS {
            self.choices[setting] += game.choices[setting] / choices;
            self.mistakes[setting] += game.mistakes[setting] / choices;
        }
        self.cost += game.cost;
        self.examples.offer(game.costliest, origin);
    }
}

#[derive(Debug, Default)]
pub(super) struct TimeSums {
    /// 1 for each game that was even, and 0 for each other.
    pub evenness: Shares,
    /// The sum of the mean times of the even games.
    pub milliseconds: f32,
    pub agreement: Shares,
    pub examples: Examples,
}

impl TimeSums {
    fn add(&mut self, timing: &Timing, origin: &Origin) {
        let mut weight = 0.0;
        if let Some(pace) = timing.pace {
            self.evenness.add(pace.is_even.into());
            if pace.is_even {
                self.milliseconds += pace.milliseconds;
                weight = pace.decisions as f32;
            }
        }
        if let Some(agreement) = timing.agreement {
            self.agreement.add(agreement.into());
            // The games in which hard choices were quickest come after the even ones.
            weight += 1.0 - agreement;
        }
        self.examples.offer(Some(Telling { event: timing.hardest_event, weight }), origin);
    }
}

#[derive(Debug, Default)]
pub(super) struct Account {
    pub name: Arc<str>,
    pub games: u64,
    pub luck: LuckSums,
    pub mistakes: MistakeSums,
    pub times: TimeSums,
}

impl Account {
    pub(super) fn add(&mut self, seat: &SeatConduct, origin: &Origin) {
        self.games += 1;
        seat.luck.inspect(|luck| self.luck.add(luck, origin));
        seat.mistakes.inspect(|mistakes| self.mistakes.add(mistakes, origin));
        seat.timing.inspect(|timing| self.times.add(timing, origin));
    }
}

/// A player's games with one other.
#[derive(Debug, Default)]
pub(super) struct Pair {
    pub games: u64,
    pub luck: LuckSums,
    /// Only of the games in which the other was an opponent.
    pub mistakes: MistakeSums,
}

impl Pair {
    pub(super) fn add(
        &mut self,
        luck: Option<SeatLuck>,
        mistakes: Option<Mistakes>,
        is_opponent: bool,
        origin: &Origin,
    ) {
        self.games += 1;
        luck.inspect(|luck| self.luck.add(luck, origin));
        if is_opponent {
            mistakes.inspect(|mistakes| self.mistakes.add(mistakes, origin));
        }
    }
}
