//! A position as lines of text.

use anstyle::Style;

use super::{BLUE, BOLD, DIM, RED, paint};
use crate::cards::Suit;
use crate::rulebook::{Face, Place, Scene, Token};
use crate::seat::Seat;
use crate::words::{counted, joined};

const SQUARE_WIDTH: usize = 11;

fn ink(suit: Option<Suit>) -> Style {
    if matches!(suit, Some(Suit::Hearts | Suit::Diamonds)) { RED } else { Style::new() }
}

fn faces(cards: &[Face]) -> String {
    let face = |card: &Face| match card.suit {
        Some(suit) => paint(ink(card.suit), format!("{}{}", suit.symbol(), card.rank)),
        None => paint(if card.rank == "R" { RED } else { Style::new() }, card.rank),
    };
    joined(cards.iter().map(face), " ")
}

/// A hand that is sorted by suit names each suit once.
fn hand(cards: &[Face], by_suit: bool) -> String {
    if !by_suit {
        return faces(cards);
    }
    let suit = |&suit: &Suit| {
        let ranks = joined(cards.iter().filter(|card| card.suit == Some(suit)).map(|card| card.rank), " ");
        paint(ink(Some(suit)), format!("{} {}", suit.symbol(), if ranks.is_empty() { "-" } else { &ranks }))
    };
    joined(Suit::ALL.iter().rev().map(suit), "   ")
}

fn label(place: &Place) -> String {
    if place.role.is_empty() {
        place.seat.word().to_owned()
    } else {
        format!("{} ({})", place.seat.word(), place.role)
    }
}

/// Red is in capitals and black is not, so that the two differ without colour.
fn token(token: &Token, viewer: Option<Seat>, width: usize) -> String {
    let (name, style) =
        if token.is_red { (token.name.to_uppercase(), RED) } else { (token.name.to_owned(), BLUE) };
    match (token.face_up, viewer) {
        (true, _) => paint(style.bold(), format!("{name:^width$}")),
        (false, None) => paint(DIM, format!("{:^width$}", format!("[{name}]"))),
        (false, Some(_)) => paint(DIM, format!("{:^width$}", "[ ? ]")),
    }
}

/// The board from its far rank down, then the letters of the files.
pub(crate) fn board(scene: &Scene, viewer: Option<Seat>) -> Vec<String> {
    let square = |square: &Option<Token>| match square {
        Some(piece) => token(piece, viewer, SQUARE_WIDTH),
        None => format!("{:^SQUARE_WIDTH$}", "·"),
    };
    let rank = |(place, squares): (usize, &[Option<Token>])| {
        format!("{} {}", paint(DIM, place + 1), joined(squares.iter().map(square), ""))
    };
    let files = paint(
        DIM,
        format!(
            "  {}",
            joined(('a'..='z').take(scene.board_width).map(|file| format!("{file:^SQUARE_WIDTH$}")), "")
        ),
    );
    scene.board.chunks(scene.board_width).enumerate().rev().map(rank).chain([files]).collect()
}

/// The hands and piles, or the board, as `viewer` sees them. `None` sees everything.
pub(crate) fn layout(scene: &Scene, viewer: Option<Seat>) -> Vec<String> {
    if !scene.board.is_empty() {
        return board(scene, viewer);
    }
    let width = scene.places.iter().map(|place| label(place).len()).max().unwrap_or(0).max(5);
    let line = |name: String, cards: &[Face], shown: bool, by_suit: bool| {
        let cards = match (cards.len(), shown) {
            (0, _) => paint(DIM, "no cards"),
            (_, true) => hand(cards, by_suit),
            (count, false) => paint(DIM, counted(count as u64, "card")),
        };
        format!("{}  {cards}", paint(BOLD, format!("{name:<width$}")))
    };
    let hands = scene.places.iter().map(|place| {
        // In bridge a seat's last card stays on the table. With none there either, the file lacks the hand.
        if scene.by_suit && place.hand.is_empty() && place.played.is_empty() {
            return format!(
                "{}  {}",
                paint(BOLD, format!("{:<width$}", label(place))),
                paint(DIM, "not given")
            );
        }
        line(label(place), &place.hand, place.shown_to(viewer), scene.by_suit)
    });
    let piles = scene
        .piles
        .iter()
        .map(|pile| line(pile.name.to_owned(), &pile.cards, pile.open || viewer.is_none(), false));
    hands.chain(piles).collect()
}

/// The whole position: the layout, then the calls, the table and the standings.
pub(crate) fn position(scene: &Scene, viewer: Option<Seat>) -> Vec<String> {
    let mut lines = layout(scene, viewer);
    let mut add = |name: &str, items: Vec<String>| {
        if !items.is_empty() {
            lines.push(format!("{} {}", paint(DIM, format!("{name}:")), items.join(", ")));
        }
    };
    let on_table = |place: &Place| match (place.passed, place.played.is_empty()) {
        (true, _) => Some(format!("{} pass", place.seat.word())),
        (false, empty) => (!empty).then(|| format!("{} {}", place.seat.word(), faces(&place.played))),
    };
    let table: Vec<String> = scene.places.iter().filter_map(on_table).collect();
    if table.is_empty() {
        add("Calls", scene.calls.iter().map(|(seat, call)| format!("{} {call}", seat.word())).collect());
    }
    add(if scene.trick_is_over { "Last trick" } else { "Table" }, table);
    let standing = |place: &Place| {
        format!(
            "{} {}",
            if scene.board.is_empty() { place.seat.word().to_owned() } else { label(place) },
            place.standing
        )
    };
    let standings = scene.places.iter().filter(|place| !place.standing.is_empty()).map(standing);
    add("State", scene.facts.iter().cloned().chain(standings).collect());
    add(
        "Taken",
        scene.places.iter().flat_map(|place| &place.lost).map(|piece| token(piece, viewer, 0)).collect(),
    );
    lines
}
