//! What the decisions of many records cost, by player. It adds exactly, so a cluster can join it from parts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::interval::Estimate;
use super::recurrence::{DealMark, DealSketch, Repetition, SeededRanges};
use crate::engine::AnyRecord;
use crate::record::{Review, ReviewedMove};
use crate::rulebook::Sums;
use crate::seat::Seat;

/// Costs are summed in millionths.
const PARTS: u32 = 1_000_000;

const OTHER_PLAYERS: &str = "(other players)";

/// The sums of some decisions.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cost {
    /// The records that had such a decision.
    pub games: u64,
    pub decisions: u64,
    pub mistakes: u64,
    /// The sum of each record's cost, and of its square.
    pub millionths: i128,
    pub squares: u128,
}

impl Cost {
    /// The moves are of one record.
    fn of(moves: &[&ReviewedMove]) -> Self {
        let costs = moves.iter().filter_map(|reviewed| reviewed.cost());
        let total: i128 = costs.map(|cost| i128::from(millionths(cost))).sum();
        Self {
            games: u64::from(!moves.is_empty()),
            decisions: moves.len() as u64,
            mistakes: moves.iter().filter(|reviewed| reviewed.is_mistake()).count() as u64,
            millionths: total,
            squares: total.unsigned_abs().saturating_pow(2),
        }
    }

    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.decisions += other.decisions;
        self.mistakes += other.mistakes;
        self.millionths += other.millionths;
        self.squares = self.squares.saturating_add(other.squares);
    }

    fn for_each_of(self, games: u64) -> Estimate {
        Estimate::of_mean(Sums { sum: self.millionths, squares: self.squares }, games, PARTS)
    }
}

pub(crate) fn millionths(cost: f64) -> i64 {
    (cost * f64::from(PARTS)).round() as i64
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PlayerCosts {
    /// How many other names came before this one.
    arrival: usize,
    pub overall: Cost,
    pub by_role: BTreeMap<String, Cost>,
    /// By the stage's place among the game's stages.
    pub by_stage: BTreeMap<u8, (String, Cost)>,
}

impl PlayerCosts {
    fn of(moves: &[&ReviewedMove]) -> Self {
        let mut costs = Self { overall: Cost::of(moves), ..Self::default() };
        for (role, moves) in grouped(moves, |reviewed| reviewed.context.role) {
            if !role.is_empty() {
                costs.by_role.insert(role.to_owned(), Cost::of(&moves));
            }
        }
        for ((place, stage), moves) in grouped(moves, |reviewed| reviewed.context.stage) {
            costs.by_stage.insert(place, (stage.to_owned(), Cost::of(&moves)));
        }
        costs
    }

    /// The cost of a game.
    pub(crate) fn mean(&self) -> f64 {
        self.overall.for_each_of(self.overall.games).mean
    }

    fn add(&mut self, other: &Self) {
        self.overall.add(other.overall);
        for (role, &cost) in &other.by_role {
            self.by_role.entry(role.clone()).or_default().add(cost);
        }
        for (&place, (stage, cost)) in &other.by_stage {
            self.by_stage.entry(place).or_insert_with(|| (stage.clone(), Cost::default())).1.add(*cost);
        }
    }
}

fn grouped<'a, Key: Ord>(
    moves: &[&'a ReviewedMove],
    key: impl Fn(&ReviewedMove) -> Key,
) -> BTreeMap<Key, Vec<&'a ReviewedMove>> {
    let mut groups: BTreeMap<Key, Vec<&ReviewedMove>> = BTreeMap::new();
    for &reviewed in moves {
        groups.entry(key(reviewed)).or_default().push(reviewed);
    }
    groups
}

/// A mistake or a wrong claim, already put into words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Costly {
    pub millionths: i64,
    pub text: String,
}

/// What keeps the memory of a review bounded.
#[derive(Clone, Copy)]
pub(crate) struct CostLimits {
    /// How many of the costliest decisions are kept.
    pub worst: usize,
    /// Further names are counted together.
    pub players: usize,
}

/// The reviews of one game's records.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GameCosts {
    /// The game, the judge and the unit, in words.
    pub title: String,
    pub explanation: String,
    pub records: u64,
    /// The decisions that the solver could not value.
    pub unsolved: u64,
    pub players: BTreeMap<String, PlayerCosts>,
    /// All the players together.
    pub everyone: PlayerCosts,
    #[serde(with = "super::tally::stored_sketch")]
    pub deals: DealSketch,
    /// The costliest first. Of equals, the earliest.
    pub worst: Vec<Costly>,
    pub claims: u64,
    pub wrong_claims: u64,
    pub worst_claims: Vec<Costly>,
}

impl GameCosts {
    /// The sums of one record. A seat without a name goes by its own. With `by_pair`, the seats of a side count together.
    pub(crate) fn of(record: &dyn AnyRecord, review: &Review, by_pair: bool) -> Self {
        let header = record.header();
        let mut deals = DealSketch::default();
        if let Some(deal) = DealMark::of(record) {
            deals.add(deal);
        }
        let (claims, moves): (Vec<&ReviewedMove>, Vec<_>) =
            review.moves.iter().partition(|reviewed| reviewed.is_claim);
        let (valued, unsolved): (Vec<&ReviewedMove>, Vec<_>) =
            moves.into_iter().partition(|reviewed| reviewed.value.is_some());
        let name = |reviewed: &ReviewedMove| {
            let side = record.figures().side(reviewed.chooser).filter(|_| by_pair);
            let is_together = |&&seat: &&Seat| {
                seat == reviewed.chooser || (side.is_some() && record.figures().side(seat) == side)
            };
            let name_of = |seat: &Seat| {
                Some(header.player(seat.index())).filter(|name| !name.is_empty()).unwrap_or(seat.word())
            };
            let mut names = Vec::from_iter(header.seats.iter().filter(is_together).map(name_of));
            names.sort_unstable();
            names.join(" - ")
        };
        Self {
            records: 1,
            unsolved: unsolved.len() as u64,
            players: grouped(&valued, name)
                .into_iter()
                .map(|(name, moves)| (name, PlayerCosts::of(&moves)))
                .collect(),
            everyone: PlayerCosts::of(&valued),
            deals,
            claims: claims.len() as u64,
            wrong_claims: claims.iter().filter(|claim| claim.is_wrong_claim()).count() as u64,
            ..Self::default()
        }
    }

    /// What some decisions cost in each of so many records. Records of one deal say less than those of several.
    pub(crate) fn cost_a_game(&self, cost: Cost, games: u64) -> Estimate {
        let estimate = cost.for_each_of(games);
        let repetition = Repetition::among(self.records, &self.deals, &SeededRanges::default());
        let independent = repetition.map_or(games as f64, |repetition| repetition.independent_games(games));
        Estimate { interval: estimate.mean_as_if_of(independent, games), ..estimate }
    }

    /// What a mistake must cost to be among the worst so far.
    pub(crate) fn bar(&self, limits: CostLimits) -> Option<i64> {
        self.worst.last().filter(|_| self.worst.len() == limits.worst).map(|costly| costly.millionths)
    }

    fn merge(&mut self, later: Self, limits: CostLimits) {
        self.everyone.add(&later.everyone);
        self.deals.merge(&later.deals);
        self.title = later.title;
        self.explanation = later.explanation;
        self.records += later.records;
        self.unsolved += later.unsolved;
        self.claims += later.claims;
        self.wrong_claims += later.wrong_claims;
        // The names that came first get the room, however the records were split.
        let mut players: Vec<_> = later.players.into_iter().collect();
        players.sort_by_key(|(_, costs)| costs.arrival);
        for (name, costs) in players {
            let arrival = self.players.len();
            let has_room = arrival < limits.players || self.players.contains_key(&name);
            let name = if has_room { name } else { OTHER_PLAYERS.to_owned() };
            self.players.entry(name).or_insert(PlayerCosts { arrival, ..PlayerCosts::default() }).add(&costs);
        }
        for (list, more) in [(&mut self.worst, later.worst), (&mut self.worst_claims, later.worst_claims)] {
            list.extend(more);
            list.sort_by_key(|costly| -costly.millionths);
            list.truncate(limits.worst);
        }
    }
}

/// By the name of the game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Costs(pub BTreeMap<String, GameCosts>);

impl Costs {
    pub(crate) fn merge(&mut self, later: Self, limits: CostLimits) {
        for (game, costs) in later.0 {
            self.0.entry(game).or_default().merge(costs, limits);
        }
    }

    pub(crate) fn records(&self) -> u64 {
        self.0.values().map(|game| game.records).sum()
    }
}
