//! The words that follow the `Auction` and `Play` tags.

use std::borrow::Cow;

use crate::error::Result;
use crate::formats::bridge::board::{Trick, USUAL_CALLS, read_call};
use crate::formats::bridge::text::{ByteSet, has_byte, length_before};
use crate::games::contract_bridge::{Auction, Call, NOTATION};
use crate::seat::Seat;

/// One row too many is enough to show the fault.
const MOST_TRICKS: usize = 14;

const USUAL_ROW: usize = "D4 DJ D3 D5 ".len();

/// Whether a section has alerts, or other marks on its calls or cards.
pub(super) fn has_annotations(section: &str) -> bool {
    has_byte(section, |byte| matches!(byte, b'!' | b'?' | b'=' | b'$'))
}

/// A section without notes, glyphs and remarks, with spaces around every mark, and with only ASCII's white space.
fn plain(section: &str) -> Cow<'_, str> {
    static MARKS: ByteSet = ByteSet::of(b"=$!?^*+\x0B");
    let needs_a_look = |byte: u8| MARKS.has(byte) || !byte.is_ascii();
    let mut length = length_before(section, needs_a_look);
    if length == section.len() {
        return Cow::Borrowed(section);
    }
    let mut plain = String::with_capacity(section.len() + " * ".len());
    let mut rest = section;
    loop {
        plain.push_str(&rest[..length]);
        let mut letters = rest[length..].chars();
        let Some(letter) = letters.next() else { return Cow::Owned(plain) };
        rest = letters.as_str();
        match letter {
            '=' | '$' if rest.starts_with(|next: char| next.is_ascii_digit()) => {
                rest = &rest[length_before(rest, |byte| !byte.is_ascii_digit())..];
                rest = rest.strip_prefix('=').filter(|_| letter == '=').unwrap_or(rest);
                plain.push(' ');
            }
            '!' | '?' => plain.push(' '),
            '^' => {
                match letters.next().map_or(' ', with_plain_space) {
                    'I' | 'i' | 'R' | 'r' => plain.push(' '),
                    mark => plain.extend([' ', '^', mark, ' ']),
                }
                rest = letters.as_str();
            }
            '*' | '+' => plain.extend([' ', letter, ' ']),
            _ => plain.push(with_plain_space(letter)),
        }
        length = length_before(rest, needs_a_look);
    }
}

fn with_plain_space(letter: char) -> char {
    if letter.is_whitespace() { ' ' } else { letter }
}

pub(super) struct AuctionSection {
    pub calls: Vec<(Seat, Call)>,
    /// Whether it ends in a `+`, which says that the board is still going on.
    pub is_unfinished: bool,
}

pub(super) fn read_auction(section: &str, first_column: Seat) -> Result<AuctionSection> {
    let section = plain(section);
    let mut words = section.split_ascii_whitespace().peekable();
    let mut calls = Vec::with_capacity(USUAL_CALLS);
    let mut auction = Auction::new(first_column);
    let mut seat = first_column;
    while let Some(word) = words.next() {
        let is_all_pass = word.eq_ignore_ascii_case("AP")
            || (word.eq_ignore_ascii_case("All")
                && words.next_if(|next| next.eq_ignore_ascii_case("Pass")).is_some());
        match word {
            "*" | "+" => {}
            "-" | "^S" | "^s" => seat = seat.after(1),
            _ if is_all_pass => {
                while !auction.is_over() {
                    auction.call_unchecked(Call::Pass);
                    calls.push((seat, Call::Pass));
                    seat = seat.after(1);
                }
            }
            _ => {
                let call = read_call(word)?;
                auction.call_unchecked(call);
                calls.push((seat, call));
                seat = seat.after(1);
            }
        }
    }
    Ok(AuctionSection { calls, is_unfinished: section.trim_end().ends_with('+') })
}

pub(super) struct PlaySection {
    pub tricks: Vec<Trick>,
    /// Whether a `+` says that the play is still going on.
    pub is_unfinished: bool,
    pub has_words_after_end: bool,
}

/// The quick way, for a row of four cards of two letters with a space after each.
fn read_usual_trick(row: &[u8; USUAL_ROW], first_column: Seat) -> Option<Trick> {
    let mut trick = Trick::default();
    for (column, word) in row.as_chunks().0.iter().enumerate() {
        let [suit, rank, b' '] = *word else { return None };
        let card = NOTATION.look_up(u16::from_le_bytes([suit, rank]).into())?;
        trick.cards[first_column.after(column).slot()] = Some(card);
    }
    Some(trick)
}

pub(super) fn read_play(section: &str, first_column: Seat) -> Result<PlaySection> {
    let mut tricks = Vec::with_capacity(MOST_TRICKS);
    let rows = section.as_bytes().as_chunks().0.iter().take(MOST_TRICKS);
    tricks.extend(rows.map_while(|row| read_usual_trick(row, first_column)));
    let mut column = 4 * tricks.len();
    let section = plain(&section[USUAL_ROW * tricks.len()..]);
    let (words, after_end) = section.split_once('*').unwrap_or((&section, ""));
    let has_words_after_end = after_end.contains(char::is_alphanumeric);
    let mut play = PlaySection { tricks, is_unfinished: false, has_words_after_end };
    let mut is_marked_as_lead = false;
    for word in words.split_ascii_whitespace() {
        if matches!(word, "^L" | "^l") {
            is_marked_as_lead = true;
            continue;
        }
        play.is_unfinished |= word == "+";
        let card = if matches!(word, "-" | "--" | "+") { None } else { Some(NOTATION.parse(word)?) };
        let row = column / 4;
        if row < MOST_TRICKS {
            if row == play.tricks.len() {
                play.tricks.push(Trick::default());
            }
            let seat = first_column.after(column);
            play.tricks[row].cards[seat.index()] = card;
            if std::mem::take(&mut is_marked_as_lead) {
                play.tricks[row].leader.get_or_insert(seat);
            }
        }
        column += 1;
    }
    Ok(play)
}
