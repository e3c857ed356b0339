//! The suite for a [`CardGame`], with the properties that follow from its picture.

use super::any_game;
use super::case::Case;
use super::seeded::for_seeded_games;
use crate::cards::{Card, CardSet};
use crate::engine::registry;
use crate::rulebook::{CardGame, Deal, Picture, Rulebook};
use crate::seat::Seat;

const LARGEST_SCORE: u64 = 1 << 40;

/// Runs the property suite on a game, in `games` games of `random` under random settings. Call it from a test.
///
/// It checks that:
///
/// - every game ends, with a score for each seat;
/// - the seat to act has legal moves, which are distinct and parse as they print;
/// - a game goes the same way each time, its log verifies, and it comes back unchanged from a move list;
/// - no card is shown twice, or is not of the deck;
/// - a masked position has the seat's own moves, and stays the same when cards that it has not seen change places;
/// - `greedy` makes only legal moves;
/// - an illegal move or a damaged record is explained, without a panic.
///
/// It also [registers](crate::register) the game, so that its records can be read.
///
/// # Panics
/// At the first property that fails. The message names it, and the game's seed, index and rules go to standard error.
pub fn test_game<G: CardGame>(games: u32) {
    if let Err(error) = registry::register::<G>() {
        panic!("{error}");
    }
    for_seeded_games::<G>(games, any_game::legal_moves_are_distinct_and_parse_as_they_print);
    for_seeded_games::<G>(games, each_seat_gets_a_score);
    for_seeded_games::<G>(games, no_card_is_shown_twice);
    for_seeded_games::<G>(games, a_masked_position_has_the_same_moves);
    for_seeded_games::<G>(games, a_masked_position_holds_nothing_hidden);
    for_seeded_games::<G>(games, any_game::random_picks_its_draw_from_the_list);
    for_seeded_games::<G>(games, any_game::a_simulated_log_verifies_and_is_the_game_of_a_table);
    for_seeded_games::<G>(games, any_game::writing_then_reading_changes_nothing);
    // Each case of these plays many games.
    let few = games.div_ceil(50);
    for_seeded_games::<G>(few, any_game::quick_players_never_forfeit_and_are_level_with_themselves);
    for_seeded_games::<G>(few, any_game::any_split_of_a_run_gives_the_same_counters);
    for_seeded_games::<G>(few, any_game::a_damaged_record_is_judged_and_told);
}

fn each_seat_gets_a_score<G: CardGame>(case: Case<G>) {
    let last = case.positions(|_| {});
    let scores = last.position().state.scores();
    assert_eq!(scores.len(), last.position().seats().len(), "`scores` must have one for each seat");
    let is_in_range = scores.iter().all(|score| score.unsigned_abs() <= LARGEST_SCORE);
    assert!(is_in_range, "a score must be within ±2^40: {scores:?}");
}

fn no_card_is_shown_twice<G: CardGame>(case: Case<G>) {
    case.positions(|table| {
        let state = &table.position().state;
        let mut unshown = G::DECK;
        for card in Picture::of(state).cards() {
            assert!(unshown.remove(card), "{card} is shown twice, or is not of the deck, in {state:?}");
        }
    });
}

fn a_masked_position_has_the_same_moves<G: CardGame>(case: Case<G>) {
    case.positions(|table| {
        let Some(seat) = table.to_act() else { return };
        let masked = CardGame::masked(&table.position().state, seat);
        assert_eq!(CardGame::to_act(&masked), Some(seat), "`masked` must keep the seat to act");
        let mut legal = Vec::new();
        CardGame::legal(&masked, seat, &mut legal);
        assert_eq!(legal, table.legal(), "`masked` must keep the legal moves of the seat to act");
    });
}

/// Plays the game beside a twin whose deal has two cards exchanged. A seat that has seen neither, and has been shown
/// the same pictures, must not be able to tell the two apart.
fn a_masked_position_holds_nothing_hidden<G: CardGame>(case: Case<G>) {
    let mut rng = case.rng();
    let deal = case.deal;
    let last = case.positions(|_| {});
    for &seat in deal.seats() {
        let history = last.position().view_of(seat).history;
        let hidden = (G::DECK - deal.hand(seat)).shuffled(&mut rng);
        for pair in hidden.as_chunks().0.iter().take(3) {
            let twin = with_exchanged::<G>(&deal, *pair);
            let games = [deal, twin].map(|deal| CardGame::start(&deal, case.rules));
            compare_twins::<G>(games, CardSet::from_iter(*pair), seat, history);
        }
    }
}

fn with_exchanged<G: CardGame>(deal: &Deal, [one, other]: [Card; 2]) -> Deal {
    let mut cards = deal.cards();
    for card in &mut cards {
        if *card == one {
            *card = other;
        } else if *card == other {
            *card = one;
        }
    }
    Deal::in_order(&cards, deal.seats(), G::HAND_SIZE)
}

fn compare_twins<G: CardGame>(
    mut games: [G; 2],
    exchanged: CardSet,
    seat: Seat,
    history: &[(Seat, G::Move)],
) {
    for &(mover, choice) in history {
        let [real, twin] = &games;
        let turn = real.propose(choice);
        let pictures = [real, twin].map(|game| Picture::of(game).seen_by(seat));
        let has_seen_one = !(CardSet::from_iter(pictures[0].cards()) & exchanged).is_empty();
        let looks_the_same =
            pictures[0] == pictures[1] && Picture::of(real).sizes() == Picture::of(twin).sizes();
        if has_seen_one || !looks_the_same || CardGame::to_act(twin) != Some(mover) {
            return;
        }
        assert_eq!(
            CardGame::masked(real, seat),
            CardGame::masked(twin, seat),
            "`masked` lets {seat} tell where {exchanged} are, though `show` hides that from it"
        );
        if twin.check(&turn).is_err() {
            return;
        }
        for game in &mut games {
            game.play(mover, choice);
        }
    }
}
