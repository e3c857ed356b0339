//! What the players of a table are called in its records. Different players never share a name.

use crate::engine::registry;
use crate::error::{Result, fail};
use crate::players::{HUMAN, Spec};

const LONGEST_NAME: usize = 100;

/// The name of a person or a bot, without the spaces around it.
pub(crate) fn own_name(given: &str) -> Result<&str> {
    let name = given.trim();
    if name.chars().count() > LONGEST_NAME {
        fail!("a name may have {LONGEST_NAME} letters at most");
    }
    // A log may have any revision of a built-in player, such as `greedy@2`, and numbered ones, such as `human#2`.
    let numbered = name.rsplit_once(['@', '#']).filter(|(_, number)| number.parse::<u64>().is_ok());
    let stem = numbered.map_or(name, |(stem, _)| stem);
    if registry::games().into_iter().any(|game| Spec::parse(stem, game.about()).is_ok()) {
        fail!("`{name}` already means a player; choose another name");
    }
    Ok(name)
}

/// The name of the next person at a table. `seated` has the names of the earlier seats.
pub(super) fn name_person(given: &str, seated: &[Option<String>], bots: &[(String, Spec)]) -> Result<String> {
    let is_seated = |name: &str| seated.iter().flatten().any(|other| other == name);
    if matches!(given.trim(), "" | HUMAN) {
        let mut name = HUMAN.to_owned();
        let mut number = 1;
        while is_seated(&name) {
            number += 1;
            name = format!("{HUMAN}#{number}");
        }
        return Ok(name);
    }
    let name = own_name(given)?;
    if bots.iter().any(|(bot, _)| bot == name) {
        fail!("`{name}` is a bot of this server; choose another name");
    }
    if is_seated(name) {
        fail!("`{name}` already sits at this table; choose another name");
    }
    Ok(name.to_owned())
}
