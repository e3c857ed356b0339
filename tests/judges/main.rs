//! How far the solvers reach, and how well `search` and `expert` judge. The bounds follow from the figures in the manual.
//!
//! These take minutes, so only `scripts/check judges` runs them. `KIBITZER_PERCENT` gives their size.

mod auctions;
mod doudizhu;
mod expert;
mod habits;

use std::env;

use kibitzer::{
    Beast, Bridge, ContractBridge, Doudizhu, Greedy, Judge, Playable, Player, Position, Random, ReviewedMove,
    Search, Seat, Table, Zhajinhua,
};

/// The manual has 185 of 200 planted blunders among their seat's three costliest moves.
const SHARE_OF_BLUNDERS_FOUND: f64 = 0.925;

/// A mistake is a cost beyond three standard errors, which noise alone gives to about 1 move in 700. The player
/// `search` picks its moves from noisy guesses too, so a few more of them are truly worse than the best.
const MOST_MARKED: f64 = 0.02;

/// In Beast chess the player `search` plays for material, and the judge for the win, so they differ more often.
const MOST_MARKED_IN_BEAST: f64 = 0.15;

/// `KIBITZER_PERCENT` of a full size, or all of it.
fn size(full: u64) -> u64 {
    let percent = env::var("KIBITZER_PERCENT").map_or(100, |text| text.parse().expect("a percentage"));
    (full * percent).div_ceil(100).max(1)
}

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

fn review_of<G: Playable>(table: &Table<G>, judge: Judge) -> Vec<ReviewedMove> {
    kibitzer::verify(table.to_json()).review(judge).unwrap()
}

fn assert_solved<G: Playable>(games: u64, is_small: IsSmall<G>) {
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
    assert!(positions > 0);
    assert_eq!(unsolved, 0);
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

/// Whether `search` ranks the last move so far among its seat's three costliest, once `greedy` has played on.
fn is_found<G: Playable>(after_blunder: Table<G>) -> bool {
    // Only the move's place in the record is wanted, so the solver gets no nodes to spend.
    let planted = review_of(&after_blunder, Judge::solver().with_nodes(1)).pop().unwrap();
    let game = play_on(after_blunder, &mut Greedy).pop().unwrap();
    let mut review = review_of(&game, Judge::search());
    review.retain(|reviewed| reviewed.chooser == planted.chooser && reviewed.cost() > Some(0.0));
    review.sort_by(|one, other| other.cost().partial_cmp(&one.cost()).unwrap());
    review.iter().take(3).any(|reviewed| reviewed.event == planted.event)
}

fn assert_blunders_are_found<G: Playable>(games: u64, is_small: IsSmall<G>) {
    // Most games have room for a blunder. The bound ends the search if the solver shows none.
    let planted: Vec<_> =
        (0..100 * games).filter_map(|index| with_blunder(index, is_small)).take(games as usize).collect();
    assert_eq!(planted.len() as u64, games, "the solver shows too few blunders to plant");
    let found = planted.into_iter().map(is_found).filter(|&is_found| is_found).count();
    println!("{}: {found} of {games} planted blunders are among their seat's three costliest", G::NAME);

    // Other games may give another count, but hardly three standard deviations fewer.
    let expected = games as f64 * SHARE_OF_BLUNDERS_FOUND;
    let least = expected - 3.0 * (expected * (1.0 - SHARE_OF_BLUNDERS_FOUND)).sqrt();
    assert!(found as f64 >= least, "at least {} must be found", least.ceil());
}

/// What the judge `search` makes of one player's decisions.
struct Judgement {
    mean_cost: f64,
    share_marked: f64,
}

fn judgement_of<G: Playable>(name: &str, player: &mut dyn Player<G>, games: u64) -> Judgement {
    let mut review = Vec::new();
    for index in 0..games {
        let game = play_on(new_game(index), player).pop().unwrap();
        review.extend(review_of(&game, Judge::search()));
    }
    let costs: Vec<f64> = review.iter().filter_map(ReviewedMove::cost).collect();
    let decisions = costs.len();
    let mean_cost = costs.iter().sum::<f64>() / decisions as f64;
    let marked = review.iter().filter(|reviewed| reviewed.is_mistake()).count();
    println!(
        "{}, {name}: mean cost {mean_cost:.4}, {marked} of {decisions} marked, in {games} games",
        G::NAME
    );
    Judgement { mean_cost, share_marked: marked as f64 / decisions as f64 }
}

fn assert_players_are_told_apart<G: Playable>(games: u64, most_marked: f64) {
    let random = judgement_of::<G>("random", &mut Random, games);
    let greedy = judgement_of::<G>("greedy", &mut Greedy, games);
    let search = judgement_of::<G>("search", &mut Search::default(), games);
    assert!(random.mean_cost > greedy.mean_cost);
    assert!(greedy.mean_cost > search.mean_cost);
    assert!(search.share_marked <= most_marked, "too many sound moves are marked as mistakes");
    assert!(random.share_marked > most_marked, "too few random moves are marked as mistakes");
}

#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn the_solvers_reach_every_small_position() {
    assert_solved(size(1000), has_few_cards);
    assert_solved(size(1000), has_few_pieces);
}

#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn search_finds_planted_blunders() {
    assert_blunders_are_found(size(200), has_few_cards);
    assert_blunders_are_found(size(200), has_few_pieces);
}

#[test]
#[ignore = "takes minutes; `scripts/check judges` runs it"]
fn search_orders_the_players_and_spares_sound_moves() {
    assert_players_are_told_apart::<Bridge>(size(20), MOST_MARKED);
    assert_players_are_told_apart::<ContractBridge>(size(20), MOST_MARKED);
    assert_players_are_told_apart::<Doudizhu>(size(20), MOST_MARKED);
    assert_players_are_told_apart::<Beast>(size(20), MOST_MARKED_IN_BEAST);
    assert_players_are_told_apart::<Zhajinhua>(size(200), MOST_MARKED);
}
