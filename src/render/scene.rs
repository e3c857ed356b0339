//! A position as lines of text.

use std::iter::repeat_n;

use anstyle::Style;

use super::style::{BLUE, BOLD, DIM, RED, paint, paint_into};
use crate::cards::Suit;
use crate::rulebook::{Face, Place, Scene, Token};
use crate::seat::Seat;
use crate::words::counted;

const SQUARE_WIDTH: usize = 11;
/// The names of hands and piles are padded to at least this.
const LEAST_NAME_WIDTH: usize = 5;

fn ink(is_red: bool) -> Style {
    if is_red { RED } else { Style::new() }
}

fn is_red(suit: Suit) -> bool {
    matches!(suit, Suit::Hearts | Suit::Diamonds)
}

/// Adds a card, after `gap` unless it is the first thing.
fn add_face(text: &mut String, gap: &str, card: &Face) {
    *text += if text.is_empty() { "" } else { gap };
    paint_into(text, ink(card.suit.map_or_else(|| card.is_red_joker(), is_red)), |text| {
        text.extend(card.suit.map(Suit::symbol));
        *text += card.rank;
    });
}

fn faces(cards: &[Face]) -> String {
    let mut text = String::with_capacity(16 * cards.len());
    cards.iter().for_each(|card| add_face(&mut text, " ", card));
    text
}

/// Names each suit once. Jokers come last.
fn faces_by_suit(cards: &[Face]) -> String {
    const GAP: &str = "   ";
    let mut text = String::with_capacity(16 * cards.len());
    for &suit in Suit::ALL.iter().rev() {
        text += if text.is_empty() { "" } else { GAP };
        paint_into(&mut text, ink(is_red(suit)), |text| {
            text.extend([suit.symbol()]);
            let start = text.len();
            for card in cards.iter().filter(|card| card.suit == Some(suit)) {
                text.push(' ');
                // A rank is a letter or two, for which a call to copy memory costs more than it saves.
                card.rank.chars().for_each(|letter| text.push(letter));
            }
            *text += if text.len() == start { " -" } else { "" };
        });
    }
    cards.iter().filter(|card| card.suit.is_none()).for_each(|joker| add_face(&mut text, GAP, joker));
    text
}

/// The cards as `write` has them if they are shown, and else their number.
fn cards_or_count(cards: &[Face], is_shown: bool, write: fn(&[Face]) -> String) -> String {
    if cards.is_empty() {
        paint(DIM, "no cards")
    } else if is_shown {
        write(cards)
    } else {
        paint(DIM, counted(cards.len() as u64, "card"))
    }
}

fn label(place: &Place) -> String {
    let seat = place.seat.word();
    if place.role.is_empty() { seat.to_owned() } else { format!("{seat} ({})", place.role) }
}

/// Red is in capitals and black is not, so that the two differ without colour.
fn token(token: &Token, viewer: Option<Seat>, width: usize) -> String {
    let name = if token.is_red { token.name.to_uppercase() } else { token.name.to_owned() };
    if token.face_up {
        let colour = if token.is_red { RED } else { BLUE };
        return paint(colour.bold(), format_args!("{name:^width$}"));
    }
    let back = if viewer.is_none() { format!("[{name}]") } else { "[ ? ]".to_owned() };
    paint(DIM, format_args!("{back:^width$}"))
}

/// The board from its far rank down, then the letters of the files.
pub(super) fn board(scene: &Scene, viewer: Option<Seat>) -> Vec<String> {
    let square = |square: &Option<Token>| match square {
        Some(piece) => token(piece, viewer, SQUARE_WIDTH),
        None => format!("{:^SQUARE_WIDTH$}", "·"),
    };
    let mut lines = Vec::new();
    for (rank, squares) in scene.board.chunks(scene.board_width).enumerate().rev() {
        let squares: String = squares.iter().map(square).collect();
        lines.push(format!("{} {squares}", paint(DIM, rank + 1)));
    }
    let letters = ('a'..='z').take(scene.board_width);
    let files: String = letters.map(|letter| format!("{letter:^SQUARE_WIDTH$}")).collect();
    lines.push(paint(DIM, format!("  {files}")));
    lines
}

fn hands_and_piles(scene: &Scene, viewer: Option<Seat>) -> Vec<String> {
    let labels = Vec::from_iter(scene.places.iter().map(label));
    let seat_widths = labels.iter().map(String::len);
    let pile_widths = scene.piles.iter().map(|pile| pile.name.chars().count());
    let width = seat_widths.chain(pile_widths).fold(LEAST_NAME_WIDTH, usize::max);
    let line = |name: &str, cards: String| {
        let mut line = String::with_capacity(2 * width + cards.len());
        paint_into(&mut line, BOLD, |line| {
            *line += name;
            line.extend(repeat_n(' ', width - name.chars().count()));
        });
        line + "  " + &cards
    };
    let write_hand = if scene.by_suit { faces_by_suit } else { faces };
    let mut lines = Vec::new();
    for (place, label) in scene.places.iter().zip(&labels) {
        let hand = if place.hand_is_unknown {
            paint(DIM, "not given")
        } else {
            cards_or_count(&place.hand, place.shown_to(viewer), write_hand)
        };
        lines.push(line(label, hand));
    }
    for pile in &scene.piles {
        let is_shown = pile.open || viewer.is_none();
        lines.push(line(pile.name, cards_or_count(&pile.cards, is_shown, faces)));
    }
    lines
}

/// The hands and piles, or the board, as `viewer` sees them. `None` sees everything.
pub(crate) fn layout(scene: &Scene, viewer: Option<Seat>) -> Vec<String> {
    if scene.has_board() { board(scene, viewer) } else { hands_and_piles(scene, viewer) }
}

/// What a seat last did in the middle of the table.
fn last_play(place: &Place) -> Option<String> {
    let seat = place.seat.word();
    if place.passed {
        Some(format!("{seat} pass"))
    } else if place.played.is_empty() {
        None
    } else {
        Some(format!("{seat} {}", faces(&place.played)))
    }
}

fn facts_and_standings(scene: &Scene) -> Vec<String> {
    let mut items = scene.facts.clone();
    for place in scene.places.iter().filter(|place| !place.standing.is_empty()) {
        // Without a board, the line of the seat's hand has given its role.
        let seat = if scene.has_board() { label(place) } else { place.seat.word().to_owned() };
        items.push(format!("{seat} {}", place.standing));
    }
    items
}

/// The calls, in a column for each seat.
fn auction(scene: &Scene) -> Vec<String> {
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for (seat, call) in &scene.calls {
        if rows.last().is_none_or(|row| row.len() > seat.index()) {
            rows.push(Vec::new());
        }
        if let Some(row) = rows.last_mut() {
            row.resize(seat.index(), "");
            row.push(call);
        }
    }
    let line = |name: &str, cells: &[&str]| {
        let cells: String = cells.iter().map(|cell| format!("{cell:<7}")).collect();
        format!("{name:<7}{}", cells.trim_end())
    };
    let seats: Vec<&str> = scene.places.iter().map(|place| place.seat.word()).collect();
    let heading = (!rows.is_empty()).then(|| paint(DIM, line("Calls:", &seats)));
    heading.into_iter().chain(rows.iter().map(|row| line("", row))).collect()
}

/// The whole position: the layout, then the calls, the table and the standings.
pub(crate) fn position(scene: &Scene, viewer: Option<Seat>) -> Vec<String> {
    let mut lines = layout(scene, viewer);
    let mut places: Vec<&Place> = scene.places.iter().collect();
    places.sort_by_key(|place| scene.order_of_play.iter().position(|&seat| seat == place.seat));
    let plays: Vec<String> = places.into_iter().filter_map(last_play).collect();
    if plays.is_empty() {
        lines.extend(auction(scene));
    }
    let mut add = |name: &str, items: Vec<String>| {
        if !items.is_empty() {
            lines.push(format!("{} {}", paint(DIM, format!("{name}:")), items.join(", ")));
        }
    };
    add(if scene.trick_is_over { "Last trick" } else { "Table" }, plays);
    add("State", facts_and_standings(scene));
    let lost = scene.places.iter().flat_map(|place| &place.lost);
    add("Taken", lost.map(|piece| token(piece, viewer, 0)).collect());
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_that_is_sorted_by_suit_keeps_its_joker() {
        let hand = [Face { rank: "B", suit: None }, Face { rank: "A", suit: Some(Suit::Spades) }];
        assert!(faces_by_suit(&hand).ends_with("   B"));
    }
}
