//! The games that are rated together, sorted by deal, each with its weight.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::chance::mix;
use crate::rulebook::{About, DecidedBy, Duplicate, Scores};
use crate::seat::MOST_SEATS;

/// So large a score is beyond any scale of duplicate points.
const OFF_THE_SCALE: i64 = 1 << 40;

/// One game, with its players and rules as numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Played {
    /// Equal for games that share their luck.
    pub deal: u64,
    pub players: [u32; MOST_SEATS],
    pub rule_set: u32,
    /// The side of each seat. A game that got no further than its bidding may have none.
    pub sides: Option<[u8; MOST_SEATS]>,
    pub scores: Scores,
    pub seats: u8,
    pub forfeiter: Option<u8>,
    /// What the deal of a duplicate game counts by, if that is known.
    pub decided_by: Option<DecidedBy>,
    /// How many further records are the same in all of the above.
    pub copies: u32,
    /// Its share of the records in which these players had this deal in these seats.
    pub weight: f32,
}

pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    mix(hasher.finish())
}

impl Played {
    pub(super) fn records(&self) -> u64 {
        u64::from(self.copies) + 1
    }

    pub(super) fn seats_of(&self, side: u8) -> impl Iterator<Item = usize> + Clone {
        (0..usize::from(self.seats)).filter(move |&seat| self.sides.is_some_and(|sides| sides[seat] == side))
    }

    pub(super) fn side_count(&self) -> u8 {
        self.sides.map_or(0, |sides| 1 + sides.into_iter().max().unwrap_or(0))
    }

    /// The score that a side sets against other tables. A forfeit loses to every one of them, by all that there is.
    pub(super) fn duplicate_score(&self, side: u8) -> i64 {
        let score = self.seats_of(side).next().map_or(0, |seat| self.scores[seat]);
        if self.forfeiter.is_some() { score.signum() * OFF_THE_SCALE } else { score }
    }

    fn seating(&self) -> (u64, [u32; MOST_SEATS], u32) {
        (self.deal, self.players, self.rule_set)
    }

    /// Within a deal the order is as good as random, so that a table does not always have the same neighbours.
    fn place_in_deal(&self) -> impl Ord + use<> {
        let ending =
            (self.sides, self.scores, self.forfeiter, self.decided_by.map(|decided_by| decided_by as u8));
        (fingerprint((self.deal, self.players)), self.seating(), ending)
    }

    /// The players of each of two sides, whichever of its seats they have.
    fn partnerships(&self) -> [BTreeSet<u32>; 2] {
        [0, 1].map(|side| self.seats_of(side).map(|seat| self.players[seat]).collect())
    }
}

/// All that was played of one game.
pub(super) struct Games {
    pub game: &'static About,
    pub names: Vec<String>,
    /// Each as the `rules` column has it.
    pub rule_sets: Vec<String>,
    /// Those of one deal are together.
    pub played: Vec<Played>,
    /// The records whose players had the same deal in the same seats in an earlier one.
    pub repeats: u64,
}

impl Games {
    pub(super) fn new(
        game: &'static About,
        names: Vec<String>,
        rule_sets: Vec<String>,
        mut played: Vec<Played>,
    ) -> Self {
        played.sort_unstable_by(|one, other| {
            one.deal.cmp(&other.deal).then_with(|| one.place_in_deal().cmp(&other.place_in_deal()))
        });
        merge_copies(&mut played);
        let repeats = weigh(&mut played);
        if game.scoring.duplicate.is_some() {
            for tables in played.chunk_by_mut(|one, other| one.deal == other.deal) {
                let decided_by = method_of_deal(tables);
                tables.iter_mut().for_each(|table| table.decided_by = Some(decided_by));
            }
        }
        Self { game, names, rule_sets, played, repeats }
    }

    pub(super) fn duplicate(&self) -> Option<Duplicate> {
        self.game.scoring.duplicate
    }

    pub(super) fn by_deal(&self) -> impl Iterator<Item = &[Played]> {
        self.played.chunk_by(|one, other| one.deal == other.deal)
    }
}

fn merge_copies(sorted: &mut Vec<Played>) {
    sorted.dedup_by(|next, kept| {
        let is_copy = *next == Played { copies: 0, ..*kept };
        kept.copies += u32::from(is_copy);
        is_copy
    });
}

/// Players who play a deal again in the same seats may well play it the same way, so all those games weigh as one.
/// A copy of a log thus changes no rating and no interval. Returns how many records are such repeats.
fn weigh(sorted: &mut [Played]) -> u64 {
    let mut repeats = 0;
    for alike in sorted.chunk_by_mut(|one, other| one.seating() == other.seating()) {
        let records: u64 = alike.iter().map(Played::records).sum();
        for played in alike {
            played.weight = (played.records() as f64 / records as f64) as f32;
        }
        repeats += records - 1;
    }
    repeats
}

/// What the tables of a duplicate deal count by. If no record tells, points count in a match, and wins elsewhere.
fn method_of_deal(tables: &[Played]) -> DecidedBy {
    let stated = [DecidedBy::Points, DecidedBy::Wins]
        .into_iter()
        .find(|&method| tables.iter().any(|table| table.decided_by == Some(method)));
    stated.unwrap_or_else(|| if is_match(tables) { DecidedBy::Points } else { DecidedBy::Wins })
}

/// Whether the players of every table also played the deal from the other side.
fn is_match(tables: &[Played]) -> bool {
    let seated: BTreeSet<_> = tables.iter().map(Played::partnerships).collect();
    seated.iter().all(|[first, second]| seated.contains(&[second.clone(), first.clone()]))
}
