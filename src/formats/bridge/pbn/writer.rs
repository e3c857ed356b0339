//! Writing a record in PBN's export format.

use std::collections::BTreeMap;

use super::date::standard_date;
use super::export_tags::plain_tags;
use super::tags::{PLAYER_TAGS, Tag};
use crate::cards::{CardSet, Suit};
use crate::engine::{AnyRecord, Replayed};
use crate::error::{Result, fail};
use crate::formats::bridge::board::INCOMPLETE;
use crate::formats::bridge::text::shortened;
use crate::games::contract_bridge::{Call, ContractBridge, Deal, Event, Move, NOTATION};
use crate::games::contract_bridge::{STRAINS, TrickTable};
use crate::record::Close;
use crate::rulebook::{Event as _, Rulebook};
use crate::seat::Seat;
use crate::words::{FewNames, joined};

/// What a file starts with.
pub(crate) const PBN_HEADER: &str = "% PBN 2.1\r\n% EXPORT\r\n%Content-type: text/x-pbn; charset=UTF-8\r\n";

/// The standard's limit, in bytes and with the line end.
const LONGEST_LINE: usize = 255;
/// Ends a value that was too long for its line.
const CUT_MARK: &str = "...";

/// The tags of a board's double-dummy results.
pub(super) const OPTIMUM_SCORE: &str = "OptimumScore";
pub(super) const OPTIMUM_TABLE: &str = "OptimumResultTable";

/// The text of a record, as far as it is legal. An empty line must come between two of them.
/// A board without a number is numbered by its `place` in its file, which counts from 0.
/// What PBN cannot hold is named in `dropped`.
pub(crate) fn write_pbn(
    record: &dyn AnyRecord,
    place: u64,
    solved: Option<&TrickTable>,
    dropped: &mut FewNames,
) -> Result<String> {
    let bridge_record = record.of_game::<ContractBridge>();
    let Some(record @ Replayed { game: Some((deal, state)), .. }) = bridge_record else {
        fail!(
            "PBN holds only contract-bridge, and this is {}; --game contract-bridge picks those records",
            record.header().game.name
        );
    };
    let game = Export { record, place, deal, state };
    let mut text = String::new();
    // The first fifteen must be there, known or not.
    for &tag in Tag::ALL.iter().filter(|&&tag| tag <= Tag::Result) {
        write_tag(&mut text, tag.name(), game.required_value(tag).as_deref().unwrap_or("?"), dropped);
    }
    let mut further_tags = game.further_tags(dropped);
    if let Some(table) = solved {
        further_tags.insert(OPTIMUM_SCORE.to_owned(), optimum_score(table));
    }
    for (name, value) in further_tags {
        write_tag(&mut text, &name, &value, dropped);
    }
    game.name_dropped(dropped);
    let calls = game.calls();
    if !calls.is_empty() {
        write_section(&mut text, Tag::Auction, deal.dealer, &calls);
    }
    if let Some((_, declarer)) = state.contract() {
        let leader = declarer.after(1);
        write_section(&mut text, Tag::Play, leader, &game.cards(leader));
    }
    if let Some(table) = solved {
        text.push_str(&optimum_table(table));
    }
    Ok(text)
}

/// The value of [`OPTIMUM_SCORE`].
pub(super) fn optimum_score(table: &TrickTable) -> String {
    format!("NS {}", table.par)
}

/// The tag [`OPTIMUM_TABLE`] with its rows.
pub(super) fn optimum_table(table: &TrickTable) -> String {
    let mut text = format!("[{OPTIMUM_TABLE} \"Declarer;Denomination\\2R;Result\\2R\"]\r\n");
    for (declarer, tricks) in &table.tricks {
        for (strain, tricks) in STRAINS.iter().zip(tricks).rev() {
            text.push_str(&format!("{declarer} {strain:>2} {tricks:>2}\r\n"));
        }
    }
    text
}

/// A tag with the whole of its value, however long.
pub(super) fn tag_line(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]\r\n", escaped(value))
}

fn write_section(text: &mut String, tag: Tag, first_column: Seat, words: &[String]) {
    text.push_str(&format!("[{tag} \"{first_column}\"]\r\n"));
    for row in words.chunks(4) {
        text.extend([&row.join(" "), "\r\n"]);
    }
}

fn write_tag(text: &mut String, name: &str, value: &str, dropped: &mut FewNames) {
    let room = LONGEST_LINE - name.len() - "[ \"\"]\r\n".len();
    let value = escaped(value);
    if value.len() > room {
        dropped.add(&format!("whole {name}"));
    }
    text.extend(["[", name, " \"", &fitted(value, room), "\"]\r\n"]);
}

fn escaped(value: &str) -> String {
    // A reader would take `#` for "as before", and strips a leading `##`.
    let guard = if value == "#" || value.starts_with("##") { "##" } else { "" };
    guard.to_owned() + &value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}

/// A value cannot go on in the next line, so one that is too long is cut.
fn fitted(escaped: String, room: usize) -> String {
    if escaped.len() <= room {
        return escaped;
    }
    // Half an escape must not be left at the end.
    shortened(&escaped, room - CUT_MARK.len()).trim_end_matches('\\').to_owned() + CUT_MARK
}

/// A record with its deal and its last position.
struct Export<'a> {
    record: &'a Replayed<ContractBridge>,
    place: u64,
    deal: &'a Deal,
    state: &'a ContractBridge,
}

impl Export<'_> {
    /// A record that stops after a claim or the last card has all its tricks, and still no result.
    fn is_finished(&self) -> bool {
        self.record.close.end().is_some()
    }

    /// Names what the record says and PBN has no place for.
    fn name_dropped(&self, dropped: &mut FewNames) {
        let Replayed { header, index, events, notes, times, close, .. } = self.record;
        let says_why_it_stops = matches!(close, Close::Stop(stop) if stop.reason != INCOMPLETE);
        let parts = [
            ("seed", header.seed.is_some()),
            ("index", index.is_some()),
            ("notes", !notes.is_empty()),
            ("times", !times.is_empty()),
            ("reasons for a stop", says_why_it_stops && !self.record.is_unplayed()),
            (
                "claims before a stop",
                !self.is_finished() && matches!(events.last(), Some(Event::Claim { .. })),
            ),
            ("moves from a fault on", close.fault().is_some()),
        ];
        for (name, _) in parts.into_iter().filter(|&(_, is_there)| is_there) {
            dropped.add(name);
        }
    }

    fn meta(&self, key: &str) -> Option<String> {
        self.record.header.meta(key)
    }

    fn required_value(&self, tag: Tag) -> Option<String> {
        if let Some(seat) = PLAYER_TAGS.iter().position(|&player| player == tag) {
            let name = self.record.header.player(seat);
            return (!name.is_empty()).then(|| name.to_owned());
        }
        let contract = self.state.contract();
        let is_passed_out = contract.is_none() && self.is_finished();
        match tag {
            Tag::Event => self.meta("event"),
            Tag::Site => self.meta("site"),
            Tag::Date => Some(standard_date(&self.meta("date").unwrap_or_default()).text),
            // PBN allows a board without a number, but other programs do not.
            Tag::Board => self.record.board().or_else(|| Some((self.place + 1).to_string())),
            Tag::Dealer => Some(self.deal.dealer.to_string()),
            Tag::Vulnerable => Some(self.deal.vulnerable.to_string()),
            Tag::Deal => Some(deal_text(self.deal)),
            Tag::Scoring => self.meta("scoring"),
            Tag::Contract if is_passed_out => Some("Pass".to_owned()),
            Tag::Declarer | Tag::Result if is_passed_out => Some(String::new()),
            Tag::Contract => contract.map(|(contract, _)| contract.to_string()),
            Tag::Declarer => contract.map(|(_, declarer)| declarer.to_string()),
            Tag::Result if self.is_finished() => {
                self.state.declarer_tricks().map(|tricks| tricks.to_string())
            }
            _ => None,
        }
    }

    /// The tags between the required ones and the sections, by name.
    fn further_tags(&self, dropped: &mut FewNames) -> BTreeMap<String, String> {
        let mut tags = plain_tags(self.record.header.meta.as_deref().unwrap_or_default(), dropped);
        if let Some(room) = self.meta("room") {
            tags.insert(Tag::Room.to_string(), room);
        }
        let own_score = || self.record.close.end().map(|end| format!("NS {}", end.scores[0]));
        if let Some(score) = self.meta("score").or_else(own_score) {
            tags.insert(Tag::Score.to_string(), score);
        }
        if let Some(date) = self.meta("date")
            && !standard_date(&date).says_it_all
        {
            tags.insert("OriginalDate".to_owned(), date);
        }
        tags
    }

    /// The words of the auction.
    fn calls(&self) -> Vec<String> {
        let spell = |event: &Event| match *event {
            Event::Call { call: Call::Pass, .. } => Some("Pass".to_owned()),
            Event::Call { call, .. } => Some(call.to_string()),
            _ => None,
        };
        let mut words: Vec<String> = self.record.events.iter().map_while(spell).collect();
        // Other programs refuse an auction that has only the mark for "to be continued".
        if !words.is_empty() && self.state.contract().is_none() && !self.is_finished() {
            words.push("+".to_owned());
        }
        words
    }

    /// The words of the play, four to a trick, with the opening leader's first.
    fn cards(&self, leader: Seat) -> Vec<String> {
        let mut laid: Vec<(Seat, String)> = Vec::new();
        let mut next_to_play = leader;
        self.record.walk(|moment| {
            if let Some(Move::Card(card)) = ContractBridge::choice(moment.event)
                && let Some(seat) = moment.event.seat()
            {
                laid.push((seat, card.to_string()));
                next_to_play = moment.after.to_act().unwrap_or(leader);
            }
        });
        if !self.is_finished() {
            laid.push((next_to_play, "+".to_owned()));
        }
        let mut words = vec!["-".to_owned(); laid.len().next_multiple_of(4)];
        for (place, (seat, word)) in laid.into_iter().enumerate() {
            let column = (seat.index() + 4 - leader.index()) % 4;
            words[place / 4 * 4 + column] = word;
        }
        if self.is_finished() && matches!(self.record.events.last(), Some(Event::Claim { .. })) {
            words.push("*".to_owned());
        }
        words
    }
}

fn deal_text(deal: &Deal) -> String {
    let hands = (0..4).map(|step| hand_text(deal.hands[deal.dealer.after(step).index()]));
    format!("{}:{}", deal.dealer, joined(hands, " "))
}

fn hand_text(cards: CardSet) -> String {
    let holding = |&suit: &Suit| joined(cards.in_suit(suit).iter().rev().map(|card| NOTATION.rank(card)), "");
    joined(Suit::ALL.iter().rev().map(holding), ".")
}
