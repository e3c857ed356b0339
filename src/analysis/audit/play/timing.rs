//! What one seat's times of thought in one game show.
//!
//! A log's times are the server's, so they hold its delays, its ticks and its limits. A game in which those could explain
//! what is seen counts for nothing.

use serde::{Deserialize, Serialize};

use crate::analysis::tails::chi_squared;
use crate::record::{Thought, WatchedMove};
use crate::seat::Seat;

/// The standard deviation of a person's times is taken to be at least this share of their mean, or else at least so many
/// milliseconds. A fixed delay, such as an animation, lowers the share and leaves the milliseconds.
const LEAST_SPREAD: f64 = 0.25;
const ENOUGH_SPREAD: f64 = 150.0;
/// A game is *even* if such a person would be as even in at most this share of games.
const RARELY: f64 = 0.05;
/// Nobody answers more quickly.
const LAG: i64 = 100;
/// From here on, times that are as long as any in the game may be the server's limit running out.
const LEAST_TIME_LIMIT: i64 = 3000;
/// The steps in which a server may take its times, and by how much it may miss them.
const TICKS: [i64; 5] = [2000, 1000, 500, 250, 100];
const JITTER: i64 = 20;
/// With such steps, not even a machine's times could be shown to be even.
const LEAST_COARSE_TICK: i64 = 250;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Timing {
    pub pace: Option<Pace>,
    /// Whether the clock's steps are too large for a pace.
    pub is_coarse: bool,
    /// Of the pairs of decisions with different numbers of legal moves, the share in which the one with more took longer.
    pub agreement: Option<f32>,
    /// The decision with the most legal moves.
    pub hardest_event: u32,
}

/// The times of the decisions that had a choice.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Pace {
    pub decisions: u32,
    pub milliseconds: f32,
    pub is_even: bool,
}

/// What all the times of a game show of the server's clock.
#[derive(Clone, Copy)]
struct Clock {
    tick: i64,
    longest: i64,
}

impl Clock {
    /// There is none unless the other seats show that it can tell times apart. A server may stamp many moves at once.
    fn of(own: &[i64], others: &[i64]) -> Option<Self> {
        let all = || own.iter().chain(others).copied();
        let (shortest, longest) = (all().min()?, all().max()?);
        let instant = others.iter().filter(|&&time| time < LAG).count();
        let fits = |tick: &i64| all().all(|time| (time + JITTER) % tick <= 2 * JITTER);
        let tick = TICKS.into_iter().find(fits).unwrap_or(1);
        (2 * instant < others.len() && longest - shortest > 3 * LAG).then_some(Self { tick, longest })
    }

    /// `times` are two or more.
    fn pace(self, times: &[i64]) -> Option<Pace> {
        if times.iter().all(|&time| time >= LEAST_TIME_LIMIT.max(self.longest - 3 * LAG)) {
            return None;
        }
        let count = times.len() as f64;
        let mean = times.iter().map(|&time| time as f64).sum::<f64>() / count;
        // A coarse clock makes different times look alike, by up to a tick.
        let hidden = count * (self.tick as f64).powi(2) / 4.0;
        let squares = hidden + times.iter().map(|&time| (time as f64 - mean).powi(2)).sum::<f64>();
        let spread = ENOUGH_SPREAD.min(LEAST_SPREAD * mean.max(LAG as f64));
        let is_even = chi_squared(squares / spread.powi(2), times.len() - 1) >= 1.0 - RARELY;
        Some(Pace { decisions: times.len() as u32, milliseconds: mean as f32, is_even })
    }

    /// Times within a tick of each other say nothing.
    fn agreement(self, thoughts: &[Thought]) -> Option<f32> {
        let (mut pairs, mut agreeing) = (0_u32, 0_u32);
        for harder in thoughts {
            for easier in thoughts.iter().filter(|other| other.legal_moves < harder.legal_moves) {
                let longer = harder.milliseconds - easier.milliseconds;
                if longer.abs() > self.tick + 2 * JITTER {
                    pairs += 1;
                    agreeing += u32::from(longer > 0);
                }
            }
        }
        (pairs > 0).then(|| agreeing as f32 / pairs as f32)
    }
}

impl Timing {
    /// `moves` are all those of the game.
    pub(super) fn of(seat: Seat, moves: &[WatchedMove]) -> Option<Self> {
        type Timed<'a> = Vec<(Thought, &'a WatchedMove)>;
        let timed = moves.iter().filter_map(|made| Some((made.thought?, made)));
        let (mut own, others): (Timed, Timed) = timed.partition(|(_, made)| made.chooser == seat);
        let times = |timed: &Timed| Vec::from_iter(timed.iter().map(|(thought, _)| thought.milliseconds));
        let clock = Clock::of(&times(&own), &times(&others))?;
        let hardest_event = own.iter().max_by_key(|(thought, _)| thought.legal_moves)?.1.event as u32;
        let agreement = clock.agreement(&Vec::from_iter(own.iter().map(|&(thought, _)| thought)));
        own.retain(|(thought, _)| thought.legal_moves > 1);
        // Apps have a button that repeats one move, such as a call, for the rest of a game.
        let is_one_move = own.iter().all(|(_, made)| made.choice == own[0].1.choice);
        let is_coarse = clock.tick >= LEAST_COARSE_TICK;
        let pace = if is_one_move || is_coarse { None } else { clock.pace(&times(&own)) };
        Some(Self { pace, is_coarse, agreement, hardest_event })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PEOPLE: [i64; 4] = [910, 2340, 1275, 4160];

    fn is_even(own: &[i64], others: &[i64]) -> bool {
        Clock::of(own, others).and_then(|clock| clock.pace(own)).is_some_and(|pace| pace.is_even)
    }

    #[test]
    fn a_machine_is_even_and_a_person_is_not() {
        assert!(is_even(&[1450, 1550, 1500, 1470, 1520], &PEOPLE));
        assert!(is_even(&[4, 11, 7, 2], &PEOPLE));
        assert!(!is_even(&[1200, 1900, 1500, 1470], &PEOPLE));
        assert!(!is_even(&[330, 520, 410, 290, 480], &PEOPLE));
    }

    #[test]
    fn what_a_server_does_to_times_makes_nobody_even() {
        let (batched, spaced) = ([1, 1, 1, 5000], [200; 4]);
        assert!(!is_even(&[1; 6], &batched) && !is_even(&[200; 6], &spaced));
        let polled = [1003, 2998, 2005, 995];
        assert!(!is_even(&[1001, 997, 1004, 1000, 1002], &polled));
        let after_animation = [6600, 7100, 6750, 6900, 6500];
        assert!(!is_even(&after_animation, &PEOPLE.map(|time| time + 6000)));
        assert!(!is_even(&[5001, 5003, 5002, 5000], &PEOPLE));
    }
}
