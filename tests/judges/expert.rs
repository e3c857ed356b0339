//! The judge `expert`, checked against the real cards and not against itself.

use kibitzer::{Doudizhu, Judge, Player, ReviewedMove, Table, player};

use crate::{review_of, size};

/// The players that take turns at the seats.
const MIXED: [&str; 5] = ["random", "greedy", "expert:0", "search:50", "greedy"];
const PRESETS: [&str; 3] = ["standard", "douzero", "app"];
/// Each class of mistakes has the costs from its number up to the next.
const LEAST_COSTS: [f64; 5] = [0.0, 0.5, 1.0, 2.0, 4.0];

/// What the judge said that a mistake cost, and what the better move gained in the true deal.
struct Outcome {
    claimed: f64,
    gained: f64,
}

/// The table before each move of a game, and at its end.
fn mixed_game(index: u64, players: &mut [Box<dyn Player<Doudizhu> + Send>]) -> Vec<Table<Doudizhu>> {
    let rules = PRESETS[index as usize % PRESETS.len()].parse().unwrap();
    let mut table = Table::deal(rules, 2027, index);
    let mut tables = vec![table.clone()];
    while let Some(seat) = table.to_act() {
        table.ask(&mut *players[(index as usize + seat.index()) % MIXED.len()]).unwrap();
        tables.push(table.clone());
    }
    tables
}

/// The score of the seat that makes a move, if `expert:0` then plays every seat.
fn score_after(before: &Table<Doudizhu>, choice: &str) -> f64 {
    let mut expert = player::<Doudizhu>("expert:0").unwrap();
    let mut table = before.clone();
    table.play(choice.parse().unwrap()).unwrap();
    while table.to_act().is_some() {
        table.ask(&mut *expert).unwrap();
    }
    table.scores().unwrap()[before.to_act().unwrap().index()] as f64
}

fn outcome(before: &Table<Doudizhu>, mistake: &ReviewedMove) -> Outcome {
    let gained = score_after(before, mistake.best.as_ref().unwrap()) - score_after(before, &mistake.choice);
    Outcome { claimed: mistake.cost().unwrap(), gained }
}

/// Prints a row of the manual's table. Returns the mean cost claimed, the mean gain and its standard error.
fn row(name: &str, outcomes: &[&Outcome]) -> [f64; 3] {
    let count = outcomes.len() as f64;
    let claimed = outcomes.iter().map(|outcome| outcome.claimed).sum::<f64>() / count;
    let gained = outcomes.iter().map(|outcome| outcome.gained).sum::<f64>() / count;
    let squares: f64 = outcomes.iter().map(|outcome| (outcome.gained - gained).powi(2)).sum();
    let error = squares.sqrt() / count;
    println!("| {name} | {count} | {claimed:.2} | {gained:.2} ± {:.2} |", 1.96 * error);
    [claimed, gained, error]
}

#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn the_better_moves_of_expert_gain_what_it_claims() {
    let mut players = MIXED.map(|name| player::<Doudizhu>(name).unwrap());
    let mut outcomes = Vec::new();
    for index in 0..size(10_000) {
        let mut tables = mixed_game(index, &mut players);
        let review = review_of(&tables.pop().unwrap(), Judge::expert());
        // The review has a row for each move that was not forced.
        tables.retain(|table| table.legal().len() > 1);
        assert_eq!(review.len(), tables.len());
        let mistakes = tables.iter().zip(&review).filter(|(_, reviewed)| reviewed.is_mistake());
        outcomes.extend(mistakes.map(|(before, mistake)| outcome(before, mistake)));
    }
    for (place, least) in LEAST_COSTS.into_iter().enumerate() {
        let costs = least..LEAST_COSTS.get(place + 1).copied().unwrap_or(f64::INFINITY);
        let class = outcomes.iter().filter(|outcome| costs.contains(&outcome.claimed));
        row(&format!("{least} to {}", costs.end), &Vec::from_iter(class));
    }
    let [claimed, gained, error] = row("all", &Vec::from_iter(&outcomes));
    assert!((gained - claimed).abs() <= claimed / 4.0 + error);
}
