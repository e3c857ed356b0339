//! The judge `expert`, checked against the real cards and not against itself.

use kibitzer::{
    Beast, Bridge, ContractBridge, Doudizhu, Judge, Playable, Player, ReviewedMove, Seat, Table, Zhajinhua,
    player,
};

use crate::habits::{HABITS, rules_of};
use crate::{review_of, size};

type Players<G> = Vec<Box<dyn Player<G> + Send>>;

/// A table at which some players take turns at the seats, from game to game.
struct Mixed<G: Playable> {
    players: Players<G>,
    index: u64,
}

impl<G: Playable> Mixed<G> {
    fn player_at(&mut self, seat: Seat) -> &mut (dyn Player<G> + Send + 'static) {
        let place = (self.index as usize + seat.index()) % self.players.len();
        &mut *self.players[place]
    }

    /// The table before each move of a game, and at its end.
    fn game(&mut self, rules: G::Rules) -> Vec<Table<G>> {
        let mut table = Table::deal(rules, 2027, self.index);
        let mut tables = vec![table.clone()];
        while let Some(seat) = table.to_act() {
            table.ask(self.player_at(seat)).unwrap();
            tables.push(table.clone());
        }
        tables
    }
}

/// The check of one game's judge.
struct Study<G: Playable> {
    games: u64,
    rules: Vec<G::Rules>,
    players: Players<G>,
    /// Each class of mistakes has the costs from its number up to the next.
    least_costs: &'static [f64],
    /// What a move is worth in the true deal, to the seat that makes it.
    true_value: fn(&Table<G>, G::Move, &mut Mixed<G>) -> f64,
}

/// What the judge said that a mistake cost, and what the better move gained in the true deal.
struct Outcome {
    claimed: f64,
    gained: f64,
}

impl<G: Playable> Study<G> {
    fn assert_claims_are_true(self) {
        let mut mixed = Mixed { players: self.players, index: 0 };
        let mut outcomes = Vec::new();
        for index in 0..size(self.games) {
            mixed.index = index;
            let mut tables = mixed.game(self.rules[index as usize % self.rules.len()]);
            let review = review_of(&tables.pop().unwrap(), Judge::expert());
            // The review has a row for each move that was not forced, but none for the calls at the start of a board.
            tables.retain(|table| table.legal().len() > 1);
            let decisions = tables.iter().rev().zip(review.iter().rev());
            for (before, mistake) in decisions.filter(|(_, reviewed)| reviewed.is_mistake()) {
                let mut value = |name: &str| (self.true_value)(before, legal_move(before, name), &mut mixed);
                outcomes.push(outcome(mistake, &mut value));
            }
        }
        for (place, &least) in self.least_costs.iter().enumerate() {
            let costs = least..self.least_costs.get(place + 1).copied().unwrap_or(f64::INFINITY);
            let class = outcomes.iter().filter(|outcome| costs.contains(&outcome.claimed));
            row(&format!("{} | {least} to {}", G::NAME, costs.end), &Vec::from_iter(class));
        }
        let [claimed, gained, error] = row(&format!("{} | all", G::NAME), &Vec::from_iter(&outcomes));
        assert!((gained - claimed).abs() <= claimed / 4.0 + error);
    }
}

fn legal_move<G: Playable>(table: &Table<G>, name: &str) -> G::Move {
    table.legal().into_iter().find(|choice| choice.to_string() == name).unwrap()
}

fn outcome(mistake: &ReviewedMove, true_value: &mut impl FnMut(&str) -> f64) -> Outcome {
    let gained = true_value(mistake.best.as_ref().unwrap()) - true_value(&mistake.choice);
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

fn players<G: Playable>(names: &[&str]) -> Players<G> {
    names.iter().map(|name| player(name).unwrap()).collect()
}

/// The scores after a move, if `play` then makes all the others.
fn scores_after<G: Playable>(
    before: &Table<G>,
    choice: G::Move,
    mut play: impl FnMut(&mut Table<G>),
) -> Vec<i64> {
    let mut table = before.clone();
    table.play(choice).unwrap();
    while table.to_act().is_some() {
        play(&mut table);
    }
    table.scores().unwrap()
}

fn scores_with<G: Playable>(name: &str, before: &Table<G>, choice: G::Move) -> Vec<i64> {
    let mut expert = player::<G>(name).unwrap();
    scores_after(before, choice, |table| assert!(table.ask(&mut *expert).is_ok()))
}

/// That of the seat to act.
fn own_score<G: Playable>(before: &Table<G>, scores: &[i64]) -> f64 {
    scores[before.to_act().unwrap().index()] as f64
}

#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn expert_gains_what_it_claims_in_bridge() {
    let study = Study::<Bridge> {
        games: 2000,
        rules: vec![Default::default()],
        players: players(&["greedy", "random", "search:200", "greedy", "expert:0"]),
        least_costs: &[0.0, 0.5, 1.0],
        true_value: |before, choice, _| {
            let (scores, seat) = (scores_with("expert:0", before, choice), before.to_act().unwrap().index());
            (scores[seat] + scores[seat ^ 2]) as f64
        },
    };
    study.assert_claims_are_true();
}

/// Everybody plays on perfectly.
#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn expert_gains_what_it_claims_in_contract_bridge() {
    let study = Study::<ContractBridge> {
        games: 60,
        rules: vec![Default::default()],
        players: players(&["greedy", "random", "search:200", "greedy", "expert:8"]),
        least_costs: &[0.0, 0.5, 1.0],
        true_value: |before, choice, _| {
            let values = before.position().values(Judge::solver()).unwrap();
            values.into_iter().find(|&(other, _)| other == choice).unwrap().1.unwrap()
        },
    };
    study.assert_claims_are_true();
}

#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn expert_gains_what_it_claims_in_doudizhu() {
    let study = Study::<Doudizhu> {
        games: 10_000,
        rules: ["standard", "douzero", "app"].map(|preset| preset.parse().unwrap()).into(),
        players: players(&["random", "greedy", "expert:0", "search:50", "greedy"]),
        least_costs: &[0.0, 0.5, 1.0, 2.0, 4.0],
        true_value: |before, choice, _| own_score(before, &scores_with("expert:0", before, choice)),
    };
    study.assert_claims_are_true();
}

#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn expert_gains_what_it_claims_in_beast() {
    let study = Study::<Beast> {
        games: 600,
        rules: ["standard", "plain"].map(|preset| preset.parse().unwrap()).into(),
        players: players(&["random", "greedy", "expert:0", "search:100", "greedy"]),
        least_costs: &[0.0, 0.2, 0.4],
        true_value: |before, choice, _| {
            (own_score(before, &scores_with("expert:500", before, choice)) + 1.0) / 2.0
        },
    };
    study.assert_claims_are_true();
}

/// The seat plays on as `expert:0`, and its rivals stay who they are, since the judge allows for their habits.
#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn expert_gains_what_it_claims_in_zhajinhua() {
    let mut all = players(&["random", "greedy", "expert", "search:100", "greedy"]);
    for (place, habit) in HABITS.into_iter().enumerate() {
        all.insert((7 * place) % all.len(), Box::new(habit));
    }
    let study = Study::<Zhajinhua> {
        games: 10_000,
        rules: ["seats=2", "seats=4", "seats=6"].map(rules_of).into(),
        players: all,
        least_costs: &[0.0, 2.0, 4.0, 8.0],
        true_value: |before, choice, mixed| {
            let mut expert = player("expert:0").unwrap();
            let scores = scores_after(before, choice, |table| {
                let seat = table.to_act().unwrap();
                let is_own = Some(seat) == before.to_act();
                table.ask(if is_own { &mut *expert } else { mixed.player_at(seat) }).unwrap();
            });
            own_score(before, &scores)
        },
    };
    study.assert_claims_are_true();
}
