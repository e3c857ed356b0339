//! Calls and contracts, and how they are spelled.

use std::fmt;
use std::str::FromStr;

use crate::cards::{CardSet, Suit, tidy};
use crate::error::{Error, Result};
use crate::json::{Out, written};
use crate::seat::Seat;
use crate::words::named_enum;

/// The denominations, from low to high.
pub(crate) const STRAINS: [&str; 5] = ["C", "D", "H", "S", "NT"];

named_enum! {
    /// Which side is vulnerable.
    pub enum Vulnerable as "vulnerability" {
        /// Neither side.
        None = "None",
        /// North and South.
        NorthSouth = "NS",
        /// East and West.
        EastWest = "EW",
        /// Both sides.
        All = "All",
    }
}

impl Vulnerable {
    /// Whether the side of `seat` is vulnerable. A seat of another game is not.
    #[inline]
    pub fn includes(self, seat: Seat) -> bool {
        match seat {
            Seat::N | Seat::S => matches!(self, Self::NorthSouth | Self::All),
            Seat::E | Seat::W => matches!(self, Self::EastWest | Self::All),
            _ => false,
        }
    }

    /// That of board `index + 1`: each round of four boards starts one step further in the cycle.
    #[inline]
    pub(crate) fn of_board(index: u64) -> Self {
        Self::ALL[(index % 4 + index / 4 % 4) as usize % 4]
    }
}

/// A bid, from `1C` to `7NT`. A higher one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bid(pub(super) u8);

impl Bid {
    pub(super) const COUNT: u8 = 35;

    /// From 1 to 7.
    #[inline]
    pub const fn level(self) -> u8 {
        self.0 / 5 + 1
    }

    /// The suit, or `None` for notrump.
    #[inline]
    pub fn suit(self) -> Option<Suit> {
        Suit::ALL.get(self.strain()).copied()
    }

    /// A place in [`STRAINS`].
    #[inline]
    pub(super) const fn strain(self) -> usize {
        self.0 as usize % 5
    }

    #[inline]
    pub(super) fn trumps(self) -> CardSet {
        self.suit().map_or(CardSet::EMPTY, CardSet::of_suit)
    }

    /// The bid at the start of a tidy text, and the rest of the text. `3N` is `3NT`.
    #[inline]
    pub(crate) fn split(text: &str) -> Option<(Self, &str)> {
        let level = text.bytes().next().filter(|digit| (b'1'..=b'7').contains(digit))? - b'1';
        let (strain, length) = match text.as_bytes()[1..] {
            [b'N', b'T', ..] => (4, 2),
            [letter, ..] => (STRAINS.iter().position(|name| name.as_bytes()[0] == letter)? as u8, 1),
            [] => return None,
        };
        Some((Self(level * 5 + strain), &text[1 + length..]))
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Call::Bid(*self).fmt(f)
    }
}

/// A call. It prints and parses as `pass`, `X`, `XX` or a bid such as `1NT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    /// Pass.
    Pass,
    /// Double.
    Double,
    /// Redouble.
    Redouble,
    /// A bid.
    Bid(Bid),
}

impl Call {
    /// Writes it as it prints.
    #[inline]
    pub(super) fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Pass => out.text("pass"),
            Self::Double => out.text("X"),
            Self::Redouble => out.text("XX"),
            Self::Bid(bid) => {
                out.number(bid.level().into());
                out.text(STRAINS[bid.strain()]);
            }
        }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&written(|out| self.write(out)))
    }
}

impl FromStr for Call {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text == "pass" {
            return Ok(Self::Pass);
        }
        let tidied = tidy(text);
        match (&*tidied, Bid::split(&tidied)) {
            ("PASS", _) => Ok(Self::Pass),
            ("X", _) => Ok(Self::Double),
            ("XX", _) => Ok(Self::Redouble),
            (_, Some((bid, ""))) => Ok(Self::Bid(bid)),
            _ => Err(Error::is_not(text, "a call: pass, X, XX, or 1C to 7NT")),
        }
    }
}

/// A contract. It prints and parses as `3NT`, `4SX` or `6HXX`.
///
/// ```
/// use kibitzer::Suit;
/// use kibitzer::contract_bridge::Contract;
///
/// let contract: Contract = "4SX".parse()?;
/// assert_eq!(contract.bid().level(), 4);
/// assert_eq!(contract.bid().suit(), Some(Suit::Spades));
/// assert_eq!(contract.doubles(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contract {
    pub(super) bid: Bid,
    pub(super) doubles: u8,
}

impl Contract {
    /// The last bid.
    pub fn bid(self) -> Bid {
        self.bid
    }

    /// 0, 1 if it is doubled, or 2 if it is redoubled.
    pub fn doubles(self) -> u8 {
        self.doubles
    }

    /// The tricks that the declarer needs.
    #[inline]
    pub(super) fn target(self) -> u8 {
        self.bid.level() + 6
    }

    /// The declaring side's duplicate score.
    #[inline]
    pub(super) fn score(self, tricks: u8, vulnerable: bool) -> i64 {
        match tricks.checked_sub(self.target()) {
            Some(over) => self.reward(over.into(), vulnerable),
            None => -self.penalty((self.target() - tricks).into(), vulnerable),
        }
    }

    /// What it costs to go `down`.
    #[inline]
    fn penalty(self, down: i64, vulnerable: bool) -> i64 {
        if self.doubles == 0 {
            return down * if vulnerable { 100 } else { 50 };
        }
        // Vulnerable, doubled undertricks cost 200, then 300 each; otherwise 100, 200, 200, then 300 each.
        let doubled = if vulnerable { 300 * down - 100 } else { 200 * down - 100 + 100 * (down - 3).max(0) };
        doubled * i64::from(self.doubles)
    }

    /// What it scores to make the contract with `over` overtricks.
    #[inline]
    fn reward(self, over: i64, vulnerable: bool) -> i64 {
        let by_vulnerability = |not: i64, is: i64| if vulnerable { is } else { not };
        let doubles = i64::from(self.doubles);
        let each = if self.bid.strain() < 2 { 20 } else { 30 };
        let for_notrump = if self.bid.suit().is_none() { 10 } else { 0 };
        let trick_points = (each * i64::from(self.bid.level()) + for_notrump) << doubles;
        let game = if trick_points >= 100 { by_vulnerability(300, 500) } else { 50 };
        let slam = match self.bid.level() {
            6 => by_vulnerability(500, 750),
            7 => by_vulnerability(1000, 1500),
            _ => 0,
        };
        let overtrick = if doubles == 0 { each } else { by_vulnerability(100, 200) * doubles };
        trick_points + game + slam + 50 * doubles + over * overtrick
    }
}

impl fmt::Display for Contract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.bid, "X".repeat(self.doubles.into())))
    }
}

impl FromStr for Contract {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Bid::split(&tidy(text)) {
            Some((bid, doubles @ ("" | "X" | "XX"))) => Ok(Self { bid, doubles: doubles.len() as u8 }),
            _ => Err(Error::is_not(text, "a contract such as 3NT, 4SX or 6HXX")),
        }
    }
}

/// A contract and its declarer. It prints and parses as `3NT-S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Declared {
    pub contract: Contract,
    pub declarer: Seat,
}

impl Declared {
    fn read(text: &str) -> Option<Self> {
        let (contract, declarer) = text.split_once('-')?;
        Some(Self { contract: contract.parse().ok()?, declarer: Seat::among(declarer, &Seat::COMPASS).ok()? })
    }
}

impl FromStr for Declared {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text)
            .ok_or_else(|| Error::is_not(text, "a contract and its declarer, such as 3NT-S or 4HX-W"))
    }
}

impl fmt::Display for Declared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.contract, self.declarer)
    }
}
