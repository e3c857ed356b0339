//! The course of a game, on bitboards.

use std::hint::select_unpredictable;
use std::mem::swap;

use super::board::{Animal, Colour, Piece, Square, neighbours, slides, squares};
use super::switches::Rules;
use super::types::{Deal, Event, Move};
use super::violations::{BAD_TARGET, CANNOT_CAPTURE, NOT_FACE_DOWN, NOT_OWN_PIECE, UNREACHABLE};
use crate::bits::{Bits, ones};
use crate::chance::Rng;
use crate::rulebook::{End, Event as _, Game, RuleName, Rulebook, Sealed};
use crate::seat::Seat;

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

#[inline]
fn squares_of(sets: ByAnimal, animal: Animal) -> u16 {
    (select_unpredictable(animal < Animal::Wolf, sets[0], sets[1]) >> (animal as usize % 4 * 16)) as u16
}

/// The face-up pieces of one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Side {
    pub squares: u16,
    by_animal: ByAnimal,
}

impl Side {
    /// The square of an animal, as a set of at most one.
    #[inline]
    pub(super) fn square_of(self, animal: Animal) -> u16 {
        squares_of(self.by_animal, animal)
    }

    /// Puts an animal on, or takes it off, each of `squares`.
    #[inline]
    fn toggle(&mut self, animal: Animal, squares: u16) {
        let shifted = u64::from(squares) << (animal as usize % 4 * 16);
        let in_first = select_unpredictable(animal < Animal::Wolf, shifted, 0);
        self.squares ^= squares;
        self.by_animal = [self.by_animal[0] ^ in_first, self.by_animal[1] ^ shifted ^ in_first];
    }

    /// For each animal, the squares of these pieces that beat it.
    #[inline]
    fn stronger(self) -> ByAnimal {
        // No two pieces share a square, so multiplying adds each animal's square to all weaker ones.
        let [high, low] = self.by_animal;
        let elephant = high & 0xFFFF;
        let rat = low >> 48;
        let by_twos = high | high.rotate_left(32);
        let of_high = by_twos | by_twos.rotate_left(16);
        [high.wrapping_mul(EACH << 16) | rat, (low.wrapping_mul(EACH << 16) | of_high) & !(elephant << 48)]
    }
}

/// The game `beast`. The [module](super) has its rules.
///
/// ```
/// use kibitzer::beast::Rules;
/// use kibitzer::{Beast, Seat, Table};
///
/// let mut table = Table::<Beast>::deal(Rules::default(), 42, 0);
/// // Every piece lies face down, so the only moves are flips.
/// assert_eq!(table.legal().len(), 16);
/// table.play("b2".parse()?)?;
/// assert_eq!(table.to_act(), Some(Seat::P2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beast {
    pub(super) rules: Rules,
    /// Four bits for the piece on each square. They mean nothing for an empty one.
    board: u64,
    pub(super) face_down: u16,
    /// The two change places every turn. Nothing is indexed, so the whole state can live in registers.
    pub(super) own: Side,
    pub(super) enemy: Side,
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
    /// A position of only these pieces with P1 to act, unless two of them share a square.
    pub(super) fn face_up(
        rules: Rules,
        mover: Colour,
        pieces: impl Iterator<Item = (Piece, Square)>,
    ) -> Option<Self> {
        let mut game =
            Self { face_down: 0, alive: 0, mover, ..Self::start(&rules, &[Piece::at(0); 16], &mut |_| {}) };
        for (piece, square) in pieces {
            if game.empty() & square.bit() == 0 {
                return None;
            }
            game.put(square, piece);
            game.alive |= 1 << piece.index();
            game.face_down |= square.bit();
            game.turn_up(square);
        }
        game.targets = game.find_targets();
        Some(game)
    }

    #[inline]
    pub(super) fn empty(&self) -> u16 {
        !(self.face_down | self.own.squares | self.enemy.squares)
    }

    /// A seat's colour, once a piece has been flipped.
    #[inline]
    pub(super) fn colour(&self, seat: Seat) -> Option<Colour> {
        (self.face_down != u16::MAX).then(|| if seat == self.turn { self.mover } else { self.mover.other() })
    }

    #[inline]
    pub(super) fn piece(&self, square: Square) -> Piece {
        Piece::at((self.board >> (4 * square.index())) as usize)
    }

    #[inline]
    pub(super) fn put(&mut self, square: Square, piece: Piece) {
        let shift = 4 * square.index();
        self.board = self.board & !(15 << shift) | (piece.index() as u64) << shift;
    }

    /// The squares that the piece on `from` reaches, whatever stands there.
    #[inline]
    pub(super) fn reach(&self, animal: Animal, from: u16) -> u16 {
        if animal == Animal::Leopard && self.rules.leopard_slides {
            slides(from, self.empty())
        } else {
            neighbours(from)
        }
    }

    #[inline(always)]
    fn find_targets(&self) -> ByAnimal {
        let own = self.own.by_animal;
        let out_of_bounds = if self.rules.blind_attack { 0 } else { self.face_down };
        let open = u64::from(!(self.own.squares | out_of_bounds)) * EACH;
        let stronger = if self.rules.sacrifice { [0; 2] } else { self.enemy.stronger() };
        let each = |squares: u16| u64::from(squares) * EACH;
        // Up, down, right and left, for four animals at once. The masks keep each on the board.
        let steps = |from: u64| {
            (from & each(0x0FFF)) << 4
                | (from & each(0xFFF0)) >> 4
                | (from & each(0x7777)) << 1
                | (from & each(0xEEEE)) >> 1
        };
        // For most of a game there is no leopard, and a branch spares the wait for its slides.
        let leopard = squares_of(own, Animal::Leopard);
        let slides = if leopard == 0 { 0 } else { u64::from(self.reach(Animal::Leopard, leopard)) << 48 };
        [(steps(own[0]) | slides) & open & !stronger[0], steps(own[1]) & open & !stronger[1]]
    }

    /// The event of going to the target at a bit of [`Self::targets`], counted through both words.
    #[inline]
    fn event_to_target(&self, bit: u32) -> Event {
        let seat = self.turn;
        let animal = Piece::at(bit as usize / 16).animal();
        let from = Square::at(self.own.square_of(animal).trailing_zeros() as usize);
        let to = Square::at(bit as usize);
        if self.empty() & to.bit() != 0 {
            Event::Step { seat, from, to }
        } else {
            Event::Attack { seat, from, to }
        }
    }

    #[inline]
    pub(super) fn event(&self, seat: Seat, choice: Move) -> Event {
        match choice {
            Move::Flip(square) => Event::Flip { seat, square, piece: self.piece(square) },
            Move::Step(from, to) => Event::Step { seat, from, to },
            Move::Attack(from, to) => Event::Attack { seat, from, to },
        }
    }

    /// Flips by square, then each piece from the strongest, by its target.
    pub(super) fn legal_events(&self) -> impl Iterator<Item = Event> {
        let flips = squares(self.face_down).map(|square| self.propose(Move::Flip(square)));
        let targets = ones(self.targets[0]).chain(ones(self.targets[1]).map(|bit| bit + 64));
        flips.chain(targets.map(|bit| self.event_to_target(bit)))
    }

    #[inline(always)]
    fn check_step_or_attack(&self, from: Square, to: Square, attacks: bool) -> Result<(), RuleName> {
        if self.own.squares & from.bit() == 0 {
            return Err(NOT_OWN_PIECE);
        }
        let animal = self.piece(from).animal();
        if squares_of(self.targets, animal) & to.bit() != 0 && attacks == (self.empty() & to.bit() == 0) {
            Ok(())
        } else if self.reach(animal, from.bit()) & to.bit() == 0 {
            Err(UNREACHABLE)
        } else if attacks && self.enemy.squares & to.bit() != 0 {
            Err(CANNOT_CAPTURE)
        } else {
            Err(BAD_TARGET)
        }
    }

    #[inline]
    fn turn_up(&mut self, square: Square) {
        let piece = self.piece(square);
        let own_square = select_unpredictable(piece.colour() == self.mover, square.bit(), 0);
        self.face_down ^= square.bit();
        self.own.toggle(piece.animal(), own_square);
        self.enemy.toggle(piece.animal(), own_square ^ square.bit());
    }

    #[inline]
    fn step(&mut self, from: Square, to: Square) {
        let piece = self.piece(from);
        self.put(to, piece);
        self.own.toggle(piece.animal(), from.bit() | to.bit());
    }

    #[inline(always)]
    fn attack(&mut self, from: Square, to: Square, outcomes: &mut impl FnMut(Event)) {
        let attacker = self.piece(from);
        let defender = self.piece(to);
        if self.face_down & to.bit() != 0 {
            self.turn_up(to);
            outcomes(Event::Reveal { square: to, piece: defender });
            if defender.colour() == attacker.colour() {
                return;
            }
        }
        if !defender.animal().beats(attacker.animal()) {
            self.enemy.toggle(defender.animal(), to.bit());
            self.alive ^= 1 << defender.index();
            outcomes(Event::Capture { square: to, piece: defender });
        }
        if attacker.animal().beats(defender.animal()) {
            return self.step(from, to);
        }
        self.own.toggle(attacker.animal(), from.bit());
        self.alive ^= 1 << attacker.index();
        outcomes(Event::Capture { square: from, piece: attacker });
    }

    #[inline]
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
        let pieces = squares(self.face_down).fold(0, |set, square| set | 1 << self.piece(square).index());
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
    const ROLES: Option<[&'static str; 2]> = Some(["P1", "P2"]);
    const REASONS: &'static [&'static str] = &["wiped_out", "eliminated", "no_moves", "quiet_limit"];

    #[inline(always)]
    fn deal(_: &Self::Rules, _: u64, rng: &mut Rng) -> Deal {
        let mut deck: Deal = std::array::from_fn(Piece::at);
        let mut board = deck;
        for (square, piece) in board.iter_mut().enumerate() {
            *piece = rng.take(&mut deck, 16 - square);
        }
        board
    }

    #[inline]
    fn start(rules: &Rules, deal: &Deal, _: &mut impl FnMut(Event)) -> Self {
        Self {
            rules: *rules,
            board: deal.iter().rev().fold(0, |board, piece| board << 4 | piece.index() as u64),
            face_down: u16::MAX,
            own: Side::default(),
            enemy: Side::default(),
            alive: u16::MAX,
            turn: Seat::P1,
            mover: Colour::Red,
            quiet: 0,
            targets: [0; 2],
        }
    }

    #[inline]
    fn to_act(&self) -> Option<Seat> {
        self.ending().is_none().then_some(self.turn)
    }

    fn legal(&self, moves: &mut Vec<Move>) {
        if self.ending().is_none() {
            moves.extend(self.legal_events().filter_map(|event| Self::choice(&event)));
        }
    }

    #[inline(always)]
    fn random(&self, rng: &mut Rng, bits: impl Bits) -> Event {
        let flips = self.face_down.count_ones();
        let in_first_word = self.targets[0].count_ones();
        let drawn = rng.draw(flips + in_first_word + self.targets[1].count_ones());
        let Some(place) = drawn.checked_sub(flips) else {
            return self.propose(Move::Flip(Square::at(bits.nth(self.face_down.into(), drawn) as usize)));
        };
        let first_word = (self.targets[0], place, 0);
        let second_word = (self.targets[1], place.wrapping_sub(in_first_word), 64);
        let (targets, place, first_bit) =
            select_unpredictable(place < in_first_word, first_word, second_word);
        self.event_to_target(first_bit + bits.nth(targets, place))
    }

    #[inline]
    fn propose(&self, choice: Move) -> Event {
        self.event(self.turn, choice)
    }

    #[inline]
    fn choice(event: &Event) -> Option<Move> {
        match *event {
            Event::Flip { square, .. } => Some(Move::Flip(square)),
            Event::Step { from, to, .. } => Some(Move::Step(from, to)),
            Event::Attack { from, to, .. } => Some(Move::Attack(from, to)),
            Event::Reveal { .. } | Event::Capture { .. } => None,
        }
    }

    #[inline(always)]
    fn check(&self, event: &Event) -> Result<Event, RuleName> {
        match *event {
            Event::Reveal { .. } | Event::Capture { .. } => Err(RuleName::UNEXPECTED_EVENT),
            _ if event.seat() != Some(self.turn) => Err(RuleName::OUT_OF_TURN),
            Event::Flip { square, .. } if self.face_down & square.bit() == 0 => Err(NOT_FACE_DOWN),
            Event::Flip { square, piece, .. } if piece != self.piece(square) => Err(RuleName::WRONG_OUTCOME),
            Event::Flip { .. } => Ok(()),
            Event::Step { from, to, .. } => self.check_step_or_attack(from, to, false),
            Event::Attack { from, to, .. } => self.check_step_or_attack(from, to, true),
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
        self.turn = Seat::numbered(self.turn.index() ^ 1);
        self.mover = self.mover.other();
        swap(&mut self.own.squares, &mut self.enemy.squares);
        swap(&mut self.own.by_animal, &mut self.enemy.by_animal);
        self.targets = self.find_targets();
    }

    #[inline(always)]
    fn end(&self) -> Option<End> {
        let ending = self.ending()?;
        let to_mover = match ending {
            Ending::WipedOut | Ending::QuietLimit => 0,
            Ending::Eliminated if (self.alive >> (8 * self.mover as u16)) as u8 != 0 => 1,
            Ending::Eliminated | Ending::NoMoves => -1,
        };
        let to_first = if self.turn == Seat::P1 { to_mover } else { -to_mover };
        Some(End::new(ending as usize, &[to_first, -to_first]))
    }

    /// The face-down pieces are sorted onto their squares.
    fn masked(&self, _: Seat) -> Self {
        let mut masked = self.clone();
        for (square, piece) in squares(self.face_down).zip(self.hidden()) {
            masked.put(square, piece);
        }
        masked
    }

    fn typical_turns(rules: &Rules) -> u64 {
        40 + u64::from(rules.quiet_limit)
    }
}
