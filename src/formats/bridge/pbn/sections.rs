//! The words that follow the `Auction` and `Play` tags.

use crate::error::Result;
use crate::formats::bridge::board::{Trick, read_call};
use crate::games::contract_bridge::{Auction, Call, NOTATION};
use crate::seat::Seat;

/// One row too many is enough to show the fault.
const MOST_TRICKS: usize = 14;

/// Whether a section has alerts, or other marks on its calls or cards.
pub(super) fn has_annotations(section: &str) -> bool {
    section.contains(['!', '?', '=', '$'])
}

/// A section without notes, glyphs and remarks, and with spaces around every mark.
fn plain(section: &str) -> String {
    let mut plain = String::with_capacity(section.len());
    let mut letters = section.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '=' | '$' if letters.peek().is_some_and(char::is_ascii_digit) => {
                while letters.next_if(char::is_ascii_digit).is_some() {}
                letters.next_if(|&next| letter == '=' && next == '=');
                plain.push(' ');
            }
            '!' | '?' => plain.push(' '),
            '^' => match letters.next().unwrap_or(' ') {
                'I' | 'i' | 'R' | 'r' => plain.push(' '),
                mark => plain.extend([' ', '^', mark, ' ']),
            },
            '*' | '+' => plain.extend([' ', letter, ' ']),
            _ => plain.push(letter),
        }
    }
    plain
}

pub(super) struct AuctionSection {
    pub calls: Vec<(Seat, Call)>,
    /// Whether it ends in a `+`, which says that the board is still going on.
    pub is_unfinished: bool,
}

pub(super) fn read_auction(section: &str, first_column: Seat) -> Result<AuctionSection> {
    let section = plain(section);
    let mut words = section.split_whitespace().peekable();
    let mut calls = Vec::new();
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

#[derive(Default)]
pub(super) struct PlaySection {
    pub tricks: Vec<Trick>,
    /// Whether a `+` says that the play is still going on.
    pub is_unfinished: bool,
    pub has_words_after_end: bool,
}

pub(super) fn read_play(section: &str, first_column: Seat) -> Result<PlaySection> {
    let section = plain(section);
    let (words, after_end) = section.split_once('*').unwrap_or((&section, ""));
    let has_words_after_end = after_end.contains(char::is_alphanumeric);
    let mut play = PlaySection { has_words_after_end, ..PlaySection::default() };
    let mut column = 0;
    let mut is_marked_as_lead = false;
    for word in words.split_whitespace() {
        if word.eq_ignore_ascii_case("^L") {
            is_marked_as_lead = true;
            continue;
        }
        play.is_unfinished |= word == "+";
        let card = if matches!(word, "-" | "--" | "+") { None } else { Some(NOTATION.parse(word)?) };
        let row = column / 4;
        if row < MOST_TRICKS {
            play.tricks.resize(row + 1, Trick::default());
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
