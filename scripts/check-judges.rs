//! Measures how far the solvers reach, and how well `search` judges.
//!
//! `cargo run --release --example check-judges -- [PERCENT]` runs that share of the full size.

use kibitzer::{
    Beast, Bridge, ContractBridge, Doudizhu, Greedy, Judge, Playable, Player, Position, Random, Search, Seat,
    Table, Zhajinhua,
};

/// Whether a position is one that the solver must reach.
type IsSmall<G> = fn(&Position<G>) -> bool;

fn has_few_cards(position: &Position<Doudizhu>) -> bool {
    let view = position.view(Seat::P1).unwrap();
    position.seats().iter().map(|&seat| view.left(seat)).sum::<u8>() <= 20
}

fn has_few_pieces(position: &Position<Beast>) -> bool {
    let view = position.view(Seat::P1).unwrap();
    view.hidden().is_empty() && view.captured().len() >= 12
}

/// The table before each decision of a game, and at its end.
fn play_on<G: Playable>(mut table: Table<G>, player: &mut dyn Player<G>) -> Vec<Table<G>> {
    let mut tables = vec![table.clone()];
    while table.to_act().is_some() {
        table.ask(player).unwrap();
        tables.push(table.clone());
    }
    tables
}

fn new_game<G: Playable>(index: u64) -> Table<G> {
    Table::deal(Default::default(), 1, index)
}

/// Returns whether every small position was solved.
fn reach<G: Playable>(games: u64, is_small: IsSmall<G>) -> bool {
    let mut positions = 0;
    let mut unsolved = 0;
    for index in 0..games {
        for player in [&mut Random as &mut dyn Player<G>, &mut Greedy] {
            for table in play_on(new_game(index), player).iter().filter(|table| is_small(table.position())) {
                let values = table.position().values(Judge::solver()).unwrap();
                positions += 1;
                unsolved += u64::from(values.iter().any(|(_, value)| value.is_none()));
            }
        }
    }
    println!(
        "{}: {unsolved} of {positions} small positions unsolved, in {games} games each of random and greedy",
        G::NAME
    );
    unsolved == 0
}

/// The game after a move that turns a win of `greedy` into a loss, if it has a small position with such a move.
fn with_blunder<G: Playable>(index: u64, is_small: IsSmall<G>) -> Option<Table<G>> {
    let mut blunders = Vec::new();
    for table in play_on(new_game(index), &mut Greedy).iter().filter(|table| is_small(table.position())) {
        let Ok(chosen) = table.clone().ask(&mut Greedy) else { continue };
        let values = table.position().values(Judge::solver()).unwrap();
        if !values.contains(&(chosen, Some(1.0))) {
            continue;
        }
        for (choice, _) in values.into_iter().filter(|&(_, value)| value == Some(0.0)) {
            let mut after = table.clone();
            after.play(choice).unwrap();
            blunders.push(after);
        }
    }
    blunders.get(index as usize % blunders.len().max(1)).cloned()
}

fn plant<G: Playable>(games: usize, is_small: IsSmall<G>) {
    let mut found = 0;
    for table in (0..).filter_map(|index| with_blunder(index, is_small)).take(games) {
        let so_far = kibitzer::verify(table.to_json()).review(Judge::solver().with_nodes(1)).unwrap();
        let planted = so_far.last().unwrap();
        let game = play_on(table, &mut Greedy).pop().unwrap();
        let mut review = kibitzer::verify(game.to_json()).review(Judge::search()).unwrap();
        review.retain(|reviewed| reviewed.chooser == planted.chooser && reviewed.cost() > Some(0.0));
        review.sort_by(|one, other| other.cost().partial_cmp(&one.cost()).unwrap());
        found += usize::from(review.iter().take(3).any(|reviewed| reviewed.event == planted.event));
    }
    println!("{}: {found} of {games} planted blunders are among their seat's three costliest", G::NAME);
}

/// Returns whether the mean cost of a decision falls from `random` to `greedy` to `search`.
fn order<G: Playable>(games: u64) -> bool {
    let mean_cost = |player: &mut dyn Player<G>| {
        let mut costs = Vec::new();
        for index in 0..games {
            let game = play_on(new_game(index), player).pop().unwrap();
            let review = kibitzer::verify(game.to_json()).review(Judge::search()).unwrap();
            costs.extend(review.iter().filter_map(|reviewed| reviewed.cost()));
        }
        costs.iter().sum::<f64>() / costs.len() as f64
    };
    let [random, greedy, search] =
        [mean_cost(&mut Random), mean_cost(&mut Greedy), mean_cost(&mut Search::default())];
    println!(
        "{}: a decision costs random {random:.4}, greedy {greedy:.4} and search {search:.4}, in {games} games each",
        G::NAME
    );
    random > greedy && greedy > search
}

fn main() -> std::process::ExitCode {
    let percent: u64 = std::env::args().nth(1).map_or(100, |text| text.parse().expect("a percentage"));
    let part = |full: u64| (full * percent).div_ceil(100);
    let passed = [
        reach::<Doudizhu>(part(1000), has_few_cards),
        reach::<Beast>(part(1000), has_few_pieces),
        order::<Bridge>(part(20)),
        order::<ContractBridge>(part(20)),
        order::<Doudizhu>(part(20)),
        order::<Beast>(part(20)),
        order::<Zhajinhua>(part(200)),
    ];
    plant::<Doudizhu>(part(200) as usize, has_few_cards);
    plant::<Beast>(part(200) as usize, has_few_pieces);
    u8::from(passed.contains(&false)).into()
}
