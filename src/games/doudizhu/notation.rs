//! Reading Dou Dizhu cards in every spelling: ranks, suited cards and three-digit codes.

use super::cards::{BLACK_JOKER, Cards, RANK_NAMES, RED_JOKER, RankSet, Ranks, SUITS, TWO, card_at};
use crate::cards::{Suit, card_words, code_of, split_code, tidy};
use crate::error::{Error, Result, fail};

/// One card as a text gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub(super) rank: u8,
    pub(super) suit: Option<Suit>,
}

impl std::fmt::Display for Named {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.suit.map_or("", Suit::name), RANK_NAMES[usize::from(self.rank)])
    }
}

impl Named {
    /// The card at a bit of [`Cards`].
    pub(super) fn at(bit: u32) -> Self {
        let (rank, suit) = card_at(bit);
        Self { rank, suit }
    }

    /// "red joker", "3 of Spades" or "3".
    pub(super) fn tell(self) -> String {
        const WORDS: [&str; 15] = [
            "3",
            "4",
            "5",
            "6",
            "7",
            "8",
            "9",
            "10",
            "Jack",
            "Queen",
            "King",
            "Ace",
            "2",
            "black joker",
            "red joker",
        ];
        let rank = WORDS[usize::from(self.rank)];
        self.suit.map_or(rank.to_owned(), |suit| format!("{rank} of {}", suit.word()))
    }

    /// Says that the deck does not have so many of this card.
    fn tell_surplus(self) -> String {
        match self.suit {
            None if self.rank <= TWO => format!("the deck has only four {}s", self.tell()),
            _ => format!("the deck has only one {}", self.tell()),
        }
    }

    /// More of this card than the deck has, as the object of a sentence.
    pub(super) fn tell_excess(self) -> String {
        match self.suit {
            None if self.rank <= TWO => format!("more than four {}s", self.tell()),
            _ => format!("the {} more than once", self.tell()),
        }
    }

    /// The three-digit code. A card without a suit has none.
    pub(super) fn code(self) -> Option<u16> {
        match self.rank {
            BLACK_JOKER => Some(518),
            RED_JOKER => Some(519),
            rank => self.suit.map(|suit| code_of(suit, rank + 3)),
        }
    }
}

/// The card whose name with its suit, in just the way that we write it, is these bytes, the first lowest; or else none.
/// It is the quick way for [`read_cards`].
#[inline(always)]
pub(super) fn suited_card(bytes: u64) -> Cards {
    /// The cards whose names have a letter first, and those that have it second. A joker's second is 0.
    static BY_LETTER: [[u64; 256]; 2] = {
        let mut cards = [[0; 256]; 2];
        let mut rest = Cards::DECK.0;
        while rest != 0 {
            let bit = rest.trailing_zeros();
            let (rank, suit) = card_at(bit);
            let rank = RANK_NAMES[rank as usize].as_bytes()[0];
            let [first, second] = match suit {
                Some(suit) => [suit.name().as_bytes()[0], rank],
                None => [rank, 0],
            };
            cards[0][first as usize] |= 1 << bit;
            cards[1][second as usize] |= 1 << bit;
            rest &= rest - 1;
        }
        cards
    };
    let [first, second, ..] = bytes.to_le_bytes();
    let card = BY_LETTER[0][usize::from(first)] & BY_LETTER[1][usize::from(second)];
    Cards(if bytes >> 16 == 0 { card } else { 0 })
}

/// The cards of up to seven ranks as we write them, such as `33344`, given as bytes with the first lowest.
/// It is the quick way for [`Gathered::parse`], and has no branch on how many they are.
#[inline(always)]
pub(super) fn bare_ranks(bytes: u64) -> Option<Ranks> {
    /// Above the counts of all ranks. Seven of these, or of one card, spill into no other count.
    const NO_RANK: u64 = 1 << 60;
    static CARD_BY_LETTER: [u64; 256] = {
        let mut cards = [NO_RANK; 256];
        cards[0] = 0;
        let mut rank = 0;
        while rank < RANK_NAMES.len() {
            cards[RANK_NAMES[rank].as_bytes()[0] as usize] = Ranks::of(rank as u8, 1).0;
            rank += 1;
        }
        cards
    };
    let letters = bytes.to_le_bytes();
    let ranks = Ranks(letters[..7].iter().map(|&letter| CARD_BY_LETTER[usize::from(letter)]).sum());
    let is_one_joker = [*b"BJ", *b"RJ"].map(|name| u64::from(u16::from_le_bytes(name))).contains(&bytes);
    let is_sound = ranks.0 < NO_RANK && !ranks.is_empty() && Cards::DECK.ranks().contains(ranks);
    (is_sound && !is_one_joker).then_some(ranks)
}

/// Reads the cards of a text, in words separated by spaces or commas.
pub(super) fn read_cards(text: &str, mut found: impl FnMut(Named)) -> Result<()> {
    const EXPECTED: &str = "a card: expected ranks (3456789TJQKA2BR), a suited card (S3) or a code (403)";
    for word in card_words(text, |letter| letter.is_whitespace() || letter == ',') {
        read_word(&tidy(word), &mut found).ok_or_else(|| Error::is_not(word, EXPECTED))?;
    }
    Ok(())
}

fn read_word(word: &str, found: &mut impl FnMut(Named)) -> Option<()> {
    let whole = match (word, split_code(word)) {
        ("BJ" | "518", _) => Some((BLACK_JOKER, None)),
        ("RJ" | "519", _) => Some((RED_JOKER, None)),
        (_, Some((suit, number))) => Some((number.checked_sub(3).filter(|&rank| rank <= TWO)?, Some(suit))),
        _ => None,
    };
    if let Some((rank, suit)) = whole {
        found(Named { rank, suit });
        return Some(());
    }
    if d_is_joker(word) {
        return read_run(&word.replace('D', "R"), found);
    }
    read_run(word, found)
}

/// DouZero writes the jokers as `X` and `D`. In a word that has a `D` for each card, it is the suit.
fn d_is_joker(word: &str) -> bool {
    if !word.contains('D') || word.contains(['S', 'H', 'C']) {
        return false;
    }
    // The 0 is the second digit of a 10.
    let cards_with_suits = word.chars().filter(|letter| !"DBR0".contains(*letter)).count();
    word.contains('X') || word.matches('D').count() != cards_with_suits
}

/// Reads cards that stand side by side, with their suits before them, after them, or not at all.
fn read_run(word: &str, found: &mut impl FnMut(Named)) -> Option<()> {
    let mut rest = word;
    let suit_comes_first = take_suit(&mut word.trim_start_matches(['B', 'R', 'X'])).is_some();
    while !rest.is_empty() {
        let before = if suit_comes_first { take_suit(&mut rest) } else { None };
        let rank = take_rank(&mut rest)?;
        let suit = if suit_comes_first { before } else { take_suit(&mut rest) };
        if rank > TWO && suit.is_some() {
            return None;
        }
        found(Named { rank, suit });
    }
    Some(())
}

fn take_suit(rest: &mut &str) -> Option<Suit> {
    let (suit, after) = SUITS.iter().find_map(|&suit| Some((suit, rest.strip_prefix(suit.name())?)))?;
    *rest = after;
    Some(suit)
}

fn take_rank(rest: &mut &str) -> Option<u8> {
    let (rank, length) = match rest.as_bytes() {
        [b'1', b'0', ..] => (7, 2),
        [b'X', ..] => (BLACK_JOKER, 1),
        letters => (bare_ranks((*letters.first()?).into())?.iter().next()?, 1),
    };
    *rest = &rest[length..];
    Some(rank)
}

/// Cards gathered from a text or a list, which may name more than the deck holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gathered {
    /// Suitless cards are given the first suits that are free.
    pub cards: Cards,
    /// How many were named, surplus ones too.
    pub count: usize,
    /// The first card that the deck could not supply.
    pub surplus: Option<Named>,
    pub with_suits: bool,
    pub without_suits: bool,
}

impl Gathered {
    #[inline]
    pub(super) fn add(&mut self, card: Named) {
        let suits = match card.suit {
            Some(suit) => 1 << SUITS.iter().take_while(|&&other| other != suit).count(),
            None => 15,
        };
        let free = Cards::DECK.without(self.cards).0 & suits << (4 * card.rank);
        if free == 0 {
            self.surplus.get_or_insert(card);
        }
        let first_free = free & free.wrapping_neg();
        self.cards.0 |= first_free;
        self.count += 1;
        self.with_suits |= card.suit.is_some();
        self.without_suits |= card.suit.is_none() && card.rank <= TWO;
    }

    /// Adds cards with suits, unless one is there already, and says whether it did.
    #[inline]
    pub(super) fn add_suited(&mut self, cards: Cards) -> bool {
        if cards.without(self.cards) != cards {
            return false;
        }
        self.cards = self.cards.with(cards);
        self.count += cards.len() as usize;
        self.with_suits |= !cards.ranks().outside(RankSet::JOKERS).is_empty();
        true
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut gathered = Self::default();
        read_cards(text, |card| gathered.add(card))?;
        Ok(gathered)
    }

    /// Refuses what no hand can hold.
    pub(super) fn sound(self) -> Result<Self> {
        if self.with_suits && self.without_suits {
            fail!("some cards have a suit and some have none");
        }
        self.surplus.map_or(Ok(self), |card| Err(Error::new(card.tell_surplus())))
    }
}

impl std::str::FromStr for Ranks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Gathered::parse(text)?.sound()?.cards.ranks())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_ways_read_what_the_lenient_one_does() {
        let letters = "\0 013456789TJQKA2BRXSHCDsj";
        let mut known = 0;
        for first in letters.chars() {
            for second in letters.chars() {
                let text = String::from_iter([first, second]);
                let text = text.trim_end_matches('\0');
                let mut cards = Vec::new();
                let is_readable = read_cards(text, |card| cards.push(card)).is_ok();
                let quick = suited_card(u64::from(first) | u64::from(second) << 8);
                if quick != Cards::NONE {
                    assert!(
                        is_readable && cards == [Named::at(quick.0.ilog2())] && quick.len() == 1,
                        "{text}"
                    );
                    known += 1;
                }
                if first != '\0'
                    && let Some(quick) = bare_ranks(u64::from(first) | u64::from(second) << 8)
                {
                    assert_eq!(Ok(quick), text.parse(), "{text}");
                }
            }
        }
        assert_eq!(known, 54);
    }
}
