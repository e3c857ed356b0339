//! Reading cards as a log has them: by the map's numbers, in any spelling of a record, or suit by suit.

use rustc_hash::FxHashMap;

use super::fields::{Datum, Line};
use super::meaning::{Map, Numbering};
use crate::cards::{Suit, card_words, named_suit};
use crate::error::{Error, Result, fail};
use crate::json::Value;
use crate::rulebook::Item;
use crate::words::without_zero_fraction;

/// The most cards in one value, or in one deal. It is far more than any deck has.
pub(super) const MOST_CARDS: usize = 1000;
/// The most spellings that a thread remembers.
const MOST_KNOWN: usize = 2000;

/// Brackets and quotes count as gaps, so a list may be printed as any language prints it.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;|[]{}()\"'".contains(letter)
}

pub(super) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    card_words(text, is_gap)
}

impl Numbering {
    #[inline]
    fn card(&self, number: i64) -> Option<Item> {
        *self.cards.get(usize::try_from(number.checked_sub(self.first)?).ok()?)?
    }

    #[cold]
    fn refusal(&self, number: i64) -> Error {
        let last = self.first + self.cards.len() as i64 - 1;
        Error::new(format!(
            "{number} is the number of no card; the map's `cards` run from {} to {last}",
            self.first
        ))
    }

    /// The quick way for a list of numbers of one or two digits. It has no branch on how many they have.
    #[inline]
    fn add_list(&self, list: Value, items: &mut Vec<Item>) -> Option<()> {
        for item in list.items().ok()? {
            let [first, second, third, ..] = item.short().to_le_bytes();
            let [tens, units] = if second == 0 { [b'0', first] } else { [first, second] }
                .map(|digit| digit.wrapping_sub(b'0'));
            let is_number = (tens < 10) & (units < 10) & (third == 0);
            items.push(self.card(10 * i64::from(tens) + i64::from(units)).filter(|_| is_number)?);
        }
        Some(())
    }

    /// The quick way for a text that has only small numbers of cards, commas, spaces and brackets. It may leave some
    /// cards behind when it gives up.
    #[inline]
    fn add_plain(&self, text: &str, items: &mut Vec<Item>) -> Option<()> {
        let mut number = None;
        for &byte in text.as_bytes() {
            match (byte, number) {
                (b'0'..=b'9', None | Some(..100_000)) => {
                    number = Some(10 * number.unwrap_or(0) + i64::from(byte - b'0'))
                }
                (b',' | b' ' | b'[' | b']', None) => {}
                (b',' | b' ' | b'[' | b']', Some(_)) => items.push(self.card(number.take()?)?),
                _ => return None,
            }
        }
        if let Some(last) = number {
            items.push(self.card(last)?);
        }
        Some(())
    }
}

/// It remembers the spellings that it has met.
#[derive(Default)]
pub(super) struct CardReader {
    known: FxHashMap<Box<str>, Item>,
}

impl CardReader {
    /// Appends the cards of a list or of a text.
    #[inline]
    pub(super) fn read(&mut self, line: &Line, datum: Datum, items: &mut Vec<Item>) -> Result<()> {
        let start = items.len();
        let add_plain = |numbering: &Numbering| match datum {
            Datum::Json(list) if list.is_list() => numbering.add_list(list, items),
            Datum::FlatList(list) => numbering.add_plain(list, items),
            _ => numbering.add_plain(datum.word().ok()?, items),
        };
        if line.map.numbering.as_ref().and_then(add_plain).is_none() {
            items.truncate(start);
            self.read_any(line, datum, items)?;
        }
        if items.len() - start > MOST_CARDS {
            fail!("there are over {MOST_CARDS} cards");
        }
        Ok(())
    }

    fn read_any(&mut self, line: &Line, datum: Datum, items: &mut Vec<Item>) -> Result<()> {
        match datum {
            Datum::Json(list) if list.is_list() => {
                list.each(|item| self.read_any(line, Datum::Json(item), items))
            }
            Datum::Json(object) if object.is_object() => self.read_object(line, datum, items),
            Datum::FlatList(strings) if strings.contains('"') => strings
                .split('"')
                .skip(1)
                .step_by(2)
                .try_for_each(|item| self.read_text(line.map, item.trim(), items)),
            Datum::FlatList(numbers) => self.read_text(line.map, numbers, items),
            Datum::Spelled(_) => line.each(datum, &mut |_, item| self.read_any(line, item, items)),
            _ => self.read_text(line.map, datum.word()?, items),
        }
    }

    /// A card may be an object with just a suit and a rank, under any keys.
    fn read_object(&mut self, line: &Line, object: Datum, items: &mut Vec<Item>) -> Result<()> {
        let mut words = Vec::new();
        line.each(object, &mut |_, value| value.word().map(|word| words.push(word.to_owned())))?;
        let is_suit = |word: &str| named_suit(word).or(word.parse().ok());
        match &words[..] {
            [suit, rank] | [rank, suit] if let Some(suit) = is_suit(suit) => {
                self.add_of_suit(line.map, suit, rank, items)
            }
            _ => fail!("an object is a card only if it has just a suit and a rank"),
        }
    }

    /// A suit that stands alone, as in `♠ K 9 ♥ -` or `Spades: K9`, goes with the ranks after it.
    pub(super) fn read_text(&mut self, map: &Map, text: &str, items: &mut Vec<Item>) -> Result<()> {
        if let Some(&item) = self.known.get(text) {
            items.push(item);
            return Ok(());
        }
        let mut suit = None;
        for word in words_of(text).filter(|&word| !matches!(word, "-" | "—" | "and")) {
            if suit.is_none()
                && let Some(&item) = self.known.get(word)
            {
                items.push(item);
                continue;
            }
            let label = word.strip_suffix(':');
            match (named_suit(label.unwrap_or(word)).or_else(|| label?.parse().ok()), suit) {
                (Some(named), _) => suit = Some(named),
                (None, Some(suit)) if self.add_of_suit(map, suit, word, items).is_ok() => {}
                (None, _) => self.add_word(map, word, items)?,
            }
        }
        Ok(())
    }

    /// `ranks` is one rank, or several letters side by side.
    fn add_of_suit(&mut self, map: &Map, suit: Suit, ranks: &str, items: &mut Vec<Item>) -> Result<()> {
        let start = items.len();
        self.add_word(map, &format!("{ranks} of {}", suit.word()), items).or_else(|error| {
            let letters = ranks.replace("10", "T");
            // Where ranks run to 13, digits side by side are one number.
            let is_run = (map.about.read_items)("SA", &mut Vec::new()).is_ok();
            let result =
                letters.chars().try_for_each(|rank| self.add_word(map, &format!("{suit}{rank}"), items));
            if result.is_err() || !is_run {
                items.truncate(start);
                return Err(error);
            }
            Ok(())
        })
    }

    fn add_word(&mut self, map: &Map, word: &str, items: &mut Vec<Item>) -> Result<()> {
        if let Some(&item) = self.known.get(word) {
            items.push(item);
            return Ok(());
        }
        let start = items.len();
        match (&map.numbering, without_zero_fraction(word).parse()) {
            (Some(numbering), Ok(number)) => {
                items.push(numbering.card(number).ok_or_else(|| numbering.refusal(number))?)
            }
            (_, number) => (map.about.read_items)(word, items).map_err(|error| {
                items.truncate(start);
                if number.is_ok() {
                    error.with_advice("the map's `cards` can say what numbers stand for")
                } else {
                    error
                }
            })?,
        }
        if let [item] = items[start..]
            && self.known.len() < MOST_KNOWN
            && word.len() < 32
        {
            self.known.insert(word.into(), item);
        }
        Ok(())
    }
}
