//! The players that come with the program.

use super::spec::{Named, Spec};
use crate::chance::Rng;
use crate::error::{Error, Result, fail};
use crate::rulebook::{About, Forfeit, Game, ListedPlayer, Playable, Player, View};

/// One of the players that a game lists, ready to play.
pub(crate) struct BuiltIn<G: Playable> {
    pub player: Box<dyn Player<G> + Send + Sync>,
    /// See [`ListedPlayer::reads_legal_moves`].
    pub reads_legal_moves: bool,
}

impl<G: Playable> BuiltIn<G> {
    /// The player must have been named for this game.
    pub(crate) fn new(named: Named) -> Self {
        Self::of(&G::PLAYERS[named.place], named.effort)
    }

    fn called(name: &str, effort: Option<u32>) -> Result<Self> {
        let Some(listed) = G::PLAYERS.iter().find(|listed| listed.about.name == name) else {
            fail!("{} has no player `{name}`", G::NAME)
        };
        Ok(Self::of(listed, effort))
    }

    pub(crate) fn of(listed: &ListedPlayer<G>, effort: Option<u32>) -> Self {
        Self { player: (listed.make)(effort), reads_legal_moves: listed.reads_legal_moves }
    }
}

/// A built-in player by the name that the commands take, such as `greedy` or `search:500`.
///
/// ```
/// use kibitzer::{Beast, Random};
///
/// let mut search = kibitzer::player::<Beast>("search:20")?;
/// let result = kibitzer::duel::<Beast>(Default::default(), 1, 0..10, &mut *search, &mut Random);
/// assert!(result.win_rate > 0.5);
/// # Ok::<(), kibitzer::Error>(())
/// ```
///
/// # Errors
/// If the game has no such player.
pub fn player<G: Playable>(name: &str) -> Result<Box<dyn Player<G> + Send>, Error> {
    match Spec::parse(name, About::of::<G>())? {
        Spec::Random => Ok(Box::new(Random)),
        Spec::Listed(named) => Ok(BuiltIn::new(named).player),
        Spec::Human | Spec::Exec(_) => Err(Error::is_not(name, "a built-in player")),
    }
}

fn gives_up(error: Error) -> Forfeit {
    Forfeit::new(error.to_string())
}

/// Picks each distinct legal move as often as any other. Its games never change.
///
/// ```
/// use kibitzer::{Beast, Random, Table};
///
/// let mut table = Table::<Beast>::deal(Default::default(), 1, 0);
/// let legal = table.legal().to_vec();
/// let choice = table.ask(&mut Random)?;
/// assert!(legal.contains(&choice));
/// # Ok::<(), kibitzer::Forfeit>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl<G: Game> Player<G> for Random {
    fn choose(&mut self, _: &View<G>, legal: &[G::Move], rng: &mut Rng) -> Result<G::Move, Forfeit> {
        legal.get(rng.below(legal.len())).copied().ok_or_else(Forfeit::not_due)
    }
}

/// Plays by rules of thumb, quickly and without chance. It may improve in a later release.
///
/// ```
/// use kibitzer::{Doudizhu, Greedy, Random};
///
/// let result = kibitzer::duel::<Doudizhu>(Default::default(), 1, 0..100, &mut Greedy, &mut Random);
/// assert!(result.win_rate > 0.5);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl<G: Playable> Player<G> for Greedy {
    fn choose(&mut self, view: &View<G>, legal: &[G::Move], rng: &mut Rng) -> Result<G::Move, Forfeit> {
        BuiltIn::called("greedy", None).map_err(gives_up)?.player.choose(view, legal, rng)
    }
}

/// Guesses what is hidden many times over, and plays each guess out. It may improve in a later release.
///
/// ```
/// use kibitzer::{Bridge, Search, Table};
///
/// let mut table = Table::<Bridge>::deal(Default::default(), 1, 0);
/// let legal = table.legal().to_vec();
/// let lead = table.ask(&mut Search::with_effort(50))?;
/// assert!(legal.contains(&lead));
/// # Ok::<(), kibitzer::Forfeit>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Search {
    effort: Option<u32>,
}

impl Search {
    /// A search of about this many playouts for each move. The default takes up to about 10 ms.
    pub fn with_effort(playouts: u32) -> Self {
        Self { effort: Some(playouts) }
    }
}

impl<G: Playable> Player<G> for Search {
    fn choose(&mut self, view: &View<G>, legal: &[G::Move], rng: &mut Rng) -> Result<G::Move, Forfeit> {
        BuiltIn::called("search", self.effort).map_err(gives_up)?.player.choose(view, legal, rng)
    }
}
