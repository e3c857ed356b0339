//! What the `hand` command asks a game, and what it hears back.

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

pub(crate) enum HandAnswer {
    Moves(Vec<String>),
    /// The cards, how many they are, and named findings about them. An empty finding means "none".
    Description {
        cards: String,
        size: usize,
        findings: Vec<(&'static str, String)>,
    },
}
