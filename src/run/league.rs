//! A round robin: a match for every pair of players, all on the same deals.

use std::collections::BTreeMap;

use super::duel::{Duel, Files, Fixture};
use super::job::{Job, Status};
use crate::analysis::{Ranking, Results, Score};
use crate::engine::Lineup;
use crate::error::Result;
use crate::render;

/// What a round robin came to.
pub(crate) struct Standings {
    pub status: Status,
    /// In the order of the lineup.
    pub names: Vec<String>,
    /// By the places of players A and B.
    pub scores: BTreeMap<[usize; 2], Score>,
    pub ranking: Ranking,
}

/// Players of the same name are told apart by their places.
fn distinct(names: &[String]) -> Vec<String> {
    let name = |(number, name): (usize, &String)| match names.iter().filter(|&other| other == name).count() {
        1 => name.clone(),
        _ => format!("{name} ({number})"),
    };
    (1..).zip(names).map(name).collect()
}

/// Plays `all`, whose lineup has three or more players.
pub(crate) fn round_robin(all: &Duel, mut files: Files, job: &Job) -> Result<Standings> {
    files.start(all.meta, true)?;
    let players = &all.lineup.players;
    let mut names = vec![String::new(); players.len()];
    let mut scores: BTreeMap<[usize; 2], Score> = BTreeMap::new();
    let mut results = Results::default();
    let mut rows = Vec::new();
    let mut status = Status::Fine;
    for pair in (0..players.len()).flat_map(|a| (a + 1..players.len()).map(move |b| [a, b])) {
        let lineup =
            Lineup { players: pair.map(|place| players[place].clone()).into(), ..all.lineup.clone() };
        let fixture = Fixture {
            first_record: scores.values().map(|score| score.games).sum(),
            // A bot says its name only once it runs, and two may say the same.
            labels: pair.map(|place| place.to_string()),
            results: &mut results,
        };
        let outcome =
            Duel { lineup, indexes: all.indexes.clone(), ..*all }.run_into(&mut files, Some(fixture), job)?;
        rows.push(render::duel::csv_row(all.setup.header().game, &outcome.names, &outcome.score));
        [names[pair[0]], names[pair[1]]] = outcome.names;
        scores.insert(pair, outcome.score);
        status = status.max(outcome.status);
    }
    files.finish(rows)?;

    let names = distinct(&names);
    let mut ranking = results.into_ranking();
    for player in ranking.0.iter_mut().flat_map(|league| &mut league.players) {
        player.name = player.name.parse().map_or_else(|_| String::new(), |place: usize| names[place].clone());
    }
    Ok(Standings { status, names, scores, ranking })
}
