//! One live game, stepped through move by move.

use std::sync::Arc;

use super::log::Form;
use super::position::{Position, read_deal};
use super::referee::judge;
use super::replayed::Replayed;
use crate::bits::Portable;
use crate::chance::{Chance, Rng};
use crate::error::{Error, Result};
use crate::players::BuiltIn;
use crate::record::{Close, Header, Stop};
use crate::rulebook::{Checked, Forfeit, IllegalMove, Playable, Player, RuleName, View, Violation};
use crate::seat::{MOST_SEATS, Seat};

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
    pub(super) position: Position<G>,
    pub(crate) rngs: [Rng; MOST_SEATS],
    pub(super) header: Arc<Header>,
    pub(crate) index: u64,
    /// Whether its record has the index, which a given deal lacks.
    is_numbered: bool,
    rules: G::Rules,
    deal: G::Deal,
    events: Vec<G::Event>,
    /// Notes by their place in `events`.
    notes: Vec<(usize, String)>,
}

impl<G: Playable> Table<G> {
    /// Deals game `index` of `seed`, as `kibitzer simulate` does.
    pub fn deal(rules: G::Rules, seed: u64, index: u64) -> Self {
        let header = Header { seed: Some(seed), dealing: true, ..Header::new::<G>(&rules) };
        Self::new(Arc::new(header), rules, G::seeded_deal(&rules, seed, index), seed, index)
    }

    /// The seed and the index give the seats their chance.
    pub(crate) fn new(header: Arc<Header>, rules: G::Rules, deal: G::Deal, seed: u64, index: u64) -> Self {
        let mut events = Vec::new();
        let position = Position::start(&rules, &deal, |outcome| events.push(outcome));
        let rngs = Chance::new(seed, index).for_seats(header.seats.len());
        Self { position, rngs, header, index, is_numbered: true, rules, deal, events, notes: Vec::new() }
    }

    /// The start of a given deal, which is JSON as for [`Position::from_deal`]. `seed` gives the seats their chance.
    ///
    /// # Errors
    /// If the deal cannot be read, or is not a sound one under these rules.
    pub fn from_deal(rules: G::Rules, deal: &str, seed: u64) -> Result<Self> {
        let deal = read_deal::<G>(&rules, deal)?;
        Ok(Self { is_numbered: false, ..Self::new(Arc::new(Header::new::<G>(&rules)), rules, deal, seed, 0) })
    }

    /// The game of a record just before an event, where the deal is event 0, or else as far as the record goes.
    #[cfg(feature = "python")]
    pub(crate) fn within(record: &Replayed<G>, event: Option<usize>, seed: u64) -> Result<Self> {
        let event = event.unwrap_or(record.events.len() + 1);
        let deal = *record.deal_before(event)?;
        let mut table =
            Self::new(Arc::clone(&record.header), record.rules, deal, seed, record.index.unwrap_or(0));
        table.is_numbered = record.index.is_some();
        while table.events.len() + 1 < event {
            table.accept(record.events[table.events.len()]);
        }
        table.notes = record.notes.iter().filter(|(place, _)| *place < table.events.len()).cloned().collect();
        Ok(table)
    }

    /// A table that looks the same to `seat`, with what is hidden from it dealt anew, and with chance of its own.
    /// Its deal is still the true one, so it has no record to give.
    #[cfg(feature = "python")]
    pub(crate) fn sample(&self, seat: Seat, seed: u64) -> Self
    where
        G: crate::thinking::Playouts,
    {
        let chance = Chance::new(seed, 0);
        let mut sample = self.clone();
        sample.position.state = G::sampler(&self.position.view_of(seat))(&mut chance.for_guess());
        sample.rngs = chance.for_seats(self.header.seats.len());
        sample
    }

    /// The game as it stands. A clone of that can be played on without touching the table.
    pub fn position(&self) -> &Position<G> {
        &self.position
    }

    /// The seat whose player decides next, or `None` once the game is over. For dummy's cards it is the declarer.
    pub fn to_act(&self) -> Option<Seat> {
        self.position.to_act()
    }

    /// The distinct legal moves, in an order that never changes.
    pub fn legal(&self) -> Vec<G::Move> {
        self.position.legal()
    }

    /// What a seat knows, or `None` if the game has no such seat.
    pub fn view(&self, seat: Seat) -> Option<View<'_, G>> {
        self.position.view(seat)
    }

    /// Makes a move for the seat to act.
    ///
    /// # Errors
    /// If the move is not legal. The game is then as it was.
    pub fn play(&mut self, choice: G::Move) -> Result<(), IllegalMove> {
        self.accept(self.position.check(choice)?);
        Ok(())
    }

    /// The same, for a table whose record nobody will ask for.
    #[cfg(feature = "python")]
    #[inline]
    pub(crate) fn play_off_the_record(&mut self, choice: G::Move) -> Result<(), IllegalMove> {
        self.position.play(choice)
    }

    /// Has `player` move for the seat to act, with that seat's view and chance, and returns the move.
    ///
    /// # Errors
    /// If the player gives up or its move is not legal, or the game is over.
    pub fn ask(&mut self, player: &mut (impl Player<G> + ?Sized)) -> Result<G::Move, Forfeit> {
        self.ask_among(player, &self.legal())
    }

    /// `legal` is a buffer for the list of moves.
    pub(crate) fn ask_built_in(
        &mut self,
        built_in: &mut BuiltIn<G>,
        legal: &mut Vec<G::Move>,
    ) -> Result<G::Move, Forfeit> {
        if built_in.reads_legal_moves {
            self.position.legal_into(legal);
        } else {
            legal.clear();
        }
        self.ask_among(&mut *built_in.player, legal)
    }

    pub(crate) fn ask_among(
        &mut self,
        player: &mut (impl Player<G> + ?Sized),
        legal: &[G::Move],
    ) -> Result<G::Move, Forfeit> {
        let choice = self.choice_among(player, legal)?;
        self.play(choice).map_err(|refusal| Forfeit::illegal_move(refusal.to_string()))?;
        Ok(choice)
    }

    /// A player's move, which is not yet made.
    #[inline]
    pub(crate) fn choice_among(
        &mut self,
        player: &mut (impl Player<G> + ?Sized),
        legal: &[G::Move],
    ) -> Result<G::Move, Forfeit> {
        let seat = self.to_act().ok_or_else(|| Forfeit::illegal_move("the game is over".to_owned()))?;
        player.choose(&self.position.view_of(seat), legal, &mut self.rngs[seat.index()])
    }

    /// Makes a move that a person or a bot has spelled.
    pub(crate) fn enter(&mut self, text: &str, note: Option<String>) -> Checked<()> {
        let unreadable = |error: Error| Violation::new(RuleName::UNREADABLE, error.to_string());
        let state = &self.position.state;
        let listed = G::read_move(&self.rules, text.trim(), &mut Default::default()).map_err(unreadable)?;
        let event = state.listed_event(listed, state.to_act().unwrap_or(G::SEATS[0]));
        if G::choice(&event).is_none() {
            return Err(unreadable(Error::is_not(text, "a move that a player can make")));
        }
        let checked = judge(state, &event)?;
        if let Some(note) = note {
            self.notes.push((self.events.len(), note));
        }
        self.accept(checked);
        Ok(())
    }

    /// Makes the move that `random` would, and returns it. Once the game is over there is none.
    pub fn play_random(&mut self) -> Option<G::Move> {
        let seat = self.to_act()?;
        let checked = self.position.state.random(&mut self.rngs[seat.index()], Portable);
        self.accept(checked);
        G::choice(&checked)
    }

    fn accept(&mut self, checked: G::Event) {
        // Room is made only now, so that tables which keep no record lie close together.
        self.events.reserve((2 * G::typical_turns(&self.rules) as usize).saturating_sub(self.events.len()));
        self.events.push(checked);
        self.position.apply(checked, |outcome| self.events.push(outcome));
    }

    /// Each seat's score, in the order of [`Game::SEATS`](crate::Game::SEATS), once the game is over.
    pub fn scores(&self) -> Option<Vec<i64>> {
        self.position.scores()
    }

    /// The record as one line of a log, with its newline. An unfinished game ends in a `stop`.
    pub fn to_json(&self) -> String {
        let record = self.clone().finish(Stop { reason: "unfinished".to_owned(), seat: None });
        let mut line = Vec::new();
        record.write_line(Form::Events, &mut line);
        String::from_utf8_lossy(&line).into_owned()
    }

    /// The record, closed by `stop` unless the game is over.
    pub(crate) fn finish(self, stop: Stop) -> Replayed<G> {
        let Self { position, header, index, is_numbered, rules, deal, events, notes, .. } = self;
        let close = position.state.end().map_or(Close::Stop(stop), Close::End);
        Replayed {
            header,
            index: is_numbered.then_some(index),
            rules,
            game: Some((deal, position.state)),
            events,
            notes,
            times: Vec::new(),
            close,
        }
    }
}
