//! Counters by group, and the rows that are read from them.

use std::collections::BTreeMap;

use super::interval::Estimate;
use crate::error::{Result, fail};
use crate::record::Header;
use crate::rulebook::{About, Counters, End, Metric, Sums, Topic, WIN_RATE, cell};
use crate::seat::Seat;

const MOST_GROUPS: usize = 100_000;

const PLAYER_SCORES: Topic = Topic::signed("score", "Score", "The player's average score in a game");

/// A player may fill any number of a game's seats, so its average over them is counted in these parts.
/// Each number of seats divides them. Tallies store them, so they never change.
fn parts_of_an_average(game: &About) -> u32 {
    if game.seats.len() <= 4 { 12 } else { 60 }
}

/// The cells of a player's group, after [`cell::RECORDS`] and [`cell::ENDED`].
const PLAYER_SCORE: usize = 2;
const PLAYER_WINS: usize = 3;

/// What splits the games of one set of rules further.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum By {
    #[default]
    Nothing,
    /// The names in seat order.
    Lineup,
    /// Each name, with its score and win rate.
    Player,
}

impl By {
    /// Those that have a name.
    pub(crate) const NAMED: [Self; 2] = [Self::Lineup, Self::Player];

    /// The name that follows `--by`. Tallies store it, so it never changes.
    pub(crate) fn name(self) -> Option<&'static str> {
        match self {
            Self::Nothing => None,
            Self::Lineup => Some("lineup"),
            Self::Player => Some("player"),
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|by| by.name() == Some(name))
    }
}

/// The first three columns of a summary, which sort its groups.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group {
    pub game: &'static str,
    pub rules: String,
    pub players: String,
}

/// What the games of one group came to.
#[derive(Clone, Debug)]
pub(crate) struct GroupTotals {
    pub game: &'static About,
    pub seats: &'static [Seat],
    pub counters: Counters,
}

impl GroupTotals {
    pub(crate) fn records(&self) -> u64 {
        self.counters.games(cell::RECORDS)
    }
}

/// The statistics of any number of games, in constant memory. Any split of the games gives the same rows.
///
/// ```
/// use kibitzer::{Beast, simulate};
///
/// let mut summary = simulate::<Beast>(Default::default(), 7, 0..60);
/// summary.merge(simulate::<Beast>(Default::default(), 7, 60..100));
///
/// let at_once = simulate::<Beast>(Default::default(), 7, 0..100);
/// assert!(summary.rows().eq(at_once.rows()));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(crate) by: By,
    pub(crate) groups: BTreeMap<Group, GroupTotals>,
}

/// One row of a [`Summary`], with the columns of `--csv`.
///
/// ```
/// use kibitzer::{Bridge, simulate};
///
/// let summary = simulate::<Bridge>(Default::default(), 7, 0..100);
/// let turns = summary.rows().find(|row| row.metric == "turns").unwrap();
/// assert_eq!(turns.n, 100);
/// assert_eq!(turns.mean, 52.0); // Every card is played.
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The game's name.
    pub game: &'static str,
    /// The sorted `key=value` pairs of the switches, joined by `;`.
    pub rules: String,
    /// Empty unless games are grouped by their players.
    pub players: String,
    /// Such as `score`.
    pub metric: &'static str,
    /// Such as a seat; may be empty.
    pub key: String,
    /// How many games have this number.
    pub n: u64,
    /// Its mean over those games.
    pub mean: f64,
    /// The 95% interval of the mean, if there are enough games for one.
    pub interval: Option<(f64, f64)>,
}

impl Summary {
    pub(crate) fn new(by: By) -> Self {
        Self { by, groups: BTreeMap::new() }
    }

    pub(crate) fn group(&mut self, header: &Header, players: String) -> &mut Counters {
        let cells = if self.by == By::Player { PLAYER_WINS + 1 } else { header.game.cells };
        let group = Group { game: header.game.name, rules: header.rules_label.to_string(), players };
        let empty = || GroupTotals { game: header.game, seats: header.seats, counters: Counters::new(cells) };
        &mut self.groups.entry(group).or_insert_with(empty).counters
    }

    /// The counters for games with this header, unless the summary is by player.
    pub(crate) fn counters(&mut self, header: &Header) -> &mut Counters {
        let players = if self.by == By::Lineup { header.players.join(";") } else { String::new() };
        self.group(header, players)
    }

    /// Counts a game for each of its players.
    pub(crate) fn add_players(&mut self, header: &Header, end: &End) {
        let mut seats_by_name: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for &seat in header.seats {
            seats_by_name.entry(header.player(seat.index())).or_default().push(seat);
        }
        for (name, seats) in seats_by_name {
            let weight = i64::from(parts_of_an_average(header.game)) / seats.len() as i64;
            let wins = seats.iter().filter(|&&seat| (header.game.margin)(&end.scores, seat) > 0).count();
            let score: i64 = seats.iter().map(|seat| end.scores[seat.index()]).sum();
            let counters = self.group(header, name.to_owned());
            counters.add(cell::RECORDS, 1);
            counters.add(cell::ENDED, 1);
            counters.add(PLAYER_SCORE, weight * score);
            counters.add(PLAYER_WINS, weight * wins as i64);
        }
    }

    /// Adds the games of another summary.
    pub fn merge(&mut self, other: Self) {
        for (group, theirs) in other.groups {
            self.groups
                .entry(group)
                .and_modify(|ours| ours.counters.merge(&theirs.counters))
                .or_insert(theirs);
        }
    }

    pub(crate) fn refuse_too_many_groups(&self) -> Result<()> {
        if self.groups.len() > MOST_GROUPS {
            fail!(
                "the summary would have more than 100,000 groups; leave out --by, or narrow the input with --where"
            );
        }
        Ok(())
    }

    pub(crate) fn metrics(&self, game: &About, seats: &[Seat]) -> Vec<Metric> {
        if self.by != By::Player {
            return (game.metrics)(seats);
        }
        vec![
            Metric::mean(&PLAYER_SCORES, "", PLAYER_SCORE).out_of(parts_of_an_average(game)),
            Metric::rate(&WIN_RATE, "", PLAYER_WINS).out_of(parts_of_an_average(game)),
        ]
    }

    /// A row for each metric that at least one game has, sorted by game and rules.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.groups.iter().flat_map(|(group, totals)| self.rows_of(group, totals)).map(|(_, row)| row)
    }

    /// The rows of one group, each with its metric.
    pub(crate) fn rows_of(&self, group: &Group, totals: &GroupTotals) -> Vec<(Metric, Row)> {
        let mut rows = Vec::new();
        for metric in self.metrics(totals.game, totals.seats) {
            let n = metric.games(&totals.counters);
            if n == 0 {
                continue;
            }
            let Estimate { mean, interval } = estimate(&metric, totals.counters.cells[metric.cell], n);
            let Group { game, rules, players } = group.clone();
            let row = Row {
                game,
                rules,
                players,
                metric: metric.topic.name,
                key: metric.key.clone(),
                n,
                mean,
                interval,
            };
            rows.push((metric, row));
        }
        rows
    }
}

fn estimate(metric: &Metric, sums: Sums, n: u64) -> Estimate {
    let scale = i128::from(metric.scale);
    // An average over seats is a yes or no only if it never came out in between.
    let is_all_or_nothing = sums.squares as i128 == sums.sum * scale;
    if metric.yes_or_no && is_all_or_nothing {
        Estimate::of_rate((sums.sum / scale) as u64, n)
    } else {
        Estimate::of_mean(sums, n, metric.scale)
    }
}
