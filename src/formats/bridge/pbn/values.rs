//! Understanding the tags of one PBN game.

use super::game::{PbnGame, is_unknown};
use super::sections::{has_annotations, read_auction, read_play};
use super::spellings::{read_contract, read_seat};
use super::tags::{META_TAGS, PLAYER_TAGS, Tag};
use crate::cards::{Card, CardSet, Suit};
use crate::error::{Error, Result, fail};
use crate::formats::bridge::board::{Board, Meta, Play, Remarks, StatedContract, TrickCount, header};
use crate::formats::bridge::hands::{GivenHands, ListedHands, card_of_letter};
use crate::formats::bridge::text::{after_prefix, is_one_of};
use crate::games::contract_bridge::{Vulnerable, read_ranks};
use crate::seat::Seat;
use crate::words::whole_number;

impl PbnGame {
    /// Parses a tag's value, if it is known.
    fn read<T>(&self, tag: Tag, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let Some(value) = self.get(tag) else { return Ok(None) };
        parse(value).map(Some).map_err(|error| error.at(tag))
    }

    pub(crate) fn parse(&mut self, remarks: &mut Remarks) -> Result<Board> {
        if let Some(flaw) = &self.flaw {
            return Err(flaw.clone());
        }
        let number = self.board_number();
        let index = number.unwrap_or(1).wrapping_sub(1);
        let vulnerable = self
            .read(Tag::Vulnerable, read_vulnerable)
            .map(|stated| stated.unwrap_or(Vulnerable::of_board(index)));
        if let (Some(sheet), Ok(vulnerable)) = (&mut remarks.sheet, &vulnerable) {
            sheet.vulnerable = Some(*vulnerable);
            sheet.leader = self.read(Tag::Play, read_seat).unwrap_or_default();
            self.tables.read(*vulnerable, sheet);
        }
        remarks.dropped = std::mem::take(&mut self.dropped);
        if has_annotations(&self.store[self.auction]) || has_annotations(&self.store[self.play]) {
            remarks.note_dropped("alerts");
        }
        let hands = self.read(Tag::Deal, read_deal)?.unwrap_or_default();
        let stated_dealer = self.read(Tag::Dealer, read_seat)?;
        let likely_dealer = stated_dealer.unwrap_or(Seat::compass(index as usize));
        let first_column = self.read(Tag::Auction, read_seat)?.unwrap_or(likely_dealer);
        let auction =
            read_auction(&self.store[self.auction], first_column).map_err(|error| error.at(Tag::Auction))?;
        let first_caller = auction.calls.first().map(|&(seat, _)| seat);
        let mut board = Board {
            header: header(self.meta(number), PLAYER_TAGS.map(|tag| self.get(tag).unwrap_or_default())),
            hands,
            dealer: stated_dealer.or(first_caller).unwrap_or(likely_dealer),
            vulnerable: vulnerable?,
            calls: auction.calls,
            contract: self.read(Tag::Contract, read_contract)?,
            declarer: None,
            play: Play::BySeat(Vec::new()),
            result: None,
            listed_tricks: None,
            is_unfinished: false,
        };
        if board.contract != Some(StatedContract::Pass) {
            self.parse_play(&mut board, remarks)?;
        }
        board.is_unfinished |= auction.is_unfinished && board.contract.is_none() && board.result.is_none();
        Ok(board)
    }

    fn meta(&self, number: Option<u64>) -> Meta {
        let mut meta = Meta::of_board(number);
        if number.is_none() {
            meta.add("board", self.get(Tag::Board).unwrap_or_default());
        }
        for (key, tag) in META_TAGS {
            meta.add(key, self.get(tag).unwrap_or_default());
        }
        for tag in self.plain_tags.iter().filter(|tag| !is_unknown(&self.store[tag.value])) {
            meta.add(&self.store[tag.key], &self.store[tag.value]);
        }
        meta
    }

    fn parse_play(&self, board: &mut Board, remarks: &mut Remarks) -> Result<()> {
        let played_by = self.read(Tag::Declarer, |text| read_seat(text.trim_start_matches('^')))?;
        // `^S` says that South played the contract, though North should have.
        let is_irregular = self.get(Tag::Declarer).is_some_and(|text| text.starts_with('^'));
        board.declarer = played_by.map(|seat| if is_irregular { seat.after(2) } else { seat });
        board.result = self.read(Tag::Result, read_result)?;
        let Some(first_column) = self.read(Tag::Play, read_seat)? else {
            if self.store[self.play].contains(char::is_alphanumeric) {
                remarks.warnings.push("`Play` names no seat, so its cards are not read".to_owned());
            }
            return Ok(());
        };
        let mut play =
            read_play(&self.store[self.play], first_column).map_err(|error| error.at(Tag::Play))?;
        if play.has_words_after_end {
            remarks.warnings.push("what follows the `*` that ends `Play` is not read".to_owned());
        }
        if is_irregular && let Some(first) = play.tricks.first_mut() {
            first.leader = first.leader.or(played_by.map(|seat| seat.after(1)));
        }
        board.play = Play::BySeat(play.tricks);
        if play.is_unfinished {
            board.is_unfinished = true;
            board.result = None;
        }
        Ok(())
    }
}

fn read_vulnerable(text: &str) -> Result<Vulnerable> {
    const OTHER_NAMES: [(&str, Vulnerable); 5] = [
        ("Love", Vulnerable::None),
        ("-", Vulnerable::None),
        ("N-S", Vulnerable::NorthSouth),
        ("E-W", Vulnerable::EastWest),
        ("Both", Vulnerable::All),
    ];
    let other = OTHER_NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    other.map_or_else(|| text.parse(), |(_, vulnerable)| Ok(vulnerable))
}

fn read_result(text: &str) -> Result<TrickCount> {
    if let Ok(tricks @ 0..=13) = text.parse() {
        return Ok(TrickCount { tricks, side: None });
    }
    let refusal = || Error::is_not(text, "a number of tricks, such as 9 or NS 9");
    let of_side = |name: &str, count: &str| -> Result<TrickCount> {
        if !is_one_of(name, &["NS", "EW"]) {
            return Err(refusal());
        }
        let side = read_seat(&name[..1])?;
        Ok(TrickCount { tricks: whole_number(count, 0..=13)?, side: Some(side) })
    };
    let words: Vec<&str> = text.trim_start_matches('^').split_whitespace().take(5).collect();
    match words[..] {
        [count] => Ok(TrickCount { tricks: whole_number(count, 0..=13)?, side: None }),
        [name, count] => of_side(name, count),
        [name, count, other_name, other_count] => {
            let one = of_side(name, count)?;
            let other = of_side(other_name, other_count)?;
            if one.side == other.side || one.tricks + other.tricks != 13 {
                return Err(Error::is_not(text, "the tricks of the two sides, which add up to 13"));
            }
            Ok(one)
        }
        _ => Err(refusal()),
    }
}

fn read_deal(text: &str) -> Result<GivenHands> {
    read_usual_deal(text).map_or_else(|| read_any_deal(text).map(GivenHands::Listed), Ok)
}

/// The quick way, for a sound deal in the form that the standard exports.
fn read_usual_deal(text: &str) -> Option<GivenHands> {
    let [letter, b':', list @ ..] = text.as_bytes() else { return None };
    let first = Seat::compass(b"NESW".iter().position(|seat| seat == letter)?);
    let mut hands = [CardSet::EMPTY; 4];
    let mut rest = list;
    for step in 0..4 {
        let (word, after) = rest.split_first_chunk()?;
        hands[first.after(step).slot()] = read_usual_hand(word)?;
        rest = if step < 3 { after.strip_prefix(b" ")? } else { after };
    }
    GivenHands::whole(hands).filter(|_| rest.is_empty())
}

/// Reads 13 different cards and three dots.
fn read_usual_hand(word: &[u8; 16]) -> Option<CardSet> {
    let mut hand = CardSet::EMPTY;
    let mut dots = 0;
    for &letter in word {
        dots += usize::from(letter == b'.');
        hand = hand | card_of_letter(Suit::at(3 - dots % 4), letter);
    }
    (dots == 3 && hand.len() == 13).then_some(hand)
}

pub(crate) fn read_any_deal(text: &str) -> Result<ListedHands> {
    let Some((first, list)) = text.split_once(':') else {
        return Err(Error::is_not(text, "a seat, a colon and four hands"));
    };
    let first = read_seat(first.trim())?;
    let mut words: Vec<&str> = list.split_whitespace().take(5).collect();
    if words.len() > 4 {
        fail!("there are more than four hands");
    }
    // An empty hand in the middle shows only as two spaces in a row.
    if words.len() == 3 && list.trim().matches(' ').count() == 3 {
        words = list.trim().split(' ').collect();
    }
    let mut hands = ListedHands::default();
    for (step, word) in words.into_iter().enumerate() {
        if !matches!(word, "" | "-") {
            hands[first.after(step).index()] = read_hand(word)?;
        }
    }
    Ok(hands)
}

fn read_hand(word: &str) -> Result<Vec<Card>> {
    let mut holdings: Vec<&str> = word.split('.').take(6).collect();
    if holdings.len() == 5 {
        drop_spare_dot(&mut holdings);
    }
    if holdings.len() != 4 {
        return Err(Error::is_not(word, "a hand: spades.hearts.diamonds.clubs"));
    }
    let mut hand = Vec::with_capacity(13);
    for (&suit, holding) in Suit::ALL.iter().rev().zip(holdings) {
        // Some programs put the suit's letter first: `SK63.H854.DJ74.CQJT2`.
        let ranks = after_prefix(holding, suit.name()).unwrap_or(holding);
        read_ranks(suit, ranks, &mut hand)?;
    }
    Ok(hand)
}

/// A spare dot after a void shows as two voids in a row. If it could be in two places, it stays.
fn drop_spare_dot(holdings: &mut Vec<&str>) {
    let is_double_void = |pair: &[&str]| pair == ["", ""];
    let Some(first) = holdings.windows(2).position(is_double_void) else { return };
    let last = holdings.windows(2).rposition(is_double_void).unwrap_or(first);
    if holdings[first..=last].iter().all(|holding| holding.is_empty()) {
        holdings.remove(first);
    }
}
