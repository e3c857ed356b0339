//! Understanding the values of one board at one table.

use std::sync::Arc;

use super::vugraph::{ListedResult, Listing, read_contract_and_declarer};
use crate::cards::{Card, CardSet, Suit};
use crate::error::{Error, Result, excerpt, fail};
use crate::files::undecodable;
use crate::formats::bridge::board::{
    Board, Meta, Play, Remarks, StatedContract, TrickCount, USUAL_CALLS, header, read_call,
};
use crate::formats::bridge::hands::{GivenHands, ListedHands, card_of_letter};
use crate::formats::bridge::text::{after_prefix, bare_number, is_undecodable, parts, trimmed};
use crate::games::contract_bridge::{Bid, Call, Contract, NOTATION, Vulnerable, read_ranks};
use crate::seat::Seat;
use crate::words::whole_number;

/// The order of hands and names.
pub(crate) const SEATS: [Seat; 4] = [Seat::S, Seat::W, Seat::N, Seat::E];

/// The claim that marks a board that was not played.
const NOT_PLAYED: &str = "-1";

/// The values of `pc`. Reading a card costs no more than keeping its text would.
#[derive(Default)]
pub(super) struct PlayedCards {
    /// Whether there is a `pc`, even an empty one.
    is_given: bool,
    cards: Vec<Card>,
    /// What is wrong with the first value that is no card.
    flaw: Option<Error>,
}

impl PlayedCards {
    #[inline]
    pub(super) fn add(&mut self, value: &str) {
        if !self.is_given {
            self.is_given = true;
            self.cards.reserve(52);
        }
        if value.is_empty() || self.flaw.is_some() {
            return;
        }
        match NOTATION.parse(value) {
            Ok(card) => self.cards.push(card),
            Err(error) => self.flaw = Some(error),
        }
    }

    fn into_cards(self) -> Result<Vec<Card>> {
        self.flaw.map_or(Ok(self.cards), Err)
    }
}

/// The values of one board at one table.
#[derive(Default)]
pub(crate) struct LinTable {
    /// `qx`, in lower case.
    pub(super) room_and_board: String,
    /// `ah`
    pub(super) heading: String,
    /// `pn`
    pub(super) names: Arc<str>,
    /// `md`
    pub(super) deal: Option<String>,
    /// `sv`
    pub(super) vulnerable: Option<String>,
    /// The values of `mb`, each followed by a bar.
    pub(super) calls: String,
    pub(super) cards: PlayedCards,
    /// The latest `mc`.
    pub(super) claim: String,
    pub(super) listing: Listing,
    pub(super) has_explanations: bool,
    pub(super) has_comments: bool,
    /// Whether the named encoding lacks some of its bytes.
    pub(super) is_undecodable: bool,
    /// Whether its text breaks off, so that the list of results must not finish it.
    pub(super) is_cut: bool,
    pub(crate) size: usize,
}

impl LinTable {
    pub(crate) fn board_number(&self) -> Option<u64> {
        bare_number(&self.heading).or_else(|| bare_number(&self.room_and_board))
    }

    pub(super) fn add_calls(&mut self, value: &str) {
        if self.calls.is_empty() {
            self.calls.reserve(USUAL_CALLS * "1C|".len());
        }
        self.calls.push_str(value);
        self.calls.push('|');
    }

    pub(super) fn has_play(&self) -> bool {
        !self.calls.is_empty() || self.cards.is_given || !self.claim.is_empty()
    }

    pub(crate) fn forget_play(&mut self) {
        self.calls.clear();
        self.cards = PlayedCards::default();
        self.claim.clear();
    }

    pub(crate) fn parse(&mut self, remarks: &mut Remarks) -> Result<Board> {
        if self.is_undecodable || is_undecodable(&self.heading) {
            return Err(undecodable());
        }
        let cards = std::mem::take(&mut self.cards).into_cards();
        let Some(deal) = self.deal.as_ref().filter(|deal| !deal.is_empty()) else {
            fail!("there is no deal")
        };
        if self.has_explanations || self.calls.contains('!') {
            remarks.note_dropped("alerts");
        }
        if self.has_comments {
            remarks.note_dropped("comments");
        }
        let (dealer, hands) = read_deal(deal).map_err(|error| error.at("md"))?;
        let stated = self.contract_in_place_of_auction();
        let calls = if stated.is_some() { "" } else { &self.calls };
        let mut board = Board {
            header: header(self.meta(), self.players()),
            hands,
            dealer,
            calls: read_calls(calls, dealer).map_err(|error| error.at("mb"))?,
            vulnerable: self.vulnerability().map_err(|error| error.at("sv"))?,
            contract: stated.map(|(contract, _)| StatedContract::Contract(contract)),
            declarer: stated.map(|(_, declarer)| declarer),
            play: Play::InOrder(cards.map_err(|error| error.at("pc"))?),
            result: read_claim(&self.claim).map_err(|error| error.at("mc"))?,
            listed_tricks: None,
            is_unfinished: false,
        };
        if !self.is_cut && self.claim != NOT_PLAYED {
            board.listed_tricks = self.listed_tricks(&board, remarks);
        }
        Ok(board)
    }

    /// A dash, a contract and its declarer stand in for an auction: `-4SE`.
    fn contract_in_place_of_auction(&self) -> Option<(Contract, Seat)> {
        let text = self.calls.strip_prefix('-')?;
        read_contract_and_declarer(text.trim_end_matches('|'))
    }

    fn room(&self) -> &'static str {
        match self.room_and_board.chars().next() {
            Some('o') => "Open",
            Some('c') => "Closed",
            _ => "",
        }
    }

    fn meta(&self) -> Meta {
        let title = &self.listing.title;
        let mut meta = Meta::of_board(self.board_number());
        meta.add("event", title.split(',').next().unwrap_or_default().trim());
        meta.add("room", self.room());
        meta.add("vg", title);
        meta.add("rs", &self.listing.result);
        meta
    }

    /// By seat. Of eight names, the second four sit in the closed room.
    fn players(&self) -> [&str; 4] {
        let has_both_rooms = || parts(&self.names, b',').count() >= 8;
        let skipped = if self.room() == "Closed" && has_both_rooms() { 4 } else { 0 };
        let mut players = [""; 4];
        for (seat, name) in SEATS.into_iter().zip(parts(&self.names, b',').skip(skipped)) {
            players[seat.index()] = trimmed(name);
        }
        players
    }

    fn vulnerability(&self) -> Result<Vulnerable> {
        match (&self.vulnerable, self.board_number()) {
            (Some(text), _) => read_vulnerable(text),
            (None, Some(number)) if self.listing.is_match => Ok(Vulnerable::of_board(number.wrapping_sub(1))),
            (None, _) => Ok(Vulnerable::None),
        }
    }

    /// The declarer's tricks by `rs`, if its entry is about the contract that the auction gives.
    fn listed_tricks(&self, board: &Board, remarks: &mut Remarks) -> Option<u8> {
        let (_, reached) = board.complete_auction()?;
        let is_played_out = matches!(&board.play, Play::InOrder(cards) if cards.len() >= 52);
        let is_needed = reached.contract != StatedContract::Pass && board.result.is_none() && !is_played_out;
        let entry = &self.listing.result;
        let mut warn = |message: String| remarks.warnings.push(message);
        if is_needed && self.listing.is_in_doubt {
            warn(
                "its result depends on `rs`, which does not have two entries for each board of `vg`"
                    .to_owned(),
            );
        }
        let Some(listed) = ListedResult::read(entry) else {
            if is_needed && !entry.is_empty() {
                warn(format!("`{}` in `rs` is not a result such as 4HS-1", excerpt(entry)));
            }
            return None;
        };
        if !listed.agrees_with(reached) {
            warn(format!("`rs` says {}, but the auction gives {reached}, which stands", listed.conclusion));
            return None;
        }
        listed.tricks
    }
}

pub(super) fn read_vulnerable(text: &str) -> Result<Vulnerable> {
    match text {
        "" | "o" | "O" | "0" | "-" => Ok(Vulnerable::None),
        "n" | "N" => Ok(Vulnerable::NorthSouth),
        "e" | "E" => Ok(Vulnerable::EastWest),
        "b" | "B" => Ok(Vulnerable::All),
        _ => Err(Error::is_not(text, "a vulnerability: o, n, e or b")),
    }
}

/// The dealer and the hands.
fn read_deal(text: &str) -> Result<(Seat, GivenHands)> {
    let Some(digit @ b'1'..=b'4') = text.bytes().next() else {
        return Err(Error::is_not(text, "a dealer (1 to 4) and the hands"));
    };
    let list = &text[1..];
    let hands = read_usual_hands(list).map_or_else(|| read_any_hands(list).map(GivenHands::Listed), Ok)?;
    Ok((SEATS[usize::from(digit - b'1')], hands))
}

/// The quick way, for a sound deal in capitals. The last hand may be left out.
fn read_usual_hands(list: &str) -> Option<GivenHands> {
    let mut words = parts(list, b',');
    let mut hands = [CardSet::EMPTY; 4];
    let mut rest = CardSet::DECK;
    for seat in SEATS {
        let hand = match words.next() {
            None | Some("") if seat == SEATS[3] && rest.len() == 13 => rest,
            word => read_usual_hand(word?)?,
        };
        hands[seat.slot()] = hand;
        rest = rest - hand;
    }
    GivenHands::whole(hands).filter(|_| words.all(str::is_empty))
}

/// Reads 13 different cards, with the letter of each suit before its ranks.
fn read_usual_hand(word: &str) -> Option<CardSet> {
    static SUITS: [Option<Suit>; 256] = {
        let mut suits = [None; 256];
        let mut place = 0;
        while place < 4 {
            suits[b"CDHS"[place] as usize] = Some(Suit::at(place));
            place += 1;
        }
        suits
    };
    let mut suit = SUITS[usize::from(word.bytes().next()?)]?;
    let mut hand = CardSet::EMPTY;
    let mut ranks = 0;
    for letter in word.bytes() {
        let named = SUITS[usize::from(letter)];
        suit = named.unwrap_or(suit);
        ranks += usize::from(named.is_none());
        hand = hand | card_of_letter(suit, letter);
    }
    (ranks == 13 && hand.len() == 13).then_some(hand)
}

fn read_any_hands(list: &str) -> Result<ListedHands> {
    let mut hands = ListedHands::default();
    for (place, word) in list.split(',').map(str::trim).enumerate() {
        if matches!(word, "" | "-") {
            continue;
        }
        let Some(seat) = SEATS.get(place) else { fail!("there are more than four hands") };
        hands[seat.index()] = read_hand(word)?;
    }
    Ok(hands)
}

fn read_hand(word: &str) -> Result<Vec<Card>> {
    let is_suit_letter = |letter: char| matches!(letter.to_ascii_uppercase(), 'S' | 'H' | 'D' | 'C');
    let mut hand = Vec::with_capacity(13);
    let mut rest = word;
    while !rest.is_empty() {
        let Some(&suit) = Suit::ALL.iter().find(|suit| after_prefix(rest, suit.name()).is_some()) else {
            return Err(Error::is_not(word, "a hand such as SAK5HQ2DT987C6432"));
        };
        rest = &rest[1..];
        let end = rest.find(is_suit_letter).unwrap_or(rest.len());
        read_ranks(suit, rest[..end].trim(), &mut hand)?;
        rest = &rest[end..];
    }
    Ok(hand)
}

fn read_calls(values: &str, dealer: Seat) -> Result<Vec<(Seat, Call)>> {
    let mut calls = Vec::with_capacity(USUAL_CALLS);
    let mut tidied = String::new();
    for value in parts(values, b'|') {
        if let Some(call) = read_usual_call(value) {
            calls.push((dealer.after(calls.len()), call));
            continue;
        }
        // `!` is an alert, and `?` asks the reader of a lesson for the next call.
        let letters = value.chars().filter(|letter| !matches!(letter, '!' | '?' | '-'));
        tidied.clear();
        tidied.extend(letters.map(|letter| letter.to_ascii_uppercase()));
        let mut rest = tidied.trim_start();
        while !rest.is_empty() {
            let Some((call, after)) = split_call(rest) else {
                return Err(Error::is_not(value, "a call: p, d, r, or 1C to 7N"));
            };
            calls.push((dealer.after(calls.len()), call));
            rest = after.trim_start();
        }
    }
    Ok(calls)
}

/// The quick way, for a pass or a bid with at most an alert.
fn read_usual_call(value: &str) -> Option<Call> {
    if matches!(value, "p" | "P") {
        return Some(Call::Pass);
    }
    let (bid, rest) = Bid::split(value)?;
    matches!(rest, "" | "!").then_some(Call::Bid(bid))
}

/// The call at the start of a text in upper case, and the rest of the text.
fn split_call(text: &str) -> Option<(Call, &str)> {
    if let Some((bid, rest)) = Bid::split(text) {
        return Some((Call::Bid(bid), rest));
    }
    let word = ["PASS", "P", "XX", "X", "D", "R"].into_iter().find(|word| text.starts_with(word))?;
    Some((read_call(word).ok()?, &text[word.len()..]))
}

fn read_claim(text: &str) -> Result<Option<TrickCount>> {
    if text.is_empty() || text == NOT_PLAYED {
        return Ok(None);
    }
    Ok(Some(TrickCount { tricks: whole_number(text, 0..=13)?, side: None }))
}
