//! What the `hand` command asks a game, and what it hears back.

use crate::cards::Card;
use crate::error::{Error, Part, Result};

/// A hand as it was typed, and what is wanted of it.
pub(crate) struct HandQuestion<'a> {
    pub cards: &'a str,
    /// Whether to list the legal leads.
    pub plays: bool,
    /// The play whose replies are to be listed.
    pub beat: Option<&'a str>,
    /// Whether to write cards as three-digit codes.
    pub codes: bool,
}

impl HandQuestion<'_> {
    /// For a game in which a `hand` alone says nothing about the legal moves.
    pub(crate) fn refuse_moves(&self, hand: &str) -> Result<()> {
        if self.plays || self.beat.is_some() {
            return Err(Error::new(format!("{hand} has no moves to list")).in_part(Part::Moves));
        }
        Ok(())
    }

    pub(crate) fn spell(&self, card: Card) -> String {
        if self.codes { card.code().to_string() } else { card.to_string() }
    }
}

pub(crate) enum HandAnswer {
    Moves(Vec<String>),
    /// The cards, how many they are, and named findings about them. An empty finding means "none".
    Description {
        cards: String,
        size: usize,
        findings: Vec<(&'static str, String)>,
        /// Whether other house rules could give other findings.
        depends_on_rules: bool,
    },
}
