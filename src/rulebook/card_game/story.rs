//! A [`CardGame`] in words and pictures.

use super::declared::CardGame;
use super::picture::Picture;
use super::rules::legal_moves;
use crate::cards::{Card, Trick};
use crate::rulebook::narrated::{Heading, Narrated};
use crate::rulebook::scene::{Face, Pile, Place, Scene};
use crate::rulebook::violation::RuleName;
use crate::seat::Seat;

fn faces(cards: impl IntoIterator<Item = Card>) -> Vec<Face> {
    cards.into_iter().map(Face::of).collect()
}

fn place(picture: &Picture, seat: Seat) -> Place {
    let mut place = Place::new(seat);
    if let Some(hand) = picture.hands.iter().rfind(|hand| hand.seat == seat) {
        place.hand = faces(hand.cards.iter().rev());
        place.open = hand.is_open;
    }
    if let Some(trick) = picture.trick {
        place.played = faces(trick.plays().filter(|&(player, _)| player == seat).map(|(_, card)| card));
    }
    if let Some((_, standing)) = picture.standings.iter().rfind(|(other, _)| *other == seat) {
        place.standing.clone_from(standing);
    }
    place
}

/// The trick that a move adds a card to, if it is legal and does so.
fn trick_after<G: CardGame>(game: &G, seat: Seat, choice: G::Move) -> Option<Trick> {
    if game.to_act() != Some(seat) || !legal_moves(game).contains(&choice) {
        return None;
    }
    let mut next = game.clone();
    next.play(seat, choice);
    let trick = Picture::of(&next).trick?;
    (Picture::of(game).trick != Some(trick)).then_some(trick)
}

impl<G: CardGame> Narrated for G {
    const TITLE: &'static str = <G as CardGame>::TITLE;
    const SUMMARY: &'static str = <G as CardGame>::SUMMARY;
    const RULES: &'static str = <G as CardGame>::RULES;

    fn tell(&self, event: &Self::Event) -> String {
        let sentence = format!("{} plays {}", event.seat.word(), event.choice);
        match trick_after(self, event.seat, event.choice).and_then(|trick| trick.winner()) {
            Some(winner) => format!("{sentence}, and {} takes the trick", winner.word()),
            None => sentence,
        }
    }

    fn heading(&self, event: &Self::Event) -> Option<Heading> {
        let trick = trick_after(self, event.seat, event.choice)?;
        (trick.plays().count() == 1).then_some(Heading::Numbered("Trick"))
    }

    fn explain(&self, event: &Self::Event, _: RuleName) -> String {
        self.refusal(event.seat, event.choice).to_string()
    }

    fn scene(&self, _: &[Self::Event]) -> Scene {
        let picture = Picture::of(self);
        let mut piles = Vec::new();
        for pile in &picture.piles {
            piles.push(Pile {
                name: pile.name,
                cards: faces(pile.cards.iter().copied()),
                open: pile.is_open,
            });
        }
        Scene {
            places: <G as CardGame>::SEATS.iter().map(|&seat| place(&picture, seat)).collect(),
            // Lists of suits have no room for a joker.
            by_suit: picture.trick.is_some() && G::DECK.iter().all(|card| card.suit().is_some()),
            trick_is_over: picture.trick.is_some_and(|trick| trick.winner().is_some()),
            piles,
            nearest: <G as CardGame>::SEATS.iter().position(|&seat| seat == Seat::S).unwrap_or(0),
            is_clockwise: true,
            facts: picture.facts,
            to_act: CardGame::to_act(self),
            ..Scene::default()
        }
    }
}
