//! A game at one moment, without a record or any chance of its own.

use super::referee::judge;
use super::replayed::Replayed;
use crate::error::{Error, Result, fail};
use crate::json::{Fields, Value, written};
use crate::players::{History, ViewWriter};
use crate::rulebook::{Event as _, IllegalMove, Playable, Situation, View, Violation};
use crate::seat::Seat;

/// A game at one moment: the true position, and the moves that led to it. It is cheap to clone, so a
/// search can try a move on a copy.
///
/// ```
/// use kibitzer::{Doudizhu, Position, Seat};
///
/// let deal = r#"{"first":"P1","kitty":[],
///     "hands":{"P1":"33334444555566667777","P2":"88889999TTTTJJJJQ","P3":"QQQKKKKAAAA2222BR"}}"#;
/// let start = Position::<Doudizhu>::from_deal("rlcard".parse()?, deal)?;
///
/// let mut next = start.clone();
/// next.play("34567".parse()?)?;
/// assert_eq!((start.to_act(), next.to_act()), (Some(Seat::P1), Some(Seat::P2)));
/// assert_eq!(next.view(Seat::P1).unwrap().hand().len(), 15);
/// assert!(next.view(Seat::N).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Position<G: Playable> {
    pub(crate) state: G,
    seats: &'static [Seat],
    history: Vec<(Seat, G::Move)>,
}

pub(super) fn read_deal<G: Playable>(rules: &G::Rules, json: &str) -> Result<G::Deal> {
    let checked = Value::read(json, |deal| G::read_deal(rules, &Fields::of(deal)?, &mut Default::default()))?;
    checked.map_err(Violation::into_error)
}

impl<G: Playable> Position<G> {
    /// The start of game `index` of `seed`.
    pub fn deal(rules: G::Rules, seed: u64, index: u64) -> Self {
        Self::start(&rules, &G::seeded_deal(&rules, seed, index), |_| {})
    }

    /// The start of a given deal. That is JSON, as in the `deal` of a move list or from
    /// [`Record::deal`](crate::Record::deal).
    ///
    /// # Errors
    /// If the deal cannot be read, or is not a sound one under these rules.
    pub fn from_deal(rules: G::Rules, deal: &str) -> Result<Self> {
        Ok(Self::start(&rules, &read_deal::<G>(&rules, deal)?, |_| {}))
    }

    pub(super) fn start(rules: &G::Rules, deal: &G::Deal, mut outcomes: impl FnMut(G::Event)) -> Self {
        let history = Vec::with_capacity(G::typical_turns(rules) as usize);
        Self { history, ..Self::without_history(rules, G::start(rules, deal, &mut outcomes)) }
    }

    pub(super) fn without_history(rules: &G::Rules, state: G) -> Self {
        Self { state, seats: G::seats(rules), history: Vec::new() }
    }

    /// The seats at the table, in order of play.
    pub fn seats(&self) -> &'static [Seat] {
        self.seats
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

    /// Replaces the content of `moves` with [`legal`](Self::legal), so that a loop need not allocate.
    pub fn legal_into(&self, moves: &mut Vec<G::Move>) {
        moves.clear();
        self.state.legal(moves);
    }

    /// What a seat knows, or `None` if there is no such seat at the table.
    pub fn view(&self, seat: Seat) -> Option<View<'_, G>> {
        self.seats.contains(&seat).then(|| self.view_of(seat))
    }

    #[inline]
    pub(crate) fn view_of(&self, seat: Seat) -> View<'_, G> {
        View { seat, masked: self.state.masked(seat), history: &self.history }
    }

    pub(crate) fn situation(&self) -> Situation<'_, G> {
        Situation { state: &self.state, history: &self.history }
    }

    /// Makes a move for the seat to act.
    ///
    /// # Errors
    /// If the move is not legal. The position is then as it was.
    pub fn play(&mut self, choice: G::Move) -> Result<(), IllegalMove> {
        // Only a refusal goes the long way, so that a legal move stays in registers.
        let quickly = self.state.to_act().and_then(|_| self.state.check(&self.state.propose(choice)).ok());
        let checked = match quickly {
            Some(checked) => checked,
            None => self.check(choice)?,
        };
        self.apply(checked, |_| {});
        Ok(())
    }

    pub(crate) fn check(&self, choice: G::Move) -> Result<G::Event, IllegalMove> {
        judge(&self.state, &self.state.propose(choice)).map_err(IllegalMove)
    }

    /// Applies an event that is known to be legal.
    #[inline]
    pub(super) fn apply(&mut self, checked: G::Event, outcomes: impl FnMut(G::Event)) {
        if let Some(seat) = checked.seat()
            && let Some(choice) = G::choice(&checked)
        {
            self.history.push((seat, choice));
        }
        self.state.apply_unchecked(checked, outcomes);
    }

    /// What a seat knows, as the bot protocol has it.
    pub(crate) fn view_json(&self, seat: Seat) -> String {
        written(|out| ViewWriter::new(History::ByAlphabet).write(&self.state, &self.view_of(seat), out))
    }

    /// Each seat's score, in the order of [`seats`](Self::seats), once the game is over.
    pub fn scores(&self) -> Option<Vec<i64>> {
        self.state.end().map(|end| end.scores[..self.seats.len()].to_vec())
    }
}

impl<G: Playable> Replayed<G> {
    /// The position in which the record ends, stops or breaks a rule.
    pub(super) fn last_position(&self) -> Option<Position<G>> {
        self.position_before(self.events.len() + 1).ok()
    }

    /// The deal from which the position before an event can be reached.
    pub(super) fn deal_before(&self, event: usize) -> Result<&G::Deal> {
        let Some(deal) = self.whole_deal() else {
            fail!("the record has no sound and whole deal");
        };
        let last = self.events.len() + 1;
        if !(1..=last).contains(&event) {
            return Err(Error::is_not(&event.to_string(), format!("an event from 1 to {last}")));
        }
        Ok(deal)
    }

    /// The position just before an event, where the deal is event 0.
    pub(crate) fn position_before(&self, event: usize) -> Result<Position<G>> {
        let deal = self.deal_before(event)?;
        let mut position = Position::start(&self.rules, deal, |_| {});
        self.walk(|moment| {
            if moment.is_move && moment.place + 1 < event {
                position.apply(*moment.event, |_| {});
            }
        });
        Ok(position)
    }
}
