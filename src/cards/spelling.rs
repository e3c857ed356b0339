//! The ways in which people and programs spell a card.

use std::borrow::Cow;

use super::suit::Suit;

/// Suits in the order of the hundreds of a three-digit code.
const CODE_SUITS: [Suit; 4] = [Suit::Diamonds, Suit::Clubs, Suit::Hearts, Suit::Spades];

const RANK_WORDS: [(&str, &str); 14] = [
    ("one", "1"),
    ("two", "2"),
    ("three", "3"),
    ("four", "4"),
    ("five", "5"),
    ("six", "6"),
    ("seven", "7"),
    ("eight", "8"),
    ("nine", "9"),
    ("ten", "10"),
    ("jack", "J"),
    ("queen", "Q"),
    ("king", "K"),
    ("ace", "A"),
];

/// The suit that a symbol or a word stands for, such as `Hearts` or `heart`.
pub(crate) fn named_suit(word: &str) -> Option<Suit> {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    Suit::all().find(|suit| {
        let is_symbol = !word.is_ascii() && tidy_letters(word) == suit.name();
        is_symbol || singular.eq_ignore_ascii_case(suit.word().trim_end_matches('s'))
    })
}

/// The short spelling of a card in words, such as `the Queen of Spades`, `5 of hearts` or `red joker`.
fn shortened(text: &str) -> Option<String> {
    let mut words = text.split_whitespace().skip_while(|word| word.eq_ignore_ascii_case("the"));
    match [(); 4].map(|()| words.next()) {
        [Some(colour), Some(joker), None, _] if joker.eq_ignore_ascii_case("joker") => {
            let found = [("black", "B"), ("red", "R")]
                .into_iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(colour));
            found.map(|(_, letter)| letter.to_owned())
        }
        [Some(rank), Some(of), Some(suit), None] if of.eq_ignore_ascii_case("of") => {
            let named = RANK_WORDS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(rank));
            let rank = named.map_or(rank, |(_, short)| short).to_ascii_uppercase();
            (rank.len() == 1 || rank.parse::<u8>().is_ok()).then_some(format!("{}{rank}", named_suit(suit)?))
        }
        _ => None,
    }
}

pub(crate) fn is_in_words(text: &str) -> bool {
    shortened(text).is_some()
}

/// Cuts a text at its gaps, but keeps a card in words together.
pub(crate) fn card_words(text: &str, is_gap: impl Fn(char) -> bool + Copy) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.trim_start_matches(is_gap);
        rest = start.trim_start_matches(|letter| !is_gap(letter));
        let mut word = &start[..start.len() - rest.len()];
        loop {
            let from_next = rest.trim_start();
            let after_next = from_next.trim_start_matches(|letter| !is_gap(letter));
            let next = &from_next[..from_next.len() - after_next.len()];
            let is_any =
                |word: &str, names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
            if next.is_empty() || !(is_any(word, ["the", "of"]) || is_any(next, ["of", "joker"])) {
                return Some(&start[..start.len() - rest.len()]).filter(|card| !card.is_empty());
            }
            (word, rest) = (next, after_next);
        }
    })
}

/// Trims, raises to upper case, and turns suit symbols and cards in words into letters.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(shortened(text).unwrap_or_else(|| tidy_letters(text)))
}

fn tidy_letters(text: &str) -> String {
    let letter = |symbol: char| match symbol {
        '♠' | '♤' => Some('S'),
        '♥' | '♡' => Some('H'),
        '♦' | '♢' => Some('D'),
        '♣' | '♧' => Some('C'),
        // Phones put a variation selector after a suit symbol.
        '\u{FE0E}' | '\u{FE0F}' => None,
        other => Some(other.to_ascii_uppercase()),
    };
    text.trim().chars().filter_map(letter).collect()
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
