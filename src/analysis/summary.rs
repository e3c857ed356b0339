//! Counters by group, and the rows that are read from them.

use std::collections::BTreeMap;

use super::interval::Estimate;
use super::recurrence::{DealMark, DealSketch, Repetition, SeededRanges};
use crate::engine::AnyRecord;
use crate::error::{Result, fail};
use crate::record::Header;
use crate::rulebook::{About, Counters, Metric, Sums, Topic, Unit, WIN_RATE, cell};
use crate::seat::Seat;
use crate::words::grouped;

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

    /// How many deals the sketch of a group samples. Tallies store so many, so it never changes.
    pub(super) fn sketch_size(self) -> usize {
        if self == Self::Nothing { DealSketch::USUAL_SIZE } else { DealSketch::SMALL_SIZE }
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
    /// The deals of the games that come from records or from `--deals`.
    pub sketch: DealSketch,
    /// The deals of the games that were simulated from a seed.
    pub seeded: SeededRanges,
}

impl GroupTotals {
    pub(crate) fn records(&self) -> u64 {
        self.counters.games(cell::RECORDS)
    }

    /// Counts a legal or partial record, unless the summary is by player.
    pub(crate) fn add(&mut self, record: &dyn AnyRecord) {
        record.figures().count(&mut self.counters);
        self.add_deal(DealMark::of(record));
    }

    fn add_deal(&mut self, deal: Option<DealMark>) {
        if let Some(deal) = deal {
            self.sketch.add(deal);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.counters.merge(&other.counters);
        self.sketch.merge(&other.sketch);
        self.seeded.merge(&other.seeded);
    }

    fn repetition(&self) -> Option<Repetition> {
        Repetition::among(self.records(), &self.sketch, &self.seeded)
    }

    /// "10 distinct deals", if any games share theirs.
    pub(crate) fn distinct_deals(&self) -> Option<String> {
        self.repetition().map(Repetition::distinct_deals)
    }
}

/// The statistics of any number of games, in constant memory. Any split of the games gives the same rows.
/// Games of one deal share their luck, so the intervals are wider where deals recur.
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

    pub(crate) fn group(&mut self, header: &Header, players: String) -> &mut GroupTotals {
        let cells = if self.by == By::Player { PLAYER_WINS + 1 } else { header.game.cells };
        let group = Group { game: header.game.name, rules: header.rules_label.to_string(), players };
        self.groups.entry(group).or_insert_with(|| GroupTotals {
            game: header.game,
            seats: header.seats,
            counters: Counters::new(cells),
            sketch: DealSketch::new(self.by.sketch_size()),
            seeded: SeededRanges::default(),
        })
    }

    /// The totals for games with this header, unless the summary is by player.
    pub(crate) fn totals(&mut self, header: &Header) -> &mut GroupTotals {
        let players = if self.by == By::Lineup { header.players.join(";") } else { String::new() };
        self.group(header, players)
    }

    /// Counts a game for each of its players, if it has a result.
    pub(crate) fn add_players(&mut self, record: &dyn AnyRecord) {
        let Some(settled) = record.figures().settled() else { return };
        let header = record.header();
        let deal = DealMark::of(record);
        let mut seats_by_name: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for &seat in header.seats {
            seats_by_name.entry(header.player(seat.index())).or_default().push(seat);
        }
        for (name, seats) in seats_by_name {
            let weight = i64::from(parts_of_an_average(header.game)) / seats.len() as i64;
            let has_forfeited = settled.forfeiter.is_some_and(|seat| seats.contains(&seat));
            let ahead = seats.iter().filter(|&&seat| (header.game.margin)(&settled.scores, seat) > 0);
            let wins = if has_forfeited { 0 } else { ahead.count() };
            let score: i64 = seats.iter().map(|seat| settled.scores[seat.index()]).sum();
            let totals = self.group(header, name.to_owned());
            totals.add_deal(deal);
            let counters = &mut totals.counters;
            counters.add(cell::RECORDS, 1);
            counters.add(cell::ENDED, 1);
            counters.add(PLAYER_SCORE, weight * score);
            counters.add(PLAYER_WINS, weight * wins as i64);
        }
    }

    /// Adds the games of another summary.
    pub fn merge(&mut self, other: Self) {
        for (group, theirs) in other.groups {
            self.groups.entry(group).and_modify(|ours| ours.merge(&theirs)).or_insert(theirs);
        }
    }

    /// Joins the players whose names differ only by spaces around them. A tally of release 0.1 has them apart.
    pub(super) fn with_names_trimmed(self) -> Self {
        if self.by != By::Player {
            return self;
        }
        let mut joined = Self::new(self.by);
        for (group, totals) in self.groups {
            let group = Group { players: group.players.trim().to_owned(), ..group };
            joined.groups.entry(group).and_modify(|ours| ours.merge(&totals)).or_insert(totals);
        }
        joined
    }

    pub(crate) fn refuse_too_many_groups(&self) -> Result<()> {
        if self.groups.len() > MOST_GROUPS {
            fail!(
                "the summary would have more than 100,000 groups; leave out --by, or narrow the input with --where"
            );
        }
        Ok(())
    }

    /// Tells of the groups whose deals recur, if there are any.
    pub(crate) fn recurrence_warning(&self) -> Option<String> {
        let repetitions: Vec<Repetition> = self.groups.values().filter_map(GroupTotals::repetition).collect();
        let extent = match repetitions[..] {
            [] => return None,
            [one] => format!(": {} games have {}", grouped(one.games()), one.distinct_deals()),
            // Groups may share games and deals, so their counts cannot be added.
            _ => format!(" in {} groups of games", grouped(repetitions.len() as u64)),
        };
        Some(format!("deals recur{extent}, so the intervals are widened by deal"))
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
        let repetition = totals.repetition();
        let mut rows = Vec::new();
        for metric in self.metrics(totals.game, totals.seats) {
            let n = metric.games(&totals.counters);
            if n == 0 {
                continue;
            }
            let independent = estimate(&metric, totals.counters.cells[metric.cell], n);
            let interval = match repetition {
                Some(repetition) => {
                    within_bounds(&metric, repetition.widen(independent, n, metric.yes_or_no))
                }
                None => independent.interval,
            };
            let Group { game, rules, players } = group.clone();
            let row = Row {
                game,
                rules,
                players,
                metric: metric.topic.name,
                key: metric.key.clone(),
                n,
                mean: independent.mean,
                interval,
            };
            rows.push((metric, row));
        }
        rows
    }

    /// The same rows as people are shown them, with every share within 0 and 1.
    pub(crate) fn shown_rows_of(&self, group: &Group, totals: &GroupTotals) -> Vec<(Metric, Row)> {
        let mut rows = self.rows_of(group, totals);
        for (metric, row) in &mut rows {
            row.interval = within_bounds(metric, row.interval);
        }
        rows
    }
}

fn within_bounds(metric: &Metric, interval: Option<(f64, f64)>) -> Option<(f64, f64)> {
    let (low, high) = interval?;
    Some(if metric.topic.unit == Unit::Share { (low.max(0.0), high.min(1.0)) } else { (low, high) })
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
