//! The list of games. Adding one is a line here.

use std::marker::PhantomData;

use super::erased::{AnyGame, Erased};
use crate::error::{Error, Result};

/// Calls the macro `$with` on the list of every game's module name and type.
macro_rules! with_every_game {
    ($with:ident) => {
        $with! {
            bridge: crate::games::bridge::Bridge,
            contract_bridge: crate::games::contract_bridge::ContractBridge,
            doudizhu: crate::games::doudizhu::Doudizhu,
            beast: crate::games::beast::Beast,
        }
    };
}
#[cfg(test)]
pub(crate) use with_every_game;

macro_rules! declare_games {
    ($($module:ident: $game:ty,)+) => {
        static GAMES: &[&dyn AnyGame] = &[$(&Erased::<$game>(PhantomData)),+];
    };
}
with_every_game!(declare_games);

pub(crate) fn games() -> Vec<&'static dyn AnyGame> {
    GAMES.to_vec()
}

/// The game with this name, in any letter case.
pub(crate) fn find(name: &str) -> Result<&'static dyn AnyGame> {
    let found = GAMES.iter().find(|game| game.about().name.eq_ignore_ascii_case(name.trim()));
    found.copied().ok_or_else(|| Error::unknown("game", name, games().iter().map(|game| game.about().name)))
}

/// The game that `hand` is about.
pub(crate) fn game_of_hands() -> &'static dyn AnyGame {
    &Erased::<crate::games::doudizhu::Doudizhu>(PhantomData)
}
