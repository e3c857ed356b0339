//! Who wins a Dou Dizhu endgame with all hands open: a search for one winning move, with a table of what is proved.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::games::doudizhu::cards::Ranks;
use crate::games::doudizhu::state::{Doudizhu, Phase};
use crate::games::doudizhu::types::Move;
use crate::rulebook::{after, legal_moves};
use crate::seat::Seat;
use crate::thinking::Solver;

/// The table is emptied at this size, which is about 85 MiB.
const MOST_ENTRIES: usize = 1_700_000;

/// The three hands, and the play to beat. The spare top bits of the hands hold the turn, the passes and the landlord.
type Key = [u64; 4];

fn key(game: &Doudizhu) -> Key {
    let passes = if game.must_lead() { 0 } else { usize::from(game.passes) };
    let word = |seat: Seat, extra: usize| game.ranks(seat).0 | (extra as u64) << 60;
    [
        word(Seat::P1, game.turn.index()),
        word(Seat::P2, passes),
        word(Seat::P3, game.landlord.index()),
        game.to_beat.bits(),
    ]
}

/// How soon a move is tried: first those that shed the most cards, and of those the lowest.
fn promise(choice: Move) -> (usize, Reverse<u64>) {
    let cards = if let Move::Play(cards) = choice { cards } else { Ranks::NONE };
    (cards.len(), Reverse(cards.0))
}

/// It serves the positions of one game, since the table does not know the rules.
pub(super) struct EndgameSolver {
    /// The positions that one value may visit.
    nodes: u64,
    nodes_left: u64,
    landlord_wins: FxHashMap<Key, bool>,
}

impl EndgameSolver {
    /// It goes three calls deep for a card at most.
    fn search(&mut self, game: &Doudizhu) -> Option<bool> {
        if game.phase == Phase::Won {
            return Some(game.last_seat == game.landlord);
        }
        let key = key(game);
        if let Some(&landlord_wins) = self.landlord_wins.get(&key) {
            return Some(landlord_wins);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let wanted = game.turn == game.landlord;
        let mut moves = legal_moves(game);
        moves.sort_unstable_by_key(|&choice| Reverse(promise(choice)));
        let mut landlord_wins = !wanted;
        for choice in moves {
            if self.search(&after(game, choice))? == wanted {
                landlord_wins = wanted;
                break;
            }
        }
        if self.landlord_wins.len() >= MOST_ENTRIES {
            self.landlord_wins.clear();
        }
        self.landlord_wins.insert(key, landlord_wins);
        Some(landlord_wins)
    }
}

impl Solver<Doudizhu> for EndgameSolver {
    fn new(nodes: u64) -> Self {
        Self { nodes, nodes_left: 0, landlord_wins: FxHashMap::default() }
    }

    fn obstacle(position: &Doudizhu) -> Option<&'static str> {
        (position.phase != Phase::Play).then_some("the play has not begun, and the solver knows only that")
    }

    fn value(&mut self, position: &Doudizhu, seat: Seat) -> Option<f64> {
        if !matches!(position.phase, Phase::Play | Phase::Won) {
            return None;
        }
        self.nodes_left = self.nodes;
        let landlord_wins = self.search(position)?;
        Some(if landlord_wins == (seat == position.landlord) { 1.0 } else { 0.0 })
    }

    /// It tries the moves in the order of the search, and so meets only positions that are proved.
    fn best_move(&mut self, position: &Doudizhu) -> Option<Move> {
        let value = self.value(position, position.turn)?;
        let mut moves = legal_moves(position);
        moves.sort_unstable_by_key(|&choice| Reverse(promise(choice)));
        moves.into_iter().find(|&choice| self.value(&after(position, choice), position.turn) == Some(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{Chance, Rng};
    use crate::games::doudizhu::cards::RANK_NAMES;
    use crate::games::doudizhu::endgame;
    use crate::games::doudizhu::switches::{PlayList, Rules};
    use crate::rulebook::{Rulebook, TypedEndgame};

    /// Tries every line, and reads the winner from the scores.
    fn wins(game: &Doudizhu, seat: Seat) -> bool {
        let Some(mover) = game.to_act() else { return game.end().unwrap().scores[seat.index()] > 0 };
        let is_ally = (mover == game.landlord) == (seat == game.landlord);
        let mut results = legal_moves(game).into_iter().map(|choice| wins(&after(game, choice), seat));
        if is_ally { results.any(|won| won) } else { results.all(|won| won) }
    }

    /// The cards come from a few neighbouring ranks and the top ones, so that planes, bombs and rockets occur.
    fn small_position(rules: &Rules, rng: &mut Rng) -> Doudizhu {
        let lowest = rng.below(9);
        let mut deck: Vec<&str> = RANK_NAMES[lowest..lowest + 3].repeat(4);
        deck.extend(["2", "B", "R"]);
        let mut sizes = [1 + rng.below(8), 1 + rng.below(3), 1 + rng.below(2)];
        sizes.rotate_left(rng.below(3));
        let hands = sizes.map(|size| {
            (0..size).map(|_| deck.swap_remove(rng.below(deck.len()))).collect::<Vec<_>>().join(" ")
        });
        let turn = Seat::numbered(rng.below(3)).name();
        let game = endgame::read(
            rules,
            &TypedEndgame { hands: &hands, turn: Some(turn), ..TypedEndgame::default() },
        )
        .unwrap();
        (0..rng.below(3)).fold(game, |game, _| {
            let moves = legal_moves(&game);
            moves.get(rng.below(moves.len())).map_or(game.clone(), |&choice| after(&game, choice))
        })
    }

    #[test]
    fn it_agrees_with_a_plain_minimax_under_every_list_of_plays() {
        let mut rng = Chance::new(1, 0).for_deal();
        let mut winning_moves = 0;
        for &plays in PlayList::ALL {
            let mut solver = EndgameSolver::new(1_000_000);
            for _ in 0..1000 {
                let rules = Rules { plays, spring: rng.below(2) == 0, ..Rules::default() };
                let game = small_position(&rules, &mut rng);
                let value_of = |choice| Some(f64::from(u8::from(wins(&after(&game, choice), game.turn))));
                let expected: Vec<_> = legal_moves(&game).into_iter().map(value_of).collect();
                assert_eq!(solver.values(&game), expected, "{game:?}");
                if expected.contains(&Some(1.0)) {
                    assert_eq!(value_of(solver.best_move(&game).unwrap()), Some(1.0));
                    winning_moves += 1;
                }
            }
        }
        assert!((1000..3500).contains(&winning_moves), "{winning_moves}");
    }
}
