//! Understanding the tags and sections of one PBN game.

use super::board::{Board, Outcome, Play, Stated, Trick, meta, read_call, read_ranks};
use super::pbn_tags::{PbnGame, Tag};
use super::text::bare_number;
use crate::cards::{Card, Suit};
use crate::error::{Error, Result, fail};
use crate::game::{Seat, whole_number};
use crate::games::contract_bridge::{Auction, Call, NOTATION, Vulnerable};

/// The tags that name the players, by seat.
pub(super) const PLAYER_TAGS: [Tag; 4] = [Tag::North, Tag::East, Tag::South, Tag::West];
/// The tags that are kept in `meta`, beside the board's number.
pub(super) const META_TAGS: [(&str, Tag); 6] = [
    ("event", Tag::Event),
    ("site", Tag::Site),
    ("date", Tag::Date),
    ("room", Tag::Room),
    ("scoring", Tag::Scoring),
    ("score", Tag::Score),
];

impl PbnGame {
    pub(super) fn board_number(&self) -> Option<u64> {
        bare_number(self.get(Tag::Board)?)
    }

    /// Parses a tag's value in upper case.
    fn read<T>(&self, tag: Tag, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(tag)
            .map(|value| parse(&value.to_ascii_uppercase()).map_err(|error| error.at(tag)))
            .transpose()
    }

    pub(super) fn parse(&self) -> Result<Board> {
        let hands = self.read(Tag::Deal, read_deal)?.unwrap_or_default();
        let index = self.board_number().unwrap_or(1).wrapping_sub(1);
        let stated_dealer = self.read(Tag::Dealer, read_seat)?;
        let usual_dealer = stated_dealer.unwrap_or(Seat::compass(index as usize));
        let first_column = self.read(Tag::Auction, read_seat)?.unwrap_or(usual_dealer);
        let calls = read_auction(&self.auction, first_column).map_err(|error| error.at(Tag::Auction))?;
        let unnumbered = ("board", self.get(Tag::Board).filter(|_| self.board_number().is_none()));
        let mut board = Board {
            meta: meta(
                self.board_number(),
                [unnumbered].into_iter().chain(META_TAGS.map(|(key, tag)| (key, self.get(tag)))),
            ),
            players: PLAYER_TAGS.map(|tag| self.get(tag).unwrap_or_default().to_owned()),
            hands,
            dealer: stated_dealer.or(calls.first().map(|call| call.0)).unwrap_or(usual_dealer),
            vulnerable: self.read(Tag::Vulnerable, read_vulnerable)?.unwrap_or(Vulnerable::of_board(index)),
            calls,
            contract: self.read(Tag::Contract, read_contract)?,
            declarer: None,
            play: Play::BySeat(Vec::new()),
            result: None,
        };
        if board.contract != Some(Stated::Pass) {
            self.parse_play(&mut board)?;
        }
        Ok(board)
    }

    fn parse_play(&self, board: &mut Board) -> Result<()> {
        let played_by = self.read(Tag::Declarer, |text| {
            Ok((read_seat(text.trim_start_matches('^'))?, text.starts_with('^')))
        })?;
        board.declarer =
            played_by.map(|(seat, is_irregular)| if is_irregular { seat.after(2) } else { seat });
        board.result = self.read(Tag::Result, read_result)?;
        let Some(first_column) = self.read(Tag::Play, read_seat)? else { return Ok(()) };
        let (mut tricks, unfinished) =
            read_play(&self.play, first_column).map_err(|error| error.at(Tag::Play))?;
        if let Some((first, (seat, true))) = tricks.first_mut().zip(played_by) {
            first.leader.get_or_insert(seat.after(1));
        }
        board.play = Play::BySeat(tricks);
        board.result = board.result.filter(|_| !unfinished);
        Ok(())
    }
}

fn read_seat(text: &str) -> Result<Seat> {
    let in_full = Seat::COMPASS.into_iter().find(|seat| seat.word().eq_ignore_ascii_case(text));
    in_full.map_or_else(|| Seat::among(text, &Seat::COMPASS), Ok)
}

fn read_vulnerable(text: &str) -> Result<Vulnerable> {
    match text {
        "LOVE" | "-" => Ok(Vulnerable::None),
        "N-S" => Ok(Vulnerable::NorthSouth),
        "E-W" => Ok(Vulnerable::EastWest),
        "BOTH" => Ok(Vulnerable::All),
        _ => text.parse(),
    }
}

fn read_contract(text: &str) -> Result<Stated> {
    match text.strip_suffix('R') {
        _ if text.starts_with('P') => Ok(Stated::Pass),
        Some(bid) => format!("{bid}XX").parse().map(Stated::Contract),
        None => text.parse().map(Stated::Contract),
    }
}

fn read_result(text: &str) -> Result<Outcome> {
    let side = |name: &str| {
        [("NS", Seat::N), ("EW", Seat::E)].into_iter().find(|side| side.0 == name).map(|side| side.1)
    };
    let tricks = |count: &str| whole_number(count, 0..=13);
    match text.trim_start_matches('^').split_whitespace().take(5).collect::<Vec<_>>()[..] {
        [count] => Ok(Outcome { tricks: tricks(count)?, side: None }),
        [name, count] | [name, count, "NS" | "EW", _] if side(name).is_some() => {
            Ok(Outcome { tricks: tricks(count)?, side: side(name) })
        }
        _ => Err(Error::is_not(text, "a number of tricks, such as 9 or NS 9")),
    }
}

fn read_deal(text: &str) -> Result<[Vec<Card>; 4]> {
    let (first, list) =
        text.split_once(':').ok_or_else(|| Error::is_not(text, "a seat, a colon and four hands"))?;
    let (first, list) = (read_seat(first.trim())?, list.trim());
    let words: Vec<&str> = list.split_whitespace().take(5).collect();
    // An empty hand in the middle shows only as two spaces in a row.
    let spaced: Vec<&str> = list.split(' ').take(5).collect();
    let words = if words.len() == 3 && spaced.len() == 4 { spaced } else { words };
    if words.len() > 4 {
        fail!("there are more than four hands");
    }
    let mut hands: [Vec<Card>; 4] = Default::default();
    for (step, word) in words.into_iter().enumerate().filter(|(_, word)| !matches!(*word, "" | "-")) {
        if word.matches('.').count() != 3 {
            return Err(Error::is_not(word, "a hand: spades.hearts.diamonds.clubs"));
        }
        let hand = &mut hands[first.after(step).index()];
        Suit::ALL
            .iter()
            .rev()
            .zip(word.split('.'))
            .try_for_each(|(&suit, ranks)| read_ranks(suit, ranks, hand))?;
    }
    Ok(hands)
}

/// A section in upper case without notes, glyphs and remarks, and with spaces around every mark.
fn plain(section: &str) -> String {
    let (mut plain, mut letters) = (
        String::with_capacity(section.len()),
        section.chars().map(|letter| letter.to_ascii_uppercase()).peekable(),
    );
    while let Some(letter) = letters.next() {
        match letter {
            '=' | '$' if letters.peek().is_some_and(char::is_ascii_digit) => {
                while letters.next_if(char::is_ascii_digit).is_some() {}
                letters.next_if(|&next| letter == '=' && next == '=');
                plain.push(' ');
            }
            '!' | '?' => plain.push(' '),
            '^' => match letters.next() {
                Some('I' | 'R') => plain.push(' '),
                mark => plain.extend([' ', '^'].into_iter().chain(mark).chain([' '])),
            },
            '*' | '+' => plain.extend([' ', letter, ' ']),
            _ => plain.push(letter),
        }
    }
    plain
}

fn read_auction(section: &str, first_column: Seat) -> Result<Vec<(Seat, Call)>> {
    let (mut calls, mut seat, mut auction) = (Vec::new(), first_column, Auction::new(first_column));
    for word in plain(section).split_whitespace() {
        let mut make = |call: Call, auction: &mut Auction| {
            calls.push((seat, call));
            auction.call_unchecked(call);
            seat = seat.after(1);
        };
        match word {
            "*" | "+" => {}
            "-" | "^S" => seat = seat.after(1),
            "AP" => {
                while !auction.is_over() {
                    make(Call::Pass, &mut auction);
                }
            }
            _ => make(read_call(word)?, &mut auction),
        }
    }
    Ok(calls)
}

/// The tricks, and whether a `+` says that the play is still going on.
fn read_play(section: &str, first_column: Seat) -> Result<(Vec<Trick>, bool)> {
    let (mut tricks, mut unfinished, mut leads) = (Vec::<Trick>::new(), false, false);
    let mut column = 0;
    for word in plain(section).split_whitespace().take_while(|&word| word != "*") {
        if word == "^L" {
            leads = true;
            continue;
        }
        unfinished |= word == "+";
        let card = if matches!(word, "-" | "--" | "+") { None } else { Some(NOTATION.parse(word)?) };
        // One row too many is enough to show the fault.
        tricks.resize((column / 4 + 1).min(14), Trick::default());
        if let Some(trick) = tricks.get_mut(column / 4) {
            let seat = first_column.after(column);
            trick.cards[seat.index()] = card;
            trick.leader = trick.leader.or(std::mem::take(&mut leads).then_some(seat));
        }
        column += 1;
    }
    Ok((tricks, unfinished))
}
