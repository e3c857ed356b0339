//! Trying a move on a guess at the hidden hands. Every seat plays on by the network, from what it would know there.

use rustc_hash::FxHashMap;

use super::super::plan::Plan;
use super::clues::Clues;
use super::outlook::{Outlook, Valued, Valuer};
use crate::games::doudizhu::cards::{Cards, Ranks};
use crate::games::doudizhu::state::{Doudizhu, Phase, SEATS};
use crate::games::doudizhu::types::Move;
use crate::rulebook::{View, after};

/// A trial ends at the seat's second decision from now. A longer one leans less on the network, but has more noise.
const DECISIONS_AHEAD: u32 = 2;
/// The remembered decisions are forgotten when they are so many, which is about 20 MiB.
const MOST_KNOWN: usize = 100_000;
/// The most that a lead may add to the cost of a hand's plan. Of the network's own leads, about 1 in 40 adds more.
const MOST_WASTE: i32 = 10;

/// Over half of all leads break up the hand badly, and most of a trial's time would go to valuing them. They all stay
/// when a hand is nearly out, since a seat may then have to break up its own.
fn drop_wasteful_leads(game: &Doudizhu, moves: &mut Vec<Valued>) {
    let is_near_the_end = SEATS.iter().any(|seat| game.left[seat.slot()] <= 2);
    if game.phase != Phase::Play || !game.must_lead() || is_near_the_end {
        return;
    }
    let hand = game.ranks(game.turn);
    let cost = |valued: &Valued| match valued.choice {
        Move::Play(cards) => Plan::of(cards).cost + Plan::of(hand.minus(cards)).cost,
        _ => 0,
    };
    let least = moves.iter().map(cost).min().unwrap_or(0);
    moves.retain(|valued| cost(valued) <= least + MOST_WASTE);
}

/// The trials from one position, or from one position of a game after another.
pub(super) struct Trials<'a, 'n> {
    valuer: &'a mut Valuer<'n>,
    /// The clues of the position, and the number of its line.
    start: (Clues, usize),
    /// The moves so far, each by the number of the line before it. The first line is 0.
    lines: FxHashMap<(usize, Move), usize>,
    /// A seat's best move, by all that it knows: the line, its own hand and the kitty. Many trials meet the same ones.
    known: FxHashMap<(usize, Ranks, Cards), Valued>,
    skips_wasteful_leads: bool,
}

impl<'a, 'n> Trials<'a, 'n> {
    pub(super) fn new(valuer: &'a mut Valuer<'n>, clues: Clues) -> Self {
        let (lines, known) = Default::default();
        Self { valuer, start: (clues, 0), lines, known, skips_wasteful_leads: false }
    }

    /// For long trials from several positions of one game. Give each to [`Self::start_at`].
    pub(super) fn along_a_game(valuer: &'a mut Valuer<'n>) -> Self {
        Self { skips_wasteful_leads: true, ..Self::new(valuer, Clues::none()) }
    }

    /// Moves the start to a position of the game, whose deal is line 0.
    pub(super) fn start_at(&mut self, view: &View<Doudizhu>, clues: Clues) {
        let line = view.history.iter().fold(0, |line, &(_, choice)| self.line_after(line, choice));
        self.start = (clues, line);
    }

    fn line_after(&mut self, line: usize, choice: Move) -> usize {
        let new_line = self.lines.len() + 1;
        *self.lines.entry((line, choice)).or_insert(new_line)
    }

    /// Plays on from line 0 until the seat has had to decide a few times more, and gives its outlook then.
    pub(super) fn run(&mut self, guess: &Doudizhu, choice: Move) -> Outlook {
        if self.known.len() > MOST_KNOWN {
            self.lines.clear();
            self.known.clear();
        }
        self.run_for(DECISIONS_AHEAD, guess, choice)
    }

    /// Plays on from the start for any number of the seat's decisions but 0.
    pub(super) fn run_for(&mut self, mut decisions_left: u32, guess: &Doudizhu, mut choice: Move) -> Outlook {
        let (mut clues, mut line) = self.start;
        let mut game = guess.clone();
        loop {
            clues.note(&game, game.turn, choice);
            game = after(&game, choice);
            if let Some(outlook) = Outlook::at_end(&game, guess.turn) {
                return outlook;
            }
            line = self.line_after(line, choice);
            if let Some(forced) = self.valuer.list(&game) {
                choice = forced;
                continue;
            }
            let knowledge = (line, game.ranks(game.turn), game.kitty);
            let best = *self.known.entry(knowledge).or_insert_with(|| {
                if self.skips_wasteful_leads {
                    drop_wasteful_leads(&game, &mut self.valuer.moves);
                }
                self.valuer.value(&game, &clues)
            });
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
