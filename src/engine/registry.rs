//! The list of games: the built-in ones, each a line here, and those that a program has registered.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::sync::{PoisonError, RwLock};

use super::erased::{AnyGame, Erased};
use crate::error::{Error, Result, fail};
use crate::players::Spec;
use crate::rulebook::CardGame;

/// Calls the macro `$with` on the list of every game's module name and type.
macro_rules! with_every_game {
    ($with:ident) => {
        $with! {
            bridge: crate::games::bridge::Bridge,
            contract_bridge: crate::games::contract_bridge::ContractBridge,
            doudizhu: crate::games::doudizhu::Doudizhu,
            beast: crate::games::beast::Beast,
            zhajinhua: crate::games::zhajinhua::Zhajinhua,
        }
    };
}
#[cfg(any(test, feature = "python"))]
pub(crate) use with_every_game;

macro_rules! declare_games {
    ($($module:ident: $game:ty,)+) => {
        static GAMES: &[&dyn AnyGame] = &[$(&Erased::<$game>(PhantomData)),+];
    };
}
with_every_game!(declare_games);

static REGISTERED: RwLock<Vec<(TypeId, &dyn AnyGame)>> = RwLock::new(Vec::new());

#[cfg(feature = "cli")]
pub(crate) fn has_registered_games() -> bool {
    !REGISTERED.read().unwrap_or_else(PoisonError::into_inner).is_empty()
}

/// Makes a game known by its name, to [`verify`](crate::verify), [`read`](crate::read) and the command line. Doing so twice does no harm.
///
/// A built-in game of that name gives way, so that a later release cannot take the name from you.
///
/// # Errors
/// If another type is registered under the name.
pub fn register<G: CardGame>() -> Result<(), Error> {
    let game: &'static dyn AnyGame = &Erased::<G>(PhantomData);
    let name = game.about().name;
    let mut registered = REGISTERED.write().unwrap_or_else(PoisonError::into_inner);
    match registered.iter().find(|(_, other)| other.about().name == name) {
        None => registered.push((TypeId::of::<G>(), game)),
        Some((id, _)) if *id == TypeId::of::<G>() => {}
        Some(_) => fail!("another game is registered as `{name}`"),
    }
    Ok(())
}

pub(crate) fn games() -> Vec<&'static dyn AnyGame> {
    let mut games = GAMES.to_vec();
    for &(_, game) in REGISTERED.read().unwrap_or_else(PoisonError::into_inner).iter() {
        games.retain(|other| other.about().name != game.about().name);
        games.push(game);
    }
    games
}

/// The game with this name, in any letter case.
pub(crate) fn find(name: &str) -> Result<&'static dyn AnyGame> {
    let games = games();
    let found = games.iter().find(|game| game.about().name.eq_ignore_ascii_case(name.trim()));
    found.copied().ok_or_else(|| Error::unknown("game", name, games.iter().map(|game| game.about().name)))
}

/// The names of all games' judges, each once.
pub(crate) fn judge_names() -> Vec<&'static str> {
    distinct(games().into_iter().flat_map(|game| (game.about().judges)()).map(|judge| judge.name))
}

/// The names of all games' built-in players, each once.
pub(crate) fn player_names() -> Vec<&'static str> {
    distinct(games().into_iter().flat_map(|game| Spec::built_in_names(game.about())))
}

fn distinct(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut seen = BTreeSet::new();
    names.filter(|&name| seen.insert(name)).collect()
}

/// The game that `hand` takes these cards to be of, unless it is told. Only a bridge hand has dots.
pub(crate) fn game_of_hand(cards: &str) -> &'static dyn AnyGame {
    if cards.contains('.') {
        &Erased::<crate::games::contract_bridge::ContractBridge>(PhantomData)
    } else {
        &Erased::<crate::games::doudizhu::Doudizhu>(PhantomData)
    }
}
