//! Squares, pieces, and sets of squares.

use std::fmt;
use std::sync::LazyLock;

use crate::bits::ones;
use crate::error::{Error, Result};
use crate::words::named_enum;

named_enum! {
    /// The colour of a piece.
    pub enum Colour as "colour" {
        /// Red.
        Red = "red",
        /// Black.
        Black = "black",
    }
}

impl Colour {
    #[inline]
    pub(super) fn other(self) -> Self {
        if self == Self::Red { Self::Black } else { Self::Red }
    }
}

named_enum! {
    /// An animal, strongest first.
    pub enum Animal as "animal" {
        /// Beats all but the rat.
        Elephant = "elephant",
        /// The second strongest.
        Lion = "lion",
        /// The third strongest.
        Tiger = "tiger",
        /// The fourth strongest, and the one that may slide.
        Leopard = "leopard",
        /// The fifth strongest.
        Wolf = "wolf",
        /// The sixth strongest.
        Dog = "dog",
        /// Beats only the rat.
        Cat = "cat",
        /// Beats only the elephant.
        Rat = "rat",
    }
}

impl Animal {
    #[inline]
    pub(super) const fn beats(self, other: Self) -> bool {
        // Only the elephant and the rat are seven apart, and between them the order is reversed.
        let (own, other) = (self as u8, other as u8);
        (own < other) != (own.abs_diff(other) == 7)
    }
}

/// A piece. It prints and parses as `red_lion`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u8);

impl Piece {
    /// Red elephant to red rat, then black.
    #[inline]
    pub(super) const fn at(index: usize) -> Self {
        Self(index as u8 & 15)
    }

    #[inline]
    pub(super) const fn new(colour: Colour, animal: usize) -> Self {
        Self::at(colour as usize * 8 + animal)
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize & 15
    }

    #[inline]
    pub(super) fn name(self) -> &'static str {
        static NAMES: LazyLock<[String; 16]> = LazyLock::new(|| {
            std::array::from_fn(Piece::at).map(|piece| format!("{}_{}", piece.colour(), piece.animal()))
        });
        &NAMES[self.index()]
    }

    /// The colour.
    #[inline]
    pub const fn colour(self) -> Colour {
        if self.index() < 8 { Colour::Red } else { Colour::Black }
    }

    /// The animal.
    #[inline]
    pub const fn animal(self) -> Animal {
        Animal::numbered(self.0 & 7)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::str::FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (colour, animal) =
            text.split_once('_').ok_or_else(|| Error::is_not(text, "a piece such as `red_lion`"))?;
        Ok(Self::new(colour.parse()?, animal.parse::<Animal>()? as usize))
    }
}

/// A square. It prints and parses as `a1` to `d4`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    #[inline]
    pub(super) const fn at(index: usize) -> Self {
        Self(index as u8 & 15)
    }

    /// Its place in the order `a1 b1 c1 d1 a2` … `d4`.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize & 15
    }

    /// The set of just this square.
    #[inline]
    pub(super) const fn bit(self) -> u16 {
        1 << self.index()
    }

    #[inline]
    pub(super) const fn spelled(self) -> [u8; 2] {
        [b'a' + self.0 % 4, b'1' + self.0 / 4]
    }

    #[inline]
    pub(super) fn name(self) -> &'static str {
        &"a1b1c1d1a2b2c2d2a3b3c3d3a4b4c4d4"[2 * self.index()..][..2]
    }

    /// The inverse of [`Self::spelled`]; other bytes give some square.
    #[inline]
    pub(super) const fn guess([file, rank]: [u8; 2]) -> Self {
        Self(file.wrapping_sub(b'a') & 3 | (rank.wrapping_sub(b'1') & 3) << 2)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::str::FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match *text.trim().as_bytes() {
            [file @ (b'a'..=b'd' | b'A'..=b'D'), rank @ b'1'..=b'4'] => Ok(Self::guess([file, rank])),
            _ => Err(Error::is_not(text, "a square from a1 to d4")),
        }
    }
}

/// The squares of a set, from `a1` to `d4`.
#[inline]
pub(super) fn squares(set: u16) -> impl Iterator<Item = Square> {
    ones(set.into()).map(|square| Square::at(square as usize))
}

/// The squares next to any of `squares`.
#[inline]
pub(super) const fn neighbours(squares: u16) -> u16 {
    const FILE_A: u16 = 0x1111;
    const FILE_D: u16 = 0x8888;
    squares << 4 | squares >> 4 | (squares & !FILE_D) << 1 | (squares & !FILE_A) >> 1
}

/// The squares that a slider on `from`, a set of at most one, reaches over `empty` ones.
#[inline]
pub(super) fn slides(from: u16, empty: u16) -> u16 {
    // With no square, the count of trailing zeros is 16.
    let square = from.trailing_zeros() as usize;
    SLIDES[square][inner_squares(square, empty)]
}

/// A bit for each of the middle two squares of a square's rank and file that is in `set`. Only those can block a slide.
#[inline]
const fn inner_squares(square: usize, set: u16) -> usize {
    let rank = set >> (square & 12);
    let file = set >> (square & 3);
    (rank & 0b0110 | file >> 4 & 0b0001 | file >> 5 & 0b1000) as usize
}

/// By square, and by which of its [`inner_squares`] are empty.
static SLIDES: [[u16; 16]; 17] = {
    let mut table = [[0; 16]; 17];
    let mut case = 0;
    while case < 16 * 16 {
        let (square, inner) = (case / 16, case as u16 % 16);
        let (rank, file) = (square & 12, square & 3);
        let empty = (inner & 0b0110) << rank | ((inner & 0b0001) << 4 | (inner & 0b1000) << 5) << file;
        // Two squares on different arms of the cross are never neighbours, so a flood stays on its arm.
        let cross = (0xF << rank | 0x1111 << file) & !(1 << square);
        let mut reached = neighbours(1 << square);
        reached |= neighbours(reached & empty) & cross;
        reached |= neighbours(reached & empty) & cross;
        table[square][inner as usize] = reached;
        case += 1;
    }
    table
};
