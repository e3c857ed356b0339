//! For each spot and band, how often to take each action.
//!
//! It is a list of entries. Each has a [`Spot::number`], and a [`Mix`] for each band.

use super::spot::{ACTIONS, Action, POTS, Spot};
use crate::chance::Rng;
use crate::games::zhajinhua::players::expert::bands::{BANDS, band_at};
use crate::games::zhajinhua::players::expert::betting::{Betting, Level};
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::types::Move;

/// The shares of a mix add up to this.
pub(super) const WHOLE: u8 = 24;
const ENTRY_BYTES: usize = 4 + BANDS * ACTIONS.len();

/// The share of each action.
#[derive(Clone, Copy)]
pub(super) struct Mix(pub [u8; ACTIONS.len()]);

impl Mix {
    fn shares(self) -> impl Iterator<Item = (Action, u8)> {
        ACTIONS.into_iter().zip(self.0)
    }

    fn draw(self, rng: &mut Rng) -> Action {
        let ticket = rng.draw_one_of_few(WHOLE.into()) as u8;
        let mut end = 0;
        let is_drawn = |&(_, share): &(Action, u8)| {
            end += share;
            ticket < end
        };
        self.shares().find(is_drawn).map_or(Action::Call, |(action, _)| action)
    }
}

pub(crate) struct Strategy {
    entries: Vec<u8>,
    /// By the number of a spot, the place of its entry.
    places: Vec<Option<u16>>,
}

impl Strategy {
    pub(crate) fn new(entries: Vec<u8>) -> Self {
        let mut places = vec![None; Spot::COUNT];
        for (place, &[first, second, third, fourth, ..]) in (0..).zip(entries.as_chunks::<ENTRY_BYTES>().0) {
            places[u32::from_le_bytes([first, second, third, fourth]) as usize] = Some(place);
        }
        Self { entries, places }
    }

    pub(crate) fn choose(&self, game: &Zhajinhua, betting: &Betting, rng: &mut Rng) -> Move {
        // A blind seat's bands all have one mix.
        let place = game.has_looked(game.turn).then(|| game.rules.hands_below(game.hands[game.turn.index()]));
        self.mixes(Spot::of(game, betting))(band_at(place.unwrap_or(0))).draw(rng).to_move(game)
    }

    /// A spot that the strategy seldom comes to takes that of a near one: with another pot, or in a
    /// later round, where larger pots are usual.
    fn place_near(&self, spot: Spot) -> Option<u16> {
        let with_pot_off_by = |steps: usize| {
            let pots = [spot.pot.checked_sub(steps), Some(spot.pot + steps).filter(|&pot| pot < POTS.len())];
            let turns = (1..=spot.turns_left).rev().step_by(2);
            turns.flat_map(move |turns_left| {
                pots.into_iter().flatten().map(move |pot| Spot { turns_left, pot, ..spot })
            })
        };
        let with_levels = |spot: Spot| self.places[spot.number()];
        (0..4).flat_map(with_pot_off_by).find_map(with_levels).or_else(|| {
            let lower = |level: Level| if level.0 > 2 { Level(level.0 - 1) } else { level };
            let plainer = if spot.own > spot.rival {
                Spot { own: lower(spot.own), ..spot }
            } else {
                Spot { rival: lower(spot.rival), ..spot }
            };
            if plainer == spot {
                (4..POTS.len()).flat_map(with_pot_off_by).find_map(with_levels)
            } else {
                self.place_near(plainer)
            }
        })
    }

    /// The mix of each band. Where there is no spot near, it looks, and then goes on only with a pair or better.
    pub(super) fn mixes(&self, spot: Spot) -> impl Fn(usize) -> Mix + use<'_> {
        const LOWEST_PAIR: usize = 10;
        let entry = self
            .place_near(spot)
            .map(|place| &self.entries[usize::from(place) * ENTRY_BYTES..][4..ENTRY_BYTES]);
        move |band| match entry {
            Some(entry) => Mix(entry.as_chunks().0[band]),
            None if spot.has_looked() && band >= LOWEST_PAIR => Mix([0, 0, WHOLE, 0, 0, 0, 0]),
            None => Mix([WHOLE, 0, 0, 0, 0, 0, 0]),
        }
    }
}
