//! The table of players: their plain sums, and their ratings.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::comparisons::{Comparisons, share_of_win};
use super::fit::fit;
use super::games::{Games, Played};
use super::intervals::variances;
use super::results::Results;
use super::solve::ELO;
use crate::analysis::interval::{Estimate, Z};
use crate::rulebook::{About, DecidedBy, Duplicate};

/// Games and wins. A draw is half a win, and a player in several seats has the mean of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    pub games: u64,
    /// The games that could be won: in contract bridge, those whose board another table played.
    contests: u64,
    wins: f64,
}

impl Record {
    /// Adds a game that has so many `records`. `wins` are those of the player's seats.
    fn add(&mut self, wins: &[Option<f64>], records: u64) {
        let Some(first) = wins.first() else { return };
        self.games += records;
        if first.is_some() {
            self.contests += records;
            self.wins += records as f64 * wins.iter().flatten().sum::<f64>() / wins.len() as f64;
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
    /// The games that it lost by a `stop` that names its seat.
    pub forfeits: u64,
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
    /// What the first role is worth against the second, under each set of rules.
    pub advantages: Vec<(String, Estimate)>,
    pub groups: usize,
    /// The games whose players had already had their deal in the same seats.
    pub repeats: u64,
    /// What the deals of a duplicate game that several tables played count by.
    pub methods: Vec<DecidedBy>,
}

/// A league for each game.
pub(crate) struct Ranking(pub Vec<League>);

impl Results {
    pub(crate) fn into_ranking(self) -> Ranking {
        Ranking(self.0.into_values().map(|results| League::of(results.into_games())).collect())
    }
}

/// Each seat's share of a win in a game that counts by itself.
fn wins_of(game: &About, played: &Played) -> Vec<Option<f64>> {
    let seats = &game.seats[..played.seats.into()];
    seats.iter().map(|&seat| Some(share_of_win((game.outcome)(&played.scores, seats, seat)))).collect()
}

/// Adds the tables of one deal of a duplicate game, at which a side wins by beating those that held its cards.
fn add_tables(players: &mut [Rated], tables: &[Played], duplicate: Duplicate) {
    let sorted = [0, 1].map(|side| {
        let mut scores = Vec::from_iter(tables.iter().map(|table| table.duplicate_score(side)));
        scores.sort_unstable();
        scores
    });
    for table in tables {
        let mut wins = vec![None; table.seats.into()];
        for (side, sorted) in (0..).zip(&sorted) {
            let share = (duplicate.share_of_win)(table.duplicate_score(side), sorted);
            table.seats_of(side).for_each(|seat| wins[seat] = share);
        }
        add_game(players, table, wins);
    }
}

fn add_game(players: &mut [Rated], played: &Played, mut wins: Vec<Option<f64>>) {
    let numbers = &played.players[..wins.len()];
    let records = played.records();
    for (first_seat, &number) in numbers.iter().enumerate() {
        if numbers[..first_seat].contains(&number) {
            continue;
        }
        let seats: Vec<usize> = (0..wins.len()).filter(|&seat| numbers[seat] == number).collect();
        let player = &mut players[number as usize];
        if played.forfeiter.is_some_and(|seat| seats.contains(&seat.into())) {
            player.forfeits += records;
            seats.iter().for_each(|&seat| wins[seat] = wins[seat].and(Some(0.0)));
        }
        let total: f64 = seats.iter().map(|&seat| played.scores[seat] as f64).sum();
        player.score += records as f64 * total / seats.len() as f64;
        player.overall.add(&Vec::from_iter(seats.iter().map(|&seat| wins[seat])), records);
        for (side, record) in (0..).zip(&mut player.by_role) {
            let in_role = played.seats_of(side).filter(|seat| seats.contains(seat));
            record.add(&Vec::from_iter(in_role.map(|seat| wins[seat])), records);
        }
    }
}

/// Each player's plain sums, in the order of the names.
fn add_up(games: &Games) -> Vec<Rated> {
    let mut players =
        Vec::from_iter(games.names.iter().map(|name| Rated { name: name.clone(), ..Rated::default() }));
    match games.duplicate() {
        Some(duplicate) => games.by_deal().for_each(|tables| add_tables(&mut players, tables, duplicate)),
        None => {
            games.played.iter().for_each(|played| add_game(&mut players, played, wins_of(games.game, played)))
        }
    }
    players
}

fn methods_used(games: &Games) -> Vec<DecidedBy> {
    let mut methods = vec![DecidedBy::Wins, DecidedBy::Points];
    methods.retain(|&method| {
        games.by_deal().any(|tables| tables.len() > 1 && tables[0].decided_by == Some(method))
    });
    methods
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
    pub(super) fn of(games: Games) -> Self {
        let mut players = add_up(&games);
        let comparisons = Comparisons::new(&games);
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
        let of_roles = (players.len()..parameters.len()).map(estimate);
        let advantages = games.rule_sets.iter().cloned().zip(of_roles).collect();

        // Ratings that differ only by rounding keep the order of the names.
        let merit = |player: &Rated| player.rating.map(|rating| (rating.mean * 1e3).round() as i64);
        players.sort_by_key(|player| Reverse(merit(player)));
        Self {
            game: games.game,
            games: games.played.iter().map(Played::records).sum(),
            players,
            advantages,
            groups: groups.len(),
            repeats: games.repeats,
            methods: methods_used(&games),
        }
    }
}
