//! A player and a judge that only tests have. Nothing outside this folder knows of them, and yet they work everywhere.

use crate::chance::Rng;
use crate::error::Result;
use crate::games::bridge::{Bridge, Card};
use crate::rulebook::{
    AboutJudge, AboutPlayer, Evaluator, Forfeit, ListedJudge, ListedPlayer, Player, Sight, Situation, View,
    Worth, legal_moves,
};
use crate::{Judge, Table};

pub(super) const HIGHEST_CARD: ListedPlayer<Bridge> = ListedPlayer {
    about: AboutPlayer { name: "highest", revision: 7, efforts: None },
    reads_legal_moves: true,
    make: |_| Box::new(HighestCard),
};

pub(super) const BY_RANK: ListedJudge<Bridge> = ListedJudge {
    about: AboutJudge {
        name: "ranks",
        revision: 1,
        sight: Sight::OneSeat,
        worth: Worth::Tricks,
        limit: None,
    },
    make: |_| Box::new(ByRank),
};

struct HighestCard;

impl Player<Bridge> for HighestCard {
    fn choose(&mut self, _: &View<Bridge>, legal: &[Card], _: &mut Rng) -> Result<Card, Forfeit> {
        legal.iter().copied().max_by_key(|card| card.rank()).ok_or_else(Forfeit::not_due)
    }
}

/// It takes a card to be worth its rank, so it faults every player but [`HighestCard`].
struct ByRank;

impl Evaluator<Bridge> for ByRank {
    fn values(&mut self, situation: &Situation<Bridge>) -> Result<Vec<Option<f64>>> {
        Ok(legal_moves(situation.state).into_iter().map(|card| Some(card.rank().into())).collect())
    }
}

#[test]
fn the_library_knows_a_listed_player_and_judge() {
    let mut table = Table::<Bridge>::deal(Default::default(), 1, 0);
    let values = table.position().values(Judge::named("ranks")).unwrap();
    let lead = table.ask(&mut *crate::player::<Bridge>("highest").unwrap()).unwrap();
    assert_eq!(values.len(), 13);
    assert!(
        values.iter().all(|&(card, value)| value == Some(card.rank().into()) && card.rank() <= lead.rank())
    );
}

#[cfg(feature = "cli")]
#[test]
fn the_commands_know_a_listed_player_and_judge() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let run = |words: &[&str]| crate::cli::run_arguments(["kibitzer"].iter().chain(words).map(Into::into));
    let (log, costs) = (path("games.jsonl"), path("costs.csv"));
    assert_eq!(run(&["match", "bridge", "highest", "random", "-n", "2", "--seed", "1", "--log", &log]), 0);
    assert_eq!(run(&["review", &log, "--judge", "ranks", "--worst", "0", "--csv", &costs]), 0);

    let mut total_costs = std::collections::BTreeMap::new();
    for row in csv::Reader::from_path(costs).unwrap().deserialize() {
        let row: std::collections::BTreeMap<String, String> = row.unwrap();
        assert_eq!(row["judge"], "ranks");
        *total_costs.entry(row["player"].clone()).or_insert(0.0) += row["cost"].parse::<f64>().unwrap();
    }
    assert_eq!(total_costs["highest@7"], 0.0);
    assert!(total_costs["random"] > 0.0);
    // Another game does not have them.
    assert_eq!(run(&["simulate", "beast", "-p", "highest"]), 2);
}
