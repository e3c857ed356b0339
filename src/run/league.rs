//! A round robin: a match for every pair of players, all on the same deals.

use std::collections::BTreeMap;

use super::duel::{Duel, Files, Fixture};
use super::job::{Job, Status};
use crate::analysis::{Ranking, Results, Score};
use crate::engine::{Lineup, Round};
use crate::error::Result;
use crate::players::{Names, distinct_names};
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

/// Starts each player by itself, so that one who cannot play ends the run before any game, and settles the names.
fn call_the_roll(all: &Duel) -> Result<Vec<String>> {
    let mut given = Vec::new();
    for player in &all.lineup.players {
        let alone = Lineup { players: vec![player.clone()], ..all.lineup.clone() };
        given.extend(all.setup.host(alone, Names::default()).given_names()?);
    }
    Ok(distinct_names(&all.lineup.players, &given))
}

/// The deals of `--deals`, and how reading them went. They are read once for all pairs, so a pipe will do.
fn read_deals(all: &Duel, job: &Job) -> Result<(Vec<Round>, Status)> {
    let mut rounds = all.rounds(job);
    let deals = rounds.by_ref().collect();
    Ok((deals, rounds.finish(job)?))
}

fn again(round: &Round) -> Round {
    Round { index: round.index, source: round.source.as_ref().map(|record| record.copy()) }
}

/// Plays `all`, whose lineup has three or more players.
pub(crate) fn round_robin(all: &Duel, mut files: Files, job: &Job) -> Result<Standings> {
    let (deals, mut status) =
        if all.deals.is_some() { read_deals(all, job)? } else { (Vec::new(), Status::Fine) };
    let names = call_the_roll(all)?;
    files.start(all.meta, true)?;
    let players = &all.lineup.players;
    let mut scores: BTreeMap<[usize; 2], Score> = BTreeMap::new();
    let mut results = Results::default();
    let mut rows = Vec::new();
    for pair in (0..players.len()).flat_map(|a| (a + 1..players.len()).map(move |b| [a, b])) {
        let lineup =
            Lineup { players: pair.map(|place| players[place].clone()).into(), ..all.lineup.clone() };
        let fixture = Fixture {
            first_record: scores.values().map(|score| score.games).sum(),
            names: Names::settled(pair.map(|place| names[place].clone()).into()),
            results: &mut results,
        };
        let rounds: &mut (dyn Iterator<Item = Round> + Send) =
            if all.deals.is_some() { &mut deals.iter().map(again) } else { &mut all.rounds(job) };
        let duel = Duel { lineup, indexes: all.indexes.clone(), ..*all };
        let outcome = duel.run_into(rounds, &mut files, Some(fixture), job)?;
        rows.push(render::duel::csv_row(all.setup.header().game, &outcome.names, &outcome.score));
        status = status.max(outcome.status);
        scores.insert(pair, outcome.score);
    }
    files.finish(rows)?;
    Ok(Standings { status, names, scores, ranking: results.into_ranking() })
}
