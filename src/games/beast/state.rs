//! The course of a game, on bitboards.

use std::hint::select_unpredictable;

use super::board::{neighbours, slides};
use super::{Animal, Colour, Deal, Event, Move, Piece, Rules, Square};
use crate::bits::{Bits, ones};
use crate::chance::Rng;
use crate::game::{End, Event as _, Game, Rule, Rulebook, Sealed, Seat};

/// The ways to end, in the order of [`Rulebook::REASONS`] and of their tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    WipedOut,
    Eliminated,
    NoMoves,
    QuietLimit,
}

/// A set of squares for each animal of one colour: 16 bits each, from the elephant up, in two words.
type ByAnimal = [u64; 2];

/// The lowest bit of each animal's 16 in a word.
const EACH: u64 = 0x0001_0001_0001_0001;

#[inline(always)]
fn squares_of(sets: ByAnimal, animal: Animal) -> u16 {
    (sets[animal as usize / 4] >> (animal as usize % 4 * 16)) as u16
}

/// The game `beast`. The [module](super) has its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beast {
    pub(super) rules: Rules,
    /// The piece on each square. It means nothing for an empty one.
    pub(super) board: Deal,
    pub(super) face_down: u16,
    /// The squares of each colour's face-up pieces.
    pub(super) face_up: [u16; 2],
    /// The same, animal by animal.
    placed: [ByAnimal; 2],
    /// The pieces not captured, by [`Piece::index`].
    pub(super) alive: u16,
    pub(super) turn: Seat,
    /// The colour of the seat to act. It means nothing before the first flip.
    pub(super) mover: Colour,
    /// Plain moves in a row.
    pub(super) quiet: u16,
    /// Where each piece of the seat to act may move or attack.
    targets: ByAnimal,
}

impl Beast {
    #[inline(always)]
    pub(super) fn empty(&self) -> u16 {
        !(self.face_down | self.face_up[0] | self.face_up[1])
    }

    /// A seat's colour, once a piece has been flipped.
    #[inline(always)]
    pub(super) fn colour(&self, seat: Seat) -> Option<Colour> {
        (self.face_down != u16::MAX).then(|| if seat == self.turn { self.mover } else { self.mover.other() })
    }

    #[inline(always)]
    pub(super) fn piece(&self, square: Square) -> Piece {
        self.board[square.index()]
    }

    /// The square of a face-up piece, as a set of at most one.
    #[inline(always)]
    pub(super) fn square_of(&self, piece: Piece) -> u16 {
        squares_of(self.placed[piece.colour() as usize], piece.animal())
    }

    /// The squares that the piece on `from` reaches, whatever stands there.
    #[inline(always)]
    pub(super) fn reach(&self, animal: Animal, from: u16) -> u16 {
        if animal == Animal::Leopard && self.rules.leopard_slides {
            slides(from, self.empty())
        } else {
            neighbours(from)
        }
    }

    /// For each animal, the squares of the face-up pieces of `colour` that beat it.
    #[inline(always)]
    fn stronger(&self, colour: Colour) -> ByAnimal {
        // No two pieces share a square, so multiplying adds each animal's square to all weaker ones.
        let [high, low] = self.placed[colour as usize];
        let (elephant, rat) = (high & 0xFFFF, low >> 48);
        let of_high = (high.wrapping_mul(EACH) >> 48) * EACH;
        [high.wrapping_mul(EACH << 16) | rat, (low.wrapping_mul(EACH << 16) | of_high) & !(elephant << 48)]
    }

    #[inline(always)]
    fn find_targets(&self) -> ByAnimal {
        let (own, enemy) = (self.placed[self.mover as usize], self.mover.other());
        let blind = if self.rules.blind_attack { self.face_down } else { 0 };
        let open = u64::from(self.empty() | self.face_up[enemy as usize] | blind) * EACH;
        let stronger = if self.rules.sacrifice { [0; 2] } else { self.stronger(enemy) };
        let each = |squares: u16| u64::from(squares) * EACH;
        let steps = |from: u64| {
            (from & each(0x0FFF)) << 4
                | (from & each(0xFFF0)) >> 4
                | (from & each(0x7777)) << 1
                | (from & each(0xEEEE)) >> 1
        };
        let leopard = u64::from(self.reach(Animal::Leopard, squares_of(own, Animal::Leopard))) << 48;
        [(steps(own[0]) | leopard) & open & !stronger[0], steps(own[1]) & open & !stronger[1]]
    }

    /// The event of going to the target at a bit of [`Self::targets`], counted through both words.
    #[inline(always)]
    fn going(&self, bit: u32) -> Event {
        let (seat, to) = (self.turn, Square::at(bit as usize));
        let from =
            Square::at(self.square_of(Piece::new(self.mover, bit as usize / 16)).trailing_zeros() as usize);
        if self.empty() & to.bit() != 0 {
            Event::Step { seat, from, to }
        } else {
            Event::Attack { seat, from, to }
        }
    }

    #[inline(always)]
    pub(super) fn event(&self, seat: Seat, choice: Move) -> Event {
        match choice {
            Move::Flip(square) => Event::Flip { seat, square, piece: self.piece(square) },
            Move::Step(from, to) => Event::Step { seat, from, to },
            Move::Attack(from, to) => Event::Attack { seat, from, to },
        }
    }

    #[inline(always)]
    fn check_going(&self, from: Square, to: Square, attacks: bool) -> Result<(), Rule> {
        if self.face_up[self.mover as usize] & from.bit() == 0 {
            return Err(Rule::NotOwnPiece);
        }
        let animal = self.piece(from).animal();
        if squares_of(self.targets, animal) & to.bit() != 0 && attacks == (self.empty() & to.bit() == 0) {
            Ok(())
        } else if self.reach(animal, from.bit()) & to.bit() == 0 {
            Err(Rule::Unreachable)
        } else if attacks && self.face_up[self.mover.other() as usize] & to.bit() != 0 {
            Err(Rule::CannotCapture)
        } else {
            Err(Rule::BadTarget)
        }
    }

    /// Puts a face-up piece on, or takes it off, each of `squares`.
    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: u16) {
        let (colour, animal) = (piece.colour() as usize, piece.animal() as usize);
        self.face_up[colour] ^= squares;
        self.placed[colour][animal / 4] ^= u64::from(squares) << (animal % 4 * 16);
    }

    #[inline(always)]
    fn turn_up(&mut self, square: Square) {
        self.face_down ^= square.bit();
        self.toggle(self.piece(square), square.bit());
    }

    #[inline(always)]
    fn step(&mut self, from: Square, to: Square) {
        self.board[to.index()] = self.piece(from);
        self.toggle(self.piece(to), from.bit() | to.bit());
    }

    #[inline(always)]
    fn capture(&mut self, square: Square, outcomes: &mut impl FnMut(Event)) {
        let piece = self.piece(square);
        self.toggle(piece, square.bit());
        self.alive ^= 1 << piece.index();
        outcomes(Event::Capture { square, piece });
    }

    #[inline(always)]
    fn attack(&mut self, from: Square, to: Square, outcomes: &mut impl FnMut(Event)) {
        let (attacker, defender) = (self.piece(from), self.piece(to));
        if self.face_down & to.bit() != 0 {
            self.turn_up(to);
            outcomes(Event::Reveal { square: to, piece: defender });
            if defender.colour() == attacker.colour() {
                return;
            }
        }
        if !defender.animal().beats(attacker.animal()) {
            self.capture(to, outcomes);
        }
        if attacker.animal().beats(defender.animal()) {
            self.step(from, to)
        } else {
            self.capture(from, outcomes)
        }
    }

    #[inline(always)]
    pub(super) fn ending(&self) -> Option<Ending> {
        let [red, black] = self.alive.to_le_bytes();
        if red == 0 || black == 0 {
            Some(if self.alive == 0 { Ending::WipedOut } else { Ending::Eliminated })
        } else if u64::from(self.face_down) | self.targets[0] | self.targets[1] == 0 {
            Some(Ending::NoMoves)
        } else {
            (self.quiet >= self.rules.quiet_limit).then_some(Ending::QuietLimit)
        }
    }

    /// The pieces that lie face down, in the order of [`Piece::index`].
    pub(super) fn hidden(&self) -> impl Iterator<Item = Piece> {
        let pieces =
            ones(self.face_down.into()).fold(0, |set, square| set | 1 << self.board[square as usize].index());
        ones(pieces).map(|piece| Piece::at(piece as usize))
    }

    /// The captured pieces, in the order of [`Piece::index`].
    pub(super) fn captured(&self) -> impl Iterator<Item = Piece> {
        ones((!self.alive).into()).map(|piece| Piece::at(piece as usize))
    }
}

impl Sealed for Beast {}

impl Game for Beast {
    const NAME: &'static str = "beast";
    const SEATS: &'static [Seat] = &[Seat::P1, Seat::P2];
    type Rules = Rules;
    type Move = Move;
}

impl Rulebook for Beast {
    type Deal = Deal;
    type Event = Event;
    const REASONS: &'static [&'static str] = &["wiped_out", "eliminated", "no_moves", "quiet_limit"];

    #[inline(always)]
    fn deal(_: u64, rng: &mut Rng) -> Deal {
        let mut deck: Deal = std::array::from_fn(Piece::at);
        let mut board = deck;
        for (square, piece) in board.iter_mut().enumerate() {
            *piece = rng.take(&mut deck, 16 - square);
        }
        board
    }

    #[inline(always)]
    fn start(rules: &Rules, deal: &Deal, _: &mut impl FnMut(Event)) -> Self {
        Self {
            rules: *rules,
            board: *deal,
            face_down: u16::MAX,
            face_up: [0; 2],
            placed: [[0; 2]; 2],
            alive: u16::MAX,
            turn: Seat::P1,
            mover: Colour::Red,
            quiet: 0,
            targets: [0; 2],
        }
    }

    #[inline(always)]
    fn to_act(&self) -> Option<Seat> {
        self.ending().is_none().then_some(self.turn)
    }

    fn legal(&self, moves: &mut Vec<Move>) {
        if self.ending().is_none() {
            moves.extend(ones(self.face_down.into()).map(|square| Move::Flip(Square::at(square as usize))));
            let targets = ones(self.targets[0]).chain(ones(self.targets[1]).map(|bit| bit + 64));
            moves.extend(targets.filter_map(|bit| Self::choice(&self.going(bit))));
        }
    }

    #[inline(always)]
    fn random(&self, rng: &mut Rng, bits: impl Bits) -> Event {
        let (flips, strong) = (self.face_down.count_ones(), self.targets[0].count_ones());
        let drawn = rng.draw(flips + strong + self.targets[1].count_ones());
        let Some(place) = drawn.checked_sub(flips) else {
            return self.propose(Move::Flip(Square::at(bits.nth(self.face_down.into(), drawn) as usize)));
        };
        let in_second = (self.targets[1], place.wrapping_sub(strong), 64);
        let (targets, place, base) =
            select_unpredictable(place < strong, (self.targets[0], place, 0), in_second);
        self.going(base + bits.nth(targets, place))
    }

    #[inline(always)]
    fn propose(&self, choice: Move) -> Event {
        self.event(self.turn, choice)
    }

    #[inline(always)]
    fn choice(event: &Event) -> Option<Move> {
        match *event {
            Event::Flip { square, .. } => Some(Move::Flip(square)),
            Event::Step { from, to, .. } => Some(Move::Step(from, to)),
            Event::Attack { from, to, .. } => Some(Move::Attack(from, to)),
            Event::Reveal { .. } | Event::Capture { .. } => None,
        }
    }

    #[inline(always)]
    fn check(&self, event: &Event) -> Result<Event, Rule> {
        match *event {
            Event::Reveal { .. } | Event::Capture { .. } => Err(Rule::UnexpectedEvent),
            _ if event.seat() != Some(self.turn) => Err(Rule::OutOfTurn),
            Event::Flip { square, .. } if self.face_down & square.bit() == 0 => Err(Rule::NotFaceDown),
            Event::Flip { square, piece, .. } if piece != self.piece(square) => Err(Rule::WrongOutcome),
            Event::Flip { .. } => Ok(()),
            Event::Step { from, to, .. } => self.check_going(from, to, false),
            Event::Attack { from, to, .. } => self.check_going(from, to, true),
        }?;
        Ok(*event)
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, event: Event, mut outcomes: impl FnMut(Event)) {
        let quiet = std::mem::take(&mut self.quiet);
        match event {
            Event::Flip { square, piece, .. } => {
                self.mover = self.colour(self.turn).unwrap_or(piece.colour());
                self.turn_up(square);
            }
            Event::Step { from, to, .. } => {
                self.step(from, to);
                self.quiet = quiet + 1;
            }
            Event::Attack { from, to, .. } => self.attack(from, to, &mut outcomes),
            Event::Reveal { .. } | Event::Capture { .. } => {}
        }
        (self.turn, self.mover) = (Seat::numbered(self.turn.index() ^ 1), self.mover.other());
        self.targets = self.find_targets();
    }

    #[inline(always)]
    fn end(&self) -> Option<End> {
        let ending = self.ending()?;
        let to_mover = match ending {
            Ending::WipedOut | Ending::QuietLimit => 0,
            Ending::Eliminated if self.alive.to_le_bytes()[self.mover as usize] != 0 => 1,
            Ending::Eliminated | Ending::NoMoves => -1,
        };
        let to_first = if self.turn == Seat::P1 { to_mover } else { -to_mover };
        Some(End { reason: ending as usize, scores: [to_first, -to_first, 0, 0] })
    }

    /// The face-down pieces are sorted onto their squares.
    fn masked(&self, _: Seat) -> Self {
        let mut masked = self.clone();
        for (square, piece) in ones(self.face_down.into()).zip(self.hidden()) {
            masked.board[square as usize] = piece;
        }
        masked
    }

    fn typical_turns(rules: &Rules) -> u64 {
        40 + u64::from(rules.quiet_limit)
    }
}
