//! The ways in which people and programs spell a card.

use std::borrow::Cow;

use super::suit::Suit;

/// Suits in the order of the hundreds of a three-digit code.
const CODE_SUITS: [Suit; 4] = [Suit::Diamonds, Suit::Clubs, Suit::Hearts, Suit::Spades];

/// Trims, raises to upper case, and turns suit symbols into letters.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()) {
        return Cow::Borrowed(text);
    }
    let letter = |symbol: char| match symbol {
        '♠' | '♤' => Some('S'),
        '♥' | '♡' => Some('H'),
        '♦' | '♢' => Some('D'),
        '♣' | '♧' => Some('C'),
        // Phones put a variation selector after a suit symbol.
        '\u{FE0E}' | '\u{FE0F}' => None,
        other => Some(other.to_ascii_uppercase()),
    };
    Cow::Owned(text.trim().chars().filter_map(letter).collect())
}

/// The suit and the rank of a tidy card that has its suit first or last.
pub(crate) fn split_suit(text: &str) -> Option<(Suit, &str)> {
    Suit::ALL.iter().find_map(|&suit| {
        let letter = char::from(suit.name().as_bytes()[0]);
        Some((suit, text.strip_prefix(letter).or_else(|| text.strip_suffix(letter))?))
    })
}

/// The suit and the number of a three-digit code: 303 is the 3 of hearts.
pub(crate) fn split_code(text: &str) -> Option<(Suit, u8)> {
    match *text.as_bytes() {
        [suit @ b'1'..=b'4', tens @ b'0'..=b'1', units @ b'0'..=b'9'] => {
            Some((CODE_SUITS[usize::from(suit - b'1')], (tens - b'0') * 10 + units - b'0'))
        }
        _ => None,
    }
}

/// The inverse of [`split_code`].
pub(crate) const fn code_of(suit: Suit, number: u8) -> u16 {
    let mut place = 0;
    while CODE_SUITS[place] as u8 != suit as u8 {
        place += 1;
    }
    (place as u16 + 1) * 100 + number as u16
}
