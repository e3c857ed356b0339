//! One live game, stepped through move by move.

use std::fmt;
use std::sync::Arc;

use super::referee::judge;
use super::{Form, Referee, Replayed};
use crate::bits::Portable;
use crate::chance::{Chance, Rng};
use crate::error::Error;
use crate::game::{End, Event, Playable, Rule, Seat, View, Violation};
use crate::players::{Forfeit, Player};
use crate::record::{Header, Stop};

/// A game in progress. It accepts only legal moves, and keeps the record as it goes.
///
/// ```
/// use kibitzer::{Beast, Rule, Seat, Table};
///
/// let mut table = Table::<Beast>::deal(Default::default(), 7, 0);
/// table.play("b2".parse()?)?;
/// assert_eq!(table.to_act(), Some(Seat::P2));
/// assert_eq!(table.play("b2".parse()?).unwrap_err().rule(), Rule::NotFaceDown);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table<G: Playable> {
    referee: Referee<G>,
    pub(super) state: G,
    history: Vec<(Seat, G::Move)>,
    pub(super) rngs: [Rng; 4],
}

impl<G: Playable> Table<G> {
    /// Deals game `index` of `seed`, as `kibitzer simulate` does.
    pub fn deal(rules: G::Rules, seed: u64, index: u64) -> Self {
        let chance = Chance::new(seed, index);
        let header = Header { seed: Some(seed), dealing: true, ..Header::new::<G>(&rules) };
        Self::new(Arc::new(header), rules, index, G::deal(index, &mut chance.for_deal()), chance)
    }

    pub(super) fn new(
        header: Arc<Header>,
        rules: G::Rules,
        index: u64,
        deal: G::Deal,
        chance: Chance,
    ) -> Self {
        let mut referee = Referee::new(header, rules, Some(index));
        referee.deal(Ok(deal));
        referee.settle();
        let state = G::start(&rules, &deal, &mut |_| {});
        Self { referee, state, history: Vec::with_capacity(96), rngs: chance.for_seats(G::SEATS.len()) }
    }

    /// The seat whose player decides next, or `None` once the game is over. For dummy's cards it is the declarer.
    pub fn to_act(&self) -> Option<Seat> {
        self.state.chooser()
    }

    /// The distinct legal moves, in an order that never changes.
    pub fn legal(&self) -> Vec<G::Move> {
        let mut moves = Vec::new();
        self.state.legal(&mut moves);
        moves
    }

    /// What a seat knows, or `None` if the game has no such seat.
    pub fn view(&self, seat: Seat) -> Option<View<'_, G>> {
        G::SEATS.contains(&seat).then(|| self.view_of(seat))
    }

    pub(super) fn view_of(&self, seat: Seat) -> View<'_, G> {
        View { seat, masked: self.state.masked(seat), history: &self.history }
    }

    /// Makes a move for the seat to act.
    ///
    /// # Errors
    /// If the move is not legal. The game is then as it was.
    pub fn play(&mut self, choice: G::Move) -> Result<(), IllegalMove> {
        let checked = judge(&self.state, &self.state.propose(choice)).map_err(IllegalMove)?;
        self.accept(checked, None);
        Ok(())
    }

    /// Has `player` move for the seat to act, with that seat's view and chance, and returns the move.
    ///
    /// # Errors
    /// If the player gives up or its move is not legal, or the game is over.
    pub fn ask(&mut self, player: &mut (impl Player<G> + ?Sized)) -> Result<G::Move, Forfeit> {
        let seat = self.to_act().ok_or_else(|| Forfeit::illegal_move("the game is over".to_owned()))?;
        let (legal, view) =
            (self.legal(), View { seat, masked: self.state.masked(seat), history: &self.history });
        let choice = player.choose(&view, &legal, &mut self.rngs[seat.index()])?;
        self.play(choice).map_err(|refusal| Forfeit::illegal_move(refusal.to_string()))?;
        Ok(choice)
    }

    /// Has `mover` move until the game ends, and returns the end or the seat that forfeited.
    pub(crate) fn play_out(
        mut self,
        mut mover: impl FnMut(&mut Self, Seat) -> Result<G::Move, Forfeit>,
    ) -> Result<End, Seat> {
        while let Some(seat) = self.to_act() {
            mover(&mut self, seat).map_err(|_| seat)?;
        }
        self.state.end().ok_or(G::SEATS[0])
    }

    /// Makes a move that a person or a bot has spelled.
    pub(super) fn enter_noted(&mut self, text: &str, note: Option<String>) -> Result<(), Error> {
        let listed = G::read_move(text.trim(), &mut Default::default())?;
        let event = self.state.listed_event(listed, self.state.to_act().unwrap_or(G::SEATS[0]));
        if G::choice(&event).is_none() {
            return Err(Error::is_not(text, "a move that a player can make"));
        }
        self.accept(judge(&self.state, &event).map_err(|violation| Error::new(violation.message))?, note);
        Ok(())
    }

    /// Makes the move that `random` would, and returns it. Once the game is over there is none.
    pub fn play_random(&mut self) -> Option<G::Move> {
        let checked = self.state.random(&mut self.rngs[self.state.chooser()?.index()], Portable);
        self.accept(checked, None);
        G::choice(&checked)
    }

    pub(super) fn accept(&mut self, checked: G::Event, note: Option<String>) {
        self.history.extend(checked.seat().zip(G::choice(&checked)));
        self.state.apply_unchecked(checked, |_| {});
        self.referee.accept(checked, note);
        self.referee.settle();
    }

    /// Each seat's score, in the order of [`Game::SEATS`](crate::Game::SEATS), once the game is over.
    pub fn scores(&self) -> Option<Vec<i64>> {
        self.state.end().map(|end| end.scores[..G::SEATS.len()].to_vec())
    }

    /// The record as one line of a log, with its newline. An unfinished game ends in a `stop`.
    pub fn to_json(&self) -> String {
        let mut line = Vec::new();
        self.clone()
            .finish(Stop { reason: "unfinished".to_owned(), seat: None })
            .write_line(Form::Events, &mut line);
        String::from_utf8_lossy(&line).into_owned()
    }

    /// The record, closed by `stop` unless the game is over.
    pub(crate) fn finish(mut self, stop: Stop) -> Replayed<G> {
        match self.state.end() {
            Some(end) => self.referee.end(end),
            None => self.referee.stop(stop),
        }
        self.referee.finish()
    }
}

/// A move that the rules refuse. It prints as a sentence that says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove(Violation);

impl IllegalMove {
    /// The rule that the move breaks.
    pub fn rule(&self) -> Rule {
        self.0.rule
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for IllegalMove {}
