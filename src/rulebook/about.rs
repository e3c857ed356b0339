//! What the layers that do not know a game's type may know about it.

use std::cmp::Ordering;

use super::column::{AboutColumn, Column};
use super::dealing::{about_deal_columns, added_columns};
use super::event::Scores;
use super::mapped::{Item, MapKeys};
use super::measured::{all_cells, all_metrics};
use super::metric::Metric;
use super::narrated::Emblem;
use super::playable::Playable;
use super::roster::{AboutJudge, AboutPlayer};
use super::scoring::Scoring;
use super::switches::{Switch, Switches};
#[cfg(feature = "train")]
use super::trainee::NewTrainee;
use crate::error::Result;
use crate::seat::Seat;

/// The constants of one game.
pub(crate) struct About {
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub rules_page: &'static str,
    pub reminder: &'static str,
    pub emblem: Emblem,
    /// All that any rules use. A header has those of its own rules.
    pub seats: &'static [Seat],
    pub switches: &'static [Switch],
    /// Each preset's name and settings.
    pub presets: fn() -> Vec<(&'static str, String)>,
    pub map_keys: MapKeys,
    pub has_tricks: fn() -> bool,
    pub read_items: fn(&str, &mut Vec<Item>) -> Result<()>,
    pub reasons: &'static [&'static str],
    pub cells: usize,
    pub metrics: fn(&[Seat]) -> Vec<Metric>,
    pub exact: fn(&str, &str) -> Option<f64>,
    pub game_columns: &'static [Column],
    pub deal_columns: fn() -> Vec<AboutColumn>,
    /// How many of the first of those `--deal-columns` adds.
    pub added_deal_columns: usize,
    pub roles: Option<[&'static str; 2]>,
    pub event_columns: &'static [&'static str],
    pub margin: fn(&Scores, Seat) -> i64,
    pub outcome: fn(&Scores, &[Seat], Seat) -> Ordering,
    pub scoring: Scoring,
    /// Those besides `random`, from the weakest to the strongest.
    pub players: fn() -> Vec<AboutPlayer>,
    /// The default first.
    pub judges: fn() -> Vec<AboutJudge>,
    #[cfg(feature = "train")]
    pub trainee: Option<NewTrainee>,
}

impl About {
    pub(crate) fn of<G: Playable>() -> &'static Self {
        &const {
            Self {
                name: G::NAME,
                title: G::TITLE,
                summary: G::SUMMARY,
                rules_page: G::RULES,
                reminder: G::REMINDER,
                emblem: G::EMBLEM,
                seats: G::SEATS,
                switches: G::Rules::SWITCHES,
                presets: || G::Rules::PRESETS.iter().map(|(name, rules)| (*name, rules.label())).collect(),
                map_keys: G::MAP_KEYS,
                has_tricks: || G::trick_win(G::SEATS[0]).is_some(),
                read_items: G::read_items,
                reasons: G::REASONS,
                cells: all_cells::<G>(),
                metrics: all_metrics::<G>,
                exact: G::exact,
                game_columns: G::GAME_COLUMNS,
                deal_columns: about_deal_columns::<G>,
                added_deal_columns: added_columns::<G>(),
                roles: G::ROLES,
                event_columns: G::EVENT_COLUMNS,
                margin: G::margin,
                outcome: G::outcome,
                scoring: G::SCORING,
                players: || G::PLAYERS.iter().map(|listed| listed.about).collect(),
                judges: || G::JUDGES.iter().map(|listed| listed.about).collect(),
                #[cfg(feature = "train")]
                trainee: G::TRAINEE,
            }
        }
    }
}

impl std::fmt::Debug for About {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
