//! Games of `random` side by side, in [lanes](crate::games::lanes).
//!
//! The games keep step by going round the table together: a seat that is out sits through its turn.
//! A *position* counts seats from the first to act. Sets of seats have a bit for each, as in the plain game.

use crate::chance::Chance;
use crate::games::lanes::{Lanes, blend, mask, might_be_rejected, scaled, set_lane};
use crate::games::zhajinhua::hands::Strength;
use crate::games::zhajinhua::state::{ANTE, FIRST_RAISE, Zhajinhua};
use crate::games::zhajinhua::switches::Rules;
use crate::games::zhajinhua::types::Deal;
use crate::rulebook::{Counters, LANES, Measured, Rulebook, count_end};
use crate::seat::MOST_SEATS;

/// The draws that are made ready for each seat: one for each round, and one for its look.
const DRAWS: usize = 8;
const MOST_ROUNDS: u8 = DRAWS as u8 - 1;
/// The lanes leave a showdown to the plain loop. With fewer rounds than this, too many games have one.
const FEWEST_ROUNDS: u8 = 3;

/// Places in a blind seat's list of moves.
const LOOK: u16 = 0;
const FOLD: u16 = 1;

/// What is settled before the betting, by position.
struct Seating {
    /// The seat's bit.
    seat: [Lanes; MOST_SEATS],
    /// The seats whose hands it beats.
    beats: [Lanes; MOST_SEATS],
    /// The 16 bits behind each of its draws.
    parts: [[Lanes; DRAWS]; MOST_SEATS],
}

/// The seat's place at the table.
#[inline]
fn place_of(position: usize, deal: &Deal) -> usize {
    let place = deal.first.index() + position;
    if place < deal.seats.len() { place } else { place - deal.seats.len() }
}

impl Seating {
    #[inline(always)]
    fn new(rules: Rules, seed: u64, first: u64, deals: &[Deal]) -> Self {
        let seats = rules.seats().len();
        let mut seating = Self {
            seat: [[0; LANES]; MOST_SEATS],
            beats: [[0; LANES]; MOST_SEATS],
            parts: [[[0; LANES]; DRAWS]; MOST_SEATS],
        };
        let mut strengths = [[Strength::LOWEST; LANES]; MOST_SEATS];
        for (lane, deal) in deals[..LANES].iter().enumerate() {
            let chance = Chance::new(seed, first + lane as u64);
            for (position, strengths) in strengths[..seats].iter_mut().enumerate() {
                let place = place_of(position, deal);
                seating.seat[position][lane] = 1 << place;
                strengths[lane] = Strength::of(deal.hands[place], rules.a23);
                set_lane(&mut seating.parts[position], lane, &chance.for_seat(place).first_parts::<DRAWS>());
            }
        }
        for (beats, ours) in seating.beats[..seats].iter_mut().zip(&strengths) {
            for (other, theirs) in seating.seat[..seats].iter().zip(&strengths) {
                for lane in 0..LANES {
                    beats[lane] |= other[lane] & mask(rules.is_stronger(ours[lane], theirs[lane]));
                }
            }
        }
        seating
    }
}

/// The betting of [`LANES`] games.
struct Betting {
    /// By position.
    paid: [Lanes; MOST_SEATS],
    stake: Lanes,
    looked: Lanes,
    still_in: Lanes,
    /// How many seats are still in, less one. The game is over at 0.
    rivals: Lanes,
    /// The last round in which a seat has moved.
    round: Lanes,
    turns: Lanes,
    /// Not zero where the game must be played again by the plain loop.
    failed: Lanes,
}

/// The member of a set of rivals that has `place` others below it.
#[inline(always)]
fn nth_rival(mut rivals: u16, place: i16) -> u16 {
    for skipped in 0..MOST_SEATS as i16 - 2 {
        // Adding all ones subtracts one, which clears the lowest seat.
        rivals &= rivals.wrapping_add(mask(place > skipped));
    }
    rivals & rivals.wrapping_neg()
}

impl Betting {
    #[inline(always)]
    fn new(seats: usize) -> Self {
        Self {
            paid: [[ANTE as u16; LANES]; MOST_SEATS],
            stake: [1; LANES],
            looked: [0; LANES],
            still_in: [(1 << seats) - 1; LANES],
            rivals: [seats as u16 - 1; LANES],
            round: [0; LANES],
            turns: [0; LANES],
            failed: [0; LANES],
        }
    }

    /// Plays the turn of one position in every game: a look, if it draws one, and then another move.
    #[inline(always)]
    fn turn(&mut self, rules: Rules, seating: &Seating, round: u8, position: usize) {
        let may_compare = mask(round >= rules.compare_from);
        let blind_parts = &seating.parts[position][usize::from(round) - 1];
        let seen_parts = &seating.parts[position][usize::from(round)];
        for lane in 0..LANES {
            let seat = seating.seat[position][lane];
            let stake = self.stake[lane];
            let acts = mask(self.still_in[lane] & seat != 0) & mask(self.rivals[lane] != 0);
            let first_compare = FIRST_RAISE + rules.max_stake - stake;
            let moves = first_compare + (self.rivals[lane] & may_compare);

            let was_blind = mask(self.looked[lane] & seat == 0);
            let blind_place = scaled(blind_parts[lane], moves);
            let looks = acts & was_blind & mask(blind_place == LOOK);
            let is_blind = was_blind & !looks;
            // A seat that has looked lacks the first move.
            let place = blend(is_blind, blind_place, 1 + scaled(seen_parts[lane], moves - 1));
            let is_doubtful =
                might_be_rejected(blind_parts[lane], moves) | might_be_rejected(seen_parts[lane], moves - 1);

            let folds = acts & mask(place == FOLD);
            let place_among_rivals = place as i16 - first_compare as i16;
            let compares = acts & mask(place_among_rivals >= 0);
            let raise = (place + 1).saturating_sub(FIRST_RAISE) & acts & !compares;
            let blind_cost = (stake + raise + (stake & compares)) & acts & !folds;
            let target = nth_rival(self.still_in[lane] & !seat, place_among_rivals);
            let loser = blend(mask(seating.beats[position][lane] & target != 0), target, seat);

            self.paid[position][lane] += blind_cost + (blind_cost & !is_blind);
            self.stake[lane] = stake + raise;
            self.looked[lane] |= seat & looks;
            self.still_in[lane] &= !(seat & folds | loser & compares);
            self.rivals[lane] -= 1 & (folds | compares);
            self.round[lane] = blend(acts, round.into(), self.round[lane]);
            self.turns[lane] += (1 & acts) + (1 & looks);
            self.failed[lane] |= acts & is_doubtful;
        }
    }

    #[inline(always)]
    fn is_over_everywhere(&self) -> bool {
        self.rivals.iter().fold(0, |any, rivals| any | rivals) == 0
    }

    /// As much of a game's last position as the scores and the statistics read.
    #[inline(always)]
    fn last_position(&self, rules: &Rules, deal: &Deal, lane: usize) -> Zhajinhua {
        let mut game = Zhajinhua::start(rules, deal, &mut |_| {});
        for (position, paid) in self.paid[..deal.seats.len()].iter().enumerate() {
            game.paid[place_of(position, deal)] = paid[lane].into();
        }
        game.round = self.round[lane] as u8;
        game.still_in = self.still_in[lane] as u8;
        game
    }
}

/// See [`Measured::count_side_by_side`](crate::rulebook::Measured::count_side_by_side).
#[inline(always)]
pub(in crate::games::zhajinhua) fn count(
    rules: &Rules,
    seed: u64,
    first: u64,
    counters: &mut Counters,
) -> u64 {
    if rules.rounds < FEWEST_ROUNDS || rules.base != 1 {
        return u64::MAX;
    }
    let seats = rules.seats().len();
    let mut deals = Vec::with_capacity(LANES);
    for lane in 0..LANES {
        let index = first + lane as u64;
        deals.push(Zhajinhua::deal(rules, index, &mut Chance::new(seed, index).for_deal()));
    }
    let seating = Seating::new(*rules, seed, first, &deals);
    let mut betting = Betting::new(seats);
    for round in 1..=rules.rounds.min(MOST_ROUNDS) {
        for position in 0..seats {
            betting.turn(*rules, &seating, round, position);
        }
        if betting.is_over_everywhere() {
            break;
        }
    }
    let mut left_over = 0;
    for (lane, deal) in deals.iter().enumerate() {
        let game = betting.last_position(rules, deal, lane);
        match game.end() {
            Some(end) if betting.failed[lane] == 0 => {
                count_end::<Zhajinhua>(&end, betting.turns[lane].into(), counters);
                game.count(deal, &(), counters);
            }
            _ => left_over |= 1 << lane,
        }
    }
    left_over
}
