//! Deals on paper, 18 to a page. It is plain HTML without a script, so that it can be written a deal at a time.

use std::fmt::Write;

use crate::cards::Suit;
use crate::games::contract_bridge::{STRAINS, TrickTable};
use crate::record::Story;
use crate::render::solution::par_contract;
use crate::rulebook::{Face, Scene, Token};
use crate::words::joined;

const STYLE: &str = include_str!("../../../web/src/hand-records/hand-records.css");
pub(crate) const HAND_RECORDS_END: &str = "</main>\n</body>\n</html>\n";

const BOARDS_TO_A_PAGE: u64 = 18;
/// A hand with a longer suit needs smaller print.
const LONGEST_USUAL_SUIT: usize = 8;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

fn symbol(suit: Suit) -> String {
    format!("<i class=\"{suit}\">{}</i>", suit.symbol())
}

fn cards(faces: &[Face], by_suit: bool) -> String {
    if !by_suit {
        return joined(
            faces.iter().map(|face| format!("{}{}", face.suit.map(symbol).unwrap_or_default(), face.rank)),
            " ",
        );
    }
    // Ranks of one letter need no gap.
    let gap = if faces.iter().any(|face| face.rank.len() > 1) { " " } else { "" };
    let holding = |suit: Suit| {
        let ranks = joined(faces.iter().filter(|face| face.suit == Some(suit)).map(|face| face.rank), gap);
        format!("{} {}", symbol(suit), if ranks.is_empty() { "–" } else { &ranks })
    };
    joined(Suit::all().rev().map(holding), "<br>")
}

fn layout(scene: &Scene) -> String {
    if scene.has_board() {
        let row = |squares: &[Option<_>]| -> String {
            let cell = |token: &Token| {
                format!("<td class=\"{}\">{}", if token.is_red { "H" } else { "S" }, token.name)
            };
            format!("<tr>{}", joined(squares.iter().flatten().map(cell), ""))
        };
        return format!(
            "<table class=\"pieces\">{}</table>",
            joined(scene.board.chunks(scene.board_width).rev().map(row), "")
        );
    }
    let hands = scene.places.iter().map(|place| (place.seat.name(), &place.hand));
    let piles = scene.piles.iter().map(|pile| (pile.name, &pile.cards));
    let hand = |(name, faces): (&str, &Vec<Face>)| {
        let length = |suit: Suit| faces.iter().filter(|face| face.suit == Some(suit)).count();
        let is_freak = scene.by_suit && Suit::all().any(|suit| length(suit) > LONGEST_USUAL_SUIT);
        let class = if is_freak { " class=\"freak\"" } else { "" };
        format!("<p data-place=\"{}\"{class}>{}</p>", escaped(name), cards(faces, scene.by_suit))
    };
    hands.chain(piles).map(hand).collect()
}

fn results(table: &TrickTable) -> String {
    let strain = |name: &str| name.parse().map_or(name.to_owned(), symbol);
    let mut html = format!(
        "<table class=\"results\"><tr><th>{}",
        joined(STRAINS.map(|name| format!("<th>{}", strain(name))), "")
    );
    for (declarer, tricks) in &table.tricks {
        let _ = write!(html, "<tr><th>{declarer}<td>{}", joined(tricks, "<td>"));
    }
    // A contract is not to be broken at its hyphen.
    let contracts = joined(par_contract(table).split(' ').map(|name| format!("<span>{name}</span>")), " ");
    format!("{html}</table><aside>Par {:+} NS<br>{contracts}</aside>", table.par)
}

/// What stands at the top of each page.
pub(crate) struct Masthead {
    pub title: String,
    /// Such as "Contract bridge, seed 7".
    pub origin: String,
}

impl Masthead {
    fn start_of_file(&self) -> String {
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n",
            escaped(&self.title)
        )
    }

    fn start_of_page(&self) -> String {
        format!(
            "<main>\n<h1><span>{}</span> <small>{}</small></h1>\n",
            escaped(&self.title),
            escaped(&self.origin)
        )
    }
}

/// Deal `number`, from 1, with the start of the file or of a page if it is the first in one.
pub(crate) fn hand_record(
    story: &Story,
    number: u64,
    table: Option<&TrickTable>,
    masthead: &Masthead,
) -> String {
    let Some(deal) = story.steps.first() else { return String::new() };
    let page = match number - 1 {
        0 => masthead.start_of_file() + &masthead.start_of_page(),
        before if before % BOARDS_TO_A_PAGE == 0 => format!("</main>\n{}", masthead.start_of_page()),
        _ => String::new(),
    };
    let sentence = escaped(&deal.lines.join(". "));
    let results = table.map(results).unwrap_or_default();
    format!(
        "{page}<section><header><b>{number}</b> {sentence}</header>{}{results}</section>\n",
        layout(&deal.scene)
    )
}
