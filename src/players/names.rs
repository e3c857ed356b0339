//! What the players of a run are called in its log.

use std::sync::{Arc, OnceLock};

use super::spec::Spec;

/// A name for each player of a lineup. Copies share them, and they are settled once: by the first thread to hear
/// what the bots call themselves. So a bot keeps its name even if it gives another when it is started again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names(Arc<OnceLock<Vec<String>>>);

impl Names {
    pub(crate) fn settled(names: Vec<String>) -> Self {
        Self(Arc::new(names.into()))
    }

    pub(crate) fn get_or_settle(&self, settle: impl FnOnce() -> Vec<String>) -> &[String] {
        self.0.get_or_init(settle)
    }
}

/// The names that the players give, but with its place added to a bot's if a different player gives that too.
/// The same player in several places has one name.
pub(crate) fn distinct_names(players: &[Spec], given: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (place, player) in players.iter().enumerate() {
        if let Some(earlier) = players[..place].iter().position(|other| other == player) {
            names.push(names[earlier].clone());
            continue;
        }
        let of_others = players.iter().zip(given).filter(|&(other, _)| other != player).map(|(_, name)| name);
        let taken = Vec::from_iter(of_others.chain(&names));
        let mut name = given[place].clone();
        while matches!(player, Spec::Exec(_)) && taken.contains(&&name) {
            name = format!("{name} ({})", place + 1);
        }
        names.push(name);
    }
    names
}
