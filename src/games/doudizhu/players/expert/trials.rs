//! Trying a move on a guess at the hidden hands. Every seat plays on by the network, from what it would know there.

use rustc_hash::FxHashMap;

use super::clues::Clues;
use super::outlook::{Outlook, Valued, Valuer};
use crate::games::doudizhu::cards::Ranks;
use crate::games::doudizhu::state::Doudizhu;
use crate::games::doudizhu::types::Move;
use crate::rulebook::after;

/// A trial ends at the seat's second decision from now. A longer one leans less on the network, but has more noise.
const DECISIONS_AHEAD: u32 = 2;
/// The remembered decisions are forgotten when they are so many, which is about 20 MiB.
const MOST_KNOWN: usize = 100_000;

/// The trials from one position.
pub(super) struct Trials<'a, 'n> {
    valuer: &'a mut Valuer<'n>,
    clues: &'a Clues,
    /// The moves so far, each by the number of the line before it. The position itself is line 0.
    lines: FxHashMap<(usize, Move), usize>,
    /// A seat's best move, by all that it knows: the line, and its own hand. Many trials meet the same ones.
    known: FxHashMap<(usize, Ranks), Valued>,
}

impl<'a, 'n> Trials<'a, 'n> {
    pub(super) fn new(valuer: &'a mut Valuer<'n>, clues: &'a Clues) -> Self {
        Self { valuer, clues, lines: FxHashMap::default(), known: FxHashMap::default() }
    }

    /// Plays on until the seat has had to decide a few times more, and gives its outlook then.
    pub(super) fn run(&mut self, guess: &Doudizhu, choice: Move) -> Outlook {
        self.run_for(DECISIONS_AHEAD, guess, choice)
    }

    /// The same for any number of decisions but 0.
    pub(super) fn run_for(&mut self, mut decisions_left: u32, guess: &Doudizhu, mut choice: Move) -> Outlook {
        if self.known.len() > MOST_KNOWN {
            self.lines.clear();
            self.known.clear();
        }
        let (mut game, mut clues, mut line) = (guess.clone(), *self.clues, 0);
        loop {
            clues.note(&game, game.turn, choice);
            game = after(&game, choice);
            if let Some(outlook) = Outlook::at_end(&game, guess.turn) {
                return outlook;
            }
            let new_line = self.lines.len() + 1;
            line = *self.lines.entry((line, choice)).or_insert(new_line);
            if let Some(forced) = self.valuer.list(&game) {
                choice = forced;
                continue;
            }
            let knowledge = (line, game.ranks(game.turn));
            let best = *self.known.entry(knowledge).or_insert_with(|| self.valuer.value(&game, &clues));
            if game.turn == guess.turn {
                decisions_left -= 1;
                if decisions_left == 0 {
                    return best.outlook;
                }
            }
            choice = best.choice;
        }
    }
}
