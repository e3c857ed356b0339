//! What the moves so far give away about each hand. Every seat knows all of it.

use crate::games::doudizhu::cards::{RankSet, Ranks};
use crate::games::doudizhu::plays::{Kind, Reading, Readings};
use crate::games::doudizhu::state::Doudizhu;
use crate::games::doudizhu::types::Move;
use crate::rulebook::View;
use crate::seat::Seat;

/// The kinds of play, grouped by how they are used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Solo,
    Pair,
    /// With or without a kicker.
    Trio,
    /// Any chain, and four with kickers.
    Long,
    Bomb,
}

pub(super) const CLASSES: usize = 5;

impl Class {
    #[inline]
    pub(super) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Solo => Self::Solo,
            Kind::Pair => Self::Pair,
            Kind::Trio | Kind::TrioSolo | Kind::TrioPair => Self::Trio,
            Kind::Bomb | Kind::Rocket => Self::Bomb,
            _ => Self::Long,
        }
    }
}

/// The place of kickers in [`SeatClues::shown`]. A bomb has none, since it leaves nothing of its rank to guess at.
const KICKERS: usize = Class::Bomb as usize;

/// The lists are by [`Class`], as far as they go.
#[derive(Clone, Copy, Default)]
pub(super) struct SeatClues {
    /// The highest that it bid, with 0 for a pass.
    pub bid: Option<u8>,
    pub played: Ranks,
    /// The ranks that it played in each way. One that it shed as a solo or a kicker is seldom still held.
    pub shown: [RankSet; CLASSES],
    /// The rank of the lowest play by an opponent that it passed on.
    pub lowest_refused: [Option<u8>; 4],
    pub latest_refused: [Option<u8>; 2],
    /// The rank of the latest play that it beat. It probably had nothing between that and its reply.
    pub latest_beaten: [Option<u8>; 2],
    pub latest_lead: Option<Reading>,
    /// There is none if it passed on its latest turn.
    pub latest_play: Option<Reading>,
}

#[derive(Clone, Copy)]
pub(super) struct Clues {
    pub seats: [SeatClues; 3],
    /// The play to beat, and who made it.
    trick: Readings,
    holder: Seat,
    passes: u8,
}

impl Clues {
    pub(super) fn none() -> Self {
        Self { seats: Default::default(), trick: Readings::NONE, holder: Seat::P1, passes: 0 }
    }

    pub(super) fn of(view: &View<Doudizhu>) -> Self {
        let mut clues = Self::none();
        for &(seat, choice) in view.history {
            clues.note(&view.masked, seat, choice);
        }
        clues
    }

    /// Takes in a move. Of `game` it reads only the rules and the landlord, so any later position will do.
    #[inline(always)]
    pub(super) fn note(&mut self, game: &Doudizhu, seat: Seat, choice: Move) {
        let own = &mut self.seats[seat.index()];
        match choice {
            Move::Bid(bid) => own.bid = Some(bid),
            Move::Times(_) => {}
            // In the play, nobody may pass on an empty trick.
            Move::Pass if self.trick.is_empty() => own.bid = own.bid.or(Some(0)),
            Move::Pass => self.note_pass(seat, game.landlord),
            Move::Play(cards) => self.note_play(seat, cards, game.rules.plays.kept(cards, self.trick)),
        }
    }

    fn note_pass(&mut self, seat: Seat, landlord: Seat) {
        let own = &mut self.seats[seat.index()];
        own.latest_play = None;
        // Letting partner's play stand says little.
        if seat == landlord || self.holder == landlord {
            let Reading { kind, low, .. } = self.trick.first();
            let class = Class::of(kind) as usize;
            if let Some(lowest) = own.lowest_refused.get_mut(class) {
                *lowest = Some(lowest.map_or(low, |lowest| lowest.min(low)));
            }
            if let Some(latest) = own.latest_refused.get_mut(class) {
                *latest = Some(low);
            }
        }
        self.passes += 1;
        if self.passes == 2 {
            self.trick = Readings::NONE;
        }
    }

    fn note_play(&mut self, seat: Seat, cards: Ranks, readings: Readings) {
        let own = &mut self.seats[seat.index()];
        let play = readings.first();
        let class = Class::of(play.kind);
        own.played = own.played.plus(cards);
        own.latest_play = Some(play);
        if class != Class::Bomb {
            let kickers = cards.at_least(1).without(play.body_ranks());
            own.shown[class as usize] = own.shown[class as usize].with(play.body_ranks());
            own.shown[KICKERS] = own.shown[KICKERS].with(kickers);
        }
        if self.trick.is_empty() {
            own.latest_lead = Some(play);
        } else if let Some(beaten) = own.latest_beaten.get_mut(class as usize) {
            *beaten = Some(self.trick.first().low);
        }
        *self = Self { trick: readings, holder: seat, passes: 0, ..*self };
    }

    /// The cards of the kitty that the landlord cannot yet have played.
    #[inline]
    pub(super) fn kitty_still_held(&self, game: &Doudizhu) -> Ranks {
        game.kitty.ranks().less(self.seats[game.landlord.index()].played)
    }
}
