//! What the lines of one block say, in a form that no longer depends on the log's format.

use std::ops::Range;

use memchr::memmem;

use super::meaning::Role;
use crate::error::Error;
use crate::files::{UNDECODABLE, undecodable};
use crate::record::Time;
use crate::rulebook::Item;
use crate::seat::Seat;

/// A part of the texts, the cards or the facts of a block.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span(u32, u32);

impl Span {
    #[inline]
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self(start as u32, end as u32)
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

/// A line of one of the files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub file: u32,
    pub line: u64,
}

/// A seat, or a text that can only be the name of one of the game's players.
#[derive(Clone, Copy, Debug)]
pub(super) enum Who {
    Seat(Seat),
    Name(Span),
}

/// What is said of a game beside its cards and its play.
#[derive(Debug)]
pub(super) enum Detail {
    Preset(Span),
    /// As `KEY=VALUE`.
    Switch(Span),
    Player(Who, Span),
    Opener(Who),
    Dealer(Who),
    Vulnerable(Span),
    /// A key and a value, both as JSON.
    Meta(Span, Span),
}

#[derive(Debug)]
pub(super) enum Fact {
    Detail(Detail),
    /// Without a seat, it is that of the line, or the one that was named last.
    Hand(Option<Who>, Span),
    Pile(Span),
    MoveInWords(Span),
    MoveOfCards(Span),
    TrickWinner(Who),
    Score(Who, f64),
    Stop(Span),
    /// Why the line cannot be read. It is then the line's only fact.
    Flaw(Error),
}

/// A line that says something.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Said {
    /// From 1 in its block.
    pub number: u32,
    /// It is empty if the map has no `id`. A line whose game is not known has none, and only a flaw.
    pub id: Option<Span>,
    pub role: Role,
    pub seat: Option<Who>,
    pub time: Option<Time>,
    pub facts: Span,
}

/// The buffers are kept from block to block.
#[derive(Default)]
pub(crate) struct Facts {
    pub(super) lines: Vec<Said>,
    pub(super) facts: Vec<Fact>,
    pub(super) texts: String,
    pub(super) cards: Vec<Item>,
    /// The numbers of the lines whose time cannot be read.
    pub(super) timeless: Vec<u32>,
}

impl Facts {
    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.facts.clear();
        self.texts.clear();
        self.cards.clear();
        self.timeless.clear();
    }

    #[inline]
    pub(super) fn keep(&mut self, text: &str) -> Span {
        self.texts.push_str(text);
        Span::new(self.texts.len() - text.len(), self.texts.len())
    }

    /// Notes a line that belongs to no game that can be told.
    pub(super) fn add_stray(&mut self, number: u32, error: Error) {
        self.facts.push(Fact::Flaw(error));
        self.lines.push(Said {
            number,
            facts: Span::new(self.facts.len() - 1, self.facts.len()),
            ..Said::default()
        });
    }

    #[inline]
    pub(super) fn text(&self, span: Span) -> &str {
        &self.texts[span.range()]
    }

    #[inline]
    pub(super) fn cards(&self, span: Span) -> &[Item] {
        &self.cards[span.range()]
    }

    #[inline]
    pub(super) fn of(&self, line: &Said) -> &[Fact] {
        &self.facts[line.facts.range()]
    }
}

#[cold]
pub(super) fn not_utf8(line: &[u8]) -> Error {
    match memmem::find(line, UNDECODABLE) {
        Some(_) => undecodable(),
        None => Error::new("the line is not valid UTF-8, so the file's encoding must be named"),
    }
}
