//! A [`CardGame`] as the engine's [`Rulebook`].

use std::cmp::Ordering;
use std::fmt::Debug;

use super::deal::Deal;
use super::declared::{CardGame, check_constants};
use super::settings::Settings;
use crate::bits::Bits;
use crate::chance::Rng;
use crate::error::{Result, fail};
use crate::rulebook::event::{End, Event, Scores};
use crate::rulebook::game::{Game, Sealed};
use crate::rulebook::rules::Rulebook;
use crate::rulebook::view::View;
use crate::rulebook::violation::RuleName;
use crate::seat::Seat;

/// The only kind of event: a seat's move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn<M> {
    pub seat: Seat,
    pub choice: M,
}

impl<M: Copy + Debug + PartialEq + Send + Sync> Event for Turn<M> {
    fn name(&self) -> &'static str {
        "move"
    }

    fn is_decision(&self) -> bool {
        true
    }

    fn seat(&self) -> Option<Seat> {
        Some(self.seat)
    }
}

impl<G: CardGame> Sealed for G {}

impl<G: CardGame> Game for G {
    const NAME: &'static str = {
        check_constants::<G>();
        <G as CardGame>::NAME
    };
    const SEATS: &'static [Seat] = <G as CardGame>::SEATS;
    type Rules = Settings<G>;
    type Move = <G as CardGame>::Move;
}

impl<G: CardGame> View<'_, G> {
    /// The position as [`CardGame::masked`] leaves it for this seat.
    pub fn masked(&self) -> &G {
        &self.masked
    }
}

/// The seat to act. The engine asks only while there is one.
fn seat_due<G: CardGame>(game: &G) -> Seat {
    CardGame::to_act(game).unwrap_or(<G as CardGame>::SEATS[0])
}

pub(super) fn legal_moves<G: CardGame>(game: &G) -> Vec<<G as CardGame>::Move> {
    let mut moves = Vec::with_capacity(16);
    Rulebook::legal(game, &mut moves);
    moves
}

impl<G: CardGame> Rulebook for G {
    type Deal = Deal;
    type Event = Turn<<G as CardGame>::Move>;

    fn seats(settings: &Settings<G>) -> &'static [Seat] {
        let seats = <G as CardGame>::SEATS;
        let count = G::seat_count(*settings);
        assert!((2..=seats.len()).contains(&count), "`seat_count` must be from 2 to {}", seats.len());
        &seats[..count]
    }

    fn deal(settings: &Settings<G>, _: u64, rng: &mut Rng) -> Deal {
        Deal::shuffled(G::DECK, Self::seats(settings), G::HAND_SIZE, rng)
    }

    fn admits(settings: &Settings<G>, deal: &Deal) -> Result<()> {
        let due = Self::seats(settings).len();
        if deal.seats().len() != due {
            fail!("the deal is for {} seats, and these rules for {due}", deal.seats().len());
        }
        Ok(())
    }

    fn start(settings: &Settings<G>, deal: &Deal, _: &mut impl FnMut(Self::Event)) -> Self {
        CardGame::start(deal, *settings)
    }

    fn to_act(&self) -> Option<Seat> {
        CardGame::to_act(self)
    }

    fn legal(&self, moves: &mut Vec<<G as CardGame>::Move>) {
        if let Some(seat) = CardGame::to_act(self) {
            CardGame::legal(self, seat, moves);
        }
    }

    fn random(&self, rng: &mut Rng, _: impl Bits) -> Self::Event {
        let moves = legal_moves(self);
        assert!(!moves.is_empty(), "`to_act` names a seat, but `legal` has no move in {self:?}");
        self.propose(moves[rng.below(moves.len())])
    }

    fn propose(&self, choice: <G as CardGame>::Move) -> Self::Event {
        Turn { seat: seat_due(self), choice }
    }

    fn choice(event: &Self::Event) -> Option<<G as CardGame>::Move> {
        Some(event.choice)
    }

    fn check(&self, event: &Self::Event) -> Result<Self::Event, RuleName> {
        if event.seat != seat_due(self) {
            return Err(RuleName::OUT_OF_TURN);
        }
        if !legal_moves(self).contains(&event.choice) {
            return Err(self.refusal(event.seat, event.choice).0.rule);
        }
        Ok(*event)
    }

    fn apply_unchecked(&mut self, event: Self::Event, _: impl FnMut(Self::Event)) {
        self.play(event.seat, event.choice);
    }

    fn end(&self) -> Option<End> {
        if CardGame::to_act(self).is_some() {
            return None;
        }
        let scores = self.scores();
        assert!(scores.len() <= <G as CardGame>::SEATS.len(), "`scores` must have one for each seat");
        Some(End::new(0, &scores))
    }

    fn masked(&self, seat: Seat) -> Self {
        CardGame::masked(self, seat)
    }

    /// A seat wins with the highest score, and ties if it shares that.
    fn outcome(scores: &Scores, seats: &[Seat], seat: Seat) -> Ordering {
        let others = seats.iter().filter(|&&other| other != seat).map(|other| scores[other.index()]);
        Some(scores[seat.index()]).cmp(&others.max())
    }
}
