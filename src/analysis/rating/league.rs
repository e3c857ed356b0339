//! The table of players: their plain sums, and their ratings.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::comparisons::{Comparisons, share_of_win};
use super::fit::{ELO, fit};
use super::intervals::{MOST_PLAYERS_EXACTLY, variances};
use super::results::{GameResults, Played, Results};
use crate::analysis::interval::{Estimate, Z};
use crate::rulebook::About;

/// Games and wins. A draw is half a win, and a player in several seats has the mean of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    pub games: u64,
    /// The games that could be won: in contract bridge, those whose board another table played.
    contests: u64,
    wins: f64,
}

impl Record {
    fn add(&mut self, wins: &[Option<f64>]) {
        self.games += u64::from(!wins.is_empty());
        if let Some(Some(_)) = wins.first() {
            self.contests += 1;
            self.wins += wins.iter().flatten().sum::<f64>() / wins.len() as f64;
        }
    }

    pub(crate) fn win_rate(&self) -> Option<f64> {
        (self.contests > 0).then(|| self.wins / self.contests as f64)
    }
}

/// One player's line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rated {
    pub name: String,
    pub overall: Record,
    pub score: f64,
    /// In the order of the game's roles.
    pub by_role: [Record; 2],
    /// There is none for a player who was never compared with another.
    pub rating: Option<Estimate>,
    /// From 1, the largest first. Players of different groups never met, not even through others.
    pub group: Option<usize>,
}

/// The players of one game, the best first.
#[derive(Clone, Debug)]
pub(crate) struct League {
    pub game: &'static About,
    pub games: u64,
    pub players: Vec<Rated>,
    /// What the first role is worth against the second.
    pub advantage: Option<Estimate>,
    pub groups: usize,
    pub has_rough_intervals: bool,
}

/// A league for each game.
pub(crate) struct Ranking(pub Vec<League>);

impl Results {
    pub(crate) fn into_ranking(self) -> Ranking {
        Ranking(self.0.into_values().map(League::of).collect())
    }
}

/// Each seat's share of a win in one of the games of a deal. `sorted` has their first seats' scores.
fn wins_of(game: &About, played: &Played, sorted: &[i64]) -> Vec<Option<f64>> {
    let seats = &game.seats[..played.seats.into()];
    if game.whole_deal.is_none() {
        return seats
            .iter()
            .map(|&seat| Some(share_of_win((game.outcome)(&played.scores, seats, seat))))
            .collect();
    }
    let others = sorted.len() - 1;
    let beaten = sorted.partition_point(|&score| score < played.scores[0]);
    let tied = sorted.partition_point(|&score| score <= played.scores[0]) - beaten - 1;
    let of_first_side = (others > 0).then(|| (beaten as f64 + tied as f64 / 2.0) / others as f64);
    let is_on_first_side = |seat: usize| played.seats_of(0).any(|other| other == seat);
    (0..seats.len())
        .map(|seat| of_first_side.map(|share| if is_on_first_side(seat) { share } else { 1.0 - share }))
        .collect()
}

fn add_game(players: &mut [Rated], played: &Played, wins: &[Option<f64>]) {
    let numbers = &played.players[..wins.len()];
    for (first_seat, &number) in numbers.iter().enumerate() {
        if numbers[..first_seat].contains(&number) {
            continue;
        }
        let seats: Vec<usize> = (0..wins.len()).filter(|&seat| numbers[seat] == number).collect();
        let player = &mut players[number as usize];
        player.score +=
            seats.iter().map(|&seat| played.scores[seat] as f64).sum::<f64>() / seats.len() as f64;
        player.overall.add(&Vec::from_iter(seats.iter().map(|&seat| wins[seat])));
        for (side, record) in (0..).zip(&mut player.by_role) {
            record.add(&Vec::from_iter(
                played.seats_of(side).filter(|seat| seats.contains(seat)).map(|seat| wins[seat]),
            ));
        }
    }
}

/// For each player, the lowest-numbered one whom it is linked with by comparisons.
fn link_players(comparisons: &Comparisons) -> Vec<usize> {
    fn root(links: &mut [usize], mut player: usize) -> usize {
        while links[player] != player {
            links[player] = links[links[player]];
            player = links[player];
        }
        player
    }
    let mut links: Vec<usize> = (0..comparisons.players).collect();
    comparisons.each(|comparison| {
        let players =
            comparison.terms.iter().map(|&(place, _)| place).filter(|&place| place < comparisons.players);
        for (one, other) in players.clone().zip(players.skip(1)) {
            let roots = [root(&mut links, one), root(&mut links, other)];
            links[roots[0].max(roots[1])] = roots[0].min(roots[1]);
        }
    });
    (0..comparisons.players).map(|player| root(&mut links, player)).collect()
}

/// The number of each root's group, if that has more than one player.
fn number_groups(roots: &[usize]) -> BTreeMap<usize, usize> {
    let mut sizes = BTreeMap::new();
    for &root in roots {
        *sizes.entry(root).or_insert(0) += 1;
    }
    let mut groups: Vec<(usize, usize)> = sizes.into_iter().filter(|&(_, size)| size > 1).collect();
    groups.sort_by_key(|&(_, size)| Reverse(size));
    groups.into_iter().map(|(root, _)| root).zip(1..).collect()
}

impl League {
    fn of(results: GameResults) -> Self {
        let game = results.game;
        let (names, games) = results.into_sorted();
        Self::of_games(game, names, &games)
    }

    /// The games of a deal must be together.
    pub(super) fn of_games(game: &'static About, names: Vec<String>, games: &[Played]) -> Self {
        let mut players: Vec<Rated> =
            names.into_iter().map(|name| Rated { name, ..Rated::default() }).collect();
        for tables in games.chunk_by(|one, other| one.deal == other.deal) {
            let mut sorted: Vec<i64> = tables.iter().map(|played| played.scores[0]).collect();
            sorted.sort_unstable();
            for played in tables {
                add_game(&mut players, played, &wins_of(game, played, &sorted));
            }
        }

        let comparisons = Comparisons::new(game, games, players.len());
        let roots = link_players(&comparisons);
        let groups = number_groups(&roots);
        let parameters = fit(&comparisons);
        let variances = variances(&comparisons, &parameters, &roots);
        let estimate = |place: usize| {
            let mean = ELO * parameters[place];
            let margin = Z * ELO * variances[place].sqrt();
            Estimate { mean, interval: Some((mean - margin, mean + margin)) }
        };
        for (place, player) in players.iter_mut().enumerate() {
            player.group = groups.get(&roots[place]).copied();
            player.rating = player.group.map(|_| estimate(place));
        }
        let advantage = comparisons.has_advantage().then(|| estimate(players.len()));

        // Ratings that differ only by rounding keep the order of the names.
        let merit = |player: &Rated| player.rating.map(|rating| (rating.mean * 1e3).round() as i64);
        players.sort_by_key(|player| Reverse(merit(player)));
        let has_rough_intervals = players.len() > MOST_PLAYERS_EXACTLY;
        Self {
            game,
            games: games.len() as u64,
            players,
            advantage,
            groups: groups.len(),
            has_rough_intervals,
        }
    }
}
