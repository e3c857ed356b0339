//! A game in words and pictures. The defaults say little, but are true of any game.

use super::event::{End, Event as _};
use super::hand::{HandAnswer, HandQuestion};
use super::rules::Rulebook;
use super::scene::{Place, Scene};
use super::violation::RuleName;
use crate::error::{Result, fail};
use crate::seat::Seat;

/// The title of a part of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    /// Such as "Auction".
    Once(&'static str),
    /// Such as "Trick", which becomes "Trick 3".
    Numbered(&'static str),
}

/// The small picture that stands for a game in the lobby.
#[derive(Clone, Copy)]
pub(crate) enum Emblem {
    /// As a scene spells their faces.
    Cards(&'static [&'static str]),
    /// Each by its name, and whether it is red.
    Pieces(&'static [(&'static str, bool)]),
}

/// A game in words and pictures.
pub(crate) trait Narrated: Rulebook {
    /// The name in a heading.
    const TITLE: &'static str = Self::NAME;
    /// One line on what the game is.
    const SUMMARY: &'static str = Self::TITLE;
    /// The rules, as the Markdown page of the manual.
    const RULES: &'static str = Self::SUMMARY;
    const EMBLEM: Emblem = Emblem::Cards(&["SA"]);

    /// One line that a player wants in sight, such as which piece beats which; may be empty.
    const REMINDER: &'static str = "";

    /// The move that a person means by what they typed, in the game's notation, or why it is not the time for it.
    fn understand(&self, typed: &str) -> Result<String> {
        Ok(typed.to_owned())
    }

    fn tell_deal(_deal: &Self::Deal) -> String {
        "The cards are dealt".to_owned()
    }

    /// A sentence without its full stop, given the position before the decision that the event is or
    /// follows from. It says only what every seat may know, and must cope with an illegal event.
    fn tell(&self, event: &Self::Event) -> String {
        match (event.seat(), Self::choice(event)) {
            (Some(seat), Some(choice)) => format!("{} plays {choice}", seat.word()),
            _ => event.name().to_owned(),
        }
    }

    /// The part of the game that this decision opens.
    fn heading(&self, _event: &Self::Event) -> Option<Heading> {
        None
    }

    fn tell_end(&self, _end: &End) -> String {
        "The game is over".to_owned()
    }

    /// What may come now, such as "East's lead".
    fn awaited(&self) -> String {
        format!("a move by {}", self.to_act().map_or("nobody", Seat::word))
    }

    /// Why [`Rulebook::check`] refused an event, for any rule but `unexpected_event` and `out_of_turn`.
    fn explain(&self, event: &Self::Event, _rule: RuleName) -> String {
        format!("{}, which the rules do not allow", self.tell(event))
    }

    /// The position, given the events that led to it.
    fn scene(&self, _events: &[Self::Event]) -> Scene {
        let place = |&seat: &Seat| Place { hand_is_unknown: true, ..Place::new(seat) };
        let places = Self::SEATS.iter().map(place).collect();
        Scene { places, to_act: self.to_act(), ..Scene::default() }
    }

    /// Answers the `hand` command.
    fn inspect_hand(_rules: &Self::Rules, _question: &HandQuestion) -> Result<HandAnswer> {
        fail!("`hand` has nothing to say about {}", Self::NAME)
    }
}
